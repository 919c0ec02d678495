//! Sets of squares, and how an option writes them.

use std::ops::{BitAnd, BitOr, RangeInclusive, Sub};

use crate::squares::{Square, file_letter};

/// The largest board of the rule language, and of Fairy-Stockfish-X. Fairy-Stockfish itself stops at 12x10.
pub(crate) const MAX_FILES: i32 = 16;
pub(crate) const MAX_RANKS: i32 = 16;

pub(crate) const ALL_FILES: RangeInclusive<i32> = 0..=MAX_FILES - 1;
const ALL_RANKS: RangeInclusive<i32> = 0..=MAX_RANKS - 1;

/// A set of squares of the largest board. Each rank is a number with a bit for each file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Region([u16; MAX_RANKS as usize]);

impl Region {
    pub const EMPTY: Self = Self([0; MAX_RANKS as usize]);

    /// Returns those squares of a rectangle that the largest board has.
    pub(crate) fn rectangle(files: RangeInclusive<i32>, ranks: RangeInclusive<i32>) -> Self {
        let row = files.filter(|file| ALL_FILES.contains(file)).fold(0, |row, file| row | 1 << file);
        Self(std::array::from_fn(|rank| if ranks.contains(&(rank as i32)) { row } else { 0 }))
    }

    pub fn single(square: Square) -> Self {
        let mut region = Self::EMPTY;
        region.insert(square);
        region
    }

    /// Adds a square, unless it lies off the largest board.
    pub fn insert(&mut self, square: Square) {
        if is_on_largest_board(square) {
            self.0[square.rank as usize] |= 1 << square.file;
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn contains(self, square: Square) -> bool {
        is_on_largest_board(square) && self.0[square.rank as usize] >> square.file & 1 != 0
    }

    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Returns the squares rank by rank, from the first.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let ranks = (0..MAX_RANKS).filter(move |&rank| self.0[rank as usize] != 0);
        let squares = ranks.flat_map(|rank| (0..MAX_FILES).map(move |file| Square { rank, file }));
        squares.filter(move |&square| self.contains(square))
    }

    fn combined(self, other: Self, combine_rows: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|rank| combine_rows(self.0[rank], other.0[rank])))
    }
}

fn is_on_largest_board(square: Square) -> bool {
    (0..MAX_RANKS).contains(&square.rank) && (0..MAX_FILES).contains(&square.file)
}

impl BitAnd for Region {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, |a, b| a & b)
    }
}

impl BitOr for Region {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, |a, b| a | b)
    }
}

impl Sub for Region {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }
}

impl FromIterator<Square> for Region {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut region = Self::EMPTY;
        for square in squares {
            region.insert(square);
        }
        region
    }
}

/// Reads a region such as `d4 e4 *8 a*`, or `-` for the empty one.
pub(crate) fn parse(text: &str) -> Result<Region, String> {
    let mut region = Region::EMPTY;
    if text == "-" {
        return Ok(region);
    }
    for word in text.split_whitespace() {
        let fault = || format!("`{word}` is no square, rank (`*8`) or file (`a*`) of a {MAX_FILES}x{MAX_RANKS} board");
        region = region | parse_word(word).ok_or_else(fault)?;
    }
    Ok(region)
}

/// Reads one square, rank or file.
fn parse_word(word: &str) -> Option<Region> {
    let file_of = |letter: &str| {
        let is_letter = letter.starts_with(|c: char| c.is_ascii_alphabetic());
        if is_letter { parse_file(&letter.to_ascii_lowercase()) } else { None }
    };
    match word.split_at_checked(1)? {
        ("*", rank) => parse_rank(rank).map(|rank| Region::rectangle(ALL_FILES, rank..=rank)),
        (file, "*") => file_of(file).map(|file| Region::rectangle(file..=file, ALL_RANKS)),
        (file, rank) => Some(Region::single(Square { rank: parse_rank(rank)?, file: file_of(file)? })),
    }
}

/// Reads a rank's number, and counts it from 0.
pub(crate) fn parse_rank(text: &str) -> Option<i32> {
    text.parse::<i32>().ok().filter(|rank| (1..=MAX_RANKS).contains(rank)).map(|rank| rank - 1)
}

/// Reads a file's letter or its number, and counts it from 0.
pub(crate) fn parse_file(text: &str) -> Option<i32> {
    (0..MAX_FILES).find(|&file| text.parse() == Ok(file_letter(file)) || text.parse() == Ok(file + 1))
}
