//! Characters that differ only in how they were typed.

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

pub(crate) fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}

/// Splits off the digits at the start.
pub(crate) fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// A number in full-width digits.
pub(crate) fn widened(number: usize) -> String {
    let wide = |digit: char| char::from_u32(u32::from(digit) - u32::from('0') + u32::from('０'));
    number.to_string().chars().filter_map(wide).collect()
}

const JAPANESE_DIGITS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];
const JAPANESE_TEN: &str = "十";

/// A number from 1 to 99 in kanji: `十八`.
pub(crate) fn japanese_numeral(number: u8) -> String {
    let (tens, units) = (usize::from(number / 10 % 10), usize::from(number % 10));
    match tens {
        0 => JAPANESE_DIGITS[units].to_owned(),
        1 => [JAPANESE_TEN, JAPANESE_DIGITS[units]].concat(),
        _ => [JAPANESE_DIGITS[tens], JAPANESE_TEN, JAPANESE_DIGITS[units]].concat(),
    }
}

/// Reads such a numeral, or digits.
pub(crate) fn japanese_number(text: &str) -> Option<u8> {
    narrowed(text).parse().ok().or_else(|| (1..100).find(|&number| japanese_numeral(number) == text))
}
