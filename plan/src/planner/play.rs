//! Lowering what moves do: the actions, the effects, and the memory.

use qigen_rules_dsl::model::{self, Condition, Counter, Destination, PartnerMove};
use qigen_runtime::internal::{Effect, Who};

use super::Planner;
use super::expr::intersection;
use super::groups::rules_by_action;
use super::legality::Analysis;
use super::parts::{Demand, drafts};
use crate::{
    Action, After, Change, DeferredRule, Landings, Memory, Movement, Named, Play, RememberedTest, RuleMoves, Set,
    Travel,
};

impl Planner<'_> {
    pub(super) fn actions(&mut self, analysis: &Analysis) -> Vec<Action> {
        let model = self.model;
        let by_rule: Vec<Named<Movement>> =
            model.rules.iter().map(|rule| self.movement(&drafts(model, [rule]), Demand::Seldom)).collect();
        let action = |(action, rules): (&model::Action, Vec<usize>)| {
            let name = self.action_name(action, &rules);
            self.store.serve(&name);
            let rule_moves = rules.into_iter().map(|rule| RuleMoves { rule, movement: by_rule[rule].clone() });
            Action {
                name,
                effect: self.effect(action),
                travel: travel(action),
                captures: action.consequences.captures.as_ref().map(|zone| self.set(zone)),
                changes: self.changes(&action.consequences.effects),
                deferred_rules: action
                    .consequences
                    .deferred_rules
                    .iter()
                    .map(|deferred_rule| self.deferred_rule(deferred_rule))
                    .collect(),
                has_fast_path: self.has_fast_path(action),
                removes: action.consequences.removes(),
                asks_for_victim: action.consequences.asks_for_victim(),
                needs_safe_path: action.consequences.safely,
                second_action: action
                    .consequences
                    .second_action
                    .as_ref()
                    .map(|second_action| self.second_action(analysis, action, second_action)),
                rule_moves: rule_moves.filter(|moves| !moves.movement.is_empty()).collect(),
            }
        };
        model.actions.iter().zip(rules_by_action(model)).map(action).collect()
    }

    pub(super) fn play(&mut self) -> Play {
        let model = self.model;
        let held_kinds = model.kinds().filter(|_| model.has_hands);
        let afters = model.afters.iter().map(|after| {
            self.store.serve(&after.name);
            After { name: after.name.clone(), test: self.test(&after.condition), changes: self.changes(&after.effects) }
        });
        Play {
            afters: afters.collect(),
            in_hand: held_kinds.map(|kind| [false, true].map(|is_changed| model.in_hand(kind, is_changed))).collect(),
            capture_resets_clock: model.clock.captures,
            counts_moves: model.has_long_turns,
            clock_test: self.test_of_moves("clock", &model.clock),
            memory: (model.memory.bits > 0).then(|| self.memory()),
        }
    }

    fn has_fast_path(&self, action: &model::Action) -> bool {
        let (model, consequences) = (self.model, &action.consequences);
        let needs_capture =
            |after: &model::After| after.condition.clone().into_conjuncts().contains(&Condition::Captured);
        let follows_nothing = model.afters.iter().all(needs_capture)
            && model.clock.test == Condition::Always(false)
            && !model.has_long_turns;
        let stays_as_it_is = action.lands() == action.kind && !model.leaves_changed(action);
        let only_travels = consequences.captures.is_none()
            && consequences.effects.is_empty()
            && consequences.deferred_rules.is_empty();
        follows_nothing && stays_as_it_is && only_travels && !action.drops && travel(action) == Travel::Plain
    }

    fn action_name(&self, action: &model::Action, rules: &[usize]) -> String {
        let kind = self.model.kind_name(action.kind);
        let rule = rules.first().map_or("", |&rule| self.model.rules[rule].name());
        match action.becomes {
            Some(becomes) => format!("{kind} {rule} as {}", self.model.kind_name(becomes)),
            None => format!("{kind} {rule}"),
        }
    }

    fn effect(&self, action: &model::Action) -> Effect {
        Effect {
            kind: action.kind,
            lands: action.lands(),
            drops: action.drops,
            is_supplied: action.consequences.is_supplied,
            changes: self.model.leaves_changed(action),
            keeps: action.consequences.keeps,
            resets_clock: action.resets_clock,
            memory: action.memory,
        }
    }

    fn deferred_rule(&mut self, deferred_rule: &model::DeferredRule) -> DeferredRule {
        DeferredRule {
            name: self.model.written[deferred_rule.source].syntax.name.text.clone(),
            test: self.test(&deferred_rule.condition),
            keeps: deferred_rule.keeps,
            memory: self.model.memory.of_rules(&[deferred_rule.source]),
            changes: self.changes(&deferred_rule.effects),
        }
    }

    fn changes(&mut self, effects: &[model::Effect]) -> Vec<Change> {
        effects.iter().map(|effect| self.change(effect)).collect()
    }

    fn change(&mut self, effect: &model::Effect) -> Change {
        match effect {
            model::Effect::Removes(zone) => Change::Remove(self.set(zone)),
            model::Effect::Converts(zone) => Change::Convert(self.set(zone)),
            model::Effect::Gives(zone) => {
                let commoners = self.model.all_kinds().without(self.model.royal_kinds());
                Change::Give(intersection([Set::Pieces(self.pieces(Some(Who::Own), commoners)), self.set(zone)]))
            }
            model::Effect::Places(newcomer, zone) => Change::Place(*newcomer, self.set(zone)),
            model::Effect::Sends(pieces, Destination::Zone(room)) => Change::SendTo(self.set(pieces), self.set(room)),
            model::Effect::Sends(pieces, Destination::Step(map)) => {
                Change::SendBy(self.set(pieces), self.table_of(map))
            }
            model::Effect::Returns(room) => Change::Return(self.set(room)),
            model::Effect::Marks(mark, zone) => Change::Mark(*mark, self.set(zone)),
            model::Effect::Unmarks(mark, zone) => Change::Unmark(*mark, self.set(zone)),
            model::Effect::Sets(Counter::PerSide(index), value) => Change::SetCounter(*index, self.number(value)),
            model::Effect::Sets(Counter::Shared(index), value) => Change::SetSharedCounter(*index, self.number(value)),
            model::Effect::MovesAgain => Change::MoveAgain,
            model::Effect::ByVictim(cases) => {
                Change::ByVictim(cases.iter().map(|(kinds, effect)| (*kinds, self.change(effect))).collect())
            }
        }
    }

    /// The bits for the rules that were played are in each action's effect.
    fn memory(&mut self) -> Memory {
        self.store.serve("memory");
        let mut memory = Memory { capture_bit: None, remembered_tests: Vec::new() };
        for &(ref condition, bit) in &self.model.memory.entries {
            if *condition == Condition::Captured {
                memory.capture_bit = Some(bit);
            } else if let Condition::Was(earlier) = condition {
                memory.remembered_tests.push(RememberedTest {
                    test: self.test(earlier),
                    bit,
                    is_mutual: earlier.is_mutual(),
                });
            }
        }
        memory
    }
}

fn travel(action: &model::Action) -> Travel {
    match action.consequences.partner_move {
        _ if action.consequences.is_supplied => Travel::Supply,
        Some(partner_move) => Travel::WithPartner(landings(partner_move)),
        None => Travel::Plain,
    }
}

pub(super) fn landings(partner_move: PartnerMove) -> Landings {
    let [piece, partner] = partner_move.landings;
    Landings { piece, partner }
}
