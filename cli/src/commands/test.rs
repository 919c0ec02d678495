//! `qigen test`: runs the `test` blocks of rule files. A file that cannot be loaded counts as one failure.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use qigen_drafting::examples;
use qigen_rules_dsl::Report;

use crate::games::Games;
use crate::output::{self, Found};
use crate::progress::Progress;

pub const EXAMPLES: &[&str] = &["test my-game.rules"];

/// Run the examples in rule files' `test` blocks
#[derive(clap::Args)]
pub struct Arguments {
    /// Rule files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let (games, sources) = games.with_files(&arguments.files)?;
    let mut passed = 0;
    let mut failed = 0;
    let progress = Progress::start("testing");
    for source in &sources {
        progress.set_task(format!("loading {}", games.library().path(source).display()));
        let game = match games.load_source(source) {
            Ok(game) => game,
            Err(error) => {
                output::note(format_args!("error: {error}"));
                failed += 1;
                continue;
            }
        };
        let model = game.model();
        if model.tests.is_empty() {
            let own_file = &model.sources.0[0];
            output::note(format_args!("{} has no `test`", own_file.path));
            continue;
        }
        let variant = games.variant(&game);
        for test in &model.tests {
            progress.set_task(format!("running the test `{}` of {}", test.name.text, model.name.text));
            let report = Report { sources: model.sources.clone(), diagnostics: examples::run(test, &variant) };
            if report.has_errors() {
                failed += 1;
            } else {
                passed += 1;
            }
            let word = if report.has_errors() { "FAILED" } else { "ok" };
            output::line(format_args!("{} {} ... {word}", model.name.text, test.name.text))?;
            output::diagnostics(&report, |_| true);
        }
    }
    output::line(format_args!("{passed} passed, {failed} failed"))?;
    ensure!(failed == 0, Found::Printed);
    Ok(())
}
