//! Playing, second actions, compulsions and endings as text.

use qigen_runtime::internal::Newcomer;

use super::expr::mark;
use super::{Summary, line};
use crate::{Action, Change, DeferredRule, KindSet, SecondAction, Travel};

impl Summary<'_> {
    pub(super) fn play(&mut self) -> Vec<String> {
        let plan = self.plan;
        let mut lines: Vec<String> = plan.actions.iter().filter_map(|action| self.action(action)).collect();
        let short = plan.actions.iter().filter(|action| action.has_fast_path).count();
        lines.extend((short > 0).then(|| format!("a short way for {short} of {} actions", plan.actions.len())));
        if let Some(memory) = &plan.play.memory {
            lines.extend(memory.capture_bit.map(|bit| format!("a capture sets bit {bit}")));
            for remembered in &memory.remembered_tests {
                let each = if remembered.is_mutual { "" } else { " + side" };
                let test = self.test(&remembered.test);
                lines.push(format!("before a move, {test} sets bit {}{each}", remembered.bit));
            }
        }
        let resetting = plan.play.clock_test.as_ref().map(|test| self.test(test));
        lines.extend(resetting.map(|test| format!("after a move, {test} resets the clock")));
        for after in &plan.play.afters {
            lines.push(format!(
                "after a move, {}: if {}, {}",
                after.name,
                self.test(&after.test),
                self.changes(&after.changes)
            ));
        }
        lines
    }

    pub(super) fn turn(&mut self) -> Vec<String> {
        let (plan, mut lines) = (self.plan, Vec::new());
        lines
            .extend(plan.turn.second_action_gate.as_ref().map(|test| format!("second actions if {}", self.test(test))));
        for compulsion in &plan.turn.compulsions {
            let named = compulsion.actions.iter().map(|&action| plan.action(action).name.as_str());
            let tested = compulsion.test.as_ref().map(|test| format!("any move after which {}", self.test(test)));
            let moves: Vec<&str> =
                named.chain(compulsion.captures.then_some("any capture")).chain(tested.as_deref()).collect();
            lines.push(format!("compel {}: {}", compulsion.name, moves.join("; ")));
        }
        lines.extend(plan.turn.ended.as_ref().map(|test| format!("no move if {}", self.test(test))));
        lines
    }

    /// A line for an action that does more than travel.
    fn action(&mut self, action: &Action) -> Option<String> {
        let clauses = [
            matches!(action.travel, Travel::WithPartner(_)).then(|| "meets a partner".to_owned()),
            action.needs_safe_path.then(|| "by a safe way".to_owned()),
            action.captures.as_ref().map(|squares| format!("captures on {}", self.set(squares))),
            (!action.changes.is_empty()).then(|| self.changes(&action.changes)),
            action.second_action.as_ref().map(|second_action| self.second_action(second_action)),
        ];
        let deferred_rules: Vec<Option<String>> =
            action.deferred_rules.iter().map(|deferred_rule| Some(self.deferred_rule(deferred_rule))).collect();
        let clauses = line(clauses.into_iter().chain(bits(action.effect.memory)).chain(deferred_rules));
        (!clauses.is_empty()).then(|| format!("{}: {clauses}", action.name))
    }

    fn deferred_rule(&mut self, deferred_rule: &DeferredRule) -> String {
        let consequences = [
            deferred_rule.keeps.then(|| "keeps its victims".to_owned()),
            (!deferred_rule.changes.is_empty()).then(|| self.changes(&deferred_rule.changes)),
        ];
        let consequences = line(consequences.into_iter().chain(bits(deferred_rule.memory)));
        format!("({} if {}: {consequences})", deferred_rule.name, self.test(&deferred_rule.test))
    }

    fn changes(&mut self, changes: &[Change]) -> String {
        let each = changes.iter().map(|change| match change {
            Change::Remove(set) => format!("removes {}", self.set(set)),
            Change::Convert(set) => format!("converts {}", self.set(set)),
            Change::Give(set) => format!("gives {}", self.set(set)),
            Change::Place(newcomer, set) => format!("places {} on {}", self.arriving(*newcomer), self.set(set)),
            Change::SendTo(pieces, room) => format!("sends {} to {}", self.set(pieces), self.set(room)),
            Change::SendBy(pieces, table) => format!("sends {} by {}", self.set(pieces), self.name(table)),
            Change::Return(room) => format!("returns it to {}", self.set(room)),
            Change::ByVictim(cases) => {
                let case = |(kinds, change): &(KindSet, Change)| {
                    format!("({} taken: {})", self.kinds(*kinds), self.changes(std::slice::from_ref(change)))
                };
                cases.iter().map(case).collect::<Vec<_>>().join(", ")
            }
            Change::Mark(sort, set) => format!("puts {} on {}", mark(*sort), self.set(set)),
            Change::Unmark(sort, set) => format!("takes {} off {}", mark(*sort), self.set(set)),
            Change::SetCounter(index, value) => format!("sets counter {index} to {}", self.number(value)),
            Change::SetSharedCounter(index, value) => format!("sets shared counter {index} to {}", self.number(value)),
            Change::MoveAgain => "keeps the turn".to_owned(),
        });
        each.collect::<Vec<_>>().join(", ")
    }

    fn second_action(&mut self, second_action: &SecondAction) -> String {
        let second_pieces = &self.plan.description.data().second_pieces;
        let additions = second_action.additions.iter().map(|addition| {
            let trial = if addition.is_tried { " by trial" } else { "" };
            format!("{}{trial}", self.arriving(second_pieces[addition.second_piece].newcomer()))
        });
        let additions = additions.collect::<Vec<_>>().join(" or ");
        let duty = if second_action.is_optional { "may" } else { "must" };
        format!("then {duty} put {additions} on {}", self.set(&second_action.squares))
    }

    fn arriving(&self, newcomer: Newcomer) -> String {
        match newcomer {
            Newcomer::Own(kind) => self.kind(kind).to_owned(),
            Newcomer::Enemy(kind) => format!("enemy {}", self.kind(kind)),
            Newcomer::Neutral(None) => "a neutral piece".to_owned(),
            Newcomer::Neutral(Some(tag)) => format!("a neutral piece of tag {}", tag.index()),
        }
    }
}

/// A clause for each bit that a move sets in the memory.
fn bits(memory: u32) -> impl Iterator<Item = Option<String>> {
    (0..u32::BITS).filter(move |bit| memory >> bit & 1 != 0).map(|bit| Some(format!("sets bit {bit}")))
}
