//! Self-play of rule files: the games, the file that keeps them, and their statistics.
//!
//! A game depends only on its rules, the [`Settings`] and its number. A [`Report`] depends only on the set of games.
//!
//! A [`Subject`] is a variant under test. [`play()`] plays one of its games, from an `opening` that is drawn by lot,
//! and gives a [`Record`] with the `usage` of its rules. A [`Run`] collects the records, and a [`Log`] keeps them in a
//! file. The report adds them up with [`statistics`], and `page` puts it into words. [`contest`] is apart from all
//! that: it measures the search itself.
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
pub use opening::shuffled_start;
pub use play::play;
pub use record::{Header, Record, Settings};
pub use report::Report;
pub use subject::Subject;
