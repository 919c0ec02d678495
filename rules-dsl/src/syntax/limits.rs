//! Limits on the size of one statement, which keep the recursion of the parser and of every later stage shallow.
//!
//! They are judged from the tokens alone, because a statement that exceeds them could overflow the parser's own stack.

use super::{Token, tokens};
use crate::{Diagnostic, Span};

const MAX_STATEMENT_TOKENS: usize = 1000;
const MAX_NESTING: usize = 32;
const MAX_NAME_CHARS: usize = 120;

/// What a statement has too much of.
#[derive(Clone, Copy)]
pub(super) enum Excess {
    Nesting,
    NameLength,
    Tokens,
}

/// The first limit that a statement exceeds, if any.
pub(super) fn excess(statement: &str) -> Option<Excess> {
    let tokens = tokens(statement);
    if nesting(&tokens) > MAX_NESTING {
        Some(Excess::Nesting)
    } else if tokens.iter().any(is_too_long) {
        Some(Excess::NameLength)
    } else if tokens.len() > MAX_STATEMENT_TOKENS {
        Some(Excess::Tokens)
    } else {
        None
    }
}

impl Excess {
    pub fn error(self, statement: Span) -> Diagnostic {
        const SPLIT: &str = "give a part of it a name of its own";
        let (message, help) = match self {
            Self::Nesting => (format!("this statement nests more than {MAX_NESTING} deep"), SPLIT),
            Self::NameLength => (format!("a word here has over {MAX_NAME_CHARS} characters"), "shorten it"),
            Self::Tokens => (format!("this statement has over {MAX_STATEMENT_TOKENS} words and marks"), SPLIT),
        };
        Diagnostic::error("limit", statement, message, help)
    }
}

/// The depth of the brackets, or the number of words that nest without brackets if that is greater.
fn nesting(tokens: &[Token]) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    let mut nesting_words = 0;
    for token in tokens {
        match token.text {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            // Each holds an operand, which may hold the next of them.
            "plies" | "sees" => nesting_words += 1,
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest.max(nesting_words)
}

fn is_too_long(token: &Token) -> bool {
    let is_text_or_comment = token.text.starts_with(['"', '#']);
    // The squares of a drawn line, with the hyphens between them, are one token: `a1-b2-c3`.
    let is_squares = matches!(token.text.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]);
    !is_text_or_comment && !is_squares && token.text.chars().count() > MAX_NAME_CHARS
}
