//! Random positions with few pieces, aimed at the rules that differ.

use fastrand::Rng;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::model::{Fact, Route};
use qigen_runtime::internal::{Diagram, Mark};
use qigen_runtime::{Description, Kind, Piece, Side, Square, SquareSet};

use super::{Pair, own_routes};
use crate::draws;

/// Makes positions of game A out of the pieces that game B can read too.
pub(super) struct Sampler<'a> {
    models: [&'a Model; 2],
    /// That of game A.
    description: &'a Description,
    /// Each shared kind, with the squares on which play can put it in either game, by side.
    kinds: Vec<(Kind, [SquareSet; 2])>,
    /// For each move that differs and each side: the piece, and routes that may show it.
    aims: Vec<(Piece, Vec<Route>)>,
    /// The lengths of the games' move limits.
    pub limits: Vec<u32>,
    pub rng: Rng,
}

impl<'a> Sampler<'a> {
    pub fn new(models: [&'a Model; 2], description: &'a Description, pairs: &[Pair]) -> Self {
        let reach = models.map(Reach::new);
        let in_b = |kind: Kind| {
            models[1].kinds().find(|other| {
                models[1].pieces[other.index()].letters.contains(&models[0].pieces[kind.index()].letters[0])
            })
        };
        let kinds = models[0].kinds().filter_map(|kind| {
            let twin = in_b(kind)?;
            Some((kind, Side::BOTH.map(|side| reach[0].of(side, kind) | reach[1].of(side, twin))))
        });

        let mut aims = Vec::new();
        for (pair, game) in pairs.iter().flat_map(|pair| [(pair, 0), (pair, 1)]) {
            let Some((kind, _, routes)) = pair[game].as_ref().and_then(|entry| entry.moves.as_ref()) else { continue };
            let is_ours = |&ours: &Kind| in_b(ours).is_some_and(|theirs| [ours, theirs][game] == *kind);
            for (side, ours) in
                Side::BOTH.into_iter().flat_map(|side| models[0].kinds().find(is_ours).map(|ours| (side, ours)))
            {
                let own = own_routes(pair, game, side);
                let mut routes = if own.is_empty() { routes[side.index()].clone() } else { own };
                let is_likely = |route: &Route| reach[game].of(side, *kind).contains(route.origin);
                if routes.iter().any(is_likely) {
                    routes.retain(is_likely);
                }
                aims.extend((!routes.is_empty()).then_some((Piece::new(side, ours), routes)));
            }
        }
        let terms = models.iter().flat_map(|model| &model.endings).flat_map(|ending| &ending.terms);
        let limits =
            terms.filter_map(|term| if let Fact::Clock { plies, .. } = term.fact { Some(plies) } else { None });
        Self { models, description, kinds: kinds.collect(), aims, limits: limits.collect(), rng: Rng::with_seed(1) }
    }

    pub fn has_aims(&self) -> bool {
        !self.aims.is_empty()
    }

    /// A position with the royal pieces, what one aim needs, and up to `extras` others.
    pub fn diagram(&mut self, extras: usize) -> Diagram {
        let mut diagram = Diagram::empty(self.description);
        diagram.turn = self.side();
        if let Some((piece, routes)) = draws::choose(&mut self.rng, &self.aims) {
            let piece = *piece;
            let route = routes[draws::index(&mut self.rng, routes.len())];
            diagram.turn = piece.side;
            diagram.cells[route.origin.index()] = Some(piece);
            if route.origin == route.target && self.has_hands() && self.rng.bool() {
                diagram.cells[route.origin.index()] = None;
                diagram.extras.hands[piece.kind.index()][piece.side.index()] = 1;
            }
            let (victim, blocked) = (self.rng.bool(), self.rng.u8(..4) == 0);
            for (wanted, squares) in
                [(victim, SquareSet::single(route.target)), (true, route.screens), (blocked, route.clear)]
            {
                if let Some(kind) = self.common_kind().filter(|_| wanted) {
                    // Now and then it is a partner.
                    let owner = if self.rng.u8(..4) == 0 { piece.side } else { !piece.side };
                    self.put(&mut diagram, Piece::new(owner, kind), squares);
                }
            }
        }
        let royals = self.models[0].royal_kinds();
        for side in Side::BOTH {
            let is_there = diagram.pieces().any(|(_, piece)| piece.side == side && royals.contains(piece.kind));
            let start =
                self.models[0].diagram.pieces().find(|(_, piece)| piece.side == side && royals.contains(piece.kind));
            if let Some((_, royal)) = start.filter(|_| !is_there) {
                self.put_likely(&mut diagram, royal);
            }
        }
        // Conditions count pieces, so a kind often comes several times.
        let mut last = None;
        for _ in 0..extras {
            let fresh = self.common_kind().map(|kind| Piece::new(self.side(), kind));
            last = last.filter(|_| extras > 2 && self.rng.u8(..3) > 0).or(fresh);
            last.into_iter().for_each(|piece| self.put_likely(&mut diagram, piece));
        }
        if let Some(kind) = self.common_kind().filter(|_| self.has_hands() && self.rng.u8(..4) == 0) {
            diagram.extras.hands[kind.index()][diagram.turn.index()] = 1;
        }
        if self.models.iter().all(|model| model.marks.contains(&Mark::UntilMoved)) && self.rng.bool() {
            let pairings = &self.description.data().stores.pairings;
            let is_partner = |&(square, piece): &(Square, Piece)| {
                pairings.is_empty()
                    || pairings.iter().any(|pairing| {
                        pairing.is_mutual
                            || pairing.partners.contains(&piece.kind)
                                && pairing.squares[piece.side.index()].contains(square)
                    })
            };
            diagram.extras.marks[Mark::UntilMoved as usize] =
                diagram.pieces().filter(is_partner).map(|(square, _)| square).collect();
        }
        if self.models.iter().all(|model| model.neutral.is_some()) {
            let free = self.models[0].board.squares.filter(|square| diagram.cells[square.index()].is_none());
            diagram.extras.marks[Mark::Neutral as usize] =
                draws::choose(&mut self.rng, &Vec::from_iter(free)).copied().into_iter().collect();
        }
        diagram.extras.counters.iter_mut().flatten().for_each(|value| *value = self.rng.u16((*value).min(1)..=*value));
        diagram
    }

    fn has_hands(&self) -> bool {
        self.models.iter().all(|model| model.has_hands)
    }

    fn side(&mut self) -> Side {
        Side::BOTH[draws::index(&mut self.rng, Side::BOTH.len())]
    }

    fn common_kind(&mut self) -> Option<Kind> {
        let royals = self.models[0].royal_kinds();
        let common: Vec<Kind> =
            self.kinds.iter().map(|&(kind, _)| kind).filter(|&kind| !royals.contains(kind)).collect();
        draws::choose(&mut self.rng, &common).copied()
    }

    fn put_likely(&mut self, diagram: &mut Diagram, piece: Piece) {
        let likely =
            self.kinds.iter().find(|(kind, _)| *kind == piece.kind).map(|(_, by_side)| by_side[piece.side.index()]);
        self.put(diagram, piece, likely.unwrap_or_default());
    }

    fn put(&mut self, diagram: &mut Diagram, piece: Piece, squares: SquareSet) {
        let free: Vec<Square> = squares.into_iter().filter(|square| diagram.cells[square.index()].is_none()).collect();
        if let Some(square) = draws::choose(&mut self.rng, &free) {
            diagram.cells[square.index()] = Some(piece);
        }
    }
}
