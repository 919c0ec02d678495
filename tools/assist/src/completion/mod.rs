//! What may be written at a place.
//!
//! 1. `cursor` finds the word and the statement, and asks the parser what it expects after the statement so far. That
//!    gives the keywords, and tells whether a name may come.
//! 2. Where an expression comes, `wanted` tells from the words before it of which sort it must be.
//! 3. `offers` lists the keywords and the names that suit, the likeliest first.

mod cursor;
mod offers;
mod wanted;

use std::collections::HashSet;
use std::ops::Range;

use qigen_sort::Order;

use self::cursor::{Cursor, word_at};
use self::offers::offers;
use crate::lineage::FileId;
use crate::{Analysis, Sort};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completions {
    /// The word to replace.
    pub range: Range<usize>,
    /// All that suits the place, best first. Those that do not begin with what is typed come last, for a loose match.
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The text to write.
    pub label: String,
    pub sort: Sort,
    /// One line of plain text that says what the label stands for.
    pub detail: String,
}

impl Analysis {
    /// What may be written at an offset. In a comment or a quoted text, there is nothing.
    pub fn completions(&self, offset: usize) -> Completions {
        let text = self.text(FileId::OWN);
        let Some(range) = word_at(text, offset) else {
            return Completions { range: offset..offset, items: Vec::new() };
        };
        let mut items = Cursor::new(text, range.clone()).map(|cursor| offers(self, &cursor)).unwrap_or_default();
        // Of several with one label, the first is the best.
        let mut labels = HashSet::new();
        items.retain(|item| labels.insert(item.label.clone()));
        let typed = &text[range.start..offset];
        items.order_by_key(|item| !item.label.starts_with(typed));
        Completions { range, items }
    }
}
