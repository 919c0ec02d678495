//! The words of some notations that have one style.

use std::collections::HashSet;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{KindSet, Notation, Sign, Style};
use qigen_runtime::Side;
use qigen_sort::Order;

use crate::text::narrowed;

pub(crate) struct Lexicon {
    pub style: Style,
    /// The names of its notations.
    pub notations: Vec<String>,
    pub pieces: Words<KindSet>,
    /// The kinds whose letter may be left out.
    pub unnamed: KindSet,
    pub numbers: Words<usize>,
    pub sides: Words<Side>,
    signs: Vec<(Sign, Words<()>)>,
}

/// Words with their meanings, the longest first.
pub(crate) struct Words<T>(Vec<(char, String, T)>);

impl<T: Copy> Words<T> {
    /// Of several meanings of a word, the first counts.
    fn new<'a>(words: impl IntoIterator<Item = (&'a String, T)>, any_case: bool) -> Self {
        let forms = |(word, meaning): (&String, T)| {
            let word = narrowed(word);
            [any_case.then(|| word.to_ascii_lowercase()), Some(word)]
                .into_iter()
                .flatten()
                .filter_map(move |word| Some((word.chars().next()?, word, meaning)))
        };
        let mut words: Vec<_> = words.into_iter().flat_map(forms).collect();
        words.order_by(|a, b| b.1.len().cmp(&a.1.len()).then_with(|| a.1.cmp(&b.1)));
        words.dedup_by(|a, b| a.1 == b.1);
        Self(words)
    }

    /// The meaning of the word that begins a text, and what follows it.
    pub fn strip<'a>(&self, text: &'a str) -> Option<(T, &'a str)> {
        let first = text.chars().next()?;
        let mut words = self.0.iter().filter(|word| word.0 == first);
        words.find_map(|(_, word, meaning)| Some((*meaning, text.strip_prefix(word.as_str())?)))
    }
}

impl Lexicon {
    /// The lexicons of a style, in the order in which a text is tried.
    ///
    /// Its notations share one, so that a text may mix them. But a notation that has one word for several pieces gets its
    /// own, or that word would be ambiguous in the others too.
    pub fn all(model: &Model, style: Style) -> Vec<Self> {
        let notations = model.notations.iter().filter(|notation| notation.style == style);
        let (loose, exact): (Vec<&Notation>, Vec<&Notation>) =
            notations.partition(|notation| style == Style::San && lumps_pieces(model, notation));
        let groups = [exact].into_iter().chain(loose.into_iter().map(|notation| vec![notation]));
        groups.filter(|group| !group.is_empty()).map(|group| Self::new(model, style, &group)).collect()
    }

    fn new(model: &Model, style: Style, notations: &[&Notation]) -> Self {
        let entries: Vec<&(Sign, [Vec<String>; 2])> = notations.iter().flat_map(|notation| &notation.words).collect();
        let of = |sign: Sign| entries.iter().filter(move |entry| entry.0 == sign).flat_map(|entry| &entry.1);

        // A word that some piece is written with outranks one that is only read for another.
        let written =
            model.kinds().flat_map(|kind| of(Sign::Piece(kind)).filter_map(move |words| Some((words.first()?, kind))));
        let read = model.kinds().flat_map(|kind| {
            let piece = &model.pieces[kind.index()];
            of(Sign::Piece(kind)).flatten().chain(&piece.letters).chain(&piece.glyphs).map(move |word| (word, kind))
        });
        let pieces = [written.collect::<Vec<_>>(), read.collect()];
        let kinds = pieces.iter().flat_map(|tier| {
            tier.iter()
                .map(|&(word, _)| (word, tier.iter().filter(|other| other.0 == word).map(|other| other.1).collect()))
        });
        let unnamed = model
            .kinds()
            .filter(|&kind| of(Sign::Piece(kind)).any(Vec::is_empty) || model.pieces[kind.index()].letters[0] == "P");
        let sides =
            entries.iter().filter(|entry| entry.0 == Sign::Sides).flat_map(|entry| entry.1.iter().zip(Side::BOTH));
        Self {
            style,
            notations: notations.iter().map(|notation| notation.name.clone()).collect(),
            pieces: Words::new(kinds, style != Style::San),
            unnamed: unnamed.collect(),
            numbers: Words::new(of(Sign::Numbers).flat_map(|words| words.iter().zip(1..)), false),
            sides: Words::new(sides.flat_map(|(words, side)| words.iter().map(move |word| (word, side))), false),
            signs: Sign::WORDS
                .iter()
                .map(|&(_, sign)| (sign, Words::new(of(sign).flatten().map(|word| (word, ())), false)))
                .collect(),
        }
    }

    /// What follows a word for this sign.
    pub fn after<'a>(&self, sign: Sign, text: &'a str) -> Option<&'a str> {
        Some(self.signs.iter().find(|entry| entry.0 == sign)?.1.strip(text)?.1)
    }
}

/// Whether a notation writes two kinds of piece alike.
fn lumps_pieces(model: &Model, notation: &Notation) -> bool {
    let mut words = model.kinds().filter_map(|kind| notation.word(Sign::Piece(kind), Side::First));
    let mut seen = HashSet::new();
    words.any(|word| !seen.insert(word))
}

/// The meaning of a word that may be missing from the start of `text`, and what follows.
pub(super) fn optional<'a, T>(found: Option<(T, &'a str)>, text: &'a str) -> (Option<T>, &'a str) {
    found.map_or((None, text), |(meaning, rest)| (Some(meaning), rest))
}
