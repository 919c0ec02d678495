//! Which moves are being searched at this moment, so that threads do not do each other's work.
//!
//! All threads search the same tree to the same depth, and each leaves for last the moves that another is busy with.
//! This is Weill's ABDADA, with the marks kept apart from the transposition table. A mark that is lost or mistaken
//! changes only the order of the moves.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use qigen_runtime::Move;

use crate::table::spread;

/// A thread has one mark for each ply that it is deep, so this many slots are seldom fought over.
const SLOTS: usize = 1 << 12;
const UNMARKED: u64 = 0;

/// The marks of the moves that threads are searching, in a small hash table that all threads share.
pub(crate) struct Traffic(Vec<AtomicU64>);

/// The mark on a move, which lasts until this is dropped.
pub(crate) struct Visit<'a>(&'a AtomicU64);

impl Traffic {
    pub fn new() -> Self {
        Self(std::iter::repeat_with(|| AtomicU64::new(UNMARKED)).take(SLOTS).collect())
    }

    /// Whether some thread is searching a move of the position with this hash.
    #[inline]
    pub fn is_visited(&self, hash: u64, mv: Move) -> bool {
        let (slot, mark) = self.find(hash, mv);
        slot.load(Relaxed) == mark
    }

    /// Marks a move of the position with this hash as being searched.
    #[inline]
    pub fn visit(&self, hash: u64, mv: Move) -> Visit<'_> {
        let (slot, mark) = self.find(hash, mv);
        slot.store(mark, Relaxed);
        Visit(slot)
    }

    /// The slot for a position's move, and the mark that stands for the move there.
    #[inline]
    fn find(&self, hash: u64, mv: Move) -> (&AtomicU64, u64) {
        let mark = hash ^ spread(mv.to_bits().into());
        (&self.0[(mark >> 32) as usize % SLOTS], mark)
    }
}

impl Drop for Visit<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(UNMARKED, Relaxed);
    }
}
