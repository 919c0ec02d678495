//! FENs as Fairy-Stockfish reads, writes and validates them.

mod placement;
mod read;
mod validate;
mod write;

use qigen_library::{Error, ErrorKind};

pub use self::write::FenStyle;

/// What `validate_fen` says of a FEN, with the number that programs know it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The FEN is valid. Each other verdict names what is wrong with it.
    Ok = 1,
    Empty = 0,
    MoveNumber = -1,
    Clock = -2,
    NumberOfKings = -3,
    EnPassant = -4,
    Castling = -5,
    SideToMove = -6,
    Pocket = -7,
    Geometry = -8,
    TouchingKings = -9,
    Character = -10,
    NumberOfFields = -11,
    PromotedPiece = -12,
    CheckCount = -13,
}

/// Why a FEN cannot be read.
pub(crate) struct Fault {
    /// What `validate_fen` says of it.
    verdict: Verdict,
    /// What the error of any other call says.
    cause: String,
}

impl Fault {
    fn new(verdict: Verdict, cause: impl Into<String>) -> Self {
        Self { verdict, cause: cause.into() }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::new(ErrorKind::Position, format!("bad FEN: {}", fault.cause))
    }
}
