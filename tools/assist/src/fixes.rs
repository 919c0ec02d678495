//! From a finding's remedies to edits of the text, with the blanks and line ends that an author would type.

use std::ops::Range;

use qigen_rules_dsl::syntax::{Rule, Token, one_line};
use qigen_rules_dsl::{Diagnostic, Remedy, Report, Span};
use qigen_sort::Order;

use crate::lineage::FileId;
use crate::lookalikes::plain_punctuation;
use crate::statements::statements;
use crate::words::code;

/// A change to the file that is being edited: a text to write in place of a range. Either may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

/// One way to end a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What the editor's menu calls the fix.
    pub title: String,
    /// The edits come in the order of the text, and do not overlap. Each range is one of the text before any of them.
    pub edits: Vec<Edit>,
}

/// The ways to end a finding by changing the report's first file. A finding in an ancestor has none.
pub fn fixes(report: &Report, diagnostic: &Diagnostic) -> Vec<Fix> {
    let Some(file) = report.sources.0.first() else { return Vec::new() };
    let Some(place) = own_range(diagnostic.span) else { return Vec::new() };
    let mut fixes = Vec::new();
    if let Some(fix) = all_lookalikes(&file.text, place) {
        fixes.push(fix);
    }
    fixes.extend(diagnostic.remedies.iter().filter_map(|remedy| fix(&file.text, remedy)));
    fixes
}

impl Edit {
    fn insertion(offset: usize, text: impl Into<String>) -> Self {
        Self { range: offset..offset, text: text.into() }
    }

    fn deletion(range: Range<usize>) -> Self {
        Self { range, text: String::new() }
    }

    /// The text after some edits, which come in its order and do not overlap.
    pub fn apply(edits: &[Self], text: &str) -> String {
        let mut text = text.to_owned();
        // From the last to the first, so that no edit moves the range of one that is still to come.
        for edit in edits.iter().rev() {
            text.replace_range(edit.range.clone(), &edit.text);
        }
        text
    }
}

impl Fix {
    fn single(title: impl Into<String>, edit: Edit) -> Self {
        Self { title: title.into(), edits: vec![edit] }
    }
}

/// The range of a span, or `None` if it lies in an ancestor.
fn own_range(span: Span) -> Option<Range<usize>> {
    (FileId::of(span) == FileId::OWN).then(|| span.range())
}

/// The fix for all full-width and typographic punctuation, if a finding is about one of several such characters.
fn all_lookalikes(text: &str, place: Range<usize>) -> Option<Fix> {
    // This spares most findings the scan.
    if text[place.clone()].is_ascii() {
        return None;
    }
    let edits = plain_punctuation(text);
    let is_one_of_several = edits.len() > 1 && edits.iter().any(|edit| edit.range == place);
    is_one_of_several.then(|| Fix { title: format!("Write all {} such marks plainly", edits.len()), edits })
}

/// The fix that carries out a remedy, or `None` if the remedy is not for this text.
///
/// A finding that a child causes in its parent is shown in the child, but keeps the remedy for the parent's text.
fn fix(text: &str, remedy: &Remedy) -> Option<Fix> {
    let fix = match remedy {
        Remedy::Write(span, new) => replacement(text, own_range(*span)?, new),
        Remedy::Comma(word) => {
            let previous = token_before(text, own_range(*word)?.start)?;
            Fix::single("Add `,`", Edit::insertion(previous.end(), ","))
        }
        Remedy::OpenBlock(place) => Fix::single("Add `{`", Edit::insertion(own_range(*place)?.start, " {")),
        // The brace is there as a lookalike, which has a finding of its own.
        Remedy::CloseBlock(_) if plain_punctuation(text).iter().any(|edit| edit.text == "}") => return None,
        Remedy::CloseBlock(place) => Fix::single("Add `}`", closing_brace(text, own_range(*place)?.start)),
        Remedy::DeleteStatement(span) => {
            Fix::single("Delete this statement", delete_statement(text, own_range(*span)?))
        }
        Remedy::DeleteClause(span) => {
            let clause = own_range(*span)?;
            let comma = token_before(text, clause.start)?;
            Fix::single(deletion_title(&text[clause.clone()]), Edit::deletion(comma.start..clause.end))
        }
        Remedy::Append(statements) => {
            Fix::single(format!("Add `{}`", statements.join("` and `")), append_statements(text, statements))
        }
        Remedy::SecondFormat => second_format(text)?,
    };
    Some(fix)
}

/// The fix that writes `new` in place of a range, which is a deletion or an insertion if either is empty.
fn replacement(text: &str, range: Range<usize>, new: &str) -> Fix {
    if new.is_empty() {
        return Fix::single(deletion_title(&text[range.clone()]), Edit::deletion(whole_lines_if_alone(text, range)));
    }
    let verb = if range.is_empty() { "Add" } else { "Write" };
    let shown = if new.contains('\n') { one_line(new) } else { new.to_owned() };
    Fix::single(format!("{verb} `{shown}`"), Edit { range, text: new.to_owned() })
}

/// The title of a fix that deletes `old`. A character beyond ASCII is not quoted, since it may be an invisible one.
fn deletion_title(old: &str) -> String {
    if old.is_ascii() { format!("Delete `{old}`") } else { "Delete this character".to_owned() }
}

/// Deletes a statement. A comment at the end of its line is about the statement, and goes with it.
fn delete_statement(text: &str, statement: Range<usize>) -> Edit {
    let line_end = line_end(text, statement.end);
    let has_comment = text[statement.end..line_end].trim_start().starts_with('#');
    let end = if has_comment { line_end } else { statement.end };
    Edit::deletion(whole_lines_if_alone(text, statement.start..end))
}

/// Closes a block at an offset. A block of one line is closed in that line, and any other by a line of its own.
fn closing_brace(text: &str, offset: usize) -> Edit {
    let before = &text[line_start(text, offset)..offset];
    if before.is_empty() {
        Edit::insertion(offset, format!("}}{}", newline(text)))
    } else if before.contains('{') {
        Edit::insertion(offset, " }")
    } else {
        // This is the file's last line, which has no line end and may have a comment.
        Edit::insertion(line_end(text, offset), format!("{}}}", newline(text)))
    }
}

/// Adds statements at the end of the file, each on a line of its own.
fn append_statements(text: &str, statements: &[&str]) -> Edit {
    let newline = newline(text);
    let gap = if text.ends_with('\n') { "" } else { newline };
    Edit::insertion(text.len(), format!("{gap}{}{newline}", statements.join(newline)))
}

/// Makes the file one of format 2 that inherits as such. It is `None` if the file has no `variant` line.
fn second_format(text: &str) -> Option<Fix> {
    let statements = statements(text);
    let find = |grammar| statements.iter().find(|statement| statement.grammar == grammar).map(|found| &found.range);
    let header = find(Rule::variant)?;
    let header_tokens = code(&text[header.clone()]);

    let mut edits = Vec::new();
    // The header may end in `extends PARENT in format 1`.
    if let [.., parent, Token { text: "in", .. }, Token { text: "format", .. }, _] = header_tokens[..] {
        edits.push(Edit::deletion(header.start + parent.end()..header.end));
    }
    edits.push(match find(Rule::format) {
        Some(line) => Edit { range: line.clone(), text: "format 2".to_owned() },
        None => Edit::insertion(line_end(text, header.end), format!("{}format 2", newline(text))),
    });
    edits.order_by_key(|edit| edit.range.start);

    let has_parent = header_tokens.iter().any(|token| token.text == "extends");
    let title = if has_parent { "Use format 2, and inherit the parent's newer rules too" } else { "Use format 2" };
    Some(Fix { title: title.to_owned(), edits })
}

/// The line end that the file uses.
fn newline(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The end of the line's text, before its line end.
fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(['\r', '\n']).map_or(text.len(), |length| offset + length)
}

/// The last token of code before an offset, which may be in an earlier line.
fn token_before(text: &str, offset: usize) -> Option<Token<'_>> {
    code(&text[..offset]).pop()
}

/// A range, or its whole lines if nothing else stands in them, so that deleting it leaves no empty line.
fn whole_lines_if_alone(text: &str, range: Range<usize>) -> Range<usize> {
    let start = line_start(text, range.start);
    let end = text[range.end..].find('\n').map_or(text.len(), |length| range.end + length + 1);
    let is_alone = text[start..range.start].trim().is_empty() && text[range.end..end].trim().is_empty();
    if is_alone { start..end } else { range }
}
