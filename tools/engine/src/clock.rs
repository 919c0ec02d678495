//! How much time a move may take.
//!
//! The clock is divided among the moves that it must last for, and most of the increment is added. That *share* is what
//! a move should take on average. A search is worth something only when it finishes an iteration, and each takes longer
//! than all before it. So none begins after half the share, and one that has begun may run to twice the share.

use std::time::Duration;

/// The most moves for which the time is made to last, and their number if the GUI does not say.
const HORIZON: u32 = 30;

/// What the GUI has said about the mover's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time on the clock, or `None` if the GUI has given none.
    pub left: Option<Duration>,
    /// The time that is added after each move.
    pub increment: Duration,
    /// The time that each move has once `left` is used up. It cannot be saved.
    pub byoyomi: Duration,
    /// The moves until more time is added.
    pub moves_to_go: Option<u32>,
    /// A fixed limit for this move, which holds besides the clock.
    pub move_time: Option<Duration>,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// After this time no iteration of the search begins.
    pub soft: Duration,
    /// At this time the search stops.
    pub hard: Duration,
}

impl Allowance {
    /// An allowance that is to be used up, since what is left of it cannot be saved.
    pub fn fixed(time: Duration) -> Self {
        Self { soft: time, hard: time }
    }
}

impl Clock {
    /// The time for one move, unless there is no limit. `overhead` is what each move loses on its way to the GUI.
    pub fn allowance(&self, overhead: Duration) -> Option<Allowance> {
        // A very short fixed time must not be eaten up by the overhead, so at most a tenth of it goes for that.
        let fixed = self.move_time.map(|time| time - overhead.min(time / 10));
        let is_running = self.left.is_some() || !self.byoyomi.is_zero();
        if !is_running {
            return fixed.map(Allowance::fixed);
        }
        let Allowance { soft, hard } = self.share(overhead);
        let hard = hard.min(fixed.unwrap_or(Duration::MAX));
        Some(Allowance { soft: soft.min(hard), hard })
    }

    /// This move's share of the running clock.
    fn share(&self, overhead: Duration) -> Allowance {
        let moves = self.moves_to_go.unwrap_or(HORIZON).clamp(1, HORIZON);
        let left = self.left.unwrap_or_default().saturating_sub(overhead);
        // The moves to come need their overhead too, but for what they are given anew. Half of a short clock is kept
        // for thinking all the same, since the overhead is only a guess.
        let uncovered = overhead.saturating_sub(self.increment + self.byoyomi);
        let spare = left - (uncovered * (moves - 1)).min(left / 2);
        // A quarter of the increment is saved, so that a low clock recovers.
        let share = spare / moves + self.increment / 4 * 3;
        // However large the share is, a third of the clock stays.
        let longest = (share * 2).min(spare / 3 * 2);
        let byoyomi = self.byoyomi - overhead.min(self.byoyomi / 2);
        Allowance { soft: share / 2 + byoyomi, hard: longest + byoyomi }
    }
}

/// Reads a number of units of time, which may have a fraction. A negative one is 0, since a GUI may give a clock that
/// has run out so. `None` means that the text is no number.
pub fn duration(number: &str, unit: Duration) -> Option<Duration> {
    /// Longer than any game, and short enough that no sum overflows.
    const MAX_SECONDS: f64 = 1e8;
    let number = number.parse::<f64>().ok().filter(|number| number.is_finite())?;
    Some(Duration::from_secs_f64((number * unit.as_secs_f64()).clamp(0.0, MAX_SECONDS).abs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(30);

    fn with_left(milliseconds: u64) -> Clock {
        Clock { left: Some(Duration::from_millis(milliseconds)), ..Clock::default() }
    }

    #[test]
    fn a_move_never_takes_all_that_is_left() {
        for left in [0, 10, 100, 1000, 60_000] {
            for increment in [Duration::ZERO, Duration::from_secs(5)] {
                for moves_to_go in [None, Some(1)] {
                    let clock = Clock { increment, moves_to_go, ..with_left(left) };
                    let Allowance { soft, hard } = clock.allowance(OVERHEAD).unwrap();
                    assert!(soft <= hard && hard <= Duration::from_millis(left).saturating_sub(OVERHEAD), "{clock:?}");
                }
            }
        }
    }

    #[test]
    fn a_clock_of_under_a_second_leaves_time_to_think() {
        assert!(with_left(800).allowance(OVERHEAD).unwrap().soft > Duration::from_millis(5));
    }

    #[test]
    fn byoyomi_is_used_up_but_never_overstepped() {
        let byoyomi = Duration::from_secs(1);
        let Allowance { soft, hard } = Clock { byoyomi, ..with_left(0) }.allowance(OVERHEAD).unwrap();
        assert_eq!((soft, hard), (byoyomi - OVERHEAD, byoyomi - OVERHEAD));
    }
}
