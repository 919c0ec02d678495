//! The lists that a [`Writer`] fills, and the changes that are made to a list once it is written.

use std::ops::Deref;

use super::Writer;
use crate::{Move, MoveList};

/// Memory for a list of moves: a [`MoveList`] on the stack, or a `Vec` for a game that can have too many for that.
pub trait Buffer: Deref<Target = [Move]> {
    /// Replaces the moves with those that `write` adds. The writer gets `room` slots: see
    /// [`room_for`](super::room_for).
    fn refill(&mut self, room: usize, write: impl FnOnce(&mut Writer<'_>));

    /// Empties the list.
    fn clear(&mut self);

    /// Keeps only the moves that pass a test, in their order.
    fn keep(&mut self, test: impl FnMut(Move) -> bool);
}

impl<const CAPACITY: usize> Buffer for MoveList<CAPACITY> {
    #[inline(always)]
    fn refill(&mut self, room: usize, write: impl FnOnce(&mut Writer<'_>)) {
        self.len = Writer::over(&mut self.moves[..room], write);
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    fn keep(&mut self, mut test: impl FnMut(Move) -> bool) {
        let moves = &mut **self;
        let mut kept = 0;
        // Each move is copied down whether or not it stays, so that no branch depends on the test.
        for index in 0..moves.len() {
            let mv = moves[index];
            moves[kept] = mv;
            kept += usize::from(test(mv));
        }
        self.len = kept;
    }
}

impl Buffer for Vec<Move> {
    #[inline(always)]
    fn refill(&mut self, room: usize, write: impl FnOnce(&mut Writer<'_>)) {
        Vec::clear(self);
        self.reserve(room);
        let len = Writer::over(&mut self.spare_capacity_mut()[..room], write);
        // SAFETY: the writer has initialised the first `len` spare slots. Those begin at 0, since the list was cleared.
        unsafe { self.set_len(len) }
    }

    #[inline(always)]
    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn keep(&mut self, mut test: impl FnMut(Move) -> bool) {
        self.retain(|&mv| test(mv));
    }
}

/// Applies a compulsion, such as a duty to capture: if any move obeys it, keeps only those that do.
#[inline(always)]
pub fn compel(moves: &mut impl Buffer, obeys: impl Fn(Move) -> bool) {
    if moves.iter().any(|&mv| obeys(mv)) {
        moves.keep(obeys);
    }
}

/// Adds second actions to a list of first ones.
///
/// `extend` is called once for each move, and pushes the forms of that move which have a second action. It returns
/// whether the move is legal without one too, and if not the move is taken off the list. The order of the list is not
/// kept.
#[inline(always)]
pub fn continue_moves(moves: &mut Vec<Move>, mut extend: impl FnMut(Move, &mut Vec<Move>) -> bool) {
    // Going backwards, whatever is pushed or swapped in lies at an index that has been visited already.
    for index in (0..moves.len()).rev() {
        if !extend(moves[index], moves) {
            moves.swap_remove(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::sink::{PlainSink, room_for};
    use crate::{Bits, Square};

    /// Writes so many sets, each with a move to all 64 squares of a word.
    fn add_full_sets(moves: &mut impl Buffer, room: usize, sets: u16) {
        moves.refill(room, |writer| {
            for action in 0..sets {
                writer.add(Square::new(0), Bits::<1>::ALL, action);
            }
        });
    }

    #[test]
    fn a_writer_takes_as_many_moves_as_it_has_room_for() {
        let mut moves = Vec::new();
        add_full_sets(&mut moves, room_for(128, 1), 2);
        assert_eq!(moves.len(), 128);
        assert_eq!(moves[127], Move::new(Square::new(0), Square::new(63), 1));
    }

    #[test]
    #[should_panic(expected = "bound on the moves is wrong")]
    fn a_writer_panics_before_it_overflows() {
        add_full_sets(&mut MoveList::<127>::default(), 127, 2);
    }
}
