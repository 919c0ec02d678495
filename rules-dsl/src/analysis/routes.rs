//! Spelling a path out as routes: for each origin, each target with the squares that decide whether it is reached.

use std::sync::Arc;

use qigen_runtime::{Grid, Side, Square, SquareSet};
use qigen_sort::Order;

use super::{Budget, Excess, MAX_WAYS};
use crate::model::{Board, Clause, Condition, Direction, Leg, PartnerMove, Path, Route, Vector, Zone};

/// The routes of a rule for one side, sorted. Each one that is tried is taken from `budget`.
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
        let earlier = walker.routes.len();
        let still = Route { is_multi_hop: path.is_multi_hop(), ..Route::leap(origin, origin) };
        match path {
            Path::Stay | Path::Drop => walker.follow(&[], still, None)?,
            Path::Legs(legs) if !walker.wanted.is_empty() => walker.follow(legs, still, None)?,
            Path::Legs(_) | Path::Borrowed(_) => {}
            Path::Jump => {
                for target in walker.wanted & !SquareSet::single(origin) {
                    walker.follow(&[], Route { target, ..still }, None)?;
                }
            }
        }
        // The origins come in order.
        walker.routes[earlier..].order();
    }
    walker.routes.dedup();
    Ok(walker.routes)
}

/// Fails if sorted routes have too many ways between some two squares.
pub(crate) fn bound_ways(routes: &[Route]) -> Result<(), Excess> {
    let mut ways = routes.chunk_by(|a, b| (a.origin, a.target) == (b.origin, b.target));
    if ways.any(|ways| ways.len() > MAX_WAYS) { Err(Excess::Ways) } else { Ok(()) }
}

/// The targets that each `from` and `to` leaves a move from `origin`, as far as the origin alone tells.
fn possible_targets(board: &Board, clauses: &[Clause], side: Side, origin: Square) -> SquareSet {
    let given = |zone: Option<&Zone>| zone?.given(board.squares, side, origin, None);
    let mut targets = board.squares;
    for clause in clauses {
        if given(clause.limit.origins()).is_some_and(|origins| !origins.contains(origin)) {
            return SquareSet::EMPTY;
        }
        targets &= given(clause.limit.targets()).unwrap_or(targets);
    }
    targets
}

/// The routes that the clauses do not rule out by geometry alone.
pub(crate) fn narrow(board: &Board, routes: &Arc<[Route]>, clauses: &[Clause], side: Side) -> Arc<[Route]> {
    let conditions =
        clauses.iter().filter_map(|clause| clause.limit.as_condition()).flat_map(Condition::into_conjuncts);
    let holds = |test: &Condition, origin, target| test.given(board.squares, side, origin, target) == Some(true);
    // Most tests are about one end alone. Those are made once for each square, and not for each route.
    let mut origins = board.squares;
    let mut targets = board.squares;
    let mut of_both = Vec::new();
    for test in conditions.filter(Condition::is_geometric) {
        let end = match (test.reads(&Zone::Origin), test.reads(&Zone::Target)) {
            (true, true) => {
                of_both.push(test);
                continue;
            }
            (_, false) => &mut origins,
            (false, true) => &mut targets,
        };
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
pub(crate) fn with_landings(board: &Board, route: Route, partner_move: &PartnerMove, side: Side) -> Option<Route> {
    let [own, partner] = partner_move.landings(side, route.origin, route.target);
    let crossed = board.grid.run(route.origin, own)?.chain(board.grid.run(route.target, partner)?);
    let needed =
        crossed.chain([own, partner]).collect::<SquareSet>() & !SquareSet::from_iter([route.origin, route.target]);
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
    expand(board, &path, &[], side, &Budget::endless()).unwrap_or_default()
}

struct Walker<'a> {
    board: &'a Board,
    side: Side,
    budget: &'a Budget,
    /// The targets that the clauses allow from the present origin.
    wanted: SquareSet,
    /// The square on which the present route has taken in passing, if it has.
    via: SquareSet,
    routes: Vec<Route>,
}

impl Walker<'_> {
    /// Carries on a route that has got as far as its `target`, by a step `last`.
    fn follow(&mut self, legs: &[Leg], route: Route, last: Option<Vector>) -> Result<(), Excess> {
        self.budget.add_routes(1)?;
        let Some((leg, rest)) = legs.split_first() else {
            self.routes.extend(self.wanted.contains(route.target).then_some(route));
            return Ok(());
        };
        if leg.min == 0 {
            self.follow(rest, route, last)?;
        }
        let may_return = !self.via.is_empty();
        if may_return && route.target == route.origin {
            return Ok(());
        }
        let joint = SquareSet::single(route.target) & !SquareSet::single(route.origin) & !self.via;
        let visited = route.passed() | joint | self.via | SquareSet::single(route.origin);
        let direction = &leg.direction[self.side.index()];
        self.budget.spend(4 * direction.size())?;
        let most_steps = if leg.hops { usize::MAX } else { leg.max };
        for mut ray in rays(&self.board.for_leg(leg), direction, route.target, last, most_steps) {
            self.budget.spend((ray.len() as u64).pow(2))?;
            if let Some(again) = ray.iter().position(|&square| visited.contains(square)) {
                ray.truncate(again + usize::from(may_return && ray[again] == route.origin));
            }
            let mut way = SquareSet::EMPTY;
            for (passed, &target) in ray.iter().enumerate() {
                let previous = passed.checked_sub(1).map_or(route.target, |i| ray[i]);
                // Only a later leg can turn from it.
                let step = (!rest.is_empty()).then(|| self.board.for_leg(leg).vector(previous, target));
                let earlier = self.via;
                self.via = if leg.takes { SquareSet::single(target) } else { earlier };
                for screens in screenings(leg, &ray[..passed], route.is_multi_hop) {
                    let clear = route.clear | joint | way & !screens;
                    self.follow(rest, Route { target, clear, screens: route.screens | screens, ..route }, step)?;
                }
                self.via = earlier;
                way |= SquareSet::single(target);
            }
        }
        Ok(())
    }
}

/// The squares, in order, of each way to go on from `from` by at most so many steps.
fn rays(board: &Board, direction: &Direction, from: Square, last: Option<Vector>, steps: usize) -> Vec<Vec<Square>> {
    let turned = direction.turns.iter().flat_map(|&turn| last.map(|last| board.turned(turn, last)).unwrap_or_default());
    let straight =
        direction.vectors.iter().copied().chain(turned).map(|vector| board.ray(from, vector).take(steps).collect());
    let along =
        direction.tracks.iter().map(|t| t.iter().copied().skip_while(|&s| s != from).skip(1).take(steps).collect());
    straight.chain(along).collect()
}

/// Each set of `screens` with which a leg can end just past the squares of `way`.
///
/// A screen may stand on any square from which the end is a permitted number of steps. A multi-hop has a route for each.
fn screenings(leg: &Leg, way: &[Square], is_multi_hop: bool) -> impl Iterator<Item = SquareSet> + use<> {
    let fits = |steps: usize| (leg.min..=leg.max).contains(&steps);
    let posts: SquareSet = match leg.hops {
        true => (0..way.len()).filter(|&i| fits(way.len() - i)).map(|i| way[i]).collect(),
        false => SquareSet::EMPTY,
    };
    let is_one_route = if leg.hops { !is_multi_hop && !posts.is_empty() } else { fits(way.len() + 1) };
    let each = posts.into_iter().filter(move |_| is_multi_hop).map(SquareSet::single);
    is_one_route.then_some(posts).into_iter().chain(each)
}
