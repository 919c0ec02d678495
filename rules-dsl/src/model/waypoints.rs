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
                self.operand(operand);
            }
        }
        for effect in &mut consequences.effects {
            self.effect(effect);
        }
        if let Some(zone) = &mut consequences.captures {
            self.zone(zone);
        }
        if let Some(second_action) = &mut consequences.second_action {
            self.zone(&mut second_action.zone);
        }
    }

    fn effect(&self, effect: &mut Effect) {
        if let Effect::ByVictim(cases) = effect {
            for (_, case) in cases {
                self.effect(case);
            }
        }
        self.operands(effect.operands_mut());
    }

    fn operands(&self, operands: Vec<OperandMut>) {
        for operand in operands {
            self.operand(operand);
        }
    }

    fn operand(&self, operand: OperandMut) {
        match operand {
            OperandMut::Zone(zone) => self.zone(zone),
            OperandMut::Condition(condition) => self.condition(condition),
            OperandMut::Number(number) => self.number(number),
        }
    }

    fn zone(&self, zone: &mut Zone) {
        match zone {
            Zone::Waypoint(Waypoint::Landing) => *zone = self.landing.clone(),
            Zone::Waypoint(Waypoint::Via) => *zone = self.via.clone(),
            Zone::Fixed(_) | Zone::Pieces(..) | Zone::Marked(..) | Zone::Origin | Zone::Target | Zone::Along(_) => {}
            Zone::Image(_, inner) | Zone::Not(inner) => self.zone(inner),
            Zone::And(a, b) | Zone::Or(a, b) => {
                self.zone(a);
                self.zone(b);
            }
            Zone::Relation(relation) => {
                for operand in relation.operands_mut() {
                    self.zone(operand);
                }
            }
        }
        // Most moves take nothing in passing, and a sentence about them should not speak of it.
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

    fn condition(&self, condition: &mut Condition) {
        match condition {
            Condition::Not(inner) => self.condition(inner),
            Condition::And(operands) | Condition::Or(operands) => {
                for operand in operands {
                    self.condition(operand);
                }
            }
            Condition::Any(zone) => self.zone(zone),
            Condition::Compare(a, _, b) => {
                self.number(a);
                self.number(b);
            }
            Condition::Query(query) => self.operands(query.operands_mut()),
            // These have no move in hand.
            Condition::Always(_)
            | Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Was(_) => {}
        }
    }

    fn number(&self, number: &mut Number) {
        match number {
            Number::Fixed(_) => {}
            Number::Count(zone) => self.zone(zone),
            Number::Measure(measure) => self.operands(measure.operands_mut()),
            Number::Choice(condition, values) => {
                self.condition(condition);
                for value in values.iter_mut() {
                    self.number(value);
                }
            }
            Number::Sum(a, b) | Number::Difference(a, b) | Number::Product(a, b) => {
                self.number(a);
                self.number(b);
            }
        }
    }
}
