//! `qigen fmt`: lays rule files out anew, keeping each one's encoding and line ends.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, bail, ensure};
use qigen_drafting::format::format;
use qigen_rules_dsl::{Source, decode, encode_like, upgrade};

use crate::games::Games;
use crate::output::{self, Found};

pub const EXAMPLES: &[&str] = &["fmt my-game.rules", "fmt games --check", "fmt my-game.rules --upgrade"];

/// Lay rule files out in the standard way, in place. Without `--upgrade`, only white space changes
#[derive(clap::Args)]
pub struct Arguments {
    /// Rule files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing, but show what would change, and exit with 1 if anything would
    #[arg(long)]
    check: bool,
    /// Also convert each file to the newest format, keeping its meaning
    #[arg(long)]
    upgrade: bool,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let (games, sources) = games.with_files(&arguments.files)?;
    let mut is_clean = true;
    for source in &sources {
        let Source::File(path) = source else { bail!("a bundled variant cannot be formatted: name its file") };
        let formatted = if arguments.upgrade {
            upgrade(games.library(), source).and_then(|text| format(games.library(), &Source::Text(path.clone(), text)))
        } else {
            format(games.library(), source)
        };
        let formatted = match formatted {
            Ok(formatted) => formatted,
            Err(report) => {
                output::diagnostics(&report, |_| true);
                output::note(format_args!("{} is left as it is", path.display()));
                is_clean = false;
                continue;
            }
        };
        let old = fs::read(path)?;
        let new = encode_like(&old, &formatted);
        if old == new {
            continue;
        }
        if arguments.check {
            show_changes(path, &decode(&old).unwrap_or_default(), &formatted)?;
            is_clean = false;
        } else {
            qigen_files::replace(path, new)?;
        }
    }
    ensure!(is_clean, Found::Printed);
    Ok(())
}

/// Prints what would change in a file whose bytes are not those of its formatted text.
fn show_changes(path: &Path, old: &str, formatted: &str) -> io::Result<()> {
    if old == formatted {
        // Decoding has already mended what old systems leave, so no line would show it.
        output::line(format_args!("{}: its line ends, or the mark at its end, would change", path.display()))
    } else {
        output::changes(&path.display().to_string(), old, formatted)
    }
}
