//! The sink that builds the moves, and writes them to uninitialised memory.
//!
//! # Building a move
//!
//! A [`Move`] is one number: its target in the lowest byte, its origin in the next, and its action above those. So the
//! moves of one set differ by multiples of a constant, and each is a *base* plus so many times that constant:
//!
//! | The moves | The base | Added for each square of the target's index |
//! |---|---|---|
//! | From one origin | The move to square 0 | [`NEXT_TARGET`] |
//! | By one step | The move to square 0, by that step | [`NEXT_ENDS`] |
//!
//! The second base may stand for an origin below square 0. The sums wrap, so each real move still comes out right.
//!
//! # The room in a list
//!
//! To check the bounds for each move would be slow, and so would be to count a set before writing it. So the writer
//! asks once for each set whether there is room for *any* set, which is one move for each bit of its words. A list
//! therefore needs slots for the most moves that a position can have, and that much to spare: see [`room_for`].
//!
//! The planner works out those most moves, but safety does not rest on it. A bound that is too low makes the check
//! fail, which is a panic.
//!
//! # Why the unchecked writes are sound
//!
//! Each follows a call of `require_room(words)`, after which `64 * words` slots from `len` on are within the slice.
//!
//! - One by one, each square of the set fills one slot, and the set has at most `64 * N` squares.
//! - A blade is stored whole, as eight slots, and `len` then grows by at most eight. So `k` blades touch at most
//!   `8 * k` slots. A fan has at most [`MAX_BLADES`], which is less than one word's worth, and a crowd has at most one
//!   for each of the set's `8 * N` bytes.
//!
//! `len` only ever grows over slots that have just been written, so the first `len` slots are always initialised. The
//! slots that a blade writes beyond `len` hold no real move, and are overwritten or never read.

use std::mem::MaybeUninit;
use std::ops::Range;

use super::{PlainSink, Sink};
use crate::bits::WORD_BITS;
use crate::kernel::blade::{Blade, STANDING, WIDTH};
use crate::kernel::cpu::{Bmi2, Cpu};
use crate::kernel::fan::{Fans, MAX_BLADES};
use crate::{Bits, Move, Square};

/// What a move's bits gain when its target's index is one higher.
const NEXT_TARGET: u32 = Move::new(Square::new(0), Square::new(1), 0).to_bits();
/// What a move's bits gain when its origin's index is one higher.
const NEXT_ORIGIN: u32 = Move::new(Square::new(1), Square::new(0), 0).to_bits();
/// What a move's bits gain when the indices of both its ends are one higher.
const NEXT_ENDS: u32 = NEXT_ORIGIN + NEXT_TARGET;

/// A [`Sink`] that writes the moves to the slots of a [`Buffer`](super::Buffer).
///
/// It panics if there are fewer slots than [`room_for`] the moves that it is given.
#[derive(Debug)]
pub struct Writer<'a> {
    /// Invariant: the first `len` slots are initialised.
    slots: &'a mut [MaybeUninit<Move>],
    len: usize,
}

/// The slots that a [`Writer`] needs for so many moves, when it takes them in sets of so many words.
#[inline(always)]
pub const fn room_for(moves: usize, words: usize) -> usize {
    moves + WORD_BITS * words
}

impl Writer<'_> {
    /// Lets `write` add moves to the slots, and returns how many of them it has initialised.
    ///
    /// The callers' safety rests on that count. `write` cannot falsify it by swapping its writer for one over other
    /// slots, because it must work for a writer of any lifetime.
    #[inline(always)]
    pub(super) fn over(slots: &mut [MaybeUninit<Move>], write: impl FnOnce(&mut Writer<'_>)) -> usize {
        let mut writer = Writer { slots, len: 0 };
        write(&mut writer);
        writer.len
    }

    /// Panics unless there is room for one more move for each bit of so many words.
    #[inline(always)]
    fn require_room(&self, words: usize) {
        assert!(room_for(self.len, words) <= self.slots.len(), "the planner's bound on the moves is wrong");
    }

    /// Writes the entries of a blade whose bits are set in `chosen`, each as a move with `base` added to it.
    ///
    /// # Safety
    ///
    /// There must be [`WIDTH`] slots from `len` on, however few moves are chosen.
    #[inline(always)]
    unsafe fn write_blade(&mut self, cpu: Bmi2, blade: &Blade, chosen: u8, base: u32) {
        let moves = cpu.choose(blade, chosen, base);
        // SAFETY: the caller vouches for the slots, and an array of moves needs no more alignment than one move.
        unsafe { self.slots.as_mut_ptr().add(self.len).cast::<[Move; WIDTH]>().write(moves) };
        self.len += chosen.count_ones() as usize;
    }

    /// Writes the moves one by one: for each square `i` of the set, the move whose bits are `base + step * i`.
    #[inline(always)]
    fn write_each<const N: usize>(&mut self, squares: Bits<N>, base: u32, step: u32) {
        self.require_room(N);
        // An iterator that owned the words would have a destructor, which a build without LTO would call.
        let mut words = squares.words();
        for (i, word) in words.iter_mut().enumerate() {
            let base = base.wrapping_add(u64::BITS * i as u32 * step);
            while *word != 0 {
                let mv = Move::from_bits(base.wrapping_add(word.trailing_zeros() * step));
                // SAFETY: `require_room` found a slot for each bit of the words, and each round clears one bit.
                unsafe { self.slots.get_unchecked_mut(self.len) }.write(mv);
                self.len += 1;
                *word &= *word - 1;
            }
        }
    }
}

impl<const N: usize> PlainSink<N> for Writer<'_> {
    #[inline(always)]
    fn add(&mut self, origin: Square, targets: Bits<N>, action: u16) {
        self.write_each(targets, Move::new(origin, Square::new(0), action).to_bits(), NEXT_TARGET);
    }
}

impl<const N: usize> Sink<N> for Writer<'_> {
    #[inline(always)]
    fn add_move(&mut self, mv: Move) {
        self.require_room(1);
        self.slots[self.len].write(mv);
        self.len += 1;
    }

    #[inline(always)]
    fn add_fanned(&mut self, cpu: impl Cpu, fans: Fans<N>, origin: Square, targets: Bits<N>, action: u16) {
        let Some(cpu) = cpu.bmi2() else { return self.add(origin, targets, action) };
        let (blades, mut chosen) = fans.choose(cpu, origin, targets);
        const { assert!(WIDTH * MAX_BLADES <= WORD_BITS) };
        self.require_room(1);
        // A fan's blades have both ends of each move, so the base adds only the action.
        for blade in blades {
            // SAFETY: `require_room` found `WORD_BITS` slots, which is enough for the `MAX_BLADES` of any fan.
            unsafe { self.write_blade(cpu, blade, chosen as u8, shifted_base(0, action)) };
            chosen >>= WIDTH;
        }
    }

    #[inline(always)]
    fn add_shifted(&mut self, delta: i32, targets: Bits<N>, action: u16) {
        self.write_each(targets, shifted_base(delta, action), NEXT_ENDS);
    }

    #[inline(always)]
    fn add_crowd(&mut self, cpu: impl Cpu, bytes: Range<usize>, delta: i32, targets: Bits<N>, action: u16) {
        let Some(cpu) = cpu.bmi2() else { return self.add_shifted(delta, targets, action) };
        self.require_room(N);
        let words = targets.words();
        for byte in bytes {
            let first_square = byte * WIDTH;
            let chosen = (words[first_square / WORD_BITS] >> (first_square % WORD_BITS)) as u8;
            let base = shifted_base(delta, action).wrapping_add(first_square as u32 * NEXT_ENDS);
            // SAFETY: `require_room` found slots for a blade for each byte of the words. No byte comes twice, and one
            // beyond the words has made the indexing above panic.
            unsafe { self.write_blade(cpu, &STANDING, chosen, base) };
        }
    }

    #[inline(always)]
    fn lend(&mut self, work: impl FnOnce(&mut dyn PlainSink<N>)) {
        let mut copy = Writer { slots: self.slots, len: self.len };
        work(&mut copy);
        self.len = copy.len;
    }
}

/// The bits that the move to square 0 would have, from a square whose index is `delta` lower.
#[inline(always)]
fn shifted_base(delta: i32, action: u16) -> u32 {
    let standing = Move::new(Square::new(0), Square::new(0), action).to_bits();
    standing.wrapping_add_signed(-delta * NEXT_ORIGIN.cast_signed())
}
