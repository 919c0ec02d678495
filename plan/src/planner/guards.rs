//! What can be told from the form of a rule's condition, so that less of it is asked for each move.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, KindSet, Zone};
use qigen_runtime::Kind;
use qigen_runtime::internal::Who;

/// What a move may find on its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Occupants {
    /// Whether the target may be empty.
    pub quiet: bool,
    /// The enemies that it may take.
    pub takes: KindSet,
}

impl Occupants {
    /// Moves into `self` each operand of a guard that asks only what stands on the target, and returns the others.
    ///
    /// An `on capture` rule splits a rule into a form with it and one without, so that a few of them give many forms.
    /// Most of those contradict themselves, and are left with no occupant here.
    pub fn absorb(&mut self, model: &Model, guard: Condition) -> Condition {
        let mut operands = guard.into_conjuncts();
        operands.retain(|operand| match self.narrowed(model, operand) {
            Some(narrowed) => {
                *self = narrowed;
                false
            }
            None => true,
        });
        Condition::all(operands)
    }

    fn narrowed(self, model: &Model, condition: &Condition) -> Option<Self> {
        let quiet = self.quiet && truth(model, condition, None)?;
        let mut takes = KindSet::EMPTY;
        for victim in self.takes.iter() {
            if truth(model, condition, Some(victim))? {
                takes = takes | KindSet::single(victim);
            }
        }
        Some(Self { quiet, takes })
    }
}

/// Whether a condition fails for each move to an empty square.
pub(super) fn needs_victim(model: &Model, condition: &Condition) -> bool {
    condition.clone().into_conjuncts().iter().any(|operand| truth(model, operand, None) == Some(false))
}

/// Whether a condition holds when the target has this enemy on it, or is empty, if that alone decides it.
fn truth(model: &Model, condition: &Condition, victim: Option<Kind>) -> Option<bool> {
    let inner = |condition| truth(model, condition, victim);
    match condition {
        Condition::Any(Zone::And(end, zone)) if **end == Zone::Target => has_target(model, zone, victim),
        Condition::Not(operand) => Some(!inner(operand)?),
        Condition::And(operands) => operands.iter().try_fold(true, |all, operand| Some(all & inner(operand)?)),
        Condition::Or(operands) => operands.iter().try_fold(false, |any, operand| Some(any | inner(operand)?)),
        Condition::Always(_)
        | Condition::Any(_)
        | Condition::Compare(..)
        | Condition::ToMove(_)
        | Condition::Moved(_)
        | Condition::Captured
        | Condition::Played(_)
        | Condition::Was(_)
        | Condition::Query(_) => None,
    }
}

/// Likewise, whether a zone has the target.
fn has_target(model: &Model, zone: &Zone, victim: Option<Kind>) -> Option<bool> {
    let inner = |zone| has_target(model, zone, victim);
    match zone {
        Zone::Fixed(squares) if *squares == [model.board.squares; 2] => Some(true),
        Zone::Pieces(Some(Who::Own), _) => Some(false),
        Zone::Pieces(None | Some(Who::Enemy), kinds) => Some(victim.is_some_and(|kind| kinds.contains(kind))),
        Zone::Not(operand) => Some(!inner(operand)?),
        Zone::And(a, b) => Some(inner(a)? & inner(b)?),
        Zone::Or(a, b) => Some(inner(a)? | inner(b)?),
        Zone::Pieces(Some(Who::Fixed(_)), _)
        | Zone::Fixed(_)
        | Zone::Marked(..)
        | Zone::Origin
        | Zone::Target
        | Zone::Along(_)
        | Zone::Waypoint(_)
        | Zone::Image(..)
        | Zone::Relation(_) => None,
    }
}

/// The names that a rule's conditions have for its target. A drop's origin is one.
pub(super) fn target_names(drops: bool) -> &'static [Zone] {
    if drops { &[Zone::Target, Zone::Origin] } else { &[Zone::Target] }
}

/// The zone in which a condition asks the target to be, if that is all it asks of it.
pub(super) fn target_mask(model: &Model, condition: &Condition, names: &[Zone]) -> Option<Zone> {
    let inner = |condition| target_mask(model, condition, names);
    let each = |operands| <[Condition]>::iter(operands).map(inner).collect::<Option<Vec<Zone>>>();
    match condition {
        Condition::Any(Zone::And(end, zone)) if names.contains(end) => {
            let rest = Condition::Any((**zone).clone());
            (!names.iter().any(|name| rest.reads(name))).then(|| (**zone).clone())
        }
        Condition::Not(operand) => Some(inner(operand)?.complement(model.board.squares)),
        Condition::And(operands) => each(operands)?.into_iter().reduce(Zone::and),
        Condition::Or(operands) => each(operands)?.into_iter().reduce(Zone::or),
        Condition::Always(_)
        | Condition::Any(_)
        | Condition::Compare(..)
        | Condition::ToMove(_)
        | Condition::Moved(_)
        | Condition::Captured
        | Condition::Played(_)
        | Condition::Was(_)
        | Condition::Query(_) => None,
    }
}

/// What a guard needs of the position, whichever piece moves and wherever to.
pub(super) fn gate(model: &Model, guard: &Condition) -> Condition {
    let needed = |operand: Condition| {
        if operand.reads(&Zone::Origin) {
            None
        } else if operand.reads(&Zone::Target) {
            let mask = target_mask(model, &operand, target_names(false))?;
            marks_within(&mask).map(|marks| Condition::Any(marks.clone()))
        } else {
            Some(operand)
        }
    };
    Condition::all(guard.clone().into_conjuncts().into_iter().filter_map(needed))
}

/// Marks without which a zone is empty.
fn marks_within(zone: &Zone) -> Option<&Zone> {
    if let Zone::And(a, b) = zone {
        return marks_within(a).or_else(|| marks_within(b));
    }
    matches!(zone, Zone::Marked(..)).then_some(zone)
}
