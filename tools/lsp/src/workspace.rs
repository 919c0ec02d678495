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

pub struct Workspace {
    pub client: Client,
    pub roots: Vec<PathBuf>,
    pub documents: HashMap<Uri, Document>,
    library: Library,
    copies: Copies,
}

pub struct Document {
    pub version: i32,
    pub text: Arc<str>,
    /// Unless it is no file.
    path: Option<PathBuf>,
    /// Of this text, once that has been read.
    pub analysis: Option<Arc<Analysis>>,
    /// Whether any file has changed since then. Only reading the ancestors again can tell whether that matters.
    pub is_stale: bool,
    /// Once the analysis has been checked and tested.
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

    /// Notes that some file may have changed.
    pub fn doubt_all(&mut self) {
        self.documents.values_mut().for_each(|document| document.is_stale = true);
    }

    /// The document whose analysis this still is.
    pub fn owner_of(&self, analysis: &Weak<Analysis>) -> Option<Uri> {
        let is_it = |own: &Arc<Analysis>| Arc::as_ptr(own) == analysis.as_ptr();
        let found = self.documents.iter().find(|(_, document)| document.analysis.as_ref().is_some_and(is_it));
        found.map(|(uri, _)| uri.clone())
    }

    /// Reads a document anew, with each open one in place of its file.
    pub fn analyse(&self, uri: &Uri, document: &Document) -> Analysis {
        Analysis::new(&Loader::from_library(self.library()), &self.source(uri, document))
    }

    pub fn library(&self) -> Library {
        let unsaved =
            self.documents.values().filter_map(|document| Some((document.path.clone()?, document.text.clone())));
        Library { unsaved: unsaved.collect(), ..self.library.clone() }
    }

    pub fn source(&self, uri: &Uri, document: &Document) -> Source {
        match &document.path {
            Some(path) => {
                self.copies.original(path, &document.text).map_or_else(|| Source::File(path.clone()), Source::Bundled)
            }
            None => Source::Text(uri.as_ref().into(), document.text.to_string()),
        }
    }

    /// The files that may share names with one: the open ones, those of the workspace, and those beside its ancestors.
    pub fn neighbours(&self, analysis: &Analysis) -> Vec<Source> {
        let mut files = BTreeSet::new();
        for root in self.roots.iter().chain(&self.library.folders) {
            files.extend(qigen_folders::rule_files_in_workspace(root));
        }
        for source in analysis.lineage() {
            if let Source::File(path) = source {
                files.extend(qigen_folders::rule_files_beside(&normalised(path)));
            }
        }
        // A file that a link gives a second path must not be edited twice. An open one comes first, and then the file itself.
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut seen: HashSet<PathBuf> =
            self.documents.values().flat_map(|open| &open.path).map(|path| real(path)).collect();
        let mut files = Vec::from_iter(files);
        files.sort_by_cached_key(|path| path.is_symlink());
        files.retain(|path| seen.insert(real(path)));
        let open = self.documents.iter().map(|(uri, document)| self.source(uri, document));
        open.chain(files.into_iter().map(Source::File)).collect()
    }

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
            locations.extend(
                of_one_file.iter().map(|place| Location { uri: uri.clone(), range: lines.range(&place.range) }),
            );
        }
        Ok(locations)
    }

    /// An open file is named as its editor spells it.
    fn uri_of(&self, source: &Source) -> io::Result<Uri> {
        let path = match source {
            Source::Text(uri, _) => return Ok(uri.to_string_lossy().into()),
            Source::File(path) => normalised(&std::path::absolute(path)?),
            Source::Bundled(index) => self.copies.written(*index)?,
        };
        let open = self.documents.iter().find(|(_, document)| document.path.as_ref() == Some(&path));
        Ok(open.map_or_else(|| uri::from_path(&path), |(uri, _)| uri.clone()))
    }
}
