//! Just enough UCI for `qigen bench --against`. So each peer is built with its best flags, and qigen with its default ones.

use std::io::{self, BufRead};

/// Answers `go perft` until the input ends.
pub fn serve<P>(name: &str, read: impl Fn(&str) -> Option<P>, perft: impl Fn(&P, u32) -> u64) {
    let mut position = None;
    for line in io::stdin().lock().lines().map_while(Result::ok) {
        if let Some(fen) = line.strip_prefix("position fen ") {
            position = Some(read(fen).unwrap_or_else(|| panic!("{name} cannot read {fen}")));
        } else if let Some((depth, position)) =
            line.strip_prefix("go perft ").and_then(|d| d.parse().ok()).zip(position.as_ref())
        {
            println!("Nodes searched: {}", perft(position, depth));
        } else if line == "uci" {
            println!("id name {name}\nuciok");
        } else if line == "isready" {
            println!("readyok");
        }
    }
}

/// Defines `perft` for a library that hands its moves to a callback in groups, whose size `$len` gives.
/// It is a macro because such libraries share their methods' names, but no trait.
#[macro_export]
macro_rules! counting_perft {
    ($board:ty, $len:expr) => {
        fn perft(board: &$board, depth: u32) -> u64 {
            let mut total = 0;
            if depth <= 1 {
                board.generate_moves(|moves| {
                    total += $len(moves) as u64;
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
    };
}

/// A shogi position as an SFEN, from its FEN.
pub fn sfen(fen: &str) -> Option<String> {
    let (board, rest) = fen.split_once('[')?;
    let (held, rest) = rest.split_once(']')?;
    let counts = "RBGSNLPrbgsnlp".chars().map(|letter| (letter, held.matches(letter).count()));
    let hands = counts
        .filter(|&(_, count)| count > 0)
        .map(|(letter, count)| if count > 1 { format!("{count}{letter}") } else { letter.into() });
    let hands = Some(hands.collect::<String>()).filter(|hands| !hands.is_empty()).unwrap_or("-".into());
    Some(format!("{board} {} {hands} 1", if rest.starts_with(" w") { 'b' } else { 'w' }))
}
