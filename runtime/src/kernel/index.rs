//! Packing some squares of a set into an index: bit `i` of it says that the set has the `i`th of those squares.
//!
//! ```text
//! the squares to pack   . x x x . . x .
//! the set               1 0 1 1 0 1 0 1
//! the index               0 1 1     0
//! ```
//!
//! PEXT does that for a word in one instruction. Any other processor multiplies, by factors that `qigen-plan`'s
//! `planner/indices.rs` finds. Both ways give the same index, so they share the tables that it leads to.

use super::bytes::Word;
use super::cpu::{Bmi2, Cpu};
use crate::{Bits, Square};

/// For each origin: the squares to pack, and a number to add to their index.
#[derive(Clone, Copy, Debug)]
pub struct Indices<'a, const N: usize> {
    /// By origin: a row for `extract`.
    pub masks: &'a [u8],
    /// By origin: a row for `multiply`.
    pub factors: &'a [u8],
    /// How many multiplications pack each word of a set.
    pub terms: usize,
}

impl<const N: usize> Indices<'_, N> {
    /// The index of `set` among the squares to pack for `origin`, plus that origin's number.
    #[inline(always)]
    pub fn of(self, cpu: impl Cpu, origin: Square, set: Bits<N>) -> usize {
        let index = match cpu.bmi2() {
            Some(cpu) => extract(cpu, row(self.masks, origin, const { extract_row_words(N) }), set),
            None => multiply(row(self.factors, origin, 2 * N * (1 + self.terms)), self.terms, set),
        };
        index as usize
    }
}

/// The length of a row for [`extract`], for a set of so many words.
pub(super) const fn extract_row_words(set_words: usize) -> usize {
    2 * set_words
}

/// The row for one square, in a table that has so many words for each.
#[inline(always)]
fn row(table: &[u8], square: Square, words: usize) -> &[Word] {
    let first = square.index() * words;
    &table.as_chunks().0[first..first + words]
}

/// Packs a set with PEXT.
///
/// The row has a pair of numbers for each word of the set: the mask of that word, and its *placement*. The placement is
/// how far the word's packed bits are shifted up, to stand above those of the lower words. The lowest word needs no
/// shift, so its placement is the number to add to the index instead.
#[inline(always)]
pub(super) fn extract<const N: usize>(cpu: Bmi2, row: &[Word], set: Bits<N>) -> u64 {
    let words = set.words();
    let number = |place: usize| u64::from_le_bytes(row[place]);
    let mut index = cpu.extract(words[0], number(0)).wrapping_add(number(1));
    for (i, &word) in words.iter().enumerate().skip(1) {
        let packed = cpu.extract(word, number(2 * i));
        index = index.wrapping_add(packed.wrapping_shl(number(2 * i + 1) as u32));
    }
    index
}

/// Packs a set by multiplication.
///
/// The row has `1 + terms` pairs of numbers for each word of the set. Each pair but the first is a term: a mask and a
/// factor. The sum of the terms' products has the word's packed bits at its top. The first pair is the shift that
/// brings those down, and the word's placement, as in [`extract`].
#[inline(always)]
fn multiply<const N: usize>(row: &[Word], terms: usize, set: Bits<N>) -> u64 {
    let words = set.words();
    let pairs = row.as_chunks::<2>().0;
    let number = u64::from_le_bytes;
    let mut index = 0_u64;
    for (i, &word) in words.iter().enumerate() {
        let first = i * (1 + terms);
        let mut sum = 0_u64;
        for &[mask, factor] in &pairs[first + 1..first + 1 + terms] {
            sum = sum.wrapping_add((word & number(mask)).wrapping_mul(number(factor)));
        }
        let [shift, placement] = pairs[first];
        let packed = sum.wrapping_shr(number(shift) as u32);
        let placed =
            if i == 0 { packed.wrapping_add(number(placement)) } else { packed.wrapping_shl(number(placement) as u32) };
        index = index.wrapping_add(placed);
    }
    index
}
