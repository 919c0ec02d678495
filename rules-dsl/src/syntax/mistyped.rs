//! Statements that are right but for how they were typed: with a lookalike of ASCII punctuation, or with capitals.
//!
//! The parser would say "expected `,`, found `，`", which an author may stare at for long. These errors name the cause.

use pest::Parser;
use qigen_text::narrow;

use super::grammar::{Grammar, Rule};
use super::{Token, TokenKind, all_keywords, tokens};
use crate::{Diagnostic, Help, Span};

/// A character that a Chinese keyboard, a word processor or a web page gives in place of a plain one.
pub struct Lookalike {
    /// What a message calls the character, or `None` if it is invisible.
    description: Option<&'static str>,
    /// What the author meant. It is empty for an invisible character.
    pub plain: String,
}

impl Lookalike {
    /// What a character stands for, or `None` if it is no lookalike. `rest` is the text that follows it.
    pub fn of(c: char, rest: &str) -> Option<Self> {
        let is_possessive = rest.strip_prefix('s').is_some_and(|after| after.starts_with(char::is_whitespace));
        let (description, plain) = match c {
            '\u{ff01}'..='\u{ff5e}' => {
                return Some(Self { description: Some("a full-width character"), plain: narrow(c).to_string() });
            }
            // The soft hyphen, the characters of no width, the word joiner and the byte-order mark.
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
                return Some(Self { description: None, plain: String::new() });
            }
            '、' => ("an ideographic comma", ","),
            '。' => ("an ideographic full stop", "."),
            '【' => ("a full-width bracket", "{"),
            '】' => ("a full-width bracket", "}"),
            '《' => ("a full-width bracket", "<"),
            '》' => ("a full-width bracket", ">"),
            '‘' if is_possessive => ("an apostrophe that is upside down", "'"),
            '“' | '”' | '„' | '«' | '»' | '「' | '」' | '‘' => {
                ("a curly or typographic quotation mark", "\"")
            }
            '‐'..='―' | '−' => ("a typographic dash", "-"),
            '→' => ("a drawn arrow", "->"),
            '×' => ("a multiplication sign", "x"),
            '…' => ("an ellipsis", ".."),
            _ => return None,
        };
        Some(Self { description: Some(description), plain: plain.to_owned() })
    }

    fn error(self, c: char, span: Span) -> Diagnostic {
        let Some(description) = self.description else {
            let message = format!("the invisible character U+{:04X} stands here", u32::from(c));
            return Diagnostic::error("syntax", span, message, Help::replacing("delete it", self.plain));
        };
        let help = Help::replacing(format!("write `{}` instead", self.plain), self.plain);
        Diagnostic::error("syntax", span, format!("`{c}` is {description}"), help)
    }
}

/// The error for the first lookalike in a statement, outside its comments and its quoted texts.
pub(super) fn lookalike_error(statement: Span, text: &str) -> Option<Diagnostic> {
    for token in tokens(text) {
        if token.kind != TokenKind::Code || token.is_quoted() {
            continue;
        }
        for (offset, c) in token.text.char_indices() {
            let start = token.start + offset;
            let end = start + c.len_utf8();
            if let Some(lookalike) = Lookalike::of(c, &text[end..]) {
                let span = Span { start: statement.start + start, end: statement.start + end, ..statement };
                return Some(lookalike.error(c, span));
            }
        }
    }
    None
}

/// The error for the first keyword, square or size with a capital, if `rule` reads the statement once none has any.
pub(super) fn capitals_error(statement: Span, text: &str, rule: Rule) -> Option<Diagnostic> {
    let keywords = all_keywords();
    let mut capitalised = tokens(text);
    capitalised.retain(|token| is_wrongly_capitalised(token, &keywords));
    let first = capitalised.first()?;

    let mut corrected = text.to_owned();
    for token in &capitalised {
        corrected[token.range()].make_ascii_lowercase();
    }
    if Grammar::parse(rule, &corrected).is_err() {
        return None;
    }
    let meant = &corrected[first.range()];
    let help = Help::replacing(format!("the language's own words are in lower case: write `{meant}`"), meant);
    let message = format!("`{}` has a capital letter", first.text);
    Some(Diagnostic::error("syntax", first.span_in(statement), message, help))
}

/// Whether a token has capitals, and without them would be a keyword, a square or a size.
fn is_wrongly_capitalised(token: &Token, keywords: &[String]) -> bool {
    let small = token.text.to_ascii_lowercase();
    let reads_as = |rule| Grammar::parse(rule, &small).is_ok();
    small != token.text && (keywords.contains(&small) || reads_as(Rule::square) || reads_as(Rule::size))
}
