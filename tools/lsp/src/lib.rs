//! The language server: `qigen-assist`'s answers, in the Language Server Protocol.
//!
//! One thread owns the documents, and writes every message. Others read the input, check the files and run their tests,
//! and report to it by events. So neither a slow file nor a long test delays a completion.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod answers;
mod background;
mod bundled;
mod capabilities;
mod diagnostics;
mod kinds;
mod lines;
mod server;
mod uri;
mod workspace;

pub use server::{Parting, serve};
