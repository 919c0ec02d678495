//! What Fairy-Stockfish knows of its predefined types besides their moves, from the table in `piece-types.txt`.

use qigen_import::PieceType;

const TABLE: &str = include_str!("piece-types.txt");

/// The columns after a type's name.
const STRENGTH_COLUMN: usize = 0;
const THAI_COLUMN: usize = 1;
const PROMOTED_THAI_COLUMN: usize = 2;

/// What a type can do towards a mate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strength {
    /// The piece mates with its king alone.
    Major,
    /// The piece needs one more on the board.
    Minor,
    /// The piece keeps to one colour of square, and needs one more on the board that does not keep to the same.
    Colourbound,
}

/// A type's letters in the Thai notations.
#[derive(Clone, Copy)]
pub(crate) struct ThaiLetters {
    pub usual: &'static str,
    /// The letter of a piece that has been a pawn.
    pub promoted: &'static str,
}

impl ThaiLetters {
    /// The letters of a piece for which Thai has no letter.
    pub const UNKNOWN: Self = Self { usual: "X", promoted: "X" };

    pub fn of(piece_type: PieceType) -> Self {
        let usual = cell(piece_type, THAI_COLUMN).unwrap_or(Self::UNKNOWN.usual);
        Self { usual, promoted: cell(piece_type, PROMOTED_THAI_COLUMN).unwrap_or(usual) }
    }
}

/// Returns what a type can do towards a mate. Where the table does not say, a custom type is major and any other minor.
pub(crate) fn strength(piece_type: PieceType) -> Strength {
    match cell(piece_type, STRENGTH_COLUMN) {
        Some("major") => Strength::Major,
        Some("colourbound") => Strength::Colourbound,
        _ if piece_type.is_custom() => Strength::Major,
        _ => Strength::Minor,
    }
}

/// Returns a type's word in a column, or `None` if the table has no row for the type or its row is shorter.
fn cell(piece_type: PieceType, column: usize) -> Option<&'static str> {
    let option = piece_type.option();
    for mut words in TABLE.lines().map(str::split_whitespace) {
        if words.next() == Some(&option) {
            return words.nth(column);
        }
    }
    None
}
