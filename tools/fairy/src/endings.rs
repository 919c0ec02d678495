//! How a game stands, in the three sorts of ending that Fairy-Stockfish tells apart.
//!
//! An *immediate* ending leaves no moves. A side may also just have none, which is mate or stalemate. An *optional* ending
//! is a claim.

use qigen_import::{CountingRule, Outcome, PieceType};
use qigen_library::Error;
use qigen_library::internal::bounded;
use qigen_runtime::internal::{Ending, Extras, LACK_OF_MATERIAL};
use qigen_runtime::{GameResult, Piece, Side};

use crate::Board;

/// The value of a win for the side to move. A loss is its negative.
pub const VALUE_MATE: i32 = 32_000;
pub const VALUE_DRAW: i32 = 0;

/// The claim that the importer's counting rules end in.
const COUNTED_OUT: &str = "counted-out";
/// The plies of a count that a player starts, under `countingRule = cambodian`.
const CAMBODIAN_BOARD_COUNT: i64 = 126;

/// A count towards a draw, in plies.
pub(crate) struct Count {
    pub limit: i64,
    pub elapsed: i64,
}

impl Board {
    /// The value of an immediate ending, if one holds.
    pub fn immediate_end(&self) -> Result<Option<i32>, Error> {
        let is_immediate = |ending: &Ending| self.variant.rules.is_immediate(ending);
        bounded(|| self.game.first_ending(is_immediate).map(|(_, result)| self.value(result)))
    }

    /// The value of an optional ending, if one holds. [`Board::count`] tells of `count_started`.
    pub fn optional_end(&self, count_started: i32) -> Result<Option<i32>, Error> {
        bounded(|| self.claim(count_started).map(|result| self.value(result)))
    }

    /// The value of a game that has no legal move, or in which a claim holds.
    ///
    /// A server may forbid moves on grounds of its own, as in jieqi, and ask when it has forbidden all. So a game that
    /// goes on has the value that mate or stalemate would have. The rule files that are qigen's own have no such values.
    pub fn final_value(&self) -> Result<i32, Error> {
        if let Some(result) = bounded(|| self.game.result())? {
            return Ok(self.value(result));
        }
        let Some(options) = &self.variant.options else { return Ok(VALUE_DRAW) };
        let option = if self.is_check()? { "checkmateValue" } else { "stalemateValue" };
        Ok(match options.config.outcome(option) {
            Outcome::Win => VALUE_MATE,
            Outcome::Loss => -VALUE_MATE,
            Outcome::Draw => VALUE_DRAW,
        })
    }

    /// The result as ffish.js has it, for which a lack of material on both sides is a draw.
    pub fn result(&self, claims_draw: bool) -> Result<Option<GameResult>, Error> {
        match bounded(|| self.position().result())? {
            Some(result) => Ok(Some(result)),
            None => self.result_while_moves_remain(claims_draw),
        }
    }

    /// Rules may leave a side without a move, and give no result for that.
    pub fn is_over(&self, claims_draw: bool) -> Result<bool, Error> {
        Ok(self.legal_moves()?.is_empty() || self.result_while_moves_remain(claims_draw)?.is_some())
    }

    fn result_while_moves_remain(&self, claims_draw: bool) -> Result<Option<GameResult>, Error> {
        if self.lacks_material(Side::First)? && self.lacks_material(Side::Second)? {
            return Ok(Some(GameResult::Draw));
        }
        bounded(|| if claims_draw { self.claim(0) } else { None })
    }

    /// The count that runs under a `countingRule`.
    ///
    /// The rules start every count by themselves. But on a server a player starts the one that is not against a bare king,
    /// and `count_started` is then the ply at which that was done, or negative if it has not been. At 0 it has no say.
    pub(crate) fn count(&self, extras: &Extras, count_started: i32) -> Option<Count> {
        let options = self.variant.options.as_ref()?;
        let rule = options.config.counting_rule()?;
        let [limit, elapsed] = extras.shared.map(i64::from);
        if limit == 0 {
            return None;
        }
        let by_player = match count_started {
            0 => elapsed,
            ..0 => 0,
            1.. => (1 + self.game_ply() - i64::from(count_started)).max(0),
        };
        if rule == CountingRule::Cambodian && CAMBODIAN_BOARD_COUNT - by_player < limit - elapsed {
            return Some(Count { limit: CAMBODIAN_BOARD_COUNT, elapsed: by_player });
        }
        let position = self.position();
        let mut pawns = self.description().kinds().filter(|&kind| options.slot(kind) == PieceType::PAWN);
        let has_pawn =
            pawns.any(|kind| Side::BOTH.iter().any(|&side| !position.pieces(Piece::new(side, kind)).is_empty()));
        let has_bare_king = Side::BOTH.iter().any(|&side| position.side(side).len() <= 1);
        Some(Count { limit, elapsed: if has_bare_king && !has_pawn { elapsed } else { by_player } })
    }

    fn claim(&self, count_started: i32) -> Option<GameResult> {
        let position = self.position();
        let is_counted_here = |ending: &Ending| self.variant.options.is_some() && ending.name == COUNTED_OUT;
        let is_optional =
            |ending: &Ending| !ending.is_final && ending.name != LACK_OF_MATERIAL && !is_counted_here(ending);
        let is_counted_out = || {
            let has_counters = self.description().data().stores.shared > 0;
            let count = has_counters.then(|| self.count(&position.diagram().extras, count_started)).flatten();
            count.is_some_and(|count| count.elapsed > count.limit)
        };
        let claimed = self.game.first_ending(is_optional).map(|(_, result)| result);
        let result = claimed.or_else(|| is_counted_out().then_some(GameResult::Draw))?;
        // A mate on the last move before a limit stands.
        let is_mate = position.is_check() && position.count_moves() == 0;
        (!is_mate).then_some(result)
    }

    /// A split point counts for the side that gets more of it.
    fn value(&self, result: GameResult) -> i32 {
        match result.score(self.position().turn()) {
            Some(score) if score > 0.5 => VALUE_MATE,
            Some(score) if score < 0.5 => -VALUE_MATE,
            Some(_) | None => VALUE_DRAW,
        }
    }
}
