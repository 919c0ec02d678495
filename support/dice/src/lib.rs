//! Seeded draws that are the same on every machine.
//!
//! fastrand's `usize`, `choice` and `shuffle` draw another number on 32 bits than on 64, so these draw a `u64`.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

use fastrand::Rng;

/// One of the items, each as likely as the next, or `None` if there are none.
pub fn choose<'a, T>(rng: &mut Rng, items: &'a [T]) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[index(rng, items.len())])
}

/// Puts the items in a random order, each as likely as the next, by the method of Fisher and Yates.
pub fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, index(rng, last + 1));
    }
}

/// A number below `length`, which must not be 0.
pub fn index(rng: &mut Rng, length: usize) -> usize {
    rng.u64(..length as u64) as usize
}
