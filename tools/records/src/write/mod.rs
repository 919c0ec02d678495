//! A replayed record as text, in UTF-8.

pub mod kif;
pub mod pgn;
mod roster;
