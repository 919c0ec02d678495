//! A position as SVG, drawn from what the rule file says of its board and pieces.
//!
//! A page finds its way in the drawing by its attributes: `data-square` on a clear tile over each square, `data-at` and
//! `data-side` on each piece on the board, and `data-hand` on each piece that the side to move holds.

mod faces;
mod goals;
mod ground;
mod landmarks;
mod notes;
mod pieces;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Path;
use qigen_runtime::internal::Neutral;
use qigen_runtime::{Description, Move, Piece, Position, Rules, Side, Square, SquareSet};

use self::faces::Faces;
pub use self::goals::Goals;
use self::notes::Note;
use crate::plot::{Plot, hexagon};
use qigen_text::escaped;

const CELL: i32 = 60;
/// From one file of hexagons to the next, which makes them regular.
const HEXAGON_PITCH: i32 = 52;
/// The frame, in which the coordinates stand.
const MARGIN: i32 = 22;
/// The height of a row for a hand.
const TRAY: i32 = 58;
/// The height of a row for a side's counters.
const SCORE_ROW: i32 = 26;
/// The width and height of a piece that stands in a line of text.
const ICON: i32 = 36;
/// The left, top, width and height of one piece's drawing.
const TOKEN_BOX: (i32, i32, i32, i32) = (-CELL / 2 - 2, -CELL / 2 - 2, CELL + 4, CELL + 4);

const INK: &str = "#4a3218";
const LAST_MOVE: &str = "#f5c211";
const CHECK: &str = "#ff1a1a";
const FONTS: &str = "'Noto Serif CJK TC', 'Songti TC', 'Hiragino Mincho ProN', KaiTi, Georgia, serif";

struct Painter<'a> {
    model: &'a Model,
    game: &'a Description,
    faces: Faces<'a>,
    goals: Goals,
    /// Each note, with the pieces that have it.
    notes: Vec<(Note, SquareSet)>,
    has_trays: bool,
    purpose: Purpose,
    /// The side at the bottom.
    viewer: Side,
    /// The height of what is above the frame.
    top: i32,
    body: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Play,
    /// It has no `data-` attributes, so that it can share a page with a board that is played on.
    Illustration,
}

/// `viewer` is at the bottom. The squares of the `last` move are marked, and so is a royal piece in check.
pub fn draw<R: Rules>(model: &Model, position: &Position<R>, last: Option<Move>, viewer: Side) -> String {
    let mut painter = Painter::new(model, position, viewer, Purpose::Play);
    painter.ground();
    painter.highlights(position, last);
    painter.contents(position);
    painter.tiles(position);
    let title = escaped(&format!("{}: {position}", painter.game.title()));
    painter.body.insert_str(0, &format!("<title>{title}</title>"));
    painter.finish()
}

/// A position that is only to be looked at.
pub fn illustration<R: Rules>(model: &Model, position: &Position<R>) -> String {
    let mut painter = Painter::new(model, position, Side::First, Purpose::Illustration);
    painter.ground();
    painter.contents(position);
    painter.finish()
}

/// One piece, on its own and upright.
pub fn token(model: &Model, piece: Piece) -> String {
    document(TOKEN_BOX, (TOKEN_BOX.2, TOKEN_BOX.3), &upright(model, piece))
}

pub fn neutral_token(neutral: &Neutral) -> String {
    document(TOKEN_BOX, (TOKEN_BOX.2, TOKEN_BOX.3), &pieces::neutral(neutral))
}

/// A small token. It has a patch of board behind it, or a black piece would be lost on a dark page.
pub fn icon(model: &Model, piece: Piece) -> String {
    let (left, top, width, height) = TOKEN_BOX;
    let patch =
        format!(r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="8" fill="{}"/>"#, ground::WOOD);
    document(TOKEN_BOX, (ICON, ICON), &(patch + &upright(model, piece)))
}

fn upright(model: &Model, piece: Piece) -> String {
    pieces::piece(model, piece, &Faces::new(model).of(piece), piece.side)
}

fn document(view: (i32, i32, i32, i32), (width, height): (i32, i32), body: &str) -> String {
    let (left, top, across, down) = view;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {across} {down}" width="{width}" height="{height}" font-family="{FONTS}" text-anchor="middle" stroke-linejoin="round">{body}</svg>"#
    )
}

impl<'a> Painter<'a> {
    fn new<R: Rules>(model: &'a Model, position: &'a Position<R>, viewer: Side, purpose: Purpose) -> Self {
        let has_trays = model.has_hands || model.rules.iter().any(|rule| matches!(rule.path, Path::Drop));
        let tray = if has_trays { TRAY } else { 0 };
        let score_row = if model.counters.is_empty() { 0 } else { SCORE_ROW };
        Self {
            model,
            game: position.description(),
            faces: Faces::new(model),
            goals: Goals::new(model),
            notes: Note::ALL.map(|note| (note, note.bearers(model, position))).to_vec(),
            has_trays,
            purpose,
            viewer,
            top: tray + score_row,
            body: String::new(),
        }
    }

    fn finish(self) -> String {
        let (width, height) = self.size();
        document((0, 0, width, height), (width, height), &self.body)
    }

    fn highlights<R: Rules>(&mut self, position: &Position<R>, last: Option<Move>) {
        let grid = self.game.grid();
        let mut ends: SquareSet = last.into_iter().flat_map(|mv| [mv.origin(), mv.target()]).collect();
        if let Some(mv) = last.filter(|_| grid.is_overlaid()) {
            // The piece may have gone on to the other layer.
            let stack = SquareSet::from_iter([grid.footprint(mv.target()), grid.above(mv.target())]);
            ends |= position.occupied() & stack;
        }
        for square in ends {
            self.tint(square, LAST_MOVE, 0.5);
        }
        if !position.is_check() {
            return;
        }
        for square in position.side(position.turn()) {
            let is_royal = position.piece_at(square).is_some_and(|piece| self.game.is_royal(piece.kind));
            if is_royal && !position.attackers(!position.turn(), square).is_empty() {
                self.tint(square, CHECK, 0.5);
            }
        }
    }

    /// The pieces, the flags in front of them, and beyond each end of the board a side's hand and then its counters.
    fn contents<R: Rules>(&mut self, position: &Position<R>) {
        for square in self.game.squares() {
            self.occupant(position, square);
        }
        self.flags();
        let height = self.size().1;
        for side in [self.viewer, !self.viewer] {
            let is_below = side == self.viewer;
            let from_edge = |distance: i32| if is_below { height - distance } else { distance };
            if self.has_trays {
                self.hand(position, side, from_edge(self.top - TRAY / 2));
            }
            if !self.model.counters.is_empty() {
                self.score(position, side, from_edge(SCORE_ROW / 2));
            }
        }
    }

    fn occupant<R: Rules>(&mut self, position: &Position<R>, square: Square) {
        let mut attributes = self.data("at", &self.game.grid().name(square));
        let mut drawing = if let Some(piece) = position.piece_at(square) {
            attributes += &self.data("side", &piece.side.index().to_string());
            self.piece(piece)
        } else if let Some(neutral) = position.neutral_kind_at(square) {
            self.neutral(neutral)
        } else {
            return;
        };
        drawing.extend(self.notes_on(square).map(Note::dot));
        if self.game.grid().is_hexagonal() {
            drawing = format!(r#"<g transform="scale(0.85)">{drawing}</g>"#);
        }
        let (x, y) = self.centre(square);
        self.body += &format!(r#"<g{attributes} transform="translate({x} {y})">{drawing}</g>"#);
    }

    fn piece(&self, piece: Piece) -> String {
        pieces::piece(self.model, piece, &self.faces.of(piece), self.viewer)
    }

    fn neutral(&self, neutral: &Neutral) -> String {
        let has_double = self.model.neutrals.iter().filter(|other| other.glyph == neutral.glyph).count() > 1;
        let badge = if has_double { pieces::badge(&neutral.letter) } else { String::new() };
        pieces::neutral(neutral) + &badge
    }

    fn notes_on(&self, square: Square) -> impl Iterator<Item = Note> {
        self.notes.iter().filter(move |(_, bearers)| bearers.contains(square)).map(|&(note, _)| note)
    }

    /// A `data-` attribute with a space before it, if the drawing has such.
    fn data(&self, name: &str, value: &str) -> String {
        match self.purpose {
            Purpose::Play => format!(r#" data-{name}="{value}""#),
            Purpose::Illustration => String::new(),
        }
    }

    /// A clear tile over each square, whose title tells all that is drawn there.
    fn tiles<R: Rules>(&mut self, position: &Position<R>) {
        for square in self.game.squares() {
            let name = self.game.grid().name(square);
            let mut title = name.clone();
            title.extend(position.piece_at(square).map(|piece| format!(": {}", self.name(piece))));
            title.extend(position.neutral_at(square).map(|neutral| format!(": {neutral}")));
            title.extend(self.notes_on(square).map(|note| format!(", {}", note.words())));
            title.extend(self.goals.owners(self.model, square).map(|owners| format!(" (goal of {owners})")));
            let element = if self.game.grid().is_hexagonal() { "polygon" } else { "rect" };
            self.body += &format!(
                r#"<{} data-square="{name}" fill-opacity="0"><title>{}</title></{element}>"#,
                self.outline(square),
                escaped(&title)
            );
        }
    }

    /// A side's counters, in one line.
    fn score<R: Rules>(&mut self, position: &Position<R>, side: Side, y: i32) {
        let values = position.diagram().extras.counters;
        let counters = self.model.counters.iter().zip(values);
        let entries: Vec<String> =
            counters.map(|((name, _), value)| format!("{name} {}", value[side.index()])).collect();
        let line = format!("{}: {}", self.game.side_name(side), entries.join(", "));
        let width = self.size().0;
        // A letter is about two thirds as wide as its font's size.
        let size = 16.min(3 * width / (2 * line.chars().count() as i32));
        self.body += &text((width / 2, y), size, &format!(r#"fill="{INK}" font-family="sans-serif""#), &line);
    }

    fn size(&self) -> (i32, i32) {
        let grid = self.game.grid();
        (Plot(grid).columns() as i32 * self.pitch() + 2 * MARGIN, grid.ranks() as i32 * CELL + 2 * (MARGIN + self.top))
    }

    /// From one file to the next.
    fn pitch(&self) -> i32 {
        if self.game.grid().is_hexagonal() { HEXAGON_PITCH } else { CELL }
    }

    fn centre(&self, square: Square) -> (i32, i32) {
        let plot = Plot(self.game.grid());
        let (column, row) = plot.place(square);
        let (column, row) = match self.viewer {
            Side::First => (column, plot.top() - row),
            Side::Second => (plot.columns() - 1 - column, row),
        };
        (MARGIN + column as i32 * self.pitch() + self.pitch() / 2, MARGIN + self.top + (row as i32 + 1) * CELL / 2)
    }

    /// The name and the outline of an element that has a square's shape.
    fn outline(&self, square: Square) -> String {
        let (x, y) = self.centre(square);
        match self.game.grid().is_hexagonal() {
            true => hexagon((x, y), HEXAGON_PITCH, CELL),
            false => format!(r#"rect x="{}" y="{}" width="{CELL}" height="{CELL}""#, x - CELL / 2, y - CELL / 2),
        }
    }

    fn tint(&mut self, square: Square, colour: &str, opacity: f64) {
        let (outline, rounding) = (self.outline(square), if self.model.board.points { 12 } else { 0 });
        self.body += &format!(r#"<{outline} rx="{rounding}" fill="{colour}" fill-opacity="{opacity}"/>"#);
    }

    fn name(&self, piece: Piece) -> String {
        format!("{} {}", self.game.side_name(piece.side), self.game.kind_name(piece.kind))
    }

    /// What a side holds, and what it has an endless supply of.
    fn hand<R: Rules>(&mut self, position: &Position<R>, side: Side, y: i32) {
        let is_supplied = |kind| self.model.rules_of(kind).any(|(_, rule)| rule.consequences.is_supplied);
        let pieces = self.game.kinds().map(|kind| Piece::new(side, kind));
        let held: Vec<Piece> = pieces.filter(|&piece| position.in_hand(piece) > 0 || is_supplied(piece.kind)).collect();
        let step = CELL.min((self.size().0 - 2 * MARGIN) / (held.len() as i32).max(1));
        for (index, &piece) in (0..).zip(&held) {
            let (x, scale) = (MARGIN + step / 2 + index * step, 0.85 * f64::from(step) / f64::from(CELL));
            let badge = |count: &str| {
                format!(r#"<circle cx="21" cy="19" r="11" fill="{INK}"/>"#)
                    + &text((21, 19), 15, r##"fill="#fff" font-family="sans-serif" font-weight="bold""##, count)
            };
            let badge = match position.in_hand(piece) {
                0 => badge("∞"),
                1 => String::new(),
                count => badge(&count.to_string()),
            };
            let hand = if side == position.turn() {
                self.data("hand", &piece.kind.index().to_string())
            } else {
                String::new()
            };
            self.body += &format!(
                r#"<g{hand} transform="translate({x} {y}) scale({scale:.2})"><title>{}</title><rect x="-33" y="-32" width="66" height="64" rx="8" fill-opacity="0"/>{}{badge}</g>"#,
                escaped(&self.name(piece)),
                self.piece(piece)
            );
        }
    }
}

fn text((x, y): (i32, i32), size: i32, style: &str, content: &str) -> String {
    format!(r#"<text x="{x}" y="{}" font-size="{size}" {style}>{}</text>"#, y + size * 3 / 8, escaped(content))
}
