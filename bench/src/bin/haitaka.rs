//! Perft with haitaka, which counts the moves of each last position.

use haitaka::Board;

fn main() {
    qigen_bench::serve("haitaka 0.3", |fen| Board::from_sfen(&qigen_bench::sfen(fen)?).ok(), perft);
}

fn perft(board: &Board, depth: u32) -> u64 {
    let mut total = 0;
    if depth <= 1 {
        board.generate_moves(|moves| {
            total += moves.into_iter().len() as u64;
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
