//! Warnings about turns of several moves.

use qigen_runtime::internal::SCALE;

use super::endings::has_ending_for_royal;
use crate::model::{Condition, Measure, Number, Query};
use crate::{Diagnostic, Model, Report};

pub(super) fn lint(model: &Model, report: &mut Report) {
    if model.has_long_turns {
        unguarded_royal(model, report);
        uncounted_move(model, report);
    }
}

/// Warns if a check may not end the turn, so that the next move takes the royal piece. A game that asks about check
/// anywhere but in its endings is trusted to have seen to that.
fn unguarded_royal(model: &Model, report: &mut Report) {
    let Some(royal) = model.royal_kinds().iter().next().map(|kind| model.kind_name(kind)) else { return };
    let without_endings = Model { endings: Vec::new(), ..model.clone() };
    if has_ending_for_royal(model)
        || without_endings.reads(|condition| matches!(condition, Condition::Query(Query::InCheck(_))))
    {
        return;
    }
    // The warning points at the first `moves again`.
    let afters = model.definitions.iter().flat_map(|definition| definition.body.clauses());
    let mut clauses = afters.chain(model.written.iter().flat_map(|rule| &rule.syntax.clauses));
    let Some(clause) = clauses.find(|clause| clause.keeps_turn()) else { return };
    let message =
        format!("after a check, the next move of the turn can take the {royal}, and no ending says what follows");
    let help = format!(
        "say it in an `after` rule with `if not enemy in check`, or add `end {royal}-taken: no {royal} -> loss`"
    );
    report.add(Diagnostic::warning("royal-taken", clause.span, message, help));
}

/// Warns of each `after` rule that waits for `moves made` to be below 1, which it never is after a move.
fn uncounted_move(model: &Model, report: &mut Report) {
    let is_too_low = |condition: &Condition| {
        let Condition::Compare(Number::Measure(Measure::MovesMade), comparison, Number::Fixed([limit, _])) = condition
        else {
            return false;
        };
        // A position counts the moves of its turn in one byte.
        (1..=i64::from(u8::MAX)).all(|made| !comparison.holds(made * SCALE, *limit))
    };
    for after in model.afters.iter().filter(|after| after.condition.clone().into_conjuncts().iter().any(is_too_low)) {
        let message = format!("`{}` holds for no move", after.name);
        let help = "in an `after` rule `moves made` counts the move in hand too, so it is 1 after the first";
        report.add(Diagnostic::warning("idle-effect", model.span_of(&after.name), message, help));
    }
}
