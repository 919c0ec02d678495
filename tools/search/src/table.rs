//! The transposition table, which several threads may read and write at once.
//!
//! It takes no lock. An entry is two words, and the second is stored mixed with the first. So if the words of two
//! writers meet in one slot, the check in the second no longer fits, and the slot reads as empty.

use std::collections::TryReserveError;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use qigen_runtime::Move;

/// What searches have learnt about positions, by their hashes.
pub struct Table(Vec<Slot>);

#[derive(Default)]
#[repr(align(16))]
struct Slot {
    /// The move in the upper half, and the score in the lower.
    finding: AtomicU64,
    /// The upper half of the hash, then the depth and the bound in the two lowest bytes, mixed with `finding`.
    label: AtomicU64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub best: Move,
    pub score: i32,
    pub depth: u8,
    pub bound: Bound,
}

/// How an entry's score stands to the true one. An empty slot has 0 in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact = 1,
    Lower = 2,
    Upper = 3,
}

/// The bits of a hash that a slot keeps, to tell its position from the others that share it.
const CHECK: u64 = !0 << 32;

impl Table {
    pub(crate) const ENTRY_BYTES: usize = size_of::<Slot>();

    /// A table of at most so many bytes.
    pub(crate) fn new(bytes: usize) -> Self {
        Self(std::iter::repeat_with(Slot::default).take(Self::slots_in(bytes)).collect())
    }

    /// A table of at most so many bytes, unless the system refuses the memory.
    pub fn try_new(bytes: usize) -> Result<Self, TryReserveError> {
        let mut slots = Vec::new();
        slots.try_reserve_exact(Self::slots_in(bytes))?;
        slots.resize_with(Self::slots_in(bytes), Slot::default);
        Ok(Self(slots))
    }

    /// Forgets every position.
    pub fn clear(&self) {
        for slot in &self.0 {
            slot.finding.store(0, Relaxed);
            slot.label.store(0, Relaxed);
        }
    }

    #[inline]
    pub(crate) fn get(&self, hash: u64) -> Option<Entry> {
        let slot = self.slot(hash);
        let finding = slot.finding.load(Relaxed);
        let label = slot.label.load(Relaxed) ^ spread(finding);
        if (label ^ hash) & CHECK != 0 {
            return None;
        }
        let bound = match label & 3 {
            1 => Bound::Exact,
            2 => Bound::Lower,
            3 => Bound::Upper,
            _ => return None,
        };
        Some(Entry {
            best: Move::from_bits((finding >> 32) as u32),
            score: finding as i32,
            depth: (label >> 8) as u8,
            bound,
        })
    }

    #[inline]
    pub(crate) fn put(&self, hash: u64, entry: Entry) {
        if self.get(hash).is_none_or(|old| old.depth <= entry.depth + 2) {
            let finding = u64::from(entry.best.to_bits()) << 32 | u64::from(entry.score as u32);
            let label = hash & CHECK | u64::from(entry.depth) << 8 | entry.bound as u64;
            let slot = self.slot(hash);
            slot.finding.store(finding, Relaxed);
            slot.label.store(label ^ spread(finding), Relaxed);
        }
    }

    /// The largest power of two that fits.
    fn slots_in(bytes: usize) -> usize {
        1 << (bytes / Self::ENTRY_BYTES).max(1).ilog2()
    }

    #[inline]
    fn slot(&self, hash: u64) -> &Slot {
        &self.0[hash as usize & (self.0.len() - 1)]
    }
}

/// Makes each bit of a word bear on the upper ones. The factor is 2⁶⁴ divided by the golden ratio.
#[inline]
pub(crate) fn spread(word: u64) -> u64 {
    word.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_that_two_writers_tore_reads_as_none() {
        let table = Table::new(Table::ENTRY_BYTES);
        let hash = 0x1234_5678_9abc_def0;
        let entry = Entry { best: Move::from_bits(u32::MAX), score: -7, depth: 9, bound: Bound::Upper };
        table.put(hash, entry);
        assert_eq!(table.get(hash), Some(entry));

        let first_label = table.0[0].label.load(Relaxed);
        table.put(hash, Entry { score: -8, ..entry });
        table.0[0].label.store(first_label, Relaxed);
        assert_eq!(table.get(hash), None);
    }
}
