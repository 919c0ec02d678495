//! The process in which `qigen serve` has one question answered.

use std::path::PathBuf;

use anyhow::Result;
use qigen_playground::Desk;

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
    let desk = Desk::new(&games.loader, path, parents);
    Ok(output::line(desk.answer(&job, std::io::stdin().lock()))?)
}
