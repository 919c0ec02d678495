//! What a move does once its piece has travelled, with all that an analysis may know of each effect.
//!
//! No analysis lists the effects: it asks the methods below. So a new effect is matched on only here, and where it gets
//! its meaning: in the interpreter, the planner, the rulebook and the text of `diff`.

use std::sync::Arc;

use qigen_runtime::internal::{Label, Mark, Newcomer};

use super::{Counter, KindSet, Map, Number, Operand, OperandMut, Store, Zone};

/// One thing that a move does once its piece has travelled. Its zones are read at that time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The pieces there leave the board.
    Removes(Zone),
    /// The enemies there change sides.
    Converts(Zone),
    /// The mover's pieces there change sides, but for royal ones.
    Gives(Zone),
    /// Each empty square there gets a piece.
    Places(Newcomer, Zone),
    /// Each piece there goes to the nearest square of its destination that was empty before, and still is.
    Sends(Zone, Destination),
    /// The victim comes back for its own side, on the empty square there that is nearest to the target.
    Returns(Zone),
    /// The squares there get a mark, or their pieces do.
    Marks(Label, Zone),
    /// The squares there lose a mark, or their pieces do.
    Unmarks(Label, Zone),
    /// The mover's counter, or a shared one, gets a new value.
    Sets(Counter, Number),
    /// The mover keeps the turn.
    MovesAgain,
    /// The effect for the kind of the first enemy that the move has taken so far, if there is one. No case is a
    /// `ByVictim` itself.
    ByVictim(Vec<(KindSet, Effect)>),
}

/// Where a piece may be sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Any square of the zone.
    Zone(Zone),
    /// One step from where it stands.
    Step(Arc<Map>),
}

/// What a square of an effect's zone must hold for the effect to act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A piece of either side, or a neutral one.
    Piece,
    Enemy,
    /// A piece of the mover's that is not royal.
    OwnCommoner,
    Empty,
    /// Whatever can bear this mark, which the effect puts there: any square for a mark of one ply, and else a piece.
    Bearer(Label),
    /// This mark.
    Mark(Label),
}

/// The most that an effect may do to what stands on the squares of its zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rearrangement {
    /// The effect empties them, and changes no other square. The planner relies on that to spare the move a trial.
    Removal,
    /// Their pieces become the mover's.
    ToMover,
    /// Their pieces, but for royal ones, become the opponent's.
    ToOpponent,
    /// They get a new piece.
    Placement(Newcomer),
    /// One of them gets the move's victim.
    Return,
    /// Pieces go to other squares, anywhere on the board.
    Displacement,
}

impl Effect {
    /// What the effect comes to for each victim, or else just the effect itself.
    pub fn cases(&self) -> Vec<&Self> {
        let Self::ByVictim(cases) = self else { return vec![self] };
        cases.iter().map(|(_, effect)| effect).collect()
    }

    /// Whether the effect, in one of its cases, is about what stands on the squares.
    pub fn rearranges(&self) -> bool {
        let Self::ByVictim(cases) = self else { return self.rearrangement().is_some() };
        cases.iter().any(|(_, effect)| effect.rearranges())
    }

    /// Whether a move whose piece stays where it is, but that has this effect, is more than a pass.
    pub fn is_more_than_a_pass(&self) -> bool {
        self.rearranges() || *self == Self::MovesAgain
    }
}

/// The facts of each effect. [`Effect::ByVictim`] mostly has none of its own, so ask each of its [`Effect::cases`].
impl Effect {
    /// The expressions directly within the effect.
    pub fn operands(&self) -> Vec<Operand<'_>> {
        match self {
            Self::Removes(zone)
            | Self::Converts(zone)
            | Self::Gives(zone)
            | Self::Places(_, zone)
            | Self::Sends(zone, Destination::Step(_))
            | Self::Returns(zone)
            | Self::Marks(_, zone)
            | Self::Unmarks(_, zone) => vec![Operand::Zone(zone)],
            Self::Sends(pieces, Destination::Zone(room)) => vec![Operand::Zone(pieces), Operand::Zone(room)],
            Self::Sets(_, value) => vec![Operand::Number(value)],
            Self::MovesAgain | Self::ByVictim(_) => Vec::new(),
        }
    }

    /// The expressions of [`Effect::operands`], to be changed.
    pub(super) fn operands_mut(&mut self) -> Vec<OperandMut<'_>> {
        match self {
            Self::Removes(zone)
            | Self::Converts(zone)
            | Self::Gives(zone)
            | Self::Places(_, zone)
            | Self::Sends(zone, Destination::Step(_))
            | Self::Returns(zone)
            | Self::Marks(_, zone)
            | Self::Unmarks(_, zone) => vec![OperandMut::Zone(zone)],
            Self::Sends(pieces, Destination::Zone(room)) => vec![OperandMut::Zone(pieces), OperandMut::Zone(room)],
            Self::Sets(_, value) => vec![OperandMut::Number(value)],
            Self::MovesAgain | Self::ByVictim(_) => Vec::new(),
        }
    }

    /// The zone in which the effect acts, and what it needs there. `None` means that it is not about squares.
    pub fn site(&self) -> Option<(&Zone, Need)> {
        match self {
            Self::Removes(zone) | Self::Sends(zone, _) => Some((zone, Need::Piece)),
            Self::Converts(zone) => Some((zone, Need::Enemy)),
            Self::Gives(zone) => Some((zone, Need::OwnCommoner)),
            Self::Places(_, zone) | Self::Returns(zone) => Some((zone, Need::Empty)),
            Self::Marks(mark, zone) => Some((zone, Need::Bearer(*mark))),
            Self::Unmarks(mark, zone) => Some((zone, Need::Mark(*mark))),
            Self::Sets(..) | Self::MovesAgain | Self::ByVictim(_) => None,
        }
    }

    /// What the effect may do to the pieces. `None` means that it leaves them as they stand.
    pub fn rearrangement(&self) -> Option<Rearrangement> {
        match self {
            Self::Removes(_) => Some(Rearrangement::Removal),
            Self::Converts(_) => Some(Rearrangement::ToMover),
            Self::Gives(_) => Some(Rearrangement::ToOpponent),
            Self::Places(newcomer, _) => Some(Rearrangement::Placement(*newcomer)),
            Self::Sends(..) => Some(Rearrangement::Displacement),
            Self::Returns(_) => Some(Rearrangement::Return),
            Self::Marks(..) | Self::Unmarks(..) | Self::Sets(..) | Self::MovesAgain | Self::ByVictim(_) => None,
        }
    }

    /// Whether the effect may take an enemy, and so make its move a capture.
    pub fn may_capture(&self) -> bool {
        match self {
            Self::Removes(_) => true,
            Self::Converts(_)
            | Self::Gives(_)
            | Self::Places(..)
            | Self::Sends(..)
            | Self::Returns(_)
            | Self::Marks(..)
            | Self::Unmarks(..)
            | Self::Sets(..)
            | Self::MovesAgain
            | Self::ByVictim(_) => false,
        }
    }

    /// What the effect may change of a position.
    pub fn writes(&self) -> Vec<Store> {
        match self {
            // A piece takes its mark with it.
            Self::Removes(_)
            | Self::Converts(_)
            | Self::Gives(_)
            | Self::Places(..)
            | Self::Sends(..)
            | Self::Returns(_) => {
                vec![Store::Pieces, Store::Mark(Mark::UntilMoved)]
            }
            Self::Marks(mark, _) | Self::Unmarks(mark, _) => vec![Store::Mark(mark.sort)],
            Self::Sets(counter, _) => vec![Store::Counter(*counter)],
            Self::MovesAgain => vec![Store::Turn],
            Self::ByVictim(_) => Vec::new(),
        }
    }

    /// The cause that a warning gives if the effect can never act, once its piece has moved.
    pub(crate) fn cause_of_idleness(&self) -> &'static str {
        match self {
            Self::Converts(_) => "no enemy can stand there by then, and it converts only enemies",
            Self::Gives(_) => {
                "no piece of the mover's can stand there by then, but for a royal one, which is never given"
            }
            Self::Places(..) | Self::Returns(_) => "no square there can be empty by then",
            Self::Sends(..) => "no piece can stand there by then, or no square where it would go can be empty",
            Self::ByVictim(_) => "whatever the victim is, it finds nothing to do there by then",
            Self::Marks(Label { sort: Mark::OnePly, .. }, _) | Self::Sets(..) | Self::MovesAgain => {
                "its zone has no square by then"
            }
            Self::Removes(_) | Self::Marks(..) | Self::Unmarks(..) => "no piece can stand there by then",
        }
    }
}
