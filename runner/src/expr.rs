//! The values of a plan's sets, tests and numbers in a position.
//!
//! This module walks the plan's trees, and so can find any of them. `decision.rs` and `side_set.rs` have quicker forms
//! for those that are asked for in every position.
//!
//! Most operands are leaves. So `set` and `number` are inlined and handle only the commonest leaves, and they call
//! `set_apart` and `number_apart` for the rest.

use qigen_plan::{End, Number, Pieces, Set, Test};
use qigen_runtime::internal::{Counters, SCALE, burn};
use qigen_runtime::{Bits, Move, Side, Square};

use crate::Runner;
use crate::state::{State, of_kinds};

/// What an expression is read for: the side that counts as its own, and the ends of the move in hand.
///
/// The alignment pads its three bytes to four, so that it is copied in one piece.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Scope {
    pub side: Side,
    pub origin: Square,
    pub target: Square,
}

impl Scope {
    /// The scope for an expression that reads neither end of a move.
    #[inline(always)]
    pub fn of(side: Side) -> Self {
        Self { side, origin: Square::new(0), target: Square::new(0) }
    }

    #[inline(always)]
    pub fn of_move(side: Side, mv: Move) -> Self {
        Self { side, origin: mv.origin(), target: mv.target() }
    }

    #[inline(always)]
    pub fn end(self, end: End) -> Square {
        match end {
            End::Origin => self.origin,
            End::Target => self.target,
        }
    }
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// The squares of some pieces, as `side` reads them.
    #[inline(always)]
    pub fn pieces(&self, pieces: Pieces, p: &State<N, KINDS, C>, side: Side) -> Bits<N> {
        let army = match pieces.whose {
            Some(who) => p.army(who.of(side)),
            None => p.armies(),
        };
        army & of_kinds(pieces, p)
    }

    /// The squares of a set.
    #[inline(always)]
    pub fn set(&self, set: &Set, p: &State<N, KINDS, C>, scope: Scope) -> Bits<N> {
        // The quickest sets are worth no call. `set_apart` lists them all.
        if let Set::Zone(zone) = set {
            zone[scope.side.index()].resize()
        } else if let Set::Pieces(pieces) = set {
            self.pieces(*pieces, p, scope.side)
        } else if let Set::Marked(mark, who) = set {
            p.marked(*mark, who.of(scope.side))
        } else {
            self.set_apart(set, p, scope)
        }
    }

    /// The value of a number, in units of one [`SCALE`]th.
    #[inline(always)]
    pub fn number(&self, number: &Number, p: &State<N, KINDS, C>, scope: Scope) -> i64 {
        // The quickest numbers are worth no call. `number_apart` lists them all.
        if let Number::Fixed(values) = number {
            values[scope.side.index()]
        } else if let Number::SharedCounter(counter) = number {
            i64::from(p.shared(*counter)) * SCALE
        } else if let Number::Counter(who, counter) = number {
            i64::from(p.counter(*counter, who.of(scope.side))) * SCALE
        } else {
            self.number_apart(number, p, scope)
        }
    }

    /// Those of the squares that are in all the sets.
    #[inline(always)]
    pub fn within(&self, mut squares: Bits<N>, sets: &[Set], p: &State<N, KINDS, C>, scope: Scope) -> Bits<N> {
        for set in sets {
            if squares.is_empty() {
                break;
            }
            squares &= self.set(set, p, scope);
        }
        squares
    }

    /// [`Self::set`] in a function of its own. Without fuel, a routine gives no square.
    #[inline(never)]
    pub fn set_apart(&self, set: &Set, p: &State<N, KINDS, C>, scope: Scope) -> Bits<N> {
        let side = scope.side;
        match set {
            Set::Zone(zone) => zone[side.index()].resize(),
            Set::Pieces(pieces) => self.pieces(*pieces, p, side),
            Set::Marked(mark, who) => p.marked(*mark, who.of(side)),
            Set::End(end) => Bits::single(scope.end(*end)),
            Set::Row(table, end) => table[side.index()].reader().of(scope.end(*end)),
            Set::PairRow(table) => table[side.index()].reader().of_pair(scope.origin, scope.target),
            Set::Reached(reach, origins) => self.reached(reach, p, side, self.set(origins, p, scope)),
            Set::Movers(who, kind, movement) => self.movers(movement, p, who.of(side), *kind),
            Set::Image(table, inner) => {
                let table = table[side.index()].reader();
                self.set(inner, p, scope).flat_map(|square| table.of(square))
            }
            Set::Outside(inner) => self.traits.board & !self.set(inner, p, scope),
            Set::Intersection(sets) => self.within(self.traits.board, sets, p, scope),
            Set::Union(sets) => {
                let mut all = Bits::EMPTY;
                for set in sets {
                    all |= self.set(set, p, scope);
                }
                all
            }
            Set::When(test, inner) if self.test(test, p, scope) => self.set(inner, p, scope),
            Set::When(..) => Bits::EMPTY,
            Set::Attacked(who, inner) => self.attacked(p, who.of(side), self.set_apart(inner, p, scope)),
            Set::Attackers(victims) => self.attackers_of(p, self.set_apart(victims, p, scope)),
            // The first set has the shields, and the second the pinners.
            Set::Pinned(sets) => self.pinned(p, self.set_apart(&sets[0], p, scope), self.set_apart(&sets[1], p, scope)),
            Set::Call(routine) if burn(routine.profile.size) => self.set_apart(&routine.body, p, scope),
            Set::Call(_) => Bits::EMPTY,
        }
    }

    /// Whether a test passes. Without fuel, a routine fails.
    #[inline(never)]
    pub fn test(&self, test: &Test, p: &State<N, KINDS, C>, scope: Scope) -> bool {
        let side = scope.side;
        match test {
            Test::Always(truth) => *truth,
            Test::Not(inner) => !self.test(inner, p, scope),
            Test::All(tests) => tests.iter().all(|test| self.test(test, p, scope)),
            Test::OneOf(tests) => tests.iter().any(|test| self.test(test, p, scope)),
            Test::Any(set) => !self.set(set, p, scope).is_empty(),
            Test::Has(set, end) => self.set(set, p, scope).contains(scope.end(*end)),
            Test::Compare(comparison, numbers) => {
                comparison.holds(self.number(&numbers[0], p, scope), self.number(&numbers[1], p, scope))
            }
            Test::Sees(sets, layers) => {
                let watchers = self.set(&sets[0], p, scope);
                let seen = self.set(&sets[1], p, scope);
                layers.iter().any(|links| Self::sees(&links[side.index()], p, watchers, seen))
            }
            Test::InCheck(who) => self.in_check(p, who.of(side)),
            Test::ToMove(who) => p.turn() == who.of(side),
            Test::Moved(who) => p.mover() == who.of(side),
            Test::Stuck => self.is_stuck(p),
            Test::HasMove(wanted) => self.has_move(p, wanted, scope),
            Test::AfterPass(test) => self.test(test, &p.passed(), scope),
            Test::Remembers(bit) => p.remembers(*bit),
            Test::RemembersForSide(bit) => p.remembers(bit + side.index() as u32),
            Test::BySide(who, tests) => self.test(&tests[who.of(side).index()], p, scope),
            Test::ForEitherSide(inner) => Side::BOTH.iter().any(|&side| self.test(inner, p, Scope { side, ..scope })),
            Test::Call(routine) => burn(routine.profile.size) && self.test(&routine.body, p, scope),
        }
    }

    /// [`Self::number`] in a function of its own. Without fuel, it gives 0.
    #[inline(never)]
    fn number_apart(&self, number: &Number, p: &State<N, KINDS, C>, scope: Scope) -> i64 {
        // A number is never a routine, so nothing else pays for its size.
        if !burn(1) {
            return 0;
        }
        let side = scope.side;
        let both = |[a, b]: &[Number; 2]| (self.number(a, p, scope), self.number(b, p, scope));
        match number {
            Number::Fixed(values) => values[side.index()],
            Number::Count(set) => self.set(set, p, scope).len() as i64 * SCALE,
            Number::MovesMade => i64::from(p.made()) * SCALE,
            Number::InHand(who, kinds) => kinds.iter().map(|kind| i64::from(p.held(who.of(side), kind)) * SCALE).sum(),
            Number::Counter(who, counter) => i64::from(p.counter(*counter, who.of(side))) * SCALE,
            Number::SharedCounter(counter) => i64::from(p.shared(*counter)) * SCALE,
            Number::Choice(test, values) => {
                let fails = !self.test(test, p, scope);
                self.number(&values[usize::from(fails)], p, scope)
            }
            Number::Sum(numbers) => {
                let (a, b) = both(numbers);
                a.saturating_add(b)
            }
            Number::Difference(numbers) => {
                let (a, b) = both(numbers);
                a.saturating_sub(b)
            }
            Number::Product(numbers) => {
                let (a, b) = both(numbers);
                a.saturating_mul(b) / SCALE
            }
        }
    }
}
