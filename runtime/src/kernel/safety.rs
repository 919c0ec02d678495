//! Where a piece may land without exposing its royal piece, found without playing a move.
//!
//! Each enemy piece that stands at the far end of a capturing route to the royal square is entered here, and what lies
//! between narrows the masks:
//!
//! | Route | Pieces between | Consequence |
//! |---|---|---|
//! | leap | | It must be taken |
//! | slide | none | It must be taken or blocked |
//! | slide | one | That piece is pinned |
//! | hop | none | No piece that it may hop over lands between |
//! | hop | one | It must be taken or given a second screen, if it may hop over that one |
//! | hop | two | Both are pinned |
//!
//! The masks are exact for a piece that is not pinned. For one that is, the same analysis without that piece on the
//! board gives its exact masks.

use super::table::{Route, Sets};
use crate::{Bits, Square};

/// The masks of one position. `SCREENS` is the number of different `over` clauses among the game's attacks.
#[derive(Clone, Copy, Debug)]
pub struct Safety<const N: usize, const SCREENS: usize> {
    /// Where a piece that is not pinned may land.
    pub open: Bits<N>,
    /// By `over` clause: where a piece that it names would become a screen.
    pub barred: [Bits<N>; SCREENS],
    /// The squares whose piece may expose the royal piece by leaving, or by changing its kind.
    pub pinned: Bits<N>,
    /// Whether the routes cannot tell, so that each move must be played to be judged.
    pub unsure: bool,
}

impl<const N: usize, const SCREENS: usize> Safety<N, SCREENS> {
    pub const FREE: Self = Self { open: Bits::ALL, barred: [Bits::EMPTY; SCREENS], pinned: Bits::EMPTY, unsure: false };
    pub const UNSURE: Self = Self { pinned: Bits::ALL, unsure: true, ..Self::FREE };

    /// Enters attackers whose routes pass no square.
    #[inline(always)]
    pub fn leaps(&mut self, attackers: Bits<N>) {
        if !attackers.is_empty() {
            seldom();
            self.open &= if attackers.rest().is_empty() { attackers } else { Bits::EMPTY };
        }
    }

    /// Enters an attacker whose route must be empty.
    #[inline(always)]
    pub fn slide(&mut self, attacker: Square, route: Route<N>, occupied: Bits<N>) {
        let between = route.clear & occupied;
        if between.rest().is_empty() {
            self.pinned |= between;
            if between.is_empty() {
                self.open &= route.clear | Bits::single(attacker);
            }
        }
    }

    /// Enters an attacker whose route needs a screen that is not in `barred`, by the `over` clause numbered `class`.
    #[inline(always)]
    pub fn hop(&mut self, attacker: Square, route: Route<N>, occupied: Bits<N>, barred: Bits<N>, class: usize) {
        let passed = route.clear | route.screens;
        let between = passed & occupied;
        if !between.rest().rest().is_empty() {
            return;
        }
        self.pinned |= between;
        if !(between.rest() | between & route.clear).is_empty() {
            return;
        }
        if between.is_empty() {
            self.barred[class] |= route.screens;
            return;
        }
        self.barred[class] |= between;
        if (between & barred).is_empty() {
            self.open &= passed | Bits::single(attacker);
        }
    }

    /// Whether a piece that is not pinned may land anywhere.
    #[inline(always)]
    pub fn is_calm(&self) -> bool {
        (!self.landing(u64::MAX)).is_empty()
    }

    /// At least the squares to which the other side's piece on `origin` can move and leave a route of another open.
    #[inline(always)]
    pub fn openings(&self, origin: Square) -> Bits<N> {
        if self.pinned.contains(origin) || self.open != Bits::ALL { Bits::ALL } else { !self.landing(u64::MAX) }
    }

    /// Where a piece that is not pinned may land, if bit `i` of `classes` says that `over` clause `i` names its kind.
    #[inline(always)]
    pub fn landing(&self, classes: u64) -> Bits<N> {
        let mut open = self.open;
        for class in 0..SCREENS {
            if classes >> class & 1 != 0 {
                open &= !self.barred[class];
            }
        }
        open
    }
}

/// The targets that are not `exposed`, and for which `removed` has no exposed square with a piece on it.
#[inline(always)]
pub fn harmless_removals<const N: usize>(
    targets: Bits<N>,
    removed: Sets<N>,
    exposed: Bits<N>,
    occupied: Bits<N>,
) -> Bits<N> {
    (targets & !exposed).filter(|target| (removed.of(target) & exposed & occupied).is_empty())
}

/// Tells the optimiser to keep this branch, and not to do its work in every position.
#[cold]
#[inline(always)]
fn seldom() {}
