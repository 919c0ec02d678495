//! One line on each of the language's own words.

/// Lines of `WORDS: MEANING`, where several words or phrases are parted by commas. A test holds it against the grammar.
const GLOSSARY: &str = include_str!("glossary.txt");

/// What a word or a phrase means. A phrase that has no line of its own is told by its first word.
///
/// It is `None` for a word that is not the language's.
pub(crate) fn meaning(phrase: &str) -> Option<&'static str> {
    let find = |wanted: &str| entries().find(|&(words, _)| words == wanted).map(|(_, meaning)| meaning);
    find(phrase).or_else(|| find(phrase.split(' ').next()?))
}

/// Each word or phrase with its meaning.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = GLOSSARY.lines().filter_map(|line| line.split_once(": "));
    lines.flat_map(|(keys, meaning)| keys.split(", ").map(move |key| (key, meaning)))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use qigen_rules_dsl::{builtins, syntax};

    #[test]
    fn it_has_just_the_words_of_the_language() {
        let keywords = syntax::all_keywords();
        let known: BTreeSet<&str> =
            keywords.iter().map(String::as_str).chain(builtins().map(|builtin| builtin.word)).collect();
        let single: BTreeSet<&str> = super::entries().map(|(key, _)| key).filter(|key| !key.contains(' ')).collect();
        let unmatched = Vec::from_iter(known.symmetric_difference(&single));
        assert!(unmatched.is_empty(), "add these to tools/assist/src/glossary.txt, or take them out: {unmatched:?}");
        assert!(super::entries().flat_map(|(key, _)| key.split(' ')).all(|word| known.contains(word)));
    }
}
