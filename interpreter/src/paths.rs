//! Walking a path on the board, square by square.

use qigen_rules_dsl::model::{self, Direction, KindSet, Leg, Path, Vector};
use qigen_runtime::internal::{PositionState, burn};
use qigen_runtime::{Side, Square, SquareSet};

use crate::Scene;

/// A piece on its way.
#[derive(Clone, Copy)]
struct Journey {
    side: Side,
    origin: Square,
    /// The kinds that it may not hop over.
    barred: KindSet,
    at: Square,
    last_step: Option<Vector>,
    /// A path never comes back to a square, but to end on its origin once it has taken in passing.
    visited: SquareSet,
    via: Option<Square>,
}

impl Scene<'_> {
    /// The squares on which the path can end, whatever stands there, if it may not hop over the kinds `barred`.
    pub fn destinations(&self, path: &Path, side: Side, origin: Square, barred: KindSet) -> SquareSet {
        let here = SquareSet::single(origin);
        match path {
            Path::Stay | Path::Drop => here,
            // Its strands have the paths.
            Path::Borrowed(_) => SquareSet::EMPTY,
            Path::Jump => self.model.board.squares & !here,
            Path::Legs(legs) => self
                .travel(legs, Journey { side, origin, barred, at: origin, last_step: None, visited: here, via: None }),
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

    fn travel(&self, legs: &[Leg], journey: Journey) -> SquareSet {
        let Some((leg, rest)) = legs.split_first() else { return SquareSet::single(journey.at) };
        let mut ends = if leg.min == 0 { self.travel(rest, journey) } else { SquareSet::EMPTY };
        if journey.at == journey.origin || Some(journey.at) == journey.via || self.cells.is_empty(journey.at) {
            let direction = &leg.direction[journey.side.index()];
            each_ray(&self.model.board.for_leg(leg), direction, journey.at, journey.last_step, &mut |ray| {
                ends |= self.follow(leg, rest, journey, ray)
            });
        }
        ends
    }

    /// Goes along one ray, and from each square on which the leg may end, on along the rest of the path.
    fn follow(
        &self,
        leg: &Leg,
        rest: &[Leg],
        mut journey: Journey,
        ray: &mut dyn Iterator<Item = Square>,
    ) -> SquareSet {
        let (mut ends, mut steps, mut needs_screen) = (SquareSet::EMPTY, 0, leg.hops);
        for square in ray {
            if square == journey.origin && journey.via.is_some() {
                let may_end = !needs_screen && steps + 1 >= leg.min && rest.iter().all(|leg| leg.min == 0);
                ends |= SquareSet::single(square).filter(|_| may_end);
            }
            if !burn(2) || journey.visited.contains(square) {
                break;
            }
            journey.visited.toggle(square);
            let (previous, piece) = (std::mem::replace(&mut journey.at, square), self.cells.piece_at(square));
            if needs_screen {
                match piece {
                    Some(screen) if journey.barred.contains(screen.kind) => break,
                    _ => needs_screen = self.cells.is_empty(square),
                }
                continue;
            }
            steps += 1;
            if steps >= leg.min {
                journey.last_step = (!rest.is_empty()).then(|| self.model.board.for_leg(leg).vector(previous, square));
                journey.via = if leg.takes { Some(square) } else { journey.via };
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
    if !burn((2 + direction.vectors.len() + 8 * direction.tracks.len()) as u64) {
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
