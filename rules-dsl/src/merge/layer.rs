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
    /// How many new endings the layer has put in front of the inherited ones.
    pub new_endings: usize,
    /// Where the layer's statements are: the whole of a file, or each of its `for format 1`.
    pub places: &'a [Span],
    /// Whether the layer is laid for a descendant, be that a file or the heir that a `for format 1` is checked with.
    pub is_ancestor: bool,
}

impl Layer<'_> {
    /// Lays the statements over what is merged so far. `None` means that the game has grown past a limit.
    ///
    /// Their order does not matter, but for that of the endings. So `remove NAME` is done first, and takes only what is
    /// inherited. `before` and `remove PIECE's RULE` are done last, and see all that the layer adds.
    pub fn lay(&mut self, items: Vec<Item>) -> Option<()> {
        let removals = items.iter().filter_map(|item| if let Item::Remove(list) = item { Some(list) } else { None });
        let (owned, plain): (Vec<_>, Vec<_>) = removals.flatten().cloned().partition(|removal| removal.owner.is_some());
        for removal in &plain {
            self.remove(&removal.name);
            self.check_room()?;
        }
        let mut placements = Vec::new();
        for item in items {
            match item {
                Item::Board(board) => {
                    self.forbid_repeat("`board`", self.merged.board.as_ref().map(|old| old.span), board.span);
                    self.merged.board = Some(board);
                }
                Item::Sides(sides) => {
                    self.forbid_repeat("`sides`", self.merged.sides.as_ref().map(|old| old.span), sides.span);
                    self.merged.sides = Some(sides);
                }
                Item::Start(start) => {
                    self.forbid_repeat("`start`", self.merged.start.as_ref().map(|old| old.span), start.span);
                    self.merged.start = Some(start);
                }
                Item::Look(look) => {
                    self.forbid_repeat("`look`", self.merged.look.as_ref().map(|old| old.span), look.span);
                    self.merged.look = Some(look);
                }
                Item::Definition(definition) => {
                    if let Body::Ending(ast::Ending { before: Some(before), .. }) = &definition.body {
                        placements.push((definition.name.text.clone(), before.clone()));
                    }
                    self.define(definition);
                }
                Item::Piece(piece) => self.lay_piece(&piece)?,
                Item::Rule(rule) => self.lay_rule(None, &rule),
                Item::Test(test) => {
                    let old = self.merged.tests.iter().find(|old| old.name.text == test.name.text);
                    self.forbid_repeat(
                        &format!("the test `{}`", test.name.text),
                        old.map(|old| old.name.span),
                        test.name.span,
                    );
                    self.merged.tests.push(test);
                }
                Item::Notation(notation) => self.lay_notation(notation),
                Item::Remove(_) => {}
            }
            self.check_room()?;
        }
        for (ending, before) in &placements {
            self.move_ending(ending, before);
        }
        for removal in &owned {
            self.remove_rule(removal);
            self.check_room()?;
        }
        Some(())
    }

    /// Gives `None` once the game has too much of something, or too many errors. That keeps every later search short.
    fn check_room(&mut self) -> Option<()> {
        if let Some(error) = first_excess(self.merged) {
            self.report.add(error);
            return None;
        }
        if self.report.is_full() { None } else { Some(()) }
    }

    /// Reports `what` if the statement that it overrides, at `old`, is of this very layer.
    fn forbid_repeat(&mut self, what: &str, old: Option<Span>, new: Span) {
        if let Some(old) = old.filter(|old| old.is_in(self.places)) {
            let error =
                Diagnostic::error("duplicate", new, format!("{what} is given twice"), "keep one, or rename one");
            self.report.add(error.also(old, "first given here"));
        }
    }

    /// Adds a definition, or puts it in the place of the one that it overrides. A new ending is tried before all that
    /// are inherited.
    fn define(&mut self, new: ast::Definition) {
        let same = |old: &ast::Definition| old.name.text == new.name.text && are_of_one_sort(&old.body, &new.body);
        if let Some(index) = self.merged.definitions.iter().position(same) {
            self.forbid_repeat(
                &format!("`{}`", new.name.text),
                Some(self.merged.definitions[index].name.span),
                new.name.span,
            );
            self.merged.definitions[index] = new;
        } else if matches!(new.body, Body::Ending(_)) {
            self.merged.definitions.insert(self.new_endings, new);
            self.new_endings += 1;
        } else {
            self.merged.definitions.push(new);
        }
    }

    /// A notation merges with the inherited one, word by word.
    fn lay_notation(&mut self, mut new: ast::Notation) {
        let Some(index) = self.merged.notations.iter().position(|old| old.name.text == new.name.text) else {
            self.merged.notations.push(new);
            return;
        };
        let old = self.merged.notations[index].clone();
        self.forbid_repeat(&format!("the notation `{}`", new.name.text), Some(old.name.span), new.name.span);
        // A notation that changes its `like` starts afresh, and has no use for the inherited words.
        let original = |notation: &ast::Notation| notation.like.as_ref().map(|like| like.text.clone());
        let is_unrelated = new.like.is_some() && original(&new) != original(&old);
        if !is_unrelated {
            new.like = new.like.or(old.like);
            // Of each sign's entries only the first is written, and the earlier ones stay readable.
            new.words.extend(old.words.into_iter().filter(|(key, _)| !key.span.is_in(self.places)));
        }
        self.merged.notations[index] = new;
    }

    /// Moves an ending to just before another.
    fn move_ending(&mut self, ending: &str, before: &Word) {
        let definitions = &mut self.merged.definitions;
        let is_ending = |definition: &ast::Definition| matches!(definition.body, Body::Ending(_));
        let find = |all: &[ast::Definition], name: &str| all.iter().position(|d| is_ending(d) && d.name.text == name);
        if let (Some(from), Some(to)) = (find(definitions, ending), find(definitions, &before.text)) {
            let moved = definitions.remove(from);
            // Taking the ending out has shifted all that stood after it.
            let to = to - usize::from(from < to);
            definitions.insert(to, moved);
        } else if !self.merged.may_be_unread(&before.text) {
            let names = self.merged.definitions.iter().filter(|d| is_ending(d)).map(|d| &*d.name.text);
            let help = suggest(&before.text, names, "name an `end` or a `claim` of this variant or its parent");
            let message = format!("there is no ending `{}`", before.text);
            self.report.add(Diagnostic::error("unknown-name", before.span, message, help));
        }
    }

    /// Lays a `piece` statement over each piece that it names, of which any may be new.
    fn lay_piece(&mut self, block: &ast::Piece) -> Option<()> {
        if let (Some(second), Some(letter)) = (block.names.get(1), block.letters.first()) {
            let help = format!("give the letter in a line of its own, such as `piece {} {}`", second.text, letter.text);
            self.report.add(Diagnostic::error("duplicate", letter.span, "several pieces cannot share a letter", help));
        }
        for (position, name) in block.names.iter().enumerate() {
            let index = self.find_or_add_piece(name);
            // A letter for several pieces is reported above. Only the first gets it, or it would be reported again.
            if position == 0
                && let Some(letter) = block.letters.first()
            {
                let old = self.merged.pieces[index].letters.first().map(|old| old.span);
                self.forbid_repeat(&format!("the letter of `{}`", name.text), old, letter.span);
                self.merged.pieces[index].letters.clone_from(&block.letters);
            }
            for rule in &block.rules {
                self.lay_rule(Some(index), rule);
                self.check_room()?;
            }
            self.lay_description(index, block);
            self.check_room()?;
        }
        Some(())
    }

    /// The index of the piece with this name.
    fn find_or_add_piece(&mut self, name: &Word) -> usize {
        let pieces = &mut self.merged.pieces;
        if let Some(index) = pieces.iter().position(|piece| piece.name.text == name.text) {
            return index;
        }
        pieces.push(MergedPiece::named(name));
        pieces.len() - 1
    }

    /// Gives the piece at `index` whichever of its glyphs, likeness, worth and royalty a statement has.
    fn lay_description(&mut self, index: usize, block: &ast::Piece) {
        let piece = &mut self.merged.pieces[index];
        if !block.glyphs.is_empty() {
            piece.glyphs.clone_from(&block.glyphs);
        }
        if !block.like.is_empty() {
            // A layer's own `like`s add up, and replace the inherited ones.
            piece.like.retain(|old| old.span.is_in(self.places));
            for original in &block.like {
                // More names than a game has kinds must include a wrong one, so the rest need not be kept.
                if piece.like.len() <= KindSet::MAX && piece.like.iter().all(|old| old.text != original.text) {
                    piece.like.push(original.clone());
                }
            }
        }
        piece.worth = block.worth.clone().or(piece.worth.take());
        piece.royalty = block.royalty.clone().or(piece.royalty.take());
    }

    /// Adds or overrides a rule of the piece with this index, or with `None` a common rule.
    fn lay_rule(&mut self, piece: Option<usize>, rule: &ast::Rule) {
        let owner = piece.map(|piece| format!("the {}'s ", self.merged.pieces[piece].name.text)).unwrap_or_default();
        let rules = piece.map_or(&mut self.merged.common, |piece| &mut self.merged.pieces[piece].rules);
        match rules.iter_mut().find(|old| old.name.text == rule.name.text) {
            Some(slot) => {
                let old = std::mem::replace(slot, rule.clone());
                self.forbid_repeat(&format!("{owner}`{}`", rule.name.text), Some(old.name.span), rule.name.span);
            }
            None => rules.push(rule.clone()),
        }
    }
}

/// Whether one definition may override another of its name. A setup and a shuffle are of one sort, as are all counters.
fn are_of_one_sort(a: &Body, b: &Body) -> bool {
    let is_setup = |body: &Body| matches!(body, Body::Setup { .. } | Body::Shuffle { .. });
    let is_counter = |body: &Body| matches!(body, Body::Counter(_) | Body::Shared(_));
    discriminant(a) == discriminant(b) || is_setup(a) && is_setup(b) || is_counter(a) && is_counter(b)
}

/// The error for the first thing of which the game has too many, at the first one that is over the limit.
fn first_excess(merged: &Merged) -> Option<Diagnostic> {
    let too_many = |extra: &Word, most: usize, what: &str| {
        Some(Diagnostic::error("limit", extra.span, format!("a game has at most {most} {what}"), "remove or join some"))
    };
    let mut rules = merged.pieces.iter().map(|piece| &piece.rules).chain([&merged.common]).flatten();
    if let Some(piece) = merged.pieces.get(KindSet::MAX) {
        too_many(&piece.name, KindSet::MAX, "kinds of piece")
    } else if let Some(rule) = rules.nth(MAX_RULES) {
        too_many(&rule.name, MAX_RULES, "rules of movement")
    } else if let Some(definition) = merged.definitions.get(MAX_DEFINITIONS) {
        too_many(&definition.name, MAX_DEFINITIONS, "zones, endings and other definitions")
    } else if let Some(notation) = merged.notations.get(MAX_NOTATIONS) {
        too_many(&notation.name, MAX_NOTATIONS, "notations")
    } else if let Some(test) = merged.tests.get(MAX_TESTS) {
        too_many(&test.name, MAX_TESTS, "tests")
    } else {
        None
    }
}
