//! The sizes of state that the runner is compiled for. The tables of a plan must be as wide as its state.
//!
//! Natively there are four widths of board, each with a small state and a large one. A page must download every copy of the
//! runner, so WebAssembly has only two: a small state of two words, and a large one of four.

use qigen_runtime::Description;

/// The most kinds and counters in a small state.
pub const FEW_KINDS: usize = 16;
pub const FEW_COUNTERS: usize = 3;

pub const HAS_EVERY_SIZE: bool = cfg!(not(target_family = "wasm"));

pub fn fits_small_state(game: &Description) -> bool {
    let stores = &game.data().stores;
    game.kinds().count() <= FEW_KINDS && stores.counters.len() <= FEW_COUNTERS && stores.tags.is_empty()
}

/// The words in a set of squares.
pub(crate) fn words_for(game: &Description) -> usize {
    match game.grid().area().div_ceil(u64::BITS as usize) {
        needed if HAS_EVERY_SIZE => needed,
        ..=2 if fits_small_state(game) => 2,
        _ => 4,
    }
}
