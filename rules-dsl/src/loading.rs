//! From a file to its checked model: the stages in their order.
//!
//! The file and its ancestors are parsed, merged into one game, resolved into the model, and linted. If that finds
//! errors, [`blame()`] looks for the statements that cause them.

use crate::analysis::{self, Budget};
use crate::merge::{Heir, Merged};
use crate::resolve::{self, Splitting};
use crate::{Library, Model, Report, Severity, Source, ast, blame, merge, syntax};

/// Reads a rule file with its ancestors. The model is there if the report holds no error.
pub fn load(library: &Library, source: &Source) -> (Option<Model>, Report) {
    let mut report = Report::default();
    let lineage = library.read_lineage(&mut vec![source.clone()], &mut report);
    // A statement that cannot be read may be the cause of anything, so no other is then blamed.
    let is_whole = !report.has_errors();
    let has_legacy = lineage.as_ref().is_some_and(|lineage| !lineage[0].legacy.is_empty());
    let model = lineage.and_then(|lineage| check(lineage, &Budget::new(), &mut report));
    if is_whole {
        // No later stage has judged the model, so the trials need no judge.
        blame(&mut report, &|_, _| ());
    }
    // The tests cover what a bundled game hands down, so no user need wait for that.
    if has_legacy && model.is_some() && !matches!(source, Source::Bundled(_)) {
        check_legacy(&mut report);
    }
    report.sort();
    if report.has_errors() { (None, report) } else { (model, report) }
}

/// Adds the errors of the game that the first file hands down to files of format 1.
fn check_legacy(report: &mut Report) {
    let mut legacy = Report::blank(&report.sources);
    if let Some(mut merged) = merge::merge_for(parsed(&mut legacy), Heir::FirstFormat, &mut legacy) {
        // No child inherits the tests.
        merged.tests.clear();
        check_merged(&merged, &Budget::new(), &mut legacy);
    }
    for mut error in legacy.diagnostics.into_iter().filter(|found| found.severity == Severity::Error) {
        error.message.insert_str(0, "for format 1, ");
        report.add(error);
    }
}

/// The same game with no deferred rules: each move is split by all of its `on` rules. `None` means that this would pass
/// a limit.
pub fn fully_split(model: &Model) -> Option<Model> {
    let mut report = Report::blank(&model.sources);
    let merged = merge::merge(parsed(&mut report), &mut report)?;
    let model = resolve_and_lint(&merged, Splitting::Always, &Budget::new(), &mut report)?;
    (!report.has_errors()).then_some(model)
}

/// Parses the report's sources.
pub(crate) fn parsed(report: &mut Report) -> Vec<ast::File> {
    (0..report.sources.0.len()).map(|file| syntax::parse(file, report)).collect()
}

/// Merges and checks a parsed file, which comes first, and its ancestors. `None` means that there is an error.
pub(crate) fn check(lineage: Vec<ast::File>, budget: &Budget, report: &mut Report) -> Option<Model> {
    let merged = merge::merge(lineage, report)?;
    check_merged(&merged, budget, report)
}

/// Resolves and lints a merged game. `None` means that there is an error.
///
/// The lints may refuse a compact game wrongly: two rules that give one move may differ in a deferred rule that holds
/// for none of the moves that they share. So such a game is tried again fully split, and is accepted if that is sound.
/// Otherwise the first errors stand.
fn check_merged(merged: &Merged, budget: &Budget, report: &mut Report) -> Option<Model> {
    let earlier_findings = report.diagnostics.clone();
    let model = resolve_and_lint(merged, Splitting::WhileFew, budget, report)?;
    if !report.has_errors() {
        return Some(model);
    }
    if !model.is_compact {
        return None;
    }
    let mut retried = Report { sources: report.sources.clone(), diagnostics: earlier_findings };
    let split = resolve_and_lint(merged, Splitting::Always, budget, &mut retried)?;
    if retried.has_errors() {
        return None;
    }
    *report = retried;
    Some(split)
}

/// The model, if the game can be resolved. The lints may still have put errors in the report.
fn resolve_and_lint(merged: &Merged, splitting: Splitting, budget: &Budget, report: &mut Report) -> Option<Model> {
    let model = resolve::resolve(merged, splitting, budget, report)?;
    analysis::lint(&model, report);
    Some(model)
}
