//! Why a game was not loaded.

use std::fmt;

use qigen_rules_dsl::{Report, SourceFile, Sources, Span};

use crate::Diagnostic;

/// Why a game was not loaded. It is written as `qigen check` writes it, with the lines at fault.
#[derive(Clone)]
pub struct Error {
    report: Report,
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(report: Report) -> Self {
        Self { diagnostics: Diagnostic::all_in(&report), report }
    }

    /// An error about a name or a path for which there is no text to quote.
    pub(crate) fn without_text(path: String, code: &'static str, message: String, help: String) -> Self {
        let sources = Sources(vec![SourceFile { path, text: "".into(), on_disk: None }]);
        let error = qigen_rules_dsl::Diagnostic::error(code, Span::default(), message, help);
        Self::new(Report { sources, diagnostics: vec![error] })
    }

    /// All that was found, in the order of the files and their lines. At least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The compiler's own report, with the texts that its findings point into.
    #[doc(hidden)]
    pub fn report(&self) -> &Report {
        &self.report
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.report, f)
    }
}

/// An error is written as `Display` writes it, since this is what `unwrap` and a `main` that fails print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.report, f)
    }
}

impl std::error::Error for Error {}
