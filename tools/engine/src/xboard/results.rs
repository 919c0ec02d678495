//! What the engine says when the rules end a game, or let it be claimed.
//!
//! The protocol wants a result as soon as there is one. But between two engines XBoard checks each claim by its own
//! idea of the rules, and forfeits an engine whose draw or win it does not see. There, an engine is safe if it
//! concedes, and if it claims a draw by offering one.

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

/// What the engine may say when an ending or a claim holds.
pub enum Announcement {
    /// The game is over. This is the line that says so.
    Result(String),
    /// The game goes on unless the GUI or the opponent agrees.
    DrawOffer,
}

/// What the engine, which plays `own`, says about the game as it stands. `None` means that it says nothing, and plays
/// on or leaves the word to its opponent.
pub fn announcement(game: &Game<Variant>, own: Side, audience: Audience) -> Option<Announcement> {
    let outcome = game.outcome()?;
    let position = game.position();
    let is_on_move = position.turn() == own;
    let result = Announcement::Result(result_line(&outcome));
    // The engine is asked for a move and has none, so any audience must be told.
    if outcome.is_final() && is_on_move {
        return Some(result);
    }
    match (audience, outcome.result()) {
        (Audience::Relay, _) => None,
        // No arbiter is at hand, so play goes on while it can.
        (_, GameResult::Referred) if !outcome.is_final() => None,
        // A declaration is its maker's to make, when it is to move.
        (_, GameResult::Win(winner)) if winner != own && !outcome.is_automatic() && declaration(position).is_some() => {
            None
        }
        (Audience::Trusting, _) => Some(result),
        // To concede is always safe.
        (Audience::Checking { .. }, GameResult::Win(winner)) if winner != own => Some(result),
        (Audience::Checking { knows_rules }, GameResult::Win(_)) => {
            // XBoard checks no win in a game with hands. Otherwise the loser has the first word.
            let is_unchecked = position.description().data().stores.hands;
            (is_unchecked || is_on_move && !knows_rules).then_some(result)
        }
        // The opponent has no move, and will say so itself.
        (Audience::Checking { .. }, _) if outcome.is_final() => None,
        (Audience::Checking { .. }, _) => Some(Announcement::DrawOffer),
    }
}

/// Whether the engine would be content with a draw: the rules give one, or leave the game to an arbiter.
pub fn accepts_draw(game: &Game<Variant>) -> bool {
    game.outcome().is_some_and(|outcome| !matches!(outcome.result(), GameResult::Win(_)))
}

/// A result with its reason, such as `1-0 {checkmate}`.
fn result_line(outcome: &Outcome) -> String {
    let result = outcome.result();
    if matches!(result, GameResult::Split { .. }) {
        // The protocol has no split point, so that is a draw with a comment.
        return format!("{} {{{}, {result}}}", GameResult::Draw, outcome.reason());
    }
    format!("{result} {{{}}}", outcome.reason())
}
