//! The one layout of a rule file.
//!
//! Only white space changes: the words, the punctuation and the comments stay, in their order. So do the author's
//! breaks within a long statement, single blank lines, and blocks that are written on one line.
//!
//! The work is done on tokens, since the syntax tree has no comments. One pass decides which tokens share a line, and a
//! second indents and spaces each line.

use std::mem;

use qigen_rules_dsl::syntax::{Continuation, Token, TokenKind, spaced, tokens};
use qigen_rules_dsl::{Library, Report, Source};

const INDENT: &str = "  ";
/// What stands between a line's code and its comment.
const COMMENT_GAP: &str = "  ";

/// A file's text, formatted. A file with a syntax error is refused.
pub fn format(library: &Library, source: &Source) -> Result<String, Report> {
    let mut report = Report::default();
    // The syntax tree is not needed. The report gets the file's text and its errors.
    library.read(source, &mut report);
    report.sort();
    if report.has_errors() {
        return Err(report);
    }
    let own_file = &report.sources.0[0];
    let text = &own_file.text;
    Ok(render(&break_into_lines(&tokens(text)), line_end(text)))
}

/// The line end that the file's first line has, which all lines get.
fn line_end(text: &str) -> &'static str {
    let first_line = text.lines().next().unwrap_or_default();
    if text[first_line.len()..].starts_with('\r') { "\r\n" } else { "\n" }
}

#[derive(Default)]
struct Line<'a> {
    code: Vec<&'a str>,
    comment: Option<&'a str>,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.code.is_empty() && self.comment.is_none()
    }

    fn ends_with(&self, token: &str) -> bool {
        self.code.last() == Some(&token)
    }

    /// Whether the line is the `}` of a block that takes several lines.
    fn is_closing_brace(&self) -> bool {
        self.code == ["}"]
    }

    /// The line without indentation.
    fn text(&self) -> String {
        let code = spaced(&self.code);
        match self.comment {
            Some(comment) if code.is_empty() => comment.to_owned(),
            Some(comment) => code + COMMENT_GAP + comment,
            None => code,
        }
    }
}

/// Deals the tokens into lines as the author has, but for the braces. Nothing follows a `}` in its line, and a block
/// that takes several lines has its `{` at the end of its head, and its `}` alone.
fn break_into_lines<'a>(tokens: &[Token<'a>]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let mut line = Line::default();
    // Whether the block that was opened last takes several lines.
    let mut is_long_block = false;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Newline => lines.push(mem::take(&mut line)),
            TokenKind::Comment => line.comment = Some(token.text.trim_end()),
            TokenKind::Code => {
                let is_at_brace = line.ends_with("{") || token.text == "}" && !line.code.is_empty();
                if line.ends_with("}") || is_long_block && is_at_brace {
                    lines.push(mem::take(&mut line));
                }
                if token.text == "{" {
                    let mut block = tokens[index..].iter().take_while(|token| token.text != "}");
                    is_long_block = block.any(|token| token.kind == TokenKind::Newline);
                    if line.code.is_empty()
                        && let Some(head) = take_back_head(&mut lines)
                    {
                        line = head;
                    }
                }
                line.code.push(token.text);
            }
        }
    }
    lines.push(line);
    lines
}

/// Takes back the line before a `{` that the author has put on a later line, and drops any blank lines between them.
///
/// It returns `None` if that line has a comment, behind which the brace cannot go.
fn take_back_head<'a>(lines: &mut Vec<Line<'a>>) -> Option<Line<'a>> {
    let head = lines.iter().rposition(|line| !line.is_blank())?;
    if lines[head].comment.is_some() {
        return None;
    }
    lines.truncate(head + 1);
    lines.pop()
}

/// The text of the lines. Each is indented once if it is in a block, and once more if it continues a statement.
fn render(lines: &[Line], line_end: &str) -> String {
    let mut text = String::new();
    let mut is_in_block = false;
    let mut continuation = Continuation::default();
    for (index, line) in lines.iter().enumerate() {
        if line.is_blank() {
            if keeps_blank_line(&lines[..index], &lines[index + 1..]) {
                text += line_end;
            }
            continue;
        }
        if line.is_closing_brace() {
            is_in_block = false;
        }
        if is_in_block {
            text += INDENT;
        }
        // A comment, and a closing bracket that stands alone, are indented like the statement's other lines.
        if continuation.takes(&line.code) {
            text += INDENT;
        }
        text += &line.text();
        text += line_end;

        if line.ends_with("{") {
            is_in_block = true;
        }
        // A line that is only a comment does not end a statement.
        if !line.code.is_empty() {
            continuation.read(&line.code);
        }
    }
    text
}

/// Whether a blank line stays. Only the first of a run does, and none at either end of the file or of a block.
fn keeps_blank_line(before: &[Line], after: &[Line]) -> bool {
    let Some(previous) = before.last() else { return false };
    let Some(next) = after.iter().find(|line| !line.is_blank()) else { return false };
    !previous.is_blank() && !previous.ends_with("{") && !next.is_closing_brace()
}
