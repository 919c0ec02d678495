//! What a move does besides travelling, and the sets of moves that a file names.

use qigen_runtime::Kind;

use super::{Condition, Consequences, Effect, Rule, WrittenId};

/// All that a move does besides travelling. Rules that do the same share one, and so give the same moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    /// The kind that moves, or is dropped.
    pub kind: Kind,
    /// The kind that the piece turns into, if it changes.
    pub becomes: Option<Kind>,
    /// Whether the piece comes from the hand or the supply.
    pub drops: bool,
    pub consequences: Consequences,
    /// Whether the action alone shows that its move resets the halfmove clock.
    pub resets_clock: bool,
    /// For each of [`Model::compels`](super::Model::compels): whether that compulsion names such a move.
    pub compelled: Vec<bool>,
    /// The bits of the [`Memory`](super::Memory) that name such a move.
    pub memory: u32,
}

/// Some moves that a file names, as in `capture | pawn's move`. A move is in the set if `captures`, `rules` or `others`
/// says so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveSet {
    /// Whether the set has every move that captures.
    pub captures: bool,
    /// The set has every move in which one of these written rules has a part. They are in order.
    pub rules: Vec<WrittenId>,
    /// Moves such as `white's capture`, as what holds for the mover after one.
    pub others: Condition,
    /// For a compulsion or the clock: what holds after those of the moves that neither their action nor a capture shows
    /// to be in the set.
    pub test: Condition,
}

impl Action {
    /// The kind that stands on the target afterwards.
    pub fn lands(&self) -> Kind {
        self.becomes.unwrap_or(self.kind)
    }

    /// Whether the action changes nothing on the board, and ends the turn, when its piece stays where it is.
    pub fn can_pass(&self) -> bool {
        self.becomes.is_none()
            && !self.drops
            && !self.consequences.rearranges()
            && !self.consequences.possible_effects().any(Effect::is_more_than_a_pass)
    }
}

impl Default for MoveSet {
    fn default() -> Self {
        Self { captures: false, rules: Vec::new(), others: Condition::Always(false), test: Condition::Always(false) }
    }
}

impl MoveSet {
    /// Whether the set has all of a rule's moves, by naming one of its sources.
    pub fn names(&self, rule: &Rule) -> bool {
        rule.sources.iter().any(|source| self.rules.contains(source))
    }
}
