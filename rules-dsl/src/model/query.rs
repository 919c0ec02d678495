//! The conditions that look along lines, at attacks or at the moves, with all that an analysis may know of each.
//!
//! No analysis lists these: it asks the methods below, or looks for one that it has a use for. So a new query is
//! matched on only here, and where it gets its meaning: in the interpreter, the planner, the English, the text of
//! `diff`, and the repair of a witness.

use std::sync::Arc;

use qigen_runtime::internal::Who;

use super::{Condition, Direction, Operand, OperandMut, Store, Zone};

/// A question about a position that takes more than a look at some squares.
///
/// It reads the move in hand and earlier moves only through its operands, since the planner and the memory look for
/// them there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    /// A slide from the first zone reaches the second, in the direction that the reader's side has.
    Sees(Zone, Zone, Arc<[Direction; 2]>),
    /// This side is in check.
    InCheck(Who),
    /// This side is to move, and has no legal move but for the endings.
    NoMoves(Who),
    /// This side has no piece that could ever give check.
    Harmless(Who),
    /// This side is to move, and has a move after which the condition holds. The endings have no say.
    Legal(Who, Box<Condition>),
    /// The other side is to move, and is not in check. If it did nothing, [`Query::Legal`] would hold.
    Threatens(Who, Box<Condition>),
}

impl Query {
    /// The expressions directly within the query.
    pub fn operands(&self) -> Vec<Operand<'_>> {
        match self {
            Self::Sees(watchers, seen, _) => vec![Operand::Zone(watchers), Operand::Zone(seen)],
            Self::Legal(_, wanted) | Self::Threatens(_, wanted) => vec![Operand::Condition(wanted)],
            Self::InCheck(_) | Self::NoMoves(_) | Self::Harmless(_) => Vec::new(),
        }
    }

    /// The expressions of [`Query::operands`], to be changed.
    pub(super) fn operands_mut(&mut self) -> Vec<OperandMut<'_>> {
        match self {
            Self::Sees(watchers, seen, _) => vec![OperandMut::Zone(watchers), OperandMut::Zone(seen)],
            Self::Legal(_, wanted) | Self::Threatens(_, wanted) => vec![OperandMut::Condition(wanted)],
            Self::InCheck(_) | Self::NoMoves(_) | Self::Harmless(_) => Vec::new(),
        }
    }

    /// What the query reads of a position, its operands aside.
    pub fn reads(&self) -> Store {
        match self {
            Self::Sees(..) => Store::Pieces,
            // Whether a piece attacks, moves or is royal may depend on anything.
            Self::InCheck(_) | Self::NoMoves(_) | Self::Harmless(_) | Self::Legal(..) | Self::Threatens(..) => {
                Store::Everything
            }
        }
    }

    /// Whether the query asks which moves there are. A prohibition with such a query is ignored while it is answered.
    pub fn looks_ahead(&self) -> bool {
        match self {
            Self::NoMoves(_) | Self::Legal(..) | Self::Threatens(..) => true,
            Self::Sees(..) | Self::InCheck(_) | Self::Harmless(_) => false,
        }
    }

    /// Whether the two sides may get different answers from the same values of its operands.
    pub fn depends_on_reader(&self) -> bool {
        match self {
            Self::Sees(_, _, direction) => direction[0] != direction[1],
            Self::InCheck(who)
            | Self::NoMoves(who)
            | Self::Harmless(who)
            | Self::Legal(who, _)
            | Self::Threatens(who, _) => super::is_relative(*who),
        }
    }

    /// Whether it is plain that the query, with its operands, holds for both sides or for neither.
    /// `false` is always safe.
    pub fn is_mutual(&self) -> bool {
        match self {
            Self::Sees(watchers, seen, direction) => is_mutual_sight(watchers, seen, direction),
            Self::InCheck(_) | Self::NoMoves(_) | Self::Harmless(_) | Self::Legal(..) | Self::Threatens(..) => false,
        }
    }
}

/// Whether like pieces of the two sides look at each other, as in `general sees enemy general forward`.
fn is_mutual_sight(watchers: &Zone, seen: &Zone, [first, second]: &[Direction; 2]) -> bool {
    let Zone::Pieces(Some(watching_side), watching_kinds) = watchers else { return false };
    let Zone::Pieces(Some(seen_side), seen_kinds) = seen else { return false };
    // For the other side the watchers and the seen must change places, which named sides do not.
    let swap_places = matches!((watching_side, seen_side), (Who::Own, Who::Enemy) | (Who::Enemy, Who::Own));
    // The vectors are sorted, and negating them reverses their order.
    let reversed = first.vectors.iter().rev().map(|&vector| vector * -1);
    swap_places && watching_kinds == seen_kinds && first.tracks.is_empty() && reversed.eq(second.vectors.clone())
}
