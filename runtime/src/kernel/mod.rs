//! The parts of a move generator, which generated code and the runner share.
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
