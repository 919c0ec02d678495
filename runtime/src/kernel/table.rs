//! Readers for the tables that the compiler computes. `qigen-plan`'s `planner/` writes them.
//!
//! A *route* is one way from an origin to a target, with the squares that decide whether it is open. A *screen* is a
//! piece that a move hops over, as a cannon does. The planner gives each move the cheapest reader that suits its
//! routes:
//!
//! | Reader | Its question | For routes that |
//! |---|---|---|
//! | [`Sets`] | Where does a piece go from here? | Pass no square |
//! | [`Lookup`] | Where does a piece go from here? | Pass few enough squares to index a table by |
//! | [`Walk`] | Where does a piece go from here? | Pass any number of squares |
//! | [`Links`] | Which pieces can come here? | Pass some squares, and are followed backwards |
//!
//! A table is little-endian words. One with a row for each square has `64 * N` rows, so that the optimiser can see
//! that any square of a [`Bits<N>`] is in range. A reader borrows its bytes: from a static in generated code, and from
//! the plan in the runner.

use super::bytes::{WORD_BYTES, Word};
use super::cpu::Cpu;
use super::index::Indices;
use crate::bits::WORD_BITS;
use crate::{Bits, Square};

/// A table whose rows are sets of squares, of `N` words each.
#[derive(Clone, Copy, Debug)]
pub struct Sets<'a, const N: usize>(pub &'a [u8]);

impl<'a, const N: usize> Sets<'a, N> {
    /// The set for a square, in a table that has a row for each square.
    #[inline(always)]
    pub fn of(self, square: Square) -> Bits<N> {
        self.row(square.index())
    }

    /// The set for a move, in a table that has a row for each origin and target.
    #[inline(always)]
    pub fn of_pair(self, origin: Square, target: Square) -> Bits<N> {
        self.row(origin.index() * WORD_BITS * N + target.index())
    }

    #[inline(always)]
    fn row(self, index: usize) -> Bits<N> {
        set_of(&self.rows()[index])
    }

    #[inline(always)]
    fn rows(self) -> &'a [[Word; N]] {
        let words = self.0.as_chunks::<WORD_BYTES>().0;
        words.as_chunks().0
    }
}

#[inline(always)]
fn set_of<const N: usize>(row: &[Word; N]) -> Bits<N> {
    let mut words = [0; N];
    for i in 0..N {
        words[i] = u64::from_le_bytes(row[i]);
    }
    Bits::from_words(words)
}

/// Targets by origin, and by the occupancy of the squares that the routes from there pass.
#[derive(Clone, Copy, Debug)]
pub struct Lookup<'a, const N: usize> {
    /// By origin and by the occupancy of those squares: which row of `targets` holds the answer.
    pub rows: Indices<'a, N>,
    /// The answers for all the origins.
    pub targets: Sets<'a, N>,
}

impl<const N: usize> Lookup<'_, N> {
    /// The ends of the open routes from `origin`, whatever stands on them.
    #[inline(always)]
    pub fn targets(self, cpu: impl Cpu, origin: Square, occupied: Bits<N>) -> Bits<N> {
        self.targets.row(self.rows.of(cpu, origin, occupied))
    }
}

/// The squares that one route passes.
#[derive(Clone, Copy, Debug)]
pub struct Route<const N: usize> {
    /// The squares that must all be empty.
    pub clear: Bits<N>,
    /// The squares of which exactly one must hold a piece. A route that does not hop has none.
    pub screens: Bits<N>,
}

impl<const N: usize> Route<N> {
    /// Whether a piece can go this way, if it may not hop over those in `barred`.
    #[inline(always)]
    pub fn is_open(self, occupied: Bits<N>, barred: Bits<N>) -> bool {
        let screen = self.screens & occupied;
        // A piece where the route must be clear, a second screen, or a screen that may not be hopped over.
        let obstacles = self.clear & occupied | screen.rest() | screen & barred;
        // A route that hops is also closed while it has no screen.
        obstacles.is_empty() && screen.is_empty() == self.screens.is_empty()
    }
}

/// Routes by origin, for a move that passes too many squares to index by.
#[derive(Clone, Copy, Debug)]
pub struct Walk<'a, const N: usize> {
    /// By origin: the number of its first route, as a `u32`. One more entry ends the last origin's routes.
    pub offsets: &'a [u8],
    /// Three rows for each route: `clear`, `screens`, and its target alone.
    pub routes: Sets<'a, N>,
}

impl<const N: usize> Walk<'_, N> {
    // The layout of `routes`.
    const ROWS_PER_ROUTE: usize = 3;
    const SCREENS_ROW: usize = 1;
    const TARGET_ROW: usize = 2;

    /// The number of routes from a square.
    #[inline(always)]
    pub fn count(self, origin: Square) -> usize {
        offset(self.offsets, origin.index() + 1) - offset(self.offsets, origin.index())
    }

    /// The ends of the open routes from `origin`, for a piece that may not hop over those in `barred`.
    #[inline(always)]
    pub fn targets(self, origin: Square, occupied: Bits<N>, barred: Bits<N>) -> Bits<N> {
        let mut targets = Bits::EMPTY;
        for i in offset(self.offsets, origin.index())..offset(self.offsets, origin.index() + 1) {
            let route = self.route(i);
            if route.is_open(occupied, barred) {
                targets |= self.target(i);
            }
        }
        targets
    }

    /// The ends of the open routes from `origin`, where a route hops several times. Such a route needs a piece that is
    /// not in `barred` on *each* of its screens.
    #[inline]
    pub fn multi_hop_targets(self, origin: Square, occupied: Bits<N>, barred: Bits<N>) -> Bits<N> {
        let mut targets = Bits::EMPTY;
        let possible_screens = occupied & !barred;
        for i in offset(self.offsets, origin.index())..offset(self.offsets, origin.index() + 1) {
            let Route { clear, screens } = self.route(i);
            if (clear & occupied | screens & !possible_screens).is_empty() {
                targets |= self.target(i);
            }
        }
        targets
    }

    #[inline(always)]
    fn route(self, number: usize) -> Route<N> {
        let first = Self::ROWS_PER_ROUTE * number;
        Route { clear: self.routes.row(first), screens: self.routes.row(first + Self::SCREENS_ROW) }
    }

    /// The target of a route, as a set of one square.
    #[inline(always)]
    fn target(self, number: usize) -> Bits<N> {
        self.routes.row(Self::ROWS_PER_ROUTE * number + Self::TARGET_ROW)
    }
}

/// Routes by their two ends: the way back from a square to its attackers. No two of the routes have the same ends.
#[derive(Clone, Copy, Debug)]
pub struct Links<'a, const N: usize> {
    /// By target: the origins of the routes that end there.
    pub origins: Sets<'a, N>,
    /// By target and then origin: the number of the route, as a `u16`.
    pub numbers: &'a [u8],
    /// Two rows for each route: `clear` and `screens`.
    pub routes: Sets<'a, N>,
}

impl<const N: usize> Links<'_, N> {
    /// The route between two squares. `origin` must be one of the `origins` of `target`.
    #[inline(always)]
    pub fn route(self, origin: Square, target: Square) -> Route<N> {
        let bytes = self.numbers.as_chunks::<2>().0[target.index() * WORD_BITS * N + origin.index()];
        let number = usize::from(u16::from_le_bytes(bytes));
        let [clear, screens] = self.routes.rows().as_chunks::<2>().0[number];
        Route { clear: set_of(&clear), screens: set_of(&screens) }
    }

    /// Those of the `pieces` whose route to `target` is empty. It is for links in which no route has screens.
    #[inline(always)]
    pub fn sliding(self, target: Square, pieces: Bits<N>, occupied: Bits<N>) -> Bits<N> {
        let mut found = Bits::EMPTY;
        (self.origins.of(target) & pieces).visit_few(
            #[inline(always)]
            |origin| {
                if (self.route(origin, target).clear & occupied).is_empty() {
                    found |= Bits::single(origin);
                }
            },
        );
        found
    }

    /// The squares that the routes from the `pieces` to `target` pass, whether they are open or not.
    #[inline(always)]
    pub fn passed(self, target: Square, pieces: Bits<N>) -> Bits<N> {
        let mut passed = Bits::EMPTY;
        for origin in self.origins.of(target) & pieces {
            let route = self.route(origin, target);
            passed |= route.clear | route.screens;
        }
        passed
    }

    /// Whether an empty route leads from any of the `watchers` to any of the squares `seen`, which are seldom more than
    /// one.
    #[inline(always)]
    pub fn sees(self, watchers: Bits<N>, mut seen: Bits<N>, occupied: Bits<N>) -> bool {
        while let Some(target) = seen.first() {
            let mut near = self.origins.of(target) & watchers;
            while let Some(origin) = near.first() {
                if (self.route(origin, target).clear & occupied).is_empty() {
                    return true;
                }
                near = near.rest();
            }
            seen = seen.rest();
        }
        false
    }

    /// Those of the `pieces` whose route to `target` is open, if they may not hop over the pieces in `barred`.
    #[inline(always)]
    pub fn hopping(self, target: Square, pieces: Bits<N>, occupied: Bits<N>, barred: Bits<N>) -> Bits<N> {
        let mut found = Bits::EMPTY;
        (self.origins.of(target) & pieces).visit_few(
            #[inline(always)]
            |origin| {
                if self.route(origin, target).is_open(occupied, barred) {
                    found |= Bits::single(origin);
                }
            },
        );
        found
    }
}

/// An entry of a table of `u32`s.
#[inline(always)]
fn offset(table: &[u8], index: usize) -> usize {
    u32::from_le_bytes(table.as_chunks::<4>().0[index]) as usize
}
