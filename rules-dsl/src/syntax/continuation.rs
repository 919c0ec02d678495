//! Whether a statement goes on in the next line. The parser and the formatter must agree on that.

/// The marks and words after which something must follow. A test holds the words against the grammar's operators.
const ASKING: [&str; 33] = [
    ",", ":", "->", "..", "|", "&", "+", "-", "*", "=", "!=", "<", "<=", ">", ">=", "'s", "’s", "and", "or", "not",
    "no", "on", "of", "for", "attacks", "sees", "enemy", "any", "was", "this", "then", "like", "to",
];
/// Those that ask for more only after one of the first words. Elsewhere they may be names.
const ASKING_PAIRS: [[&str; 2]; 10] = [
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
const JOINING: [&str; 5] = ["|", "&", "->", "and", "or"];

/// What the lines of a statement so far leave open.
#[derive(Clone, Copy, Debug, Default)]
pub struct Continuation {
    brackets: usize,
    asks_for_more: bool,
}

impl Continuation {
    /// Takes in the code of one more line.
    pub fn read(&mut self, code: &[&str]) {
        for &token in code {
            match token {
                "(" => self.brackets += 1,
                ")" => self.brackets = self.brackets.saturating_sub(1),
                "{" | "}" => self.brackets = 0,
                _ => {}
            }
        }
        self.asks_for_more = code.last().is_some_and(|last| ASKING.contains(last))
            || ASKING_PAIRS.iter().any(|pair| code.ends_with(pair))
            || matches!(code, [.., number, "if"] if number.starts_with(|c: char| c.is_ascii_digit()));
    }

    /// Whether a line with this code belongs to the statement, unless it plainly begins one of its own.
    pub fn takes(self, code: &[&str]) -> bool {
        self.asks_for_more || self.brackets > 0 || code.first().is_some_and(|first| JOINING.contains(first))
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::{first_words, keywords};

    #[test]
    fn the_words_are_the_grammar_s() {
        let is_word = |token: &&str| token.starts_with(char::is_alphabetic);
        let mut asking: Vec<&str> = super::ASKING.into_iter().filter(is_word).collect();
        // `pinned` and `always` ask as the first of a pair, and `to` is reserved although it is no operator.
        let operators = first_words::OPERATOR.split(' ').filter(|word| !matches!(*word, "pinned" | "always"));
        let mut expected: Vec<&str> = operators.chain(["to"]).collect();
        asking.sort_unstable();
        expected.sort_unstable();
        assert_eq!(asking, expected);

        let keywords = keywords().0;
        for word in super::ASKING_PAIRS.into_iter().flatten().chain(super::JOINING).filter(is_word) {
            assert!(keywords.iter().any(|keyword| keyword == word), "{word}");
        }
    }

    /// A line that ended in a name could not be told from one that goes on.
    #[test]
    fn no_word_that_always_asks_for_more_may_be_a_name() {
        for word in super::ASKING.into_iter().filter(|word| word.starts_with(char::is_alphabetic)) {
            let text = format!("variant sample\nboard 2x2 squares\nstart \"K1/2\"\npiece king K\nzone {word} = a1");
            let (model, _) = crate::load(&crate::Library::default(), &crate::Source::Text("sample.rules".into(), text));
            assert!(model.is_none(), "{word}");
        }
    }
}
