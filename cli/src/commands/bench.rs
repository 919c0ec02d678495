//! `qigen bench`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::value_parser;
use qigen_loader::Backend;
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

/// One position's leaves, and the best rates: listing, counting, and the engine's with its count.
struct Measure {
    fen: String,
    depth: u32,
    leaves: u64,
    rates: [f64; 2],
    rival: Option<(u64, f64)>,
}

pub fn run(mut arguments: Arguments, games: &Games) -> Result<()> {
    if arguments.variants.is_empty() {
        arguments.variants.extend(games.bundle.names().map(str::to_owned));
    }
    let mut engine = arguments.against.as_ref().map(|program| Engine::start(program, &arguments.option)).transpose()?;
    if !arguments.json {
        let rival =
            engine.as_ref().map(|engine| format!("   engine  list/it count/it  ({})", engine.name)).unwrap_or_default();
        let path = if is_portable() { "  (portable code)" } else { "" };
        output::line(format_args!("{:20} {:>8} {:>8}{rival}{path}", "millions a second", "list", "count"))?;
    }
    let mut all_agree = true;
    for name in &arguments.variants {
        let loaded = games.load(name)?;
        let variant = games.variant(&loaded);
        let game = variant.description();
        let is_known =
            engine.as_mut().map_or(Ok(false), |engine| engine.choose(game.name(), game.shuffled_pieces().is_some()))?;
        if let Some(engine) = engine.as_ref().filter(|_| !is_known) {
            output::note(format_args!("{name}: {} does not offer this game, so nothing is compared", engine.name));
        }
        let mut measures = Vec::new();
        for position in positions(&variant, &arguments.fen)? {
            measures.push(measure(&position, &arguments, engine.as_mut().filter(|_| is_known))?);
        }
        for Measure { fen, depth, leaves, rival, .. } in &measures {
            let Some((theirs, _)) = rival.filter(|(theirs, _)| theirs != leaves) else { continue };
            // Engines leave a rule such as the ban on mate by a pawn drop to the verdict, and so count more.
            let is_excused = theirs > *leaves && loaded.model().forbids.iter().any(|forbid| forbid.looks_ahead);
            let excuse = if is_excused { ", which may be moves that a prohibition of mate refuses" } else { "" };
            output::note(format_args!(
                "{name}: at depth {depth} from {fen} qigen counts {leaves}, and the engine {theirs}{excuse}"
            ));
            all_agree &= is_excused;
        }
        output::line(if arguments.json {
            to_json(game.name(), loaded.backend(), &measures).to_string()
        } else {
            row(game.name(), loaded.backend(), &measures)
        })?;
    }
    ensure!(all_agree, Found("the counts differ".to_owned()));
    Ok(())
}

/// Whether the code for any processor runs, and not that for AVX2 and PEXT.
fn is_portable() -> bool {
    Bmi2::detect().is_none()
}

fn positions(variant: &Variant, fens: &[String]) -> Result<Vec<Position<Variant>>> {
    let middlegame = |plies: usize| {
        let (mut position, mut rng) = (variant.start(), fastrand::Rng::with_seed(plies as u64));
        for _ in 0..plies {
            let next = qigen_dice::choose(&mut rng, &position.sorted_moves()).map(|&mv| position.after(mv));
            position = next.filter(|next| next.count_moves() > 0).unwrap_or(position);
        }
        position.to_string()
    };
    let fens = if fens.is_empty() { MIDDLEGAMES.map(middlegame).to_vec() } else { fens.to_vec() };
    let others = fens.iter().map(|fen| Ok(Position::from_fen(variant.clone(), fen)?));
    let all: Vec<Position<Variant>> = [Ok(variant.start())].into_iter().chain(others).collect::<Result<_>>()?;
    for position in &all {
        ensure!(position.count_moves() > 0, "a position of {} has no move: {position}", variant.description().name());
    }
    Ok(all)
}

fn measure(position: &Position<Variant>, arguments: &Arguments, mut engine: Option<&mut Engine>) -> Result<Measure> {
    // The next count is foreseen from how much the last two grew, since one ply too many would take long.
    let (mut depth, mut counts) = (1, [1, position.perft(1, Leaves::Count)]);
    while depth < 32 && counts[1].saturating_mul(counts[1]) / counts[0] <= arguments.max_leaves {
        let next = position.perft(depth + 1, Leaves::Count);
        if next == 0 {
            break;
        }
        (depth, counts) = (depth + 1, [counts[1], next]);
    }
    let mut best = Measure { fen: position.to_string(), depth, leaves: counts[1], rates: [0.0; 2], rival: None };
    for _ in 0..arguments.turns {
        for (rate, leaves) in best.rates.iter_mut().zip([Leaves::List, Leaves::Count]) {
            let (started, mut total) = (Instant::now(), 0);
            while started.elapsed() < LEAST_TIME {
                total += position.perft(depth, leaves);
            }
            *rate = rate.max(total as f64 / started.elapsed().as_secs_f64());
        }
        if let Some(engine) = engine.as_mut() {
            let (mut count, mut total, mut time) = (0, 0, Duration::ZERO);
            while time < LEAST_TIME {
                let run = engine.perft(&best.fen, depth)?;
                (count, total, time) = (run.0, total + run.0, time + run.1);
            }
            best.rival = Some((count, best.rival.map_or(0.0, |(_, rate)| rate).max(total as f64 / time.as_secs_f64())));
        }
    }
    Ok(best)
}

/// The geometric means of the rates: listing, counting, and the engine's.
fn means(measures: &[Measure]) -> ([f64; 2], Option<f64>) {
    let mean = |logs: f64| (logs / measures.len() as f64).exp();
    let ours = [0, 1].map(|mode| mean(measures.iter().map(|measure| measure.rates[mode].ln()).sum()));
    (ours, measures.iter().map(|measure| Some(measure.rival?.1.ln())).sum::<Option<f64>>().map(mean))
}

fn row(name: &str, backend: Backend, measures: &[Measure]) -> String {
    let ([list, count], rival) = means(measures);
    let rival =
        rival.map(|rate| format!(" {:8.1} {:7.2}× {:7.2}×", rate / 1e6, list / rate, count / rate)).unwrap_or_default();
    let slower = if backend == Backend::Generated { String::new() } else { format!("  ({backend})") };
    format!("{name:20} {:8.1} {:8.1}{rival}{slower}", list / 1e6, count / 1e6)
}

fn to_json(name: &str, backend: Backend, measures: &[Measure]) -> Value {
    let position = |Measure { fen, depth, leaves, rates: [list, count], rival }: &Measure| {
        let engine = rival.map(|(leaves, rate)| json!({ "leaves": leaves, "rate": rate }));
        json!({ "fen": fen, "depth": depth, "leaves": leaves, "list": list, "count": count, "engine": engine })
    };
    let ([list, count], rival) = means(measures);
    let engine = rival.map(|rate| json!({ "rate": rate, "list_ratio": list / rate, "count_ratio": count / rate }));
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
