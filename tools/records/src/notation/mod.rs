//! One move as text, in each of a game's notations.
//!
//! Each style reads a text into a [`Query`], which is put to the legal moves. To write, a style offers spellings from the
//! most usual to the most exact, and the first that reads back as the move is taken.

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

use std::sync::Arc;

use qigen_rules_dsl::Model;
pub use qigen_rules_dsl::model::Notation;
use qigen_rules_dsl::model::{Path, Route, Rule, Sign, Style};
use qigen_runtime::{Game, Kind, Move, Position, Side, Square, Variant};

pub(crate) use self::coordinates::is_pass;
pub use self::coordinates::renumbered;
pub(crate) use self::csa::HAND as CSA_HAND;
pub(crate) use self::lexicon::Lexicon;
use self::query::Query;
use crate::text::narrowed;
use crate::usi;

type Board = Position<Variant>;

/// How squares are numbered, which a move alone does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    RanksFromOne,
    RanksFromZero,
    /// A numeric square is ten times its file, from 0, and its rank.
    ByFile,
}

/// What a `+` after a move in SAN means, in a game whose pieces have second faces.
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
    /// All the words of each style that the game has, in the order in which a text is tried.
    lexicons: Vec<Lexicon>,
    paths: Vec<PathOfPiece>,
}

/// Where one rule could take a piece, which tells what an illegal move was meant to be.
struct PathOfPiece {
    kind: Kind,
    castles: bool,
    routes: [Arc<[Route]>; 2],
}

/// A move that was read from the start of a text.
pub(crate) struct Reading<'a> {
    pub mv: Move,
    pub rest: &'a str,
    /// Whether another [`Numbering`] of the ranks would read it otherwise.
    pub names_ranks: bool,
    /// Whether another meaning of [`Plus`] might.
    pub has_doubtful_check: bool,
}

impl MoveCodec {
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

    /// Those that the rule file names, in its order, and then those that every game has.
    pub fn notations(&self) -> &[Notation] {
        &self.notations
    }

    pub fn notation(&self, name: &str) -> Result<&Notation, String> {
        self.notations.iter().find(|notation| notation.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<&str> = self.notations.iter().map(|notation| &*notation.name).collect();
            format!("{} has no notation `{name}`; it has {}", self.variant.description().name(), names.join(", "))
        })
    }

    /// Whether the game is also written with ranks from 0.
    pub fn counts_from_zero(&self) -> bool {
        self.notations.iter().any(|notation| notation.style == Style::Iccs)
    }

    /// Whether its players do so, and not only some program, which has a notation under a name of its own.
    pub(crate) fn often_counts_from_zero(&self) -> bool {
        self.notation("iccs").is_ok()
    }

    /// The moves in a text, which has white space between them. Japanese also has it within one, as in `同　歩`.
    pub fn words(&self, text: &str) -> Vec<String> {
        let awaits_more = |word: &str| {
            let Some(lexicon) = self.lexicon(Style::Japanese) else { return false };
            let unsided = lexicon.sides.strip(word).map_or(word, |(_, rest)| rest);
            lexicon.after(Sign::Same, unsided) == Some("")
        };
        let mut words: Vec<String> = Vec::new();
        for part in text.split_whitespace() {
            match words.last_mut().filter(|word| awaits_more(word)) {
                Some(word) => word.push_str(part),
                None => words.push(part.to_owned()),
            }
        }
        words
    }

    /// The one legal move that a text names, in any of the game's notations, or why there is none.
    pub fn read(&self, position: &Board, text: &str, numbering: Numbering) -> Result<Move, String> {
        self.read_after(position, None, text, numbering)
    }

    /// The same, where the move that led to the position is known. A Japanese move may refer to that one.
    pub fn read_after(
        &self,
        position: &Board,
        last: Option<Move>,
        text: &str,
        numbering: Numbering,
    ) -> Result<Move, String> {
        let (text, legal) = (narrowed(text), position.legal_moves());
        let context = Context { last_target: last.map(Move::target), ..Context::new(numbering) };
        let read = |plus| self.whole(position, &legal, text.trim(), Context { plus, ..context });
        read(Plus::Check).or_else(|| read(Plus::Promotion)).ok_or_else(|| self.trouble(position, text.trim(), context))
    }

    /// A legal move in one of the game's notations. One that it cannot tell from another is written as coordinates.
    pub fn write(&self, position: &Board, mv: Move, notation: &Notation) -> String {
        self.write_after(position, None, mv, notation)
    }

    /// The same, where the move that led to the position is known.
    pub fn write_after(&self, position: &Board, last: Option<Move>, mv: Move, notation: &Notation) -> String {
        let legal = if notation.style.has_words() { position.legal_moves() } else { Vec::new() };
        self.write_among(position, &legal, last.map(Move::target), mv, notation)
    }

    /// All the moves of a game so far.
    pub fn write_game(&self, game: &Game<Variant>, notation: &Notation) -> Vec<String> {
        let moves = game.moves();
        let write = |(ply, &mv): (usize, &Move)| {
            Some(self.write_after(game.position_at(ply)?, moves[..ply].last().copied(), mv, notation))
        };
        moves.iter().enumerate().filter_map(write).collect()
    }

    /// A legal move as a KIF file has it, if the notation can tell it from the others.
    pub(crate) fn write_with_origin(
        &self,
        position: &Board,
        last_target: Option<Square>,
        mv: Move,
        notation: &Notation,
    ) -> Option<String> {
        let text = japanese::Writing { position, notation, mv, last_target }.with_origin()?;
        let context = Context { last_target, ..Context::new(Numbering::RanksFromOne) };
        (self.whole(position, &position.legal_moves(), &narrowed(&text), context) == Some(mv)).then_some(text)
    }

    fn write_among(
        &self,
        position: &Board,
        legal: &[Move],
        last_target: Option<Square>,
        mv: Move,
        notation: &Notation,
    ) -> String {
        let spellings = match notation.style {
            Style::Coordinates => return position.spell(mv),
            Style::Iccs => return coordinates::renumbered(&position.spell(mv), -1),
            Style::Usi => return usi::from_coordinates(position.description().grid(), &position.spell(mv)),
            Style::San => san::spellings(position, mv, notation),
            Style::Wxf => relative::spellings(position, mv, notation),
            Style::Numeric => numeric::spellings(position, mv, notation),
            Style::Csa => Vec::from_iter(csa::spelling(position, mv, notation)),
            Style::Japanese => {
                let writing = japanese::Writing { position, notation, mv, last_target };
                Vec::from_iter(writing.usual(|kind| self.slides(kind)))
            }
        };
        // A text must mean the move to qigen, and also to a reader who knows only that notation.
        let context = Context { last_target, ..Context::new(Numbering::RanksFromOne) };
        let own = self.lexicons.iter().find(|lexicon| lexicon.notations.contains(&notation.name));
        let is_exact = |text: &String| {
            let text = narrowed(text);
            let is_alone = |lexicon| Self::readings(position, legal, lexicon, &text, context).len() <= 1;
            self.whole(position, legal, &text, context) == Some(mv) && own.is_none_or(is_alone)
        };
        spellings.into_iter().find(is_exact).unwrap_or_else(|| position.spell(mv))
    }

    /// Whether a kind has a move that passes a square.
    fn slides(&self, kind: Kind) -> bool {
        let paths = self.paths.iter().filter(|path| path.kind == kind);
        paths.flat_map(|path| path.routes[Side::First.index()].iter()).any(|route| !route.clear.is_empty())
    }

    /// The moves that the start of a narrow text may mean, in the first lexicon in which it means any.
    pub(crate) fn meanings<'a>(
        &self,
        position: &Board,
        legal: &[Move],
        text: &'a str,
        context: Context,
    ) -> Vec<Reading<'a>> {
        let mut by_lexicon =
            self.lexicons.iter().map(|lexicon| Self::readings(position, legal, lexicon, text, context));
        by_lexicon.find(|readings| !readings.is_empty()).unwrap_or_default()
    }

    fn readings<'a>(
        position: &Board,
        legal: &[Move],
        lexicon: &Lexicon,
        text: &'a str,
        context: Context,
    ) -> Vec<Reading<'a>> {
        let Some((query, rest)) = Self::parse(position, lexicon, text, context) else { return Vec::new() };
        let (names_ranks, has_doubtful_check) = (lexicon.style.names_ranks(), query.has_doubtful_check);
        query.matches(position, legal).map(|mv| Reading { mv, rest, names_ranks, has_doubtful_check }).collect()
    }

    /// Whether a text has the shape of a move, legal or not.
    pub(crate) fn recognises(&self, position: &Board, text: &str, context: Context) -> bool {
        self.lexicons.iter().any(|lexicon| Self::parse(position, lexicon, text, context).is_some())
    }

    /// Whether some piece has a second face, so that a `+` may mean its promotion.
    pub(crate) fn has_second_faces(&self) -> bool {
        !query::second_faces(self.variant.description()).is_empty()
    }

    pub(crate) fn lexicon(&self, style: Style) -> Option<&Lexicon> {
        self.lexicons.iter().find(|lexicon| lexicon.style == style)
    }

    /// The one move that all of a text means.
    fn whole(&self, position: &Board, legal: &[Move], text: &str, context: Context) -> Option<Move> {
        match &self.meanings(position, legal, text, context)[..] {
            [only] if only.rest.is_empty() => Some(only.mv),
            _ => None,
        }
    }

    fn parse<'a>(position: &Board, lexicon: &Lexicon, text: &'a str, context: Context) -> Option<(Query, &'a str)> {
        let bare = text.trim_end_matches(['!', '?']);
        let query = match lexicon.style {
            Style::Wxf => {
                let (query, rest) = relative::parse(position, lexicon, text)?;
                return Some((query, rest.trim_start_matches(['!', '?', '+', '#'])));
            }
            Style::Numeric => numeric::parse(position, lexicon, bare, context.numbering),
            Style::Coordinates | Style::Iccs => coordinates::parse(position, bare, context.numbering),
            Style::Usi => coordinates::parse_usi(position, bare),
            Style::San => san::parse(position, lexicon, bare, context),
            Style::Japanese => japanese::parse(position, lexicon, bare, context.last_target),
            Style::Csa => csa::parse(position, lexicon, bare),
        };
        Some((query?, ""))
    }
}

impl Context {
    pub fn new(numbering: Numbering) -> Self {
        Self { numbering, plus: Plus::Check, last_target: None }
    }
}

impl Numbering {
    pub fn of(notation: &Notation) -> Self {
        if notation.style == Style::Iccs { Self::RanksFromZero } else { Self::RanksFromOne }
    }
}
