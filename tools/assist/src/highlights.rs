//! What each token of a file is, for an editor to colour it by.

use std::ops::Range;

use qigen_rules_dsl::builtins;
use qigen_rules_dsl::syntax::{TokenKind, tokens};

use crate::index::{Mention, Role, is_apostrophe};
use crate::sort::Namespace;
use crate::{Analysis, Sort};

/// A token, which never goes past the end of its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub range: Range<usize>,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Comment,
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
    /// In the order of the text. Brackets, commas and unknown names have no colour.
    pub fn highlights(&self) -> Vec<Highlight> {
        let highlights = tokens(self.text(0)).into_iter().filter_map(|token| {
            let mention = self.index(0).mention_at(token.start).filter(|mention| mention.range.start == token.start);
            let colour = match (token.kind, mention) {
                (TokenKind::Newline, _) => return None,
                (TokenKind::Comment, _) => Colour::Comment,
                (TokenKind::Code, _) if token.text.starts_with('"') => Colour::Text,
                (TokenKind::Code, Some(mention)) => self.colour_of(mention)?,
                (TokenKind::Code, None) if token.text.contains(char::is_alphanumeric) && !is_apostrophe(token.text) => {
                    Colour::Literal
                }
                (TokenKind::Code, None) if "{}(),:".contains(token.text) => return None,
                (TokenKind::Code, None) => Colour::Operator,
            };
            Some(Highlight { range: token.start..token.start + token.text.len(), colour })
        });
        highlights.collect()
    }

    fn colour_of(&self, mention: &Mention) -> Option<Colour> {
        if let Role::Declares(sort) = mention.role {
            return Some(Colour::Declaration(sort));
        }
        let sort = match self.name_of(mention).map(|name| name.namespace) {
            None => Sort::Keyword,
            Some(Namespace::Variants) => Sort::Variant,
            Some(Namespace::Notations) => Sort::Notation,
            Some(Namespace::Tests) => Sort::Test,
            Some(Namespace::Game) => match self.sort_of(&mention.text) {
                Some(sort) => sort,
                None if self.default_sides().contains(&&*mention.text) => Sort::Side,
                None => return Some(Colour::Builtin(Sort::of_builtin(builtins().find(|b| b.word == mention.text)?))),
            },
        };
        Some(Colour::Word(sort))
    }
}
