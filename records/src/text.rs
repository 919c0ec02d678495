//! Characters that differ only in how they were typed.

/// The plain form of a full-width, curly or compatibility character.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '×' => 'x',
        // Korean encodings have a second code for a character that is read in two ways, such as 車.
        '\u{f900}'..='\u{faff}' => {
            let mut plain = c;
            unicode_normalization::char::decompose_canonical(c, |part| plain = part);
            plain
        }
        _ => qigen_runtime::internal::narrow(c),
    }
}

pub(crate) fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}

/// The text with a space for each character that could steer a terminal, or end a line.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), " ")
}

/// Splits off the digits at the start.
pub(crate) fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
