//! `qigen referee`.

use std::io;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use qigen_records::{MoveCodec, Notation, Numbering};
use qigen_rules_dsl::nearest;
use qigen_runtime::internal::Mark;
use qigen_runtime::{Description, Game, Position, Side, Variant};
use qigen_text::narrow;
use serde_json::{Map, Value, json};

use crate::cache::{Cache, Ready};
use crate::games::Games;
use crate::line::{Start, play_words};
use crate::output;

/// The keys of a line that names its `variant`. In such a line `rules` is the caller's own.
const KEYS: [&str; 7] = ["variant", "fen", "sfen", "setup", "moves", "notation", "id"];
/// The most work that playing one line may take: some seconds, and a millisecond or so more for each move.
const LINE_STEPS: u64 = 400_000_000;
const BYTE_STEPS: u64 = 20_000;

pub const EXAMPLES: &[&str] = &["referee < questions.jsonl"];

/// Answer questions about games, a line of JSON for each line on standard input
///
/// A question is {"variant": "janggi", "fen": "…", "moves": ["e2e2"], "id": 7}, of which only "variant" is needed.
/// In its place, "rules" may hold the text of a rule file. "sfen" may stand for "fen".
/// The answer has "fen", "legal", "check", "outcome" and "can_win", or else "error".
/// With a "notation" such as "san", it also has the moves in that, as "notated".
#[derive(clap::Args)]
pub struct Arguments {
    /// Keep about so many MiB of loaded rules between lines
    #[arg(long, default_value_t = 256, value_name = "MIB")]
    cache: u32,
}

type Question = Map<String, Value>;

/// The move that is not legal, counted from 1, and why.
struct Refusal {
    number: usize,
    cause: String,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let mut cache = Cache::new(games, u64::from(arguments.cache) << 20);
    for line in qigen_stdio::read_lines(io::stdin().lock()) {
        output::line(answer(&line?, &mut cache))?;
        cache.trim();
    }
    Ok(())
}

fn answer(line: &[u8], cache: &mut Cache) -> Value {
    let question = parse(line);
    let id = question.as_ref().ok().and_then(|question| question.get("id")).cloned();
    let steps = LINE_STEPS + BYTE_STEPS * line.len() as u64;
    let answer = question.and_then(|question| judge(&question, cache, steps));
    let mut answer = answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }));
    if let Some(id) = id {
        answer["id"] = id;
    }
    answer
}

/// Whatever the cache keeps, a codec included, is made outside [`bounded`].
fn judge(question: &Question, cache: &mut Cache, steps: u64) -> Result<Value> {
    refuse_slips(question)?;
    let words = moves(question)?;
    let rules = rules(question, cache)?;
    refuse_arguments_of_pyffish(question, rules.variant.description())?;
    let start = Start {
        variant: rules.variant.description().name().to_owned(),
        fen: text(question, "fen")?.map(str::to_owned),
        sfen: text(question, "sfen")?.map(str::to_owned),
        setup: text(question, "setup")?.map(str::to_owned),
    };
    let start = bounded(steps, || start.position_in(rules.variant.clone()))??;
    if let Some(name) = text(question, "notation")? {
        let codec = rules.codec();
        let notation = codec.notation(name).map_err(|cause| anyhow!(cause))?;
        let play = || play_words(codec, start, &words, Numbering::of(notation));
        let answer = bounded(steps, || play().map(|game| describe_in_notation(&game, codec, notation)))?;
        return answer.map_err(|(_, message)| anyhow!(message));
    }
    let answer = bounded(steps, || play_coordinates(start.clone(), &words).map(|game| describe(&game)))?;
    answer.map_err(|Refusal { number, cause }| {
        let codec = rules.codec();
        let hint = bounded(steps, || hint(codec, &start, &words[..number])).unwrap_or_default();
        anyhow!("move {number}: {cause}{hint}")
    })
}

/// The result of some play, unless it takes too many steps. Nothing else that it computes may be kept: past the bound,
/// the rules give wrong answers.
fn bounded<T>(steps: u64, play: impl FnOnce() -> T) -> Result<T> {
    qigen_interpreter::within(steps, play).context("this game is too much work to play")
}

/// Other keys are the caller's own business, unless they look like a slip that would change the answer.
fn refuse_slips(question: &Question) -> Result<()> {
    let mut keys = KEYS.to_vec();
    if !question.contains_key("variant") {
        keys.push("rules");
    }
    for key in question.keys().filter(|key| !keys.contains(&key.as_str())) {
        if let Some(meant) = nearest(key, keys.iter().copied()).filter(|&meant| !question.contains_key(meant)) {
            bail!("unknown key `{key}`; did you mean `{meant}`?");
        }
    }
    Ok(())
}

/// A server that comes from pyffish may send its arguments as keys. One that would change the answer there is not ignored.
fn refuse_arguments_of_pyffish(question: &Question, game: &Description) -> Result<()> {
    let data = game.data();
    let forgets_promotions =
        !data.stores.marks[Mark::Changed as usize] && data.actions.iter().any(|action| action.becomes.is_some());
    let is_set = |value: &Value| !value.is_null() && *value != false && value.as_f64() != Some(0.0);
    for key in question.iter().filter(|(_, value)| is_set(value)).map(|(key, _)| key) {
        let instead = match &*key.replace(['_', '-'], "").to_lowercase() {
            "countstarted" => "a count begins by itself, as the rules say",
            "chess960" | "is960" if data.shuffle.is_none() => "name a shuffled game, such as chess960",
            "showpromoted" if forgets_promotions => "a FEN has `~` only in a game whose rules ask what a piece was",
            _ => continue,
        };
        bail!("the referee has no `{key}`, and to ignore it would give another answer than pyffish's; {instead}");
    }
    Ok(())
}

fn rules(question: &Question, cache: &mut Cache) -> Result<Rc<Ready>> {
    let Some(variant) = text(question, "variant")? else {
        let rules = text(question, "rules")?.context("the key `variant` is missing, and no `rules` stands for it")?;
        return cache.text(rules);
    };
    // Beside `variant`, `rules` is one of the caller's own keys.
    cache.variant(variant.trim())
}

fn text<'a>(question: &'a Question, key: &str) -> Result<Option<&'a str>> {
    match question.get(key) {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) => Ok(Some(text)),
        Some(other) => bail!("`{key}` must be a string, not {other}"),
    }
}

fn moves(question: &Question) -> Result<Vec<&str>> {
    match question.get("moves") {
        None | Some(Value::Null) => Ok(Vec::new()),
        Some(Value::Array(moves)) => moves.iter().enumerate().map(move_text).collect(),
        Some(other) => bail!("`moves` must be a list of strings, not {other}"),
    }
}

fn play_coordinates(start: Position<Variant>, words: &[&str]) -> Result<Game<Variant>, Refusal> {
    let mut game = Game::new(start);
    for (number, text) in (1..).zip(words) {
        game.play_text(text).map_err(|error| Refusal { number, cause: error.to_string() })?;
    }
    Ok(game)
}

/// What to add to a refusal, if the moves are legal in another notation. A server's moves are never guessed at.
fn hint(codec: &MoveCodec, start: &Position<Variant>, words: &[&str]) -> String {
    let is_legal = |numbering| play_words(codec, start.clone(), words, numbering).is_ok();
    let from_zero = codec.notations().iter().find(|notation| Numbering::of(notation) == Numbering::RanksFromZero);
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

fn parse(line: &[u8]) -> Result<Question> {
    qigen_stdio::check_length(line)?;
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

fn move_text((index, value): (usize, &Value)) -> Result<&str> {
    let text = value.as_str().filter(|text| text.split_whitespace().count() == 1);
    Ok(text.with_context(|| format!("move {}: {value} is not one move in a string", index + 1))?.trim())
}

fn describe(game: &Game<Variant>) -> Value {
    let position = game.position();
    let legal: Vec<String> = position.sorted_moves().into_iter().map(|mv| position.spell(mv)).collect();
    let outcome = game.outcome().as_ref().map(output::verdict);
    let can_win = Side::BOTH.map(|side| position.can_win(side));
    json!({ "fen": position.to_string(), "legal": legal, "check": position.is_check(), "outcome": outcome, "can_win": can_win })
}

/// The same, with the moves that were played and the legal ones in a notation.
fn describe_in_notation(game: &Game<Variant>, codec: &MoveCodec, notation: &Notation) -> Value {
    let (position, last) = (game.position(), game.moves().last().copied());
    let legal = position.sorted_moves().into_iter().map(|mv| codec.write_after(position, last, mv, notation));
    let mut answer = describe(game);
    answer["notated"] = json!({ "moves": codec.write_game(game, notation), "legal": legal.collect::<Value>() });
    answer
}
