//! Marks and neutral pieces: what a position holds on its squares besides the sides' pieces.
//!
//! A position has one set of squares for each sort of mark, and a FEN has a place for it. A game that declares more
//! than one of a sort keeps the others in further sets, its *tags*. Most games have none, and pay nothing for them.

use crate::{Square, SquareSet};

/// The sorts of mark, each with its own place in a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// On a piece, until it moves or is taken: the third field.
    UntilMoved,
    /// On a square, for the side that has just moved: the fourth field.
    OnePly,
    /// On a piece that has changed its kind, and would go to a hand as what it was: `~`.
    Changed,
    /// On a square, for neither side: a neutral piece.
    Neutral,
}

impl Mark {
    /// Every sort, in the order of their indices.
    pub const ALL: [Self; 4] = [Self::UntilMoved, Self::OnePly, Self::Changed, Self::Neutral];
}

/// An index into a position's tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TagId(pub u8);

impl TagId {
    /// The most tags that a game may have.
    pub const LIMIT: usize = 256;

    /// The index, which suits a slice of [`Tag`]s.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One mark of a game, or one kind of neutral piece.
///
/// In a game with several neutral kinds each has a tag, and the sort's own set holds them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// What kind of thing it marks, and for how long.
    pub sort: Mark,
    /// The further set that holds its squares, or `None` for the sort's own set.
    pub tag: Option<TagId>,
}

impl Label {
    /// The mark of a FEN's third field.
    pub const RIGHTS: Self = Self::of(Mark::UntilMoved);
    /// The mark of a FEN's fourth field.
    pub const EN_PASSANT: Self = Self::of(Mark::OnePly);
    /// The pieces that a FEN writes with `~`.
    pub const CHANGED: Self = Self::of(Mark::Changed);
    /// Every neutral piece.
    pub const NEUTRAL: Self = Self::of(Mark::Neutral);

    /// The label of a sort's own set.
    #[inline(always)]
    pub const fn of(sort: Mark) -> Self {
        Self { sort, tag: None }
    }

    /// The label of one kind of neutral piece, or without a tag of them all.
    pub const fn neutral(tag: Option<TagId>) -> Self {
        Self { sort: Mark::Neutral, tag }
    }
}

/// The squares of a label that has a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    /// The label's sort, which says when a square loses it.
    pub sort: Mark,
    /// The squares that bear the label, of either side.
    pub squares: SquareSet,
}

impl Tag {
    /// Forgets the piece that has left a square. A mark for one ply is the square's own, and stays.
    #[inline(always)]
    pub fn vacate(tags: &mut [Self], square: Square) {
        for tag in tags.iter_mut().filter(|tag| tag.sort != Mark::OnePly) {
            tag.squares &= !SquareSet::single(square);
        }
    }

    /// Clears the marks for one ply.
    #[inline(always)]
    pub fn expire(tags: &mut [Self]) {
        for tag in tags.iter_mut().filter(|tag| tag.sort == Mark::OnePly) {
            tag.squares = SquareSet::EMPTY;
        }
    }

    /// The tag of the neutral piece on a square. It is `None` if there is no such piece, or the game has only one kind
    /// of them.
    pub fn neutral_on(tags: &[Self], square: Square) -> Option<TagId> {
        let index = tags.iter().position(|tag| tag.sort == Mark::Neutral && tag.squares.contains(square))?;
        Some(TagId(index as u8))
    }
}
