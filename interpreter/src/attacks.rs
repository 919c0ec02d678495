//! Attacks, pins and check. Each is found by asking every piece's rules, with no table and no shortcut.

use qigen_rules_dsl::model::{Condition, KindSet, Limit, Rule};
use qigen_runtime::internal::{PositionState, burn};
use qigen_runtime::{Piece, Side, Square, SquareSet};

use crate::{Scene, cost};

impl Scene<'_> {
    /// Whether a side is in check.
    ///
    /// Only royal pieces whose condition holds are counted. There must be one, and all must be attacked. In a game that
    /// says `each`, an attack on any one is enough.
    pub(crate) fn in_check(&self, side: Side) -> bool {
        let is_royal = |piece: Piece| {
            let royal = self.model.pieces[piece.kind.index()].royal.as_ref();
            royal.is_some_and(|royal| self.holds(&royal.condition, side, None))
        };
        let mut royals = self.cells.army(side).filter(|&(_, piece)| is_royal(piece)).peekable();
        let is_attacked = |(square, _)| !self.attackers_of_piece(square).is_empty();
        if self.model.guards_each_royal() {
            royals.any(is_attacked)
        } else {
            royals.peek().is_some() && royals.all(is_attacked)
        }
    }

    /// The squares of a side's pieces of the royal kinds, whether or not check counts for them now.
    pub(crate) fn royals(&self, side: Side) -> SquareSet {
        let royals = self.cells.army(side).filter(|(_, piece)| self.model.pieces[piece.kind.index()].royal.is_some());
        royals.map(|(square, _)| square).collect()
    }

    /// The pieces of `side` with a rule that would take the enemy on `square`, or some enemy if none stands there.
    ///
    /// It does not matter whether the capture would be legal.
    pub(crate) fn attackers(&self, side: Side, square: Square) -> SquareSet {
        if !burn(cost::of_attackers(self.model, self.cells.side(side).len())) {
            return SquareSet::EMPTY;
        }
        let all = self.model.all_kinds();
        let victim = self.cells.piece_at(square).filter(|piece| piece.side != side);
        let victims = victim.map_or(all, |victim| KindSet::single(victim.kind));
        let lands_there = |rule: &Rule, origin| {
            // `takes` has settled the clauses about the victim, since the square may be empty now.
            let mut limits = rule.limits().filter(|limit| limit.is_about_squares());
            !rule.takes(victims).is_empty()
                && self.destinations(&rule.path, side, origin, rule.barred_screens(all)).contains(square)
                && limits.all(|limit| self.permits(limit, side, origin, square))
        };
        let attacks =
            |rule: &Rule, origin| lands_there(rule, origin) || self.captures_from_afar(rule, side, origin, square);
        let mut attackers = SquareSet::EMPTY;
        for (origin, piece) in self.cells.army(side) {
            // A path may end on its own origin, but a piece does not attack its own square.
            if origin != square && self.model.strands_of(piece.kind).any(|rule| attacks(rule, origin)) {
                attackers |= SquareSet::single(origin);
            }
        }
        attackers
    }

    /// The enemies that attack the piece on a square. An empty square has none.
    pub(crate) fn attackers_of_piece(&self, square: Square) -> SquareSet {
        self.cells.piece_at(square).map_or(SquareSet::EMPTY, |piece| self.attackers(!piece.side, square))
    }

    /// Whether a rule gives the piece on `origin` a move that captures on `square` without landing there.
    pub fn captures_from_afar(&self, rule: &Rule, side: Side, origin: Square, square: Square) -> bool {
        let Some(zone) = &rule.consequences.captures else { return false };
        let mut targets = self.targets(rule, side, origin, SquareSet::ALL).into_iter();
        targets.any(|target| self.zone(zone, side, Some((origin, target))).contains(square))
    }

    /// The enemies that would attack a royal piece if the piece on `shield`, which is of the same side, were not there.
    pub(crate) fn pinners_of(&self, shield: Square) -> SquareSet {
        let Some(piece) = self.cells.piece_at(shield) else { return SquareSet::EMPTY };
        let mut cells = self.cells.clone();
        cells.set(shield, None);
        let bare = Scene::new(self.model, &cells);
        bare.royals(piece.side).flat_map(|royal| bare.attackers_of_piece(royal) & !self.attackers_of_piece(royal))
    }

    /// The squares at the ends of the open capturing paths of the piece on `origin`, as far as geometry allows them.
    pub(crate) fn range(&self, origin: Square) -> SquareSet {
        let Some(Piece { side, kind, .. }) = self.cells.piece_at(origin) else { return SquareSet::EMPTY };
        let all = self.model.all_kinds();
        let mut range = SquareSet::EMPTY;
        for rule in self.model.bases_of(kind).filter(|rule| !rule.takes(all).is_empty()) {
            let conditions = rule.limits().filter_map(Limit::as_condition).flat_map(Condition::into_conjuncts);
            // The planner's routes already obey what a move's two ends decide, so just those conditions count here.
            let geometry = Condition::all(conditions.filter(Condition::is_geometric));
            let ends = self.destinations(&rule.path, side, origin, rule.barred_screens(all));
            range |= ends.filter(|target| target != origin && self.holds(&geometry, side, Some((origin, target))));
        }
        range
    }
}
