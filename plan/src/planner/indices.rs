//! Finds the masks and the factors by which the runtime's `kernel/index.rs` packs some squares of a set into an index.
//!
//! PEXT needs only the masks. A processor without it multiplies, and gets the same index.
//!
//! # Packing by multiplication
//!
//! Each word is packed on its own, into the top bits of a product. Its squares fall into *runs* of neighbours, and each
//! run must move up by a distance of its own. To multiply some runs by the sum of two to the power of each one's
//! distance moves every one of them by every one of those distances. That puts each run where it is wanted, and makes
//! *stray* copies elsewhere. In a word of eight bits, with the highest on the left:
//!
//! ```text
//! the masked word   . . . c . . b a
//! times 2^3         c . . b a . . .     c is in place, and b and a are strays
//! times 2^5         . b a . . . . .     b and a are in place, and the stray c has left the word
//! the sum           c b a b a . . .     the top three bits are the index
//! ```
//!
//! A stray is harmless if it leaves the word, or falls so far below the index that all the strays together cannot carry
//! into it. Each run joins the first *term* in which all strays are harmless, and the products of the terms are added.
//! A file of the board is one term, and a rook's cross is three or four.

use qigen_runtime::{Bits, Square, SquareSet};

use super::Planner;
use crate::Indices;

/// What is packed for one origin.
#[derive(Clone, Copy, Default)]
pub(super) struct Packing {
    pub squares: SquareSet,
    /// What is added to the squares' index: where this origin's rows begin in the table.
    pub offset: usize,
}

/// Some bits of one word, and what they are multiplied by.
#[derive(Clone, Copy, Default)]
struct Term {
    mask: u64,
    factor: u64,
    /// Where the bits of `mask` belong in the product.
    wanted: u64,
}

impl Planner<'_> {
    /// The tables for these packings, of which there is one for each square that a set can hold.
    pub(super) fn indices(&mut self, packings: &[Packing]) -> Indices {
        let words = self.store.words;
        let masks: Vec<[u64; 2]> = packings.iter().flat_map(|packing| packing.mask_row(words)).collect();
        let terms_by_word: Vec<Vec<Term>> = masks.iter().map(|&[mask, _]| terms(mask)).collect();
        let most_terms = terms_by_word.iter().map(Vec::len).max().unwrap_or(0);
        let mut factors = Vec::new();
        for (&[mask, placement], mut terms) in masks.iter().zip(terms_by_word) {
            // All the rows have one length. A term of zeros adds nothing.
            terms.resize(most_terms, Term::default());
            factors.push([u64::from(lowest_packed_bit(mask)), placement]);
            factors.extend(terms.iter().map(|term| [term.mask, term.factor]));
        }
        let [masks, factors] = [masks, factors].map(|pairs| self.store.table_of_words(pairs.as_flattened()));
        Indices { masks, factors, terms: most_terms }
    }
}

impl Packing {
    /// The row for PEXT. There must be fewer squares than a word has bits.
    ///
    /// Each word has a pair of numbers: its mask, and its *placement*, which is the number of bits that the lower words
    /// pack. The first word has none below it, so its placement holds the offset instead.
    pub fn mask_row(&self, words: usize) -> Vec<[u64; 2]> {
        let mut row = Vec::new();
        let mut bits_below = 0;
        for (index, mask) in self.squares.words().into_iter().take(words).enumerate() {
            let placement = if index == 0 { self.offset as u64 } else { u64::from(bits_below) };
            row.push([mask, placement]);
            bits_below += mask.count_ones();
        }
        row
    }
}

/// The place of the lowest packed bit in the sum of the terms.
fn lowest_packed_bit(mask: u64) -> u32 {
    // An empty mask counts as one bit, so that the place is still within the word.
    u64::BITS - mask.count_ones().max(1)
}

/// The terms that pack the bits of a mask.
fn terms(mask: u64) -> Vec<Term> {
    // The strays are greatest when every square is in the set. Their sum must then stay below the packed bits.
    let mut spare = (1_u128 << lowest_packed_bit(mask)) - 1;
    let mut terms = Vec::new();
    let mut place = lowest_packed_bit(mask);
    for run in runs(mask) {
        let distance = place - run.trailing_zeros();
        add_run(&mut terms, Term { mask: run, factor: 1 << distance, wanted: run << distance }, &mut spare);
        place += run.count_ones();
    }
    terms
}

/// Adds one run to the first term that can take it for no more than `spare` in new strays, or else to a new one.
fn add_run(terms: &mut Vec<Term>, run: Term, spare: &mut u128) {
    for term in terms.iter_mut() {
        // A gap lies between any two runs, so their distances differ.
        let joined =
            Term { mask: term.mask | run.mask, factor: term.factor | run.factor, wanted: term.wanted | run.wanted };
        let new_strays = joined.strays() - term.strays();
        if new_strays <= *spare {
            *spare -= new_strays;
            *term = joined;
            return;
        }
    }
    terms.push(run);
}

impl Term {
    /// The sum of the stray bits that stay in the word, if every square is in the set.
    fn strays(self) -> u128 {
        let distances = Bits::from_words([self.factor]).into_iter().map(Square::index);
        let copies: u128 = distances.map(|distance| u128::from(self.mask << distance)).sum();
        copies - u128::from(self.wanted)
    }
}

/// Each stretch of neighbouring bits, lowest first.
fn runs(mut mask: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        // The sum's carry runs through the stretch, and clears it.
        let run = mask & !mask.wrapping_add(lowest);
        mask ^= run;
        (run != 0).then_some(run)
    })
}
