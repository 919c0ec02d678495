//! Making a position for some goals: the piece whose rule is meant, the royal pieces, a few others, and the stores.

use fastrand::Rng;
use qigen_interpreter::Interpreter;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::model::{Condition, Fact, KindSet, Path, Route, Rule, Zone};
use qigen_runtime::internal::{Diagram, Mark, Source, Who};
use qigen_runtime::{Kind, Piece, Rules, Side, Square, SquareSet, Variant};

use super::goals::{self, Goal};

/// To scan so many routes takes as long as one look at the position.
const ROUTES_PER_LOOK: usize = 300;

/// What positions of one game are made from.
pub(super) struct Workshop<'a> {
    game: &'a Interpreter,
    variant: &'a Variant,
    reach: Reach,
    /// The kinds that the other game has too.
    shared: KindSet,
    thresholds: Vec<u16>,
}

/// A position in the making.
pub(super) struct Builder<'a> {
    pub game: &'a Interpreter,
    /// The same game on its fastest back end, for its moves and attacks.
    pub variant: &'a Variant,
    pub model: &'a Model,
    workshop: &'a Workshop<'a>,
    pub rng: &'a mut Rng,
    pub diagram: Diagram,
    /// The squares that must stay as they are.
    pub locked: SquareSet,
    /// The side for which conditions are read, and the ends of its move.
    pub side: Side,
    pub ends: Option<(Square, Square)>,
    /// How often the position has been looked at, which is what takes the time.
    pub looks: usize,
}

impl<'a> Workshop<'a> {
    pub fn new(game: &'a Interpreter, variant: &'a Variant, shared: KindSet, thresholds: Vec<u16>) -> Self {
        Self { game, variant, reach: Reach::new(game.model()), shared, thresholds }
    }
}

impl<'a> Builder<'a> {
    pub fn new(workshop: &'a Workshop<'a>, rng: &'a mut Rng) -> Self {
        let (game, side) = (workshop.game, if rng.bool() { Side::First } else { Side::Second });
        let diagram = Diagram { turn: side, ..Diagram::empty(game.description()) };
        Self {
            game,
            variant: workshop.variant,
            model: game.model(),
            workshop,
            rng,
            diagram,
            locked: SquareSet::EMPTY,
            side,
            ends: None,
            looks: 0,
        }
    }

    /// Aims at the goals, with so many pieces besides. It tries, and promises nothing.
    pub fn build(&mut self, goals: &[&Goal], extras: usize) {
        let mut wishes = Vec::new();
        for goal in goals {
            let needs_move = goal.follows_move && !goal.needs_cycle && self.chance(2);
            let rules = if goal.rules.is_empty() && needs_move { &self.model.strands } else { &goal.rules };
            if let Some(rule) = qigen_dice::choose(self.rng, rules) {
                wishes.extend(self.prepare(rule));
            } else if goal.ends_game || goal.needs_cycle {
                self.diagram.turn = self.any_side();
            }
            wishes.push((goal.condition.clone(), self.ends));
        }
        self.add_royals();
        self.add_extras(extras);
        self.fill_stores();
        if let Some(limit) = goals.iter().find_map(|goal| goal.clock) {
            self.diagram.clock = limit.saturating_sub(self.rng.u32(..3));
        }

        let may_end = goals.iter().any(|goal| goal.ends_game && !goal.needs_cycle && goal.clock.is_none());
        // The repairs may undo each other, so what matters most comes last.
        self.keep_playable(may_end);
        for (wish, ends) in wishes.iter().chain(&wishes) {
            self.ends = *ends;
            self.repair(wish, true);
        }
        // A condition that only just fails is as telling as one that only just holds.
        let atoms: Vec<(&Condition, _)> =
            wishes.iter().flat_map(|(wish, ends)| wish.atoms().into_iter().map(move |atom| (atom, *ends))).collect();
        if let Some(&(atom, ends)) = qigen_dice::choose(self.rng, &atoms).filter(|_| self.chance(3)) {
            self.ends = ends;
            self.flip(atom);
        }
        self.ends = wishes.first().and_then(|&(_, ends)| ends);
        if self.chance(2) {
            self.keep_playable(may_end);
        }
        self.repair(&Condition::in_check(Who::Fixed(!self.diagram.turn)), false);
    }

    /// Sets up a move by a rule. Returns what else should hold for it.
    fn prepare(&mut self, rule: &Rule) -> Vec<(Condition, Option<(Square, Square)>)> {
        if rule.routes[self.side.index()].is_empty() && self.ends.is_none() {
            self.side = !self.side;
            self.diagram.turn = self.side;
        }
        let Some(route) = self.route(rule, self.side, |_| true) else { return Vec::new() };
        let (side, piece) = (self.side, Piece::new(self.side, rule.kind));
        match rule.path {
            Path::Drop if rule.consequences.is_supplied => {}
            Path::Drop => self.add_to_hand(piece, 1),
            Path::Legs(_) | Path::Jump | Path::Borrowed(_) | Path::Stay => self.put(piece, route.origin),
        }
        let victims = rule.takes(self.model.all_kinds());
        let royal_victims = victims & self.model.royal_kinds();
        if let Some(partner_move) = rule.consequences.partner_move {
            self.put_one_of(side, partner_move.partners, route.target);
        } else if !royal_victims.is_empty() && self.chance(6) {
            // Then the rule shows in check, and in the replies to it.
            self.put_one_of(!side, royal_victims, route.target);
            self.diagram.turn = !side;
        } else if !rule.is_quiet()
            || self.chance(if victims.is_empty() { 8 } else { 2 }) && route.origin != route.target
        {
            let kinds = if victims.is_empty() || self.chance(4) { self.model.all_kinds() } else { victims };
            self.put_one_of(!side, kinds.without(self.model.royal_kinds()), route.target);
        }
        self.open_way(&route);
        // Now and then the conditions are left free to decide what stands on the target.
        self.locked |= SquareSet::from_iter([route.origin]) | route.passed();
        if rule.guard() == Condition::Always(true) && rule.consequences.effects.is_empty() || self.chance(2) {
            self.locked |= SquareSet::single(route.target);
        }
        for second_piece in rule
            .consequences
            .second_action
            .iter()
            .flat_map(|second_action| &second_action.second_pieces)
            .filter(|second_piece| second_piece.source == Source::Hand)
        {
            second_piece.kind.into_iter().for_each(|kind| self.add_to_hand(Piece::new(side, kind), 1));
        }
        let ends = Some((route.origin, route.target));
        self.ends = self.ends.or(ends);
        let fodder = rule.consequences.effects.iter().filter_map(|effect| goals::fodder(self.model, effect));
        let second_action =
            rule.consequences.second_action.iter().map(|second_action| Condition::Any(second_action.zone.clone()));
        let enemies = Zone::Pieces(Some(Who::Enemy), self.model.all_kinds());
        let distant = rule.consequences.captures.iter().map(|zone| Condition::Any(zone.clone().and(enemies.clone())));
        fodder.chain(distant).chain(second_action).chain([rule.guard()]).map(|wish| (wish, ends)).collect()
    }

    /// One of a rule's routes that is wanted and free, best from a square that the piece can reach in play.
    pub fn route(&mut self, rule: &Rule, side: Side, is_wanted: impl Fn(&Route) -> bool) -> Option<Route> {
        let routes = &rule.routes[side.index()];
        let likely = self.workshop.reach.of(side, rule.kind);
        self.looks += routes.len() / ROUTES_PER_LOOK;
        // A scan from a random place stops early where most routes will do.
        let start = qigen_dice::index(self.rng, routes.len().max(1));
        let mut free = routes[start..]
            .iter()
            .chain(&routes[..start])
            .filter(|route| !self.locked.contains(route.origin) && is_wanted(route));
        let first = *free.next()?;
        Some([&first].into_iter().chain(free).find(|route| likely.contains(route.origin)).copied().unwrap_or(first))
    }

    /// Empties a route's way, and gives it its screen. Now and then it leaves a piece in the way.
    pub fn open_way(&mut self, route: &Route) {
        route.passed().into_iter().for_each(|square| self.clear(square));
        let blocked = if self.chance(8) { route.clear } else { SquareSet::EMPTY };
        let screens: Vec<SquareSet> = if route.is_multi_hop {
            route.screens.into_iter().map(SquareSet::single).collect()
        } else {
            vec![route.screens]
        };
        for squares in screens.into_iter().chain([blocked]) {
            if let Some(square) = self.pick(squares) {
                let side = self.any_side();
                self.put_one_of(side, self.common_kinds(), square);
            }
        }
    }

    fn add_royals(&mut self) {
        let royals = self.model.royal_kinds();
        for side in Side::BOTH {
            let at_start =
                self.model.diagram.pieces().filter(|(_, piece)| piece.side == side && royals.contains(piece.kind));
            let mut wanted: Vec<Piece> =
                at_start.map(|(_, piece)| piece).take(if self.chance(2) { 1 } else { usize::MAX }).collect();
            if self.model.royal_limit > wanted.len() && self.chance(3) {
                wanted.extend(self.kind_among(royals).map(|kind| Piece::new(side, kind)));
            }
            wanted
                .into_iter()
                .skip(self.royals(side).len())
                .for_each(|piece| self.put_somewhere(piece, SquareSet::ALL));
        }
    }

    fn add_extras(&mut self, extras: usize) {
        let near = self.ends.map_or(SquareSet::ALL, |(origin, target)| {
            let is_near = |square, end| {
                let step = self.model.board.vector(end, square);
                step.files.abs().max(step.ranks.abs()) <= 2
            };
            self.model.board.squares.filter(|square| is_near(square, origin) || is_near(square, target))
        });
        // Conditions count pieces, so a kind often comes several times.
        let mut last = None;
        for _ in 0..extras {
            let side = self.any_side();
            let fresh = self.kind_among(self.common_kinds()).map(|kind| Piece::new(side, kind));
            last = last.filter(|_| extras > 2 && self.chance(2)).or(fresh);
            let region = if self.chance(2) { near } else { SquareSet::ALL };
            last.into_iter().for_each(|piece| self.put_somewhere(piece, region));
        }
    }

    fn fill_stores(&mut self) {
        while self.model.has_hands && self.chance(3) {
            let side = self.any_side();
            self.kind_among(self.common_kinds())
                .into_iter()
                .for_each(|kind| self.add_to_hand(Piece::new(side, kind), 1));
        }
        let model = self.model;
        for (_, label) in model.named_marks().filter(|(_, label)| label.sort == Mark::UntilMoved) {
            if self.chance(2) {
                *self.diagram.extras.labelled_mut(label) = self.diagram.pieces().map(|(square, _)| square).collect();
            }
        }
        for neutral in &model.neutrals {
            while self.chance(2) {
                let square = self.pick(self.empty_squares());
                square.into_iter().for_each(|square| self.diagram.extras.add_neutral(neutral.tag, square));
            }
        }
        let (counters, shared) = (self.model.counters.len(), self.model.shared.len());
        for slot in 0..2 * counters + shared {
            let near = qigen_dice::choose(self.rng, &self.workshop.thresholds).copied().unwrap_or_default();
            let value = near.saturating_add_signed(self.rng.i16(-2..=2));
            match slot.checked_sub(2 * counters) {
                _ if self.chance(3) => {}
                Some(index) => self.diagram.extras.shared[index] = value,
                None => self.diagram.extras.counters[slot / 2][slot % 2] = value,
            }
        }
    }

    /// Keeps the game from being over, unless it may be, and a prohibition from holding after every move.
    fn keep_playable(&mut self, may_end: bool) {
        let (model, side, ends) = (self.model, self.side, self.ends.take());
        for ending in model.endings.iter().filter(|ending| ending.is_final && !may_end) {
            let terms = ending
                .terms
                .iter()
                .filter_map(|term| if let Fact::Position(it) = &term.fact { Some(it.clone()) } else { None });
            let condition = Condition::And(terms.collect());
            for reader in Side::BOTH.into_iter().filter(|_| !condition.looks_ahead()) {
                self.side = reader;
                self.repair(&condition, false);
            }
        }
        self.side = self.diagram.turn;
        for forbid in model.forbids.iter().filter(|forbid| !forbid.looks_ahead && !may_end) {
            self.repair(&forbid.condition, false);
        }
        (self.side, self.ends) = (side, ends);
    }

    /// True once in so many times.
    pub fn chance(&mut self, times: u8) -> bool {
        self.rng.u8(..times) == 0
    }

    pub fn any_side(&mut self) -> Side {
        if self.rng.bool() { Side::First } else { Side::Second }
    }

    pub fn pick(&mut self, squares: SquareSet) -> Option<Square> {
        squares.into_iter().nth(qigen_dice::index(self.rng, squares.len().max(1)))
    }

    /// One of some kinds: one that both games have and that is not royal, if there is any such.
    pub fn kind_among(&mut self, kinds: KindSet) -> Option<Kind> {
        let shared = kinds & self.workshop.shared;
        let best =
            [shared.without(self.model.royal_kinds()), shared, kinds].into_iter().find(|kinds| !kinds.is_empty())?;
        best.iter().nth(qigen_dice::index(self.rng, best.len()))
    }

    fn common_kinds(&self) -> KindSet {
        self.workshop.shared.without(self.model.royal_kinds())
    }

    pub fn royals(&self, side: Side) -> SquareSet {
        let is_royal = |piece: Piece| piece.side == side && self.model.pieces[piece.kind.index()].royal.is_some();
        self.diagram.pieces().filter(|&(_, piece)| is_royal(piece)).map(|(square, _)| square).collect()
    }

    pub fn empty_squares(&self) -> SquareSet {
        let free = self.model.board.squares & !self.locked & !self.diagram.extras.marks[Mark::Neutral as usize];
        free.filter(|square| self.diagram.cells[square.index()].is_none())
    }

    /// The squares on which play can put one of these pieces.
    pub fn likely_squares(&self, side: Side, kinds: KindSet) -> SquareSet {
        self.workshop.reach.of_kinds(side, kinds)
    }

    pub fn add_to_hand(&mut self, piece: Piece, count: i8) {
        if let Some(counts) = self.diagram.extras.hands.get_mut(piece.kind.index()) {
            counts[piece.side.index()] = counts[piece.side.index()].saturating_add_signed(count);
        }
    }

    pub fn put_one_of(&mut self, side: Side, kinds: KindSet, square: Square) {
        let likely: KindSet =
            kinds.iter().filter(|&kind| self.workshop.reach.of(side, kind).contains(square)).collect();
        if let Some(kind) = self.kind_among(if likely.is_empty() { kinds } else { likely }) {
            self.put(Piece::new(side, kind), square);
        }
    }

    pub fn put_somewhere(&mut self, piece: Piece, region: SquareSet) {
        let (empty, likely) = (self.empty_squares(), self.workshop.reach.of(piece.side, piece.kind));
        let squares = [empty & likely & region, empty & likely, empty].into_iter().find(|squares| !squares.is_empty());
        if let Some(square) = self.pick(squares.unwrap_or_default()) {
            self.diagram.cells[square.index()] = Some(piece);
        }
    }

    /// Puts a piece on a square. A royal piece that would be one too many is moved there.
    pub fn put(&mut self, piece: Piece, square: Square) {
        if self.locked.contains(square) || self.diagram.cells[square.index()] == Some(piece) {
            return;
        }
        let royals = self.royals(piece.side);
        if self.model.pieces[piece.kind.index()].royal.is_some() && royals.len() >= self.model.royal_limit {
            let Some(old) = (royals & !self.locked).first() else { return };
            self.take_off(old);
        }
        self.clear(square);
        self.diagram.cells[square.index()] = Some(piece);
    }

    /// Empties a square. A royal piece goes elsewhere.
    pub fn clear(&mut self, square: Square) {
        let piece = self.take_off(square).filter(|piece| self.model.pieces[piece.kind.index()].royal.is_some());
        let locked = self.locked;
        self.locked |= SquareSet::single(square);
        piece.into_iter().for_each(|royal| self.put_somewhere(royal, SquareSet::ALL));
        self.locked = locked;
    }

    pub fn take_off(&mut self, square: Square) -> Option<Piece> {
        if self.locked.contains(square) {
            return None;
        }
        self.diagram.extras.vacate(square);
        self.diagram.cells[square.index()].take()
    }
}
