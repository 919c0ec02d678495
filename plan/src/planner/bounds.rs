//! The squares on which a move may take pieces, as far as geometry alone tells.
//!
//! A zone's *bound* has at least the zone's squares, wherever the pieces stand. For the enemies next to the target, it
//! is all the squares next to the target. A zone that only the pieces decide, such as all the enemy's pawns, has none.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Consequences, Rearrangement, Route, Rule, Visitor, Zone};
use qigen_runtime::{Side, Square, SquareSet};

use super::routes::{Routes, pay_for};

/// A zone is worked out for every route, so a larger one counts as having no bound, and its moves are tried instead.
const MAX_OPERATIONS: usize = 64;
/// The most images in a zone that has a bound. Each may look up every square of the board.
const MAX_IMAGES: usize = 4;

/// A leap from each origin of a rule to each square that its `captures` could have. Returns `None` if the rule has no
/// such clause, or geometry does not bound it.
pub(super) fn distant_routes(model: &Model, rule: &Rule) -> Option<Routes> {
    let zone = rule.consequences.captures.as_ref()?;
    if !are_small(&[zone]) {
        return None;
    }
    let mut routes = Routes::default();
    for (side, found) in Side::BOTH.into_iter().zip(&mut routes.0) {
        for from_one in pay_for(&rule.routes[side.index()]).chunk_by(|a, b| a.origin == b.origin) {
            let origin = from_one[0].origin;
            let mut squares = SquareSet::EMPTY;
            for route in from_one {
                squares |= bound(zone, model.board.squares, side, origin, route.target)?;
            }
            found.extend(squares.into_iter().map(|target| Route::leap(origin, target)));
        }
    }
    Some(routes)
}

/// The zones that a move may empty. Returns `None` if it rearranges in any other way, or geometry does not bound them
/// all.
pub(super) fn removed_zones(consequences: &Consequences) -> Option<Vec<&Zone>> {
    let mut zones: Vec<&Zone> = consequences.captures.iter().collect();
    for effect in consequences.possible_effects().filter(|effect| effect.rearranges()) {
        if !matches!(effect.rearrangement(), Some(Rearrangement::Removal)) {
            return None;
        }
        let (zone, _) = effect.site()?;
        zones.push(zone);
    }
    // Whether a zone has a bound does not depend on the move.
    let anywhere = Square::new(0);
    let is_bounded = |zone: &&Zone| bound(zone, SquareSet::EMPTY, Side::First, anywhere, anywhere).is_some();
    (are_small(&zones) && zones.iter().all(is_bounded)).then_some(zones)
}

/// Whether the zones together are cheap enough to work out for every route.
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
    for zone in zones {
        zone.visit(&mut size);
    }
    size.operations <= MAX_OPERATIONS && size.images <= MAX_IMAGES
}

/// At least the squares that one of the zones has for a move along the route.
pub(super) fn removed_squares(zones: &[&Zone], board: SquareSet, side: Side, route: &Route) -> SquareSet {
    let each = zones.iter().map(|zone| bound(zone, board, side, route.origin, route.target).unwrap_or(board));
    each.fold(SquareSet::EMPTY, |all, squares| all | squares)
}

/// At least the zone's squares for a move between these ends, wherever the pieces stand, or `None` if it has no bound.
fn bound(zone: &Zone, board: SquareSet, side: Side, origin: Square, target: Square) -> Option<SquareSet> {
    let inner = |zone| bound(zone, board, side, origin, target);
    if let Zone::And(a, b) = zone {
        // The bound of either operand is one for their intersection.
        return match (inner(a), inner(b)) {
            (Some(a), Some(b)) => Some(a & b),
            (a, b) => a.or(b),
        };
    }
    if let Zone::Or(a, b) = zone {
        return Some(inner(a)? | inner(b)?);
    }
    zone.squares_for_move(board, side, origin, Some(target))
}
