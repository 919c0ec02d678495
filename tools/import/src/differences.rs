//! From a whole game to its differences from a parent's file.
//!
//! The statements are compared as text. After the child's removals and statements, each of the whole game's stands in
//! the merged game word for word, in an order that decides the same, and nothing else there is a rule. So the two mean
//! the same without a comparison of their meanings, which would take ten times as long as the rest of the import. A
//! rule that the parent merely words otherwise is written anew.

use crate::loaded::overwrite;
use crate::rule_file::{Piece, RuleFile, Sort, Statement};

/// The sorts whose order matters, and of which a child's new ones come last.
const APPENDED: [Sort; 7] =
    [Sort::LastingMark, Sort::OnePlyMark, Sort::Counter, Sort::Setup, Sort::On, Sort::After, Sort::Compel];

/// The sorts whose order matters, and of which a child's new ones come first, or where `before` puts them.
const ENDINGS: [Sort; 2] = [Sort::End, Sort::Claim];

/// The statements that make the game `whole` out of `parent`, if there are any.
pub(crate) fn differences(whole: &RuleFile, parent: &RuleFile) -> Option<RuleFile> {
    let mut writer = ChildWriter { whole, merged: parent.clone(), child: RuleFile::default() };
    for (index, line) in whole.layout.iter().enumerate().filter(|&(index, line)| *line != parent.layout[index]) {
        writer.child.layout[index].clone_from(line);
    }
    writer.remove_obsolete(parent);
    APPENDED.into_iter().for_each(|sort| writer.make_room_at_end(sort));
    ENDINGS.into_iter().for_each(|sort| writer.make_room_for_endings(sort));
    writer.remove_broken_helpers(parent);
    writer.write_statements();
    writer.write_pieces();
    // A circle of `like`, half inherited and half new, could lose a rule.
    whole.pieces.iter().all(|piece| writer.differing_rules(piece).is_empty()).then_some(writer.child)
}

/// A child in the making.
struct ChildWriter<'a> {
    whole: &'a RuleFile,
    /// The parent, with what the child says so far.
    merged: RuleFile,
    child: RuleFile,
}

impl ChildWriter<'_> {
    fn remove(&mut self, name: &str) {
        if !self.child.removals.iter().any(|known| known == name) {
            self.child.removals.push(name.to_owned());
        }
        self.merged.remove(name);
    }

    fn is_declared(&self, name: &str) -> bool {
        self.whole.statement(name).is_some() || self.whole.piece(name).is_some() || self.whole.has_rule(name)
    }

    /// Removes what the game does not have, and what it has as something else.
    fn remove_obsolete(&mut self, parent: &RuleFile) {
        let whole = self.whole;
        for piece in parent.pieces.iter().filter(|piece| whole.piece(&piece.name).is_none()) {
            self.remove(&piece.name);
        }
        let rules = self.merged.pieces.iter().flat_map(|piece| &piece.rules).map(|rule| rule.name.clone());
        for name in rules.filter(|name| !whole.has_rule(name)).collect::<Vec<_>>() {
            self.remove(&name);
        }
        for old in &parent.statements {
            let stays = match whole.statement(&old.name) {
                Some(new) => new.sort == old.sort && new.keyword() == old.keyword(),
                None => old.sort == Sort::Helper && !self.is_declared(&old.name),
            };
            if !stays {
                self.remove(&old.name);
            }
        }
    }

    fn names(sheet: &RuleFile, sort: Sort) -> Vec<String> {
        sheet.of_sort(sort).map(|statement| statement.name.clone()).collect()
    }

    /// Removes the inherited statements of a sort that would stand too early. They are then written anew.
    fn make_room_at_end(&mut self, sort: Sort) {
        let inherited = Self::names(&self.merged, sort);
        let wanted = Self::names(self.whole, sort);
        let mut rest = inherited.iter();
        let in_place = wanted.iter().take_while(|name| rest.any(|old| old == *name)).count();
        for name in wanted[in_place..].iter().filter(|name| inherited.contains(name)) {
            self.remove(name);
        }
    }

    /// Removes the inherited endings of a sort, unless they are in the right order and one of them is the last.
    fn make_room_for_endings(&mut self, sort: Sort) {
        let inherited = Self::names(&self.merged, sort);
        let wanted = Self::names(self.whole, sort);
        let is_in_order = wanted.iter().filter(|name| inherited.contains(name)).eq(&inherited);
        if !is_in_order || wanted.last() != inherited.last() {
            inherited.iter().for_each(|name| self.remove(name));
        }
    }

    /// An inherited helper that the game has no use for may stay, unless it names what is gone, or squares of another
    /// board.
    fn remove_broken_helpers(&mut self, parent: &RuleFile) {
        let has_new_board = !self.child.layout[0].is_empty();
        loop {
            let is_gone = |word: &str| {
                let was_declared = parent.statement(word).is_some() || parent.piece(word).is_some();
                let is_declared = self.merged.statement(word).is_some() || self.whole.piece(word).is_some();
                was_declared && !is_declared || parent.has_rule(word) && !self.whole.has_rule(word)
            };
            let is_broken = |helper: &&Statement| {
                let has_squares = matches!(helper.keyword(), "zone" | "lines" | "boundary");
                self.whole.statement(&helper.name).is_none()
                    && (has_new_board && has_squares || helper.words().any(is_gone))
            };
            let broken = self.merged.of_sort(Sort::Helper).find(is_broken).map(|helper| helper.name.clone());
            let Some(name) = broken else { return };
            self.remove(&name);
        }
    }

    fn write_statements(&mut self) {
        let inherited = self.merged.clone();
        let is_inherited = |statement: &&Statement| inherited.statement(&statement.name).is_some();
        for (index, new) in self.whole.statements.iter().enumerate() {
            if inherited.statement(&new.name).is_some_and(|old| old.is_like(new)) {
                continue;
            }
            let mut written = new.clone();
            if ENDINGS.contains(&new.sort) && !is_inherited(&new) {
                let (earlier, later) = self.whole.statements.split_at(index);
                let is_peer = |other: &&Statement| other.sort == new.sort && is_inherited(other);
                if let Some((_, next)) = earlier.iter().find(is_peer).zip(later.iter().find(is_peer)) {
                    written.text = new.text.replacen(':', &format!(" before {}:", next.name), 1);
                }
            }
            self.child.statements.push(written);
            overwrite(&mut self.merged.statements, new.clone());
        }
    }

    /// A piece is settled after those that it is like, since a change to one of those changes it too.
    fn write_pieces(&mut self) {
        let whole = self.whole;
        for piece in &whole.pieces {
            self.child.block(&piece.name);
        }
        let mut waiting: Vec<&Piece> = whole.pieces.iter().collect();
        while !waiting.is_empty() {
            let is_ready = |piece: &&Piece| {
                let inherited = self.merged.piece(&piece.name).map_or(&[][..], |old| &old.like);
                waiting.iter().all(|other| !piece.like.contains(&other.name) && !inherited.contains(&other.name))
            };
            let piece = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
            if !self.amend(piece) {
                self.declare(piece);
            }
        }
    }

    /// Writes a piece whole, in place of any inherited one.
    fn declare(&mut self, piece: &Piece) {
        let glyphs = self.merged.piece(&piece.name).map(|old| old.glyphs.clone());
        if glyphs.is_some() {
            self.remove(&piece.name);
        }
        let piece = Piece { glyphs: glyphs.unwrap_or_default(), ..piece.clone() };
        *self.merged.block(&piece.name) = piece.clone();
        *self.child.block(&piece.name) = piece.clone();
    }

    /// Writes only how a piece differs from the inherited one. Returns whether that can be done.
    fn amend(&mut self, piece: &Piece) -> bool {
        let Some(old) = self.merged.piece(&piece.name).cloned() else { return false };
        let mut block = Piece { name: piece.name.clone(), ..Piece::default() };
        if old.letters != piece.letters {
            block.letters.clone_from(&piece.letters);
        }
        if old.royalty != piece.royalty {
            block.royalty = if piece.royalty.is_empty() { "not royal".to_owned() } else { piece.royalty.clone() };
        }
        let merged = self.merged.block(&piece.name);
        merged.letters.clone_from(&piece.letters);
        merged.royalty.clone_from(&piece.royalty);

        let has_lost_lender = old.like.iter().any(|lender| self.whole.piece(lender).is_none());
        let lacks_loan = self.differing_rules(piece).iter().any(|(_, wanted)| wanted.len() > 1);
        if has_lost_lender || lacks_loan {
            if piece.like.is_empty() {
                return false;
            }
            block.like.clone_from(&piece.like);
            self.merged.block(&piece.name).like.clone_from(&piece.like);
        }
        for (name, wanted) in self.differing_rules(piece) {
            let merged = self.merged.block(&piece.name);
            match &wanted[..] {
                [] => {
                    merged.rules.retain(|rule| rule.name != name);
                    merged.without.push(name.clone());
                    block.without.push(name);
                }
                [rule] => {
                    overwrite(&mut merged.rules, rule.clone());
                    block.rules.push(rule.clone());
                }
                // Only `like` gives a piece two rules of one name.
                _ => return false,
            }
        }
        *self.child.block(&piece.name) = block;
        true
    }

    /// Each name under which a piece now has other rules than it should, with the right ones.
    fn differing_rules(&self, piece: &Piece) -> Vec<(String, Vec<Statement>)> {
        let wanted = self.whole.rules_of(piece);
        let present = self.merged.piece(&piece.name).map(|piece| self.merged.rules_of(piece)).unwrap_or_default();
        let lacks = |rules: &[&Statement], rule: &Statement| !rules.iter().any(|other| other.is_like(rule));
        let missing = wanted.iter().filter(|rule| lacks(&present, rule));
        let extra = present.iter().filter(|rule| lacks(&wanted, rule));
        let mut differing: Vec<(String, Vec<Statement>)> = Vec::new();
        for Statement { name, .. } in missing.chain(extra) {
            if differing.iter().all(|(known, _)| known != name) {
                let namesakes = wanted.iter().filter(|rule| rule.name == *name);
                differing.push((name.clone(), namesakes.map(|&rule| rule.clone()).collect()));
            }
        }
        differing
    }
}
