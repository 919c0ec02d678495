//! Writing moves that follow each other, such as `1. e4 e5 2. Nf3`, on either of the boards that the packages use.

use qigen_runtime::{Position, Side, Variant};

use crate::Error;

/// Whether the moves of a line have their numbers before them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveNumbers {
    Written,
    Omitted,
}

/// A board that can write its moves in notations of the type `Notation`.
pub trait WriteMoves<Notation>: Clone {
    fn position(&self) -> &Position<Variant>;

    /// Plays the move that a text in coordinates names, and returns it in a notation.
    fn write_and_play(&mut self, text: &str, notation: Notation) -> Result<String, Error>;
}

/// Returns each move of a line in a notation. The `texts` are coordinates, and are played on a copy of the board.
pub fn write_line<'a, Notation: Copy>(
    board: &impl WriteMoves<Notation>,
    texts: impl IntoIterator<Item = &'a str>,
    notation: Notation,
    numbers: MoveNumbers,
) -> Result<Vec<String>, Error> {
    let mut board = board.clone();
    let mut written = Vec::new();
    let mut last_mover = None;
    for text in texts {
        let number = match numbers {
            MoveNumbers::Written => number_before(board.position(), last_mover),
            MoveNumbers::Omitted => String::new(),
        };
        last_mover = Some(board.position().turn());
        written.push(number + &board.write_and_play(text, notation)?);
    }
    Ok(written)
}

/// Returns what stands before a move, such as `1. ` or `1...`. `last_mover` is `None` for the line's first move.
///
/// A turn may have several moves, and only its first has the number.
fn number_before(position: &Position<Variant>, last_mover: Option<Side>) -> String {
    match (last_mover, position.turn()) {
        (None | Some(Side::Second), Side::First) => format!("{}. ", position.move_number()),
        (None, Side::Second) => format!("{}...", position.move_number()),
        (Some(Side::First), Side::First) | (Some(_), Side::Second) => String::new(),
    }
}
