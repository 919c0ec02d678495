//! Tools for the authors of rule files: drawing, `fmt`, `explain`, `diff`, snapshots and examples.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

pub mod board;
mod diagram;
pub mod diff;
pub mod draws;
pub mod examples;
pub mod explain;
pub mod format;
mod meaning;
mod page;
pub mod picture;
mod plot;
pub mod snapshots;
pub mod template;
pub mod why;
