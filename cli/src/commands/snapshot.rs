//! `qigen snapshot`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use qigen_meaning::snapshots::{self, Format};

use crate::games::Games;
use crate::output::{self, Found};
use crate::{input, progress};

pub const EXAMPLES: &[&str] = &["snapshot my-game.rules --save --format 2", "snapshot my-game.rules --check"];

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
    /// 2 is in the words of the rule language, for a person to review. The default is that of the saved text, or else 1
    #[arg(long, value_name = "1|2", value_parser = format)]
    format: Option<Format>,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let game = games.load(&arguments.file)?;
    let snapshot =
        |format| progress::during("counting moves", || snapshots::of(game.model(), &games.variant(&game), format));
    if !arguments.save && !arguments.check {
        return Ok(output::print(snapshot(arguments.format.unwrap_or(Format::First)))?);
    }
    let path = arguments.saved.unwrap_or_else(|| Path::new(&arguments.file).with_extension("snapshot"));
    let saved =
        input::file(&path, 256).map(|bytes| qigen_rules_dsl::decode(&bytes).unwrap_or_default().replace("\r\n", "\n"));
    let heading = saved.as_ref().ok().and_then(|saved| saved.lines().next());
    let saved_format = Format::ALL.into_iter().find(|format| heading == Some(&format.heading()));
    let [first, second] = Format::ALL.map(Format::heading);
    ensure!(!path.exists() || saved_format.is_some(), "{} does not begin with `{first}` or `{second}`", path.display());
    let format = arguments.format.or(saved_format).unwrap_or(Format::First);
    ensure!(
        arguments.save || saved_format.is_none_or(|saved| saved == format),
        "{} is not of format {}; check it without `--format`, and then use `--save --format {1}`",
        path.display(),
        format.number()
    );
    let text = snapshot(format);
    if arguments.save {
        qigen_files::replace(&path, text)?;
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

fn format(number: &str) -> Result<Format, &'static str> {
    Format::ALL.into_iter().find(|format| format.number().to_string() == number).ok_or("the formats are 1 and 2")
}
