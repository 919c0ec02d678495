//! Laying one file's statements over what it inherits.

use std::mem::discriminant;

use super::{MAX_RULES, Merged, MergedPiece};
use crate::ast::{self, Body, Item, Word};
use crate::model::KindSet;
use crate::slips::suggest;
use crate::{Diagnostic, Report, Span};

const MAX_DEFINITIONS: usize = 1000;
const MAX_NOTATIONS: usize = 24;
const MAX_TESTS: usize = 5000;

/// One file on its way into the merge, or those of its statements that are `for format 1`.
pub(super) struct Layer<'a> {
    pub merged: &'a mut Merged,
    pub report: &'a mut Report,
    /// How many endings the file has put in front.
    pub new_endings: usize,
    /// Where its statements are: the whole of a file, or each of those.
    pub places: &'a [Span],
    /// Whether it is laid for a descendant, be that a file or the heir that a `for format 1` is checked with.
    pub is_ancestor: bool,
}

impl Layer<'_> {
    /// The order of a file's statements does not matter, but for that of its endings.
    pub fn lay(&mut self, items: Vec<Item>) -> Option<()> {
        let removals = items.iter().filter_map(|item| if let Item::Remove(list) = item { Some(list) } else { None });
        let (owned, plain): (Vec<_>, Vec<_>) = removals.flatten().cloned().partition(|r| r.owner.is_some());
        for removal in &plain {
            self.remove(&removal.name);
            self.has_room()?;
        }
        let mut placements = Vec::new();
        for item in items {
            match item {
                Item::Board(board) => {
                    self.once("`board`", self.merged.board.as_ref().map(|old| old.span), board.span);
                    self.merged.board = Some(board);
                }
                Item::Sides(sides) => {
                    self.once("`sides`", self.merged.sides.as_ref().map(|old| old.span), sides.span);
                    self.merged.sides = Some(sides);
                }
                Item::Start(start) => {
                    self.once("`start`", self.merged.start.as_ref().map(|old| old.span), start.span);
                    self.merged.start = Some(start);
                }
                Item::Look(look) => {
                    self.once("`look`", self.merged.look.as_ref().map(|old| old.span), look.span);
                    self.merged.look = Some(look);
                }
                Item::Definition(definition) => {
                    if let Body::Ending(ast::Ending { before: Some(before), .. }) = &definition.body {
                        placements.push((definition.name.text.clone(), before.clone()));
                    }
                    self.define(definition);
                }
                Item::Piece(piece) => self.piece(&piece)?,
                Item::Rule(rule) => self.rule(None, &rule),
                Item::Test(test) => {
                    let old = self.merged.tests.iter().find(|old| old.name.text == test.name.text);
                    self.once(&format!("the test `{}`", test.name.text), old.map(|old| old.name.span), test.name.span);
                    self.merged.tests.push(test);
                }
                Item::Notation(notation) => self.notation(notation),
                Item::Remove(_) => {}
            }
            self.has_room()?;
        }
        placements.iter().for_each(|(ending, before)| self.place(ending, before));
        owned.iter().try_for_each(|removal| {
            self.remove_rule(removal);
            self.has_room()
        })
    }

    /// Fails once the game has too much of something, or too many errors. That keeps every later search short.
    fn has_room(&mut self) -> Option<()> {
        let merged = &*self.merged;
        let rules = merged.pieces.iter().map(|piece| &piece.rules).chain([&merged.common]).flatten().nth(MAX_RULES);
        let excesses = [
            (merged.pieces.get(KindSet::MAX).map(|piece| &piece.name), KindSet::MAX, "kinds of piece"),
            (rules.map(|rule| &rule.name), MAX_RULES, "rules of movement"),
            (
                merged.definitions.get(MAX_DEFINITIONS).map(|found| &found.name),
                MAX_DEFINITIONS,
                "zones, endings and other definitions",
            ),
            (merged.notations.get(MAX_NOTATIONS).map(|notation| &notation.name), MAX_NOTATIONS, "notations"),
            (merged.tests.get(MAX_TESTS).map(|test| &test.name), MAX_TESTS, "tests"),
        ];
        let Some((name, most, what)) = excesses.into_iter().find_map(|(name, most, what)| Some((name?, most, what)))
        else {
            return (!self.report.is_full()).then_some(());
        };
        self.report.add(Diagnostic::error(
            "limit",
            name.span,
            format!("a game has at most {most} {what}"),
            "remove or join some",
        ));
        None
    }

    /// A layer may override what it inherits, but not itself.
    fn once(&mut self, what: &str, old: Option<Span>, new: Span) {
        if let Some(old) = old.filter(|old| old.is_in(self.places)) {
            let error =
                Diagnostic::error("duplicate", new, format!("{what} is given twice"), "keep one, or rename one");
            self.report.add(error.also(old, "first given here"));
        }
    }

    fn define(&mut self, new: ast::Definition) {
        let same = |old: &ast::Definition| old.name.text == new.name.text && are_of_one_sort(&old.body, &new.body);
        if let Some(index) = self.merged.definitions.iter().position(same) {
            self.once(&format!("`{}`", new.name.text), Some(self.merged.definitions[index].name.span), new.name.span);
            self.merged.definitions[index] = new;
        } else if matches!(new.body, Body::Ending(_)) {
            self.merged.definitions.insert(self.new_endings, new);
            self.new_endings += 1;
        } else {
            self.merged.definitions.push(new);
        }
    }

    /// A notation merges with the inherited one, word by word.
    fn notation(&mut self, mut new: ast::Notation) {
        let Some(index) = self.merged.notations.iter().position(|old| old.name.text == new.name.text) else {
            return self.merged.notations.push(new);
        };
        let old = self.merged.notations[index].clone();
        self.once(&format!("the notation `{}`", new.name.text), Some(old.name.span), new.name.span);
        // One that is like another notation than the inherited one is has no use for that one's words.
        let model = |notation: &ast::Notation| notation.like.as_ref().map(|like| like.text.clone());
        let is_unrelated = new.like.is_some() && model(&new) != model(&old);
        if !is_unrelated {
            new.like = new.like.or(old.like);
            // Of each sign's entries only the first is written, and the earlier ones stay readable.
            new.words.extend(old.words.into_iter().filter(|(key, _)| !key.span.is_in(self.places)));
        }
        self.merged.notations[index] = new;
    }

    /// Moves an ending to just before another.
    fn place(&mut self, ending: &str, before: &Word) {
        let definitions = &mut self.merged.definitions;
        let is_ending = |definition: &ast::Definition| matches!(definition.body, Body::Ending(_));
        let find = |all: &[ast::Definition], name: &str| all.iter().position(|d| is_ending(d) && d.name.text == name);
        if let (Some(from), Some(to)) = (find(definitions, ending), find(definitions, &before.text)) {
            let moved = definitions.remove(from);
            definitions.insert(to - usize::from(from < to), moved);
        } else if !self.merged.may_be_unread(&before.text) {
            let names = self.merged.definitions.iter().filter(|d| is_ending(d)).map(|d| &*d.name.text);
            let help = suggest(&before.text, names, "name an `end` or a `claim` of this variant or its parent");
            let message = format!("there is no ending `{}`", before.text);
            self.report.add(Diagnostic::error("unknown-name", before.span, message, help));
        }
    }

    fn piece(&mut self, block: &ast::Piece) -> Option<()> {
        if let (Some(second), Some(letter)) = (block.names.get(1), block.letters.first()) {
            let help = format!("give the letter in a line of its own, such as `piece {} {}`", second.text, letter.text);
            self.report.add(Diagnostic::error("duplicate", letter.span, "several pieces cannot share a letter", help));
        }
        for (position, name) in block.names.iter().enumerate() {
            let index = self.merged.pieces.iter().position(|piece| piece.name.text == name.text).unwrap_or_else(|| {
                let (letters, glyphs, worth, royalty, like, rules, without) = Default::default();
                let piece = MergedPiece { name: name.clone(), letters, glyphs, worth, royalty, like, rules, without };
                self.merged.pieces.push(piece);
                self.merged.pieces.len() - 1
            });
            if let Some(letter) = block.letters.first().filter(|_| position == 0) {
                let old = self.merged.pieces[index].letters.first().map(|old| old.span);
                self.once(&format!("the letter of `{}`", name.text), old, letter.span);
                self.merged.pieces[index].letters.clone_from(&block.letters);
            }
            for rule in &block.rules {
                self.rule(Some(index), rule);
                self.has_room()?;
            }
            let piece = &mut self.merged.pieces[index];
            if !block.glyphs.is_empty() {
                piece.glyphs.clone_from(&block.glyphs);
            }
            if !block.like.is_empty() {
                piece.like.retain(|old| old.span.is_in(self.places));
                for model in &block.like {
                    if piece.like.len() <= KindSet::MAX && piece.like.iter().all(|old| old.text != model.text) {
                        piece.like.push(model.clone());
                    }
                }
            }
            piece.worth = block.worth.clone().or(piece.worth.take());
            piece.royalty = block.royalty.clone().or(piece.royalty.take());
            self.has_room()?;
        }
        Some(())
    }

    /// Adds a rule to a piece, or to the common ones.
    fn rule(&mut self, piece: Option<usize>, rule: &ast::Rule) {
        let owner = piece.map(|piece| format!("the {}'s ", self.merged.pieces[piece].name.text)).unwrap_or_default();
        let rules = piece.map_or(&mut self.merged.common, |piece| &mut self.merged.pieces[piece].rules);
        match rules.iter_mut().find(|old| old.name.text == rule.name.text) {
            Some(slot) => {
                let old = std::mem::replace(slot, rule.clone());
                self.once(&format!("{owner}`{}`", rule.name.text), Some(old.name.span), rule.name.span);
            }
            None => rules.push(rule.clone()),
        }
    }

    /// Removes a definition, a notation, a piece, or every piece's rule of this name.
    fn remove(&mut self, name: &Word) {
        let merged = &mut *self.merged;
        let rules = merged.pieces.iter().flat_map(|piece| &piece.rules).chain(&merged.common).map(|rule| &rule.name);
        let words =
            merged.definitions.iter().map(|d| &d.name).chain(merged.pieces.iter().map(|p| &p.name)).chain(rules);
        let names: Vec<&str> = words.chain(merged.notations.iter().map(|n| &n.name)).map(|word| &*word.text).collect();
        // An ancestor may remove what its own parent has already kept from an older descendant.
        let is_gone = self.is_ancestor && merged.withheld.iter().any(|withheld| withheld.text == name.text);
        if !names.contains(&&*name.text) && !is_gone && !merged.may_be_unread(&name.text) {
            let help = suggest(&name.text, names, "`remove` takes away what the parent variant has");
            let message = format!("there is no `{}` to remove", name.text);
            let unknown = Diagnostic::error("unknown-name", name.span, message, help);
            return self.report.add(merged.withholding(&name.text, name.span).unwrap_or(unknown));
        }
        merged.definitions.retain(|definition| definition.name.text != name.text);
        merged.common.retain(|rule| rule.name.text != name.text);
        merged.notations.retain(|notation| notation.name.text != name.text);
        if merged.pieces.iter().any(|piece| piece.name.text == name.text) {
            merged.notations.iter_mut().for_each(|notation| notation.words.retain(|(key, _)| key.text != name.text));
        }
        merged.pieces.retain(|piece| piece.name.text != name.text);
        merged.pieces.iter_mut().for_each(|piece| piece.rules.retain(|rule| rule.name.text != name.text));
        merged.removed.push(name.clone());
    }

    /// Removes one piece's rule, which it may have through `like`.
    fn remove_rule(&mut self, ast::Removal { owner, name }: &ast::Removal) {
        let Some(owner) = owner else { return };
        let merged = &mut *self.merged;
        let Some(index) = merged.pieces.iter().position(|piece| piece.name.text == owner.text) else {
            let help = suggest(&owner.text, merged.pieces.iter().map(|p| &*p.name.text), "name a piece before `'s`");
            let message = format!("there is no piece `{}`", owner.text);
            return self.report.add(Diagnostic::error("unknown-name", owner.span, message, help));
        };
        let names: Vec<&str> = merged.rules_of(&merged.pieces[index]).iter().map(|rule| &*rule.name.text).collect();
        if !names.contains(&&*name.text) && !merged.may_be_unread(&name.text) {
            let help = suggest(&name.text, names.iter().copied(), &format!("its rules are: {}", names.join(", ")));
            let message = format!("the {} has no rule `{}`", owner.text, name.text);
            return self.report.add(Diagnostic::error("unknown-name", name.span, message, help));
        }
        merged.pieces[index].rules.retain(|rule| rule.name.text != name.text);
        merged.pieces[index].without.push(name.text.clone());
        merged.removed.push(name.clone());
    }
}

/// Whether one definition may override another of its name. A setup and a shuffle are of one sort, as are all counters.
fn are_of_one_sort(a: &Body, b: &Body) -> bool {
    let is_setup = |body: &Body| matches!(body, Body::Setup { .. } | Body::Shuffle { .. });
    let is_counter = |body: &Body| matches!(body, Body::Counter(_) | Body::Shared(_));
    discriminant(a) == discriminant(b) || is_setup(a) && is_setup(b) || is_counter(a) && is_counter(b)
}
