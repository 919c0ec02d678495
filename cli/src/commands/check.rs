//! `qigen check`.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use qigen_loader::{Error, Loaded};
use qigen_rules_dsl::{Diagnostic, Report, Severity, Span};
use serde_json::{Value, json};

use crate::games::Games;
use crate::output::{self, Found, counted};

pub const EXAMPLES: &[&str] = &["check my-game.rules", "check games --deny-warnings"];

/// Report every error and warning in rule files
#[derive(clap::Args)]
pub struct Arguments {
    /// Rule files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write each finding to standard output as a line of JSON, for an editor
    #[arg(long)]
    json: bool,
    /// Exit with 1 for a warning too
    #[arg(long)]
    deny_warnings: bool,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let (games, sources) = games.run_of(&arguments.files)?;
    let (mut seen, mut errors, mut warnings) = (HashSet::new(), 0, 0);
    let mut declared = HashMap::new();
    for source in &sources {
        let game = games.loader.load_source(source);
        let mut report = game.as_ref().map_or_else(Error::report, Loaded::report).clone();
        if let Ok(name) = game.as_ref().map(|game| &game.model().name) {
            let path = report.sources.0[0].path.clone();
            if let Some(other) = declared.insert(name.text.clone(), path.clone()).filter(|other| *other != path) {
                let message = format!("{other} is the variant `{}` too", name.text);
                report.add(Diagnostic::warning("duplicate", name.span, message, "rename one, to compile both"));
            }
        }
        // Each child finds its parent's faults again.
        let fresh = report.diagnostics.iter().filter(|found| seen.insert(report.render(found, false)));
        report.diagnostics = fresh.cloned().collect();
        let count = |severity| report.diagnostics.iter().filter(|found| found.severity == severity).count();
        (errors, warnings) = (errors + count(Severity::Error), warnings + count(Severity::Warning));
        if arguments.json {
            report.diagnostics.iter().try_for_each(|diagnostic| output::line(to_json(&report, diagnostic)))?;
        } else {
            output::diagnostics(&report, |_| true);
        }
    }
    if !arguments.json {
        let files = counted(sources.len(), "file");
        output::note(format_args!("{files} checked: {}, {}", counted(errors, "error"), counted(warnings, "warning")));
    }
    ensure!(errors == 0 && (warnings == 0 || !arguments.deny_warnings), Found::default());
    Ok(())
}

fn to_json(report: &Report, diagnostic: &Diagnostic) -> Value {
    let place = |span: Span, message: &str| {
        let (start, end) = (report.sources.locate(span), report.sources.locate(span.after()));
        json!({
            "file": start.path, "line": start.line, "column": start.column,
            "end_line": end.line, "end_column": end.column, "message": message,
        })
    };
    let mut value = place(diagnostic.span, &diagnostic.message);
    value["severity"] = diagnostic.severity.name().into();
    value["code"] = diagnostic.code.into();
    value["help"] = diagnostic.help.as_str().into();
    value["related"] = diagnostic.related.iter().map(|(span, label)| place(*span, label)).collect();
    value["rendered"] = report.render(diagnostic, false).into();
    value
}
