//! The first step of playing a move, which carries its piece, and the ways in which pieces are taken and placed.

use super::{Counters, Lifted, State};
use crate::bits::WORD_BITS;
use crate::hash::piece_key;
use crate::label::{Label, Mark, TagId};
use crate::rules::PositionState;
use crate::second_action::{SecondPiece, Source};
use crate::{Bits, Grid, Kind, Move, Piece, Square};

/// What an action does to the piece that moves, and to the one that it takes.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// The kind that moves, or is dropped.
    pub kind: Kind,
    /// The kind that stands on the target afterwards. It differs from `kind` if the piece promotes or otherwise
    /// changes.
    pub lands: Kind,
    /// Whether the piece comes from off the board.
    pub drops: bool,
    /// Whether a drop comes from the endless supply, and not from the hand.
    pub is_supplied: bool,
    /// Whether the piece gains [`Mark::Changed`].
    pub changes: bool,
    /// Whether the enemies that the move takes go to the mover's hand.
    pub keeps: bool,
    /// Whether the move sets the halfmove clock to 0, even if it captures nothing.
    pub resets_clock: bool,
    /// The bits of the memory that name this move.
    pub memory: u32,
}

/// A piece that an effect brings to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Newcomer {
    /// A piece of the side that has just moved.
    Own(Kind),
    /// A piece of the other side.
    Enemy(Kind),
    /// A neutral piece, with its tag in a game that has several kinds of those.
    Neutral(Option<TagId>),
}

/// What playing a move needs to know of the game.
#[derive(Debug)]
pub struct Traits<const N: usize, const HAND: usize> {
    /// The shape of the board, by which an effect finds the nearest square.
    pub grid: Grid,
    /// The squares that are not holes.
    pub board: Bits<N>,
    /// By kind: what it is in a hand, without [`Mark::Changed`] and with it.
    pub in_hand: [[Kind; 2]; HAND],
}

impl<const N: usize, const HAND: usize> Traits<N, HAND> {
    /// The kind that a captured piece is in a hand.
    #[inline(always)]
    pub(super) fn kind_in_hand(&self, kind: Kind, is_changed: bool) -> Kind {
        self.in_hand[kind.index()][usize::from(is_changed)]
    }
}

impl SecondPiece {
    /// The piece that the second action brings to the board.
    #[inline(always)]
    pub fn newcomer(self) -> Newcomer {
        self.kind.map_or(Newcomer::Neutral(self.tag), Newcomer::Own)
    }
}

impl<const N: usize, const KINDS: usize, const MARKS: usize, const HAND: usize, C: Counters, const SHARED: usize>
    State<N, KINDS, MARKS, HAND, C, SHARED>
{
    /// Whether the side to move has the piece where the move begins: on its origin, in the hand, or in the supply.
    pub fn can_begin(&self, mv: Move, effect: Effect) -> bool {
        let side = self.turn();
        match effect.drops {
            true => mv.origin() == mv.target() && (effect.is_supplied || self.held(side, effect.kind) > 0),
            false => (self.kind(effect.kind) & self.army(side)).contains(mv.origin()),
        }
    }

    /// Moves the piece or drops it from the hand, takes what stands on the target, and passes the turn. Returns whether
    /// it captured an enemy.
    ///
    /// # Panics
    ///
    /// If the piece is not there, or the target is not on the board: either would break the invariant.
    #[inline(always)]
    pub fn travel(&mut self, mv: Move, effect: Effect, traits: &Traits<N, HAND>) -> bool {
        let piece = Piece::new(self.turn(), effect.kind);
        let (origin, target) = (mv.origin(), mv.target());
        let (from, to) = (Bits::single(origin), Bits::single(target));
        // The constant lets the optimiser leave drops out of a game without hands.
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
        // `take` captures for the side that has just moved, which is why the turn has passed already.
        let captured = !(self.armies() & to).is_empty() && self.take(target, effect, traits);
        self.toggle(Piece::new(piece.side, effect.lands), target);
        self.set_changed(target, is_changed);
        captured
    }

    /// The short way to play a move that only carries its piece to an empty square, as most moves do.
    ///
    /// Returns whether it has played the move. If the piece is not there, or the square is not empty, it changes
    /// nothing, and the caller must go the long way, by [`State::travel`].
    #[inline(always)]
    pub fn travel_quietly(&mut self, mv: Move, kind: Kind, traits: &Traits<N, HAND>) -> bool {
        let piece = Piece::new(self.turn(), kind);
        let (origin, target) = (mv.origin(), mv.target());
        if origin.index() >= WORD_BITS * N || target.index() >= WORD_BITS * N {
            return false;
        }
        // This changes nothing, but tells the optimiser that the squares are within the words.
        let within = |square: Square| Square::new((square.index() % (WORD_BITS * N)) as u8);
        let (origin, target) = (within(origin), within(target));
        let of_kind = &self.kinds[kind.index()];
        let army = &self.sides[piece.side.index()];
        // These tests seldom fail, so `&` and `|` join them into one branch.
        let is_there = of_kind.contains(origin) & army.contains(origin);
        let is_occupied =
            self.sides[0].contains(target) | self.sides[1].contains(target) | self.neutral().contains(target);
        if !is_there | is_occupied | !traits.board.contains(target) {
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

    /// Plays a partner move, such as castling, and passes the turn. The piece goes to the first of the `landings`, and
    /// its partner, which stands on the target, to the second.
    ///
    /// # Panics
    ///
    /// If either piece is not there.
    pub fn meet(&mut self, mv: Move, effect: Effect, landings: [Square; 2]) {
        // Both are lifted first, since either may land where the other stood.
        let both = self.lift(mv.origin()).zip(self.lift(mv.target()));
        let (leader, partner) = both.expect("the move is not one of this position");
        let [leader_landing, partner_landing] = landings;
        let piece = Piece::new(leader.piece.side, effect.lands);
        self.put(Lifted { piece, is_changed: leader.is_changed || effect.changes }, leader_landing);
        self.put(partner, partner_landing);
        self.pass_turn();
    }

    /// Takes any piece on the square off the board, for the side that has just moved. Returns whether it was an enemy.
    #[inline(always)]
    pub fn take(&mut self, square: Square, effect: Effect, traits: &Traits<N, HAND>) -> bool {
        let Some(Lifted { piece: victim, is_changed }) = self.lift(square) else {
            self.clear_neutral(square);
            return false;
        };
        let is_enemy = victim.side != self.mover();
        if HAND > 0 && effect.keeps && is_enemy {
            let prize = Piece::new(!victim.side, traits.kind_in_hand(victim.kind, is_changed));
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
                if let Some(neutrals) = self.marks.get_mut(Mark::Neutral as usize) {
                    neutrals.toggle(square);
                }
                if let Some(tag) = tag {
                    self.counters.tags_mut()[tag.index()].squares.toggle(square);
                }
            }
        }
    }

    /// Plays a second action: takes its piece from where that comes from, and puts it on `square`.
    #[inline(always)]
    pub fn follow(&mut self, second_piece: SecondPiece, square: Square, traits: &Traits<N, HAND>) {
        match second_piece.source {
            Source::Hand => {
                if HAND > 0
                    && let Some(kind) = second_piece.kind
                {
                    let piece = Piece::new(self.mover(), kind);
                    self.set_hand(piece, self.in_hand(piece).saturating_sub(1));
                }
            }
            Source::Board => {
                if MARKS > Mark::Neutral as usize {
                    let label = Label::neutral(second_piece.tag);
                    // A neutral piece with a tag is in two sets: its tag's, and that of all the neutral pieces.
                    self.unmark(Label::NEUTRAL, self.labelled(label));
                    self.unmark(label, Bits::ALL);
                }
            }
            Source::Supply => {}
        }
        self.place(second_piece.newcomer(), square, traits);
    }
}
