//! One thread's walk through the tree of moves.
//!
//! `alpha_beta` searches to the depth of the iteration, and `quiescence` goes on from there until the position is calm.
//! This module has what the two share: the state of the walk, playing a move, listing moves, and evaluating.
//!
//! A *ply* counts moves from the root, and a *depth* counts the moves that are left to search. These always hold:
//!
//! - The game stands at the position of the ply being searched. Each move is taken back, even when a limit stops the
//!   search, so the caller gets its game back as it was.
//! - The frames up to that ply describe the positions on the way to it.
//! - A score is from the view of the side to move. The sides need not alternate, since a turn may have several moves,
//!   so only [`Worker::for_mover`] may turn a score round.

mod alpha_beta;
mod quiescence;

use std::collections::VecDeque;
use std::sync::atomic::Ordering;

use qigen_runtime::internal::is_spent;
use qigen_runtime::{Game, Move, Rules, Side, SquareSet, Variant};

use self::alpha_beta::Candidate;
use crate::evaluate::{Balance, Evaluator, MAX_FREEDOM, freedom};
use crate::order::{History, Queue};
use crate::points::{self, WON};
use crate::table::Table;
use crate::traffic::Traffic;
use crate::{Limits, Thought, Weights};

/// The length of the longest line that is searched.
pub(crate) const MAX_PLY: usize = 120;

/// What one thread keeps from search to search.
pub(crate) struct Memory {
    history: History,
    /// By ply. They are kept only so that a search need not allocate.
    frames: Vec<Frame>,
}

/// What the search keeps about the position at one ply.
#[derive(Default)]
struct Frame {
    /// Whether the side to move is the one that is not to move at the root.
    is_reply: bool,
    balance: Balance,
    /// How many moves the side to move has, or last had if it is in check.
    move_count: i32,
    /// The squares of the side that is not to move.
    enemies: SquareSet,
    /// The best line that has been found from this position.
    principal_variation: Vec<Move>,
    queue: Queue,
    /// The moves that were left for last because another thread was searching them.
    deferred: VecDeque<Candidate>,
}

/// One search under way on one thread.
pub(crate) struct Worker<'a> {
    game: &'a mut Game<Variant>,
    pub limits: Limits<'a>,
    weights: &'a Weights,
    evaluator: Evaluator<'a>,
    table: &'a Table,
    /// The moves that threads are busy with, or `None` if this thread searches alone.
    traffic: Option<&'a Traffic>,
    history: &'a mut History,
    frames: &'a mut [Frame],
    root: Root,
    /// The moves at the root that are left out, since better lines begin with them.
    pub excluded: Vec<Move>,
    /// How many moves have been played.
    pub nodes: u64,
}

/// The position that is searched, and how far its search has come.
struct Root {
    /// How many moves of the game led to it.
    game_length: usize,
    side: Side,
    /// The depth of the present iteration.
    depth: usize,
    /// The best move so far. When an iteration begins, it is the move to try first.
    best_move: Option<Move>,
    best_score: i32,
}

/// The range in which a position's exact score matters.
///
/// The side to move is already sure of `alpha` elsewhere, and its opponent can keep it from getting `beta`. A search
/// that returns `alpha` or less has *failed low*, and the true score is at most that. One that returns `beta` or more
/// has *failed high*, and the true score is at least that.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

/// A limit was reached, so the search under way has no score.
pub(crate) struct Stopped;

impl Memory {
    pub fn new() -> Self {
        let frames = std::iter::repeat_with(Frame::default).take(MAX_PLY + 2).collect();
        Self { history: History::new(), frames }
    }
}

impl Window {
    const FULL: Self = Self { alpha: -WON, beta: WON };

    /// The null window, which has no score inside it, and only asks whether a position is better than `alpha`.
    #[inline(always)]
    fn null_above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    #[inline(always)]
    fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    /// The same range from the opponent's view.
    #[inline(always)]
    fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

impl<'a> Worker<'a> {
    pub fn new(
        game: &'a mut Game<Variant>,
        limits: Limits<'a>,
        weights: &'a Weights,
        table: &'a Table,
        traffic: Option<&'a Traffic>,
        Memory { history, frames }: &'a mut Memory,
    ) -> Self {
        let evaluator = Evaluator::new(weights);
        // Killers belong to a ply, and the plies now count from another root.
        for frame in frames.iter_mut() {
            frame.queue.forget_killers();
        }
        frames[0].balance = evaluator.balance(game.position());
        let side = game.position().turn();
        let root = Root { game_length: game.moves().len(), side, depth: 0, best_move: None, best_score: 0 };
        Self { game, limits, weights, evaluator, table, traffic, history, frames, root, excluded: Vec::new(), nodes: 0 }
    }

    /// Searches the root to a depth, beginning with the move `first`.
    pub fn iterate(&mut self, depth: usize, first: Option<Move>) -> Result<(), Stopped> {
        self.root.depth = depth;
        self.root.best_move = first;
        match self.traffic {
            None => self.negamax::<false>(0, depth as i32, Window::FULL)?,
            Some(_) => self.negamax::<true>(0, depth as i32, Window::FULL)?,
        };
        Ok(())
    }

    /// The principal variation of the last iteration, or `None` if that was stopped before any move had a score.
    pub fn thought(&self) -> Option<Thought> {
        let line = &self.frames[0].principal_variation;
        if line.is_empty() {
            return None;
        }
        let score = points::to_public_score(self.root.best_score, self.weights.unit);
        Some(Thought { line: line.clone(), score, depth: self.root.depth, nodes: self.nodes })
    }
}

impl Worker<'_> {
    /// The side to move at a ply.
    #[inline]
    fn side(&self, ply: usize) -> Side {
        if self.frames[ply].is_reply { !self.root.side } else { self.root.side }
    }

    /// Plays a move of the position at `ply`, runs `search` on the new position, and takes the move back.
    ///
    /// This is the one place that counts nodes and heeds the limits.
    #[inline]
    fn with_move(
        &mut self,
        ply: usize,
        mv: Move,
        search: impl FnOnce(&mut Self) -> Result<i32, Stopped>,
    ) -> Result<i32, Stopped> {
        if self.nodes >= self.limits.nodes || self.limits.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return Err(Stopped);
        }
        self.nodes += 1;
        let frame = &self.frames[ply];
        let victim =
            if frame.enemies.contains(mv.target()) { self.game.position().piece_at(mv.target()) } else { None };
        self.game.play_unchecked(mv);
        // Without fuel the move may have been left unplayed.
        if is_spent() {
            self.game.undo();
            return Err(Stopped);
        }
        self.frames[ply + 1].balance =
            self.evaluator.update(&frame.balance, self.side(ply), mv, victim, self.game.position());
        self.frames[ply + 1].is_reply = self.game.turn() != self.root.side;
        let score = search(self);
        self.game.undo();
        score
    }

    /// Runs `search` on the position after the move of `ply`, and returns its score for the side that made that move.
    ///
    /// `window` is that side's too. Both are negated only if the turn has passed.
    #[inline]
    fn for_mover(
        &mut self,
        ply: usize,
        window: Window,
        search: impl FnOnce(&mut Self, Window) -> Result<i32, Stopped>,
    ) -> Result<i32, Stopped> {
        let moves_again = self.side(ply + 1) == self.side(ply);
        let (sign, window) = if moves_again { (1, window) } else { (-1, window.negated()) };
        Ok(sign * search(self, window)?)
    }

    /// Fills the queue of `ply` with all legal moves, with `first` at its head, and returns their number.
    #[inline]
    fn queue_all_moves(&mut self, ply: usize, first: Option<Move>) -> usize {
        let position = self.game.position();
        position.rules().list(position.state(), &SquareSet::ALL, &mut self.frames[ply].queue.moves);
        self.order_queue(ply, first)
    }

    /// Fills the queue of `ply` with the legal captures, and returns their number.
    #[inline]
    fn queue_captures(&mut self, ply: usize) -> usize {
        let position = self.game.position();
        position.rules().list_captures(position.state(), &mut self.frames[ply].queue.moves);
        self.order_queue(ply, None)
    }

    /// Orders the moves that have just been listed. Returns their number, with any that the root leaves out.
    fn order_queue(&mut self, ply: usize, first: Option<Move>) -> usize {
        let position = self.game.position();
        let side = self.side(ply);
        let Frame { queue, enemies, .. } = &mut self.frames[ply];
        let count = queue.moves.len();
        if ply == 0 {
            queue.moves.retain(|&mv| self.limits.allows(mv) && !self.excluded.contains(&mv));
        }
        *enemies = position.side(!side);
        queue.prioritise(self.weights, self.history, position, side, first);
        count
    }

    /// Lazy evaluation: a lower bound on the static evaluation, found without counting the legal moves.
    ///
    /// Returns `None` if the bound is below `wanted`, or cannot be trusted: the game may be over, or is one of shedding
    /// pieces, in which a side's next move is often forced.
    #[inline]
    fn lazy_cutoff(&self, ply: usize, wanted: i32) -> Option<i32> {
        let least = self.evaluator.score(&self.frames[ply].balance, self.side(ply)) - MAX_FREEDOM;
        if least < wanted || self.weights.sheds {
            return None;
        }
        let is_over = self.weights.ends_suddenly && self.game.position().count_moves() == 0;
        if is_over { None } else { Some(least) }
    }

    /// Notes in the frame of `ply` that its side has `count` moves, for [`Self::static_evaluation`].
    ///
    /// A side in check has few moves, but only for the moment. So it keeps its number from earlier in the line.
    #[inline]
    fn note_move_count(&mut self, ply: usize, in_check: bool, count: usize) {
        let side = self.side(ply);
        // Without an earlier number it takes its opponent's, so that neither side counts as freer.
        let earlier =
            if in_check { self.last_move_count(ply, side).or_else(|| self.last_move_count(ply, !side)) } else { None };
        self.frames[ply].move_count = earlier.unwrap_or(count as i32);
    }

    /// How many moves `side` had when it was last to move before `ply`, or `None` if it has not been since the root.
    #[inline]
    fn last_move_count(&self, ply: usize, side: Side) -> Option<i32> {
        let last = (0..ply).rfind(|&earlier| self.side(earlier) == side)?;
        Some(self.frames[last].move_count)
    }

    /// The value of the position as it stands. Its number of moves must have been noted.
    ///
    /// The opponent's moves are not counted anew: its number is the one from its last turn in the line.
    #[inline]
    fn static_evaluation(&self, ply: usize) -> i32 {
        let side = self.side(ply);
        let frame = &self.frames[ply];
        let enemy_count = self.last_move_count(ply, !side).unwrap_or(frame.move_count);
        self.evaluator.score(&frame.balance, side) + freedom(frame.move_count, enemy_count)
    }

    /// The score of a position without moves. If no ending speaks of it, nobody wins.
    fn final_score(&self, ply: usize) -> i32 {
        let result = self.game.position().result();
        result.map_or(0, |result| points::of_result(result, self.side(ply), WON - ply as i32))
    }
}
