//! Sets of routes.

use qigen_rules_dsl::model::Route;
use qigen_runtime::SquareSet;
use qigen_runtime::internal::burn;
use qigen_sort::Order;

use crate::Sided;

/// The fuel for copying, comparing or looking up one route.
const ROUTE_STEPS: u64 = 4;

/// Each side's routes, sorted and free of repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Routes(pub Sided<Vec<Route>>);

/// What the routes of a path ask of the squares that they pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// They pass none.
    Leap,
    /// All must be empty.
    Slide,
    /// One must hold a screen.
    Hop,
    /// Several must. Such routes are never in one set with others that are to be followed.
    MultiHop,
}

impl Routes {
    /// Those of a rule's routes that pass a test.
    pub fn select(routes: &Sided<impl AsRef<[Route]>>, is_wanted: impl Fn(&Route) -> bool) -> Self {
        Self(routes.each_ref().map(|routes| affordable(routes.as_ref()).iter().copied().filter(&is_wanted).collect()))
    }

    /// Both sides' routes.
    pub fn iter(&self) -> impl Iterator<Item = &Route> {
        self.0.iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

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

    pub fn add(&mut self, more: &Self) {
        for (all, more) in self.0.iter_mut().zip(&more.0) {
            if burn(ROUTE_STEPS * (all.len() + more.len()) as u64) {
                all.extend(more);
                all.order();
                all.dedup();
            }
        }
    }

    pub fn includes(&self, some: &Self) -> bool {
        let has = |all: &[Route], route: &Route| burn(ROUTE_STEPS) && all.binary_search(route).is_ok();
        self.0
            .iter()
            .zip(&some.0)
            .all(|(all, some)| some.len() <= all.len() && some.iter().all(|route| has(all, route)))
    }

    /// These routes without some, if they include all of those.
    pub fn without(&self, some: &Self) -> Option<Self> {
        let rest = |side: usize| {
            let is_left = |route: &Route| some.0[side].binary_search(route).is_err();
            affordable(&self.0[side]).iter().copied().filter(is_left).collect()
        };
        self.includes(some).then(|| Self([0, 1].map(rest)))
    }
}

/// The routes, or none if the fuel does not last for them.
pub(super) fn affordable(routes: &[Route]) -> &[Route] {
    if burn(ROUTE_STEPS * routes.len() as u64) { routes } else { &[] }
}

pub(super) fn have_same_ends(a: &Route, b: &Route) -> bool {
    (a.origin, a.target) == (b.origin, b.target)
}
