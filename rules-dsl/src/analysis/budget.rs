//! A bound on the work that one rule file may cause.
//!
//! A file that passes the bound is refused, so the limits here and every charge made against them are part of the
//! language: changing one changes which files are valid. The budget counts in `u64`, as do the products that are
//! charged to it, so that a machine of 32 bits accepts the same files.

use std::cell::Cell;

/// The most routes that a game's rules may have together, those that the clauses rule out included.
pub(crate) const MAX_ROUTES: u64 = 2_000_000;
/// The most routes of one rule that have both ends in common. Each takes tables of its own.
pub(crate) const MAX_WAYS: usize = 256;
/// The most steps of work for one game. A step is a few nanoseconds, or a byte that is kept.
const MAX_STEPS: u64 = 300_000_000;

/// The limit that a file has passed.
#[derive(Clone, Copy)]
pub(crate) enum Excess {
    /// [`MAX_ROUTES`].
    Routes,
    /// [`MAX_WAYS`].
    Ways,
    /// [`MAX_STEPS`].
    Steps,
}

/// The routes and steps that are left. Each is `None` once it has been overdrawn, and then stays so.
pub(crate) struct Budget {
    routes: Cell<Option<u64>>,
    steps: Cell<Option<u64>>,
}

impl Budget {
    /// The budget of one game.
    pub fn new() -> Self {
        Self { routes: Some(MAX_ROUTES).into(), steps: Some(MAX_STEPS).into() }
    }

    /// A budget that never runs out, for work whose size no file controls.
    pub fn endless() -> Self {
        Self { routes: Some(u64::MAX).into(), steps: Some(u64::MAX).into() }
    }

    /// Charges steps of work, and fails if too few are left.
    pub fn spend(&self, steps: u64) -> Result<(), Excess> {
        take(&self.steps, steps).ok_or(Excess::Steps)
    }

    /// Charges routes, and fails if too few are left.
    pub fn add_routes(&self, routes: u64) -> Result<(), Excess> {
        take(&self.routes, routes).ok_or(Excess::Routes)
    }

    /// How much of a new budget has been used, from 0 to 1: of the steps or of the routes, whichever is more.
    pub fn share_used(&self) -> f64 {
        let share = |left: &Cell<Option<u64>>, most: u64| 1.0 - left.get().unwrap_or(0) as f64 / most as f64;
        share(&self.steps, MAX_STEPS).max(share(&self.routes, MAX_ROUTES))
    }

    /// Whether the steps have been overdrawn.
    pub fn is_spent(&self) -> bool {
        self.steps.get().is_none()
    }
}

/// Takes an amount from what is left. Returns `None` if it is not there.
fn take(left: &Cell<Option<u64>>, amount: u64) -> Option<()> {
    left.set(left.get().and_then(|left| left.checked_sub(amount)));
    left.get().map(drop)
}
