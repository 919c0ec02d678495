//! What a program needs to play a game that qigen compiled or loaded.
//!
//! A [`Position`] lists, checks and plays moves. A [`Game`] adds the history that repetition and move limits need.
//! Both are generic over the [`Rules`]: a generated game's unit struct, or a [`Variant`] chosen at run time.
//!
//! The feature `serde` lets the plain types, positions and games be serialised.

#![deny(missing_docs)]

mod bits;
mod builder;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod data;
mod description;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod diagram;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod fen;
mod fuel;
mod game;
mod grid;
mod hash;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod kernel;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod label;
mod moves;
mod outcome;
mod packing;
mod perft;
mod piece;
mod position;
mod refusal;
mod royalty;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod rules;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod second_action;
#[cfg(feature = "serde")]
mod serialization;
mod setup;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod spelling;
mod square;
#[allow(missing_docs, reason = "it has items for `internal`")]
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
pub use perft::Leaves;
pub use piece::{Kind, Piece, Side};
pub use position::Position;
pub use refusal::MoveError;
pub use rules::Rules;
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
