//! A set of written rules, cut into the few names by which a person would call their moves.
//!
//! A snapshot of format 2 is written from these names, so the same set must always give the same ones.

use std::collections::BTreeSet;

use qigen_runtime::Kind;

use super::{Model, WrittenId, WrittenRule};

/// A set of written rules: some names, or all moves but those.
pub struct MoveNames<'a> {
    /// Whether the set is all moves but those named.
    pub is_rest: bool,
    /// The names, sorted and without repeats.
    pub names: Vec<MoveName<'a>>,
}

/// A name for some moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveName<'a> {
    /// Every move of the piece with this name.
    Piece(&'a str),
    /// Every piece's rule of this name.
    Rule(&'a str),
    /// The moves of one piece by one rule: the piece's name, and then the rule's.
    Both(&'a str, &'a str),
}

impl Model {
    /// The shortest way to name some written rules, which must be sorted.
    pub fn move_names(&self, rules: &[WrittenId]) -> MoveNames<'_> {
        let names = self.plain_move_names(rules);
        let others: Vec<WrittenId> = (0..self.written.len())
            .map(WrittenId::new)
            .filter(|rule| self.has_path(*rule) && rules.binary_search(rule).is_err())
            .collect();
        let rest = self.plain_move_names(&others);
        // An `on` rule holds for only some of the moves that the other names stand for.
        let is_rest = others.is_empty() || rest.len() < names.len() && rules.iter().all(|&rule| self.has_path(rule));
        MoveNames { is_rest, names: if is_rest { rest } else { names } }
    }

    /// Names each of some sorted rules as widely as it can: by its piece, or else by its own name, or else by both.
    fn plain_move_names(&self, rules: &[WrittenId]) -> Vec<MoveName<'_>> {
        // A kind or a rule's name cannot stand for the set if it also covers a rule that is outside it.
        let mut partial_kinds = BTreeSet::<Kind>::new();
        let mut partial_names = BTreeSet::new();
        for (source, written) in WrittenId::enumerate(&self.written) {
            if rules.binary_search(&source).is_ok() {
                continue;
            }
            if self.has_path(source) {
                partial_kinds.insert(written.kind);
            }
            partial_names.insert(&written.syntax.name.text);
        }
        let name = |&source: &WrittenId| {
            let WrittenRule { kind, syntax: rule } = &self.written[source];
            match (partial_kinds.contains(kind), partial_names.contains(&rule.name.text)) {
                (false, _) => MoveName::Piece(self.kind_name(*kind)),
                (true, false) => MoveName::Rule(&rule.name.text),
                (true, true) => MoveName::Both(self.kind_name(*kind), &rule.name.text),
            }
        };
        rules.iter().map(name).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn has_path(&self, source: WrittenId) -> bool {
        self.written[source].syntax.has_path()
    }
}
