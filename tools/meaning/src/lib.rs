//! What a variant means, as a list of named entries. `diff` compares them, and a snapshot of format 2 prints them.
//!
//! An [`Entry`] stands for one thing of the game, such as a piece, a move or an ending. Each of its [`Aspect`]s has a
//! canonical text, which [`Formula`] writes so that most ways to say the same thing read alike. Two games whose entries
//! are the same, and whose [`order`] is, play the same. Left out is whatever no player or program can tell from play:
//! the variant's name and title, the drawing, the pieces' characters and worth, the tests, and the names of zones,
//! conditions and marks.
//!
//! # The texts are frozen
//!
//! Users store [`snapshots`] of both formats and compare them with fresh ones. So no text of this crate may change by a
//! byte, nor may the order of the entries or of their aspects: to tidy a word or a bracket would tell every user that
//! their rules have changed. Better wording needs a new format. A new feature of the language may have new texts, so
//! long as a game without that feature reads as before.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod common;
mod entry;
mod formula;
mod game;
mod moves;
pub mod order;
pub mod snapshots;

pub use self::entry::{Aspect, Entry, Essence, Name, Routes, Sort, Subject};
pub use self::formula::Formula;
pub use self::game::entries;
pub use self::moves::Folding;
