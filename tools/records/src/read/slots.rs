//! What XQF and DhtmlXQ share: a position as the points of 32 pieces in a fixed order, and a move as two points.
//!
//! Each piece of the usual start has a *slot* in that order. The readers turn the slots into a FEN and the points into
//! coordinates, so that a replay needs to know neither format.

use qigen_runtime::{Grid, Side};

const FILES: usize = 9;
const RANKS: usize = 10;
/// The letters of the first side's slots. The second side's follow, in the same order.
const LETTERS: &[u8; 16] = b"RNBAKABNRCCPPPPP";
pub(super) const SLOTS: usize = 2 * LETTERS.len();

/// A point of the board. Its file and its rank count from 0, at the first side's left corner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Point {
    file: usize,
    rank: usize,
}

impl Point {
    /// The point, or `None` if that is off the board.
    pub fn new(file: usize, rank: usize) -> Option<Self> {
        (file < FILES && rank < RANKS).then_some(Self { file, rank })
    }

    /// Like [`Self::new`], with a row that counts from the top.
    pub fn from_top(file: usize, row: usize) -> Option<Self> {
        Self::new(file, (RANKS - 1).checked_sub(row)?)
    }

    fn name(self) -> String {
        format!("{}{}", Grid::file_letter(self.file), self.rank + 1)
    }

    /// The coordinates of the move from this point to another.
    pub fn move_to(self, target: Self) -> String {
        self.name() + &target.name()
    }
}

/// By slot: where its piece stands, if it is on the board.
pub(super) struct Slots(pub [Option<Point>; SLOTS]);

impl Slots {
    /// The side whose piece is on a point. Neither format has a trusty field for who begins, so the first move tells.
    pub fn owner(&self, point: Point) -> Option<Side> {
        let slot = self.0.iter().position(|&other| other == Some(point))?;
        Some(if slot < LETTERS.len() { Side::First } else { Side::Second })
    }

    /// The position as a FEN with this side to move. It is an error if two slots have the same point.
    pub fn fen(&self, turn: Side) -> Result<String, String> {
        let mut rows = [[None; FILES]; RANKS];
        let letters = LETTERS.iter().copied().chain(LETTERS.to_ascii_lowercase()).map(char::from);
        for (letter, point) in letters.zip(self.0) {
            let Some(point) = point else { continue };
            if rows[point.rank][point.file].replace(letter).is_some() {
                return Err(format!("two pieces begin on {}", point.name()));
            }
        }
        let rows: Vec<String> = rows.iter().rev().map(|row| row_text(row)).collect();
        Ok(rows.join("/") + if turn == Side::First { " w" } else { " b" })
    }
}

/// One rank of a FEN, in which a run of empty points is a number.
fn row_text(row: &[Option<char>]) -> String {
    let mut text = String::new();
    for run in row.chunk_by(|a, b| a.is_none() && b.is_none()) {
        // A run is one piece, or some empty points.
        match run[0] {
            Some(letter) => text.push(letter),
            None => text.push_str(&run.len().to_string()),
        }
    }
    text
}
