//! Where each piece could ever stand, and from where it could ever give check.
//!
//! Each piece is judged alone: it is given any screen that it needs, nothing blocks it, and every `if` may hold. So
//! the squares found are never too few. They are a flood fill over pairs of a kind and a square, whose edges are the
//! routes: forwards from where the pieces enter play for [`Reach`], and backwards from the attacks for [`harmless`].

use qigen_runtime::internal::{Newcomer, Source, Who};
use qigen_runtime::{Kind, Piece, Side, Square, SquareSet};

use crate::ast::Comparison;
use crate::model::{Condition, Effect, KindSet, Measure, Model, Number, Path, Rearrangement, Zone};

/// By side and kind: the squares that a piece can reach in play from the start position, under any setup.
#[derive(Clone, Debug)]
pub struct Reach([Vec<SquareSet>; 2]);

impl Reach {
    pub fn new(model: &Model) -> Self {
        let mut reach = start_squares(model);
        for side in Side::BOTH {
            let by_kind = &mut reach[side.index()];
            add_entry_squares(model, side, by_kind);
            MoveGraph::new(model, side).spread(model, by_kind);
        }
        if displaces(model) {
            let anywhere = displaced(model, &reach);
            reach = [anywhere.clone(), anywhere];
        }
        Self(reach)
    }

    /// The squares on which a side's piece of this kind may ever stand.
    pub fn of(&self, side: Side, kind: Kind) -> SquareSet {
        self.0[side.index()][kind.index()]
    }

    /// The squares on which a side's piece of one of these kinds may ever stand.
    pub fn of_kinds(&self, side: Side, kinds: KindSet) -> SquareSet {
        kinds.iter().fold(SquareSet::EMPTY, |all, kind| all | self.of(side, kind))
    }
}

/// By side and kind: where the pieces may stand at the start, under any setup or shuffle.
fn start_squares(model: &Model) -> [Vec<SquareSet>; 2] {
    let mut starts = Side::BOTH.map(|_| vec![SquareSet::EMPTY; model.pieces.len()]);
    let swaps = model.setups.iter().flat_map(|step| &step.choices).flat_map(|choice| &choice.swaps);
    for (square, piece) in model.diagram.pieces() {
        let swapped = swaps.clone().filter(|swap| swap.contains(&square)).flatten().copied();
        starts[piece.side.index()][piece.kind.index()] |= swapped.chain([square]).collect();
    }
    for (side, squares) in model.shuffle.iter().flat_map(|shuffle| &shuffle.squares) {
        for piece in squares.iter().filter_map(|square| model.diagram.cells[square.index()]) {
            starts[side.index()][piece.kind.index()] |= squares.iter().copied().collect();
        }
    }
    starts
}

/// Adds, by kind, the squares on which a side's pieces may enter play: by a drop, an effect or a second action.
fn add_entry_squares(model: &Model, side: Side, by_kind: &mut [SquareSet]) {
    let keeps_victims = may_keep_victims(model);
    let may_be_held = |kind| keeps_victims || model.diagram.in_hand().any(|(piece, _)| piece == Piece::new(side, kind));
    for rule in model.rules.iter().filter(|rule| matches!(rule.path, Path::Drop)) {
        if rule.consequences.is_supplied || may_be_held(rule.kind) {
            let targets: SquareSet = rule.routes[side.index()].iter().map(|route| route.target).collect();
            for kind in rule.landing_kinds() {
                by_kind[kind.index()] |= targets;
            }
        }
    }
    for (kind, source) in entrants(model) {
        if source != Source::Hand || may_be_held(kind) {
            by_kind[kind.index()] = model.board.squares;
        }
    }
}

/// By kind: the reach of both sides in a game whose effects displace pieces. A kind that appears may be anywhere.
fn displaced(model: &Model, reach: &[Vec<SquareSet>; 2]) -> Vec<SquareSet> {
    let all_or_none = |appears: bool| if appears { model.board.squares } else { SquareSet::EMPTY };
    let appears = |kind: Kind| reach.iter().any(|by_kind| !by_kind[kind.index()].is_empty());
    let mut anywhere: Vec<SquareSet> = model.kinds().map(|kind| all_or_none(appears(kind))).collect();
    // From there a piece may become a kind that it could not become before.
    for side in Side::BOTH {
        MoveGraph::new(model, side).spread(model, &mut anywhere);
    }
    for squares in &mut anywhere {
        *squares = all_or_none(!squares.is_empty());
    }
    anywhere
}

/// The condition that the word `harmless` comes to for `side`.
///
/// It holds if none of the side's pieces but a royal one stands where it could ever go on to attack an enemy royal
/// piece, and no enemy royal piece stands where play could not have taken it. A piece in hand, or one that a capture
/// could put there, is taken to be dangerous. It never holds in a game where a side can gain a piece otherwise, or that
/// has captures at a distance.
pub(crate) fn harmless(model: &Model, reach: &Reach, side: Side) -> Condition {
    let is_supplied = entrants(model).any(|(_, source)| source != Source::Hand)
        || model.rules.iter().any(|rule| rule.consequences.is_supplied);
    let attacks_from_afar = model.strands.iter().any(|rule| rule.consequences.captures.is_some());
    if is_supplied || attacks_from_afar || displaces(model) {
        return Condition::Always(false);
    }
    let royals = model.royal_kinds();
    let commoners = model.all_kinds().without(royals);
    let royal_squares = reach.of_kinds(!side, royals);
    let dangerous = dangerous_squares(model, side, royal_squares);

    let pieces_on = |side, kinds, squares| Zone::Pieces(Some(Who::Fixed(side)), kinds).and(Zone::Fixed([squares; 2]));
    // The pieces whose presence means that the side is not harmless. The first are enemy royals that have strayed.
    let mut dangers = pieces_on(!side, royals, model.board.squares & !royal_squares);
    for kind in commoners.iter().filter(|kind| !dangerous[kind.index()].is_empty()) {
        dangers = dangers.or(pieces_on(side, KindSet::single(kind), dangerous[kind.index()]));
    }
    if may_keep_victims(model) {
        dangers = dangers.or(Zone::Pieces(None, commoners));
    }
    let mut conditions = vec![Condition::any(dangers).negated()];
    if model.has_hands {
        let held = Number::Measure(Measure::InHand(Who::Fixed(side), model.all_kinds()));
        conditions.push(Condition::Compare(held, Comparison::Equal, Number::Fixed([0; 2])));
    }
    Condition::all(conditions)
}

/// By kind: the squares from which a piece of `side` could go on to attack a royal piece on one of `royal_squares`.
fn dangerous_squares(model: &Model, side: Side, royal_squares: SquareSet) -> Vec<SquareSet> {
    let royals = model.royal_kinds();
    let mut dangerous = vec![SquareSet::EMPTY; model.pieces.len()];
    for rule in model.strands.iter().filter(|rule| !royals.contains(rule.kind) && !rule.takes(royals).is_empty()) {
        let attacks = rule.routes[side.index()].iter().filter(|route| royal_squares.contains(route.target));
        dangerous[rule.kind.index()] |= attacks.map(|route| route.origin).collect();
    }
    MoveGraph::new(model, side).reversed(model).spread(model, &mut dangerous);
    dangerous
}

/// Whether some move may put its victim in the mover's hand.
fn may_keep_victims(model: &Model) -> bool {
    model.rules.iter().any(|rule| rule.consequences.may_keep())
}

/// The kinds that effects and second actions bring to the board, each with where it comes from. They are taken to
/// appear anywhere.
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

/// A kind of piece on a square: a node of the [`MoveGraph`].
type Place = (Kind, Square);

/// Where one move of a side can take a piece.
struct MoveGraph {
    /// The number of squares of the grid.
    area: usize,
    /// By [`MoveGraph::slot`]: each kind that the piece may be after one move, with the squares where it may then be.
    edges: Vec<Vec<(Kind, SquareSet)>>,
}

impl MoveGraph {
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
                for kind in rule.landing_kinds() {
                    moves.add((rule.kind, routes[0].origin), kind, ends);
                }
            }
        }
        moves
    }

    /// The graph with each move taken back.
    fn reversed(&self, model: &Model) -> Self {
        let mut reversed = Self { area: self.area, edges: vec![Vec::new(); self.edges.len()] };
        for former in model.kinds() {
            for origin in model.board.grid.squares() {
                for &(kind, ends) in &self.edges[self.slot((former, origin))] {
                    for end in ends {
                        reversed.add((kind, end), former, SquareSet::single(origin));
                    }
                }
            }
        }
        reversed
    }

    /// The index of a place in `edges`.
    fn slot(&self, (kind, square): Place) -> usize {
        kind.index() * self.area + square.index()
    }

    /// Adds the moves that take a piece from one place to any of `ends`, as `kind`.
    fn add(&mut self, from: Place, kind: Kind, ends: SquareSet) {
        let slot = self.slot(from);
        match self.edges[slot].iter_mut().find(|(known, _)| *known == kind) {
            Some((_, squares)) => *squares |= ends,
            None => self.edges[slot].push((kind, ends)),
        }
    }

    /// Adds to `sets`, which are by kind, every square that some series of moves leads to from them.
    fn spread(&self, model: &Model, sets: &mut [SquareSet]) {
        let mut pending: Vec<Place> =
            model.kinds().flat_map(|kind| sets[kind.index()].into_iter().map(move |square| (kind, square))).collect();
        while let Some(place) = pending.pop() {
            for &(kind, squares) in &self.edges[self.slot(place)] {
                pending.extend((squares & !sets[kind.index()]).into_iter().map(|square| (kind, square)));
                sets[kind.index()] |= squares;
            }
        }
    }
}
