//! The ways out for a designer who cannot write a FEN.
//!
//! Pieces can be dragged only onto a board whose rules have no error, and a new board has one until its `start` fits.
//! So the page offers a `start` that does: the old one with ranks and files added or cut off, or an empty board.

use qigen_assist::{Edit, Fix};
use qigen_rules_dsl::ast::{Item, Word};
use qigen_rules_dsl::{Diagnostic, Report, heading, syntax};
use qigen_runtime::Grid;

use crate::Service;
use crate::rules::Rules;
use crate::statements::edit_to_set_start;

/// The codes of the findings that a new `start` may mend: a start position that does not fit, and a statement that is
/// left out.
const CODES: [&str; 2] = ["bad-start", "missing"];

/// A rank of a FEN, with each piece as it is written there, and `None` for each empty square.
type Rank = Vec<Option<String>>;

/// The fixes that give the rules a new start. Each is offered only if it leaves no error.
pub(crate) fn fixes(service: &Service, rules: &Rules, report: &Report, diagnostic: &Diagnostic) -> Vec<Fix> {
    if !CODES.contains(&diagnostic.code) {
        return Vec::new();
    }
    let (loader, source) = service.open(rules);
    let Ok(grid) = heading(loader.library(), &source).map(|heading| heading.grid) else { return Vec::new() };
    let own_file = &report.sources.0[0];
    let text = &own_file.text;
    let old = start_in_force(report);
    let fix =
        |title: &str, fen| Fix { title: title.to_owned(), edits: vec![edit_to_set_start(text, old.as_ref(), fen)] };

    let mut fixes = Vec::new();
    if let Some(old) = &old {
        fixes.push(fix("Fit the start to this board", fitted_fen(&old.text, grid)));
    }
    fixes.push(fix("Begin with an empty board, to fill under Set up", empty_fen(grid)));
    fixes.retain(|fix| service.check(&Rules { text: Edit::apply(&fix.edits, text), ..rules.clone() }).is_ok());
    fixes
}

/// The `start` of the file, or else of its nearest ancestor that has one. Rules with errors have no model to ask, so
/// the files are parsed again.
fn start_in_force(report: &Report) -> Option<Word> {
    for file in 0..report.sources.0.len() {
        for item in syntax::parse(file, &mut Report::blank(&report.sources)).items {
            if let Item::Start(start) = item {
                return Some(start);
            }
        }
    }
    None
}

/// The FEN of a board without pieces. On a board of hexagons, the upper ranks are shorter.
fn empty_fen(grid: Grid) -> String {
    let length = |rank: usize| (0..grid.files()).filter(|&file| rank < grid.height(file)).count().to_string();
    let layer = (0..grid.ranks()).rev().map(length).collect::<Vec<_>>().join("/");
    // A FEN writes overlaid layers as one.
    vec![layer; if grid.is_overlaid() { 1 } else { grid.layers() }].join("//")
}

/// An old FEN, made to fit a board of another size. Ranks come and go in the middle, and files on the right. So each
/// army stays at its own edge, and in its zones.
fn fitted_fen(old: &str, grid: Grid) -> String {
    let (board, other_fields) = old.split_at(old.find([' ', '[']).unwrap_or(old.len()));
    let mut ranks: Vec<Rank> = board.split('/').map(|rank| read_rank(rank, grid.files())).collect();
    let kept = ranks.len().min(grid.ranks());
    let upper_half = kept / 2;
    // Either the old ranks in the middle go, or empty ones come in there.
    let surplus = upper_half..upper_half + ranks.len() - kept;
    let missing = vec![vec![None; grid.files()]; grid.ranks() - kept];
    ranks.splice(surplus, missing);
    ranks.iter().map(write_rank).collect::<Vec<_>>().join("/") + other_fields
}

/// Reads a rank, and cuts or pads it to so many files. The runtime's reader would refuse a rank that does not fit.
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
    // A run is either one piece, or some empty squares.
    let runs = rank.chunk_by(|a, b| a.is_none() && b.is_none());
    runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect()
}
