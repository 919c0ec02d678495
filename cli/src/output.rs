//! Standard output and standard error, and the kind of failure that is a finding.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};

use qigen_rules_dsl::{Report, Severity};
pub use qigen_stdio::{line, print};

/// The error of a command that ran, and found something. It gives exit status 1, where any other error gives 2.
#[derive(Debug)]
pub enum Found {
    /// The command's output has said it all.
    Printed,
    /// This message is still to be printed.
    Message(String),
}

impl Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Printed => Ok(()),
            Self::Message(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Found {}

/// Writes the lines in which a file differs from what it should hold, as a unified diff.
pub fn changes(path: &str, old: &str, new: &str) -> io::Result<()> {
    print(similar::TextDiff::from_lines(old, new).unified_diff().header(path, path))
}

/// Writes a line to standard error. A failure is ignored, since there is nowhere left to report it.
pub fn note(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// Writes a report's findings of the wanted severities to standard error.
pub fn diagnostics(report: &Report, wanted: impl Fn(Severity) -> bool) {
    for diagnostic in report.diagnostics.iter().filter(|diagnostic| wanted(diagnostic.severity)) {
        note(format_args!("{}\n", report.render(diagnostic, has_colour(&io::stderr()))));
    }
}

/// Whether text for this stream may have colours. Output that goes to a file or a pipe never has.
pub fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && anstyle_query::term_supports_color() && !anstyle_query::no_color()
}

/// A number with its noun: `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
