//! What a position must be like to have come from play, as far as the strict reading of a FEN asks.

use qigen_runtime::internal::{Label, Plausibility};
use qigen_runtime::{Side, SquareSet};

use super::{Condition, Effect, Forbid, Model, Rule, Visitor, Zone};

impl Model {
    /// What the runtime needs in order to tell whether a position could have come from play.
    pub(super) fn plausibility(&self) -> Plausibility {
        Plausibility {
            royal_squares: Side::BOTH.map(|side| self.royal_squares(side)),
            trailing_actions: self.trailing_actions(),
            standing_forbids: self.forbids.iter().map(reads_only_the_position).collect(),
        }
    }

    /// The squares on which a side's royal pieces start, or between which they move.
    fn royal_squares(&self, side: Side) -> SquareSet {
        let royals = self.royal_kinds();
        let strands = royals.iter().flat_map(|kind| self.strands_of(kind));
        let route_ends =
            strands.flat_map(|rule| &*rule.routes[side.index()]).flat_map(|route| [route.origin, route.target]);
        let starts = self.diagram.pieces().filter(|(_, piece)| piece.side == side && royals.contains(piece.kind));
        route_ends.chain(starts.map(|(square, _)| square)).collect()
    }

    /// The actions that set the en passant mark, as a pawn's double step does. A position that has the mark must have
    /// come from one of them. There are none if the last move cannot be told from the board.
    fn trailing_actions(&self) -> Vec<u16> {
        let sets_mark = |effect: &Effect| matches!(effect, Effect::Marks(Label::EN_PASSANT, _));
        let rules: Vec<&Rule> =
            self.rules.iter().filter(|rule| rule.consequences.possible_effects().any(sets_mark)).collect();
        // Only a move that does no more than carry its piece can be taken back from the board alone.
        let is_plain = |rule: &&Rule| {
            rule.is_quiet() && !rule.consequences.rearranges() && rule.consequences.second_action.is_none()
        };
        if !rules.iter().all(is_plain) || self.afters.iter().flat_map(|after| &after.effects).any(sets_mark) {
            return Vec::new();
        }
        rules.iter().flat_map(|rule| &rule.actions).map(|action| action.0).collect()
    }
}

/// Whether a prohibition can be judged without knowing the last move, or which moves would follow.
fn reads_only_the_position(forbid: &Forbid) -> bool {
    let mut reader = MoveReader::default();
    forbid.condition.visit(&mut reader);
    !reader.has_read && !forbid.looks_ahead
}

/// Finds out whether a condition asks anything about the last move.
#[derive(Default)]
struct MoveReader {
    /// Whether some part that it was shown asks that.
    has_read: bool,
}

impl Visitor for MoveReader {
    fn condition(&mut self, condition: &Condition) {
        self.has_read |= matches!(condition, Condition::Captured | Condition::Played(_) | Condition::Was(_));
    }

    fn zone(&mut self, zone: &Zone) {
        self.has_read |= matches!(zone, Zone::Origin | Zone::Target | Zone::Along(_) | Zone::Waypoint(_));
    }
}
