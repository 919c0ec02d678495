//! Characters that differ only in how they were typed, and numerals.
//!
//! A text is *narrow* if each of its characters is in its plain form: `７` is `7`, `（` is `(` and `×` is `x`. Words
//! are compared only when narrow, so no reader needs to know the other forms.

pub use qigen_text::printable;

/// The plain form of a full-width, curly or compatibility character.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '×' => 'x',
        // Korean encodings have a second code for a character that is read in two ways, such as 車. WebAssembly reads
        // no such file, and is spared the table.
        '\u{f900}'..='\u{faff}' if cfg!(not(target_family = "wasm")) => {
            let mut plain = c;
            unicode_normalization::char::decompose_canonical(c, |part| plain = part);
            plain
        }
        _ => qigen_text::narrow(c),
    }
}

/// A text with each character in its plain form.
pub(crate) fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}

/// A text's first character and the rest, or `None` if it is empty.
pub(crate) fn split_first(text: &str) -> Option<(char, &str)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    Some((first, characters.as_str()))
}

/// The ASCII digits that begin a text, which may be none, and the rest.
pub(crate) fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// A number in full-width digits.
pub(crate) fn wide_digits(number: usize) -> String {
    let wide = |digit: char| char::from_u32(u32::from(digit) - u32::from('0') + u32::from('０'));
    number.to_string().chars().filter_map(wide).collect()
}

const JAPANESE_DIGITS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];
const JAPANESE_TEN: &str = "十";

/// A number from 1 to 99 in kanji: `十八`.
pub(crate) fn japanese_numeral(number: u8) -> String {
    let tens = usize::from(number / 10 % 10);
    let units = usize::from(number % 10);
    match tens {
        0 => JAPANESE_DIGITS[units].to_owned(),
        1 => [JAPANESE_TEN, JAPANESE_DIGITS[units]].concat(),
        _ => [JAPANESE_DIGITS[tens], JAPANESE_TEN, JAPANESE_DIGITS[units]].concat(),
    }
}

/// Reads a number in kanji or in digits.
pub(crate) fn japanese_number(text: &str) -> Option<u8> {
    narrowed(text).parse().ok().or_else(|| (1..100).find(|&number| japanese_numeral(number) == text))
}
