//! A number for each move that a game could ever have, for a network's policy.
//!
//! The moves are read off the rules' routes, which hold every origin and target that geometry allows. They are then
//! told apart by their coordinates alone, so a rook and a queen that go the same way share a number.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use std::collections::HashMap;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Route, Rule, Zone};
use qigen_runtime::internal::{Coding, Mark};
use qigen_runtime::{Description, Move, Position, Rules, Side, SquareSet};

use crate::{Error, ErrorKind};

/// More moves than any network would have outputs for. Each takes some tens of bytes here.
const MAX_MOVES: usize = 2_000_000;

/// The moves of a game, numbered from 0 without a gap.
///
/// There is a number for each text in coordinates that a move of either side could have in any position, and the
/// numbers are in the byte order of those texts. So they are the same on every machine and back end, and do not depend
/// on the order or the names of the rules. Chess has the usual 1,968.
///
/// ```
/// let chess = qigen_library::Ruleset::named("chess")?;
/// let (numbering, start) = (chess.move_numbering()?, chess.variant().start());
/// assert_eq!(numbering.texts().len(), 1968);
///
/// let mv = start.parse_move("e2e4")?;
/// let number = numbering.number(mv).ok_or("every legal move has one")?;
/// assert_eq!(numbering.texts()[number], "e2e4");
/// assert_eq!(numbering.legal_move(&start, number), Some(mv));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveNumbering {
    texts: Vec<String>,
    numbers: HashMap<Move, u32>,
}

impl MoveNumbering {
    pub(crate) fn new(model: &Model, game: &Description) -> Result<Self, Error> {
        // The moves are gathered first, each with a 0 that is replaced once all are sorted.
        let mut numbers = HashMap::new();
        for rule in &model.rules {
            for side in Side::BOTH {
                for route in rule.likely_routes(side) {
                    numbers.extend(moves_along(model, game.coding(), rule, side, &route).into_iter().map(|mv| (mv, 0)));
                    if numbers.len() > MAX_MOVES {
                        let message =
                            format!("{} has over {MAX_MOVES} moves, which is too many to number", game.name());
                        return Err(Error::new(ErrorKind::Limit, message));
                    }
                }
            }
        }
        let mut spelt: Vec<(String, Move)> = numbers.keys().map(|&mv| (game.spell(mv), mv)).collect();
        spelt.sort_unstable();
        let mut texts: Vec<String> = Vec::new();
        for (text, mv) in spelt {
            if texts.last() != Some(&text) {
                texts.push(text);
            }
            numbers.insert(mv, texts.len() as u32 - 1);
        }
        Ok(Self { texts, numbers })
    }

    /// Each number's move, as coordinates. Keep them with a network, as the names of its outputs.
    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// The number of a move of this game, from any back end. Every move that is legal somewhere has one.
    pub fn number(&self, mv: Move) -> Option<usize> {
        self.numbers.get(&mv).map(|&number| number as usize)
    }

    /// The move of this number, if it is legal in the position.
    pub fn legal_move<R: Rules>(&self, position: &Position<R>, number: usize) -> Option<Move> {
        position.legal_moves().into_iter().find(|&mv| self.number(mv) == Some(number))
    }

    /// By number: whether the move is legal in the position.
    pub fn legal_mask<R: Rules>(&self, position: &Position<R>) -> Vec<bool> {
        let mut mask = vec![false; self.texts.len()];
        for number in position.legal_moves().into_iter().filter_map(|mv| self.number(mv)) {
            mask[number] = true;
        }
        mask
    }
}

/// The moves that a rule could give along one route: with each change of kind, and each second action.
fn moves_along(model: &Model, coding: Coding, rule: &Rule, side: Side, route: &Route) -> Vec<Move> {
    let firsts = rule.actions.iter().map(|&action| Move::new(route.origin, route.target, action.0));
    let Some(second_action) = &rule.consequences.second_action else { return firsts.collect() };

    let board = model.board.squares;
    let may_empty_others =
        rule.consequences.rearranges() || rule.consequences.captures.is_some() || rule.consequences.via.is_some();
    let landings =
        rule.consequences.partner_move.map(|partner_move| partner_move.landings(side, route.origin, route.target));
    let filled = SquareSet::from_iter(landings.unwrap_or([route.target; 2]));
    // Unless the move takes or moves other pieces, its landings stay filled and only its ends can lose a piece.
    let free = if may_empty_others { board } else { board & !filled };
    let vacated = if may_empty_others { board } else { SquareSet::from_iter([route.origin, route.target]) };
    let squares = free & SecondActionSquares { board, vacated, side, route }.of(&second_action.zone);

    let mut moves = Vec::new();
    for first in firsts {
        if second_action.is_optional {
            moves.push(first);
        }
        for (second_piece, _) in model.second_pieces_of(second_action) {
            moves.extend(squares.into_iter().map(|square| coding.join(first, (second_piece, square))));
        }
    }
    moves
}

/// Bounds the squares of a second action, which are in its zone before the move and empty after it.
struct SecondActionSquares<'a> {
    board: SquareSet,
    /// The squares from which the move may take a piece away.
    vacated: SquareSet,
    side: Side,
    route: &'a Route,
}

impl SecondActionSquares<'_> {
    fn of(&self, zone: &Zone) -> SquareSet {
        match zone {
            Zone::And(a, b) => self.of(a) & self.of(b),
            Zone::Or(a, b) => self.of(a) | self.of(b),
            Zone::Pieces(..) => self.vacated,
            Zone::Marked(label, _) if label.sort == Mark::UntilMoved => self.vacated,
            // Whatever else depends on the pieces may be anywhere.
            Zone::Fixed(_)
            | Zone::Marked(..)
            | Zone::Origin
            | Zone::Target
            | Zone::Along(_)
            | Zone::Waypoint(_)
            | Zone::Image(..)
            | Zone::Not(_)
            | Zone::Relation(_) => zone
                .squares_for_move(self.board, self.side, self.route.origin, Some(self.route.target))
                .unwrap_or(self.board),
        }
    }
}
