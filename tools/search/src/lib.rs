//! A search that plays any rule file. It is an instrument for playtests, and knows no game.
//!
//! It runs over [`Variant`](qigen_runtime::Variant), so it is compiled once. On one thread, and under a limit of nodes
//! or depth, its result is the same on every machine and under each back end: it computes with exactly rounded
//! arithmetic only, and never relies on the order in which moves are listed.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod evaluate;
mod goals;
mod mate;
mod mobility;
mod order;
mod search;
mod skill;
mod table;
mod traffic;
mod tree;
mod weights;

pub use mate::{Mate, mate_by_checks};
pub use search::{Limits, Score, Search, Thought};
pub use skill::Skill;
pub use table::Table;
pub use weights::Weights;

/// Rises with any change to the moves that the search chooses, so that games of two searches are never mixed.
pub const EDITION: u32 = 1;

/// The stack of a thread that searches.
pub const STACK_BYTES: usize = 16 << 20;
