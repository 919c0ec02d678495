//! `qigen check`: the errors and warnings of rule files, as text or as JSON.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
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

/// What tells one finding from another across reports, which each number their files in their own way.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    code: &'static str,
    help: String,
    /// The finding's own place and then the related ones, each as a path, a range of bytes and a label.
    places: Vec<(String, Range<usize>, String)>,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let (games, sources) = games.with_files(&arguments.files)?;
    let mut seen = HashSet::new();
    let mut paths_by_name = HashMap::new();
    let mut errors = 0;
    let mut warnings = 0;
    for source in &sources {
        let game = games.loader.load_source(source);
        let mut report = game.as_ref().map_or_else(Error::report, Loaded::report).clone();
        if let Ok(game) = &game {
            register_name(game, &mut paths_by_name, &mut report);
        }
        // Each child finds its parent's faults again.
        let unseen = report.diagnostics.iter().filter(|found| seen.insert(Identity::of(&report, found)));
        report.diagnostics = unseen.cloned().collect();
        let count = |severity| report.diagnostics.iter().filter(|found| found.severity == severity).count();
        errors += count(Severity::Error);
        warnings += count(Severity::Warning);
        if arguments.json {
            for diagnostic in &report.diagnostics {
                output::line(to_json(&report, diagnostic))?;
            }
        } else {
            output::diagnostics(&report, |_| true);
        }
    }
    if !arguments.json {
        let files = counted(sources.len(), "file");
        output::note(format_args!("{files} checked: {}, {}", counted(errors, "error"), counted(warnings, "warning")));
    }
    ensure!(errors == 0 && (warnings == 0 || !arguments.deny_warnings), Found::Printed);
    Ok(())
}

/// Records the name that a game declares, and adds a warning to its report if another file has declared the same.
fn register_name(game: &Loaded, paths_by_name: &mut HashMap<String, String>, report: &mut Report) {
    let name = &game.model().name;
    let own_file = &report.sources.0[0];
    let path = own_file.path.clone();
    let earlier = paths_by_name.insert(name.text.clone(), path.clone());
    // The arguments may name one file twice, as a folder and a file in it do.
    if let Some(other) = earlier
        && other != path
    {
        let message = format!("{other} is the variant `{}` too", name.text);
        report.add(Diagnostic::warning("duplicate", name.span, message, "rename one, to compile both"));
    }
}

impl Identity {
    fn of(report: &Report, diagnostic: &Diagnostic) -> Self {
        let place =
            |span: Span, label: &str| (report.sources.0[span.file].path.clone(), span.range(), label.to_owned());
        let mut places = vec![place(diagnostic.span, &diagnostic.message)];
        places.extend(diagnostic.related.iter().map(|(span, label)| place(*span, label)));
        Self { code: diagnostic.code, help: diagnostic.help.clone(), places }
    }
}

fn to_json(report: &Report, diagnostic: &Diagnostic) -> Value {
    let place = |span: Span, message: &str| {
        let start = report.sources.locate(span);
        let end = report.sources.locate(span.after());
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
