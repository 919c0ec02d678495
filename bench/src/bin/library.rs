//! Times what a library's user does, with qigen and with its peers: listing and playing moves in random games, and
//! reading a FEN.
//!
//! All run in one program and take turns, so that a machine whose speed drifts treats them alike.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use qigen_generated::{chess, shogi};
use shakmaty::Position as _;

/// Each library gets so many turns, of which its best counts.
const TURNS: usize = 5;
/// A turn is so many random games of so many plies at most, or so many readings of a FEN.
const PLAYOUTS: usize = 3000;
const PLIES: usize = 120;
const READINGS: usize = 100_000;
const CHESS_FEN: &str = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R w KQ - 3 9";
const SHOGI_FEN: &str = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL[Bb] w - - 0 3";

/// A library's name, and one turn of its work, which returns how many things it did.
type Work<'a> = (&'a str, &'a dyn Fn() -> usize);

/// A closure that plays one random ply, for a library that hands its moves to a callback. It reuses one list.
macro_rules! gathered_ply {
    () => {{
        let mut moves = Vec::new();
        move |board, rng| {
            moves.clear();
            board.generate_moves(|some| {
                moves.extend(some);
                false
            });
            rng.choice(&moves).map(|&mv| board.play_unchecked(mv))
        }
    }};
}

fn main() {
    compare_playouts();
    compare_readings();
}

fn compare_playouts() {
    compare(
        "chess playouts, plies",
        &[
            ("qigen", &|| {
                playouts(chess::Position::start(), |p, rng| {
                    rng.choice(&*p.legal_moves()).map(|&mv| p.play_unchecked(mv))
                })
            }),
            ("shakmaty", &|| {
                playouts(shakmaty::Chess::new(), |p, rng| rng.choice(&*p.legal_moves()).map(|&mv| p.play_unchecked(mv)))
            }),
            ("cozy-chess", &|| playouts(cozy_chess::Board::default(), gathered_ply!())),
        ],
    );
    compare(
        "shogi playouts, plies",
        &[
            ("qigen", &|| {
                playouts(shogi::Position::start(), |p, rng| {
                    rng.choice(&*p.legal_moves()).map(|&mv| p.play_unchecked(mv))
                })
            }),
            ("haitaka", &|| playouts(haitaka::Board::startpos(), gathered_ply!())),
        ],
    );
}

fn compare_readings() {
    let read_fen = |fen: &str| {
        fen.parse::<shakmaty::fen::Fen>().ok()?.into_position::<shakmaty::Chess>(shakmaty::CastlingMode::Standard).ok()
    };
    compare(
        "chess FENs",
        &[
            ("qigen", &|| readings(CHESS_FEN, |fen| fen.parse::<chess::Position>().ok())),
            ("shakmaty", &|| readings(CHESS_FEN, read_fen)),
            ("cozy-chess", &|| readings(CHESS_FEN, |fen| fen.parse::<cozy_chess::Board>().ok())),
        ],
    );
    let sfen = qigen_bench::sfen(SHOGI_FEN).unwrap_or_default();
    compare(
        "shogi FENs",
        &[
            ("qigen", &|| readings(SHOGI_FEN, |fen| fen.parse::<shogi::Position>().ok())),
            ("haitaka", &|| readings(&sfen, |sfen| haitaka::Board::from_sfen(sfen).ok())),
        ],
    );
}

/// Plays random games from `start`, and returns the number of their plies. `ply` plays one, or returns `None` if there
/// is no move.
fn playouts<P: Clone>(start: P, mut ply: impl FnMut(&mut P, &mut Rng) -> Option<()>) -> usize {
    let mut rng = Rng::with_seed(1);
    let playout = |_| {
        let mut position = start.clone();
        (0..PLIES).map_while(|_| ply(&mut position, &mut rng)).count()
    };
    (0..PLAYOUTS).map(playout).sum()
}

/// Reads a FEN many times, and returns how many.
fn readings<P>(fen: &str, read: impl Fn(&str) -> Option<P>) -> usize {
    for _ in 0..READINGS {
        black_box(read(black_box(fen)).expect("the FEN is sound"));
    }
    READINGS
}

/// Prints each library's best rate, and how many times as fast qigen is. qigen must be the first of them.
fn compare(what: &str, rivals: &[Work]) {
    let mut rates = vec![0.0_f64; rivals.len()];
    for _ in 0..TURNS {
        for ((_, work), best) in rivals.iter().zip(&mut rates) {
            let started = Instant::now();
            let done = work();
            *best = best.max(done as f64 / started.elapsed().as_secs_f64());
        }
    }
    println!("{what}, in millions a second");
    for ((name, _), rate) in rivals.iter().zip(&rates) {
        println!("  {name:12} {:6.2}   qigen is {:.2}×", rate / 1e6, rates[0] / rate);
    }
}
