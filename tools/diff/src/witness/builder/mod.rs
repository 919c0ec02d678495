//! Building a position for some goals: the piece whose rule is meant, the royal pieces, some bystanders, and the hands,
//! marks and counters.
//!
//! The builder first sets up each goal's move, and *locks* its squares so that no later step disturbs them. It then
//! adds the rest at random, and last [repairs](super::repair) the position until the goals' conditions hold.
//!
//! It promises nothing: the position may miss its goals, or be refused by both games. Now and then it spoils its own
//! work on purpose, with a piece in the way or a condition that just fails, since two rules differ at their edges.

mod placing;

use fastrand::Rng;
use qigen_interpreter::Interpreter;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::model::{Condition, Fact, KindSet, Path, Route, Rule, Zone};
use qigen_runtime::internal::{Diagram, Mark, Source, Who};
use qigen_runtime::{Piece, Rules, Side, Square, SquareSet, Variant};

use super::games::Games;
use super::goals::{self, Goal};
use crate::GameId;

/// A bystander is near a move if it is at most so many files and ranks from one of its ends.
const NEAR: i32 = 2;
/// A counter begins at most so far from one of the games' thresholds.
const COUNTER_SPREAD: i16 = 2;
/// The clock begins at most so many plies short of its limit.
const CLOCK_SPREAD: u32 = 2;

/// The origin and the target of the move that conditions are read for, or `None` if there is no such move.
pub(super) type Ends = Option<(Square, Square)>;

/// What all the positions of one game are built from.
pub(super) struct Materials<'a> {
    interpreter: &'a Interpreter,
    variant: &'a Variant,
    /// The squares to which play can bring each piece. A witness is more convincing with its pieces there.
    reach: Reach,
    /// The kinds that the other game has too.
    shared: KindSet,
    /// The numbers near which counters are tried.
    thresholds: Vec<u16>,
}

/// A position in the making.
pub(super) struct Builder<'a> {
    /// The game on the back end that can evaluate any condition.
    pub interpreter: &'a Interpreter,
    /// The same game on its fastest back end, for its moves and attacks.
    pub variant: &'a Variant,
    pub model: &'a Model,
    materials: &'a Materials<'a>,
    pub rng: &'a mut Rng,
    pub diagram: Diagram,
    /// The squares that must stay as they are.
    pub locked: SquareSet,
    /// The side for which conditions are read.
    pub side: Side,
    /// The move for which conditions are read.
    pub ends: Ends,
    /// How often a condition, a zone or a number has been evaluated in the position, which is what takes the time.
    /// Other slow steps count as a few evaluations.
    pub evaluations: usize,
}

/// A condition that the position should meet, with the move for which it is read.
struct Requirement {
    condition: Condition,
    ends: Ends,
}

impl<'a> Materials<'a> {
    pub fn new(games: &Games<'a>, game: GameId, thresholds: Vec<u16>) -> Self {
        let model = games.models[game];
        Self {
            interpreter: games.interpreters[game],
            variant: &games.variants[game],
            reach: Reach::new(model),
            shared: model.kinds().filter(|&kind| games.is_shared(game, kind)).collect(),
            thresholds,
        }
    }
}

impl<'a> Builder<'a> {
    /// An empty board, with a random side to move.
    pub fn new(materials: &'a Materials<'a>, rng: &'a mut Rng) -> Self {
        let interpreter = materials.interpreter;
        let side = if rng.bool() { Side::First } else { Side::Second };
        Self {
            interpreter,
            variant: materials.variant,
            model: interpreter.model(),
            materials,
            rng,
            diagram: Diagram { turn: side, ..Diagram::empty(interpreter.description()) },
            locked: SquareSet::EMPTY,
            side,
            ends: None,
            evaluations: 0,
        }
    }

    /// Aims at the goals, with so many pieces besides those that they need.
    pub fn build(&mut self, goals: &[&Goal], bystanders: usize) {
        let mut requirements = Vec::new();
        for goal in goals {
            requirements.extend(self.set_up_goal(goal));
        }
        self.add_royals();
        self.add_bystanders(bystanders);
        self.fill_hands();
        self.add_marks();
        self.add_neutrals();
        self.set_counters();
        if let Some(limit) = goals.iter().find_map(|goal| goal.clock) {
            self.diagram.clock = limit.saturating_sub(self.rng.u32(..CLOCK_SPREAD + 1));
        }

        // An ending that needs a cycle or the clock is reached only by playing on.
        let may_be_over = goals.iter().any(|goal| goal.ends_game && !goal.needs_cycle && goal.clock.is_none());
        // The repairs may undo each other, so what matters most comes last.
        if !may_be_over {
            self.keep_playable();
        }
        self.meet(&requirements);
        self.spoil_sometimes(&requirements);
        // The search reads `ends` afterwards, to try the moves from that origin first.
        self.ends = requirements.first().and_then(|requirement| requirement.ends);
        if self.one_in(2) && !may_be_over {
            self.keep_playable();
        }
        // No game accepts a position in which the side that has just moved is in check.
        self.repair(&Condition::in_check(Who::Fixed(!self.diagram.turn)), false);
    }

    /// Sets up a move for a goal, if it calls for one. Returns the conditions that are still to be met.
    fn set_up_goal(&mut self, goal: &Goal) -> Vec<Requirement> {
        let wants_some_move = goal.follows_move && !goal.needs_cycle && self.one_in(2);
        let rules = if goal.rules.is_empty() && wants_some_move { &self.model.strands } else { &goal.rules };
        let mut requirements = Vec::new();
        if let Some(rule) = qigen_dice::choose(self.rng, rules) {
            requirements = self.set_up_move(rule);
        } else if goal.ends_game || goal.needs_cycle {
            // An ending is read for each side, whichever is to move.
            self.diagram.turn = self.any_side();
        }
        requirements.push(Requirement { condition: goal.condition.clone(), ends: self.ends });
        requirements
    }

    /// Sets up a move by a rule, if it has a free route. Returns the conditions that are still to be met for it.
    fn set_up_move(&mut self, rule: &Rule) -> Vec<Requirement> {
        // Only the other side may have this move. The sides can be swapped until a move has been set up.
        if rule.routes[self.side.index()].is_empty() && self.ends.is_none() {
            self.side = !self.side;
            self.diagram.turn = self.side;
        }
        let Some(route) = self.pick_route(rule, self.side, |_| true) else { return Vec::new() };
        let piece = Piece::new(self.side, rule.kind);
        match rule.path {
            Path::Drop if rule.consequences.is_supplied => {}
            Path::Drop => self.add_to_hand(piece, 1),
            Path::Legs(_) | Path::Jump | Path::Borrowed(_) | Path::Stay => self.put(piece, route.origin),
        }
        self.fill_target(rule, &route);
        self.open_way(&route);
        self.locked |= SquareSet::single(route.origin) | route.passed();
        // Now and then the conditions are left free to decide what stands on the target.
        let is_plain = rule.guard() == Condition::Always(true) && rule.consequences.effects.is_empty();
        if is_plain || self.one_in(2) {
            self.locked |= SquareSet::single(route.target);
        }
        for second_piece in rule.consequences.second_action.iter().flat_map(|action| &action.second_pieces) {
            if let (Source::Hand, Some(kind)) = (second_piece.source, second_piece.kind) {
                self.add_to_hand(Piece::new(self.side, kind), 1);
            }
        }
        let ends = Some((route.origin, route.target));
        self.ends = self.ends.or(ends);
        self.conditions_of(rule).into_iter().map(|condition| Requirement { condition, ends }).collect()
    }

    /// Puts a partner or a victim on a move's target if the rule needs one, and sometimes if it does not.
    fn fill_target(&mut self, rule: &Rule, route: &Route) {
        let side = self.side;
        let all = self.model.all_kinds();
        let royals = self.model.royal_kinds();
        let victims = rule.takes(all);
        // A rule that takes nothing is seldom given a victim, only to see that the other game's does not take it
        // either.
        let victim_odds = if victims.is_empty() { 8 } else { 2 };
        if let Some(partner_move) = rule.consequences.partner_move {
            self.put_one_of(side, partner_move.partners, route.target);
        } else if !(victims & royals).is_empty() && self.one_in(6) {
            // Then the rule shows in check, and in the replies to it.
            self.put_one_of(!side, victims & royals, route.target);
            self.diagram.turn = !side;
        } else if !rule.is_quiet() || self.one_in(victim_odds) && route.origin != route.target {
            let kinds = if victims.is_empty() || self.one_in(4) { all } else { victims };
            self.put_one_of(!side, kinds.without(royals), route.target);
        }
    }

    /// What must hold for a move by a rule to be legal and to do all that it can. The guard matters most, so it is
    /// last.
    fn conditions_of(&self, rule: &Rule) -> Vec<Condition> {
        let consequences = &rule.consequences;
        let mut conditions: Vec<Condition> =
            consequences.effects.iter().filter_map(|effect| goals::precondition(self.model, effect)).collect();
        if let Some(zone) = &consequences.captures {
            let enemies = Zone::Pieces(Some(Who::Enemy), self.model.all_kinds());
            conditions.push(Condition::Any(zone.clone().and(enemies)));
        }
        if let Some(action) = &consequences.second_action {
            conditions.push(Condition::Any(action.zone.clone()));
        }
        conditions.push(rule.guard());
        conditions
    }

    /// Gives each side the royal pieces that it starts with or just the first, and sometimes one more if it may have
    /// that.
    fn add_royals(&mut self) {
        let royals = self.model.royal_kinds();
        for side in Side::BOTH {
            let at_start = self.model.diagram.pieces().map(|(_, piece)| piece);
            let mut wanted: Vec<Piece> =
                at_start.filter(|piece| piece.side == side && royals.contains(piece.kind)).collect();
            if self.one_in(2) {
                wanted.truncate(1);
            }
            if self.model.royal_limit > wanted.len() && self.one_in(3) {
                wanted.extend(self.kind_among(royals).map(|kind| Piece::new(side, kind)));
            }
            let present = self.royals(side).len();
            for piece in wanted.into_iter().skip(present) {
                self.put_somewhere(piece, SquareSet::ALL);
            }
        }
    }

    /// Adds so many random pieces, about half of them near the move that was set up.
    fn add_bystanders(&mut self, count: usize) {
        let board = self.model.board;
        let is_near = |square, end| {
            let step = board.vector(end, square);
            step.files.abs().max(step.ranks.abs()) <= NEAR
        };
        let near = self.ends.map_or(SquareSet::ALL, |(origin, target)| {
            board.squares.filter(|square| is_near(square, origin) || is_near(square, target))
        });
        let mut piece = None;
        for _ in 0..count {
            let fresh = self.any_common_piece();
            // Conditions count pieces, so in a crowd the same piece often comes several times.
            let repeats = piece.is_some() && count > 2 && self.one_in(2);
            if !repeats {
                piece = fresh;
            }
            let region = if self.one_in(2) { near } else { SquareSet::ALL };
            if let Some(piece) = piece {
                self.put_somewhere(piece, region);
            }
        }
    }

    fn fill_hands(&mut self) {
        while self.model.has_hands && self.one_in(3) {
            if let Some(piece) = self.any_common_piece() {
                self.add_to_hand(piece, 1);
            }
        }
    }

    /// Gives each mark that lasts until a piece moves to all the pieces, or to none.
    fn add_marks(&mut self) {
        for (_, label) in self.model.named_marks() {
            if label.sort == Mark::UntilMoved && self.one_in(2) {
                *self.diagram.extras.labelled_mut(label) = self.diagram.pieces().map(|(square, _)| square).collect();
            }
        }
    }

    fn add_neutrals(&mut self) {
        for neutral in &self.model.neutrals {
            while self.one_in(2) {
                if let Some(square) = self.pick(self.empty_squares()) {
                    self.diagram.extras.add_neutral(neutral.tag, square);
                }
            }
        }
    }

    fn set_counters(&mut self) {
        for index in 0..self.model.counters.len() {
            for side in Side::BOTH {
                if let Some(value) = self.counter_value() {
                    self.diagram.extras.counters[index][side.index()] = value;
                }
            }
        }
        for index in 0..self.model.shared.len() {
            if let Some(value) = self.counter_value() {
                self.diagram.extras.shared[index] = value;
            }
        }
    }

    /// A random value near a threshold, or sometimes `None`, to leave a counter as it is.
    fn counter_value(&mut self) -> Option<u16> {
        let threshold = qigen_dice::choose(self.rng, &self.materials.thresholds).copied().unwrap_or_default();
        let value = threshold.saturating_add_signed(self.rng.i16(-COUNTER_SPREAD..=COUNTER_SPREAD));
        if self.one_in(3) { None } else { Some(value) }
    }

    /// Repairs the position for each requirement, in two passes, since a later repair may undo an earlier one.
    fn meet(&mut self, requirements: &[Requirement]) {
        for requirement in requirements.iter().chain(requirements) {
            self.ends = requirement.ends;
            self.repair(&requirement.condition, true);
        }
    }

    /// Sometimes flips one atom of one requirement. A condition that only just fails tells as much as one that just
    /// holds.
    fn spoil_sometimes(&mut self, requirements: &[Requirement]) {
        let mut atoms: Vec<(&Condition, Ends)> = Vec::new();
        for requirement in requirements {
            atoms.extend(requirement.condition.atoms().into_iter().map(|atom| (atom, requirement.ends)));
        }
        if let Some(&(atom, ends)) = qigen_dice::choose(self.rng, &atoms)
            && self.one_in(3)
        {
            self.ends = ends;
            self.flip(atom);
        }
    }

    /// Keeps the game from being over, and a prohibition from holding after every move.
    fn keep_playable(&mut self) {
        let model = self.model;
        let saved_side = self.side;
        let saved_ends = self.ends.take();
        for ending in model.endings.iter().filter(|ending| ending.is_final) {
            let facts = ending.terms.iter().map(|term| &term.fact);
            let of_position = facts.filter_map(|fact| if let Fact::Position(it) = fact { Some(it) } else { None });
            let condition = Condition::And(of_position.cloned().collect());
            // A query about which moves there are is slow to answer, and has no repair that makes it false.
            if !condition.looks_ahead() {
                for side in Side::BOTH {
                    self.side = side;
                    self.repair(&condition, false);
                }
            }
        }
        self.side = self.diagram.turn;
        for forbid in model.forbids.iter().filter(|forbid| !forbid.looks_ahead) {
            self.repair(&forbid.condition, false);
        }
        self.side = saved_side;
        self.ends = saved_ends;
    }
}
