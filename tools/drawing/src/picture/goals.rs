//! The squares on which a piece wins the game by standing there, as the endings tell.
//!
//! The search has goals too, but it may strive for whatever is part of a win. A mark on the board is a promise to a
//! player, so an ending that asks for more than one piece on one square gives none.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Ending, Fact, KindSet, Zone};
use qigen_runtime::internal::Award;
use qigen_runtime::{Piece, Side, Square, SquareSet};
use qigen_text::enumeration;

/// Each piece that has a goal, with the squares on which it wins.
pub struct Goals(Vec<(Piece, SquareSet)>);

impl Goals {
    /// Finds the goals in a game's endings.
    pub fn new(model: &Model) -> Self {
        let mut goals = Vec::new();
        for ending in &model.endings {
            let Award::Winner(winner) = ending.award else { continue };
            let Some(condition) = condition_on_position(ending) else { continue };
            for side in Side::BOTH {
                let reader = Reader { board: model.board.squares, side };
                for piece in model.kinds().map(|kind| Piece::new(winner.of(side), kind)) {
                    goals.push((piece, reader.goals(&condition, piece)));
                }
            }
        }
        goals.retain(|(_, squares)| !squares.is_empty());
        Self(goals)
    }

    /// Where some piece of a side wins.
    pub fn of(&self, side: Side) -> SquareSet {
        self.0.iter().filter(|(piece, _)| piece.side == side).flat_map(|&(_, squares)| squares).collect()
    }

    /// Whose goal a square is, if anyone's: `white's king and black's king`.
    pub(super) fn owners(&self, model: &Model, square: Square) -> Option<String> {
        let mut owners = Vec::new();
        for side in Side::BOTH {
            let here = self.0.iter().filter(|(piece, squares)| piece.side == side && squares.contains(square));
            let kinds: KindSet = here.map(|(piece, _)| piece.kind).collect();
            let side = &model.sides[side.index()];
            if kinds == model.all_kinds() {
                owners.push(format!("{side}'s pieces"));
            } else if !kinds.is_empty() {
                let names = enumeration(kinds.iter().map(|kind| model.kind_name(kind).to_owned()), "or");
                owners.push(format!("{side}'s {names}"));
            }
        }
        (!owners.is_empty()).then(|| enumeration(owners, "and"))
    }
}

/// All of an ending's terms as one condition, or `None` if a term reads the game's history.
fn condition_on_position(ending: &Ending) -> Option<Condition> {
    let terms = ending.terms.iter().map(|term| {
        // Such a term is never `negated`, since its condition can say so itself.
        let Fact::Position(condition) = &term.fact else { return None };
        Some(condition.clone())
    });
    terms.collect::<Option<Vec<_>>>().map(Condition::all)
}

/// Reads an ending for one side.
struct Reader {
    board: SquareSet,
    side: Side,
}

impl Reader {
    /// The squares on which `piece` makes a condition hold just by standing there, provisos aside. For `king on centre`
    /// they are the centre, if the piece is that king, and otherwise there are none.
    fn goals(&self, condition: &Condition, piece: Piece) -> SquareSet {
        match condition {
            Condition::Any(zone) => {
                // A square is no goal if it might be in the zone without this piece.
                let rival = Piece::new(!piece.side, piece.kind);
                let anyway = self.possible_squares(zone, None) | self.possible_squares(zone, Some(rival));
                let squares = self.possible_squares(zone, Some(piece)) & !anyway;
                // A piece that wins wherever it stands has no square to head for.
                if squares == self.board { SquareSet::EMPTY } else { squares }
            }
            Condition::Or(parts) => parts.iter().flat_map(|part| self.goals(part, piece)).collect(),
            Condition::And(parts) => {
                let demands: Vec<&Condition> = parts.iter().filter(|part| !is_proviso(part)).collect();
                if let [only] = demands[..] { self.goals(only, piece) } else { SquareSet::EMPTY }
            }
            Condition::Always(_)
            | Condition::Not(_)
            | Condition::Compare(..)
            | Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Was(_)
            | Condition::Query(_) => SquareSet::EMPTY,
        }
    }

    /// The squares that may be in a zone while `occupant` stands on them, or while they are empty for `None`. Where
    /// that depends on the rest of the position, a square is counted in.
    fn possible_squares(&self, zone: &Zone, occupant: Option<Piece>) -> SquareSet {
        match zone {
            Zone::Fixed(squares) => squares[self.side.index()],
            Zone::Pieces(owner, kinds) => {
                let is_owned = |piece: Piece| owner.is_none_or(|owner| owner.of(self.side) == piece.side);
                let is_meant = occupant.is_some_and(|piece| is_owned(piece) && kinds.contains(piece.kind));
                if is_meant { self.board } else { SquareSet::EMPTY }
            }
            Zone::And(a, b) => self.possible_squares(a, occupant) & self.possible_squares(b, occupant),
            Zone::Or(a, b) => self.possible_squares(a, occupant) | self.possible_squares(b, occupant),
            // The answer for pieces is exact, and so may be turned round.
            Zone::Not(inner) if matches!(**inner, Zone::Pieces(..)) => {
                self.board & !self.possible_squares(inner, occupant)
            }
            Zone::Marked(..)
            | Zone::Origin
            | Zone::Target
            | Zone::Along(_)
            | Zone::Waypoint(_)
            | Zone::Image(..)
            | Zone::Not(_)
            | Zone::Relation(_) => self.board,
        }
    }
}

/// Whether a condition only says when reaching a goal counts: on whose turn, or unless what.
fn is_proviso(condition: &Condition) -> bool {
    if let Condition::And(parts) | Condition::Or(parts) = condition {
        return parts.iter().all(is_proviso);
    }
    matches!(condition, Condition::Not(_) | Condition::ToMove(_) | Condition::Moved(_))
}
