//! Squares as shogi's records number them.
//!
//! ```text
//! 91 81 … 11      the second side's back rank
//! 92 82 … 12
//!  …
//! 99 89 … 19      the first side's back rank
//! ```

use qigen_runtime::{Grid, Square};

/// A square by its file from the first side's right, and its rank from the top. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub column: usize,
    pub row: usize,
}

impl Place {
    pub fn of(grid: Grid, square: Square) -> Self {
        Self { column: grid.files() - grid.file(square), row: grid.ranks() - grid.rank(square) }
    }

    /// Reads two digits, such as `76`.
    pub fn from_digits(text: &str) -> Option<Self> {
        let &[column @ b'1'..=b'9', row @ b'1'..=b'9'] = text.as_bytes() else { return None };
        Some(Self { column: usize::from(column - b'0'), row: usize::from(row - b'0') })
    }

    /// The place as two digits, or `None` if it needs more.
    pub fn digits(self) -> Option<String> {
        (self.column <= 9 && self.row <= 9).then(|| format!("{}{}", self.column, self.row))
    }

    /// The square at this place, or `None` if that is off the board.
    pub fn square(self, grid: Grid) -> Option<Square> {
        grid.square(grid.files().checked_sub(self.column)?, grid.ranks().checked_sub(self.row)?)
    }
}
