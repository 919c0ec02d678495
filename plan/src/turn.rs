//! The operations that make whole turns of the generator's first actions: they add second actions, and then take away
//! what the compulsions and the endings rule out.

use qigen_runtime::Kind;

use crate::{ActionId, Set, Test};

#[derive(Debug)]
pub struct Turn {
    /// If the game has second actions: a test without which every move stands alone.
    pub second_action_gate: Option<Test>,
    /// In order.
    pub compulsions: Vec<Compulsion>,
    /// Passes, whichever side it is read for, if an `end` takes away the moves that there are.
    pub ended: Option<Test>,
    /// If some move captures elsewhere than on its target: at least the targets of those moves.
    pub remote_captures: Option<Set>,
}

/// If a move obeys it, no other is legal.
#[derive(Debug)]
pub struct Compulsion {
    pub name: String,
    /// The actions that obey it.
    pub actions: Vec<ActionId>,
    /// Whether any capture does too.
    pub captures: bool,
    /// If it has one, any move obeys it too after which this passes for the mover.
    pub test: Option<Test>,
}

/// A second action: one piece is put on a square that is empty after the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecondAction {
    /// It is read before the move.
    pub squares: Set,
    /// Whether the first action must be played to know what it leaves on the board and in the hand. Otherwise it only
    /// empties its origin, and fills its target.
    pub plays_first: bool,
    pub additions: Vec<Addition>,
    /// Whether the first action may stand alone.
    pub is_optional: bool,
}

/// One thing that a second action may put down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Addition {
    /// An index into the description's second pieces.
    pub second_piece: usize,
    /// If it comes from the hand: its kind, and how many of those the mover needs before the first action.
    pub from_hand: Option<(Kind, u8)>,
    /// Whether the whole move is played on a copy, and judged.
    pub is_tried: bool,
}

impl Turn {
    /// Whether the generator's moves are the turns, so that they can be counted without a list.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.second_action_gate.is_none() && self.compulsions.is_empty()
    }
}
