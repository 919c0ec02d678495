//! Moves all the pieces of a kind at once, by shifting their set, as chess programs do with pawns.
//!
//! The routes are sorted by their *step*: how far the target is from the origin, and likewise the one square that the
//! route may pass. Each step becomes a [`Shift`], whose mask of origins keeps a piece from wrapping round the board's
//! edge. A white pawn in chess has these:
//!
//! | Step | Added to the square's index | Must be empty on the way | Origins |
//! |---|---|---|---|
//! | Forward | 8 | | |
//! | Two forward | 16 | 8 | The second rank |
//! | Capture to the left | 7 | | Not the a-file |
//! | Capture to the right | 9 | | Not the h-file |

use std::collections::BTreeMap;

use qigen_rules_dsl::model::{Condition, Vector};
use qigen_runtime::{Kind, Side, Square, SquareSet};

use super::Planner;
use super::fans::bytes_of;
use super::parts::{Draft, Goal};
use crate::{Landing, Shift, Sided};

/// A shift costs the same however many pieces it moves, so it pays only for a kind that starts with so many.
const MIN_PIECES: usize = 4;
/// Each step costs a shift of its own. With more steps than this, a table's row for each piece is faster.
const MAX_SHIFTS: usize = 5;
/// A step from so few squares is a special one, such as that along a palace's diagonal.
const MAX_RARE_ORIGINS: usize = 4;

/// A step as the first side sees it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    to_target: Vector,
    /// The way to the square that must be empty, if the route passes one.
    to_gate: Option<Vector>,
    /// An index into the drafts.
    draft: usize,
}

impl Planner<'_> {
    /// A kind's moves as shifts, or none if that would not be exact or would not pay.
    pub(super) fn shifts(&mut self, kind: Kind, drafts: &[Draft]) -> Vec<Shift> {
        let pieces = self.pieces_at_start(kind);
        if pieces < MIN_PIECES || !drafts.iter().all(can_be_shifted) {
            return Vec::new();
        }
        let steps = self.steps(drafts);
        // Two steps to one target might give one move twice. The map's order makes them neighbours.
        let repeats = steps.keys().zip(steps.keys().skip(1)).any(|(a, b)| a.to_target == b.to_target);
        if steps.len() > MAX_SHIFTS || repeats || steps.keys().any(|step| self.is_too_far(step)) {
            return Vec::new();
        }
        steps.into_iter().map(|(step, origins)| self.shift(&step, origins, &drafts[step.draft], pieces)).collect()
    }

    /// The shift for one step of a draft, for a kind that starts with so many `pieces`.
    fn shift(&mut self, step: &Step, origins: Sided<SquareSet>, draft: &Draft, pieces: usize) -> Shift {
        self.store.name_after(&draft.name);
        let (landing, mask) = self.landing(draft.needs.goal);
        let delta = self.deltas(step.to_target);
        let target_bytes = [0, 1].map(|side| bytes_of(origins[side].shift(delta[side])));
        // Writing a byte of targets at once takes about as long as writing one move. Captures are few.
        let is_crowd = landing != Landing::Enemy && target_bytes.iter().all(|bytes| bytes.len() < pieces);
        Shift {
            origins: self.store.zone("origins", origins),
            is_rare: origins.iter().all(|origins| origins.len() <= MAX_RARE_ORIGINS),
            delta,
            gate: step.to_gate.map(|gate| self.deltas(gate)),
            landing,
            mask,
            crowd: is_crowd.then_some(target_bytes),
        }
    }

    /// Whether a step needs a shift by a whole word or more, which a set cannot do.
    fn is_too_far(&self, step: &Step) -> bool {
        let exceeds_word = |vector| self.deltas(vector).iter().any(|delta| delta.unsigned_abs() >= u64::BITS);
        exceeds_word(step.to_target) || step.to_gate.is_some_and(exceeds_word)
    }

    /// How many pieces of a kind the side that has more of them begins with.
    fn pieces_at_start(&self, kind: Kind) -> usize {
        let pieces = || self.model.diagram.pieces().filter(|(_, piece)| piece.kind == kind);
        let [first, second] = Side::BOTH.map(|side| pieces().filter(|(_, piece)| piece.side == side).count());
        first.max(second)
    }

    /// Each step, with the squares from which it may be taken.
    fn steps(&self, drafts: &[Draft]) -> BTreeMap<Step, Sided<SquareSet>> {
        let mut steps: BTreeMap<Step, Sided<SquareSet>> = BTreeMap::new();
        for (index, draft) in drafts.iter().enumerate() {
            for side in Side::BOTH {
                for route in draft.routes.of(side) {
                    let towards = |square| self.as_seen_by(side, self.displacement(route.origin, square));
                    let to_gate = route.clear.first().map(towards);
                    let step = Step { to_target: towards(route.target), to_gate, draft: index };
                    steps.entry(step).or_default()[side.index()] |= SquareSet::single(route.origin);
                }
            }
        }
        steps
    }

    /// How far apart two squares are in a set, whatever the board's shape: as if it were flat, with its layers end to
    /// end.
    fn displacement(&self, from: Square, to: Square) -> Vector {
        let files = self.model.board.grid.files() as i32;
        let [from, to] = [from, to].map(|square| square.index() as i32);
        Vector::new(to % files - from % files, to / files - from / files)
    }

    /// What each side's form of a step adds to a square's index.
    fn deltas(&self, step: Vector) -> Sided<i32> {
        let files = self.model.board.grid.files() as i32;
        Side::BOTH.map(|side| self.as_seen_by(side, step)).map(|step| step.ranks * files + step.files)
    }

    /// Turns the first side's form of a step into this side's, or back again.
    fn as_seen_by(&self, side: Side, step: Vector) -> Vector {
        match side {
            Side::First => step,
            Side::Second if self.model.board.rotated => Vector::new(-step.files, -step.ranks),
            Side::Second => Vector::new(step.files, -step.ranks),
        }
    }
}

/// Whether a draft's moves are unconditional steps that pass at most one square, which must be empty.
fn can_be_shifted(draft: &Draft) -> bool {
    matches!(draft.needs.goal, Goal::Travel(_))
        && draft.needs.guard == Condition::Always(true)
        && draft.routes.iter().all(|route| route.screens.is_empty() && route.clear.len() <= 1)
}
