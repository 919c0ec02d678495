//! The check that the random games, between them, use every pattern.
//!
//! The author silently leaves out each statement that is refused, so a pattern with a mistake in it would otherwise
//! go untested without anyone knowing.

use crate::author::patterns::all_patterns;
use crate::author::{self, RandomGame};

/// Fails, and names the patterns, unless each is in one of the games.
#[track_caller]
pub fn assert_every_pattern_is_used<'a>(games: impl IntoIterator<Item = &'a RandomGame>) {
    let mut unused = all_patterns();
    for pattern in games.into_iter().flat_map(|game| &game.patterns) {
        unused.remove(pattern);
    }
    let lines: Vec<String> = unused.iter().map(ToString::to_string).collect();
    assert!(lines.is_empty(), "no game uses these patterns:\n{}", lines.join("\n"));
}

/// Shows that the check can fail.
#[test]
#[should_panic(expected = "no game uses these patterns:\n<")]
fn one_game_is_too_few() {
    assert_every_pattern_is_used([&author::game(0)]);
}

#[test]
fn a_seed_always_gives_the_same_game() {
    assert_eq!(author::game(1).text, author::game(1).text);
}
