//! The claims as a search needs them: without words, and before a cycle has been played out.

use super::Game;
use crate::data::{Ending, Fact};
use crate::position::History;
use crate::{GameResult, Rules, Side};

/// The occurrences of a position that span one cycle.
const ONE_CYCLE: usize = 2;

/// A game whose last cycle is taken to go on for as long as any claim asks.
struct Endless<'a, R: Rules>(&'a Game<R>);

impl<R: Rules> Game<R> {
    /// The result of the first claim that holds. If the position has already stood after a ply later than `since`, it
    /// is judged as if that cycle had been repeated often enough. `None` means that no claim holds, whatever an `end`
    /// says.
    #[doc(hidden)]
    #[inline]
    pub fn foreseen_result(&self, since: usize) -> Option<GameResult> {
        let position = self.position();
        let mut claims = position.description().0.endings.iter().filter(|ending| !ending.is_final);
        let result = match self.now().same_key {
            Some(earlier) if earlier > since => claims.find_map(|claim| position.result_of(claim, &Endless(self))),
            Some(_) => claims.find_map(|claim| position.result_of(claim, self)),
            // The position has not stood before, so a claim that needs a repetition is not worth asking.
            None => claims.filter(|claim| !needs_repetition(claim)).find_map(|claim| position.result_of(claim, self)),
        }?;
        // An `end` comes before any claim. It is asked for last, since a claim seldom holds.
        position.result().or(Some(result))
    }
}

#[inline]
fn needs_repetition(claim: &Ending) -> bool {
    claim.terms.iter().any(|term| matches!(term.fact, Fact::Repeated(_)) && !term.negated)
}

impl<R: Rules> History for Endless<'_, R> {
    fn holds(&self, mut fact: Fact, side: Side) -> bool {
        // What holds over one cycle would hold over any number of them.
        match &mut fact {
            Fact::Repeated(times)
            | Fact::Checking { times, .. }
            | Fact::Chasing { times, .. }
            | Fact::Throughout { times, .. } => *times = ONE_CYCLE,
            Fact::Position(_) | Fact::Shuttles { .. } | Fact::Clock { .. } => {}
        }
        self.0.holds(fact, side)
    }

    fn evidence(&self, _: Fact, _: Side) -> Option<String> {
        None
    }
}
