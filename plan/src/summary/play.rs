//! Playing, second actions, compulsions and endings as text.

use qigen_runtime::internal::Newcomer;

use super::expr::mark;
use super::{Clauses, Summary};
use crate::{Action, Change, DeferredRule, KindSet, Memory, SecondAction, Travel};

impl Summary<'_> {
    pub(super) fn play(&mut self) -> Vec<String> {
        let plan = self.plan;
        let mut lines: Vec<String> = plan.actions.iter().filter_map(|action| self.action(action)).collect();
        let fast = plan.actions.iter().filter(|action| action.has_fast_path).count();
        if fast > 0 {
            lines.push(format!("a short way for {fast} of {} actions", plan.actions.len()));
        }
        if let Some(memory) = &plan.play.memory {
            lines.extend(self.memory(memory));
        }
        if let Some(test) = &plan.play.clock_test {
            lines.push(format!("after a move, {} resets the clock", self.test(test)));
        }
        for after in &plan.play.afters {
            let test = self.test(&after.test);
            lines.push(format!("after a move, {}: if {test}, {}", after.name, self.changes(&after.changes)));
        }
        lines
    }

    pub(super) fn turn(&mut self) -> Vec<String> {
        let plan = self.plan;
        let mut lines = Vec::new();
        if let Some(test) = &plan.turn.second_action_gate {
            lines.push(format!("second actions if {}", self.test(test)));
        }
        for compulsion in &plan.turn.compulsions {
            let mut moves: Vec<String> = compulsion.actions.iter().map(|&id| plan.action(id).name.clone()).collect();
            if compulsion.captures {
                moves.push("any capture".to_owned());
            }
            if let Some(test) = &compulsion.test {
                moves.push(format!("any move after which {}", self.test(test)));
            }
            lines.push(format!("compel {}: {}", compulsion.name, moves.join("; ")));
        }
        if let Some(test) = &plan.turn.ended {
            lines.push(format!("no move if {}", self.test(test)));
        }
        lines
    }

    /// A line for each fact that a position remembers, apart from the rules that were played.
    fn memory(&mut self, memory: &Memory) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(bit) = memory.capture_bit {
            lines.push(format!("a capture sets bit {bit}"));
        }
        for remembered in &memory.remembered_tests {
            let by_side = if remembered.is_mutual { "" } else { " + side" };
            let test = self.test(&remembered.test);
            lines.push(format!("before a move, {test} sets bit {}{by_side}", remembered.bit));
        }
        lines
    }

    /// The line for an action, or `None` if it does no more than travel.
    fn action(&mut self, action: &Action) -> Option<String> {
        let mut clauses = Clauses::default();
        if matches!(action.travel, Travel::WithPartner(_)) {
            clauses.add("meets a partner");
        }
        if action.needs_safe_path {
            clauses.add("by a safe way");
        }
        if let Some(squares) = &action.captures {
            clauses.add(format!("captures on {}", self.set(squares)));
        }
        if !action.changes.is_empty() {
            clauses.add(self.changes(&action.changes));
        }
        if let Some(second_action) = &action.second_action {
            clauses.add(self.second_action(second_action));
        }
        add_bits(&mut clauses, action.effect.memory);
        for rule in &action.deferred_rules {
            clauses.add(self.deferred_rule(rule));
        }
        (!clauses.is_empty()).then(|| format!("{}: {}", action.name, clauses.line()))
    }

    fn deferred_rule(&mut self, rule: &DeferredRule) -> String {
        let mut clauses = Clauses::default();
        if rule.keeps {
            clauses.add("keeps its victims");
        }
        if !rule.changes.is_empty() {
            clauses.add(self.changes(&rule.changes));
        }
        add_bits(&mut clauses, rule.memory);
        format!("({} if {}: {})", rule.name, self.test(&rule.test), clauses.line())
    }

    fn changes(&mut self, changes: &[Change]) -> String {
        changes.iter().map(|change| self.change(change)).collect::<Vec<_>>().join(", ")
    }

    fn change(&mut self, change: &Change) -> String {
        match change {
            Change::Remove(set) => format!("removes {}", self.set(set)),
            Change::Convert(set) => format!("converts {}", self.set(set)),
            Change::Give(set) => format!("gives {}", self.set(set)),
            Change::Place(newcomer, set) => format!("places {} on {}", self.newcomer(*newcomer), self.set(set)),
            Change::SendTo(pieces, room) => format!("sends {} to {}", self.set(pieces), self.set(room)),
            Change::SendBy(pieces, table) => format!("sends {} by {}", self.set(pieces), self.name(table)),
            Change::Return(room) => format!("returns it to {}", self.set(room)),
            Change::ByVictim(cases) => {
                let case = |(kinds, change): &(KindSet, Change)| {
                    format!("({} taken: {})", self.kinds(*kinds), self.change(change))
                };
                cases.iter().map(case).collect::<Vec<_>>().join(", ")
            }
            Change::Mark(sort, set) => format!("puts {} on {}", mark(*sort), self.set(set)),
            Change::Unmark(sort, set) => format!("takes {} off {}", mark(*sort), self.set(set)),
            Change::SetCounter(index, value) => format!("sets counter {index} to {}", self.number(value)),
            Change::SetSharedCounter(index, value) => format!("sets shared counter {index} to {}", self.number(value)),
            Change::MoveAgain => "keeps the turn".to_owned(),
        }
    }

    fn second_action(&mut self, second_action: &SecondAction) -> String {
        let second_pieces = &self.plan.description.data().second_pieces;
        let additions = second_action.additions.iter().map(|addition| {
            let trial = if addition.is_tried { " by trial" } else { "" };
            format!("{}{trial}", self.newcomer(second_pieces[addition.second_piece].newcomer()))
        });
        let additions = additions.collect::<Vec<_>>().join(" or ");
        let duty = if second_action.is_optional { "may" } else { "must" };
        format!("then {duty} put {additions} on {}", self.set(&second_action.squares))
    }

    fn newcomer(&self, newcomer: Newcomer) -> String {
        match newcomer {
            Newcomer::Own(kind) => self.kind(kind).to_owned(),
            Newcomer::Enemy(kind) => format!("enemy {}", self.kind(kind)),
            Newcomer::Neutral(None) => "a neutral piece".to_owned(),
            Newcomer::Neutral(Some(tag)) => format!("a neutral piece of tag {}", tag.index()),
        }
    }
}

/// Adds a clause for each bit that a move sets in the memory.
fn add_bits(clauses: &mut Clauses, memory: u32) {
    for bit in (0..u32::BITS).filter(|bit| memory >> bit & 1 != 0) {
        clauses.add(format!("sets bit {bit}"));
    }
}
