//! Statements that are taken from another game: from a bundled one, as `borrowed.ini` lists them, or from the parent.
//!
//! A bundled game's statement serves as a template. Its words for pieces and the like are replaced by this game's.

use std::sync::LazyLock;

use super::expr::{NOWHERE, any_rule};
use super::shared_names::HOME;
use super::{Converter, Parent};
use crate::ini::{Entry, Ini};
use crate::rule_file::{RuleFile, Statement};
use crate::types::PieceType;

static BORROWED: LazyLock<Ini> = LazyLock::new(|| Ini::parse(include_str!("../borrowed.ini")));

/// The options that cannot change whether a side has the material to mate, by the start of their names.
const NOT_ABOUT_MATERIAL: [&str; 6] =
    ["startFen", "doubleStep", "promotionRegion", "castling", "nMoveRule", "nFoldRule"];

/// The condition for a repetition in the bundled claims of the chase rule.
const BUNDLED_REPETITION: &str = "repeated 3";
/// The rule by which a pawn promotes in the bundled games that have a counting rule.
const BUNDLED_PROMOTION: &str = "promote";

/// Returns the points of `materialCounting = janggi`. Each key is a type's option, or else stands for the second side.
pub(super) fn listed_points() -> impl Iterator<Item = &'static Entry> {
    entries("points")
}

/// Returns the lines of a section of `borrowed.ini`.
fn entries(section: &str) -> impl Iterator<Item = &'static Entry> {
    BORROWED.sections.iter().filter(move |found| found.name == section).flat_map(|found| &found.entries)
}

fn value(section: &str, key: &str) -> Option<&'static str> {
    entries(section).find(|entry| entry.key == key).map(|entry| &*entry.value)
}

impl Converter<'_> {
    /// Adds the statements of the game's `countingRule`, if it has one.
    pub(super) fn borrow_counting_rule(&mut self) {
        for template in self.templates("countingRule") {
            self.output.add(Statement::new(template.sort, &template.name, &[&self.in_own_words(&template.tail)]));
        }
    }

    /// Adds the statements of the game's `chasingRule`, if it has one. `repeated` is its condition for a repetition.
    pub(super) fn borrow_chase_rule(&mut self, repeated: &str) {
        for template in self.templates("chasingRule") {
            let tail = match template.tail.split_once(BUNDLED_REPETITION) {
                Some((before, after)) => self.in_own_words(before) + repeated + &self.in_own_words(after),
                None => self.in_own_words(&template.tail),
            };
            self.output.add(Statement::new(template.sort, &template.name, &[&tail]));
        }
    }

    /// Takes over the parent's claim of a draw for lack of material, which Fairy-Stockfish keeps apart from its rules,
    /// if nothing has changed that it depends on.
    pub(super) fn borrow_lack_of_material(&mut self) {
        // A new `startFen` counts as harmless, but its walls could hem a king in and so help to mate.
        if self.starts_with_walls() {
            return;
        }
        let is_harmless = |setting: &str| NOT_ABOUT_MATERIAL.iter().any(|stem| setting.starts_with(stem));
        let Some(parent) = self.parent_differing_only_in(is_harmless) else { return };
        let lender = &parent.game.rules;
        let Some(claim) = value("parent", "lack-of-material").and_then(|name| lender.statement(name)) else { return };
        let statements = with_helpers(claim, lender);

        let is_lost_piece = |name: &String| lender.piece(name).is_some() && self.output.piece(name).is_none();
        let fits = |new: &Statement| {
            !new.mentions.iter().any(is_lost_piece) && self.output.statement(&new.name).is_none_or(|own| own == new)
        };
        if statements.iter().all(fits) {
            for statement in statements {
                self.output.add(statement);
            }
        }
    }

    /// Returns the parent, if it has the same pieces, and differs in no setting but those that are `allowed`.
    pub(super) fn parent_differing_only_in(&self, allowed: fn(&str) -> bool) -> Option<&Parent<'_>> {
        let parent = self.parent?;
        let is_alike =
            self.config.has_same_pieces(parent.config) && self.config.differing_settings(parent.config).all(allowed);
        is_alike.then_some(parent)
    }

    /// Returns the bundled statements that an option's value switches on, as their own game words them.
    fn templates(&self, option: &str) -> Vec<Statement> {
        let listed = value(option, self.config.text(option));
        if let Some((game, names)) = listed.and_then(|listed| listed.split_once(':'))
            && let Some(lender) = self.bundled.get(game)
        {
            return names.split_whitespace().filter_map(|name| lender.rules.statement(name)).cloned().collect();
        }
        Vec::new()
    }

    /// Returns a template with each word replaced by what this game says for it.
    fn in_own_words(&self, template: &str) -> String {
        let ends_word = |c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_');
        let mut text = String::new();
        for part in template.split_inclusive(ends_word) {
            let word = part.trim_end_matches(ends_word);
            text += self.own_word(word).as_deref().unwrap_or(NOWHERE);
            text += &part[word.len()..];
        }
        text
    }

    /// Returns what this game says for a word of a template, or `None` if it lacks the thing that the word names.
    fn own_word(&self, word: &str) -> Option<String> {
        if let Some(piece_type) = value("types", word).and_then(PieceType::of_option) {
            return self.pieces_of_type(piece_type).map(|pieces| pieces.to_string());
        }
        match word {
            BUNDLED_PROMOTION if self.promotions.is_empty() => None,
            BUNDLED_PROMOTION => Some(any_rule(&self.promotions)),
            HOME if !self.output.has_statement(HOME) => None,
            _ => Some(word.to_owned()),
        }
    }
}

/// Returns a statement of a loaded game, and then the helpers that it needs, directly or through others.
fn with_helpers(statement: &Statement, game: &RuleFile) -> Vec<Statement> {
    let mut needed = vec![statement];
    let mut searched = 0;
    while let Some(&statement) = needed.get(searched) {
        for used in statement.mentions.iter().filter_map(|name| game.statement(name)) {
            if used.sort.is_helper() && !needed.contains(&used) {
                needed.push(used);
            }
        }
        searched += 1;
    }
    needed.into_iter().cloned().collect()
}
