//! Small diagrams of zones and moves, as text and as SVG.
//!
//! A cannon's capture, for one, is shown with a screen in each direction ([`LEGEND`] explains the signs):
//!
//! ```text
//! x ^ + C + ^ x x
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Board, Route, Rule};
use qigen_runtime::{Grid, Kind, Side, Square, SquareSet};
use qigen_sort::Order;
use qigen_text::escaped;
use unicode_width::UnicodeWidthStr;

use crate::plot::{Plot, hexagon};

/// The key to the signs of a diagram in text.
pub const LEGEND: &str =
    "* moves or captures there, o only moves, x only captures, + must be empty on the way, ^ a piece to hop over";

/// The columns of text that diagrams may fill side by side, and those left between two of them.
const PAGE_WIDTH: usize = 100;
const GUTTER: usize = 4;
/// The side of a square in SVG.
const CELL: usize = 22;
/// About how wide a letter of the caption is in SVG.
const LETTER_WIDTH: usize = 7;
/// How far from the piece a screen is best put: that leaves one square to show that the way to it must be empty.
const SCREEN_DISTANCE: usize = 2;

/// An empty board with signs on some of its squares.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub caption: String,
    board: Board,
    signs: BTreeMap<Square, Sign>,
}

/// What a diagram shows on one square.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Sign {
    /// The piece that moves, by its letter.
    Piece(char),
    /// A target to which it may move, and on which it may capture.
    Either,
    Quiet,
    Capture,
    /// A square on the way, which must be empty.
    Passed,
    /// A piece to hop over.
    Screen,
    Zone,
}

impl Sign {
    /// The sign of a target to which each of these rules leads.
    fn of_target(model: &Model, rules: &[&Rule]) -> Self {
        let may_move = rules.iter().any(|rule| rule.is_quiet());
        let may_capture = rules.iter().any(|rule| !rule.takes(model.all_kinds()).is_empty());
        match (may_move, may_capture) {
            (true, true) => Self::Either,
            (true, false) => Self::Quiet,
            (false, _) => Self::Capture,
        }
    }
}

impl Diagram {
    pub fn of_zone(board: Board, caption: String, squares: SquareSet) -> Self {
        Self { caption, board, signs: squares.into_iter().map(|square| (square, Sign::Zone)).collect() }
    }

    /// Where `routes` lead from `origin` on an empty board, with a screen put in the way of each hop.
    pub fn of_move(model: &Model, caption: String, rule: &Rule, routes: &[Route], origin: Square) -> Self {
        Self::of_routes(model, caption, rule.kind, routes, origin, &|_| Sign::of_target(model, &[rule]))
    }

    /// As [`Self::of_move`], for a rule that `limits` rules have cut into one or more `strands`. Each target shows what
    /// the strands that lead there allow.
    pub fn of_strands(
        model: &Model,
        caption: String,
        strands: &[&Rule],
        side: Side,
        routes: &[Route],
        origin: Square,
    ) -> Self {
        let sign_of = |route: &Route| {
            let mut leading = strands.to_vec();
            leading.retain(|strand| strand.routes[side.index()].contains(route));
            Sign::of_target(model, &leading)
        };
        Self::of_routes(model, caption, strands[0].kind, routes, origin, &sign_of)
    }

    fn of_routes(
        model: &Model,
        caption: String,
        kind: Kind,
        routes: &[Route],
        origin: Square,
        sign_of: &dyn Fn(&Route) -> Sign,
    ) -> Self {
        let board = model.board;
        let mut routes: Vec<&Route> = routes.iter().filter(|route| route.origin == origin).collect();
        routes.order_by_key(|route| Reverse(route.screens.len()));
        let screens = place_screens(&board, &routes);
        // With those screens standing, a route is open if none blocks it and, for a hop, exactly one serves it.
        routes.retain(|route| {
            (route.clear & screens).is_empty() && (route.screens & screens).len() == route.screens.len().min(1)
        });

        // A later sign replaces an earlier one on its square.
        let passed = routes.iter().flat_map(|route| route.clear).map(|square| (square, Sign::Passed));
        let mut signs: BTreeMap<Square, Sign> = passed.collect();
        signs.extend(routes.iter().map(|route| (route.target, sign_of(route))));
        signs.extend(screens.into_iter().map(|square| (square, Sign::Screen)));
        // A sign is one character, so a second face such as `+P` loses its `+`.
        let letter = model.pieces[kind.index()].letter().chars().last().unwrap_or('?');
        signs.insert(origin, Sign::Piece(letter));
        Self { caption, board, signs }
    }

    /// The diagram as text, under its caption.
    fn lines(&self) -> Vec<String> {
        let grid = self.board.grid;
        let symbol = |square: Square| match self.signs.get(&square) {
            Some(Sign::Piece(letter)) => *letter,
            Some(Sign::Either) => '*',
            Some(Sign::Quiet) => 'o',
            Some(Sign::Capture) => 'x',
            Some(Sign::Passed) => '+',
            Some(Sign::Screen) => '^',
            Some(Sign::Zone) => '#',
            None if self.board.squares.contains(square) => '.',
            None => ' ',
        };
        let rows = Plot(grid).lines(2, 0, |square| format!(" {}", symbol(square)));
        [self.caption.clone()].into_iter().chain(rows).collect()
    }

    /// The diagram as an SVG document.
    pub fn svg(&self) -> String {
        let grid = self.board.grid;
        let plot = Plot(grid);
        // The labels take a column and a row, and the caption another row.
        let width = ((plot.columns() + 1) * CELL).max(LETTER_WIDTH * self.caption.width()) + 12;
        let height = (grid.ranks() + 2) * CELL;
        let mut body = format!(
            r##"<rect width="{width}" height="{height}" fill="#fff"/><text x="6" y="15">{}</text>"##,
            escaped(&self.caption)
        );
        for square in self.board.squares {
            body += &self.square_svg(square);
        }
        // Straight to the left of a hexagon is the upper edge of its neighbour.
        let lift = if grid.is_hexagonal() { CELL / 3 } else { 0 };
        for (number, square) in plot.rank_labels() {
            let (x, y) = self.centre(square);
            body += &label(x - CELL, y - lift, &number, "#555");
        }
        for (letter, square) in plot.file_labels() {
            let (x, y) = self.centre(square);
            body += &label(x, y + CELL, &letter, "#555");
        }
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" font-size="12">{body}</svg>"#
        )
    }

    fn centre(&self, square: Square) -> (usize, usize) {
        let plot = Plot(self.board.grid);
        let (column, row) = plot.place(square);
        // The rows are half squares: two for the caption, and one more down to the first centre.
        ((column + 1) * CELL + CELL / 2, (plot.top() - row + 3) * CELL / 2)
    }

    /// One square with its sign.
    fn square_svg(&self, square: Square) -> String {
        let (x, y) = self.centre(square);
        let sign = self.signs.get(&square);
        let fill = if sign == Some(&Sign::Zone) { "#7fb2e5" } else { "#f3e2bd" };
        let outline = match self.board.grid.is_hexagonal() {
            true => hexagon((x as i32, y as i32), CELL as i32, CELL as i32),
            false => format!(r#"rect x="{}" y="{}" width="{CELL}" height="{CELL}""#, x - CELL / 2, y - CELL / 2),
        };
        let disc = |radius: usize, fill: &str, stroke: &str| {
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="2"/>"#)
        };
        let drawing = match sign {
            Some(Sign::Piece(letter)) => disc(9, "#222", "#222") + &label(x, y, &letter.to_string(), "#fff"),
            Some(Sign::Either) => disc(5, "#1a7f37", "#1a7f37"),
            Some(Sign::Quiet) => disc(5, "none", "#1a7f37"),
            Some(Sign::Capture) => label(x, y, "✕", "#c0202a"),
            Some(Sign::Passed) => label(x, y, "+", "#555"),
            Some(Sign::Screen) => disc(8, "#999", "#999"),
            Some(Sign::Zone) | None => String::new(),
        };
        format!(r##"<{outline} fill="{fill}" stroke="#b59b6a"/>{drawing}"##)
    }
}

/// Puts one screen on each line along which a piece hops.
///
/// The `routes` have one origin, and those with the most room for a screen come first. So the longest hop of a line
/// chooses its screen, and the shorter ones, which pass some of the same squares, add none.
fn place_screens(board: &Board, routes: &[&Route]) -> SquareSet {
    let mut screens = SquareSet::EMPTY;
    let mut served = SquareSet::EMPTY;
    for route in routes {
        if !(route.passed() & served).is_empty() {
            continue;
        }
        served |= route.passed();
        let misplacement = |&square: &Square| {
            let step = board.vector(route.origin, square);
            (step.files.abs().max(step.ranks.abs()) as usize).abs_diff(SCREEN_DISTANCE)
        };
        if let Some(screen) = route.screens.into_iter().min_by_key(misplacement) {
            screens |= SquareSet::single(screen);
        }
    }
    screens
}

/// An SVG text that is centred on a point.
fn label(x: usize, y: usize, text: &str, fill: &str) -> String {
    format!(r#"<text x="{x}" y="{}" text-anchor="middle" fill="{fill}">{}</text>"#, y + 4, escaped(text))
}

/// An origin that shows some routes well: a `likely` one if there is any, with at least four fifths as many routes as
/// the best, and near the centre. The routes must be sorted. It is `None` if there are none.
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
    let width = columns.iter().flatten().map(|line| line.width()).max().unwrap_or(0) + GUTTER;
    let per_row = ((PAGE_WIDTH - indent) / width).max(1);
    let rows: Vec<String> = columns.chunks(per_row).map(|row| side_by_side(row, width, indent)).collect();
    rows.join("\n")
}

/// Joins some columns of text line by line, each padded to `width`.
fn side_by_side(columns: &[Vec<String>], width: usize, indent: usize) -> String {
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let mut text = String::new();
    for index in 0..height {
        let cells = columns.iter().map(|column| column.get(index).map_or("", String::as_str));
        let line: String = cells.map(|cell| cell.to_owned() + &" ".repeat(width - cell.width())).collect();
        text += &format!("{:indent$}{}\n", "", line.trim_end());
    }
    text
}
