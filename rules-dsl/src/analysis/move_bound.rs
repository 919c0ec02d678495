//! A bound on the number of moves in any position of a game.

use qigen_runtime::{Kind, Square};

/// A tally of the moves that each square could give, if nothing blocked any.
///
/// A square holds one piece or is empty, so it gives either the moves of one kind or the drops onto it. No position
/// has more moves than the largest of those counts, summed over the squares.
pub struct MoveBound {
    /// By square: the moves of each kind from there, and last the drops.
    by_square: Vec<Vec<u64>>,
    kinds: usize,
}

impl MoveBound {
    /// An empty tally for a game with so many squares and kinds.
    pub fn new(area: usize, kinds: usize) -> Self {
        Self { by_square: vec![vec![0; kinds + 1]; area], kinds }
    }

    /// Counts more moves for the kind that stands on a square. With `None` for the kind, they are drops onto it.
    pub fn add(&mut self, square: Square, occupant: Option<Kind>, moves: u64) {
        self.by_square[square.index()][occupant.map_or(self.kinds, Kind::index)] += moves;
    }

    /// The most moves that a position could have.
    pub fn total(&self) -> u64 {
        self.by_square.iter().filter_map(|by_occupant| by_occupant.iter().max()).sum()
    }
}
