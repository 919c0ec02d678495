//! `qigen merge`: joins the files that `qigen playtest` has saved, and reports on their games without playing any.

use std::path::PathBuf;

use anyhow::{Result, bail};
use qigen_playtest::Run;

use crate::games::Games;
use crate::output;
use crate::selfplay::Form;

pub const EXAMPLES: &[&str] = &["merge shard-1.jsonl shard-2.jsonl"];

/// Report on saved playtest games: one file, or the shards of a run
#[derive(clap::Args)]
pub struct Arguments {
    /// Files that `qigen playtest --out` wrote, with the same rules and settings
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write all the games to this new file too
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Report even if some games have not been played
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    form: Form,
}

pub fn run(arguments: Arguments, _: &Games) -> Result<()> {
    arguments.form.check(&[&arguments.files, arguments.out.as_slice()].concat())?;
    let run = Run::merge(&arguments.files)?;
    if !arguments.partial
        && let Some((first, _)) = run.missing().next()
    {
        let missing = output::counted(run.missing().count(), "game");
        bail!("the files lack {missing}, first number {first}: add or finish the other shards, or give --partial");
    }
    if let Some(path) = &arguments.out {
        qigen_files::create(path, run.text())?;
    }
    arguments.form.report(&run)
}
