//! A set that is asked for in every position, laid out for one side.
//!
//! Most such sets are an intersection of a few plain ones. Each plain sort has a field here, so that the whole is found
//! with a few `&`s and no dispatch. "My unmoved rooks on the first rank that are attacked" fills `army`, `mark`,
//! `kinds` and `zone`. The last operand fits no field, so it goes to `others`, as does any operand whose field is
//! taken. Those are read from the plan's trees, and only if the fields leave a square.

use qigen_plan::{Pieces, Plan, Set};
use qigen_runtime::internal::{Counters, Label};
use qigen_runtime::{Bits, Side};

use crate::Runner;
use crate::expr::Scope;
use crate::state::{Kinds, State};

/// The squares that meet the demands of all the fields. A field that is `None` demands nothing.
#[derive(Clone)]
pub struct SideSet<const N: usize> {
    /// The board, cut down by each constant operand.
    zone: Bits<N>,
    /// The squares must hold a piece of this side.
    army: Option<Side>,
    /// The squares must hold a piece of these kinds.
    kinds: Option<Kinds>,
    /// The squares must hold no piece of these kinds.
    barred_kinds: Option<Kinds>,
    /// The squares must bear this mark of this side.
    mark: Option<(Label, Side)>,
    /// The operands that fit no field.
    others: Vec<Set>,
}

impl<const N: usize> SideSet<N> {
    pub fn new(set: &Set, plan: &Plan, side: Side) -> Self {
        let zone = plan.board.resize();
        let mut squares = Self { zone, army: None, kinds: None, barred_kinds: None, mark: None, others: Vec::new() };
        squares.intersect(set, plan, side);
        squares
    }

    /// If the set is just the pieces of some kinds in a zone: those kinds, and by side where its pieces count.
    pub fn as_pieces(&self) -> Option<(Kinds, [Bits<N>; 2])> {
        if self.barred_kinds.is_some() || self.mark.is_some() || !self.others.is_empty() {
            return None;
        }
        let zone_of = |side: Side| if self.army.is_none_or(|army| army == side) { self.zone } else { Bits::EMPTY };
        Some((self.kinds?, Side::BOTH.map(zone_of)))
    }

    /// Adds an operand: to its field if that is free, and else to `others`.
    fn intersect(&mut self, set: &Set, plan: &Plan, side: Side) {
        match set {
            Set::Intersection(sets) => {
                for set in sets {
                    self.intersect(set, plan, side);
                }
            }
            Set::Zone(zone) => self.zone &= zone[side.index()].resize(),
            Set::Marked(label, who) if self.mark.is_none() => self.mark = Some((*label, who.of(side))),
            // These two guards do the work, where they can.
            Set::Pieces(pieces) if self.take_pieces(*pieces, plan, side) => {}
            Set::Outside(inner) if self.bar(inner, plan) => {}
            Set::Pieces(_)
            | Set::Marked(..)
            | Set::End(_)
            | Set::Row(..)
            | Set::PairRow(_)
            | Set::Image(..)
            | Set::Reached(..)
            | Set::Movers(..)
            | Set::Outside(_)
            | Set::Union(_)
            | Set::When(..)
            | Set::Attacked(..)
            | Set::Attackers(_)
            | Set::Pinned(_)
            | Set::Call(_) => self.others.push(set.clone()),
        }
    }

    /// Intersects with some pieces, if the fields for them are free, and says whether they were.
    fn take_pieces(&mut self, pieces: Pieces, plan: &Plan, side: Side) -> bool {
        let army = pieces.whose.map(|who| who.of(side));
        let field = if pieces.is_inverted { &mut self.barred_kinds } else { &mut self.kinds };
        // Barred kinds alone would let the empty squares in.
        let is_bounded = army.is_some() || !pieces.is_inverted;
        if !is_bounded || field.is_some() || self.army.is_some() {
            return false;
        }
        *field = Kinds::new(Pieces { is_inverted: false, ..pieces }, plan);
        // No square holds a piece of no kind, but `None` in the field would allow them all.
        if field.is_none() && !pieces.is_inverted {
            self.zone = Bits::EMPTY;
        }
        self.army = army;
        true
    }

    /// Leaves out a set, if it is all the pieces of some kinds and their field is free, and says whether it did.
    fn bar(&mut self, set: &Set, plan: &Plan) -> bool {
        if let Set::Pieces(pieces @ Pieces { whose: None, is_inverted: false, .. }) = *set
            && self.barred_kinds.is_none()
        {
            self.barred_kinds = Kinds::new(pieces, plan);
            return true;
        }
        false
    }
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// The squares of a set in this position. The scope's side must be the one that the set was laid out for.
    #[inline(always)]
    pub fn squares(&self, squares: &SideSet<N>, p: &State<N, KINDS, C>, scope: Scope) -> Bits<N> {
        let mut found = squares.zone;
        if let Some(side) = squares.army {
            found &= p.army(side);
        }
        if let Some(kinds) = squares.kinds {
            found &= kinds.pieces(p);
        }
        if let Some(kinds) = squares.barred_kinds {
            found &= !kinds.pieces(p);
        }
        if let Some((label, side)) = squares.mark {
            found &= p.marked(label, side);
        }
        if squares.others.is_empty() || found.is_empty() {
            return found;
        }
        self.narrowed(found, &squares.others, p, scope)
    }

    /// [`Self::within`] in a function of its own, since `squares` is copied into many callers.
    #[inline(never)]
    fn narrowed(&self, found: Bits<N>, others: &[Set], p: &State<N, KINDS, C>, scope: Scope) -> Bits<N> {
        self.within(found, others, p, scope)
    }
}
