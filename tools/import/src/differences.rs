//! From a whole game to its differences from a parent's file.
//!
//! The statements are compared as text. After the child's removals and statements, each of the whole game's stands in
//! the merged game word for word, in an order that decides the same, and nothing else there is a rule. So the two mean
//! the same without a comparison of their meanings, which would take ten times as long as the rest of the import. A
//! rule that the parent merely words otherwise is written anew.
//!
//! A *helper* is a statement that only names something, such as a zone. A piece's *lenders* are those after its `like`.
//!
//! The child is written in two passes. The first removes what must go: what the game lacks, and what would stand in the
//! wrong order. The second writes all that is then missing or different.

use crate::rule_file::{Layout, PieceBlock, Royalty, RuleFile, Sort, Statement, overwrite};

/// The sorts whose order matters, and of which a child's new statements come last.
const APPENDED: [Sort; 7] =
    [Sort::LastingMark, Sort::OnePlyMark, Sort::Counter, Sort::Setup, Sort::On, Sort::After, Sort::Compel];

/// The sorts whose order matters, and of which a child's new statements come first, or where `before` puts them.
const ENDINGS: [Sort; 2] = [Sort::End, Sort::Claim];

/// Returns the file that makes the game `whole` out of `parent`, or `None` if no such file was found.
pub(crate) fn between(whole: &RuleFile, parent: &RuleFile) -> Option<RuleFile> {
    let mut writer = ChildWriter { whole, parent, merged: parent.clone(), child: RuleFile::default() };
    writer.write_layout();
    writer.remove_obsolete();
    for sort in APPENDED {
        writer.make_room_at_end(sort);
    }
    for sort in ENDINGS {
        writer.make_room_for_endings(sort);
    }
    while let Some(name) = writer.broken_helper() {
        writer.remove(&name);
    }
    writer.write_statements();
    writer.write_pieces();
    // A circle of `like`, half inherited and half new, could lose a rule.
    let is_exact = whole.pieces.iter().all(|piece| writer.differing_rules(piece).is_empty());
    is_exact.then_some(writer.child)
}

struct ChildWriter<'a> {
    /// The game that the child must be.
    whole: &'a RuleFile,
    parent: &'a RuleFile,
    /// The parent with what the child says so far. Each change to `child` is made here too.
    merged: RuleFile,
    child: RuleFile,
}

/// A name under which a piece has other rules than it should.
struct DifferingRule {
    name: String,
    /// The rules of that name that the piece should have. Only `like` can give it more than one.
    wanted: Vec<Statement>,
}

impl ChildWriter<'_> {
    fn write_layout(&mut self) {
        let wanted = &self.whole.layout;
        let inherited = &self.parent.layout;
        let if_new = |line: &Option<String>, old: &Option<String>| if line == old { None } else { line.clone() };
        self.child.layout = Layout {
            board: if_new(&wanted.board, &inherited.board),
            sides: if_new(&wanted.sides, &inherited.sides),
            start: if_new(&wanted.start, &inherited.start),
        };
    }

    fn remove(&mut self, name: &str) {
        if !self.child.removals.iter().any(|known| known == name) {
            self.child.removals.push(name.to_owned());
        }
        self.merged.remove(name);
    }

    /// Removes what the game does not have, and what it has as something else. An unused helper does no harm, and
    /// stays.
    fn remove_obsolete(&mut self) {
        let Self { whole, parent, .. } = *self;
        for piece in parent.pieces.iter().filter(|piece| whole.piece(&piece.name).is_none()) {
            self.remove(&piece.name);
        }
        // The rules of the pieces that are gone have gone with them.
        for piece in parent.pieces.iter().filter(|piece| whole.piece(&piece.name).is_some()) {
            for rule in piece.rules.iter().filter(|rule| !whole.has_rule(&rule.name)) {
                self.remove(&rule.name);
            }
        }
        for old in &parent.statements {
            let stays = match whole.statement(&old.name) {
                Some(new) => new.sort == old.sort,
                None => old.sort.is_helper() && whole.piece(&old.name).is_none() && !whole.has_rule(&old.name),
            };
            if !stays {
                self.remove(&old.name);
            }
        }
    }

    /// Removes the inherited statements of a sort that would stand too early. They are then written anew.
    ///
    /// If the parent has `a b c` and the game wants `a new c`, only `a` can stay, since `new` will come after all that
    /// does.
    fn make_room_at_end(&mut self, sort: Sort) {
        let inherited = names_of_sort(&self.merged, sort);
        let wanted = names_of_sort(self.whole, sort);
        let mut rest = inherited.iter();
        let in_place = wanted.iter().take_while(|name| rest.any(|old| old == *name)).count();
        for name in wanted[in_place..].iter().filter(|name| inherited.contains(name)) {
            self.remove(name);
        }
    }

    /// Removes the inherited endings of a sort, unless they are in the right order and one of them is the last. A new
    /// ending can be put before an inherited one, but not after all.
    fn make_room_for_endings(&mut self, sort: Sort) {
        let inherited = names_of_sort(&self.merged, sort);
        let wanted = names_of_sort(self.whole, sort);
        let is_in_order = wanted.iter().filter(|name| inherited.contains(name)).eq(&inherited);
        if !is_in_order || wanted.last() != inherited.last() {
            for name in &inherited {
                self.remove(name);
            }
        }
    }

    /// Returns the name of an inherited helper that the game has no use for, and that would be an error in it: one that
    /// names what is gone, or squares of another board.
    fn broken_helper(&self) -> Option<String> {
        let has_new_board = self.child.layout.board.is_some();
        let is_broken = |helper: &Statement| {
            let has_squares = matches!(helper.sort, Sort::Zone | Sort::Lines | Sort::Boundary);
            has_new_board && has_squares || helper.mentions.iter().any(|name| self.is_gone(name))
        };
        let is_unused_helper = |old: &Statement| old.sort.is_helper() && !self.whole.has_statement(&old.name);
        let broken = self.merged.statements.iter().find(|old| is_unused_helper(old) && is_broken(old));
        broken.map(|helper| helper.name.clone())
    }

    /// Whether a name meant something in the parent that the child has removed.
    fn is_gone(&self, name: &str) -> bool {
        let was_declared = self.parent.has_statement(name) || self.parent.piece(name).is_some();
        let is_declared = self.merged.has_statement(name) || self.whole.piece(name).is_some();
        was_declared && !is_declared || self.parent.has_rule(name) && !self.whole.has_rule(name)
    }

    /// Writes each statement outside the pieces that is not inherited as it is wanted.
    fn write_statements(&mut self) {
        let inherited = self.merged.clone();
        for (index, new) in self.whole.statements.iter().enumerate() {
            let written = match inherited.statement(&new.name) {
                Some(old) if old.says_the_same_as(new) => continue,
                None if ENDINGS.contains(&new.sort) => {
                    let (earlier, later) = self.whole.statements.split_at(index);
                    placed_ending(new, earlier, later, &inherited)
                }
                Some(_) | None => new.clone(),
            };
            self.child.statements.push(written);
            overwrite(&mut self.merged.statements, new.clone());
        }
    }

    /// Writes each piece after those that it is like, since a change to one of those changes it too.
    fn write_pieces(&mut self) {
        let whole = self.whole;
        // The blocks stand in the game's order, in whatever order they are filled.
        for piece in &whole.pieces {
            self.child.block(&piece.name);
        }
        let mut waiting: Vec<&PieceBlock> = whole.pieces.iter().collect();
        while !waiting.is_empty() {
            let is_ready = |piece: &&PieceBlock| {
                let old_lenders = self.merged.piece(&piece.name).map_or(&[][..], |old| &old.like);
                waiting.iter().all(|other| !piece.like.contains(&other.name) && !old_lenders.contains(&other.name))
            };
            // In a circle none is ready, and any will do.
            let next = waiting.iter().position(is_ready).unwrap_or(0);
            let piece = waiting.remove(next);
            match self.amend(piece) {
                Some(changes) => *self.child.block(&piece.name) = changes,
                None => self.declare(piece),
            }
        }
    }

    /// Writes a piece whole, in place of any inherited one, whose characters it keeps.
    fn declare(&mut self, piece: &PieceBlock) {
        let mut piece = piece.clone();
        if let Some(old) = self.merged.piece(&piece.name) {
            piece.glyphs = old.glyphs.clone();
            self.remove(&piece.name);
        }
        *self.merged.block(&piece.name) = piece.clone();
        *self.child.block(&piece.name) = piece.clone();
    }

    /// Changes the inherited piece into this one, and returns a block that says only those changes.
    ///
    /// Returns `None` if there is no such piece, or no block can say them. The piece must then be declared anew.
    fn amend(&mut self, piece: &PieceBlock) -> Option<PieceBlock> {
        let old = self.merged.piece(&piece.name)?;
        let has_lost_lender = old.like.iter().any(|lender| self.whole.piece(lender).is_none());
        let mut changes = PieceBlock::new(&piece.name);
        if old.letters != piece.letters {
            changes.letters.clone_from(&piece.letters);
        }
        if old.royalty != piece.royalty {
            changes.royalty = if piece.royalty == Royalty::Unsaid { Royalty::NotRoyal } else { piece.royalty.clone() };
        }
        let merged = self.merged.block(&piece.name);
        merged.letters.clone_from(&piece.letters);
        merged.royalty.clone_from(&piece.royalty);

        let needs_lenders = self.differing_rules(piece).iter().any(|rule| rule.wanted.len() > 1);
        if has_lost_lender || needs_lenders {
            // A child can replace the list after `like`, but not empty it.
            if piece.like.is_empty() {
                return None;
            }
            changes.like.clone_from(&piece.like);
            self.merged.block(&piece.name).like.clone_from(&piece.like);
        }
        for DifferingRule { name, wanted } in self.differing_rules(piece) {
            let merged = self.merged.block(&piece.name);
            match &wanted[..] {
                [] => {
                    merged.rules.retain(|rule| rule.name != name);
                    merged.without.push(name.clone());
                    changes.without.push(name);
                }
                [rule] => {
                    overwrite(&mut merged.rules, rule.clone());
                    changes.rules.push(rule.clone());
                }
                [_, _, ..] => return None,
            }
        }
        Some(changes)
    }

    /// Returns each name under which a piece now has other rules than it should.
    fn differing_rules(&self, piece: &PieceBlock) -> Vec<DifferingRule> {
        let wanted = self.whole.rules_of(piece);
        let present = self.merged.piece(&piece.name).map(|piece| self.merged.rules_of(piece)).unwrap_or_default();
        let lacks = |rules: &[&Statement], rule: &Statement| !rules.iter().any(|other| other.says_the_same_as(rule));
        let missing = wanted.iter().filter(|rule| lacks(&present, rule));
        let extra = present.iter().filter(|rule| lacks(&wanted, rule));
        let mut differing: Vec<DifferingRule> = Vec::new();
        for Statement { name, .. } in missing.chain(extra) {
            if differing.iter().all(|known| known.name != *name) {
                let namesakes = wanted.iter().filter(|rule| rule.name == *name).map(|&rule| rule.clone());
                differing.push(DifferingRule { name: name.clone(), wanted: namesakes.collect() });
            }
        }
        differing
    }
}

fn names_of_sort(rules: &RuleFile, sort: Sort) -> Vec<String> {
    rules.of_sort(sort).map(|statement| statement.name.clone()).collect()
}

/// Returns a new ending as a child must write it to stand between the `earlier` statements and the `later` ones. It
/// would come before all that are `inherited`, so it needs `before` only if one of those is earlier.
fn placed_ending(ending: &Statement, earlier: &[Statement], later: &[Statement], inherited: &RuleFile) -> Statement {
    let is_inherited_peer = |other: &Statement| other.sort == ending.sort && inherited.has_statement(&other.name);
    if earlier.iter().any(is_inherited_peer)
        && let Some(next) = later.iter().find(|other| is_inherited_peer(other))
    {
        return ending.before(&next.name);
    }
    ending.clone()
}
