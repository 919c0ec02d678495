//! The search for the statement that causes a finding, by bisection.
//!
//! The *suspects* of a file are those of its statements that could be the cause. A *trial* checks the game again with
//! only the first so many suspects of one file, with all of its ancestors and nothing of its descendants. If the fault
//! shows with none of the suspects, the file is innocent and its parent is tried. Otherwise their number is halved
//! until one more suspect makes the fault appear, and that one is the cause. If the third of five is guilty:
//!
//! | Suspects kept | 0 | 2 | 3 |
//! |---|---|---|---|
//! | The fault shows | no | no | yes |
//!
//! A statement may use a name that is declared further down. So a trial also keeps whatever declares the names that
//! its suspects use, or else it would fail for another reason and hide the fault.

use std::collections::{HashMap, HashSet};

use super::Judge;
use super::statements::{Statement, declared_names, shapes_the_fen, statements};
use crate::analysis::Budget;
use crate::ast::{self, Item};
use crate::loading::check;
use crate::{Diagnostic, Report, Sources, Span, syntax};

/// The most times that the game is checked again.
const MAX_TRIALS: usize = 64;
/// The most work for all trials together, as a multiple of what one game may take.
const MAX_WORK: f64 = 3.0;

/// The search for the causes of one report's findings, which share its trials and its limits.
pub(super) struct Inquiry<'a> {
    lineage: &'a [ast::File],
    sources: &'a Sources,
    judge: Judge<'a>,
    /// By file: the names that its ancestors declare.
    inherited: Vec<HashSet<&'a str>>,
    /// What each trial found, by the file and the number of its suspects that were kept.
    trials: HashMap<(usize, usize), Vec<Diagnostic>>,
    /// The work that the trials have taken so far, in the unit of [`MAX_WORK`].
    work: f64,
}

impl<'a> Inquiry<'a> {
    pub fn new(lineage: &'a [ast::File], sources: &'a Sources, judge: Judge<'a>) -> Self {
        let inherited_by = |file: usize| {
            lineage[file + 1..].iter().flat_map(|ancestor| &ancestor.items).flat_map(declared_names).collect()
        };
        let inherited = (0..lineage.len()).map(inherited_by).collect();
        Self { lineage, sources, judge, inherited, trials: HashMap::new(), work: 0.0 }
    }

    /// The place of the statement that causes a finding. `None` means that no descendant of the finding's file is to
    /// blame, or that the work is spent. A finding about the whole game may have its cause in any file.
    pub fn cause(&mut self, found: &Diagnostic) -> Option<Span> {
        let files = if found.is_about_all { self.lineage.len() } else { found.span.file };
        for file in 0..files {
            let mut suspects = statements(&self.lineage[file]);
            suspects.retain(|statement| self.is_suspect(file, &statement.item));
            if suspects.is_empty() || self.fault_shows(found, file, 0)? {
                continue;
            }
            // The fault is absent with the first `without` suspects, and present with the first `with`.
            let mut without = 0;
            let mut with = suspects.len();
            while with - without > 1 {
                let middle = without.midpoint(with);
                if self.fault_shows(found, file, middle)? {
                    with = middle;
                } else {
                    without = middle;
                }
            }
            let guilty = &suspects[without];
            return Some(guilty.span);
        }
        None
    }

    /// Whether the fault shows in the trial with the first `kept` suspects of a file. `None` means that the trial has
    /// not been run, and that the work is spent.
    fn fault_shows(&mut self, found: &Diagnostic, file: usize, kept: usize) -> Option<bool> {
        if !self.trials.contains_key(&(file, kept)) {
            if self.trials.len() == MAX_TRIALS || self.work > MAX_WORK {
                return None;
            }
            let findings = self.run_trial(file, kept);
            self.trials.insert((file, kept), findings);
        }
        // Where a limit is met depends on all that came before, so its place need not be the same.
        let is_same =
            |other: &Diagnostic| other.message == found.message && (other.span == found.span || found.code == "limit");
        Some(self.trials[&(file, kept)].iter().any(is_same))
    }

    /// Checks the game with the first `kept` suspects of a file, and returns the findings.
    fn run_trial(&mut self, file: usize, kept: usize) -> Vec<Diagnostic> {
        let mut lineage = self.lineage.to_vec();
        for descendant in &mut lineage[..file] {
            descendant.items.clear();
        }
        lineage[file].items = self.trial_items(file, kept);
        let mut report = Report::blank(self.sources);
        let budget = Budget::new();
        if let Some(model) = check(lineage, &budget, &mut report) {
            (self.judge)(model, &mut report);
            // The judge keeps its own count of work, and has used all of it if it meets a limit.
            if report.diagnostics.iter().any(|found| found.code == "limit") {
                self.work += 1.0;
            }
        }
        self.work += budget.share_used();
        report.diagnostics
    }

    /// What a trial leaves of a file, in the order of the text: the first `kept` suspects, the essential statements,
    /// and all that those need, directly or not.
    fn trial_items(&self, file: usize, kept: usize) -> Vec<Item> {
        let all = statements(&self.lineage[file]);
        let suspects = (0..all.len()).filter(|&index| self.is_suspect(file, &all[index].item));
        let essentials = (0..all.len()).filter(|&index| self.is_essential(file, &all[index].item));
        let mut pending: Vec<usize> = suspects.take(kept).chain(essentials).collect();
        let mut declarers = self.declarers(file, &all);
        let mut is_kept = vec![false; all.len()];
        while let Some(index) = pending.pop() {
            if is_kept[index] {
                continue;
            }
            is_kept[index] = true;
            let statement = &all[index];
            // A FEN uses no names, so its words do not tell what it needs.
            if let Item::Start(_) = statement.item {
                pending.append(&mut declarers.for_start);
                continue;
            }
            for word in self.words(statement) {
                if let Some(needed) = declarers.by_name.remove(word) {
                    pending.extend(needed);
                }
            }
        }
        all.into_iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(statement, _)| statement.item).collect()
    }

    /// Finds those among `all` the statements of a file that declare something new.
    fn declarers<'s>(&self, file: usize, all: &'s [Statement]) -> Declarers<'s> {
        let mut declarers = Declarers::default();
        for (index, statement) in all.iter().enumerate() {
            let names = self.new_names(file, &statement.item);
            if !names.is_empty() && shapes_the_fen(&statement.item) {
                declarers.for_start.push(index);
            }
            for name in names {
                declarers.by_name.entry(name).or_default().push(index);
            }
        }
        declarers
    }

    /// The words of a statement, among which are all the names that it uses.
    fn words<'s>(&'s self, statement: &'s Statement) -> Vec<&'s str> {
        let tokens = syntax::tokens(self.sources.text(statement.span));
        let mut words: Vec<&str> = tokens.into_iter().map(|token| token.text).collect();
        // A rule needs its pieces, which are named in the head of the block and not in its own text.
        if let Item::Piece(piece) = &statement.item {
            words.extend(piece.names.iter().map(|name| &*name.text));
        }
        words
    }

    /// Whether a statement may be the cause. A new formula cannot be, since it does nothing until another uses it.
    fn is_suspect(&self, file: usize, item: &Item) -> bool {
        if matches!(item, Item::Definition(definition) if definition.body.is_formula()) {
            return self.new_names(file, item).is_empty();
        }
        !self.is_essential(file, item)
    }

    /// Whether there is no game without a statement: the board, the sides, the start and the pieces' heads of the file
    /// that has no parent.
    fn is_essential(&self, file: usize, item: &Item) -> bool {
        let is_layout = match item {
            Item::Board(_) | Item::Sides(_) | Item::Start(_) => true,
            Item::Piece(piece) => piece.rules.is_empty(),
            Item::Definition(_)
            | Item::Rule(_)
            | Item::Remove(_)
            | Item::Notation(_)
            | Item::Look(_)
            | Item::Test(_) => false,
        };
        is_layout && file + 1 == self.lineage.len()
    }

    /// The names that a statement declares, and no ancestor does.
    fn new_names<'i>(&self, file: usize, item: &'i Item) -> Vec<&'i str> {
        declared_names(item).filter(|name| !self.inherited[file].contains(name)).collect()
    }
}

/// The statements that others may need, each as an index among the statements of its file.
#[derive(Default)]
struct Declarers<'s> {
    /// For each name that is new in the file, the statements that declare it.
    by_name: HashMap<&'s str, Vec<usize>>,
    /// The statements without which the file's `start` could not be read.
    for_start: Vec<usize>,
}
