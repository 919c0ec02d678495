//! Piece-square tables: what each kind is worth on each square.
//!
//! A piece has its kind's value, and three adjustments:
//!
//! - It gains on a square from which it commands more than it does in the mean, and loses on one where it commands
//!   less.
//! - If it cannot go back, as a pawn cannot, it gains by its prospects: a promotion or a better square ahead.
//! - If it wins the game by reaching some square, it gains the more, the fewer moves it needs.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::KindSet;
use qigen_runtime::{Grid, Kind, Square, SquareSet};

use crate::mobility::{Mobility, Successor};
use crate::weights::{POINTS_PER_SQUARE, SQUARES, Valuation, rounded};

/// How much counts of the difference between what a piece commands from its square and in the mean. It is little for a
/// piece that can go back, since that one is not stuck with its square.
const REVERSIBLE_SHARE: f64 = 0.08;
const IRREVERSIBLE_SHARE: f64 = 0.4;

/// The share of a promotion's gain that counts one move before it.
const PROMOTION_PROSPECT: f64 = 0.12;
/// The share of the next square's higher value that is a prospect.
const SQUARE_PROSPECT: f64 = 0.5;
/// The share of a prospect that is left one move further from it.
const PROSPECT_DECAY: f64 = 0.55;

/// So many moves ahead a prospect or a goal is seen: enough to walk across the largest board.
const MAX_MOVES_AHEAD: usize = Grid::MAX;

/// The tables of one side, before rounding.
pub(crate) struct PieceSquares<'a> {
    model: &'a Model,
    mobility: &'a Mobility,
    /// By kind, and then by square.
    values: Vec<Vec<f64>>,
}

impl<'a> PieceSquares<'a> {
    /// The tables with the first two adjustments. `mobility` is that of their side.
    pub fn new(model: &'a Model, mobility: &'a Mobility, valuation: &Valuation) -> Self {
        let of_kind = |kind: Kind| {
            let mut values = by_mobility(mobility, valuation, kind);
            if !mobility.is_reversible(kind) {
                add_prospects(mobility, valuation, kind, &mut values);
            }
            values
        };
        Self { model, mobility, values: model.kinds().map(of_kind).collect() }
    }

    /// Draws `kinds`, and the kinds that can become them, towards the squares of `goal`.
    ///
    /// A piece that is n moves away gains `worth` / n^1.5. The distances come from a search backwards from the goal,
    /// breadth first. A piece on the goal counts as one move away.
    pub fn add_goal(&mut self, kinds: KindSet, goal: SquareSet, worth: f64) {
        // By kind: the squares from which it can get there in the moves so far, and those that have their gain.
        let mut near: Vec<SquareSet> =
            self.model.kinds().map(|kind| if kinds.contains(kind) { goal } else { SquareSet::EMPTY }).collect();
        let mut rewarded = vec![SquareSet::EMPTY; near.len()];
        for moves in 1..=MAX_MOVES_AHEAD {
            near = self.model.kinds().map(|kind| near[kind.index()] | self.origins_leading_into(&near, kind)).collect();
            let gain = worth / (moves as f64 * (moves as f64).sqrt());
            for (kind, values) in self.values.iter_mut().enumerate() {
                for square in near[kind] & !rewarded[kind] {
                    values[square.index()] += gain;
                }
            }
            rewarded.clone_from(&near);
        }
    }

    /// One kind's table as the search reads it, with 0 beyond the board.
    pub fn rounded_table(&self, kind: Kind) -> [i32; SQUARES] {
        let values = &self.values[kind.index()];
        std::array::from_fn(|square| values.get(square).copied().map_or(0, rounded))
    }

    /// The squares from which one move takes a kind into `wanted`, which has some squares for each kind that it may be.
    fn origins_leading_into(&self, wanted: &[SquareSet], kind: Kind) -> SquareSet {
        let is_wanted = |next: &Successor| wanted[next.kind.index()].contains(next.square);
        self.model
            .board
            .squares
            .filter(|origin: Square| self.mobility.successors(kind)[origin.index()].iter().any(is_wanted))
    }
}

/// By square: a kind's value, with a share of what it commands there beyond its mean.
fn by_mobility(mobility: &Mobility, valuation: &Valuation, kind: Kind) -> Vec<f64> {
    // The evaluation has a term of its own for the square of a vital piece.
    let share = if valuation.vital.contains(kind) {
        0.0
    } else if mobility.is_reversible(kind) {
        REVERSIBLE_SHARE
    } else {
        IRREVERSIBLE_SHARE
    };
    let value = valuation.values[kind.index()];
    let mean = valuation.derived[kind.index()];
    mobility.commanded(kind).iter().map(|commanded| value + share * (POINTS_PER_SQUARE * commanded - mean)).collect()
}

/// Adds to a kind's value on each square its prospect there: the most that any one of its moves leads towards.
///
/// A prospect depends on those of the next squares, so each round over the board carries it at least one move back.
fn add_prospects(mobility: &Mobility, valuation: &Valuation, kind: Kind, values: &mut [f64]) {
    let mut prospects = vec![0.0_f64; values.len()];
    for _ in 0..MAX_MOVES_AHEAD {
        for (origin, successors) in mobility.successors(kind).iter().enumerate() {
            let prospect_of = |next: &Successor| {
                let target = next.square.index();
                if next.kind == kind {
                    PROSPECT_DECAY * (prospects[target] + SQUARE_PROSPECT * (values[target] - values[origin]))
                } else {
                    PROMOTION_PROSPECT * (valuation.values[next.kind.index()] - valuation.values[kind.index()])
                }
            };
            prospects[origin] = successors.iter().map(prospect_of).fold(0.0, f64::max);
        }
    }
    for (value, prospect) in values.iter_mut().zip(prospects) {
        *value += prospect;
    }
}
