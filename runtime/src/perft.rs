//! Counting the move sequences of a given length.

use crate::{Rules, SquareSet};

/// What perft does in each last position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaves {
    /// Build every move, as `legal_moves` does.
    List,
    /// Add up the sizes of the sets of targets.
    Count,
}

pub(crate) fn perft<R: Rules>(rules: &R, state: &R::State, depth: u32, leaves: Leaves) -> u64 {
    let mut moves = R::Moves::default();
    match depth {
        0 => 1,
        1 => last_ply(rules, state, leaves, &mut moves),
        _ => {
            rules.list(state, &SquareSet::ALL, &mut moves);
            let mut replies = R::Moves::default();
            let mut total = 0;
            for &mv in moves.iter() {
                let mut next = state.clone();
                rules.play(&mut next, mv);
                total += match depth {
                    2 => last_ply(rules, &next, leaves, &mut replies),
                    _ => perft(rules, &next, depth - 1, leaves),
                };
            }
            total
        }
    }
}

#[inline(always)]
fn last_ply<R: Rules>(rules: &R, state: &R::State, leaves: Leaves, moves: &mut R::Moves) -> u64 {
    match leaves {
        Leaves::Count => rules.count(state) as u64,
        Leaves::List => {
            rules.list(state, &SquareSet::ALL, moves);
            std::hint::black_box(&*moves).len() as u64
        }
    }
}
