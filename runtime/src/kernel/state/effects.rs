//! The effects that move a piece, bring it back, or give it to the other side.

use super::{Counters, Effect, Newcomer, State, Traits};
use crate::label::{Mark, Tag};
use crate::rules::PositionState;
use crate::{Bits, Kind, Piece, Side, Square};

/// An enemy that the move in hand has taken.
#[derive(Clone, Copy, Debug)]
pub struct Victim {
    pub kind: Kind,
    is_changed: bool,
    is_back: bool,
}

impl<const N: usize, const KINDS: usize, const MARKS: usize, const HAND: usize, C: Counters, const SHARED: usize>
    State<N, KINDS, MARKS, HAND, C, SHARED>
{
    /// Gives any piece on the square to the other side.
    #[inline(always)]
    pub fn convert(&mut self, square: Square) {
        if let Some((piece, is_changed)) = self.lift(square) {
            self.toggle(Piece::new(!piece.side, piece.kind), square);
            self.set_changed(square, is_changed);
        }
    }

    /// Moves each piece on some squares to the nearest square of its `room` that was empty before, and still is.
    pub fn send(&mut self, squares: Bits<N>, room: impl Fn(Square) -> Bits<N>, traits: &Traits<N, HAND>) {
        let mut free = traits.board & !self.occupied();
        for from in squares & self.occupied() {
            let Some(to) = traits.grid.nearest(from, (room(from) & free).resize(), self.mover()) else { continue };
            free.toggle(to);
            match self.lift(from) {
                Some((piece, is_changed)) => self.put(piece, to, is_changed),
                None => {
                    let tag = Tag::neutral_on(self.counters.tags(), from);
                    self.clear_neutral(from);
                    self.place(Newcomer::Neutral(tag), to, traits);
                }
            }
        }
    }

    /// What `side` would take on a square.
    pub fn victim_on(&self, square: Square, side: Side) -> Option<Victim> {
        let piece = self.piece_at(square).filter(|piece| piece.side != side)?;
        let is_changed = self.marks.get(Mark::Changed as usize).is_some_and(|changed| changed.contains(square));
        Some(Victim { kind: piece.kind, is_changed, is_back: false })
    }

    /// Puts the victim on the empty square of `room` that is nearest to `target`. It then leaves the mover's hand again.
    pub fn bring_back(
        &mut self,
        victim: &mut Victim,
        room: Bits<N>,
        target: Square,
        effect: Effect,
        traits: &Traits<N, HAND>,
    ) {
        let square = traits.grid.nearest(target, (room & traits.board & !self.occupied()).resize(), self.mover());
        let Some(square) = square.filter(|_| !victim.is_back) else { return };
        victim.is_back = true;
        self.put(Piece::new(!self.mover(), victim.kind), square, victim.is_changed);
        if HAND > 0 && effect.keeps {
            let prize = Piece::new(self.mover(), traits.in_hand[victim.kind.index()][usize::from(victim.is_changed)]);
            self.set_hand(prize, self.in_hand(prize).saturating_sub(1));
        }
    }
}
