//! Inheritance: laying each file over its parent, by name.

mod layer;

use self::layer::Layer;
use crate::ast::{self, Word};
use crate::{Diagnostic, Remedy, Report, Span};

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

#[derive(Debug)]
pub struct MergedPiece {
    pub name: Word,
    pub letters: Vec<Word>,
    pub glyphs: Vec<Word>,
    pub worth: Option<Word>,
    pub royalty: Option<ast::Royalty>,
    pub like: Vec<Word>,
    pub rules: Vec<ast::Rule>,
    /// The rules that `like` must not bring.
    pub without: Vec<String>,
}

/// Merges a file (first) and its ancestors.
pub(crate) fn merge(lineage: Vec<ast::File>, report: &mut Report) -> Option<Merged> {
    merge_for(lineage, Heir::Nobody, report)
}

/// Who is to take the merged game over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heir {
    Nobody,
    /// A file of format 1, so the first file's own `for format 1` applies too.
    FirstFormat,
}

pub(crate) fn merge_for(lineage: Vec<ast::File>, heir: Heir, report: &mut Report) -> Option<Merged> {
    if report.is_full() {
        return None;
    }
    for (index, file) in lineage.iter().enumerate().filter(|(_, file)| file.header.is_none()) {
        if !report.diagnostics.iter().any(|found| found.span.file == index) || file.unread.is_empty() {
            let (span, help) = (Span { file: index, ..Span::default() }, "open the file with `variant NAME`");
            report.add(Diagnostic::error("missing", span, "this file has no `variant` line", help));
        }
    }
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
        merged.tests.clear();
        let places = &[Span { file: index, start: 0, end: usize::MAX }];
        let is_ancestor = index > 0 || heir == Heir::FirstFormat;
        Layer { merged: &mut merged, report, new_endings: 0, places, is_ancestor }.lay(file.items)?;
        let is_legacy_wanted = heir == Heir::FirstFormat || wants_legacy[..index].contains(&true);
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
        // No hand ever takes in a royal piece, or a piece's second face.
        let is_held = !matches!(piece.royalty, Some(ast::Royalty::Royal { .. }))
            && !piece.letters.iter().any(|l| l.text.starts_with('+'));
        let is_due = |rule: &&ast::Rule| {
            let is_hidden =
                rules.iter().any(|own| own.name.text == rule.name.text) || piece.without.contains(&rule.name.text);
            !is_hidden && (is_held || !matches!(rule.path, ast::Path::Drop { .. }))
        };
        let common: Vec<&ast::Rule> = self.common.iter().filter(is_due).collect();
        [rules, common].concat()
    }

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
        for model in piece.like.iter().filter_map(|name| self.piece(&name.text)) {
            self.gather(model, seen, hidden, rules);
        }
        hidden.truncate(outer);
        rules.extend(
            piece.rules.iter().filter(|rule| (is_own || rule.is_on_the_board()) && !hidden.contains(&&*rule.name.text)),
        );
    }

    pub fn piece(&self, name: &str) -> Option<&MergedPiece> {
        self.pieces.iter().find(|piece| piece.name.text == name)
    }
}
