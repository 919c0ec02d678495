//! Characters that differ only in how they were typed.

pub use qigen_runtime::internal::printable;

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

/// Splits off the digits at the start.
pub(crate) fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
