//! Sets of routes, from which the planner makes every table of moves or attacks.
//!
//! A route is one way from an origin to a target, with the squares that must be empty and those that may hold its
//! screen. A set can be very large, so the operations on it burn fuel, and do nothing once that is spent.

use qigen_rules_dsl::model::Route;
use qigen_runtime::internal::burn;
use qigen_runtime::{Side, SquareSet};
use qigen_sort::Order;

use crate::Sided;

/// The fuel for copying, comparing or looking up one route.
const ROUTE_STEPS: u64 = 4;

/// Each side's routes, sorted and free of repeats. So the routes from one origin are neighbours, as are those with the
/// same two ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Routes(pub Sided<Vec<Route>>);

/// What the routes of a path ask of the squares that they pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// The routes pass no square, as a knight's.
    Leap,
    /// The squares passed must all be empty, as for a rook.
    Slide,
    /// One of the squares passed must hold a screen, as for a cannon's capture.
    Hop,
    /// Several must hold screens. Such routes are never in one set with others that are to be followed.
    MultiHop,
}

impl Routes {
    /// Those of a rule's routes that pass a test.
    pub fn select(routes: &Sided<impl AsRef<[Route]>>, is_wanted: impl Fn(&Route) -> bool) -> Self {
        Self(routes.each_ref().map(|routes| pay_for(routes.as_ref()).iter().copied().filter(&is_wanted).collect()))
    }

    /// One side's routes.
    pub fn of(&self, side: Side) -> &[Route] {
        &self.0[side.index()]
    }

    /// Both sides' routes.
    pub fn iter(&self) -> impl Iterator<Item = &Route> {
        self.0.iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    /// By side: the squares from which some route starts.
    pub fn origins(&self) -> Sided<SquareSet> {
        self.0.each_ref().map(|routes| routes.iter().map(|route| route.origin).collect())
    }

    /// The most demanding shape among the routes.
    pub fn shape(&self) -> Shape {
        if self.iter().any(|route| route.is_multi_hop) {
            Shape::MultiHop
        } else if self.iter().any(|route| !route.screens.is_empty()) {
            Shape::Hop
        } else if self.iter().any(|route| !route.clear.is_empty()) {
            Shape::Slide
        } else {
            Shape::Leap
        }
    }

    /// Adds the routes that are new.
    pub fn add(&mut self, more: &Self) {
        for (all, more) in self.0.iter_mut().zip(&more.0) {
            if burn(ROUTE_STEPS * (all.len() + more.len()) as u64) {
                all.extend(more);
                all.order();
                all.dedup();
            }
        }
    }

    /// Whether each side has all of its routes in `some`.
    pub fn includes(&self, some: &Self) -> bool {
        Side::BOTH.into_iter().all(|side| {
            let all = self.of(side);
            let is_included = |route| burn(ROUTE_STEPS) && all.binary_search(route).is_ok();
            some.of(side).len() <= all.len() && some.of(side).iter().all(is_included)
        })
    }

    /// These routes without `some`, or `None` if they do not include all of those.
    pub fn without(&self, some: &Self) -> Option<Self> {
        let rest = |side: Side| {
            let is_left = |route: &Route| some.of(side).binary_search(route).is_err();
            pay_for(self.of(side)).iter().copied().filter(is_left).collect()
        };
        self.includes(some).then(|| Self(Side::BOTH.map(rest)))
    }
}

/// Burns the fuel for handling the routes. Returns them, or none if the fuel does not last.
pub(super) fn pay_for(routes: &[Route]) -> &[Route] {
    if burn(ROUTE_STEPS * routes.len() as u64) { routes } else { &[] }
}

pub(super) fn have_same_ends(a: &Route, b: &Route) -> bool {
    (a.origin, a.target) == (b.origin, b.target)
}
