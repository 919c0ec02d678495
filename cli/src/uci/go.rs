//! The `go` command, and how much time a move may take.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use qigen_runtime::Side;

/// The moves for which the time must last, if the GUI does not say.
const HORIZON: u32 = 30;
const WORDS: [&str; 19] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "movetime",
    "depth",
    "nodes",
    "mate",
    "perft",
    "infinite",
    "ponder",
    "searchmoves",
    "time",
    "increment",
    "opptime",
    "oppincrement",
    "oppmovestogo",
    "draw",
];

#[derive(Debug, Default)]
pub struct Go {
    pub perft: Option<u32>,
    pub depth: Option<usize>,
    pub nodes: Option<u64>,
    pub is_infinite: bool,
    pub ponders: bool,
    pub among: Vec<String>,
    /// By side.
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
    move_time: Option<Duration>,
}

/// After `soft` no iteration begins, and at `hard` the search stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub soft: Duration,
    pub hard: Duration,
}

impl Go {
    /// `unit` is that of UCCI's `time` and `increment`. All else is in milliseconds.
    pub fn parse(text: &str, unit: Duration) -> Result<Self> {
        let (mut go, mut words) = (Self::default(), text.split_whitespace().peekable());
        while let Some(word) = words.next() {
            ensure!(WORDS.contains(&word), "`go` has no `{word}`");
            match word {
                "infinite" => go.is_infinite = true,
                "depth" if words.next_if_eq(&"infinite").is_some() => go.is_infinite = true,
                "ponder" => go.ponders = true,
                "draw" => {}
                "searchmoves" => go
                    .among
                    .extend(std::iter::from_fn(|| words.next_if(|word| !WORDS.contains(word)).map(str::to_owned))),
                _ => {
                    let number = words.next().and_then(|number| number.parse::<i64>().ok());
                    // A clock that has run out may be given as negative.
                    go.set(
                        word,
                        number.with_context(|| format!("`{word}` needs a whole number"))?.max(0) as u64,
                        unit,
                    )?;
                }
            }
        }
        Ok(go)
    }

    /// Whether nothing but `stop` or `ponderhit` would end the search.
    pub fn is_open_ended(&self, side: Side) -> bool {
        let is_limited = self.depth.is_some()
            || self.nodes.is_some()
            || self.move_time.is_some()
            || self.times[side.index()].is_some();
        self.is_infinite || !is_limited
    }

    pub fn allowance(&self, side: Side, overhead: Duration) -> Option<Allowance> {
        let fixed =
            self.move_time.map(|time| time - overhead.min(time / 10)).map(|time| Allowance { soft: time, hard: time });
        let Some(left) = self.times[side.index()] else { return fixed };
        let (moves, increment) = (self.moves_to_go.unwrap_or(HORIZON).clamp(1, HORIZON), self.increments[side.index()]);
        // The moves to come need their overhead too, but for what their increments cover.
        let spare = left.saturating_sub(overhead + overhead.saturating_sub(increment) * (moves - 1));
        let share = spare / moves + increment / 4 * 3;
        let hard = (share * 2).min(spare / 3 * 2).min(fixed.map_or(Duration::MAX, |fixed| fixed.hard));
        Some(Allowance { soft: (share / 2).min(hard), hard })
    }

    fn set(&mut self, word: &str, number: u64, unit: Duration) -> Result<()> {
        let small = u32::try_from(number).unwrap_or(u32::MAX);
        let milliseconds = Duration::from_millis(small.into());
        match word {
            "wtime" | "btime" => self.times[usize::from(word == "btime")] = Some(milliseconds),
            "winc" | "binc" => self.increments[usize::from(word == "binc")] = milliseconds,
            "time" => self.times = [Some(unit * small); 2],
            "increment" => self.increments = [unit * small; 2],

            "movestogo" => self.moves_to_go = Some(small).filter(|&moves| moves > 0),
            "movetime" => self.move_time = Some(milliseconds),
            "nodes" => self.nodes = Some(number),
            "depth" => self.depth = Some(small as usize),
            // Late moves are searched less deeply, so a mate may need more than its own plies.
            "mate" => self.depth = Some((small as usize).saturating_mul(2).saturating_add(6)),
            "perft" if number > 64 => bail!("perft goes at most 64 plies deep"),
            "perft" => self.perft = Some(small),
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowance(text: &str, side: Side) -> Option<Allowance> {
        Go::parse(text, Duration::from_secs(1)).unwrap().allowance(side, Duration::from_millis(30))
    }

    #[test]
    fn a_move_never_takes_all_that_is_left() {
        for left in [0, 10, 100, 1000, 60_000] {
            for rest in ["", "winc 5000", "movestogo 1", "movestogo 1 winc 5000"] {
                let Allowance { soft, hard } =
                    allowance(&format!("wtime {left} btime 999999 {rest}"), Side::First).unwrap();
                assert!(
                    soft <= hard && hard <= Duration::from_millis(left).saturating_sub(Duration::from_millis(30)),
                    "{left} {rest}"
                );
            }
        }
    }

    #[test]
    fn each_side_reads_its_own_clock() {
        assert_eq!(allowance("wtime 5 btime 60000", Side::Second), allowance("time 60 opptime 1", Side::First));
        assert!(allowance("wtime 5 btime 60000", Side::Second).unwrap().soft > Duration::from_millis(500));
        assert_eq!(allowance("depth 3", Side::First), None);
    }
}
