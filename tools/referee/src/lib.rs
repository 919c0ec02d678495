//! What the commands and the playground ask of a game: to play written moves, and to say how it then stands.
//!
//! Nothing here reads a file or a clock, so the crate compiles to WebAssembly.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod play;
mod standing;

pub use play::{IllegalMove, first_position, play_coordinates, play_notated, read_next, write_next};
pub use standing::{Standing, Verdict, legal_coordinates};
