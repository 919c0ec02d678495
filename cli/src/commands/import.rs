//! `qigen import`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use qigen_import::{Form, Import, Remark};

use crate::games::Games;
use crate::output::{self, Found};
use crate::{input, progress};

pub const EXAMPLES: &[&str] = &["import variants.ini --out games"];

/// Convert Fairy-Stockfish's variants.ini into a rule file for each section
///
/// A section that cannot be converted exactly is reported and not written. The exit status is then 1.
#[derive(clap::Args)]
pub struct Arguments {
    /// A configuration in Fairy-Stockfish's format
    #[arg(value_name = "FILE.ini")]
    file: PathBuf,
    /// The folder for the rule files, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
    /// Write each game whole, so that its file extends no other
    #[arg(long)]
    standalone: bool,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let file = arguments.file.display();
    let bytes = input::file(&arguments.file, 1).with_context(|| format!("cannot read {file}"))?;
    // Only comments can hold anything but ASCII, so they alone suffer from a wrong guess.
    let text = qigen_rules_dsl::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
    let form = if arguments.standalone { Form::Standalone } else { Form::Differences };
    let converted =
        progress::during(format!("converting {file}"), || qigen_import::import(&text, games.bundle.files, form));
    let (imports, strays) = converted.with_context(|| format!("in {file}"))?;
    ensure!(!imports.is_empty(), "{file} has no `[section]`");
    fs::create_dir_all(&arguments.out).with_context(|| format!("cannot make {}", arguments.out.display()))?;

    let tell = |severity: &str, import: Option<&Import>, remark: &Remark| {
        let (line, message) = remark.told(import.map(|import| (&*import.name, import.line)));
        output::note(format_args!("{severity}: {file}:{line}: {message}"));
    };
    strays.iter().for_each(|stray| tell("error", None, stray));
    let mut unwritten: Vec<&str> = Vec::new();
    let mut failures = 0;
    for import in &imports {
        import.notes.iter().for_each(|note| tell("note", Some(import), note));
        let path = arguments.out.join(format!("{}.rules", import.name));
        let faults = match &import.result {
            Err(faults) => faults.clone(),
            Ok(text) => match save(import, text, &path, &unwritten, arguments.force) {
                Ok(()) => {
                    output::line(path.display())?;
                    continue;
                }
                Err(error) => {
                    unwritten.push(&import.name);
                    vec![Remark { line: None, option: String::new(), cause: format!("{error:#}") }]
                }
            },
        };
        faults.iter().for_each(|fault| tell("error", Some(import), fault));
        failures += 1;
    }
    output::note(format_args!(
        "{} of {} converted",
        imports.len() - failures,
        output::counted(imports.len(), "section")
    ));
    ensure!(failures == 0 && strays.is_empty(), Found::default());
    Ok(())
}

/// Writes a rule file, unless another one is in its way, or in the place of its parent.
fn save(import: &Import, text: &str, path: &Path, unwritten: &[&str], force: bool) -> Result<()> {
    if let Some(parent) = &import.parent {
        ensure!(!unwritten.contains(&&**parent), "its parent `{parent}` was not written");
        let beside = path.with_file_name(format!("{parent}.rules"));
        ensure!(!(import.has_bundled_parent && beside.exists()), "{} would hide its bundled parent", beside.display());
    }
    match input::file(path, 1) {
        Ok(old) if old == text.as_bytes() => Ok(()),
        _ if force => Ok(qigen_files::replace(path, text)?),
        Ok(_) => Err(anyhow!("{} exists already; --force overwrites it", path.display())),
        Err(_) => Ok(qigen_files::create(path, text)?),
    }
}
