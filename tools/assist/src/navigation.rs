//! From a name to where it is declared, and to wherever else it stands.

use qigen_rules_dsl::{Source, Span};

use crate::family::Relative;
use crate::index::{Mention, Role};
use crate::lineage::FileId;
use crate::names::{Declaration, Name};
use crate::sort::Namespace;
use crate::{Analysis, Place, Sort};

/// One place at which a name stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub place: Place,
    pub is_declaration: bool,
}

impl Analysis {
    /// Where the name at an offset is declared. From a declaration, it is the one that this replaces or adds to.
    ///
    /// There may be several, since many pieces can each have a rule of one name.
    pub fn definitions(&self, offset: usize) -> Vec<Place> {
        let Some(mention) = self.mention_at(offset) else { return Vec::new() };
        if mention.role == Role::Uses(Namespace::Variants) {
            let Some(parent) = self.parent() else { return Vec::new() };
            let name = self.variant_name(parent).map_or(0..0, |name| name.range.clone());
            return vec![self.place(parent, name)];
        }
        self.declarations_meant_by(mention)
            .iter()
            .map(|found| self.place(found.file, found.mention.range.clone()))
            .collect()
    }

    /// Each place of the name at an offset. `others` may hold descendants.
    pub fn references(&self, offset: usize, others: &[Source]) -> Vec<Reference> {
        let Some(name) = self.mention_at(offset).and_then(|mention| self.name_of(mention)) else {
            return Vec::new();
        };
        let others = self.analyses_with(others, &[name.text]);
        let mut references = Vec::new();
        for Relative { analysis, file } in self.family(name, &others) {
            for mention in analysis.mentions_of(name, file) {
                let place = analysis.place(file, mention.range.clone());
                references.push(Reference { place, is_declaration: mention.declared_sort().is_some() });
            }
        }
        references
    }

    /// The declarations that a mention in the file itself is about.
    pub(crate) fn declarations_meant_by<'a>(&'a self, mention: &'a Mention) -> Vec<Declaration<'a>> {
        let Some(name) = self.name_of(mention) else { return Vec::new() };
        let found = match mention.role {
            Role::Declares(sort) => {
                let own = Declaration { mention, sort, file: FileId::OWN };
                let replaced = self.inherited_declarations(name, &self.pieces_around(own));
                if replaced.is_empty() { vec![own] } else { replaced }
            }
            Role::Removes => self.inherited_declarations(name, mention.owner.as_deref().as_slice()),
            Role::Uses(_) | Role::Spells | Role::KeywordOrName | Role::Keyword => {
                let in_force = self.spans_in_force(mention);
                self.declarations_of(name).filter(|found| in_force.contains(&found.span())).collect()
            }
        };
        // The statement that declares it may be unfinished, or the piece may have the rule through `like`.
        if found.is_empty() { in_nearest_file(self.declarations_of(name).collect()) } else { found }
    }

    /// The declarations of a name in the nearest ancestor that has any. If `owners` are given, only those count that
    /// stand in the block of one of these pieces.
    fn inherited_declarations<'a>(&'a self, name: Name<'a>, owners: &[&str]) -> Vec<Declaration<'a>> {
        let is_owned =
            |found| owners.is_empty() || self.pieces_around(found).iter().any(|piece| owners.contains(piece));
        in_nearest_file(
            self.declarations_of(name).filter(|&found| found.file.is_ancestor() && is_owned(found)).collect(),
        )
    }

    /// Where those declarations of a mention's word stand that the merged game ends up with.
    fn spans_in_force(&self, mention: &Mention) -> Vec<Span> {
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

    /// The pieces in whose block a rule is declared. There are none for a declaration at the top level.
    fn pieces_around(&self, declaration: Declaration) -> Vec<&str> {
        let index = self.index(declaration.file);
        let head = index.statement_of(declaration.mention).head;
        let pieces = index.declarations().filter(|&(name, sort)| sort == Sort::Piece && Some(name.statement) == head);
        pieces.map(|(name, _)| &*name.text).collect()
    }
}

/// Of some declarations, which come nearest file first, those that stand in the same file as the first.
fn in_nearest_file(mut declarations: Vec<Declaration>) -> Vec<Declaration> {
    let nearest = declarations.first().map(|first| first.file);
    declarations.retain(|declaration| Some(declaration.file) == nearest);
    declarations
}
