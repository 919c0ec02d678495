//! Why a FEN was refused.

use std::error::Error;
use std::fmt;

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenError {
    field: FenField,
    cause: String,
}

/// The part of a FEN that an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenField {
    /// The first field.
    Board,
    /// The second field.
    Turn,
    /// The third field, for castling and the like.
    Rights,
    /// The fourth field.
    EnPassant,
    /// A counter, such as `3+3`.
    Counter,
    /// The plies counted towards the move limit.
    Clock,
    /// The last field.
    MoveNumber,
    /// No one field: the game's rules refuse the position.
    Position,
    /// The third field of an SFEN.
    Hands,
    /// A field that lists the squares of a mark, such as `frozen:e4d5`.
    Marks,
}

impl FenError {
    pub(crate) fn new(field: FenField, cause: impl Into<String>) -> Self {
        Self { field, cause: cause.into() }
    }

    /// The part that is wrong.
    pub fn field(&self) -> FenField {
        self.field
    }

    /// What is wrong with it.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = match self.field {
            FenField::Board => "board",
            FenField::Turn => "side to move",
            FenField::Rights => "castling field",
            FenField::EnPassant => "en passant field",
            FenField::Counter => "counter",
            FenField::Clock => "halfmove clock",
            FenField::MoveNumber => "move number",
            FenField::Hands => "third field",
            FenField::Marks => "list of marks",
            FenField::Position => "position",
        };
        write!(f, "bad {field} in the FEN: {}", self.cause)
    }
}

impl Error for FenError {}
