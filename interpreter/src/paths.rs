//! Walking a path on the board, square by square.
//!
//! A path is a list of legs, each a straight stretch. `travel` sets out on the first leg in each of its directions.
//! `follow` goes along one such ray, and calls `travel` for the remaining legs from each square on which the leg may
//! end. The compiled back ends read precomputed routes instead, so this is what checks those.

use qigen_rules_dsl::model::{self, Direction, KindSet, Leg, Path, Vector};
use qigen_runtime::internal::{PositionState, burn};
use qigen_runtime::{Side, Square, SquareSet};

use crate::{Scene, cost};

/// A piece on its way.
#[derive(Clone, Copy)]
struct Journey {
    side: Side,
    origin: Square,
    /// The kinds that it may not hop over.
    barred: KindSet,
    at: Square,
    /// The step that ended the last leg, from which a leg such as `outward` turns.
    last_step: Option<Vector>,
    /// A path never comes back to a square, but to end on its origin once it has taken in passing.
    visited: SquareSet,
    /// Where the piece has taken an enemy in passing, if it has.
    via: Option<Square>,
}

impl Scene<'_> {
    /// The squares on which the path can end, whatever stands there, if it may not hop over the kinds `barred`.
    pub fn destinations(&self, path: &Path, side: Side, origin: Square, barred: KindSet) -> SquareSet {
        let here = SquareSet::single(origin);
        match path {
            Path::Stay | Path::Drop => here,
            // Such a rule is played through its strands, which have the lenders' paths.
            Path::Borrowed(_) => SquareSet::EMPTY,
            Path::Jump => self.model.board.squares & !here,
            Path::Legs(legs) => {
                let start = Journey { side, origin, barred, at: origin, last_step: None, visited: here, via: None };
                self.travel(legs, start)
            }
        }
    }

    /// The squares that can be seen from `from`: up to the first piece, in each direction.
    pub(crate) fn sight(&self, from: Square, direction: &Direction) -> SquareSet {
        let mut seen = SquareSet::EMPTY;
        each_ray(&self.model.board, direction, from, None, &mut |ray| {
            for square in ray {
                seen |= SquareSet::single(square);
                if !self.cells.is_empty(square) {
                    break;
                }
            }
        });
        seen
    }

    /// The squares on which a journey can end, if it has these legs still to go.
    fn travel(&self, legs: &[Leg], journey: Journey) -> SquareSet {
        let Some((leg, rest)) = legs.split_first() else { return SquareSet::single(journey.at) };
        let mut ends = if leg.min == 0 { self.travel(rest, journey) } else { SquareSet::EMPTY };
        // Any piece at the corner between two legs blocks the path, but for the mover and what it has just taken.
        let may_go_on =
            journey.at == journey.origin || Some(journey.at) == journey.via || self.cells.is_empty(journey.at);
        if may_go_on {
            let direction = &leg.direction[journey.side.index()];
            each_ray(&self.model.board.for_leg(leg), direction, journey.at, journey.last_step, &mut |ray| {
                ends |= self.follow(leg, rest, journey, ray)
            });
        }
        ends
    }

    /// The squares on which a journey can end, if it takes `leg` along this ray and then the `rest` of the path.
    fn follow(
        &self,
        leg: &Leg,
        rest: &[Leg],
        mut journey: Journey,
        ray: &mut dyn Iterator<Item = Square>,
    ) -> SquareSet {
        let mut ends = SquareSet::EMPTY;
        // A hop counts its steps from the screen.
        let mut needs_screen = leg.hops;
        let mut steps = 0;
        for square in ray {
            // The origin counts as visited, so a return to it must be noted before that ends the ray.
            let is_back_from_taking = square == journey.origin && journey.via.is_some();
            if is_back_from_taking && !needs_screen && steps + 1 >= leg.min && rest.iter().all(|leg| leg.min == 0) {
                ends |= SquareSet::single(square);
            }
            if !burn(cost::STEP) || journey.visited.contains(square) {
                break;
            }
            journey.visited.toggle(square);
            let previous = std::mem::replace(&mut journey.at, square);
            if needs_screen {
                if self.cells.piece_at(square).is_some_and(|screen| journey.barred.contains(screen.kind)) {
                    break;
                }
                needs_screen = self.cells.is_empty(square);
                continue;
            }
            steps += 1;
            if steps >= leg.min {
                // Only a further leg turns from this step, so the last leg is spared the work of finding it.
                journey.last_step = (!rest.is_empty()).then(|| self.model.board.for_leg(leg).vector(previous, square));
                if leg.takes {
                    journey.via = Some(square);
                }
                ends |= self.travel(rest, journey);
            }
            if steps == leg.max || !self.cells.is_empty(square) {
                break;
            }
        }
        ends
    }
}

/// Gives `visit` the squares of each way to set out from `from`, up to the edge or a hole.
fn each_ray(
    board: &model::Board,
    direction: &Direction,
    from: Square,
    last_step: Option<Vector>,
    visit: &mut dyn FnMut(&mut dyn Iterator<Item = Square>),
) {
    if !burn(cost::of_rays(direction)) {
        return;
    }
    let turned =
        last_step.into_iter().flat_map(|last| direction.turns.iter().flat_map(move |&turn| board.turned(turn, last)));
    for vector in direction.vectors.iter().copied().chain(turned) {
        visit(&mut board.ray(from, vector));
    }
    for track in &direction.tracks {
        if let Some(index) = track.iter().position(|&square| square == from) {
            visit(&mut track[index + 1..].iter().copied());
        }
    }
}
