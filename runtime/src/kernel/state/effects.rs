//! The effects that move a piece, bring it back, or give it to the other side.

use super::{Counters, Effect, Lifted, Newcomer, State, Traits};
use crate::label::Tag;
use crate::rules::PositionState;
use crate::{Bits, Kind, Piece, Side, Square};

/// An enemy that the move being played has taken, which an effect may bring back, as in Circe.
#[derive(Clone, Copy, Debug)]
pub struct Victim {
    /// The kind that it was on the board.
    pub kind: Kind,
    /// Whether it bore [`Mark::Changed`](crate::label::Mark::Changed).
    is_changed: bool,
    /// Whether an effect has brought it back already, which can happen only once.
    is_back: bool,
}

impl<const N: usize, const KINDS: usize, const MARKS: usize, const HAND: usize, C: Counters, const SHARED: usize>
    State<N, KINDS, MARKS, HAND, C, SHARED>
{
    /// Gives any piece on the square to the other side.
    #[inline(always)]
    pub fn convert(&mut self, square: Square) {
        if let Some(Lifted { piece, is_changed }) = self.lift(square) {
            self.toggle(Piece::new(!piece.side, piece.kind), square);
            self.set_changed(square, is_changed);
        }
    }

    /// Moves each piece on some squares to the nearest square of its `room` that was empty before the effect, and still
    /// is. A piece that finds none stays where it is.
    pub fn send(&mut self, squares: Bits<N>, room: impl Fn(Square) -> Bits<N>, traits: &Traits<N, HAND>) {
        let mut free = traits.board & !self.occupied();
        for from in squares & self.occupied() {
            let Some(to) = traits.grid.nearest(from, (room(from) & free).resize(), self.mover()) else { continue };
            free.toggle(to);
            match self.lift(from) {
                Some(lifted) => self.put(lifted, to),
                // The square is occupied, so its piece is a neutral one.
                None => {
                    let tag = Tag::neutral_on(self.counters.tags(), from);
                    self.clear_neutral(from);
                    self.place(Newcomer::Neutral(tag), to, traits);
                }
            }
        }
    }

    /// The enemy of `side` on a square, if one stands there. It must be asked for before the piece is taken.
    pub fn victim_on(&self, square: Square, side: Side) -> Option<Victim> {
        let piece = self.piece_at(square).filter(|piece| piece.side != side)?;
        Some(Victim { kind: piece.kind, is_changed: self.is_changed(square), is_back: false })
    }

    /// Puts the victim on the empty square of `room` that is nearest to `target`, if there is one. If the capture put
    /// the victim in the mover's hand, it leaves that again.
    pub fn bring_back(
        &mut self,
        victim: &mut Victim,
        room: Bits<N>,
        target: Square,
        effect: Effect,
        traits: &Traits<N, HAND>,
    ) {
        let free = room & traits.board & !self.occupied();
        let Some(square) = traits.grid.nearest(target, free.resize(), self.mover()) else { return };
        if victim.is_back {
            return;
        }
        victim.is_back = true;
        self.put(Lifted { piece: Piece::new(!self.mover(), victim.kind), is_changed: victim.is_changed }, square);
        if HAND > 0 && effect.keeps {
            let prize = Piece::new(self.mover(), traits.kind_in_hand(victim.kind, victim.is_changed));
            self.set_hand(prize, self.in_hand(prize).saturating_sub(1));
        }
    }
}
