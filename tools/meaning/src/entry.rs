//! An entry and its parts: what it is called, what it says, and which part of the model it stands for.

use std::fmt::{self, Display};
use std::sync::Arc;

use qigen_rules_dsl::model::Route;
use qigen_rules_dsl::{Model, Span};
use qigen_runtime::internal::Mark;
use qigen_runtime::{Kind, SquareSet};

/// One named thing of a game. Two games' entries are about the same thing if they have the same sort and name.
#[derive(Clone, Debug)]
pub struct Entry {
    pub sort: Sort,
    pub name: Name,
    /// What there is to say of the thing. An aspect that is as usual is left out.
    pub aspects: Vec<Aspect>,
    /// The statements in which the thing is written.
    pub spans: Vec<Span>,
    pub subject: Subject,
}

/// The sort of thing that an entry is about. Most are named after the statement that defines one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Board,
    Sides,
    Start,
    Shuffle,
    Setup,
    Hands,
    Neutral,
    Mark,
    Counter,
    Piece,
    /// Any rule of a piece: one with a path, an `on` rule or a `limits` rule.
    Move,
    Forbid,
    Compel,
    After,
    End,
    Claim,
    Hopeless,
    Threat,
    Tiebreak,
}

/// The name of a thing, in its parts. It is written as `checkmate`, `pawn's drop` or `dragon's walk (2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// The piece to which the thing belongs, if it belongs to one.
    pub piece: Option<String>,
    /// The thing's own name. It is empty for a thing of which a game has only one, such as the board.
    pub own: String,
    /// Which of the piece's entries with that name this is, counted from 1.
    pub ordinal: usize,
}

/// One thing that there is to say of an entry, such as a move's `path` or an ending's `result`.
#[derive(Clone, Debug)]
pub struct Aspect {
    pub name: &'static str,
    pub text: String,
    /// What is compared in place of the text, where many texts mean the same.
    pub essence: Option<Essence>,
    /// Whether a diagram of the move shows this aspect.
    pub is_drawn: bool,
}

/// By side: a rule's routes, sorted.
pub type Routes = [Arc<[Route]>; 2];

/// The meaning of an aspect as data, for those aspects that have no one canonical text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Essence {
    /// All the routes that a path gives.
    Routes(Routes),
    /// The moves for which an `on` rule may hold: a canonical text of each host rule, with its routes.
    Hosts(Vec<(String, Routes)>),
    /// The start position as a FEN, and the squares of each mark.
    Start(String, [SquareSet; Mark::ALL.len()]),
}

/// The part of the model that an entry stands for. Each number is an index into the model's list of such parts.
#[derive(Clone, Debug)]
pub enum Subject {
    /// Anything that is no rule of play by itself, such as the board or a counter.
    Layout,
    Piece(Kind),
    /// A piece's rules with a path that have one name and the same terms.
    Bases(Kind, Vec<usize>),
    OnRule(Kind, usize),
    LimitRule(Kind, usize),
    Forbid(usize),
    Compel(usize),
    After(usize),
    Ending(usize),
    Threat(usize),
}

impl Entry {
    /// An entry that belongs to no piece and has no statement. An aspect with an empty text is as usual.
    pub(crate) fn new(sort: Sort, name: &str, aspects: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        let aspects = aspects.into_iter().map(|(name, text)| Aspect::new(name, text));
        Self {
            sort,
            name: Name::plain(name),
            aspects: unusual_aspects(aspects),
            spans: Vec::new(),
            subject: Subject::Layout,
        }
    }

    /// The entry of a piece's rule.
    pub(crate) fn of_rule(
        name: Name,
        aspects: impl IntoIterator<Item = Aspect>,
        spans: Vec<Span>,
        subject: Subject,
    ) -> Self {
        Self { sort: Sort::Move, name, aspects: unusual_aspects(aspects), spans, subject }
    }

    /// This entry with a subject, and with the statement that defines its name.
    pub(crate) fn with_definition(self, model: &Model, subject: Subject) -> Self {
        Self { spans: vec![model.span_of(&self.name.own)], subject, ..self }
    }

    /// The aspect of this name, or `None` if that is as usual.
    pub fn aspect(&self, name: &str) -> Option<&Aspect> {
        self.aspects.iter().find(|aspect| aspect.name == name)
    }

    /// The routes of a rule with a path, or `None` for any other entry.
    pub fn routes(&self) -> Option<&Routes> {
        self.aspects
            .iter()
            .find_map(|aspect| if let Some(Essence::Routes(routes)) = &aspect.essence { Some(routes) } else { None })
    }

    /// The piece whose rule this is, or `None` if this is no rule of a piece.
    pub fn owner(&self) -> Option<Kind> {
        if let Subject::Bases(kind, _) | Subject::OnRule(kind, _) | Subject::LimitRule(kind, _) = self.subject {
            Some(kind)
        } else {
            None
        }
    }
}

/// The aspects that have something to say.
fn unusual_aspects(aspects: impl IntoIterator<Item = Aspect>) -> Vec<Aspect> {
    aspects.into_iter().filter(|aspect| !aspect.text.is_empty() || aspect.essence.is_some()).collect()
}

impl Sort {
    /// The word with which such an entry begins. Stored snapshots hold these words.
    pub fn word(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Sides => "sides",
            Self::Start => "start",
            Self::Shuffle => "shuffle",
            Self::Setup => "setup",
            Self::Hands => "hands",
            Self::Neutral => "neutral",
            Self::Mark => "mark",
            Self::Counter => "counter",
            Self::Piece => "piece",
            Self::Move => "move",
            Self::Forbid => "forbid",
            Self::Compel => "compel",
            Self::After => "after",
            Self::End => "end",
            Self::Claim => "claim",
            Self::Hopeless => "hopeless",
            Self::Threat => "threat",
            Self::Tiebreak => "tiebreak",
        }
    }
}

impl Name {
    /// The name of a thing that belongs to no piece.
    pub fn plain(own: &str) -> Self {
        Self { piece: None, own: own.to_owned(), ordinal: 1 }
    }

    /// The name of the first thing of a piece's that is so called.
    pub(crate) fn of_piece(model: &Model, kind: Kind, own: &str) -> Self {
        Self { piece: Some(model.kind_name(kind).to_owned()), ..Self::plain(own) }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(piece) = &self.piece {
            write!(f, "{piece}'s ")?;
        }
        f.write_str(&self.own)?;
        if self.ordinal > 1 {
            write!(f, " ({})", self.ordinal)?;
        }
        Ok(())
    }
}

impl Aspect {
    /// An aspect that is compared by its text.
    pub(crate) fn new(name: &'static str, text: String) -> Self {
        Self { name, text, essence: None, is_drawn: false }
    }

    /// This aspect, to be compared by an essence.
    pub(crate) fn with_essence(self, essence: Essence) -> Self {
        Self { essence: Some(essence), ..self }
    }

    /// This aspect, as one that a diagram shows.
    pub(crate) fn in_diagram(self) -> Self {
        Self { is_drawn: true, ..self }
    }

    /// Whether two aspects mean the same: by their essences if they have any, and else by their texts.
    pub fn is_same(&self, other: &Self) -> bool {
        self.name == other.name && self.essence == other.essence && (self.essence.is_some() || self.text == other.text)
    }
}
