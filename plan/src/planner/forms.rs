//! Chooses the [`Reach`] by which a set of routes gives a piece's targets.
//!
//! | Routes | Example | Reach |
//! |---|---|---|
//! | Pass no square | A knight's | `Leap` |
//! | Slide, or hop over any piece | A rook's, a xiangqi cannon's | `Lookups` |
//! | Hop over some kinds only | A janggi cannon's | `Screened` |
//! | Hop several times | | `MultiHop` |
//!
//! Routes whose look-ups would be too large, or would seldom be read, get a `Walk` instead.

use qigen_rules_dsl::model::{KindSet, Route};
use qigen_runtime::SquareSet;
use qigen_runtime::internal::burn;

use super::Planner;
use super::routes::{Routes, Shape, have_same_ends, pay_for};
use crate::{Lookup, Named, Reach, Sided, Walk};

/// The reach that has been chosen for some routes, which may not hop over the kinds `barred`.
pub(super) struct Form {
    routes: Routes,
    barred: KindSet,
    reach: Reach,
}

impl Planner<'_> {
    /// The fastest reach for routes that may not hop over the kinds `barred`.
    pub(super) fn fast_reach(&mut self, routes: &Routes, barred: KindSet) -> Reach {
        if let Some(known) = self.known_reach(routes, barred) {
            return known;
        }
        let indexed = match routes.shape() {
            Shape::Leap | Shape::MultiHop => None,
            Shape::Slide | Shape::Hop if barred.is_empty() => {
                self.known_lookups_for_union(routes).or_else(|| self.lookups(routes)).map(Reach::Lookups)
            }
            Shape::Slide | Shape::Hop => self.screened_reach(routes, barred),
        };
        let reach = indexed.unwrap_or_else(|| self.plain_reach(routes, barred));
        self.forms.push(Form { routes: routes.clone(), barred, reach: reach.clone() });
        reach
    }

    /// A reach that needs no new look-ups, for code that seldom runs.
    pub(super) fn small_reach(&mut self, routes: &Routes, barred: KindSet) -> Reach {
        self.known_reach(routes, barred).unwrap_or_else(|| self.plain_reach(routes, barred))
    }

    /// The reach that has already been chosen for the same routes, if there is one.
    fn known_reach(&self, routes: &Routes, barred: KindSet) -> Option<Reach> {
        burn(self.forms.len() as u64);
        let known = self.forms.iter().find(|form| form.barred == barred && form.routes == *routes)?;
        Some(known.reach.clone())
    }

    /// A reach without look-ups: a table of leaps, or else a walk.
    fn plain_reach(&mut self, routes: &Routes, barred: KindSet) -> Reach {
        if routes.shape() == Shape::Leap {
            let entry = |route: &Route| (route.origin, SquareSet::single(route.target));
            let tables = routes.0.each_ref().map(|routes| self.store.table_by_square(routes.iter().map(entry)));
            return Reach::Leap(self.store.sets("leaps", tables));
        }
        let is_multi_hop = routes.shape() == Shape::MultiHop;
        let routes = self.walks(routes);
        let barred = self.pieces(None, barred);
        if is_multi_hop { Reach::MultiHop { routes, barred } } else { Reach::Walk { routes, barred } }
    }

    /// Each side's tables for following the routes one by one.
    pub(super) fn walks(&mut self, routes: &Routes) -> Named<Sided<Walk>> {
        let tables = routes.0.each_ref().map(|routes| self.walk(routes));
        self.store.walk(tables)
    }

    /// The look-ups of two known sets that together are these routes, as a rook's and a bishop's are a queen's. Shared
    /// tables stay in the cache.
    fn known_lookups_for_union(&self, routes: &Routes) -> Option<Vec<Named<Sided<Lookup>>>> {
        let known = self.forms.iter().filter_map(|form| {
            let Reach::Lookups(lookups) = &form.reach else { return None };
            Some((&form.routes, lookups))
        });
        for (some, first_lookups) in known.clone() {
            if let Some(rest) = routes.without(some)
                && let Some((_, second_lookups)) = known.clone().find(|(others, _)| **others == rest)
            {
                return Some([&first_lookups[..], second_lookups].concat());
            }
        }
        None
    }

    /// The reach for a hop that may not use the kinds `barred`, or `None` if look-ups would be inexact or too large.
    ///
    /// One set of look-ups hops over any piece. Another slides along the squares that may hold the screen, on a board
    /// that has only the barred pieces. A target must be in both.
    fn screened_reach(&mut self, routes: &Routes, barred: KindSet) -> Option<Reach> {
        // With two routes to one target, each of the two look-ups might pass it by a different one.
        let repeats_ends = |routes: &Vec<Route>| routes.windows(2).any(|pair| have_same_ends(&pair[0], &pair[1]));
        if routes.0.iter().any(repeats_ends) {
            return None;
        }
        let as_slide = |route: &Route| Route { clear: route.screens, screens: SquareSet::EMPTY, ..*route };
        let slides = Routes(routes.0.each_ref().map(|routes| routes.iter().map(as_slide).collect()));
        let hop = self.lookups(routes)?;
        let unobstructed = self.lookups(&slides)?;
        Some(Reach::Screened { hop, unobstructed, barred: self.pieces(None, barred) })
    }

    /// One side's routes in the layout of the runtime's `Walk`.
    fn walk(&mut self, routes: &[Route]) -> Walk {
        let first_route = |origin: usize| routes.partition_point(|route| route.origin.index() < origin);
        let offsets: Vec<usize> = (0..=self.store.rows()).map(first_route).collect();
        let rows_of = |route: &Route| [route.clear, route.screens, SquareSet::single(route.target)];
        let rows: Vec<SquareSet> = pay_for(routes).iter().flat_map(rows_of).collect();
        Walk { offsets: self.store.table_of_offsets(&offsets), routes: self.store.table_of_sets(&rows) }
    }
}
