//! A position as text for the terminal.
//!
//! The first side's pieces are in round brackets and the second's in square ones, since many games write both sides'
//! pieces with one character, and colour is not always there. Neutral pieces are in angle brackets.

use qigen_runtime::{Description, Piece, Position, Rules, Side, Square};
use unicode_width::UnicodeWidthStr;

use crate::plot::{Plot, layer_caption};

/// The columns from one file to the next. A file's line runs down the second of them.
const PITCH: usize = 6;
/// The columns that a rank's number takes.
const MARGIN: usize = 3;
/// The ANSI codes of the sides' colours.
const RED: u8 = 31;
const CYAN: u8 = 36;

/// Whether the sides' pieces are told apart by colour too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Plain,
    /// The text has ANSI codes, for a terminal.
    Coloured,
}

/// Draws the position: its board, any joined edges, and the hands.
pub fn draw<R: Rules>(position: &Position<R>, ink: Ink) -> String {
    let game = position.description();
    let grid = game.grid();
    let mut lines = Vec::new();
    if grid.is_hexagonal() {
        lines = Plot(grid).lines(PITCH, 1, |square| cell(position, square, ink));
    } else {
        for layer in 0..grid.layers() {
            lines.extend(layer_lines(position, layer, ink));
        }
    }
    let axes = ["file", "rank"].into_iter().zip(game.data().drawing.joined).filter(|&(_, is_joined)| is_joined);
    lines.extend(axes.map(|(axis, _)| format!("the first {axis} is joined to the last")));
    for side in Side::BOTH {
        let held = game.kinds().map(|kind| Piece::new(side, kind)).filter(|&piece| position.in_hand(piece) > 0);
        let held: Vec<String> =
            held.map(|piece| format!("{}×{}", game.glyph(piece), position.in_hand(piece))).collect();
        if !held.is_empty() {
            lines.push(format!("{} holds {}", game.side_name(side), held.join(" ")));
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// One layer of a board that is not of hexagons, from its last rank down to the letters of its files.
fn layer_lines<R: Rules>(position: &Position<R>, layer: usize, ink: Ink) -> Vec<String> {
    let game = position.description();
    let grid = game.grid();
    let mut lines = Vec::new();
    if grid.layers() > 1 {
        lines.push(layer_caption(layer));
    }
    for rank in (0..grid.ranks()).rev() {
        let cells =
            (0..grid.files()).filter_map(|file| grid.square_on(layer, file, rank)).map(|at| cell(position, at, ink));
        lines.push(format!("{:>2} {}", rank + 1, cells.collect::<String>()));
        if rank > 0 {
            lines.push(" ".repeat(MARGIN) + &between_ranks(game, layer, rank - 1));
        }
    }
    let letters: String = (0..grid.files()).map(|file| format!(" {:<1$}", grid.letter(file), PITCH - 1)).collect();
    lines.push(" ".repeat(MARGIN) + &letters);
    lines
}

/// What stands on a square, filled up to [`PITCH`] columns with the line that runs on to the next file, or with spaces.
fn cell<R: Rules>(position: &Position<R>, square: Square, ink: Ink) -> String {
    let game = position.description();
    let line = |files| if is_joined(game, square, files, 0) { "─" } else { " " };
    let (text, width) = match position.piece_at(square) {
        None if position.neutrals().contains(square) => {
            let text = format!("<{}>", position.neutral_kind_at(square).map_or("", |neutral| &neutral.glyph));
            let width = text.width();
            (text, width)
        }
        None => (format!("{}{}", line(-1), vacant_sign(game, square)), 2),
        Some(piece) => {
            let glyph = game.glyph(piece);
            let (text, code) = match piece.side {
                Side::First => (format!("({glyph})"), RED),
                Side::Second => (format!("[{glyph}]"), CYAN),
            };
            let width = text.width();
            (if ink == Ink::Coloured { format!("\x1b[1;{code}m{text}\x1b[0m") } else { text }, width)
        }
    };
    text + &line(1).repeat(PITCH.saturating_sub(width))
}

/// A vacant square, or the crossing of the lines that meet at a vacant point.
fn vacant_sign(game: &Description, square: Square) -> char {
    // The bits of an index are the arms of its crossing, from the lowest: right, left, down, up.
    const CROSSINGS: [char; 16] = ['·', '╶', '╴', '─', '╷', '┌', '┐', '┬', '╵', '└', '┘', '┴', '│', '├', '┤', '┼'];
    if !game.squares().contains(square) {
        return ' ';
    }
    let arms = [(1, 0), (-1, 0), (0, -1), (0, 1)].into_iter().enumerate();
    let index: usize =
        arms.map(|(bit, (files, ranks))| usize::from(is_joined(game, square, files, ranks)) << bit).sum();
    CROSSINGS[index]
}

/// The line of text above a rank: the files' lines, and the declared ones that run aslant.
fn between_ranks(game: &Description, layer: usize, rank: usize) -> String {
    let grid = game.grid();
    let drawing = &game.data().drawing;
    let is_boundary = drawing.boundaries.contains(&rank);
    let width = (grid.files() - 1) * PITCH + 2;
    let mut line = vec![if is_boundary { '~' } else { ' ' }; width];
    // A boundary begins at the first file's line, which is in the second column.
    line[0] = ' ';
    let squares = (0..grid.files()).filter_map(|file| grid.square_on(layer, file, rank));
    for square in squares.filter(|&square| is_joined(game, square, 0, 1)) {
        line[grid.file(square) * PITCH + 1] = '│';
    }
    // Every layer has the same declared lines, so it does not matter on which one a segment lies.
    for &[low, high] in &drawing.segments {
        let (from, to) = (grid.file(low), grid.file(high));
        if grid.rank(low) == rank && grid.rank(high) == rank + 1 && from.abs_diff(to) == 1 {
            line[from.min(to) * PITCH + 1 + PITCH / 2] = if from < to { '╱' } else { '╲' };
        }
    }
    line.into_iter().collect()
}

/// Whether a line of the board runs from a point to its neighbour. Only the outer files' lines cross a boundary.
pub(crate) fn is_joined(game: &Description, square: Square, files: isize, ranks: isize) -> bool {
    let grid = game.grid();
    let drawing = &game.data().drawing;
    let (file, rank) = (grid.file(square), grid.rank(square));
    let next = file
        .checked_add_signed(files)
        .zip(rank.checked_add_signed(ranks))
        .and_then(|(f, r)| grid.square_on(grid.layer(square), f, r));
    next.is_some_and(|next| {
        let crosses = ranks != 0 && drawing.boundaries.contains(&rank.min(grid.rank(next)));
        let is_outer = file == 0 || file + 1 == grid.files();
        drawing.points && game.squares().contains(square) && game.squares().contains(next) && (!crosses || is_outer)
    })
}
