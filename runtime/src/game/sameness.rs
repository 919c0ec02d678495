//! When two plies of a game count as one position.
//!
//! They must agree in all that a key holds, but for marks for one ply that make no difference. So the square of an en
//! passant capture that would be illegal does not tell two positions apart, as FIDE's Laws have it in article 9.2.

use super::Ply;
use crate::rules::PositionState;
use crate::{Move, Rules};
use qigen_sort::Order;

impl<R: Rules> Ply<R> {
    /// Whether the keys say that the two are the same position.
    #[inline]
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.repetition_key == other.repetition_key && (self.status.key == other.status.key || self.goes_on_like(other))
    }

    /// For two plies that differ only in marks for one ply: whether the same moves lead to the same positions.
    #[cold]
    fn goes_on_like(&self, other: &Self) -> bool {
        self.position.count_moves() == other.position.count_moves() && self.continuations() == other.continuations()
    }

    /// Each legal move, with the key of the position after it, in the order of the moves.
    fn continuations(&self) -> Vec<(Move, u64)> {
        let key_after = |mv: Move| self.position.after(mv).state.status().key;
        let mut continuations: Vec<_> = self.position.legal_moves().into_iter().map(|mv| (mv, key_after(mv))).collect();
        continuations.order();
        continuations
    }
}
