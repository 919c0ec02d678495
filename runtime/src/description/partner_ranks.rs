//! The ranks on which partner moves such as castling are made, laid out so that a FEN's third field is quick to read.

use crate::data::Data;
use crate::{Kind, Side};

/// A rank on which one side's pieces of one kind may meet some partners: in chess, the first rank for White's king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartnerMoveRank {
    pub side: Side,
    /// The index of the rank's first square.
    pub first_square: usize,
    /// The kind that makes the move.
    pub leader: Kind,
    /// A bit for each kind that may be met.
    pub partners: u64,
    /// Whether the leader needs a mark of its own, besides its partner's.
    pub leader_needs_mark: bool,
    /// A bit for each file on which a partner may be met.
    pub files: u64,
}

impl PartnerMoveRank {
    /// All such ranks of a game. Pairings that differ only in their files, as the two ways to castle do, share one.
    pub fn all(game: &Data) -> Vec<Self> {
        let mut ranks: Vec<Self> = Vec::new();
        for pairing in &game.stores.pairings {
            let partners = pairing.partners.iter().fold(0, |kinds, kind| kinds | 1 << kind.index());
            for side in Side::BOTH {
                for square in pairing.squares[side.index()] {
                    let file = game.grid.file(square);
                    let rank = Self {
                        side,
                        first_square: square.index() - file,
                        leader: pairing.kind,
                        partners,
                        leader_needs_mark: pairing.leader_needs_mark,
                        files: 1 << file,
                    };
                    match ranks.iter_mut().find(|known| Self { files: rank.files, ..**known } == rank) {
                        Some(known) => known.files |= rank.files,
                        None => ranks.push(rank),
                    }
                }
            }
        }
        ranks
    }
}
