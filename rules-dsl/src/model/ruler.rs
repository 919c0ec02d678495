//! The straight line through a move's two ends, along which the words `behind`, `between` and `beyond` find their
//! squares.
//!
//! ```text
//! behind   origin   between   target   beyond
//! . . . .    O      . . . .     T      . . . .
//! ```

use qigen_runtime::{Square, SquareSet};

use super::Board;

/// A part of the line through a move's ends. No part has the ends themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    /// From the origin to the target.
    Between,
    /// From the target on, to the edge.
    Beyond,
    /// From the origin back, to the edge.
    Behind,
}

/// A stretch together with its board, so that it can be laid through any two squares to find its own.
#[derive(Debug, PartialEq, Eq)]
pub struct Ruler {
    pub stretch: Stretch,
    pub board: Board,
}

impl Stretch {
    /// The stretch's name in a rule file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Between => "between",
            Self::Beyond => "beyond",
            Self::Behind => "behind",
        }
    }
}

impl Ruler {
    /// The squares of the stretch for a move between these ends.
    ///
    /// The line goes in the shortest equal steps that lead from one end to the other, so it goes on from a knight's
    /// leap by more such leaps. A hole ends the line, except between the ends, where it is skipped.
    pub fn squares(&self, origin: Square, target: Square) -> SquareSet {
        if origin == target {
            return SquareSet::EMPTY;
        }
        let board = &self.board;
        let (step, count) = board.vector(origin, target).shortest_step();
        // On a joined board the line comes round to the other end.
        let short_of = |end: Square| move |square: &Square| *square != end;
        match self.stretch {
            Stretch::Between => (1..count).filter_map(|steps| board.step(origin, step * steps)).collect(),
            Stretch::Beyond => board.ray(target, step).take_while(short_of(origin)).collect(),
            Stretch::Behind => board.ray(origin, step * -1).take_while(short_of(target)).collect(),
        }
    }
}
