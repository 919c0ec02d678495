//! Taking a FEN's fields off its text.

use std::borrow::Cow;

use qigen_text::narrow;

/// What stands between a mark's name and its squares, in a list such as `frozen:e4d5`.
pub(super) const LIST_SEPARATOR: char = ':';
/// If more bytes of a FEN are left than this, its board is most likely still to be read.
const LONG_FIELD: usize = 32;

/// The text with each character in its narrow form, and with a space for any other white space.
pub(super) fn plain_text(text: &str) -> Cow<'_, str> {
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
    /// The field that `next` will return, which is taken early so that `next_if` can look at it.
    ahead: Option<&'a str>,
    rest: Words<'a>,
    /// False if the text has no list at all, which spares a look into each field.
    may_have_lists: bool,
}

/// The parts of a text between spaces.
#[derive(Clone)]
pub(super) struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// The words of a FEN that is [`plain_text`]. It may have been pasted with the quotes around it.
    pub fn of(fen: &'a str) -> Self {
        Self(fen.trim_ascii().trim_matches('"'))
    }
}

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
    /// The fields among the words that follow the board.
    pub fn new(rest: Words<'a>) -> Self {
        let may_have_lists = rest.0.as_bytes().contains(&(LIST_SEPARATOR as u8));
        let mut fields = Self { ahead: None, rest, may_have_lists };
        // This fills `ahead`.
        fields.next();
        fields
    }

    pub fn may_have_lists(&self) -> bool {
        self.may_have_lists
    }

    /// Takes the third field or the fourth, and returns it. It is `None` if the field is `-`, or has been left out, as
    /// a number in its place shows.
    #[inline]
    pub fn next_marks(&mut self) -> Option<&'a str> {
        self.next_if(|text| !text.starts_with(|c: char| c.is_ascii_digit())).filter(|&text| text != "-")
    }

    /// Takes the next field only if it is wanted.
    pub fn next_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        if self.ahead.is_some_and(is_wanted) { self.next() } else { None }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let following =
            if self.may_have_lists { self.rest.find(|word| !word.contains(LIST_SEPARATOR)) } else { self.rest.next() };
        std::mem::replace(&mut self.ahead, following)
    }
}
