//! Moves, and the list that holds them on the stack.

use std::fmt;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use crate::Square;

/// A move of any game, in four bytes.
///
/// Besides its two squares it holds an index into its game's table of actions, which says what kind moves and what it
/// becomes, and any second action. So a move means something only to the rules that gave it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move(u32);

// The target is the lowest byte of a move. The kernel's writer builds moves by adding to those bits.
const ORIGIN_SHIFT: u32 = u8::BITS;
const ACTION_SHIFT: u32 = u16::BITS;

impl Move {
    /// The move with these ends and this index into its game's actions.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn new(origin: Square, target: Square, action: u16) -> Self {
        Self((action as u32) << ACTION_SHIFT | (origin.index() as u32) << ORIGIN_SHIFT | target.index() as u32)
    }

    /// The square that the piece leaves. For a drop it is the target.
    #[inline(always)]
    pub const fn origin(self) -> Square {
        Square::new((self.0 >> ORIGIN_SHIFT) as u8)
    }

    /// The square on which the piece ends. It is the origin for a pass, and for a change of kind in place. For a move
    /// with a partner, such as castling, it is the partner's square.
    #[inline(always)]
    pub const fn target(self) -> Square {
        Square::new(self.0 as u8)
    }

    /// The index into the game's actions, with any second action above it: see `Coding`.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn action(self) -> usize {
        (self.0 >> ACTION_SHIFT) as usize
    }

    /// The move as a number, for a transposition table. It holds only for this build of these rules.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`Move::to_bits`]. Any number is accepted: ask `is_legal` before you trust the move.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({} to {}, action {})", self.origin().index(), self.target().index(), self.action())
    }
}

/// The moves of one position, on the stack. It dereferences to a slice.
///
/// The compiler derives `CAPACITY` for each game, as a bound over every position that a FEN can give.
#[doc(hidden)]
#[derive(Clone)]
#[repr(C)]
pub struct MoveList<const CAPACITY: usize> {
    /// Invariant: the first `len` entries of `moves` are initialised.
    pub(crate) len: usize,
    pub(crate) moves: [MaybeUninit<Move>; CAPACITY],
}

impl<const CAPACITY: usize> Default for MoveList<CAPACITY> {
    #[inline(always)]
    fn default() -> Self {
        // A struct literal lets the optimiser fill the whole array with zeros along with the length.
        let mut list = MaybeUninit::<Self>::uninit();
        // SAFETY: `len` is the only field that needs a value, and it gets one.
        unsafe {
            (&raw mut (*list.as_mut_ptr()).len).write(0);
            list.assume_init()
        }
    }
}

impl<const CAPACITY: usize> Deref for MoveList<CAPACITY> {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: the first `len` entries are initialised, and `MaybeUninit<Move>` is laid out as `Move` is.
        unsafe { std::slice::from_raw_parts(self.moves.as_ptr().cast(), self.len) }
    }
}

impl<const CAPACITY: usize> DerefMut for MoveList<CAPACITY> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: the first `len` entries are initialised, and `MaybeUninit<Move>` is laid out as `Move` is.
        unsafe { std::slice::from_raw_parts_mut(self.moves.as_mut_ptr().cast(), self.len) }
    }
}

impl<const CAPACITY: usize> fmt::Debug for MoveList<CAPACITY> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'a, const CAPACITY: usize> IntoIterator for &'a MoveList<CAPACITY> {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<const CAPACITY: usize> IntoIterator for MoveList<CAPACITY> {
    type Item = Move;
    type IntoIter = IntoIter<CAPACITY>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        IntoIter { list: self, next: 0 }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Debug)]
pub struct IntoIter<const CAPACITY: usize> {
    list: MoveList<CAPACITY>,
    next: usize,
}

impl<const CAPACITY: usize> Iterator for IntoIter<CAPACITY> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }
}

/// A new list, once `fill` has filled it.
///
/// A list has room for thousands of bytes, and to copy those takes longer than to find the moves. The optimiser builds
/// a value where it is wanted, and spares that copy, only if one call writes all of it.
#[inline(always)]
pub(crate) fn built_in_place<List: Default>(fill: impl FnOnce(&mut List)) -> List {
    #[inline(never)]
    fn build<List: Default>(place: &mut MaybeUninit<List>, fill: impl FnOnce(&mut List)) {
        fill(place.write(List::default()));
    }

    let mut place = MaybeUninit::uninit();
    build(&mut place, fill);
    // SAFETY: `build` has written a whole list to the place.
    unsafe { place.assume_init() }
}

const _: () = assert!(size_of::<Move>() == 4);
