//! `qigen referee`: a server's judge, which gives one line of JSON for each line that it reads.
//!
//! The process lives long, and its input comes from strangers. So a bad line gets an error and ends nothing, the work
//! for each line is bounded, and so is the memory for the games that are kept between lines.

mod cache;
mod question;

use std::io;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use qigen_records::{MoveCodec, Notation, Numbering};
use qigen_referee::{Standing, play_coordinates, play_notated, write_next};
use qigen_runtime::{Game, Position, Variant};
use serde_json::{Value, json};

use self::cache::{Cache, Ready};
use self::question::Question;
use crate::games::Games;
use crate::line::Start;
use crate::output;

/// The steps of work that playing any line may take, which last some seconds.
const STEPS_PER_LINE: u64 = 400_000_000;
/// The steps that each byte of a line adds, so that a long game gets a millisecond or so more for each move.
const STEPS_PER_BYTE: u64 = 20_000;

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

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let mut cache = Cache::new(games, u64::from(arguments.cache) << 20);
    for line in qigen_stdio::read_lines(io::stdin().lock()) {
        output::line(answer(&line?, &mut cache))?;
        cache.trim();
    }
    Ok(())
}

/// The answer to one line, which may be an error. Either repeats the question's `id`.
fn answer(line: &[u8], cache: &mut Cache) -> Value {
    let refusal = |error: anyhow::Error| json!({ "error": format!("{error:#}") });
    let question = match Question::parse(line) {
        Ok(question) => question,
        Err(error) => return refusal(error),
    };
    let steps = STEPS_PER_LINE + STEPS_PER_BYTE * line.len() as u64;
    let mut answer = judge(&question, cache, steps).unwrap_or_else(refusal);
    if let Some(id) = question.id() {
        answer["id"] = id.clone();
    }
    answer
}

/// Plays a question's game, and describes its end. Each stage of play may take `steps` of work.
fn judge(question: &Question, cache: &mut Cache, steps: u64) -> Result<Value> {
    question.refuse_misspelt_keys()?;
    let moves = question.moves()?;
    let rules = rules_of(question, cache)?;
    question.refuse_arguments_of_pyffish(rules.variant.description())?;
    let start = Start {
        variant: rules.variant.description().name().to_owned(),
        fen: question.text("fen")?.map(str::to_owned),
        sfen: question.text("sfen")?.map(str::to_owned),
        setup: question.text("setup")?.map(str::to_owned),
    };
    let start = play_within(steps, || start.position_in(rules.variant.clone()))?;
    match question.text("notation")? {
        Some(name) => judge_notated(rules.codec(), start, &moves, name, steps),
        None => judge_coordinates(&rules, &start, &moves, steps),
    }
}

/// The game that a question names, or whose text it brings.
fn rules_of(question: &Question, cache: &mut Cache) -> Result<Rc<Ready>> {
    // Beside `variant`, `rules` is one of the caller's own keys.
    if let Some(variant) = question.text("variant")? {
        return cache.variant(variant.trim());
    }
    let text = question.text("rules")?.context("the key `variant` is missing, and no `rules` stands for it")?;
    cache.text(text)
}

fn judge_notated(
    codec: &MoveCodec,
    start: Position<Variant>,
    moves: &[&str],
    notation: &str,
    steps: u64,
) -> Result<Value> {
    let notation = codec.notation(notation).map_err(|cause| anyhow!(cause))?;
    play_within(steps, || {
        let game = play_notated(codec, start, moves, Numbering::of(notation))?;
        let mut answer = json!(Standing::of(&game));
        answer["notated"] = moves_in_notation(&game, codec, notation);
        Ok(answer)
    })
}

fn judge_coordinates(rules: &Ready, start: &Position<Variant>, moves: &[&str], steps: u64) -> Result<Value> {
    let standing = play_within(steps, || Ok(play_coordinates(start.clone(), moves).map(|game| Standing::of(&game))))?;
    let illegal = match standing {
        Ok(standing) => return Ok(json!(standing)),
        Err(illegal) => illegal,
    };
    // The cache keeps the codec, so that is made outside the bound.
    let codec = rules.codec();
    // The number counts from 1, so these moves end with the illegal one. A hint that is too much work is left out.
    let hint = play_within(steps, || Ok(notation_hint(codec, start, &moves[..illegal.number]))).unwrap_or_default();
    Err(anyhow!("{illegal}{hint}"))
}

/// The result of some play, or an error if it takes too many steps. Nothing else that `play` computes may be kept: past
/// the bound, the rules give wrong answers.
fn play_within<T>(steps: u64, play: impl FnOnce() -> Result<T>) -> Result<T> {
    qigen_interpreter::within(steps, play).context("this game is too much work to play")?
}

/// The moves that were played and the legal ones, in a notation.
fn moves_in_notation(game: &Game<Variant>, codec: &MoveCodec, notation: &Notation) -> Value {
    let legal = game.position().sorted_moves().into_iter().map(|mv| write_next(codec, game, mv, notation));
    json!({ "moves": codec.write_game(game, notation), "legal": legal.collect::<Value>() })
}

/// What to add to a refusal of coordinates, if the moves are legal in another notation. The referee only hints at that,
/// since a server's moves must never be guessed at.
fn notation_hint(codec: &MoveCodec, start: &Position<Variant>, moves: &[&str]) -> String {
    let is_legal = |numbering| play_notated(codec, start.clone(), moves, numbering).is_ok();
    if is_legal(Numbering::RanksFromOne) {
        return "; to give moves that are not coordinates, add a `notation`".to_owned();
    }
    let from_zero = codec.notations().iter().find(|notation| Numbering::of(notation) == Numbering::RanksFromZero);
    if let Some(notation) = from_zero
        && is_legal(Numbering::RanksFromZero)
    {
        return format!("; if these ranks count from 0, add `\"notation\": \"{}\"`", notation.name);
    }
    String::new()
}
