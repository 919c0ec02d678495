//! The way out of a finding: in words for the author, and as data for an editor.

use crate::Span;

/// A change that ends a finding. It says what is meant, and leaves blanks and line ends to whoever makes the change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Write this text in place of the span. Either may be empty.
    Write(Span, String),
    /// Put a comma before this word.
    Comma(Span),
    /// Put a `{` at this place.
    OpenBlock(Span),
    /// Put a `}` at this place.
    CloseBlock(Span),
    /// Delete this statement.
    DeleteStatement(Span),
    /// Delete this clause, and the comma before it.
    DeleteClause(Span),
    /// Add these statements at the end of the file.
    Append(&'static [&'static str]),
    /// Write the line `format 2`, and delete any `in format 1`.
    SecondFormat,
}

/// A finding's help. Any text converts into one that has no replacement.
pub struct Help {
    pub(crate) text: String,
    /// What the help says to write at the finding's place, if it says so.
    pub(crate) replacement: Option<String>,
    pub(crate) is_question: bool,
}

impl Help {
    pub(crate) fn replacing(text: impl Into<String>, replacement: impl Into<String>) -> Self {
        Self { text: text.into(), replacement: Some(replacement.into()), is_question: false }
    }

    /// The help "did you mean `x`?", which offers to write that.
    pub(crate) fn guessing(meant: &str) -> Self {
        Self { text: format!("did you mean `{meant}`?"), replacement: Some(meant.to_owned()), is_question: true }
    }
}

impl<T: Into<String>> From<T> for Help {
    fn from(text: T) -> Self {
        Self { text: text.into(), replacement: None, is_question: false }
    }
}
