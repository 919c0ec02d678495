//! The one file that the playground was given.
//!
//! Another program may change the file while the page has it open. So each read comes with a *revision*, which is a
//! hash of the file's bytes, and a save succeeds only if the file is still at the revision from which its text was
//! made.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use qigen_playground_service::RuleFile;
use qigen_rules_dsl::{ENCODING_HELP, Library, MAX_FILE_BYTES, Source, decode, encode_like};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

use crate::parents::Reach;

/// A rule file, with the files that it may extend.
pub struct Document {
    library: Library,
    path: PathBuf,
    /// A hash of the file's real path. It tells this file from any other that is served at the same address, earlier or
    /// later.
    pub(crate) id: String,
    /// The parent that the page may read, wherever it lies.
    reach: Reach,
    /// The file as it was last read or written.
    bytes: Vec<u8>,
}

/// The file as the page gets it.
#[derive(Serialize)]
pub(crate) struct Content {
    /// The decoded text, with `\n` at the end of each line.
    text: String,
    revision: String,
}

/// Why a text was not saved.
pub(crate) enum Unsaved {
    /// The file is no longer at the revision that the page knows.
    Changed,
    /// The file could not be written, for this cause.
    Failed(String),
}

impl Document {
    /// Reads the file for the first time. It need not be free of errors, but it must be text.
    pub fn open(library: Library, path: PathBuf) -> Result<Self, String> {
        let real = fs::canonicalize(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let id = fingerprint(real.as_os_str().as_encoded_bytes());
        let reach = Reach::of(&library, &path);
        let mut document = Self { library, path, id, reach, bytes: Vec::new() };
        document.read()?;
        Ok(document)
    }

    /// The file's name, without its folder.
    pub(crate) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Reads the file again.
    pub(crate) fn read(&mut self) -> Result<Content, String> {
        let bytes = bytes_of(&self.library, &self.path)?;
        if bytes != self.bytes {
            // The page's own saves are in `self.bytes`, so this change is the owner's, who may name any parent.
            self.reach = Reach::of(&self.library, &self.path);
            self.bytes = bytes;
        }
        content(&self.path, &self.bytes)
    }

    /// Writes the text in the file's own encoding and line ends, unless the file is no longer at that revision.
    pub(crate) fn save(&mut self, text: &str, revision: &str) -> Result<Content, Unsaved> {
        let bytes = bytes_to_save(&self.bytes, text);
        let content = content(&self.path, &bytes).map_err(Unsaved::Failed)?;
        let is_unchanged = || match self.library.bytes(&Source::File(self.path.clone())) {
            Ok(now) => fingerprint(&now) == revision,
            // If the file has been removed, there is nothing that the save could destroy.
            Err(error) => error.kind() == ErrorKind::NotFound,
        };
        let replaced = qigen_files::replace_if(&self.path, &bytes, is_unchanged);
        if !replaced.map_err(|error| Unsaved::Failed(error.to_string()))? {
            return Err(Unsaved::Changed);
        }
        self.bytes = bytes;
        Ok(content)
    }

    /// The files from which the document would inherit if `header` were its `variant` line. Their paths count from its
    /// folder.
    pub(crate) fn parents(&self, header: &str) -> Result<Vec<RuleFile>, String> {
        let folder = self.path.with_file_name("");
        let read = |path: &PathBuf| {
            let text = content(path, &bytes_of(&self.library, path)?)?.text;
            Ok(RuleFile { path: path.strip_prefix(&folder).unwrap_or(path).display().to_string(), text })
        };
        self.reach.ancestors(&self.library, &self.path, header).iter().map(read).collect()
    }
}

fn bytes_of(library: &Library, path: &Path) -> Result<Vec<u8>, String> {
    library.bytes(&Source::File(path.to_owned())).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// Decodes a rule file's bytes. `path` is only for the errors.
fn content(path: &Path, bytes: &[u8]) -> Result<Content, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("{} is larger than 1 MiB", path.display()));
    }
    let text = decode(bytes).map_err(|_| format!("{} is not UTF-8: {ENCODING_HELP}", path.display()))?;
    Ok(Content { text: text.replace("\r\n", "\n"), revision: fingerprint(bytes) })
}

fn fingerprint(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

/// The bytes of a text, with the byte-order mark, the encoding and the line ends of the `old` file.
fn bytes_to_save(old: &[u8], text: &str) -> Vec<u8> {
    let is_crlf = decode(old).is_ok_and(|old| old.contains("\r\n"));
    let text = if is_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
    encode_like(old, &text)
}
