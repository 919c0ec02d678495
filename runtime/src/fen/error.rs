//! Why a FEN was refused.

use std::error::Error;
use std::fmt;

use crate::{Description, Square};
use qigen_text::excerpt;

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

impl FenField {
    /// A function for `map_err`, which turns a cause into an error about this field.
    pub(crate) fn blame(self) -> impl FnOnce(String) -> FenError {
        move |cause| FenError::new(self, cause)
    }
}

impl FenError {
    pub(crate) fn new(field: FenField, cause: impl Into<String>) -> Self {
        Self { field, cause: cause.into() }
    }

    pub(super) fn missing_board() -> Self {
        Self::new(FenField::Board, "it is missing")
    }

    /// The error for a field after the last one.
    pub(super) fn extra_field(text: &str) -> Self {
        Self::new(FenField::MoveNumber, format!("`{text}` follows it"))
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

/// The cause for a turned piece in a hand, such as shogi's `+P`.
pub(crate) fn needs_first_face(letter: &str) -> String {
    format!("a hand holds a piece on its first face, not as `{letter}`")
}

/// The cause for a mark on an empty square, if it is one that lasts until its piece moves.
pub(crate) fn needs_bearer(game: &Description, square: Square, mark: &str) -> String {
    format!("no piece stands on {} to bear `{mark}`", game.grid().name(square))
}

/// The cause for a field that names a mark which the game lacks.
pub(crate) fn unused_field(game: &Description, text: &str) -> String {
    format!("{} has no use for `{}`; write `-`", game.name(), excerpt(text))
}
