//! From a name to where it is declared, and to wherever else it stands.
//!
//! A name that a file hands down is one name in all of its descendants. So those must be searched too, and only the
//! caller knows where they may be: it hands in its `others`, of which the unrelated ones are passed over.

use qigen_rules_dsl::{Source, Span, decode};

use crate::analysis::{Declared, Name};
use crate::index::{Mention, Role};
use crate::lineage::is_same;
use crate::sort::Namespace;
use crate::{Analysis, Place, Sort};

/// A file in which a name has the meaning in question.
#[derive(Clone, Copy)]
pub(crate) struct Relative<'a> {
    /// One whose lineage has the file.
    pub analysis: &'a Analysis,
    pub file: usize,
}

impl Analysis {
    /// Where the name at an offset is declared. From a declaration, it is the one that this replaces or adds to.
    pub fn definitions(&self, offset: usize) -> Vec<Place> {
        let Some(mention) = self.index(0).mention_at(offset) else { return Vec::new() };
        if mention.role == Role::Uses(Namespace::Variants) {
            let parent = self.files().nth(1);
            let name = |parent| self.variant(parent).map_or(0..0, |name| name.range.clone());
            return parent.map(|parent| self.place(parent, name(parent))).into_iter().collect();
        }
        self.meant_by(mention)
            .iter()
            .map(|declared| self.place(declared.file, declared.mention.range.clone()))
            .collect()
    }

    /// Each place of the name at an offset, with whether it is declared there.
    pub fn references(&self, offset: usize, others: &[Source]) -> Vec<(Place, bool)> {
        let Some(name) = self.index(0).mention_at(offset).and_then(|mention| self.name_of(mention)) else {
            return Vec::new();
        };
        let others = self.analyses_with(others, &[name.text]);
        let mut places = Vec::new();
        for Relative { analysis, file } in self.family(name, &others) {
            for mention in analysis.mentions_of(name, file) {
                places.push((analysis.place(file, mention.range.clone()), matches!(mention.role, Role::Declares(_))));
            }
        }
        places
    }

    /// The declarations that a mention is about.
    pub(crate) fn meant_by<'a>(&'a self, mention: &'a Mention) -> Vec<Declared<'a>> {
        let Some(name) = self.name_of(mention) else { return Vec::new() };
        let all: Vec<Declared> = self.declarations_of(name).collect();
        let inherited = || all.iter().copied().filter(|declared| declared.file > 0);
        let found = match mention.role {
            Role::Declares(sort) => {
                let owners = self.pieces_around(Declared { mention, sort, file: 0 });
                let replaced = self.nearest_for(inherited(), &owners);
                if replaced.is_empty() { vec![Declared { mention, sort, file: 0 }] } else { replaced }
            }
            Role::Removes => self.nearest_for(inherited(), mention.owner.as_deref().as_slice()),
            _ => {
                let in_force = self.in_force(mention);
                all.iter()
                    .copied()
                    .filter(|declared| in_force.contains(&declared.mention.span(declared.file)))
                    .collect()
            }
        };
        // The statement that declares it may be unfinished, or the piece may have the rule through `like`.
        if found.is_empty() { self.nearest_for(all.into_iter(), &[]) } else { found }
    }

    /// The names of those declarations that the game ends up with.
    fn in_force(&self, mention: &Mention) -> Vec<Span> {
        let Some(merged) = self.merged() else { return Vec::new() };
        let rules = match mention.owner.as_ref().and_then(|owner| merged.piece(owner)) {
            Some(owner) => merged.rules_of(owner),
            None => merged.pieces.iter().flat_map(|piece| &piece.rules).chain(&merged.common).collect(),
        };
        let mut names: Vec<_> = rules.into_iter().map(|rule| &rule.name).collect();
        names.extend(merged.pieces.iter().map(|piece| &piece.name));
        names.extend(merged.definitions.iter().map(|definition| &definition.name));
        names.into_iter().filter(|name| name.text == mention.text).map(|name| name.span).collect()
    }

    /// Those of some declarations that stand in the nearest file, and in the block of one of these pieces if any is given.
    fn nearest_for<'a>(&self, all: impl Iterator<Item = Declared<'a>>, owners: &[&str]) -> Vec<Declared<'a>> {
        let is_owned = |declared: &Declared| self.pieces_around(*declared).iter().any(|piece| owners.contains(piece));
        let mut found: Vec<Declared> = all.filter(|declared| owners.is_empty() || is_owned(declared)).collect();
        let nearest = found.first().map(|first| first.file);
        found.retain(|declared| Some(declared.file) == nearest);
        found
    }

    /// The pieces in whose block a rule is declared.
    fn pieces_around(&self, declared: Declared) -> Vec<&str> {
        let index = self.index(declared.file);
        let head = index.statements[declared.mention.statement].head;
        let pieces = index.declarations().filter(|&(name, sort)| sort == Sort::Piece && Some(name.statement) == head);
        pieces.map(|(name, _)| &*name.text).collect()
    }

    /// Analyses those of some files that hold one of the words. The rest cannot matter, and reading is much the cheaper.
    pub(crate) fn analyses_with(&self, sources: &[Source], words: &[&str]) -> Vec<Self> {
        let holds_one = |source: &&Source| {
            let text = decode(&self.library().bytes(source).unwrap_or_default()).unwrap_or_else(|start| start);
            words.iter().any(|word| text.contains(word))
        };
        let mut known = self.files.clone();
        sources.iter().filter(holds_one).map(|source| Self::sharing(self.loader(), source, &mut known)).collect()
    }

    /// The furthest ancestor that has a name, and all of its descendants, each once. The file itself comes first.
    pub(crate) fn family<'a>(&'a self, name: Name, others: &'a [Self]) -> Vec<Relative<'a>> {
        if name.namespace == Namespace::Tests {
            return vec![Relative { analysis: self, file: 0 }];
        }
        let founder = self.files().rfind(|&file| self.mentions_of(name, file).next().is_some()).unwrap_or(0);
        let founder = &self.lineage()[founder];
        let mut family: Vec<Relative> = Vec::new();
        for analysis in [self].into_iter().chain(others) {
            let Some(last) = analysis.lineage().iter().position(|source| is_same(source, founder)) else { continue };
            for file in 0..=last {
                if !family.iter().any(|known| is_same(known.source(), &analysis.lineage()[file])) {
                    family.push(Relative { analysis, file });
                }
            }
        }
        family
    }
}

impl<'a> Relative<'a> {
    pub fn source(self) -> &'a Source {
        &self.analysis.lineage()[self.file]
    }
}
