//! One game as its file has it, whatever the format: tags, and moves that are still words.

use std::fmt;
use std::ops::Range;

use encoding_rs::Encoding;

use crate::Numbering;
use crate::finish::Finish;
use crate::marks::Mark;
use crate::start::Layout;

/// The most bytes of tags, moves and comments in one record.
pub(crate) const MAX_RECORD_BYTES: usize = 1 << 22;

/// One game of a file, before any rules have been put to it.
#[derive(Default)]
pub struct Record {
    /// The line of the file on which the record begins, from 1.
    pub line: usize,
    pub format: Format,
    /// Each key with its value, in the file's order.
    pub tags: Vec<(String, String)>,
    /// Why the record cannot be read, if it cannot.
    pub fault: Option<Fault>,
    /// What is wrong with the record's form, without spoiling it.
    pub(crate) warnings: Vec<Fault>,
    /// The encoding that its file was read in, unless that is ASCII or no text.
    pub(crate) encoding: Option<&'static Encoding>,
    /// A start position that is drawn, or given piece by piece.
    pub(crate) layout: Option<Layout>,
    /// How its squares are numbered, if the format leaves no choice.
    pub(crate) numbering: Option<Numbering>,
    /// Its moves, marks, comments and variations, in PGN's order.
    pub(crate) items: Vec<Item>,
    /// The result that follows its moves, in PGN's form.
    pub(crate) ending: Option<String>,
    /// Why its main line stops, if it says so.
    pub(crate) finish: Option<Finish>,
    /// All its words and comments, which the items point into.
    pub(crate) text: String,
    /// How many bytes of its file it has taken.
    size: usize,
}

/// The formats that have a reader of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// PGN and all that is like it: `.gib`, `.wxf`, plain text, and the `position` lines of UCI.
    #[default]
    Pgn,
    /// Moves in USI's form, in a `position` line or a bare list.
    Usi,
    /// KIF and KI2.
    Kif,
    Csa,
    Xqf,
    DhtmlXq,
}

/// What is wrong, and where.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The line of the file, from 1.
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// A part of a record's moves. A range is one of the record's `text`.
pub(crate) enum Item {
    /// A word that should be a move, and the line of the file that has it. It is narrow, and has no number before it.
    Word(Range<usize>, usize),
    Mark(Mark),
    Comment(Range<usize>),
    /// The start of a variation, which stands in for the move before it, as in PGN.
    Open,
    /// The end of the innermost variation.
    Close,
}

impl Format {
    /// The name of a format that serves one game, by which the table of names knows that game.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Pgn => None,
            Self::Usi => Some("USI"),
            Self::Kif => Some("KIF"),
            Self::Csa => Some("CSA"),
            Self::Xqf => Some("XQF"),
            Self::DhtmlXq => Some("DhtmlXQ"),
        }
    }
}

impl Record {
    pub(crate) fn new(format: Format, line: usize) -> Self {
        Self { format, line, ..Self::default() }
    }

    /// The record, with the encoding that its file was read in.
    pub(crate) fn decoded_from(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// The value of the first tag that has one of these keys, in any case, and a value other than `?` or none.
    pub fn tag(&self, keys: &[&str]) -> Option<&str> {
        let is_wanted = |key: &str| keys.iter().any(|wanted| key.eq_ignore_ascii_case(wanted));
        let mut values = self.tags.iter().filter(|(key, _)| is_wanted(key)).map(|(_, value)| value.trim());
        values.find(|value| !matches!(*value, "" | "?"))
    }

    /// The texts that may name the record's game, the most telling first, apart from a `Variant` tag.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        [self.tag(&["Game"]), self.tag(&[crate::start::HANDICAP]), self.format.name()].into_iter().flatten()
    }

    /// The first word that should be a move.
    pub(crate) fn first_word(&self) -> Option<&str> {
        self.items.iter().find_map(|item| match item {
            Item::Word(word, _) => Some(&self.text[word.clone()]),
            Item::Mark(_) | Item::Comment(_) | Item::Open | Item::Close => None,
        })
    }

    /// Adds a tag, unless its value is empty.
    pub(crate) fn add_tag(&mut self, key: &str, value: &str) {
        if !value.trim().is_empty() {
            self.tags.push((key.to_owned(), value.trim().to_owned()));
        }
    }

    /// Adds a word or a comment to the record's text, and returns where it stands there.
    pub(crate) fn keep(&mut self, text: &str) -> Range<usize> {
        let start = self.text.len();
        self.text.push_str(text);
        start..self.text.len()
    }

    /// Adds a word that may be a move. It must be narrow.
    pub(crate) fn add_word(&mut self, word: &str, line: usize) {
        let word = self.keep(word);
        self.items.push(Item::Word(word, line));
    }

    pub(crate) fn add_comment(&mut self, comment: &str) {
        let comment = self.keep(comment);
        self.items.push(Item::Comment(comment));
    }

    /// Counts some more of the file's bytes for this record. Returns `false`, and gives it a fault, once it is too
    /// large.
    pub(crate) fn grow(&mut self, bytes: usize) -> bool {
        self.size += bytes;
        if self.size > MAX_RECORD_BYTES {
            self.fail(self.line, format!("a game has at most {} MiB", MAX_RECORD_BYTES >> 20));
        }
        self.size <= MAX_RECORD_BYTES
    }

    pub(crate) fn warn(&mut self, line: usize, cause: String) {
        self.warnings.push(Fault { line, cause });
    }

    /// Marks the record as unreadable. Only its first fault is kept, since later ones mostly follow from that.
    pub(crate) fn fail(&mut self, line: usize, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| Fault { line, cause: cause.into() });
    }
}
