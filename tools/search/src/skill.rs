//! Playing below full strength: looking less far, and misjudging the best few moves by chance.

use crate::{Limits, Score, Thought};

/// A strength, from 0 to [`Skill::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(pub u8);

/// How many moves a weakened player chooses from.
const CANDIDATES: usize = 6;
/// What each level below the full one adds to the largest error, in hundredths of the cheapest piece.
const ERROR_PER_LEVEL: u32 = 12;
/// So many levels let a weakened player search one ply deeper.
const LEVELS_PER_PLY: usize = 2;

impl Skill {
    /// The strength at which the search is not weakened.
    pub const FULL: Self = Self(20);

    /// The limits under which a player of this strength searches.
    pub fn narrow(self, limits: Limits) -> Limits {
        if self.largest_error() == 0 {
            return limits;
        }
        let depth = 1 + usize::from(self.0) / LEVELS_PER_PLY;
        Limits { depth: limits.depth.min(depth), lines: limits.lines.max(CANDIDATES), ..limits }
    }

    /// The line that seems best once each estimate has had an error added. A forced win or loss is never misjudged.
    ///
    /// `lines` are best first, and `draw` gives a random number up to its argument. Returns `None` if there is no line.
    pub fn choose(self, lines: &[Thought], mut draw: impl FnMut(u32) -> u32) -> Option<&Thought> {
        if self.largest_error() == 0 {
            // Of lines with equal scores, `max_by_key` would take the last.
            return lines.first();
        }
        lines.iter().take(CANDIDATES).max_by_key(|thought| match thought.score {
            Score::Estimate(score) => Score::Estimate(score + draw(self.largest_error()) as i32),
            Score::Win(_) | Score::Loss(_) => thought.score,
        })
    }

    /// The most that an estimate is off by, in hundredths of the cheapest piece.
    fn largest_error(self) -> u32 {
        u32::from(Self::FULL.0.saturating_sub(self.0)) * ERROR_PER_LEVEL
    }
}
