//! One version of a rule file, and what its names mean.
//!
//! Only the parsing is done at once. Checking the rules takes longer, and waits until an answer needs it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use qigen_loader::{Error, Loaded, Loader};
use qigen_rules_dsl::{
    DEFAULT_SIDES, Descent, Library, Merged, Model, Report, Source, Sources, Span, builtins, readable_statements,
};

use crate::index::{Index, Mention, Role};
use crate::lineage::{self, File};
use crate::sort::Namespace;
use crate::{Sort, salvage};

/// A rule file with its ancestors, which may have errors. Its files are numbered as in a report: itself first.
pub struct Analysis {
    loader: Loader,
    pub(crate) files: Vec<Arc<File>>,
    /// Their sources and their texts, in the forms that the compiler takes.
    lineage: Vec<Source>,
    pub(crate) sources: Sources,
    merged: OnceLock<Option<Merged>>,
    /// What each name of the game is, in the nearest file that declares it.
    sorts: OnceLock<HashMap<String, Sort>>,
    loaded: OnceLock<Result<Loaded, Error>>,
    salvaged: OnceLock<Option<Model>>,
}

/// A stretch of some file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub source: Source,
    /// All of that file.
    pub text: Arc<str>,
    pub range: Range<usize>,
}

/// What some mentions have in common: they are about one thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub namespace: Namespace,
}

/// The declaration of a name.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub mention: &'a Mention,
    pub sort: Sort,
    pub file: usize,
}

impl Analysis {
    pub fn new(loader: &Loader, source: &Source) -> Self {
        Self::sharing(loader, source, &mut Vec::new())
    }

    /// The same, without reading again the files that are `known`.
    pub(crate) fn sharing(loader: &Loader, source: &Source, known: &mut Vec<Arc<File>>) -> Self {
        let files = lineage::read(loader.library(), source, known);
        Self {
            loader: loader.clone(),
            lineage: files.iter().map(|file| file.source.clone()).collect(),
            sources: Sources(files.iter().map(|file| file.content.clone()).collect()),
            files,
            merged: OnceLock::new(),
            sorts: OnceLock::new(),
            loaded: OnceLock::new(),
            salvaged: OnceLock::new(),
        }
    }

    /// The file and its ancestors, as far as they can be found.
    pub fn lineage(&self) -> &[Source] {
        &self.lineage
    }

    /// Whether another was made of the same files, with the same texts.
    pub fn has_same_files(&self, other: &Self) -> bool {
        self.lineage() == other.lineage() && self.files().all(|file| self.text(file) == other.text(file))
    }

    /// The game, or its errors.
    pub fn loaded(&self) -> Result<&Loaded, &Error> {
        self.loaded.get_or_init(|| self.loader.load_source(&self.lineage[0])).as_ref()
    }

    /// All that `qigen check` finds.
    pub fn report(&self) -> &Report {
        self.loaded().map_or_else(Error::report, Loaded::report)
    }

    /// Where the file names its parent.
    pub fn parent_range(&self) -> Option<Range<usize>> {
        let parent = self.index(0).mentions.iter().find(|mention| mention.role == Role::Uses(Namespace::Variants));
        parent.map(|mention| mention.range.clone())
    }

    pub(crate) fn loader(&self) -> &Loader {
        &self.loader
    }

    pub(crate) fn library(&self) -> &Library {
        self.loader.library()
    }

    /// Whether every ancestor has been found.
    pub(crate) fn is_rooted(&self) -> bool {
        self.files.last().is_some_and(|last| last.descent == Descent::Root)
    }

    /// The statements that can be read, laid over those of the ancestors.
    pub(crate) fn merged(&self) -> Option<&Merged> {
        self.merged.get_or_init(|| self.is_rooted().then(|| readable_statements(&self.sources))?).as_ref()
    }

    /// The model of the game, or else of as much of it as has no error.
    pub(crate) fn model(&self) -> Option<&Model> {
        // To load the game only to learn that it has errors would double the work.
        match self.loaded.get() {
            Some(Ok(loaded)) => Some(loaded.model()),
            _ if !self.is_rooted() => None,
            _ => self.salvaged.get_or_init(|| salvage::model(&self.sources, &self.unknown_names())).as_ref(),
        }
    }

    /// Where the file uses a name that nothing declares, as one is while it is being typed.
    fn unknown_names(&self) -> Vec<Span> {
        let is_known = |word: &str| {
            self.sort_of(word).is_some()
                || DEFAULT_SIDES.contains(&word)
                || builtins().any(|builtin| builtin.word == word)
        };
        let uses = self.index(0).mentions.iter().filter(|mention| mention.role == Role::Uses(Namespace::Game));
        uses.filter(|mention| !is_known(&mention.text)).map(|mention| mention.span(0)).collect()
    }

    pub(crate) fn files(&self) -> Range<usize> {
        0..self.files.len()
    }

    pub(crate) fn text(&self, file: usize) -> &str {
        &self.sources.0[file].text
    }

    pub(crate) fn index(&self, file: usize) -> &Index {
        self.files[file].index()
    }

    pub(crate) fn place(&self, file: usize, range: Range<usize>) -> Place {
        Place { source: self.lineage[file].clone(), text: self.sources.0[file].text.clone(), range }
    }

    /// `xiangqi.rules:12`.
    pub(crate) fn cite(&self, file: usize, mention: &Mention) -> String {
        self.sources.cite(mention.span(file))
    }

    /// The name in a file's `variant` line.
    pub(crate) fn variant(&self, file: usize) -> Option<&Mention> {
        self.index(file).declarations().find(|&(_, sort)| sort == Sort::Variant).map(|(mention, _)| mention)
    }

    /// Every declaration, nearest file first, whether or not a descendant replaces it. Tests are not inherited.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = Declared<'_>> {
        let of_file =
            |file| self.index(file).declarations().map(move |(mention, sort)| Declared { mention, sort, file });
        self.files().flat_map(of_file).filter(|declared| declared.file == 0 || declared.sort != Sort::Test)
    }

    pub(crate) fn declarations_of<'a>(&'a self, name: Name<'a>) -> impl Iterator<Item = Declared<'a>> {
        self.declarations().filter(move |declared| declared.name() == name)
    }

    /// The declarations that no `remove` has undone.
    pub(crate) fn living(&self) -> impl Iterator<Item = Declared<'_>> {
        let kept = self.merged().map(names_in);
        let is_kept = move |name: &str| kept.as_ref().is_none_or(|kept| kept.contains(name));
        // The file's own statement may be missing from the merge only because it is not finished.
        self.declarations().filter(move |declared| declared.file == 0 || is_kept(&declared.mention.text))
    }

    /// What a name of the game is, if some file declares it.
    pub(crate) fn sort_of(&self, word: &str) -> Option<Sort> {
        let sorts = self.sorts.get_or_init(|| {
            let mut sorts = HashMap::new();
            for declared in self.declarations().filter(|declared| declared.sort.namespace() == Namespace::Game) {
                sorts.entry(declared.mention.text.clone()).or_insert(declared.sort);
            }
            sorts
        });
        sorts.get(word).copied()
    }

    /// The names of the sides, if no file gives any.
    pub(crate) fn default_sides(&self) -> &'static [&'static str] {
        let has_sides = self.declarations().any(|declared| declared.sort == Sort::Side);
        if has_sides { &[] } else { &DEFAULT_SIDES }
    }

    /// What a mention is about, unless it is a keyword.
    pub(crate) fn name_of<'a>(&self, mention: &'a Mention) -> Option<Name<'a>> {
        let text = &*mention.text;
        let in_notations = Name { text, namespace: Namespace::Notations };
        let namespace = match mention.role {
            Role::Keyword => return None,
            Role::Declares(sort) => sort.namespace(),
            Role::Uses(namespace) => namespace,
            Role::Removes if self.sort_of(text).is_none() && self.declarations_of(in_notations).next().is_some() => {
                Namespace::Notations
            }
            Role::Removes => Namespace::Game,
            Role::Spells => (self.sort_of(text)? == Sort::Piece).then_some(Namespace::Game)?,
            Role::Doubtful => self.sort_of(text).map(Sort::namespace)?,
        };
        Some(Name { text, namespace })
    }

    /// The mentions of a name in one file.
    pub(crate) fn mentions_of<'a>(&'a self, name: Name<'a>, file: usize) -> impl Iterator<Item = &'a Mention> {
        let mentions = self.index(file).mentions.iter();
        mentions.filter(move |mention| mention.text == name.text && self.name_of(mention) == Some(name))
    }
}

impl<'a> Declared<'a> {
    pub fn name(self) -> Name<'a> {
        Name { text: &self.mention.text, namespace: self.sort.namespace() }
    }
}

fn names_in(merged: &Merged) -> HashSet<&str> {
    let rules = merged.pieces.iter().flat_map(|piece| &piece.rules).chain(&merged.common);
    let mut words: Vec<_> = rules.map(|rule| &rule.name).collect();
    words.extend(merged.pieces.iter().map(|piece| &piece.name));
    words.extend(merged.definitions.iter().map(|definition| &definition.name));
    words.extend(merged.notations.iter().map(|notation| &notation.name));
    words.extend(merged.sides.iter().flat_map(|sides| &sides.names));
    words.into_iter().map(|word| &*word.text).collect()
}
