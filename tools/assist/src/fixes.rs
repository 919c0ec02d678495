//! From a finding's remedies to edits of the text, with the blanks and line ends that an author would type.

use std::ops::Range;

use qigen_rules_dsl::syntax::{Rule, one_line};
use qigen_rules_dsl::{Diagnostic, Remedy, Report, Span};

use crate::index::{code, statements};
use crate::marks::plain_marks;

/// A change to the first file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    /// In order and apart. Each range is one of the text before any of them.
    pub edits: Vec<Edit>,
}

/// The ways to end a finding by changing the report's first file.
pub fn fixes(report: &Report, diagnostic: &Diagnostic) -> Vec<Fix> {
    let Some(file) = report.sources.0.first().filter(|_| diagnostic.span.file == 0) else { return Vec::new() };
    let own = diagnostic.remedies.iter().filter_map(|remedy| fix(&file.text, remedy));
    all_marks(&file.text, diagnostic).into_iter().chain(own).collect()
}

/// For a finding about one of several full-width or typographic marks.
fn all_marks(text: &str, diagnostic: &Diagnostic) -> Option<Fix> {
    let place = diagnostic.span.range();
    let edits = (!text[place.clone()].is_ascii()).then(|| plain_marks(text))?;
    let is_one_of_several = edits.len() > 1 && edits.iter().any(|edit| edit.range == place);
    is_one_of_several.then(|| Fix { title: format!("Write all {} such marks plainly", edits.len()), edits })
}

impl Edit {
    fn insertion(offset: usize, text: impl Into<String>) -> Self {
        Self { range: offset..offset, text: text.into() }
    }

    fn deletion(range: Range<usize>) -> Self {
        Self { range, text: String::new() }
    }

    /// The text after some edits, which are in order and apart.
    pub fn apply(edits: &[Self], text: &str) -> String {
        let mut text = text.to_owned();
        for edit in edits.iter().rev() {
            text.replace_range(edit.range.clone(), &edit.text);
        }
        text
    }
}

fn fix(text: &str, remedy: &Remedy) -> Option<Fix> {
    // A finding that a child causes in its parent keeps the remedy for the parent's text.
    let own = |span: &Span| (span.file == 0).then(|| span.range());
    let (title, edit) = match remedy {
        Remedy::Write(span, new) if new.is_empty() => {
            (deletion_title(&text[own(span)?]), Edit::deletion(with_empty_line(text, own(span)?)))
        }
        Remedy::Write(span, new) => {
            let verb = if span.range().is_empty() { "Add" } else { "Write" };
            let shown = if new.contains('\n') { one_line(new) } else { new.clone() };
            (format!("{verb} `{shown}`"), Edit { range: own(span)?, text: new.clone() })
        }
        Remedy::Comma(word) => {
            ("Add `,`".to_owned(), Edit::insertion(previous_token(text, own(word)?.start)?.end, ","))
        }
        Remedy::OpenBlock(place) => ("Add `{`".to_owned(), Edit::insertion(own(place)?.start, " {")),
        // The brace is there, and has a finding of its own.
        Remedy::CloseBlock(_) if plain_marks(text).iter().any(|edit| edit.text == "}") => return None,
        Remedy::CloseBlock(place) => ("Add `}`".to_owned(), closing_brace(text, own(place)?.start)),
        Remedy::DeleteStatement(span) => ("Delete this statement".to_owned(), without_statement(text, own(span)?)),
        Remedy::DeleteClause(span) => {
            let clause = own(span)?;
            let comma = previous_token(text, clause.start)?;
            (deletion_title(&text[clause.clone()]), Edit::deletion(comma.start..clause.end))
        }
        Remedy::Append(statements) => {
            (format!("Add `{}`", statements.join("` and `")), appended(text, &statements.join(newline(text))))
        }
        Remedy::SecondFormat => return second_format(text),
    };
    Some(Fix { title, edits: vec![edit] })
}

fn deletion_title(old: &str) -> String {
    if old.is_ascii() { format!("Delete `{old}`") } else { "Delete this character".to_owned() }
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

fn previous_token(text: &str, offset: usize) -> Option<Range<usize>> {
    code(&text[..offset]).last().map(|token| token.start..token.start + token.text.len())
}

/// A range, or its whole lines if nothing else stands in them.
fn with_empty_line(text: &str, range: Range<usize>) -> Range<usize> {
    let start = line_start(text, range.start);
    let end = text[range.end..].find('\n').map_or(text.len(), |length| range.end + length + 1);
    let is_alone = text[start..range.start].trim().is_empty() && text[range.end..end].trim().is_empty();
    if is_alone { start..end } else { range }
}

/// A comment at the end of its line is about the statement, and goes with it.
fn without_statement(text: &str, statement: Range<usize>) -> Edit {
    let line_end = line_end(text, statement.end);
    let has_comment = text[statement.end..line_end].trim_start().starts_with('#');
    let end = if has_comment { line_end } else { statement.end };
    Edit::deletion(with_empty_line(text, statement.start..end))
}

fn closing_brace(text: &str, offset: usize) -> Edit {
    let before = &text[line_start(text, offset)..offset];
    if before.is_empty() {
        Edit::insertion(offset, format!("}}{}", newline(text)))
    } else if before.contains('{') {
        Edit::insertion(offset, " }")
    } else {
        Edit::insertion(line_end(text, offset), format!("{}}}", newline(text)))
    }
}

fn appended(text: &str, statement: &str) -> Edit {
    let newline = newline(text);
    let gap = if text.ends_with('\n') { "" } else { newline };
    Edit::insertion(text.len(), format!("{gap}{statement}{newline}"))
}

fn second_format(text: &str) -> Option<Fix> {
    let statements = statements(text);
    let find = |grammar| statements.iter().find(|statement| statement.grammar == grammar).map(|found| &found.range);
    let header = find(Rule::variant)?;
    let mut edits = Vec::new();
    if let [.., parent, word_in, word_format, _] = code(&text[header.clone()])[..]
        && (word_in.text, word_format.text) == ("in", "format")
    {
        edits.push(Edit::deletion(header.start + parent.start + parent.text.len()..header.end));
    }
    edits.push(match find(Rule::format) {
        Some(line) => Edit { range: line.clone(), text: "format 2".to_owned() },
        None => Edit::insertion(line_end(text, header.end), format!("{}format 2", newline(text))),
    });
    edits.sort_by_key(|edit| edit.range.start);
    let has_parent = code(&text[header.clone()]).iter().any(|token| token.text == "extends");
    let title = if has_parent { "Use format 2, and inherit the parent's newer rules too" } else { "Use format 2" };
    Some(Fix { title: title.to_owned(), edits })
}
