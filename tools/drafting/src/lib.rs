//! What an author does with the text of a rule file: begin it, lay it out, and run its `test` blocks.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

pub mod examples;
pub mod format;
pub mod template;
