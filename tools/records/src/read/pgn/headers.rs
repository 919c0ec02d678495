//! The lines that describe a game, in each format's manner.

use crate::Record;
use crate::text::{narrow, narrowed};

const RESULT_KEYS: [&str; 5] = ["Result", "대국결과", "结果", "結果", "比赛结果"];

/// The longest key of a `key: value` line.
const MAX_KEY_CHARS: usize = 16;

pub(super) enum Header {
    /// `[Key "value"]`, once or more.
    Tags(Result<Vec<(String, String)>, &'static str>),
    /// `FORMAT WXF`.
    Container(String),
    /// `key: value`, or in a container `KEY value`.
    Field(String, String),
}

impl Header {
    /// The header that begins a line, and what follows it there.
    pub fn parse(line: &str, is_in_container: bool) -> Option<(Self, &str)> {
        let first = narrow(line.chars().next()?);
        if first == '[' && line.contains(|c| narrow(c) == '"') {
            return Some(match tags(line) {
                Some((tags, rest)) => (Self::Tags(Ok(tags)), rest),
                None => (Self::Tags(Err("a tag is written [Key \"value\"]")), ""),
            });
        }
        if !first.is_alphabetic() {
            return None;
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if word.eq_ignore_ascii_case("FORMAT") && rest.trim().eq_ignore_ascii_case("WXF") {
            return Some((Self::Container("WXF".to_owned()), ""));
        }
        if is_in_container && word.chars().all(|c| c.is_ascii_alphabetic()) && !word.eq_ignore_ascii_case("START") {
            let key = if word.eq_ignore_ascii_case("FEN") {
                word.to_owned()
            } else {
                word[..1].to_uppercase() + &word[1..].to_lowercase()
            };
            return Some((Self::Field(key, rest.split(';').next().unwrap_or_default().trim().to_owned()), ""));
        }
        // A key may be spread out by spaces.
        let (colon, sign) = line.char_indices().take(4 * MAX_KEY_CHARS).find(|(_, c)| [':', '：'].contains(c))?;
        let (key, value) = (&line[..colon], &line[colon + sign.len_utf8()..]);
        let key: String = key.chars().filter(|c| !c.is_whitespace()).collect();
        // A move may end in `:e5`.
        let is_square = matches!(value.as_bytes(), [b'a'..=b'p', b'1'..=b'9', ..]) && !key.eq_ignore_ascii_case("FEN");
        let is_key = key.chars().count() <= MAX_KEY_CHARS && key.chars().all(char::is_alphabetic);
        (is_key && !is_square).then(|| (Self::Field(key, value.trim().to_owned()), ""))
    }
}

/// The tags that begin a line, and the moves or the comment after them.
fn tags(mut line: &str) -> Option<(Vec<(String, String)>, &str)> {
    let is = |mark: char| move |c: char| narrow(c) == mark;
    let (mut tags, after_last_quote) = (Vec::new(), line.rsplit(is('"')).next().map_or(0, str::len));
    while let Some(rest) = line.strip_prefix(is('[')) {
        let (key, after_key) = rest.split_at(rest.find(is('"'))?);
        let rest = after_key.strip_prefix(is('"'))?;
        // Between plain quotes, a curly one is only text.
        let is_plain = after_key.starts_with('"') && rest.contains('"');
        let is_quote = |c: char| if is_plain { c == '"' } else { is('"')(c) };
        let (mut value, mut chars) = (String::new(), rest.chars());
        let end = |rest| str::trim_start(rest).strip_prefix(is(']'));
        line = loop {
            match chars.next()? {
                // Many programs escape nothing, so only the quote before the bracket ends the value.
                '\\' if chars.as_str().starts_with(['"', '\\']) && chars.as_str().len() > after_last_quote + 1 => {
                    value.extend(chars.next())
                }
                c if is_quote(c) && end(chars.as_str()).is_some() => break end(chars.as_str())?.trim_start(),
                c => value.push(c),
            }
        };
        tags.push((narrowed(key.trim()), value));
    }
    Some((tags, if line.starts_with(';') { "" } else { line }))
}

/// The results that a tag and the end of the moves give: `1-0`, `0-1`, `1/2-1/2` or a split point.
pub(crate) fn recorded_results(record: &Record) -> impl Iterator<Item = &str> {
    let tagged = record.tag(&RESULT_KEYS).and_then(result);
    [tagged, record.ending.as_deref()].into_iter().flatten().filter(|&result| result != "*")
}

/// A result in PGN's form, from that or from Chinese or Korean words.
fn result(written: &str) -> Option<&str> {
    let text = narrowed(written);
    if let Some(result) = usual_result(&text).or(split_result(written)) {
        return Some(result);
    }
    if text.contains("무승부") || text.eq_ignore_ascii_case("draw") {
        return Some("1/2-1/2");
    }
    // One clause may tell why, as in 黑方超时，红胜. The side that wins or loses is the first of the verb's own clause.
    let mut said = text.split([',', ';', '。', '、', '(', ')']).filter_map(|clause| {
        let (has_won, has_lost) = (clause.contains(['胜', '勝', '승']), clause.contains(['负', '負', '패']));
        let side = clause.chars().find(|c| "红紅초楚黑한漢".contains(*c)).filter(|_| has_won || has_lost)?;
        Some(if "红紅초楚".contains(side) == has_won { "1-0" } else { "0-1" })
    });
    match said.next() {
        Some(first) => said.all(|other| other == first).then_some(first),
        None => text.contains('和').then_some("1/2-1/2"),
    }
}

pub(super) fn plain_result(text: &str) -> Option<&str> {
    usual_result(text).or(split_result(text))
}

/// Two shares that add up to a point, such as `3/4-1/4`.
fn split_result(text: &str) -> Option<&str> {
    let share = |text: &str| {
        text.split_once('/').and_then(|(parts, whole)| Some((parts.parse::<u8>().ok()?, whole.parse::<u8>().ok()?)))
    };
    let (first, second) = text.split_once('-')?;
    let ((first, whole), (second, same)) = share(first).zip(share(second))?;
    (whole == same && first.checked_add(second) == Some(whole)).then_some(text)
}

fn usual_result(text: &str) -> Option<&'static str> {
    match text {
        "1-0" | "1:0" | "红胜" | "紅勝" | "红先胜" | "紅先勝" => Some("1-0"),
        "0-1" | "0:1" | "黑胜" | "黑勝" | "红先负" | "紅先負" => Some("0-1"),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "和棋" | "和局" | "红先和" | "紅先和" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}
