//! The time control, which in this protocol the engine must keep track of itself.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::clock::{self, Clock};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
pub const CENTISECOND: Duration = Duration::from_millis(10);

/// The engine's own clock. A game is divided into *periods*, each of so many moves in so much time.
pub struct Control {
    /// The moves of a period, or 0 if the whole game is one.
    moves: u32,
    /// The time that each period adds to the clock.
    base: Duration,
    increment: Duration,
    /// A fixed time for each move, which `st` sets in place of the clock.
    move_time: Option<Duration>,
    /// The time on the clock now.
    left: Duration,
    /// The ply of the game at which the control began.
    since: usize,
}

impl Control {
    /// XBoard's own default: 40 moves in 5 minutes.
    pub fn new() -> Self {
        let base = 5 * MINUTE;
        Self { moves: 40, base, increment: Duration::ZERO, move_time: None, left: base, since: 0 }
    }

    /// Obeys `level 40 5 0` or `level 0 0:30 0.5`, which came at this ply.
    pub fn set_level(&mut self, text: &str, ply: usize) -> Result<()> {
        let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("it takes moves, minutes and seconds of increment");
        };
        // Later versions of the protocol may add to the time.
        let base = base.split(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').next().unwrap_or_default();
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        let base = read(minutes, MINUTE)? + read(seconds, SECOND)?;
        let moves = moves.parse().ok().context("the moves are no whole number")?;
        *self = Self { moves, base, increment: read(increment, SECOND)?, move_time: None, left: base, since: ply };
        Ok(())
    }

    /// Obeys `st`.
    pub fn set_move_time(&mut self, seconds: &str) -> Result<()> {
        self.move_time = Some(read(seconds, SECOND)?);
        Ok(())
    }

    /// Obeys `time`.
    pub fn set_left(&mut self, centiseconds: &str) -> Result<()> {
        self.left = read(centiseconds, CENTISECOND)?;
        Ok(())
    }

    /// Sets the clock for a new game.
    pub fn restart(&mut self) {
        self.left = self.base;
        self.since = 0;
    }

    /// The clock for a move at this ply.
    pub fn clock(&self, ply: usize) -> Clock {
        if self.move_time.is_some() {
            return Clock { move_time: self.move_time, ..Clock::default() };
        }
        Clock {
            left: Some(self.left),
            increment: self.increment,
            moves_to_go: self.moves_to_go(ply),
            ..Clock::default()
        }
    }

    /// Books a move at this ply, for a GUI that does not send `time`.
    pub fn spend(&mut self, time: Duration, ply: usize) {
        let new_period = if self.moves_to_go(ply) == Some(1) { self.base } else { Duration::ZERO };
        self.left = self.left.saturating_sub(time) + self.increment + new_period;
    }

    /// The engine's moves until the period ends, counting the one at this ply. `None` means that the whole game is one
    /// period.
    fn moves_to_go(&self, ply: usize) -> Option<u32> {
        let played = (ply.saturating_sub(self.since) / 2) as u32;
        played.checked_rem(self.moves).map(|played| self.moves - played)
    }
}

fn read(number: &str, unit: Duration) -> Result<Duration> {
    clock::duration(number, unit).context("the time is no number")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_ends_after_its_moves_and_begins_again() {
        let mut control = Control::new();
        control.set_level("40 1:30+5 0.5", 0).unwrap();
        let first = control.clock(1);
        assert_eq!((first.left, first.increment), (Some(90 * SECOND), SECOND / 2));
        assert_eq!([1, 78, 79, 80].map(|ply| control.clock(ply).moves_to_go.unwrap()), [40, 1, 1, 40]);
        control.set_level("0 5 0", 80).unwrap();
        assert_eq!(control.clock(80).moves_to_go, None);
    }
}
