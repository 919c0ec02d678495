//! The World Xiangqi Federation's notation, which says a move relative to its piece.
//!
//! A move is the piece, its file, its way, and its new file or else the distance that it goes along its own: `C2=5`,
//! `R1+2`. The mover's pieces of one type are *twins*, and where several share the file, the start tells them apart:
//!
//! | On the file | The move begins |
//! |---|---|
//! | One, or two of which only one could make such a move | `C2` |
//! | Two | `C+` for the front one, and `C-` for the rear |
//! | More, or two while another file has several too | `12`: the piece's number from the front, and the file |

use std::cmp::Ordering;

use qigen_runtime::{Piece, Side, Square, SquareSet};

use super::Writer;

impl Writer<'_> {
    /// Returns the text of a move on the board.
    pub(super) fn wxf_move(&self) -> String {
        let grid = self.grid;
        let origin = self.mv.origin();
        let target = self.mv.target();
        let way = match self.advance(origin, target) {
            Ordering::Greater => '+',
            Ordering::Less => '-',
            Ordering::Equal => '=',
        };
        let end = if grid.file(origin) == grid.file(target) {
            grid.rank(origin).abs_diff(grid.rank(target)).to_string()
        } else {
            self.names.file(target)
        };
        format!("{}{way}{end}", self.wxf_start())
    }

    /// Whether `+` and `-` would not do to tell the twins on a file apart. A number from the front then stands for the
    /// piece.
    pub(super) fn is_crowded(&self, file: usize) -> bool {
        let twins = self.twins();
        let count_on = |file| twins.filter(|twin| self.grid.file(twin) == file).len();
        match count_on(file) {
            0 | 1 => false,
            2 => (0..self.grid.files()).any(|other| other != file && count_on(other) > 1),
            3.. => true,
        }
    }

    /// Returns the two signs that say which piece moves.
    fn wxf_start(&self) -> String {
        let origin = self.mv.origin();
        let file = self.grid.file(origin);
        let twins = self.twins().filter(|twin| self.grid.file(twin) == file);
        let twins_ahead = twins.filter(|twin| self.advance(origin, twin).is_gt()).len();
        if self.is_crowded(file) {
            format!("{}{}", twins_ahead + 1, self.names.file(origin))
        } else if twins.len() == 2 && self.could_both_move_so(twins) {
            self.piece() + if twins_ahead == 0 { "+" } else { "-" }
        } else {
            self.piece() + &self.names.file(origin)
        }
    }

    /// Whether the same step would keep the other piece of a pair within its region.
    fn could_both_move_so(&self, pair: SquareSet) -> bool {
        let grid = self.grid;
        let origin = self.mv.origin();
        let target = self.mv.target();
        let region = self.mover().regions[self.position.turn().index()] & !self.position.neutrals();
        pair.into_iter().filter(|&other| other != origin).any(|other| {
            let rank = (grid.rank(other) + grid.rank(target)).checked_sub(grid.rank(origin));
            rank.and_then(|rank| grid.square(grid.file(target), rank)).is_some_and(|square| region.contains(square))
        })
    }

    /// Returns the mover's pieces of the moving type.
    fn twins(&self) -> SquareSet {
        let side = self.position.turn();
        let kinds = self.board.description().kinds().filter(|&kind| self.facts(kind).letter == self.mover().letter);
        kinds.fold(SquareSet::EMPTY, |all, kind| all | self.position.pieces(Piece::new(side, kind)))
    }

    /// Returns how a square lies from another, for the mover: greater if it is further on.
    fn advance(&self, from: Square, to: Square) -> Ordering {
        let upwards = self.grid.rank(to).cmp(&self.grid.rank(from));
        if self.position.turn() == Side::First { upwards } else { upwards.reverse() }
    }
}
