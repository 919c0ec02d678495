//! Zones that are derived from something else by a word and `of`, or by `seen from`.

use std::sync::Arc;

use qigen_runtime::internal::{Diagram, Who};
use qigen_runtime::{Kind, Piece, Side, Square, SquareSet};

use super::words::Status;
use super::{Context, Resolved, Resolver, Site, Wanted, cost};
use crate::ast::Expr;
use crate::model::{Condition, MapKind, Model, Relation, Zone};

/// A word that makes a zone of what follows its `of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RelationWord {
    Colour,
    Range,
    Start,
    Movers,
}

pub(super) const RELATION_WORDS: &[(&str, Status, RelationWord)] = &[
    ("colour", Status::Yielding, RelationWord::Colour),
    ("range", Status::Yielding, RelationWord::Range),
    ("start", Status::Yielding, RelationWord::Start),
    ("movers", Status::Yielding, RelationWord::Movers),
];

impl<'a> Resolver<'a> {
    /// `WORD of OPERAND`, for one of the language's words.
    pub(super) fn related(&mut self, word: RelationWord, operand: &'a Expr, cx: Context) -> Resolved<Zone> {
        let board = self.board;
        match word {
            RelationWord::Colour => {
                let alike = self.map_of_pairs(MapKind::Colour, |a, b| board.colour(a) == board.colour(b));
                Ok(self.zone(operand, cx)?.image(alike))
            }
            RelationWord::Range => Ok(Zone::Relation(Relation::Range(Box::new(self.zone(operand, cx)?)))),
            RelationWord::Start => self.start_of(operand, cx),
            RelationWord::Movers => self.movers_of(operand, cx),
        }
    }

    /// `DIRECTION seen from WATCHERS`.
    pub(super) fn seen_from(&mut self, direction: &'a Expr, watchers: &'a Expr, cx: Context) -> Resolved<Zone> {
        let steps = self.absolute_direction(direction, cx);
        let watchers = self.zone(watchers, cx);
        let steps = steps?;
        self.spend(direction.span, cost::of_rays(self.area(), &steps[0]))?;
        Ok(Zone::Relation(Relation::Seen(Arc::new(steps), Box::new(watchers?))))
    }

    /// The squares on which some kinds begin. A second face begins where its first does.
    fn start_of(&mut self, pieces: &'a Expr, cx: Context) -> Resolved<Zone> {
        let Zone::Pieces(whose, kinds) = self.zone(pieces, cx)? else {
            return self.mismatch(pieces, Wanted::Piece, "`pawn`, `enemy (rook | queen)` or `mover`");
        };
        let Some(opening) = &self.opening else {
            let help = "name the squares themselves";
            return self.fail("misplaced", pieces.span, "the start position is not known yet in this statement", help);
        };
        let letter = |kind: Kind| self.merged.pieces[kind.index()].letters.first().map(|letter| &*letter.text);
        let first_face = |kind: Kind| letter(kind).map(|letter| letter.trim_start_matches('+'));
        let is_named = |kind: Kind| kinds.iter().any(|named| named == kind || first_face(named) == letter(kind));
        let squares = |reader: Side| {
            let is_owned = |piece: &Piece| whose.is_none_or(|who: Who| who.of(reader) == piece.side);
            let found = opening.iter().filter(|(_, piece)| is_owned(piece) && is_named(piece.kind));
            found.map(|&(square, _)| square).collect::<SquareSet>()
        };
        Ok(Zone::Fixed(Side::BOTH.map(squares)))
    }

    /// `movers of MOVES`: the pieces to which those rules give a move, legal or not.
    fn movers_of(&mut self, moves: &'a Expr, cx: Context) -> Resolved<Zone> {
        if matches!(cx.site, Site::Ends { .. } | Site::If { .. } | Site::Royal) {
            let help = "it belongs in an effect, an `after` rule, a `forbid` or an ending";
            let message = "`movers of` depends on the moves, and so on this very rule";
            return self.fail("circular", moves.span, message, help);
        }
        let mut set = self.move_set(moves)?;
        set.rules.retain(|&rule| self.scope.rule(rule).is_on_the_board());
        if set.captures || set.others != Condition::Always(false) || set.rules.is_empty() {
            return self.mismatch(moves, Wanted::Special("a rule with a path"), "`walk`, `move` or `pawn's move`");
        }
        Ok(Zone::Relation(Relation::Movers(cx.view, set.rules)))
    }

    /// The pieces of the start position, for a model that has no rules yet. Its errors are reported when it is read
    /// whole.
    pub(super) fn opening_pieces(&self, model: &Model) -> Vec<(Square, Piece)> {
        // No FEN can be read without every piece's letter, and the lack of one is an error of its own.
        if model.pieces.iter().any(|piece| piece.letters.is_empty()) {
            return Vec::new();
        }
        let Some(start) = &self.merged.start else { return Vec::new() };
        // No rule has told yet whether the game has hands, so the FEN may show them.
        let game = Model { has_hands: true, ..model.clone() }.describe_without_endings();
        // The later fields may hold counters, which the model does not have yet.
        let board = start.text.split_whitespace().next().unwrap_or_default();
        Diagram::parse(&game, board).map(|diagram| diagram.pieces().collect()).unwrap_or_default()
    }
}
