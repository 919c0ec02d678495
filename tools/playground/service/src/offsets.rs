//! Places in the editor's text. Rust counts bytes, and JavaScript the units of UTF-16.

use std::ops::Range;

use serde_json::{Value, json};

/// A range of bytes, as JavaScript counts it.
pub(crate) fn range(text: &str, bytes: Range<usize>) -> [usize; 2] {
    let units = |end: usize| text.char_indices().take_while(|&(at, _)| at < end).map(|(_, c)| c.len_utf16()).sum();
    [units(bytes.start), units(bytes.end)]
}

/// The byte at an offset of JavaScript's. One inside a character counts as its start, and one past the text as its end.
pub(crate) fn byte(text: &str, offset: usize) -> usize {
    let mut units = 0;
    for (at, c) in text.char_indices() {
        units += c.len_utf16();
        if units > offset {
            return at;
        }
    }
    text.len()
}

/// A change, in the form that the editor takes.
pub(crate) fn change(text: &str, bytes: Range<usize>, insert: &str) -> Value {
    let [from, to] = range(text, bytes);
    json!({ "from": from, "to": to, "insert": insert })
}
