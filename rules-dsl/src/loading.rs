//! From a file to its checked model: the stages in their order.

use crate::analysis::{self, Budget};
use crate::merge::{Heir, Merged};
use crate::resolve::{self, Splitting};
use crate::{Library, Model, Report, Severity, Source, ast, blame, merge, syntax};

/// Reads a rule file with its ancestors. The model is there if the report holds no error.
pub fn load(library: &Library, source: &Source) -> (Option<Model>, Report) {
    let mut report = Report::default();
    let lineage = library.read_lineage(&mut vec![source.clone()], &mut report);
    // A statement that cannot be read may be the cause of anything.
    let is_whole = !report.has_errors();
    let has_legacy = lineage.as_ref().is_some_and(|lineage| !lineage[0].legacy.is_empty());
    let model = lineage.and_then(|lineage| check(lineage, &Budget::new(), &mut report));
    if is_whole {
        blame(&mut report, &|_, _| ());
    }
    // The tests cover what a bundled game hands down, so no user need wait for that.
    if has_legacy && model.is_some() && !matches!(source, Source::Bundled(_)) {
        check_legacy(&mut report);
    }
    report.sort();
    (model.filter(|_| !report.has_errors()), report)
}

/// Adds the errors of the game that the first file hands down to files of format 1.
fn check_legacy(report: &mut Report) {
    let mut legacy = Report::blank(&report.sources);
    if let Some(mut merged) = merge::merge_for(parsed(&mut legacy), Heir::FirstFormat, &mut legacy) {
        // No child inherits them.
        merged.tests.clear();
        check_merged(&merged, &Budget::new(), &mut legacy);
    }
    for mut error in legacy.diagnostics.into_iter().filter(|found| found.severity == Severity::Error) {
        error.message.insert_str(0, "for format 1, ");
        report.add(error);
    }
}

/// The same game with each move split by all of its `on` rules, unless that would pass a limit.
pub fn fully_split(model: &Model) -> Option<Model> {
    let mut report = Report::blank(&model.sources);
    let merged = merge::merge(parsed(&mut report), &mut report)?;
    let model = resolve::resolve(&merged, Splitting::Always, &Budget::new(), &mut report)?;
    analysis::lint(&model, &mut report);
    (!report.has_errors()).then_some(model)
}

/// Parses the report's sources.
pub(crate) fn parsed(report: &mut Report) -> Vec<ast::File> {
    (0..report.sources.0.len()).map(|file| syntax::parse(file, report)).collect()
}

pub(crate) fn check(lineage: Vec<ast::File>, budget: &Budget, report: &mut Report) -> Option<Model> {
    let merged = merge::merge(lineage, report)?;
    check_merged(&merged, budget, report)
}

fn check_merged(merged: &Merged, budget: &Budget, report: &mut Report) -> Option<Model> {
    let unjudged = report.diagnostics.clone();
    let judge = |splitting: Splitting, report: &mut Report| {
        let model = resolve::resolve(merged, splitting, budget, report)?;
        analysis::lint(&model, report);
        Some(model)
    };
    let model = judge(Splitting::WhileFew, report)?;
    if !report.has_errors() {
        return Some(model);
    }
    // Two rules that give one move may differ in a deferred rule that holds for none of the moves that they share.
    let mut retried = Report { sources: report.sources.clone(), diagnostics: unjudged };
    let split = model.is_compact.then(|| judge(Splitting::Always, &mut retried))??;
    (!retried.has_errors()).then(|| {
        *report = retried;
        split
    })
}
