//! Moves as the Computer Shogi Association writes them: `+7776FU`, `-8822UM`, and a drop `+0055KA`.
//!
//! They are the side, the origin, the target, and the piece as it is after the move.

use qigen_rules_dsl::model::Sign;
use qigen_runtime::{Move, SquareSet};

use super::query::{Aim, Mover, Query};
use super::{Board, Lexicon, Notation};
use crate::place::Place;

/// The origin of a drop.
pub(crate) const HAND: &str = "00";

pub(super) fn parse(position: &Board, lexicon: &Lexicon, text: &str) -> Option<Query> {
    let (grid, mover) = (position.description().grid(), position.turn());
    let (_, text) = lexicon.sides.strip(text).filter(|&(side, _)| side == mover)?;
    let (origin, text) = text.split_at_checked(2)?;
    let (target, text) = text.split_at_checked(2)?;
    let (kinds, _) = lexicon.pieces.strip(text).filter(|(_, rest)| rest.is_empty())?;
    let aim = Aim::To(Place::from_digits(target)?.square(grid)?);
    if origin == HAND {
        return Some(Query::new(Mover::Dropped(kinds), aim));
    }
    let origin = Place::from_digits(origin)?.square(grid)?;
    let keeps_its_kind = position.piece_at(origin).is_some_and(|piece| kinds.contains(piece.kind));
    let origins = position.side(mover) & SquareSet::single(origin);
    Some(Query { becomes: (!keeps_its_kind).then_some(kinds), ..Query::new(Mover::From(origins), aim) })
}

/// None on a board that has more files or ranks than there are digits.
pub(super) fn spelling(position: &Board, mv: Move, notation: &Notation) -> Option<String> {
    let (game, side) = (position.description(), position.turn());
    let action = game.action(mv)?;
    let digits = |square| Place::of(game.grid(), square).digits();
    let origin = if action.drops { HAND.to_owned() } else { digits(mv.origin())? };
    let piece = notation.word(Sign::Piece(action.becomes.unwrap_or(action.kind)), side)?;
    Some([notation.word(Sign::Sides, side)?, &origin, &digits(mv.target())?, piece].concat())
}
