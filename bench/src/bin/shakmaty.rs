//! shakmaty's perft, which lists the moves of each last position.

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess};

fn main() {
    let read = |fen: &str| fen.parse::<Fen>().ok()?.into_position::<Chess>(CastlingMode::Standard).ok();
    qigen_bench::serve("shakmaty 0.30.0", read, shakmaty::perft);
}
