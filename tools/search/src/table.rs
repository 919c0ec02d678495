//! The transposition table: what searches have learnt about positions, by their hashes.
//!
//! The low bits of a hash choose a slot, and the slot keeps the upper half as a check, to tell its position from the
//! others that share it. A slot is two words:
//!
//! ```text
//!          63            32 31      16 15     8 7      0
//! finding |   best move    |           score            |
//! label   |     check      |          |  depth |  bound |   xor spread(finding)
//! ```
//!
//! Several threads may read and write the table at once, and it takes no lock. Since the label is stored mixed with the
//! finding, the check no longer fits if the words of two writers meet in one slot, and the slot then reads as empty.

use std::collections::TryReserveError;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use qigen_runtime::Move;

/// A transposition table. Its number of slots is a power of two.
pub struct Table(Vec<Slot>);

/// The alignment keeps a slot within one cache line.
#[derive(Default)]
#[repr(align(16))]
struct Slot {
    finding: AtomicU64,
    label: AtomicU64,
}

/// What one search found about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The move to try first. It is only compared with the legal moves, so one of another position does no harm.
    pub best: Move,
    /// The score, as [`crate::points::to_table`] gives it.
    pub score: i32,
    pub depth: u8,
    pub bound: Bound,
}

/// How an entry's score stands to the true one. An empty slot has 0 in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact = 1,
    /// The search failed high: the true score is at least this.
    Lower = 2,
    /// The search failed low: the true score is at most this.
    Upper = 3,
}

const MOVE_SHIFT: u32 = 32;
const CHECK_MASK: u64 = !0 << 32;
const DEPTH_SHIFT: u32 = 8;
const BOUND_MASK: u64 = 3;

/// An entry gives way to one for the same position that is up to so many plies shallower, since that one is fresher.
const REPLACEMENT_SLACK: u8 = 2;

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

    /// The entry of the position with this hash, if the table still has one.
    #[inline]
    pub(crate) fn get(&self, hash: u64) -> Option<Entry> {
        let slot = self.slot(hash);
        let finding = slot.finding.load(Relaxed);
        let label = slot.label.load(Relaxed) ^ spread(finding);
        if (label ^ hash) & CHECK_MASK != 0 {
            return None;
        }
        let bound = match label & BOUND_MASK {
            1 => Bound::Exact,
            2 => Bound::Lower,
            3 => Bound::Upper,
            _ => return None,
        };
        Some(Entry {
            best: Move::from_bits((finding >> MOVE_SHIFT) as u32),
            score: finding as i32,
            depth: (label >> DEPTH_SHIFT) as u8,
            bound,
        })
    }

    /// Keeps an entry, unless the same position has a much deeper one. Another position's entry is always replaced.
    #[inline]
    pub(crate) fn put(&self, hash: u64, entry: Entry) {
        if self.get(hash).is_some_and(|old| old.depth > entry.depth + REPLACEMENT_SLACK) {
            return;
        }
        let finding = u64::from(entry.best.to_bits()) << MOVE_SHIFT | u64::from(entry.score as u32);
        let label = hash & CHECK_MASK | u64::from(entry.depth) << DEPTH_SHIFT | entry.bound as u64;
        let slot = self.slot(hash);
        slot.finding.store(finding, Relaxed);
        slot.label.store(label ^ spread(finding), Relaxed);
    }

    /// The number of slots for so many bytes: the largest power of two that fits, and at least one.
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
