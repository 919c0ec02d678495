//! The squares with which a move is written, where those are not just its origin and its target.

use std::collections::HashMap;

use qigen_runtime::{Kind, Side, Square};
use qigen_sort::Order;

use super::{Action, ActionId, Model, Route};

impl Model {
    /// `[origin, target, landing]` for each move of an action that is written with its landing in place of its target.
    ///
    /// The target of a partner move is the partner's square. But it is written with the square on which the piece
    /// lands, as `e1g1` is, unless the pieces are shuffled, or that would look like a pass or another move.
    pub(super) fn written_landings(&self, id: ActionId, action: &Action) -> Vec<[Square; 3]> {
        let Some(partner_move) = action.consequences.partner_move else { return Vec::new() };
        if self.shuffle.is_some() {
            return Vec::new();
        }
        let mut spellings: Vec<[Square; 3]> = Vec::new();
        for side in Side::BOTH {
            let rules = self.rules_of(action.kind).filter(|(_, rule)| rule.actions.contains(&id));
            for route in rules.flat_map(|(_, rule)| rule.routes[side.index()].iter()) {
                let [landing, _] = partner_move.landings(side, route.origin, route.target);
                let is_plain = landing != route.origin && !self.has_lookalike(action.kind, side, route, landing);
                spellings.push([route.origin, route.target, if is_plain { landing } else { route.target }]);
            }
        }
        // A move is written without regard to its side, so its ends must have just one spelling.
        spellings.order();
        spellings.dedup();
        let by_ends = spellings.chunk_by(|[origin, target, _], [other_origin, other_target, _]| {
            (origin, target) == (other_origin, other_target)
        });
        let agreed = by_ends.filter(|rivals| rivals.len() == 1).map(|rivals| rivals[0]);
        agreed.filter(|[_, target, written]| target != written).collect()
    }

    /// Whether another move from the route's origin could be written with `landing` too.
    fn has_lookalike(&self, kind: Kind, side: Side, route: &Route, landing: Square) -> bool {
        self.rules_of(kind).any(|(_, rule)| {
            let routes = &rule.routes[side.index()];
            let first = routes.partition_point(|other| other.origin < route.origin);
            let mut from_origin = routes[first..].iter().take_while(|other| other.origin == route.origin);
            from_origin.any(|other| {
                let Some(partner_move) = rule.consequences.partner_move else { return other.target == landing };
                // Two partner moves are never open together if the partner of one stands in the way of the other.
                let is_blocked = route.clear.contains(other.target) || other.clear.contains(route.target);
                let [other_landing, _] = partner_move.landings(side, other.origin, other.target);
                other.target != route.target && !is_blocked && other_landing == landing
            })
        })
    }

    /// `[origin, via]` for each square from which an action takes in passing, if its moves are written with that
    /// square.
    pub(super) fn written_vias(&self, action: &Action) -> Vec<[Square; 2]> {
        let Some(via) = &action.consequences.via else { return Vec::new() };
        if !self.needs_via(action.kind) {
            return Vec::new();
        }
        // The map is the same for both sides.
        let by_origin = &via.images[Side::First.index()];
        self.board.squares.into_iter().filter_map(|origin| Some([origin, by_origin[origin.index()].first()?])).collect()
    }

    /// Whether two moves of a kind may have the same ends, and differ in where they take in passing.
    fn needs_via(&self, kind: Kind) -> bool {
        let mut via_by_ends = HashMap::new();
        for strand in self.strands_of(kind) {
            let via = &strand.consequences.via;
            for route in strand.routes.iter().flat_map(|routes| routes.iter()) {
                let first_via = *via_by_ends.entry((route.origin, route.target)).or_insert(via);
                if first_via != via {
                    return true;
                }
            }
        }
        false
    }
}
