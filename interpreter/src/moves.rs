//! Which moves the rules give, what each one does, and which of them are legal.

use qigen_rules_dsl::model::{Condition, Fact, KindSet, Limit, Rule};
use qigen_runtime::internal::{Board, turn_key};
use qigen_runtime::{Move, Piece, Side, Square, SquareSet};

use crate::{Cells, Scene};

impl Scene<'_> {
    /// The legal moves to the wanted squares, sorted.
    pub(crate) fn legal_moves(&self, wanted: SquareSet) -> Vec<Move> {
        let mut candidates = self.candidates();
        candidates.retain(|&mv| wanted.contains(mv.target()) || self.is_pass(mv));
        let (passes, mut moves): (Vec<Move>, Vec<Move>) =
            candidates.into_iter().filter(|&mv| self.is_sound(mv)).partition(|&mv| self.is_pass(mv));
        if !moves.is_empty() {
            self.stuck.get_or_init(|| false);
        }
        let royals = self.royals(self.cells.status.turn);
        let pass = passes.into_iter().min_by_key(|mv| (!royals.contains(mv.origin()), mv.origin(), mv.action()));
        moves.extend(pass.filter(|pass| wanted.contains(pass.target())));
        if moves.is_empty() || self.has_ended() { Vec::new() } else { moves }
    }

    /// Whether the side to move has a move, the endings aside.
    pub(crate) fn has_move(&self) -> bool {
        self.candidates().into_iter().any(|mv| self.is_sound(mv))
    }

    fn has_ended(&self) -> bool {
        let holds = |fact: &Fact, side| matches!(fact, Fact::Position(condition) if self.holds(condition, side, None));
        let mut ends = self.model.endings.iter().filter(|ending| ending.is_final);
        ends.any(|end| Side::BOTH.into_iter().any(|side| end.terms.iter().all(|term| holds(&term.fact, side))))
    }

    /// Every move that some rule gives the side to move, once.
    fn candidates(&self) -> Vec<Move> {
        let side = self.cells.status.turn;
        let mut moves = Vec::new();
        for (origin, piece) in self.cells.army(side) {
            for (_, rule) in self.model.rules_of(piece.kind) {
                for target in self.targets(rule, side, origin) {
                    moves.extend(rule.actions.iter().map(|&action| Move::new(origin, target, action)));
                }
            }
        }
        moves.sort();
        moves.dedup();
        moves
    }

    pub(crate) fn rule_giving(&self, mv: Move) -> Option<usize> {
        let piece = self.cells.piece_at(mv.origin()).filter(|piece| piece.side == self.cells.status.turn)?;
        let mut rules =
            self.model.rules_of(piece.kind).filter(|(_, rule)| rule.actions.contains(&(mv.action() as u16)));
        rules
            .find(|(_, rule)| self.targets(rule, piece.side, mv.origin()).contains(mv.target()))
            .map(|(index, _)| index)
    }

    /// Where one rule lets the piece on `origin` go.
    fn targets(&self, rule: &Rule, side: Side, origin: Square) -> SquareSet {
        let others = self.cells.side(side) & !SquareSet::single(origin);
        let open = self.destinations(&rule.path, side, origin, rule.unfit_screens(self.model.all_kinds())) & !others;
        open.filter(|target| rule.limits().all(|limit| self.permits(limit, side, origin, target)))
    }

    /// Whether a clause lets a piece go from `origin` to `target`. An `over` is obeyed on the way, not here.
    pub fn permits(&self, limit: &Limit, side: Side, origin: Square, target: Square) -> bool {
        let victim = self.cells.piece_at(target).filter(|piece| piece.side != side);
        let ends = Some((origin, target));
        match limit {
            Limit::From(zone) => self.zone(zone, side, ends).contains(origin),
            Limit::To(zone) => self.zone(zone, side, ends).contains(target),
            Limit::If(condition) => self.holds(condition, side, ends),
            Limit::Quiet => victim.is_none(),
            Limit::Capture => victim.is_some(),
            Limit::Takes(kinds) => victim.is_none_or(|victim| kinds.contains(victim.kind)),
            Limit::Over(_) => true,
        }
    }

    /// The pieces of `side` with a rule that would take the enemy on `square`, or some enemy if none stands there.
    pub(crate) fn attackers(&self, side: Side, square: Square) -> SquareSet {
        let all = self.model.all_kinds();
        let victim = self.cells.piece_at(square).filter(|piece| piece.side != side);
        let victims = victim.map_or(all, |victim| KindSet::single(victim.kind));
        let attacks = |rule: &Rule, origin| {
            let is_about_squares = |limit: &&Limit| matches!(limit, Limit::From(_) | Limit::To(_) | Limit::If(_));
            !rule.takes(victims).is_empty()
                && self.destinations(&rule.path, side, origin, rule.unfit_screens(all)).contains(square)
                && rule.limits().filter(is_about_squares).all(|limit| self.permits(limit, side, origin, square))
        };
        let others = self.cells.army(side).filter(|&(origin, _)| origin != square);
        let found =
            others.filter(|&(origin, piece)| self.model.rules_of(piece.kind).any(|(_, rule)| attacks(rule, origin)));
        found.map(|(origin, _)| origin).collect()
    }

    fn is_pass(&self, mv: Move) -> bool {
        mv.origin() == mv.target() && self.model.actions[mv.action()].becomes.is_none()
    }

    /// Plays the move on a copy, and looks.
    fn is_sound(&self, mv: Move) -> bool {
        let (side, cells) = (self.cells.status.turn, self.after(mv));
        let after = Scene::new(self.model, &cells);
        !after.in_check(side) && after.forbidden(mv).is_none() && after.royals(side).len() <= self.model.royal_limit
    }

    /// The first prohibition that holds for the side that has just played `mv`.
    pub(crate) fn forbidden(&self, mv: Move) -> Option<usize> {
        let (mover, ends) = (!self.cells.status.turn, Some((mv.origin(), mv.target())));
        self.model.forbids.iter().position(|forbid| self.holds(&forbid.condition, mover, ends))
    }

    pub(crate) fn after(&self, mv: Move) -> Cells {
        let (action, side) = (self.model.actions[mv.action()], self.cells.status.turn);
        let mut cells = self.cells.clone();
        cells.set(mv.origin(), None);
        let captured = cells.piece_at(mv.target()).is_some();
        cells.set(mv.target(), Some(Piece::new(side, action.becomes.unwrap_or(action.kind))));

        let status = &mut cells.status;
        let resets_clock = action.resets_clock || captured && self.model.clock.captures;
        status.clock = if resets_clock { 0 } else { status.clock.saturating_add(1) };
        status.move_number = status.move_number.saturating_add(u32::from(side == Side::Second));
        status.key ^= turn_key(side) ^ turn_key(!side);
        status.turn = !side;
        status.memory = action.memory;
        for (condition, bit) in &self.model.memory.entries {
            status.memory |= match condition {
                Condition::Captured => u32::from(captured),
                Condition::Was(earlier) => {
                    Side::BOTH.iter().map(|&side| u32::from(self.holds(earlier, side, None)) << side.index()).sum()
                }
                _ => 0,
            } << bit;
        }
        cells
    }
}
