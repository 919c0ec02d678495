//! Fans: the tables from which a piece's moves are written eight at a time.
//!
//! A piece's *fan* is the list of all the moves that it could have from its square, in the order of their targets. A
//! rook's on a chessboard has 14. The fan is cut into blades of eight (see `blade.rs`), and the last is padded.
//!
//! PEXT packs the piece's legal targets into one bit for each move of the fan. Each byte of the result then chooses
//! among the entries of one blade.

use super::blade::{BLADE_WORDS, Blade};
use super::cpu::Bmi2;
use super::index::{extract, extract_row_words};
use crate::{Bits, Square};

/// The most blades in a fan. Only a few of the moves of a larger fan are legal at once, and those are written faster
/// one by one.
pub const MAX_BLADES: usize = 5;

/// The fans of some pieces that move alike, from every square.
#[derive(Clone, Copy, Debug)]
pub struct Fans<'a, const N: usize> {
    /// By origin: a row for `extract` that packs the fan's targets, and then the fan's blades.
    ///
    /// The table ends in padding for [`MAX_BLADES`] blades, so that any row can be read as if it had that many.
    pub rows: &'a [u8],
    /// How many blades each fan has.
    pub blades: usize,
}

impl<'a, const N: usize> Fans<'a, N> {
    /// The blades of the fan from `origin`, and a byte for each, lowest first, that tells which of its moves go to
    /// `targets`.
    ///
    /// It returns at most [`MAX_BLADES`] blades whatever the fields hold. The safety of the writer rests on that.
    #[inline(always)]
    pub(super) fn choose(self, cpu: Bmi2, origin: Square, targets: Bits<N>) -> (&'a [Blade], u64) {
        let in_use = if self.blades < MAX_BLADES { self.blades } else { MAX_BLADES };
        let mask_words = const { extract_row_words(N) };
        let first = origin.index() * (mask_words + BLADE_WORDS * in_use);
        // The slice has a constant length, so this one check of the bounds serves for all that is read from it.
        let row = &self.rows.as_chunks().0[first..first + mask_words + BLADE_WORDS * MAX_BLADES];
        let (masks, blades) = row.split_at(mask_words);
        (&blades.as_chunks().0[..in_use], extract(cpu, masks, targets))
    }
}
