//! How a game stands, in the shape in which `qigen referee`, `diff` and `replay` write it as JSON.
//!
//! Other people's programs read these keys, so none may be renamed.

use qigen_runtime::{Game, Outcome, Position, Side, Variant};

/// All that a referee says of a game after its last move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Standing {
    pub fen: String,
    /// The legal moves, as [`legal_coordinates`] gives them.
    pub legal: Vec<String>,
    /// Whether the side to move is in check.
    pub check: bool,
    /// `None` while no ending and no claim holds.
    pub outcome: Option<Verdict>,
    /// By side: whether that side still has the means to win.
    pub can_win: [bool; 2],
}

/// An [`Outcome`] as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Verdict {
    /// The result as a game record has it, such as `1-0`.
    pub result: String,
    /// The name of the ending.
    pub reason: String,
    /// Whether no move may follow.
    #[cfg_attr(feature = "serde", serde(rename = "final"))]
    pub is_final: bool,
    /// Whether the result holds without a player's claim.
    #[cfg_attr(feature = "serde", serde(rename = "automatic"))]
    pub is_automatic: bool,
    /// The grounds in English. A comparison of two games leaves them out, since their wording is no part of the rules.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub explanation: Option<String>,
}

impl Standing {
    pub fn of(game: &Game<Variant>) -> Self {
        let position = game.position();
        Self {
            fen: position.to_string(),
            legal: legal_coordinates(position),
            check: position.is_check(),
            outcome: game.outcome().as_ref().map(Verdict::of),
            can_win: Side::BOTH.map(|side| position.can_win(side)),
        }
    }

    /// This standing without the explanation of its outcome, so that it can be compared with another game's.
    pub fn without_explanation(mut self) -> Self {
        if let Some(verdict) = &mut self.outcome {
            verdict.explanation = None;
        }
        self
    }
}

impl Verdict {
    pub fn of(outcome: &Outcome) -> Self {
        Self {
            result: outcome.result().to_string(),
            reason: outcome.reason().to_owned(),
            is_final: outcome.is_final(),
            is_automatic: outcome.is_automatic(),
            explanation: Some(outcome.explanation().to_owned()),
        }
    }
}

/// The legal moves as coordinates, in the order of those texts, which is the same for every back end.
pub fn legal_coordinates(position: &Position<Variant>) -> Vec<String> {
    position.sorted_moves().into_iter().map(|mv| position.spell(mv)).collect()
}
