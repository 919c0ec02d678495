//! The straight line through a move's two ends.

use qigen_runtime::{Square, SquareSet};

use super::Board;

/// A part of that line. None has the ends themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    Between,
    /// From the target on, to the edge.
    Beyond,
    /// From the origin back, to the edge.
    Behind,
}

/// Gives one stretch for any two squares of a board.
#[derive(Debug, PartialEq, Eq)]
pub struct Ruler {
    pub stretch: Stretch,
    pub board: Board,
}

impl Stretch {
    /// Its name in a rule file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Between => "between",
            Self::Beyond => "beyond",
            Self::Behind => "behind",
        }
    }
}

impl Ruler {
    /// The line goes in the shortest equal steps that lead from one end to the other. A hole ends it, but for the stretch between.
    pub fn squares(&self, origin: Square, target: Square) -> SquareSet {
        if origin == target {
            return SquareSet::EMPTY;
        }
        let board = &self.board;
        let (step, count) = board.vector(origin, target).shortest_step();
        let short_of = |end: Square| move |square: &Square| *square != end;
        match self.stretch {
            Stretch::Between => (1..count).filter_map(|steps| board.step(origin, step * steps)).collect(),
            Stretch::Beyond => board.ray(target, step).take_while(short_of(origin)).collect(),
            Stretch::Behind => board.ray(origin, step * -1).take_while(short_of(target)).collect(),
        }
    }
}
