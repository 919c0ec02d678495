//! `qigen import`: reads a `variants.ini`, has `qigen-import` convert it, and writes the rule files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use qigen_import::{Form, Import, Remark};

use crate::games::Games;
use crate::output::{self, Found};
use crate::{input, progress};

/// The largest configuration or rule file that is read, in MiB.
const MAX_FILE_MEBIBYTES: u64 = 1;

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
    let bytes = input::file(&arguments.file, MAX_FILE_MEBIBYTES).with_context(|| format!("cannot read {file}"))?;
    // Only comments can hold anything but ASCII, so they alone suffer from a wrong guess.
    let text = qigen_rules_dsl::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
    let form = if arguments.standalone { Form::Standalone } else { Form::Differences };
    let converted =
        progress::during(format!("converting {file}"), || qigen_import::import(&text, games.bundle.files, form));
    let (imports, strays) = converted.with_context(|| format!("in {file}"))?;
    ensure!(!imports.is_empty(), "{file} has no `[section]`");
    fs::create_dir_all(&arguments.out).with_context(|| format!("cannot make {}", arguments.out.display()))?;

    let tell = |severity: &str, import: Option<&Import>, remark: &Remark| {
        let (line, message) = remark.line_and_message(import.map(|import| (&*import.name, import.line)));
        output::note(format_args!("{severity}: {file}:{line}: {message}"));
    };
    // These faults are in lines that belong to no section.
    for stray in &strays {
        tell("error", None, stray);
    }
    let mut writer = Writer { folder: &arguments.out, overwrites: arguments.force, unwritten: Vec::new() };
    let mut failures = 0;
    for import in &imports {
        for note in &import.notes {
            tell("note", Some(import), note);
        }
        match writer.write(import) {
            Ok(path) => output::line(path.display())?,
            Err(faults) => {
                failures += 1;
                for fault in &faults {
                    tell("error", Some(import), fault);
                }
            }
        }
    }
    let sections = output::counted(imports.len(), "section");
    output::note(format_args!("{} of {sections} converted", imports.len() - failures));
    ensure!(failures == 0 && strays.is_empty(), Found::Printed);
    Ok(())
}

/// Puts the sections' rule files into one folder, a parent before its children.
struct Writer<'a> {
    folder: &'a Path,
    overwrites: bool,
    /// The sections that were converted but could not be saved. A child of one would extend some other file.
    unwritten: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    /// Writes a section's file and returns its path, or else the faults that kept it from being converted or saved.
    fn write(&mut self, import: &'a Import) -> Result<PathBuf, Vec<Remark>> {
        let text = import.result.as_ref().map_err(Vec::clone)?;
        let path = self.folder.join(format!("{}.rules", import.name));
        if let Err(error) = self.check_parent(import, &path).and_then(|()| self.save(&path, text)) {
            self.unwritten.push(&import.name);
            return Err(vec![Remark { line: None, option: String::new(), cause: format!("{error:#}") }]);
        }
        Ok(path)
    }

    /// Refuses a section whose file, at `path`, would find another parent than the one that it was converted for.
    fn check_parent(&self, import: &Import, path: &Path) -> Result<()> {
        let Some(parent) = &import.parent else { return Ok(()) };
        ensure!(!self.unwritten.contains(&parent.as_str()), "its parent `{parent}` was not written");
        let beside = path.with_file_name(format!("{parent}.rules"));
        ensure!(!(import.has_bundled_parent && beside.exists()), "{} would hide its bundled parent", beside.display());
        Ok(())
    }

    /// Writes a file. One that has this text already is left alone, so the same import can be run twice.
    fn save(&self, path: &Path, text: &str) -> Result<()> {
        let old = input::file(path, MAX_FILE_MEBIBYTES).ok();
        if old.as_deref() == Some(text.as_bytes()) {
            return Ok(());
        }
        if self.overwrites {
            return Ok(qigen_files::replace(path, text)?);
        }
        ensure!(old.is_none(), "{} exists already; --force overwrites it", path.display());
        Ok(qigen_files::create(path, text)?)
    }
}
