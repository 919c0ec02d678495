//! The main search: principal variation search, which is fail-soft alpha-beta in negamax form.
//!
//! A position's first move is searched with the whole window. Each later move is expected to be worse, so a null window
//! is used to prove that cheaply, and the move is searched again only if the proof fails. So most nodes have a null
//! window. The others may lie on the principal variation, and take no cutoff from the table, which would cut it short.
//!
//! | Technique | Where | What it does |
//! |---|---|---|
//! | Check extension | In check | Searches one ply deeper |
//! | Reverse futility pruning | Null window, near the horizon | Fails high if the evaluation is far above `beta` |
//! | Transposition table cutoff | Null window | Takes the score of an earlier search that was deep enough |
//! | Late move reduction | Quiet moves late in the order | Searches less deeply, and again if the move proves good |
//! | Killers and history | After a quiet move's search | Improves the order of later positions; see [`crate::order`] |
//!
//! No move is pruned unplayed, since the evaluation knows too little of a new rule's moves for that. Nor is there null
//! move pruning, which assumes that to move is better than to pass: that is not so in every game.

use std::sync::PoisonError;

use qigen_runtime::{Move, Side};

use super::{Frame, MAX_PLY, Stopped, Window, Worker};
use crate::order::{Priority, Queued};
use crate::points::{self, CLAIMED, DECIDED, WON};
use crate::table::{Bound, Entry};
use crate::traffic::Traffic;

/// The greatest depth at which reverse futility pruning applies.
const MAX_FUTILITY_DEPTH: i32 = 3;
/// What the opponent's quiet moves are taken to gain at most for each ply that is left, in the evaluation's points.
const FUTILITY_MARGIN: i32 = 150;

/// A quiet move is reduced by one ply if so many moves come before it, and the depth is at least so great.
const LATE_INDEX: usize = 2;
const LATE_DEPTH: i32 = 2;
/// In a null window it is reduced by two plies if it meets these as well.
const VERY_LATE_INDEX: usize = 6;
const VERY_LATE_DEPTH: i32 = 3;

/// What a quiet move's history gains when it causes a cutoff, and loses when it does not, times the depth squared.
const CUTOFF_BONUS: i32 = 32;
const NO_CUTOFF_PENALTY: i32 = 4;

/// The least depth at which threads divide a position's moves. Below it, to agree would cost more than it saves.
const MIN_DIVIDED_DEPTH: i32 = 2;

/// What stays the same about a position while its moves are searched.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    /// The depth with any extension.
    depth: i32,
    side: Side,
    hash: u64,
    in_check: bool,
    /// Whether its search began with a null window.
    has_null_window: bool,
}

/// A move that is to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    mv: Move,
    priority: Priority,
    /// How many moves come before it in the queue's order. A deferred move keeps its index, and so its reduction.
    index: usize,
}

impl Worker<'_> {
    /// The score of the position at `ply`, searched `depth` plies deep. Outside the window it is only a bound.
    ///
    /// `SHARED` says whether other threads search too, so that one thread alone pays nothing for them.
    pub(super) fn negamax<const SHARED: bool>(
        &mut self,
        ply: usize,
        depth: i32,
        window: Window,
    ) -> Result<i32, Stopped> {
        let is_root = ply == 0;
        let side = self.side(ply);
        // `gave_check` is cheaper, but speaks of the last move, and the root may have none.
        let in_check = if is_root { self.game.position().is_check() } else { self.game.gave_check() };
        let check_extension = i32::from(in_check && !is_root);
        let depth = depth + check_extension;
        self.frames[ply].principal_variation.clear();

        // The root must give a move, whatever claim holds there.
        if !is_root && let Some(score) = self.score_of_claim(ply, depth, side) {
            return Ok(score);
        }
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(ply, 0, window);
        }
        let has_null_window = window.is_null();
        // Reverse futility pruning. An evaluation says nothing about a window that lies among the wins or the losses.
        if has_null_window
            && !in_check
            && depth <= MAX_FUTILITY_DEPTH
            && window.beta.abs() < DECIDED
            && let Some(least) = self.lazy_cutoff(ply, window.beta + FUTILITY_MARGIN * depth)
        {
            return Ok(least);
        }

        let node = Node { ply, depth, side, hash: self.game.position().hash(), in_check, has_null_window };
        let entry = self.table.get(node.hash);
        if has_null_window && let Some(score) = node.table_cutoff(entry, window.beta) {
            return Ok(score);
        }
        let table_move = entry.map(|entry| entry.best);
        let count = self.queue_all_moves(ply, if is_root { self.root.best_move } else { table_move });
        if count == 0 {
            return Ok(self.final_score(ply));
        }
        self.note_move_count(ply, in_check, count);
        self.search_moves::<SHARED>(node, window, table_move)
    }

    /// The score of a position in which a claim holds, or would if the line's cycle went on. `None` means play on.
    #[inline(always)]
    fn score_of_claim(&self, ply: usize, depth: i32, side: Side) -> Option<i32> {
        // At the horizon only a repetition is worth the time that the claims take.
        if depth <= 0 && !self.game.is_repetition() {
            return None;
        }
        let result = self.game.foreseen_result(self.root.game_length)?;
        // Where an `end` holds too, the result is that of the `end`, and is sure.
        let is_over = self.game.position().count_moves() == 0;
        let win = if is_over { WON } else { CLAIMED };
        Some(points::of_result(result, side, win - ply as i32))
    }

    /// Searches the queued moves until one causes a cutoff. Returns the best score, and keeps it in the table.
    #[inline(always)]
    fn search_moves<const SHARED: bool>(
        &mut self,
        node: Node,
        mut window: Window,
        table_move: Option<Move>,
    ) -> Result<i32, Stopped> {
        let traffic = if SHARED && node.depth >= MIN_DIVIDED_DEPTH { self.traffic } else { None };
        if traffic.is_some() {
            self.frames[node.ply].deferred.clear();
        }
        let mut best_score = -WON;
        let mut best_move = Move::from_bits(0);
        let mut bound = Bound::Upper;
        let mut tried = 0;
        while let Some(candidate) = self.next_candidate(node, tried, traffic) {
            // Another thread may have settled this position in the meantime.
            if traffic.is_some()
                && node.has_null_window
                && let Some(score) = node.table_cutoff(self.table.get(node.hash), window.beta)
            {
                return Ok(score);
            }
            let mv = candidate.mv;
            let is_first = tried == 0;
            // No thread defers its first move, so that needs no mark.
            let _visit = if is_first { None } else { traffic.map(|traffic| traffic.visit(node.hash, mv)) };
            let score = self.search_move::<SHARED>(node, candidate, window, is_first)?;
            tried += 1;

            let is_cutoff = score >= window.beta;
            if score > best_score {
                best_score = score;
                best_move = mv;
            }
            if score > window.alpha {
                window.alpha = score;
                bound = if is_cutoff { Bound::Lower } else { Bound::Exact };
                self.extend_principal_variation(node.ply, mv, score);
            }
            self.update_history_and_killers(node, candidate, is_cutoff);
            if is_cutoff {
                break;
            }
        }
        // The root may have left out some moves, so its score need not be the position's.
        if node.ply > 0 {
            // If every move failed low, none is known to be best, and the table's old move is the better guess.
            let best = if bound == Bound::Upper { table_move.unwrap_or(best_move) } else { best_move };
            let score = points::to_table(best_score, node.ply);
            self.table.put(node.hash, Entry { best, score, depth: node.depth as u8, bound });
        }
        Ok(best_score)
    }

    /// The score of one move. Any but the first is tried with a null window, and perhaps less deeply, before all else.
    #[inline(always)]
    fn search_move<const SHARED: bool>(
        &mut self,
        node: Node,
        candidate: Candidate,
        window: Window,
        is_first: bool,
    ) -> Result<i32, Stopped> {
        let Node { ply, depth, .. } = node;
        let reduction = node.late_move_reduction(candidate);
        self.with_move(ply, candidate.mv, |worker| {
            let reduced = if worker.game.gave_check() { depth } else { depth - reduction };
            let mut search = |depth: i32, window: Window| {
                worker.for_mover(ply, window, |worker, window| worker.negamax::<SHARED>(ply + 1, depth - 1, window))
            };
            let score = search(reduced, if is_first { window } else { Window::null_above(window.alpha) })?;
            let was_cheaper = !is_first && (reduced < depth || !node.has_null_window);
            if was_cheaper && score > window.alpha { search(depth, window) } else { Ok(score) }
        })
    }

    /// The move to search after `tried` others, or `None` if all have been.
    ///
    /// A move that another thread is searching is left for last, when the table will probably have its score. The first
    /// move never is, since it sets the bound for the others.
    #[inline(always)]
    fn next_candidate(&mut self, node: Node, tried: usize, traffic: Option<&Traffic>) -> Option<Candidate> {
        let Frame { queue, deferred, .. } = &mut self.frames[node.ply];
        let Some(traffic) = traffic else {
            let Queued { mv, priority } = queue.pop(self.weights, node.side)?;
            return Some(Candidate { mv, priority, index: tried });
        };
        while let Some(Queued { mv, priority }) = queue.pop(self.weights, node.side) {
            let candidate = Candidate { mv, priority, index: tried + deferred.len() };
            if tried == 0 || !traffic.is_visited(node.hash, mv) {
                return Some(candidate);
            }
            deferred.push_back(candidate);
        }
        deferred.pop_front()
    }

    /// Learns from a move's search how early to try that move in other positions.
    #[inline(always)]
    fn update_history_and_killers(&mut self, node: Node, Candidate { mv, priority, .. }: Candidate, is_cutoff: bool) {
        if priority.is_by_history() || priority == Priority::KILLER {
            let bonus = if is_cutoff { CUTOFF_BONUS } else { -NO_CUTOFF_PENALTY };
            self.history.reward(node.side, mv, node.depth * node.depth * bonus);
        }
        // A move that is a killer already would push the other one out.
        if is_cutoff && priority.is_by_history() {
            self.frames[node.ply].queue.add_killer(mv);
        }
    }

    /// Makes a move, with the best line after it, the principal variation of its ply.
    fn extend_principal_variation(&mut self, ply: usize, mv: Move, score: i32) {
        let [frame, next, ..] = &mut self.frames[ply..] else { return };
        frame.principal_variation.clear();
        frame.principal_variation.push(mv);
        frame.principal_variation.extend(&next.principal_variation);
        if ply > 0 {
            return;
        }
        self.root.best_score = score;
        self.root.best_move = Some(mv);
        // With moves excluded, this is only the second best line, or a later one.
        if let Some(latest) = self.limits.latest
            && self.excluded.is_empty()
        {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = self.thought();
        }
    }
}

impl Node {
    /// By how many plies a move's first search is shortened, unless the move turns out to give check.
    #[inline(always)]
    fn late_move_reduction(self, Candidate { priority, index, .. }: Candidate) -> i32 {
        let may_reduce = priority.is_by_history() && !self.in_check && self.ply > 0;
        let is_late = index >= LATE_INDEX && self.depth >= LATE_DEPTH;
        let is_very_late = index >= VERY_LATE_INDEX && self.depth >= VERY_LATE_DEPTH && self.has_null_window;
        if may_reduce && is_late { 1 + i32::from(is_very_late) } else { 0 }
    }

    /// The score of this position's table entry, if that spares its search in the null window below `beta`.
    ///
    /// It does if it comes from a search as deep, and its bound puts the true score on the same side of `beta`.
    #[inline(always)]
    fn table_cutoff(self, entry: Option<Entry>, beta: i32) -> Option<i32> {
        let entry = entry.filter(|entry| i32::from(entry.depth) >= self.depth)?;
        let score = points::from_table(entry.score, self.ply);
        let is_conclusive = match entry.bound {
            Bound::Exact => true,
            Bound::Lower => score >= beta,
            Bound::Upper => score < beta,
        };
        is_conclusive.then_some(score)
    }
}
