//! Findings about a rule file, in types that hide the compiler's own.

use std::fmt;

use qigen_rules_dsl::Report;

/// How much a [`Diagnostic`] matters. It is written as `error`, `warning` or `note`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The game cannot be loaded.
    Error,
    /// The game is loaded, but may not be what its author meant.
    Warning,
    /// Something that is worth knowing, such as which of two files is the parent.
    Note,
}

/// One finding about a rule file. It is written as `FILE:LINE:COLUMN: MESSAGE`.
///
/// ```
/// use qigen_loader::{Loader, Severity};
///
/// let error = Loader::new().load_text("mine.rules", "variant mine extends xiangki").unwrap_err();
/// let found = &error.diagnostics()[0];
/// assert_eq!((found.severity(), found.code()), (Severity::Error, "unknown-parent"));
/// assert_eq!(found.to_string(), "mine.rules:1:22: there is no variant `xiangki`");
/// assert_eq!(found.help(), "did you mean `xiangqi`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    severity: Severity,
    code: &'static str,
    message: String,
    help: String,
    file: String,
    line: usize,
    column: usize,
}

impl Diagnostic {
    /// Each finding of a report, with its place as a line and a column.
    pub(crate) fn all_in(report: &Report) -> Vec<Self> {
        let convert = |found: &qigen_rules_dsl::Diagnostic| {
            let place = report.sources.locate(found.span);
            Self {
                severity: match found.severity {
                    qigen_rules_dsl::Severity::Error => Severity::Error,
                    qigen_rules_dsl::Severity::Warning => Severity::Warning,
                    qigen_rules_dsl::Severity::Note => Severity::Note,
                },
                code: found.code,
                message: found.message.clone(),
                help: found.help.clone(),
                file: place.path.to_owned(),
                line: place.line,
                column: place.column,
            }
        };
        report.diagnostics.iter().map(convert).collect()
    }

    /// A finding about a whole line of a file that is no rule file.
    #[doc(hidden)]
    pub fn about_line(severity: Severity, code: &'static str, message: String, file: &str, line: usize) -> Self {
        Self { severity, code, message, help: String::new(), file: file.to_owned(), line, column: 1 }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The sort of finding, for programs: `unknown-name`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// What was found, in English. The wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The way out, in English. The wording may change.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The file in which it was found, which may be a parent. For a game that was not found, it is what was asked for.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, counted from 1. A finding about a whole file stands at its start.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}
