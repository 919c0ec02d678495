//! Quiescence search: beyond the horizon, captures are played out until the position is calm.
//!
//! Without it, a line that ends in the middle of an exchange would be judged by half of that exchange.
//!
//! The side to move may *stand pat*: take the static evaluation in place of any capture, since it presumably has some
//! quiet move that keeps as much. It may not in check, where evasions are searched, nor in a game of shedding pieces
//! when all its moves are captures.

use qigen_runtime::Move;

use super::{MAX_PLY, Stopped, Window, Worker};
use crate::order::{Priority, Queued, victim_value};
use crate::points::{DECIDED, WON};

/// How many plies quiescence follows at most.
const MAX_QUIESCENCE_PLIES: i32 = 8;
/// Delta pruning takes a capture to gain at most so many times its victim's value, since the victim may go to the
/// mover's hand, and a margin in the evaluation's points besides.
const DELTA_FACTOR: i32 = 2;
const DELTA_MARGIN: i32 = 150;

impl Worker<'_> {
    /// The score of the position at `ply`, which lies `past_horizon` plies beyond the main search.
    pub(super) fn quiesce(&mut self, ply: usize, past_horizon: i32, mut window: Window) -> Result<i32, Stopped> {
        let in_check = self.game.gave_check();
        let side = self.side(ply);
        if !in_check && let Some(least) = self.lazy_cutoff(ply, window.beta) {
            return Ok(least);
        }
        // Out of check the moves are only counted, since standing pat will often spare listing any.
        let count = if in_check { self.queue_all_moves(ply, None) } else { self.game.position().count_moves() };
        if count == 0 {
            return Ok(self.final_score(ply));
        }
        self.note_move_count(ply, in_check, count);
        let stand_pat = self.static_evaluation(ply);
        let is_too_deep = past_horizon >= MAX_QUIESCENCE_PLIES || ply >= MAX_PLY;
        if is_too_deep || stand_pat >= window.beta && !in_check && !self.weights.sheds {
            return Ok(stand_pat);
        }

        let mut must_move = in_check;
        if !in_check {
            let captures = self.queue_captures(ply);
            must_move = self.weights.sheds && captures == count;
        }
        let mut best = if must_move { -WON } else { stand_pat };
        let mut previous_squares = None;
        while let Some(Queued { mv, priority }) = self.frames[ply].queue.pop(self.weights, side) {
            window.alpha = window.alpha.max(best);
            // Quiet evasions are searched only until one shows that the check is no mate.
            let has_escaped = in_check && priority.is_by_history() && best > -DECIDED;
            if window.alpha >= window.beta || has_escaped {
                break;
            }
            // Of a capture's forms, such as its promotions, the first stands for all.
            let squares = Some((mv.origin(), mv.target()));
            let is_another_form = previous_squares == squares;
            previous_squares = squares;
            if !must_move
                && (priority == Priority::LOSING_CAPTURE || is_another_form || self.is_futile(mv, stand_pat, window))
            {
                continue;
            }
            let search = |worker: &mut Self, window| worker.quiesce(ply + 1, past_horizon + 1, window);
            let score = self.with_move(ply, mv, |worker| worker.for_mover(ply, window, search))?;
            best = best.max(score);
        }
        Ok(best)
    }

    /// Delta pruning: whether a capture gains too little to reach the window. One with effects may gain anything.
    #[inline(always)]
    fn is_futile(&self, capture: Move, stand_pat: i32, window: Window) -> bool {
        let action = self.weights.action(capture);
        if action.has_effects {
            return false;
        }
        let victim = victim_value(self.weights, self.game.position(), capture);
        stand_pat + action.promotion_gain + DELTA_FACTOR * victim + DELTA_MARGIN <= window.alpha
    }
}
