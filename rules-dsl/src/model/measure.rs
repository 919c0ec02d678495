//! The numbers that are read off a position, with all that an analysis may know of each.
//!
//! No analysis lists these: it asks the methods below, or looks for one that it has a use for. So a new measure is
//! matched on only here, and where it gets its meaning: in the interpreter, the planner, the English, the text of
//! `diff`, and the repair of a witness.

use qigen_runtime::internal::Who;

use super::{KindSet, Operand, OperandMut, Store};

/// A number that depends on the position, other than the size of a zone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The number of pieces of these kinds in this side's hand.
    InHand(Who, KindSet),
    /// The moves that the turn under way has had.
    MovesMade,
    /// The value of this side's counter. The side makes no difference to a shared one.
    Counter(Who, Counter),
}

/// A counter, by its index among those of its sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    /// One of [`Model::counters`](super::Model::counters).
    PerSide(usize),
    /// One of [`Model::shared`](super::Model::shared).
    Shared(usize),
}

impl Measure {
    /// The expressions directly within the measure.
    pub fn operands(&self) -> Vec<Operand<'_>> {
        match self {
            Self::InHand(..) | Self::MovesMade | Self::Counter(..) => Vec::new(),
        }
    }

    /// The expressions of [`Measure::operands`], to be changed.
    pub(super) fn operands_mut(&mut self) -> Vec<OperandMut<'_>> {
        match self {
            Self::InHand(..) | Self::MovesMade | Self::Counter(..) => Vec::new(),
        }
    }

    /// What the measure reads of a position, its operands aside. `None` means nothing that an effect can change.
    pub fn reads(&self) -> Option<Store> {
        match self {
            // What is removed may go to a hand.
            Self::InHand(..) => Some(Store::Pieces),
            Self::MovesMade => None,
            Self::Counter(_, counter) => Some(Store::Counter(*counter)),
        }
    }

    /// Whether the two sides may get different numbers from the same values of its operands.
    pub fn depends_on_reader(&self) -> bool {
        match self {
            Self::InHand(who, _) | Self::Counter(who, Counter::PerSide(_)) => super::is_relative(*who),
            Self::MovesMade | Self::Counter(_, Counter::Shared(_)) => false,
        }
    }
}
