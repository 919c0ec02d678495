//! Whether a statement goes on in the next line. The parser and the formatter must agree on that.

/// The marks and words after which something must follow.
const ASKING: [&str; 35] = [
    ",", ":", "->", "..", "|", "&", "+", "-", "*", "=", "!=", "<", "<=", ">", ">=", "'s", "’s", "and", "or", "not",
    "no", "on", "of", "for", "attacks", "sees", "enemy", "any", "was", "this", "then", "like", "to", "if", "chasing",
];
/// Those that ask for more only after one of the first words.
const ASKING_PAIRS: [[&str; 2]; 3] = [["pinned", "by"], ["shuttles", "by"], ["plies", "without"]];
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
            || ASKING_PAIRS.iter().any(|pair| code.ends_with(pair));
    }

    /// Whether a line with this code belongs to the statement, unless it plainly begins one of its own.
    pub fn takes(self, code: &[&str]) -> bool {
        self.asks_for_more || self.brackets > 0 || code.first().is_some_and(|first| JOINING.contains(first))
    }
}
