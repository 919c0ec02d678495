//! An annotator's marks on a move or a position: `!?`, `$14`, `±`.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// One of the six that PGN lets a move end with.
    Suffix(&'static str),
    /// By its number in the PGN standard, or in common use beyond it.
    Numbered(u8),
}

/// In the order of their numbers, from 1.
const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The other marks that have a sign, with spaces between its forms. Each is narrow.
const SIGNS: [(u8, &str); 27] = [
    (3, "‼"),
    (4, "⁇"),
    (5, "⁉"),
    (6, "⁈"),
    (7, "□"),
    (10, "="),
    (13, "∞ ~"),
    (14, "⩲ += +/="),
    (15, "⩱ =+ =/+"),
    (16, "± +/-"),
    (17, "∓ -/+"),
    (18, "+-"),
    (19, "-+"),
    (20, "++- +--"),
    (21, "-++ --+"),
    (22, "⨀ ʘ"),
    (26, "○"),
    (32, "⟳ ↻"),
    (36, "↑"),
    (40, "→"),
    (44, "⯹ =/∞ =∞ ∞="),
    (132, "⇆ ⇄"),
    (138, "⨁ ⊕"),
    (140, "∆ Δ"),
    (142, "⌓"),
    (145, "RR"),
    (146, "N TN"),
];

impl Mark {
    /// The mark that a whole word is.
    pub fn of_word(word: &str) -> Option<Self> {
        let suffix = SUFFIXES.into_iter().find(|&suffix| suffix == word).map(Self::Suffix);
        let numbered = || word.strip_prefix('$')?.parse().ok();
        let signed = || SIGNS.iter().find(|(_, forms)| forms.split(' ').any(|form| form == word)).map(|sign| sign.0);
        suffix.or_else(|| numbered().or_else(signed).map(Self::Numbered))
    }

    /// A word without the marks that are joined to its end, and those in their order.
    pub fn split_off(mut word: &str) -> (&str, Vec<Self>) {
        let mut marks = Vec::new();
        while let Some((rest, mark)) = Self::at_end_of(word) {
            word = rest;
            marks.push(mark);
        }
        marks.reverse();
        (word, marks)
    }

    /// The longest mark that ends a word. A sign that a move could end with must stand apart.
    fn at_end_of(word: &str) -> Option<(&str, Self)> {
        const LONGEST_CHARS: usize = 4;
        if word.ends_with(|c: char| c.is_ascii_alphanumeric()) && !word.contains('$') {
            return None;
        }
        let may_be_joined = |end: &str| end != "=" && end != "=+" && end != "~" && !end.starts_with("++");
        let ends = word.char_indices().rev().take(LONGEST_CHARS).map(|(start, _)| word.split_at(start));
        let marks =
            ends.filter(|(_, end)| may_be_joined(end)).filter_map(|(rest, end)| Some((rest, Self::of_word(end)?)));
        marks.last()
    }

    pub fn number(self) -> u8 {
        match self {
            Self::Suffix(suffix) => (1..).zip(SUFFIXES).find(|&(_, other)| other == suffix).map_or(0, |found| found.0),
            Self::Numbered(number) => number,
        }
    }
}

/// As a word of its own.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.number())
    }
}
