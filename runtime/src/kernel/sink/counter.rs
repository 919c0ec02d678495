//! The sink that counts moves without building them.

use std::ops::Range;

use super::{PlainSink, Sink};
use crate::kernel::cpu::Cpu;
use crate::kernel::fan::Fans;
use crate::{Bits, Move, Square};

/// A [`Sink`] that counts the moves.
#[derive(Clone, Copy, Debug)]
pub struct Counter<const N: usize> {
    /// The count so far for each word of the sets. Where the processor holds these in one vector, to add them up only
    /// at the end spares a step for each set.
    by_word: [u64; N],
}

impl<const N: usize> Default for Counter<N> {
    #[inline(always)]
    fn default() -> Self {
        Self { by_word: [0; N] }
    }
}

impl<const N: usize> Counter<N> {
    /// The number of moves that the sink has taken.
    #[inline(always)]
    pub fn total(self) -> usize {
        let mut total = 0;
        for moves in &self.by_word {
            total += *moves as usize;
        }
        total
    }

    #[inline(always)]
    fn count(&mut self, targets: Bits<N>) {
        let words = targets.words();
        for (i, word) in words.iter().enumerate() {
            self.by_word[i] += u64::from(word.count_ones());
        }
    }
}

impl<const N: usize> PlainSink<N> for Counter<N> {
    #[inline(always)]
    fn add(&mut self, _: Square, targets: Bits<N>, _: u16) {
        self.count(targets);
    }
}

impl<const N: usize> Sink<N> for Counter<N> {
    #[inline(always)]
    fn add_move(&mut self, _: Move) {
        self.by_word[0] += 1;
    }

    #[inline(always)]
    fn add_fanned(&mut self, _: impl Cpu, _: Fans<N>, _: Square, targets: Bits<N>, _: u16) {
        self.count(targets);
    }

    #[inline(always)]
    fn add_shifted(&mut self, _: i32, targets: Bits<N>, _: u16) {
        self.count(targets);
    }

    #[inline(always)]
    fn add_crowd(&mut self, _: impl Cpu, _: Range<usize>, _: i32, targets: Bits<N>, _: u16) {
        self.count(targets);
    }

    #[inline(always)]
    fn lend(&mut self, work: impl FnOnce(&mut dyn PlainSink<N>)) {
        let mut copy = *self;
        work(&mut copy);
        *self = copy;
    }
}
