//! A set that is asked for in every position, laid out for one side.
//!
//! Most such sets are an intersection of a few plain ones, such as a side's rooks on a rank. Each plain sort has a field
//! here, so that the whole is found in a straight line, and the tree of the other operands is walked only if need be.

use qigen_plan::{Pieces, Plan, Set};
use qigen_runtime::internal::{Counters, Label};
use qigen_runtime::{Bits, Side};

use crate::Runner;
use crate::expr::Scope;
use crate::state::{Kinds, State};

/// The squares that are in all of its fields' sets.
#[derive(Clone)]
pub struct SideSet<const N: usize> {
    zone: Bits<N>,
    army: Option<Side>,
    kinds: Option<Kinds>,
    /// The squares must hold no piece of these.
    barred_kinds: Option<Kinds>,
    mark: Option<(Label, Side)>,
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

    fn intersect(&mut self, set: &Set, plan: &Plan, side: Side) {
        match set {
            Set::Intersection(sets) => sets.iter().for_each(|set| self.intersect(set, plan, side)),
            Set::Zone(zone) => self.zone &= zone[side.index()].resize(),
            Set::Marked(label, who) if self.mark.is_none() => self.mark = Some((*label, who.of(side))),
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
        if field.is_none() && !pieces.is_inverted {
            self.zone = Bits::EMPTY;
        }
        self.army = army;
        true
    }

    /// Leaves out a set, if it is all the pieces of some kinds and the field for those is free, and says whether it did.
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
    /// The scope's side must be the one that the squares were laid out for.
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

    #[inline(never)]
    fn narrowed(&self, found: Bits<N>, others: &[Set], p: &State<N, KINDS, C>, scope: Scope) -> Bits<N> {
        self.within(found, others, p, scope)
    }
}
