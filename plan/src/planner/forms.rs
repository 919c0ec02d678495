//! The choice of the [`Reach`] by which a set of routes gives a piece's targets, and its tables.

use qigen_rules_dsl::model::{KindSet, Route};
use qigen_runtime::SquareSet;
use qigen_runtime::internal::burn;
use qigen_sort::Order;

use super::Planner;
use super::indices::Packing;
use super::routes::{Routes, Shape, affordable, have_same_ends};
use crate::{Lookup, Named, Reach, Sided, Walk};

/// The most bytes that one side's look-ups for one set of routes may take. More would crowd the second-level cache.
const LOOKUP_BYTES: usize = 1 << 20;
/// With more look-ups than this, a walk is as fast.
const MAX_LOOKUPS: usize = 8;
/// An index of so many bits is already far over [`LOOKUP_BYTES`], and counting more could overflow.
const HOPELESS_INDEX_BITS: usize = 18;

/// A choice that has been made.
pub(super) struct Form {
    routes: Routes,
    barred: KindSet,
    reach: Reach,
}

/// Routes from one origin, with all the squares that they pass.
#[derive(Clone, Default)]
struct Bundle {
    passed: SquareSet,
    routes: Vec<Route>,
}

/// One side's bundles, by origin.
type ByOrigin = Vec<Vec<Bundle>>;

impl Planner<'_> {
    /// The fastest reach for routes that may not hop over the kinds `barred`.
    pub(super) fn fast_reach(&mut self, routes: &Routes, barred: KindSet) -> Reach {
        if let Some(known) = self.known_reach(routes, barred) {
            return known;
        }
        let indexed = match routes.shape() {
            Shape::Leap | Shape::MultiHop => None,
            Shape::Slide | Shape::Hop if barred.is_empty() => {
                self.combined(routes).or_else(|| self.lookups(routes)).map(Reach::Lookups)
            }
            Shape::Slide | Shape::Hop => self.screened(routes, barred),
        };
        let reach = indexed.unwrap_or_else(|| self.plain_reach(routes, barred));
        self.forms.push(Form { routes: routes.clone(), barred, reach: reach.clone() });
        reach
    }

    /// A reach that needs no new look-ups, for code that seldom runs.
    pub(super) fn small_reach(&mut self, routes: &Routes, barred: KindSet) -> Reach {
        self.known_reach(routes, barred).unwrap_or_else(|| self.plain_reach(routes, barred))
    }

    fn known_reach(&self, routes: &Routes, barred: KindSet) -> Option<Reach> {
        burn(self.forms.len() as u64);
        let known = self.forms.iter().find(|form| form.barred == barred && form.routes == *routes)?;
        Some(known.reach.clone())
    }

    fn plain_reach(&mut self, routes: &Routes, barred: KindSet) -> Reach {
        if routes.shape() == Shape::Leap {
            let entry = |route: &Route| (route.origin, SquareSet::single(route.target));
            let tables = routes.0.each_ref().map(|routes| self.store.table_by_square(routes.iter().map(entry)));
            return Reach::Leap(self.store.sets("leaps", tables));
        }
        let (is_multi_hop, routes, barred) =
            (routes.shape() == Shape::MultiHop, self.walks(routes), self.pieces(None, barred));
        if is_multi_hop { Reach::MultiHop { routes, barred } } else { Reach::Walk { routes, barred } }
    }

    pub(super) fn walks(&mut self, routes: &Routes) -> Named<Sided<Walk>> {
        let tables = routes.0.each_ref().map(|routes| self.walk(routes));
        self.store.walk(tables)
    }

    /// The look-ups of two known sets that together are these routes: shared tables stay in the cache.
    fn combined(&self, routes: &Routes) -> Option<Vec<Named<Sided<Lookup>>>> {
        let known = self.forms.iter().filter_map(|form| {
            let Reach::Lookups(lookups) = &form.reach else { return None };
            Some((&form.routes, lookups))
        });
        known.clone().find_map(|(some, first)| {
            let rest = routes.without(some)?;
            let (_, second) = known.clone().find(|(others, _)| **others == rest)?;
            Some([&first[..], second].concat())
        })
    }

    /// Exact only if each target has one route: otherwise each look-up might pass it by a different one.
    fn screened(&mut self, routes: &Routes, barred: KindSet) -> Option<Reach> {
        if routes.0.iter().any(|routes| routes.windows(2).any(|pair| have_same_ends(&pair[0], &pair[1]))) {
            return None;
        }
        let as_slide = |route: &Route| Route { clear: route.screens, screens: SquareSet::EMPTY, ..*route };
        let slides = Routes(routes.0.each_ref().map(|routes| routes.iter().map(as_slide).collect()));
        let (hop, unobstructed) = (self.lookups(routes)?, self.lookups(&slides)?);
        Some(Reach::Screened { hop, unobstructed, barred: self.pieces(None, barred) })
    }

    /// The fewest look-ups that fit the budget.
    fn lookups(&mut self, routes: &Routes) -> Option<Vec<Named<Sided<Lookup>>>> {
        let [first, second] = &routes.0;
        let distinct = if first == second { &routes.0[..1] } else { &routes.0[..] };
        let by_side: Vec<ByOrigin> = distinct.iter().map(|routes| bundles_by_origin(affordable(routes))).collect();
        let (count, shares) = (1..=MAX_LOOKUPS).find_map(|count| {
            let share_each = |origins: &ByOrigin| origins.iter().map(|bundles| share_out(bundles, count)).collect();
            let shares: Vec<ByOrigin> = by_side.iter().map(share_each).collect();
            shares.iter().all(|origins| self.fits(origins)).then_some((count, shares))
        })?;
        let sided = |index: usize| {
            let tables: Vec<Lookup> = shares.iter().map(|origins| self.lookup(origins, index)).collect();
            self.store.lookup([tables[0].clone(), tables[tables.len() - 1].clone()])
        };
        Some((0..count).map(sided).collect())
    }

    fn fits(&self, origins: &ByOrigin) -> bool {
        let entries = origins.iter().flatten().map(|share| 1_u64 << share.passed.len().min(HOPELESS_INDEX_BITS));
        entries.sum::<u64>() * (self.store.words * size_of::<u64>()) as u64 <= LOOKUP_BYTES as u64
    }

    /// The look-up for each origin's share of this index.
    fn lookup(&mut self, origins: &ByOrigin, index: usize) -> Lookup {
        // An origin without routes reads the empty row 0.
        let mut packings = vec![Packing::default(); self.store.rows()];
        let mut targets = vec![SquareSet::EMPTY];
        for share in origins.iter().map(|shares| &shares[index]) {
            let Some(origin) = share.routes.first().map(|route| route.origin) else { continue };
            packings[origin.index()] = Packing { squares: share.passed, offset: targets.len() };
            targets.extend(share.targets_by_occupancy());
        }
        Lookup { rows: self.indices(&packings), targets: self.store.table_of_sets(&targets) }
    }

    fn walk(&mut self, routes: &[Route]) -> Walk {
        let first = |origin: usize| routes.partition_point(|route| route.origin.index() < origin);
        let offsets: Vec<usize> = (0..=self.store.rows()).map(first).collect();
        let rows = |route: &Route| [route.clear, route.screens, SquareSet::single(route.target)];
        let rows: Vec<SquareSet> = affordable(routes).iter().flat_map(rows).collect();
        Walk { offsets: self.store.table_of_offsets(&offsets), routes: self.store.table_of_sets(&rows) }
    }
}

fn bundles_by_origin(routes: &[Route]) -> ByOrigin {
    routes.chunk_by(|a, b| a.origin == b.origin).map(bundles).collect()
}

/// Gathers one origin's routes into the smallest bundles that pass no square in common, largest first.
fn bundles(routes: &[Route]) -> Vec<Bundle> {
    let mut bundles: Vec<Bundle> = Vec::new();
    for route in routes {
        let mut touched = bundles.extract_if(.., |other| !(other.passed & route.passed()).is_empty());
        let mut joined = touched.next().unwrap_or_default();
        touched.for_each(|other| joined.absorb(&other));
        joined.passed |= route.passed();
        joined.routes.push(*route);
        bundles.push(joined);
    }
    bundles.order_by_key(|bundle| (std::cmp::Reverse(bundle.passed.len()), bundle.passed));
    bundles
}

/// Deals bundles to `count` look-ups, each to the one that passes fewest squares so far.
fn share_out(bundles: &[Bundle], count: usize) -> Vec<Bundle> {
    let mut shares = vec![Bundle::default(); count];
    for bundle in bundles {
        if let Some(least) = shares.iter_mut().min_by_key(|share| share.passed.len()) {
            least.absorb(bundle);
        }
    }
    shares
}

impl Bundle {
    fn absorb(&mut self, other: &Self) {
        self.passed |= other.passed;
        self.routes.extend(&other.routes);
    }

    /// The targets of the open routes, for each way to put pieces on the squares passed. Bit `i` of an index says that
    /// the `i`th of those squares holds one.
    fn targets_by_occupancy(&self) -> Vec<SquareSet> {
        let mut targets = vec![SquareSet::EMPTY; 1 << self.passed.len()];
        for route in &self.routes {
            // The route is open whatever stands on the squares that it does not pass itself.
            let free = self.bits(self.passed & !route.passed());
            let screens = route.screens.into_iter().map(|screen| self.bits(SquareSet::single(screen)));
            let no_screen = route.screens.is_empty().then_some(0);
            for screen in screens.chain(no_screen).take_while(|_| burn(1 << free.count_ones())) {
                subsets(free).for_each(|others| targets[screen | others] |= SquareSet::single(route.target));
            }
        }
        targets
    }

    /// Some of the squares passed, as the bits of an index.
    fn bits(&self, squares: SquareSet) -> usize {
        self.passed.into_iter().enumerate().map(|(bit, square)| usize::from(squares.contains(square)) << bit).sum()
    }
}

/// Each number that has no bit outside the mask.
fn subsets(mask: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(mask), move |subset| Some(subset.checked_sub(1)? & mask))
}
