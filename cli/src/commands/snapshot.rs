//! `qigen snapshot`: prints, saves or checks a text of a game's meaning, so that a change to its rules cannot pass
//! unseen.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use qigen_meaning::snapshots::{self, Format};

use crate::games::Games;
use crate::output::{self, Found};
use crate::{input, progress};

/// The largest saved snapshot that is read, in MiB.
const MAX_SAVED_MEBIBYTES: u64 = 256;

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
    let saved = read_saved(&path);
    let saved_format = saved.as_deref().ok().and_then(format_of);
    // A file that is no snapshot must not be overwritten.
    if path.exists() && saved_format.is_none() {
        let [first, second] = Format::ALL.map(Format::heading);
        bail!("{} does not begin with `{first}` or `{second}`", path.display());
    }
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
    compare(&path, &saved, &text)
}

/// The text of a saved snapshot, whichever line ends a checkout has given it. It is empty if the file is no text.
fn read_saved(path: &Path) -> io::Result<String> {
    let bytes = input::file(path, MAX_SAVED_MEBIBYTES)?;
    Ok(qigen_rules_dsl::decode(&bytes).unwrap_or_default().replace("\r\n", "\n"))
}

/// The format that a snapshot's first line names, or `None` if the text is no snapshot.
fn format_of(saved: &str) -> Option<Format> {
    let heading = saved.lines().next()?;
    Format::ALL.into_iter().find(|format| format.heading() == heading)
}

/// Prints the lines in which the saved text differs from the current one. Any such line is a finding.
fn compare(path: &Path, saved: &str, current: &str) -> Result<()> {
    if saved.trim_end() == current.trim_end() {
        return Ok(());
    }
    output::changes(&path.display().to_string(), saved, current)?;
    bail!(Found::Message(format!("the rules have changed since {}; if that is meant, use `--save`", path.display())))
}

/// Reads the value of `--format`.
fn format(number: &str) -> Result<Format, &'static str> {
    Format::ALL.into_iter().find(|format| format.number().to_string() == number).ok_or("the formats are 1 and 2")
}
