//! Reading a rule file with its ancestors into a report's sources.
//!
//! A file that cannot be read whole still becomes a source, with the text before its flaw, so that the error has a
//! place to point at.

use super::{Descent, Library, MAX_LINEAGE, Source};
use crate::ast::{self, Parent, Word};
use crate::source::{Flaw, MAX_FILE_BYTES, first_flaw};
use crate::{Diagnostic, ENCODING_HELP, Report, SourceFile, Sources, Span, decode, syntax};

impl Library {
    /// Adds a file to the report's sources, and parses it. `None` means that its text cannot be read whole.
    pub fn read(&self, source: &Source, report: &mut Report) -> Option<ast::File> {
        self.add_text(source, report).map(|file| syntax::parse(file, report))
    }

    /// Parses the one file in `sources`, its parent, and so on, and adds each ancestor to `sources`.
    ///
    /// `None` means that a file cannot be read or found, or that the line has no end. The report then says why.
    pub(crate) fn read_lineage(&self, sources: &mut Vec<Source>, report: &mut Report) -> Option<Vec<ast::File>> {
        let mut files = Vec::<ast::File>::new();
        loop {
            let child = &sources[files.len()];
            let file = self.read(child, report)?;
            let parent = file.header.as_ref().and_then(|header| header.parent.clone());
            files.push(file);
            let Some(parent) = parent else { return Some(files) };
            let found = match self.find_parent(&parent, child, report) {
                Ok(found) => found,
                Err(diagnostic) => {
                    report.add(*diagnostic);
                    return None;
                }
            };
            if sources.iter().any(|earlier| self.is_same(earlier, &found)) || sources.len() == MAX_LINEAGE {
                report.add(endless_descent(&files));
                return None;
            }
            sources.push(found);
        }
    }

    /// A file's parent, its parent, and so on, as far as they can be found.
    pub fn ancestors(&self, source: &Source) -> Vec<Source> {
        let mut sources = vec![source.clone()];
        self.read_lineage(&mut sources, &mut Report::default());
        sources.split_off(1)
    }

    /// One file's text and its parent, whatever errors the file has.
    pub fn descent(&self, source: &Source) -> (SourceFile, Descent) {
        let mut report = Report::default();
        let is_whole = self.add_text(source, &mut report).is_some();
        let file = report.sources.0[0].clone();
        if !is_whole {
            return (file, Descent::Unknown);
        }
        // Only the lines up to the header are parsed. An editor that searches many files would notice the rest.
        let lines = file.text.split_inclusive('\n');
        let before_header = lines.clone().take_while(|line| syntax::declared_name(line).is_none()).count();
        let opening: String = lines.take(before_header + 1).collect();
        report.sources = report.sources.with_first_text(&opening);
        let Some(header) = syntax::parse(0, &mut report).header else { return (file, Descent::Unknown) };
        let descent = match header.parent {
            Some(parent) => self.find_parent(&parent, source, &mut report).map_or(Descent::Unknown, Descent::From),
            None => Descent::Root,
        };
        (file, descent)
    }

    /// Adds a file to the report's sources, and returns its number there. `None` means that the file has a flaw, which
    /// is reported.
    fn add_text(&self, source: &Source, report: &mut Report) -> Option<usize> {
        let file = report.sources.0.len();
        let path = self.path(source).display().to_string();
        let (text, flaw) = match self.bytes_within_limit(source, &path, &report.sources) {
            Ok(bytes) => sound_text(&bytes),
            Err(flaw) => (String::new(), Some(flaw)),
        };
        let on_disk = match source {
            // A pipe cannot be read a second time.
            Source::File(path) => path.is_file().then(|| path.clone()),
            Source::Bundled(_) | Source::Text(..) => None,
        };
        report.sources.0.push(SourceFile { path, text: text.into(), on_disk });
        let Some(Flaw { offset, code, message, help }) = flaw else { return Some(file) };
        report.add(Diagnostic::error(code, Span { file, start: offset, end: offset }, message, help));
        None
    }

    /// The bytes of the file that messages call `path`, if they fit in the room that its `descendants` have left.
    fn bytes_within_limit(&self, source: &Source, path: &str, descendants: &Sources) -> Result<Vec<u8>, Flaw> {
        let bytes = self.bytes(source).map_err(|error| {
            let message = format!("cannot read {path}: {error}");
            Flaw { offset: 0, code: "unreadable", message, help: "check the path" }
        })?;
        let used: usize = descendants.0.iter().map(|descendant| descendant.text.len()).sum();
        if bytes.len() > MAX_FILE_BYTES.saturating_sub(used) {
            let together = if descendants.0.is_empty() { "" } else { " with its descendants" };
            let message = format!("{path} is larger than 1 MiB{together}");
            return Err(Flaw { offset: 0, code: "limit", message, help: "check that this is a rule file" });
        }
        Ok(bytes)
    }
}

/// The text of some bytes up to its first flaw, and that flaw if there is one.
fn sound_text(bytes: &[u8]) -> (String, Option<Flaw>) {
    let (mut text, undecoded) = match decode(bytes) {
        Ok(text) => (text, None),
        Err(start) => {
            let message = "the text from here on is not UTF-8".to_owned();
            let flaw = Flaw { offset: start.len(), code: "unreadable", message, help: ENCODING_HELP };
            (start, Some(flaw))
        }
    };
    let flaw = first_flaw(&text).or(undecoded);
    if let Some(flaw) = &flaw {
        text.truncate(flaw.offset);
    }
    (text, flaw)
}

/// The error for a line of descent that comes back on itself, or is too long.
fn endless_descent(files: &[ast::File]) -> Diagnostic {
    let headers = files.iter().filter_map(|file| file.header.as_ref());
    let parents: Vec<&Word> = headers
        .filter_map(|header| header.parent.as_ref())
        .map(|(Parent::Name(word) | Parent::Path(word))| word)
        .collect();
    let first = parents[0].span;
    if files.len() == MAX_LINEAGE {
        let message = format!("this variant has {MAX_LINEAGE} ancestors or more");
        return Diagnostic::error("limit", first, message, "merge some of them");
    }
    let help = "one of these variants must stand alone, or extend another";
    let mut error = Diagnostic::error("inheritance-cycle", first, "the variants extend each other in a circle", help);
    for word in &parents[1..] {
        error = error.also(word.span, format!("which extends `{}`", word.text));
    }
    error
}
