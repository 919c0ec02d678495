//! The one file that the playground was given.

use std::io::ErrorKind;
use std::path::PathBuf;

use qigen_rules_dsl::{ENCODING_HELP, Library, MAX_FILE_BYTES, Source, decode, encode_like};
use qigen_tools::files;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

/// The path for which the page's text stands when the playground was given a bundled game.
pub(crate) const NO_FILE: &str = "editor";

/// A rule file or a bundled game, with the files that it may extend.
///
/// Those are the ancestors that it had when it was opened, or last changed by another program. No text from the page adds
/// to them, saved or not, so the page can make the server read nothing else.
pub struct Document {
    library: Library,
    source: Source,
    parents: Vec<Source>,
    /// The file as it was last read or written.
    bytes: Vec<u8>,
}

#[derive(Serialize)]
pub(crate) struct Content {
    name: String,
    /// With `\n` at the end of each line.
    text: String,
    /// None for a bundled game, which cannot be written.
    revision: Option<String>,
    /// It changes when a parent's file does.
    ancestry: String,
}

pub(crate) enum Unsaved {
    Changed,
    Failed(String),
}

impl Document {
    /// The file need not be free of errors, but it must be text.
    pub fn open(library: Library, source: Source) -> Result<Self, String> {
        let mut document = Self { library, source, parents: Vec::new(), bytes: Vec::new() };
        document.read()?;
        Ok(document)
    }

    pub(crate) fn read(&mut self) -> Result<Content, String> {
        let bytes =
            self.library.bytes(&self.source).map_err(|error| format!("cannot read {}: {error}", self.name()))?;
        if bytes != self.bytes {
            self.parents = self.library.ancestors(&self.source);
            self.parents.retain(|parent| matches!(parent, Source::File(_)));
            self.bytes = bytes;
        }
        self.content(&self.source, &self.bytes)
    }

    /// Writes the text in the file's own encoding and line ends, unless the file is no longer at that revision.
    pub(crate) fn save(&mut self, text: &str, revision: &str) -> Result<Content, Unsaved> {
        let Source::File(path) = &self.source else {
            return Err(Unsaved::Failed("a bundled game cannot be written".to_owned()));
        };
        let bytes = saved_like(&self.bytes, text);
        let content = self.content(&self.source, &bytes).map_err(Unsaved::Failed)?;
        let is_unchanged = || match self.library.bytes(&self.source) {
            Ok(now) => fingerprint(&now) == revision,
            Err(error) => error.kind() == ErrorKind::NotFound,
        };
        if !files::replace_if(path, &bytes, is_unchanged).map_err(|error| Unsaved::Failed(error.to_string()))? {
            return Err(Unsaved::Changed);
        }
        self.bytes = bytes;
        Ok(content)
    }

    /// The bundled games to choose from. Beside a file there are none.
    pub(crate) fn games(&self) -> Vec<String> {
        let sources = self.library.bundled_sources().filter(|_| matches!(self.source, Source::Bundled(_)));
        let mut names: Vec<String> = sources.filter_map(|source| self.library.name_of(&source)).collect();
        names.sort();
        names
    }

    pub(crate) fn bundled(&self, name: &str) -> Option<Content> {
        let source = self.library.bundled(name)?;
        self.content(&source, &self.library.bytes(&source).ok()?).ok()
    }

    /// The path for which the page's text stands, and those of the files that it may extend.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let own = if let Source::File(path) = &self.source { path.clone() } else { PathBuf::from(NO_FILE) };
        [own].into_iter().chain(self.parents.iter().map(|parent| self.library.path(parent).to_owned())).collect()
    }

    fn name(&self) -> String {
        self.library.path(&self.source).display().to_string()
    }

    fn content(&self, source: &Source, bytes: &[u8]) -> Result<Content, String> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(format!("{} is larger than 1 MiB", self.name()));
        }
        let text = decode(bytes).map_err(|_| format!("{} is not UTF-8: {ENCODING_HELP}", self.name()))?;
        let parents = self.parents.iter().map(|parent| fingerprint(&self.library.bytes(parent).unwrap_or_default()));
        Ok(Content {
            name: self.library.path(source).file_name().unwrap_or_default().to_string_lossy().into_owned(),
            text: text.replace("\r\n", "\n"),
            revision: matches!(source, Source::File(_)).then(|| fingerprint(bytes)),
            ancestry: parents.collect(),
        })
    }
}

fn fingerprint(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

/// The text with the byte-order mark, the encoding and the line ends of an older one.
fn saved_like(old: &[u8], text: &str) -> Vec<u8> {
    let is_crlf = decode(old).is_ok_and(|old| old.contains("\r\n"));
    let text = if is_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
    encode_like(old, &text)
}
