//! A second action in a turn: a piece that is put on a square of the player's choice, after the move.

use crate::label::TagId;
use crate::{Kind, Move, Square};

/// What a second action puts down, and where that comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SecondPiece {
    /// A kind of the mover's, or none for a neutral piece.
    pub kind: Option<Kind>,
    /// Which neutral piece it is, in a game with several.
    pub tag: Option<TagId>,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Hand,
    /// An endless one.
    Supply,
    /// Each neutral piece of its kind that is there is lifted first.
    Board,
}

/// One second action: an index into the game's second pieces, and the square.
pub type SecondAction = (usize, Square);

/// How a [`Move`] holds its second action: as a number above the `shift` bits of its first action's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coding {
    shift: u32,
    area: u32,
}

impl Coding {
    /// That of a game with so many actions, second pieces and squares, if a move has room for them.
    pub const fn new(actions: usize, second_pieces: usize, area: usize) -> Option<Self> {
        let shift = if second_pieces == 0 { u16::BITS } else { actions.next_power_of_two().ilog2() };
        if (1 + second_pieces * area) << shift > 1 << u16::BITS {
            None
        } else {
            Some(Self { shift, area: area as u32 })
        }
    }

    /// The move without its second action.
    #[inline(always)]
    pub const fn first(self, mv: Move) -> Move {
        Move::from_bits(mv.to_bits() & u32::MAX >> (u16::BITS - self.shift))
    }

    #[inline(always)]
    pub fn second_action(self, mv: Move) -> Option<SecondAction> {
        let code = (mv.action() as u32 >> self.shift).checked_sub(1)?;
        Some(((code / self.area) as usize, Square::new((code % self.area) as u8)))
    }

    /// Adds a second action to a move that has none.
    #[inline(always)]
    pub fn join(self, first: Move, (second_piece, square): SecondAction) -> Move {
        let code = 1 + second_piece as u32 * self.area + square.index() as u32;
        Move::from_bits(first.to_bits() | code << self.shift << u16::BITS)
    }
}
