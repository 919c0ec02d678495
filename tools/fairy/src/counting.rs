//! The count towards a draw in makruk and its kin, under a `countingRule`.
//!
//! Once one side has a bare king and no pawn is left, the other has a limited number of moves to mate: the *piece
//! count*. Before that, the side that is behind may ask for a longer one, the *board count*.
//!
//! The rules start every count by themselves. But on a server a player starts the board count, and the server passes
//! the ply at which that was done as `count_started`. It is negative if the player has not started, and 0 to leave the
//! count to the rules.

use qigen_import::{CountingRule, PieceType};
use qigen_runtime::Side;
use qigen_runtime::internal::Extras;

use crate::Board;
use crate::material::of_both_sides;
use crate::options::Options;

/// The plies of a board count under [`CountingRule::Cambodian`], which runs on beside a piece count.
const CAMBODIAN_BOARD_COUNT: i64 = 126;

/// The places of a count's two numbers among the shared counters, which are a FEN's fourth and fifth field.
pub(crate) const LIMIT: usize = 0;
pub(crate) const ELAPSED: usize = 1;

/// A count towards a draw, in plies.
pub(crate) struct Count {
    pub limit: i64,
    pub elapsed: i64,
}

impl Count {
    pub fn remaining(&self) -> i64 {
        self.limit - self.elapsed
    }
}

impl Board {
    /// Returns the count that runs in the present position, whose `extras` are given, or `None` if none runs.
    pub(crate) fn count(&self, extras: &Extras, count_started: i32) -> Option<Count> {
        let options = self.variant.options.as_ref()?;
        let rule = options.config.counting_rule()?;
        let by_rules = Count { limit: extras.shared[LIMIT].into(), elapsed: extras.shared[ELAPSED].into() };
        if by_rules.limit == 0 {
            return None;
        }
        let elapsed_by_player = match count_started {
            0 => by_rules.elapsed,
            ..0 => 0,
            1.. => (1 + self.game_ply() - i64::from(count_started)).max(0),
        };
        let board_count = Count { limit: CAMBODIAN_BOARD_COUNT, elapsed: elapsed_by_player };
        if rule == CountingRule::Cambodian && board_count.remaining() < by_rules.remaining() {
            return Some(board_count);
        }
        Some(if self.is_piece_count(options) { by_rules } else { Count { elapsed: elapsed_by_player, ..by_rules } })
    }

    /// Whether a count has run past its limit.
    pub(crate) fn is_counted_out(&self, count_started: i32) -> bool {
        // A diagram takes a while to make, and most games have no counter that could be a count.
        let has_counters = self.description().data().stores.shared > 0;
        has_counters
            && self.count(&self.position().diagram().extras, count_started).is_some_and(|count| count.remaining() < 0)
    }

    /// Whether a side has a bare king, and no pawn is left.
    fn is_piece_count(&self, options: &Options) -> bool {
        let position = self.position();
        let mut pawns = self.description().kinds().filter(|&kind| options.type_of(kind) == PieceType::PAWN);
        let has_bare_king = Side::BOTH.iter().any(|&side| position.side(side).len() <= 1);
        has_bare_king && pawns.all(|kind| of_both_sides(position, kind).is_empty())
    }
}
