//! Sets of squares, as one bit for each.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::Square;

/// The squares that one word of a set holds.
pub(crate) const WORD_BITS: usize = u64::BITS as usize;

/// A set of squares in `N` machine words. Generated code takes the fewest that hold its board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<const N: usize>([u64; N]);

/// A set of squares of any board.
///
/// ```
/// # use qigen_runtime::{Square, SquareSet};
/// let set: SquareSet = [3, 70, 200].into_iter().map(Square::new).collect();
/// assert_eq!((set & !SquareSet::single(Square::new(70))).len(), 2);
/// ```
pub type SquareSet = Bits<4>;

/// By square: the set of that square alone. To load several words is quicker than to work out which of them has the
/// bit.
static SINGLES: [SquareSet; Square::COUNT] = {
    let mut singles = [SquareSet::EMPTY; Square::COUNT];
    let mut index = 0;
    while index < singles.len() {
        singles[index].0[index / WORD_BITS] = 1 << (index % WORD_BITS);
        index += 1;
    }
    singles
};

impl<const N: usize> Bits<N> {
    /// No square.
    pub const EMPTY: Self = Self([0; N]);
    /// Every square that the words can hold, on the board or not.
    pub const ALL: Self = Self([u64::MAX; N]);

    /// The set whose square `i` is bit `i % 64` of word `i / 64`.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_words(words: [u64; N]) -> Self {
        Self(words)
    }

    /// The inverse of [`Bits::from_words`].
    #[doc(hidden)]
    #[inline(always)]
    pub const fn words(self) -> [u64; N] {
        self.0
    }

    /// This square alone.
    #[inline(always)]
    pub fn single(square: Square) -> Self {
        if N == 1 {
            return Self([1_u64.unbounded_shl(square.index() as u32); N]);
        }
        SINGLES[square.index()].resize()
    }

    /// Whether the square is in the set.
    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        self.0.get(square.index() / WORD_BITS).is_some_and(|word| word >> (square.index() % WORD_BITS) & 1 != 0)
    }

    /// Adds the square if it is absent, and takes it out if it is present.
    #[inline(always)]
    pub fn toggle(&mut self, square: Square) {
        if let Some(word) = self.0.get_mut(square.index() / WORD_BITS) {
            *word ^= 1 << (square.index() % WORD_BITS);
        }
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut all = 0;
        for word in &self.0 {
            all |= word;
        }
        all == 0
    }

    /// The number of squares.
    #[inline(always)]
    pub fn len(self) -> usize {
        let mut total = 0;
        for word in &self.0 {
            total += word.count_ones() as usize;
        }
        total
    }

    /// The square with the lowest index.
    #[inline(always)]
    pub fn first(self) -> Option<Square> {
        if self.is_empty() {
            return None;
        }
        // From the top down, each word that has a square replaces the answer. Which one does cannot be predicted.
        let mut index = 0;
        for i in (0..N).rev() {
            let here = i as u32 * u64::BITS + self.0[i].trailing_zeros();
            index = std::hint::select_unpredictable(self.0[i] != 0 || i == N - 1, here, index);
        }
        Some(Square::new((index % (N as u32 * u64::BITS)) as u8))
    }

    /// The set without its first square.
    #[doc(hidden)]
    #[inline(always)]
    pub fn rest(mut self) -> Self {
        // This is `x & (x - 1)`, with the words as one long number.
        let mut borrow = true;
        for word in &mut self.0 {
            let lower;
            (lower, borrow) = word.overflowing_sub(u64::from(borrow));
            *word &= lower;
        }
        self
    }

    /// The set with `delta` added to each index, which must be less than a word either way. Squares that leave the
    /// words are lost.
    #[doc(hidden)]
    #[inline(always)]
    pub fn shift(self, delta: i32) -> Self {
        debug_assert!(delta.unsigned_abs() < u64::BITS);
        let bits = delta.unsigned_abs() % u64::BITS;
        // Each new word is cut from two neighbouring old ones.
        let pair =
            |high: i32| u128::from(self.word_or_zero(high)) << WORD_BITS | u128::from(self.word_or_zero(high - 1));
        let mut words = [0; N];
        for (i, word) in words.iter_mut().enumerate() {
            *word = if delta >= 0 { pair(i as i32) << bits >> WORD_BITS } else { pair(i as i32 + 1) >> bits } as u64;
        }
        Self(words)
    }

    /// Like [`Bits::shift`], but a square that leaves the words may come back anywhere. It is quicker where `delta` is
    /// no constant.
    #[doc(hidden)]
    #[inline(always)]
    pub fn shift_loosely(self, delta: i32) -> Self {
        if N == 1 { Self([self.0[0].rotate_left(delta.cast_unsigned()); N]) } else { self.shift(delta) }
    }

    /// The same set in `M` words. Squares that they cannot hold are lost.
    #[doc(hidden)]
    #[inline(always)]
    pub fn resize<const M: usize>(self) -> Bits<M> {
        let mut words = [0; M];
        for (i, word) in words.iter_mut().enumerate() {
            *word = self.word_or_zero(i as i32);
        }
        Bits(words)
    }

    /// Visits each square, with a loop for each of two words. That doubles the code, and is for the hottest loops.
    #[doc(hidden)]
    #[inline(always)]
    pub fn visit(self, mut visit: impl FnMut(Square)) {
        if N != 2 {
            for square in self {
                visit(square);
            }
            return;
        }
        for square in Bits([self.0[0]]) {
            visit(square);
        }
        // This is word 1. The line is compiled for a set of one word too, in which that index would be out of bounds.
        for square in Bits([self.0[N - 1]]) {
            visit(Square::new(square.index() as u8 + WORD_BITS as u8));
        }
    }

    /// Visits each square of a set that seldom has any.
    #[doc(hidden)]
    #[inline(always)]
    pub fn visit_few(self, mut visit: impl FnMut(Square)) {
        if !self.is_empty() {
            for square in self {
                visit(square);
            }
        }
    }

    /// The squares for which `keep` holds.
    #[inline(always)]
    pub fn filter(self, mut keep: impl FnMut(Square) -> bool) -> Self {
        let mut kept = self;
        for square in self {
            if !keep(square) {
                kept.toggle(square);
            }
        }
        kept
    }

    /// The union of `image` over the squares.
    #[doc(hidden)]
    #[inline(always)]
    pub fn flat_map(self, mut image: impl FnMut(Square) -> Self) -> Self {
        let mut union = Self::EMPTY;
        for square in self {
            union |= image(square);
        }
        union
    }

    #[inline(always)]
    fn word_or_zero(self, index: i32) -> u64 {
        if (0..N as i32).contains(&index) { self.0[index as usize] } else { 0 }
    }
}

/// Implements a binary operator and its assigning form, word by word.
macro_rules! set_operator {
    ($Operator:ident $method:ident, $Assign:ident $assign:ident) => {
        impl<const N: usize> $Assign for Bits<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for i in 0..N {
                    self.0[i].$assign(other.0[i]);
                }
            }
        }

        impl<const N: usize> $Operator for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> fmt::Debug for Bits<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.into_iter().map(Square::index)).finish()
    }
}

impl<const N: usize> FromIterator<Square> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::single(square))
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = Square;
    type IntoIter = Squares<N>;

    #[inline(always)]
    fn into_iter(self) -> Squares<N> {
        Squares { words: self.0, first: 0 }
    }
}

/// The squares of a set, lowest index first.
#[derive(Clone, Debug)]
pub struct Squares<const N: usize> {
    /// What is left of the word being read, and then the later words. They move down, since an index into them would
    /// force the set into memory.
    words: [u64; N],
    /// The index of the square that the lowest bit of the word being read stands for.
    first: u32,
}

impl<const N: usize> Iterator for Squares<N> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        while self.words[0] == 0 {
            if N == 1 || self.first == (N as u32 - 1) * u64::BITS {
                return None;
            }
            self.first += u64::BITS;
            for i in 1..N {
                self.words[i - 1] = self.words[i];
            }
        }
        let index = self.first + self.words[0].trailing_zeros();
        self.words[0] &= self.words[0] - 1;
        // The remainder changes nothing, but tells the optimiser that a table with a row for each square has this one.
        Some(Square::new((index % (N as u32 * u64::BITS)) as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(indices: &[u8]) -> SquareSet {
        indices.iter().copied().map(Square::new).collect()
    }

    #[test]
    fn a_shift_carries_between_words_in_both_directions() {
        let indices = [0, 1, 63, 64, 127, 130, 255];
        for delta in -63..=63 {
            let moved: Vec<u8> = indices.iter().filter_map(|&i| u8::try_from(i32::from(i) + delta).ok()).collect();
            assert_eq!(set(&indices).shift(delta), set(&moved), "by {delta}");
        }
    }

    #[test]
    fn rest_drops_the_lowest_square_of_any_word() {
        assert_eq!(set(&[130, 131, 255]).rest(), set(&[131, 255]));
        assert_eq!(set(&[0, 64]).rest(), set(&[64]));
        assert_eq!(set(&[]).rest(), set(&[]));
    }

    #[test]
    fn a_square_beyond_the_words_is_in_no_set() {
        assert!(!Bits::<1>::ALL.contains(Square::new(64)));
        assert!(Bits::<1>::single(Square::new(64)).is_empty());
    }
}
