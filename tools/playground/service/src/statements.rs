//! What stands on the board, written into the rule file: as its `start`, or as a `test`.

use qigen_assist::Edit;
use qigen_referee::{first_position, legal_coordinates};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::Word;
use qigen_runtime::{Game, Variant};
use serde::Deserialize;
use serde_json::json;

use crate::line::Line;
use crate::rules::Rules;
use crate::{Answer, Service, offsets};

/// A test lists at most so many legal moves, and else only counts them.
const MAX_LISTED_MOVES: usize = 50;
/// How many moves one `play` of a test holds, so that its line stays readable.
const MOVES_IN_A_LINE: usize = 16;

#[derive(Deserialize)]
pub(crate) struct Question {
    rules: Rules,
    line: Line,
    statement: Statement,
}

/// What to write.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Statement {
    Start,
    Test,
}

/// The change to the text that adds the statement.
pub(crate) fn answer(service: &Service, question: &Question) -> Answer {
    let loaded = service.load(&question.rules)?;
    let game = question.line.play(loaded.variant())?;
    let model = loaded.model();
    let own_file = &model.sources.0[0];
    let text = &own_file.text;
    let edit = match question.statement {
        Statement::Start => edit_to_set_start(text, Some(&model.start), game.position().to_string()),
        Statement::Test => edit_to_append(text, &test_statement(model, &game)),
    };
    Ok(json!({ "change": offsets::change(text, edit.range, &edit.text) }))
}

/// The edit that gives a text this start position, in place of the `old` one if that is its own and not inherited.
pub(crate) fn edit_to_set_start(text: &str, old: Option<&Word>, fen: String) -> Edit {
    match old.filter(|old| old.span.file == 0) {
        Some(own) => Edit { range: own.span.range(), text: fen },
        None => edit_to_append(text, &format!("start \"{fen}\"\n")),
    }
}

/// The edit that adds a statement at the end of the file, after an empty line.
fn edit_to_append(text: &str, statement: &str) -> Edit {
    Edit { range: text.trim_end().len()..text.len(), text: format!("\n\n{statement}") }
}

/// A test that plays the game, and expects what the rules say at its end now.
fn test_statement(model: &Model, game: &Game<Variant>) -> String {
    let position = game.position();
    let mut steps = Vec::new();
    let first = first_position(game);
    if *first != position.rules().start() {
        steps.push(format!("start \"{first}\""));
    }
    steps.extend(game.spelt_moves().chunks(MOVES_IN_A_LINE).map(|moves| format!("play \"{}\"", moves.join(" "))));
    if position.is_check() {
        steps.push("in check".to_owned());
    }
    let legal = legal_coordinates(position);
    steps.push(match game.outcome() {
        Some(outcome) => format!("result \"{}\" by {}", outcome.result(), outcome.reason()),
        None if legal.len() <= MAX_LISTED_MOVES => format!("only \"{}\"", legal.join(" ")),
        None => format!("perft 1 = {}", legal.len()),
    });
    let is_free = |name: &String| model.tests.iter().all(|test| test.name.text != *name);
    let name = (1..).map(|number| format!("position-{number}")).find(is_free).unwrap_or_default();
    format!("test {name} {{\n  {}\n}}\n", steps.join("\n  "))
}
