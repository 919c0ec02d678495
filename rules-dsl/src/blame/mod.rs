//! Finding the statement with which a file causes a fault in what it inherits.
//!
//! `board 9x9` in a child of xiangqi is sound on its own, and the error shows in the parent's `start`. The child's
//! author cannot edit that line, so the finding is moved to `board 9x9`, and its help says how to get rid of the
//! inherited `start`.
//!
//! `statements` cuts a file into the units that can be blamed, `inquiry` finds the guilty one by checking the game
//! again with fewer of them, and this module rewrites the finding.
//!
//! Files are numbered as in [`Span::file`]: the file that was asked for is 0, its parent 1, and so on.

mod inquiry;
mod statements;

use self::inquiry::Inquiry;
use self::statements::{Statement, statements};
use crate::ast::{self, Item};
use crate::loading::parsed;
use crate::{Diagnostic, Model, Report, Severity, Span};

/// The warnings that are about a whole game, and not about the line on which they show.
const TRACED_WARNINGS: [&str; 6] =
    ["dead-start", "hidden-ending", "idle-effect", "no-result", "no-royal", "royal-taken"];

/// A later stage of checking, which adds to the report what it finds wrong with a model.
pub type Judge<'a> = &'a dyn Fn(Model, &mut Report);

/// Moves each finding to the statement that causes it, if the finding shows in an ancestor of that statement's file or
/// is about the whole game. A finding whose cause is not found stays as it is.
pub fn blame(report: &mut Report, judge: Judge) {
    let may_move = |found: &Diagnostic| found.span.file > 0 && is_traced(found) || found.is_about_all;
    if !report.diagnostics.iter().any(may_move) {
        return;
    }
    let sources = report.sources.clone();
    let lineage = parsed(&mut Report::blank(&sources));
    let mut inquiry = Inquiry::new(&lineage, &sources, judge);
    // A statement may cause many errors in one of its parent's. The first is enough for each such pair.
    let mut told: Vec<(Span, Span)> = Vec::new();
    for found in std::mem::take(&mut report.diagnostics) {
        let cause = if is_traced(&found) { inquiry.cause(&found) } else { None };
        let Some(cause) = cause else {
            report.diagnostics.push(found);
            continue;
        };
        let inherited = Inherited::at(&lineage[found.span.file], found.span);
        let broken = inherited.as_ref().map_or(found.span, |inherited| inherited.span);
        if !told.contains(&(cause, broken)) {
            told.push((cause, broken));
            report.diagnostics.push(move_to_cause(found, cause, inherited));
        }
    }
}

/// Whether a finding is of a sort whose cause is looked for.
fn is_traced(found: &Diagnostic) -> bool {
    match found.severity {
        Severity::Error => true,
        Severity::Warning => TRACED_WARNINGS.contains(&found.code),
        Severity::Note => false,
    }
}

/// The finding as it reads at its `cause`. Its old place becomes a related one, which lies in `inherited`.
fn move_to_cause(found: Diagnostic, cause: Span, inherited: Option<Inherited>) -> Diagnostic {
    let mut found = found.worded_as_cause();
    let shown_at = std::mem::replace(&mut found.span, cause);
    found.related.retain(|(span, _)| !cause.contains(*span));
    if found.is_about_all {
        // Such a finding stood at the variant's name, which is not worth showing.
        found.is_about_all = false;
        return found;
    }
    found.related.insert(0, (shown_at, "in what it inherits here".to_owned()));
    if let Some(Inherited { way_out, .. }) = inherited {
        found.help = match found.code {
            // Their help is about the inherited text, which the child cannot edit.
            "bad-start" | "bad-setup" | "illegal-start" | "off-board" | "out-of-range" => way_out,
            // Its help already says to remove one. To write the hidden ending anew would leave it hidden.
            "hidden-ending" => format!("{}; an ending replaces the inherited one that has its name", found.help),
            "dead-start" => format!("change this rule, or {way_out}"),
            _ if found.is_help_a_question => format!("{} Or {way_out}", found.help),
            _ => format!("{}; or {way_out}", found.help),
        };
        found.is_help_a_question = false;
    }
    found
}

/// An ancestor's statement, and how a child gets rid of it.
struct Inherited {
    span: Span,
    way_out: String,
}

impl Inherited {
    /// The statement of `file` that contains `place`. `None` means that there is none, or that a child cannot replace
    /// it.
    fn at(file: &ast::File, place: Span) -> Option<Self> {
        let Statement { span, item } = statements(file).into_iter().find(|statement| statement.span.contains(place))?;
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
