//! The sizes of state that the runner is compiled for. The tables of a plan must be as wide as its state.
//!
//! Natively there are four widths of board with a large state, and the two narrower have a small one too. A page must
//! download every copy of the runner, so WebAssembly has only two: a small state of two words, and a large one of four.

use qigen_runtime::Description;

/// The most kinds in a small state.
pub const FEW_KINDS: usize = 16;
/// The most counters in a small state.
pub const FEW_COUNTERS: usize = 3;

/// The words in a set of WebAssembly's small state.
const SMALL_WASM_WORDS: usize = 2;
/// The words in a set of WebAssembly's large state.
const LARGE_WASM_WORDS: usize = 4;

/// Whether the runner is compiled for all four widths, as it is natively.
pub const HAS_EVERY_SIZE: bool = cfg!(not(target_family = "wasm"));

/// Whether the game's kinds and counters fit a small state, which has no room for tags.
pub fn fits_small_state(game: &Description) -> bool {
    let stores = &game.data().stores;
    game.kinds().count() <= FEW_KINDS && stores.counters.len() <= FEW_COUNTERS && stores.tags.is_empty()
}

/// The words in the game's sets of squares: the fewest that hold its board, among the widths that are compiled.
pub(crate) fn words_for(game: &Description) -> usize {
    let needed = game.grid().area().div_ceil(u64::BITS as usize);
    if HAS_EVERY_SIZE {
        needed
    } else if needed <= SMALL_WASM_WORDS && fits_small_state(game) {
        SMALL_WASM_WORDS
    } else {
        LARGE_WASM_WORDS
    }
}
