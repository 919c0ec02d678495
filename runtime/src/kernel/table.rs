//! Readers for the tables that the compiler computes. `qigen-plan`'s `planner/` writes them.
//!
//! A table is little-endian words. One with a row for each square has `64 * N` rows, so that the optimiser can see
//! that any square of a [`Bits<N>`] is in range. A reader borrows its bytes: from a static in generated code, and from
//! the plan in the runner.

use super::bytes::Word;
use super::cpu::Cpu;
use super::index::Indices;
use crate::{Bits, Square};

/// A table of sets.
#[derive(Clone, Copy, Debug)]
pub struct Sets<'a, const N: usize>(pub &'a [u8]);

impl<const N: usize> Sets<'_, N> {
    #[inline(always)]
    pub fn of(self, square: Square) -> Bits<N> {
        self.row(square.index())
    }

    /// For a table that has a row for each origin and target.
    #[inline(always)]
    pub fn of_pair(self, origin: Square, target: Square) -> Bits<N> {
        self.row(origin.index() * 64 * N + target.index())
    }

    #[inline(always)]
    fn row(self, index: usize) -> Bits<N> {
        set_of(&self.0.as_chunks::<8>().0.as_chunks::<N>().0[index])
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
    /// By origin and by the occupancy of those squares: the row of `targets`.
    pub rows: Indices<'a, N>,
    pub targets: Sets<'a, N>,
}

impl<const N: usize> Lookup<'_, N> {
    #[inline(always)]
    pub fn targets(self, cpu: impl Cpu, origin: Square, occupied: Bits<N>) -> Bits<N> {
        self.targets.row(self.rows.of(cpu, origin, occupied))
    }
}

/// The squares that one route passes.
#[derive(Clone, Copy, Debug)]
pub struct Route<const N: usize> {
    /// All of these must be empty.
    pub clear: Bits<N>,
    /// Exactly one of these must hold a piece, unless there are none.
    pub screens: Bits<N>,
}

impl<const N: usize> Route<N> {
    /// Whether a piece can go this way, if it may not hop over those in `barred`.
    #[inline(always)]
    pub fn is_open(self, occupied: Bits<N>, barred: Bits<N>) -> bool {
        let screen = self.screens & occupied;
        (self.clear & occupied | screen.rest() | screen & barred).is_empty()
            && screen.is_empty() == self.screens.is_empty()
    }
}

/// Routes by origin, for a move that passes too many squares to index by.
#[derive(Clone, Copy, Debug)]
pub struct Walk<'a, const N: usize> {
    /// By origin, and one more: the number of the first of its routes, as a `u32`.
    pub offsets: &'a [u8],
    /// Three rows for each route: `clear`, `screens`, and its target alone.
    pub routes: Sets<'a, N>,
}

impl<const N: usize> Walk<'_, N> {
    /// The number of routes from a square.
    #[inline(always)]
    pub fn count(self, origin: Square) -> usize {
        offset(self.offsets, origin.index() + 1) - offset(self.offsets, origin.index())
    }

    #[inline(always)]
    pub fn targets(self, origin: Square, occupied: Bits<N>, barred: Bits<N>) -> Bits<N> {
        let mut targets = Bits::EMPTY;
        for i in offset(self.offsets, origin.index())..offset(self.offsets, origin.index() + 1) {
            let route = Route { clear: self.routes.row(3 * i), screens: self.routes.row(3 * i + 1) };
            if route.is_open(occupied, barred) {
                targets |= self.routes.row(3 * i + 2);
            }
        }
        targets
    }

    /// The same for routes that hop several times, and so need a piece on each of their screens.
    #[inline]
    pub fn multi_hop_targets(self, origin: Square, occupied: Bits<N>, barred: Bits<N>) -> Bits<N> {
        let (mut targets, fit) = (Bits::EMPTY, occupied & !barred);
        for i in offset(self.offsets, origin.index())..offset(self.offsets, origin.index() + 1) {
            let (clear, screens) = (self.routes.row(3 * i), self.routes.row(3 * i + 1));
            if (clear & occupied | screens & !fit).is_empty() {
                targets |= self.routes.row(3 * i + 2);
            }
        }
        targets
    }
}

/// Routes by their two ends, of which no two have both in common: the way back from a square to its attackers.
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
    /// The route between two squares, of which `origins` must know.
    #[inline(always)]
    pub fn route(self, origin: Square, target: Square) -> Route<N> {
        let bytes = self.numbers.as_chunks::<2>().0[target.index() * 64 * N + origin.index()];
        let number = usize::from(u16::from_le_bytes(bytes));
        let [clear, screens] = self.routes.0.as_chunks::<8>().0.as_chunks::<N>().0.as_chunks::<2>().0[number];
        Route { clear: set_of(&clear), screens: set_of(&screens) }
    }

    /// The `pieces` whose route to `target` is empty, if no route has screens.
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

    /// Whether an empty route leads from one of the watchers to one of the squares seen, which are seldom more than one.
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

    /// The `pieces` whose route to `target` is open.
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

#[inline(always)]
fn offset(table: &[u8], index: usize) -> usize {
    u32::from_le_bytes(table.as_chunks::<4>().0[index]) as usize
}
