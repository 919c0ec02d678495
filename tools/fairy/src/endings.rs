//! How a game stands, in the three sorts of ending that Fairy-Stockfish tells apart.
//!
//! An *immediate* ending leaves no moves. A side may also just have none, which is mate or stalemate. An *optional*
//! ending is a claim. An ending's *value* is its worth to the side to move, as one of the engine's scores.

use qigen_import::Outcome;
use qigen_library::Error;
use qigen_library::internal::bounded;
use qigen_runtime::internal::{Ending, LACK_OF_MATERIAL};
use qigen_runtime::{GameResult, Side};

use crate::Board;

/// The value of a win for the side to move. A loss is its negative.
pub const VALUE_MATE: i32 = 32_000;
pub const VALUE_DRAW: i32 = 0;

/// The claim that the importer's counting rules end in.
const COUNTED_OUT: &str = "counted-out";

impl Board {
    /// Returns the value of an immediate ending, if one holds.
    pub fn immediate_end(&self) -> Result<Option<i32>, Error> {
        let is_immediate = |ending: &Ending| self.variant.rules.is_immediate(ending);
        bounded(|| self.game.first_ending(is_immediate).map(|(_, result)| self.value(result)))
    }

    /// Returns the value of an optional ending, if one holds. The module `counting` tells of `count_started`.
    pub fn optional_end(&self, count_started: i32) -> Result<Option<i32>, Error> {
        bounded(|| self.claim(count_started).map(|result| self.value(result)))
    }

    /// Returns the value of a game that has no legal move, or in which a claim holds.
    ///
    /// A server may forbid moves on grounds of its own, as in jieqi, and ask when it has forbidden all. So a game that
    /// goes on has the value that mate or stalemate would have. The rule files that are qigen's own have no such
    /// values.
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

    /// Returns the result as ffish.js has it, for which a lack of material on both sides is a draw, or `None` while the
    /// game goes on. Claims count only with `claims_draw`.
    pub fn result(&self, claims_draw: bool) -> Result<Option<GameResult>, Error> {
        match bounded(|| self.position().result())? {
            Some(result) => Ok(Some(result)),
            None => self.result_while_moves_remain(claims_draw),
        }
    }

    /// Whether there is a result or no legal move. Rules may leave a side without a move, and give no result for that.
    pub fn is_over(&self, claims_draw: bool) -> Result<bool, Error> {
        Ok(self.legal_moves()?.is_empty() || self.result_while_moves_remain(claims_draw)?.is_some())
    }

    /// Returns the result of an ending that does not take away the legal moves: a lack of material, or a claim.
    fn result_while_moves_remain(&self, claims_draw: bool) -> Result<Option<GameResult>, Error> {
        if self.lacks_material(Side::First)? && self.lacks_material(Side::Second)? {
            return Ok(Some(GameResult::Draw));
        }
        bounded(|| if claims_draw { self.claim(0) } else { None })
    }

    /// Returns the result of a claim that holds, if any does.
    fn claim(&self, count_started: i32) -> Option<GameResult> {
        // A lack of material is asked for apart. And where there are options, a player may have started the count.
        let is_optional = |ending: &Ending| {
            let is_counted_here = self.variant.options.is_some() && ending.name == COUNTED_OUT;
            !ending.is_final && ending.name != LACK_OF_MATERIAL && !is_counted_here
        };
        let result = match self.game.first_ending(is_optional) {
            Some((_, result)) => result,
            None if self.is_counted_out(count_started) => GameResult::Draw,
            None => return None,
        };
        // A mate on the last move before a limit stands.
        let is_mate = self.position().is_check() && self.position().count_moves() == 0;
        if is_mate { None } else { Some(result) }
    }

    /// Returns a result's value for the side to move. A split point counts for the side that gets more of it.
    fn value(&self, result: GameResult) -> i32 {
        match result.score(self.position().turn()) {
            Some(score) if score > 0.5 => VALUE_MATE,
            Some(score) if score < 0.5 => -VALUE_MATE,
            Some(_) | None => VALUE_DRAW,
        }
    }
}
