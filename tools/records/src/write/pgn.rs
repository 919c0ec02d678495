//! PGN, in the standard's export format as far as a variant allows.

use std::collections::HashMap;

use qigen_runtime::Side;
use qigen_sort::Order;

use super::roster::{Fact, TERMINATION, UNKNOWN_DATE, day, is_written_anew, numbers_in};
use crate::finish::Finish;
use crate::marks::Mark;
use crate::replay::{Ply, Step};
use crate::{Line, MoveCodec, Notation, Record, Replay, printable};

const WIDTH: usize = 80;
const NULL_MOVE: &str = "--";

/// `variant` is the game's name as the `Variant` tag is to have it.
pub fn write(record: &Record, replay: &Replay, codec: &MoveCodec, notation: &Notation, variant: &str) -> String {
    let result = replay.recorded.as_deref().unwrap_or("*");
    let roster = Fact::ALL.map(|fact| (fact.pgn_key(), roster_value(record, fact)));

    let start = replay.line.start();
    let fen = start.to_string();
    // The standard's keys are ASCII, so another is kept only if it says more than the roster.
    let is_in_roster = |key: &str, value: &str| {
        let repeats = |(own_key, own_value): &(&str, String)| {
            key.eq_ignore_ascii_case(own_key) || !key.is_ascii() && own_value == value && Fact::is_key(key)
        };
        roster.iter().any(repeats)
    };
    let mut others: Vec<(&str, &str)> = record.tags.iter().map(|(key, value)| (&**key, &**value)).collect();
    others.retain(|&(key, value)| !is_written_anew(key) && !is_in_roster(key, value));
    let termination = record.finish.and_then(Finish::termination).filter(|_| record.tag(&[TERMINATION]).is_none());
    others.extend(termination.map(|value| (TERMINATION, value)));
    others.extend([("Variant", variant), ("Format", &notation.name)]);
    // Others know a shuffled game by its FEN.
    if *start != codec.variant().start() || start.description().shuffled_pieces().is_some() {
        others.extend([("FEN", &*fen), ("SetUp", "1")]);
    }
    others.order_by_key(|&(key, _)| key);

    let roster = roster.iter().map(|(key, value)| (*key, &**value)).chain([("Result", result)]);
    let mut words = movetext(record, replay, codec, notation);
    words.push(result.to_owned());
    format!("{}\n{}\n", tags(roster.chain(others)), filled(&words))
}

/// A date that is more than a day, or is in words, stays as it is if it would otherwise be lost.
fn roster_value(record: &Record, fact: Fact) -> String {
    let Fact::Date = fact else { return fact.of(record).unwrap_or("?").to_owned() };
    let own = record.tag(&[fact.pgn_key()]);
    let is_only_a_day = |date: &str| numbers_in(date).count() == 3;
    match fact.of(record).and_then(day).filter(|_| own.is_none_or(is_only_a_day)) {
        Some([year, month, day]) => format!("{year}.{month:02}.{day:02}"),
        None => own.unwrap_or(UNKNOWN_DATE).to_owned(),
    }
}

/// The moves, marks, comments and brackets, as words that a line may end between.
fn movetext(record: &Record, replay: &Replay, codec: &MoveCodec, notation: &Notation) -> Vec<String> {
    let (mut line, mut words) = (Line::new(replay.line.start().clone()), Vec::<String>::new());
    let (mut needs_number, mut follows_move) = (true, false);
    for step in &replay.steps {
        match step {
            Step::Ply(ply) => {
                let position = line.position();
                let number = match position.turn() {
                    Side::First if needs_number || position.moves_made() == 0 => {
                        format!("{}. ", position.move_number())
                    }
                    Side::Second if needs_number => format!("{}... ", position.move_number()),
                    Side::First | Side::Second => String::new(),
                };
                words.push(match *ply {
                    Ply::Move(mv) => number + &codec.write_after(position, line.last_move(), mv, notation),
                    Ply::Null => number + NULL_MOVE,
                });
                line.play(*ply);
            }
            Step::Mark(mark) => match (mark, words.last_mut()) {
                (Mark::Suffix(suffix), Some(word)) if follows_move => word.push_str(suffix),
                _ => words.push(mark.to_string()),
            },
            Step::Comment(text) => words.push(comment(&record.text[text.clone()])),
            Step::Open => {
                line.open();
                words.push("(".to_owned());
            }
            Step::Close => {
                line.close();
                words.push(")".to_owned());
            }
        }
        follows_move = matches!(step, Step::Ply(_));
        needs_number = !follows_move && (needs_number || !matches!(step, Step::Mark(_)));
    }
    words
}

/// A key that comes again would seem to begin another game, so its values are joined.
fn tags<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let (mut tags, mut places) = (Vec::<(String, Vec<&str>)>::new(), HashMap::new());
    for (key, value) in pairs {
        let key: String = key.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let place = *places.entry(key.to_ascii_lowercase()).or_insert_with(|| {
            tags.push((key, Vec::new()));
            tags.len() - 1
        });
        tags[place].1.extend(Some(value).filter(|value| !value.is_empty()));
    }
    let line = |(key, values): &(String, Vec<&str>)| {
        format!("[{key} \"{}\"]\n", printable(&values.join("; ")).replace('\\', "\\\\").replace('"', "\\\""))
    };
    tags.iter().map(line).collect()
}

/// PGN cannot escape a brace, so one that would end the comment is written full-width.
fn comment(text: &str) -> String {
    let lines: Vec<String> =
        text.lines().map(|line| printable(line).trim().replace('}', "｝")).filter(|line| !line.is_empty()).collect();
    format!("{{{}}}", lines.join(" "))
}

fn filled(words: &[String]) -> String {
    let (mut text, mut column) = (String::new(), 0);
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
