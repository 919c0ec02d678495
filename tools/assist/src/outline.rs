//! What a file declares, as a tree.

use std::ops::Range;

use crate::{Analysis, Sort};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub sort: Sort,
    pub name_range: Range<usize>,
    /// Its statement, with any block.
    pub range: Range<usize>,
    /// A piece's rules.
    pub children: Vec<Symbol>,
}

impl Analysis {
    /// In the order of the text. The rules of a block for several pieces stand under the last of them.
    pub fn outline(&self) -> Vec<Symbol> {
        let index = self.index(0);
        let mut symbols: Vec<Symbol> = Vec::new();
        for (mention, sort) in index.declarations() {
            let statement = &index.statements[mention.statement];
            let symbol = Symbol {
                name: mention.text.clone(),
                sort,
                name_range: mention.range.clone(),
                range: statement.extent.clone(),
                children: Vec::new(),
            };
            match symbols.last_mut() {
                Some(head) if statement.head.is_some() && head.range.contains(&symbol.range.start) => {
                    head.children.push(symbol);
                }
                _ => symbols.push(symbol),
            }
        }
        symbols
    }
}
