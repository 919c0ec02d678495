//! What a library's user does: list and play in random playouts, and read a FEN. All is in one program, turn about.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use qigen_generated::{chess, shogi};
use shakmaty::Position as _;

const PLAYOUTS: usize = 3000;
const PLIES: usize = 120;
const READINGS: usize = 100_000;
const CHESS_FEN: &str = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R w KQ - 3 9";
const SHOGI_FEN: &str = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL[Bb] w - - 0 3";

/// Some work, which returns how many things it did.
type Work<'a> = (&'a str, &'a dyn Fn() -> usize);

/// One ply of a library that hands its moves to a callback.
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

fn playouts<P: Clone>(start: P, mut ply: impl FnMut(&mut P, &mut Rng) -> Option<()>) -> usize {
    let mut rng = Rng::with_seed(1);
    let playout = |_| {
        let mut position = start.clone();
        (0..PLIES).map_while(|_| ply(&mut position, &mut rng)).count()
    };
    (0..PLAYOUTS).map(playout).sum()
}

fn readings<P>(fen: &str, read: impl Fn(&str) -> Option<P>) -> usize {
    for _ in 0..READINGS {
        black_box(read(black_box(fen)).expect("the FEN is sound"));
    }
    READINGS
}

/// Prints each one's best rate in five turns, and the first one's as a multiple of it.
fn compare(what: &str, rivals: &[Work]) {
    let mut rates = vec![0.0_f64; rivals.len()];
    for (rate, (_, work)) in (0..5).flat_map(|_| rivals.iter().enumerate()) {
        let started = Instant::now();
        rates[rate] = rates[rate].max(work() as f64 / started.elapsed().as_secs_f64());
    }
    println!("{what}, in millions a second");
    for ((name, _), rate) in rivals.iter().zip(&rates) {
        println!("  {name:12} {:6.2}   qigen is {:.2}×", rate / 1e6, rates[0] / rate);
    }
}
