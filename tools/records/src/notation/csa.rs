//! Moves as the Computer Shogi Association writes them: `+7776FU`, `-8822UM`, and a drop `+0055KA`.
//!
//! The fields are the side, the origin, the target, and the piece as it is after the move. A square is a [`Place`]. No
//! sign marks a promotion: a move is one if its piece is not the one that stands on its origin.

use qigen_rules_dsl::model::Sign;
use qigen_runtime::{Move, Position, SquareSet, Variant};

use super::query::{Aim, Mover, Query};
use super::{Lexicon, Notation};
use crate::place::Place;

/// The origin of a drop.
pub(crate) const HAND: &str = "00";

/// The query of a move, unless the text has another shape or the other side's sign.
pub(super) fn parse(position: &Position<Variant>, lexicon: &Lexicon, text: &str) -> Option<Query> {
    let grid = position.description().grid();
    let mover = position.turn();
    let (_, text) = lexicon.sides.strip(text).filter(|&(side, _)| side == mover)?;
    let (origin, text) = text.split_at_checked(2)?;
    let (target, text) = text.split_at_checked(2)?;
    let kinds = lexicon.pieces.meaning_of(text)?;
    let aim = Aim::To(Place::from_digits(target)?.square(grid)?);
    if origin == HAND {
        return Some(Query::new(Mover::Dropped(kinds), aim));
    }
    let origin = Place::from_digits(origin)?.square(grid)?;
    let keeps_its_kind = position.piece_at(origin).is_some_and(|piece| kinds.contains(piece.kind));
    let origins = position.side(mover) & SquareSet::single(origin);
    let becomes = if keeps_its_kind { None } else { Some(kinds) };
    Some(Query { becomes, ..Query::new(Mover::From(origins), aim) })
}

/// A move's one spelling, or `None` on a board that has more files or ranks than there are digits.
pub(super) fn spelling(position: &Position<Variant>, mv: Move, notation: &Notation) -> Option<String> {
    let game = position.description();
    let side = position.turn();
    let action = game.action(mv)?;
    let digits = |square| Place::of(game.grid(), square).digits();
    let origin = if action.drops { HAND.to_owned() } else { digits(mv.origin())? };
    let piece = notation.word(Sign::Piece(action.becomes.unwrap_or(action.kind)), side)?;
    Some([notation.word(Sign::Sides, side)?, &origin, &digits(mv.target())?, piece].concat())
}
