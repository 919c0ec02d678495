//! The board's size, how each side sees it, and the words for a region of it.

use std::ops::RangeInclusive;

use qigen_runtime::Side;

use super::expr::Expr;
use crate::region::Region;
use crate::squares::Square;

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub files: i32,
    pub ranks: i32,
    /// Whether the second side sees the board turned round, and not in a mirror that keeps the files.
    pub is_rotated: bool,
}

impl Geometry {
    pub fn all(self) -> Region {
        self.ranks(0..=self.ranks - 1)
    }

    /// Returns the squares of some ranks, which are counted from 0.
    pub fn ranks(self, ranks: RangeInclusive<i32>) -> Region {
        Region::rectangle(0..=self.files - 1, ranks)
    }

    pub fn first_rank(self) -> Region {
        self.ranks(0..=0)
    }

    pub fn last_ranks(self, count: i32) -> Region {
        self.ranks(self.ranks - count..=self.ranks - 1)
    }

    /// Returns the most squares that lie between two others on a line, and at least 1.
    pub fn longest_gap(self) -> i32 {
        (self.files.max(self.ranks) - 2).max(1)
    }

    /// Returns the part of a region that is on the board, as a side sees it from its own seat.
    pub fn seen_by(self, side: Side, region: Region) -> Region {
        let on_board = region & self.all();
        match side {
            Side::First => on_board,
            Side::Second => on_board.squares().map(|square| self.opposite(square)).collect(),
        }
    }

    /// Returns a region that is not empty in few words: as its rectangles, or as those of the rest of the board.
    pub fn zone(self, region: Region) -> Expr {
        let inside = self.rectangles(region);
        let outside = self.rectangles(self.all() - region);
        // The `not` counts as one rectangle more.
        if outside.len() + 1 < inside.len() { Expr::union(&outside).negated() } else { Expr::union(&inside) }
    }

    /// Returns what one side calls the square that the other calls so.
    fn opposite(self, Square { rank, file }: Square) -> Square {
        Square { rank: self.ranks - 1 - rank, file: if self.is_rotated { self.files - 1 - file } else { file } }
    }

    /// Covers a region with whole ranks first, and then with rectangles. Each begins on the lowest square that is left,
    /// and grows as wide as it can, and then as tall.
    fn rectangles(self, region: Region) -> Vec<Expr> {
        let mut whole_ranks = Region::EMPTY;
        for rank in (0..self.ranks).map(|rank| self.ranks(rank..=rank)) {
            if rank.is_subset(region) {
                whole_ranks = whole_ranks | rank;
            }
        }
        let mut rectangles = Vec::new();
        for mut uncovered in [whole_ranks, region - whole_ranks] {
            while let Some(first) = uncovered.squares().next() {
                let up_to = |last: Square| Region::rectangle(first.file..=last.file, first.rank..=last.rank);
                let mut last = first;
                while uncovered.contains(Square { file: last.file + 1, ..last }) {
                    last.file += 1;
                }
                while last.rank + 1 < self.ranks && up_to(Square { rank: last.rank + 1, ..last }).is_subset(uncovered) {
                    last.rank += 1;
                }
                rectangles.push(self.rectangle(first, last));
                uncovered = uncovered - up_to(last);
            }
        }
        rectangles
    }

    /// Returns the zone between two opposite corners.
    fn rectangle(self, first: Square, last: Square) -> Expr {
        let is_whole_ranks = last.file - first.file + 1 == self.files;
        if is_whole_ranks && first.rank == last.rank {
            Expr::phrase(format!("rank {}", first.rank + 1))
        } else if is_whole_ranks {
            Expr::phrase(format!("ranks {}..{}", first.rank + 1, last.rank + 1))
        } else if first == last {
            Expr::word(&first.to_string())
        } else {
            Expr::word(&format!("{first}..{last}"))
        }
    }
}
