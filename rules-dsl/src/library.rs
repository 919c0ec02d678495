//! Where rule files are found, and the reading of a file with its ancestors.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::ast::{self, Parent, Word};
use crate::diagnostic::suggest;
use crate::source::{ENCODING_HELP, MAX_FILE_BYTES, blemish, decode};
use crate::{Diagnostic, Report, Severity, SourceFile, Span, syntax};

/// Files that travel inside a program: each one's path, as messages show it, and its bytes.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// The longest line of descent, the file itself included.
const MAX_LINEAGE: usize = 32;

const CONFINED: &str = "name a bundled variant; or, to extend another file, save this one and open it again";

/// A rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// By its index in the [`Bundle`].
    Bundled(usize),
    File(PathBuf),
    /// A text that stands in for the file at this path, which need not exist.
    Text(PathBuf, String),
}

/// The places in which `extends NAME` looks, in order: `together`, beside the file, `folders`, `bundle`.
///
/// A bundled file finds its parents in the bundle alone, so that a bundled name always means one game.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// The files of the same run or build.
    pub together: Vec<PathBuf>,
    /// Folders to search, with all below them.
    pub folders: Vec<PathBuf>,
    pub bundle: Bundle,
    /// Whether no file may be read as a parent but those in `together`.
    pub is_confined: bool,
}

/// Every `.rules` file under a folder, in a fixed order. Hidden files and folders are passed over.
pub fn rule_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(rule_files(&entry.path())?);
        } else if entry.path().extension().is_some_and(|extension| extension == "rules") {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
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

    /// The variant that a file declares.
    pub fn name_of(&self, source: &Source) -> Option<String> {
        syntax::declared_name(&decode(&self.bytes(source).ok()?).unwrap_or_else(|start| start)).map(str::to_owned)
    }

    /// Adds a file to the report's sources, and parses it.
    pub fn read(&self, source: &Source, report: &mut Report) -> Option<ast::File> {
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
        report.sources.0.push(SourceFile { path, text: text.into() });
        let Some((end, code, message, help)) = trouble else { return Some(syntax::parse(file, report)) };
        report.add(Diagnostic::error(code, Span { file, start: end, end }, message, help));
        None
    }

    /// A file's parent, its parent, and so on, as far as they can be found.
    pub fn ancestors(&self, source: &Source) -> Vec<Source> {
        let mut sources = vec![source.clone()];
        self.read_lineage(&mut sources, &mut Report::default());
        sources.split_off(1)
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
            let found = match self.find(&parent, child, report) {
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

    fn find(&self, parent: &Parent, child: &Source, report: &mut Report) -> Result<Source, Box<Diagnostic>> {
        let beside = |name: &str| self.path(child).with_file_name("").join(name);
        let is_bundled = matches!(child, Source::Bundled(_));
        match parent {
            // Messages quote a parent's lines, so a stranger's file must not be able to name just any file.
            Parent::Path(path) if !path.text.ends_with(".rules") => {
                let message = format!("`{}` is not the path of a rule file", path.text);
                let help = "a parent's path ends in `.rules`, and a bundled variant is named without quotes";
                Err(Box::new(Diagnostic::error("unknown-parent", path.span, message, help)))
            }
            Parent::Path(path) if !self.may_read(&beside(&path.text)) => {
                let message = format!("{} is not among the files that may be read here", path.text);
                Err(Box::new(Diagnostic::error("unknown-parent", path.span, message, CONFINED)))
            }
            Parent::Path(path) => {
                let wanted = beside(&path.text);
                let found = if is_bundled {
                    self.bundled_sources().find(|source| normalised(self.path(source)) == normalised(&wanted))
                } else {
                    wanted.is_file().then(|| Source::File(wanted.clone()))
                };
                let message = format!("there is no rule file {}", wanted.display());
                let help = "the path counts from this file's folder, and a bundled variant is named without quotes";
                found.ok_or_else(|| Box::new(Diagnostic::error("unknown-parent", path.span, message, help)))
            }
            Parent::Name(name) => {
                let file_name = format!("{}.rules", name.text);
                let under = self.folders.iter().flat_map(|folder| rule_files(folder).unwrap_or_default());
                let local = self.together.iter().cloned().chain([beside(&file_name)]).chain(under).map(Source::File);
                let mut local = local.filter(|source| !is_bundled && !self.is_same(source, child));
                let found = local.find(|source| {
                    let path = self.path(source);
                    self.may_read(path)
                        && path.is_file()
                        && self.name_of(source).map_or(path.ends_with(&file_name), |found| found == name.text)
                });
                let bundled = self.bundled(&name.text);
                if let (Some(found), Some(bundled)) = (&found, &bundled)
                    && self.bytes(found).ok() != self.bytes(bundled).ok()
                {
                    let message = format!("{} hides the bundled `{}`", self.path(found).display(), name.text);
                    let help = "rename that file and its variant, to extend the bundled one";
                    let note = Diagnostic::warning("hidden-parent", name.span, message, help);
                    report.add(Diagnostic { severity: Severity::Note, ..note });
                }
                let itself = (self.name_of(child).as_ref() == Some(&name.text)).then(|| child.clone());
                found.or(bundled).or(itself).ok_or_else(|| Box::new(self.unknown_parent(name)))
            }
        }
    }

    fn may_read(&self, path: &Path) -> bool {
        !self.is_confined || self.together.iter().any(|allowed| allowed == path)
    }

    fn unknown_parent(&self, name: &Word) -> Diagnostic {
        let known = self.bundled_sources().chain(self.together.iter().cloned().map(Source::File));
        let known: Vec<String> = known.filter_map(|source| self.name_of(&source)).collect();
        let otherwise = match self.is_confined {
            true => CONFINED.to_owned(),
            false => format!("put {}.rules beside this file, or name a variant from `qigen list`", name.text),
        };
        let help = suggest(&name.text, known.iter().map(String::as_str), &otherwise);
        Diagnostic::error("unknown-parent", name.span, format!("there is no variant `{}`", name.text), help)
    }

    pub fn path<'a>(&self, source: &'a Source) -> &'a Path {
        match source {
            Source::Bundled(index) => Path::new(self.bundle[*index].0),
            Source::File(path) | Source::Text(path, _) => path,
        }
    }

    /// A file's bytes, or one more than it may have.
    pub fn bytes(&self, source: &Source) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match source {
            Source::Bundled(index) => bytes.extend(self.bundle[*index].1),
            Source::Text(_, text) => bytes.extend(text.as_bytes()),
            Source::File(path) => drop(File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?),
        }
        Ok(bytes)
    }

    fn is_same(&self, a: &Source, b: &Source) -> bool {
        let real = |source| fs::canonicalize(self.path(source)).unwrap_or_else(|_| self.path(source).to_owned());
        if matches!(a, Source::Bundled(_)) || matches!(b, Source::Bundled(_)) { a == b } else { real(a) == real(b) }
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

/// A path without `.` and `..`, by its text alone.
fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if plain.pop() => {}
            Component::CurDir => {}
            other => plain.push(other),
        }
    }
    plain
}
