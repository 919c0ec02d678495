//! Finding the statement with which a file causes a fault in what it inherits.
//!
//! `board 9x9` in a child of xiangqi is sound on its own, and the error shows in the parent's `start`. To find the cause,
//! the game is checked again with only the first so many of the child's statements, and that number is found by halving.
//! If the fault is there with none of them, the parent's statements are tried in the same way.

use std::collections::{HashMap, HashSet};

use crate::analysis::Budget;
use crate::ast::{self, Body, Item};
use crate::loading::{check, parsed};
use crate::{Diagnostic, Model, Report, Severity, Sources, Span, syntax};

/// The most times that the game is checked again.
const MAX_TRIALS: usize = 64;
/// The most work for all of them, as a multiple of what one game may take.
const MAX_WORK: f64 = 3.0;
/// The warnings that are about a whole game, and not about the line on which they show.
const TRACED_WARNINGS: [&str; 6] =
    ["dead-start", "hidden-ending", "idle-effect", "no-result", "no-royal", "royal-taken"];

/// No name is written so.
const START: &str = "the start";

/// What a later stage finds wrong with a model, which it adds to the report.
pub type Judge<'a> = &'a dyn Fn(Model, &mut Report);

/// Lets each finding point at the statement that causes it, where that stands in a later file than the finding.
pub fn blame(report: &mut Report, judge: Judge) {
    if !report.diagnostics.iter().any(|found| found.span.file > 0 && is_traced(found) || found.is_about_all) {
        return;
    }
    let lineage = parsed(&mut Report::blank(&report.sources));
    let sources = report.sources.clone();
    let inherited =
        |file: usize| lineage[file + 1..].iter().flat_map(|ancestor| &ancestor.items).flat_map(declared).collect();
    let inherited = (0..lineage.len()).map(inherited).collect();
    let mut inquiry =
        Inquiry { lineage: &lineage, inherited, sources: &sources, judge, trials: HashMap::new(), work: 0.0 };
    // A statement may cause many errors in one of its parent's. The first is enough.
    let mut told: Vec<(Span, Span)> = Vec::new();
    for found in std::mem::take(&mut report.diagnostics) {
        let Some(cause) = is_traced(&found).then(|| inquiry.cause(&found)).flatten() else {
            report.diagnostics.push(found);
            continue;
        };
        let inherited = Inherited::at(&lineage[found.span.file], found.span);
        let pair = (cause, inherited.as_ref().map_or(found.span, |inherited| inherited.span));
        if !told.contains(&pair) {
            told.push(pair);
            report.diagnostics.push(redirected(found, cause, inherited));
        }
    }
}

fn is_traced(found: &Diagnostic) -> bool {
    match found.severity {
        Severity::Error => true,
        Severity::Warning => TRACED_WARNINGS.contains(&found.code),
        Severity::Note => false,
    }
}

fn redirected(mut found: Diagnostic, cause: Span, inherited: Option<Inherited>) -> Diagnostic {
    let shown_at = std::mem::replace(&mut found.span, cause);
    found.related.retain(|(span, _)| !cause.contains(*span));
    if !found.message.starts_with("with this, ") {
        found.message.insert_str(0, "with this, ");
    }
    if std::mem::take(&mut found.is_about_all) {
        return found;
    }
    found.related.insert(0, (shown_at, "in what it inherits here".to_owned()));
    if let Some(Inherited { way_out, .. }) = inherited {
        found.help = match found.code {
            // Their help is about the inherited text, which the child cannot edit.
            "bad-start" | "bad-setup" | "illegal-start" | "off-board" | "out-of-range" => way_out,
            "dead-start" => format!("change this rule, or {way_out}"),
            _ if found.help.ends_with('?') => format!("{} Or {way_out}", found.help),
            _ => format!("{}; or {way_out}", found.help),
        };
    }
    found
}

struct Inquiry<'a> {
    lineage: &'a [ast::File],
    sources: &'a Sources,
    judge: Judge<'a>,
    /// By file: the names that its ancestors declare.
    inherited: Vec<HashSet<&'a str>>,
    /// What was found, by the file and the number of its suspects that were kept.
    trials: HashMap<(usize, usize), Vec<Diagnostic>>,
    work: f64,
}

impl Inquiry<'_> {
    fn cause(&mut self, found: &Diagnostic) -> Option<Span> {
        let files = if found.is_about_all { self.lineage.len() } else { found.span.file };
        for file in 0..files {
            let suspects = statements(&self.lineage[file]).into_iter().filter(|(_, item)| self.is_suspect(file, item));
            let spans: Vec<Span> = suspects.map(|(span, _)| span).collect();
            if spans.is_empty() || self.shows(found, file, 0)? {
                continue;
            }
            // The fault is absent with `without` statements, and present with `with`.
            let (mut without, mut with) = (0, spans.len());
            while with - without > 1 {
                let middle = without.midpoint(with);
                *(if self.shows(found, file, middle)? { &mut with } else { &mut without }) = middle;
            }
            return Some(spans[without]);
        }
        None
    }

    /// Whether a statement may be the cause. A new formula is none, since it does nothing until another uses it.
    fn is_suspect(&self, file: usize, item: &Item) -> bool {
        if matches!(item, Item::Definition(definition) if definition.body.is_formula()) {
            return self.new_names(file, item).is_empty();
        }
        !self.is_essential(file, item)
    }

    /// Whether there is no game without it.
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
        declared(item).filter(|name| !self.inherited[file].contains(name)).collect()
    }

    /// The first `kept` suspects of a file, with the statements that declare what those need.
    fn chosen(&self, file: usize, kept: usize) -> Vec<Item> {
        let all = statements(&self.lineage[file]);
        let suspects = (0..all.len()).filter(|&index| self.is_suspect(file, &all[index].1));
        let essentials = (0..all.len()).filter(|&index| self.is_essential(file, &all[index].1));
        let mut declarers: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, (_, item)) in all.iter().enumerate() {
            self.new_names(file, item).into_iter().for_each(|name| declarers.entry(name).or_default().push(index));
            // A start position needs the new pieces, and the marks and counters of its other fields.
            let is_store = matches!(
                item,
                Item::Definition(ast::Definition {
                    body: Body::Mark(_) | Body::Counter(_) | Body::Shared(_) | Body::Neutral { .. },
                    ..
                })
            );
            if (is_store || matches!(item, Item::Piece(piece) if piece.rules.is_empty()))
                && !self.new_names(file, item).is_empty()
            {
                declarers.entry(START).or_default().push(index);
            }
        }
        let mut pending: Vec<usize> = suspects.take(kept).chain(essentials).collect();
        let mut is_chosen = vec![false; all.len()];
        while let Some(index) = pending.pop() {
            let (span, item) = &all[index];
            if !std::mem::replace(&mut is_chosen[index], true) {
                let mut words: Vec<&str> =
                    syntax::tokens(self.sources.text(*span)).into_iter().map(|token| token.text).collect();
                if let Item::Start(_) = item {
                    words = vec![START];
                } else if let Item::Piece(piece) = item {
                    words.extend(piece.names.iter().map(|name| &*name.text));
                }
                pending.extend(words.into_iter().filter_map(|word| declarers.remove(word)).flatten());
            }
        }
        all.into_iter().zip(is_chosen).filter(|(_, is_chosen)| *is_chosen).map(|((_, item), _)| item).collect()
    }

    /// Whether the fault shows with the first `kept` suspects of a file, and nothing of its descendants. There is no
    /// answer once the work is spent.
    fn shows(&mut self, found: &Diagnostic, file: usize, kept: usize) -> Option<bool> {
        if !self.trials.contains_key(&(file, kept)) {
            if self.trials.len() == MAX_TRIALS || self.work > MAX_WORK {
                return None;
            }
            let findings = self.trial(file, kept);
            self.trials.insert((file, kept), findings);
        }
        // Where a limit is met depends on all that came before.
        let is_same =
            |other: &Diagnostic| other.message == found.message && (other.span == found.span || found.code == "limit");
        Some(self.trials[&(file, kept)].iter().any(is_same))
    }

    fn trial(&mut self, file: usize, kept: usize) -> Vec<Diagnostic> {
        let mut lineage = self.lineage.to_vec();
        lineage[..=file].iter_mut().for_each(|later| later.items.clear());
        lineage[file].items = self.chosen(file, kept);
        let mut report = Report::blank(self.sources);
        let budget = Budget::new();
        if let Some(model) = check(lineage, &budget, &mut report) {
            (self.judge)(model, &mut report);
            // The judge keeps its own count of work, and has used all of it if it meets a limit.
            self.work += f64::from(report.diagnostics.iter().any(|found| found.code == "limit"));
        }
        self.work += budget.share_used();
        report.diagnostics
    }
}

/// The pieces of a block count only in its head, so that each of its rules does not stand for them.
fn declared(item: &Item) -> impl Iterator<Item = &str> {
    let names: Vec<&ast::Word> = match item {
        Item::Definition(ast::Definition { name, .. }) | Item::Rule(ast::Rule { name, .. }) => vec![name],
        Item::Piece(piece) => {
            let has_head = !piece.letters.is_empty();
            piece.names.iter().filter(|_| has_head).chain(piece.rules.iter().map(|rule| &rule.name)).collect()
        }
        Item::Board(_)
        | Item::Sides(_)
        | Item::Start(_)
        | Item::Remove(_)
        | Item::Notation(_)
        | Item::Look(_)
        | Item::Test(_) => Vec::new(),
    };
    names.into_iter().map(|name| &*name.text)
}

/// A file's statements with their places. Each removal is one, and so is each rule of a piece. Tests are left out.
fn statements(file: &ast::File) -> Vec<(Span, Item)> {
    let mut statements = Vec::new();
    for item in &file.items {
        let span = match item {
            Item::Board(ast::Board { span, .. })
            | Item::Sides(ast::Sides { span, .. })
            | Item::Start(ast::Word { span, .. })
            | Item::Definition(ast::Definition { span, .. })
            | Item::Rule(ast::Rule { span, .. })
            | Item::Look(ast::Look { span, .. }) => *span,
            Item::Notation(notation) => notation.span,
            Item::Test(_) => continue,
            Item::Remove(removals) => {
                let span =
                    |removal: &ast::Removal| removal.owner.as_ref().unwrap_or(&removal.name).span.to(removal.name.span);
                statements.extend(removals.iter().map(|removal| (span(removal), Item::Remove(vec![removal.clone()]))));
                continue;
            }
            Item::Piece(piece) => {
                statements.push((piece.span, Item::Piece(ast::Piece { rules: Vec::new(), ..piece.clone() })));
                statements.extend(piece.rules.iter().map(|rule| (rule.span, Item::Piece(piece.with_only(rule)))));
                continue;
            }
        };
        statements.push((span, item.clone()));
    }
    statements
}

/// An ancestor's statement, and how a child gets rid of it.
struct Inherited {
    span: Span,
    way_out: String,
}

impl Inherited {
    fn at(file: &ast::File, place: Span) -> Option<Self> {
        let (span, item) = statements(file).into_iter().find(|(span, _)| span.contains(place))?;
        let own = |keyword: &str| format!("give this variant a `{keyword}` of its own");
        let anew = |name: &str| format!("write `{name}` anew in this variant, or `remove {name}`");
        let way_out = match &item {
            Item::Board(_) => own("board"),
            Item::Sides(_) => own("sides"),
            Item::Start(_) => own("start"),
            Item::Look(_) => own("look"),
            Item::Definition(ast::Definition { name, .. })
            | Item::Rule(ast::Rule { name, .. })
            | Item::Notation(ast::Notation { name, .. }) => anew(&name.text),
            Item::Piece(piece) => {
                let name = &piece.names[0].text;
                match piece.rules.first() {
                    Some(rule) => anew(&format!("{name}'s {}", rule.name.text)),
                    None => format!("write `piece {name}` anew in this variant, or `remove {name}`"),
                }
            }
            Item::Remove(_) | Item::Test(_) => return None,
        };
        Some(Self { span, way_out })
    }
}
