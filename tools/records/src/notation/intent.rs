//! Which move a text is meant to be, although it is not legal.
//!
//! The runtime can say why a move is illegal, but only of a move in coordinates. `Nd2` has no origin, so that is
//! guessed: of all the pairs of squares that fit the text, those are kept that come closest to being a move.

use qigen_rules_dsl::model::Route;
use qigen_runtime::internal::Spelling;
use qigen_runtime::{Grid, Move, Piece, Position, Side, Square, SquareSet, Variant};

use super::query::{Aim, Mover, Query, is_as_said, is_castling};
use super::{Context, MoveCodec, Numbering};
use crate::text::narrowed;

/// With more pairs of squares than this, and no rule that speaks for any, a text means none in particular.
const MAX_GUESSES: usize = 4;

/// The two squares of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ends {
    origin: Square,
    target: Square,
}

impl MoveCodec {
    /// The moves, as coordinates, that a text in any notation may be meant for.
    pub fn intentions(&self, position: &Position<Variant>, text: &str, numbering: Numbering) -> Vec<String> {
        match self.first_query(position, narrowed(text).trim(), Context::new(numbering)) {
            Some((query, "")) => self.meant_by(position, &query),
            Some(_) | None => Vec::new(),
        }
    }

    /// The moves, as coordinates, that a query may be meant for.
    pub(super) fn meant_by(&self, position: &Position<Variant>, query: &Query) -> Vec<String> {
        let game = position.description();
        match &query.mover {
            Mover::Spelt(spelling) => vec![game.write_spelling(spelling.clone())],
            Mover::Dropped(kinds) => {
                let (Some(kind), Aim::To(target)) = (kinds.iter().next(), query.aim) else { return Vec::new() };
                // In coordinates a dropped piece has the first side's letter, whichever side drops it.
                vec![format!("{}@{}", game.letter(Piece::new(Side::First, kind)), game.grid().name(target))]
            }
            Mover::From(origins) => {
                let likeliest = self.likeliest_ends(position, *origins, query.aim);
                likeliest.into_iter().map(|ends| coordinates_of(position, query, ends)).collect()
            }
        }
    }

    /// The pairs of squares that fit these origins and this aim, and pass the first of three tests that any passes.
    ///
    /// 1. A rule gives the move, so only check or a prohibition is against it.
    /// 2. A rule has a route for it, which is blocked or whose clauses fail.
    /// 3. A rule has a route of the same shape elsewhere, as for an elephant that would cross the river.
    fn likeliest_ends(&self, position: &Position<Variant>, origins: SquareSet, aim: Aim) -> Vec<Ends> {
        let game = position.description();
        let grid = game.grid();
        let mut guesses = Vec::new();
        for origin in origins {
            let targets = game.squares().filter(|target| aim.fits(grid, origin, target));
            guesses.extend(targets.into_iter().map(|target| Ends { origin, target }));
        }

        let castles = aim.is_wing();
        let routes_of_piece_on = |origin: Square| {
            let kind = position.piece_at(origin).map(|piece| piece.kind);
            let paths = self.paths.iter().filter(move |path| Some(path.kind) == kind && path.castles == castles);
            paths.flat_map(|path| path.routes[position.turn().index()].iter()).map(Ends::of)
        };
        let is_given =
            |guess: Ends| position.candidates(guess.origin, guess.target).any(|mv| is_castling(game, mv) == castles);
        let has_route = |guess: Ends| routes_of_piece_on(guess.origin).any(|route| route == guess);
        let has_shape = |guess: Ends| {
            !castles && routes_of_piece_on(guess.origin).any(|route| route.shape(grid) == guess.shape(grid))
        };
        let tests: [&dyn Fn(Ends) -> bool; 3] = [&is_given, &has_route, &has_shape];
        match tests.into_iter().find(|test| guesses.iter().any(|&guess| test(guess))) {
            Some(test) => guesses.retain(|&guess| test(guess)),
            None if castles || guesses.len() > MAX_GUESSES => guesses.clear(),
            None => {}
        }
        if castles {
            // The partner that is meant is the outermost.
            let outermost = guesses.into_iter().max_by_key(|guess| guess.origin.index().abs_diff(guess.target.index()));
            return Vec::from_iter(outermost);
        }
        guesses
    }
}

impl Ends {
    fn of(route: &Route) -> Self {
        Self { origin: route.origin, target: route.target }
    }

    /// The files and the ranks from the origin to the target. They may wrap around, since they are only compared.
    fn shape(self, grid: Grid) -> [usize; 2] {
        let Self { origin, target } = self;
        [grid.file(target).wrapping_sub(grid.file(origin)), grid.rank(target).wrapping_sub(grid.rank(origin))]
    }
}

/// The coordinates of a move between two squares, with the change of kind and the second action that a query asks for.
fn coordinates_of(position: &Position<Variant>, query: &Query, ends: Ends) -> String {
    let game = position.description();
    if let Some(mv) = as_move(position, query, ends) {
        return game.spell(mv);
    }
    // The piece never does such a thing, so no `Move` can stand for it. Its coordinates can still be written.
    let becomes = query.becomes.and_then(|kinds| kinds.iter().next());
    game.write_spelling(Spelling {
        origin: Some(ends.origin),
        via: None,
        target: ends.target,
        prefix: String::new(),
        // A new kind has the second side's letter, which is the small one, whichever side moves.
        suffix: becomes.map(|kind| game.letter(Piece::new(Side::Second, kind))).unwrap_or_default(),
        second_action: None,
    })
}

/// The move, legal or not, that does between two squares what a query asks for. `None` if the piece has no such action.
///
/// A second action that the game does not have is left out.
fn as_move(position: &Position<Variant>, query: &Query, Ends { origin, target }: Ends) -> Option<Move> {
    let game = position.description();
    let kind = position.piece_at(origin)?.kind;
    let action = game.data().actions.iter().position(|action| {
        action.kind == kind
            && !action.drops
            && action.castles == query.aim.is_wing()
            && is_as_said(query.becomes, action.becomes)
    })?;
    let first = Move::new(origin, target, action as u16);
    if let Some(said) = &query.second_action
        && let Some(piece) = game.data().second_pieces.iter().position(|piece| is_as_said(said.kinds, piece.kind))
    {
        return Some(game.coding().join(first, (piece, said.square.unwrap_or(origin))));
    }
    Some(first)
}
