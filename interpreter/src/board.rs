//! The interpreter's position: an array of squares.

use qigen_runtime::internal::{
    Diagram, Extras, Mark, PositionState, Status, hand_key, one_ply_key, piece_key, stores_key, tags_key,
};
use qigen_runtime::{Piece, Side, Square, SquareSet};

#[derive(Clone, Debug)]
pub struct Cells {
    cells: [Option<Piece>; 256],
    /// By side: the squares of `cells` that it holds.
    sides: [SquareSet; 2],
    pub(crate) extras: Extras,
    /// Its key lacks the marks and the counters.
    pub(crate) status: Status,
}

impl Cells {
    pub(crate) fn new(diagram: &Diagram) -> Self {
        let mut cells = Self {
            cells: [None; 256],
            sides: [SquareSet::EMPTY; 2],
            extras: diagram.extras.clone(),
            status: diagram.status(),
        };
        diagram.pieces().for_each(|(square, piece)| cells.set(square, Some(piece)));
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
