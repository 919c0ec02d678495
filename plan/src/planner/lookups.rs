//! Builds the tables that give a slider's or a hopper's targets from the occupancy of the squares that it passes.
//!
//! A look-up has a row for each way to put pieces on those squares, so each further square doubles its size. Where one
//! look-up would be too large, the routes are shared out among several, and the targets are the union of their answers.
//!
//! ```text
//! . . . . .      A rook on a board of five by five passes the squares a and b, but not the last of a line.
//! . . b . .      Routes that pass a square in common stay together, as a *bundle*: here each line is one.
//! . a R a .      One look-up for all four lines has 16 rows for this origin.
//! . . b . .      Two look-ups, with two lines each, have 4 + 4.
//! . . . . .
//! ```

use qigen_rules_dsl::model::Route;
use qigen_runtime::SquareSet;
use qigen_runtime::internal::burn;
use qigen_sort::Order;

use super::Planner;
use super::indices::Packing;
use super::routes::{Routes, pay_for};
use crate::{Lookup, Named, Sided};

/// The most bytes that one side's look-ups for one set of routes may take. More would crowd the second-level cache.
const LOOKUP_BYTES: u64 = 1 << 20;
/// With more look-ups than this, a walk is as fast.
const MAX_LOOKUPS: usize = 8;
/// An index of so many bits is already far over [`LOOKUP_BYTES`], and counting more could overflow.
const HOPELESS_INDEX_BITS: usize = 18;

/// Routes from one origin, with all the squares that they pass.
#[derive(Clone, Default)]
struct Bundle {
    passed: SquareSet,
    routes: Vec<Route>,
}

/// One side's bundles, for each origin that has routes. Once they are shared out, each has one for each look-up.
type ByOrigin = Vec<Vec<Bundle>>;

impl Planner<'_> {
    /// The fewest look-ups for the routes that fit [`LOOKUP_BYTES`], or `None` if that would take too many.
    pub(super) fn lookups(&mut self, routes: &Routes) -> Option<Vec<Named<Sided<Lookup>>>> {
        // If the two sides have the same routes, the work is done once.
        let [first, second] = &routes.0;
        let distinct = if first == second { &routes.0[..1] } else { &routes.0[..] };
        let bundles: Vec<ByOrigin> = distinct.iter().map(|routes| bundles_by_origin(pay_for(routes))).collect();
        for count in 1..=MAX_LOOKUPS {
            let shares: Vec<ByOrigin> = bundles.iter().map(|of_side| share_out_each(of_side, count)).collect();
            if shares.iter().all(|of_side| self.bytes_needed(of_side) <= LOOKUP_BYTES) {
                return Some((0..count).map(|index| self.sided_lookup(&shares, index)).collect());
            }
        }
        None
    }

    /// The size of the targets in all of one side's look-ups.
    fn bytes_needed(&self, shares: &ByOrigin) -> u64 {
        let rows = shares.iter().flatten().map(|share| 1_u64 << share.passed.len().min(HOPELESS_INDEX_BITS));
        rows.sum::<u64>() * (self.store.words * size_of::<u64>()) as u64
    }

    /// The look-up of this index for both sides, from each side's shares, or from one set of shares that serves both.
    fn sided_lookup(&mut self, shares: &[ByOrigin], index: usize) -> Named<Sided<Lookup>> {
        let tables: Vec<Lookup> = shares.iter().map(|of_side| self.lookup(of_side, index)).collect();
        // If one table serves both sides, it is both the first and the last.
        self.store.lookup([tables[0].clone(), tables[tables.len() - 1].clone()])
    }

    /// The look-up for each origin's share of this index.
    fn lookup(&mut self, shares: &ByOrigin, index: usize) -> Lookup {
        // An origin without routes reads the empty row 0.
        let mut packings = vec![Packing::default(); self.store.rows()];
        let mut targets = vec![SquareSet::EMPTY];
        for share in shares.iter().map(|of_origin| &of_origin[index]) {
            let Some(route) = share.routes.first() else { continue };
            packings[route.origin.index()] = Packing { squares: share.passed, offset: targets.len() };
            targets.extend(share.targets_by_occupancy());
        }
        Lookup { rows: self.indices(&packings), targets: self.store.table_of_sets(&targets) }
    }
}

fn bundles_by_origin(routes: &[Route]) -> ByOrigin {
    routes.chunk_by(|a, b| a.origin == b.origin).map(bundles).collect()
}

/// Gathers one origin's routes into the smallest bundles that pass no square in common, largest first.
fn bundles(routes: &[Route]) -> Vec<Bundle> {
    let mut bundles: Vec<Bundle> = Vec::new();
    for route in routes {
        // The route ties together all the bundles with which it shares a square.
        let mut touched = bundles.extract_if(.., |other| !(other.passed & route.passed()).is_empty());
        let mut joined = touched.next().unwrap_or_default();
        for other in touched {
            joined.absorb(&other);
        }
        joined.passed |= route.passed();
        joined.routes.push(*route);
        bundles.push(joined);
    }
    bundles.order_by_key(|bundle| (std::cmp::Reverse(bundle.passed.len()), bundle.passed));
    bundles
}

fn share_out_each(bundles: &ByOrigin, count: usize) -> ByOrigin {
    bundles.iter().map(|of_origin| share_out(of_origin, count)).collect()
}

/// Deals one origin's bundles to `count` look-ups, each to the one that passes fewest squares so far.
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
    /// Adds another bundle's routes, and the squares that they pass.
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
            let free = self.index_of(self.passed & !route.passed());
            let mut enter = |occupied: usize| {
                if burn(1 << free.count_ones()) {
                    for others in subsets(free) {
                        targets[occupied | others] |= SquareSet::single(route.target);
                    }
                }
            };
            // Of its own squares, a slide needs none to be occupied, and a hop exactly one of its screens.
            if route.screens.is_empty() {
                enter(0);
            }
            for screen in route.screens {
                enter(self.index_of(SquareSet::single(screen)));
            }
        }
        targets
    }

    /// The index at which just these of the squares passed are occupied.
    fn index_of(&self, squares: SquareSet) -> usize {
        self.passed.into_iter().enumerate().map(|(bit, square)| usize::from(squares.contains(square)) << bit).sum()
    }
}

/// Each number that has no bit outside the mask.
fn subsets(mask: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(mask), move |subset| Some(subset.checked_sub(1)? & mask))
}
