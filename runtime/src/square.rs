//! Squares.

/// A square of some board: `rank * files + file`, counted from the first player's left corner, and on through any
/// further layers.
///
/// Its name depends on the board's width, so a [`Grid`](crate::Grid) reads and writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square(u8);

impl Square {
    /// How many squares can be told apart, which is the most that a board can have.
    pub(crate) const COUNT: usize = 1 << u8::BITS;

    /// The square with this index.
    #[inline(always)]
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// The index, which suits an array with one entry for each square.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
