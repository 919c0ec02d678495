//! The operations that make whole turns of the generator's first actions: they add second actions, and then take away
//! what the compulsions and the endings rule out.

use qigen_runtime::Kind;

use crate::{ActionId, Set, Test};

/// What stands between the generator's first actions and the legal moves.
#[derive(Debug)]
pub struct Turn {
    /// A test without which every move stands alone. `None` if the game has no second actions.
    pub second_action_gate: Option<Test>,
    /// The `compel` rules, in order.
    pub compulsions: Vec<Compulsion>,
    /// A test that passes, whichever side it is read for, if an `end` takes away the moves that there are. `None` if no
    /// `end` can.
    pub ended: Option<Test>,
    /// If some move captures elsewhere than on its target: at least the targets of those moves.
    pub remote_captures: Option<Set>,
}

/// A rule that some moves obey. If a legal move obeys it, no move is legal that does not.
#[derive(Debug)]
pub struct Compulsion {
    pub name: String,
    /// The actions whose moves all obey the rule.
    pub actions: Vec<ActionId>,
    /// Whether any capture obeys the rule too.
    pub captures: bool,
    /// A move also obeys the rule if this test then passes for the mover.
    pub test: Option<Test>,
}

/// A second action: one piece is put on a square that is empty after the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecondAction {
    /// Where the piece may be put. The set is read before the move.
    pub squares: Set,
    /// Whether the first action must be played to know what it leaves on the board and in the hand. Otherwise it only
    /// empties its origin, and fills its target.
    pub plays_first: bool,
    /// The pieces among which the mover chooses.
    pub additions: Vec<Addition>,
    /// Whether the first action may stand alone.
    pub is_optional: bool,
}

/// One thing that a second action may put down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Addition {
    /// An index into the description's second pieces.
    pub second_piece: usize,
    /// If the piece comes from the hand: its kind, and how many of those the mover needs before the first action.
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
