//! What a file declares, as a tree.

use std::ops::Range;

use crate::lineage::FileId;
use crate::{Analysis, Sort};

/// One declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub sort: Sort,
    pub name_range: Range<usize>,
    /// The statement that declares the name, with any block.
    pub range: Range<usize>,
    /// The rules in a piece's block.
    pub children: Vec<Symbol>,
}

impl Analysis {
    /// The file's declarations in the order of the text. The rules of a block for several pieces stand under the last
    /// of them.
    pub fn outline(&self) -> Vec<Symbol> {
        let index = self.index(FileId::OWN);
        let mut symbols: Vec<Symbol> = Vec::new();
        for (mention, sort) in index.declarations() {
            let statement = index.statement_of(mention);
            let symbol = Symbol {
                name: mention.text.clone(),
                sort,
                name_range: mention.range.clone(),
                range: statement.extent.clone(),
                children: Vec::new(),
            };
            // A block whose head has no name yet must not hand its rules to the symbol before it.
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
