//! `qigen perft`.

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use qigen_runtime::{Leaves, Position, Variant};
use rayon::prelude::*;

use crate::games::Games;
use crate::line::Start;
use crate::output;

/// A run that is shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(700);

pub const EXAMPLES: &[&str] = &["perft xiangqi 5", "perft my-game.rules 3 --divide"];

/// Count the sequences of legal moves of a given length
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// The number of plies
    #[arg(value_parser = value_parser!(u32).range(..=64))]
    depth: u32,
    /// Give the count after each first move too
    #[arg(long)]
    divide: bool,
    /// How many threads share the work
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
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

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let position = arguments.start.position(games)?;
    let leaves = match arguments.leaves {
        Mode::List => Leaves::List,
        Mode::Count => Leaves::Count,
    };
    let Some(remaining) = arguments.depth.checked_sub(1) else { return Ok(output::line(1)?) };
    let moves = position.sorted_moves();

    // Deep runs are cut at the second ply, so that threads finish together and the bar moves evenly.
    let split = u32::from(remaining > 2);
    let tasks: Vec<(usize, Position<Variant>)> = moves
        .iter()
        .enumerate()
        .flat_map(|(index, &mv)| descendants(position.after(mv), split).into_iter().map(move |next| (index, next)))
        .collect();
    let (bar, started) = (progress_bar(tasks.len())?, Instant::now());
    let count = |(index, position): &(usize, Position<Variant>)| {
        let nodes = position.perft(remaining - split, leaves);
        if bar.is_hidden() && started.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(1);
        (*index, nodes)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.into()).build()?;
    let counts: Vec<(usize, u64)> = pool.install(|| tasks.par_iter().with_max_len(1).map(count).collect());
    bar.finish_and_clear();

    let mut totals = vec![0; moves.len()];
    counts.into_iter().for_each(|(index, nodes)| totals[index] += nodes);
    for (&mv, total) in moves.iter().zip(&totals).filter(|_| arguments.divide) {
        output::line(format_args!("{}: {total}", position.spell(mv)))?;
    }
    Ok(output::line(totals.iter().sum::<u64>())?)
}

/// The position itself for 0 plies, and its children for 1.
fn descendants(position: Position<Variant>, plies: u32) -> Vec<Position<Variant>> {
    if plies == 0 { vec![position] } else { position.legal_moves().into_iter().map(|mv| position.after(mv)).collect() }
}

fn progress_bar(tasks: usize) -> Result<ProgressBar> {
    let bar = ProgressBar::with_draw_target(Some(tasks as u64), ProgressDrawTarget::hidden());
    Ok(bar.with_style(ProgressStyle::with_template("{wide_bar} {percent:>3}%, about {eta} left")?))
}
