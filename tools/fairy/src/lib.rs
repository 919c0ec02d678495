//! What pyffish and ffish.js answer, in Fairy-Stockfish's text, from qigen's rules.
//!
//! A variant of Fairy-Stockfish is played by the rule file that the importer makes of its options, so no move is
//! generated here. What is here is that program's way of writing things down, which those options decide too: FENs
//! (`fen`), moves (`notation`), and its estimate of who can still mate (`material`). A game that has a rule file and no
//! options keeps its own FEN and SAN.
//!
//! A [`Registry`] has the variants by name, and a [`Board`] is a game in one of them. Most modules add methods to that.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod board;
mod counting;
mod drawing;
mod endings;
mod fen;
mod material;
mod notation;
mod options;
mod pgn;
mod piece_types;
mod recent;
mod regions;
mod registry;
mod settings;
mod variant;

pub use board::Board;
pub use endings::{VALUE_DRAW, VALUE_MATE};
pub use fen::{FenStyle, Verdict};
pub use notation::Notation;
pub use pgn::PgnGame;
pub use recent::Question;
pub use registry::Registry;
pub use settings::check_option;
pub use variant::FairyVariant;

/// What `info` says. Programs look for the first word.
pub const INFO: &str = concat!("Fairy-Stockfish interface of qigen ", env!("CARGO_PKG_VERSION"));
