//! Perft with haitaka, which counts the moves of each last position.

use haitaka::{Board, PieceMoves};

fn main() {
    qigen_bench::serve("haitaka 0.3", |fen| Board::from_sfen(&qigen_bench::sfen(fen)?).ok(), perft);
}

qigen_bench::counting_perft!(Board, |moves: PieceMoves| moves.into_iter().len());
