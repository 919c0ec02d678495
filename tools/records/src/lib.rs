//! Moves and game records as players write them.
//!
//! `notation` turns one move into text and back. A whole file goes through these stages:
//!
//! | Module | What it does | What it gives |
//! |---|---|---|
//! | `read` | Cuts a file of any format into games, whose moves are still words | [`Record`] |
//! | `known_games` | Finds the rules that a record is played under, by its tags or by trying | [`Placed`] |
//! | `start` | Finds the record's first position under those rules | A position |
//! | `replay` | Plays its words as moves | [`Replay`] or [`Failure`] |
//! | `write` | Writes the game as PGN or KIF | A text |
//!
//! The words for pieces and directions all come from the rule file.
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
