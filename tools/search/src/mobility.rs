//! How many squares a piece commands, on a board on which the other pieces stand at random.
//!
//! Each square is taken to hold a piece with the same chance, the *density*. A target then counts by the chance that
//! the route to it is open. At a density of 0.3, along one line:
//!
//! | Distance | 1 | 2 | 3 | 4 |
//! |---|---|---|---|---|
//! | A slide, which needs the squares between empty | 1 | 0.7 | 0.49 | 0.34 |
//! | A hop, which needs exactly one screen | 0 | 0.3 | 0.42 | 0.44 |

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Path, Route, Rule};
use qigen_runtime::{Kind, Side, Square};

/// The share of a square's worth that lies in capturing on it. The rest lies in moving there.
const CAPTURING_SHARE: f64 = 0.7;
/// How often a rule's `if` is taken to hold.
const GUARD_CHANCE: f64 = 0.2;
/// The share of the starting pieces that is still there in a middlegame.
const SURVIVING_SHARE: f64 = 0.65;
/// The density is kept between these, so that neither a hop nor a slide is ever taken to be worthless.
const MIN_DENSITY: f64 = 0.1;
const MAX_DENSITY: f64 = 0.4;

/// What one side's pieces can do from each square. Both tables are by kind, and then by square.
pub(crate) struct Mobility {
    commanded: Vec<Vec<f64>>,
    successors: Vec<Vec<Vec<Successor>>>,
}

/// What a piece is after one of its moves, and where.
#[derive(Clone, Copy)]
pub(crate) struct Successor {
    pub kind: Kind,
    pub square: Square,
}

/// The best chances that any route gives a piece of getting from one square to another.
#[derive(Clone, Copy, Default)]
struct Chances {
    moving: f64,
    capturing: f64,
}

impl Mobility {
    pub fn new(model: &Model, side: Side) -> Self {
        let density = density(model);
        let commanded = model.kinds().map(|kind| commanded_by_square(model, side, kind, density)).collect();
        Self { commanded, successors: successors(model, side) }
    }

    /// By square: how many squares a kind can be expected to command from there.
    pub fn commanded(&self, kind: Kind) -> &[f64] {
        &self.commanded[kind.index()]
    }

    /// By square: where a kind can go from there on an empty board, by the moves that need no `if`.
    pub fn successors(&self, kind: Kind) -> &[Vec<Successor>] {
        &self.successors[kind.index()]
    }

    /// Whether a piece can take back at least half of its moves.
    pub fn is_reversible(&self, kind: Kind) -> bool {
        let from = self.successors(kind);
        let mut moves = 0;
        let mut reversible_moves = 0;
        for (origin, successors) in from.iter().enumerate() {
            for next in successors {
                moves += 1;
                if from[next.square.index()].iter().any(|back| back.square.index() == origin) {
                    reversible_moves += 1;
                }
            }
        }
        2 * reversible_moves >= moves
    }
}

/// The chance that a square holds a piece in a middlegame.
fn density(model: &Model) -> f64 {
    let in_hand: usize = model.diagram.in_hand().map(|(_, count)| usize::from(count)).sum();
    let pieces = model.diagram.pieces().count() + in_hand;
    let at_start = pieces as f64 / model.board.squares.len() as f64;
    (SURVIVING_SHARE * at_start).clamp(MIN_DENSITY, MAX_DENSITY)
}

/// The table behind [`Mobility::successors`].
fn successors(model: &Model, side: Side) -> Vec<Vec<Vec<Successor>>> {
    let mut successors = vec![vec![Vec::new(); model.board.grid.area()]; model.pieces.len()];
    // Unlike the bases, the forms have the changes of kind that `on` rules add.
    for rule in model.rules.iter().filter(|rule| travels(rule) && is_unguarded(rule)) {
        for route in rule.routes[side.index()].iter() {
            let form = |becomes: &Option<Kind>| Successor { kind: becomes.unwrap_or(rule.kind), square: route.target };
            successors[rule.kind.index()][route.origin.index()].extend(rule.becomes.iter().map(form));
        }
    }
    successors
}

/// One kind's row of the table behind [`Mobility::commanded`].
fn commanded_by_square(model: &Model, side: Side, kind: Kind, density: f64) -> Vec<f64> {
    let area = model.board.grid.area();
    // By origin, and then by target.
    let mut chances = vec![Chances::default(); area * area];
    for rule in model.bases_of(kind).filter(|rule| travels(rule)) {
        let guard_chance = if is_unguarded(rule) { 1.0 } else { GUARD_CHANCE };
        let moves = rule.is_quiet();
        let captures = !rule.takes(model.all_kinds()).is_empty();
        for route in rule.routes[side.index()].iter() {
            let chance = guard_chance * openness(route, density);
            let best = &mut chances[route.origin.index() * area + route.target.index()];
            if moves {
                best.moving = best.moving.max(chance);
            }
            if captures {
                best.capturing = best.capturing.max(chance);
            }
        }
    }
    let worth = |target: &Chances| (1.0 - CAPTURING_SHARE) * target.moving + CAPTURING_SHARE * target.capturing;
    chances.chunks(area).map(|targets| targets.iter().map(worth).sum()).collect()
}

/// The chance that a route's squares are as it needs them.
fn openness(route: &Route, density: f64) -> f64 {
    // The powers are multiplied out, since `powi` may round otherwise on another machine.
    let all_empty = |squares: usize| (0..squares).fold(1.0, |chance, _| chance * (1.0 - density));
    let clear = route.clear.len();
    match route.screens.len() {
        0 => all_empty(clear),
        // Every one of the screens' squares must hold a piece.
        screens if route.is_multi_hop => (0..screens).fold(all_empty(clear), |chance, _| chance * density),
        // Exactly one of them must.
        screens => screens as f64 * density * all_empty(clear + screens - 1),
    }
}

/// Whether a rule takes a piece across the board by itself: it is no drop, no move in place, and no partner move.
fn travels(rule: &Rule) -> bool {
    matches!(rule.path, Path::Legs(_) | Path::Jump) && rule.consequences.partner_move.is_none()
}

/// Whether a rule has no `if`.
fn is_unguarded(rule: &Rule) -> bool {
    rule.guard() == Condition::Always(true)
}
