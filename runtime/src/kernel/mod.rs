//! The parts of a move generator, which generated code and the runner share.
//!
//! | Module | Its part |
//! |---|---|
//! | [`state`] | A position as bitboards, and the steps of playing a move on it. [`room`] holds its counters and tags |
//! | [`table`] | Where a piece can go, read from the planner's tables. [`index`] finds the rows, in the [`bytes`] |
//! | [`safety`] | Which of those moves leave the royal piece safe |
//! | [`sink`] | Counting the moves or writing them, if it can be by the [`blade`]s of a [`fan`] |
//! | [`cpu`] | The instructions that this processor offers for all that |
//!
//! Throughout, `N` is the number of 64-bit words in a set of squares.
//!
//! Whatever runs for each move is `#[inline(always)]`: `#[target_feature]` on a generated entry point does not reach a
//! callee that is not inlined, and a user's crate inherits none of our build flags.

pub(crate) mod blade;
pub(crate) mod bytes;
pub(crate) mod cpu;
pub(crate) mod fan;
pub(crate) mod index;
pub(crate) mod room;
pub(crate) mod safety;
pub(crate) mod sink;
pub(crate) mod state;
pub(crate) mod table;
