//! What a position must have for one rule of a game to come into play.
//!
//! A rule of movement needs its move to be playable. A prohibition or an ending needs its condition to hold, and often
//! a certain move before that: `forbid mating-drop: pawn's drop and enemy no moves` gives the goal of a pawn's drop, in
//! a position where the enemy has no move.

use qigen_meaning::Subject;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{
    Clause, Condition, Effect, Ending, Fact, Limit, MoveSet, Need, Number, OnRule, Rule, Visitor, WrittenId, Zone,
};
use qigen_runtime::Side;
use qigen_runtime::internal::{SCALE, Who};
use qigen_sort::Order;

use crate::GameId;
use crate::pairs::{Pair, Reordering, own_routes};

/// The most rules that a goal takes from those that a condition names. So many are enough to draw from.
const MAX_NAMED_RULES: usize = 32;

/// What the builder aims at for one rule.
#[derive(Clone)]
pub(super) struct Goal {
    /// One of these is to be playable, with its conditions met. If there are none, any move will do.
    pub rules: Vec<Rule>,
    /// What is to hold besides.
    pub condition: Condition,
    /// Whether the condition is read after a move, so that it may help to set one up even if `rules` is empty.
    pub follows_move: bool,
    /// Whether the rule is an ending, so that the game may be over.
    pub ends_game: bool,
    /// The number of plies at which the clock brings the rule into play, if it does.
    pub clock: Option<u32>,
    /// Whether the rule comes into play only when moves are repeated.
    pub needs_cycle: bool,
}

/// The goals of the things that differ, in one game.
pub(super) fn of_changes(model: &Model, game: GameId, pairs: &[Pair], reorderings: &[Reordering]) -> Vec<Goal> {
    let mut goals = Vec::new();
    for pair in pairs {
        if let Some(entry) = &pair[game]
            && let Some(mut goal) = Goal::of(model, &entry.subject)
        {
            goal.narrow_to_own_routes(pair, game);
            goals.push(goal);
        }
    }
    let reordered = reorderings.iter().flat_map(|reordering| &reordering.subjects[game]);
    goals.extend(reordered.filter_map(|subject| Goal::of(model, subject)));
    goals
}

/// The goals of all of a game's rules. A change may show only through another rule, as a counter does through an
/// ending.
pub(super) fn of_game(model: &Model) -> Vec<Goal> {
    let bases = model.bases.iter().enumerate().map(|(index, base)| Subject::Bases(base.kind, vec![index]));
    let on_rules = model.on_rules.iter().enumerate().map(|(index, on_rule)| Subject::OnRule(on_rule.kind, index));
    let moves: Vec<Goal> = bases.chain(on_rules).filter_map(|subject| Goal::of(model, &subject)).collect();
    let judges = (0..model.forbids.len())
        .map(Subject::Forbid)
        .chain((0..model.compels.len()).map(Subject::Compel))
        .chain((0..model.afters.len()).map(Subject::After))
        .chain((0..model.endings.len()).map(Subject::Ending));
    let judges: Vec<Goal> = judges.filter_map(|subject| Goal::of(model, &subject)).collect();
    // The few rules that judge are drawn about as often as the many that move.
    let repeated = judges.iter().cycle().take(judges.len().max(moves.len())).cloned();
    repeated.chain(moves).collect()
}

impl Goal {
    /// The goal that any position meets.
    const ANY: Self = Self {
        rules: Vec::new(),
        condition: Condition::Always(true),
        follows_move: false,
        ends_game: false,
        clock: None,
        needs_cycle: false,
    };

    /// The goal of one part of a model, or `None` if that part is no rule of play.
    fn of(model: &Model, subject: &Subject) -> Option<Self> {
        Some(match subject {
            Subject::Layout => return None,
            Subject::Piece(kind) => match &model.pieces[kind.index()].royal {
                Some(royal) => Self {
                    condition: Condition::all([royal.condition.clone(), Condition::in_check(Who::Own)]),
                    ..Self::ANY
                },
                None => Self::of_moves(model.strands_of(*kind).cloned().collect()),
            },
            Subject::Bases(_, bases) => {
                let is_meant = |strand: &&Rule| bases.iter().any(|&base| model.bases[base].sources == strand.sources);
                Self::of_moves(model.strands.iter().filter(is_meant).cloned().collect())
            }
            Subject::OnRule(_, index) => Self::of_moves(on_rule_moves(model, &model.on_rules[*index])),
            Subject::LimitRule(_, index) => Self::of_moves(limited_moves(model, &model.limit_rules[*index])),
            Subject::Forbid(index) => Self::after_move(model, &model.forbids[*index].condition),
            Subject::After(index) => Self::after_move(model, &model.afters[*index].condition),
            Subject::Compel(index) => {
                let (_, compelled) = &model.compels[*index];
                Self::of_moves(rules_of_set(model, compelled))
            }
            Subject::Threat(index) => {
                let threat = &model.threats[*index];
                let attack = Zone::attacking(threat.attackers.clone(), threat.victims.clone());
                Self { condition: Condition::Any(attack), follows_move: true, needs_cycle: true, ..Self::ANY }
            }
            Subject::Ending(index) => Self::of_ending(model, &model.endings[*index]),
        })
    }

    /// The goal that a move by one of some rules is playable.
    fn of_moves(rules: Vec<Rule>) -> Self {
        Self { rules, ..Self::ANY }
    }

    /// The goal that a condition holds after a move, which is by a rule that it names if it names any.
    fn after_move(model: &Model, condition: &Condition) -> Self {
        Self { rules: named_rules(model, condition), condition: condition.clone(), follows_move: true, ..Self::ANY }
    }

    /// The goal of an ending. Of a term about the whole cycle, it asks that it holds once: one check, or one attack.
    fn of_ending(model: &Model, ending: &Ending) -> Self {
        let mut conditions = Vec::new();
        let mut clock = None;
        for term in &ending.terms {
            match &term.fact {
                Fact::Position(condition) => conditions.push(condition.clone()),
                Fact::Checking(who) => conditions.push(Condition::in_check(who.opponent())),
                Fact::Throughout(_, condition) => conditions.push(condition.clone()),
                Fact::Chasing { who, victims, .. } => {
                    let attackers = Zone::Pieces(Some(*who), model.all_kinds().without(model.royal_kinds()));
                    conditions.push(Condition::Any(Zone::attacking(attackers, victims.clone())));
                }
                Fact::Shuttles { pieces, .. } => conditions.push(Condition::Any(pieces.clone())),
                Fact::Clock { plies, .. } => clock = Some(*plies),
                Fact::Repeated(_) => {}
            }
        }
        let needs_cycle = ending.terms.iter().any(|term| !matches!(term.fact, Fact::Position(_) | Fact::Clock { .. }));
        let condition = Condition::all(conditions);
        // The games may differ in which moves reset the clock.
        let rules = if clock.is_some() { rules_of_set(model, &model.clock) } else { named_rules(model, &condition) };
        Self { rules, condition, follows_move: false, ends_game: true, clock, needs_cycle }
    }

    /// Keeps only the routes that the other game's move lacks, if there are any such.
    fn narrow_to_own_routes(&mut self, pair: &Pair, game: GameId) {
        let own = Side::BOTH.map(|side| own_routes(pair, game, side));
        if own.iter().all(Vec::is_empty) {
            return;
        }
        for rule in &mut self.rules {
            for (routes, own) in rule.routes.iter_mut().zip(&own) {
                *routes = routes.iter().copied().filter(|route| own.binary_search(route).is_ok()).collect();
            }
        }
        self.rules.retain(|rule| rule.routes.iter().any(|routes| !routes.is_empty()));
    }
}

/// The moves for which an `on` rule holds, with its effects.
fn on_rule_moves(model: &Model, on_rule: &OnRule) -> Vec<Rule> {
    let with_effects = |mut rule: Rule| {
        rule.consequences.effects.extend(on_rule.consequences.effects.iter().cloned());
        rule.consequences.second_action =
            rule.consequences.second_action.or_else(|| on_rule.consequences.second_action.clone());
        rule
    };
    on_rule.hosts.iter().flat_map(|host| on_rule.narrowed_strands(model, host)).map(with_effects).collect()
}

/// The moves that a `limits` rule is about: as they are, and as each of its clauses refuses them.
fn limited_moves(model: &Model, limit: &OnRule) -> Vec<Rule> {
    let mut rules = Vec::new();
    for host in &limit.hosts {
        let mut rule = model.bases[host.base].clone();
        rule.clauses.extend(host.narrowing.clone());
        for clause in &limit.clauses {
            let limits = if let Some(condition) = clause.limit.as_condition() {
                vec![Limit::If(condition.negated())]
            } else if let Limit::Takes(kinds) = clause.limit {
                vec![Limit::Capture, Limit::Takes(model.all_kinds().without(kinds))]
            } else {
                continue;
            };
            let clauses = limits.into_iter().map(|limit| Clause { span: clause.span, limit }).collect();
            let refusing = OnRule { clauses, ..limit.clone() };
            rules.push(refusing.narrowed(model, host));
        }
        rules.push(rule);
    }
    rules
}

/// Some rules whose moves may be in a set of moves.
fn rules_of_set(model: &Model, moves: &MoveSet) -> Vec<Rule> {
    let mut alternatives = vec![Condition::Played(moves.rules.clone()), moves.others.clone()];
    if moves.captures {
        alternatives.push(Condition::Captured);
    }
    named_rules(model, &Condition::Or(alternatives))
}

/// Some of the rules that a condition asks about as earlier moves, by their names or as captures.
fn named_rules(model: &Model, condition: &Condition) -> Vec<Rule> {
    #[derive(Default)]
    struct Named {
        sources: Vec<WrittenId>,
        captures: bool,
    }
    impl Visitor for Named {
        fn condition(&mut self, condition: &Condition) {
            if let Condition::Played(rules) = condition {
                self.sources.extend(rules);
            }
            self.captures |= *condition == Condition::Captured;
        }
    }
    let mut named = Named::default();
    condition.visit(&mut named);
    let may_capture = |rule: &Rule| rule.consequences.captures.is_some() || !rule.takes(model.all_kinds()).is_empty();
    let is_named = |rule: &&Rule| named.sources.contains(&rule.path_source()) || named.captures && may_capture(rule);
    let with_paths = model.strands.iter().filter(is_named).cloned();
    let on_rules = model.on_rules.iter().filter(|on_rule| named.sources.contains(&on_rule.source));
    with_paths.chain(on_rules.flat_map(|on_rule| on_rule_moves(model, on_rule))).take(MAX_NAMED_RULES).collect()
}

/// The whole numbers that a game compares with anything, or sets a counter to. A counter is best tried near one.
pub(super) fn thresholds(model: &Model) -> Vec<u16> {
    struct Constants(Vec<u16>);
    impl Visitor for Constants {
        fn number(&mut self, number: &Number) {
            if let Number::Fixed([value, _]) = number {
                self.0.extend(u16::try_from(value / SCALE));
            }
        }
    }
    let mut constants = Constants(model.counters.iter().map(|&(_, first)| first).chain([0, 1]).collect());
    model.visit(&mut constants);
    constants.0.order();
    constants.0.dedup();
    constants.0
}

/// What must stand somewhere for an effect to have something to act on. `None` means that it needs nothing.
pub(super) fn precondition(model: &Model, effect: &Effect) -> Option<Condition> {
    let pieces = |whose| Zone::Pieces(whose, model.all_kinds());
    if let Effect::ByVictim(_) = effect {
        return Some(Condition::Any(Zone::Target.and(pieces(Some(Who::Enemy)))));
    }
    let (zone, need) = effect.site()?;
    let wanted = match need {
        // A capture shows in more ways than the loss of an own piece does.
        Need::Piece if effect.may_capture() => pieces(Some(Who::Enemy)),
        Need::Piece => pieces(None),
        Need::Enemy => pieces(Some(Who::Enemy)),
        Need::OwnCommoner => pieces(Some(Who::Own)),
        Need::Mark(mark) => Zone::Marked(mark, Who::Own),
        Need::Empty | Need::Bearer(_) => Zone::Fixed([model.board.squares; 2]),
    };
    Some(Condition::Any(Zone::And(Box::new(zone.clone()), Box::new(wanted))))
}
