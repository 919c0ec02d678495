//! The fuel that each sort of work burns, in steps of a few nanoseconds.
//!
//! When the fuel is spent, the interpreter answers every question with "no" or "nowhere" at once, and the caller throws
//! the result away. The amounts decide which rule files are too slow to be valid, so raising one can refuse a file that
//! loads today.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Direction, Rule};

/// Looking at one part of an expression, or at one square of a ray.
pub const STEP: u64 = 2;
/// Listing one move.
const MOVE: u64 = 20;
/// Copying a position, without its counters.
const COPY: u64 = 100;
/// Finding a square on one declared line.
const TRACK: usize = 8;

/// A zone that is worked out square by square.
pub fn of_board_scan(model: &Model) -> u64 {
    model.board.grid.area() as u64 / 4
}

/// Finding the squares on which one rule's moves begin.
pub fn of_origins(model: &Model) -> u64 {
    model.board.grid.area() as u64 / 8
}

/// Listing the moves that a rule gives between two squares: one for each of its actions.
pub fn of_moves(rule: &Rule) -> u64 {
    MOVE * rule.actions.len() as u64
}

/// Setting out in each way of a direction.
pub fn of_rays(direction: &Direction) -> u64 {
    STEP + (direction.vectors.len() + TRACK * direction.tracks.len()) as u64
}

/// Finding the rules of each of so many `pieces`, to ask whether it attacks a square.
pub fn of_attackers(model: &Model, pieces: usize) -> u64 {
    (pieces * (1 + model.strands.len() / 4)) as u64
}

/// Playing a move on a copy of the position.
pub fn of_play(model: &Model) -> u64 {
    COPY + model.counters.len() as u64
}
