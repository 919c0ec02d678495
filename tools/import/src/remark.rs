//! The faults and notes that the importer reports.

/// Something to say about a line of the file: a fault, or a note.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// `None` if no line of the file is to blame, as for an option that a built-in parent has.
    pub line: Option<usize>,
    /// The option that the remark is about. It is empty for a remark on a whole section.
    pub option: String,
    pub cause: String,
}

impl Remark {
    /// Returns the line at which to report the remark, and the message.
    ///
    /// `section` is the name of the remark's section and the line of its heading, or `None` before the first section.
    pub fn line_and_message(&self, section: Option<(&str, usize)>) -> (usize, String) {
        let Self { line, option, cause } = self;
        let (heading, heading_line) = match section {
            Some((name, line)) => (format!("[{name}] "), line),
            None => (String::new(), 1),
        };
        let subject = if option.is_empty() {
            String::new()
        } else if line.is_some() {
            format!("{option}: ")
        } else {
            format!("{option}, which it inherits: ")
        };
        (line.unwrap_or(heading_line), format!("{heading}{subject}{cause}"))
    }
}

/// Returns the end of a message that suggests the `near` name, or nothing if no name is near.
pub(crate) fn did_you_mean(near: Option<&str>) -> String {
    near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}
