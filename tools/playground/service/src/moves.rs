//! Moves as text: one that the player tries, and those that have been played.

use qigen_explain::why::why_not;
use qigen_records::{MoveCodec, Numbering};
use qigen_referee::{read_next, write_next};
use serde::Deserialize;
use serde_json::json;

use crate::line::{Line, continues};
use crate::rules::Rules;
use crate::{Answer, Service};

/// A move that the player has typed or dragged, at the end of a line.
#[derive(Deserialize)]
pub(crate) struct Attempt {
    rules: Rules,
    line: Line,
    /// The move, in any of the game's notations.
    written: String,
    /// The notation that decides how ranks are numbered. Without it they count from 1.
    notation: Option<String>,
}

/// A request for a line's moves in a notation.
#[derive(Deserialize)]
pub(crate) struct Scoresheet {
    rules: Rules,
    line: Line,
    notation: String,
    /// How many moves the page has already.
    known: usize,
}

/// The move in coordinates if it is legal, and else the lines that say what refuses it.
pub(crate) fn attempt(service: &Service, question: &Attempt) -> Answer {
    let rules = service.load(&question.rules)?;
    let codec = MoveCodec::new(rules.variant(), rules.model());
    let notation = question.notation.as_deref().map(|name| codec.notation(name)).transpose()?;
    let numbering = notation.map_or(Numbering::RanksFromOne, Numbering::of);
    let game = question.line.play(codec.variant().clone())?;
    let cause = match read_next(&codec, &game, &question.written, numbering) {
        Ok(mv) => return Ok(json!({ "move": game.position().spell(mv), "lines": [] })),
        Err(cause) => cause,
    };
    let meant = codec.intentions(game.position(), &question.written, numbering);
    // Only the interpreter knows which clause refuses a move, so the game is played again there.
    let interpreted = question.line.play(rules.interpreter().clone())?;
    let why = why_not(interpreted.position(), &meant);
    let lines = why.map_or_else(|| vec![format!("{} is refused: {cause}.", question.written)], |why| why.lines);
    Ok(json!({ "move": null, "lines": lines }))
}

/// The moves that follow those known, as far as they are legal.
pub(crate) fn scoresheet(service: &Service, question: &Scoresheet) -> Answer {
    let rules = service.load(&question.rules)?;
    let codec = MoveCodec::new(rules.variant(), rules.model());
    let notation = codec.notation(&question.notation)?;
    let (known, new) = question.line.moves.split_at_checked(question.known).ok_or("the game is shorter than that")?;
    let mut game = Line { moves: known.to_vec(), ..question.line.clone() }.play(codec.variant().clone())?;
    let mut written = Vec::new();
    for text in new {
        let Ok(mv) = game.position().parse_move(text) else { break };
        written.push(write_next(&codec, &game, mv, notation));
        game.play_unchecked(mv);
    }
    Ok(json!({ "written": written, "continues": continues(&game) }))
}
