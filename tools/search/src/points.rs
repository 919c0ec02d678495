//! The scale of scores inside the search. A score is always from the view of the side to move.
//!
//! | Points | Meaning |
//! |---|---|
//! | `WON - n` | An `end` gives this side the game, `n` plies from the root |
//! | `CLAIMED - n` | A claim gives it the game, `n` plies from the root |
//! | up to `DECIDED` | An estimate, in the points of [`Weights`](crate::Weights). A draw is 0 |
//!
//! A loss is the negative of a win. Since the plies are taken off, the search prefers a quick win and a slow loss.

use std::cmp::Reverse;

use qigen_runtime::{GameResult, Side};

use crate::Score;

/// The score of a win at the root, and so a bound on all scores.
pub(crate) const WON: i32 = 2_000_000_000;
/// The score of a win by a claim at the root. It is less sure than a win, since a cycle is only foreseen to go on.
pub(crate) const CLAIMED: i32 = 1_900_000_000;
/// Every win scores more than this, however many plies away it is, and every estimate less.
pub(crate) const DECIDED: i32 = CLAIMED - 1000;
/// What the whole of a split point would be worth: a large advantage, but not a win.
const WHOLE_SPLIT_POINT: f64 = 2000.0;

/// The score of a game's result for `side`, where a win is worth `win`.
pub(crate) fn of_result(result: GameResult, side: Side, win: i32) -> i32 {
    match result {
        GameResult::Win(winner) if winner == side => win,
        GameResult::Win(_) => -win,
        GameResult::Split { .. } => {
            result.score(side).map_or(0, |share| ((2.0 * share - 1.0) * WHOLE_SPLIT_POINT) as i32)
        }
        // A draw, or a game that goes to the arbiter. The enum is not exhaustive.
        _ => 0,
    }
}

/// A score found at `ply`, as the transposition table keeps it.
///
/// The same position may come up at another ply, so there a win counts its plies from that position, not from the root.
pub(crate) fn to_table(score: i32, ply: usize) -> i32 {
    nearer_by(score, ply as i32)
}

/// A score from the transposition table, for a position at `ply`. This undoes [`to_table`].
pub(crate) fn from_table(score: i32, ply: usize) -> i32 {
    nearer_by(score, -(ply as i32))
}

/// The score of a win or a loss that comes so many plies sooner. An estimate stays as it is.
fn nearer_by(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}

/// A score at the root, as callers see it. `unit` is the value of the cheapest piece.
pub(crate) fn to_public_score(score: i32, unit: i32) -> Score {
    let plies = (WON - score.abs()) as usize;
    if score > CLAIMED {
        Score::Win(Reverse(plies))
    } else if score < -CLAIMED {
        Score::Loss(plies)
    } else {
        let hundredths = i64::from(score) * 100 / i64::from(unit);
        let most = i64::from(Score::MAX_ESTIMATE);
        Score::Estimate(hundredths.clamp(-most, most) as i32)
    }
}
