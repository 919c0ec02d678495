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

/// The `classes` of a kind that every `over` clause names, which has the fewest squares to land on.
const ALL_CLASSES: u64 = u64::MAX;

/// The masks of one position. `SCREENS` is the number of different `over` clauses among the game's attacks.
#[derive(Clone, Copy, Debug)]
pub struct Safety<const N: usize, const SCREENS: usize> {
    /// Where a piece that is not pinned may land.
    pub open: Bits<N>,
    /// By `over` clause: where a piece that the clause names may not land, since it would become a screen.
    pub barred: [Bits<N>; SCREENS],
    /// The squares whose piece may expose the royal piece by leaving, or by changing its kind.
    pub pinned: Bits<N>,
    /// Whether the routes cannot tell, so that each move must be played to be judged.
    pub unsure: bool,
}

impl<const N: usize, const SCREENS: usize> Safety<N, SCREENS> {
    /// The masks before any attacker is entered, which allow every move.
    pub const FREE: Self = Self { open: Bits::ALL, barred: [Bits::EMPTY; SCREENS], pinned: Bits::EMPTY, unsure: false };
    /// The masks that tell nothing, so that every move is tried.
    pub const UNSURE: Self = Self { pinned: Bits::ALL, unsure: true, ..Self::FREE };

    /// Enters attackers whose routes pass no square.
    #[inline(always)]
    pub fn leaps(&mut self, attackers: Bits<N>) {
        if !attackers.is_empty() {
            seldom();
            // One move cannot take two of them.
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

    /// Enters an attacker whose route needs a screen.
    ///
    /// `class` is the number of the attack's `over` clause, and `barred_pieces` are those which that clause does not
    /// let it hop over.
    #[inline(always)]
    pub fn hop(&mut self, attacker: Square, route: Route<N>, occupied: Bits<N>, barred_pieces: Bits<N>, class: usize) {
        let passed = route.clear | route.screens;
        let between = passed & occupied;
        // Of three pieces between, any one may leave.
        if !between.rest().rest().is_empty() {
            return;
        }
        self.pinned |= between;
        // A second piece, or one where no screen may stand, closes the route for as long as it stays.
        if !(between.rest() | between & route.clear).is_empty() {
            return;
        }
        if between.is_empty() {
            self.barred[class] |= route.screens;
            return;
        }
        // Whatever takes the one screen becomes the screen itself.
        self.barred[class] |= between;
        if (between & barred_pieces).is_empty() {
            self.open &= passed | Bits::single(attacker);
        }
    }

    /// Whether a piece that is not pinned may land anywhere.
    #[inline(always)]
    pub fn is_calm(&self) -> bool {
        (!self.landing(ALL_CLASSES)).is_empty()
    }

    /// For the masks of the enemy's royal piece: the targets on which the mover's piece from `origin` may give a
    /// discovered check, by leaving a route or by becoming a screen. The set may be too large, but never too small.
    #[inline(always)]
    pub fn openings(&self, origin: Square) -> Bits<N> {
        // If some square is closed, the royal piece is attacked already, and any move may leave it in check.
        if self.pinned.contains(origin) || self.open != Bits::ALL { Bits::ALL } else { !self.landing(ALL_CLASSES) }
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

/// The targets of a move that also removes pieces, such as an explosion, on which it is sure not to expose the royal
/// piece.
///
/// `exposed` has the squares that matter to the royal piece's safety, and `removed` has, by target, the squares that
/// the move empties. A target is harmless if it is not exposed itself, and if the move removes no piece from an exposed
/// square.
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
