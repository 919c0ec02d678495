//! Marking the squares to which a lifted piece may go. XBoard lets a person move to no others.

use qigen_runtime::{Move, Position, Square, Variant};

use super::moves::{View, is_pass};

/// The piece that a person is moving.
#[derive(Default)]
pub struct Hand {
    /// Its origin, and each square on which it has captured so far.
    path: Vec<Square>,
    /// Where it was last put down.
    put: Option<Square>,
}

/// What a mark tells XBoard, from the least to the most telling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Colour {
    Quiet,
    Capture,
    Promotion,
    /// The move goes on from here.
    Stop,
}

impl Hand {
    /// The answer to `lift`. Between the legs of one move, the piece is put down and lifted again.
    pub fn lift(&mut self, view: View, position: &Position<Variant>, square: Square) -> String {
        if self.put.take() != Some(square) {
            self.path.clear();
        }
        self.path.push(square);
        let mut marks = self.marks(view, position);
        if marks.is_empty() {
            self.path = vec![square];
            marks = self.marks(view, position);
        }
        let grid = position.description().grid();
        let letter = |file, rank| {
            let here = marks.iter().filter(|&&(square, ..)| Some(square) == grid.square(file, rank));
            match here.map(|&(_, colour, _)| colour).max() {
                Some(Colour::Quiet) => 'Y',
                Some(Colour::Capture) => 'R',
                Some(Colour::Promotion) => 'M',
                Some(Colour::Stop) => 'C',
                None => EMPTY,
            }
        };
        let ranks = (0..grid.ranks()).rev().map(|rank| with_gaps((0..grid.files()).map(|file| letter(file, rank))));
        format!("highlight {}", ranks.collect::<Vec<_>>().join("/"))
    }

    /// The answer to `put`, if the piece must become one of some others.
    pub fn put(&mut self, view: View, position: &Position<Variant>, square: Square) -> Option<String> {
        self.put = Some(square);
        let moves = self.marks(view, position).into_iter().filter(|&(target, ..)| target == square);
        let suffixes: Vec<String> = moves.map(|(.., mv)| position.description().spelling(mv).suffix).collect();
        let is_letter = |suffix: &String| suffix.starts_with(|c: char| c.is_ascii_alphabetic());
        (!suffixes.is_empty() && suffixes.iter().all(is_letter))
            .then(|| format!("choice {}", suffixes.concat().to_ascii_uppercase()))
    }

    /// The next square of each move that begins with the path so far.
    fn marks(&self, view: View, position: &Position<Variant>) -> Vec<(Square, Colour, Move)> {
        let game = position.description();
        let mark = |mv: Move| {
            let path = view.path(position, mv)?;
            let (&next, later) = path.strip_prefix(&self.path[..])?.split_first()?;
            let colour = if !later.is_empty() {
                Colour::Stop
            } else if game.becomes(mv).is_some() {
                Colour::Promotion
            } else if position.is_capture(mv) {
                Colour::Capture
            } else {
                Colour::Quiet
            };
            Some((next, colour, mv))
        };
        let travels = |&mv: &Move| Some(&mv.origin()) == self.path.first() && !is_pass(position, mv);
        let mut moves = position.legal_moves();
        moves.retain(travels);
        moves.sort();
        moves.into_iter().filter_map(mark).collect()
    }
}

const EMPTY: char = '.';

/// A rank as a FEN writes it, with a number for each run of unmarked squares.
fn with_gaps(letters: impl Iterator<Item = char>) -> String {
    let letters: Vec<char> = letters.collect();
    let runs = letters.chunk_by(|&a, &b| a == EMPTY && b == EMPTY);
    runs.map(|run| if run[0] == EMPTY { run.len().to_string() } else { run[0].to_string() }).collect()
}
