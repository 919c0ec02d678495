//! The one layout of a rule file.
//!
//! Only white space changes: the words, the marks and the comments stay, in their order. So do the author's breaks
//! within a long statement, single blank lines, and blocks that are written on one line.

use qigen_rules_dsl::syntax::{Continuation, Token, TokenKind, spaced, tokens};
use qigen_rules_dsl::{Library, Report, Source};

const INDENT: &str = "  ";

#[derive(Default)]
struct Line<'a> {
    code: Vec<&'a str>,
    comment: Option<&'a str>,
}

/// A file's text, formatted. A file with a syntax error is refused.
pub fn format(library: &Library, source: &Source) -> Result<String, Report> {
    let mut report = Report::default();
    library.read(source, &mut report);
    report.sort();
    if report.has_errors() {
        return Err(report);
    }
    let text = &report.sources.0[0].text;
    let newline =
        if text.lines().next().is_some_and(|first| text[first.len()..].starts_with('\r')) { "\r\n" } else { "\n" };
    Ok(render(&arrange(&tokens(text))).into_iter().map(|line| line + newline).collect())
}

/// Deals the tokens into lines. A block that takes several lines has its `{` at the end of one, and its `}` alone.
fn arrange<'a>(tokens: &[Token<'a>]) -> Vec<Line<'a>> {
    let (mut lines, mut line, mut is_spread) = (Vec::<Line>::new(), Line::default(), false);
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Newline => lines.push(std::mem::take(&mut line)),
            TokenKind::Comment => line.comment = Some(token.text.trim_end()),
            TokenKind::Code => {
                let after_brace = line.code.last() == Some(&"}") || is_spread && line.code.last() == Some(&"{");
                if after_brace || is_spread && token.text == "}" && !line.code.is_empty() {
                    lines.push(std::mem::take(&mut line));
                }
                if token.text == "{" {
                    let mut inside = tokens[index..].iter().take_while(|token| token.text != "}");
                    is_spread = inside.any(|token| token.kind == TokenKind::Newline);
                    let header =
                        lines.iter().rposition(|line| !line.is_blank()).filter(|&at| lines[at].comment.is_none());
                    if let Some(header) = header.filter(|_| line.code.is_empty()) {
                        line = lines.drain(header..).next().unwrap_or_default();
                    }
                }
                line.code.push(token.text);
            }
        }
    }
    lines.push(line);
    lines
}

fn render(lines: &[Line]) -> Vec<String> {
    let mut rendered = Vec::new();
    let mut in_block = false;
    let mut continuation = Continuation::default();
    for (index, line) in lines.iter().enumerate() {
        if line.is_blank() {
            let follows_text =
                lines[..index].last().is_some_and(|last| !last.is_blank() && last.code.last() != Some(&"{"));
            let next = lines[index..].iter().find(|line| !line.is_blank());
            rendered.extend((follows_text && next.is_some_and(|next| next.code != ["}"])).then(String::new));
            continue;
        }
        in_block &= line.code != ["}"];
        // A comment, and a closing bracket that stands alone, are indented like the statement's other lines.
        let continues = continuation.takes(&line.code);
        let indent = INDENT.repeat(usize::from(in_block) + usize::from(continues));
        let parts = [Some(spaced(&line.code)).filter(|code| !code.is_empty()), line.comment.map(str::to_owned)];
        rendered.push(indent + &parts.into_iter().flatten().collect::<Vec<_>>().join("  "));
        if let Some(&last) = line.code.last() {
            in_block |= last == "{";
            continuation.read(&line.code);
        }
    }
    rendered
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.code.is_empty() && self.comment.is_none()
    }
}
