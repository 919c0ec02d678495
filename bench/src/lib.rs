//! What the programs in `bin/` share. Each but `library` wraps a *peer*: a move generator that was written by hand.
//!
//! A peer speaks just enough UCI for `qigen bench --against`. As a program of its own, it can be built with its best
//! flags, while qigen has its default ones.

use std::io::{self, BufRead};

/// Answers `go perft` until the input ends. `read` makes the peer's position from a FEN, and `perft` counts its leaves
/// at a depth.
pub fn serve<P>(name: &str, read: impl Fn(&str) -> Option<P>, perft: impl Fn(&P, u32) -> u64) {
    let mut position = None;
    for line in io::stdin().lock().lines().map_while(Result::ok) {
        if let Some(fen) = line.strip_prefix("position fen ") {
            position = Some(read(fen).unwrap_or_else(|| panic!("{name} cannot read {fen}")));
        } else if let Some(depth) = line.strip_prefix("go perft ")
            && let Ok(depth) = depth.parse()
            && let Some(position) = &position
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
/// The callback returns `false` to be given the rest.
///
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

/// The letters of the pieces that a hand may hold, in the order of an SFEN.
const HAND_ORDER: &str = "RBGSNLPrbgsnlp";

/// A shogi position as an SFEN, from its FEN. Returns `None` if that has no hands in brackets.
pub fn sfen(fen: &str) -> Option<String> {
    let (board, rest) = fen.split_once('[')?;
    let (held, rest) = rest.split_once(']')?;
    let mut hands = String::new();
    for letter in HAND_ORDER.chars() {
        match held.matches(letter).count() {
            0 => {}
            1 => hands.push(letter),
            count => hands += &format!("{count}{letter}"),
        }
    }
    if hands.is_empty() {
        hands.push('-');
    }
    // The first player is `w` in a FEN, but black in shogi.
    let turn = if rest.starts_with(" w") { 'b' } else { 'w' };
    Some(format!("{board} {turn} {hands} 1"))
}
