//! A model of as much of a file as has no error, so that its sound statements can still be told in English.
//!
//! Each statement with an error is overwritten with blanks, which leaves all the others where they are. That may break
//! the statements that use it, so it is done in rounds until the rest is a game.

use std::ops::Range;

use qigen_rules_dsl::{Model, Severity, Sources, Span, readable_model};

use crate::statements::statements;

/// Each round checks the whole game again, and an editor is waiting.
const MAX_ROUNDS: usize = 5;

/// The model of what is left, or `None` if the errors do not end. Any `known_errors` are blanked first, to save a
/// round.
pub(crate) fn build(sources: &Sources, known_errors: &[Span]) -> Option<Model> {
    let mut sources = sources.clone();
    blank_statements(&mut sources, known_errors);
    for _ in 0..MAX_ROUNDS {
        let report = match readable_model(&sources) {
            Ok(model) => return Some(model),
            Err(report) => report,
        };
        let errors = report.diagnostics.iter().filter(|found| found.severity == Severity::Error);
        let places: Vec<Span> = errors.map(|error| error.span).collect();
        let has_changed = blank_statements(&mut sources, &places);
        if !has_changed {
            return None;
        }
    }
    None
}

/// Blanks the statements at some places in the nearest file that has any of them. It returns whether a text has
/// changed.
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

/// Writes a space for each byte but the line ends, so that neither offsets nor line numbers change.
fn blank(text: &mut String, range: Range<usize>) {
    let blanks: String = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(range, &blanks);
}
