//! `qigen snapshot`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use qigen_tools::{files, snapshots};

use crate::games::Games;
use crate::output::{self, Found};
use crate::{input, progress};

pub const EXAMPLES: &[&str] = &["snapshot my-game.rules --save", "snapshot my-game.rules --check"];

/// Write a variant's meaning as a text to keep: its resolved rules, and shallow perft counts
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("mode").args(["save", "check"])))]
pub struct Arguments {
    /// The path of a rule file, or a bundled game's name
    file: String,
    /// The saved snapshot, if it is not FILE with the extension `.snapshot`
    #[arg(requires = "mode")]
    saved: Option<PathBuf>,
    /// Save the text, in place of printing it
    #[arg(long)]
    save: bool,
    /// Compare the text with the saved one, and exit with 1 if they differ
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let game = games.load(&arguments.file)?;
    let text = progress::during("counting moves", || snapshots::of(game.model(), &games.variant(&game)));
    let path = arguments.saved.unwrap_or_else(|| Path::new(&arguments.file).with_extension("snapshot"));
    if !arguments.save && !arguments.check {
        return Ok(output::print(text)?);
    }
    let saved =
        input::file(&path, 256).map(|bytes| qigen_rules_dsl::decode(&bytes).unwrap_or_default().replace("\r\n", "\n"));
    let is_snapshot = |saved: &String| saved.lines().next() == Some(snapshots::HEADING);
    ensure!(
        !path.exists() || saved.as_ref().is_ok_and(is_snapshot),
        "{} does not begin with `{}`",
        path.display(),
        snapshots::HEADING
    );
    if arguments.save {
        files::replace(&path, text)?;
        output::note(format_args!("wrote {}", path.display()));
        return Ok(());
    }
    let saved = saved.with_context(|| format!("cannot read {}, which `--save` would write", path.display()))?;
    if saved.trim_end() != text.trim_end() {
        output::changes(&path.display().to_string(), &saved, &text)?;
        return Err(
            Found(format!("the rules have changed since {}; if that is meant, use `--save`", path.display())).into()
        );
    }
    Ok(())
}
