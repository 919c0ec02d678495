//! `qigen show`.

use anyhow::Result;
use qigen_runtime::Side;

use crate::games::{Games, Line};
use crate::output;

/// Draw a position in the terminal
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    line: Line,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let game = arguments.line.game(games)?;
    let position = game.position();
    let name = |side| position.description().side_name(side);
    let board = qigen_authoring::board::draw(position, output::has_colour(&std::io::stdout()));
    let (title, first, second) = (position.description().title(), name(Side::First), name(Side::Second));
    output::line(format_args!("{title}: ({first}) against [{second}]\n\n{board}\n{position}"))?;
    let check = if position.is_check() { ", in check" } else { "" };
    match game.outcome() {
        Some(outcome) if outcome.is_final() => output::line(outcome)?,
        Some(claim) => output::line(format_args!("{} to move{check}; by a claim, {claim}", name(position.turn())))?,
        None => output::line(format_args!("{} to move{check}", name(position.turn())))?,
    }
    Ok(())
}
