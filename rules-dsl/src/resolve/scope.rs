//! The names of one game, and what each stands for.
//!
//! Sides, pieces, definitions and rules share one set of names with the language's own words. Only rules may have a
//! name in common, which then stands for all of them.

use std::collections::BTreeMap;

use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use super::words::{BuiltinWord, vocabulary};
use crate::ast::{self, Word};
use crate::merge::{MAX_RULES, Merged};
use crate::model::{KindSet, WrittenId};
use crate::{Diagnostic, Report, Span};

/// The sides of a game that has no `sides` line.
pub const DEFAULT_SIDES: [&str; 2] = ["white", "black"];

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning<'a> {
    Definition(&'a ast::Definition),
    Kind(Kind),
    Side(Side),
    /// The rules of that name, of any piece.
    Rules,
    Builtin(BuiltinWord),
}

impl Meaning<'_> {
    /// What the name is, as a message says it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Definition(definition) => definition.body.noun(),
            Self::Kind(_) => "a piece",
            Self::Side(_) => "a side",
            Self::Rules => "a move",
            Self::Builtin(word) => word.sort().noun(),
        }
    }
}

/// A name's meaning, and where it got that.
#[derive(Clone, Copy)]
pub(super) struct Binding<'a> {
    pub meaning: Meaning<'a>,
    /// `None` for a word of the language, or a side that has its default name.
    pub declared: Option<Span>,
}

impl<'a> Binding<'a> {
    fn undeclared(meaning: Meaning<'a>) -> Self {
        Self { meaning, declared: None }
    }
}

pub(super) struct Scope<'a> {
    pub names: BTreeMap<&'a str, Binding<'a>>,
    pub sides: [&'a str; 2],
    /// Every rule of every piece, in the model's order.
    pub rules: Vec<(Kind, &'a ast::Rule)>,
    pub all_kinds: KindSet,
}

impl<'a> Scope<'a> {
    /// Gathers a game's names, and reports those that clash. `None` means that the game has too many rules.
    pub fn new(merged: &'a Merged, report: &mut Report) -> Option<Self> {
        let pieces = (0..).map(Kind::new).zip(&merged.pieces);
        let rules = pieces.clone().flat_map(|(kind, piece)| merged.rules_of(piece).into_iter().map(move |r| (kind, r)));
        let mut scope = Self {
            names: BTreeMap::new(),
            sides: merged.sides.as_ref().map_or(DEFAULT_SIDES, |sides| sides.names.each_ref().map(|n| &*n.text)),
            rules: rules.collect(),
            all_kinds: pieces.clone().map(|(kind, _)| kind).collect(),
        };
        if let Some((_, rule)) = scope.rules.get(MAX_RULES) {
            let message = format!("a game has at most {MAX_RULES} rules of movement");
            report.add(Diagnostic::error("limit", rule.span, message, "join some with `|`"));
            return None;
        }

        // The first to take a name keeps it: the reserved words, then the file's own, then the words that yield.
        let vocabulary = vocabulary();
        for entry in vocabulary.iter().filter(|entry| entry.is_reserved) {
            scope.names.insert(entry.word, Binding::undeclared(Meaning::Builtin(entry.meaning)));
        }

        let sides = merged.sides.iter().flat_map(|sides| sides.names.iter().zip(Side::BOTH.map(Meaning::Side)));
        let mut declared: Vec<(&Word, Meaning)> = sides.collect();
        declared.extend(pieces.map(|(kind, piece)| (&piece.name, Meaning::Kind(kind))));
        declared
            .extend(merged.definitions.iter().map(|definition| (&definition.name, Meaning::Definition(definition))));
        declared.extend(scope.rules.iter().map(|(_, rule)| (&rule.name, Meaning::Rules)));
        // The oldest ancestor comes first, so that a clash is blamed on the newer name.
        declared.order_by_key(|(name, _)| (std::cmp::Reverse(name.span.file), name.span.start));
        for (name, meaning) in declared {
            if let Err(error) = scope.declare(name, meaning) {
                report.add(*error);
            }
        }
        for side in Side::BOTH {
            scope.names.entry(scope.sides[side.index()]).or_insert(Binding::undeclared(Meaning::Side(side)));
        }
        for entry in vocabulary.iter().filter(|entry| !entry.is_reserved) {
            // A name that a child has removed must be missed, and not quietly mean something else.
            if merged.removed.iter().all(|removed| removed.text != entry.word) {
                scope.names.entry(entry.word).or_insert(Binding::undeclared(Meaning::Builtin(entry.meaning)));
            }
        }
        Some(scope)
    }

    fn declare(&mut self, name: &'a Word, meaning: Meaning<'a>) -> Result<(), Box<Diagnostic>> {
        let text = &*name.text;
        let error = |code, message: String| Diagnostic::error(code, name.span, message, "choose another name");
        if matches!(text.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]) {
            return Err(Box::new(error("reserved-name", format!("`{text}` begins like the name of a square"))));
        }
        let old = *self.names.entry(text).or_insert(Binding { meaning, declared: Some(name.span) });
        let noun = old.meaning.noun();
        let Some(first) = old.declared else {
            return Err(Box::new(error("reserved-name", format!("`{text}` is {noun} of the language"))));
        };
        // The first place is this very one if the name was free, and has just been entered.
        if first == name.span || matches!((old.meaning, meaning), (Meaning::Rules, Meaning::Rules)) {
            return Ok(());
        }
        Err(Box::new(error("duplicate", format!("`{text}` is already the name of {noun}")).also(first, "named here")))
    }

    /// What a name stands for, if anything. Unlike `Resolver::look_up`, this reports nothing and counts as no use.
    pub fn get(&self, name: &str) -> Option<Meaning<'a>> {
        self.names.get(name).map(|binding| binding.meaning)
    }

    /// The indices of the rules that pass a test of their kind and name.
    pub fn rules_where(&self, wanted: impl Fn(Kind, &str) -> bool) -> Vec<WrittenId> {
        self.each_rule().filter(|&(_, kind, rule)| wanted(kind, &rule.name.text)).map(|(id, ..)| id).collect()
    }

    /// Each written rule, with its index and its piece.
    pub fn each_rule(&self) -> impl Iterator<Item = (WrittenId, Kind, &'a ast::Rule)> {
        self.rules.iter().enumerate().map(|(position, &(kind, rule))| (WrittenId::new(position), kind, rule))
    }

    pub fn rule(&self, id: WrittenId) -> &'a ast::Rule {
        let (_, rule) = self.rules[id.index()];
        rule
    }
}
