//! The open documents, and the files around them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::{fs, io};

use gen_lsp_types::{Location, Uri};
use qigen_assist::{Analysis, Place, TestResult};
use qigen_loader::Loader;
use qigen_rules_dsl::{Library, Source, normalised};

use crate::bundled::Copies;
use crate::capabilities::Client;
use crate::lines::Lines;
use crate::uri;

/// All that the server knows of the editor and its files.
pub struct Workspace {
    pub client: Client,
    /// The folders that the editor has open.
    pub roots: Vec<PathBuf>,
    pub documents: HashMap<Uri, Document>,
    /// Where parents are looked for, without the open documents.
    library: Library,
    copies: Copies,
}

/// A text that is open in the editor. It counts in place of its file, whether or not it has been saved.
pub struct Document {
    /// The editor's number for this text, by which it knows findings that are out of date.
    pub version: i32,
    pub text: Arc<str>,
    /// The document's file, or `None` if it has none.
    path: Option<PathBuf>,
    /// The analysis of this text, or `None` until one has been made.
    pub analysis: Option<Arc<Analysis>>,
    /// Whether any file has changed since the analysis. Only reading the ancestors again can tell whether that matters.
    pub is_stale: bool,
    /// The results of the tests, or `None` until the analysis has been checked and tested.
    pub results: Option<Vec<TestResult>>,
}

impl Workspace {
    pub fn new(library: Library, copies: Copies) -> Self {
        Self { client: Client::default(), roots: Vec::new(), documents: HashMap::new(), library, copies }
    }

    /// Opens a document, or gives it a new text.
    pub fn put(&mut self, uri: Uri, version: i32, text: &str) {
        let path = uri::to_path(&uri);
        let document = Document { version, text: text.into(), path, analysis: None, is_stale: true, results: None };
        self.documents.insert(uri, document);
    }

    /// Notes that some file may have changed, which may be the parent of any document.
    pub fn mark_all_stale(&mut self) {
        for document in self.documents.values_mut() {
            document.is_stale = true;
        }
    }

    /// The document whose analysis this is, or `None` if that has been edited or closed since.
    pub fn owner_of(&self, analysis: &Weak<Analysis>) -> Option<Uri> {
        let is_it = |own: &Arc<Analysis>| Arc::as_ptr(own) == analysis.as_ptr();
        let found = self.documents.iter().find(|(_, document)| document.analysis.as_ref().is_some_and(is_it));
        found.map(|(uri, _)| uri.clone())
    }

    /// Reads a document anew, with each open one in place of its file.
    pub fn analyse(&self, uri: &Uri, document: &Document) -> Analysis {
        Analysis::new(&Loader::from_library(self.library()), &self.source(uri, document))
    }

    /// Where parents are looked for, with each open document in place of its file.
    pub fn library(&self) -> Library {
        let unsaved =
            self.documents.values().filter_map(|document| Some((document.path.clone()?, document.text.clone())));
        Library { unsaved: unsaved.collect(), ..self.library.clone() }
    }

    /// A document as the loader is to read it. An unchanged copy of a bundled file stands for that file.
    pub fn source(&self, uri: &Uri, document: &Document) -> Source {
        match &document.path {
            Some(path) => {
                self.copies.original(path, &document.text).map_or_else(|| Source::File(path.clone()), Source::Bundled)
            }
            None => Source::Text(uri.as_ref().into(), document.text.to_string()),
        }
    }

    /// The files that may share names with an analysed one, each once: the open documents, and the files around them.
    pub fn neighbours(&self, analysis: &Analysis) -> Vec<Source> {
        // A file that a link gives a second path must not be edited twice. An open document is preferred, and then the
        // file's own path to a link.
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let open_paths = self.documents.values().filter_map(|open| open.path.as_deref());
        let mut seen: HashSet<PathBuf> = open_paths.map(real).collect();
        let mut files = Vec::from_iter(self.files_around(analysis));
        files.sort_by_cached_key(|path| path.is_symlink());
        files.retain(|path| seen.insert(real(path)));
        let open = self.documents.iter().map(|(uri, document)| self.source(uri, document));
        open.chain(files.into_iter().map(Source::File)).collect()
    }

    /// The rule files in the editor's folders, under `--rules`, and beside an analysed file or one of its ancestors.
    fn files_around(&self, analysis: &Analysis) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::new();
        for root in self.roots.iter().chain(&self.library.folders) {
            files.extend(qigen_folders::rule_files_in_workspace(root));
        }
        for source in analysis.lineage() {
            if let Source::File(path) = source {
                files.extend(qigen_folders::rule_files_beside(&normalised(path)));
            }
        }
        files
    }

    /// A text's lines, with columns as this editor counts them.
    pub fn lines<'a>(&self, text: &'a str) -> Lines<'a> {
        Lines::new(text, self.client.encoding)
    }

    /// Places as an editor names them. It fails if a bundled file's copy cannot be written.
    pub fn locations(&self, places: &[Place]) -> io::Result<Vec<Location>> {
        let mut locations = Vec::new();
        for of_one_file in places.chunk_by(|a, b| Arc::ptr_eq(&a.text, &b.text)) {
            let uri = self.uri_of(&of_one_file[0].source)?;
            // The editor's own text may have a byte-order mark.
            let lines = self.lines(self.documents.get(&uri).map_or(&of_one_file[0].text, |open| &open.text));
            for place in of_one_file {
                locations.push(Location { uri: uri.clone(), range: lines.range(&place.range) });
            }
        }
        Ok(locations)
    }

    /// The URI by which the editor can open a source. An open file is named as its editor spells it.
    fn uri_of(&self, source: &Source) -> io::Result<Uri> {
        let path = match source {
            // A document without a file has its URI for a name: see `source`.
            Source::Text(uri, _) => return Ok(uri.to_string_lossy().into()),
            Source::File(path) => normalised(&std::path::absolute(path)?),
            Source::Bundled(index) => self.copies.ensure_copy(*index)?,
        };
        let open = self.documents.iter().find(|(_, document)| document.path.as_ref() == Some(&path));
        Ok(open.map_or_else(|| uri::from_path(&path), |(uri, _)| uri.clone()))
    }
}
