//! Self-play of rule files: the games, the file that keeps them, and their statistics.
//!
//! A game depends only on its rules, the [`Settings`] and its number. A [`Report`] depends only on the set of games.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

pub mod contest;
mod log;
mod opening;
mod page;
mod play;
mod record;
mod report;
pub mod statistics;
mod subject;
mod usage;

pub use log::{Log, MAX_GAMES, Run};
pub use opening::shuffled;
pub use play::play;
pub use record::{Header, Record, Settings};
pub use report::Report;
pub use subject::Subject;
