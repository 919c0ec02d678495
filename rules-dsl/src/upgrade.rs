//! Converting a file of format 1 to the newest format, with the same meaning.
//!
//! Where format 1 only warns of an expression that the newest format refuses, the finding has a
//! [`rewording`](crate::Diagnostic::rewording). Those are written into the file, round after round, until none is left.
//! Then the `format` line is set, and the result is checked once more.

use qigen_sort::Order;

use crate::analysis::Budget;
use crate::loading::{check, parsed};
use crate::syntax::{FORMAT, parse};
use crate::{Library, Report, Source, Sources, ast, load};

/// The most rounds of rewording. An expression shows only one of its findings in each round, and a statement has room
/// for only so many.
const MAX_ROUNDS: usize = 500;

/// The file's text in the newest format. A file with an error is refused.
pub fn upgrade(library: &Library, source: &Source) -> Result<String, Report> {
    let (_, mut report) = load(library, source);
    if report.has_errors() {
        return Err(report);
    }
    let mut sources = report.sources.clone();
    if !parse(0, &mut Report::blank(&sources)).is_first_format() {
        return Ok(sources.0[0].text.to_string());
    }
    for _ in 0..MAX_ROUNDS {
        let Some(text) = reworded(&report) else { break };
        sources = sources.with_first_text(&text);
        report = checked(&sources);
    }
    let lineage = parsed(&mut Report::blank(&sources));
    let text = with_format_line(&sources.0[0].text, &lineage);
    let report = checked(&sources.with_first_text(&text));
    if report.has_errors() { Err(report) } else { Ok(text) }
}

/// The findings of some files that have been read, in the order of the text.
fn checked(sources: &Sources) -> Report {
    let mut report = Report::blank(sources);
    check(parsed(&mut report), &Budget::new(), &mut report);
    report.sort();
    report
}

/// The first file's text with the rewordings that a sorted report has for it. `None` means that there are none.
fn reworded(report: &Report) -> Option<String> {
    let old = &report.sources.0[0].text;
    let mut new = String::new();
    // The old text is done with up to this byte. A rewording that overlaps an earlier one waits for the next round.
    let mut copied = 0;
    for found in report.diagnostics.iter().filter(|found| found.span.file == 0) {
        if let Some(rewording) = &found.rewording
            && found.span.start >= copied
        {
            new += &old[copied..found.span.start];
            new += rewording;
            copied = found.span.end;
        }
    }
    (copied > 0).then(|| new + &old[copied..])
}

/// The first file's text with the newest format in its `format` line. If an ancestor hands down another game to files
/// of format 1, the header gets `in format 1`, so that the file still inherits that game.
fn with_format_line(old: &str, lineage: &[ast::File]) -> String {
    let mut text = old.to_owned();
    let (own, ancestors) = (&lineage[0], &lineage[1..]);
    let Some(header) = &own.header else { return text };
    let newline = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let header_end = header.span.end;
    let line_end = old[header_end..].find(['\r', '\n']).map_or(old.len(), |offset| header_end + offset);
    let (place, words) = match &own.format {
        Some(number) => (number.span.range(), FORMAT.to_string()),
        None => (line_end..line_end, format!("{newline}format {FORMAT}")),
    };
    let mut edits = vec![(place, words)];
    if !header.inherits_legacy && ancestors.iter().any(|ancestor| !ancestor.legacy.is_empty()) {
        edits.push((header_end..header_end, " in format 1".to_owned()));
    }
    // From the end, so that each place is still where it was.
    edits.order_by_key(|(place, _)| std::cmp::Reverse(place.start));
    for (place, words) in edits {
        text.replace_range(place, &words);
    }
    text
}
