//! Counting the move sequences of a given length: the body of [`Rules::perft`].
//!
//! The counts are published for many games, so they test a move generator, and the time that they take measures it.

use super::Rules;
use crate::SquareSet;

/// What perft does in each last position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaves {
    /// Build every move, as `legal_moves` does.
    List,
    /// Add up the sizes of the sets of targets.
    Count,
}

/// The number of sequences of `depth` legal moves from a state.
pub(super) fn perft<R: Rules>(rules: &R, state: &R::State, depth: u32, leaves: Leaves) -> u64 {
    let mut moves = R::Moves::default();
    match (depth, leaves) {
        (0, _) => 1,
        (1, Leaves::Count) => rules.count(state) as u64,
        (1, Leaves::List) => count_by_listing(rules, state, &mut moves),
        // Nearly all the time goes to the last two plies, so they do without the recursion, and the leaves share one
        // list.
        (2, Leaves::Count) => sum_after_each_move(rules, state, |next| rules.count(next) as u64),
        (2, Leaves::List) => sum_after_each_move(rules, state, |next| count_by_listing(rules, next, &mut moves)),
        _ => sum_after_each_move(rules, state, |next| perft(rules, next, depth - 1, leaves)),
    }
}

/// Adds up a number over the states after each legal move.
#[inline(always)]
fn sum_after_each_move<R: Rules>(rules: &R, state: &R::State, mut number: impl FnMut(&R::State) -> u64) -> u64 {
    let mut moves = R::Moves::default();
    rules.list(state, &SquareSet::ALL, &mut moves);
    let mut total = 0;
    for &mv in moves.iter() {
        let mut next = state.clone();
        rules.play(&mut next, mv);
        total += number(&next);
    }
    total
}

/// Counts the legal moves by listing them, in a way that the optimiser cannot cut short.
#[inline(always)]
fn count_by_listing<R: Rules>(rules: &R, state: &R::State, moves: &mut R::Moves) -> u64 {
    rules.list(state, &SquareSet::ALL, moves);
    std::hint::black_box(&*moves).len() as u64
}
