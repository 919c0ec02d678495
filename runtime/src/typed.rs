//! Characters that differ only in how they were typed.

use std::borrow::Cow;

/// The plain form of what a Chinese keyboard or a word processor gives.
pub fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '\u{a0}' | '\u{3000}' | '\u{200b}' | '\u{feff}' => ' ',
        '‐'..='―' | '−' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        _ => c,
    }
}

pub(crate) fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().map(narrow).collect() }
}

/// A text as a message may quote it: its start, if it is long.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    const MAX_CHARS: usize = 60;
    text.char_indices().nth(MAX_CHARS).map_or(Cow::Borrowed(text), |(end, _)| format!("{}…", &text[..end]).into())
}
