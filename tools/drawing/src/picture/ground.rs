//! The empty board: squares or lines, boundaries, marks and coordinates.

use qigen_rules_dsl::model::Shape;
use qigen_runtime::{Side, Square};

use super::{CELL, INK, MARGIN, Painter, text};
use crate::board::is_joined;
use crate::plot::{Plot, layer_caption};

pub(super) const WOOD: &str = "#eccb8e";
const TRAY_WOOD: &str = "#d9b272";
const LIGHT_SQUARE: &str = "#f6e7c8";
const DARK_SQUARE: &str = "#b98a5e";
const MIDDLE_SQUARE: &str = "#dab88f";
const SQUARE_EDGE: &str = "#8a6238";
const SEAM: &str = "#1c71d8";

/// The width of a line between two points.
const LINE_WIDTH: f64 = 1.3;
/// The size of the coordinates' font.
const LABEL_SIZE: i32 = 13;
/// The fewest files and ranks of a board that has stars, as that of shogi does.
const STARRED_EXTENT: usize = 9;

/// The edges of one layer's squares.
#[derive(Clone, Copy)]
struct Panel {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl Painter<'_> {
    /// Draws all that lies under the pieces, from the wood up.
    pub(super) fn draw_ground(&mut self) {
        let width = self.width();
        let height = self.height();
        let top = self.top;
        self.body += &format!(r#"<rect width="{width}" height="{height}" fill="{TRAY_WOOD}"/>"#);
        self.body += &format!(r#"<rect y="{top}" width="{width}" height="{}" fill="{WOOD}"/>"#, height - 2 * top);
        if self.model.board.points {
            self.draw_points();
        } else {
            self.draw_squares();
        }
        let model = self.model;
        for &[from, to] in &self.game.data().drawing.segments {
            self.draw_line(self.centre(from), self.centre(to), LINE_WIDTH);
        }
        for panel in self.panels() {
            for (name, rank) in &model.boundaries {
                self.draw_boundary(name, *rank, panel);
            }
        }
        for (square, piece) in model.diagram.pieces() {
            if model.look.marked.contains(piece.kind) {
                self.draw_mark(square);
            }
        }
        self.tint_goals();
        self.draw_fences();
        self.draw_seams();
        self.draw_coordinates();
    }

    /// Draws a board whose pieces stand on the crossings of lines.
    fn draw_points(&mut self) {
        let grid = self.game.grid();
        for square in self.game.squares() {
            // Each line is drawn from its left or lower end.
            for (files, ranks) in [(1, 0), (0, 1)] {
                if !is_joined(self.game, square, files as isize, ranks as isize) {
                    continue;
                }
                let next = grid.square_on(grid.layer(square), grid.file(square) + files, grid.rank(square) + ranks);
                self.draw_line(self.centre(square), self.centre(next.unwrap_or(square)), LINE_WIDTH);
            }
        }
        if self.is_rectangle() {
            self.draw_frame(CELL / 2 - 6, 3.0);
        }
    }

    /// Draws a board whose pieces stand inside its cells. It is chequered for figures, and plain for flat pieces.
    fn draw_squares(&mut self) {
        let is_chequered = self.model.look.shape == Shape::Figures;
        for square in self.game.squares() {
            let style = match self.model.board.colour(square) {
                _ if !is_chequered => format!(r#"fill="none" stroke="{INK}""#),
                0 => format!(r#"fill="{DARK_SQUARE}""#),
                1 => format!(r#"fill="{LIGHT_SQUARE}""#),
                _ => format!(r#"fill="{MIDDLE_SQUARE}""#),
            };
            // Without a frame, a square of nearly the wood's colour needs an edge.
            let has_edge = is_chequered && !self.is_rectangle();
            let edge = if has_edge { format!(r#" stroke="{SQUARE_EDGE}""#) } else { String::new() };
            self.body += &format!("<{} {style}{edge}/>", self.outline(square));
        }
        if self.is_rectangle() {
            self.draw_frame(0, if is_chequered { 1.5 } else { 2.5 });
        }
        if !is_chequered {
            self.draw_stars();
        }
    }

    /// Draws the four dots that cut a large board into thirds, if it can be so cut.
    fn draw_stars(&mut self) {
        let grid = self.game.grid();
        let is_flat = grid.layers() == 1 && !grid.is_hexagonal();
        let has_thirds = [grid.files(), grid.ranks()].iter().all(|&extent| extent >= STARRED_EXTENT && extent % 3 == 0);
        if is_flat && has_thirds {
            for (across, down) in [(1, 1), (1, 2), (2, 1), (2, 2)] {
                let x = MARGIN + across * grid.files() as i32 / 3 * CELL;
                let y = MARGIN + self.top + down * grid.ranks() as i32 / 3 * CELL;
                self.body += &format!(r#"<circle cx="{x}" cy="{y}" r="4" fill="{INK}"/>"#);
            }
        }
    }

    /// Whether the board is of squares and has no holes, so that a frame fits it.
    fn is_rectangle(&self) -> bool {
        !self.game.grid().is_hexagonal() && self.game.squares().len() == self.game.grid().area()
    }

    /// Each layer's place in the drawing, from the first.
    fn panels(&self) -> Vec<Panel> {
        let grid = self.game.grid();
        let width = grid.files() as i32 * self.pitch();
        let panel = |layer: usize| {
            let place = if self.viewer == Side::First { layer } else { grid.layers() - 1 - layer };
            let left = MARGIN + place as i32 * (width + self.pitch());
            let top = MARGIN + self.top;
            Panel { left, top, right: left + width, bottom: top + grid.ranks() as i32 * CELL }
        };
        (0..grid.layers()).map(panel).collect()
    }

    /// Draws a broken line along each edge that is joined to the opposite one.
    fn draw_seams(&mut self) {
        for Panel { left, top, right, bottom } in self.panels() {
            let edges = [
                format!("M{left} {top}V{bottom}M{right} {top}V{bottom}"),
                format!("M{left} {top}H{right}M{left} {bottom}H{right}"),
            ];
            for (path, _) in edges.iter().zip(self.model.board.joined).filter(|&(_, is_joined)| is_joined) {
                self.body += &format!(r#"<path d="{path}" stroke="{SEAM}" stroke-width="4" stroke-dasharray="10 5"/>"#);
            }
        }
    }

    /// Draws a line around each layer, so far inside its squares' edge.
    fn draw_frame(&mut self, inset: i32, stroke: f64) {
        for Panel { left, top, right, bottom } in self.panels() {
            self.body += &format!(
                r#"<rect x="{}" y="{}" width="{}" height="{}" fill="none" stroke="{INK}" stroke-width="{stroke}"/>"#,
                left + inset,
                top + inset,
                right - left - 2 * inset,
                bottom - top - 2 * inset
            );
        }
    }

    /// Between points a boundary is a gap, which bears the words of its inscription. Between squares it is a thick
    /// line.
    fn draw_boundary(&mut self, name: &str, rank: usize, panel: Panel) {
        let level = |rank| self.game.grid().square(0, rank).map(|square| self.centre(square)).map_or(0, |(_, y)| y);
        let y = (level(rank) + level(rank + 1)) / 2;
        if !self.model.board.points {
            self.draw_line((panel.left, y), (panel.right, y), 4.0);
            return;
        }
        let inscription = self.model.look.inscriptions.iter().rfind(|(boundary, _)| boundary == name);
        let words: Vec<&str> = inscription.map(|(_, text)| text.split_whitespace().collect()).unwrap_or_default();
        let left = panel.left + CELL / 2;
        let room = (panel.right - panel.left - CELL) / (words.len() as i32).max(1);
        for (index, word) in (0..).zip(words) {
            // With the space after it, a character is one and a half times as wide as its size.
            let size = 32.min(2 * room / (3 * word.chars().count() as i32));
            let style = format!(r#"fill="{INK}" fill-opacity="0.8" letter-spacing="{0}" dx="{1}""#, size / 2, size / 4);
            self.body += &text((left + room * index + room / 2, y), size, &style, word);
        }
    }

    /// Marks where a piece begins, by a small angle in each quarter around its point. None lies outside the lines.
    fn draw_mark(&mut self, square: Square) {
        let (x, y) = self.centre(square);
        let panel = self.panels()[self.game.grid().layer(square)];
        for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let is_inside = |at: i32, low: i32, high: i32| (low + CELL / 2..high - CELL / 2).contains(&at);
            if !self.model.board.points
                || is_inside(x + dx, panel.left, panel.right) && is_inside(y + dy, panel.top, panel.bottom)
            {
                self.body += &format!(
                    r#"<path d="M{} {}h{}v{}" fill="none" stroke="{INK}" stroke-width="1.2"/>"#,
                    x + 12 * dx,
                    y + 4 * dy,
                    -8 * dx,
                    8 * dy
                );
            }
        }
    }

    /// Writes the files' letters, the ranks' numbers and the layers' captions in the frame.
    fn draw_coordinates(&mut self) {
        let grid = self.game.grid();
        let style = format!(r#"fill="{INK}" font-family="sans-serif""#);
        let plot = Plot(grid);
        let bottom = self.height() - self.top - MARGIN / 2 - 1;
        // The labels of hexagons follow the outline, and turn with the board.
        let outward = if self.viewer == Side::First { 1 } else { -1 };
        for (letter, square) in plot.file_labels() {
            let (x, y) = self.centre(square);
            let y = if grid.is_hexagonal() { y + outward * (CELL + MARGIN) / 2 } else { bottom };
            self.body += &text((x, y), LABEL_SIZE, &style, &letter);
        }
        let panels = self.panels();
        for (layer, panel) in panels.iter().enumerate() {
            for (number, square) in plot.rank_labels() {
                let (x, y) = self.centre(square);
                let place = if grid.is_hexagonal() {
                    // The squares of the ranks' labels are all on the first layer.
                    let shift = panel.left - panels[0].left;
                    (x + shift - outward * (CELL / 2 + 6), y - outward * CELL / 3)
                } else {
                    (panel.left - MARGIN / 2, y)
                };
                self.body += &text(place, LABEL_SIZE, &style, &number);
            }
            if grid.layers() > 1 {
                let caption = layer_caption(layer);
                let place = ((panel.left + panel.right) / 2, panel.top - MARGIN / 2);
                self.body += &text(place, 15, &format!(r#"{style} font-weight="bold""#), &caption);
            }
        }
    }

    fn draw_line(&mut self, (x1, y1): (i32, i32), (x2, y2): (i32, i32), width: f64) {
        self.body += &format!(r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{INK}" stroke-width="{width}"/>"#);
    }
}
