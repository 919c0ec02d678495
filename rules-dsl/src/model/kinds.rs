//! Sets of kinds of piece.

use std::ops::{BitAnd, BitOr};

use qigen_runtime::Kind;

/// A set of kinds, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindSet(u64);

impl KindSet {
    /// The most kinds that a game may have.
    pub const MAX: usize = 64;
    pub const EMPTY: Self = Self(0);

    pub fn single(kind: Kind) -> Self {
        Self(1 << kind.index())
    }

    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The kinds of this set that are not in `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The kinds, in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Kind> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = std::num::NonZero::new(left)?.trailing_zeros();
            left &= left - 1;
            Some(Kind::new(lowest as u8))
        })
    }
}

impl BitOr for KindSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for KindSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::EMPTY, |set, kind| set | Self::single(kind))
    }
}
