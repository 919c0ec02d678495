//! A position as bitboards, for generated code and the runner.

mod effects;
mod turns;

pub use self::effects::Victim;
use super::room::Counters;
use crate::fen::{Diagram, Extras};
use crate::hash::{hand_key, one_ply_key, piece_key, stores_key, tags_key};
use crate::label::{Label, Mark, Tag, TagId};
use crate::rules::{PositionState, Status};
use crate::second_action::{SecondPiece, Source};
use crate::{Bits, Grid, Kind, Move, Piece, Side, Square, SquareSet};

/// A position on a board of `N` words with `KINDS` kinds of piece.
///
/// A generated game pays only for what it has: `MARKS` is one more than the last [`Mark`] that it uses, and `HAND` is
/// `KINDS` or 0. The runner takes sizes that are larger than its game needs.
///
/// Invariant: each square is empty, or neutral, or in exactly one of `kinds` and one of `sides`. The bound on the length
/// of a move list rests on it.
#[derive(Clone, Copy, Debug)]
pub struct State<
    const N: usize,
    const KINDS: usize,
    const MARKS: usize,
    const HAND: usize,
    C: Counters,
    const SHARED: usize,
> {
    kinds: [Bits<N>; KINDS],
    sides: [Bits<N>; 2],
    marks: [Bits<N>; MARKS],
    hands: [[u8; 2]; HAND],
    counters: C,
    shared: [u16; SHARED],
    /// Its key lacks the marks and the counters.
    status: Status,
}

/// What an action does to the piece that moves, and to the one that it takes.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub kind: Kind,
    /// The kind that lands: the same, unless the piece changes.
    pub lands: Kind,
    pub drops: bool,
    /// Whether a drop comes from the endless supply, and not from the hand.
    pub is_supplied: bool,
    /// Whether the piece gains [`Mark::Changed`].
    pub changes: bool,
    /// Whether its victims go to the mover's hand.
    pub keeps: bool,
    pub resets_clock: bool,
    /// The bits of the memory that name this move.
    pub memory: u32,
}

/// A piece that an effect brings to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Newcomer {
    Own(Kind),
    Enemy(Kind),
    Neutral(Option<TagId>),
}

/// What playing a move needs to know of the game.
#[derive(Debug)]
pub struct Traits<const N: usize, const HAND: usize> {
    pub grid: Grid,
    pub board: Bits<N>,
    /// By kind: what it is in a hand, without [`Mark::Changed`] and with it.
    pub in_hand: [[Kind; 2]; HAND],
}

impl<const N: usize, const KINDS: usize, const MARKS: usize, const HAND: usize, C: Counters, const SHARED: usize>
    State<N, KINDS, MARKS, HAND, C, SHARED>
{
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
        let (mut placed, mut key) = ([[Bits::EMPTY; 2]; KINDS], state.status.key);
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

    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.status.turn
    }

    /// The side that made the last move.
    #[inline(always)]
    pub fn mover(&self) -> Side {
        self.status.mover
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

    /// The pieces of both sides, without the neutral ones.
    #[inline(always)]
    pub fn armies(&self) -> Bits<N> {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bits<N> {
        self.armies() | self.neutral()
    }

    #[inline(always)]
    pub fn neutral(&self) -> Bits<N> {
        self.marks.get(Mark::Neutral as usize).copied().unwrap_or(Bits::EMPTY)
    }

    /// The squares that bear a mark of `side`.
    #[inline(always)]
    pub fn marked(&self, label: Label, side: Side) -> Bits<N> {
        match label.sort {
            Mark::OnePly if side != self.mover() => Bits::EMPTY,
            Mark::OnePly | Mark::Neutral => self.labelled(label),
            Mark::UntilMoved | Mark::Changed => self.labelled(label) & self.army(side),
        }
    }

    /// Whether some square bears the mark. Usually none does, and then the squares to take it off need not be found.
    #[inline(always)]
    pub fn has_mark(&self, label: Label) -> bool {
        !self.labelled(label).is_empty()
    }

    /// Only a side's piece can bear a mark that lasts until it moves.
    #[inline(always)]
    pub fn mark(&mut self, label: Label, squares: Bits<N>) {
        let added = if label.sort == Mark::OnePly { squares } else { squares & self.armies() };
        self.set_labelled(label, self.labelled(label) | added);
    }

    #[inline(always)]
    pub fn unmark(&mut self, label: Label, squares: Bits<N>) {
        self.set_labelled(label, self.labelled(label) & !squares);
    }

    #[inline(always)]
    fn labelled(&self, label: Label) -> Bits<N> {
        match label.tag {
            // A rule may ask for the changed pieces in a game that keeps no such set.
            None => self.marks.get(label.sort as usize).copied().unwrap_or(Bits::EMPTY),
            Some(tag) => self.counters.tags()[tag.index()].squares.resize(),
        }
    }

    #[inline(always)]
    fn set_labelled(&mut self, label: Label, squares: Bits<N>) {
        match label.tag {
            None => self.marks[label.sort as usize] = squares,
            Some(tag) => self.counters.tags_mut()[tag.index()].squares = squares.resize(),
        }
    }

    #[inline(always)]
    pub fn held(&self, side: Side, kind: Kind) -> u8 {
        self.in_hand(Piece::new(side, kind))
    }

    #[inline(always)]
    pub fn counter(&self, counter: usize, side: Side) -> u16 {
        self.counters.as_ref()[counter][side.index()]
    }

    #[inline(always)]
    pub fn set_counter(&mut self, counter: usize, side: Side, value: i64) {
        self.counters.as_mut()[counter][side.index()] = value.clamp(0, u16::MAX.into()) as u16;
    }

    #[inline(always)]
    pub fn shared(&self, counter: usize) -> u16 {
        self.shared[counter]
    }

    #[inline(always)]
    pub fn set_shared(&mut self, counter: usize, value: i64) {
        self.shared[counter] = value.clamp(0, u16::MAX.into()) as u16;
    }

    #[inline(always)]
    pub fn is_nested(&self) -> bool {
        self.status.is_nested
    }

    /// The same state, for a prohibition to look at its moves.
    pub fn nested(&self) -> Self {
        let mut state = self.clone();
        state.status.is_nested = true;
        state
    }

    /// The same state with one square emptied.
    pub fn without(&self, square: Square) -> Self {
        let mut state = self.clone();
        state.lift(square);
        state
    }

    /// The state in which the piece on `origin` has stopped on `square` instead, and the turn has passed.
    #[inline(always)]
    pub fn stopped_on(&self, origin: Square, square: Square) -> Self {
        let mut state = self.clone();
        if let Some((piece, _)) = state.lift(origin) {
            state.put(piece, square, false);
        }
        state.status.memory = 0;
        state.pass_turn();
        state
    }

    /// Whether the side to move has the piece where the move begins: on its origin, in the hand, or in the supply.
    pub fn can_begin(&self, mv: Move, effect: Effect) -> bool {
        let side = self.turn();
        match effect.drops {
            true => mv.origin() == mv.target() && (effect.is_supplied || self.held(side, effect.kind) > 0),
            false => (self.kind(effect.kind) & self.army(side)).contains(mv.origin()),
        }
    }

    /// Moves or drops the piece, takes what it meets, and passes the turn. Returns whether it captured.
    ///
    /// # Panics
    ///
    /// If the piece is not there, or the target is not on the board: either would break the invariant.
    #[inline(always)]
    pub fn travel(&mut self, mv: Move, effect: Effect, traits: &Traits<N, HAND>) -> bool {
        let (piece, origin, target) = (Piece::new(self.turn(), effect.kind), mv.origin(), mv.target());
        let (from, to) = (Bits::single(origin), Bits::single(target));
        let drops = HAND > 0 && effect.drops;
        let is_there = match drops {
            true => self.in_hand(piece) > 0,
            false => !(self.kind(piece.kind) & self.army(piece.side) & from).is_empty(),
        };
        assert!(is_there && !(traits.board & to).is_empty(), "the move is not one of this position");
        let mut is_changed = effect.changes;
        if drops {
            self.set_hand(piece, self.in_hand(piece) - 1);
        } else {
            self.toggle(piece, origin);
            is_changed |= self.strip(origin);
        }
        self.pass_turn();
        let captured = !(self.armies() & to).is_empty() && self.take(target, effect, traits);
        self.toggle(Piece::new(piece.side, effect.lands), target);
        self.set_changed(target, is_changed);
        captured
    }

    /// Does what `travel` does with a piece that goes to an empty square and keeps its kind, and returns true. If
    /// the piece is not there, or the square is not empty, it does nothing.
    #[inline(always)]
    pub fn travel_quietly(&mut self, mv: Move, kind: Kind, traits: &Traits<N, HAND>) -> bool {
        let (piece, origin, target) = (Piece::new(self.turn(), kind), mv.origin(), mv.target());
        if origin.index() >= 64 * N || target.index() >= 64 * N {
            return false;
        }
        // This changes nothing, but tells the optimiser that the squares are within the words.
        let within = |square: Square| Square::new((square.index() % (64 * N)) as u8);
        let (origin, target) = (within(origin), within(target));
        let (of_kind, army) = (&self.kinds[kind.index()], &self.sides[piece.side.index()]);
        let is_there = of_kind.contains(origin) & army.contains(origin);
        let is_taken =
            self.sides[0].contains(target) | self.sides[1].contains(target) | self.neutral().contains(target);
        if !is_there | is_taken | !traits.board.contains(target) {
            return false;
        }
        // The tests above read single words, so that these sets are changed as whole vectors. The generator loads them
        // as such, and would have to wait for stores of their halves.
        let ends = Bits::single(origin) | Bits::single(target);
        self.kinds[kind.index()] ^= ends;
        self.sides[piece.side.index()] ^= ends;
        self.status.key ^= piece_key(piece, origin) ^ piece_key(piece, target);
        let is_changed = self.strip(origin);
        self.set_changed(target, is_changed);
        self.pass_turn();
        true
    }

    /// Lifts the piece and its partner on the target, puts them on their `landings`, and passes the turn.
    ///
    /// # Panics
    ///
    /// If either is not there.
    pub fn meet(&mut self, mv: Move, effect: Effect, landings: [Square; 2]) {
        let both = self.lift(mv.origin()).zip(self.lift(mv.target()));
        let ((mover, is_changed), (partner, is_partner_changed)) = both.expect("the move is not one of this position");
        self.put(Piece::new(mover.side, effect.lands), landings[0], is_changed || effect.changes);
        self.put(partner, landings[1], is_partner_changed);
        self.pass_turn();
    }

    /// Takes any piece on the square off the board, for the side that has just moved. Returns whether it was an enemy.
    #[inline(always)]
    pub fn take(&mut self, square: Square, effect: Effect, traits: &Traits<N, HAND>) -> bool {
        let Some((victim, is_changed)) = self.lift(square) else {
            self.clear_neutral(square);
            return false;
        };
        let is_enemy = victim.side != self.mover();
        if HAND > 0 && effect.keeps && is_enemy {
            let prize = Piece::new(!victim.side, traits.in_hand[victim.kind.index()][usize::from(is_changed)]);
            self.set_hand(prize, self.in_hand(prize).saturating_add(1));
        }
        is_enemy
    }

    /// Puts a piece from the endless supply on the target, and passes the turn.
    #[inline(always)]
    pub fn supply(&mut self, mv: Move, effect: Effect, traits: &Traits<N, HAND>) {
        self.pass_turn();
        self.place(Newcomer::Own(effect.lands), mv.target(), traits);
        self.set_changed(mv.target(), effect.changes);
    }

    /// Puts a new piece on an empty square, for the side that has just moved.
    ///
    /// # Panics
    ///
    /// If the square is not empty, or not on the board.
    #[inline(always)]
    pub fn place(&mut self, newcomer: Newcomer, square: Square, traits: &Traits<N, HAND>) {
        assert!((traits.board & !self.occupied()).contains(square), "the move is not one of this position");
        match newcomer {
            Newcomer::Own(kind) => self.toggle(Piece::new(self.mover(), kind), square),
            Newcomer::Enemy(kind) => self.toggle(Piece::new(!self.mover(), kind), square),
            Newcomer::Neutral(tag) => {
                self.marks.get_mut(Mark::Neutral as usize).into_iter().for_each(|neutral| neutral.toggle(square));
                tag.into_iter().for_each(|tag| self.counters.tags_mut()[tag.index()].squares.toggle(square));
            }
        }
    }

    /// Plays a second action.
    #[inline(always)]
    pub fn follow(&mut self, second_piece: SecondPiece, square: Square, traits: &Traits<N, HAND>) {
        match (second_piece.source, second_piece.kind.map(|kind| Piece::new(self.mover(), kind))) {
            (Source::Hand, Some(piece)) if HAND > 0 => self.set_hand(piece, self.in_hand(piece).saturating_sub(1)),
            (Source::Board, _) if MARKS > Mark::Neutral as usize => {
                let label = Label::neutral(second_piece.tag);
                self.unmark(Label::NEUTRAL, self.labelled(label));
                self.unmark(label, Bits::ALL);
            }
            _ => {}
        }
        self.place(second_piece.newcomer(), square, traits);
    }

    #[inline(always)]
    pub fn run_clock(&mut self, resets: bool) {
        self.status.clock = if resets { 0 } else { self.status.clock.saturating_add(1) };
    }

    /// Empties a square. Returns its piece, and whether that had changed its kind.
    #[inline(always)]
    fn lift(&mut self, square: Square) -> Option<(Piece, bool)> {
        let piece = self.piece_at(square)?;
        self.toggle(piece, square);
        Some((piece, self.strip(square)))
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square, is_changed: bool) {
        self.lift(square);
        self.clear_neutral(square);
        self.toggle(piece, square);
        self.set_changed(square, is_changed);
    }

    #[inline(always)]
    fn clear_neutral(&mut self, square: Square) {
        if let Some(neutral) = self.marks.get_mut(Mark::Neutral as usize) {
            *neutral &= !Bits::single(square);
            Tag::vacate(self.counters.tags_mut(), square);
        }
    }

    /// Takes a piece's marks off its square. Returns whether it had changed its kind.
    #[inline(always)]
    fn strip(&mut self, square: Square) -> bool {
        let is_changed = self.marks.get(Mark::Changed as usize).is_some_and(|changed| changed.contains(square));
        for mark in [Mark::UntilMoved, Mark::Changed] {
            if let Some(squares) = self.marks.get_mut(mark as usize) {
                *squares &= !Bits::single(square);
            }
        }
        Tag::vacate(self.counters.tags_mut(), square);
        is_changed
    }

    #[inline(always)]
    fn set_changed(&mut self, square: Square, is_changed: bool) {
        if let Some(changed) = self.marks.get_mut(Mark::Changed as usize).filter(|_| is_changed) {
            *changed |= Bits::single(square);
        }
    }

    #[inline(always)]
    fn set_hand(&mut self, piece: Piece, count: u8) {
        let old = std::mem::replace(&mut self.hands[piece.kind.index()][piece.side.index()], count);
        self.status.key ^= hand_key(piece, old) ^ hand_key(piece, count);
    }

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
        let (counters, tags) = (self.counters.as_ref().to_vec(), self.counters.tags().to_vec());
        Extras { hands: self.hands.to_vec(), marks, tags, counters, shared }
    }
}
