//! The planner: for each move the cheapest form that fits, and for the game the tests that make a move legal.

mod attacks;
mod forms;
mod legality;
mod moves;
mod summary;
mod tables;

pub(crate) use attacks::{Attack, Links, Shape};
pub(crate) use forms::{Form, LookupTables};
pub(crate) use legality::{Danger, Legality, Scrutiny};
pub(crate) use moves::{Group, Needs, Part, Shift};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Probes, Route};
use qigen_runtime::{Description, Side, SquareSet};
pub use tables::Table;

use self::forms::Forms;

/// A value for each side.
pub(crate) type Sided<T> = [T; 2];

/// Each side's routes, sorted.
pub(crate) type Routes = Sided<Vec<Route>>;

/// All that is decided about one game's generated code. `Display` gives a summary for review.
pub struct Plan<'a> {
    pub(crate) model: &'a Model,
    pub(crate) description: Description,
    pub(crate) probes: Probes,
    /// The words in a set of squares.
    pub(crate) words: usize,
    /// A bound on the number of moves, over every position.
    pub(crate) capacity: usize,
    pub(crate) groups: Vec<Group>,
    /// By rule: its moves alone, to tell which rule gives a move.
    pub(crate) rules: Vec<Vec<Part>>,
    pub(crate) attacks: Vec<Attack>,
    pub(crate) legality: Legality,
}

impl<'a> Plan<'a> {
    pub fn new(model: &'a Model) -> Self {
        let words = model.board.grid.area().div_ceil(64).next_power_of_two();
        let mut forms = Forms::new(words);
        let legality = Legality::new(model, &mut forms);
        let groups = moves::groups(model, &legality, &mut forms);
        let rules = (0..model.rules.len()).map(|rule| moves::parts_of_rule(model, rule, &mut forms)).collect();
        let attacks = attacks::attacks(model, words);
        let (description, probes) = model.describe();
        Self { model, description, probes, words, capacity: capacity(model, &groups), groups, rules, attacks, legality }
    }
}

/// The moves there would be if nothing blocked any, and every square held the kind that has most from there, or else
/// were empty for every drop, whichever gives more.
///
/// Generated code writes moves without a check for room, on the strength of this bound alone.
fn capacity(model: &Model, groups: &[Group]) -> usize {
    let most = |side: Side| {
        let mut moves = vec![vec![0; model.pieces.len() + 1]; model.board.grid.area()];
        for group in groups {
            let mut targets = vec![SquareSet::EMPTY; moves.len()];
            for route in group.parts.iter().flat_map(|part| &part.routes[side.index()]) {
                targets[route.origin.index()] |= SquareSet::single(route.target);
            }
            for (by_kind, targets) in moves.iter_mut().zip(targets) {
                by_kind[if group.drops { model.pieces.len() } else { group.kind.index() }] +=
                    targets.len() * group.actions.len();
            }
        }
        moves.iter().map(|by_kind| by_kind.iter().max().unwrap_or(&0)).sum::<usize>()
    };
    most(Side::First).max(most(Side::Second))
}

/// The routes that pass a test, side by side.
fn select(routes: &Sided<impl AsRef<[Route]>>, wanted: impl Fn(&Route) -> bool) -> Routes {
    routes.each_ref().map(|routes| routes.as_ref().iter().copied().filter(&wanted).collect())
}

/// Adds routes to others, keeping them sorted and free of repeats.
fn unite(all: &mut Routes, more: &Routes) {
    for (all, more) in all.iter_mut().zip(more) {
        all.extend(more);
        all.sort();
        all.dedup();
    }
}

/// The routes without some, if they include all of those.
fn subtract(all: &Routes, some: &Routes) -> Option<Routes> {
    let has = |routes: &[Route], route: &Route| routes.binary_search(route).is_ok();
    let includes = all.iter().zip(some).all(|(all, some)| some.iter().all(|route| has(all, route)));
    includes.then(|| [0, 1].map(|side| all[side].iter().copied().filter(|route| !has(&some[side], route)).collect()))
}

fn is_void(routes: &Routes) -> bool {
    routes.iter().all(Vec::is_empty)
}
