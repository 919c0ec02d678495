//! Calls that read or describe rules, which may take long and recurse deeply.

use pyo3::prelude::*;

/// The deepest rules that the limits allow take about 3 MiB.
const NEEDED_STACK_BYTES: usize = 6 << 20;
const NEW_STACK_BYTES: usize = 8 << 20;

/// Does some work, and lets other threads run meanwhile. If this thread's stack is small, the work gets a larger one.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    py.detach(|| stacker::maybe_grow(NEEDED_STACK_BYTES, NEW_STACK_BYTES, work))
}
