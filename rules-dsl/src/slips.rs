//! Which known word a misspelt one was meant to be.

use qigen_sort::Order;
use qigen_text::narrow;

use crate::Help;

/// How many candidates have their true distance measured, which takes the product of the two lengths.
const FINALISTS: usize = 8;
/// More than any name has.
const MAX_CHARS: usize = 128;

/// The candidate that `word` is most likely a slip for. The work grows only with the candidates' total length.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: Vec<char> = plain(word).chars().take(MAX_CHARS).collect();
    let tolerance = word.len().div_ceil(3).min(word.len().saturating_sub(1));
    let spelt = |candidate: &str| candidate.to_lowercase().chars().take(2 * MAX_CHARS).collect::<Vec<char>>();

    let mut finalists: Vec<((usize, usize), usize, &str)> = Vec::new();
    for (order, candidate) in candidates.into_iter().enumerate() {
        let letters = spelt(candidate);
        let least = least_distance(&word, &letters);
        if least <= tolerance {
            finalists.push(((least, most_distance(&word, &letters)), order, candidate));
        }
    }
    finalists.order_by_key(|&((least, most), order, _)| (least + most, order));
    finalists.truncate(FINALISTS);

    let word = String::from_iter(word);
    let measured = finalists.into_iter().map(|(_, order, candidate)| {
        (strsim::osa_distance(&word, &String::from_iter(spelt(candidate))), order, candidate)
    });
    measured.filter(|&(distance, ..)| distance <= tolerance).min().map(|(.., candidate)| candidate)
}

/// Each character that one word has and the other lacks takes an edit.
fn least_distance(a: &[char], b: &[char]) -> usize {
    const BUCKETS: usize = 64;
    let mut surplus = [0_isize; BUCKETS];
    a.iter().for_each(|&c| surplus[c as usize % BUCKETS] += 1);
    b.iter().for_each(|&c| surplus[c as usize % BUCKETS] -= 1);
    let only_in_a: usize = surplus.iter().map(|&count| count.max(0).unsigned_abs()).sum();
    let only_in_b: usize = surplus.iter().map(|&count| count.min(0).unsigned_abs()).sum();
    only_in_a.max(only_in_b)
}

/// The edits that replace all between the words' common start and their common end.
fn most_distance(a: &[char], b: &[char]) -> usize {
    let start = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(x, y)| x == y).count();
    a.len().max(b.len()) - start - end
}

/// "did you mean `x`?", or else `otherwise`.
pub(crate) fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> Help {
    nearest(word, candidates).map_or_else(|| otherwise.into(), |name| correction(word, name))
}

/// The help for a slip, which names its cause if it is one of typing alone.
pub(crate) fn correction(word: &str, meant: &str) -> Help {
    let text = if plain(word) != plain(meant) {
        format!("did you mean `{meant}`?")
    } else if word.chars().any(|c| narrow(c) != c) {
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
