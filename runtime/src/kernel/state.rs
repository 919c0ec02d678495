//! A generated game's position, as bitboards.

use crate::fen::Diagram;
use crate::hash::{piece_key, turn_key};
use crate::rules::{Board, Status};
use crate::{Bits, Kind, Move, Piece, Side, Square, SquareSet};

/// A position on a board of `N` words with `KINDS` kinds of piece.
///
/// Invariant: each square is in no set, or in exactly one of `kinds` and one of `sides`. The bound on the length of a
/// move list rests on it.
#[derive(Clone, Copy, Debug)]
pub struct State<const N: usize, const KINDS: usize> {
    kinds: [Bits<N>; KINDS],
    sides: [Bits<N>; 2],
    status: Status,
}

/// What an action does, besides moving a piece and taking what it meets.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub kind: Kind,
    /// The kind that lands: the same, unless the piece changes.
    pub lands: Kind,
    pub resets_clock: bool,
    /// The bits of the memory that name this move.
    pub memory: u32,
}

impl<const N: usize, const KINDS: usize> State<N, KINDS> {
    pub fn arrange(diagram: &Diagram) -> Self {
        let mut state = Self { kinds: [Bits::EMPTY; KINDS], sides: [Bits::EMPTY; 2], status: diagram.status() };
        for (square, piece) in diagram.pieces().take_while(|(square, _)| square.index() < 64 * N) {
            state.kinds[piece.kind.index()].toggle(square);
            state.sides[piece.side.index()].toggle(square);
        }
        state
    }

    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.status.turn
    }

    #[inline(always)]
    pub fn remembers(&self, bit: u32) -> bool {
        self.status.memory >> bit & 1 != 0
    }

    #[inline(always)]
    pub fn remember(&mut self, memory: u32) {
        self.status.memory = memory;
    }

    /// The pieces of this kind, of both sides.
    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> Bits<N> {
        self.kinds[kind.index()]
    }

    /// The pieces of this side.
    #[inline(always)]
    pub fn army(&self, side: Side) -> Bits<N> {
        self.sides[side.index()]
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bits<N> {
        self.sides[0] | self.sides[1]
    }

    /// The same state with one square emptied.
    pub fn without(&self, square: Square) -> Self {
        let mut state = *self;
        state.remove(square);
        state
    }

    /// Moves the piece, passes the turn and keeps the counters. Returns whether it captured.
    ///
    /// # Panics
    ///
    /// If the piece is not on the origin, or the target is not in `board`: either would break the invariant.
    #[inline(always)]
    pub fn play(&mut self, mv: Move, effect: Effect, board: &Bits<N>, capture_resets_clock: bool) -> bool {
        let (side, origin, target) = (self.status.turn, mv.origin(), mv.target());
        let fits = self.kinds[effect.kind.index()].contains(origin) && self.sides[side.index()].contains(origin);
        assert!(fits && board.contains(target), "the move is not one of this position");
        self.toggle(Piece::new(side, effect.kind), origin);
        let captured = self.sides[0].contains(target) | self.sides[1].contains(target);
        if captured {
            self.remove(target);
        }
        self.toggle(Piece::new(side, effect.lands), target);

        let status = &mut self.status;
        let resets = effect.resets_clock | (captured & capture_resets_clock);
        status.clock = if resets { 0 } else { status.clock.saturating_add(1) };
        status.move_number = status.move_number.saturating_add(side.index() as u32);
        status.turn = !side;
        status.key ^= turn_key(Side::Second);
        captured
    }

    #[inline(always)]
    fn remove(&mut self, square: Square) {
        if let Some(piece) = self.piece_at(square) {
            self.toggle(piece, square);
        }
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.kinds[piece.kind.index()].toggle(square);
        self.sides[piece.side.index()].toggle(square);
        self.status.key ^= piece_key(piece, square);
    }
}

impl<const N: usize, const KINDS: usize> Board for State<N, KINDS> {
    #[inline(always)]
    fn status(&self) -> Status {
        self.status
    }

    #[inline(always)]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        let mut number = 0;
        for (index, kind) in self.kinds.iter().enumerate() {
            number += (index + 1) * usize::from(kind.contains(square));
        }
        let side = if self.sides[1].contains(square) { Side::Second } else { Side::First };
        Some(Piece::new(side, Kind::new(number.checked_sub(1)? as u8)))
    }

    #[inline(always)]
    fn pieces(&self, piece: Piece) -> SquareSet {
        self.kinds.get(piece.kind.index()).map_or(SquareSet::EMPTY, |&kind| (kind & self.army(piece.side)).resize())
    }

    #[inline(always)]
    fn side(&self, side: Side) -> SquareSet {
        self.army(side).resize()
    }
}
