//! Squares and steps, on a board whose size is not yet known.

use std::fmt;
use std::ops::{Add, Mul, Neg};

use qigen_runtime::Grid;

/// A square, whose rank and file are counted from 0. It may lie off the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Square {
    pub rank: i32,
    pub file: i32,
}

/// The way from one square to another, as the side that moves sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    /// How far forward the step goes.
    pub ranks: i32,
    /// How far to the right the step goes.
    pub files: i32,
}

/// The two lengths of a step, without its direction. A knight's steps all have the atom (1,2). The word is Betza's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Atom {
    pub short: i32,
    pub long: i32,
}

impl Step {
    pub const FORWARD: Self = Self::new(1, 0);

    pub const fn new(ranks: i32, files: i32) -> Self {
        Self { ranks, files }
    }

    pub fn atom(self) -> Atom {
        let ranks = self.ranks.abs();
        let files = self.files.abs();
        Atom { short: ranks.min(files), long: ranks.max(files) }
    }

    /// Returns the step with left and right changed over.
    pub fn mirrored(self) -> Self {
        Self::new(self.ranks, -self.files)
    }

    /// Returns the dot product, which is positive if the steps are less than a right angle apart.
    pub fn dot(self, other: Self) -> i32 {
        self.ranks * other.ranks + self.files * other.files
    }

    /// Whether the two steps go opposite ways along one line, however long each is.
    pub fn is_opposite_to(self, other: Self) -> bool {
        self.ranks * other.files == self.files * other.ranks && self.dot(other) < 0
    }
}

/// The atoms have the names of the pieces that leap so.
impl Atom {
    pub const WAZIR: Self = Self { short: 0, long: 1 };
    pub const FERS: Self = Self { short: 1, long: 1 };
    pub const DABBABA: Self = Self { short: 0, long: 2 };
    pub const KNIGHT: Self = Self { short: 1, long: 2 };
    pub const ALFIL: Self = Self { short: 2, long: 2 };
    pub const THREELEAPER: Self = Self { short: 0, long: 3 };
    pub const CAMEL: Self = Self { short: 1, long: 3 };
    pub const ZEBRA: Self = Self { short: 2, long: 3 };
    pub const TRIPPER: Self = Self { short: 3, long: 3 };

    /// Whether its steps lead to the neighbouring squares.
    pub fn is_adjacent(self) -> bool {
        self.long == 1
    }
}

impl Add<Step> for Square {
    type Output = Self;

    fn add(self, step: Step) -> Self {
        Self { rank: self.rank + step.ranks, file: self.file + step.files }
    }
}

impl Neg for Step {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.ranks, -self.files)
    }
}

impl Mul<i32> for Step {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self::new(self.ranks * times, self.files * times)
    }
}

/// As in a rule file: `e4`.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", file_letter(self.file), self.rank + 1)
    }
}

pub(crate) fn file_letter(file: i32) -> char {
    Grid::file_letter(file as usize)
}
