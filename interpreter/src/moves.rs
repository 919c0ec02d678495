//! Which moves the rules give, and which of them are legal.
//!
//! The list is narrowed in stages, each a method of the same name:
//!
//! 1. `candidates`: the first actions that some rule *gives*, by its path and its clauses.
//! 2. `is_sound`: each is played on a copy, and dropped if it leaves a check or breaks a prohibition.
//! 3. `uncompelled`: all passes count as one, and each move gets its second actions.
//! 4. `playable`: each compulsion in turn keeps only the moves that it names, if there are any.
//! 5. `legal_moves`: there are none if the game has ended.
//!
//! A caller may say which targets are `wanted`, to save the work for the others.
//!
//! The work burns fuel. Once that `is_spent`, the stages give up and find no move, and the caller discards the answer.

use qigen_rules_dsl::model::{ActionId, Condition, Fact, Limit, PartnerMove, Path, Rule, WrittenId};
use qigen_runtime::internal::{PositionState, SecondPiece, Source, burn, is_spent};
use qigen_runtime::{Move, Piece, Side, Square, SquareSet};

use crate::{Cells, Scene, cost};

impl Scene<'_> {
    /// The legal moves to the wanted squares.
    pub(crate) fn legal_moves(&self, wanted: SquareSet) -> Vec<Move> {
        let moves = self.playable(wanted);
        if !moves.is_empty() {
            // An ending may ask `no moves`, and need not list them again.
            self.stuck.get_or_init(|| false);
        }
        if moves.is_empty() || self.has_ended() { Vec::new() } else { moves }
    }

    /// The moves to the wanted squares that are legal but for the endings.
    pub(crate) fn playable(&self, wanted: SquareSet) -> Vec<Move> {
        let mut moves = self.uncompelled(wanted);
        for compulsion in 0..self.model.compels.len() {
            self.compel(compulsion, &mut moves);
        }
        moves.retain(|mv| wanted.contains(mv.target()));
        moves
    }

    /// The compulsion that rules out a move which is otherwise legal, with a move that obeys it.
    pub fn compulsion_against(&self, mv: Move) -> Option<(usize, Move)> {
        let mut moves = self.uncompelled(SquareSet::ALL);
        if !moves.contains(&mv) {
            return None;
        }
        for compulsion in 0..self.model.compels.len() {
            self.compel(compulsion, &mut moves);
            if !moves.contains(&mv) {
                // A later compulsion may rule out some of `moves`, and the example must obey them all.
                let example = *self.playable(SquareSet::ALL).first()?;
                return Some((compulsion, example));
            }
        }
        None
    }

    /// The moves that are legal but for the endings and the compulsions. Some may go to squares that are not wanted.
    fn uncompelled(&self, wanted: SquareSet) -> Vec<Move> {
        // A move to any square may be the one that a compulsion asks for.
        let needs_all = !self.model.compels.is_empty();
        let mut candidates = self.candidates(if needs_all { SquareSet::ALL } else { wanted });
        // Of the moves that go nowhere, the passes stay even if they are not wanted. Which of them stands for the
        // others must not depend on `wanted`.
        candidates.retain(|&mv| wanted.contains(mv.target()) || self.is_pass(mv) || needs_all);
        let sound = candidates.into_iter().filter(|&mv| self.is_sound(mv));
        let (passes, mut moves): (Vec<Move>, Vec<Move>) = sound.partition(|&mv| self.is_pass(mv));
        moves.extend(self.one_pass_for_all(passes));
        moves.into_iter().flat_map(|mv| self.completions(mv)).collect()
    }

    /// All passes lead to the same position, so one stands for them: a royal piece's if there is one, and else the
    /// first.
    fn one_pass_for_all(&self, passes: Vec<Move>) -> Option<Move> {
        let royals = self.royals(self.cells.status.turn);
        passes.into_iter().min_by_key(|mv| (!royals.contains(mv.origin()), mv.origin(), mv.action()))
    }

    /// Keeps only the moves that a compulsion names, if there are any.
    fn compel(&self, index: usize, moves: &mut Vec<Move>) {
        let (_, compelled) = &self.model.compels[index];
        // The test needs the move to be played on a copy, which is spared where the compulsion has no test.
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
        // A sound first action is no move yet if its second action finds no square.
        if !self.model.second_pieces.is_empty() {
            return !self.playable(SquareSet::ALL).is_empty();
        }
        // The compulsions need not be asked, since none takes away the last move.
        self.model.rules.iter().flat_map(|rule| self.moves_of_rule(rule, SquareSet::ALL)).any(|mv| self.is_sound(mv))
    }

    /// The whole moves that begin with a sound first action. The position after a second action is judged too.
    fn completions(&self, first: Move) -> Vec<Move> {
        if is_spent() {
            return Vec::new();
        }
        let Some(second_action) = &self.action(first).consequences.second_action else { return vec![first] };
        let side = self.cells.status.turn;
        let between = self.after(first);
        let zone = self.zone(&second_action.zone, side, Some((first.origin(), first.target())));
        let squares = zone.filter(|square| between.is_empty(square));
        let is_available = |piece: SecondPiece| match (piece.source, piece.kind) {
            // A piece that the first action has only just captured, or has itself dropped, cannot be put down.
            (Source::Hand, Some(kind)) => {
                [self.cells, &between].iter().all(|cells| cells.in_hand(Piece::new(side, kind)) > 0)
            }
            (Source::Hand, None) | (Source::Supply | Source::Board, _) => true,
        };
        let mut moves = Vec::new();
        for (index, _) in self.model.second_pieces_of(second_action).filter(|&(_, piece)| is_available(piece)) {
            for square in squares {
                let mv = self.coding().join(first, (index, square));
                if self.may_leave(&self.after(mv), mv) {
                    moves.push(mv);
                }
            }
        }
        if second_action.is_optional {
            moves.push(first);
        }
        moves
    }

    /// Whether some `end` holds for either side. A `claim` leaves the moves legal.
    ///
    /// Any fact but a condition, such as a repetition, needs the game's history. A scene has none, so no such fact
    /// holds.
    fn has_ended(&self) -> bool {
        let holds = |fact: &Fact, side| matches!(fact, Fact::Position(condition) if self.holds(condition, side, None));
        let mut ends = self.model.endings.iter().filter(|ending| ending.is_final);
        ends.any(|end| Side::BOTH.into_iter().any(|side| end.terms.iter().all(|term| holds(&term.fact, side))))
    }

    /// Every move that some rule gives the side to move, once, if it goes to a wanted square or nowhere.
    fn candidates(&self, wanted: SquareSet) -> Vec<Move> {
        let mut moves: Vec<Move> = self.model.rules.iter().flat_map(|rule| self.moves_of_rule(rule, wanted)).collect();
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// The moves that one rule gives, if they go to a wanted square or nowhere. The latter may be passes, of which
    /// `uncompelled` needs all.
    fn moves_of_rule(&self, rule: &Rule, wanted: SquareSet) -> Vec<Move> {
        let side = self.cells.status.turn;
        let mut moves = Vec::new();
        for origin in self.origins(rule, side) {
            for target in self.targets(rule, side, origin, wanted | SquareSet::single(origin)) {
                burn(cost::of_moves(rule));
                moves.extend(rule.actions.iter().map(|&action| Move::new(origin, target, action.0)));
            }
        }
        moves
    }

    /// The first of the model's rules that gives a move's first action, legal or not.
    pub(crate) fn rule_giving(&self, mv: Move) -> Option<usize> {
        let side = self.cells.status.turn;
        let mv = self.coding().first(mv);
        self.model.rules.iter().position(|rule| {
            rule.actions.contains(&ActionId::new(mv.action()))
                && self.origins(rule, side).contains(mv.origin())
                && !self.targets(rule, side, mv.origin(), SquareSet::single(mv.target())).is_empty()
        })
    }

    /// Where a rule's moves can begin: on its pieces, or for a drop on any empty square.
    fn origins(&self, rule: &Rule, side: Side) -> SquareSet {
        if !burn(cost::of_origins(self.model)) {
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
    pub(crate) fn targets(&self, rule: &Rule, side: Side, origin: Square, wanted: SquareSet) -> SquareSet {
        let friends = self.cells.side(side) & !SquareSet::single(origin);
        let barred_screens = rule.barred_screens(self.model.all_kinds());
        let ends = wanted & self.destinations(&rule.path, side, origin, barred_screens);
        // A move with a partner has that partner's square as its target. No other move may end on a friend.
        let open = match &rule.consequences.partner_move {
            Some(partner_move) => (ends & friends).filter(|target| self.can_meet(partner_move, side, origin, target)),
            None => ends & !friends & !self.cells.neutrals(),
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
        let [leader_landing, partner_landing] = landings;
        let is_partner = |piece: Piece| piece.side == side && partner_move.partners.contains(piece.kind);
        self.cells.piece_at(target).is_some_and(is_partner)
            && leader_landing != partner_landing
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

    /// The pieces of `side` to which one of some written rules gives a move, legal or not.
    pub(crate) fn movers(&self, side: Side, sources: &[WrittenId]) -> SquareSet {
        let named = self.model.rules.iter().filter(|rule| sources.contains(&rule.path_source()));
        let can_move = |rule: &Rule, origin| !self.targets(rule, side, origin, SquareSet::ALL).is_empty();
        named.flat_map(|rule| self.origins(rule, side).filter(|origin| can_move(rule, origin))).collect()
    }

    /// Whether a move changes nothing on the board.
    fn is_pass(&self, mv: Move) -> bool {
        mv.origin() == mv.target() && self.model.actions[mv.action()].can_pass()
    }

    /// Whether a move's first action leaves no check and breaks no prohibition. It is played on a copy.
    pub fn is_sound(&self, mv: Move) -> bool {
        if is_spent() {
            return false;
        }
        let first = self.coding().first(mv);
        let needs_safe_path = self.action(first).consequences.safely;
        self.may_leave(&self.after(first), first) && (!needs_safe_path || self.has_safe_path(first))
    }

    /// Whether the piece could stop on each square of its way, and on its origin, as a king that castles must.
    fn has_safe_path(&self, mv: Move) -> bool {
        let board = &self.model.board;
        let origin = mv.origin();
        let landing = match self.action(mv).consequences.partner_move {
            Some(partner_move) => {
                let [leader_landing, _] = partner_move.landings(self.cells.status.turn, origin, mv.target());
                leader_landing
            }
            None => mv.target(),
        };
        // A leap along no line has only its origin to stop on, and a hole in the board is no stop.
        let way = board.grid.run(origin, landing).into_iter().flatten();
        let mut stops = way.chain([origin]).filter(|&stop| board.squares.contains(stop));
        stops.all(|stop| self.may_leave(&self.stopped_on(origin, stop), Move::new(origin, stop, mv.action() as u16)))
    }

    /// Whether the side to move may leave the position `cells`, which `mv` leads to.
    ///
    /// It may not be in check there, break a prohibition, or have gained more royal pieces than the game allows.
    fn may_leave(&self, cells: &Cells, mv: Move) -> bool {
        let side = self.cells.status.turn;
        let after = Scene::new(self.model, cells);
        !after.in_check(side) && after.forbidden(mv).is_none() && after.royals(side).len() <= self.model.royal_limit
    }

    /// The first prohibition that holds for the side that has just played `mv`.
    ///
    /// One that asks about the next moves sees them without any prohibition of its sort, or the question would never
    /// end.
    pub(crate) fn forbidden(&self, mv: Move) -> Option<usize> {
        let mover = self.cells.status.mover;
        let ends = Some((mv.origin(), mv.target()));
        self.model.forbids.iter().position(|forbid| {
            if !forbid.looks_ahead {
                return self.holds(&forbid.condition, mover, ends);
            }
            if self.cells.status.is_nested {
                return false;
            }
            let mut cells = self.cells.clone();
            cells.status.is_nested = true;
            Scene::new(self.model, &cells).holds(&forbid.condition, mover, ends)
        })
    }
}
