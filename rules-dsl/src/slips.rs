//! Which known word a misspelt one was meant to be.
//!
//! The distance between two words is the number of edits that turn one into the other: to insert, delete or replace a
//! character, or to swap two neighbours. Measuring it takes the product of their lengths, and a file may have very many
//! names. So each candidate first gets a lower and an upper bound, in linear time, and only the few with the best
//! bounds are measured.

use qigen_sort::Order;
use qigen_text::narrow;

use crate::Help;

/// How many candidates have their true distance measured, which takes the product of the two lengths.
const FINALISTS: usize = 8;
/// The most characters of a word that are compared, which is more than any name has.
const MAX_CHARS: usize = 128;
/// A word may have one edit for every so many characters, and still be taken for a slip.
const CHARS_PER_EDIT: usize = 3;

/// A candidate that may be near enough to the word.
struct Finalist<'a> {
    text: &'a str,
    /// The candidate's place among all of them. Of two that are equally near, the earlier wins.
    order: usize,
    /// The sum of the two bounds on its distance, by which the finalists are ranked.
    estimate: usize,
}

/// The candidate that `word` is most likely a slip for, if any is near enough. The work grows only with the candidates'
/// total length.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: Vec<char> = plain(word).chars().take(MAX_CHARS).collect();
    // At least one character must stay, or any short word would be a slip for any other.
    let tolerance = word.len().div_ceil(CHARS_PER_EDIT).min(word.len().saturating_sub(1));
    let spelt = |candidate: &str| candidate.to_lowercase().chars().take(2 * MAX_CHARS).collect::<Vec<char>>();

    let mut finalists: Vec<Finalist> = Vec::new();
    for (order, candidate) in candidates.into_iter().enumerate() {
        let letters = spelt(candidate);
        let least = least_distance(&word, &letters);
        if least <= tolerance {
            finalists.push(Finalist { text: candidate, order, estimate: least + most_distance(&word, &letters) });
        }
    }
    finalists.order_by_key(|finalist| (finalist.estimate, finalist.order));
    finalists.truncate(FINALISTS);

    let word = String::from_iter(word);
    let measured = finalists.into_iter().map(|Finalist { text, order, .. }| {
        (strsim::osa_distance(&word, &String::from_iter(spelt(text))), order, text)
    });
    measured.filter(|&(distance, ..)| distance <= tolerance).min().map(|(.., candidate)| candidate)
}

/// A lower bound on the distance: each character that one word has and the other lacks takes an edit.
///
/// Characters are counted in buckets. Two that share one can only make the bound lower, so it stays true.
fn least_distance(a: &[char], b: &[char]) -> usize {
    const BUCKETS: usize = 64;
    let mut surplus = [0_isize; BUCKETS];
    for &c in a {
        surplus[c as usize % BUCKETS] += 1;
    }
    for &c in b {
        surplus[c as usize % BUCKETS] -= 1;
    }
    let only_in_a: usize = surplus.iter().map(|&count| count.max(0).unsigned_abs()).sum();
    let only_in_b: usize = surplus.iter().map(|&count| count.min(0).unsigned_abs()).sum();
    only_in_a.max(only_in_b)
}

/// An upper bound on the distance: the edits that replace all between the words' common start and their common end.
fn most_distance(a: &[char], b: &[char]) -> usize {
    let start = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(x, y)| x == y).count();
    a.len().max(b.len()) - start - end
}

/// The help "did you mean `x`?" for the nearest candidate, or `otherwise` if none is near.
pub(crate) fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> Help {
    nearest(word, candidates).map_or_else(|| otherwise.into(), |name| correction(word, name))
}

/// The help for a slip, which names its cause if it is one of typing alone.
pub(crate) fn correction(word: &str, meant: &str) -> Help {
    if plain(word) != plain(meant) {
        return Help::guessing(meant);
    }
    let text = if word.chars().any(|c| narrow(c) != c) {
        format!("this has full-width characters: write `{meant}`")
    } else {
        format!("capitals make a difference: write `{meant}`")
    };
    Help::replacing(text, meant)
}

/// A word in narrow, small letters.
pub(crate) fn plain(word: &str) -> String {
    word.chars().map(narrow).flat_map(char::to_lowercase).collect()
}
