//! A position as bitboards, for generated code and the runner.
//!
//! A [`State`] knows no rules. It offers the steps of which a move is made, and a back end calls those that the move's
//! action needs, in this order:
//!
//! 1. The piece goes to its target, and the turn passes: `travel`, `meet` or `supply`, in `moves.rs`.
//! 2. The move's effects follow, in `effects.rs` and `stores.rs`. One of them may give the turn back, in `turns.rs`.
//! 3. A second action puts down its piece: `follow`.
//! 4. The clock and the memory are brought up to date.
//!
//! So in all but the first step, the side that plays the move is [`State::mover`] and not [`State::turn`].
//!
//! The hash is kept up as pieces and hands change. That is why only `toggle`, `set_hand` and `travel_quietly` change
//! them.

mod effects;
mod moves;
mod stores;
mod turns;

pub use self::effects::Victim;
pub use self::moves::{Effect, Newcomer, Traits};
use super::room::Counters;
use crate::diagram::{Diagram, Extras};
use crate::hash::{hand_key, one_ply_key, piece_key, stores_key, tags_key};
use crate::label::{Mark, Tag};
use crate::rules::PositionState;
use crate::status::Status;
use crate::{Bits, Kind, Piece, Side, Square, SquareSet};

/// A position on a board of `N` words with `KINDS` kinds of piece.
///
/// A generated game pays only for what it has: `MARKS` is one more than the last [`Mark`] that it uses, and `HAND` is
/// `KINDS`, or 0 in a game without hands. `SHARED` is the number of counters that the sides share. The runner takes
/// sizes that are larger than its game needs.
///
/// Invariant: each square is empty, or neutral, or in exactly one of `kinds` and one of `sides`. The bound on the
/// length of a move list rests on it.
#[derive(Clone, Copy, Debug)]
pub struct State<
    const N: usize,
    const KINDS: usize,
    const MARKS: usize,
    const HAND: usize,
    C: Counters,
    const SHARED: usize,
> {
    /// By kind: its pieces, of both sides.
    kinds: [Bits<N>; KINDS],
    /// By side: its pieces.
    sides: [Bits<N>; 2],
    /// By [`Mark`]: the squares that bear it. A mark that the game lacks may be beyond the end.
    marks: [Bits<N>; MARKS],
    /// By kind and then by side: how many are in hand.
    hands: [[u8; 2]; HAND],
    counters: C,
    shared: [u16; SHARED],
    /// The key in here lacks the marks and the counters, which [`PositionState::status`] adds when it is asked.
    status: Status,
}

/// A piece that has been taken off its square, with the one mark that goes along with it.
#[derive(Clone, Copy, Debug)]
struct Lifted {
    piece: Piece,
    /// Whether it bore [`Mark::Changed`].
    is_changed: bool,
}

impl<const N: usize, const KINDS: usize, const MARKS: usize, const HAND: usize, C: Counters, const SHARED: usize>
    State<N, KINDS, MARKS, HAND, C, SHARED>
{
    /// The state that a diagram shows. The diagram must have the shape of a game that fits these sizes.
    pub fn arrange(diagram: &Diagram) -> Self {
        let Extras { hands, marks, shared, .. } = &diagram.extras;
        let mut state = Self {
            kinds: [Bits::EMPTY; KINDS],
            sides: [Bits::EMPTY; 2],
            marks: std::array::from_fn(|mark| marks[mark].resize()),
            hands: std::array::from_fn(|kind| hands.get(kind).copied().unwrap_or_default()),
            counters: C::from_extras(&diagram.extras),
            shared: std::array::from_fn(|counter| shared[counter]),
            status: diagram.status_of_empty_board(),
        };
        // One store for each piece, to a set that few others share, lets the processor place several at once.
        let mut placed = [[Bits::EMPTY; 2]; KINDS];
        let mut key = state.status.key;
        for square in diagram.occupied::<N>() {
            let Some(piece) = diagram.cells[square.index()] else { continue };
            placed[piece.kind.index()][piece.side.index()] |= Bits::single(square);
            key ^= piece_key(piece, square);
        }
        state.kinds = placed.map(|[first, second]| first | second);
        state.sides = [0, 1].map(|side| placed.iter().fold(Bits::EMPTY, |army, sets| army | sets[side]));
        state.status.key = key;
        state
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.status.turn
    }

    /// The side that made the last move.
    #[inline(always)]
    pub fn mover(&self) -> Side {
        self.status.mover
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

    /// The pieces of both sides, without the neutral ones.
    #[inline(always)]
    pub fn armies(&self) -> Bits<N> {
        self.sides[0] | self.sides[1]
    }

    /// The squares that hold a piece, of either side or neutral.
    #[inline(always)]
    pub fn occupied(&self) -> Bits<N> {
        self.armies() | self.neutral()
    }

    /// The pieces that belong to neither side.
    #[inline(always)]
    pub fn neutral(&self) -> Bits<N> {
        self.marks.get(Mark::Neutral as usize).copied().unwrap_or(Bits::EMPTY)
    }

    /// Whether a prohibition is looking at this state's moves: see [`Status::is_nested`].
    #[inline(always)]
    pub fn is_nested(&self) -> bool {
        self.status.is_nested
    }

    /// A copy of the state, for a prohibition to look at its moves.
    pub fn nested(&self) -> Self {
        let mut state = self.clone();
        state.status.is_nested = true;
        state
    }

    /// A copy of the state, without any side's piece on one square.
    pub fn without(&self, square: Square) -> Self {
        let mut state = self.clone();
        state.lift(square);
        state
    }

    /// The state in which the piece on `origin` has stopped on `square`, short of its target, and the turn has passed.
    /// A move that must be made `safely`, as castling must, is tested in one of these for each square of its way.
    #[inline(always)]
    pub fn stopped_on(&self, origin: Square, square: Square) -> Self {
        let mut state = self.clone();
        if let Some(lifted) = state.lift(origin) {
            // At a stop the piece bears none of its marks, as in the interpreter.
            state.put(Lifted { is_changed: false, ..lifted }, square);
        }
        state.status.memory = 0;
        state.pass_turn();
        state
    }

    /// Takes a side's piece off a square, with its marks. Returns `None`, and does nothing, if no such piece is there.
    #[inline(always)]
    fn lift(&mut self, square: Square) -> Option<Lifted> {
        let piece = self.piece_at(square)?;
        self.toggle(piece, square);
        Some(Lifted { piece, is_changed: self.strip(square) })
    }

    /// Puts a piece on a square, in place of whatever stands there.
    #[inline(always)]
    fn put(&mut self, Lifted { piece, is_changed }: Lifted, square: Square) {
        self.lift(square);
        self.clear_neutral(square);
        self.toggle(piece, square);
        self.set_changed(square, is_changed);
    }

    /// Takes any neutral piece off a square, on which no side's piece stands.
    #[inline(always)]
    fn clear_neutral(&mut self, square: Square) {
        if let Some(neutral) = self.marks.get_mut(Mark::Neutral as usize) {
            *neutral &= !Bits::single(square);
            Tag::vacate(self.counters.tags_mut(), square);
        }
    }

    /// Takes the marks of a piece off the square that it leaves. Returns whether it bore [`Mark::Changed`].
    #[inline(always)]
    fn strip(&mut self, square: Square) -> bool {
        let is_changed = self.is_changed(square);
        for mark in [Mark::UntilMoved, Mark::Changed] {
            if let Some(squares) = self.marks.get_mut(mark as usize) {
                *squares &= !Bits::single(square);
            }
        }
        Tag::vacate(self.counters.tags_mut(), square);
        is_changed
    }

    /// Whether the piece on a square bears [`Mark::Changed`].
    #[inline(always)]
    fn is_changed(&self, square: Square) -> bool {
        self.marks.get(Mark::Changed as usize).is_some_and(|changed| changed.contains(square))
    }

    /// Gives [`Mark::Changed`] to the piece that has just come to a square, if `is_changed` and the game keeps that
    /// mark.
    #[inline(always)]
    fn set_changed(&mut self, square: Square, is_changed: bool) {
        if is_changed && let Some(changed) = self.marks.get_mut(Mark::Changed as usize) {
            *changed |= Bits::single(square);
        }
    }

    #[inline(always)]
    fn set_hand(&mut self, piece: Piece, count: u8) {
        let old = std::mem::replace(&mut self.hands[piece.kind.index()][piece.side.index()], count);
        self.status.key ^= hand_key(piece, old) ^ hand_key(piece, count);
    }

    /// Puts a piece on an empty square, or takes that very piece off it. Any other use breaks the invariant.
    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.kinds[piece.kind.index()] ^= Bits::single(square);
        self.sides[piece.side.index()] ^= Bits::single(square);
        self.status.key ^= piece_key(piece, square);
    }
}

impl<const N: usize, const KINDS: usize, const MARKS: usize, const HAND: usize, C: Counters, const SHARED: usize>
    PositionState for State<N, KINDS, MARKS, HAND, C, SHARED>
{
    #[inline(always)]
    fn status(&self) -> Status {
        let stores = stores_key(&self.marks, self.counters.as_ref()) ^ tags_key(self.counters.tags());
        Status { key: self.status.key ^ stores, ..self.status }
    }

    #[inline(always)]
    fn one_ply_key(&self) -> u64 {
        one_ply_key(&self.marks, self.counters.tags())
    }

    #[inline(always)]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        // At most one kind has the square, so the sum is one more than its index, or 0. A search would branch.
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

    #[inline(always)]
    fn neutrals(&self) -> SquareSet {
        self.neutral().resize()
    }

    #[inline(always)]
    fn in_hand(&self, piece: Piece) -> u8 {
        self.hands.get(piece.kind.index()).map_or(0, |counts| counts[piece.side.index()])
    }

    #[inline(always)]
    fn skip_turn(&mut self) {
        *self = self.passed();
        self.status.clock = self.status.clock.saturating_add(1);
    }

    fn extras(&self) -> Extras {
        let marks =
            std::array::from_fn(|mark| self.marks.get(mark).map_or(SquareSet::EMPTY, |squares| squares.resize()));
        let shared = std::array::from_fn(|counter| self.shared.get(counter).copied().unwrap_or(0));
        let counters = self.counters.as_ref().to_vec();
        let tags = self.counters.tags().to_vec();
        Extras { hands: self.hands.to_vec(), marks, tags, counters, shared }
    }
}
