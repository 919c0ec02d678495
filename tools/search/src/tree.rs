//! One thread's walk through the tree of moves: alpha-beta with quiescence.
//!
//! Late moves are searched less deeply, but none is dropped unplayed: the evaluation knows too little of a new rule's
//! moves for that.

use std::collections::VecDeque;
use std::sync::PoisonError;
use std::sync::atomic::Ordering;

use qigen_runtime::internal::is_spent;
use qigen_runtime::{Game, GameResult, Move, Rules, Side, SquareSet, Variant};

use crate::evaluate::{Balance, Evaluator, MAX_FREEDOM, freedom};
use crate::order::{History, KILLER, LOSING, Queue, prize};
use crate::table::{Bound, Entry, Table};
use crate::traffic::Traffic;
use crate::{Limits, Score, Thought, Weights};

pub(crate) const MAX_PLY: usize = 120;
/// The score of a win at the root. One by a claim is lower, since a cycle is only foreseen to go on.
const WON: i32 = 2_000_000_000;
const CLAIMED: i32 = 1_900_000_000;
const DECIDED: i32 = CLAIMED - 1000;
/// What the whole of a split point would be worth: a large advantage, but not a win.
const SPLIT: f64 = 2000.0;
/// How many plies quiescence follows.
const QUIESCENCE: i32 = 8;
/// What a quiet move may gain for each ply that is left, in the evaluation's points.
const MARGIN: i32 = 150;
/// The least depth at which threads divide a position's moves. Below it, to agree would cost more than it saves.
const DIVIDED_DEPTH: i32 = 2;

/// What one thread keeps from search to search.
pub(crate) struct Memory {
    history: History,
    frames: Vec<Frame>,
}

/// What the search keeps for each ply from the root.
#[derive(Default)]
struct Frame {
    /// Whether the side to move is the one that is not to move at the root.
    is_reply: bool,
    balance: Balance,
    /// How many moves the side to move has, or last had if it is in check.
    freedom: i32,
    /// The squares of the side that is not to move.
    enemies: SquareSet,
    line: Vec<Move>,
    queue: Queue,
    /// The moves that were left for last because another thread was searching them, with their ranks and places.
    put_off: VecDeque<(Move, i32, usize)>,
}

/// One search under way.
pub(crate) struct Run<'a> {
    game: &'a mut Game<Variant>,
    pub limits: Limits<'a>,
    weights: &'a Weights,
    evaluator: Evaluator<'a>,
    table: &'a Table,
    /// None if this thread searches alone.
    traffic: Option<&'a Traffic>,
    history: &'a mut History,
    frames: &'a mut [Frame],
    /// The length of the game at the root, and the side to move there.
    root: (usize, Side),
    /// The moves at the root that are left out, since better lines begin with them.
    pub excluded: Vec<Move>,
    /// The depth of the present iteration.
    depth: usize,
    /// The best score and move at the root so far.
    best: (i32, Option<Move>),
    pub nodes: u64,
}

/// A limit was reached.
pub(crate) struct Stopped;

impl Memory {
    pub fn new() -> Self {
        Self { history: History::new(), frames: std::iter::repeat_with(Frame::default).take(MAX_PLY + 2).collect() }
    }
}

impl<'a> Run<'a> {
    pub fn new(
        game: &'a mut Game<Variant>,
        limits: Limits<'a>,
        weights: &'a Weights,
        table: &'a Table,
        traffic: Option<&'a Traffic>,
        Memory { history, frames }: &'a mut Memory,
    ) -> Self {
        let evaluator = Evaluator::new(weights);
        frames.iter_mut().for_each(|frame| frame.queue.killers = [None; 2]);
        frames[0].balance = evaluator.balance(game.position());
        Self {
            root: (game.moves().len(), game.position().turn()),
            game,
            limits,
            weights,
            evaluator,
            table,
            traffic,
            history,
            frames,
            excluded: Vec::new(),
            depth: 0,
            best: (0, None),
            nodes: 0,
        }
    }

    /// Searches the root to a depth, beginning with the move `first`.
    pub fn iterate(&mut self, depth: usize, first: Option<Move>) -> Result<(), Stopped> {
        self.depth = depth;
        self.best.1 = first;
        match self.traffic {
            None => self.negamax::<false>(0, depth as i32, -WON, WON).map(drop),
            Some(_) => self.negamax::<true>(0, depth as i32, -WON, WON).map(drop),
        }
    }

    /// The best line of the last iteration, unless that was stopped before any move had a score.
    pub fn thought(&self) -> Option<Thought> {
        let line = &self.frames[0].line;
        let score = self.reported(self.best.0);
        (!line.is_empty()).then(|| Thought { line: line.clone(), score, depth: self.depth, nodes: self.nodes })
    }
}

impl Run<'_> {
    /// `SHARED` says whether other threads search too, so that one thread alone pays nothing for them.
    fn negamax<const SHARED: bool>(
        &mut self,
        ply: usize,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let (side, is_narrow) = (self.side(ply), beta == alpha + 1);
        let in_check = if ply == 0 { self.game.position().is_check() } else { self.game.gave_check() };
        let depth = depth + i32::from(in_check && ply > 0);
        self.frames[ply].line.clear();
        // At the horizon only a repetition is worth the time that the claims take.
        if ply > 0
            && (depth > 0 || self.game.is_repetition())
            && let Some(result) = self.game.foreseen(self.root.0)
        {
            let is_over = self.game.position().count_moves() == 0;
            return Ok(judged(result, side, if is_over { WON } else { CLAIMED } - ply as i32));
        }
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(ply, 0, alpha, beta);
        }
        if is_narrow
            && !in_check
            && depth <= 3
            && beta.abs() < DECIDED
            && let Some(least) = self.surely(ply, beta + MARGIN * depth)
        {
            return Ok(least);
        }
        let hash = self.game.position().hash();
        let known = self.table.get(hash);
        if is_narrow && let Some(score) = settled(known, ply, depth, beta) {
            return Ok(score);
        }
        let first = if ply == 0 { self.best.1 } else { known.map(|entry| entry.best) };
        let count = self.list(ply, false, first);
        if self.stand(ply, in_check, count).is_none() {
            return Ok(self.ended(ply));
        }

        let (mut best, mut tried, mut bound) = ((-WON, Move::from_bits(0)), 0, Bound::Upper);
        let traffic = self.traffic.filter(|_| SHARED && depth >= DIVIDED_DEPTH);
        if traffic.is_some() {
            self.frames[ply].put_off.clear();
        }
        while let Some((mv, rank, place)) = self.next_move(ply, side, hash, tried, traffic) {
            // Another thread may have settled this position in the meantime.
            if traffic.is_some()
                && is_narrow
                && let Some(score) = settled(self.table.get(hash), ply, depth, beta)
            {
                return Ok(score);
            }
            let _visit = traffic.filter(|_| tried > 0).map(|traffic| traffic.visit(hash, mv));
            let is_quiet = rank < LOSING;
            let is_late = is_quiet && place >= 2 && depth >= 2 && !in_check && ply > 0;
            let reduction = if is_late { 1 + i32::from(place >= 6 && depth >= 3 && is_narrow) } else { 0 };
            let score = self.after(ply, mv, |run| {
                let reduced = if run.game.gave_check() { depth } else { depth - reduction };
                let mut reply = |depth: i32, beta: i32| {
                    run.for_mover(ply, alpha, beta, |run, alpha, beta| {
                        run.negamax::<SHARED>(ply + 1, depth - 1, alpha, beta)
                    })
                };
                let score = reply(reduced, if tried == 0 { beta } else { alpha + 1 })?;
                if score > alpha && tried > 0 && (reduced < depth || !is_narrow) {
                    reply(depth, beta)
                } else {
                    Ok(score)
                }
            })?;
            tried += 1;
            if score > best.0 {
                best = (score, mv);
            }
            if score > alpha {
                (alpha, bound) = (score, if score >= beta { Bound::Lower } else { Bound::Exact });
                self.note_line(ply, mv, score);
            }
            if is_quiet || rank == KILLER {
                self.history.reward(side, mv, depth * depth * if score >= beta { 32 } else { -4 });
            }
            if score >= beta {
                let killers = &mut self.frames[ply].queue.killers;
                *killers = if is_quiet { [Some(mv), killers[0]] } else { *killers };
                break;
            }
        }
        if ply > 0 {
            let mv = known.filter(|_| bound == Bound::Upper).map_or(best.1, |entry| entry.best);
            self.table.put(hash, Entry { best: mv, score: shifted(best.0, ply as i32), depth: depth as u8, bound });
        }
        Ok(best.0)
    }

    /// The move to try after so many others, with its rank and its place in the order.
    ///
    /// A move that another thread is searching is left for last, when the table will probably have its score. The first
    /// move never is, since it sets the bound for the others.
    #[inline(always)]
    fn next_move(
        &mut self,
        ply: usize,
        side: Side,
        hash: u64,
        tried: usize,
        traffic: Option<&Traffic>,
    ) -> Option<(Move, i32, usize)> {
        let Frame { queue, put_off, .. } = &mut self.frames[ply];
        let Some(traffic) = traffic else { return queue.pop(self.weights, side).map(|(mv, rank)| (mv, rank, tried)) };
        while let Some((mv, rank)) = queue.pop(self.weights, side) {
            let next = (mv, rank, tried + put_off.len());
            if tried == 0 || !traffic.is_visited(hash, mv) {
                return Some(next);
            }
            put_off.push_back(next);
        }
        put_off.pop_front()
    }

    /// Plays captures, and any move out of check, until the position is calm. `depth` counts down from 0.
    fn quiesce(&mut self, ply: usize, depth: i32, mut alpha: i32, beta: i32) -> Result<i32, Stopped> {
        let (in_check, side) = (self.game.gave_check(), self.side(ply));
        if !in_check && let Some(least) = self.surely(ply, beta) {
            return Ok(least);
        }
        let count = if in_check { self.list(ply, false, None) } else { self.game.position().count_moves() };
        let Some(standing) = self.stand(ply, in_check, count) else { return Ok(self.ended(ply)) };
        if depth <= -QUIESCENCE || ply >= MAX_PLY || standing >= beta && !in_check && !self.weights.sheds {
            return Ok(standing);
        }
        // A side that sheds its pieces is often made to capture, and then may not stand.
        let is_forced = in_check || self.list(ply, true, None) == count && self.weights.sheds;
        let (mut best, mut last) = (if is_forced { -WON } else { standing }, None);
        while let Some((mv, rank)) = self.frames[ply].queue.pop(self.weights, side) {
            alpha = alpha.max(best);
            if alpha >= beta || in_check && rank < LOSING && best > -DECIDED {
                break;
            }
            // Of a capture's forms, the first stands for all.
            let is_repeat = last.replace((mv.origin(), mv.target())) == last;
            let deed = self.weights.deed(mv);
            let is_short = || {
                !deed.has_effects
                    && standing + deed.gain + 2 * prize(self.weights, self.game.position(), mv) + MARGIN <= alpha
            };
            if is_forced || !(rank == LOSING || is_repeat || is_short()) {
                let look = |run: &mut Self, alpha, beta| run.quiesce(ply + 1, depth - 1, alpha, beta);
                best = best.max(self.after(ply, mv, |run| run.for_mover(ply, alpha, beta, look))?);
            }
        }
        Ok(best)
    }

    /// The score of the position after the move of `ply`, for the side that made it, which may still be to move.
    #[inline]
    fn for_mover(
        &mut self,
        ply: usize,
        alpha: i32,
        beta: i32,
        look: impl FnOnce(&mut Self, i32, i32) -> Result<i32, Stopped>,
    ) -> Result<i32, Stopped> {
        let (sign, alpha, beta) =
            if self.side(ply + 1) == self.side(ply) { (1, alpha, beta) } else { (-1, -beta, -alpha) };
        look(self, alpha, beta).map(|score| sign * score)
    }

    /// Plays a move, looks, and takes it back.
    #[inline]
    fn after(
        &mut self,
        ply: usize,
        mv: Move,
        look: impl FnOnce(&mut Self) -> Result<i32, Stopped>,
    ) -> Result<i32, Stopped> {
        if self.nodes >= self.limits.nodes || self.limits.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return Err(Stopped);
        }
        self.nodes += 1;
        let frame = &self.frames[ply];
        let victim = frame.enemies.contains(mv.target()).then(|| self.game.position().piece_at(mv.target())).flatten();
        self.game.play_unchecked(mv);
        // Without fuel the move may have been left unplayed.
        if is_spent() {
            self.game.undo();
            return Err(Stopped);
        }
        self.frames[ply + 1].balance =
            self.evaluator.update(&frame.balance, self.side(ply), mv, victim, self.game.position());
        self.frames[ply + 1].is_reply = self.game.turn() != self.root.1;
        let score = look(self);
        self.game.undo();
        score
    }

    /// The least that the position can be worth as it stands, if that is `wanted` or more and the game goes on.
    #[inline]
    fn surely(&self, ply: usize, wanted: i32) -> Option<i32> {
        let least = self.evaluator.score(&self.frames[ply].balance, self.side(ply)) - MAX_FREEDOM;
        let goes_on = || !self.weights.ends_suddenly || self.game.position().count_moves() > 0;
        (least >= wanted && !self.weights.sheds && goes_on()).then_some(least)
    }

    /// The value as it stands of a position with so many moves, unless there are none.
    #[inline]
    fn stand(&mut self, ply: usize, in_check: bool, count: usize) -> Option<i32> {
        let count = Some(count as i32).filter(|&count| count > 0)?;
        let last_of = |side| (0..ply).rfind(|&ply| self.side(ply) == side).map(|ply| self.frames[ply].freedom);
        let (side, other) = (self.side(ply), last_of(!self.side(ply)));
        let own = if in_check { last_of(side).or(other).unwrap_or(count) } else { count };
        let other = other.unwrap_or(own);
        self.frames[ply].freedom = own;
        Some(self.evaluator.score(&self.frames[ply].balance, self.side(ply)) + freedom(own, other))
    }

    /// The score of a position without moves. If no ending speaks of it, nobody wins.
    fn ended(&self, ply: usize) -> i32 {
        self.game.position().result().map_or(0, |result| judged(result, self.side(ply), WON - ply as i32))
    }

    /// Fills a frame's queue with all legal moves, or with the captures. Returns their number.
    fn list(&mut self, ply: usize, only_captures: bool, first: Option<Move>) -> usize {
        let (position, side) = (self.game.position(), self.side(ply));
        let Frame { queue, enemies, .. } = &mut self.frames[ply];
        match only_captures {
            true => position.rules().list_captures(position.state(), &mut queue.moves),
            false => position.rules().list(position.state(), &SquareSet::ALL, &mut queue.moves),
        }
        let count = queue.moves.len();
        if ply == 0 {
            queue.moves.retain(|&mv| self.limits.allows(mv) && !self.excluded.contains(&mv));
        }
        *enemies = position.side(!side);
        queue.rank(self.weights, self.history, position, side, first);
        count
    }

    /// Makes a move, with the best line after it, the best line of its ply.
    fn note_line(&mut self, ply: usize, mv: Move, score: i32) {
        let [frame, next, ..] = &mut self.frames[ply..] else { return };
        frame.line.clear();
        frame.line.push(mv);
        frame.line.extend(&next.line);
        if ply == 0 {
            self.best = (score, Some(mv));
            if let Some(latest) = self.limits.latest
                && self.excluded.is_empty()
            {
                *latest.lock().unwrap_or_else(PoisonError::into_inner) = self.thought();
            }
        }
    }

    #[inline]
    fn side(&self, ply: usize) -> Side {
        if self.frames[ply].is_reply { !self.root.1 } else { self.root.1 }
    }

    fn reported(&self, score: i32) -> Score {
        let plies = (WON - score.abs()) as usize;
        match score {
            _ if score > CLAIMED => Score::Win(std::cmp::Reverse(plies)),
            _ if score < -CLAIMED => Score::Loss(plies),
            _ => {
                let most = i64::from(Score::MAX_ESTIMATE);
                Score::Estimate((i64::from(score) * 100 / i64::from(self.weights.unit)).clamp(-most, most) as i32)
            }
        }
    }
}

/// The score that a table's entry gives a position in the narrow window below `beta`, if that spares its search.
#[inline]
fn settled(known: Option<Entry>, ply: usize, depth: i32, beta: i32) -> Option<i32> {
    let entry = known.filter(|entry| i32::from(entry.depth) >= depth)?;
    let score = shifted(entry.score, -(ply as i32));
    let useless = if score >= beta { Bound::Upper } else { Bound::Lower };
    (entry.bound != useless).then_some(score)
}

fn judged(result: GameResult, side: Side, win: i32) -> i32 {
    match result {
        GameResult::Win(winner) if winner == side => win,
        GameResult::Win(_) => -win,
        GameResult::Split { .. } => result.score(side).map_or(0, |score| ((2.0 * score - 1.0) * SPLIT) as i32),
        _ => 0,
    }
}

/// A win's score counts its plies from the root, but in the table from its own position.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}
