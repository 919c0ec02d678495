//! A FEN that is accepted is written as one that reads back the same, and its moves can be played.

#![no_main]

use qigen_runtime::{Game, Position};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((codec, fen)) = qigen_fuzz::game_and_text(data) else { return };
    let Ok(position) = Position::from_fen(codec.variant().clone(), fen) else { return };
    let written = position.to_string();
    assert_eq!(Position::from_fen(codec.variant().clone(), &written).unwrap().to_string(), written);
    let moves = position.legal_moves();
    let mut game = Game::new(position);
    // Judging may give any verdict, but may not panic.
    game.outcome();
    if let Some(&mv) = moves.get(data.len() % moves.len().max(1)) {
        game.play(mv).unwrap();
        game.outcome();
    }
});
