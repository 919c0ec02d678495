//! The way out of a finding: in words for the author, and as data for an editor.

use crate::Span;

/// A change that ends a finding. It says what is meant, and leaves blanks and line ends to whoever makes the change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// This text in place of that one. Either may be empty.
    Write(Span, String),
    /// A comma before this word.
    Comma(Span),
    /// A `{` at this place.
    OpenBlock(Span),
    /// A `}` at this place.
    CloseBlock(Span),
    /// Without this statement.
    DeleteStatement(Span),
    /// Without this clause, and the comma before it.
    DeleteClause(Span),
    /// More statements, at the end of the file.
    Append(&'static [&'static str]),
    /// The line `format 2`, and no `in format 1`.
    SecondFormat,
}

/// A finding's help. Any text is one.
pub struct Help {
    pub(crate) text: String,
    /// What it says to write at the finding's place, if it does.
    pub(crate) replacement: Option<String>,
}

impl Help {
    pub(crate) fn replacing(text: impl Into<String>, replacement: impl Into<String>) -> Self {
        Self { text: text.into(), replacement: Some(replacement.into()) }
    }
}

impl<T: Into<String>> From<T> for Help {
    fn from(text: T) -> Self {
        Self { text: text.into(), replacement: None }
    }
}
