//! PGN, in the standard's export format as far as a variant allows.
//!
//! The seven tags of the roster come first, in their order, and then the others by their keys. Among those are always
//! `Variant` and `Format`, which names the notation, so that the game can be read back without guessing.

use std::collections::HashMap;

use qigen_runtime::{Position, Side, Variant};
use qigen_sort::Order;

use super::roster::{Day, Fact, TERMINATION, UNKNOWN_DATE, is_written_anew, numbers_in};
use crate::finish::Finish;
use crate::marks::Mark;
use crate::replay::{Ply, Step};
use crate::{Line, MoveCodec, Notation, Record, Replay, printable};

/// The most characters in a line of moves.
const WIDTH: usize = 80;
const NULL_MOVE: &str = "--";

/// One game as PGN, with its moves in a notation. `variant` is the game's name as the `Variant` tag is to have it.
pub fn write(record: &Record, replay: &Replay, codec: &MoveCodec, notation: &Notation, variant: &str) -> String {
    let result = replay.recorded.as_deref().unwrap_or("*");
    let roster_values = Fact::ALL.map(|fact| roster_value(record, fact));
    let mut tags: Vec<(&str, &str)> =
        Fact::ALL.iter().zip(&roster_values).map(|(fact, value)| (fact.pgn_key(), &**value)).collect();

    let mut others = further_tags(record, &tags);
    others.extend([("Variant", variant), ("Format", &notation.name)]);
    let start = replay.line.start();
    let fen = start.to_string();
    // Other programs know a shuffled game by its FEN.
    if *start != codec.variant().start() || start.description().shuffled_pieces().is_some() {
        others.extend([("FEN", &*fen), ("SetUp", "1")]);
    }
    others.order_by_key(|&(key, _)| key);
    tags.push(("Result", result));
    tags.extend(others);

    let mut words = movetext(record, replay, codec, notation);
    words.push(result.to_owned());
    format!("{}\n{}\n", tag_lines(&tags), wrap_lines(&words))
}

/// The value that the roster has for a fact.
fn roster_value(record: &Record, fact: Fact) -> String {
    let Fact::Date = fact else { return fact.of(record).unwrap_or("?").to_owned() };
    // A `Date` tag that has more than a day, or is in words, stays as it is, since no other tag would keep it.
    let own = record.tag(&[fact.pgn_key()]);
    let would_lose_nothing = own.is_none_or(|date| numbers_in(date).count() == Day::NUMBERS);
    match fact.of(record).and_then(Day::of) {
        Some(day) if would_lose_nothing => day.written_with('.'),
        Some(_) | None => own.unwrap_or(UNKNOWN_DATE).to_owned(),
    }
}

/// The record's own tags that say more than the `roster` and the tags that are written anew, and how the game was lost.
fn further_tags<'a>(record: &'a Record, roster: &[(&str, &str)]) -> Vec<(&'a str, &'a str)> {
    // The standard's keys are ASCII, so another is dropped if the roster has its value.
    let is_in_roster = |key: &str, value: &str| {
        roster.iter().any(|&(own_key, own_value)| {
            key.eq_ignore_ascii_case(own_key) || !key.is_ascii() && own_value == value && Fact::is_key(key)
        })
    };
    let mut tags: Vec<(&str, &str)> = record.tags.iter().map(|(key, value)| (&**key, &**value)).collect();
    tags.retain(|&(key, value)| !is_written_anew(key) && !is_in_roster(key, value));
    if let Some(termination) = record.finish.and_then(Finish::termination)
        && record.tag(&[TERMINATION]).is_none()
    {
        tags.push((TERMINATION, termination));
    }
    tags
}

/// The moves, marks, comments and brackets, as words that a line may end between.
fn movetext(record: &Record, replay: &Replay, codec: &MoveCodec, notation: &Notation) -> Vec<String> {
    let mut line = Line::new(replay.line.start().clone());
    let mut words: Vec<String> = Vec::new();
    // Whether the next move comes first, or after a comment or a bracket.
    let mut is_resuming = true;
    let mut follows_move = false;
    for step in &replay.steps {
        match step {
            Step::Ply(ply) => {
                let position = line.position();
                let number =
                    if is_resuming || begins_a_round(position) { move_number(position) } else { String::new() };
                words.push(match *ply {
                    Ply::Move(mv) => number + &codec.write_after(position, line.last_move(), mv, notation),
                    Ply::Null => number + NULL_MOVE,
                });
                line.play(*ply);
            }
            Step::Mark(mark) => match (mark, words.last_mut()) {
                (Mark::Suffix(suffix), Some(word)) if follows_move => word.push_str(suffix),
                (Mark::Suffix(_) | Mark::Numbered(_), _) => words.push(mark.to_string()),
            },
            Step::Comment(text) => words.push(comment(&record.text[text.clone()])),
            Step::Open => {
                line.open_variation();
                words.push("(".to_owned());
            }
            Step::Close => {
                line.close_variation();
                words.push(")".to_owned());
            }
        }
        follows_move = matches!(step, Step::Ply(_));
        is_resuming = match step {
            Step::Ply(_) => false,
            Step::Mark(_) => is_resuming,
            Step::Comment(_) | Step::Open | Step::Close => true,
        };
    }
    words
}

/// Whether the next move is the first of the first side's turn, and so always has its number.
fn begins_a_round(position: &Position<Variant>) -> bool {
    position.turn() == Side::First && position.moves_made() == 0
}

/// The number that stands before the next move: `12. `, or for the second side `12... `.
fn move_number(position: &Position<Variant>) -> String {
    let dots = if position.turn() == Side::First { "." } else { "..." };
    format!("{}{dots} ", position.move_number())
}

/// A line for each key. One that came again would seem to begin another game, so its values are joined.
fn tag_lines(tags: &[(&str, &str)]) -> String {
    let mut merged: Vec<(String, Vec<&str>)> = Vec::new();
    let mut index_by_key = HashMap::new();
    for &(key, value) in tags {
        let key: String = key.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let index = *index_by_key.entry(key.to_ascii_lowercase()).or_insert(merged.len());
        if index == merged.len() {
            merged.push((key, Vec::new()));
        }
        if !value.is_empty() {
            let (_, values) = &mut merged[index];
            values.push(value);
        }
    }
    let line = |(key, values): &(String, Vec<&str>)| {
        let value = printable(&values.join("; ")).replace('\\', "\\\\").replace('"', "\\\"");
        format!("[{key} \"{value}\"]\n")
    };
    merged.iter().map(line).collect()
}

/// A comment in braces, on one line. PGN cannot escape a brace, so one that would end it is written full-width.
fn comment(text: &str) -> String {
    let lines: Vec<String> =
        text.lines().map(|line| printable(line).trim().replace('}', "｝")).filter(|line| !line.is_empty()).collect();
    format!("{{{}}}", lines.join(" "))
}

/// Words in lines of at most [`WIDTH`] characters, with no space or break on the inner side of a bracket.
fn wrap_lines(words: &[String]) -> String {
    let mut text = String::new();
    let mut column = 0;
    for word in words {
        let width = word.chars().count();
        if column > 0 && word != ")" && !text.ends_with('(') {
            let is_full = column + 1 + width > WIDTH;
            text.push(if is_full { '\n' } else { ' ' });
            column = if is_full { 0 } else { column + 1 };
        }
        text.push_str(word);
        column += width;
    }
    text
}
