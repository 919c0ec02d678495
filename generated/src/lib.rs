//! The move generators of the games that come with qigen: a module for each rule file.
//!
//! ```
//! use qigen_generated::{Game, GameResult, Leaves, Side, by_name, xiangqi};
//!
//! let mut position = xiangqi::Position::start();
//! assert_eq!(position.legal_moves().len(), 44);
//! position.play(position.parse_move("h3e3")?)?;
//! assert_eq!(position.to_string(), "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1");
//!
//! let janggi = by_name("janggi").ok_or("no such game")?;
//! assert_eq!(janggi.start().perft(2, Leaves::Count), 1024);
//! let mut game = Game::new(janggi.start());
//! game.play_text("e2e2")?;
//! game.play_text("e9e9")?;
//! assert_eq!(game.outcome().map(|outcome| outcome.result()), Some(GameResult::Win(Side::Second)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(missing_docs)]

pub use qigen_runtime::{
    Description, FenError, FenField, Game, GameResult, Grid, Kind, Leaves, Move, MoveError, Outcome, Piece, Position,
    PositionBuilder, Rules, SetupError, Side, Square, SquareSet, Variant,
};

include!(concat!(env!("OUT_DIR"), "/qigen/mod.rs"));

/// The name, title, files and ranks of every bundled game, compiled or not, in the order of the names.
#[doc(hidden)]
#[cfg(feature = "command")]
pub static CATALOGUE: &[(&str, &str, usize, usize)] = include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
