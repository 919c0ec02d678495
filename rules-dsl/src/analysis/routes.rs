//! Spelling a path out as routes: for each origin, each target with the squares that decide whether it is reached.
//!
//! A [`Route`] needs no geometry to be played: it is open if its `clear` squares are empty and its `screens` hold what
//! they should. Here are a horse's route from b1 to c3 (`step orthogonal then step outward`), and a cannon's from a5 to
//! e5 (`hop orthogonal`):
//!
//! ```text
//! 5  O s s s T      O  origin
//! 4  . . . . .      T  target
//! 3  . . T . .      c  clear: each must be empty
//! 2  . c . . .      s  screens: exactly one must hold a piece
//! 1  . O . . .
//!    a b c d e
//! ```
//!
//! # Method
//!
//! [`expand`] searches depth first from each origin, over an empty board, one leg at a time. For each ray of the leg,
//! and each square of the ray on which the leg may end, it extends the route so far and goes on with the next leg.
//! [`narrow`] then drops the routes that the clauses rule out whatever the position.
//!
//! # Invariants
//!
//! - A route visits no square twice. Only one that has taken in passing may come back to its origin, and it ends there.
//! - `clear` and `screens` have no square in common, and hold neither end nor the square of a capture in passing.
//! - The square between two legs must be empty, unless the piece takes in passing there.
//! - A path with one hop has one route for all the places of its screen. A multi-hop has a route for each choice of
//!   screens, since all of its `screens` must hold a piece.
//! - The result is sorted and has no repeats, so the routes from one origin, or between two squares, lie together.
//! - Every partial route is charged to the [`Budget`] before it is followed, so no path can make the search run away.

use std::sync::Arc;

use qigen_runtime::{Grid, Side, Square, SquareSet};
use qigen_sort::Order;

use super::{Budget, Excess, MAX_WAYS};
use crate::model::{Board, Clause, Condition, Direction, Leg, PartnerMove, Path, Route, Vector, Zone};

/// What the budget is charged for each step or square of a direction, each time that a leg sets out in it.
const COST_OF_DIRECTION_PART: u64 = 4;

/// The routes of a path for one side, sorted. Each one that is tried is charged to `budget`.
///
/// The clauses serve only to skip hopeless ends early. Pass the result to [`narrow`] to apply them in full.
pub(crate) fn expand(
    board: &Board,
    path: &Path,
    clauses: &[Clause],
    side: Side,
    budget: &Budget,
) -> Result<Vec<Route>, Excess> {
    let mut walker =
        Walker { board, side, budget, wanted: SquareSet::EMPTY, via: SquareSet::EMPTY, routes: Vec::new() };
    for origin in board.squares {
        walker.wanted = possible_targets(board, clauses, side, origin);
        let first_of_origin = walker.routes.len();
        let start = Route { is_multi_hop: path.is_multi_hop(), ..Route::leap(origin, origin) };
        match path {
            Path::Stay | Path::Drop => walker.follow(&[], start, None)?,
            Path::Legs(legs) if !walker.wanted.is_empty() => walker.follow(legs, start, None)?,
            // A borrowed path has no routes of its own: its strands get the lenders'.
            Path::Legs(_) | Path::Borrowed(_) => {}
            Path::Jump => {
                for target in walker.wanted & !SquareSet::single(origin) {
                    walker.follow(&[], Route { target, ..start }, None)?;
                }
            }
        }
        // The origins come in order, so sorting the routes of each sorts them all.
        walker.routes[first_of_origin..].order();
    }
    walker.routes.dedup();
    Ok(walker.routes)
}

/// Fails if more than [`MAX_WAYS`] of these sorted routes have both ends in common.
pub(crate) fn bound_ways(routes: &[Route]) -> Result<(), Excess> {
    let mut by_ends = routes.chunk_by(|a, b| (a.origin, a.target) == (b.origin, b.target));
    if by_ends.any(|ways| ways.len() > MAX_WAYS) { Err(Excess::Ways) } else { Ok(()) }
}

/// The targets that each `from` and `to` leaves a move from `origin`, as far as the origin alone tells.
fn possible_targets(board: &Board, clauses: &[Clause], side: Side, origin: Square) -> SquareSet {
    let given = |zone: Option<&Zone>| zone?.squares_for_move(board.squares, side, origin, None);
    let mut targets = board.squares;
    for clause in clauses {
        if given(clause.limit.origins()).is_some_and(|origins| !origins.contains(origin)) {
            return SquareSet::EMPTY;
        }
        targets &= given(clause.limit.targets()).unwrap_or(targets);
    }
    targets
}

/// The routes that the clauses do not rule out by geometry alone. If that is all of them, the list is shared.
pub(crate) fn narrow(board: &Board, routes: &Arc<[Route]>, clauses: &[Clause], side: Side) -> Arc<[Route]> {
    let conditions =
        clauses.iter().filter_map(|clause| clause.limit.as_condition()).flat_map(Condition::into_conjuncts);
    let holds =
        |test: &Condition, origin, target| test.truth_for_move(board.squares, side, origin, target) == Some(true);
    // Most tests are about one end alone. Those are made once for each square, and not for each route.
    let mut origins = board.squares;
    let mut targets = board.squares;
    let mut of_both = Vec::new();
    for test in conditions.filter(Condition::is_geometric) {
        let reads_target = test.reads(&Zone::Target);
        if reads_target && test.reads(&Zone::Origin) {
            of_both.push(test);
            continue;
        }
        let end = if reads_target { &mut targets } else { &mut origins };
        *end = end.filter(|square| holds(&test, square, square));
    }
    let passes = |route: &&Route| {
        origins.contains(route.origin)
            && targets.contains(route.target)
            && of_both.iter().all(|test| holds(test, route.origin, route.target))
    };
    // A route is large, so each is copied at most once.
    let kept: Vec<&Route> = routes.iter().filter(passes).collect();
    if kept.len() == routes.len() { routes.clone() } else { kept.into_iter().copied().collect() }
}

/// A route to a partner, with the squares that both pieces cross and land on among those that must be empty.
///
/// Returns `None` if the move can never be made: the pieces would land on one square, or one of them has no straight
/// run to its landing, or would cross a hole or a screen.
pub(crate) fn with_landings(board: &Board, route: Route, partner_move: &PartnerMove, side: Side) -> Option<Route> {
    let [own, partner] = partner_move.landings(side, route.origin, route.target);
    let crossed = board.grid.run(route.origin, own)?.chain(board.grid.run(route.target, partner)?);
    // The two pieces leave their own squares, so those need not be empty.
    let vacated = SquareSet::from_iter([route.origin, route.target]);
    let needed = crossed.chain([own, partner]).collect::<SquareSet>() & !vacated;
    // No screen may stand on those squares. A single hop needs only one screen, which may stand on any other.
    let screens = route.screens & !needed;
    let can_hop = screens == route.screens || !route.is_multi_hop && !screens.is_empty();
    let is_possible = own != partner && can_hop && (needed & !board.squares).is_empty();
    is_possible.then_some(Route { clear: route.clear | needed, screens, ..route })
}

/// The routes along which `sees` looks.
pub fn sight_lines(board: &Board, direction: &[Direction; 2], side: Side) -> Vec<Route> {
    let path = Path::Legs(vec![Leg {
        wraps: true,
        hops: false,
        takes: false,
        min: 1,
        max: Grid::MAX * Grid::MAX,
        direction: direction.clone(),
    }]);
    // Only the budget can make this fail, and an endless one never does.
    expand(board, &path, &[], side, &Budget::endless()).unwrap_or_default()
}

/// The state of the search for one path's routes.
struct Walker<'a> {
    board: &'a Board,
    side: Side,
    budget: &'a Budget,
    /// The targets that the clauses allow from the present origin.
    wanted: SquareSet,
    /// The square on which the present route has taken in passing, if it has.
    via: SquareSet,
    /// The finished routes.
    routes: Vec<Route>,
}

impl Walker<'_> {
    /// Follows the remaining `legs` from the `target` of a partial route, which it has reached by `last_step`.
    fn follow(&mut self, legs: &[Leg], route: Route, last_step: Option<Vector>) -> Result<(), Excess> {
        self.budget.add_routes(1)?;
        let Some((leg, rest)) = legs.split_first() else {
            if self.wanted.contains(route.target) {
                self.routes.push(route);
            }
            return Ok(());
        };
        if leg.min == 0 {
            self.follow(rest, route, last_step)?;
        }
        let may_return = !self.via.is_empty();
        if may_return && route.target == route.origin {
            return Ok(());
        }
        // The square between two legs must be empty, unless the piece began there or has taken there.
        let joint = SquareSet::single(route.target) & !SquareSet::single(route.origin) & !self.via;
        let route = Route { clear: route.clear | joint, ..route };
        let visited = route.passed() | self.via | SquareSet::single(route.origin);

        let direction = &leg.direction[self.side.index()];
        self.budget.spend(COST_OF_DIRECTION_PART * direction.size())?;
        // A hop counts its steps from the screen, which may be at any distance.
        let most_steps = if leg.hops { usize::MAX } else { leg.max };
        for mut ray in rays(&self.board.for_leg(leg), direction, route.target, last_step, most_steps) {
            // Each end on the ray looks at every square before it for a screen.
            self.budget.spend((ray.len() as u64).pow(2))?;
            if let Some(again) = ray.iter().position(|&square| visited.contains(square)) {
                let ends_on_origin = may_return && ray[again] == route.origin;
                ray.truncate(again + usize::from(ends_on_origin));
            }
            self.end_leg_on(&ray, leg, rest, route)?;
        }
        Ok(())
    }

    /// Ends `leg` on each square of a ray where it may, and follows the `rest` of the legs from there.
    fn end_leg_on(&mut self, ray: &[Square], leg: &Leg, rest: &[Leg], route: Route) -> Result<(), Excess> {
        let earlier_via = self.via;
        let mut passed = SquareSet::EMPTY;
        let mut previous = route.target;
        for (index, &target) in ray.iter().enumerate() {
            // Only a later leg needs the step, to turn from it.
            let step = (!rest.is_empty()).then(|| self.board.for_leg(leg).vector(previous, target));
            if leg.takes {
                self.via = SquareSet::single(target);
            }
            for screens in screenings(leg, &ray[..index], route.is_multi_hop) {
                let clear = route.clear | (passed & !screens);
                self.follow(rest, Route { target, clear, screens: route.screens | screens, ..route }, step)?;
            }
            self.via = earlier_via;
            passed |= SquareSet::single(target);
            previous = target;
        }
        Ok(())
    }
}

/// The squares, in order, of each way to go on from `from` by at most `most_steps` steps.
fn rays(
    board: &Board,
    direction: &Direction,
    from: Square,
    last_step: Option<Vector>,
    most_steps: usize,
) -> Vec<Vec<Square>> {
    // A first leg has no step to turn from, so its turns lead nowhere.
    let turned_by = |&turn| last_step.map(|last| board.turned(turn, last)).unwrap_or_default();
    let vectors = direction.vectors.iter().copied().chain(direction.turns.iter().flat_map(turned_by));
    let straight = vectors.map(|vector| board.ray(from, vector).take(most_steps).collect());
    let along_tracks = direction.tracks.iter().map(|track| {
        let ahead = track.iter().copied().skip_while(|&square| square != from).skip(1);
        ahead.take(most_steps).collect()
    });
    straight.chain(along_tracks).collect()
}

/// Each set of `screens` with which a leg can end just past the squares of `passed`.
///
/// | Leg | Sets |
/// |---|---|
/// | slide | The empty set, if the leg may be that long |
/// | the only hop | One set: the squares from which the end is a permitted number of steps, if there are any |
/// | hop of a multi-hop | Each of those squares alone |
fn screenings(leg: &Leg, passed: &[Square], is_multi_hop: bool) -> impl Iterator<Item = SquareSet> + use<> {
    let fits = |steps: usize| (leg.min..=leg.max).contains(&steps);
    let (together, one_by_one) = if leg.hops {
        let places: SquareSet = (0..passed.len()).filter(|&i| fits(passed.len() - i)).map(|i| passed[i]).collect();
        if is_multi_hop || places.is_empty() { (None, places) } else { (Some(places), SquareSet::EMPTY) }
    } else {
        (fits(passed.len() + 1).then_some(SquareSet::EMPTY), SquareSet::EMPTY)
    };
    together.into_iter().chain(one_by_one.into_iter().map(SquareSet::single))
}
