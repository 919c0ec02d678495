//! The clauses that narrow a rule's moves, with all that an analysis may know of each.
//!
//! A new clause seldom needs a new [`Limit`]. The resolver can spell most as a [`Limit::If`], as it does `from or to`.

use qigen_runtime::SquareSet;

use super::{Condition, KindSet, Map, MapKind, OperandMut, Zone};
use crate::Span;

/// A limit, with the place where it is written.
#[derive(Clone, Debug)]
pub struct Clause {
    pub span: Span,
    pub limit: Limit,
}

/// One thing that a rule asks of each of its moves.
#[derive(Clone, Debug)]
pub enum Limit {
    /// The move starts in the zone.
    From(Zone),
    /// The move's target is in the zone.
    To(Zone),
    /// The move captures nothing on its target.
    Quiet,
    /// The move captures on its target.
    Capture,
    /// The move captures only these kinds.
    Takes(KindSet),
    /// The move hops only over these kinds.
    Over(KindSet),
    /// The condition holds before the move.
    If(Condition),
}

impl Clause {
    /// What some clauses ask beyond what geometry decides.
    pub fn guard(clauses: &[Self]) -> Condition {
        let conditions =
            clauses.iter().filter_map(|clause| clause.limit.as_condition()).flat_map(Condition::into_conjuncts);
        Condition::all(conditions.filter(|condition| !condition.is_geometric()))
    }

    /// The parts of a `within`, if these are the `from` and the `to` that it was resolved to.
    pub fn within(clauses: &[Self]) -> Option<&Map> {
        let [Self { limit: Limit::From(_), .. }, Self { limit: Limit::To(Zone::Image(map, _)), .. }] = clauses else {
            return None;
        };
        (map.kind == MapKind::Part).then_some(map)
    }
}

impl Limit {
    /// The expression within the limit, to be changed.
    pub(super) fn operand_mut(&mut self) -> Option<OperandMut<'_>> {
        match self {
            Self::From(zone) | Self::To(zone) => Some(OperandMut::Zone(zone)),
            Self::If(condition) => Some(OperandMut::Condition(condition)),
            Self::Quiet | Self::Capture | Self::Takes(_) | Self::Over(_) => None,
        }
    }

    /// Whether the limit is about squares or the position, and not about what is captured or hopped over.
    pub fn is_about_squares(&self) -> bool {
        match self {
            Self::From(_) | Self::To(_) | Self::If(_) => true,
            Self::Quiet | Self::Capture | Self::Takes(_) | Self::Over(_) => false,
        }
    }

    /// What a limit about squares or the position asks, as a condition. Returns `None` for any other limit.
    pub fn as_condition(&self) -> Option<Condition> {
        match self {
            Self::From(zone) => Some(Condition::any(Zone::Origin.and(zone.clone()))),
            Self::To(zone) => Some(Condition::any(Zone::Target.and(zone.clone()))),
            Self::If(condition) => Some(condition.clone()),
            Self::Quiet | Self::Capture | Self::Takes(_) | Self::Over(_) => None,
        }
    }

    /// The zone of a `from`.
    pub fn origins(&self) -> Option<&Zone> {
        if let Self::From(zone) = self { Some(zone) } else { None }
    }

    /// The zone of a `to`.
    pub fn targets(&self) -> Option<&Zone> {
        if let Self::To(zone) = self { Some(zone) } else { None }
    }

    /// Whether the move must capture on its target, or must not. `None` means that the limit allows both.
    pub fn demands_capture(&self) -> Option<bool> {
        match self {
            Self::Capture => Some(true),
            Self::Quiet => Some(false),
            Self::From(_) | Self::To(_) | Self::Takes(_) | Self::Over(_) | Self::If(_) => None,
        }
    }

    /// The kinds, among `all`, that the limit keeps a move from capturing, on its target or elsewhere.
    pub fn spared(&self, all: KindSet) -> KindSet {
        match self {
            Self::Takes(kinds) => all.without(*kinds),
            Self::From(_) | Self::To(_) | Self::Quiet | Self::Capture | Self::Over(_) | Self::If(_) => KindSet::EMPTY,
        }
    }

    /// The kinds, among `all`, that the limit keeps a move from hopping over.
    pub fn barred_screens(&self, all: KindSet) -> KindSet {
        match self {
            Self::Over(kinds) => all.without(*kinds),
            Self::From(_) | Self::To(_) | Self::Quiet | Self::Capture | Self::Takes(_) | Self::If(_) => KindSet::EMPTY,
        }
    }

    /// The limit that allows just those moves that this one does not. `None` means that no single limit says that.
    pub fn opposite(&self, board: SquareSet) -> Option<Self> {
        match self {
            Self::From(zone) => Some(Self::From(zone.clone().complement(board))),
            Self::To(zone) => Some(Self::To(zone.clone().complement(board))),
            Self::If(condition) => Some(Self::If(condition.clone().negated())),
            Self::Quiet => Some(Self::Capture),
            Self::Capture => Some(Self::Quiet),
            Self::Takes(_) | Self::Over(_) => None,
        }
    }
}
