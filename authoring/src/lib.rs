//! Tools for the authors of rule files. The `qigen` command has all of them; a test of your own needs [`snapshot`].

#![deny(missing_docs)]

#[doc(hidden)]
pub mod board;
mod canonical;
mod diagram;
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod examples;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod format;
mod markup;
mod meaning;
mod page;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod snapshots;
#[doc(hidden)]
pub mod template;
#[doc(hidden)]
pub mod why;

#[doc(hidden)]
pub use markup::escaped;
pub use snapshots::{Error, snapshot};
