//! Random choices that are the same on every machine.
//!
//! What `fastrand` draws for a `usize`, also in its `choice` and `shuffle`, depends on the width of a pointer.

use std::ops::RangeInclusive;

use fastrand::Rng;

/// A seeded sequence of random choices.
pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    /// True in so many cases of a hundred.
    pub fn chance(&mut self, percent: u8) -> bool {
        self.0.u8(..100) < percent
    }

    /// A number in the range, each as likely as the next.
    pub fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.u32(*range.start() as u32..=*range.end() as u32) as usize
    }

    /// One of the items, of which there must be some.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.roll(0..=items.len() - 1)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.roll(0..=last));
        }
    }
}
