//! A search that plays any rule file. It is an instrument for playtests, and knows no game.
//!
//! It runs over [`Variant`](qigen_runtime::Variant), so it is compiled once. On one thread, and under a limit of nodes
//! or depth, its result is the same on every machine and under each back end: it computes with exactly rounded
//! arithmetic only, and never relies on the order in which moves are listed.
//!
//! | Modules | Job |
//! |---|---|
//! | `search` | Iterative deepening, for one principal variation or several, on one thread or several |
//! | `tree` | One iteration on one thread: alpha-beta, and quiescence at its horizon |
//! | `order`, `table`, `traffic` | Move ordering, the transposition table, and the division of moves among threads |
//! | `points` | The scale of scores, from an estimate to a forced win |
//! | `evaluate` | The static evaluation of a position |
//! | `weights`, `piece_squares`, `mobility`, `goals` | The evaluation's tables, which are derived from the rules |
//! | `skill` | Play below full strength |
//! | `mate` | A separate solver for mates by checks alone |
//!
//! Saved playtests depend on every choice that the search makes, so a change to any tuning constant must raise
//! [`EDITION`].
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod evaluate;
mod goals;
mod mate;
mod mobility;
mod order;
mod piece_squares;
mod points;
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

/// The size of the stack that a searching thread needs.
pub const STACK_BYTES: usize = 16 << 20;
