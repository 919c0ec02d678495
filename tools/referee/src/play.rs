//! From a start position and written moves to a game, and the next move of a game as text.

use std::fmt::{self, Display};

use qigen_records::{MoveCodec, Notation, Numbering};
use qigen_runtime::{Game, Move, Position, Rules, Variant};
use qigen_text::excerpt;

/// The first move of a line that cannot be played.
#[derive(Debug)]
pub struct IllegalMove {
    /// The move's place in the line, counted from 1.
    pub number: usize,
    /// What is wrong, in words that quote the move.
    pub cause: String,
}

impl Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}: {}", self.number, self.cause)
    }
}

impl std::error::Error for IllegalMove {}

/// Plays moves that are written as coordinates with ranks from 1, such as `h3e3`.
pub fn play_coordinates<R: Rules>(start: Position<R>, moves: &[impl AsRef<str>]) -> Result<Game<R>, IllegalMove> {
    let mut game = Game::new(start);
    for (number, text) in (1..).zip(moves) {
        game.play_text(text.as_ref()).map_err(|error| IllegalMove { number, cause: error.to_string() })?;
    }
    Ok(game)
}

/// Plays moves that are each written in any of the game's notations.
pub fn play_notated(
    codec: &MoveCodec,
    start: Position<Variant>,
    moves: &[impl AsRef<str>],
    numbering: Numbering,
) -> Result<Game<Variant>, IllegalMove> {
    let mut game = Game::new(start);
    for (number, text) in (1..).zip(moves) {
        let text = text.as_ref();
        let mv = read_next(codec, &game, text, numbering)
            .map_err(|cause| IllegalMove { number, cause: format!("`{}` cannot be played: {cause}", excerpt(text)) })?;
        game.play_unchecked(mv);
    }
    Ok(game)
}

/// The legal move that a text names at the end of a game, or why there is none. The position alone would not do, since
/// a notation may refer to the move before.
pub fn read_next(codec: &MoveCodec, game: &Game<Variant>, text: &str, numbering: Numbering) -> Result<Move, String> {
    codec.read_after(game.position(), game.moves().last().copied(), text, numbering)
}

/// The text of a move that is legal at the end of a game.
pub fn write_next(codec: &MoveCodec, game: &Game<Variant>, mv: Move, notation: &Notation) -> String {
    codec.write_after(game.position(), game.moves().last().copied(), mv, notation)
}

/// The position in which a game began.
pub fn first_position<R: Rules>(game: &Game<R>) -> &Position<R> {
    // Every game has a position at ply 0, so the fallback is never used.
    game.position_at(0).unwrap_or(game.position())
}
