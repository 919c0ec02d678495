//! Text from people and for them: folding what keyboards give, and quoting it safely in messages and pages.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

use std::borrow::Cow;

/// How far the full-width form of an ASCII character is from it in Unicode.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// The plain form of what a Chinese keyboard or a word processor gives.
#[inline]
pub fn narrow(c: char) -> char {
    match c {
        // The full-width forms of ASCII, which stand in its order.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET).unwrap_or(c),
        // The no-break and ideographic spaces, and two of no width.
        '\u{a0}' | '\u{3000}' | '\u{200b}' | '\u{feff}' => ' ',
        // The hyphens, the dashes and the minus sign.
        '‐'..='―' | '−' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        _ => c,
    }
}

/// A text with each character made [`narrow`]. An ASCII text is not copied.
#[inline]
pub fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().map(narrow).collect() }
}

/// A text as a message may quote it: its start, if it is long.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    const MAX_CHARS: usize = 60;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// The text with a space for each character that could steer a terminal, or end a line.
pub fn printable(text: &str) -> String {
    // The two ranges have the separators of lines and paragraphs, and the controls of the direction of writing.
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), " ")
}

/// The items as a sentence lists them: `a, b and c`, if the conjunction is `and`.
pub fn enumeration(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// A sentence with its first letter in upper case.
pub fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Text that HTML and SVG show as it is, also in an attribute between double quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
