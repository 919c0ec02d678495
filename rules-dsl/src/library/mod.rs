//! Where rule files are found.
//!
//! This module says what a [`Library`] holds, and gives the bytes of any [`Source`]. `parents` decides which file an
//! `extends` means, and `reading` reads a file with its ancestors, which together are its *lineage*.

mod parents;
mod reading;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use qigen_folders::rule_files;

pub use self::parents::normalised;
use crate::source::read_file;
use crate::{decode, syntax};

/// Files that travel inside a program: each one's path, as messages show it, and its bytes.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// The longest line of descent, the file itself included.
pub const MAX_LINEAGE: usize = 32;

/// A rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file of the [`Bundle`], by its index there.
    Bundled(usize),
    File(PathBuf),
    /// A text that stands in for the file at this path, which need not exist.
    Text(PathBuf, String),
}

/// What a file's `variant` line says of its parent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Descent {
    /// The file has no parent.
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
    /// Whether every file is *confined*: no file may be read as its parent but those in `together` and under `folders`.
    /// This is for rule files from strangers, since messages quote the lines of a parent.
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

    /// The variant that a file declares. `None` means that the file cannot be read, or has no `variant` line.
    pub fn name_of(&self, source: &Source) -> Option<String> {
        let bytes = self.bytes(source).ok()?;
        // The name may stand before the first byte that cannot be decoded.
        let text = decode(&bytes).unwrap_or_else(|start| start);
        syntax::declared_name(&text).map(str::to_owned)
    }

    fn text_sources(&self) -> impl Iterator<Item = Source> {
        self.texts.iter().map(|(path, text)| Source::Text(path.clone(), text.clone()))
    }

    /// The files that even a confined one may extend.
    fn listed_files(&self) -> impl Iterator<Item = PathBuf> {
        self.together.iter().cloned().chain(self.folder_files())
    }

    /// A file's path, as messages show it.
    pub fn path<'a>(&self, source: &'a Source) -> &'a Path {
        match source {
            Source::Bundled(index) => {
                let (path, _) = self.bundle[*index];
                Path::new(path)
            }
            Source::File(path) | Source::Text(path, _) => path,
        }
    }

    /// A file's bytes, or those of an editor's unsaved text for it. A file on the disk that is too large is cut off one
    /// byte past [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES).
    pub fn bytes(&self, source: &Source) -> io::Result<Vec<u8>> {
        match source {
            Source::Bundled(index) => {
                let (_, bytes) = self.bundle[*index];
                Ok(bytes.to_vec())
            }
            Source::Text(_, text) => Ok(text.as_bytes().to_vec()),
            Source::File(path) => self.unsaved_text(path).map_or_else(|| read_file(path), |text| Ok(text.into())),
        }
    }

    fn unsaved_text(&self, path: &Path) -> Option<&str> {
        let path = normalised(path);
        self.unsaved.iter().find(|(open, _)| *open == path).map(|(_, text)| &**text)
    }

    /// Whether there is a file at this path, on the disk or in an editor.
    fn has_file(&self, path: &Path) -> bool {
        path.is_file() || self.unsaved_text(path).is_some()
    }

    /// Whether two sources are one file, however its path is spelt.
    fn is_same(&self, a: &Source, b: &Source) -> bool {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        match (a, b) {
            (Source::Bundled(_), _) | (_, Source::Bundled(_)) | (Source::Text(..), Source::Text(..)) => a == b,
            (Source::File(file), Source::File(other) | Source::Text(other, _))
            | (Source::Text(other, _), Source::File(file)) => real(file) == real(other),
        }
    }
}
