//! What a rule's moves do besides carrying their piece and changing its kind.

use std::sync::Arc;

use qigen_runtime::internal::SecondPiece;
use qigen_runtime::{Side, Square};

use super::{Condition, Effect, KindSet, Map, WrittenId, Zone};

/// What a move does besides travelling and changing its kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Consequences {
    /// How a second piece of the mover's moves too, as in castling.
    pub partner_move: Option<PartnerMove>,
    /// Whether it would have to be legal to stop on the origin, and on each square on the way.
    pub safely: bool,
    /// Whether the move's victims go to the mover's hand.
    pub keeps: bool,
    /// For a strand that takes in passing: the square on which it does, by origin. It is the same for both sides.
    pub via: Option<Arc<Map>>,
    /// Where the move takes each enemy at a distance, and so attacks. The zone is read before the move.
    pub captures: Option<Zone>,
    /// What happens once the piece has travelled, in order.
    pub effects: Vec<Effect>,
    /// The `on` rules that are decided as the move is played. They act in order, after the effects.
    pub deferred_rules: Vec<DeferredRule>,
    /// Whether a drop comes from the endless supply, and not from the hand.
    pub is_supplied: bool,
    /// What the mover puts down afterwards, as part of the same move.
    pub second_action: Option<SecondAction>,
}

/// An `on` rule that is left to be decided as a move is played, so that it does not multiply the move's forms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeferredRule {
    /// The `on` rule as it was written.
    pub source: WrittenId,
    /// Whether the rule holds for a move. It is read before the move.
    pub condition: Condition,
    /// Whether the move's victims then go to the mover's hand.
    pub keeps: bool,
    pub effects: Vec<Effect>,
}

/// A second action: the mover puts one piece on a square that is empty after the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecondAction {
    /// The name of the rule that has it.
    pub name: String,
    /// The pieces among which the mover chooses.
    pub second_pieces: Vec<SecondPiece>,
    /// Where the piece may be put. The zone is read before the move.
    pub zone: Zone,
    /// Whether the mover may leave the second action out.
    pub is_optional: bool,
}

/// A move whose path ends on another of the mover's pieces, the partner, and in which both move: castling, or a swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartnerMove {
    /// The kinds that the partner may be.
    pub partners: KindSet,
    /// Where the piece lands and where its partner does, each by side. `None` means on the other's square.
    pub landings: [Option<[Square; 2]>; 2],
}

impl Consequences {
    /// The effects that a move may have: its own and its deferred rules', in each of their cases.
    pub fn possible_effects(&self) -> impl Iterator<Item = &Effect> {
        self.written_effects().flat_map(Effect::cases)
    }

    /// Whether what some effect does depends on the move's victim.
    pub fn asks_for_victim(&self) -> bool {
        self.written_effects().any(|effect| matches!(effect, Effect::ByVictim(_)))
    }

    /// The move's own effects and its deferred rules', with each [`Effect::ByVictim`] left whole.
    fn written_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(self.deferred_rules.iter().flat_map(|deferred| &deferred.effects))
    }

    /// Whether an effect may change what stands on some square.
    pub fn rearranges(&self) -> bool {
        self.captures.is_some() || self.possible_effects().any(Effect::rearranges)
    }

    /// Whether the move may capture elsewhere than on its target.
    pub fn removes(&self) -> bool {
        self.captures.is_some() || self.possible_effects().any(Effect::may_capture)
    }

    /// Whether the move's victims may go to the mover's hand.
    pub fn may_keep(&self) -> bool {
        self.keeps || self.deferred_rules.iter().any(|deferred| deferred.keeps)
    }
}

impl PartnerMove {
    /// Whether the two do more than change places.
    pub fn castles(&self) -> bool {
        self.landings != [None; 2]
    }

    /// Where the piece and its partner end.
    pub fn landings(&self, side: Side, origin: Square, target: Square) -> [Square; 2] {
        let [own, partner] = self.landings.map(|squares| squares.map(|squares| squares[side.index()]));
        [own.unwrap_or(target), partner.unwrap_or(origin)]
    }
}
