//! A limit on the interpreter's work, for rules that look ahead or branch so much that a position would take hours.
//!
//! Work is counted and not timed, so the same rules meet the limit on every machine. A step is a few nanoseconds.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
}

struct Exhausted;

/// The result of some work on this thread, unless the interpreter takes more than so many steps for it.
///
/// The work is then unwound, as by a panic but silently. Whatever it was changing must be thrown away.
pub fn within<T>(steps: u64, work: impl FnOnce() -> T) -> Option<T> {
    let outer = LEFT.get();
    let granted = steps.min(outer);
    LEFT.set(granted);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    LEFT.set(outer - (granted - LEFT.get()));
    result
        .map_err(|payload| {
            if !payload.is::<Exhausted>() {
                panic::resume_unwind(payload)
            }
        })
        .ok()
}

#[inline]
pub(crate) fn burn(steps: usize) {
    match LEFT.get().checked_sub(steps as u64) {
        Some(left) => LEFT.set(left),
        None => panic::resume_unwind(Box::new(Exhausted)),
    }
}
