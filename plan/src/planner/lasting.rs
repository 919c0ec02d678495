//! Tells that a move cannot change whether a condition holds for the side that makes it.
//!
//! A knight's move cannot change whether its side has a queen on the first rank, so that can be asked before the move.
//! The answer `false` is always safe, and is given for whatever is not plain from the condition's form.

use qigen_rules_dsl::model::{Action, Condition, Number, Zone};
use qigen_runtime::internal::Who;

/// Whether the condition is sure to be the same after any move of the action. `takes` says whether the action can
/// capture on its target.
pub(super) fn survives(condition: &Condition, action: &Action, takes: bool) -> bool {
    let is_alone = !action.consequences.rearranges() && action.consequences.partner_move.is_none();
    matches!(condition, Condition::Always(_)) || is_alone && LoneMove { action, takes }.keeps(condition)
}

/// A move that changes no piece but the one that moves, and any on its target.
struct LoneMove<'a> {
    action: &'a Action,
    /// Whether the move can capture on its target.
    takes: bool,
}

impl LoneMove<'_> {
    /// Whether the condition is the same after the move.
    fn keeps(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Always(_) => true,
            Condition::Not(inner) => self.keeps(inner),
            Condition::And(operands) | Condition::Or(operands) => operands.iter().all(|operand| self.keeps(operand)),
            Condition::Any(zone) => self.keeps_zone(zone),
            Condition::Compare(a, _, b) => self.keeps_number(a) && self.keeps_number(b),
            Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Was(_)
            | Condition::Query(_) => false,
        }
    }

    /// Whether the zone has the same squares after the move.
    fn keeps_zone(&self, zone: &Zone) -> bool {
        match zone {
            Zone::Fixed(_) => true,
            Zone::Pieces(whose, kinds) => {
                let has_mover = *whose != Some(Who::Enemy)
                    && (kinds.contains(self.action.kind) || kinds.contains(self.action.lands()));
                let has_victim = *whose != Some(Who::Own) && self.takes;
                !has_mover && !has_victim
            }
            Zone::Image(_, inner) | Zone::Not(inner) => self.keeps_zone(inner),
            Zone::And(a, b) | Zone::Or(a, b) => self.keeps_zone(a) && self.keeps_zone(b),
            Zone::Marked(..) | Zone::Origin | Zone::Target | Zone::Along(_) | Zone::Waypoint(_) | Zone::Relation(_) => {
                false
            }
        }
    }

    /// Whether the number is the same after the move.
    fn keeps_number(&self, number: &Number) -> bool {
        match number {
            Number::Fixed(_) => true,
            Number::Count(zone) => self.keeps_zone(zone),
            Number::Sum(a, b) | Number::Difference(a, b) | Number::Product(a, b) => {
                self.keeps_number(a) && self.keeps_number(b)
            }
            Number::Measure(_) | Number::Choice(..) => false,
        }
    }
}
