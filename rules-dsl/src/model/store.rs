//! The parts of a position that an expression may read and an effect may change.

use qigen_runtime::internal::Mark;

use super::Counter;

/// A part of a position. The order of two rules matters only if one changes a store that the other reads or changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    /// All the others at once, which is always a safe answer.
    Everything,
    /// What stands on the board, and what the hands hold.
    Pieces,
    /// All the marks of one sort.
    Mark(Mark),
    /// Who is to move.
    Turn,
    Counter(Counter),
}
