//! What the runtime needs to write eight moves at a time: the fans of pieces, and the bytes of crowds.
//!
//! A piece's *fan* lists all the moves that it could have from its square, in *blades* of eight. A *crowd* is a set of
//! targets so dense that each byte of it is written at once. See the runtime's `kernel/fan.rs` and `kernel/blade.rs`.

use std::ops::Range;

use qigen_runtime::internal::{BLADE_WIDTH, MAX_BLADES};
use qigen_runtime::{Move, Side, Square, SquareSet};

use super::Planner;
use super::indices::Packing;
use super::parts::Draft;
use super::routes::pay_for;
use crate::{Fans, Named, Sided};

/// A blade keeps only the two ends of each move, which are its low two bytes.
const BLADE_BYTES: usize = BLADE_WIDTH * size_of::<u16>();

impl Planner<'_> {
    /// The fans of the pieces that have these moves, unless they are too large.
    pub(super) fn fans(&mut self, drafts: &[Draft]) -> Option<Named<Sided<Fans>>> {
        let targets = Side::BOTH.map(|side| {
            let mut by_origin = vec![SquareSet::EMPTY; self.store.rows()];
            for route in drafts.iter().flat_map(|draft| pay_for(draft.routes.of(side))) {
                by_origin[route.origin.index()] |= SquareSet::single(route.target);
            }
            by_origin
        });
        // All the rows are as long as the largest fan.
        let blades = targets.iter().flatten().map(|targets| targets.len().div_ceil(BLADE_WIDTH)).max()?;
        if blades > MAX_BLADES {
            return None;
        }
        let tables = targets.map(|by_origin| {
            let rows = (0..=u8::MAX).map(Square::new).zip(by_origin);
            let mut bytes: Vec<u8> = rows.flat_map(|(origin, targets)| self.fan(origin, targets, blades)).collect();
            // The runtime reads each row as if it had the most blades, so the last one needs padding.
            bytes.extend([0; MAX_BLADES * BLADE_BYTES]);
            Fans { rows: self.store.table(&bytes), blades }
        });
        Some(self.store.fans(tables))
    }

    /// One origin's row of the table: the masks that pack its targets, and then its moves, padded to so many blades.
    fn fan(&self, origin: Square, targets: SquareSet, blades: usize) -> Vec<u8> {
        let masks = Packing { squares: targets, offset: 0 }.mask_row(self.store.words);
        let mut ends: Vec<u16> =
            targets.into_iter().map(|target| Move::new(origin, target, 0).to_bits() as u16).collect();
        ends.resize(blades * BLADE_WIDTH, 0);
        let mut row: Vec<u8> = masks.into_iter().flatten().flat_map(u64::to_le_bytes).collect();
        row.extend(ends.into_iter().flat_map(u16::to_le_bytes));
        row
    }
}

/// The bytes of a set from the first that has one of these squares to the last.
pub(super) fn bytes_of(squares: SquareSet) -> Range<usize> {
    let byte = |square: Square| square.index() / BLADE_WIDTH;
    let start = squares.first().map_or(0, byte);
    let end = squares.into_iter().last().map_or(0, |last| byte(last) + 1);
    start..end
}
