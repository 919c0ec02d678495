//! Questions about tokens that their spelling alone can answer.

use std::sync::LazyLock;

use qigen_rules_dsl::syntax::{self, Token, TokenKind};

static KEYWORDS: LazyLock<Vec<String>> = LazyLock::new(syntax::all_keywords);

/// A text's tokens, less its comments and line ends.
pub(crate) fn code(text: &str) -> Vec<Token<'_>> {
    let mut tokens = syntax::tokens(text);
    tokens.retain(|token| token.kind == TokenKind::Code);
    tokens
}

pub(crate) fn texts<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    tokens.iter().map(|token| token.text).collect()
}

/// Whether a word is spelt like a keyword. Most keywords may also be names, so it need not be one where it stands.
pub(crate) fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword == word)
}

pub(crate) fn is_apostrophe_s(token: &str) -> bool {
    matches!(token, "'s" | "’s")
}

/// The `NAME` with which some tokens end in `NAME's`, if they do.
pub(crate) fn owner_at_end<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    match tokens {
        [.., owner, apostrophe] if is_apostrophe_s(apostrophe.text) => Some(owner.text),
        _ => None,
    }
}

/// Whether a token is a word, and no square, number, quoted text or punctuation.
pub(crate) fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic) && !begins_like_a_square(token)
}

pub(crate) fn begins_like_a_square(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..])
}
