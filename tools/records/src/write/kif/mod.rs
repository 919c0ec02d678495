//! KIF, as Kifu for Windows writes it in UTF-8, without the times of the moves. Its reader shows the format.
//!
//! A file has the tags, the start position by its name or as a `diagram`, the main line with how the game ended, and
//! then the variations, which `branches` takes out of PGN's order.

mod branches;
mod diagram;

use qigen_rules_dsl::model::Style;
use qigen_runtime::{GameResult, Position, Side, Variant};

use self::branches::{Branch, Branches};
use super::roster::{Day, Fact, TERMINATION, is_written_anew};
use crate::finish::Finish;
use crate::start::{EVEN_SIDE_NAMES, HANDICAP, HANDICAP_SIDE_NAMES, handicaps};
use crate::{Line, MoveCodec, Record, Replay, printable};

const DECLARATION: &str = "#KIF version=2.0 encoding=UTF-8";
const MOVES_HEADING: &str = "手数----指手---------消費時間--";

/// One game as KIF. An error says why the game cannot be written so.
///
/// `names_the_game` tells whether a word for a usual start, such as `平手`, means the record's game.
pub fn write(
    record: &Record,
    replay: &Replay,
    codec: &MoveCodec,
    names_the_game: impl Fn(&str) -> bool,
) -> Result<String, String> {
    let start = replay.line.start();
    let game = start.description();
    let notation = codec.notations().iter().find(|notation| notation.style == Style::Japanese);
    let notation = notation.ok_or_else(|| format!("{} has no Japanese notation for KIF", game.name()))?;
    let usual_start = handicaps().find(|known| known.sfen.is_none() && names_the_game(known.name));
    let usual_start_name = usual_start.map(|known| known.name);
    let handicap_name = handicap_of(start);
    let side_names = if handicap_name.is_some() { HANDICAP_SIDE_NAMES } else { EVEN_SIDE_NAMES };

    let mut text = format!("{DECLARATION}\n");
    write_tags(&mut text, record, side_names);
    // Unless the name of its start tells the game, only this tag does.
    if usual_start_name.is_none() {
        text += &format!("Variant：{}\n", game.name());
    }
    if let Some(name) = handicap_name.or(usual_start_name) {
        text += &format!("{HANDICAP}：{name}\n");
    }
    let is_start_named = handicap_name.is_some() || usual_start_name.is_some() && *start == codec.variant().start();
    if !is_start_named {
        text += &diagram::of(start, notation)?;
    }

    let branches = Branches::of(record, replay, codec, notation)?;
    text += &format!("{MOVES_HEADING}\n");
    write_comments(&mut text, &branches.main_line().preface);
    write_moves(&mut text, branches.main_line());
    write_ending(&mut text, record, replay, side_names);
    for variation in branches.variations() {
        text += &format!("\n変化：{}手\n", variation.first_number);
        write_moves(&mut text, variation);
    }
    Ok(text)
}

/// The name of the handicap that a position is, if it is one.
fn handicap_of(start: &Position<Variant>) -> Option<&'static str> {
    let is_start = |sfen: &str| Position::from_sfen(start.rules().clone(), sfen).is_ok_and(|named| named == *start);
    handicaps().find(|handicap| handicap.sfen.is_some_and(is_start)).map(|handicap| handicap.name)
}

/// Writes the facts of the roster under KIF's keys, and then the record's other tags.
fn write_tags(text: &mut String, record: &Record, side_names: [&str; 2]) {
    let mut write = |key: &str, value: &str| {
        if !value.trim().is_empty() {
            *text += &format!("{key}：{}\n", printable(value).trim());
        }
    };
    for fact in Fact::ALL {
        let Some(value) = record.tag(&[fact.kif_key()]).or(fact.of(record)) else { continue };
        match (fact, Day::of(value)) {
            (Fact::FirstPlayer, _) => write(side_names[Side::First.index()], value),
            (Fact::SecondPlayer, _) => write(side_names[Side::Second.index()], value),
            // A date that is in KIF's form already, or has a time, stays as it is.
            (Fact::Date, Some(day)) if !value.contains(['/', ':']) => write(fact.kif_key(), &day.written_with('/')),
            (Fact::Event | Fact::Site | Fact::Date | Fact::Round, _) => write(fact.kif_key(), value),
        }
    }
    let is_told_elsewhere =
        |key: &str| Fact::is_key(key) || is_written_anew(key) || key.eq_ignore_ascii_case(TERMINATION);
    for (key, value) in &record.tags {
        let key: String = key.chars().filter(|&c| c.is_alphanumeric() || c == '_').collect();
        if is_only_a_tag(&key) && !is_told_elsewhere(&key) {
            write(&key, value);
        }
    }
}

/// Whether a line with this key would not look like a move, a variation, a summary or a part of a diagram.
fn is_only_a_tag(key: &str) -> bool {
    let is_reserved = ["同", "変化", "まで", "手数"].iter().any(|word| key.starts_with(word)) || key.ends_with('駒');
    key.starts_with(char::is_alphabetic) && !is_reserved
}

/// Writes each move with its number and its comments. A `+` says that a variation stands in for it.
fn write_moves(text: &mut String, branch: &Branch) {
    for (number, written) in (branch.first_number..).zip(&branch.moves) {
        let fork = if written.has_variations() { " +" } else { "" };
        *text += &format!("{number:4} {}{fork}\n", written.text);
        write_comments(text, &written.comments);
    }
}

fn write_comments(text: &mut String, comments: &[String]) {
    for comment in comments {
        *text += &format!("*{comment}\n");
    }
}

/// Writes the word that ends the main line, and the summary, as far as the record tells how the game ended.
fn write_ending(text: &mut String, record: &Record, replay: &Replay, side_names: [&str; 2]) {
    let plies = replay.line.length();
    // KIF has no words for a split point.
    let results = [GameResult::Win(Side::First), GameResult::Win(Side::Second), GameResult::Draw];
    let result = results.into_iter().find(|result| Some(result.to_string()) == replay.recorded);
    let finish = recorded_finish(record, &replay.line, result).or_else(|| likeliest_finish(&replay.line, result?));
    if let Some(finish) = finish {
        *text += &format!("{:4} {}\n", plies + 1, finish.kif_word());
    }
    if let Some(GameResult::Win(winner)) = result {
        *text += &format!("まで{plies}手で{}の勝ち\n", side_names[winner.index()]);
    } else if let Some(finish) = finish {
        *text += &format!("まで{plies}手で{}\n", finish.kif_word());
    }
}

/// The finish that a record gives, if at the end of its main line that agrees with the result.
fn recorded_finish(record: &Record, line: &Line, result: Option<GameResult>) -> Option<Finish> {
    let said = record.finish.or_else(|| Finish::of_termination(record.tag(&[TERMINATION])?))?;
    // The record's own word may be for the other side, once a foul has been left out.
    let choices: &[Finish] = if said.is_foul() { &[Finish::LosesByFoul, Finish::WinsByFoul] } else { &[said] };
    choices.iter().copied().find(|finish| finish.result(line.position().turn()) == result)
}

/// The finish of a game that does not say how it came to its result.
///
/// `None` if the winner is to move and the rules do not give it the game, since KIF has no word for a side that resigns
/// when it is not to move.
fn likeliest_finish(line: &Line, result: GameResult) -> Option<Finish> {
    let GameResult::Win(winner) = result else {
        return Some(if line.is_repetition() { Finish::Repetition } else { Finish::Drawn });
    };
    let position = line.position();
    if winner != position.turn() {
        return Some(if position.count_moves() == 0 { Finish::IsMated } else { Finish::Resigns });
    }
    let is_by_the_rules = line.outcome().is_some_and(|outcome| outcome.result() == result);
    // A repetition is won by the side that was checked throughout, and such checks are a foul.
    let finish = if line.is_repetition() { Finish::WinsByFoul } else { Finish::WinsByDeclaration };
    is_by_the_rules.then_some(finish)
}
