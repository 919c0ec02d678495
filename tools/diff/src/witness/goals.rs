//! What a position must have for one rule of a game to come into play.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{
    Clause, Condition, Effect, Fact, Limit, MoveSet, Need, Number, OnRule, Rule, Visitor, WrittenId, Zone,
};
use qigen_runtime::Side;
use qigen_runtime::internal::{SCALE, Who};
use qigen_sort::Order;

use crate::{Pair, own_routes};
use qigen_meaning::Subject;

#[derive(Clone)]
pub(super) struct Goal {
    /// One of these is to be playable, with its conditions met. If there are none, any move will do.
    pub rules: Vec<Rule>,
    pub condition: Condition,
    /// Whether the condition is to hold after the move, so that the side for which it is read is not the one to move.
    pub follows_move: bool,
    /// Whether it is an ending, so that the game may be over.
    pub ends_game: bool,
    pub clock: Option<u32>,
    pub needs_cycle: bool,
}

/// The goals of the things that differ, in one game.
pub(super) fn of_changes(model: &Model, game: usize, pairs: &[Pair], reordered: &[(usize, Subject)]) -> Vec<Goal> {
    let mut goals = Vec::new();
    for pair in pairs {
        let Some(mut goal) = pair[game].as_ref().and_then(|entry| Goal::of(model, &entry.subject)) else { continue };
        // Where the paths differ, only the routes that the other game lacks are of interest.
        let routes = Side::BOTH.map(|side| own_routes(pair, game, side));
        if routes.iter().any(|routes| !routes.is_empty()) {
            for rule in &mut goal.rules {
                for (all, own) in rule.routes.iter_mut().zip(&routes) {
                    *all = all.iter().copied().filter(|route| own.binary_search(route).is_ok()).collect();
                }
            }
            goal.rules.retain(|rule| rule.routes.iter().any(|routes| !routes.is_empty()));
        }
        goals.push(goal);
    }
    goals.extend(
        reordered.iter().filter(|(owner, _)| *owner == game).filter_map(|(_, subject)| Goal::of(model, subject)),
    );
    goals
}

/// The goals of all of a game's rules. A change may show only through another rule, as a counter does through an ending.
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
    fn of(model: &Model, subject: &Subject) -> Option<Self> {
        let blank = Self {
            rules: Vec::new(),
            condition: Condition::Always(true),
            follows_move: false,
            ends_game: false,
            clock: None,
            needs_cycle: false,
        };
        let after_move = |condition: &Condition| Self {
            rules: named_rules(model, condition),
            condition: condition.clone(),
            follows_move: true,
            ..blank.clone()
        };
        Some(match subject {
            Subject::Layout => return None,
            Subject::Piece(kind) => match &model.pieces[kind.index()].royal {
                Some(royal) => Self {
                    condition: Condition::all([royal.condition.clone(), Condition::in_check(Who::Own)]),
                    ..blank
                },
                None => Self { rules: model.strands_of(*kind).cloned().collect(), ..blank },
            },
            Subject::Bases(_, bases) => {
                let is_meant = |strand: &&Rule| bases.iter().any(|&base| model.bases[base].sources == strand.sources);
                Self { rules: model.strands.iter().filter(is_meant).cloned().collect(), ..blank }
            }
            Subject::OnRule(_, index) => Self { rules: on_rule_moves(model, *index), ..blank },
            Subject::LimitRule(_, index) => Self { rules: refused_moves(model, *index), ..blank },
            Subject::Forbid(index) => after_move(&model.forbids[*index].condition),
            Subject::After(index) => after_move(&model.afters[*index].condition),
            Subject::Compel(index) => Self { rules: rules_of_set(model, &model.compels[*index].1), ..blank },
            Subject::Threat(index) => {
                let threat = &model.threats[*index];
                let attack = Zone::attacking(threat.attackers.clone(), threat.victims.clone());
                Self { condition: Condition::Any(attack), follows_move: true, needs_cycle: true, ..blank }
            }
            Subject::Ending(index) => {
                let mut goal = Self { ends_game: true, ..blank };
                let mut conditions = Vec::new();
                for term in &model.endings[*index].terms {
                    goal.needs_cycle |= !matches!(term.fact, Fact::Position(_) | Fact::Clock { .. });
                    conditions.extend(match &term.fact {
                        Fact::Position(condition) => Some(condition.clone()),
                        Fact::Checking(who) => Some(Condition::in_check(who.opponent())),
                        Fact::Throughout(_, condition) => Some(condition.clone()),
                        Fact::Chasing { who, victims, .. } => {
                            let attackers = Zone::Pieces(Some(*who), model.all_kinds().without(model.royal_kinds()));
                            Some(Condition::Any(Zone::attacking(attackers, victims.clone())))
                        }
                        Fact::Shuttles { pieces, .. } => Some(Condition::Any(pieces.clone())),
                        Fact::Clock { plies, .. } => goal.clock.replace(*plies).and(None),
                        Fact::Repeated(_) => None,
                    });
                }
                goal.condition = Condition::all(conditions);
                goal.rules = if goal.clock.is_some() {
                    rules_of_set(model, &model.clock)
                } else {
                    named_rules(model, &goal.condition)
                };
                goal
            }
        })
    }
}

/// The moves for which an `on` rule holds, with its effects.
fn on_rule_moves(model: &Model, index: usize) -> Vec<Rule> {
    let on_rule = &model.on_rules[index];
    let with_effects = |mut rule: Rule| {
        rule.consequences.effects.extend(on_rule.consequences.effects.iter().cloned());
        rule.consequences.second_action =
            rule.consequences.second_action.or_else(|| on_rule.consequences.second_action.clone());
        rule
    };
    on_rule.hosts.iter().flat_map(|host| on_rule.narrowed_strands(model, host)).map(with_effects).collect()
}

/// The moves that a `limits` rule is about: as they are, and as each of its clauses refuses them.
fn refused_moves(model: &Model, index: usize) -> Vec<Rule> {
    let (limit, mut rules) = (&model.limit_rules[index], Vec::new());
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

fn rules_of_set(model: &Model, moves: &MoveSet) -> Vec<Rule> {
    let played = Condition::Played(moves.rules.clone());
    named_rules(
        model,
        &Condition::Or(
            [played, moves.others.clone()].into_iter().chain(moves.captures.then_some(Condition::Captured)).collect(),
        ),
    )
}

/// The rules that a condition asks about as earlier moves.
fn named_rules(model: &Model, condition: &Condition) -> Vec<Rule> {
    /// Enough to draw from.
    const MAX_RULES: usize = 32;
    #[derive(Default)]
    struct Names(Vec<WrittenId>, bool);
    impl Visitor for Names {
        fn condition(&mut self, condition: &Condition) {
            if let Condition::Played(rules) = condition {
                self.0.extend(rules);
            }
            self.1 |= *condition == Condition::Captured;
        }
    }
    let mut names = Names::default();
    condition.visit(&mut names);
    let Names(sources, captures) = names;
    let is_named = |base: &&Rule| {
        sources.contains(&base.sources[0])
            || captures && (base.consequences.captures.is_some() || !base.takes(model.all_kinds()).is_empty())
    };
    let on_rules = (0..model.on_rules.len()).filter(|&index| sources.contains(&model.on_rules[index].source));
    model
        .strands
        .iter()
        .filter(is_named)
        .cloned()
        .chain(on_rules.flat_map(|index| on_rule_moves(model, index)))
        .take(MAX_RULES)
        .collect()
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

/// What must stand somewhere for an effect to act.
pub(super) fn fodder(model: &Model, effect: &Effect) -> Option<Condition> {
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
