//! The checker's findings, as the editor shows them.

use qigen_assist::Fix;
use qigen_rules_dsl::{Diagnostic, Report};
use serde_json::{Value, json};

use crate::offsets;

/// A finding with its fixes. It has a range only if it is in the editor's own text, and not in a parent.
pub(crate) fn finding(report: &Report, diagnostic: &Diagnostic, fixes: Vec<Fix>) -> Value {
    let span = diagnostic.span;
    let sources = &report.sources;
    let own_file = &sources.0[0];
    let text = &own_file.text;
    let is_own = span.file == 0;
    let fixes = fixes.into_iter().map(|Fix { title, edits }| {
        let changes = edits.into_iter().map(|edit| offsets::change(text, edit.range, &edit.text));
        json!({ "title": title, "changes": changes.collect::<Value>() })
    });
    json!({
        "severity": diagnostic.severity.name(),
        "message": diagnostic.message,
        "help": diagnostic.help,
        "place": if is_own { format!("line {}", sources.locate(span).line) } else { sources.cite(span) },
        "range": is_own.then(|| offsets::range(text, span.range())),
        "fixes": fixes.collect::<Value>(),
    })
}
