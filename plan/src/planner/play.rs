//! Lowers what moves do: the actions, the effects, and the memory.
//!
//! A new effect of the language needs an arm in [`Planner::change`].

use qigen_rules_dsl::model::{self, Condition, Counter, Destination, PartnerMove};
use qigen_runtime::internal::{Effect, Who};

use super::Planner;
use super::expr::intersection;
use super::groups::rules_by_action;
use super::legality::Analysis;
use super::parts::{Frequency, drafts};
use crate::{
    Action, After, Change, DeferredRule, Landings, Memory, Movement, Named, Play, RememberedTest, RuleMoves, Set,
    Travel,
};

impl Planner<'_> {
    /// The model's actions, in order.
    pub(super) fn actions(&mut self, analysis: &Analysis) -> Vec<Action> {
        let model = self.model;
        let movements: Vec<Named<Movement>> =
            model.rules.iter().map(|rule| self.movement(&drafts(model, [rule]), Frequency::Seldom)).collect();
        let with_rules = model.actions.iter().zip(rules_by_action(model));
        with_rules.map(|(action, rules)| self.action(analysis, action, &rules, &movements)).collect()
    }

    /// Lowers the action that these `rules` give. `movements` has the moves of each rule of the game.
    fn action(
        &mut self,
        analysis: &Analysis,
        action: &model::Action,
        rules: &[usize],
        movements: &[Named<Movement>],
    ) -> Action {
        let consequences = &action.consequences;
        let name = self.action_name(action, rules);
        self.store.name_after(&name);
        let rule_moves = rules.iter().map(|&rule| RuleMoves { rule, movement: movements[rule].clone() });
        Action {
            name,
            effect: self.effect(action),
            travel: travel(action),
            captures: consequences.captures.as_ref().map(|zone| self.set(zone)),
            changes: self.changes(&consequences.effects),
            deferred_rules: consequences.deferred_rules.iter().map(|rule| self.deferred_rule(rule)).collect(),
            has_fast_path: self.has_fast_path(action),
            removes: consequences.removes(),
            asks_for_victim: consequences.asks_for_victim(),
            needs_safe_path: consequences.safely,
            second_action: consequences
                .second_action
                .as_ref()
                .map(|second| self.second_action(analysis, action, second)),
            rule_moves: rule_moves.filter(|moves| !moves.movement.is_empty()).collect(),
        }
    }

    /// What every move does besides its action.
    pub(super) fn play(&mut self) -> Play {
        let model = self.model;
        let held_as = |kind| [false, true].map(|is_changed| model.in_hand(kind, is_changed));
        Play {
            afters: model.afters.iter().map(|after| self.after_rule(after)).collect(),
            in_hand: if model.has_hands { model.kinds().map(held_as).collect() } else { Vec::new() },
            capture_resets_clock: model.clock.captures,
            counts_moves: model.has_long_turns,
            clock_test: self.test_of_moves("clock", &model.clock),
            memory: (model.memory.bits > 0).then(|| self.memory()),
        }
    }

    fn after_rule(&mut self, after: &model::After) -> After {
        self.store.name_after(&after.name);
        After { name: after.name.clone(), test: self.test(&after.condition), changes: self.changes(&after.effects) }
    }

    /// Whether the action's move to an empty square only carries the piece there, and no rule of the game can follow
    /// it.
    fn has_fast_path(&self, action: &model::Action) -> bool {
        let model = self.model;
        let consequences = &action.consequences;
        let needs_capture =
            |after: &model::After| after.condition.clone().into_conjuncts().contains(&Condition::Captured);
        let nothing_follows = model.afters.iter().all(needs_capture)
            && model.clock.test == Condition::Always(false)
            && !model.has_long_turns;
        let stays_as_it_is = action.lands() == action.kind && !model.leaves_changed(action);
        let only_travels = consequences.captures.is_none()
            && consequences.effects.is_empty()
            && consequences.deferred_rules.is_empty();
        nothing_follows && stays_as_it_is && only_travels && !action.drops && travel(action) == Travel::Plain
    }

    /// An action's kind and first rule, with any new kind, as in "pawn walk as queen".
    fn action_name(&self, action: &model::Action, rules: &[usize]) -> String {
        let kind = self.model.kind_name(action.kind);
        let rule = rules.first().map_or("", |&rule| self.model.rules[rule].name());
        match action.becomes {
            Some(becomes) => format!("{kind} {rule} as {}", self.model.kind_name(becomes)),
            None => format!("{kind} {rule}"),
        }
    }

    /// The facts of an action that the runtime's state needs to play it.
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
                // A royal piece is never given away, so that the enemy cannot pass its limit.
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

    /// What is remembered of a move, apart from the rules that were played: their bits are in each action's effect.
    fn memory(&mut self) -> Memory {
        self.store.name_after("memory");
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

/// How the action's piece comes to its target.
fn travel(action: &model::Action) -> Travel {
    if action.consequences.is_supplied {
        return Travel::Supply;
    }
    match action.consequences.partner_move {
        Some(partner_move) => Travel::WithPartner(landings(partner_move)),
        None => Travel::Plain,
    }
}

pub(super) fn landings(partner_move: PartnerMove) -> Landings {
    let [piece, partner] = partner_move.landings;
    Landings { piece, partner }
}
