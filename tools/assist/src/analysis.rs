//! One version of a rule file with its ancestors, and what the compiler makes of them.
//!
//! Only the reading is done at once. Each later stage takes longer, waits until an answer needs it, and is then kept.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use qigen_loader::{Error, Loaded, Loader};
use qigen_rules_dsl::{Descent, Library, Merged, Model, Report, Source, Sources, readable_statements};

use crate::index::{Index, Mention, Role};
use crate::lineage::{self, File, FileId};
use crate::sort::Namespace;
use crate::{Sort, partial_model};

/// A rule file with its ancestors, any of which may have errors. An offset that is given to it is one in the file
/// itself.
pub struct Analysis {
    loader: Loader,
    /// The file itself, and then its ancestors.
    pub(crate) files: Vec<Arc<File>>,
    /// Where each of the `files` comes from.
    lineage: Vec<Source>,
    /// The text of each of the `files`, in the form that the compiler takes.
    pub(crate) sources: Sources,
    merged: OnceLock<Option<Merged>>,
    /// What each name of the game is, in the nearest file that declares it.
    pub(crate) sorts: OnceLock<HashMap<String, Sort>>,
    loaded: OnceLock<Result<Loaded, Error>>,
    partial_model: OnceLock<Option<Model>>,
}

/// A stretch of some file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub source: Source,
    /// The whole text of that file, from which the caller can count lines and columns.
    pub text: Arc<str>,
    pub range: Range<usize>,
}

impl Analysis {
    pub fn new(loader: &Loader, source: &Source) -> Self {
        Self::with_cache(loader, source, &mut Vec::new())
    }

    /// Like [`new`](Self::new), but it takes files from the `cache` where it can, and adds those that it reads.
    pub(crate) fn with_cache(loader: &Loader, source: &Source, cache: &mut Vec<Arc<File>>) -> Self {
        let files = lineage::read(loader.library(), source, cache);
        Self {
            loader: loader.clone(),
            lineage: files.iter().map(|file| file.source.clone()).collect(),
            sources: Sources(files.iter().map(|file| file.content.clone()).collect()),
            files,
            merged: OnceLock::new(),
            sorts: OnceLock::new(),
            loaded: OnceLock::new(),
            partial_model: OnceLock::new(),
        }
    }

    /// The file and its ancestors, as far as they can be found.
    pub fn lineage(&self) -> &[Source] {
        &self.lineage
    }

    /// Whether another analysis was made of the same files, with the same texts.
    pub fn has_same_files(&self, other: &Self) -> bool {
        self.lineage() == other.lineage() && self.file_ids().all(|file| self.text(file) == other.text(file))
    }

    /// The game, or its errors.
    pub fn loaded(&self) -> Result<&Loaded, &Error> {
        self.loaded.get_or_init(|| self.loader.load_source(self.source(FileId::OWN))).as_ref()
    }

    /// All that `qigen check` finds.
    pub fn report(&self) -> &Report {
        self.loaded().map_or_else(Error::report, Loaded::report)
    }

    /// Where the file names its parent, if it does.
    pub fn parent_range(&self) -> Option<Range<usize>> {
        let mentions = &self.index(FileId::OWN).mentions;
        let parent = mentions.iter().find(|mention| mention.role == Role::Uses(Namespace::Variants))?;
        Some(parent.range.clone())
    }

    pub(crate) fn loader(&self) -> &Loader {
        &self.loader
    }

    pub(crate) fn library(&self) -> &Library {
        self.loader.library()
    }

    /// Whether the lineage ends in a file that extends no other.
    pub(crate) fn has_all_ancestors(&self) -> bool {
        self.files.last().is_some_and(|last| last.descent == Descent::Root)
    }

    /// The statements that can be read, laid over those of the ancestors. It is `None` if an ancestor is missing.
    pub(crate) fn merged(&self) -> Option<&Merged> {
        if !self.has_all_ancestors() {
            return None;
        }
        self.merged.get_or_init(|| readable_statements(&self.sources)).as_ref()
    }

    /// The model of the game, or else of as much of it as has no error. It is `None` if too little is left.
    pub(crate) fn model(&self) -> Option<&Model> {
        // A game that is loaded already will do. To load it only to learn that it has errors would double the work.
        if let Some(Ok(loaded)) = self.loaded.get() {
            return Some(loaded.model());
        }
        if !self.has_all_ancestors() {
            return None;
        }
        self.partial_model.get_or_init(|| partial_model::build(&self.sources, &self.unknown_names())).as_ref()
    }

    /// The files of the lineage, nearest first.
    pub(crate) fn file_ids(&self) -> impl DoubleEndedIterator<Item = FileId> + use<> {
        (0..self.files.len()).map(FileId)
    }

    /// The furthest ancestor that has been found, or the file itself if none has.
    pub(crate) fn furthest_file(&self) -> FileId {
        FileId(self.files.len() - 1)
    }

    /// The parent, if the file has one and it has been found.
    pub(crate) fn parent(&self) -> Option<FileId> {
        (self.files.len() > 1).then_some(FileId::PARENT)
    }

    pub(crate) fn source(&self, file: FileId) -> &Source {
        &self.lineage[file.0]
    }

    /// A file's path, as messages show it.
    pub(crate) fn path(&self, file: FileId) -> &str {
        &self.sources.0[file.0].path
    }

    pub(crate) fn text(&self, file: FileId) -> &str {
        &self.sources.0[file.0].text
    }

    pub(crate) fn index(&self, file: FileId) -> &Index {
        self.files[file.0].index()
    }

    /// The word of the file itself in which an offset lies, or at whose end.
    pub(crate) fn mention_at(&self, offset: usize) -> Option<&Mention> {
        self.index(FileId::OWN).mention_at(offset)
    }

    pub(crate) fn place(&self, file: FileId, range: Range<usize>) -> Place {
        Place { source: self.source(file).clone(), text: self.sources.0[file.0].text.clone(), range }
    }

    /// A place as a sentence names it: `game.rules:12`.
    pub(crate) fn cite(&self, file: FileId, range: &Range<usize>) -> String {
        self.sources.cite(file.span(range))
    }
}
