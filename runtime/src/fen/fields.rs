//! Taking a FEN's fields off its text.

use std::borrow::Cow;

use super::lists::SEPARATOR;
use qigen_text::narrow;

/// The bytes from which a text may still have the board in it.
const LONG_FIELD: usize = 32;

/// The text with each character in its narrow form, and with a space for any other white space.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    // Without an early way out, the optimiser looks at many bytes at once.
    let is_printable = text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
    match is_printable {
        true => Cow::Borrowed(text),
        false => text.chars().map(|c| if c.is_whitespace() { ' ' } else { narrow(c) }).collect(),
    }
}

/// The fields after the board that have places of their own, which leaves out the lists of marks.
#[derive(Clone)]
pub(super) struct Fields<'a> {
    /// The next of them.
    ahead: Option<&'a str>,
    rest: Words<'a>,
    /// False if the text has no list at all, which spares a look into each field.
    may_have_lists: bool,
}

/// The parts of a text between spaces.
#[derive(Clone)]
pub(super) struct Words<'a>(pub &'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_ascii_start();
        // Only the board is long enough for a search by words of memory to pay.
        let end = if text.len() > LONG_FIELD { text.find(' ') } else { text.bytes().position(|byte| byte == b' ') };
        let word;
        (word, self.0) = text.split_at(end.unwrap_or(text.len()));
        (!word.is_empty()).then_some(word)
    }
}

impl<'a> Fields<'a> {
    pub fn new(rest: Words<'a>) -> Self {
        let mut fields = Self { ahead: None, may_have_lists: rest.0.as_bytes().contains(&(SEPARATOR as u8)), rest };
        fields.next();
        fields
    }

    pub fn may_have_lists(&self) -> bool {
        self.may_have_lists
    }

    /// Takes the third field or the fourth, unless that has been left out, and gives it unless it is `-`.
    #[inline]
    pub fn next_marks(&mut self) -> Option<&'a str> {
        self.next_if(|text| !text.starts_with(|c: char| c.is_ascii_digit())).filter(|&text| text != "-")
    }

    pub fn next_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        if self.ahead.is_some_and(is_wanted) { self.next() } else { None }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let following =
            if self.may_have_lists { self.rest.find(|word| !word.contains(SEPARATOR)) } else { self.rest.next() };
        std::mem::replace(&mut self.ahead, following)
    }
}
