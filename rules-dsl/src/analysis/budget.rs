//! What is left of the work that one game may cause.

use std::cell::Cell;

/// The most routes that a game's rules may have together, those that the clauses rule out included.
pub(crate) const MAX_ROUTES: usize = 2_000_000;
/// The most routes of one rule that have both ends in common. Each takes tables of its own.
pub(crate) const MAX_WAYS: usize = 256;
/// A step is a few nanoseconds, or a byte that is kept.
const MAX_STEPS: usize = 300_000_000;

#[derive(Clone, Copy)]
pub(crate) enum Excess {
    Routes,
    Ways,
    Steps,
}

pub(crate) struct Budget {
    routes: Cell<Option<usize>>,
    steps: Cell<Option<usize>>,
}

impl Budget {
    pub fn new() -> Self {
        Self { routes: Some(MAX_ROUTES).into(), steps: Some(MAX_STEPS).into() }
    }

    pub fn endless() -> Self {
        Self { routes: Some(usize::MAX).into(), steps: Some(usize::MAX).into() }
    }

    pub fn spend(&self, steps: usize) -> Result<(), Excess> {
        take(&self.steps, steps).ok_or(Excess::Steps)
    }

    pub fn add_routes(&self, routes: usize) -> Result<(), Excess> {
        take(&self.routes, routes).ok_or(Excess::Routes)
    }

    pub fn is_spent(&self) -> bool {
        self.steps.get().is_none()
    }
}

fn take(left: &Cell<Option<usize>>, amount: usize) -> Option<()> {
    left.set(left.get().and_then(|left| left.checked_sub(amount)));
    left.get().map(drop)
}
