//! How many squares a piece commands, on a board on which the other pieces stand at random.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Path, Route, Rule};
use qigen_runtime::{Kind, Side, Square};

/// The share of a square's worth that lies in capturing on it. The rest lies in moving there.
const CAPTURING: f64 = 0.7;
/// How often a rule's `if` is taken to hold.
const GUARDED: f64 = 0.2;
/// The share of the starting pieces that is still there in a middlegame.
const SURVIVING: f64 = 0.65;

/// One side's pieces, by kind and then by square.
pub(crate) struct Mobility {
    pub commanded: Vec<Vec<f64>>,
    /// What the piece can be, and where, after one move that needs no `if`.
    pub successors: Vec<Vec<Vec<(Kind, Square)>>>,
}

impl Mobility {
    pub fn new(model: &Model, side: Side) -> Self {
        let (area, kinds) = (model.board.grid.area(), model.pieces.len());
        let held: usize = model.diagram.in_hand().map(|(_, count)| usize::from(count)).sum();
        let crowd = (model.diagram.pieces().count() + held) as f64 / model.board.squares.len() as f64;
        let density = (SURVIVING * crowd).clamp(0.1, 0.4);
        let commanded = model.kinds().map(|kind| commanded(model, side, kind, density)).collect();
        let mut successors = vec![vec![Vec::new(); area]; kinds];
        for rule in model.rules.iter().filter(|rule| travels(rule) && rule.guard() == Condition::Always(true)) {
            for route in rule.routes[side.index()].iter() {
                let forms = rule.becomes.iter().map(|becomes| (becomes.unwrap_or(rule.kind), route.target));
                successors[rule.kind.index()][route.origin.index()].extend(forms);
            }
        }
        Self { commanded, successors }
    }

    /// Whether a piece can take back at least half of its moves.
    pub fn is_reversible(&self, kind: Kind) -> bool {
        let from = &self.successors[kind.index()];
        let moves = (0..from.len()).flat_map(|origin| from[origin].iter().map(move |&(_, target)| (origin, target)));
        let returns = |&(origin, target): &(usize, Square)| {
            from[target.index()].iter().any(|(_, square)| square.index() == origin)
        };
        2 * moves.clone().filter(returns).count() >= moves.count()
    }
}

fn commanded(model: &Model, side: Side, kind: Kind, density: f64) -> Vec<f64> {
    let area = model.board.grid.area();
    // By origin and target: the best chance of moving there, and of capturing there.
    let mut chances = vec![[0.0_f64; 2]; area * area];
    for rule in model.bases_of(kind).filter(|rule| travels(rule)) {
        let granted = if rule.guard() == Condition::Always(true) { 1.0 } else { GUARDED };
        let modes = [rule.is_quiet(), !rule.takes(model.all_kinds()).is_empty()];
        for route in rule.routes[side.index()].iter() {
            let best = &mut chances[route.origin.index() * area + route.target.index()];
            for (chance, _) in best.iter_mut().zip(modes).filter(|(_, applies)| *applies) {
                *chance = chance.max(granted * openness(route, density));
            }
        }
    }
    let worth = |[moving, taking]: &[f64; 2]| (1.0 - CAPTURING) * moving + CAPTURING * taking;
    chances.chunks(area).map(|targets| targets.iter().map(worth).sum()).collect()
}

/// The chance that a route's squares are as it needs them.
fn openness(route: &Route, density: f64) -> f64 {
    let empty = |squares: usize| (0..squares).fold(1.0, |chance, _| chance * (1.0 - density));
    match route.screens.len() {
        0 => empty(route.clear.len()),
        screens if route.is_multi_hop => (0..screens).fold(empty(route.clear.len()), |chance, _| chance * density),
        screens => screens as f64 * density * empty(route.clear.len() + screens - 1),
    }
}

fn travels(rule: &Rule) -> bool {
    matches!(rule.path, Path::Legs(_) | Path::Jump) && rule.consequences.partner_move.is_none()
}
