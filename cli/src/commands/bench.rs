//! `qigen bench`: the speed of move generation, alone or beside another engine's.
//!
//! Each game is timed in its start position and in a few middlegames, as deep as a budget of leaves allows. A
//! position's rate is the best of several turns, since noise only ever slows a run. A game's rate is the geometric mean
//! over its positions.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::value_parser;
use qigen_loader::{Backend, Loaded};
use qigen_runtime::internal::Bmi2;
use qigen_runtime::{Leaves, Position, Variant};
use serde_json::{Value, json};

use crate::games::Games;
use crate::output::{self, Found};
use crate::peer::Engine;

/// The lengths of the seeded random games that lead to the middlegames.
const MIDDLEGAMES: [usize; 2] = [20, 50];
/// A count that is quicker than this is repeated, so that the clock can measure it.
const LEAST_TIME: Duration = Duration::from_millis(60);
/// The deepest perft, for a game whose tree hardly grows and so never uses up the budget of leaves.
const MAX_DEPTH: u32 = 32;
const MILLION: f64 = 1e6;

pub const EXAMPLES: &[&str] = &["bench xiangqi", "bench janggi --against fairy-stockfish"];

/// Measure perft in leaves a second, on one thread, from the start position and from middlegames
#[derive(clap::Args)]
pub struct Arguments {
    /// Bundled games' names, or paths of rule files. Without any, all bundled games
    #[arg(value_name = "VARIANT")]
    variants: Vec<String>,
    /// Time this position, beside the start, in place of the seeded middlegames. It may be given several times
    #[arg(long)]
    fen: Vec<String>,
    /// Go as deep as stays within so many leaves
    #[arg(long, default_value_t = 20_000_000, value_name = "N")]
    max_leaves: u64,
    /// Take the best of so many turns
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    turns: u32,
    /// Time this UCI engine's `go perft` too, turn about, and check its counts
    #[arg(long, value_name = "ENGINE")]
    against: Option<PathBuf>,
    /// Set one of the engine's options
    #[arg(long, value_name = "NAME=VALUE", requires = "against")]
    option: Vec<String>,
    /// Write a line of JSON for each game
    #[arg(long)]
    json: bool,
}

/// The timing of one position.
struct Measure {
    fen: String,
    depth: u32,
    /// qigen's count at that depth.
    leaves: u64,
    /// The other engine's count, if there is an engine and it plays the game.
    engine_leaves: Option<u64>,
    rates: Rates,
}

/// Speeds, in leaves a second.
#[derive(Clone, Copy, Default)]
struct Rates {
    /// qigen's, when it builds each move of the last ply.
    list: f64,
    /// qigen's, when it only adds up their number.
    count: f64,
    /// The other engine's, if it was timed.
    engine: Option<f64>,
}

pub fn run(mut arguments: Arguments, games: &Games) -> Result<()> {
    if arguments.variants.is_empty() {
        arguments.variants.extend(games.bundle.names().map(str::to_owned));
    }
    let mut engine = arguments.against.as_ref().map(|program| Engine::start(program, &arguments.option)).transpose()?;
    if !arguments.json {
        output::line(heading(engine.as_ref()))?;
    }
    let mut all_agree = true;
    for name in &arguments.variants {
        let loaded = games.load(name)?;
        let variant = games.variant(&loaded);
        let game = variant.description();
        let mut rival = None;
        if let Some(engine) = &mut engine {
            if engine.choose_game(game)? {
                rival = Some(engine);
            } else {
                output::note(format_args!("{name}: {} does not offer this game, so nothing is compared", engine.name));
            }
        }
        let mut measures = Vec::new();
        for position in positions(&variant, &arguments.fen)? {
            measures.push(measure(&position, &arguments, rival.as_deref_mut())?);
        }
        for measure in &measures {
            let is_acceptable = report_on_counts(name, &loaded, measure);
            all_agree &= is_acceptable;
        }
        if arguments.json {
            output::line(to_json(game.name(), loaded.backend(), &measures))?;
        } else {
            output::line(row(game.name(), loaded.backend(), &measures))?;
        }
    }
    ensure!(all_agree, Found::Message("the counts differ".to_owned()));
    Ok(())
}

/// Prints a note if the engine's count is not qigen's. Returns false if such a difference has no known cause.
fn report_on_counts(name: &str, game: &Loaded, Measure { fen, depth, leaves, engine_leaves, .. }: &Measure) -> bool {
    let Some(theirs) = engine_leaves.filter(|theirs| theirs != leaves) else { return true };
    // Engines leave a rule such as the ban on mate by a pawn drop to the verdict, and so count more.
    let is_excused = theirs > *leaves && game.model().forbids.iter().any(|forbid| forbid.looks_ahead);
    let excuse = if is_excused { ", which may be moves that a prohibition of mate refuses" } else { "" };
    output::note(format_args!(
        "{name}: at depth {depth} from {fen} qigen counts {leaves}, and the engine {theirs}{excuse}"
    ));
    is_excused
}

/// Whether the code for any processor runs, and not that for AVX2 and PEXT.
fn is_portable() -> bool {
    Bmi2::detect().is_none()
}

/// The positions to time: the start, and then the given FENs or else the seeded middlegames.
fn positions(variant: &Variant, fens: &[String]) -> Result<Vec<Position<Variant>>> {
    let mut fens = fens.to_vec();
    if fens.is_empty() {
        fens.extend(MIDDLEGAMES.map(|plies| middlegame(variant, plies).to_string()));
    }
    let mut positions = vec![variant.start()];
    for fen in &fens {
        positions.push(Position::from_fen(variant.clone(), fen)?);
    }
    for position in &positions {
        ensure!(position.count_moves() > 0, "a position of {} has no move: {position}", variant.description().name());
    }
    Ok(positions)
}

/// The position after so many random moves, which are the same in each run. A move that would end the game is skipped.
fn middlegame(variant: &Variant, plies: usize) -> Position<Variant> {
    let mut rng = fastrand::Rng::with_seed(plies as u64);
    let mut position = variant.start();
    for _ in 0..plies {
        let next = qigen_dice::choose(&mut rng, &position.sorted_moves()).map(|&mv| position.after(mv));
        if let Some(next) = next.filter(|next| next.count_moves() > 0) {
            position = next;
        }
    }
    position
}

/// Times qigen and the engine turn about, so that a busy spell of the machine hits both.
fn measure(position: &Position<Variant>, arguments: &Arguments, mut engine: Option<&mut Engine>) -> Result<Measure> {
    let mut best = deepest_within(position, arguments.max_leaves);
    for _ in 0..arguments.turns {
        best.rates.list = best.rates.list.max(own_rate(position, best.depth, Leaves::List));
        best.rates.count = best.rates.count.max(own_rate(position, best.depth, Leaves::Count));
        if let Some(engine) = &mut engine {
            time_engine(engine, &mut best)?;
        }
    }
    Ok(best)
}

/// The deepest perft that is expected to stay within `max_leaves`, with no rates yet.
fn deepest_within(position: &Position<Variant>, max_leaves: u64) -> Measure {
    let mut depth = 1;
    let mut leaves = position.perft(1, Leaves::Count);
    let mut leaves_before = 1;
    // The next count is foreseen from how much the last one grew, since one ply too many would take long.
    while depth < MAX_DEPTH && leaves.saturating_mul(leaves) / leaves_before <= max_leaves {
        let next = position.perft(depth + 1, Leaves::Count);
        // Every game ends before this depth, and a count of 0 would give no rate.
        if next == 0 {
            break;
        }
        depth += 1;
        leaves_before = leaves;
        leaves = next;
    }
    Measure { fen: position.to_string(), depth, leaves, engine_leaves: None, rates: Rates::default() }
}

fn own_rate(position: &Position<Variant>, depth: u32, leaves: Leaves) -> f64 {
    let started = Instant::now();
    let mut total = 0;
    while started.elapsed() < LEAST_TIME {
        total += position.perft(depth, leaves);
    }
    total as f64 / started.elapsed().as_secs_f64()
}

/// Gives the engine one turn, and records its count, and its rate if that is its best so far.
fn time_engine(engine: &mut Engine, best: &mut Measure) -> Result<()> {
    let mut total = 0;
    let mut time = Duration::ZERO;
    while time < LEAST_TIME {
        let perft = engine.perft(&best.fen, best.depth)?;
        best.engine_leaves = Some(perft.leaves);
        total += perft.leaves;
        time += perft.time;
    }
    let rate = total as f64 / time.as_secs_f64();
    best.rates.engine = Some(best.rates.engine.unwrap_or(0.0).max(rate));
    Ok(())
}

/// The geometric mean of each rate, in which a fast position weighs no more than a slow one.
fn means(measures: &[Measure]) -> Rates {
    let mean = |sum_of_logs: f64| (sum_of_logs / measures.len() as f64).exp();
    let rates = || measures.iter().map(|measure| measure.rates);
    Rates {
        list: mean(rates().map(|rates| rates.list.ln()).sum()),
        count: mean(rates().map(|rates| rates.count.ln()).sum()),
        engine: rates().map(|rates| rates.engine.map(f64::ln)).sum::<Option<f64>>().map(mean),
    }
}

fn heading(engine: Option<&Engine>) -> String {
    let mut text = format!("{:20} {:>8} {:>8}", "millions a second", "list", "count");
    if let Some(engine) = engine {
        text += &format!("   engine  list/it count/it  ({})", engine.name);
    }
    if is_portable() {
        text += "  (portable code)";
    }
    text
}

fn row(name: &str, backend: Backend, measures: &[Measure]) -> String {
    let Rates { list, count, engine } = means(measures);
    let mut text = format!("{name:20} {:8.1} {:8.1}", list / MILLION, count / MILLION);
    if let Some(rate) = engine {
        text += &format!(" {:8.1} {:7.2}× {:7.2}×", rate / MILLION, list / rate, count / rate);
    }
    if backend != Backend::Generated {
        text += &format!("  ({backend})");
    }
    text
}

fn to_json(name: &str, backend: Backend, measures: &[Measure]) -> Value {
    let position = |Measure { fen, depth, leaves, engine_leaves, rates }: &Measure| {
        let engine = engine_leaves.map(|leaves| json!({ "leaves": leaves, "rate": rates.engine }));
        let Rates { list, count, .. } = rates;
        json!({ "fen": fen, "depth": depth, "leaves": leaves, "list": list, "count": count, "engine": engine })
    };
    let Rates { list, count, engine } = means(measures);
    let engine = engine.map(|rate| json!({ "rate": rate, "list_ratio": list / rate, "count_ratio": count / rate }));
    json!({
        "variant": name,
        "backend": backend.to_string(),
        "portable": is_portable(),
        "list": list,
        "count": count,
        "engine": engine,
        "positions": measures.iter().map(position).collect::<Value>(),
    })
}
