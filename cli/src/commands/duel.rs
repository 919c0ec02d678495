//! `qigen duel`: a match between the search and an opponent, for measuring a change to the search.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use qigen_playtest::Subject;
use qigen_playtest::contest::{Player, RandomMover, Searcher, Tally};
use qigen_playtest::statistics::Estimate;
use qigen_runtime::{Game, Move, Variant};
use serde_json::json;

use crate::games::Games;
use crate::output;
use crate::peer::Engine;
use crate::selfplay::Play;

pub const EXAMPLES: &[&str] = &["duel xiangqi --games 100 --nodes 2000"];

/// Measure the search's strength and speed, against a random mover, itself, or a UCI engine
#[derive(clap::Args)]
pub struct Arguments {
    /// A bundled game's name, or the path of a rule file
    variant: String,
    #[command(flatten)]
    play: Play,
    /// The opponent's nodes for each move. Without them it moves at random
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    their_nodes: Option<u64>,
    /// Play this UCI engine, in place of the search itself
    #[arg(long, value_name = "ENGINE", requires = "their_nodes")]
    against: Option<PathBuf>,
    /// Set one of the engine's options
    #[arg(long, value_name = "NAME=VALUE", requires = "against")]
    option: Vec<String>,
    /// Write the result as JSON
    #[arg(long)]
    json: bool,
}

/// A time counts as at least this, so that a player which never searched has the rate 0 and not NaN.
const LEAST_SECONDS: f64 = 1e-9;
const MILLION: f64 = 1e6;

/// Another program, as the opponent in one game.
struct Guest {
    engine: Engine,
    /// The nodes that it may search for each move.
    nodes: u64,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let subject = games.subject(&games.load(&arguments.variant)?);
    let total = Mutex::new(Tally::default());
    let idle_engines = Mutex::new(Vec::new());
    arguments.play.play_each((0..arguments.play.games).collect(), |&number| {
        let tally = play_game(&arguments, &subject, number, &idle_engines)?;
        let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
        *total = total.plus(tally);
        Ok(())
    })?;
    let total = total.into_inner().unwrap_or_else(PoisonError::into_inner);
    report(&arguments, subject.variant.description().name(), total)
}

/// Plays the game with this number. An engine is slow to start, so one that has finished a game waits among the
/// `idle_engines` for the next.
fn play_game(
    arguments: &Arguments,
    subject: &Subject,
    number: u32,
    idle_engines: &Mutex<Vec<Engine>>,
) -> Result<Tally> {
    let settings = arguments.play.settings();
    let play = |opponent: &mut dyn Player| Tally::of_game(subject, settings, number, opponent);
    let Some(nodes) = arguments.their_nodes else { return play(&mut RandomMover::new(settings.seed, number)) };
    let Some(program) = &arguments.against else { return play(&mut Searcher::new(subject, nodes)) };

    let idle = idle_engines.lock().unwrap_or_else(PoisonError::into_inner).pop();
    let mut engine = match idle {
        Some(engine) => engine,
        None => Engine::start(program, &arguments.option)?,
    };
    let game = subject.variant.description();
    let is_known = engine.choose_game(game)?;
    ensure!(is_known, "{} does not play {}", engine.name, game.name());
    engine.new_game()?;
    let mut guest = Guest { engine, nodes };
    let tally = play(&mut guest)?;
    idle_engines.lock().unwrap_or_else(PoisonError::into_inner).push(guest.engine);
    Ok(tally)
}

/// Prints the search's score, and both players' nodes a second.
fn report(arguments: &Arguments, variant: &str, total: Tally) -> Result<()> {
    let Tally { wins: [wins, losses], draws, unfinished, nodes, times } = total;
    let score = Estimate::score(wins, draws + unfinished, losses).context("no game was played")?;
    let rate = |seat: usize| (nodes[seat] as f64 / times[seat].as_secs_f64().max(LEAST_SECONDS)).round();
    // The search has the first seat, and its opponent the second.
    let [own, their] = [0, 1].map(rate);
    if arguments.json {
        return Ok(output::line(json!({
            "variant": variant,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "unfinished": unfinished,
            "score": score,
            "nodes_per_second": own,
            "their_nodes_per_second": their,
        }))?);
    }
    output::line(format_args!(
        "score {score}: {wins} won, {draws} drawn, {losses} lost, and {unfinished} unfinished, which count half"
    ))?;
    let mut speed = format!("{:.2} million nodes a second", own / MILLION);
    // A random mover searches nothing, and an engine need not tell its nodes.
    if their > 0.0 {
        speed += &format!(", {:.2} times the opponent's {:.2}", own / their, their / MILLION);
    }
    Ok(output::line(speed)?)
}

impl Player for Guest {
    fn choose(&mut self, game: &mut Game<Variant>) -> Result<(Option<Move>, u64)> {
        let position = game.position();
        if position.count_moves() == 0 {
            return Ok((None, 0));
        }
        // The engine gets the whole game and not only its last position, so that it sees repetitions.
        let fen = qigen_referee::first_position(game).to_string();
        let best = self.engine.best_move(&fen, &game.spelt_moves(), self.nodes)?;
        let mv = position.parse_move(&best.text);
        let mv = mv.with_context(|| format!("{} moves wrongly in {position}", self.engine.name))?;
        Ok((Some(mv), best.nodes))
    }
}
