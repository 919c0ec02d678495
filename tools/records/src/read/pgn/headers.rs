//! The lines that describe a game, in each format's manner.
//!
//! A *container* is a game of a `.wxf` file, from its line `FORMAT WXF` on. Its headers need no colon.

use crate::text::{narrow, narrowed, split_first};

/// The longest key of a `key: value` line.
const MAX_KEY_CHARS: usize = 16;
/// How far into a line its colon may stand. A key may be spread out by spaces, so that the colons line up.
const MAX_COLON_OFFSET: usize = 4 * MAX_KEY_CHARS;

/// What stands before a game's moves. A pair of texts is a key and its value.
pub(super) enum Header {
    /// `[Key "value"]`, once or more.
    Tags(Vec<(String, String)>),
    /// A line that begins as a tag does, and is none.
    BrokenTag,
    /// `FORMAT WXF`, which opens a `.wxf` file.
    Container,
    /// `key: value`, or in a container `KEY value`.
    Field(String, String),
}

impl Header {
    /// The header that begins a line, and what follows it there. Only tags can have anything after them.
    pub fn parse(line: &str) -> Option<(Self, &str)> {
        let first = narrow(line.chars().next()?);
        if first == '[' && line.contains(narrows_to('"')) {
            return Some(tags(line).unwrap_or((Self::BrokenTag, "")));
        }
        if !first.is_alphabetic() {
            return None;
        }
        let header = if opens_a_container(line) { Self::Container } else { field_with_colon(line)? };
        Some((header, ""))
    }

    /// Like [`Self::parse`], among the headers of a `.wxf` file, which need no colon.
    pub fn parse_in_container(line: &str) -> Option<(Self, &str)> {
        let (word, rest) = first_word(line);
        let is_key = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic());
        // `START` opens the moves, and is no key.
        if !is_key || word.eq_ignore_ascii_case("START") || opens_a_container(line) {
            return Self::parse(line);
        }
        // The key is written as PGN would have it: `RED` is `Red`.
        let key = if word.eq_ignore_ascii_case("FEN") {
            word.to_owned()
        } else {
            word[..1].to_uppercase() + &word[1..].to_lowercase()
        };
        let value = rest.split(';').next().unwrap_or_default();
        Some((Self::Field(key, value.trim().to_owned()), ""))
    }
}

/// Whether a text begins with a whole tag.
pub(super) fn begins_with_a_tag(text: &str) -> bool {
    matches!(Header::parse(text), Some((Header::Tags(_), _)))
}

fn opens_a_container(line: &str) -> bool {
    let (word, rest) = first_word(line);
    word.eq_ignore_ascii_case("FORMAT") && rest.trim().eq_ignore_ascii_case("WXF")
}

/// What a line has before its first white space, and after it.
fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

/// Reads a line `key: value`.
fn field_with_colon(line: &str) -> Option<Header> {
    let (offset, colon) = line.char_indices().take(MAX_COLON_OFFSET).find(|(_, c)| [':', '：'].contains(c))?;
    let key: String = line[..offset].chars().filter(|c| !c.is_whitespace()).collect();
    let value = &line[offset + colon.len_utf8()..];
    let is_key = key.chars().count() <= MAX_KEY_CHARS && key.chars().all(char::is_alphabetic);
    // A move may end in `:e5`, but a FEN may begin so too.
    let is_move = matches!(value.as_bytes(), [b'a'..=b'p', b'1'..=b'9', ..]) && !key.eq_ignore_ascii_case("FEN");
    (is_key && !is_move).then(|| Header::Field(key, value.trim().to_owned()))
}

/// The tags that begin a line, and the moves after them. `None` if one of them is broken.
fn tags(mut line: &str) -> Option<(Header, &str)> {
    let after_last_quote = line.rsplit(narrows_to('"')).next().map_or(0, str::len);
    let mut tags = Vec::new();
    while let Some(tag) = line.strip_prefix(narrows_to('[')) {
        let (key, quoted) = tag.split_at(tag.find(narrows_to('"'))?);
        let (value, rest) = quoted_value(quoted, after_last_quote)?;
        tags.push((narrowed(key.trim()), value));
        line = rest.trim_start();
    }
    let is_only_a_comment = line.starts_with(';');
    Some((Header::Tags(tags), if is_only_a_comment { "" } else { line }))
}

/// Reads a tag from its first quote on, as in `"value"]`. Returns its value, and the text after its bracket.
///
/// Many programs escape nothing, so only the quote before the bracket ends the value. For the same reason the line's
/// last quote, which `after_last_quote` bytes follow, is never an escaped one: `[Site "C:\"]`.
fn quoted_value(text: &str, after_last_quote: usize) -> Option<(String, &str)> {
    let (opening, inside) = split_first(text)?;
    // Between plain quotes, a curly one is only text.
    let has_plain_quotes = opening == '"' && inside.contains('"');
    let is_quote = |c: char| if has_plain_quotes { c == '"' } else { narrow(c) == '"' };
    let mut value = String::new();
    let mut characters = inside.chars();
    loop {
        let character = characters.next()?;
        let rest = characters.as_str();
        if character == '\\' && rest.starts_with(['"', '\\']) && rest.len() > after_last_quote + 1 {
            value.push(characters.next()?);
        } else if is_quote(character)
            && let Some(after_bracket) = rest.trim_start().strip_prefix(narrows_to(']'))
        {
            return Some((value, after_bracket));
        } else {
            value.push(character);
        }
    }
}

/// A pattern for a character in any of the forms in which it may be typed.
fn narrows_to(plain: char) -> impl Fn(char) -> bool {
    move |c| narrow(c) == plain
}
