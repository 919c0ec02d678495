//! What an editor asks of a rule file, answered also while that is half typed.
//!
//! It knows no protocol, and uses neither threads nor a clock, so the language server and the playground's page share it.
//! Offsets count bytes of the decoded text, which has no byte-order mark.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod analysis;
mod completion;
mod fixes;
mod glossary;
mod highlights;
mod hover;
mod index;
mod lineage;
mod marks;
mod navigation;
mod outline;
mod rename;
mod salvage;
mod sort;
mod verdicts;

pub use analysis::{Analysis, Place};
pub use completion::{Completion, Completions};
pub use fixes::{Edit, Fix, fixes};
pub use highlights::{Colour, Highlight};
pub use hover::Hover;
pub use outline::Symbol;
pub use rename::Refusal;
pub use sort::Sort;
pub use verdicts::{TestResult, Verdict, run_tests, test_results};
