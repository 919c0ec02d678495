//! What a program needs to play a game that qigen compiled or loaded.
//!
//! A [`Position`] lists, checks and plays moves. A [`Game`] adds the history that repetition and move limits need.
//! Both are generic over the [`Rules`]: a generated game's unit struct, or a [`Variant`] chosen at run time.
//!
//! The feature `serde` lets the plain types, positions and games be serialised.

// A map for those who work on this crate, from the bottom up:
//
// - The vocabulary: `square`, `piece`, `bits`, `grid`, `moves`, `label`, `second_action`, `hash` and `status`.
// - A game as data: `data`, which `packing` turns into bytes, and the `description` around it.
// - A position as data: `diagram`. As text it is in `fen`, and a move is in `spelling`.
// - The back ends: `rules` is the trait that each implements, and `variant` hides which one it is. `kernel` has the
//   parts from which the two fast ones are built, and `fuel` bounds the work of those that need no build.
// - What is written once for all back ends: `position`, the modules that add methods to it, and `game`.

#![deny(missing_docs)]

mod bits;
mod builder;
mod data;
mod description;
mod diagram;
mod fen;
mod fuel;
mod game;
mod grid;
mod hash;
mod kernel;
mod label;
mod moves;
mod outcome;
mod packing;
mod piece;
mod position;
mod refusal;
mod royalty;
mod rules;
mod second_action;
#[cfg(feature = "serde")]
mod serialization;
mod setup;
mod spelling;
mod square;
mod status;
mod stores;
mod strict;
mod variant;

pub use bits::{Bits, SquareSet, Squares};
pub use builder::PositionBuilder;
pub use description::Description;
pub use fen::{FenError, FenField};
pub use game::Game;
pub use grid::Grid;
pub use moves::Move;
#[doc(hidden)]
pub use moves::MoveList;
pub use outcome::{GameResult, Outcome};
pub use piece::{Kind, Piece, Side};
pub use position::Position;
pub use refusal::MoveError;
pub use rules::{Leaves, Rules};
pub use setup::SetupError;
pub use square::Square;
pub use variant::Variant;

/// What the compiler, the interpreter and generated code share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::data::{
        Action, Award, Case, Data, Drawing, Ending, Fact, KindInfo, NamedMark, Neutral, Pairing, Plausibility,
        SetupChoice, SetupStep, Shuffle, Stores, Term, Threat, Tiebreak, Who,
    };
    pub use crate::diagram::{Diagram, Extras};
    pub use crate::fen::{MAX_BYTES as MAX_FEN_BYTES, read_squares};
    pub use crate::fuel::{burn, is_spent, within};
    pub use crate::hash::{hand_key, made_key, one_ply_key, piece_key, stores_key, tags_key, turn_key};
    pub use crate::kernel::blade::WIDTH as BLADE_WIDTH;
    pub use crate::kernel::bytes::Aligned;
    pub use crate::kernel::cpu::{Bmi2, Cpu, Popcnt, Portable};
    pub use crate::kernel::fan::{Fans, MAX_BLADES};
    pub use crate::kernel::index::Indices;
    pub use crate::kernel::room::{Counters, Tagged};
    pub use crate::kernel::safety::{Safety, harmless_removals};
    pub use crate::kernel::sink::{Buffer, Counter, Pass, PlainSink, Sink, Writer, compel, continue_moves, room_for};
    pub use crate::kernel::state::{Effect, Newcomer, State, Traits, Victim};
    pub use crate::kernel::table::{Links, Lookup, Route, Sets, Walk};
    pub use crate::label::{Label, Mark, Tag, TagId};
    pub use crate::outcome::{LACK_OF_MATERIAL, SCALE, decimal};
    pub use crate::refusal::{Blocker, Breach};
    pub use crate::rules::PositionState;
    pub use crate::second_action::{Coding, SecondAction, SecondPiece, Source};
    pub use crate::spelling::Spelling;
    pub use crate::status::Status;
}
