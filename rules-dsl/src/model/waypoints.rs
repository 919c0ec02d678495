//! Words for squares that only a rule with a path can find, such as `landing`.
//!
//! An `on` or `limits` rule may use them for any of its hosts. So they stay words until such a rule is joined to one
//! strand, and are then replaced by zones that follow from the move's ends. No back end meets them.

use qigen_runtime::SquareSet;

use super::{Clause, Condition, Consequences, Destination, Effect, Limit, Number, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waypoint {
    /// Where the piece ends its travel, and any partner.
    Landing,
    /// Where it takes in passing, if it does.
    Via,
}

/// What each word means for one strand.
pub(crate) struct Waypoints {
    pub landing: Zone,
    pub via: Zone,
}

impl Waypoint {
    /// Its name in a rule file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Landing => "landing",
            Self::Via => "via",
        }
    }
}

impl Waypoints {
    pub fn settle(&self, clauses: &mut [Clause], consequences: &mut Consequences) {
        for clause in clauses {
            match &mut clause.limit {
                Limit::From(zone) | Limit::To(zone) => self.zone(zone),
                Limit::If(condition) => self.condition(condition),
                Limit::Quiet | Limit::Capture | Limit::Takes(_) | Limit::Over(_) => {}
            }
        }
        consequences.effects.iter_mut().for_each(|effect| self.effect(effect));
        consequences.captures.iter_mut().for_each(|zone| self.zone(zone));
        consequences.second_action.iter_mut().for_each(|second_action| self.zone(&mut second_action.zone));
    }

    fn effect(&self, effect: &mut Effect) {
        match effect {
            Effect::Sends(pieces, Destination::Zone(room)) => {
                [pieces, room].into_iter().for_each(|zone| self.zone(zone))
            }
            Effect::Removes(zone)
            | Effect::Converts(zone)
            | Effect::Gives(zone)
            | Effect::Places(_, zone)
            | Effect::Sends(zone, Destination::Step(_))
            | Effect::Returns(zone)
            | Effect::Marks(_, zone)
            | Effect::Unmarks(_, zone) => self.zone(zone),
            Effect::Sets(_, number) => self.number(number),
            Effect::MovesAgain => {}
            Effect::ByVictim(cases) => cases.iter_mut().for_each(|(_, effect)| self.effect(effect)),
        }
    }

    fn zone(&self, zone: &mut Zone) {
        match zone {
            Zone::Waypoint(Waypoint::Landing) => *zone = self.landing.clone(),
            Zone::Waypoint(Waypoint::Via) => *zone = self.via.clone(),
            Zone::Fixed(_)
            | Zone::Pieces(..)
            | Zone::Marked(..)
            | Zone::Origin
            | Zone::Target
            | Zone::Along(_)
            | Zone::Movers(..) => {}
            Zone::Image(_, inner)
            | Zone::Not(inner)
            | Zone::Attacked(_, inner)
            | Zone::Seen(_, inner)
            | Zone::Range(inner) => self.zone(inner),
            Zone::And(a, b) | Zone::Or(a, b) | Zone::Attacking(a, b) | Zone::Pinned(a, b) => {
                self.zone(a);
                self.zone(b);
            }
        }
        // Most moves take nothing in passing, and a sentence about them should not speak of it.
        let nowhere = Zone::Fixed([SquareSet::EMPTY; 2]);
        match zone {
            Zone::Or(other, part) | Zone::Or(part, other) if self.via == nowhere && **part == nowhere => {
                *zone = (**other).clone()
            }
            _ => {}
        }
    }

    fn condition(&self, condition: &mut Condition) {
        match condition {
            Condition::Not(inner) => self.condition(inner),
            Condition::And(operands) | Condition::Or(operands) => {
                operands.iter_mut().for_each(|inner| self.condition(inner))
            }
            Condition::Any(zone) => self.zone(zone),
            Condition::Compare(a, _, b) => [a, b].into_iter().for_each(|number| self.number(number)),
            Condition::Sees(a, b, _) => [a, b].into_iter().for_each(|zone| self.zone(zone)),
            // These have no move in hand.
            Condition::Always(_)
            | Condition::InCheck(_)
            | Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::NoMoves(_)
            | Condition::Harmless(_)
            | Condition::Legal(..)
            | Condition::Threatens(..)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Was(_) => {}
        }
    }

    fn number(&self, number: &mut Number) {
        match number {
            Number::Fixed(_) | Number::InHand(..) | Number::MovesMade | Number::Counter(..) => {}
            Number::Count(zone) => self.zone(zone),
            Number::Choice(condition, values) => {
                self.condition(condition);
                values.iter_mut().for_each(|value| self.number(value));
            }
            Number::Sum(a, b) | Number::Difference(a, b) | Number::Product(a, b) => {
                self.number(a);
                self.number(b);
            }
        }
    }
}
