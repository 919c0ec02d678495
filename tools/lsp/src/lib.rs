//! The language server: `qigen-assist`'s answers, in the Language Server Protocol.
//!
//! One thread owns the documents, and writes every message. Others read the input, check the files and run their tests,
//! and report to it by events. So neither a slow file nor a long test delays a completion.
//!
//! A document goes through these steps, and an edit sends it back to the first:
//!
//! | Step | Thread | What follows |
//! |---|---|---|
//! | It is *stale*: its text or some other file has changed | Main | |
//! | It is *analysed*: its text and its ancestors' are read | Main | Requests about it can be answered |
//! | It is *checked* | `checks` | Its findings are published |
//! | It is *tested* | `tests` | Its tests' results are shown |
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
