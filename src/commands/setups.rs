//! `qigen setups`.

use anyhow::Result;

use crate::games::Games;
use crate::output;

/// List the choices that `--setup` takes, in the order of choosing, each side's default first
#[derive(clap::Args)]
pub struct Arguments {
    /// A bundled game's name, or the path of a rule file
    variant: String,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let variant = games.variant(&arguments.variant)?;
    let game = variant.description();
    for (side, choices) in game.setups() {
        output::line(format_args!("{}: {}", game.side_name(side), choices.join(" ")))?;
    }
    if game.setups().is_empty() {
        output::note(format_args!("{} has one start position", game.name()));
    }
    Ok(())
}
