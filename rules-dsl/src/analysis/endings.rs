//! Whether the endings provide for a side that has no move, or has lost its royal piece.
//!
//! Each question supposes a few facts about a position, and reads the conditions with three values: true, false, and
//! not known, which is `None`. For example, it supposes that the side to move has no move and is not in check. If no
//! ending is then surely true, the game has no result for a stalemate.

use qigen_runtime::Side;
use qigen_runtime::internal::{SCALE, Who};

use crate::model::{Condition, Ending, Fact, KindSet, Model, Number, Path, Query, Rule, Zone};
use crate::{Diagnostic, Remedy, Report};

/// What is supposed of a position. Nothing is supposed where a field is `None`.
#[derive(Clone, Copy)]
struct Supposition<'a> {
    model: &'a Model,
    /// The side to move.
    turn: Side,
    /// Whether the side to move has no move.
    is_stuck: Option<bool>,
    /// Whether the side to move is in check.
    is_in_check: Option<bool>,
    /// By side: whether it has a royal piece, and only one. Each side has other pieces too.
    has_royal: Option<[bool; 2]>,
}

/// The values of `Supposition::has_royal` in which both sides have their royal piece, or one has lost it.
const BOTH_HAVE_ROYAL: [bool; 2] = [true, true];
const FIRST_HAS_NO_ROYAL: [bool; 2] = [false, true];
const SECOND_HAS_NO_ROYAL: [bool; 2] = [true, false];

/// The endings that the warning offers to add.
const MATE: &str = "end checkmate: no moves and in check -> loss";
const STUCK: &str = "end stalemate: no moves -> draw";
/// A child's new ending comes first, so this one leaves out check, in order not to hide its parent's mate.
const STALEMATE: &str = "end stalemate: no moves and not in check -> draw";

/// Warns if a side can be left with no move, and no ending says what the result is.
pub(super) fn lint(model: &Model, report: &mut Report) {
    let has_royal = !model.royal_kinds().is_empty();
    let lacks_result = |is_in_check: bool| {
        Side::BOTH.into_iter().any(|turn| {
            let stuck =
                Supposition { is_stuck: Some(true), is_in_check: Some(is_in_check), ..Supposition::new(model, turn) };
            !stuck.is_provided_for()
        })
    };
    let lacks_mate = has_royal && lacks_result(true);
    let lacks_stalemate = !can_always_pass(model) && lacks_result(false);
    let (when, example, endings): (_, _, &[_]) = match (lacks_mate, lacks_stalemate) {
        (false, false) => return,
        (true, false) => (" in check", MATE, &[MATE]),
        (false, true) if has_royal => (" that is not in check", STUCK, &[STALEMATE]),
        (false, true) => ("", STUCK, &[STUCK]),
        (true, true) => ("", STUCK, &[MATE, STUCK]),
    };
    let message = format!("a side{when} may be left with no move, and no ending gives the result");
    let mut warning =
        Diagnostic::warning("no-result", model.name.span, message, format!("add one, such as `{example}`"));
    // An ending cannot be added under a name that the file already uses.
    let is_defined = |name: &str| model.definitions.iter().any(|definition| definition.name.text == name);
    let would_clash = lacks_mate && is_defined("checkmate") || lacks_stalemate && is_defined("stalemate");
    if !would_clash {
        warning = warning.mended_by(Remedy::Append(endings));
    }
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
            let truth = |has_royal| Supposition::of_royals(model, turn, has_royal).decides(ending);
            let losses = [FIRST_HAS_NO_ROYAL, SECOND_HAS_NO_ROYAL];
            losses.into_iter().any(|loss| turns_on(truth(loss), truth(BOTH_HAVE_ROYAL)))
        })
    };
    model.endings.iter().any(is_for_it)
}

/// Whether some prohibition turns on the loss of the royal piece of `loser`, as the mover sees it.
pub(super) fn forbids_loss_of_royal(model: &Model, loser: Who) -> bool {
    // A prohibition is read for the side that has just moved. The first side stands for either.
    let mover = Side::First;
    let loss = if loser.of(mover) == Side::First { FIRST_HAS_NO_ROYAL } else { SECOND_HAS_NO_ROYAL };
    model.forbids.iter().any(|forbid| {
        let truth = |has_royal| Supposition::of_royals(model, !mover, has_royal).truth(&forbid.condition, mover);
        turns_on(truth(loss), truth(BOTH_HAVE_ROYAL))
    })
}

/// Whether a condition is nearer to holding with some fact than without it.
fn turns_on(with: Option<bool>, without: Option<bool>) -> bool {
    with != without && (with == Some(true) || without == Some(false))
}

impl<'a> Supposition<'a> {
    /// Supposes only whose turn it is.
    fn new(model: &'a Model, turn: Side) -> Self {
        Self { model, turn, is_stuck: None, is_in_check: None, has_royal: None }
    }

    /// Supposes only which sides have their royal piece.
    fn of_royals(model: &'a Model, turn: Side, has_royal: [bool; 2]) -> Self {
        Self { has_royal: Some(has_royal), ..Self::new(model, turn) }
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

    /// The truth of a condition as `side` reads it.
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

    /// The truth of a query as `side` reads it. Only those about check and about the moves can be known.
    fn answer(self, query: &Query, side: Side) -> Option<bool> {
        let (Query::InCheck(who) | Query::NoMoves(who) | Query::Legal(who, _)) = query else { return None };
        // The side that has just moved may not be left in check, and the other two queries hold only for the side to
        // move.
        if who.of(side) != self.turn {
            return Some(false);
        }
        if let Query::Legal(_, wanted) = query {
            let takes_any_move = **wanted == Condition::Always(true);
            return if self.is_stuck? { Some(false) } else { takes_any_move.then_some(true) };
        }
        if matches!(query, Query::InCheck(_)) { self.is_in_check } else { self.is_stuck }
    }

    /// Whether a zone has a square, as `side` reads it.
    fn is_occupied(self, zone: &Zone, side: Side) -> Option<bool> {
        match zone {
            Zone::Fixed(squares) => Some(!squares[side.index()].is_empty()),
            Zone::Pieces(_, kinds) if *kinds == self.model.all_kinds() && *kinds != self.model.royal_kinds() => {
                self.has_royal.map(|_| true)
            }
            Zone::Pieces(..) => self.royals_in(zone, side).map(|count| count > 0),
            // The overlap is empty if a part is. But two parts that have squares need not overlap.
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

    /// The scaled value of a number, as `side` reads it.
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

    /// The number of pieces in a zone. It is known only if the zone names nothing but royal kinds.
    fn royals_in(self, zone: &Zone, side: Side) -> Option<i64> {
        let (Zone::Pieces(whose, kinds), Some(has_royal)) = (zone, self.has_royal) else { return None };
        if !kinds.without(self.model.royal_kinds()).is_empty() {
            return None;
        }
        let owners = Side::BOTH.into_iter().filter(|&owner| whose.is_none_or(|who| who.of(side) == owner));
        Some(owners.map(|owner| i64::from(has_royal[owner.index()])).sum())
    }
}

/// The `and` of three values: false if one is false, and else not known if one is not known.
fn all(truths: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    any(truths.into_iter().map(|truth| truth.map(|truth| !truth))).map(|truth| !truth)
}

/// The `or` of three values: true if one is true, and else not known if one is not known.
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
