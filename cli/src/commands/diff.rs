//! `qigen diff`: what differs between two games' rules, as text or as JSON.

use anyhow::{Result, anyhow, ensure};
use qigen_diff::{Change, Diff, Shows, Wider, Witness};
use qigen_loader::Loaded;
use serde_json::{Value, json};

use crate::games::Games;
use crate::output::{self, Found};
use crate::progress::Progress;

pub const EXAMPLES: &[&str] = &["diff xiangqi my-game.rules", "diff old.rules new.rules --json"];

/// Compare the meaning of two variants, and look for a position that shows the difference
///
/// For git: git difftool -y -x 'qigen diff --rules .' -- '*.rules'
#[derive(clap::Args)]
pub struct Arguments {
    /// A bundled game's name, or the path of a rule file
    a: String,
    /// The same, for the game to compare it with
    b: String,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

/// What git gives in place of a file that one of the two commits lacks.
const NO_FILE: &str = "/dev/null";

pub fn run(Arguments { a, b, json }: Arguments, games: &Games) -> Result<()> {
    if a == NO_FILE || b == NO_FILE {
        let (verb, file) = if a == NO_FILE { ("added", &b) } else { ("removed", &a) };
        let name = load(games, file)?.model().name.text.clone();
        if json {
            let change = json!({ "change": verb, "sort": "variant", "name": name });
            output::line(json!({ "same": false, "changes": [change], "witness": null, "searched": null }))?;
        } else {
            output::line(format_args!("{verb} variant {name}"))?;
        }
        return Err(Found::Printed.into());
    }
    let progress = Progress::start("comparing the games");
    let both = [&load(games, &a)?, &load(games, &b)?];
    let diff = qigen_diff::diff(both.map(Loaded::interpreter), || both.map(|game| games.variant(game)));
    drop(progress);
    if json {
        output::line(to_json(&diff))?;
    } else if diff.changes.is_empty() {
        output::print(&diff)?;
    } else {
        output::print(format_args!("A: {a}\nB: {b}\n\n{diff}"))?;
    }
    ensure!(diff.changes.is_empty(), Found::Printed);
    Ok(())
}

/// Loads one of the two games. A file with errors is no finding here, since exit status 1 says that the rules differ.
fn load(games: &Games, variant: &str) -> Result<Loaded> {
    games.load(variant).map_err(|error| anyhow!("{error:#}"))
}

fn to_json(diff: &Diff) -> Value {
    let search = diff.search.as_ref();
    let found = search.and_then(|search| search.witness.as_ref());
    // Programs expect a witness to have a FEN, so one from the games' own starts has a key of its own.
    let witness = found.filter(|found| found.fen.is_some());
    let from_starts = found.filter(|found| found.fen.is_none());
    let own_starts = search.map(|search| &search.own_starts);
    json!({
        "same": diff.changes.is_empty(),
        "changes": diff.changes.iter().map(change_to_json).collect::<Value>(),
        "witness": witness.map(|witness| json!({ "fen": witness.fen, "moves": witness.moves })),
        "shows": found.map(|witness| word_for(witness.shows)),
        "wider": search.iter().flat_map(|search| &search.wider).map(wider_to_json).collect::<Value>(),
        "own_starts": own_starts.map(|[a, b]| json!({ "a": a, "b": b })),
        "answers": witness.map(answers_to_json),
        "from_starts": from_starts.map(|witness| json!({ "moves": witness.moves, "answers": answers_to_json(witness) })),
        "searched": search.map(|s| json!({ "positions": s.positions, "pieces": s.pieces, "plies": s.plies })),
    })
}

fn change_to_json(change: &Change) -> Value {
    // An aspect that is as usual has an empty text, and is written as null.
    let value = |text: &str| if text.is_empty() { Value::Null } else { json!(text) };
    let aspects = change.aspects.iter().map(|(name, [a, b])| json!({ "name": name, "a": value(a), "b": value(b) }));
    json!({ "change": change.verb(), "sort": change.sort, "name": change.name, "aspects": aspects.collect::<Value>() })
}

/// The word for what differs in a witness.
fn word_for(shows: Shows) -> &'static str {
    match shows {
        Shows::Play | Shows::Claim => "play",
        Shows::Refusal => "refusal",
        Shows::Start => "start",
        Shows::Reason => "reason",
        Shows::Position => "position",
    }
}

/// A position that only one of the games accepts. `game` is 0 for the first of the two.
fn wider_to_json(Wider { game, fen, refusal }: &Wider) -> Value {
    json!({ "game": if *game == 0 { "a" } else { "b" }, "fen": fen, "refusal": refusal })
}

/// What `qigen referee` would say at the end of a witness, under each game's rules.
fn answers_to_json(witness: &Witness) -> Value {
    let [a, b] = witness.answers.each_ref().map(|answer| match answer {
        Ok(answer) => json!(answer),
        Err(cause) => json!({ "fen": witness.fen, "legal": [], "check": false, "outcome": null, "error": cause }),
    });
    json!({ "a": a, "b": b })
}
