//! The words of the `go` command.

use std::iter::Peekable;
use std::str::SplitWhitespace;
use std::time::Duration;

use qigen_runtime::Side;

use super::dialect::Dialect;
use crate::MAX_PERFT_DEPTH;
use crate::clock::{self, Clock};

const MILLISECOND: Duration = Duration::from_millis(1);
/// Late moves are searched less deeply, so a mate may need so many plies more than its own.
const MATE_MARGIN: usize = 6;

/// What one `go` asks for.
#[derive(Debug, Default)]
pub struct Go<'a> {
    /// The depth of `go perft`, which counts and does not search.
    pub perft: Option<u32>,
    /// Whether the command is USI's `go mate`, which sets a mating problem.
    pub is_problem: bool,
    pub depth: Option<usize>,
    pub nodes: Option<u64>,
    pub is_infinite: bool,
    pub ponders: bool,
    /// The moves to choose from, as they were written after `searchmoves`.
    pub among: Vec<&'a str>,
    /// The time of the side to move.
    pub clock: Clock,
    /// What was wrong with the values of known words. The rest of the command still holds.
    pub faults: Vec<String>,
}

/// The words of a command that are still to be read, and what the earlier ones have said.
struct Reader<'a> {
    words: Peekable<SplitWhitespace<'a>>,
    go: Go<'a>,
    dialect: Dialect,
    /// Whether the mover's clock is `wtime`, and not `btime`.
    is_white: bool,
    /// The unit of UCCI's `time` and `increment`.
    ucci_unit: Duration,
    /// Whether `searchmoves` has come, so that an unknown word is a move.
    lists_moves: bool,
}

impl<'a> Go<'a> {
    /// Reads the command for the side to move, and ignores each word that it does not know.
    ///
    /// `in_milliseconds` says whether UCCI's `usemillisec` is set.
    pub fn parse(text: &'a str, mover: Side, dialect: Dialect, in_milliseconds: bool) -> Self {
        // Only fairyground writes `oppotime`, and it counts in milliseconds without saying so.
        let is_fairyground = text.split_whitespace().any(|word| word == "oppotime");
        let in_seconds = dialect == Dialect::Ucci && !in_milliseconds && !is_fairyground;
        // In shogi Black moves first.
        let white = if dialect == Dialect::Usi { Side::Second } else { Side::First };
        let mut reader = Reader {
            words: text.split_whitespace().peekable(),
            go: Self::default(),
            dialect,
            is_white: mover == white,
            ucci_unit: if in_seconds { Duration::from_secs(1) } else { MILLISECOND },
            lists_moves: false,
        };
        while let Some(word) = reader.words.next() {
            reader.read(word);
        }
        reader.go
    }

    /// Whether the work has a limit besides time.
    pub fn is_bounded(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.perft.is_some() || self.is_problem
    }
}

impl<'a> Reader<'a> {
    /// Takes in one word, with its value if it has one.
    fn read(&mut self, word: &'a str) {
        let own_time = if self.is_white { "wtime" } else { "btime" };
        let own_increment = if self.is_white { "winc" } else { "binc" };
        match word {
            "infinite" => self.go.is_infinite = true,
            "ponder" => self.go.ponders = true,
            "searchmoves" => self.lists_moves = true,
            "depth" => self.read_depth(),
            "nodes" => self.go.nodes = self.take_count(word),
            "perft" => self.read_perft(),
            "mate" if self.dialect == Dialect::Usi => self.read_problem(),
            "mate" => self.go.depth = self.take_size(word).map(|moves| 2 * moves + MATE_MARGIN),

            "movetime" => self.go.clock.move_time = self.take_time(word, MILLISECOND),
            "movestogo" => {
                self.go.clock.moves_to_go = self.take_size(word).filter(|&moves| moves > 0).map(|moves| moves as u32);
            }
            "time" => self.go.clock.left = self.take_time(word, self.ucci_unit),
            "increment" => self.go.clock.increment = self.take_time(word, self.ucci_unit).unwrap_or_default(),
            "byoyomi" => self.go.clock.byoyomi = self.take_time(word, MILLISECOND).unwrap_or_default(),
            _ if word == own_time => self.go.clock.left = self.take_time(word, MILLISECOND),
            _ if word == own_increment => {
                self.go.clock.increment = self.take_time(word, MILLISECOND).unwrap_or_default()
            }
            // The opponent's clock is of no use, but its value must not be taken for a move.
            "wtime" | "btime" | "winc" | "binc" | "opptime" | "oppincrement" | "oppmovestogo" | "oppotime"
            | "oppoincrement" => _ = self.take_time(word, MILLISECOND),

            _ if self.lists_moves => self.go.among.push(word),
            _ => {}
        }
    }

    /// Takes the next word if `read` accepts it. Otherwise that is left, since it may be a word of the command.
    fn take_value<T>(&mut self, key: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = self.words.peek().and_then(|word| read(word));
        if value.is_some() {
            self.words.next();
        } else {
            self.go.faults.push(format!("`{key}` needs a whole number"));
        }
        value
    }

    fn take_time(&mut self, key: &str, unit: Duration) -> Option<Duration> {
        self.take_value(key, |word| clock::duration(word, unit))
    }

    /// Takes a whole number. One that is out of range counts as the nearest that is not.
    fn take_count(&mut self, key: &str) -> Option<u64> {
        self.take_value(key, |word| word.parse::<i128>().ok()).map(|number| number.clamp(0, u64::MAX.into()) as u64)
    }

    /// Takes a number of plies or moves, for which any large value is as good as another.
    fn take_size(&mut self, key: &str) -> Option<usize> {
        self.take_count(key).map(|number| number.min(u16::MAX.into()) as usize)
    }

    /// `depth` takes a number of plies, or as UCCI writes it `infinite`.
    fn read_depth(&mut self) {
        if self.words.next_if_eq(&"infinite").is_some() {
            self.go.is_infinite = true;
        } else {
            self.go.depth = self.take_size("depth");
        }
    }

    fn read_perft(&mut self) {
        match self.take_count("perft") {
            Some(depth) if depth > MAX_PERFT_DEPTH => {
                self.go.faults.push(format!("perft goes at most {MAX_PERFT_DEPTH} plies deep"));
            }
            depth => self.go.perft = depth.map(|depth| depth as u32),
        }
    }

    /// USI's `mate` takes a time in milliseconds, or `infinite`.
    fn read_problem(&mut self) {
        self.go.is_problem = true;
        if self.words.next_if_eq(&"infinite").is_none() {
            self.go.clock.move_time = self.take_time("mate", MILLISECOND);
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
