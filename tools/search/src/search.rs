//! Iterative deepening, for one line or several, on one thread or several.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};
use std::thread;

use qigen_runtime::{Game, Move, Variant};

use crate::traffic::Traffic;
use crate::tree::{MAX_PLY, Memory, Run};
use crate::{STACK_BYTES, Table, Weights};

/// A player, with what it has learnt in earlier searches.
pub struct Search {
    weights: Arc<Weights>,
    table: Arc<Table>,
    memory: Memory,
    /// The memories of the threads besides the caller's.
    helpers: Vec<Memory>,
}

/// When a search stops, what it may choose from, and what it reports.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The most moves that it plays, on all its threads together.
    pub nodes: u64,
    /// Whether depth 1 is finished however many nodes that takes.
    pub finishes_first_depth: bool,
    pub depth: usize,
    pub stop: Option<&'a AtomicBool>,
    /// Some of the legal moves, or none for all.
    pub among: Option<&'a [Move]>,
    /// How many of the best moves get a line and a score.
    pub lines: usize,
    /// Where it keeps its best line as it goes, for a caller that cannot wait while slow rules finish a position.
    pub latest: Option<&'a Mutex<Option<Thought>>>,
}

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thought {
    /// The best move, and those that are expected to follow.
    pub line: Vec<Move>,
    pub score: Score,
    /// The deepest iteration that has a part in it. It is 0 if no move has a score yet.
    pub depth: usize,
    pub nodes: u64,
}

/// The prospects of the side to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Score {
    /// An `end` is forced after so many plies.
    Loss(usize),
    /// In hundredths of the cheapest piece.
    Estimate(i32),
    Win(Reverse<usize>),
}

impl Thought {
    /// A move to fall back on.
    pub fn unsearched(mv: Move) -> Self {
        Self { line: vec![mv], score: Score::Estimate(0), depth: 0, nodes: 0 }
    }
}

impl Score {
    /// No estimate is higher. A win by a claim has this one.
    pub const MAX_ESTIMATE: i32 = 20_000;
}

impl Limits<'_> {
    pub const NONE: Self = Self {
        nodes: u64::MAX,
        finishes_first_depth: false,
        depth: MAX_PLY,
        stop: None,
        among: None,
        lines: 1,
        latest: None,
    };

    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::NONE }
    }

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
        Self::new(weights, nodes.clamp(1 << 11, 1 << 22) as usize * Table::ENTRY_BYTES)
    }

    /// A player with this table, which must hold nothing of another game's rules.
    pub fn with_table(weights: Arc<Weights>, table: Arc<Table>) -> Self {
        Self { weights, table, memory: Memory::new(), helpers: Vec::new() }
    }

    /// Lets it search on so many threads, the caller's among them. With several, its results vary from run to run.
    pub fn set_threads(&mut self, threads: usize) {
        self.helpers.resize_with(threads.saturating_sub(1), Memory::new);
    }

    /// Looks for the best move, whatever claim holds now. There is none only if no move is allowed.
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

    /// The same for as many lines as the limits ask for, best first.
    pub fn think_lines(
        &mut self,
        game: &mut Game<Variant>,
        limits: Limits,
        goes_on: &mut dyn FnMut(&[Thought]) -> bool,
    ) -> Vec<Thought> {
        let mut allowed = game.position().legal_moves();
        allowed.retain(|&mv| limits.allows(mv));
        let Some(&any) = allowed.iter().min() else { return Vec::new() };
        let unsearched = Thought::unsearched(any);
        let limits = Limits { lines: limits.lines.clamp(1, allowed.len()), ..limits };
        if self.helpers.is_empty() {
            let mut run = Run::new(game, limits, &self.weights, &self.table, None, &mut self.memory);
            deepen(&mut run, unsearched, goes_on)
        } else {
            self.think_together(game, limits, unsearched, goes_on)
        }
    }

    /// Searches on every thread. The caller's reports, and ends the search. The others fill the table for it.
    fn think_together(
        &mut self,
        game: &mut Game<Variant>,
        limits: Limits,
        unsearched: Thought,
        goes_on: &mut dyn FnMut(&[Thought]) -> bool,
    ) -> Vec<Thought> {
        let Self { weights, table, memory, helpers } = self;
        let limits = Limits { nodes: limits.nodes / (helpers.len() as u64 + 1), ..limits };
        let traffic = Traffic::new();
        let is_over = AtomicBool::new(false);
        // The nodes of the iterations that the helpers have finished.
        let helpers_nodes = AtomicU64::new(0);
        let help = |mut game: Game<Variant>, memory: &mut Memory| {
            let limits = Limits { stop: Some(&is_over), latest: None, finishes_first_depth: false, ..limits };
            let mut run = Run::new(&mut game, limits, weights, table, Some(&traffic), memory);
            let mut counted = 0;
            deepen(&mut run, unsearched.clone(), &mut |lines| {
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

            let mut run = Run::new(game, limits, weights, table, Some(&traffic), memory);
            let mut best = deepen(&mut run, unsearched.clone(), &mut |lines| {
                let nodes = lines[0].nodes + helpers_nodes.load(Relaxed);
                goes_on(&with_nodes(lines.to_vec(), nodes))
            });
            drop(stopper);

            // In an unfinished iteration, a better move may have fallen to a helper.
            let mut nodes = run.nodes;
            for lines in threads.into_iter().filter_map(|thread| thread.join().ok()) {
                nodes += lines[0].nodes;
                if limits.lines == 1 && (lines[0].depth, lines[0].score) > (best[0].depth, best[0].score) {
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

/// Searches ever deeper, and returns the best lines, of which there is at least one.
fn deepen(run: &mut Run, unsearched: Thought, goes_on: &mut dyn FnMut(&[Thought]) -> bool) -> Vec<Thought> {
    let limits = run.limits;
    let mut lines = vec![unsearched];
    for depth in 1..=limits.depth.clamp(1, MAX_PLY) {
        run.limits.nodes = if depth == 1 && limits.finishes_first_depth { u64::MAX } else { limits.nodes };
        let is_whole = improve(run, depth, &mut lines);
        lines = with_nodes(lines, run.nodes);
        if !is_whole || !goes_on(&lines) || lines.iter().all(is_settled) {
            break;
        }
    }
    lines
}

/// Searches each line anew at this depth, among the moves that no better line begins with. Returns whether it got to
/// the end. Otherwise the lines that it did not reach stay as they were.
fn improve(run: &mut Run, depth: usize, lines: &mut Vec<Thought>) -> bool {
    let mut older = std::mem::take(lines);
    let mut is_whole = true;
    run.excluded.clear();
    while is_whole && lines.len() < run.limits.lines {
        let first = older.first().filter(|old| old.depth > 0).map(|old| old.line[0]);
        is_whole = run.iterate(depth, first).is_ok();
        let Some(thought) = run.thought() else { break };
        older.retain(|old| old.depth > 0 && old.line[0] != thought.line[0]);
        run.excluded.push(thought.line[0]);
        lines.push(thought);
    }
    // With the table's help a later line may come out ahead of an earlier one.
    lines.sort_by_key(|thought| Reverse(thought.score));
    lines.extend(older);
    lines.truncate(run.limits.lines);
    is_whole
}

/// Whether a line ends the game so soon that a deeper search would find no better.
fn is_settled(thought: &Thought) -> bool {
    match thought.score {
        Score::Win(Reverse(plies)) | Score::Loss(plies) => plies + 2 <= thought.depth,
        Score::Estimate(_) => false,
    }
}

fn with_nodes(mut lines: Vec<Thought>, nodes: u64) -> Vec<Thought> {
    lines.iter_mut().for_each(|thought| thought.nodes = nodes);
    lines
}
