//! Which ending decides a game.

use super::Game;
use crate::data::Ending;
use crate::{GameResult, Outcome, Rules};

impl<R: Rules> Game<R> {
    /// The first `end` of the rules that holds now, or else the first `claim`.
    pub fn outcome(&self) -> Option<Outcome> {
        let (ending, _) = self.first_ending(|_| true)?;
        self.position().verdict(ending, self)
    }

    /// The result of [`Game::outcome`], found without building any text.
    pub fn result(&self) -> Option<GameResult> {
        self.first_ending(|_| true).map(|(_, result)| result)
    }

    /// The outcome, unless it is a draw that a player would have to claim, or is left to the arbiter.
    ///
    /// So a threefold repetition in chess gives none. A fivefold one, a loss by perpetual check and a draw for lack of
    /// material all stand, as they do on servers.
    pub fn settled_outcome(&self) -> Option<Outcome> {
        let (ending, _) = self.settling_ending()?;
        self.position().verdict(ending, self)
    }

    /// The result of [`Game::settled_outcome`], found without building any text.
    pub fn settled_result(&self) -> Option<GameResult> {
        self.settling_ending().map(|(_, result)| result)
    }

    /// The first of the wanted endings that holds, with its result.
    #[doc(hidden)]
    pub fn first_ending(&self, is_wanted: impl Fn(&Ending) -> bool) -> Option<(&Ending, GameResult)> {
        let position = self.position();
        let mut endings = position.description().0.endings.iter().filter(|ending| is_wanted(ending));
        endings.find_map(|ending| Some((ending, position.result_of(ending, self)?)))
    }

    /// The ending that gives [`Game::settled_outcome`], with its result.
    fn settling_ending(&self) -> Option<(&Ending, GameResult)> {
        let (ending, result) = self.first_ending(|_| true)?;
        let needs_claim = match result {
            GameResult::Win(_) | GameResult::Split { .. } => false,
            GameResult::Draw | GameResult::Referred => !ending.is_automatic,
        };
        // A lack of material settles the game, even where another claim comes before it.
        if needs_claim {
            return Some((self.position().draw_for_lack_of_material()?, GameResult::Draw));
        }
        Some((ending, result))
    }
}
