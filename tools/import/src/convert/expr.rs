//! Expressions of the rule language, as text that knows where it needs brackets.

use std::fmt;

/// A zone without a square, which stands for the pieces of a type that the game lacks.
pub(super) const NOWHERE: &str = "(piece & empty)";

/// The directions to the eight squares around one.
pub(super) const RING: &str = "(orthogonal | diagonal)";

/// A zone or a direction.
#[derive(Clone, Default)]
pub(super) struct Expr {
    text: String,
    shape: Shape,
}

/// What an expression holds, at any depth. Brackets do not change it, so an expression may get more of them than it
/// needs, but never too few.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    /// No operator: `pawn`, `a1..c3`.
    #[default]
    Word,
    /// Only operators that may stand beside `&` without brackets: `rank 8`, `not pawn`.
    Phrase,
    /// `|` or `for`.
    Union,
}

impl Expr {
    pub fn word(text: &str) -> Self {
        Self { text: text.to_owned(), shape: Shape::Word }
    }

    /// An expression of several words, without `|` or `for`.
    pub fn phrase(text: String) -> Self {
        Self { text, shape: Shape::Phrase }
    }

    /// An expression of several words, which has `|` or `for` only if its `part` has.
    pub fn phrase_with(text: String, part: &Self) -> Self {
        Self { text, shape: part.shape.max(Shape::Phrase) }
    }

    /// Joins some expressions with `|`. The union of one is that one.
    pub fn union(parts: &[Self]) -> Self {
        let texts: Vec<&str> = parts.iter().map(Self::as_str).collect();
        let shape = if let [only] = parts { only.shape } else { Shape::Union };
        Self { text: texts.join(" | "), shape }
    }

    /// Returns the zone that is this one for a side, and empty for the other.
    pub fn only_for(&self, side_name: &str) -> Self {
        Self { text: format!("{} for {side_name}", self.factor()), shape: Shape::Union }
    }

    pub fn negated(&self) -> Self {
        Self::phrase_with(format!("not {}", self.factor()), self)
    }

    /// Returns the expression in a form that stays one beside any operator: in brackets, unless it is a word.
    pub fn operand(&self) -> Self {
        if self.shape == Shape::Word { self.clone() } else { self.bracketed() }
    }

    /// Returns the expression in a form that stays one beside `&`: in brackets if it is a union.
    pub fn factor(&self) -> Self {
        if self.shape == Shape::Union { self.bracketed() } else { self.clone() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    fn bracketed(&self) -> Self {
        Self { text: format!("({})", self.text), shape: self.shape }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Returns the condition that a move is made by one of these rules, in a form that stays one beside any operator.
pub(super) fn any_rule(names: &[String]) -> String {
    if let [only] = names { only.clone() } else { format!("({})", names.join(" or ")) }
}

/// Returns a text if a condition holds, and otherwise nothing.
pub(super) fn text_if(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}
