//! A position as SVG, drawn from what the rule file says of its board and pieces.
//!
//! A page finds its way in the drawing by its attributes: `data-square` on a clear tile over each square, `data-at` and
//! `data-side` on each piece on the board, and `data-hand` on each piece that the side to move holds.
//!
//! A `Painter` appends elements to one string, so what is painted later lies on top. From top to bottom, a picture
//! has a row of counters, a tray for a hand, the board in its frame, and the other side's tray and counters. The rows
//! and the trays are there only in a game that needs them.

mod faces;
mod goals;
mod ground;
mod landmarks;
mod notes;
mod pieces;
mod trays;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Path;
use qigen_runtime::internal::Neutral;
use qigen_runtime::{Description, Move, Piece, Position, Rules, Side, Square, SquareSet};
use qigen_text::escaped;

use self::faces::Faces;
pub use self::goals::Goals;
use self::notes::Note;
use crate::plot::{Plot, hexagon};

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
/// The part of the plane that one piece's drawing fills.
const TOKEN_BOX: ViewBox = ViewBox { left: -CELL / 2 - 2, top: -CELL / 2 - 2, width: CELL + 4, height: CELL + 4 };

const INK: &str = "#4a3218";
const LAST_MOVE: &str = "#f5c211";
const CHECK: &str = "#ff1a1a";
const FONTS: &str = "'Noto Serif CJK TC', 'Songti TC', 'Hiragino Mincho ProN', KaiTi, Georgia, serif";

/// The part of the plane that an SVG document shows.
#[derive(Clone, Copy)]
struct ViewBox {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
}

/// A picture of one position, while it is being drawn.
struct Painter<'a> {
    model: &'a Model,
    game: &'a Description,
    faces: Faces<'a>,
    goals: Goals,
    /// Each note, with the pieces that have it.
    notes: Vec<(Note, SquareSet)>,
    /// Whether each side has a row for the pieces that it may drop.
    has_trays: bool,
    purpose: Purpose,
    /// The side at the bottom.
    viewer: Side,
    /// The height of what is above the frame.
    top: i32,
    /// The elements so far.
    body: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The picture has the `data-` attributes by which a page plays on it.
    Play,
    /// The picture has none, so that it can share a page with a board that is played on.
    Illustration,
}

/// A position to play on, with `viewer` at the bottom. The squares of the `last` move are marked, and so is a royal
/// piece in check.
pub fn draw<R: Rules>(model: &Model, position: &Position<R>, last: Option<Move>, viewer: Side) -> String {
    let mut painter = Painter::new(model, position, viewer, Purpose::Play);
    painter.draw_ground();
    if let Some(mv) = last {
        painter.highlight_move(position, mv);
    }
    painter.highlight_check(position);
    painter.draw_contents(position);
    painter.draw_tiles(position);
    let title = escaped(&format!("{}: {position}", painter.game.title()));
    painter.body.insert_str(0, &format!("<title>{title}</title>"));
    painter.finish()
}

/// A position that is only to be looked at.
pub fn illustration<R: Rules>(model: &Model, position: &Position<R>) -> String {
    let mut painter = Painter::new(model, position, Side::First, Purpose::Illustration);
    painter.draw_ground();
    painter.draw_contents(position);
    painter.finish()
}

/// One piece, on its own and upright.
pub fn token(model: &Model, piece: Piece) -> String {
    document(TOKEN_BOX, (TOKEN_BOX.width, TOKEN_BOX.height), &upright_piece(model, piece))
}

/// One neutral piece, on its own.
pub fn neutral_token(neutral: &Neutral) -> String {
    document(TOKEN_BOX, (TOKEN_BOX.width, TOKEN_BOX.height), &pieces::neutral(neutral))
}

/// A small token. It has a patch of board behind it, or a black piece would be lost on a dark page.
pub fn icon(model: &Model, piece: Piece) -> String {
    let ViewBox { left, top, width, height } = TOKEN_BOX;
    let patch =
        format!(r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="8" fill="{}"/>"#, ground::WOOD);
    document(TOKEN_BOX, (ICON, ICON), &(patch + &upright_piece(model, piece)))
}

fn upright_piece(model: &Model, piece: Piece) -> String {
    pieces::piece(model, piece, &Faces::new(model).of(piece), piece.side)
}

/// An SVG document of this width and height, which shows the `view` of its body.
fn document(view: ViewBox, (width, height): (i32, i32), body: &str) -> String {
    let ViewBox { left, top, width: across, height: down } = view;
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
        let width = self.width();
        let height = self.height();
        document(ViewBox { left: 0, top: 0, width, height }, (width, height), &self.body)
    }

    /// Tints the squares that a move has left and reached.
    fn highlight_move<R: Rules>(&mut self, position: &Position<R>, mv: Move) {
        let grid = self.game.grid();
        let mut ends = SquareSet::from_iter([mv.origin(), mv.target()]);
        if grid.is_overlaid() {
            // The piece may have gone on to the other layer.
            let stack = SquareSet::from_iter([grid.footprint(mv.target()), grid.above(mv.target())]);
            ends |= position.occupied() & stack;
        }
        for square in ends {
            self.tint(square, LAST_MOVE, 0.5);
        }
    }

    /// Tints the square of each royal piece that is attacked, if the side to move is in check.
    fn highlight_check<R: Rules>(&mut self, position: &Position<R>) {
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

    /// Draws the pieces, the flags in front of them, and each side's hand and counters.
    fn draw_contents<R: Rules>(&mut self, position: &Position<R>) {
        for square in self.game.squares() {
            self.draw_occupant(position, square);
        }
        self.draw_flags();
        self.draw_trays(position);
    }

    /// Draws the piece on a square with its notes, if one stands there.
    fn draw_occupant<R: Rules>(&mut self, position: &Position<R>, square: Square) {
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

    /// A neutral piece's drawing. It bears its letter if another has the same character.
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

    /// Lays a clear tile over each square, whose title tells all that is drawn there.
    fn draw_tiles<R: Rules>(&mut self, position: &Position<R>) {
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

    /// The width of the whole picture.
    fn width(&self) -> i32 {
        Plot(self.game.grid()).columns() as i32 * self.pitch() + 2 * MARGIN
    }

    /// The height of the whole picture.
    fn height(&self) -> i32 {
        self.game.grid().ranks() as i32 * CELL + 2 * (MARGIN + self.top)
    }

    /// The distance from one file to the next.
    fn pitch(&self) -> i32 {
        if self.game.grid().is_hexagonal() { HEXAGON_PITCH } else { CELL }
    }

    /// Where a square's centre is in the picture, as the viewer sees the board.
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
        let outline = self.outline(square);
        let rounding = if self.model.board.points { 12 } else { 0 };
        self.body += &format!(r#"<{outline} rx="{rounding}" fill="{colour}" fill-opacity="{opacity}"/>"#);
    }

    fn name(&self, piece: Piece) -> String {
        format!("{} {}", self.game.side_name(piece.side), self.game.kind_name(piece.kind))
    }
}

/// An SVG text that is centred on a point. `style` holds its other attributes.
fn text((x, y): (i32, i32), size: i32, style: &str, content: &str) -> String {
    format!(r#"<text x="{x}" y="{}" font-size="{size}" {style}>{}</text>"#, y + size * 3 / 8, escaped(content))
}
