//! The process in which `qigen serve` has one question answered.

use std::path::PathBuf;

use anyhow::Result;
use qigen_playground::Desk;
use qigen_rules_dsl::Library;

use crate::games::Games;
use crate::output;

pub const EXAMPLES: &[&str] = &[];

/// Answer one question of the playground's. It may change in any release
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Arguments {
    job: String,
    path: PathBuf,
    parents: Vec<PathBuf>,
}

pub fn run(Arguments { job, path, parents }: Arguments, games: &Games) -> Result<()> {
    let library = Library { together: parents, is_confined: true, ..Library::new(games.library.bundle) };
    let desk = Desk { library, path, compiled: games.bundle.by_name };
    Ok(output::line(desk.answer(&job, std::io::stdin().lock()))?)
}
