//! The words of the `go` command.

use std::iter::Peekable;
use std::str::SplitWhitespace;
use std::time::Duration;

use qigen_runtime::Side;

use super::dialect::Dialect;
use crate::clock::{self, Clock};

const MILLISECOND: Duration = Duration::from_millis(1);
const MAX_PERFT_DEPTH: u64 = 64;
/// Late moves are searched less deeply, so a mate may need so many plies more than its own.
const MATE_MARGIN: usize = 6;

#[derive(Debug, Default)]
pub struct Go<'a> {
    pub perft: Option<u32>,
    /// Whether it is USI's `go mate`, which sets a mating problem.
    pub is_problem: bool,
    pub depth: Option<usize>,
    pub nodes: Option<u64>,
    pub is_infinite: bool,
    pub ponders: bool,
    /// The words after `searchmoves`, less those that `go` knows.
    pub among: Vec<&'a str>,
    /// The time of the side to move.
    pub clock: Clock,
    /// What was wrong with the words that it knows. The rest of the command still holds.
    pub faults: Vec<String>,
}

struct Reader<'a> {
    words: Peekable<SplitWhitespace<'a>>,
    go: Go<'a>,
}

impl<'a> Go<'a> {
    /// Reads the command for the side to move, and ignores each word that it does not know.
    ///
    /// `in_milliseconds` says whether UCCI's `usemillisec` is set.
    pub fn parse(text: &'a str, mover: Side, dialect: Dialect, in_milliseconds: bool) -> Self {
        // In shogi Black moves first.
        let is_white = (mover == Side::First) != (dialect == Dialect::Usi);
        let (own_time, own_increment) = if is_white { ("wtime", "winc") } else { ("btime", "binc") };
        // Only fairyground writes `oppotime`, and it counts in milliseconds without saying so.
        let is_fairyground = text.split_whitespace().any(|word| word == "oppotime");
        let in_seconds = dialect == Dialect::Ucci && !in_milliseconds && !is_fairyground;
        let ucci_unit = if in_seconds { Duration::from_secs(1) } else { MILLISECOND };

        let mut reader = Reader { words: text.split_whitespace().peekable(), go: Self::default() };
        let mut lists_moves = false;
        while let Some(word) = reader.words.next() {
            match word {
                "infinite" => reader.go.is_infinite = true,
                "ponder" => reader.go.ponders = true,
                "searchmoves" => lists_moves = true,
                "depth" if reader.words.next_if_eq(&"infinite").is_some() => reader.go.is_infinite = true,
                "depth" => reader.go.depth = reader.size(word),
                "nodes" => reader.go.nodes = reader.count(word),
                "perft" => reader.perft(),
                "mate" if dialect == Dialect::Usi => reader.problem(),
                "mate" => reader.go.depth = reader.size(word).map(|moves| 2 * moves + MATE_MARGIN),
                "movetime" => reader.go.clock.move_time = reader.time(word, MILLISECOND),
                "movestogo" => {
                    reader.go.clock.moves_to_go =
                        reader.size(word).filter(|&moves| moves > 0).map(|moves| moves as u32);
                }
                "time" => reader.go.clock.left = reader.time(word, ucci_unit),
                "increment" => reader.go.clock.increment = reader.time(word, ucci_unit).unwrap_or_default(),
                "byoyomi" => reader.go.clock.byoyomi = reader.time(word, MILLISECOND).unwrap_or_default(),
                _ if word == own_time => reader.go.clock.left = reader.time(word, MILLISECOND),
                _ if word == own_increment => {
                    reader.go.clock.increment = reader.time(word, MILLISECOND).unwrap_or_default();
                }
                // The opponent's clock is of no use.
                "wtime" | "btime" | "winc" | "binc" | "opptime" | "oppincrement" | "oppmovestogo" | "oppotime"
                | "oppoincrement" => _ = reader.time(word, MILLISECOND),
                _ if lists_moves => reader.go.among.push(word),
                _ => {}
            }
        }
        reader.go
    }
}

impl Reader<'_> {
    /// Takes the next word if `read` accepts it. Otherwise that is left, since it may be a word of the command.
    fn value<T>(&mut self, key: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = self.words.peek().and_then(|word| read(word));
        match value {
            Some(_) => _ = self.words.next(),
            None => self.go.faults.push(format!("`{key}` needs a whole number")),
        }
        value
    }

    fn time(&mut self, key: &str, unit: Duration) -> Option<Duration> {
        self.value(key, |word| clock::duration(word, unit))
    }

    fn count(&mut self, key: &str) -> Option<u64> {
        self.value(key, |word| word.parse::<i128>().ok()).map(|number| number.clamp(0, u64::MAX.into()) as u64)
    }

    /// A number of plies or moves, for which any large value is as good as another.
    fn size(&mut self, key: &str) -> Option<usize> {
        self.count(key).map(|number| number.min(u16::MAX.into()) as usize)
    }

    fn perft(&mut self) {
        match self.count("perft") {
            Some(depth) if depth > MAX_PERFT_DEPTH => {
                self.go.faults.push(format!("perft goes at most {MAX_PERFT_DEPTH} plies deep"));
            }
            depth => self.go.perft = depth.map(|depth| depth as u32),
        }
    }

    /// USI's `mate` takes a time in milliseconds, or `infinite`.
    fn problem(&mut self) {
        self.go.is_problem = true;
        if self.words.next_if_eq(&"infinite").is_none() {
            self.go.clock.move_time = self.time("mate", MILLISECOND);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_left(text: &str, mover: Side, dialect: Dialect) -> Option<u64> {
        Go::parse(text, mover, dialect, false).clock.left.map(|left| left.as_secs())
    }

    #[test]
    fn each_side_reads_its_own_clock() {
        let clocks = "wtime 5000 btime 60000";
        assert_eq!(seconds_left(clocks, Side::First, Dialect::Uci), Some(5));
        assert_eq!(seconds_left(clocks, Side::Second, Dialect::Uci), Some(60));
        assert_eq!(seconds_left(clocks, Side::First, Dialect::Usi), Some(60));
        assert_eq!(seconds_left("depth 3", Side::First, Dialect::Uci), None);
    }

    #[test]
    fn ucci_counts_in_seconds_but_fairyground_in_milliseconds() {
        assert_eq!(seconds_left("time 60 opptime 1", Side::Second, Dialect::Ucci), Some(60));
        let fairyground = "time 60000 increment 0 oppotime 1000 oppoincrement 0";
        assert_eq!(seconds_left(fairyground, Side::Second, Dialect::Ucci), Some(60));
    }
}
