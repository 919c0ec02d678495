//! The rulebook, and the differences from other rules.

use qigen_explain::illustrated;
use qigen_loader::Loaded;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::line::Line;
use crate::rules::{Baseline, Rules, Whole};
use crate::{Answer, Service};

/// More arrows than this would hide the board.
const MAX_ARROWS: usize = 12;

#[derive(Deserialize)]
pub(crate) struct Diff {
    rules: Rules,
    baseline: Baseline,
}

pub(crate) fn rulebook(service: &Service, question: &Whole) -> Answer {
    Ok(json!({ "html": illustrated(service.load(&question.rules)?.interpreter()).html() }))
}

pub(crate) fn diff(service: &Service, question: &Diff) -> Answer {
    let ours = service.load(&question.rules)?;
    let (theirs, name) = service.load_baseline(&question.rules, &question.baseline)?;
    let diff = qigen_diff::diff([theirs.interpreter(), ours.interpreter()], || [theirs.variant(), ours.variant()]);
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
        let [removed, added] = witness.own_moves();
        // Where the other rules refuse the position, no one move makes the difference.
        let added = if witness.answers[0].is_ok() { added } else { Vec::new() };
        json!({
            "line": Line { fen: witness.fen.clone(), setup: Vec::new(), moves: witness.moves.clone() },
            "differences": witness.differences([&name, "your rules"]),
            "added": arrows(&ours, &added),
            "removed": arrows(&theirs, &removed),
        })
    });
    Ok(json!({ "summary": summary, "changes": diff.page().html(), "witness": witness }))
}

/// The two ends of each of some moves. A drop has no origin.
fn arrows(game: &Loaded, moves: &[&str]) -> Vec<Value> {
    let variant = game.variant();
    let names = variant.description();
    let spellings = moves.iter().filter_map(|text| names.read_spelling(text).ok());
    let mut ends: Vec<_> = spellings.map(|spelling| (spelling.origin, spelling.target)).collect();
    ends.dedup();
    ends.truncate(MAX_ARROWS);
    let name = |square| names.grid().name(square);
    ends.into_iter().map(|(origin, target)| json!({ "origin": origin.map(name), "target": name(target) })).collect()
}
