//! What each token of a file is, for an editor to colour it by.

use std::ops::Range;

use qigen_rules_dsl::syntax::{Token, TokenKind, tokens};

use crate::index::Mention;
use crate::lineage::FileId;
use crate::names::builtin;
use crate::sort::Namespace;
use crate::words::is_apostrophe_s;
use crate::{Analysis, Sort};

/// A token, which never goes past the end of its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub range: Range<usize>,
    pub colour: Colour,
}

/// A class of tokens that should look alike. The editor chooses the actual colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Comment,
    /// A text in quotes.
    Text,
    /// A number, a square, a size or a letter.
    Literal,
    Operator,
    Declaration(Sort),
    /// A keyword, or the use of a name.
    Word(Sort),
    /// A zone, a direction or a condition that every game has.
    Builtin(Sort),
}

impl Analysis {
    /// The file's tokens in the order of the text. Brackets, commas and unknown names have no colour, and are left out.
    pub fn highlights(&self) -> Vec<Highlight> {
        let mut highlights = Vec::new();
        for token in tokens(self.text(FileId::OWN)) {
            let colour = match token.kind {
                TokenKind::Newline => None,
                TokenKind::Comment => Some(Colour::Comment),
                TokenKind::Code => self.colour_of_code(token),
            };
            if let Some(colour) = colour {
                highlights.push(Highlight { range: token.range(), colour });
            }
        }
        highlights
    }

    fn colour_of_code(&self, token: Token) -> Option<Colour> {
        if token.is_quoted() {
            return Some(Colour::Text);
        }
        if let Some(mention) = self.mention_at(token.start)
            && mention.range.start == token.start
        {
            return self.colour_of_word(mention);
        }
        if token.text.contains(char::is_alphanumeric) && !is_apostrophe_s(token.text) {
            return Some(Colour::Literal);
        }
        if matches!(token.text, "{" | "}" | "(" | ")" | "," | ":") { None } else { Some(Colour::Operator) }
    }

    fn colour_of_word(&self, mention: &Mention) -> Option<Colour> {
        if let Some(sort) = mention.declared_sort() {
            return Some(Colour::Declaration(sort));
        }
        let Some(name) = self.name_of(mention) else { return Some(Colour::Word(Sort::Keyword)) };
        match name.namespace {
            Namespace::Variants => Some(Colour::Word(Sort::Variant)),
            Namespace::Notations => Some(Colour::Word(Sort::Notation)),
            Namespace::Tests => Some(Colour::Word(Sort::Test)),
            Namespace::Game => self.colour_of_game_name(name.text),
        }
    }

    /// The colour of a name in use, or `None` if it is unknown. The game's meaning of it comes before the language's.
    fn colour_of_game_name(&self, word: &str) -> Option<Colour> {
        if let Some(sort) = self.sort_of(word) {
            Some(Colour::Word(sort))
        } else if self.default_sides().contains(&word) {
            Some(Colour::Word(Sort::Side))
        } else {
            builtin(word).map(|builtin| Colour::Builtin(Sort::of_builtin(builtin)))
        }
    }
}
