//! Passing the turn, keeping it, and counting its moves.
//!
//! Every move passes the turn. In a game whose turns may have several moves, it is then counted, the effect
//! `moves again` may take the passing back, and `close_move` looks at whether it did.

use super::{Counters, State};
use crate::hash::{made_key, turn_key};
use crate::label::{Mark, Tag};
use crate::{Bits, Side};

impl<const N: usize, const KINDS: usize, const MARKS: usize, const HAND: usize, C: Counters, const SHARED: usize>
    State<N, KINDS, MARKS, HAND, C, SHARED>
{
    /// The state in which the side to move has done nothing, and so ended its turn.
    pub fn passed(&self) -> Self {
        let mut state = self.clone();
        state.status.memory = 0;
        state.set_made(0);
        state.pass_turn();
        state
    }

    /// The moves that the turn under way has had.
    #[inline(always)]
    pub fn made(&self) -> u8 {
        self.status.made
    }

    /// Counts the move being played, once its piece has travelled. Only a game with `moves again` does so.
    #[inline(always)]
    pub fn count_move(&mut self) {
        self.set_made(self.status.made.saturating_add(1));
    }

    /// Gives the turn back to the side that has just moved, unless that has had as many moves as can be counted.
    #[inline(always)]
    pub fn move_again(&mut self) {
        let status = &mut self.status;
        // This undoes `pass_turn`, and only once if a move has the effect twice.
        if status.turn != status.mover && status.made < u8::MAX {
            status.move_number -= status.mover.index() as u32;
            status.turn = status.mover;
            status.key ^= turn_key(Side::Second);
        }
    }

    /// Begins the count anew if the move being played has ended its turn.
    #[inline(always)]
    pub fn close_move(&mut self) {
        if self.status.turn != self.status.mover {
            self.set_made(0);
        }
    }

    #[inline(always)]
    fn set_made(&mut self, made: u8) {
        self.status.key ^= made_key(self.status.made) ^ made_key(made);
        self.status.made = made;
    }

    /// Gives the turn to the other side, and lets the opponent's marks for one ply lapse.
    #[inline(always)]
    pub(super) fn pass_turn(&mut self) {
        // The marks of a turn's earlier moves are for the opponent to see.
        if self.status.made == 0 {
            if let Some(one_ply) = self.marks.get_mut(Mark::OnePly as usize) {
                *one_ply = Bits::EMPTY;
            }
            Tag::expire(self.counters.tags_mut());
        }
        let status = &mut self.status;
        // The number rises after the second side's move, whose index is 1.
        status.move_number = status.move_number.saturating_add(status.turn.index() as u32);
        status.mover = status.turn;
        status.turn = !status.turn;
        status.key ^= turn_key(Side::Second);
    }
}
