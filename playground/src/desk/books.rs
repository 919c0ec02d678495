//! The rulebook, and the differences from other rules.

use qigen_tools::explain::explain;
use serde::Deserialize;
use serde_json::json;

use super::line::Line;
use super::{Answer, Desk};

#[derive(Deserialize)]
pub(super) struct Question {
    text: String,
    /// For a diff: an earlier text of the file, to compare with in place of the parent.
    earlier: Option<String>,
}

pub(super) fn rulebook(desk: &Desk, question: &Question) -> Answer {
    Ok(json!({ "html": explain(desk.load(&desk.source(&question.text))?.interpreter()).html() }))
}

pub(super) fn diff(desk: &Desk, question: &Question) -> Answer {
    let source = desk.source(&question.text);
    let other = match &question.earlier {
        Some(text) => desk.source(text),
        None => desk.loader.library().ancestors(&source).into_iter().next().ok_or("this variant has no parent")?,
    };
    let ours = desk.load(&source)?;
    let theirs = desk.load(&other).map_err(|_| "the rules to compare with have errors")?;
    let diff =
        qigen_tools::diff::diff([theirs.interpreter(), ours.interpreter()], || [theirs.variant(), ours.variant()]);
    let name = if question.earlier.is_some() { "the earlier text" } else { &theirs.model().name.text };
    // The page's board plays your rules, so it cannot show a position that they refuse.
    let witness =
        diff.search.as_ref().and_then(|search| search.witness.as_ref()).filter(|witness| witness.answers[1].is_ok());
    let summary = match &diff.search {
        None => diff.to_string(),
        Some(search) => {
            [vec![format!("A is {name}, and B is your rules.")], search.remarks(witness.is_some())].concat().join(" ")
        }
    };
    let witness = witness.map(|witness| {
        json!({
            "line": Line { fen: witness.fen.clone(), setup: Vec::new(), moves: witness.moves.clone() },
            "differences": witness.differences([name, "your rules"]),
            "move": witness.own_moves()[1].first(),
        })
    });
    Ok(json!({ "summary": summary, "changes": diff.page().html(), "witness": witness }))
}
