//! Why a call failed.

use std::fmt;

use qigen_loader::Diagnostic;
use qigen_runtime::{FenError, MoveError, SetupError};

/// Why a call failed. It is written as a message for people, whose wording may change.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    diagnostics: Vec<Diagnostic>,
}

/// What was at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There are no such rules, or they have errors.
    Rules,
    /// A position was refused.
    Position,
    /// A move cannot be read, or is not legal.
    Move,
    /// A game record cannot be replayed.
    Record,
    /// The input could not be read.
    Input,
    /// Some other argument makes no sense, such as the name of a notation.
    Argument,
    /// The rules make the call too much work.
    Limit,
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), diagnostics: Vec::new() }
    }

    /// An error whose message lists these findings, a line for each.
    #[doc(hidden)]
    pub fn from_diagnostics(kind: ErrorKind, diagnostics: Vec<Diagnostic>) -> Self {
        let lines: Vec<String> = diagnostics.iter().map(ToString::to_string).collect();
        Self { kind, message: lines.join("\n"), diagnostics }
    }

    /// What was at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Each finding of an error in rules, with its place. Other errors have none.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// An error is written as `Display` writes it, since this is what `unwrap` and a `main` that fails print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<qigen_loader::Error> for Error {
    fn from(error: qigen_loader::Error) -> Self {
        // To quote the lines at fault takes more code than a page should download for it.
        if cfg!(target_family = "wasm") {
            return Self::from_diagnostics(ErrorKind::Rules, error.diagnostics().to_vec());
        }
        let message = error.to_string().trim_end().to_owned();
        Self { kind: ErrorKind::Rules, message, diagnostics: error.diagnostics().to_vec() }
    }
}

impl From<FenError> for Error {
    fn from(error: FenError) -> Self {
        Self::new(ErrorKind::Position, error.to_string())
    }
}

impl From<SetupError> for Error {
    fn from(error: SetupError) -> Self {
        Self::new(ErrorKind::Position, error.to_string())
    }
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Self {
        Self::new(ErrorKind::Move, error.to_string())
    }
}
