//! What the engine says when the rules end a game, or let it be claimed.
//!
//! The protocol wants a result as soon as there is one. But between two engines XBoard checks each claim by its own idea
//! of the rules, and forfeits an engine whose draw or win it does not see. There, an engine is safe if it concedes, and
//! if it claims a draw by offering one.

use qigen_runtime::{Game, GameResult, Outcome, Side, Variant};

use crate::work::declaration;

/// Who hears what the engine says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// A program that only passes moves on, and judges the game itself. It reads nothing until it wants a move, so it
    /// would take an early result for the answer to its next game.
    Relay,
    /// A GUI that takes the engine's word.
    Trusting,
    /// A GUI that runs a game against another engine. It may know the rules by itself.
    Checking { knows_rules: bool },
}

pub enum Announcement {
    /// The game is over.
    Result(String),
    /// The game goes on unless the GUI or the opponent agrees.
    DrawOffer,
}

/// What the engine, which plays `own`, says about the game as it stands.
pub fn announcement(game: &Game<Variant>, own: Side, audience: Audience) -> Option<Announcement> {
    let outcome = game.outcome()?;
    let position = game.position();
    let is_on_move = position.turn() == own;
    let result = Announcement::Result(result_line(&outcome));
    if outcome.is_final() && is_on_move {
        return Some(result);
    }
    match (audience, outcome.result()) {
        (Audience::Relay, _) => None,
        (_, GameResult::Referred) if !outcome.is_final() => None,
        // A declaration is its maker's to make, when it is to move.
        (_, GameResult::Win(winner)) if winner != own && !outcome.is_automatic() && declaration(position).is_some() => {
            None
        }
        (Audience::Trusting, _) => Some(result),
        (Audience::Checking { .. }, GameResult::Win(winner)) if winner != own => Some(result),
        (Audience::Checking { knows_rules }, GameResult::Win(_)) => {
            // XBoard checks no win in a game with hands. Otherwise the loser has the first word.
            let is_unchecked = position.description().data().stores.hands;
            (is_unchecked || is_on_move && !knows_rules).then_some(result)
        }
        (Audience::Checking { .. }, _) if outcome.is_final() => None,
        (Audience::Checking { .. }, _) => Some(Announcement::DrawOffer),
    }
}

/// Whether the engine would be content with a draw: the rules give one, or leave the game to an arbiter.
pub fn accepts_draw(game: &Game<Variant>) -> bool {
    game.outcome().is_some_and(|outcome| !matches!(outcome.result(), GameResult::Win(_)))
}

/// Such as `1-0 {checkmate}`. The protocol has no split point, so that is a draw with a comment.
pub fn result_line(outcome: &Outcome) -> String {
    match outcome.result() {
        split @ GameResult::Split { .. } => format!("{} {{{}, {split}}}", GameResult::Draw, outcome.reason()),
        result => format!("{result} {{{}}}", outcome.reason()),
    }
}
