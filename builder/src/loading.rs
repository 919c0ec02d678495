//! Reading and checking the rule files of a build.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::{Library, Report, Severity, Source};

use crate::{cargo, parallel};

/// What the rule files have given. Games may share a parent, so each finding is kept only once.
#[derive(Default)]
pub struct Loaded {
    /// The games, by name.
    pub games: BTreeMap<String, Interpreter>,
    /// The warnings and notes, each on one line.
    pub warnings: BTreeSet<String>,
    /// The errors, each with the lines at fault, in the order of the files.
    errors: Vec<String>,
}

/// Loads each source, and has Cargo watch every file that was read for it.
///
/// If any has an error, this ends the build script, but only once the errors of all of them are known.
pub fn load_all(library: &Library, sources: &[Source]) -> Loaded {
    let mut loaded = Loaded::default();
    for (game, report) in parallel::map(sources, |source| qigen_interpreter::load(library, source)) {
        // A bundled file may not be on the disk, and to watch a missing file makes Cargo run the script in each build.
        for file in report.sources.0.iter().filter(|file| Path::new(&file.path).is_file()) {
            cargo::watch(&file.path);
        }
        loaded.add_findings(&report);
        if let Some(game) = game {
            loaded.add_game(game);
        }
    }
    if !loaded.errors.is_empty() {
        fail_with_errors(&loaded.errors.join("\n\n"));
    }
    loaded
}

impl Loaded {
    fn add_findings(&mut self, report: &Report) {
        for diagnostic in &report.diagnostics {
            match diagnostic.severity {
                Severity::Error => {
                    let rendered = report.render(diagnostic, false);
                    if !self.errors.contains(&rendered) {
                        self.errors.push(rendered);
                    }
                }
                Severity::Warning | Severity::Note => {
                    let at = report.sources.locate(diagnostic.span);
                    self.warnings.insert(format!("{}:{}:{}: {}", at.path, at.line, at.column, diagnostic.message));
                }
            }
        }
    }

    /// Keeps a game under its name. It is an error if another has that name.
    fn add_game(&mut self, game: Interpreter) {
        let name = &game.model().name.text;
        if let Some(other) = self.games.insert(name.clone(), game.clone()) {
            self.errors.push(format!("error: {}", duplicate_name_error(name, own_path(&other), own_path(&game))));
        }
    }
}

/// The path of a game's own file, which comes before those of its ancestors.
fn own_path(game: &Interpreter) -> &str {
    &game.model().sources.0[0].path
}

/// The error for two files that declare one name.
pub fn duplicate_name_error(name: &str, first: &str, second: &str) -> String {
    format!("{first} and {second} are both the variant `{name}`\n  = help: change the name after `variant` in one")
}

/// Prints the errors of some rule files, and ends the build script.
pub fn fail_with_errors(errors: &str) -> ! {
    eprintln!("{errors}\n");
    cargo::fail("the rule files have errors")
}
