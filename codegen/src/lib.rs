//! The compiler's back end: from a model, through a plan, to Rust.
//!
//! The planner decides everything as data, and the emitter only spells the plan out. A build script calls this
//! through `qigen-build`.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod emit;
mod plan;

pub use emit::{Module, index, module, module_names, standalone};
pub use plan::{Plan, Table};
