//! Inheritance: laying each file over its parent, by name.
//!
//! A file and its ancestors are its *lineage*, in which the file has index 0. They are laid one over another from the
//! oldest on, each as a [`Layer`]. What a layer names replaces the inherited thing of that name and sort. Nothing is
//! looked up yet, so an inherited rule that speaks of `home` gets the child's `home`.
//!
//! A file's `for format 1` statements are its *legacy*. They are a second layer, which is laid only for descendants
//! that inherit as format 1 does. So a game can gain a rule, and its old children stay as they were.

mod layer;
mod removals;

use self::layer::Layer;
use crate::ast::{self, Word};
use crate::{Diagnostic, Remedy, Report, Span};

/// The most rules that a game's pieces may have together, both as written and as forms.
pub(crate) const MAX_RULES: usize = 1000;

/// A variant with all that it inherits, still as syntax.
#[derive(Debug)]
pub struct Merged {
    pub header: ast::Header,
    pub about: String,
    /// The ancestors' names, nearest first.
    pub ancestors: Vec<String>,
    pub board: Option<ast::Board>,
    pub sides: Option<ast::Sides>,
    pub start: Option<Word>,
    pub look: Option<ast::Look>,
    /// The endings among them stand in the order in which they are tried.
    pub definitions: Vec<ast::Definition>,
    pub pieces: Vec<MergedPiece>,
    /// The rules that stand outside any piece.
    pub common: Vec<ast::Rule>,
    pub notations: Vec<ast::Notation>,
    pub tests: Vec<ast::Test>,
    /// What `remove` took away, to explain a use that remains.
    pub removed: Vec<Word>,
    /// The words with which unreadable statements begin.
    pub unread: Vec<Vec<String>>,
    /// By file: whether it is of format 1.
    pub first_formats: Vec<bool>,
    /// What a `for format 1` has taken away.
    pub withheld: Vec<Word>,
}

/// A piece as all the statements about it leave it.
#[derive(Debug)]
pub struct MergedPiece {
    pub name: Word,
    pub letters: Vec<Word>,
    pub glyphs: Vec<Word>,
    pub worth: Option<Word>,
    pub royalty: Option<ast::Royalty>,
    /// The pieces whose rules it takes over.
    pub like: Vec<Word>,
    /// Its own rules. [`Merged::rules_of`] adds those that it gets from elsewhere.
    pub rules: Vec<ast::Rule>,
    /// The names of the rules that it must not get by `like`, or from the common ones.
    pub without: Vec<String>,
}

/// Merges a file, which comes first, and its ancestors. `None` means that an error leaves nothing worth resolving.
pub(crate) fn merge(lineage: Vec<ast::File>, report: &mut Report) -> Option<Merged> {
    merge_for(lineage, Heir::Nobody, report)
}

/// Who is to take the merged game over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heir {
    /// The game is merged to be played as it is.
    Nobody,
    /// A file of format 1, so the first file's own `for format 1` applies too.
    FirstFormat,
}

/// Does what [`merge`] does, but gives the game as `heir` would inherit it.
pub(crate) fn merge_for(lineage: Vec<ast::File>, heir: Heir, report: &mut Report) -> Option<Merged> {
    if report.is_full() {
        return None;
    }
    report_missing_headers(&lineage, report);
    let names: Option<Vec<_>> = lineage.iter().map(|file| Some(file.header.as_ref()?.name.text.clone())).collect();
    let wants_legacy: Vec<bool> = lineage.iter().map(wants_legacy).collect();
    let mut merged = Merged {
        first_formats: lineage.iter().map(ast::File::is_first_format).collect(),
        withheld: Vec::new(),
        ancestors: names?.split_off(1),
        header: lineage[0].header.clone()?,
        about: lineage[0].about.clone(),
        board: None,
        sides: None,
        start: None,
        look: None,
        definitions: Vec::new(),
        pieces: Vec::new(),
        common: Vec::new(),
        notations: Vec::new(),
        tests: Vec::new(),
        removed: Vec::new(),
        unread: Vec::new(),
    };
    for (index, file) in lineage.into_iter().enumerate().rev() {
        merged.unread.extend(file.unread);
        // Tests are not inherited.
        merged.tests.clear();
        let whole_file = [Span { file: index, start: 0, end: usize::MAX }];
        let is_ancestor = index > 0 || heir == Heir::FirstFormat;
        Layer { merged: &mut merged, report, new_endings: 0, places: &whole_file, is_ancestor }.lay(file.items)?;
        let descendant_wants_legacy = wants_legacy[..index].contains(&true);
        let is_legacy_wanted = heir == Heir::FirstFormat || descendant_wants_legacy;
        if is_legacy_wanted && !file.legacy_places.is_empty() {
            let earlier_removals = merged.removed.len();
            Layer { merged: &mut merged, report, new_endings: 0, places: &file.legacy_places, is_ancestor }
                .lay(file.legacy)?;
            // In the file that was asked for, the use of such a name is the fault of the line that removes it.
            if index > 0 {
                let withheld = merged.removed.split_off(earlier_removals);
                merged.withheld.extend(withheld);
            }
        }
    }
    Some(merged)
}

/// Reports each file without a `variant` line, unless that may be among its statements that could not be read.
fn report_missing_headers(lineage: &[ast::File], report: &mut Report) {
    for (index, file) in lineage.iter().enumerate().filter(|(_, file)| file.header.is_none()) {
        let is_explained = !file.unread.is_empty() && report.diagnostics.iter().any(|found| found.span.file == index);
        if !is_explained {
            let span = Span { file: index, ..Span::default() };
            let help = "open the file with `variant NAME`";
            report.add(Diagnostic::error("missing", span, "this file has no `variant` line", help));
        }
    }
}

impl MergedPiece {
    /// A piece of which only the name has been given.
    fn named(name: &Word) -> Self {
        Self {
            name: name.clone(),
            letters: Vec::new(),
            glyphs: Vec::new(),
            worth: None,
            royalty: None,
            like: Vec::new(),
            rules: Vec::new(),
            without: Vec::new(),
        }
    }
}

/// Whether a file takes all its ancestors as format 1 has them.
fn wants_legacy(file: &ast::File) -> bool {
    file.is_first_format() || file.header.as_ref().is_some_and(|header| header.inherits_legacy)
}

impl Merged {
    /// The error for the use of a name that only files of format 2 inherit.
    pub fn withholding(&self, name: &str, span: Span) -> Option<Diagnostic> {
        let removal = self.withheld.iter().find(|withheld| withheld.text == name)?;
        let message = format!("a file of format 1 does not inherit `{name}`");
        let help = "add the line `format 2` after `variant`, and leave out any `in format 1`";
        let error = Diagnostic::error("format", span, message, help).mended_by(Remedy::SecondFormat);
        Some(error.also(removal.span, "it is held back here"))
    }

    /// Whether a statement that could not be read may have declared this.
    pub fn may_be_unread(&self, word: &str) -> bool {
        crate::nearest(word, self.unread.iter().flatten().map(String::as_str)).is_some()
    }

    /// A piece's rules: those with a path of the pieces that it is like, then its own, then the common ones that it
    /// does not override. A circle of `like` is cut short.
    pub fn rules_of<'a>(&'a self, piece: &'a MergedPiece) -> Vec<&'a ast::Rule> {
        let mut rules = Vec::new();
        self.gather(piece, &mut Vec::new(), &mut Vec::new(), &mut rules);
        // No hand ever takes in a royal piece, or a piece's second face, so neither gets a common drop.
        let can_be_held = !matches!(piece.royalty, Some(ast::Royalty::Royal { .. }))
            && !piece.letters.iter().any(|letter| letter.text.starts_with('+'));
        let is_due = |rule: &&ast::Rule| {
            let is_hidden =
                rules.iter().any(|own| own.name.text == rule.name.text) || piece.without.contains(&rule.name.text);
            !is_hidden && (can_be_held || !matches!(rule.path, ast::Path::Drop { .. }))
        };
        let common: Vec<&ast::Rule> = self.common.iter().filter(is_due).collect();
        [rules, common].concat()
    }

    /// Adds to `rules` those of the pieces that `piece` is like, and then its own.
    ///
    /// `seen` has the pieces that were visited, starting with the one that is asked about. `hidden` has the names of
    /// the rules that a piece on the way here overrides or does without.
    fn gather<'a>(
        &'a self,
        piece: &'a MergedPiece,
        seen: &mut Vec<&'a str>,
        hidden: &mut Vec<&'a str>,
        rules: &mut Vec<&'a ast::Rule>,
    ) {
        if seen.contains(&&*piece.name.text) {
            return;
        }
        let is_own = seen.is_empty();
        seen.push(&piece.name.text);
        let outer = hidden.len();
        hidden.extend(piece.rules.iter().map(|rule| &*rule.name.text).chain(piece.without.iter().map(String::as_str)));
        for original in piece.like.iter().filter_map(|name| self.piece(&name.text)) {
            self.gather(original, seen, hidden, rules);
        }
        hidden.truncate(outer);
        let is_taken = |rule: &&ast::Rule| (is_own || rule.is_on_the_board()) && !hidden.contains(&&*rule.name.text);
        rules.extend(piece.rules.iter().filter(is_taken));
    }

    pub fn piece(&self, name: &str) -> Option<&MergedPiece> {
        self.pieces.iter().find(|piece| piece.name.text == name)
    }
}
