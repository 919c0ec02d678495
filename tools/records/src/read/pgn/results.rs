//! A game's result as a record gives it, in figures or in words. Each is turned into PGN's form.

use crate::Record;
use crate::text::narrowed;

const RESULT_KEYS: [&str; 5] = ["Result", "대국결과", "结果", "結果", "比赛结果"];

const FIRST_WINS: &str = "1-0";
const SECOND_WINS: &str = "0-1";
const DRAW: &str = "1/2-1/2";
const UNKNOWN: &str = "*";

/// The characters for each side in Chinese and in Korean: red or cho, and black or han.
const FIRST_SIDE: &str = "红紅초楚";
const SECOND_SIDE: &str = "黑한漢";
const WINS: [char; 3] = ['胜', '勝', '승'];
const LOSES: [char; 3] = ['负', '負', '패'];
const KOREAN_DRAW: &str = "무승부";
const CHINESE_DRAW: char = '和';

/// The results that a tag and the end of the moves give: `1-0`, `0-1`, `1/2-1/2` or a split point.
pub(crate) fn recorded_results(record: &Record) -> impl Iterator<Item = &str> {
    let tagged = record.tag(&RESULT_KEYS).and_then(result_of_tag);
    [tagged, record.ending.as_deref()].into_iter().flatten().filter(|&result| result != UNKNOWN)
}

/// The result that a narrow word is, as it may stand after the last move.
pub(super) fn plain_result(word: &str) -> Option<&str> {
    usual_result(word).or(split_result(word))
}

/// The result that a tag's value gives, which may be a sentence. `None` if it gives none, or contradicts itself.
fn result_of_tag(value: &str) -> Option<&str> {
    let text = narrowed(value);
    if let Some(result) = usual_result(&text).or(split_result(value)) {
        return Some(result);
    }
    // The Korean for a draw has the character for a win in it, so it is looked for first.
    if text.contains(KOREAN_DRAW) || text.eq_ignore_ascii_case("draw") {
        return Some(DRAW);
    }
    // One clause may tell why, as in 黑方超时，红胜, so each is read by itself.
    let mut results = text.split([',', ';', '。', '、', '(', ')']).filter_map(result_of_clause);
    match results.next() {
        Some(first) => results.all(|other| other == first).then_some(first),
        None => text.contains(CHINESE_DRAW).then_some(DRAW),
    }
}

/// The result of a clause that says of a side that it wins or loses. That side is the first that it names.
fn result_of_clause(clause: &str) -> Option<&'static str> {
    let has_won = clause.contains(WINS);
    if !has_won && !clause.contains(LOSES) {
        return None;
    }
    let subject = clause.chars().find(|&c| FIRST_SIDE.contains(c) || SECOND_SIDE.contains(c))?;
    Some(if FIRST_SIDE.contains(subject) == has_won { FIRST_WINS } else { SECOND_WINS })
}

/// The text itself, if it is two shares that add up to a point, such as `3/4-1/4`.
fn split_result(text: &str) -> Option<&str> {
    let (first, second) = text.split_once('-')?;
    let (first_parts, whole) = fraction(first)?;
    let (second_parts, second_whole) = fraction(second)?;
    (whole == second_whole && first_parts.checked_add(second_parts) == Some(whole)).then_some(text)
}

/// The two numbers of a text such as `3/4`.
fn fraction(text: &str) -> Option<(u8, u8)> {
    let (parts, whole) = text.split_once('/')?;
    Some((parts.parse().ok()?, whole.parse().ok()?))
}

/// The result of one of the set phrases.
fn usual_result(text: &str) -> Option<&'static str> {
    match text {
        "1-0" | "1:0" | "红胜" | "紅勝" | "红先胜" | "紅先勝" => Some(FIRST_WINS),
        "0-1" | "0:1" | "黑胜" | "黑勝" | "红先负" | "紅先負" => Some(SECOND_WINS),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "和棋" | "和局" | "红先和" | "紅先和" => Some(DRAW),
        "*" => Some(UNKNOWN),
        _ => None,
    }
}
