//! The text of each query, relation, measure and effect of the language.
//!
//! A new one gets an arm here, and format 1 borrows that text. Once it is released, stored snapshots hold the text, and
//! it may not change.

use qigen_rules_dsl::model::{Destination, Effect, KindSet, Measure, Query, Relation, Zone};
use qigen_runtime::internal::Who;

use super::{Formula, ZoneText};
use crate::common::set;

impl Formula<'_> {
    pub(super) fn query(self, query: &Query) -> String {
        let of = |who: Who, what: &str| format!("{}{what}", self.who(who));
        match query {
            Query::Sees(a, b, direction) => {
                format!("{} sees {} {}", self.zone(a), self.zone(b), self.direction(direction))
            }
            Query::InCheck(who) => of(*who, "in check"),
            Query::NoMoves(who) => of(*who, "no moves"),
            Query::Legal(who, wanted) => of(*who, &format!("legal({})", self.condition(wanted))),
            Query::Threatens(who, wanted) => of(*who, &format!("threatens({})", self.condition(wanted))),
            Query::Harmless(who) => of(*who, "harmless"),
        }
    }

    pub(super) fn relation(self, relation: &Relation) -> ZoneText {
        match relation {
            Relation::Attacked(who, inner) => {
                let attacked = self.who(who.opponent()) + "attacked";
                let is_anywhere = **inner == Zone::Fixed([self.board.squares; 2]);
                if is_anywhere {
                    ZoneText::simple(attacked)
                } else {
                    ZoneText::compound(format!("{attacked} & {}", self.zone(inner)))
                }
            }
            Relation::Attacking(a, b) => ZoneText::compound(format!("{} attacks {}", self.zone(a), self.zone(b))),
            Relation::Pinned(a, b) => ZoneText::compound(format!("{} pinned by {}", self.zone(a), self.zone(b))),
            Relation::Seen(direction, watchers) => {
                ZoneText::compound(format!("{} seen from {}", self.direction(direction), self.zone(watchers)))
            }
            Relation::Range(pieces) => ZoneText::simple(format!("range of ({})", self.bare_zone(pieces))),
            Relation::Movers(who, rules) => {
                ZoneText::simple(format!("{}movers of {}", self.who(*who), self.rules(rules)))
            }
        }
    }

    pub(super) fn measure(self, measure: &Measure) -> String {
        match measure {
            Measure::MovesMade => "moves made".to_owned(),
            Measure::InHand(who, kinds) => format!("count({}{} in hand)", self.who(*who), self.kinds(*kinds)),
            Measure::Counter(who, counter) => self.who(*who) + self.model.counter_name(*counter),
        }
    }

    pub(crate) fn effect(self, effect: &Effect) -> String {
        match effect {
            Effect::Removes(zone) => format!("removes {}", self.bare_zone(zone)),
            Effect::Converts(zone) => format!("converts {}", self.bare_zone(zone)),
            Effect::Gives(zone) => format!("gives {}", self.bare_zone(zone)),
            Effect::Places(newcomer, zone) => {
                format!("places {} at {}", self.model.newcomer_name(*newcomer), self.bare_zone(zone))
            }
            Effect::Sends(pieces, Destination::Zone(room)) => {
                format!("sends {} to {}", self.zone(pieces), self.bare_zone(room))
            }
            Effect::Sends(pieces, Destination::Step(map)) => {
                format!("sends {} by {}", self.zone(pieces), self.direction(map.direction(&self.board)))
            }
            Effect::Returns(room) => format!("returns victim to {}", self.bare_zone(room)),
            Effect::ByVictim(cases) => {
                let case = |(kinds, effect): &(KindSet, Effect)| {
                    format!("(if victim is {}: {})", self.kinds(*kinds), self.effect(effect))
                };
                set(cases.iter().map(case)).join(" ")
            }
            Effect::Marks(mark, zone) => format!("marks {} as {}", self.bare_zone(zone), self.mark(*mark)),
            Effect::Unmarks(mark, zone) => format!("unmarks {} as {}", self.bare_zone(zone), self.mark(*mark)),
            Effect::MovesAgain => "moves again".to_owned(),
            Effect::Sets(counter, value) => {
                format!("sets {} to {}", self.model.counter_name(*counter), self.number(value))
            }
        }
    }
}
