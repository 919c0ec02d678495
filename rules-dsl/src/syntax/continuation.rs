//! Whether a statement goes on in the next line. The parser and the formatter must agree on that.
//!
//! The language has no sign for continuing a line. A statement goes on in three cases:
//!
//! ```text
//! walk: step forward,      zone wing = (file a      zone wing = file a
//!   quiet                    | file h)                | file h
//! ```
//!
//! The line ends unfinished, or a bracket is still open, or the next line leads with an operator.

/// The tokens that leave a line unfinished if they end it. A test holds the words against the grammar's operators.
const UNFINISHED: [&str; 33] = [
    ",", ":", "->", "..", "|", "&", "+", "-", "*", "=", "!=", "<", "<=", ">", ">=", "'s", "’s", "and", "or", "not",
    "no", "on", "of", "for", "attacks", "sees", "enemy", "any", "was", "this", "then", "like", "to",
];
/// The pairs of tokens that do likewise. The second alone does not, because it may be a name.
const UNFINISHED_PAIRS: [[&str; 2]; 10] = [
    ["seen", "from"],
    ["pinned", "by"],
    ["shuttles", "by"],
    ["plies", "without"],
    ["always", "chasing"],
    ["actively", "chasing"],
    [",", "if"],
    [":", "if"],
    [")", "if"],
    ["royal", "if"],
];
/// The operators that join a line to the one before, when it begins with them.
const LEADING_OPERATORS: [&str; 5] = ["|", "&", "->", "and", "or"];

/// What the lines of a statement so far leave open.
#[derive(Clone, Copy, Debug, Default)]
pub struct Continuation {
    /// How many round brackets are open.
    brackets: usize,
    /// Whether the last line ends in something that more must follow.
    is_unfinished: bool,
}

impl Continuation {
    /// Takes in one more line, as its tokens without any comment.
    pub fn read(&mut self, code: &[&str]) {
        for &token in code {
            match token {
                "(" => self.brackets += 1,
                ")" => self.brackets = self.brackets.saturating_sub(1),
                // A bracket that was never closed must not swallow the statements after a brace.
                "{" | "}" => self.brackets = 0,
                _ => {}
            }
        }
        self.is_unfinished = ends_unfinished(code);
    }

    /// Whether the statement takes a line of these tokens as its next. The parser overrules that for a line that
    /// plainly begins a statement of its own.
    pub fn takes(self, code: &[&str]) -> bool {
        self.is_unfinished || self.brackets > 0 || code.first().is_some_and(|first| LEADING_OPERATORS.contains(first))
    }
}

fn ends_unfinished(code: &[&str]) -> bool {
    // As in `number bonus = 2 if`.
    let ends_in_a_case = matches!(code, [.., number, "if"] if number.starts_with(|c: char| c.is_ascii_digit()));
    ends_in_a_case
        || code.last().is_some_and(|last| UNFINISHED.contains(last))
        || UNFINISHED_PAIRS.iter().any(|pair| code.ends_with(pair))
}

#[cfg(test)]
mod tests {
    use crate::syntax::{all_keywords, first_words};

    #[test]
    fn the_words_are_the_grammar_s() {
        let is_word = |token: &&str| token.starts_with(char::is_alphabetic);
        let mut unfinished: Vec<&str> = super::UNFINISHED.into_iter().filter(is_word).collect();
        // `pinned` and `always` count only as the first of a pair, and `to` is reserved although it is no operator.
        let operators = first_words::OPERATOR.split(' ').filter(|word| !matches!(*word, "pinned" | "always"));
        let mut expected: Vec<&str> = operators.chain(["to"]).collect();
        unfinished.sort_unstable();
        expected.sort_unstable();
        assert_eq!(unfinished, expected);

        let keywords = all_keywords();
        for word in super::UNFINISHED_PAIRS.into_iter().flatten().chain(super::LEADING_OPERATORS).filter(is_word) {
            assert!(keywords.iter().any(|keyword| keyword == word), "{word}");
        }
    }

    /// A line that ended in a name could not be told from one that goes on.
    #[test]
    fn no_word_that_leaves_a_line_unfinished_may_be_a_name() {
        for word in super::UNFINISHED.into_iter().filter(|word| word.starts_with(char::is_alphabetic)) {
            let text = format!("variant sample\nboard 2x2 squares\nstart \"K1/2\"\npiece king K\nzone {word} = a1");
            let (model, _) = crate::load(&crate::Library::default(), &crate::Source::Text("sample.rules".into(), text));
            assert!(model.is_none(), "{word}");
        }
    }
}
