//! The ways out for a designer who cannot write a FEN.
//!
//! Pieces can be dragged only onto a board whose rules have no error, and a new board has one until its `start` fits. So
//! the page offers a `start` that does: the old one with ranks and files added or cut off, or an empty board.

use qigen_assist::{Edit, Fix};
use qigen_rules_dsl::ast::{Item, Word};
use qigen_rules_dsl::{Diagnostic, Report, heading, syntax};
use qigen_runtime::Grid;

use crate::Service;
use crate::rules::Rules;
use crate::statements::with_start;

/// The codes of a start position that does not fit, and of any statement that is left out.
const CODES: [&str; 2] = ["bad-start", "missing"];

/// A rank of a FEN, with each piece as it is written there.
type Rank = Vec<Option<String>>;

/// Each is offered only if it leaves no error.
pub(crate) fn fixes(service: &Service, rules: &Rules, report: &Report, diagnostic: &Diagnostic) -> Vec<Fix> {
    if !CODES.contains(&diagnostic.code) {
        return Vec::new();
    }
    let (loader, source) = service.open(rules);
    let Ok(grid) = heading(loader.library(), &source).map(|heading| heading.grid) else { return Vec::new() };
    let (text, old) = (&report.sources.0[0].text, start_in_force(report));
    let fix = |title: &str, fen: String| {
        let edits = vec![with_start(text, old.as_ref(), fen)];
        service.check(&Rules { text: Edit::apply(&edits, text), ..rules.clone() }).ok()?;
        Some(Fix { title: title.to_owned(), edits })
    };
    let fitted = old.as_ref().and_then(|old| fix("Fit the start to this board", fitted_fen(&old.text, grid)));
    fitted.into_iter().chain(fix("Begin with an empty board, to fill under Set up", empty_fen(grid))).collect()
}

fn start_in_force(report: &Report) -> Option<Word> {
    let items =
        (0..report.sources.0.len()).flat_map(|file| syntax::parse(file, &mut Report::blank(&report.sources)).items);
    items.into_iter().find_map(|item| if let Item::Start(start) = item { Some(start) } else { None })
}

fn empty_fen(grid: Grid) -> String {
    let length = |rank: usize| (0..grid.files()).filter(|&file| rank < grid.height(file)).count().to_string();
    let layer = (0..grid.ranks()).rev().map(length).collect::<Vec<_>>().join("/");
    vec![layer; if grid.is_overlaid() { 1 } else { grid.layers() }].join("//")
}

/// Ranks come and go in the middle, and files on the right. So each army stays at its own edge, and in its zones.
fn fitted_fen(old: &str, grid: Grid) -> String {
    let (board, other_fields) = old.split_at(old.find([' ', '[']).unwrap_or(old.len()));
    let mut ranks: Vec<Rank> = board.split('/').map(|rank| read_rank(rank, grid.files())).collect();
    let kept = ranks.len().min(grid.ranks());
    let upper_half = kept / 2;
    let middle = upper_half..upper_half + ranks.len() - kept;
    ranks.splice(middle, vec![vec![None; grid.files()]; grid.ranks() - kept]);
    ranks.iter().map(write_rank).collect::<Vec<_>>().join("/") + other_fields
}

fn read_rank(text: &str, files: usize) -> Rank {
    let mut rank = Rank::new();
    let mut rest = text;
    while !rest.is_empty() && rank.len() < files {
        let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        if digits > 0 {
            rank.extend(vec![None; rest[..digits].parse().unwrap_or(files).min(files)]);
            rest = &rest[digits..];
        } else {
            // A piece is one character, with perhaps a `+` before it, and a prime or a `~` after it.
            let mut after_sign = rest.strip_prefix('+').unwrap_or(rest).chars();
            after_sign.next();
            let after = after_sign.as_str().trim_start_matches(['\'', '~']);
            rank.push(Some(rest[..rest.len() - after.len()].to_owned()));
            rest = after;
        }
    }
    rank.resize(files, None);
    rank
}

fn write_rank(rank: &Rank) -> String {
    let runs = rank.chunk_by(|a, b| a.is_none() && b.is_none());
    runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect()
}
