//! Iterative deepening, for one principal variation or several, on one thread or several.
//!
//! The root is searched to depth 1, then 2, and so on until a limit is reached. The shallow iterations cost little, and
//! they leave best moves in the transposition table that order the deeper ones. An iteration begins with the best move
//! of the one before, so even an unfinished iteration can only improve on that.
//!
//! For several lines (MultiPV), each iteration searches the root once for each, without the moves that the better lines
//! begin with. For several threads, see [`crate::traffic`].

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};
use std::thread;

use qigen_runtime::{Game, Move, Variant};

use crate::traffic::Traffic;
use crate::tree::{MAX_PLY, Memory, Worker};
use crate::{STACK_BYTES, Table, Weights};

/// The fewest and the most entries of a table that is sized by a number of nodes.
const MIN_TABLE_ENTRIES: u64 = 1 << 11;
const MAX_TABLE_ENTRIES: u64 = 1 << 22;
/// A forced result ends the deepening once the depth is so many plies beyond it. Late moves are reduced by as much, so
/// until then a shorter win or a defence may have been missed.
const CONFIRMING_PLIES: usize = 2;

/// A player, with what it has learnt in earlier searches.
pub struct Search {
    weights: Arc<Weights>,
    table: Arc<Table>,
    /// The memory of the caller's thread.
    memory: Memory,
    /// The memories of the threads besides the caller's.
    helpers: Vec<Memory>,
}

/// When a search stops, what it may choose from, and what it reports.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The most moves that the search plays, on all its threads together.
    pub nodes: u64,
    /// Whether depth 1 is finished however many nodes that takes.
    pub finishes_first_depth: bool,
    /// The depth of the last iteration, in plies.
    pub depth: usize,
    /// A flag with which another thread can stop the search.
    pub stop: Option<&'a AtomicBool>,
    /// The legal moves to choose from, or `None` for all.
    pub among: Option<&'a [Move]>,
    /// How many of the best moves get a line and a score.
    pub lines: usize,
    /// Where the search keeps its best line as it goes, for a caller that cannot wait while slow rules finish a
    /// position.
    pub latest: Option<&'a Mutex<Option<Thought>>>,
}

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thought {
    /// The principal variation: the best move, and those that are expected to follow. It is never empty.
    pub line: Vec<Move>,
    pub score: Score,
    /// The deepest iteration that has a part in it. It is 0 if no move has a score yet.
    pub depth: usize,
    /// How many moves the whole search has played.
    pub nodes: u64,
}

/// The prospects of the side to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Score {
    /// The opponent can force an `end` in its favour after so many plies.
    Loss(usize),
    /// An advantage, in hundredths of the cheapest piece.
    Estimate(i32),
    /// The side can force an `end` in its favour after so many plies. The fewer, the better.
    Win(Reverse<usize>),
}

impl Thought {
    /// Whether this is to be trusted over what another thread thinks of the same position.
    ///
    /// The deeper thought wins, unless either has found a forced win. That is a proof, which a deeper iteration that
    /// was cut short may not have come to.
    fn outranks(&self, other: &Self) -> bool {
        let is_win = |thought: &Self| matches!(thought.score, Score::Win(_));
        if is_win(self) || is_win(other) {
            return self.score > other.score;
        }
        (self.depth, self.score) > (other.depth, other.score)
    }

    /// A move to fall back on.
    pub fn unsearched(mv: Move) -> Self {
        Self { line: vec![mv], score: Score::Estimate(0), depth: 0, nodes: 0 }
    }

    /// The move that the line begins with.
    pub fn best_move(&self) -> Move {
        self.line[0]
    }

    fn is_searched(&self) -> bool {
        self.depth > 0
    }
}

impl Score {
    /// No estimate is higher. A win by a claim has this one.
    pub const MAX_ESTIMATE: i32 = 20_000;
}

impl Limits<'_> {
    /// No limit, and one line.
    pub const NONE: Self = Self {
        nodes: u64::MAX,
        finishes_first_depth: false,
        depth: MAX_PLY,
        stop: None,
        among: None,
        lines: 1,
        latest: None,
    };

    /// No limit but on the nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::NONE }
    }

    /// Whether the search may choose a move at the root.
    pub(crate) fn allows(&self, mv: Move) -> bool {
        self.among.is_none_or(|among| among.contains(&mv))
    }
}

impl Search {
    /// A player with a table of at most so many bytes.
    pub fn new(weights: Arc<Weights>, bytes: usize) -> Self {
        Self::with_table(weights, Arc::new(Table::new(bytes)))
    }

    /// A player whose table suits so many nodes a move.
    pub fn for_nodes(weights: Arc<Weights>, nodes: u64) -> Self {
        let entries = nodes.clamp(MIN_TABLE_ENTRIES, MAX_TABLE_ENTRIES) as usize;
        Self::new(weights, entries * Table::ENTRY_BYTES)
    }

    /// A player with this table, which must hold nothing of another game's rules.
    pub fn with_table(weights: Arc<Weights>, table: Arc<Table>) -> Self {
        Self { weights, table, memory: Memory::new(), helpers: Vec::new() }
    }

    /// Lets the search use so many threads, the caller's among them. With several, its results vary from run to run.
    pub fn set_threads(&mut self, threads: usize) {
        self.helpers.resize_with(threads.saturating_sub(1), Memory::new);
    }

    /// Looks for the best move, whatever claim holds now. Returns `None` only if no move is allowed.
    ///
    /// `goes_on` is shown each finished iteration, and says whether to begin another.
    pub fn think(
        &mut self,
        game: &mut Game<Variant>,
        limits: Limits,
        mut goes_on: impl FnMut(&Thought) -> bool,
    ) -> Option<Thought> {
        self.think_lines(game, limits, &mut |lines| goes_on(&lines[0])).into_iter().next()
    }

    /// Like [`Self::think`], but returns as many lines as the limits ask for, best first.
    pub fn think_lines(
        &mut self,
        game: &mut Game<Variant>,
        limits: Limits,
        goes_on: &mut dyn FnMut(&[Thought]) -> bool,
    ) -> Vec<Thought> {
        let mut allowed = game.position().legal_moves();
        allowed.retain(|&mv| limits.allows(mv));
        // The least move does not depend on the order in which a back end lists them.
        let Some(&fallback) = allowed.iter().min() else { return Vec::new() };
        let unsearched = Thought::unsearched(fallback);
        let limits = Limits { lines: limits.lines.clamp(1, allowed.len()), ..limits };
        if self.helpers.is_empty() {
            let mut worker = Worker::new(game, limits, &self.weights, &self.table, None, &mut self.memory);
            deepen(&mut worker, unsearched, goes_on)
        } else {
            self.think_together(game, limits, unsearched, goes_on)
        }
    }

    /// Searches on every thread. The caller's thread reports and ends the search, and the helpers fill the table for
    /// it.
    fn think_together(
        &mut self,
        game: &mut Game<Variant>,
        limits: Limits,
        unsearched: Thought,
        goes_on: &mut dyn FnMut(&[Thought]) -> bool,
    ) -> Vec<Thought> {
        let Self { weights, table, memory, helpers } = self;
        let thread_count = helpers.len() as u64 + 1;
        let limits = Limits { nodes: limits.nodes / thread_count, ..limits };
        let traffic = Traffic::new();
        let is_over = AtomicBool::new(false);
        // The nodes of the iterations that the helpers have finished.
        let helpers_nodes = AtomicU64::new(0);
        let help = |mut game: Game<Variant>, memory: &mut Memory| {
            let limits = Limits { stop: Some(&is_over), latest: None, finishes_first_depth: false, ..limits };
            let mut worker = Worker::new(&mut game, limits, weights, table, Some(&traffic), memory);
            let mut counted = 0;
            deepen(&mut worker, unsearched.clone(), &mut |lines| {
                // There is always a line, and each has all the nodes of its thread's search so far.
                helpers_nodes.fetch_add(lines[0].nodes - counted, Relaxed);
                counted = lines[0].nodes;
                true
            })
        };
        thread::scope(|scope| {
            // The scope waits for the helpers, so they must be stopped even if this thread panics.
            let stopper = Stopper(&is_over);
            // If the system has no more threads to give, the search makes do with fewer.
            let spawn = |memory| {
                let game = game.clone();
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || help(game, memory)).ok()
            };
            let threads: Vec<_> = helpers.iter_mut().map_while(spawn).collect();

            let mut worker = Worker::new(game, limits, weights, table, Some(&traffic), memory);
            let mut best = deepen(&mut worker, unsearched.clone(), &mut |lines| {
                let nodes = lines[0].nodes + helpers_nodes.load(Relaxed);
                goes_on(&with_nodes(lines.to_vec(), nodes))
            });
            drop(stopper);

            // In an unfinished iteration, a better move may have fallen to a helper.
            let mut nodes = worker.nodes;
            for lines in threads.into_iter().filter_map(|thread| thread.join().ok()) {
                nodes += lines[0].nodes;
                if limits.lines == 1 && lines[0].outranks(&best[0]) {
                    best = lines;
                }
            }
            with_nodes(best, nodes)
        })
    }
}

/// Raises a flag when it is dropped.
struct Stopper<'a>(&'a AtomicBool);

impl Drop for Stopper<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Searches ever deeper, and returns the best lines. If no move gets a score, the one line is `unsearched`.
fn deepen(worker: &mut Worker, unsearched: Thought, goes_on: &mut dyn FnMut(&[Thought]) -> bool) -> Vec<Thought> {
    let limits = worker.limits;
    let mut lines = vec![unsearched];
    for depth in 1..=limits.depth.clamp(1, MAX_PLY) {
        worker.limits.nodes = if depth == 1 && limits.finishes_first_depth { u64::MAX } else { limits.nodes };
        let is_finished = search_lines(worker, depth, &mut lines);
        lines = with_nodes(lines, worker.nodes);
        if !is_finished || !goes_on(&lines) || lines.iter().all(is_settled) {
            break;
        }
    }
    lines
}

/// One iteration: searches each line anew at this depth, among the moves that no better line begins with.
///
/// Returns `false` if a limit stopped it. The lines that it did not reach then stay as they were.
fn search_lines(worker: &mut Worker, depth: usize, lines: &mut Vec<Thought>) -> bool {
    let mut older = std::mem::take(lines);
    let mut is_finished = true;
    worker.excluded.clear();
    while is_finished && lines.len() < worker.limits.lines {
        let first = older.first().filter(|old| old.is_searched()).map(Thought::best_move);
        is_finished = worker.iterate(depth, first).is_ok();
        let Some(thought) = worker.thought() else { break };
        older.retain(|old| old.is_searched() && old.best_move() != thought.best_move());
        worker.excluded.push(thought.best_move());
        lines.push(thought);
    }
    // With the table's help a later line may come out ahead of an earlier one.
    lines.sort_by_key(|thought| Reverse(thought.score));
    lines.extend(older);
    lines.truncate(worker.limits.lines);
    is_finished
}

/// Whether a line ends the game so soon that a deeper search would find no better.
fn is_settled(thought: &Thought) -> bool {
    match thought.score {
        Score::Win(Reverse(plies)) | Score::Loss(plies) => plies + CONFIRMING_PLIES <= thought.depth,
        Score::Estimate(_) => false,
    }
}

/// The lines, each with this as its count of nodes.
fn with_nodes(mut lines: Vec<Thought>, nodes: u64) -> Vec<Thought> {
    for thought in &mut lines {
        thought.nodes = nodes;
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thought(depth: usize, score: Score) -> Thought {
        Thought { depth, score, ..Thought::unsearched(Move::from_bits(0)) }
    }

    #[test]
    fn a_forced_win_outranks_a_deeper_estimate() {
        let win = thought(5, Score::Win(Reverse(5)));
        let deeper = thought(6, Score::Estimate(900));
        assert!(win.outranks(&deeper));
        assert!(!deeper.outranks(&win));
        assert!(!thought(6, Score::Win(Reverse(7))).outranks(&win));
        assert!(deeper.outranks(&thought(5, Score::Estimate(1000))));
    }
}
