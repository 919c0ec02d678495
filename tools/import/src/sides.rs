//! Values that each side has for itself. Fairy-Stockfish calls the first side White, and the second Black.

use std::ops::{Index, IndexMut};

use qigen_runtime::Side;

/// A value for each side.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    pub fn new(value_for: impl Fn(Side) -> T) -> Self {
        Self([value_for(Side::First), value_for(Side::Second)])
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side.index()]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side.index()]
    }
}

/// Neither side, one of them, or both.
pub(crate) type Sides = BySide<bool>;

impl Sides {
    pub const BOTH: Self = Self([true; 2]);

    pub fn only(side: Side) -> Self {
        Self([side == Side::First, side == Side::Second])
    }

    /// Whether there is at least one side.
    pub fn any(self) -> bool {
        self[Side::First] || self[Side::Second]
    }

    /// Returns the side, if there is exactly one.
    pub fn sole(self) -> Option<Side> {
        match self.0 {
            [true, false] => Some(Side::First),
            [false, true] => Some(Side::Second),
            [true, true] | [false, false] => None,
        }
    }
}

/// Whether something holds for at least one side.
pub(crate) fn either(holds_for: impl Fn(Side) -> bool) -> bool {
    holds_for(Side::First) || holds_for(Side::Second)
}

/// Whether something holds for each side.
pub(crate) fn both(holds_for: impl Fn(Side) -> bool) -> bool {
    holds_for(Side::First) && holds_for(Side::Second)
}

/// Returns the word for a side in the names of options.
pub(crate) fn colour(side: Side) -> &'static str {
    match side {
        Side::First => "White",
        Side::Second => "Black",
    }
}

/// Returns the name of an option's form for one side, such as `flagRegionWhite`.
pub(crate) fn option_for(option: &str, side: Side) -> String {
    format!("{option}{}", colour(side))
}

/// Returns the side that a FEN writes in the case of this letter.
pub(crate) fn side_of_letter(letter: char) -> Side {
    if letter.is_lowercase() { Side::Second } else { Side::First }
}

/// Returns a letter in the case in which a FEN writes it for a side.
pub(crate) fn letter_for(letter: char, side: Side) -> char {
    match side {
        Side::First => letter.to_ascii_uppercase(),
        Side::Second => letter.to_ascii_lowercase(),
    }
}
