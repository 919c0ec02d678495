//! A position's marks and counters, by the names that the rule file gives them.

use crate::diagram::Extras;
use crate::fen::Rights;
use crate::label::Label;
use crate::rules::PositionState;
use crate::{Description, Position, Rules, Side, SquareSet};

impl Description {
    /// The names of the game's marks, such as `unmoved`.
    pub fn mark_names(&self) -> impl Iterator<Item = &str> {
        self.0.stores.named_marks.iter().map(|mark| &*mark.name)
    }

    /// The names of the game's counters, such as `checks-left`.
    pub fn counter_names(&self) -> impl Iterator<Item = &str> {
        self.0.stores.counter_names.iter().map(String::as_str)
    }

    /// Whether the sides can hold pieces in hand.
    pub fn has_hands(&self) -> bool {
        self.0.stores.hands
    }

    /// The label of the mark with this name.
    pub(crate) fn label(&self, name: &str) -> Option<Label> {
        self.0.stores.named_marks.iter().find(|mark| mark.name == name).map(|mark| mark.label)
    }

    /// Whether the game declares a mark that has this label.
    #[doc(hidden)]
    pub fn has_label(&self, label: Label) -> bool {
        self.0.stores.named_marks.iter().any(|mark| mark.label == label)
    }
}

impl Extras {
    /// Where a side's counter is kept, or `None` if the game has none of that name. Both sides have the same place for
    /// a shared one.
    pub(crate) fn counter_mut(&mut self, game: &Description, name: &str, side: Side) -> Option<&mut u16> {
        let index = game.counter_names().position(|known| known == name)?;
        match index.checked_sub(self.counters.len()) {
            None => Some(&mut self.counters[index][side.index()]),
            Some(shared) => Some(&mut self.shared[shared]),
        }
    }
}

impl<R: Rules> Position<R> {
    /// The squares that bear a mark, of either side. It is none if the game has no mark of that name.
    pub fn mark(&self, name: &str) -> Option<SquareSet> {
        Some(self.state.extras().labelled(self.description().label(name)?))
    }

    /// A side's counter, or one that the sides share. It is none if the game has no counter of that name.
    pub fn counter(&self, name: &str, side: Side) -> Option<u16> {
        self.state.extras().counter_mut(self.description(), name, side).copied()
    }

    /// The partners with which a side has kept the right to castle: in chess, its rooks of the FEN's third field.
    pub fn castling_rights(&self, side: Side) -> SquareSet {
        let diagram = self.diagram();
        Rights::new(&diagram, self.description()).partners(side, diagram.extras.labelled(Label::RIGHTS))
    }

    /// The squares of the FEN's fourth field: in chess, the one on which a pawn may capture en passant.
    pub fn en_passant(&self) -> SquareSet {
        self.state.extras().labelled(Label::EN_PASSANT)
    }
}
