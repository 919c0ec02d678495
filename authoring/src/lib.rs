//! Tools for the authors of rule files.

#![deny(missing_docs)]

#[doc(hidden)]
pub mod board;
