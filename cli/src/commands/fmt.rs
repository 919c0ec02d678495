//! `qigen fmt`.

use std::fs;
use std::path::{Path, PathBuf};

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
    let (games, sources) = games.run_of(&arguments.files)?;
    let mut is_clean = true;
    for source in &sources {
        let Source::File(path) = source else { bail!("a bundled variant cannot be formatted: name its file") };
        let formatted = match arguments.upgrade {
            true => upgrade(games.library(), source)
                .and_then(|text| format(games.library(), &Source::Text(path.clone(), text))),
            false => format(games.library(), source),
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
    ensure!(is_clean, Found::default());
    Ok(())
}

fn show_changes(path: &Path, old: &str, formatted: &str) -> Result<()> {
    // Decoding has already mended what old systems leave, so no line would show it.
    if old == formatted {
        return Ok(output::line(format_args!(
            "{}: its line ends, or the mark at its end, would change",
            path.display()
        ))?);
    }
    Ok(output::changes(&path.display().to_string(), old, formatted)?)
}
