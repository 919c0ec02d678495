//! `qigen compile`: the Rust that a build script would generate for a game, or the plan behind it.

use anyhow::Result;
use qigen_plan::Plan;

use crate::games::Games;
use crate::output;

pub const EXAMPLES: &[&str] = &["compile my-game.rules > my_game.rs", "compile xiangqi --plan"];

/// Write a variant's move generator as Rust: one module, which needs only the crate `qigen-runtime`
#[derive(clap::Args)]
pub struct Arguments {
    /// The path of a rule file, or a bundled game's name
    file: String,
    /// Leave out the tables' bytes, for reading: the code then does not build
    #[arg(long)]
    no_tables: bool,
    /// Write the plan chosen for each move, in place of the code
    #[arg(long, conflicts_with = "no_tables")]
    plan: bool,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let game = games.load(&arguments.file)?;
    let plan = Plan::new(game.model());
    let text = if arguments.plan { plan.to_string() } else { qigen_codegen::standalone(&plan, !arguments.no_tables) };
    Ok(output::print(text)?)
}
