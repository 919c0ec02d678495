//! The word lists of the TextMate grammar come from the language's own. To rewrite them, run the tests with
//! `INSTA_UPDATE=always`.

use std::collections::BTreeSet;
use std::{env, fs};

use qigen_rules_dsl::builtin_names;
use qigen_rules_dsl::syntax::{keywords, probing};
use serde_json::Value;

const GRAMMAR: &str = "../editors/vscode/syntaxes/qigen.tmLanguage.json";
/// A hyphen within a word does not end it.
const WORD: &str = r"\w+(?:-\w+)*";
const WORD_END: &str = r"(?!-?\w)";

/// A regular expression for any of the words, with each once and in order.
fn alternation<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(BTreeSet::from_iter(words)).join("|")
}

#[test]
fn the_textmate_grammar_has_the_language_s_words() {
    let (all, statements) = keywords();
    let declaring = alternation(statements.into_iter().filter(|keyword| probing::declares(keyword)));
    let patterns = [
        ("declaration", format!(r"^({declaring})\s+({WORD})")),
        ("builtin", format!("(?:{}){WORD_END}", alternation(builtin_names()))),
        ("keyword", format!("(?:{}){WORD_END}", alternation(all.iter().map(String::as_str)))),
    ];
    let old = fs::read_to_string(GRAMMAR).unwrap();
    let grammar: Value = serde_json::from_str(&old).unwrap();
    // Only the texts are replaced, which leaves the file as its formatter has laid it out.
    let mut new = old.clone();
    for (name, pattern) in patterns {
        new = new.replace(&grammar["repository"][name]["match"].to_string(), &Value::from(pattern).to_string());
    }
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        return fs::write(GRAMMAR, new).unwrap();
    }
    assert_eq!(old, new);
}
