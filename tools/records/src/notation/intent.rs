//! Which move a text is meant to be, although it is not legal. Only coordinates can name such a move for certain.

use qigen_rules_dsl::model::Route;
use qigen_runtime::internal::Spelling;
use qigen_runtime::{Kind, Move, Piece, Side, Square};

use super::query::{Aim, Mover, Query};
use super::{Board, Context, MoveCodec, Numbering};
use crate::text::narrowed;

/// With more pairs of squares than this, and no rule that speaks for any, a text means none in particular.
const MAX_GUESSES: usize = 4;

type Ends = (Square, Square);

impl MoveCodec {
    /// The moves, as coordinates, that a text in any notation may be meant for.
    pub fn intentions(&self, position: &Board, text: &str, numbering: Numbering) -> Vec<String> {
        let text = narrowed(text);
        let query = self
            .lexicons
            .iter()
            .find_map(|lexicon| Self::parse(position, lexicon, text.trim(), Context::new(numbering)));
        query.filter(|(_, rest)| rest.is_empty()).map_or_else(Vec::new, |(query, _)| self.meant_by(position, &query))
    }

    pub(super) fn meant_by(&self, position: &Board, query: &Query) -> Vec<String> {
        let game = position.description();
        match (&query.mover, query.aim) {
            (Mover::Spelt(spelling), _) => vec![game.write_spelling(spelling.clone())],
            (Mover::Dropped(kinds), Aim::To(target)) => {
                let letters = kinds.iter().map(|kind| game.letter(Piece::new(Side::First, kind)));
                letters.take(1).map(|letter| format!("{letter}@{}", game.grid().name(target))).collect()
            }
            (Mover::Dropped(_), _) => Vec::new(),
            (Mover::From(origins), aim) => {
                let pairs = origins
                    .into_iter()
                    .flat_map(|origin| game.squares().into_iter().map(move |target| (origin, target)));
                let ends: Vec<Ends> = pairs.filter(|&(origin, target)| aim.fits(game.grid(), origin, target)).collect();
                self.likeliest(position, ends, aim).into_iter().map(|ends| spelt(position, query, ends)).collect()
            }
        }
    }

    /// Those that a rule gives, or else has a route for, or else has a route of the same shape for.
    fn likeliest(&self, position: &Board, mut all: Vec<Ends>, aim: Aim) -> Vec<Ends> {
        let (grid, castles) = (position.description().grid(), matches!(aim, Aim::Wing { .. }));
        let routes = |origin: Square| {
            let kind = position.piece_at(origin).map(|piece| piece.kind);
            let rules = self.paths.iter().filter(move |path| Some(path.kind) == kind && path.castles == castles);
            rules.flat_map(|path| path.routes[position.turn().index()].iter())
        };
        let shape = |(origin, target): Ends| {
            (grid.file(target).wrapping_sub(grid.file(origin)), grid.rank(target).wrapping_sub(grid.rank(origin)))
        };
        let ends = |route: &Route| (route.origin, route.target);
        let is_castling = |mv: Move| position.description().action(mv).is_some_and(|action| action.castles);
        let is_given =
            |(origin, target): Ends| position.candidates(origin, target).any(|mv| is_castling(mv) == castles);
        let has_route = |wanted: Ends| routes(wanted.0).any(|route| ends(route) == wanted);
        let has_shape = |wanted: Ends| !castles && routes(wanted.0).any(|route| shape(ends(route)) == shape(wanted));
        let tests: [&dyn Fn(Ends) -> bool; 3] = [&is_given, &has_route, &has_shape];
        match tests.into_iter().find(|test| all.iter().any(|&ends| test(ends))) {
            Some(test) => all.retain(|&ends| test(ends)),
            None if castles || all.len() > MAX_GUESSES => all.clear(),
            None => {}
        }
        if castles {
            // The partner that is meant is the outermost.
            return Vec::from_iter(
                all.into_iter().max_by_key(|&(origin, target)| origin.index().abs_diff(target.index())),
            );
        }
        all
    }
}

/// A move between two squares, with the change of kind and the second action that a query asks for.
fn spelt(position: &Board, query: &Query, (origin, target): Ends) -> String {
    let (game, kind) = (position.description(), position.piece_at(origin).map(|piece| piece.kind));
    let is_wanted = |becomes: Option<Kind>| match (query.becomes, becomes) {
        (Some(kinds), Some(kind)) => kinds.contains(kind),
        (said, done) => said.is_none() && done.is_none(),
    };
    let castles = matches!(query.aim, Aim::Wing { .. });
    let mut actions = (0..).zip(&game.data().actions);
    let Some((action, _)) =
        actions.find(|(_, it)| Some(it.kind) == kind && !it.drops && it.castles == castles && is_wanted(it.becomes))
    else {
        let new = query.becomes.and_then(|kinds| kinds.iter().next());
        let suffix = new.map(|kind| game.letter(Piece::new(Side::Second, kind))).unwrap_or_default();
        return game.write_spelling(Spelling {
            origin: Some(origin),
            via: None,
            target,
            prefix: String::new(),
            suffix,
            second_action: None,
        });
    };
    let first = Move::new(origin, target, action);
    let second = query.second.as_ref().and_then(|second| {
        let second_piece =
            game.data().second_pieces.iter().position(|second_piece| match (second.kinds, second_piece.kind) {
                (Some(kinds), Some(kind)) => kinds.contains(kind),
                (said, done) => said.is_none() && done.is_none(),
            })?;
        Some((second_piece, second.square.unwrap_or(origin)))
    });
    game.spell(second.map_or(first, |second| game.coding().join(first, second)))
}
