//! The words of the notations that have one style, arranged for reading.
//!
//! A text has no spaces between its fields, so a reader takes the longest word that the text begins with. All words are
//! kept narrow, and so must the text be: see [`crate::text`].

use std::collections::HashSet;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{KindSet, Notation, Sign, Style};
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use crate::text::narrowed;

/// The words of one or more notations of the same style.
pub(crate) struct Lexicon {
    pub style: Style,
    /// The names of those notations.
    pub notations: Vec<String>,
    pub pieces: Words<KindSet>,
    /// The kinds whose letter may be left out, as a pawn's is.
    pub unnamed: KindSet,
    /// The numerals, each with its number from 1.
    pub numbers: Words<usize>,
    pub sides: Words<Side>,
    /// The words of each other sign.
    signs: Vec<(Sign, Words<()>)>,
}

/// Words with their meanings, the longest first.
pub(crate) struct Words<T>(Vec<Word<T>>);

struct Word<T> {
    /// The first character of `text`, by which most words are passed over quickly.
    initial: char,
    text: String,
    meaning: T,
}

/// In which case a word is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    AsWritten,
    AlsoLower,
}

impl<T: Copy> Words<T> {
    /// Of several meanings of a word, the first counts. An empty word is left out.
    fn new<'a>(meanings: impl IntoIterator<Item = (&'a String, T)>, case: Case) -> Self {
        let mut words = Vec::new();
        for (text, meaning) in meanings {
            let text = narrowed(text);
            let Some(initial) = text.chars().next() else { continue };
            if case == Case::AlsoLower {
                words.push(Word { initial: initial.to_ascii_lowercase(), text: text.to_ascii_lowercase(), meaning });
            }
            words.push(Word { initial, text, meaning });
        }
        words.order_by(|a, b| b.text.len().cmp(&a.text.len()).then_with(|| a.text.cmp(&b.text)));
        words.dedup_by(|a, b| a.text == b.text);
        Self(words)
    }

    /// The meaning of the longest word that begins a text, and what follows it.
    pub fn strip<'a>(&self, text: &'a str) -> Option<(T, &'a str)> {
        let initial = text.chars().next()?;
        let mut words = self.0.iter().filter(|word| word.initial == initial);
        words.find_map(|word| Some((word.meaning, text.strip_prefix(word.text.as_str())?)))
    }

    /// Like [`Self::strip`], for a word that may be missing. What follows is then the whole text.
    pub fn strip_optional<'a>(&self, text: &'a str) -> (Option<T>, &'a str) {
        optional(self.strip(text), text)
    }

    /// The meaning of a text that is one word and no more.
    pub fn meaning_of(&self, text: &str) -> Option<T> {
        let (meaning, rest) = self.strip(text)?;
        rest.is_empty().then_some(meaning)
    }
}

impl Lexicon {
    /// The lexicons of a style, in the order in which a text is tried.
    ///
    /// Its notations share one, so that a text may mix them. But a form of SAN that has one word for several pieces
    /// gets its own, or that word would be ambiguous in the others too.
    pub fn all(model: &Model, style: Style) -> Vec<Self> {
        let notations = model.notations.iter().filter(|notation| notation.style == style);
        let (loose, exact): (Vec<&Notation>, Vec<&Notation>) =
            notations.partition(|notation| style == Style::San && lumps_pieces(model, notation));
        let mut lexicons = Vec::new();
        if !exact.is_empty() {
            lexicons.push(Self::new(model, style, &exact));
        }
        for notation in loose {
            lexicons.push(Self::new(model, style, &[notation]));
        }
        lexicons
    }

    fn new(model: &Model, style: Style, notations: &[&Notation]) -> Self {
        // In SAN a small letter is a file, and so cannot be a piece.
        let piece_case = if style == Style::San { Case::AsWritten } else { Case::AlsoLower };
        // A notation may give a kind no word, and a pawn's `P` may be left out in any notation.
        let is_unnamed = |&kind: &Kind| {
            word_lists(notations, Sign::Piece(kind)).any(Vec::is_empty) || model.pieces[kind.index()].letter() == "P"
        };
        let numbers = word_lists(notations, Sign::Numbers).flat_map(|words| words.iter().zip(1..));
        let side_lists = word_lists(notations, Sign::Sides).zip(Side::BOTH.into_iter().cycle());
        let sides = side_lists.flat_map(|(words, side)| words.iter().map(move |word| (word, side)));
        let words_of_sign = |&(_, sign): &(&str, Sign)| {
            (sign, Words::new(word_lists(notations, sign).flatten().map(|word| (word, ())), Case::AsWritten))
        };
        Self {
            style,
            notations: notations.iter().map(|notation| notation.name.clone()).collect(),
            pieces: piece_words(model, notations, piece_case),
            unnamed: model.kinds().filter(is_unnamed).collect(),
            numbers: Words::new(numbers, Case::AsWritten),
            sides: Words::new(sides, Case::AsWritten),
            signs: Sign::WORDS.iter().map(words_of_sign).collect(),
        }
    }

    /// What follows a word for this sign, or `None` if the text begins with no such word.
    pub fn after<'a>(&self, sign: Sign, text: &'a str) -> Option<&'a str> {
        let (_, words) = self.signs.iter().find(|(other, _)| *other == sign)?;
        let ((), rest) = words.strip(text)?;
        Some(rest)
    }

    /// The first of these signs that has a word which begins a text, and what follows that word.
    pub fn strip_sign<'a>(&self, signs: &[Sign], text: &'a str) -> Option<(Sign, &'a str)> {
        signs.iter().find_map(|&sign| Some((sign, self.after(sign, text)?)))
    }

    /// The kinds that a text such as `=Q` at its start says a piece becomes, and what follows.
    pub fn strip_promotion<'a>(&self, text: &'a str) -> Option<(KindSet, &'a str)> {
        self.pieces.strip(self.after(Sign::Becomes, text)?)
    }
}

/// The lists of words that some notations have for a sign. They come in pairs: the first side's, and the second's.
fn word_lists<'a>(notations: &'a [&'a Notation], sign: Sign) -> impl Iterator<Item = &'a Vec<String>> {
    let entries = notations.iter().flat_map(|notation| &notation.words);
    entries.filter(move |(other, _)| *other == sign).flat_map(|(_, by_side)| by_side)
}

/// The words for pieces: those of the notations, and each piece's own letters and glyphs.
///
/// A word that some piece is written with means only the pieces that are written with it, and not those for which it is
/// merely read. So the written words come first, since a word's first meaning counts.
fn piece_words(model: &Model, notations: &[&Notation], case: Case) -> Words<KindSet> {
    let mut written: Vec<(&String, Kind)> = Vec::new();
    let mut read: Vec<(&String, Kind)> = Vec::new();
    for kind in model.kinds() {
        let piece = &model.pieces[kind.index()];
        let lists = || word_lists(notations, Sign::Piece(kind));
        written.extend(lists().filter_map(|words| Some((words.first()?, kind))));
        read.extend(lists().flatten().chain(&piece.letters).chain(&piece.glyphs).map(|word| (word, kind)));
    }
    let mut meanings = Vec::new();
    for tier in [written, read] {
        for &(word, _) in &tier {
            let kinds = tier.iter().filter(|(other, _)| *other == word).map(|&(_, kind)| kind).collect();
            meanings.push((word, kinds));
        }
    }
    Words::new(meanings, case)
}

/// Whether a notation writes two kinds of piece alike.
fn lumps_pieces(model: &Model, notation: &Notation) -> bool {
    let mut words = model.kinds().filter_map(|kind| notation.word(Sign::Piece(kind), Side::First));
    let mut seen = HashSet::new();
    words.any(|word| !seen.insert(word))
}

/// Makes a field optional: what was `found` at the start of `text` with the rest, or else nothing with the whole text.
pub(super) fn optional<'a, T>(found: Option<(T, &'a str)>, text: &'a str) -> (Option<T>, &'a str) {
    found.map_or((None, text), |(meaning, rest)| (Some(meaning), rest))
}
