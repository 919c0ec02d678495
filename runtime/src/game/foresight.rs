//! The claims as a search needs them: without words, and before a cycle has been played out.

use super::Game;
use crate::data::Fact;
use crate::outcome::History;
use crate::{GameResult, Rules, Side};

/// A game whose last cycle is taken to go on for as long as any claim asks.
struct Endless<'a, R: Rules>(&'a Game<R>);

impl<R: Rules> Game<R> {
    /// The result of the first claim that holds. If the position has already stood after a ply later than `since`, it
    /// is judged as if that cycle had been repeated often enough.
    #[doc(hidden)]
    #[inline]
    pub fn foreseen(&self, since: usize) -> Option<GameResult> {
        let (position, earlier) = (self.position(), self.now().same_key);
        let mut claims = position.description().0.endings.iter().filter(|ending| !ending.is_final);
        let result = match earlier {
            Some(earlier) if earlier > since => claims.find_map(|claim| position.result_of(claim, &Endless(self))),
            Some(_) => claims.find_map(|claim| position.result_of(claim, self)),
            None => claims
                .filter(|claim| !claim.terms.iter().any(|term| matches!(term.fact, Fact::Repeated(_)) && !term.negated))
                .find_map(|claim| position.result_of(claim, self)),
        }?;
        position.result().or(Some(result))
    }
}

impl<R: Rules> History for Endless<'_, R> {
    fn holds(&self, mut fact: Fact, side: Side) -> bool {
        if let Fact::Repeated(times)
        | Fact::Checking { times, .. }
        | Fact::Chasing { times, .. }
        | Fact::Throughout { times, .. } = &mut fact
        {
            *times = 2;
        }
        self.0.holds(fact, side)
    }

    fn evidence(&self, _: Fact, _: Side) -> Option<String> {
        None
    }
}
