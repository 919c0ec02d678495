//! An annotator's marks on a move or a position: `!?`, `$14`, `±`.

use std::fmt;

/// A mark. PGN calls these annotation glyphs, and gives each a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// One of the six that PGN lets a move end with.
    Suffix(&'static str),
    /// By its number in the PGN standard, or in common use beyond it.
    Numbered(u8),
}

/// The marks that a move may end with, in the order of their numbers, from 1.
const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The other marks that have a sign: each number, with the forms of its sign. Each is narrow.
const SIGNS: [(u8, &[&str]); 27] = [
    (3, &["‼"]),
    (4, &["⁇"]),
    (5, &["⁉"]),
    (6, &["⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞", "~"]),
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+"]),
    (16, &["±", "+/-"]),
    (17, &["∓", "-/+"]),
    (18, &["+-"]),
    (19, &["-+"]),
    (20, &["++-", "+--"]),
    (21, &["-++", "--+"]),
    (22, &["⨀", "ʘ"]),
    (26, &["○"]),
    (32, &["⟳", "↻"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["⯹", "=/∞", "=∞", "∞="]),
    (132, &["⇆", "⇄"]),
    (138, &["⨁", "⊕"]),
    (140, &["∆", "Δ"]),
    (142, &["⌓"]),
    (145, &["RR"]),
    (146, &["N", "TN"]),
];

impl Mark {
    /// The mark that a whole word is, if it is one.
    pub fn of_word(word: &str) -> Option<Self> {
        if let Some(suffix) = SUFFIXES.into_iter().find(|&suffix| suffix == word) {
            return Some(Self::Suffix(suffix));
        }
        if let Some(number) = word.strip_prefix('$') {
            return number.parse().ok().map(Self::Numbered);
        }
        let &(number, _) = SIGNS.iter().find(|(_, forms)| forms.contains(&word))?;
        Some(Self::Numbered(number))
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

    /// A word without the longest mark that ends it, and that mark.
    fn at_end_of(word: &str) -> Option<(&str, Self)> {
        /// The longest is one such as `$146`.
        const MAX_MARK_CHARS: usize = 4;
        // A mark in letters, such as `N`, must stand apart.
        if word.ends_with(|c: char| c.is_ascii_alphanumeric()) && !word.contains('$') {
            return None;
        }
        // So must a sign that could be a part of the move, such as that of a promotion or a double check.
        let may_be_joined = |end: &str| !matches!(end, "=" | "=+" | "~") && !end.starts_with("++");
        let mut longest = None;
        for (start, _) in word.char_indices().rev().take(MAX_MARK_CHARS) {
            let (rest, end) = word.split_at(start);
            if may_be_joined(end)
                && let Some(mark) = Self::of_word(end)
            {
                longest = Some((rest, mark));
            }
        }
        longest
    }

    /// The mark's number in PGN.
    pub fn number(self) -> u8 {
        match self {
            Self::Suffix(suffix) => {
                SUFFIXES.iter().position(|&other| other == suffix).map_or(0, |index| index as u8 + 1)
            }
            Self::Numbered(number) => number,
        }
    }
}

/// Writes the mark as a word of its own: `$14`.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.number())
    }
}
