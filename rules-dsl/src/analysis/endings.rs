//! Whether the endings provide for a side that has no move, or has lost its royal piece.
//!
//! Each question supposes a few facts about a position, and reads the conditions with three values: true, false, and
//! not known.

use qigen_runtime::Side;
use qigen_runtime::internal::SCALE;

use crate::model::{Condition, Ending, Fact, KindSet, Model, Number, Path, Query, Rule, Zone};
use crate::{Diagnostic, Remedy, Report};

/// What is supposed of a position.
#[derive(Clone, Copy)]
struct Case<'a> {
    model: &'a Model,
    turn: Side,
    /// Whether the side to move has no move, and whether it is in check.
    is_stuck: Option<bool>,
    is_in_check: Option<bool>,
    /// By side: whether it has a royal piece, and only one. Each side has other pieces too.
    has_royal: Option<[bool; 2]>,
}

/// Warns if a side can be left with no move, and no ending says what the result is.
pub(super) fn lint(model: &Model, report: &mut Report) {
    let has_royal = !model.royal_kinds().is_empty();
    let is_open = |is_in_check: bool| {
        Side::BOTH.into_iter().any(|turn| {
            let case = Case { is_stuck: Some(true), is_in_check: Some(is_in_check), ..Case::new(model, turn) };
            !case.is_provided_for()
        })
    };
    const MATE: &str = "end checkmate: no moves and in check -> loss";
    const STUCK: &str = "end stalemate: no moves -> draw";
    // A child's new ending comes first, and must not hide its parent's mate.
    const STALEMATE: &str = "end stalemate: no moves and not in check -> draw";
    let (when, example, endings): (_, _, &[_]) =
        match (has_royal && is_open(true), !can_always_pass(model) && is_open(false)) {
            (false, false) => return,
            (true, false) => (" in check", MATE, &[MATE]),
            (false, true) if has_royal => (" that is not in check", STUCK, &[STALEMATE]),
            (false, true) => ("", STUCK, &[STUCK]),
            (true, true) => ("", STUCK, &[MATE, STUCK]),
        };
    let message = format!("a side{when} may be left with no move, and no ending gives the result");
    let warning = Diagnostic::warning("no-result", model.name.span, message, format!("add one, such as `{example}`"));
    let is_taken = |ending: &&str| {
        model.definitions.iter().any(|definition| Some(&*definition.name.text) == ending.split([' ', ':']).nth(1))
    };
    let warning = if endings.iter().any(is_taken) { warning } else { warning.mended_by(Remedy::Append(endings)) };
    report.add(warning.about_all());
}

/// Whether each side has a rule to stay, which asks nothing of the square, for its royal piece or for every kind.
fn can_always_pass(model: &Model) -> bool {
    let is_pass = |rule: &Rule| {
        matches!(rule.path, Path::Stay) && rule.routes.iter().all(|routes| routes.len() == model.board.squares.len())
    };
    let passers: KindSet = model.strands.iter().filter(|rule| is_pass(rule)).map(|rule| rule.kind).collect();
    passers == model.all_kinds() || !(passers & model.royal_kinds()).is_empty()
}

/// Whether some ending turns on the loss of a side's royal piece.
pub(super) fn has_ending_for_royal(model: &Model) -> bool {
    let is_for_it = |ending: &Ending| {
        Side::BOTH.into_iter().any(|turn| {
            let truth = |has_royal| Case { has_royal: Some(has_royal), ..Case::new(model, turn) }.decides(ending);
            [[false, true], [true, false]].into_iter().any(|lost| turns_on(truth(lost), truth([true; 2])))
        })
    };
    model.endings.iter().any(is_for_it)
}

/// Whether a prohibition turns on the loss of the mover's royal piece, and whether one does on the enemy's.
pub(super) fn forbids_loss_of_royal(model: &Model) -> [bool; 2] {
    let truth = |condition: &Condition, has_royal| {
        Case { has_royal: Some(has_royal), ..Case::new(model, Side::Second) }.truth(condition, Side::First)
    };
    [[false, true], [true, false]].map(|lost| {
        model.forbids.iter().any(|forbid| turns_on(truth(&forbid.condition, lost), truth(&forbid.condition, [true; 2])))
    })
}

/// Whether a condition is nearer to holding with some fact than without it.
fn turns_on(with: Option<bool>, without: Option<bool>) -> bool {
    with != without && (with == Some(true) || without == Some(false))
}

impl<'a> Case<'a> {
    fn new(model: &'a Model, turn: Side) -> Self {
        Self { model, turn, is_stuck: None, is_in_check: None, has_royal: None }
    }

    /// Whether an ending surely holds. Several that are about having no move are trusted to cover all cases together.
    fn is_provided_for(self) -> bool {
        let free = Self { is_stuck: Some(false), ..self };
        let endings = self.model.endings.iter();
        let candidates = endings.clone().filter(|ending| turns_on(self.decides(ending), free.decides(ending)));
        endings.clone().any(|ending| self.decides(ending) == Some(true)) || candidates.count() > 1
    }

    /// Whether an ending holds for either side.
    fn decides(self, ending: &Ending) -> Option<bool> {
        any(Side::BOTH.map(|side| {
            all(ending.terms.iter().map(|term| match &term.fact {
                Fact::Position(condition) => self.truth(condition, side),
                Fact::Repeated(_)
                | Fact::Checking(_)
                | Fact::Throughout(..)
                | Fact::Chasing { .. }
                | Fact::Shuttles { .. }
                | Fact::Clock { .. } => None,
            }))
        }))
    }

    fn truth(self, condition: &Condition, side: Side) -> Option<bool> {
        match condition {
            Condition::Always(truth) => Some(*truth),
            Condition::Not(inner) => self.truth(inner, side).map(|truth| !truth),
            Condition::And(operands) => all(operands.iter().map(|operand| self.truth(operand, side))),
            Condition::Or(operands) => any(operands.iter().map(|operand| self.truth(operand, side))),
            Condition::ToMove(who) => Some(who.of(side) == self.turn),
            Condition::Query(query) => self.answer(query, side),
            Condition::Any(zone) => self.is_occupied(zone, side),
            Condition::Compare(a, comparison, b) => {
                Some(comparison.holds(self.number(a, side)?, self.number(b, side)?))
            }
            Condition::Moved(_) | Condition::Captured | Condition::Played(_) | Condition::Was(_) => None,
        }
    }

    /// A case supposes something only of check and of the moves, so it leaves any query about something else open.
    fn answer(self, query: &Query, side: Side) -> Option<bool> {
        let (Query::InCheck(who) | Query::NoMoves(who) | Query::Legal(who, _)) = query else { return None };
        if who.of(side) != self.turn {
            return Some(false);
        }
        if let Query::Legal(_, wanted) = query {
            let takes_any_move = **wanted == Condition::Always(true);
            return if self.is_stuck? { Some(false) } else { takes_any_move.then_some(true) };
        }
        if matches!(query, Query::InCheck(_)) { self.is_in_check } else { self.is_stuck }
    }

    fn is_occupied(self, zone: &Zone, side: Side) -> Option<bool> {
        match zone {
            Zone::Fixed(squares) => Some(!squares[side.index()].is_empty()),
            Zone::Pieces(_, kinds) if *kinds == self.model.all_kinds() && *kinds != self.model.royal_kinds() => {
                self.has_royal.map(|_| true)
            }
            Zone::Pieces(..) => self.royals_in(zone, side).map(|count| count > 0),
            Zone::And(a, b) => all([a, b].map(|part| self.is_occupied(part, side))).filter(|&may_be| !may_be),
            Zone::Marked(..)
            | Zone::Origin
            | Zone::Target
            | Zone::Along(_)
            | Zone::Waypoint(_)
            | Zone::Image(..)
            | Zone::Not(_)
            | Zone::Or(..)
            | Zone::Relation(_) => None,
        }
    }

    fn number(self, number: &Number, side: Side) -> Option<i64> {
        match number {
            Number::Fixed(values) => Some(values[side.index()]),
            Number::Count(zone) => self.royals_in(zone, side).map(|count| count * SCALE),
            Number::Choice(..)
            | Number::Sum(..)
            | Number::Difference(..)
            | Number::Product(..)
            | Number::Measure(_) => None,
        }
    }

    /// The pieces in a zone that names only royal kinds.
    fn royals_in(self, zone: &Zone, side: Side) -> Option<i64> {
        let (Zone::Pieces(whose, kinds), Some(has_royal)) = (zone, self.has_royal) else { return None };
        let owners = Side::BOTH.into_iter().filter(|&owner| whose.is_none_or(|who| who.of(side) == owner));
        kinds
            .without(self.model.royal_kinds())
            .is_empty()
            .then(|| owners.map(|owner| i64::from(has_royal[owner.index()])).sum())
    }
}

fn all(truths: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    any(truths.into_iter().map(|truth| truth.map(|truth| !truth))).map(|truth| !truth)
}

fn any(truths: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(false);
    for truth in truths {
        match truth {
            Some(true) => return truth,
            Some(false) => {}
            None => result = None,
        }
    }
    result
}
