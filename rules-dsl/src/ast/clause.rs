//! The clauses of a rule as they were written.

use super::{Expr, Word};
use crate::Span;

/// One of the parts of a rule that follow its path, between commas.
#[derive(Clone, Debug)]
pub struct Clause {
    pub span: Span,
    pub kind: ClauseKind,
}

#[derive(Clone, Debug)]
pub enum ClauseKind {
    Limit(Limit),
    Effect(Effect),
    Becomes(Expr),
    Optional,
    /// `meets PIECES`, which makes the rule a partner move.
    Meets(Expr),
    /// `lands on SQUARE`, or `partner lands on SQUARE`.
    Lands {
        is_partner: bool,
        square: Word,
    },
    Safely,
    Captures(Expr),
    /// A second action.
    Then {
        source: PieceSource,
        pieces: Expr,
        zone: Option<Expr>,
        is_optional: bool,
    },
    /// `victim goes to hand`.
    ToHand,
}

/// Where the piece of a second action comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceSource {
    /// `then drop`.
    Hand,
    /// `then place`.
    Supply,
    /// `then move`.
    Board,
}

/// A clause that only narrows its rule's moves.
#[derive(Clone, Debug)]
pub enum Limit {
    From(Expr),
    To(Expr),
    FromOrTo(Expr),
    Within(Expr),
    Quiet,
    Capture,
    Takes(Expr),
    Over(Expr),
    If(Expr),
}

/// A clause that acts once the piece has travelled. The model keeps one effect for each.
#[derive(Clone, Debug)]
pub enum Effect {
    Removes(Expr),
    Converts(Expr),
    Gives(Expr),
    /// `places enemy PIECE at ZONE`.
    Places {
        is_enemy: bool,
        piece: Word,
        zone: Expr,
    },
    /// `sends PIECES to ZONE`.
    SendsTo([Expr; 2]),
    /// `sends PIECES by DIRECTION`.
    SendsBy([Expr; 2]),
    /// `returns KINDS to ZONE`, for victims of those kinds.
    Returns([Expr; 2]),
    /// `marks ZONE as MARK`, or `unmarks` if `is_set` is false.
    Marks {
        zone: Expr,
        mark: Word,
        is_set: bool,
    },
    /// `sets COUNTER to NUMBER`.
    Sets(Word, Expr),
    MovesAgain,
}

impl Clause {
    pub(super) fn expressions(&self) -> Vec<&Expr> {
        match &self.kind {
            ClauseKind::Limit(limit) => limit.expressions(),
            ClauseKind::Effect(effect) => effect.expressions(),
            ClauseKind::Becomes(expr) | ClauseKind::Meets(expr) | ClauseKind::Captures(expr) => vec![expr],
            ClauseKind::Then { pieces, zone, .. } => [pieces].into_iter().chain(zone).collect(),
            ClauseKind::Optional | ClauseKind::Lands { .. } | ClauseKind::Safely | ClauseKind::ToHand => Vec::new(),
        }
    }

    pub fn is_effect(&self) -> bool {
        matches!(self.kind, ClauseKind::Effect(_))
    }

    /// Whether the clause is `moves again`.
    pub fn keeps_turn(&self) -> bool {
        matches!(self.kind, ClauseKind::Effect(Effect::MovesAgain))
    }
}

impl Limit {
    fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::From(expr)
            | Self::To(expr)
            | Self::FromOrTo(expr)
            | Self::Within(expr)
            | Self::Takes(expr)
            | Self::Over(expr)
            | Self::If(expr) => vec![expr],
            Self::Quiet | Self::Capture => Vec::new(),
        }
    }
}

impl Effect {
    fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Removes(expr)
            | Self::Converts(expr)
            | Self::Gives(expr)
            | Self::Places { zone: expr, .. }
            | Self::Marks { zone: expr, .. }
            | Self::Sets(_, expr) => vec![expr],
            Self::SendsTo(both) | Self::SendsBy(both) | Self::Returns(both) => both.iter().collect(),
            Self::MovesAgain => Vec::new(),
        }
    }

    /// Whether an `after` rule may have the effect. Such a rule belongs to no action, and the planner tells by the
    /// action whether a move rearranges the pieces, so the effect must not.
    pub fn suits_after_rule(&self) -> bool {
        match self {
            Self::Marks { .. } | Self::Sets(..) | Self::MovesAgain => true,
            Self::Removes(_)
            | Self::Converts(_)
            | Self::Gives(_)
            | Self::Places { .. }
            | Self::SendsTo(_)
            | Self::SendsBy(_)
            | Self::Returns(_) => false,
        }
    }
}
