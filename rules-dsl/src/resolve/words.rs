//! The words that have a meaning in every game.
//!
//! Each sort of word has an enum and a table of spellings, in the file that gives those words their meanings. So a word
//! without a meaning does not compile, and a meaning without a word is dead code. This module only gathers the tables.

use super::conditions::{CONDITION_WORDS, ConditionWord};
use super::directions::{DIRECTION_WORDS, DirectionWord};
use super::relations::{RELATION_WORDS, RelationWord};
use super::zones::{ZONE_WORDS, ZoneWord};
use crate::syntax::first_words;

/// The keywords that are no names, besides the grammar's operators. Most others may be, so this list is a decision, and
/// to add to it would refuse files that are valid.
const RESERVED_KEYWORDS: &str =
    "in to hand legal reverse count repeated rank ranks file files moves step slide hop win loss draw arbiter";

/// A word that has a meaning in every game.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    pub word: &'static str,
    pub sort: BuiltinSort,
    /// Whether no file may take it as a name.
    pub is_reserved: bool,
}

/// What a word of the language is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinSort {
    Direction,
    Zone,
    Condition,
    /// A word that stands before `of`, and is no direction.
    Relation,
    Keyword,
}

/// Whether a file may take a word of the language as a name of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// No file may take it.
    Reserved,
    /// A file may take it, and then does without the language's meaning. A new word must be so, or valid files would be
    /// refused.
    Yielding,
}

/// Which word of the language a name is.
#[derive(Clone, Copy, Debug)]
pub(super) enum BuiltinWord {
    Direction(DirectionWord),
    Zone(ZoneWord),
    Condition(ConditionWord),
    Relation(RelationWord),
    /// A word that stands for nothing by itself.
    Keyword,
}

/// A line of the vocabulary.
pub(super) struct Entry {
    pub word: &'static str,
    pub is_reserved: bool,
    pub meaning: BuiltinWord,
}

/// Every word of the language that a name could be taken for.
pub(super) fn vocabulary() -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add =
        |word, status, meaning| entries.push(Entry { word, is_reserved: status == Status::Reserved, meaning });
    for &(word, status, meaning) in DIRECTION_WORDS {
        add(word, status, BuiltinWord::Direction(meaning));
    }
    for &(word, status, meaning) in ZONE_WORDS {
        add(word, status, BuiltinWord::Zone(meaning));
    }
    for &(word, status, meaning) in CONDITION_WORDS {
        add(word, status, BuiltinWord::Condition(meaning));
    }
    for keywords in [first_words::OPERATOR, RESERVED_KEYWORDS] {
        for word in keywords.split_whitespace() {
            add(word, Status::Reserved, BuiltinWord::Keyword);
        }
    }
    for &(word, status, meaning) in RELATION_WORDS {
        add(word, status, BuiltinWord::Relation(meaning));
    }
    entries
}

/// Every word that has a meaning in every game.
pub fn builtins() -> impl Iterator<Item = Builtin> {
    let describe =
        |entry: Entry| Builtin { word: entry.word, sort: entry.meaning.sort(), is_reserved: entry.is_reserved };
    vocabulary().into_iter().map(describe)
}

/// The directions, zones and conditions that every game has.
pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    builtins().filter(|builtin| builtin.is_reserved && builtin.sort != BuiltinSort::Keyword).map(|builtin| builtin.word)
}

impl BuiltinWord {
    pub fn sort(self) -> BuiltinSort {
        match self {
            Self::Direction(_) => BuiltinSort::Direction,
            Self::Zone(_) => BuiltinSort::Zone,
            Self::Condition(_) => BuiltinSort::Condition,
            Self::Relation(_) => BuiltinSort::Relation,
            Self::Keyword => BuiltinSort::Keyword,
        }
    }
}

impl BuiltinSort {
    /// The sort as a message names it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Direction => "a direction",
            Self::Zone => "a zone",
            Self::Condition => "a condition",
            Self::Relation => "a word that needs `of`",
            Self::Keyword => "a keyword",
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_reserved_keyword_is_the_grammar_s() {
        let keywords = crate::syntax::keywords().0;
        let unknown = super::RESERVED_KEYWORDS.split(' ').filter(|word| !keywords.iter().any(|known| known == word));
        // The parser reads this one as a name, to which `becomes` gives its meaning.
        assert_eq!(Vec::from_iter(unknown), ["reverse"]);
    }
}
