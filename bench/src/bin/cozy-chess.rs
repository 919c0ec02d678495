//! Perft with cozy-chess, which counts the moves of each last position.

use cozy_chess::{Board, PieceMoves};

fn main() {
    qigen_bench::serve("cozy-chess 0.3", |fen| fen.parse::<Board>().ok(), perft);
}

qigen_bench::counting_perft!(Board, |moves: PieceMoves| moves.len());
