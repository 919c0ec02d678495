//! The squares on which a move may take pieces, as far as geometry alone tells.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Consequences, Rearrangement, Route, Rule, Visitor, Zone};
use qigen_runtime::{Side, Square, SquareSet};

use super::routes::{Routes, affordable};

/// A zone is worked out for every route, so a larger one counts as having no bound, and its moves are tried instead.
const MAX_OPERATIONS: usize = 64;
/// Each of these operations may look up every square of the board.
const MAX_IMAGES: usize = 4;

/// A route from each origin of a rule to each square that its `captures` could have, if geometry bounds those.
pub(super) fn distant_routes(model: &Model, rule: &Rule) -> Option<Routes> {
    let (zone, mut routes) = (rule.consequences.captures.as_ref()?, Routes::default());
    if !are_small(&[zone]) {
        return None;
    }
    for (side, found) in Side::BOTH.into_iter().zip(&mut routes.0) {
        for from_one in affordable(&rule.routes[side.index()]).chunk_by(|a, b| a.origin == b.origin) {
            let (origin, mut squares) = (from_one[0].origin, SquareSet::EMPTY);
            for route in from_one {
                squares |= bound(zone, model.board.squares, side, origin, route.target)?;
            }
            found.extend(squares.into_iter().map(|target| Route::leap(origin, target)));
        }
    }
    Some(routes)
}

/// The zones that a move may empty, if it rearranges in no other way and geometry bounds them all.
pub(super) fn removed_zones(consequences: &Consequences) -> Option<Vec<&Zone>> {
    let mut zones: Vec<&Zone> = consequences.captures.iter().collect();
    for effect in consequences.possible_effects().filter(|effect| effect.rearranges()) {
        let (Some(Rearrangement::Removal), Some((zone, _))) = (effect.rearrangement(), effect.site()) else {
            return None;
        };
        zones.push(zone);
    }
    // Whether a zone has a bound does not depend on the move.
    let anywhere = Square::new(0);
    let is_bounded = |zone: &&Zone| bound(zone, SquareSet::EMPTY, Side::First, anywhere, anywhere).is_some();
    (are_small(&zones) && zones.iter().all(is_bounded)).then_some(zones)
}

fn are_small(zones: &[&Zone]) -> bool {
    #[derive(Default)]
    struct Size {
        operations: usize,
        images: usize,
    }
    impl Visitor for Size {
        fn zone(&mut self, zone: &Zone) {
            self.operations += 1;
            self.images += usize::from(matches!(zone, Zone::Image(..)));
        }
    }
    let mut size = Size::default();
    zones.iter().for_each(|zone| zone.visit(&mut size));
    size.operations <= MAX_OPERATIONS && size.images <= MAX_IMAGES
}

/// At least the squares that one of the zones has for a move along the route.
pub(super) fn removed_squares(zones: &[&Zone], board: SquareSet, side: Side, route: &Route) -> SquareSet {
    let each = zones.iter().map(|zone| bound(zone, board, side, route.origin, route.target).unwrap_or(board));
    each.fold(SquareSet::EMPTY, |all, squares| all | squares)
}

/// At least the zone's squares for a move between these ends, wherever the pieces stand.
fn bound(zone: &Zone, board: SquareSet, side: Side, origin: Square, target: Square) -> Option<SquareSet> {
    let inner = |zone| bound(zone, board, side, origin, target);
    if let Zone::And(a, b) = zone {
        return inner(a).into_iter().chain(inner(b)).reduce(|a, b| a & b);
    }
    if let Zone::Or(a, b) = zone {
        return Some(inner(a)? | inner(b)?);
    }
    zone.given(board, side, origin, Some(target))
}
