//! The rulebook, and the differences from other rules.

use qigen_diff::Witness;
use qigen_explain::illustrated;
use qigen_loader::Loaded;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::line::Line;
use crate::rules::{Baseline, Rules, RulesOnly};
use crate::{Answer, Service};

/// More arrows than this would hide the board.
const MAX_ARROWS: usize = 12;

/// The index of the baseline in a diff's pairs, where it is game A.
const THEIRS: usize = 0;
/// The index of the page's rules, which are game B.
const OURS: usize = 1;

#[derive(Deserialize)]
pub(crate) struct Diff {
    rules: Rules,
    baseline: Baseline,
}

pub(crate) fn rulebook(service: &Service, question: &RulesOnly) -> Answer {
    Ok(json!({ "html": illustrated(service.load(&question.rules)?.interpreter()).html() }))
}

pub(crate) fn diff(service: &Service, question: &Diff) -> Answer {
    let ours = service.load(&question.rules)?;
    let (theirs, name) = service.load_baseline(&question.rules, &question.baseline)?;
    let diff = qigen_diff::diff([theirs.interpreter(), ours.interpreter()], || [theirs.variant(), ours.variant()]);
    let witness = diff.search.as_ref().and_then(|search| search.witness.as_ref());
    // The page's board plays the page's rules, so it cannot show a position that they refuse.
    let witness = witness.filter(|witness| witness.answers[OURS].is_ok());
    let summary = match &diff.search {
        None => diff.to_string(),
        Some(search) => {
            let mut sentences = vec![format!("A is {name}, and B is your rules.")];
            sentences.extend(search.remarks(witness.is_some()));
            sentences.join(" ")
        }
    };
    let witness = witness.map(|witness| witness_view(witness, &ours, &theirs, &name));
    Ok(json!({ "summary": summary, "changes": diff.page().html(), "witness": witness }))
}

/// A position in which the two games differ, as a line for the board, with arrows for the moves that only one allows.
fn witness_view(witness: &Witness, ours: &Loaded, theirs: &Loaded, their_name: &str) -> Value {
    let [removed, mut added] = witness.own_moves();
    if witness.answers[THEIRS].is_err() {
        // The other rules refuse the position, so no one move makes the difference.
        added.clear();
    }
    json!({
        "line": Line { fen: witness.fen.clone(), setup: Vec::new(), moves: witness.moves.clone() },
        "differences": witness.differences([their_name, "your rules"]),
        "added": arrows(ours, &added),
        "removed": arrows(theirs, &removed),
    })
}

/// The two ends of each of some moves. A drop has no origin.
fn arrows(game: &Loaded, moves: &[&str]) -> Vec<Value> {
    let variant = game.variant();
    let names = variant.description();
    let spellings = moves.iter().filter_map(|text| names.read_spelling(text).ok());
    let mut ends: Vec<_> = spellings.map(|spelling| (spelling.origin, spelling.target)).collect();
    // The moves are sorted, so the promotions of one move stand together.
    ends.dedup();
    ends.truncate(MAX_ARROWS);
    let name = |square| names.grid().name(square);
    ends.into_iter().map(|(origin, target)| json!({ "origin": origin.map(name), "target": name(target) })).collect()
}
