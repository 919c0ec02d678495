//! The choice of the one move that stands for a pass.
//!
//! A pass is written as a move from a piece's square to that same square, and a rule may give one to many pieces. All
//! lead to the same position, so a list of moves must hold only one of them, and every back end must pick the same.

use super::Sink;
use crate::{Bits, Move, Square};

/// Collects the legal passes of a position, and keeps one: a royal piece's, or else that of the lowest square.
#[derive(Debug, Default)]
pub struct Pass(Option<Offer>);

/// One piece's legal pass.
///
/// `repr(C)` keeps the fields in this order. In the order that rustc would choose, the generator takes more
/// instructions to test whether there is an offer.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Offer {
    /// Whether the piece is not royal.
    is_common: bool,
    square: Square,
    action: u16,
}

impl Offer {
    /// The three fields as one number, so that one comparison orders two offers. The lower one is preferred.
    #[inline(always)]
    fn order(self) -> u32 {
        const SQUARE_SHIFT: u32 = u16::BITS;
        const COMMON_SHIFT: u32 = SQUARE_SHIFT + u8::BITS;
        u32::from(self.is_common) << COMMON_SHIFT
            | (self.square.index() as u32) << SQUARE_SHIFT
            | u32::from(self.action)
    }
}

impl Pass {
    /// Notes that the piece on `square` may pass, by this action.
    #[inline(always)]
    pub fn offer(&mut self, is_royal: bool, square: Square, action: u16) {
        let offer = Offer { is_common: !is_royal, square, action };
        if self.0.is_none_or(|best| offer.order() < best.order()) {
            self.0 = Some(offer);
        }
    }

    /// Hands the chosen pass to a sink, if any was offered and its square is among the `wanted` targets.
    #[inline(always)]
    pub fn add_to<const N: usize>(self, sink: &mut impl Sink<N>, wanted: Bits<N>) {
        if let Some(Offer { square, action, .. }) = self.0
            && !(Bits::single(square) & wanted).is_empty()
        {
            sink.add_move(Move::new(square, square, action));
        }
    }
}
