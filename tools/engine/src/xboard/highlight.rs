//! Marking the squares to which a lifted piece may go. XBoard lets a person move to no others.
//!
//! XBoard sends `lift` when a piece is picked up and `put` when it is put down. The answer to `lift` is a board in the
//! manner of a FEN, with a colour's letter on each marked square.

use qigen_runtime::{Move, Position, Square, Variant};

use super::moves::{View, is_pass};

/// The piece that a person is moving.
#[derive(Default)]
pub struct LiftedPiece {
    /// The piece's origin, and each square on which it has captured so far.
    path: Vec<Square>,
    /// Where the piece was last put down.
    put: Option<Square>,
}

/// A square to which the lifted piece may go next, as part of some move.
struct Target {
    square: Square,
    colour: Colour,
    mv: Move,
}

/// What a marked square tells XBoard, from the least to the most telling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Colour {
    Quiet,
    Capture,
    Promotion,
    /// The move goes on from here.
    Stop,
}

impl Colour {
    /// The initial of yellow, red, magenta or cyan.
    fn letter(self) -> char {
        match self {
            Self::Quiet => 'Y',
            Self::Capture => 'R',
            Self::Promotion => 'M',
            Self::Stop => 'C',
        }
    }
}

impl LiftedPiece {
    /// The answer to `lift`. Between the legs of one move, the piece is put down and lifted again.
    pub fn lift(&mut self, view: View, position: &Position<Variant>, square: Square) -> String {
        let last_put = self.put.take();
        if last_put != Some(square) {
            self.path.clear();
        }
        self.path.push(square);
        let mut targets = self.targets(view, position);
        if targets.is_empty() {
            // No move goes on from here, so this is the beginning of a new one.
            self.path = vec![square];
            targets = self.targets(view, position);
        }
        let grid = position.description().grid();
        let colour = |file, rank| {
            let here = targets.iter().filter(|target| Some(target.square) == grid.square(file, rank));
            here.map(|target| target.colour).max()
        };
        let ranks = (0..grid.ranks()).rev().map(|rank| write_rank((0..grid.files()).map(|file| colour(file, rank))));
        format!("highlight {}", ranks.collect::<Vec<_>>().join("/"))
    }

    /// The answer to `put`, which lists the letters to promote to. `None` means that the piece may stay as it is there,
    /// or cannot go there.
    pub fn put(&mut self, view: View, position: &Position<Variant>, square: Square) -> Option<String> {
        self.put = Some(square);
        let targets = self.targets(view, position).into_iter().filter(|target| target.square == square);
        let suffixes: Vec<String> = targets.map(|target| position.description().spelling(target.mv).suffix).collect();
        let is_letter = |suffix: &String| suffix.starts_with(|c: char| c.is_ascii_alphabetic());
        if suffixes.is_empty() || !suffixes.iter().all(is_letter) {
            return None;
        }
        Some(format!("choice {}", suffixes.concat().to_ascii_uppercase()))
    }

    /// The next square of each move that begins with the path so far.
    fn targets(&self, view: View, position: &Position<Variant>) -> Vec<Target> {
        let mut moves = position.legal_moves();
        moves.retain(|&mv| Some(&mv.origin()) == self.path.first() && !is_pass(position, mv));
        // The legal moves come in no promised order, and the letters after `choice` must not depend on the back end.
        moves.sort();
        moves.into_iter().filter_map(|mv| self.target(view, position, mv)).collect()
    }

    /// The next square of one move, or `None` if the move does not go on from the path so far.
    fn target(&self, view: View, position: &Position<Variant>, mv: Move) -> Option<Target> {
        let path = view.path(position, mv)?;
        let (&square, later) = path.strip_prefix(&self.path[..])?.split_first()?;
        let colour = if !later.is_empty() {
            Colour::Stop
        } else if position.description().becomes(mv).is_some() {
            Colour::Promotion
        } else if position.is_capture(mv) {
            Colour::Capture
        } else {
            Colour::Quiet
        };
        Some(Target { square, colour, mv })
    }
}

/// A rank as a FEN writes it, with a number for each run of unmarked squares.
fn write_rank(colours: impl Iterator<Item = Option<Colour>>) -> String {
    let colours: Vec<Option<Colour>> = colours.collect();
    let runs = colours.chunk_by(|a, b| a.is_none() && b.is_none());
    runs.map(|run| run[0].map_or_else(|| run.len().to_string(), |colour| colour.letter().to_string())).collect()
}
