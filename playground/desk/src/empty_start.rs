//! The way out for a designer who cannot write a FEN.
//!
//! Pieces can be dragged only onto a board whose rules have no error, and a new board has one until its `start` fits. So
//! the page offers an empty board as a fix.

use qigen_assist::{Edit, Fix};
use qigen_rules_dsl::ast::Item;
use qigen_rules_dsl::{Diagnostic, Report, heading, syntax};
use qigen_runtime::Grid;

use crate::Desk;
use crate::rules::Rules;

/// The codes of a start position that does not fit, and of any statement that is left out.
const CODES: [&str; 2] = ["bad-start", "missing"];

/// It is offered only if it leaves no error.
pub(crate) fn fix(desk: &Desk, rules: &Rules, report: &Report, diagnostic: &Diagnostic) -> Option<Fix> {
    if !CODES.contains(&diagnostic.code) {
        return None;
    }
    let (loader, source) = desk.open(rules);
    let fen = empty_fen(heading(loader.library(), &source).ok()?.grid);
    let text = &report.sources.0[0].text;
    let items = syntax::parse(0, &mut Report::blank(&report.sources)).items;
    let own = items.iter().find_map(|item| if let Item::Start(start) = item { Some(start.span) } else { None });
    let edits = vec![match own {
        Some(span) => Edit { range: span.range(), text: fen },
        None => Edit { range: text.trim_end().len()..text.len(), text: format!("\nstart \"{fen}\"\n") },
    }];
    desk.check(&Rules { text: Edit::apply(&edits, text), ..rules.clone() }).ok()?;
    Some(Fix { title: "Begin with an empty board, to fill under Set up".to_owned(), edits })
}

fn empty_fen(grid: Grid) -> String {
    let length = |rank: usize| (0..grid.files()).filter(|&file| rank < grid.height(file)).count().to_string();
    let layer = (0..grid.ranks()).rev().map(length).collect::<Vec<_>>().join("/");
    vec![layer; if grid.is_overlaid() { 1 } else { grid.layers() }].join("//")
}
