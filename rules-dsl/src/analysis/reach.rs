//! Where each piece could ever stand, and from where it could ever give check.
//!
//! Each piece is judged alone: it is given any screen that it needs, nothing blocks it, and every `if` may hold.

use qigen_runtime::internal::{Newcomer, Source, Who};
use qigen_runtime::{Kind, Piece, Side, SquareSet};

use crate::ast::Comparison;
use crate::model::{Condition, Effect, KindSet, Measure, Model, Number, Path, Rearrangement, Zone};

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
        for (side, squares) in model.shuffle.iter().flat_map(|shuffle| &shuffle.squares) {
            for piece in squares.iter().filter_map(|square| model.diagram.cells[square.index()]) {
                reach[side.index()][piece.kind.index()] |= squares.iter().copied().collect();
            }
        }
        let keeps = model.rules.iter().any(|rule| rule.consequences.may_keep());
        for side in Side::BOTH {
            let is_held = |kind| keeps || model.diagram.in_hand().any(|(piece, _)| piece == Piece::new(side, kind));
            for rule in model
                .rules
                .iter()
                .filter(|rule| matches!(rule.path, Path::Drop) && (rule.consequences.is_supplied || is_held(rule.kind)))
            {
                for lands in rule.becomes.iter().map(|becomes| becomes.unwrap_or(rule.kind)) {
                    reach[side.index()][lands.index()] |=
                        rule.routes[side.index()].iter().map(|route| route.target).collect();
                }
            }
            for (kind, _) in entrants(model).filter(|&(kind, source)| source != Source::Hand || is_held(kind)) {
                reach[side.index()][kind.index()] = model.board.squares;
            }
            Moves::new(model, side).spread(model, &mut reach[side.index()]);
        }
        if displaces(model) {
            let appears = |kind: usize| reach.iter().any(|by_kind| !by_kind[kind].is_empty());
            let mut anywhere: Vec<SquareSet> =
                (0..model.pieces.len()).map(|kind| model.board.squares.filter(|_| appears(kind))).collect();
            // From there a piece may become a kind that it could not become before.
            Side::BOTH.into_iter().for_each(|side| Moves::new(model, side).spread(model, &mut anywhere));
            anywhere
                .iter_mut()
                .filter(|squares| !squares.is_empty())
                .for_each(|squares| *squares = model.board.squares);
            reach = [anywhere.clone(), anywhere];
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
/// an enemy royal piece, and none of those stands where play could not have taken it. A piece in hand, or one that
/// a capture could put there, is taken to be dangerous. So is any that a side could gain otherwise, and any
/// in a game with captures at a distance.
pub(crate) fn harmless(model: &Model, reach: &Reach, side: Side) -> Condition {
    let is_supplied = entrants(model).any(|(_, source)| source != Source::Hand)
        || model.rules.iter().any(|rule| rule.consequences.is_supplied);
    let attacks_from_afar = model.strands.iter().any(|rule| rule.consequences.captures.is_some());
    if is_supplied || attacks_from_afar || displaces(model) {
        return Condition::Always(false);
    }
    let royals = model.royal_kinds();
    let targets = reach.of_kinds(!side, royals);
    let mut dangerous = vec![SquareSet::EMPTY; model.pieces.len()];
    for rule in model.strands.iter().filter(|rule| !royals.contains(rule.kind) && !rule.takes(royals).is_empty()) {
        let routes = rule.routes[side.index()].iter().filter(|route| targets.contains(route.target));
        dangerous[rule.kind.index()] |= routes.map(|route| route.origin).collect();
    }
    Moves::new(model, side).reversed(model).spread(model, &mut dangerous);

    let on = |side, kinds, squares| Zone::Pieces(Some(Who::Fixed(side)), kinds).and(Zone::Fixed([squares; 2]));
    let kinds = model.kinds().filter(|&kind| !royals.contains(kind) && !dangerous[kind.index()].is_empty());
    let threats = kinds.map(|kind| on(side, KindSet::single(kind), dangerous[kind.index()]));
    let strays = on(!side, royals, model.board.squares & !targets);
    let held = Number::Measure(Measure::InHand(Who::Fixed(side), model.all_kinds()));
    let holds_none = model.has_hands.then_some(Condition::Compare(held, Comparison::Equal, Number::Fixed([0; 2])));
    let prizes = model
        .rules
        .iter()
        .any(|rule| rule.consequences.may_keep())
        .then(|| Zone::Pieces(None, model.all_kinds().without(royals)));
    Condition::all(
        [Condition::any(threats.chain(prizes).fold(strays, Zone::or)).negated()].into_iter().chain(holds_none),
    )
}

/// The kinds that effects and second actions bring to the board. They are taken to appear anywhere.
fn entrants(model: &Model) -> impl Iterator<Item = (Kind, Source)> {
    let placed = rearrangements(model).filter_map(|rearrangement| {
        let Rearrangement::Placement(Newcomer::Own(kind) | Newcomer::Enemy(kind)) = rearrangement else { return None };
        Some((kind, Source::Supply))
    });
    placed.chain(model.second_pieces.iter().filter_map(|second_piece| Some((second_piece.kind?, second_piece.source))))
}

/// Whether some effect puts a piece where its own moves would not, or gives it to the other side.
fn displaces(model: &Model) -> bool {
    rearrangements(model).any(|rearrangement| match rearrangement {
        Rearrangement::ToMover | Rearrangement::ToOpponent | Rearrangement::Return | Rearrangement::Displacement => {
            true
        }
        Rearrangement::Removal | Rearrangement::Placement(_) => false,
    })
}

/// What the effects of the game's moves may do to the pieces.
fn rearrangements(model: &Model) -> impl Iterator<Item = Rearrangement> {
    model.rules.iter().flat_map(|rule| rule.consequences.possible_effects()).filter_map(Effect::rearrangement)
}

type Place = (Kind, qigen_runtime::Square);

/// Where one move of a side can take a piece.
struct Moves {
    area: usize,
    /// By kind, and then by square: each kind that it leads to, with the squares.
    edges: Vec<Vec<(Kind, SquareSet)>>,
}

impl Moves {
    fn new(model: &Model, side: Side) -> Self {
        let area = model.board.grid.area();
        let mut moves = Self { area, edges: vec![Vec::new(); model.pieces.len() * area] };
        for rule in model.rules.iter().filter(|rule| !matches!(rule.path, Path::Drop)) {
            // A large game has some hundred thousand routes, so those from one origin are added at once.
            for routes in rule.routes[side.index()].chunk_by(|a, b| a.origin == b.origin) {
                let mut ends = SquareSet::EMPTY;
                for route in routes {
                    let mut end = route.target;
                    if let Some(partner_move) = &rule.consequences.partner_move {
                        let [own, partner] = partner_move.landings(side, route.origin, route.target);
                        for kind in partner_move.partners.iter() {
                            moves.add((kind, route.target), kind, SquareSet::single(partner));
                        }
                        end = own;
                    }
                    ends |= SquareSet::single(end);
                }
                for becomes in &rule.becomes {
                    moves.add((rule.kind, routes[0].origin), becomes.unwrap_or(rule.kind), ends);
                }
            }
        }
        moves
    }

    /// The same moves, each taken back.
    fn reversed(&self, model: &Model) -> Self {
        let mut reversed = Self { area: self.area, edges: vec![Vec::new(); self.edges.len()] };
        for former in model.kinds() {
            for origin in model.board.grid.squares() {
                for &(kind, ends) in &self.edges[self.slot((former, origin))] {
                    ends.into_iter().for_each(|end| reversed.add((kind, end), former, SquareSet::single(origin)));
                }
            }
        }
        reversed
    }

    fn slot(&self, (kind, square): Place) -> usize {
        kind.index() * self.area + square.index()
    }

    fn add(&mut self, from: Place, kind: Kind, ends: SquareSet) {
        let slot = self.slot(from);
        match self.edges[slot].iter_mut().find(|edge| edge.0 == kind) {
            Some((_, squares)) => *squares |= ends,
            None => self.edges[slot].push((kind, ends)),
        }
    }

    /// Closes sets of squares, one for each kind, under the moves.
    fn spread(&self, model: &Model, sets: &mut [SquareSet]) {
        let mut pending: Vec<Place> =
            model.kinds().flat_map(|k| sets[k.index()].into_iter().map(move |s| (k, s))).collect();
        while let Some(place) = pending.pop() {
            for &(kind, squares) in &self.edges[self.slot(place)] {
                pending.extend((squares & !sets[kind.index()]).into_iter().map(|square| (kind, square)));
                sets[kind.index()] |= squares;
            }
        }
    }
}
