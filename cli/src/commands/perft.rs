//! `qigen perft`: counts the leaves of the game tree at some depth, which is the usual test of a move generator.
//!
//! The tree is cut into subtrees near its root. Threads share those, and the progress bar counts them.

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use qigen_runtime::{Leaves, Move, Position, Variant};
use rayon::prelude::*;

use crate::games::Games;
use crate::line::Start;
use crate::output;
use crate::selfplay::MAX_THREADS;

/// A run that is shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(700);
/// A run of at least this depth is cut at the second ply and not the first, so that the threads finish together and the
/// bar moves evenly.
const FINE_CUT_DEPTH: u32 = 4;

pub const EXAMPLES: &[&str] = &["perft xiangqi 5", "perft my-game.rules 3 --divide"];

/// Count the sequences of legal moves of a given length
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// The number of plies
    #[arg(value_parser = value_parser!(u32).range(..=qigen_engine::MAX_PERFT_DEPTH as i64))]
    depth: u32,
    /// Give the count after each first move too
    #[arg(long)]
    divide: bool,
    /// How many threads share the work
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: u16,
    /// Whether to build each move of the last ply, or only to add up their number
    #[arg(long, value_enum, default_value_t = Mode::Count)]
    leaves: Mode,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    List,
    Count,
}

/// A part of the tree, which one thread counts.
struct Subtree {
    /// The index of the first move that leads here.
    first_move: usize,
    root: Position<Variant>,
    /// The plies that are left to count.
    depth: u32,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let position = arguments.start.position(games)?;
    // The position itself is the one leaf, and there is no first move at which to cut the tree.
    if arguments.depth == 0 {
        return Ok(output::line(1)?);
    }
    let moves = position.sorted_moves();
    let subtrees = subtrees(&position, &moves, arguments.depth);
    let counts = count_each(&subtrees, &arguments)?;

    let mut totals = vec![0; moves.len()];
    for (subtree, count) in subtrees.iter().zip(counts) {
        totals[subtree.first_move] += count;
    }
    if arguments.divide {
        for (&mv, total) in moves.iter().zip(&totals) {
            output::line(format_args!("{}: {total}", position.spell(mv)))?;
        }
    }
    Ok(output::line(totals.iter().sum::<u64>())?)
}

/// Cuts up the tree below a position, whose legal moves are `first_moves`. The depth is at least 1.
fn subtrees(position: &Position<Variant>, first_moves: &[Move], depth: u32) -> Vec<Subtree> {
    let mut subtrees = Vec::new();
    for (first_move, &mv) in first_moves.iter().enumerate() {
        let child = position.after(mv);
        if depth < FINE_CUT_DEPTH {
            subtrees.push(Subtree { first_move, root: child, depth: depth - 1 });
        } else {
            for reply in child.legal_moves() {
                subtrees.push(Subtree { first_move, root: child.after(reply), depth: depth - 2 });
            }
        }
    }
    subtrees
}

/// The leaves of each subtree, in order.
fn count_each(subtrees: &[Subtree], arguments: &Arguments) -> Result<Vec<u64>> {
    let leaves = match arguments.leaves {
        Mode::List => Leaves::List,
        Mode::Count => Leaves::Count,
    };
    let bar = hidden_progress_bar(subtrees.len())?;
    let started = Instant::now();
    let count = |subtree: &Subtree| {
        let count = subtree.root.perft(subtree.depth, leaves);
        if bar.is_hidden() && started.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(1);
        count
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.into()).build()?;
    // Subtrees differ much in size, so each is a task of its own.
    let counts = pool.install(|| subtrees.par_iter().with_max_len(1).map(count).collect());
    bar.finish_and_clear();
    Ok(counts)
}

fn hidden_progress_bar(tasks: usize) -> Result<ProgressBar> {
    let bar = ProgressBar::with_draw_target(Some(tasks as u64), ProgressDrawTarget::hidden());
    Ok(bar.with_style(ProgressStyle::with_template("{wide_bar} {percent:>3}%, about {eta} left")?))
}
