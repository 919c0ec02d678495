//! What only some games' positions have.

use crate::data::Neutral;
use crate::label::{Label, Mark, Tag, TagId};
use crate::{Description, Square, SquareSet};

/// The hands, marks, neutral pieces and counters of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// By kind, and then by side: how many are in hand. It is empty in a game without hands.
    pub hands: Vec<[u8; 2]>,
    /// By [`Mark`]: the squares that bear it.
    pub marks: [SquareSet; Mark::ALL.len()],
    /// By [`TagId`]: the squares of each further mark, or kind of neutral piece.
    pub tags: Vec<Tag>,
    /// By counter, and then by side: its value.
    pub counters: Vec<[u16; 2]>,
    /// The counters that the sides share, of a FEN's fourth and fifth fields. Repetition does not compare them.
    pub shared: [u16; 2],
}

impl Extras {
    /// The extras of a board with no piece, on which each counter has its first value.
    pub(super) fn empty(game: &Description) -> Self {
        let stores = &game.0.stores;
        Self {
            hands: vec![[0; 2]; if stores.hands { game.0.kinds.len() } else { 0 }],
            tags: stores.tags.iter().map(|&sort| Tag { sort, squares: SquareSet::EMPTY }).collect(),
            counters: stores.counters.iter().map(|&first| [first; 2]).collect(),
            ..Self::default()
        }
    }

    /// The squares that bear a label, of either side.
    pub fn labelled(&self, label: Label) -> SquareSet {
        label.tag.map_or(self.marks[label.sort as usize], |tag| self.tags[tag.index()].squares)
    }

    /// The squares that bear a label, to be changed.
    pub fn labelled_mut(&mut self, label: Label) -> &mut SquareSet {
        match label.tag {
            None => &mut self.marks[label.sort as usize],
            Some(tag) => &mut self.tags[tag.index()].squares,
        }
    }

    /// Puts a neutral piece on a square, which must be empty. It has a tag in a game with several neutral kinds.
    pub fn add_neutral(&mut self, tag: Option<TagId>, square: Square) {
        for label in [Label::NEUTRAL, Label::neutral(tag)] {
            *self.labelled_mut(label) |= SquareSet::single(square);
        }
    }

    /// The kind of the neutral piece on a square, if one stands there.
    pub fn neutral_on<'a>(&self, game: &'a Description, square: Square) -> Option<&'a Neutral> {
        game.0.neutrals.iter().find(|neutral| self.labelled(Label::neutral(neutral.tag)).contains(square))
    }

    /// Takes away any neutral piece on a square, and the marks of any other piece there.
    pub fn vacate(&mut self, square: Square) {
        for sort in [Mark::UntilMoved, Mark::Changed, Mark::Neutral] {
            self.marks[sort as usize] &= !SquareSet::single(square);
        }
        Tag::vacate(&mut self.tags, square);
    }
}
