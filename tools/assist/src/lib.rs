//! What an editor asks of a rule file, answered also while that is half typed.
//!
//! An [`Analysis`] is one version of a file with its ancestors, and most answers are its methods. They rest on an
//! `index` of each file, which gives every word a role even in a statement that cannot be parsed, and on `names`, which
//! tells what a word means across the files. Only a hover's English and the tests need the game to be checked.
//!
//! The crate knows no protocol, and uses neither threads nor a clock, so the language server and the playground's page
//! share it. Offsets count bytes of the decoded text, which has no byte-order mark.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod analysis;
mod completion;
mod family;
mod fixes;
mod glossary;
mod highlights;
mod hover;
mod index;
mod lineage;
mod lookalikes;
mod names;
mod navigation;
mod outline;
mod partial_model;
mod rename;
mod sort;
mod statements;
mod test_runs;
mod words;

pub use analysis::{Analysis, Place};
pub use completion::{Completion, Completions};
pub use fixes::{Edit, Fix, fixes};
pub use highlights::{Colour, Highlight};
pub use hover::Hover;
pub use navigation::Reference;
pub use outline::Symbol;
pub use rename::Refusal;
pub use sort::Sort;
pub use test_runs::{TestResult, Verdict, run_tests, test_results};
