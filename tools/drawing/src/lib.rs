//! Draws a position or a piece's moves, as text for the terminal and as SVG.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

pub mod board;
pub mod diagram;
pub mod picture;
mod plot;
