//! The words, punctuation and comments of a text, and the spacing that the language's style puts between them.
//!
//! The parser does not read tokens: its grammar goes down to characters. Tokens serve whatever must cope with a text
//! that may not parse, such as the outline, the messages and the editors, and the formatter, which keeps comments.

use std::ops::Range;

use pest::Parser;

use super::alternatives::cannot_begin;
use super::grammar::{Grammar, Rule};
use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The offset of its first byte in the text that was cut.
    pub start: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A word, a number, a quoted text or a piece of punctuation.
    Code,
    Comment,
    Newline,
}

impl Token<'_> {
    /// The offset just past its last byte.
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// Whether it is a text in quotes, or a quotation mark that nothing closes.
    pub fn is_quoted(&self) -> bool {
        self.text.starts_with('"')
    }

    /// Its place in the file, if it was cut from the statement at `statement`.
    pub(super) fn span_in(&self, statement: Span) -> Span {
        Span { start: statement.start + self.start, end: statement.start + self.end(), ..statement }
    }
}

/// Cuts any text into tokens. Only white space within a line is left out.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let pairs = Grammar::parse(Rule::tokens, text).into_iter().flatten().flat_map(|all| all.into_inner());
    let tokens = pairs.filter_map(|pair| {
        let kind = match pair.as_rule() {
            Rule::token => TokenKind::Code,
            Rule::comment => TokenKind::Comment,
            Rule::newline => TokenKind::Newline,
            // Of these, only the end of the text occurs.
            cannot_begin!(tokens) => return None,
        };
        Some(Token { kind, text: pair.as_str(), start: pair.as_span().start() })
    });
    tokens.collect()
}

/// The text of each token, comments and line ends included.
pub(super) fn token_texts(text: &str) -> Vec<&str> {
    tokens(text).iter().map(|token| token.text).collect()
}

/// The code of a text on one line, in the standard spacing.
pub fn one_line(text: &str) -> String {
    let code: Vec<&str> = tokens(text).iter().filter(|token| token.kind == TokenKind::Code).map(|t| t.text).collect();
    spaced(&code)
}

/// Joins tokens of code in the standard spacing.
pub fn spaced(code: &[&str]) -> String {
    let mut line = String::new();
    for (index, token) in code.iter().enumerate() {
        if index > 0 && !touches_previous(code, index) {
            line.push(' ');
        }
        line += token;
    }
    line
}

/// Whether the token at `index` follows the one before it without a space.
fn touches_previous(code: &[&str], index: usize) -> bool {
    let is_number = |token: &str| token.bytes().all(|byte| byte.is_ascii_digit());
    let back = |steps: usize| index.checked_sub(steps).map_or("", |earlier| code[earlier]);
    let token = code[index];
    if matches!(token, "," | ":" | ")" | ".." | "/" | "'s" | "’s") {
        return true;
    }
    match back(1) {
        "(" | "/" => true,
        "count" | "legal" | "threatens" => token == "(",
        // A vector is written `(1,2)`.
        "," => back(3) == "(" && is_number(back(2)),
        ".." => {
            // In `slide 1.. forward` and `slide 1.. 2 * forward`, the range is open and the token begins the direction.
            let begins_direction = !is_number(token) || code.get(index + 1) == Some(&"*");
            !(is_number(back(2)) && begins_direction)
        }
        _ => false,
    }
}
