//! Taking a zone apart into the pieces of which its English is made: an intersection into its demands, and a union
//! into its alternatives.

use super::English;
use super::occupants::Occupants;
use crate::model::{Extent, Relation, Zone};

/// One of the things that a zone asks of a square.
#[derive(Clone, Copy)]
pub(super) enum Demand<'z> {
    /// The square holds one of these occupants.
    Holds(Occupants),
    /// The square lies in this zone, which is not taken apart any further.
    In(&'z Zone),
    /// What a relation asks, beyond the operand among whose squares it picks.
    Related(&'z Relation),
}

impl English<'_> {
    /// All that a zone asks of a square, with what stands there first. The whole board asks nothing.
    pub(super) fn demands<'z>(&self, zone: &'z Zone) -> Vec<Demand<'z>> {
        let mut demands = Vec::new();
        self.gather_demands(zone, &mut demands);
        demands
    }

    /// Adds a zone's demands to the list. A zone that has a name stays whole, so that it is told by that name.
    fn gather_demands<'z>(&self, zone: &'z Zone, demands: &mut Vec<Demand<'z>>) {
        if let Some(occupants) = self.occupants(zone) {
            if let Some(Demand::Holds(known)) = demands.first()
                && let Some(both) = known.and(occupants)
            {
                demands[0] = Demand::Holds(both);
            } else {
                demands.insert(0, Demand::Holds(occupants));
            }
            return;
        }
        if self.zone_name(zone).is_some() {
            demands.push(Demand::In(zone));
        } else if let Zone::And(a, b) = zone {
            self.gather_demands(a, demands);
            self.gather_demands(b, demands);
        } else if let Zone::Relation(relation) = zone {
            if let Extent::Operand(operand) = relation.extent() {
                self.gather_demands(operand, demands);
            }
            demands.push(Demand::Related(relation));
        } else if *zone != Zone::Fixed([self.model.board.squares; 2]) {
            demands.push(Demand::In(zone));
        }
    }

    /// The parts of a union. `None` means that the zone is no union, or is shorter told by its name or as occupants.
    pub(super) fn alternatives<'z>(&self, zone: &'z Zone) -> Option<Vec<&'z Zone>> {
        let Zone::Or(a, b) = zone else { return None };
        if self.zone_name(zone).is_some() || self.occupants(zone).is_some() {
            return None;
        }
        Some([a, b].into_iter().flat_map(|part| self.alternatives(part).unwrap_or_else(|| vec![part])).collect())
    }

    /// The parts of a union, if some part has a noun of its own: it names occupants, or one of the move's ends.
    pub(super) fn alternative_nouns<'z>(&self, zone: &'z Zone) -> Option<Vec<&'z Zone>> {
        let has_noun = |part: &&Zone| {
            self.demands(part)
                .iter()
                .any(|demand| matches!(demand, Demand::Holds(_) | Demand::In(Zone::Origin | Zone::Target)))
        };
        self.alternatives(zone).filter(|parts| parts.iter().any(has_noun))
    }

    /// Takes the first of the move's ends out of some demands, and returns its name. `None` leaves them as they were.
    pub(super) fn take_end(&self, demands: &mut Vec<Demand>) -> Option<&'static str> {
        let end = |demand: &Demand| if let Demand::In(zone) = demand { self.end_name(zone) } else { None };
        let index = demands.iter().position(|demand| end(demand).is_some())?;
        end(&demands.remove(index))
    }

    /// The name of a zone that is one of the move's ends, its origin or its target.
    pub(super) fn end_name(&self, zone: &Zone) -> Option<&'static str> {
        if matches!(zone, Zone::Origin) {
            return Some("the departure square");
        }
        if matches!(zone, Zone::Target) { Some(self.target) } else { None }
    }
}
