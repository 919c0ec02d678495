//! Writing a move: the first of its style's spellings that reads back as that move.

use qigen_rules_dsl::model::Style;
use qigen_runtime::{Game, Kind, Move, Position, Side, Square, Variant};

use super::{Context, MoveCodec, Notation, Numbering, coordinates, csa, japanese, numeric, readings, relative, san};
use crate::text::narrowed;
use crate::usi;

impl MoveCodec {
    /// A legal move in one of the game's notations. One that it cannot tell from another is written as coordinates.
    pub fn write(&self, position: &Position<Variant>, mv: Move, notation: &Notation) -> String {
        self.write_after(position, None, mv, notation)
    }

    /// Like [`Self::write`], where `last` is the move that led to the position.
    pub fn write_after(
        &self,
        position: &Position<Variant>,
        last: Option<Move>,
        mv: Move,
        notation: &Notation,
    ) -> String {
        // A style without words is always exact, and needs no look at the other moves.
        let legal = if notation.style.has_words() { position.legal_moves() } else { Vec::new() };
        self.write_among(position, &legal, last.map(Move::target), mv, notation)
    }

    /// All the moves of a game so far.
    pub fn write_game(&self, game: &Game<Variant>, notation: &Notation) -> Vec<String> {
        let moves = game.moves();
        let write = |(ply, &mv): (usize, &Move)| {
            let last = moves[..ply].last().copied();
            Some(self.write_after(game.position_at(ply)?, last, mv, notation))
        };
        moves.iter().enumerate().filter_map(write).collect()
    }

    /// A legal move as a KIF file has it, or `None` if that form cannot tell it from the others.
    pub(crate) fn write_with_origin(
        &self,
        position: &Position<Variant>,
        last_target: Option<Square>,
        mv: Move,
        notation: &Notation,
    ) -> Option<String> {
        let text = japanese::Writing { position, notation, mv, last_target }.with_origin()?;
        let context = Context { last_target, ..Context::new(Numbering::RanksFromOne) };
        let read_back = self.only_move(position, &position.legal_moves(), &narrowed(&text), context);
        (read_back == Some(mv)).then_some(text)
    }

    /// Writes one of the `legal` moves of a position.
    pub(super) fn write_among(
        &self,
        position: &Position<Variant>,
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
                Vec::from_iter(writing.usual_spelling(|kind| self.slides(kind)))
            }
        };
        let context = Context { last_target, ..Context::new(Numbering::RanksFromOne) };
        let own_lexicon = self.lexicons.iter().find(|lexicon| lexicon.notations.contains(&notation.name));
        // A text must mean the move to qigen, and also to a reader who knows only that notation.
        let is_exact = |text: &String| {
            let text = narrowed(text);
            let is_unambiguous_in = |lexicon| readings(position, legal, lexicon, &text, context).len() <= 1;
            self.only_move(position, legal, &text, context) == Some(mv) && own_lexicon.is_none_or(is_unambiguous_in)
        };
        spellings.into_iter().find(is_exact).unwrap_or_else(|| position.spell(mv))
    }

    /// Whether a kind has a move that passes a square.
    fn slides(&self, kind: Kind) -> bool {
        let paths = self.paths.iter().filter(|path| path.kind == kind);
        paths.flat_map(|path| path.routes[Side::First.index()].iter()).any(|route| !route.clear.is_empty())
    }
}
