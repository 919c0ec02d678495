//! `qigen referee`.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use qigen_records::{Numbering, Scribe};
use qigen_rules_dsl::nearest;
use qigen_runtime::internal::narrow;
use qigen_runtime::{Game, Position, Variant};
use serde_json::{Map, Value, json};

use crate::games::Games;
use crate::input::{self, MAX_LINE_BYTES};
use crate::line::{Start, play_words};
use crate::output;

const KEYS: [&str; 6] = ["variant", "fen", "setup", "moves", "notation", "id"];
/// The most work that the interpreter may do for one line: some seconds, and a millisecond or so more for each move.
const LINE_STEPS: u64 = 400_000_000;
const BYTE_STEPS: u64 = 20_000;
/// The most rule files that are kept.
const MAX_VARIANTS: usize = 256;

pub const EXAMPLES: &[&str] = &["referee < questions.jsonl"];

/// Answer questions about games, a line of JSON for each line on standard input
///
/// A question is {"variant": "janggi", "fen": "…", "moves": ["e2e2"], "id": 7}, of which only "variant" is needed.
/// The answer has "fen", "legal", "check" and "outcome", or else "error".
#[derive(clap::Args)]
pub struct Arguments {}

struct Referee<'a> {
    games: &'a Games,
    /// A rule file is read once, when it is first asked for.
    variants: HashMap<String, Rc<Scribe>>,
}

pub fn run(_: Arguments, games: &Games) -> Result<()> {
    let mut referee = Referee { games, variants: HashMap::new() };
    for line in input::lines(io::stdin().lock()) {
        output::line(referee.answer(&line?))?;
    }
    Ok(())
}

impl Referee<'_> {
    fn answer(&mut self, line: &[u8]) -> Value {
        let question = parse(line);
        let id = question.as_ref().ok().and_then(|question| question.get("id")).cloned();
        let answer = qigen_interpreter::within(LINE_STEPS + BYTE_STEPS * line.len() as u64, || {
            Ok(describe(&self.game(&question?)?))
        });
        let answer = answer.unwrap_or_else(|| Err(anyhow!("this game is too much work to interpret")));
        let mut answer = answer.unwrap_or_else(|error| json!({ "error": output::one_line(&error) }));
        if let Some(id) = id {
            answer["id"] = id;
        }
        answer
    }

    fn game(&mut self, question: &Map<String, Value>) -> Result<Game<Variant>> {
        // Other keys are the caller's own business, unless they look like a slip that would change the answer.
        for key in question.keys().filter(|key| !KEYS.contains(&key.as_str())) {
            if let Some(meant) = nearest(key, KEYS).filter(|&meant| !question.contains_key(meant)) {
                bail!("unknown key `{key}`; did you mean `{meant}`?");
            }
        }
        let text = |key: &str| match question.get(key) {
            None | Some(Value::Null) => Ok(None),
            Some(Value::String(text)) => Ok(Some(text.clone())),
            Some(other) => Err(anyhow!("`{key}` must be a string, not {other}")),
        };
        let moves = match question.get("moves") {
            None | Some(Value::Null) => Vec::new(),
            Some(Value::Array(moves)) => moves.iter().enumerate().map(move_text).collect::<Result<_>>()?,
            Some(other) => bail!("`moves` must be a list of strings, not {other}"),
        };
        let variant = text("variant")?.context("the key `variant` is missing")?.trim().to_owned();
        let scribe = self.scribe(&variant)?;
        let start =
            Start { variant, fen: text("fen")?, setup: text("setup")? }.position_in(scribe.variant().clone())?;
        let words: Vec<&str> = moves.iter().map(|text: &String| text.trim()).collect();
        if let Some(name) = text("notation")? {
            let numbering = Numbering::of(scribe.notation(&name).map_err(|cause| anyhow!(cause))?);
            return play_words(&scribe, start, &words, numbering).map_err(|(_, message)| anyhow!(message));
        }
        let mut game = Game::new(start.clone());
        for (number, text) in (1..).zip(&words) {
            if let Err(error) = game.play_text(text) {
                bail!("move {number}: {error}{}", hint(&scribe, &start, &words[..number]));
            }
        }
        Ok(game)
    }

    fn scribe(&mut self, variant: &str) -> Result<Rc<Scribe>> {
        if !self.variants.contains_key(variant) {
            let scribe = self.games.scribe(&self.games.try_load(&self.games.source(variant)?)?);
            if self.variants.len() == MAX_VARIANTS {
                self.variants.clear();
            }
            self.variants.insert(variant.to_owned(), Rc::new(scribe));
        }
        Ok(self.variants[variant].clone())
    }
}

/// What to add to a refusal, if the moves are legal in another notation. A server's moves are never guessed at.
fn hint(scribe: &Scribe, start: &Position<Variant>, words: &[&str]) -> String {
    let is_legal = |numbering| play_words(scribe, start.clone(), words, numbering).is_ok();
    let from_zero = scribe.notations().iter().find(|notation| Numbering::of(notation) == Numbering::RanksFromZero);
    match from_zero {
        _ if is_legal(Numbering::RanksFromOne) => {
            "; to give moves that are not coordinates, add a `notation`".to_owned()
        }
        Some(notation) if is_legal(Numbering::RanksFromZero) => {
            format!("; if these ranks count from 0, add `\"notation\": \"{}\"`", notation.name)
        }
        _ => String::new(),
    }
}

fn parse(line: &[u8]) -> Result<Map<String, Value>> {
    ensure!(line.len() <= MAX_LINE_BYTES, "the line is longer than {MAX_LINE_BYTES} bytes");
    ensure!(!line.contains(&0), "the line has zero bytes, as UTF-16 does; send UTF-8");
    let line =
        str::from_utf8(line).map_err(|_| anyhow!("the line is not UTF-8; it may be in GBK, Big5, CP949 or Latin-1"))?;
    let line = line.trim_start_matches('\u{feff}').trim();
    ensure!(!line.is_empty(), "the line is empty");
    serde_json::from_str(line).map_err(|error| match line.chars().find(|&c| narrow(c) != c) {
        Some(c) => {
            anyhow!("the line is no JSON object: it has the full-width or typographic `{c}` for `{}`", narrow(c))
        }
        None => anyhow!("the line is no JSON object: {error}"),
    })
}

fn move_text((index, value): (usize, &Value)) -> Result<String> {
    let text = value.as_str().filter(|text| text.split_whitespace().count() == 1);
    Ok(text.with_context(|| format!("move {}: {value} is not one move in a string", index + 1))?.to_owned())
}

fn describe(game: &Game<Variant>) -> Value {
    let position = game.position();
    let legal: Vec<String> = position.sorted_moves().into_iter().map(|mv| position.spell(mv)).collect();
    let outcome = game.outcome().as_ref().map(output::verdict);
    json!({ "fen": position.to_string(), "legal": legal, "check": position.is_check(), "outcome": outcome })
}
