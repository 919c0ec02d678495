//! A text for people, as a [`Page`] of blocks that can be written for the terminal, as Markdown or as HTML.
//!
//! Whoever has something to say, such as a rulebook, a diff or a playtest's report, builds the blocks and knows no
//! format. `blocks` defines them, and `terminal`, `markdown` and `html` each write all of them in one format.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod blocks;
mod html;
mod markdown;
mod terminal;

pub use blocks::{Block, Item, Page, Table, prose};
pub use terminal::wrapped;
