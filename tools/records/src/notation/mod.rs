//! One move as text, in each of a game's notations.
//!
//! A notation has a *style*, which is the shape of its moves, and words for its pieces and signs. Each style has a
//! module here, and the words come from the rule file by way of a [`Lexicon`].
//!
//! No style knows the rules. To **read**, a style parses a text into a [`Query`], which holds all that the text says,
//! and the query is put to the legal moves. `Nbd7` asks for a knight on file b that goes to d7, and `C2=5` for a cannon
//! on the mover's second file that goes along its rank to the fifth. The text is a move if exactly one legal move fits.
//!
//! To **write**, a style offers spellings from the most usual to the most exact, such as `Nd7`, `Nbd7`, `N8d7` and
//! `Nb8d7`. The first that reads back as the move is taken, so whatever is written can be read.
//!
//! For a text that is no legal move, `trouble` says why, and `intent` guesses which move was meant.

mod coordinates;
mod csa;
mod intent;
mod japanese;
mod lexicon;
mod numeric;
mod query;
mod relative;
mod san;
mod trouble;
mod writing;

use std::sync::Arc;

use qigen_rules_dsl::Model;
pub use qigen_rules_dsl::model::Notation;
use qigen_rules_dsl::model::{Path, Route, Rule, Sign, Style};
use qigen_runtime::{Kind, Move, Position, Square, Variant};

pub(crate) use self::coordinates::is_pass;
pub use self::coordinates::renumbered;
pub(crate) use self::csa::HAND as CSA_HAND;
pub(crate) use self::lexicon::Lexicon;
use self::query::Query;
use crate::text::narrowed;

/// How squares are numbered, which a move alone does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// The first side's back rank is 1, as in `h3e3`.
    RanksFromOne,
    /// The first side's back rank is 0, as in ICCS's `h2e2`.
    RanksFromZero,
    /// A numeric square is ten times its file, from 0, plus its rank, from 1. Some `.gib` files have these.
    ByFile,
}

/// What a `+` after a move in SAN means, in a game whose pieces have second faces, as shogi's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plus {
    /// As pychess and qigen write it.
    Check,
    /// As XBoard writes it.
    Promotion,
}

/// What the meaning of a text depends on, besides the position.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub numbering: Numbering,
    pub plus: Plus,
    /// The target of the move before, if that is known.
    pub last_target: Option<Square>,
}

/// The styles in the order in which a text is tried.
const STYLES: [Style; 7] =
    [Style::Wxf, Style::Numeric, Style::Japanese, Style::Csa, Style::Usi, Style::Coordinates, Style::San];

/// Reads and writes the moves of one game.
pub struct MoveCodec {
    variant: Variant,
    notations: Vec<Notation>,
    /// The words of each style that the game has, in the order in which a text is tried.
    lexicons: Vec<Lexicon>,
    /// One for each rule of the game that is no drop.
    paths: Vec<PathOfPiece>,
}

/// Where one rule could take a piece, which tells what an illegal move was meant to be.
struct PathOfPiece {
    kind: Kind,
    castles: bool,
    /// By side.
    routes: [Arc<[Route]>; 2],
}

/// A move that was read from the start of a text.
pub(crate) struct Reading<'a> {
    pub mv: Move,
    /// The text after the move. Only Chinese and WXF leave any, since they may be written without spaces.
    pub rest: &'a str,
    /// Whether another [`Numbering`] of the ranks would read the text otherwise.
    pub names_ranks: bool,
    /// Whether another meaning of [`Plus`] might read the text otherwise.
    pub has_doubtful_check: bool,
}

impl MoveCodec {
    /// `variant` must play the game that `model` defines.
    pub fn new(variant: Variant, model: &Model) -> Self {
        let path = |rule: &Rule| PathOfPiece {
            kind: rule.kind,
            castles: rule.consequences.partner_move.is_some_and(|partner_move| partner_move.castles()),
            routes: rule.routes.clone(),
        };
        Self {
            variant,
            paths: model.bases.iter().filter(|rule| !matches!(rule.path, Path::Drop)).map(path).collect(),
            notations: model.notations.clone(),
            lexicons: STYLES.into_iter().flat_map(|style| Lexicon::all(model, style)).collect(),
        }
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The game's notations: those that the rule file names, in its order, and then those that every game has.
    pub fn notations(&self) -> &[Notation] {
        &self.notations
    }

    /// The notation with this name, in any case. An error lists the names that there are.
    pub fn notation(&self, name: &str) -> Result<&Notation, String> {
        self.notations.iter().find(|notation| notation.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<&str> = self.notations.iter().map(|notation| &*notation.name).collect();
            let game = self.variant.description().name();
            format!("{game} has no notation `{}`; it has {}", qigen_text::excerpt(name), names.join(", "))
        })
    }

    /// Whether the game is also written with ranks from 0.
    pub fn counts_from_zero(&self) -> bool {
        self.notations.iter().any(|notation| notation.style == Style::Iccs)
    }

    /// Whether the game's players count ranks from 0, and not only some program, whose notation has a name of its own.
    pub(crate) fn often_counts_from_zero(&self) -> bool {
        self.notation("iccs").is_ok()
    }

    /// Cuts a text into its moves at white space, but for that within a Japanese move such as `同　歩`.
    pub fn words(&self, text: &str) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        for part in text.split_whitespace() {
            match words.last_mut() {
                Some(word) if self.is_only_same_square(word) => word.push_str(part),
                Some(_) | None => words.push(part.to_owned()),
            }
        }
        words
    }

    /// Whether a word is the Japanese for "the same square", perhaps after a side's sign, so that its piece is to come.
    fn is_only_same_square(&self, word: &str) -> bool {
        let Some(lexicon) = self.lexicon(Style::Japanese) else { return false };
        let (_, unsided) = lexicon.sides.strip_optional(word);
        lexicon.after(Sign::Same, unsided) == Some("")
    }

    /// The one legal move that a text names, in any of the game's notations, or why there is none.
    pub fn read(&self, position: &Position<Variant>, text: &str, numbering: Numbering) -> Result<Move, String> {
        self.read_after(position, None, text, numbering)
    }

    /// Like [`Self::read`], where `last` is the move that led to the position. A Japanese move may refer to that one.
    pub fn read_after(
        &self,
        position: &Position<Variant>,
        last: Option<Move>,
        text: &str,
        numbering: Numbering,
    ) -> Result<Move, String> {
        let text = narrowed(text);
        let text = text.trim();
        let legal = position.legal_moves();
        let context = Context { last_target: last.map(Move::target), ..Context::new(numbering) };
        let read = |plus| self.only_move(position, &legal, text, Context { plus, ..context });
        read(Plus::Check).or_else(|| read(Plus::Promotion)).ok_or_else(|| self.trouble(position, text, context))
    }

    /// The legal moves that the start of a narrow text may mean, in the first lexicon in which it means any.
    pub(crate) fn meanings<'a>(
        &self,
        position: &Position<Variant>,
        legal: &[Move],
        text: &'a str,
        context: Context,
    ) -> Vec<Reading<'a>> {
        let mut by_lexicon = self.lexicons.iter().map(|lexicon| readings(position, legal, lexicon, text, context));
        by_lexicon.find(|readings| !readings.is_empty()).unwrap_or_default()
    }

    /// Whether a narrow text has the shape of a move, legal or not.
    pub(crate) fn recognises(&self, position: &Position<Variant>, text: &str, context: Context) -> bool {
        self.first_query(position, text, context).is_some()
    }

    /// Whether some piece has a second face, so that a `+` may mean its promotion.
    pub(crate) fn has_second_faces(&self) -> bool {
        !query::second_faces(self.variant.description()).is_empty()
    }

    /// The main lexicon of a style, or `None` if the game has no notation in that style.
    pub(crate) fn lexicon(&self, style: Style) -> Option<&Lexicon> {
        self.lexicons.iter().find(|lexicon| lexicon.style == style)
    }

    /// The move that all of a narrow text means. `None` if it means none or several, or has more after the move.
    fn only_move(&self, position: &Position<Variant>, legal: &[Move], text: &str, context: Context) -> Option<Move> {
        match &self.meanings(position, legal, text, context)[..] {
            [only] if only.rest.is_empty() => Some(only.mv),
            _ => None,
        }
    }

    /// What [`parse`] gives in the first lexicon in which a text has the shape of a move.
    fn first_query<'a>(
        &self,
        position: &Position<Variant>,
        text: &'a str,
        context: Context,
    ) -> Option<(Query, &'a str)> {
        self.lexicons.iter().find_map(|lexicon| parse(position, lexicon, text, context))
    }
}

impl Context {
    /// A context in which `+` is a check, and the move before is not known.
    pub fn new(numbering: Numbering) -> Self {
        Self { numbering, plus: Plus::Check, last_target: None }
    }
}

impl Numbering {
    /// The numbering in which a notation is written.
    pub fn of(notation: &Notation) -> Self {
        if notation.style == Style::Iccs { Self::RanksFromZero } else { Self::RanksFromOne }
    }
}

/// The legal moves that the start of a narrow text may mean in one lexicon.
fn readings<'a>(
    position: &Position<Variant>,
    legal: &[Move],
    lexicon: &Lexicon,
    text: &'a str,
    context: Context,
) -> Vec<Reading<'a>> {
    let Some((query, rest)) = parse(position, lexicon, text, context) else { return Vec::new() };
    let names_ranks = lexicon.style.names_ranks();
    let has_doubtful_check = query.has_doubtful_check;
    query.matches(position, legal).map(|mv| Reading { mv, rest, names_ranks, has_doubtful_check }).collect()
}

/// What the start of a narrow text says in one lexicon, and the text after that. `None` if it has not that style's
/// shape.
fn parse<'a>(
    position: &Position<Variant>,
    lexicon: &Lexicon,
    text: &'a str,
    context: Context,
) -> Option<(Query, &'a str)> {
    let unmarked = text.trim_end_matches(['!', '?']);
    let query = match lexicon.style {
        Style::Wxf => {
            let (query, rest) = relative::parse(position, lexicon, text)?;
            return Some((query, rest.trim_start_matches(['!', '?', '+', '#'])));
        }
        Style::Numeric => numeric::parse(position, lexicon, unmarked, context.numbering),
        Style::Coordinates | Style::Iccs => coordinates::parse(position, unmarked, context.numbering),
        Style::Usi => coordinates::parse_usi(position, unmarked),
        Style::San => san::parse(position, lexicon, unmarked, context),
        Style::Japanese => japanese::parse(position, lexicon, unmarked, context.last_target),
        Style::Csa => csa::parse(position, lexicon, unmarked),
    };
    Some((query?, ""))
}
