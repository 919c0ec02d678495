//! The error for an expression that is not of the sort that its place needs.

use super::scope::Meaning;
use super::words::BuiltinWord;
use super::{Resolved, Resolver, cost};
use crate::ast::{Body, Expr};

/// What the place of an expression needs.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'w> {
    Zone,
    Direction,
    Condition,
    Number,
    Piece,
    Side,
    /// Something narrower than any sort of name, such as a fixed zone. The words are for the message alone.
    Special(&'w str),
}

impl<'w> Wanted<'w> {
    /// A zone that does not depend on the position.
    pub const FIXED_ZONE: Self = Self::Special("a fixed zone");

    fn noun(self) -> &'w str {
        match self {
            Self::Zone => "a zone",
            Self::Direction => "a direction",
            Self::Condition => "a condition",
            Self::Number => "a number",
            Self::Piece => "a piece",
            Self::Side => "a side",
            Self::Special(noun) => noun,
        }
    }

    /// Whether a name with this meaning is of the wanted sort.
    fn is_sort_of(self, meaning: Meaning) -> bool {
        let body = if let Meaning::Definition(definition) = meaning { Some(&definition.body) } else { None };
        let word = if let Meaning::Builtin(word) = meaning { Some(word) } else { None };
        match self {
            Self::Zone => matches!(body, Some(Body::Zone(_))) || matches!(word, Some(BuiltinWord::Zone(_))),
            Self::Direction => {
                matches!(body, Some(Body::Direction(_))) || matches!(word, Some(BuiltinWord::Direction(_)))
            }
            Self::Condition => {
                matches!(body, Some(Body::Condition(_))) || matches!(word, Some(BuiltinWord::Condition(_)))
            }
            Self::Number => matches!(body, Some(Body::Number(_))),
            Self::Piece => matches!(meaning, Meaning::Kind(_)),
            Self::Side => matches!(meaning, Meaning::Side(_)),
            Self::Special(_) => false,
        }
    }
}

impl Resolver<'_> {
    /// Fails because `expr` is not what its place needs. The help offers the `examples`.
    pub(super) fn mismatch<T>(&mut self, expr: &Expr, wanted: Wanted, examples: &str) -> Resolved<T> {
        self.spend(expr.span, cost::of_quoting(expr.span))?;
        let text = self.report.sources.quote(expr.span);
        let noun = wanted.noun();
        // A name of the right sort may still not do, and "expected a number, but `n` is a number" would not help.
        let message = match self.meaning_of(expr)? {
            Some(meaning) if !wanted.is_sort_of(meaning) => {
                format!("expected {noun}, but `{text}` is {}", meaning.noun())
            }
            Some(_) | None => format!("expected {noun}, found `{text}`"),
        };
        self.fail("wrong-sort", expr.span, message, format!("write {noun} here, such as {examples}"))
    }
}
