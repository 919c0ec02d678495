//! The builder's smallest steps: drawing a square, a kind or a route, and putting pieces on and off the board.
//!
//! None of them changes a locked square. A square is *likely* for a piece if play can bring the piece there, and each
//! draw prefers such squares.

use qigen_rules_dsl::model::{KindSet, Route, Rule};
use qigen_runtime::internal::Mark;
use qigen_runtime::{Kind, Piece, Side, Square, SquareSet};

use super::Builder;
use crate::witness::one_in;

/// To scan so many routes takes as long as one evaluation.
const ROUTES_PER_EVALUATION: usize = 300;

impl Builder<'_> {
    /// Draws whether something happens that should once in so many times.
    pub fn one_in(&mut self, times: u8) -> bool {
        one_in(self.rng, times)
    }

    pub fn any_side(&mut self) -> Side {
        if self.rng.bool() { Side::First } else { Side::Second }
    }

    /// One of some squares at random, or `None` if there are none.
    pub fn pick(&mut self, squares: SquareSet) -> Option<Square> {
        // A draw needs a length above 0, even where there is nothing to draw.
        squares.into_iter().nth(qigen_dice::index(self.rng, squares.len().max(1)))
    }

    /// One of some kinds at random, and best one that both games have and that is not royal.
    pub fn kind_among(&mut self, kinds: KindSet) -> Option<Kind> {
        let shared = kinds & self.materials.shared;
        let best =
            [shared.without(self.model.royal_kinds()), shared, kinds].into_iter().find(|kinds| !kinds.is_empty())?;
        best.iter().nth(qigen_dice::index(self.rng, best.len()))
    }

    /// A random piece of either side that both games have and that is not royal, if there is any such.
    pub(super) fn any_common_piece(&mut self) -> Option<Piece> {
        let side = self.any_side();
        Some(Piece::new(side, self.kind_among(self.common_kinds())?))
    }

    /// The kinds that both games have and that are not royal.
    fn common_kinds(&self) -> KindSet {
        self.materials.shared.without(self.model.royal_kinds())
    }

    /// A wanted route of a rule whose origin is not locked, and best a likely one. `None` means that there is none.
    pub fn pick_route(&mut self, rule: &Rule, side: Side, is_wanted: impl Fn(&Route) -> bool) -> Option<Route> {
        let routes = &rule.routes[side.index()];
        let likely = self.materials.reach.of(side, rule.kind);
        self.evaluations += routes.len() / ROUTES_PER_EVALUATION;
        // A scan from a random place stops early where most routes will do.
        let start = qigen_dice::index(self.rng, routes.len().max(1));
        let mut fallback = None;
        for route in routes[start..].iter().chain(&routes[..start]) {
            if !self.locked.contains(route.origin) && is_wanted(route) {
                if likely.contains(route.origin) {
                    return Some(*route);
                }
                fallback.get_or_insert(*route);
            }
        }
        fallback
    }

    /// Empties a route's way, and gives it its screens. Now and then it leaves a piece in the way.
    pub fn open_way(&mut self, route: &Route) {
        for square in route.passed() {
            self.clear(square);
        }
        let blocked = if self.one_in(8) { route.clear } else { SquareSet::EMPTY };
        if route.is_multi_hop {
            for screen in route.screens {
                self.occupy_one_of(SquareSet::single(screen));
            }
        } else {
            self.occupy_one_of(route.screens);
        }
        self.occupy_one_of(blocked);
    }

    /// Puts any piece on one of some squares, if there are any.
    fn occupy_one_of(&mut self, squares: SquareSet) {
        if let Some(square) = self.pick(squares) {
            let side = self.any_side();
            self.put_one_of(side, self.common_kinds(), square);
        }
    }

    fn is_royal(&self, piece: Piece) -> bool {
        self.model.pieces[piece.kind.index()].royal.is_some()
    }

    /// The squares of a side's royal pieces.
    pub fn royals(&self, side: Side) -> SquareSet {
        let royals = self.diagram.pieces().filter(|&(_, piece)| piece.side == side && self.is_royal(piece));
        royals.map(|(square, _)| square).collect()
    }

    /// The squares that are empty and not locked.
    pub fn empty_squares(&self) -> SquareSet {
        let free = self.model.board.squares & !self.locked & !self.diagram.extras.marks[Mark::Neutral as usize];
        free.filter(|square| self.diagram.cells[square.index()].is_none())
    }

    /// The squares on which play can put one of these pieces.
    pub fn likely_squares(&self, side: Side, kinds: KindSet) -> SquareSet {
        self.materials.reach.of_kinds(side, kinds)
    }

    /// Changes the number of a piece in its side's hand by so much, which may be negative.
    pub fn add_to_hand(&mut self, piece: Piece, count: i8) {
        // The list is empty in a game without hands.
        if let Some(counts) = self.diagram.extras.hands.get_mut(piece.kind.index()) {
            counts[piece.side.index()] = counts[piece.side.index()].saturating_add_signed(count);
        }
    }

    /// Puts a piece of one of some kinds on a square, and best one for which the square is likely.
    pub fn put_one_of(&mut self, side: Side, kinds: KindSet, square: Square) {
        let likely: KindSet =
            kinds.iter().filter(|&kind| self.materials.reach.of(side, kind).contains(square)).collect();
        if let Some(kind) = self.kind_among(if likely.is_empty() { kinds } else { likely }) {
            self.put(Piece::new(side, kind), square);
        }
    }

    /// Puts a piece on a random empty square: best a likely one, and of those best one in `region`.
    pub fn put_somewhere(&mut self, piece: Piece, region: SquareSet) {
        let empty = self.empty_squares();
        let likely = self.materials.reach.of(piece.side, piece.kind);
        let squares = [empty & likely & region, empty & likely, empty].into_iter().find(|squares| !squares.is_empty());
        if let Some(square) = self.pick(squares.unwrap_or_default()) {
            self.diagram.cells[square.index()] = Some(piece);
        }
    }

    /// Puts a piece on a square. A royal piece that would be one too many takes the place of another of its side's.
    pub fn put(&mut self, piece: Piece, square: Square) {
        if self.locked.contains(square) || self.diagram.cells[square.index()] == Some(piece) {
            return;
        }
        let royals = self.royals(piece.side);
        if self.is_royal(piece) && royals.len() >= self.model.royal_limit {
            let Some(old) = (royals & !self.locked).first() else { return };
            self.take_off(old);
        }
        self.clear(square);
        self.diagram.cells[square.index()] = Some(piece);
    }

    /// Empties a square. A royal piece goes elsewhere.
    pub fn clear(&mut self, square: Square) {
        if let Some(piece) = self.take_off(square)
            && self.is_royal(piece)
        {
            // The square is locked meanwhile, so that the piece is not put back on it.
            let locked = self.locked;
            self.locked |= SquareSet::single(square);
            self.put_somewhere(piece, SquareSet::ALL);
            self.locked = locked;
        }
    }

    /// Empties a square, even of a royal piece, and returns the piece that was taken off.
    pub fn take_off(&mut self, square: Square) -> Option<Piece> {
        if self.locked.contains(square) {
            return None;
        }
        self.diagram.extras.vacate(square);
        self.diagram.cells[square.index()].take()
    }
}
