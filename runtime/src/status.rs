//! The small facts about a position that every back end keeps alike.

use crate::Side;

/// Whose turn it is in a position, its clocks, its memory and its hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// The hash of all that repetition compares: the pieces, hands, marks and counters, and how far the turn is.
    pub key: u64,
    /// A bit for each fact about earlier moves that a rule reads.
    pub memory: u32,
    /// The halfmove clock: the plies counted towards the move limit.
    pub clock: u32,
    /// The number of the move being played, which rises after the second side's turn.
    pub move_number: u32,
    /// The side to move.
    pub turn: Side,
    /// The side that made the last move. In a position with no past it is the one that is not to move, unless a turn
    /// is under way.
    pub mover: Side,
    /// The moves that the turn under way has had. It stays 0 in a game whose turns have one move.
    pub made: u8,
    /// Whether a prohibition is looking at the moves that would follow, as that of mate by a pawn drop does.
    /// Prohibitions that look ahead are then passed over, or they would never end.
    pub is_nested: bool,
}
