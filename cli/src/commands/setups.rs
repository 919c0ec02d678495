//! `qigen setups`: the start positions of a game that has several, in the words that `--setup` takes.

use anyhow::Result;
use qigen_runtime::Position;

use crate::games::Games;
use crate::output;
use crate::progress::Progress;

pub const EXAMPLES: &[&str] = &["setups janggi"];

/// List what `--setup` takes: each side's choices in turn with its default first, or each order of a shuffled game
#[derive(clap::Args)]
pub struct Arguments {
    /// A bundled game's name, or the path of a rule file
    variant: String,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let variant = games.variant(&games.load(&arguments.variant)?);
    let game = variant.description();
    for (side, choices) in game.setups() {
        output::line(format_args!("{}: {}", game.side_name(side), choices.join(" ")))?;
    }
    let progress = Progress::start("trying orders, and none is allowed so far");
    // A game without a shuffle has no orders.
    for (found, order) in (1..).zip(Position::shuffles(variant.clone())) {
        progress.set_task(format!("trying orders, with {found} allowed so far"));
        output::line(order)?;
    }
    if game.setups().is_empty() && game.shuffled_pieces().is_none() {
        output::note(format_args!("{} has one start position", game.name()));
    }
    Ok(())
}
