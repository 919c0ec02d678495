//! What each keystroke and each move asks for: the checker's findings, and the position with its legal moves.

use qigen_drawing::picture;
use qigen_loader::{Error, Loaded};
use qigen_rules_dsl::Model;
use qigen_runtime::{Description, Game, Move, Piece, Position, Side, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::findings::finding;
use crate::line::{Line, continues};
use crate::rules::Rules;
use crate::{Answer, Service, new_start};

#[derive(Deserialize)]
pub(crate) struct Question {
    rules: Rules,
    #[serde(default)]
    line: Line,
    /// Whether to keep what can be kept of a line that is not legal. Otherwise that is an error.
    #[serde(default)]
    salvage: bool,
    /// The FEN to which the line led under earlier rules.
    reached: Option<String>,
    /// The FEN in which the line began, if it is to keep that although the rules may have another start by now.
    began: Option<String>,
    #[serde(default)]
    flipped: bool,
    /// A seed with which to draw a start position by lot, in place of the line.
    shuffle: Option<u64>,
}

pub(crate) fn answer(service: &Service, question: Question) -> Answer {
    let loaded = service.check(&question.rules);
    let report = loaded.as_deref().map_or_else(Error::report, Loaded::report);
    let with_fixes = |diagnostic| {
        let mut fixes = qigen_assist::fixes(report, diagnostic);
        fixes.extend(new_start::fixes(service, &question.rules, report, diagnostic));
        finding(report, diagnostic, fixes)
    };
    let findings: Value = report.diagnostics.iter().map(with_fixes).collect();
    let Ok(loaded) = loaded else { return Ok(json!({ "findings": findings, "view": null })) };
    let rules = loaded.variant();
    let drawn = question.shuffle.and_then(|seed| qigen_playtest::shuffled(rules.clone(), seed));
    let line = drawn.map_or(question.line, |position| Line::at(position.to_string()));
    let line = line.pinned(&rules, question.began);
    let (line, game, notice) = match question.salvage {
        true => line.salvage(&rules, question.reached),
        false => line.play(rules).map(|game| (line, game, None))?,
    };
    let viewer = if question.flipped { Side::Second } else { Side::First };
    Ok(json!({ "findings": findings, "view": view(loaded.model(), &game, &line, viewer, notice) }))
}

fn view(model: &Model, game: &Game<Variant>, line: &Line, viewer: Side, notice: Option<String>) -> Value {
    let position = game.position();
    let names = position.description();
    let first = qigen_referee::first_position(game);
    // The page offers a piece's choices in this order, which must not depend on the back end.
    let mut legal = position.legal_moves();
    legal.sort_unstable();
    let kinds = names.kinds().map(|kind| {
        let (letter, token) = (names.letter(Piece::new(Side::First, kind)), Piece::new(position.turn(), kind));
        json!({ "name": names.kind_name(kind), "letter": letter, "svg": picture::token(model, token) })
    });
    let neutrals = model.neutrals.iter().map(
        |neutral| json!({ "name": neutral.name, "letter": neutral.letter, "svg": picture::neutral_token(neutral) }),
    );
    let outcome = game.outcome().map(|outcome| {
        json!({ "verdict": outcome.to_string(), "explanation": outcome.explanation(), "isFinal": outcome.is_automatic() })
    });
    json!({
        "title": names.title(),
        "parent": model.ancestors.first(),
        "sides": model.sides,
        "notations": model.notations.iter().map(|notation| &*notation.name).collect::<Value>(),
        "kinds": kinds.collect::<Value>(),
        "neutrals": neutrals.collect::<Value>(),
        "setups": setups(names),
        "isOverlaid": model.board.grid.is_overlaid(),
        "isShuffled": model.shuffle.is_some(),
        "line": line,
        "notice": notice,
        "first": { "fen": first.to_string(), "number": first.move_number(), "turn": first.turn().index() },
        "continues": continues(game),
        "fen": position.to_string(),
        "turn": position.turn().index(),
        "isCheck": position.is_check(),
        "outcome": outcome,
        "svg": picture::draw(model, position, game.moves().last().copied(), viewer),
        "legal": legal.into_iter().map(|mv| legal_move(position, mv)).collect::<Value>(),
    })
}

/// Each side's choices, with the characters of the pieces whose letters name them.
fn setups(names: &Description) -> Value {
    let step = |(side, choices): (Side, Vec<&str>)| {
        let glyph = |letter: char| Some(names.glyph(Piece::new(side, names.kind_of_letter(&letter.to_string())?)));
        let choice =
            |name: &str| json!({ "name": name, "glyphs": name.chars().map(glyph).collect::<Option<String>>() });
        json!({ "side": side.index(), "choices": choices.into_iter().map(choice).collect::<Value>() })
    };
    names.setups().into_iter().map(step).collect()
}

/// A move to a partner's square has two targets, if it is written with the one on which the piece lands.
fn legal_move(position: &Position<Variant>, mv: Move) -> Value {
    let (names, grid) = (position.description(), position.description().grid());
    let (action, written) = (names.action(mv), names.spelling(names.coding().first(mv)));
    let mut targets = vec![grid.name(written.target), grid.name(mv.target())];
    targets.dedup();
    let second = names.second_piece(mv).map(|(second_piece, square)| {
        let neutral = names.data().neutrals.iter().position(|neutral| neutral.tag == second_piece.tag);
        json!({ "kind": second_piece.kind.map(|kind| kind.index()), "neutral": neutral.unwrap_or(0), "square": grid.name(square) })
    });
    json!({
        "text": names.spell(mv),
        "origin": written.origin.map(|origin| grid.name(origin)),
        "via": written.via.map(|via| grid.name(via)),
        "targets": targets,
        "kind": action.map(|action| action.kind.index()),
        "lands": action.map(|action| action.becomes.unwrap_or(action.kind).index()),
        "rule": position.rule_name(mv),
        "captures": position.is_capture(mv),
        "second": second,
    })
}
