//! A model of a file that has errors, so that its sound statements can still be told in English.
//!
//! Each statement with an error is overwritten with blanks, which leaves all the others where they are. That may break
//! those that use it, so it is done in rounds.

use std::ops::Range;

use qigen_rules_dsl::{Model, Severity, Sources, Span, readable_model};

use crate::index::statements;

/// Each round checks the whole game again, and an editor is waiting.
const MAX_ROUNDS: usize = 5;

/// The places of any errors that are `known` already save a round.
pub(crate) fn model(sources: &Sources, known: &[Span]) -> Option<Model> {
    let mut sources = sources.clone();
    blank_statements(&mut sources, known);
    for _ in 0..MAX_ROUNDS {
        let report = match readable_model(&sources) {
            Ok(model) => return Some(model),
            Err(report) => report,
        };
        let errors = report.diagnostics.iter().filter(|found| found.severity == Severity::Error);
        let places: Vec<Span> = errors.map(|error| error.span).collect();
        if !blank_statements(&mut sources, &places) {
            return None;
        }
    }
    None
}

/// Blanks the statements at some places in the nearest file that has any, and tells whether there were some.
///
/// An ancestor's errors may be only the result of those, so its statements are kept for now.
fn blank_statements(sources: &mut Sources, places: &[Span]) -> bool {
    let Some(nearest) = places.iter().map(|place| place.file).min() else { return false };
    let file = &mut sources.0[nearest];
    let mut text = file.text.to_string();
    for statement in statements(&file.text) {
        if places.iter().any(|place| place.file == nearest && statement.range.contains(&place.start)) {
            blank(&mut text, statement.extent);
        }
    }
    let has_changed = *file.text != text;
    file.text = text.into();
    has_changed
}

fn blank(text: &mut String, range: Range<usize>) {
    let blanks: String = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(range, &blanks);
}
