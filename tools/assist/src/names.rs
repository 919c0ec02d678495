//! What the words of a lineage name, and where those names are declared.
//!
//! This works from the files' indexes, and not from the model, so it still answers while the game has errors.

use std::collections::{HashMap, HashSet};

use qigen_rules_dsl::{Builtin, DEFAULT_SIDES, Merged, Span, builtins};

use crate::index::{Mention, Role};
use crate::lineage::FileId;
use crate::sort::Namespace;
use crate::{Analysis, Sort};

/// A spelling within a namespace. All mentions of one name are about one thing, or about what replaces it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub namespace: Namespace,
}

/// The place at which a file declares a name.
#[derive(Clone, Copy)]
pub(crate) struct Declaration<'a> {
    pub mention: &'a Mention,
    pub sort: Sort,
    pub file: FileId,
}

impl<'a> Declaration<'a> {
    pub fn name(self) -> Name<'a> {
        Name { text: &self.mention.text, namespace: self.sort.namespace() }
    }

    /// The place of the name itself.
    pub fn span(self) -> Span {
        self.file.span(&self.mention.range)
    }
}

impl Analysis {
    /// The name in a file's `variant` line.
    pub(crate) fn variant_name(&self, file: FileId) -> Option<&Mention> {
        self.index(file).declarations().find(|&(_, sort)| sort == Sort::Variant).map(|(mention, _)| mention)
    }

    /// The variant from which a declaration is inherited, or `None` if it stands in the file itself.
    pub(crate) fn inherited_from(&self, declaration: Declaration) -> Option<&str> {
        if !declaration.file.is_ancestor() {
            return None;
        }
        self.variant_name(declaration.file).map(|name| &*name.text)
    }

    /// Every declaration, nearest file first, whether or not a descendant replaces it. Tests are not inherited.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = Declaration<'_>> {
        let of_file =
            |file| self.index(file).declarations().map(move |(mention, sort)| Declaration { mention, sort, file });
        self.file_ids().flat_map(of_file).filter(|found| found.file == FileId::OWN || found.sort != Sort::Test)
    }

    pub(crate) fn declarations_of<'a>(&'a self, name: Name<'a>) -> impl Iterator<Item = Declaration<'a>> {
        self.declarations().filter(move |declaration| declaration.name() == name)
    }

    /// The declarations whose names no `remove` has taken away.
    pub(crate) fn remaining_declarations(&self) -> impl Iterator<Item = Declaration<'_>> {
        let remaining = self.merged().map(names_in);
        let remains = move |name: &str| remaining.as_ref().is_none_or(|remaining| remaining.contains(name));
        // The file's own statement may be missing from the merge only because it is not finished.
        self.declarations().filter(move |found| found.file == FileId::OWN || remains(&found.mention.text))
    }

    /// What a name of the game is, or `None` if no file declares it.
    pub(crate) fn sort_of(&self, word: &str) -> Option<Sort> {
        let sorts = self.sorts.get_or_init(|| {
            let mut sorts = HashMap::new();
            for declaration in self.declarations().filter(|found| found.sort.namespace() == Namespace::Game) {
                sorts.entry(declaration.mention.text.clone()).or_insert(declaration.sort);
            }
            sorts
        });
        sorts.get(word).copied()
    }

    /// Whether some file declares a notation of this name.
    pub(crate) fn has_notation(&self, word: &str) -> bool {
        self.declarations_of(Name { text: word, namespace: Namespace::Notations }).next().is_some()
    }

    /// The names that the sides have without being declared. There are none if some file has a `sides` line.
    pub(crate) fn default_sides(&self) -> &'static [&'static str] {
        let has_sides = self.declarations().any(|declaration| declaration.sort == Sort::Side);
        if has_sides { &[] } else { &DEFAULT_SIDES }
    }

    /// The name that a mention is about, or `None` if it is a keyword or a notation's sign.
    pub(crate) fn name_of<'a>(&self, mention: &'a Mention) -> Option<Name<'a>> {
        let text = &*mention.text;
        let namespace = match mention.role {
            Role::Declares(sort) => sort.namespace(),
            Role::Uses(namespace) => namespace,
            Role::Removes if self.sort_of(text).is_none() && self.has_notation(text) => Namespace::Notations,
            Role::Removes => Namespace::Game,
            Role::Spells if self.sort_of(text) == Some(Sort::Piece) => Namespace::Game,
            Role::KeywordOrName if self.sort_of(text).is_some() => Namespace::Game,
            Role::Keyword | Role::Spells | Role::KeywordOrName => return None,
        };
        Some(Name { text, namespace })
    }

    /// The mentions of a name in one file.
    pub(crate) fn mentions_of<'a>(&'a self, name: Name<'a>, file: FileId) -> impl Iterator<Item = &'a Mention> {
        self.index(file).mentions_spelt(name.text).filter(move |mention| self.name_of(mention) == Some(name))
    }

    /// Where the file uses a name that nothing declares, as it does while a name is being typed.
    pub(crate) fn unknown_names(&self) -> Vec<Span> {
        let is_known =
            |word: &str| self.sort_of(word).is_some() || DEFAULT_SIDES.contains(&word) || builtin(word).is_some();
        let mentions = self.index(FileId::OWN).mentions.iter();
        let unknown =
            mentions.filter(|mention| mention.role == Role::Uses(Namespace::Game) && !is_known(&mention.text));
        unknown.map(|mention| FileId::OWN.span(&mention.range)).collect()
    }
}

/// The language's own name of this spelling, such as `forward` or `empty`.
pub(crate) fn builtin(word: &str) -> Option<Builtin> {
    builtins().find(|builtin| builtin.word == word)
}

/// Every name that a game has once its files are merged.
fn names_in(merged: &Merged) -> HashSet<&str> {
    let rules = merged.pieces.iter().flat_map(|piece| &piece.rules).chain(&merged.common);
    let mut words: Vec<_> = rules.map(|rule| &rule.name).collect();
    words.extend(merged.pieces.iter().map(|piece| &piece.name));
    words.extend(merged.definitions.iter().map(|definition| &definition.name));
    words.extend(merged.notations.iter().map(|notation| &notation.name));
    words.extend(merged.sides.iter().flat_map(|sides| &sides.names));
    words.into_iter().map(|word| &*word.text).collect()
}
