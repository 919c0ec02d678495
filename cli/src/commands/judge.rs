//! `qigen judge`: the result of a game with its grounds, and any claim that the players passed over.

use anyhow::Result;
use qigen_runtime::{Game, Outcome, Variant};

use crate::games::Games;
use crate::line::Line;
use crate::output;

pub const EXAMPLES: &[&str] = &["judge janggi e2e2 e9e9"];

/// Give the verdict on a game, with its grounds
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    line: Line,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let played = arguments.line.play(games)?;
    output::print(played.transcript())?;
    let mut game = played.game;
    match game.outcome() {
        Some(outcome) => output::line(format_args!("{outcome}\n{}", outcome.explanation()))?,
        None => {
            let position = game.position();
            let mover = position.description().side_name(position.turn());
            let check = if position.is_check() { ", in check" } else { "" };
            output::line(format_args!("Play goes on: {mover} to move{check}."))?;
        }
    }
    let last_ply = game.moves().len();
    // What first holds after the last ply has been printed above.
    if let Some((ply, claim)) = unwind_and_find_claim(&mut game)
        && ply < last_ply
    {
        output::line(format_args!("The players went on past a claim, which first held after ply {ply}: {claim}."))?;
    }
    Ok(())
}

/// Takes the whole game back, and returns the earliest outcome on the way, with the ply after which it held.
fn unwind_and_find_claim(game: &mut Game<Variant>) -> Option<(usize, Outcome)> {
    let mut first = None;
    loop {
        if let Some(outcome) = game.outcome() {
            first = Some((game.moves().len(), outcome));
        }
        if game.undo().is_none() {
            return first;
        }
    }
}
