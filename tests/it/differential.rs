//! Generated code against the interpreter, in seeded random games from the start and from scattered positions.

use crate::compare::compare_games;
use crate::support::{BUNDLED, ODD, in_parallel};

#[test]
fn the_bundled_games_agree() {
    in_parallel(&BUNDLED, |pair| compare_games(pair, 300, 90, u64::MAX));
}

#[test]
fn the_odd_games_agree() {
    in_parallel(&ODD, |pair| compare_games(pair, 400, 300, u64::MAX));
}
