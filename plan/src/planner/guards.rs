//! What can be told from the form of a rule's condition, its *guard*, so that less of it is asked for each move.
//!
//! Each operand of the guard's outermost `and` goes to the first of these places that can take it:
//!
//! | The operand | Where it goes |
//! |---|---|
//! | Asks only what stands on the target | Into the [`Occupants`], and is never tested |
//! | Does not read the target | It is tested once for the piece |
//! | Asks only that the target be in some zone | That zone masks all the targets at once |
//! | Any other | It is tested for each target |
//!
//! Besides, what a guard needs whichever piece moves is its [`gate`], which is tested once for all the pieces.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, KindSet, Zone};
use qigen_runtime::Kind;
use qigen_runtime::internal::Who;

/// What a move may find on its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Occupants {
    /// Whether the target may be empty.
    pub quiet: bool,
    /// The kinds of enemy that may stand there, and be taken.
    pub takes: KindSet,
}

impl Occupants {
    /// Moves into `self` each operand of a guard that asks only what stands on the target, and returns the others.
    ///
    /// An `on capture` rule splits a rule into a form with it and one without, so that a few of them give many forms.
    /// Most of those contradict themselves, and are left with no occupant here.
    pub fn absorb(&mut self, model: &Model, guard: Condition) -> Condition {
        let mut others = Vec::new();
        for operand in guard.into_conjuncts() {
            match self.satisfying(model, &operand) {
                Some(narrowed) => *self = narrowed,
                None => others.push(operand),
            }
        }
        Condition::all(others)
    }

    /// Those of the occupants for which the condition holds, or `None` if it depends on more than the occupant.
    fn satisfying(self, model: &Model, condition: &Condition) -> Option<Self> {
        let quiet = self.quiet && truth_for_victim(model, condition, None)?;
        let mut takes = KindSet::EMPTY;
        for victim in self.takes.iter() {
            if truth_for_victim(model, condition, Some(victim))? {
                takes = takes | KindSet::single(victim);
            }
        }
        Some(Self { quiet, takes })
    }
}

/// The operands of a guard, by how often each must be asked.
#[derive(Default)]
pub(super) struct GuardOperands {
    /// The operands that do not read the target.
    pub once: Vec<Condition>,
    /// The zones in which the target must be.
    pub target_zones: Vec<Zone>,
    pub for_each_target: Vec<Condition>,
}

impl GuardOperands {
    /// Sorts the operands of a guard that has these `names` for its target.
    pub fn sort(model: &Model, guard: &Condition, names: &[Zone]) -> Self {
        let mut sorted = Self::default();
        for operand in guard.clone().into_conjuncts() {
            if !names.iter().any(|name| operand.reads(name)) {
                sorted.once.push(operand);
            } else if let Some(zone) = target_mask(model, &operand, names) {
                sorted.target_zones.push(zone);
            } else {
                sorted.for_each_target.push(operand);
            }
        }
        sorted
    }
}

/// Whether a condition fails for each move to an empty square.
pub(super) fn needs_victim(model: &Model, condition: &Condition) -> bool {
    condition.clone().into_conjuncts().iter().any(|operand| truth_for_victim(model, operand, None) == Some(false))
}

/// Whether a condition holds when the target has the enemy `victim` on it, or with `None` is empty. Returns `None` if
/// that alone does not decide it.
fn truth_for_victim(model: &Model, condition: &Condition, victim: Option<Kind>) -> Option<bool> {
    condition.truth_by_zones(&|zone| {
        let Zone::And(end, zone) = zone else { return None };
        if **end == Zone::Target { has_target(model, zone, victim) } else { None }
    })
}

/// Whether a zone has the target, on the same terms as in [`truth_for_victim`].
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

/// The zone in which a condition asks the target to be, or `None` if it asks anything else. `names` are the condition's
/// names for the target.
fn target_mask(model: &Model, condition: &Condition, names: &[Zone]) -> Option<Zone> {
    let each = |operands: &[Condition]| -> Option<Vec<Zone>> {
        operands.iter().map(|operand| target_mask(model, operand, names)).collect()
    };
    match condition {
        Condition::Any(Zone::And(end, zone)) if names.contains(end) => {
            let about_zone = Condition::Any((**zone).clone());
            let depends_on_target = names.iter().any(|name| about_zone.reads(name));
            if depends_on_target { None } else { Some((**zone).clone()) }
        }
        Condition::Not(operand) => Some(target_mask(model, operand, names)?.complement(model.board.squares)),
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

/// What a guard needs of the position, whichever piece moves and wherever to. En passant, say, needs a marked square.
pub(super) fn gate(model: &Model, guard: &Condition) -> Condition {
    let needed = |operand: Condition| {
        if operand.reads(&Zone::Origin) {
            None
        } else if operand.reads(&Zone::Target) {
            // A target that must be marked needs some mark on the board, and most positions have none.
            let mask = target_mask(model, &operand, target_names(false))?;
            marks_within(&mask).map(|marks| Condition::Any(marks.clone()))
        } else {
            Some(operand)
        }
    };
    Condition::all(guard.clone().into_conjuncts().into_iter().filter_map(needed))
}

/// A zone of marks that includes this zone, if its form shows one.
fn marks_within(zone: &Zone) -> Option<&Zone> {
    if let Zone::And(a, b) = zone {
        return marks_within(a).or_else(|| marks_within(b));
    }
    matches!(zone, Zone::Marked(..)).then_some(zone)
}
