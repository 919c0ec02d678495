//! Warnings of rules, clauses and prohibitions that make no difference to any move.
//!
//! Several pieces may share one written rule. It is idle only if it is so for each of them, so the checks gather their
//! findings by the place where it is written.

use std::cell::Cell;
use std::collections::BTreeMap;

use qigen_runtime::Side;
use qigen_runtime::internal::SCALE;

use super::effects::{effect_spans, idle_effect};
use super::occupancy::{MAX_WORK, PossibleOccupants};
use crate::ast::{self, Body, ClauseKind};
use crate::model::{After, Condition, Effect, Measure, Model, Number, Route, Rule, WrittenId, Zone};
use crate::{Diagnostic, Report, Span};

/// The end of the help for a condition that no move can meet.
const AFTER_THE_MOVE: &str = "is read after the move, when `origin` is empty, the mover stands on `target`, and the enemy is to \
                              move; to ask what a move takes, name it with an `on` rule: `takes-queen on capture: to enemy queen`";

/// Runs each check of this module.
pub(super) fn lint(model: &Model, report: &mut Report) {
    idle_on_rules(model, report);
    idle_limits(model, report);
    idle_keeping(model, report);
    idle_afters(model, report);
    idle_prohibitions(model, report);
    dropped_fractions(model, report);
}

/// Which of some written rules are of use to no piece.
#[derive(Default)]
struct Uses<'a> {
    /// By the place where a rule is written: the rule, and whether some piece has a use for it.
    rules: BTreeMap<Span, (&'a ast::Rule, bool)>,
}

impl<'a> Uses<'a> {
    /// Enters one piece's copy of a rule. `is_used` is asked only if no other copy is known to be used.
    fn enter(&mut self, rule: &'a ast::Rule, is_used: impl FnOnce() -> bool) {
        let (_, has_use) = self.rules.entry(rule.span).or_insert((rule, false));
        *has_use = *has_use || is_used();
    }

    /// The rules that no piece has a use for, in the order of the text.
    fn unused(self) -> impl Iterator<Item = &'a ast::Rule> {
        self.rules.into_values().filter(|(_, has_use)| !has_use).map(|(rule, _)| rule)
    }
}

/// The written rules that have a part in a rule's moves: its sources, and its deferred rules.
fn contributors(rule: &Rule) -> impl Iterator<Item = WrittenId> {
    let deferred = rule.consequences.deferred_rules.iter().map(|deferred| deferred.source);
    rule.sources.iter().copied().chain(deferred)
}

/// Warns of each `on` rule that holds for no move.
fn idle_on_rules(model: &Model, report: &mut Report) {
    let mut uses = Uses::default();
    for (source, written) in WrittenId::enumerate(&model.written) {
        if matches!(written.syntax.path, ast::Path::On(_)) {
            uses.enter(&written.syntax, || model.rules.iter().flat_map(contributors).any(|other| other == source));
        }
    }
    for rule in uses.unused() {
        let message = format!("`{}` holds for no move", rule.name.text);
        let help = "no move that it names meets its clauses, or with `becomes` each has a `becomes` of its own, or its piece has no other face";
        report.add(Diagnostic::warning("idle-effect", rule.span, message, help));
    }
}

/// Warns of each `limits` rule that is about no move.
fn idle_limits(model: &Model, report: &mut Report) {
    let mut uses = Uses::default();
    for limit_rule in &model.limit_rules {
        uses.enter(&model.written[limit_rule.source].syntax, || !limit_rule.hosts.is_empty());
    }
    for rule in uses.unused() {
        let message = format!("`{}` limits no move", rule.name.text);
        let help = "name a rule of its own piece that has a path";
        report.add(Diagnostic::warning("idle-effect", rule.span, message, help));
    }
}

/// Warns of each `victim goes to hand` whose moves never capture.
fn idle_keeping(model: &Model, report: &mut Report) {
    let mut has_victim: BTreeMap<Span, bool> = BTreeMap::new();
    for rule in &model.rules {
        let can_capture = can_capture(model, rule);
        let clauses = contributors(rule).flat_map(|source| &model.written[source].syntax.clauses);
        for clause in clauses.filter(|clause| matches!(clause.kind, ClauseKind::ToHand)) {
            *has_victim.entry(clause.span).or_default() |= can_capture;
        }
    }
    for (span, _) in has_victim.into_iter().filter(|(_, has_victim)| !has_victim) {
        let message = "`victim goes to hand` can never act";
        let help = "its moves never capture; put it in a rule that does";
        report.add(Diagnostic::warning("idle-effect", span, message, help));
    }
}

/// Whether a move of the rule may capture, on its target or elsewhere.
fn can_capture(model: &Model, rule: &Rule) -> bool {
    rule.consequences.removes() || !rule.takes(model.all_kinds()).is_empty()
}

/// Each `after` rule, with the definition that it was resolved from.
fn written_afters(model: &Model) -> impl Iterator<Item = (&ast::Definition, &After)> {
    let definitions = model.definitions.iter().filter(|definition| matches!(definition.body, Body::After(..)));
    definitions.filter_map(|definition| {
        let after = model.afters.iter().find(|after| after.name == definition.name.text)?;
        Some((definition, after))
    })
}

/// Warns of each `after` rule that holds for no move, and of each effect of the others that can never act.
fn idle_afters(model: &Model, report: &mut Report) {
    let work = Cell::new(0);
    let occupancies = Side::BOTH.map(|side| PossibleOccupants::after_any(model, side, &work));
    for (definition, after) in written_afters(model) {
        if !may_follow_a_move(model, &after.condition, &work) {
            let message = format!("`{}` holds for no move", after.name);
            let help = format!("its `if` {AFTER_THE_MOVE}");
            report.add(Diagnostic::warning("idle-effect", definition.span, message, help));
            continue;
        }
        for (span, effect) in effect_spans(definition.body.clauses()).zip(&after.effects) {
            if !occupancies.iter().any(|occupancy| occupancy.may_act(effect)) {
                report.add(idle_effect(model, span, effect));
            }
        }
    }
}

/// Warns of each `forbid` whose condition holds after no move.
fn idle_prohibitions(model: &Model, report: &mut Report) {
    let work = Cell::new(0);
    for forbid in &model.forbids {
        // A condition that is plainly false is a way to turn an inherited prohibition off.
        if forbid.condition != Condition::Always(false) && !may_follow_a_move(model, &forbid.condition, &work) {
            let message = format!("`{}` forbids no move", forbid.name.text);
            let help = format!("it {AFTER_THE_MOVE}");
            report.add(Diagnostic::warning("idle-effect", forbid.written.span, message, help));
        }
    }
}

/// Whether a condition may hold once some move has been played. It is taken to, if that is too much work to rule out.
fn may_follow_a_move(model: &Model, condition: &Condition, work: &Cell<u64>) -> bool {
    let may_ever_hold =
        Side::BOTH.into_iter().any(|side| PossibleOccupants::after_any(model, side, work).allows(condition));
    // In a game with no moves the fault is not the condition's.
    may_ever_hold
        && (model.rules.is_empty() || model.rules.iter().any(|rule| may_follow_rule(model, rule, condition, work)))
}

/// Whether a condition may hold after some move of one rule.
fn may_follow_rule(model: &Model, rule: &Rule, condition: &Condition, work: &Cell<u64>) -> bool {
    if !can_capture(model, rule) && condition.clone().into_conjuncts().contains(&Condition::Captured) {
        return false;
    }
    // A second action may fill any square.
    if rule.consequences.second_action.is_some() {
        return true;
    }
    // `safely` also puts the prohibitions to a position in which the piece still stands on its origin.
    let names_the_piece = |zone: &Zone| matches!(zone, Zone::Pieces(_, kinds) if kinds.contains(rule.kind));
    if rule.consequences.safely && condition.reads(&Zone::Origin) && condition.has_zone(&names_the_piece) {
        return true;
    }
    let may_follow_route = |side: Side, route: &Route| {
        let Some(mut occupancy) = PossibleOccupants::after(model, rule, side, route, work) else {
            return work.get() >= MAX_WORK;
        };
        let of_afters = model.afters.iter().flat_map(|after| &after.effects);
        for effect in rule.consequences.possible_effects().chain(of_afters) {
            occupancy.allow_for(effect);
        }
        work.get() >= MAX_WORK || occupancy.allows(condition)
    };
    Side::BOTH.into_iter().any(|side| rule.routes[side.index()].iter().any(|route| may_follow_route(side, route)))
}

/// Warns of each `sets` whose fraction is lost. A counter holds whole numbers, so `sets n to n + 0.5` leaves it as it
/// is.
fn dropped_fractions(model: &Model, report: &mut Report) {
    let mut check = |clauses: &[ast::Clause], effects: &[Effect]| {
        for (span, effect) in effect_spans(clauses).zip(effects) {
            if matches!(effect, Effect::Sets(_, value) if has_fraction(value)) {
                let message = "a counter holds whole numbers, so this fraction is dropped";
                let help = "count in smaller units, such as halves";
                report.add(Diagnostic::warning("idle-effect", span, message, help));
            }
        }
    };
    for base in &model.bases {
        check(&base.written.clauses, &base.consequences.effects);
    }
    for on_rule in &model.on_rules {
        check(&model.written[on_rule.source].syntax.clauses, &on_rule.consequences.effects);
    }
    for (definition, after) in written_afters(model) {
        check(definition.body.clauses(), &after.effects);
    }
}

/// Whether a number is plainly not whole: it is a fraction, or a counter plus or minus a fraction.
fn has_fraction(number: &Number) -> bool {
    let is_fraction = |number: &Number| matches!(number, Number::Fixed([value, _]) if value % SCALE != 0);
    let (Number::Sum(a, b) | Number::Difference(a, b)) = number else { return is_fraction(number) };
    matches!(**a, Number::Measure(Measure::Counter(..))) && is_fraction(b)
}
