//! `qigen duel`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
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

/// An engine, with its nodes for each move.
struct Guest(Engine, u64);

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let subject = games.subject(&games.load(&arguments.variant)?);
    let settings = arguments.play.settings();
    let (game, total, idle) = (subject.variant.description(), Mutex::new(Tally::default()), Mutex::new(Vec::new()));
    arguments.play.each((0..arguments.play.games).collect(), |&number| {
        let play = |opponent: &mut dyn Player| Tally::of_game(&subject, settings, number, opponent);
        let tally = match (&arguments.against, arguments.their_nodes) {
            (_, None) => play(&mut RandomMover::new(settings.seed, number))?,
            (None, Some(nodes)) => play(&mut Searcher::new(&subject, nodes))?,
            (Some(program), Some(nodes)) => {
                let waiting = idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
                let mut engine = waiting.map_or_else(|| Engine::start(program, &arguments.option), Ok)?;
                let is_known = engine.choose(game.name(), game.shuffled_pieces().is_some())?;
                ensure!(is_known, "{} does not play {}", engine.name, game.name());
                engine.new_game()?;
                let mut guest = Guest(engine, nodes);
                let tally = play(&mut guest)?;
                idle.lock().unwrap_or_else(PoisonError::into_inner).push(guest.0);
                tally
            }
        };
        let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
        *total = total.plus(tally);
        Ok(())
    })?;

    let Tally { wins: [wins, losses], draws, unfinished, nodes, times } =
        total.into_inner().unwrap_or_else(PoisonError::into_inner);
    let score = Estimate::score(wins, draws + unfinished, losses).context("no game was played")?;
    let [own, their] = [0, 1].map(|seat| (nodes[seat] as f64 / times[seat].as_secs_f64().max(1e-9)).round());
    if arguments.json {
        return Ok(output::line(json!({
            "variant": game.name(), "wins": wins, "draws": draws, "losses": losses, "unfinished": unfinished, "score": score,
            "nodes_per_second": own, "their_nodes_per_second": their,
        }))?);
    }
    output::line(format_args!(
        "score {score}: {wins} won, {draws} drawn, {losses} lost, and {unfinished} unfinished, which count half"
    ))?;
    let rival = (their > 0.0).then(|| format!(", {:.2} times the opponent's {:.2}", own / their, their / 1e6));
    Ok(output::line(format_args!("{:.2} million nodes a second{}", own / 1e6, rival.unwrap_or_default()))?)
}

impl Player for Guest {
    fn choose(&mut self, game: &mut Game<Variant>) -> Result<(Option<Move>, u64)> {
        let position = game.position();
        if position.count_moves() == 0 {
            return Ok((None, 0));
        }
        let moves: Vec<String> = game.spelt_moves();
        let (text, nodes) = self.0.best_move(&qigen_referee::first_position(game).to_string(), &moves, self.1)?;
        let mv = position.parse_move(&text).with_context(|| format!("{} moves wrongly in {position}", self.0.name))?;
        Ok((Some(mv), nodes))
    }
}
