//! Sets of squares, from an option's value to a zone of a rule file.

use std::ops::{BitAnd, BitOr, RangeInclusive, Sub};

use qigen_runtime::Grid;

/// The largest board of the rule language, and of Fairy-Stockfish-X. Fairy-Stockfish itself stops at 12x10.
pub(crate) const MAX_FILES: i32 = 16;
pub(crate) const MAX_RANKS: i32 = 16;

/// A rank and a file, counted from 0.
pub(crate) type Square = (i32, i32);

/// For each rank, a bit for each file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Region([u16; MAX_RANKS as usize]);

#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    pub files: i32,
    pub ranks: i32,
    pub is_rotated: bool,
}

impl Region {
    pub const EMPTY: Self = Self([0; MAX_RANKS as usize]);

    /// Those squares of a rectangle that the largest board has.
    pub fn rectangle(files: RangeInclusive<i32>, ranks: RangeInclusive<i32>) -> Self {
        let row = files.filter(|file| (0..MAX_FILES).contains(file)).fold(0, |row, file| row | 1 << file);
        Self(std::array::from_fn(|rank| if ranks.contains(&(rank as i32)) { row } else { 0 }))
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn contains(self, (rank, file): Square) -> bool {
        (0..MAX_RANKS).contains(&rank) && (0..MAX_FILES).contains(&file) && self.0[rank as usize] >> file & 1 != 0
    }

    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Rank by rank, from the first.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let ranks = (0..MAX_RANKS).filter(move |&rank| self.0[rank as usize] != 0);
        ranks.flat_map(|rank| (0..MAX_FILES).map(move |file| (rank, file))).filter(move |&at| self.contains(at))
    }

    fn combined(self, other: Self, rows: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|rank| rows(self.0[rank], other.0[rank])))
    }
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
        for (rank, file) in squares {
            if (0..MAX_RANKS).contains(&rank) && (0..MAX_FILES).contains(&file) {
                region.0[rank as usize] |= 1 << file;
            }
        }
        region
    }
}

/// Reads `d4 e4 *8 a*`.
pub(crate) fn parse(text: &str) -> Result<Region, String> {
    let mut region = Region::EMPTY;
    for word in text.split_whitespace().filter(|_| text != "-") {
        let (file, rank) = word.split_at_checked(1).unwrap_or_default();
        let files = match file {
            "*" => Some(0..=MAX_FILES - 1),
            _ if file.parse::<u8>().is_ok() => None,
            _ => self::file(&file.to_ascii_lowercase()).map(|file| file..=file),
        };
        let ranks = if rank == "*" { Some(0..=MAX_RANKS - 1) } else { self::rank(rank).map(|rank| rank..=rank) };
        let Some((files, ranks)) = files.zip(ranks).filter(|_| word != "**") else {
            return Err(format!(
                "`{word}` is no square, rank (`*8`) or file (`a*`) of a {MAX_FILES}x{MAX_RANKS} board"
            ));
        };
        region = region | Region::rectangle(files, ranks);
    }
    Ok(region)
}

pub(crate) fn rank(text: &str) -> Option<i32> {
    text.parse::<i32>().ok().filter(|rank| (1..=MAX_RANKS).contains(rank)).map(|rank| rank - 1)
}

/// A file, by its letter or its number.
pub(crate) fn file(text: &str) -> Option<i32> {
    (0..MAX_FILES).find(|&file| text.parse() == Ok(letter(file)) || text.parse() == Ok(file + 1))
}

pub(crate) fn square(rank: i32, file: i32) -> String {
    format!("{}{}", letter(file), rank + 1)
}

pub(crate) fn letter(file: i32) -> char {
    Grid::file_letter(file as usize)
}

impl Geometry {
    pub fn all(self) -> Region {
        self.ranks(0..=self.ranks - 1)
    }

    pub fn ranks(self, ranks: RangeInclusive<i32>) -> Region {
        Region::rectangle(0..=self.files - 1, ranks)
    }

    /// The part of a region that is on the board, as a side sees it from its own seat.
    pub fn seen(self, region: Region, side: usize) -> Region {
        let on_board = region & self.all();
        let turned =
            |(rank, file): Square| (self.ranks - 1 - rank, if self.is_rotated { self.files - 1 - file } else { file });
        if side == 0 { on_board } else { on_board.squares().map(turned).collect() }
    }

    /// A region that is not empty, in few words.
    pub fn zone(self, region: Region) -> String {
        let inside = self.rectangles(region);
        let outside = self.rectangles(self.all() - region);
        match &outside[..] {
            [one] if inside.len() > 2 => format!("not {one}"),
            _ if outside.len() + 1 < inside.len() => format!("not ({})", outside.join(" | ")),
            _ => inside.join(" | "),
        }
    }

    /// Covers a region with whole ranks first, and then with the widest rectangles.
    fn rectangles(self, region: Region) -> Vec<String> {
        let ranks = (0..self.ranks).map(|rank| self.ranks(rank..=rank));
        let whole = ranks.filter(|rank| rank.is_subset(region)).fold(Region::EMPTY, Region::bitor);
        let mut parts = Vec::new();
        for mut left in [whole, region - whole] {
            while let Some((rank, file)) = left.squares().next() {
                let last_file = (file..).take_while(|&file| left.contains((rank, file))).last().unwrap_or(file);
                let is_covered = |&rank: &i32| Region::rectangle(file..=last_file, rank..=rank).is_subset(left);
                let last_rank = (rank..self.ranks).take_while(is_covered).last().unwrap_or(rank);
                parts.push(match (last_file - file + 1 == self.files, last_rank == rank) {
                    (true, true) => format!("rank {}", rank + 1),
                    (true, false) => format!("ranks {}..{}", rank + 1, last_rank + 1),
                    (false, true) if last_file == file => square(rank, file),
                    _ => format!("{}..{}", square(rank, file), square(last_rank, last_file)),
                });
                left = left - Region::rectangle(file..=last_file, rank..=last_rank);
            }
        }
        parts
    }
}
