//! The small facts about a position that every back end keeps alike.

use crate::Side;

/// All of a position but its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// The hash of all that repetition compares: the pieces, hands, marks and counters, and how far the turn is.
    pub key: u64,
    /// A bit for each fact about earlier moves that a rule reads.
    pub memory: u32,
    pub clock: u32,
    pub move_number: u32,
    pub turn: Side,
    /// The side that made the last move. In a position with no past it is the one that is not to move, unless a turn
    /// is under way.
    pub mover: Side,
    /// The moves that the turn under way has had. It stays 0 in a game whose turns have one move.
    pub made: u8,
    /// Set while a prohibition looks at the moves that would follow. Such prohibitions are then passed over.
    pub is_nested: bool,
}
