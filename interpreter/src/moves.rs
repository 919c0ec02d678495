//! Which moves the rules give, and which of them are legal.

use qigen_rules_dsl::model::{ActionId, Condition, Fact, KindSet, Limit, PartnerMove, Path, Rule, WrittenId};
use qigen_runtime::internal::{PositionState, SecondPiece, Source, burn, is_spent};
use qigen_runtime::{Move, Piece, Side, Square, SquareSet};
use qigen_sort::Order;

use crate::{Cells, Scene};

impl Scene<'_> {
    /// The legal moves to the wanted squares.
    pub(crate) fn legal_moves(&self, wanted: SquareSet) -> Vec<Move> {
        let moves = self.playable(wanted);
        if !moves.is_empty() {
            self.stuck.get_or_init(|| false);
        }
        if moves.is_empty() || self.has_ended() { Vec::new() } else { moves }
    }

    /// The moves to the wanted squares that are legal but for the endings.
    pub(crate) fn playable(&self, wanted: SquareSet) -> Vec<Move> {
        let mut moves = self.uncompelled(wanted);
        (0..self.model.compels.len()).for_each(|compulsion| self.compel(compulsion, &mut moves));
        moves.retain(|mv| wanted.contains(mv.target()));
        moves
    }

    /// The compulsion that rules out a move which is otherwise legal, with a move that obeys it.
    pub fn compulsion_against(&self, mv: Move) -> Option<(usize, Move)> {
        let mut moves = Some(self.uncompelled(SquareSet::ALL)).filter(|moves| moves.contains(&mv))?;
        let compulsion = (0..self.model.compels.len()).find(|&compulsion| {
            self.compel(compulsion, &mut moves);
            !moves.contains(&mv)
        })?;
        Some((compulsion, *self.playable(SquareSet::ALL).first()?))
    }

    /// The moves that are legal but for the endings and the compulsions. Those to the wanted squares are among them.
    fn uncompelled(&self, wanted: SquareSet) -> Vec<Move> {
        // A compulsion compares all moves.
        let mut candidates = self.candidates(if self.model.compels.is_empty() { wanted } else { SquareSet::ALL });
        candidates.retain(|&mv| wanted.contains(mv.target()) || self.is_pass(mv) || !self.model.compels.is_empty());
        let (passes, mut moves): (Vec<Move>, Vec<Move>) =
            candidates.into_iter().filter(|&mv| self.is_sound(mv)).partition(|&mv| self.is_pass(mv));
        let royals = self.royals(self.cells.status.turn);
        moves.extend(passes.into_iter().min_by_key(|mv| (!royals.contains(mv.origin()), mv.origin(), mv.action())));
        moves.into_iter().flat_map(|mv| self.completions(mv)).collect()
    }

    /// Keeps only the moves that a compulsion names, if there are any.
    fn compel(&self, index: usize, moves: &mut Vec<Move>) {
        let (_, compelled) = &self.model.compels[index];
        let passes_test = |mv: Move| {
            compelled.test != Condition::Always(false)
                && Scene::new(self.model, &self.after(mv)).holds(&compelled.test, self.cells.status.turn, None)
        };
        let obeys = |&mv: &Move| {
            self.action(mv).compelled[index] || compelled.captures && self.is_capture(mv) || passes_test(mv)
        };
        if moves.iter().any(obeys) {
            moves.retain(obeys);
        }
    }

    /// Whether the side to move has a move, the endings aside.
    pub(crate) fn has_move(&self) -> bool {
        match self.model.second_pieces.is_empty() {
            true => {
                self.model.rules.iter().flat_map(|rule| self.given(rule, SquareSet::ALL)).any(|mv| self.is_sound(mv))
            }
            false => !self.playable(SquareSet::ALL).is_empty(),
        }
    }

    /// The whole moves that begin with a sound first action. The position after a second action is judged too.
    fn completions(&self, first: Move) -> Vec<Move> {
        if is_spent() {
            return Vec::new();
        }
        let Some(second_action) = &self.action(first).consequences.second_action else { return vec![first] };
        let (side, between) = (self.cells.status.turn, self.after(first));
        let squares = self
            .zone(&second_action.zone, side, Some((first.origin(), first.target())))
            .filter(|square| between.is_empty(square));
        let is_there = |(_, second_piece): &(usize, SecondPiece)| match (second_piece.source, second_piece.kind) {
            (Source::Hand, Some(kind)) => {
                [self.cells, &between].iter().all(|cells| cells.in_hand(Piece::new(side, kind)) > 0)
            }
            (Source::Hand, None) | (Source::Supply | Source::Board, _) => true,
        };
        let second_actions = self
            .model
            .second_pieces_of(second_action)
            .filter(is_there)
            .flat_map(|(second_piece, _)| squares.into_iter().map(move |square| (second_piece, square)));
        let whole = second_actions
            .map(|second_action| self.coding().join(first, second_action))
            .filter(|&mv| self.may_leave(&self.after(mv), mv));
        whole.chain(second_action.is_optional.then_some(first)).collect()
    }

    fn has_ended(&self) -> bool {
        let holds = |fact: &Fact, side| matches!(fact, Fact::Position(condition) if self.holds(condition, side, None));
        let mut ends = self.model.endings.iter().filter(|ending| ending.is_final);
        ends.any(|end| Side::BOTH.into_iter().any(|side| end.terms.iter().all(|term| holds(&term.fact, side))))
    }

    /// Every move that some rule gives the side to move, once, if it goes to a wanted square or nowhere.
    fn candidates(&self, wanted: SquareSet) -> Vec<Move> {
        let mut moves: Vec<Move> = self.model.rules.iter().flat_map(|rule| self.given(rule, wanted)).collect();
        moves.order();
        moves.dedup();
        moves
    }

    /// Those of one rule.
    fn given(&self, rule: &Rule, wanted: SquareSet) -> Vec<Move> {
        let (side, mut moves) = (self.cells.status.turn, Vec::new());
        for origin in self.origins(rule, side) {
            for target in self.targets(rule, side, origin, wanted | SquareSet::single(origin)) {
                burn(20 * rule.actions.len() as u64);
                moves.extend(rule.actions.iter().map(|&action| Move::new(origin, target, action.0)));
            }
        }
        moves
    }

    pub(crate) fn rule_giving(&self, mv: Move) -> Option<usize> {
        let (side, mv) = (self.cells.status.turn, self.coding().first(mv));
        self.model.rules.iter().position(|rule| {
            rule.actions.contains(&ActionId::new(mv.action()))
                && self.origins(rule, side).contains(mv.origin())
                && !self.targets(rule, side, mv.origin(), SquareSet::single(mv.target())).is_empty()
        })
    }

    /// Where a rule's moves can begin: on its pieces, or for a drop on any empty square.
    fn origins(&self, rule: &Rule, side: Side) -> SquareSet {
        if !burn(self.model.board.grid.area() as u64 / 8) {
            return SquareSet::EMPTY;
        }
        let piece = Piece::new(side, rule.kind);
        match rule.path {
            Path::Drop if !rule.consequences.is_supplied && self.cells.in_hand(piece) == 0 => SquareSet::EMPTY,
            Path::Drop => self.model.board.squares.filter(|square| self.cells.is_empty(square)),
            Path::Legs(_) | Path::Jump | Path::Borrowed(_) | Path::Stay => self.cells.pieces(piece),
        }
    }

    /// The wanted squares to which one rule lets the piece on `origin` go.
    fn targets(&self, rule: &Rule, side: Side, origin: Square, wanted: SquareSet) -> SquareSet {
        let others = self.cells.side(side) & !SquareSet::single(origin);
        let ends = wanted & self.destinations(&rule.path, side, origin, rule.barred_screens(self.model.all_kinds()));
        let open = match &rule.consequences.partner_move {
            Some(partner_move) => (ends & others).filter(|target| self.can_meet(partner_move, side, origin, target)),
            None => ends & !others & !self.cells.neutrals(),
        };
        open.filter(|target| rule.limits().all(|limit| self.permits(limit, side, origin, target)))
    }

    /// Whether a partner stands on `target`, and both can go to their landings by lines that are empty but for the two.
    pub fn can_meet(&self, partner_move: &PartnerMove, side: Side, origin: Square, target: Square) -> bool {
        let board = &self.model.board;
        let is_free = |square| {
            board.squares.contains(square) && (square == origin || square == target || self.cells.is_empty(square))
        };
        let is_open = |(from, to)| is_free(to) && board.grid.run(from, to).is_some_and(|mut run| run.all(is_free));
        let landings = partner_move.landings(side, origin, target);
        self.cells
            .piece_at(target)
            .is_some_and(|partner| partner.side == side && partner_move.partners.contains(partner.kind))
            && landings[0] != landings[1]
            && [origin, target].into_iter().zip(landings).all(is_open)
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
        if !burn((self.cells.side(side).len() * (1 + self.model.strands.len() / 4)) as u64) {
            return SquareSet::EMPTY;
        }
        let lands_there = |rule: &Rule, origin| {
            !rule.takes(victims).is_empty()
                && self.destinations(&rule.path, side, origin, rule.barred_screens(all)).contains(square)
                && rule
                    .limits()
                    .filter(|limit| limit.is_about_squares())
                    .all(|limit| self.permits(limit, side, origin, square))
        };
        let attacks =
            |rule: &Rule, origin| lands_there(rule, origin) || self.captures_from_afar(rule, side, origin, square);
        let others = self.cells.army(side).filter(|&(origin, _)| origin != square);
        let found =
            others.filter(|&(origin, piece)| self.model.strands_of(piece.kind).any(|rule| attacks(rule, origin)));
        found.map(|(origin, _)| origin).collect()
    }

    /// Whether a rule gives the piece on `origin` a move whose `captures` has a square.
    pub fn captures_from_afar(&self, rule: &Rule, side: Side, origin: Square, square: Square) -> bool {
        let Some(zone) = &rule.consequences.captures else { return false };
        let mut targets = self.targets(rule, side, origin, SquareSet::ALL).into_iter();
        targets.any(|target| self.zone(zone, side, Some((origin, target))).contains(square))
    }

    /// The squares at the ends of the open capturing paths of the piece on `origin`, as far as geometry allows them.
    pub(crate) fn range(&self, origin: Square) -> SquareSet {
        let Some(Piece { side, kind, .. }) = self.cells.piece_at(origin) else { return SquareSet::EMPTY };
        let (all, mut range) = (self.model.all_kinds(), SquareSet::EMPTY);
        for rule in self.model.bases_of(kind).filter(|rule| !rule.takes(all).is_empty()) {
            let conditions = rule.limits().filter_map(Limit::as_condition).flat_map(Condition::into_conjuncts);
            let geometry = Condition::all(conditions.filter(Condition::is_geometric));
            let ends = self.destinations(&rule.path, side, origin, rule.barred_screens(all));
            range |= ends.filter(|target| target != origin && self.holds(&geometry, side, Some((origin, target))));
        }
        range
    }

    /// The pieces of `side` to which one of some written rules gives a move, legal or not.
    pub(crate) fn movers(&self, side: Side, sources: &[WrittenId]) -> SquareSet {
        let named = self.model.rules.iter().filter(|rule| sources.contains(&rule.sources[0]));
        let can_move = |rule: &Rule, origin| !self.targets(rule, side, origin, SquareSet::ALL).is_empty();
        named.flat_map(|rule| self.origins(rule, side).filter(|origin| can_move(rule, origin))).collect()
    }

    fn is_pass(&self, mv: Move) -> bool {
        mv.origin() == mv.target() && self.model.actions[mv.action()].can_pass()
    }

    /// Plays the move's first action on a copy, and looks.
    pub fn is_sound(&self, mv: Move) -> bool {
        if is_spent() {
            return false;
        }
        let (side, consequences, mv) = (self.cells.status.turn, &self.action(mv).consequences, self.coding().first(mv));
        let passes = |cells: Cells, mv: Move| self.may_leave(&cells, mv);
        let stops = consequences.safely.then(|| {
            let landing = consequences
                .partner_move
                .map_or(mv.target(), |partner_move| partner_move.landings(side, mv.origin(), mv.target())[0]);
            self.model.board.grid.run(mv.origin(), landing).into_iter().flatten().chain([mv.origin()])
        });
        let is_safe =
            |stop| passes(self.stopped_on(mv.origin(), stop), Move::new(mv.origin(), stop, mv.action() as u16));
        passes(self.after(mv), mv)
            && stops.into_iter().flatten().filter(|&stop| self.model.board.squares.contains(stop)).all(is_safe)
    }

    /// Whether the side to move may leave this position by `mv`.
    fn may_leave(&self, cells: &Cells, mv: Move) -> bool {
        let (side, after) = (self.cells.status.turn, Scene::new(self.model, cells));
        !after.in_check(side) && after.forbidden(mv).is_none() && after.royals(side).len() <= self.model.royal_limit
    }

    /// The first prohibition that holds for the side that has just played `mv`.
    ///
    /// One that asks about the next moves sees them without any prohibition of its sort.
    pub(crate) fn forbidden(&self, mv: Move) -> Option<usize> {
        let (mover, ends) = (self.cells.status.mover, Some((mv.origin(), mv.target())));
        self.model.forbids.iter().position(|forbid| {
            if !forbid.looks_ahead {
                return self.holds(&forbid.condition, mover, ends);
            }
            let mut cells = self.cells.clone();
            !std::mem::replace(&mut cells.status.is_nested, true)
                && Scene::new(self.model, &cells).holds(&forbid.condition, mover, ends)
        })
    }
}
