//! The interpreter's position: an array of squares.

use qigen_runtime::internal::{
    Diagram, Extras, Mark, PositionState, Status, hand_key, one_ply_key, piece_key, stores_key, tags_key,
};
use qigen_runtime::{Piece, Side, Square, SquareSet};

/// The most squares that a board may have.
const MAX_SQUARES: usize = 256;

/// A position: what stands on each square, and all else that the rules may ask about.
#[derive(Clone, Debug)]
pub struct Cells {
    cells: [Option<Piece>; MAX_SQUARES],
    /// By side: the squares of `cells` that it holds.
    sides: [SquareSet; 2],
    /// The hands, marks and counters.
    pub(crate) extras: Extras,
    /// The turn, the clocks and the hash key. This key leaves out the marks and the counters, which are hashed on
    /// demand.
    pub(crate) status: Status,
}

impl Cells {
    pub(crate) fn new(diagram: &Diagram) -> Self {
        let mut cells = Self {
            cells: [None; MAX_SQUARES],
            sides: [SquareSet::EMPTY; 2],
            extras: diagram.extras.clone(),
            status: diagram.status(),
        };
        for (square, piece) in diagram.pieces() {
            cells.set(square, Some(piece));
        }
        // The diagram's key has the pieces already, so `set` has just hashed them out again.
        cells.status = diagram.status();
        cells
    }

    /// Puts a piece on a square, or none, in place of what was there.
    pub(crate) fn set(&mut self, square: Square, content: Option<Piece>) {
        let old = std::mem::replace(&mut self.cells[square.index()], content);
        for piece in old.into_iter().chain(content) {
            self.sides[piece.side.index()].toggle(square);
            self.status.key ^= piece_key(piece, square);
        }
    }

    /// Sets how many of a piece its side has in hand.
    pub(crate) fn set_hand(&mut self, piece: Piece, count: u8) {
        let old = std::mem::replace(&mut self.extras.hands[piece.kind.index()][piece.side.index()], count);
        self.status.key ^= hand_key(piece, old) ^ hand_key(piece, count);
    }

    /// Whether neither a side's piece nor a neutral one stands on a square.
    pub(crate) fn is_empty(&self, square: Square) -> bool {
        self.piece_at(square).is_none() && !self.neutrals().contains(square)
    }

    /// One side's pieces, each with its square.
    pub(crate) fn army(&self, side: Side) -> impl Iterator<Item = (Square, Piece)> {
        self.side(side).into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }
}

impl PositionState for Cells {
    fn status(&self) -> Status {
        let stores = stores_key(&self.extras.marks, &self.extras.counters) ^ tags_key(&self.extras.tags);
        Status { key: self.status.key ^ stores, ..self.status }
    }

    fn one_ply_key(&self) -> u64 {
        one_ply_key(&self.extras.marks, &self.extras.tags)
    }

    fn neutrals(&self) -> SquareSet {
        self.extras.marks[Mark::Neutral as usize]
    }

    fn in_hand(&self, piece: Piece) -> u8 {
        self.extras.hands.get(piece.kind.index()).map_or(0, |counts| counts[piece.side.index()])
    }

    fn extras(&self) -> Extras {
        self.extras.clone()
    }

    fn skip_turn(&mut self) {
        crate::play::end_turn_idly(self);
        self.status.clock = self.status.clock.saturating_add(1);
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cells[square.index()]
    }

    fn pieces(&self, piece: Piece) -> SquareSet {
        self.side(piece.side).filter(|square| self.piece_at(square) == Some(piece))
    }

    fn side(&self, side: Side) -> SquareSet {
        self.sides[side.index()]
    }
}
