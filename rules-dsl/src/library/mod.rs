//! Where rule files are found, and the reading of a file with its ancestors.

mod parents;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use qigen_folders::rule_files;

pub use self::parents::normalised;
use crate::ast::{self, Parent, Word};
use crate::source::{MAX_FILE_BYTES, blemish, read_file};
use crate::{Diagnostic, ENCODING_HELP, Report, SourceFile, Span, decode, syntax};

/// Files that travel inside a program: each one's path, as messages show it, and its bytes.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// The longest line of descent, the file itself included.
pub const MAX_LINEAGE: usize = 32;

/// A rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// By its index in the [`Bundle`].
    Bundled(usize),
    File(PathBuf),
    /// A text that stands in for the file at this path, which need not exist.
    Text(PathBuf, String),
}

/// What a file's `variant` line says of its parent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Descent {
    /// It has none.
    Root,
    From(Source),
    /// The line cannot be read, or the parent cannot be found.
    Unknown,
}

/// The places in which `extends NAME` looks, in order: `texts`, `together`, beside the file, `folders`, `bundle`.
///
/// A bundled file finds its parents in the bundle alone, so that a bundled name always means one game.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Rule files in memory, each with the path for which it stands. Their own parents are always confined.
    pub texts: Vec<(PathBuf, String)>,
    /// An editor's texts, each read in place of the file at its normalised path. They change no order of search.
    pub unsaved: Vec<(PathBuf, Arc<str>)>,
    /// The files of the same run or build.
    pub together: Vec<PathBuf>,
    /// Folders to search, with all below them.
    pub folders: Vec<PathBuf>,
    pub bundle: Bundle,
    /// Whether no file may be read as a parent but those in `together` and under `folders`.
    pub is_confined: bool,
    /// What to tell the author of a confined file whose parent is out of reach, if the usual help would not do.
    pub confined_help: Option<&'static str>,
}

impl Library {
    pub fn new(bundle: Bundle) -> Self {
        Self { bundle, ..Self::default() }
    }

    /// The bundled file that declares this variant.
    pub fn bundled(&self, name: &str) -> Option<Source> {
        self.bundled_sources().find(|source| self.name_of(source).as_deref() == Some(name))
    }

    pub fn bundled_sources(&self) -> impl Iterator<Item = Source> + use<> {
        (0..self.bundle.len()).map(Source::Bundled)
    }

    /// The file that a variant's name means: a text in memory, or else a file under `folders`, or else a bundled one.
    pub fn named(&self, name: &str) -> Option<Source> {
        let declares = |source: &Source| self.name_of(source).as_deref() == Some(name);
        let has_stem = |path: &PathBuf| path.file_stem().is_some_and(|stem| stem == name);
        self.text_sources()
            .find(declares)
            .or_else(|| self.folder_files().find(has_stem).map(Source::File))
            .or_else(|| self.folder_files().map(Source::File).find(declares))
            .or_else(|| self.bundled(name))
    }

    /// The rule files under `folders`. A folder that cannot be read has none.
    pub fn folder_files(&self) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().flat_map(|folder| rule_files(folder).unwrap_or_default())
    }

    /// The variants that the bundle, the texts and the listed files declare.
    pub fn names(&self) -> Vec<String> {
        let sources = self.bundled_sources().chain(self.text_sources()).chain(self.listed_files().map(Source::File));
        sources.filter_map(|source| self.name_of(&source)).collect()
    }

    /// The variant that a file declares.
    pub fn name_of(&self, source: &Source) -> Option<String> {
        syntax::declared_name(&decode(&self.bytes(source).ok()?).unwrap_or_else(|start| start)).map(str::to_owned)
    }

    /// Adds a file to the report's sources, and parses it.
    pub fn read(&self, source: &Source, report: &mut Report) -> Option<ast::File> {
        self.add_text(source, report).map(|file| syntax::parse(file, report))
    }

    /// Adds a file to the report's sources. It gives the file's number there, unless only a part can be read.
    fn add_text(&self, source: &Source, report: &mut Report) -> Option<usize> {
        let (file, path) = (report.sources.0.len(), self.path(source).display().to_string());
        let room = MAX_FILE_BYTES.saturating_sub(report.sources.0.iter().map(|child| child.text.len()).sum());
        let (mut text, trouble) = match self.bytes(source) {
            Err(error) => {
                (String::new(), Some((0, "unreadable", format!("cannot read {path}: {error}"), "check the path")))
            }
            Ok(bytes) if bytes.len() > room => {
                let message =
                    format!("{path} is larger than 1 MiB{}", if file > 0 { " with its descendants" } else { "" });
                (String::new(), Some((0, "limit", message, "check that this is a rule file")))
            }
            Ok(bytes) => {
                let (text, is_whole) = decode(&bytes).map_or_else(|start| (start, false), |text| (text, true));
                let undecoded =
                    (text.len(), "unreadable", "the text from here on is not UTF-8".to_owned(), ENCODING_HELP);
                let trouble = blemish(&text).or((!is_whole).then_some(undecoded));
                (text, trouble)
            }
        };
        text.truncate(trouble.as_ref().map_or(text.len(), |&(end, ..)| end));
        let on_disk = match source {
            // A pipe cannot be read a second time.
            Source::File(path) => path.is_file().then(|| path.clone()),
            Source::Bundled(_) | Source::Text(..) => None,
        };
        report.sources.0.push(SourceFile { path, text: text.into(), on_disk });
        let Some((end, code, message, help)) = trouble else { return Some(file) };
        report.add(Diagnostic::error(code, Span { file, start: end, end }, message, help));
        None
    }

    /// A file's parent, its parent, and so on, as far as they can be found.
    pub fn ancestors(&self, source: &Source) -> Vec<Source> {
        let mut sources = vec![source.clone()];
        self.read_lineage(&mut sources, &mut Report::default());
        sources.split_off(1)
    }

    /// One file's text and its parent, whatever errors it has.
    pub fn descent(&self, source: &Source) -> (SourceFile, Descent) {
        let mut report = Report::default();
        let is_whole = self.add_text(source, &mut report).is_some();
        let file = report.sources.0[0].clone();
        // The rest need not be parsed, which an editor would notice when it searches many files.
        let lines = file.text.split_inclusive('\n');
        let before_header = lines.clone().take_while(|line| syntax::declared_name(line).is_none()).count();
        report.sources = report.sources.with_first_text(&lines.take(before_header + 1).collect::<String>());
        let header = syntax::parse(0, &mut report).header.filter(|_| is_whole);
        let descent = match header.map(|header| header.parent) {
            Some(None) => Descent::Root,
            Some(Some(parent)) => {
                self.find_parent(&parent, source, &mut report).map_or(Descent::Unknown, Descent::From)
            }
            None => Descent::Unknown,
        };
        (file, descent)
    }

    /// The one file in `sources`, its parent, and so on, if all can be found. Each is added to `sources`.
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

    fn text_sources(&self) -> impl Iterator<Item = Source> {
        self.texts.iter().map(|(path, text)| Source::Text(path.clone(), text.clone()))
    }

    /// The files that even a confined one may extend.
    fn listed_files(&self) -> impl Iterator<Item = PathBuf> {
        self.together.iter().cloned().chain(self.folder_files())
    }

    pub fn path<'a>(&self, source: &'a Source) -> &'a Path {
        match source {
            Source::Bundled(index) => Path::new(self.bundle[*index].0),
            Source::File(path) | Source::Text(path, _) => path,
        }
    }

    /// A file's bytes, or one more than it may have.
    pub fn bytes(&self, source: &Source) -> io::Result<Vec<u8>> {
        match source {
            Source::Bundled(index) => Ok(self.bundle[*index].1.to_vec()),
            Source::Text(_, text) => Ok(text.as_bytes().to_vec()),
            Source::File(path) => self.unsaved_text(path).map_or_else(|| read_file(path), |text| Ok(text.into())),
        }
    }

    fn unsaved_text(&self, path: &Path) -> Option<&str> {
        let path = normalised(path);
        self.unsaved.iter().find(|(open, _)| *open == path).map(|(_, text)| &**text)
    }

    fn has_file(&self, path: &Path) -> bool {
        path.is_file() || self.unsaved_text(path).is_some()
    }

    fn is_same(&self, a: &Source, b: &Source) -> bool {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        match (a, b) {
            (Source::Bundled(_), _) | (_, Source::Bundled(_)) | (Source::Text(..), Source::Text(..)) => a == b,
            (Source::File(file), Source::File(other) | Source::Text(other, _))
            | (Source::Text(other, _), Source::File(file)) => real(file) == real(other),
        }
    }
}

/// The error for a line of descent that comes back on itself, or is too long.
fn endless_descent(files: &[ast::File]) -> Diagnostic {
    let headers = files.iter().filter_map(|file| file.header.as_ref());
    let parents: Vec<&Word> =
        headers.filter_map(|h| h.parent.as_ref()).map(|(Parent::Name(word) | Parent::Path(word))| word).collect();
    let first = parents[0].span;
    if files.len() == MAX_LINEAGE {
        let message = format!("this variant has {MAX_LINEAGE} ancestors or more");
        return Diagnostic::error("limit", first, message, "merge some of them");
    }
    let help = "one of these variants must stand alone, or extend another";
    let error = Diagnostic::error("inheritance-cycle", first, "the variants extend each other in a circle", help);
    parents[1..].iter().fold(error, |error, word| error.also(word.span, format!("which extends `{}`", word.text)))
}
