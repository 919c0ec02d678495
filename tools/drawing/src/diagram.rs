//! Small diagrams of zones and moves, as text and as SVG.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Board, Route, Rule};
use qigen_runtime::{Grid, Square, SquareSet};
use qigen_sort::Order;
use unicode_width::UnicodeWidthStr;

use crate::plot::{Plot, hexagon};
use qigen_text::escaped;

pub const LEGEND: &str =
    "* moves or captures there, o only moves, x only captures, + must be empty on the way, ^ a piece to hop over";

const PAGE_WIDTH: usize = 100;
const CELL: usize = 22;

#[derive(Clone, Debug)]
pub struct Diagram {
    pub caption: String,
    board: Board,
    marks: BTreeMap<Square, Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Piece(char),
    Either,
    Quiet,
    Capture,
    Passed,
    Screen,
    Zone,
}

impl Diagram {
    pub fn of_zone(board: Board, caption: String, squares: SquareSet) -> Self {
        Self { caption, board, marks: squares.into_iter().map(|square| (square, Mark::Zone)).collect() }
    }

    /// Where `routes` lead from `origin` on an empty board, with a screen put in the way of each hop.
    pub fn of_move(model: &Model, caption: String, rule: &Rule, routes: &[Route], origin: Square) -> Self {
        let board = model.board;
        let mut routes: Vec<&Route> = routes.iter().filter(|route| route.origin == origin).collect();
        routes.order_by_key(|route| Reverse(route.screens.len()));
        let (mut screens, mut served) = (SquareSet::EMPTY, SquareSet::EMPTY);
        for route in &routes {
            let distance = |&square: &Square| {
                let step = board.vector(origin, square);
                step.files.abs().max(step.ranks.abs()).abs_diff(2)
            };
            if (route.passed() & served).is_empty() {
                served |= route.passed();
                screens |= route.screens.into_iter().min_by_key(distance).into_iter().collect();
            }
        }
        routes.retain(|route| {
            (route.clear & screens).is_empty() && (route.screens & screens).len() == route.screens.len().min(1)
        });

        let target = match (rule.is_quiet(), rule.takes(model.all_kinds()).is_empty()) {
            (true, false) => Mark::Either,
            (true, true) => Mark::Quiet,
            (false, _) => Mark::Capture,
        };
        let passed = routes.iter().flat_map(|route| route.clear).map(|square| (square, Mark::Passed));
        let mut marks: BTreeMap<Square, Mark> = passed.collect();
        marks.extend(routes.iter().map(|route| (route.target, target)));
        marks.extend(screens.into_iter().map(|square| (square, Mark::Screen)));
        marks.insert(origin, Mark::Piece(model.pieces[rule.kind.index()].letters[0].chars().last().unwrap_or('?')));
        Self { caption, board, marks }
    }

    fn lines(&self) -> Vec<String> {
        let grid = self.board.grid;
        let symbol = |square: Square| match self.marks.get(&square) {
            Some(Mark::Piece(letter)) => *letter,
            Some(Mark::Either) => '*',
            Some(Mark::Quiet) => 'o',
            Some(Mark::Capture) => 'x',
            Some(Mark::Passed) => '+',
            Some(Mark::Screen) => '^',
            Some(Mark::Zone) => '#',
            None if self.board.squares.contains(square) => '.',
            None => ' ',
        };
        let rows = Plot(grid).lines(2, 0, |square| format!(" {}", symbol(square)));
        [self.caption.clone()].into_iter().chain(rows).collect()
    }

    pub fn svg(&self) -> String {
        let (grid, plot) = (self.board.grid, Plot(self.board.grid));
        let (width, height) =
            (((plot.columns() + 1) * CELL).max(7 * self.caption.width()) + 12, (grid.ranks() + 2) * CELL);
        let centre = |square: Square| {
            let (column, row) = plot.place(square);
            ((column + 1) * CELL + CELL / 2, (plot.top() - row + 3) * CELL / 2)
        };
        let label = |x: usize, y: usize, text: &str, fill: &str| {
            format!(r#"<text x="{x}" y="{}" text-anchor="middle" fill="{fill}">{}</text>"#, y + 4, escaped(text))
        };
        let mut body = format!(
            r##"<rect width="{width}" height="{height}" fill="#fff"/><text x="6" y="15">{}</text>"##,
            escaped(&self.caption)
        );
        for square in self.board.squares {
            let ((x, y), mark) = (centre(square), self.marks.get(&square));
            let fill = if mark == Some(&Mark::Zone) { "#7fb2e5" } else { "#f3e2bd" };
            let (left, top) = (x - CELL / 2, y - CELL / 2);
            let outline = match grid.is_hexagonal() {
                true => hexagon((x as i32, y as i32), CELL as i32, CELL as i32),
                false => format!(r#"rect x="{left}" y="{top}" width="{CELL}" height="{CELL}""#),
            };
            body += &format!(r##"<{outline} fill="{fill}" stroke="#b59b6a"/>"##);
            let disc = |radius: usize, fill: &str, stroke: &str| {
                format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="2"/>"#)
            };
            body += &match mark {
                Some(Mark::Piece(letter)) => disc(9, "#222", "#222") + &label(x, y, &letter.to_string(), "#fff"),
                Some(Mark::Either) => disc(5, "#1a7f37", "#1a7f37"),
                Some(Mark::Quiet) => disc(5, "none", "#1a7f37"),
                Some(Mark::Capture) => label(x, y, "✕", "#c0202a"),
                Some(Mark::Passed) => label(x, y, "+", "#555"),
                Some(Mark::Screen) => disc(8, "#999", "#999"),
                Some(Mark::Zone) | None => String::new(),
            };
        }
        // Straight to the left of a hexagon is the upper edge of its neighbour.
        let lift = if grid.is_hexagonal() { CELL / 3 } else { 0 };
        for (number, (x, y)) in plot.rank_labels().map(|(number, square)| (number, centre(square))) {
            body += &label(x - CELL, y - lift, &number, "#555");
        }
        for (letter, (x, y)) in plot.file_labels().map(|(letter, square)| (letter, centre(square))) {
            body += &label(x, y + CELL, &letter, "#555");
        }
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" font-size="12">{body}</svg>"#
        )
    }
}

/// An origin that shows some routes well: a `likely` one if there is any, with nearly the most, and near the centre.
pub fn telling_origin(grid: Grid, routes: &[Route], likely: SquareSet) -> Option<Square> {
    let off_centre = |square| {
        (2 * grid.file(square) + 1).abs_diff(grid.files()) + (2 * grid.rank(square) + 1).abs_diff(grid.ranks())
    };
    let mut origins: Vec<&[Route]> = routes.chunk_by(|a, b| a.origin == b.origin).collect();
    if origins.iter().any(|routes| likely.contains(routes[0].origin)) {
        origins.retain(|routes| likely.contains(routes[0].origin));
    }
    let most = origins.iter().map(|routes| routes.len()).max()?;
    origins
        .iter()
        .filter(|routes| 5 * routes.len() >= 4 * most)
        .map(|routes| routes[0].origin)
        .min_by_key(|&at| off_centre(at))
}

/// Diagrams as text, as many abreast as fit.
pub fn abreast(diagrams: &[Diagram], indent: usize) -> String {
    let columns: Vec<Vec<String>> = diagrams.iter().map(Diagram::lines).collect();
    let width = columns.iter().flatten().map(|line| line.width()).max().unwrap_or(0) + 4;
    let rows = columns.chunks(((PAGE_WIDTH - indent) / width).max(1)).map(|row| {
        let line = |index: usize| {
            let cells = row.iter().map(|column| column.get(index).map_or("", String::as_str));
            let line: String = cells.map(|cell| cell.to_owned() + &" ".repeat(width - cell.width())).collect();
            format!("{:indent$}{}\n", "", line.trim_end())
        };
        (0..row.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<String>()
    });
    rows.collect::<Vec<_>>().join("\n")
}
