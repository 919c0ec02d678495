//! Words for squares that only a rule with a path can find, such as `landing`.
//!
//! An `on` or `limits` rule may use them for any of its hosts. So they stay words until such a rule is joined to one
//! strand, and are then replaced by zones that follow from the move's ends. No back end meets them.

use qigen_runtime::SquareSet;

use super::{Clause, Condition, Consequences, Effect, Number, OperandMut, Zone};

/// A word for a square that the piece visits on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waypoint {
    /// Where the piece ends its travel, and any partner.
    Landing,
    /// Where the piece takes in passing, if it does.
    Via,
}

/// What each word means for one strand.
pub(crate) struct Waypoints {
    pub landing: Zone,
    pub via: Zone,
}

impl Waypoint {
    /// The waypoint's name in a rule file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Landing => "landing",
            Self::Via => "via",
        }
    }
}

impl Waypoints {
    /// Replaces each [`Zone::Waypoint`] in a strand's clauses and consequences by what it means there.
    pub fn settle(&self, clauses: &mut [Clause], consequences: &mut Consequences) {
        for clause in clauses {
            if let Some(operand) = clause.limit.operand_mut() {
                self.settle_operand(operand);
            }
        }
        for effect in &mut consequences.effects {
            self.settle_effect(effect);
        }
        if let Some(zone) = &mut consequences.captures {
            self.settle_zone(zone);
        }
        if let Some(second_action) = &mut consequences.second_action {
            self.settle_zone(&mut second_action.zone);
        }
    }

    fn settle_effect(&self, effect: &mut Effect) {
        // The cases are effects, and so are not among the operands.
        if let Effect::ByVictim(cases) = effect {
            for (_, case) in cases {
                self.settle_effect(case);
            }
        }
        self.settle_operands(effect.operands_mut());
    }

    fn settle_operands(&self, operands: Vec<OperandMut>) {
        for operand in operands {
            self.settle_operand(operand);
        }
    }

    fn settle_operand(&self, operand: OperandMut) {
        match operand {
            OperandMut::Zone(zone) => self.settle_zone(zone),
            OperandMut::Condition(condition) => self.settle_condition(condition),
            OperandMut::Number(number) => self.settle_number(number),
        }
    }

    fn settle_zone(&self, zone: &mut Zone) {
        match zone {
            Zone::Waypoint(Waypoint::Landing) => *zone = self.landing.clone(),
            Zone::Waypoint(Waypoint::Via) => *zone = self.via.clone(),
            Zone::Fixed(_) | Zone::Pieces(..) | Zone::Marked(..) | Zone::Origin | Zone::Target | Zone::Along(_) => {}
            Zone::Image(_, inner) | Zone::Not(inner) => self.settle_zone(inner),
            Zone::And(a, b) | Zone::Or(a, b) => {
                self.settle_zone(a);
                self.settle_zone(b);
            }
            Zone::Relation(relation) => {
                for operand in relation.operands_mut() {
                    self.settle_zone(operand);
                }
            }
        }
        self.drop_empty_via(zone);
    }

    /// Leaves `a` of what was `a | via`, if the strand takes nothing in passing.
    ///
    /// Most moves take nothing so, and a sentence about them should not speak of it.
    fn drop_empty_via(&self, zone: &mut Zone) {
        let nowhere = Zone::Fixed([SquareSet::EMPTY; 2]);
        if let Zone::Or(a, b) = zone
            && self.via == nowhere
        {
            if **b == nowhere {
                *zone = (**a).clone();
            } else if **a == nowhere {
                *zone = (**b).clone();
            }
        }
    }

    fn settle_condition(&self, condition: &mut Condition) {
        match condition {
            Condition::Not(inner) => self.settle_condition(inner),
            Condition::And(operands) | Condition::Or(operands) => {
                for operand in operands {
                    self.settle_condition(operand);
                }
            }
            Condition::Any(zone) => self.settle_zone(zone),
            Condition::Compare(a, _, b) => {
                self.settle_number(a);
                self.settle_number(b);
            }
            Condition::Query(query) => self.settle_operands(query.operands_mut()),
            // These hold no waypoint. The operand of `was` is about a position alone, with no move to have a path.
            Condition::Always(_)
            | Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Was(_) => {}
        }
    }

    fn settle_number(&self, number: &mut Number) {
        match number {
            Number::Fixed(_) => {}
            Number::Count(zone) => self.settle_zone(zone),
            Number::Measure(measure) => self.settle_operands(measure.operands_mut()),
            Number::Choice(condition, values) => {
                self.settle_condition(condition);
                for value in values.iter_mut() {
                    self.settle_number(value);
                }
            }
            Number::Sum(a, b) | Number::Difference(a, b) | Number::Product(a, b) => {
                self.settle_number(a);
                self.settle_number(b);
            }
        }
    }
}
