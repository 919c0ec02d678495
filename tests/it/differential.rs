//! Generated code and the runner against the interpreter, in each bundled and odd game. `compare.rs` has the method.

use crate::compare::{Effort, compare_games};
use crate::support::{BUNDLED, Backends, ODD, in_parallel};

/// Compares a game with no bound on the interpreter's work, so that no position may be skipped.
fn assert_agrees(game: &Backends, plies: usize, made_up_positions: usize) {
    let tally = compare_games(game, &Effort { plies, made_up_positions, steps: u64::MAX });
    assert!(tally.skipped == 0 && tally.accepted > 0, "{}: {tally:?}", game.name);
}

#[test]
fn the_bundled_games_agree() {
    in_parallel(&BUNDLED, |game| assert_agrees(game, 120, 48));
}

#[test]
fn the_odd_games_agree() {
    in_parallel(&ODD, |game| assert_agrees(game, 200, 96));
}
