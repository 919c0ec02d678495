//! A bound on work, for rules that look ahead or branch so much that one position would take hours.
//!
//! Work is counted and not timed, so the same rules meet the bound on every machine. A step is a few nanoseconds.
//!
//! Nothing unwinds, so the bound also holds under `panic = "abort"` and on wasm32. Once the fuel is spent, whoever
//! burns it cuts each loop short and returns a value that is harmless but meaningless, which [`within`] throws away.
//! The interpreter, the planner and the runner burn fuel. Generated code does not.

use std::cell::Cell;

thread_local! {
    /// The steps that are left. Outside [`within`] there are more than could ever be taken.
    static LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// The result of some work on this thread, or `None` if it takes more than so many steps.
///
/// In that case, whatever the work has changed or stored must be thrown away too. Calls may nest: the inner one's steps
/// count for the outer.
pub fn within<T>(steps: u64, work: impl FnOnce() -> T) -> Option<T> {
    let outer = LEFT.get();
    // The fuel is spent when none is left, so the last permitted step must leave one.
    let granted = steps.saturating_add(1).min(outer);
    let _reserve = Reserve(outer - granted);
    LEFT.set(granted);
    let result = work();
    (!is_spent()).then_some(result)
}

/// Counts steps, and tells whether the work may go on.
#[inline]
pub fn burn(steps: u64) -> bool {
    let left = LEFT.get().saturating_sub(steps);
    LEFT.set(left);
    left > 0
}

/// Whether the work has gone past its bound, so that no result since can be trusted.
#[inline]
pub fn is_spent() -> bool {
    LEFT.get() == 0
}

/// The outer work's fuel, which is given back when the inner work ends in any way.
struct Reserve(u64);

impl Drop for Reserve {
    fn drop(&mut self) {
        LEFT.set(LEFT.get() + self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_may_take_exactly_its_steps() {
        assert_eq!(within(10, || burn(10)), Some(true));
        assert_eq!(within(10, || burn(11)), None);
        assert!(!is_spent());
    }

    #[test]
    fn inner_work_counts_for_the_outer() {
        assert_eq!(within(100, || (within(10, || burn(50)), burn(80))), Some((None, true)));
        assert_eq!(within(100, || (within(60, || burn(50)), burn(80))), None);
        assert_eq!(within(10, || within(100, || burn(50))), None);
    }
}
