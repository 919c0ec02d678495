//! A second action in a turn: a piece that is put on a square of the player's choice, after the move.
//!
//! Placing the duck of duck chess is one, and so is gating in Seirawan chess. Both actions are one [`Move`].

use crate::label::TagId;
use crate::{Kind, Move, Square};

/// What a second action puts down, and where that comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SecondPiece {
    /// A kind of the mover's, or `None` for a neutral piece.
    pub kind: Option<Kind>,
    /// Which neutral piece it is, in a game with several.
    pub tag: Option<TagId>,
    /// Where the piece comes from.
    pub source: Source,
}

/// Where the piece of a second action comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The mover's hand.
    Hand,
    /// An endless supply.
    Supply,
    /// The board: any neutral pieces of its kind are lifted first.
    Board,
}

/// One second action: an index into the game's second pieces, and the square.
pub type SecondAction = (usize, Square);

/// How a [`Move`] holds its second action, in the 16 bits that it has for its action.
///
/// The lowest `shift` of those bits are the index of the first action. The bits above are 0 in a move without a second
/// action, and otherwise `1 + second_piece * area + square`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coding {
    shift: u32,
    area: u32,
}

impl Coding {
    /// The coding for a game with so many actions, second pieces and squares, or `None` if a move has no room for them.
    pub const fn new(actions: usize, second_pieces: usize, area: usize) -> Option<Self> {
        // Without second actions all the bits are the first action's, so that `first` changes no move.
        let shift = if second_pieces == 0 { u16::BITS } else { actions.next_power_of_two().ilog2() };
        let codes = 1 + second_pieces * area;
        if codes << shift > 1 << u16::BITS { None } else { Some(Self { shift, area: area as u32 }) }
    }

    /// The move without its second action.
    #[inline(always)]
    pub const fn first(self, mv: Move) -> Move {
        Move::from_bits(mv.to_bits() & u32::MAX >> (u16::BITS - self.shift))
    }

    /// A move's second action, if it has one.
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
