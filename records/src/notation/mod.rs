//! One move as text, in each of a game's notations.
//!
//! Each style reads a text into a [`Query`], which is put to the legal moves. To write, a style offers spellings from the
//! most usual to the most exact, and the first that reads back as the move is taken.

mod coordinates;
mod intent;
mod lexicon;
mod numeric;
mod query;
mod relative;
mod san;
mod trouble;

use std::sync::Arc;

use qigen_rules_dsl::Model;
pub use qigen_rules_dsl::model::Notation;
use qigen_rules_dsl::model::{Path, Route, Rule, Style};
use qigen_runtime::{Kind, Move, Position, Variant};

pub use self::coordinates::renumbered;
pub(crate) use self::lexicon::Lexicon;
use self::query::Query;
use crate::text::narrowed;

type Board = Position<Variant>;

/// How squares are numbered, which a move alone does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    RanksFromOne,
    RanksFromZero,
    /// A numeric square is ten times its file, from 0, and its rank.
    ByFile,
}

/// Reads and writes the moves of one game.
pub struct Scribe {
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
}

impl Scribe {
    pub fn new(variant: Variant, model: &Model) -> Self {
        let has = |style: &Style| model.notations.iter().any(|notation| notation.style == *style);
        let styles = [Style::Wxf, Style::Numeric, Style::Coordinates, Style::San].into_iter().filter(has);
        let path = |rule: &Rule| PathOfPiece {
            kind: rule.kind,
            castles: rule.deeds.meeting.is_some_and(|meeting| meeting.castles()),
            routes: rule.routes.clone(),
        };
        Self {
            variant,
            paths: model.bases.iter().filter(|rule| !matches!(rule.path, Path::Drop)).map(path).collect(),
            notations: model.notations.clone(),
            lexicons: styles.map(|style| Lexicon::new(model, style)).collect(),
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

    /// The characters of its notations that are not ASCII. They tell one encoding from another.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        let words =
            self.notations.iter().flat_map(|notation| &notation.words).flat_map(|(_, sides)| sides.iter().flatten());
        words.flat_map(|word| word.chars()).filter(|c| !c.is_ascii())
    }

    /// The one legal move that a text names, in any of the game's notations, or why there is none.
    pub fn read(&self, position: &Board, text: &str, numbering: Numbering) -> Result<Move, String> {
        let (text, legal) = (narrowed(text), position.legal_moves());
        self.whole(position, &legal, text.trim(), numbering)
            .ok_or_else(|| self.trouble(position, text.trim(), numbering))
    }

    /// A legal move in one of the game's notations. One that it cannot tell from another is written as coordinates.
    pub fn write(&self, position: &Board, mv: Move, notation: &Notation) -> String {
        let is_plain = matches!(notation.style, Style::Coordinates | Style::Iccs);
        self.write_among(position, &if is_plain { Vec::new() } else { position.legal_moves() }, mv, notation)
    }

    fn write_among(&self, position: &Board, legal: &[Move], mv: Move, notation: &Notation) -> String {
        let spellings = match notation.style {
            Style::Coordinates => return position.spell(mv),
            Style::Iccs => return coordinates::renumbered(&position.spell(mv), -1),
            Style::San => san::spellings(position, mv, notation),
            Style::Wxf => relative::spellings(position, mv, notation),
            Style::Numeric => numeric::spellings(position, mv, notation),
        };
        let is_exact =
            |text: &String| self.whole(position, legal, &narrowed(text), Numbering::RanksFromOne) == Some(mv);
        spellings.into_iter().find(is_exact).unwrap_or_else(|| position.spell(mv))
    }

    /// Reads a move from the start of a text that is already narrow.
    pub(crate) fn first<'a>(
        &self,
        position: &Board,
        legal: &[Move],
        text: &'a str,
        numbering: Numbering,
    ) -> Option<Reading<'a>> {
        for lexicon in &self.lexicons {
            let Some((query, rest)) = Self::parse(position, lexicon, text, numbering) else { continue };
            let mut matches = query.matches(position, legal);
            if let Some(mv) = matches.next() {
                let names_ranks = lexicon.style.names_ranks();
                return matches.next().is_none().then_some(Reading { mv, rest, names_ranks });
            }
        }
        None
    }

    /// The readings of a text that has several.
    pub(crate) fn ambiguity<'a>(
        &self,
        position: &Board,
        legal: &[Move],
        text: &'a str,
        numbering: Numbering,
    ) -> Vec<Reading<'a>> {
        let mut readings = self.lexicons.iter().filter_map(|lexicon| {
            let (query, rest) = Self::parse(position, lexicon, text, numbering)?;
            let names_ranks = lexicon.style.names_ranks();
            Some(query.matches(position, legal).map(|mv| Reading { mv, rest, names_ranks }).collect::<Vec<_>>())
        });
        readings.find(|readings| readings.len() > 1).unwrap_or_default()
    }

    /// Whether a text has the shape of a move, legal or not.
    pub(crate) fn recognises(&self, position: &Board, text: &str, numbering: Numbering) -> bool {
        self.lexicons.iter().any(|lexicon| Self::parse(position, lexicon, text, numbering).is_some())
    }

    pub(crate) fn lexicon(&self, style: Style) -> Option<&Lexicon> {
        self.lexicons.iter().find(|lexicon| lexicon.style == style)
    }

    fn whole(&self, position: &Board, legal: &[Move], text: &str, numbering: Numbering) -> Option<Move> {
        self.first(position, legal, text, numbering).filter(|reading| reading.rest.is_empty()).map(|reading| reading.mv)
    }

    fn parse<'a>(position: &Board, lexicon: &Lexicon, text: &'a str, numbering: Numbering) -> Option<(Query, &'a str)> {
        let bare = text.trim_end_matches(['!', '?']);
        match lexicon.style {
            Style::Wxf => relative::parse(position, lexicon, text)
                .map(|(query, rest)| (query, rest.trim_start_matches(['!', '?', '+', '#']))),
            Style::Numeric => Some((numeric::parse(position, lexicon, bare, numbering)?, "")),
            Style::Coordinates | Style::Iccs => Some((coordinates::parse(position, bare, numbering)?, "")),
            Style::San => Some((san::parse(position, lexicon, bare, numbering)?, "")),
        }
    }
}

impl Numbering {
    pub fn of(notation: &Notation) -> Self {
        if notation.style == Style::Iccs { Self::RanksFromZero } else { Self::RanksFromOne }
    }
}
