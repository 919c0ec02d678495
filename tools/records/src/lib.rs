//! Moves and game records as players write them.
//!
//! `notation` turns one move into text and back. `read` cuts a file into records, whose moves are still words. `start`
//! finds a record's first position, `known_games` its rules, `replay` plays its moves, and `write` writes the result. The words for pieces and
//! directions all come from the rule file.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod finish;
mod known_games;
mod marks;
pub mod names;
mod notation;
mod place;
mod read;
mod record;
mod replay;
mod start;
mod text;
pub mod usi;
pub mod write;

pub use known_games::{KnownGames, Placed};
pub use notation::{MoveCodec, Notation, Numbering, renumbered};
pub use read::{Encoding, Records, encoding_called, first_pgn_record};
pub use record::{Fault, Format, Record};
pub use replay::{Failure, Line, Ply, Replay, replay};
pub use text::printable;
