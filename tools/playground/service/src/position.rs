//! What each keystroke and each move asks for: the checker's findings, and the position with its legal moves.

use qigen_drawing::picture;
use qigen_loader::{Error, Loaded};
use qigen_rules_dsl::{Model, Report};
use qigen_runtime::{Description, Move, Piece, Position, Side, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::findings::finding;
use crate::line::{Line, Played, continues};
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
    /// Whether the board is drawn from the second side.
    #[serde(default)]
    flipped: bool,
    /// A seed with which to draw a start position by lot, in place of the line.
    shuffle: Option<u64>,
}

/// The findings, and the view of the game. There is no view while the rules have errors.
pub(crate) fn answer(service: &Service, question: Question) -> Answer {
    let loaded = service.check(&question.rules);
    let report = loaded.as_deref().map_or_else(Error::report, Loaded::report);
    let findings = findings(service, &question.rules, report);
    let Ok(loaded) = loaded else { return Ok(json!({ "findings": findings, "view": null })) };
    let viewer = if question.flipped { Side::Second } else { Side::First };
    let played = play(question, loaded.variant())?;
    Ok(json!({ "findings": findings, "view": view(loaded.model(), &played, viewer) }))
}

/// Each finding of a report, with the fixes that the editor may offer for it.
fn findings(service: &Service, rules: &Rules, report: &Report) -> Value {
    let with_fixes = |diagnostic| {
        let mut fixes = qigen_assist::fixes(report, diagnostic);
        fixes.extend(new_start::fixes(service, rules, report, diagnostic));
        finding(report, diagnostic, fixes)
    };
    report.diagnostics.iter().map(with_fixes).collect()
}

/// The game that a question asks to see.
fn play(question: Question, rules: Variant) -> Result<Played<Variant>, String> {
    let mut line = question.line;
    if let Some(seed) = question.shuffle
        && let Some(start) = qigen_playtest::shuffled_start(rules.clone(), seed)
    {
        line = Line::at(start.to_string());
    }
    if let Some(began) = question.began {
        line = line.anchor_to(&rules, began);
    }
    if question.salvage {
        return Ok(line.salvage(&rules, question.reached));
    }
    let game = line.play(rules)?;
    Ok(Played { line, game, notice: None })
}

/// All that the page shows of a game, and needs to let a person move in it.
fn view(model: &Model, Played { line, game, notice }: &Played<Variant>, viewer: Side) -> Value {
    let position = game.position();
    let names = position.description();
    let first = qigen_referee::first_position(game);
    // The page offers a piece's choices in this order, which must not depend on the back end.
    let mut legal = position.legal_moves();
    legal.sort_unstable();
    let kinds = names.kinds().map(|kind| {
        let letter = names.letter(Piece::new(Side::First, kind));
        let svg = picture::token(model, Piece::new(position.turn(), kind));
        json!({ "name": names.kind_name(kind), "letter": letter, "svg": svg })
    });
    let neutrals = model.neutrals.iter().map(
        |neutral| json!({ "name": neutral.name, "letter": neutral.letter, "svg": picture::neutral_token(neutral) }),
    );
    // To the page an outcome is final if it needs no claim.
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

/// Each side's choices before the first move, in the order of choosing.
fn setups(names: &Description) -> Value {
    let step = |(side, choices): (Side, Vec<&str>)| {
        let choices = choices.into_iter().map(|name| json!({ "name": name, "glyphs": glyphs(names, side, name) }));
        json!({ "side": side.index(), "choices": choices.collect::<Value>() })
    };
    names.setups().into_iter().map(step).collect()
}

/// A choice's name in the characters of a side's pieces, or `None` unless the name is all pieces' letters, as `nbnb`
/// is.
fn glyphs(names: &Description, side: Side, choice: &str) -> Option<String> {
    let glyph = |letter: char| {
        let kind = names.kind_of_letter(&letter.to_string())?;
        Some(names.glyph(Piece::new(side, kind)))
    };
    choice.chars().map(glyph).collect()
}

/// A legal move, with the squares by which a person may enter it.
fn legal_move(position: &Position<Variant>, mv: Move) -> Value {
    let names = position.description();
    let grid = names.grid();
    let action = names.action(mv);
    // The squares are those of the move's first action. A second piece is put down afterwards.
    let written = names.spelling(names.coding().first(mv));
    // A move with a partner may be entered by the square on which the piece lands, or by the partner's.
    let mut targets = vec![grid.name(written.target), grid.name(mv.target())];
    targets.dedup();
    let second = names.second_piece(mv).map(|(second_piece, square)| {
        let neutral = names.data().neutrals.iter().position(|neutral| neutral.tag == second_piece.tag);
        let kind = second_piece.kind.map(|kind| kind.index());
        // The page reads `neutral` only if there is no `kind`.
        json!({ "kind": kind, "neutral": neutral.unwrap_or(0), "square": grid.name(square) })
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
