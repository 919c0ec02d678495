//! Where each piece could ever stand, and from where it could ever give check.
//!
//! Each piece is judged alone: it is given any screen that it needs, nothing blocks it, and every `if` may hold.

use qigen_runtime::internal::Who;
use qigen_runtime::{Kind, Side, SquareSet};

use crate::model::{Condition, KindSet, Model, Zone};

/// The squares that each kind can reach in play from the start position, under any setup.
#[derive(Clone, Debug)]
pub struct Reach([Vec<SquareSet>; 2]);

impl Reach {
    pub fn new(model: &Model) -> Self {
        let mut reach = Side::BOTH.map(|_| vec![SquareSet::EMPTY; model.pieces.len()]);
        let swaps = model.setups.iter().flat_map(|step| &step.choices).flat_map(|choice| &choice.swaps);
        for (square, piece) in model.diagram.pieces() {
            let swapped = swaps.clone().filter(|swap| swap.contains(&square)).flatten().copied();
            reach[piece.side.index()][piece.kind.index()] |= swapped.chain([square]).collect();
        }
        for side in Side::BOTH {
            spread(model, side, &mut reach[side.index()], |from, to| (from, to));
        }
        Self(reach)
    }

    pub fn of(&self, side: Side, kind: Kind) -> SquareSet {
        self.0[side.index()][kind.index()]
    }

    pub fn of_kinds(&self, side: Side, kinds: KindSet) -> SquareSet {
        kinds.iter().fold(SquareSet::EMPTY, |all, kind| all | self.of(side, kind))
    }
}

/// What `harmless` comes to for `side`: none of its pieces but a royal one stands where it could ever go on to attack
/// an enemy royal piece, and none of those stands where play could not have taken it.
pub(crate) fn harmless(model: &Model, reach: &Reach, side: Side) -> Condition {
    let royals = model.royal_kinds();
    let targets = reach.of_kinds(!side, royals);
    let mut dangerous = vec![SquareSet::EMPTY; model.pieces.len()];
    for rule in model.rules.iter().filter(|rule| !royals.contains(rule.kind) && !rule.takes(royals).is_empty()) {
        let routes = rule.routes[side.index()].iter().filter(|route| targets.contains(route.target));
        dangerous[rule.kind.index()] |= routes.map(|route| route.origin).collect();
    }
    spread(model, side, &mut dangerous, |from, to| (to, from));

    let on = |side, kinds, squares| Zone::Pieces(Some(Who::Fixed(side)), kinds).and(Zone::Fixed([squares; 2]));
    let kinds = model.kinds().filter(|&kind| !royals.contains(kind) && !dangerous[kind.index()].is_empty());
    let threats = kinds.map(|kind| on(side, KindSet::single(kind), dangerous[kind.index()]));
    let strays = on(!side, royals, model.board.squares & !targets);
    Condition::any(threats.fold(strays, Zone::or)).negated()
}

type Place = (Kind, qigen_runtime::Square);

/// Closes sets of squares, one for each kind, under the moves of `side`, each taken in the order that `orient` gives.
fn spread(model: &Model, side: Side, sets: &mut [SquareSet], orient: fn(Place, Place) -> (Place, Place)) {
    let area = model.board.grid.area();
    let slot = |(kind, square): Place| kind.index() * area + square.index();
    let mut edges: Vec<Vec<Place>> = vec![Vec::new(); sets.len() * area];
    for rule in &model.rules {
        for lands in rule.becomes.iter().map(|becomes| becomes.unwrap_or(rule.kind)) {
            for route in rule.routes[side.index()].iter() {
                let (from, to) = orient((rule.kind, route.origin), (lands, route.target));
                edges[slot(from)].push(to);
            }
        }
    }
    let mut pending: Vec<Place> =
        model.kinds().flat_map(|k| sets[k.index()].into_iter().map(move |s| (k, s))).collect();
    while let Some(place) = pending.pop() {
        for &(kind, square) in &edges[slot(place)] {
            if !sets[kind.index()].contains(square) {
                sets[kind.index()].toggle(square);
                pending.push((kind, square));
            }
        }
    }
}
