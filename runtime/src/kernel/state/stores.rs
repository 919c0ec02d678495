//! What a state holds besides its pieces: marks, hands, counters, the clock, and the memory of earlier moves.

use super::{Counters, State};
use crate::label::{Label, Mark};
use crate::rules::PositionState;
use crate::{Bits, Kind, Piece, Side};

impl<const N: usize, const KINDS: usize, const MARKS: usize, const HAND: usize, C: Counters, const SHARED: usize>
    State<N, KINDS, MARKS, HAND, C, SHARED>
{
    /// The squares that bear a mark of `side`.
    ///
    /// The state has one set for both sides. A mark for one ply belongs to the side that has just moved, and a mark on
    /// a piece to that piece's side.
    #[inline(always)]
    pub fn marked(&self, label: Label, side: Side) -> Bits<N> {
        match label.sort {
            Mark::OnePly if side != self.mover() => Bits::EMPTY,
            Mark::OnePly | Mark::Neutral => self.labelled(label),
            Mark::UntilMoved | Mark::Changed => self.labelled(label) & self.army(side),
        }
    }

    /// Whether some square bears the mark. Usually none does, and then the squares to take it off need not be found.
    #[inline(always)]
    pub fn has_mark(&self, label: Label) -> bool {
        !self.labelled(label).is_empty()
    }

    /// Puts a mark on some squares. Only a side's piece can bear a mark that lasts until it moves.
    #[inline(always)]
    pub fn mark(&mut self, label: Label, squares: Bits<N>) {
        let added = if label.sort == Mark::OnePly { squares } else { squares & self.armies() };
        self.set_labelled(label, self.labelled(label) | added);
    }

    /// Takes a mark off some squares.
    #[inline(always)]
    pub fn unmark(&mut self, label: Label, squares: Bits<N>) {
        self.set_labelled(label, self.labelled(label) & !squares);
    }

    /// The squares that bear a label, of either side.
    #[inline(always)]
    pub(super) fn labelled(&self, label: Label) -> Bits<N> {
        match label.tag {
            // A rule may ask for the changed pieces in a game that keeps no such set.
            None => self.marks.get(label.sort as usize).copied().unwrap_or(Bits::EMPTY),
            Some(tag) => self.counters.tags()[tag.index()].squares.resize(),
        }
    }

    #[inline(always)]
    fn set_labelled(&mut self, label: Label, squares: Bits<N>) {
        match label.tag {
            None => self.marks[label.sort as usize] = squares,
            Some(tag) => self.counters.tags_mut()[tag.index()].squares = squares.resize(),
        }
    }

    /// How many of a kind a side has in hand.
    #[inline(always)]
    pub fn held(&self, side: Side, kind: Kind) -> u8 {
        self.in_hand(Piece::new(side, kind))
    }

    /// A side's value of the counter with this index.
    #[inline(always)]
    pub fn counter(&self, counter: usize, side: Side) -> u16 {
        self.counters.as_ref()[counter][side.index()]
    }

    /// Sets a side's counter, to the nearest value that it can hold.
    #[inline(always)]
    pub fn set_counter(&mut self, counter: usize, side: Side, value: i64) {
        self.counters.as_mut()[counter][side.index()] = value.clamp(0, u16::MAX.into()) as u16;
    }

    /// The value of the shared counter with this index.
    #[inline(always)]
    pub fn shared(&self, counter: usize) -> u16 {
        self.shared[counter]
    }

    /// Sets a shared counter, to the nearest value that it can hold.
    #[inline(always)]
    pub fn set_shared(&mut self, counter: usize, value: i64) {
        self.shared[counter] = value.clamp(0, u16::MAX.into()) as u16;
    }

    /// Counts one more ply on the halfmove clock, or sets it to 0 if the move `resets` it.
    #[inline(always)]
    pub fn run_clock(&mut self, resets: bool) {
        self.status.clock = if resets { 0 } else { self.status.clock.saturating_add(1) };
    }

    /// Whether one bit of the memory is set. The planner gives a bit to each fact about earlier moves that a rule
    /// reads.
    #[inline(always)]
    pub fn remembers(&self, bit: u32) -> bool {
        self.status.memory >> bit & 1 != 0
    }

    /// Replaces all the bits of the memory.
    #[inline(always)]
    pub fn remember(&mut self, memory: u32) {
        self.status.memory = memory;
    }
}
