//! Perft with cozy-chess, which counts the moves of each last position.

use cozy_chess::Board;

fn main() {
    qigen_bench::serve("cozy-chess 0.3", |fen| fen.parse::<Board>().ok(), perft);
}

fn perft(board: &Board, depth: u32) -> u64 {
    let mut total = 0;
    if depth <= 1 {
        board.generate_moves(|moves| {
            total += moves.len() as u64;
            false
        });
        return total;
    }
    board.generate_moves(|moves| {
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            total += perft(&next, depth - 1);
        }
        false
    });
    total
}
