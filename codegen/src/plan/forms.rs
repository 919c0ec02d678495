//! The forms in which a set of routes gives a piece's targets, and the choice among them.

use qigen_rules_dsl::model::{KindSet, Route};
use qigen_runtime::SquareSet;

use super::{Routes, Sided, Table, subtract};

/// The most bytes that one side's look-ups for one set of routes may take. More would crowd the second-level cache.
const LOOKUP_BYTES: usize = 1 << 20;
/// With more look-ups than this, a walk is as fast.
const MAX_LOOKUPS: usize = 8;
const MAX_INDEX_BITS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    /// No route passes a square: one table, by origin.
    Leap(Sided<Table>),
    /// The union of a few tables, each indexed by the occupancy of some of the squares passed.
    Lookup(Vec<Sided<LookupTables>>),
    /// A hop that cannot use every screen: its look-ups, and others that drop each target behind an unfit piece.
    Screened { hop: Vec<Sided<LookupTables>>, unobstructed: Vec<Sided<LookupTables>>, unfit: KindSet },
    /// Each route in turn: the offsets, and the routes.
    Walk { tables: Sided<[Table; 2]>, unfit: KindSet },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LookupTables {
    pub passed: Table,
    pub offsets: Table,
    pub targets: Table,
}

/// Chooses forms, and remembers them: many rules have the same routes.
pub(super) struct Forms {
    pub words: usize,
    known: Vec<(Routes, KindSet, Form)>,
}

/// Routes from one origin, with all the squares that they pass.
#[derive(Clone, Default)]
struct Bundle {
    passed: SquareSet,
    routes: Vec<Route>,
}

impl Forms {
    pub fn new(words: usize) -> Self {
        Self { words, known: Vec::new() }
    }

    /// The cheapest form for routes that may not hop over the kinds `unfit`.
    pub fn of(&mut self, routes: &Routes, unfit: KindSet) -> Form {
        if let Some((.., form)) = self.known.iter().find(|known| known.1 == unfit && known.0 == *routes) {
            return form.clone();
        }
        let form = self.combine(routes).filter(|_| unfit.is_empty()).unwrap_or_else(|| self.choose(routes, unfit));
        self.known.push((routes.clone(), unfit, form.clone()));
        form
    }

    /// The look-ups of two known sets that together are these routes: shared tables stay in the cache.
    fn combine(&self, routes: &Routes) -> Option<Form> {
        let known =
            self.known.iter().filter_map(
                |(routes, _, form)| if let Form::Lookup(lookups) = form { Some((routes, lookups)) } else { None },
            );
        known.clone().find_map(|(some, first)| {
            let rest = subtract(routes, some)?;
            let (_, second) = known.clone().find(|(others, _)| **others == rest)?;
            Some(Form::Lookup([&first[..], second].concat()))
        })
    }

    fn choose(&self, routes: &Routes, unfit: KindSet) -> Form {
        if routes.iter().flatten().all(|route| route.passed().is_empty()) {
            let entry = |route: &Route| (route.origin, SquareSet::single(route.target));
            return Form::Leap(routes.each_ref().map(|routes| Table::by_square(self.words, routes.iter().map(entry))));
        }
        let indexed =
            if unfit.is_empty() { self.lookups(routes).map(Form::Lookup) } else { self.screened(routes, unfit) };
        indexed.unwrap_or_else(|| Form::Walk { tables: routes.each_ref().map(|routes| self.walk(routes)), unfit })
    }

    /// Exact only if each target has one route: otherwise each look-up might pass it by a different one.
    fn screened(&self, routes: &Routes, unfit: KindSet) -> Option<Form> {
        let same_ends = |pair: &[Route]| (pair[0].origin, pair[0].target) == (pair[1].origin, pair[1].target);
        if routes.iter().any(|routes| routes.windows(2).any(same_ends)) {
            return None;
        }
        let as_slide = |route: &Route| Route { clear: route.screens, screens: SquareSet::EMPTY, ..*route };
        let slides = routes.each_ref().map(|routes| routes.iter().map(as_slide).collect());
        Some(Form::Screened { hop: self.lookups(routes)?, unobstructed: self.lookups(&slides)?, unfit })
    }

    /// The fewest look-ups that fit the budget.
    fn lookups(&self, routes: &Routes) -> Option<Vec<Sided<LookupTables>>> {
        let distinct = if routes[0] == routes[1] { &routes[..1] } else { &routes[..] };
        let bundles: Vec<Vec<Vec<Bundle>>> =
            distinct.iter().map(|routes| by_origin(routes).map(bundles).collect()).collect();
        let shares = (1..=MAX_LOOKUPS).find_map(|count| {
            let shares: Vec<Vec<Vec<Bundle>>> = bundles
                .iter()
                .map(|origins| origins.iter().map(|bundles| share_out(bundles, count)).collect())
                .collect();
            let entries = |share: &Bundle| 1_usize << share.passed.len().min(MAX_INDEX_BITS + 1);
            let fits = |origins: &Vec<Vec<Bundle>>| {
                origins.iter().flatten().map(entries).sum::<usize>() * self.words * 8 <= LOOKUP_BYTES
            };
            shares.iter().all(fits).then_some((count, shares))
        });
        let (count, shares) = shares?;
        let sided = |index: usize| {
            let tables: Vec<_> = shares.iter().map(|origins| self.lookup(origins.iter().map(|s| &s[index]))).collect();
            [tables[0].clone(), tables[tables.len() - 1].clone()]
        };
        Some((0..count).map(sided).collect())
    }

    fn lookup<'a>(&self, shares: impl Iterator<Item = &'a Bundle> + Clone) -> LookupTables {
        // An origin without routes reads the empty row 0.
        let (mut offsets, mut targets) = (vec![0; 64 * self.words], vec![SquareSet::EMPTY]);
        let origins = shares.filter_map(|share| Some((share.routes.first()?.origin, share)));
        for (origin, share) in origins.clone() {
            let first = targets.len();
            offsets[origin.index()] = first;
            targets.resize(first + (1 << share.passed.len()), SquareSet::EMPTY);
            for route in &share.routes {
                let packed = |squares: SquareSet| {
                    share.passed.into_iter().enumerate().map(|(bit, s)| usize::from(squares.contains(s)) << bit).sum()
                };
                let (clear, screens): (usize, usize) = (packed(route.clear), packed(route.screens));
                let target = SquareSet::single(route.target);
                for (occupied, entry) in targets[first..].iter_mut().enumerate() {
                    if occupied & clear == 0 && (occupied & screens).count_ones() == u32::from(screens != 0) {
                        *entry |= target;
                    }
                }
            }
        }
        LookupTables {
            passed: Table::by_square(self.words, origins.map(|(origin, share)| (origin, share.passed))),
            offsets: Table::of_offsets(&offsets),
            targets: Table::of_sets(self.words, &targets),
        }
    }

    fn walk(&self, routes: &[Route]) -> [Table; 2] {
        let first = |origin: usize| routes.partition_point(|route| route.origin.index() < origin);
        let offsets: Vec<usize> = (0..=64 * self.words).map(first).collect();
        let rows: Vec<_> = routes.iter().flat_map(|r| [r.clear, r.screens, SquareSet::single(r.target)]).collect();
        [Table::of_offsets(&offsets), Table::of_sets(self.words, &rows)]
    }
}

fn by_origin(routes: &[Route]) -> impl Iterator<Item = &[Route]> {
    routes.chunk_by(|a, b| a.origin == b.origin)
}

/// Gathers one origin's routes into the smallest bundles that pass no square in common, largest first.
fn bundles(routes: &[Route]) -> Vec<Bundle> {
    let mut bundles: Vec<Bundle> = Vec::new();
    for route in routes {
        let mut joined = Bundle { passed: route.passed(), routes: vec![*route] };
        for other in bundles.extract_if(.., |other| !(other.passed & route.passed()).is_empty()) {
            joined.absorb(&other);
        }
        bundles.push(joined);
    }
    bundles.sort_by_key(|bundle| (std::cmp::Reverse(bundle.passed.len()), bundle.passed));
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
}
