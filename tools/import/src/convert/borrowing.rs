//! Statements that are taken from another game: from a bundled one, as `borrowed.ini` lists them, or from the parent.

use std::sync::LazyLock;

use super::{Converter, NOWHERE, Parent, operand};
use crate::ini::{self, Entry, Section};
use crate::rule_file::{RuleFile, Sort, Statement, is_in_word};
use crate::types::PieceType;

static BORROWED: LazyLock<Vec<Section>> = LazyLock::new(|| ini::parse(include_str!("../borrowed.ini")).0);

/// The options that cannot change whether a side has the material to mate, by the start of their names.
const HARMLESS: [&str; 6] = ["startFen", "doubleStep", "promotionRegion", "castling", "nMoveRule", "nFoldRule"];

/// The lines of a section of `borrowed.ini`.
pub(super) fn entries(section: &str) -> impl Iterator<Item = &'static Entry> {
    BORROWED.iter().filter(move |found| found.name == section).flat_map(|found| &found.entries)
}

fn value(section: &str, key: &str) -> Option<&'static str> {
    entries(section).find(|entry| entry.key == key).map(|entry| &*entry.value)
}

impl Converter<'_> {
    /// Adds the rules that an option switches on as a whole.
    pub(super) fn borrow(&mut self, option: &str) {
        let Some((game, names)) = value(option, self.config.text(option)).and_then(|entry| entry.split_once(':'))
        else {
            return;
        };
        let Some(lender) = self.bundled.get(game) else { return };
        for statement in names.split_whitespace().filter_map(|name| lender.rules.statement(name)) {
            let mut text = String::new();
            for part in statement.text.split_inclusive(|c| !is_in_word(c)) {
                let word = part.trim_end_matches(|c| !is_in_word(c));
                text += &self.own_word(word);
                text += &part[word.len()..];
            }
            self.output.add(text);
        }
    }

    /// What this game says for a word of a borrowed statement.
    fn own_word(&self, word: &str) -> String {
        let own = match (value("types", word).and_then(PieceType::named), word) {
            (Some(slot), _) => self.name_of(slot),
            (None, "promote") if self.promotions.is_empty() => None,
            (None, "promote") => Some(operand(&self.promotions.join(" or "))),
            (None, "home") if self.output.statement(word).is_none() => None,
            (None, _) => Some(word.to_owned()),
        };
        own.unwrap_or_else(|| NOWHERE.to_owned())
    }

    /// The parent, if it has the same pieces, and differs in no option but those that are `allowed`.
    pub(super) fn parent_but_for(&self, allowed: impl Fn(&str) -> bool) -> Option<&Parent<'_>> {
        let parent = self.parent?;
        let (mut changes, has_other_pieces) = self.config.changes(parent.config);
        (!has_other_pieces && changes.all(allowed)).then_some(parent)
    }

    /// Takes over the parent's claim of a draw for lack of material, which Fairy-Stockfish keeps apart from its rules,
    /// if nothing has changed that it depends on.
    pub(super) fn borrow_lack_of_material(&mut self) {
        let is_harmless = |key: &str| HARMLESS.iter().any(|stem| key.starts_with(stem));
        let Some(parent) = self.parent_but_for(is_harmless).filter(|_| !self.has_walls()) else { return };
        let lender = &parent.game.rules;
        let Some(claim) = value("parent", "lack-of-material").and_then(|name| lender.statement(name)) else { return };
        let statements = with_helpers(lender, claim);
        let is_lost = |word: &str| lender.piece(word).is_some() && self.output.piece(word).is_none();
        let fits = |new: &Statement| {
            !new.words().any(is_lost) && self.output.statement(&new.name).is_none_or(|own| own.text == new.text)
        };
        if statements.iter().all(fits) {
            statements.into_iter().for_each(|statement| self.output.add(statement.text));
        }
    }
}

/// A statement, and the helpers that it needs.
fn with_helpers(sheet: &RuleFile, statement: &Statement) -> Vec<Statement> {
    let mut needed = vec![statement];
    let mut searched = 0;
    while let Some(&statement) = needed.get(searched) {
        for helper in statement.words().filter_map(|word| sheet.statement(word)) {
            if helper.sort == Sort::Helper && !needed.contains(&helper) {
                needed.push(helper);
            }
        }
        searched += 1;
    }
    needed.into_iter().cloned().collect()
}
