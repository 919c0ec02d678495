//! From text to the syntax tree.
//!
//! A file is not parsed as a whole, so that one mistake hides no other:
//!
//! 1. `outline` cuts the text into statements and blocks. `continuation` tells it which lines belong together.
//! 2. `parser` picks a rule of `grammar.pest` for each statement from the table in `statements`, checks the statement
//!    against the `limits`, and has pest parse it.
//! 3. `items`, `move_rules` and `expr` build the tree from that parse. If there is none, `mistyped` or `errors` words
//!    the error, and the statement is left out.
//!
//! The formatter and the editors work on the text itself, through [`tokens()`] and [`probing`].

mod alternatives;
mod beginnings;
mod continuation;
mod errors;
mod expr;
mod items;
mod limits;
mod mistyped;
mod move_rules;
mod node;
mod outline;
mod parser;
mod prefix_scope;
pub mod probing;
mod statements;
mod tokens;

pub(crate) use beginnings::first_words;
pub use beginnings::{Beginning, all_keywords, beginning};
pub use continuation::Continuation;
pub use grammar::Rule;
pub use mistyped::Lookalike;
pub use outline::Statement;
pub use parser::parse;
pub use tokens::{Token, TokenKind, one_line, spaced, tokens};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(super) struct Grammar;
}

/// The newest format of rule file. A file without a `format` line is of format 1.
///
/// It rises when a file that was valid would be refused or mean something else.
pub const FORMAT: u32 = 2;

/// Two lists for an editor to colour by: [`all_keywords`], and those of them that begin a statement.
pub fn keywords() -> (Vec<String>, Vec<&'static str>) {
    (all_keywords(), statements::keywords())
}

/// The name in a file's `variant` line, found without parsing the rest.
pub fn declared_name(text: &str) -> Option<&str> {
    for line in text.lines() {
        let parts = line.split(|c: char| c.is_whitespace() || c == '"' || c == '#');
        let mut words = parts.filter(|word| !word.is_empty());
        if words.next() == Some("variant")
            && let Some(name) = words.next()
        {
            return Some(name);
        }
    }
    None
}
