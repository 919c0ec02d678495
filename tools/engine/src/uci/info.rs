//! What UCI and its dialects say about a job: `info`, `bestmove` and the like.

use std::cmp::Reverse;
use std::time::Duration;

use qigen_runtime::{GameResult, Outcome, Position, Variant};
use qigen_search::{Mate, Score, Thought};

use super::dialect::{Coordinates, Dialect};
use crate::job::{News, Report};
use crate::work::{Answer, turns_to_end};

/// UCCI has no word for a mate, and gives it a score near this.
const UCCI_MATE: i64 = 30_000;
/// A time counts as at least this, so that a rate is never infinite.
const LEAST_SECONDS: f64 = 1e-6;

/// What all the lines of one report share.
struct Writer<'a> {
    root: &'a Position<Variant>,
    elapsed: Duration,
    coordinates: Coordinates,
}

/// The text of a report, with a line end after each line. `numbers_lines` says whether MultiPV is on.
pub fn write(report: &Report, coordinates: Coordinates, numbers_lines: bool) -> String {
    let writer = Writer { root: &report.root, elapsed: report.elapsed, coordinates };
    match &report.news {
        News::Lines(lines) => {
            (1..).zip(lines).map(|(number, thought)| writer.info(thought, numbers_lines.then_some(number))).collect()
        }
        News::Counted(mv, count) => format!("{}: {count}\n", coordinates.write(&report.root, *mv)),
        News::Hurried => "info string stopped before its limit; the option Batch lets work run to its end\n".to_owned(),
        News::Finished(answer) => writer.answer(answer) + "\n",
    }
}

impl Writer<'_> {
    /// The `info` for one line of the search. `number` is its rank under MultiPV.
    fn info(&self, thought: &Thought, number: Option<usize>) -> String {
        let Thought { line, depth, nodes, .. } = thought;
        let multipv = number.map(|number| format!(" multipv {number}")).unwrap_or_default();
        let score = self.score(thought);
        let rate = (*nodes as f64 / self.elapsed.as_secs_f64().max(LEAST_SECONDS)) as u64;
        let time = self.elapsed.as_millis();
        let line = self.coordinates.write_line(self.root, line);
        format!("info depth {depth}{multipv} score {score} nodes {nodes} nps {rate} time {time} pv {line}\n")
    }

    /// What follows the word `score`. UCI counts a mate in the winner's turns, and USI in plies.
    fn score(&self, thought: &Thought) -> String {
        let (sign, plies) = match thought.score {
            Score::Estimate(score) => return self.estimate(score),
            Score::Win(Reverse(plies)) => (1, plies),
            Score::Loss(plies) => (-1, plies),
        };
        match self.coordinates.dialect {
            Dialect::Uci | Dialect::Cyclone => {
                format!("mate {}", sign * turns_to_end(self.root, &thought.line, plies) as i64)
            }
            Dialect::Usi => format!("mate {}", sign * plies as i64),
            Dialect::Ucci => (sign * (UCCI_MATE - plies as i64)).to_string(),
        }
    }

    fn estimate(&self, score: i32) -> String {
        match self.coordinates.dialect {
            Dialect::Uci | Dialect::Cyclone | Dialect::Usi => format!("cp {score}"),
            Dialect::Ucci => score.to_string(),
        }
    }

    fn answer(&self, answer: &Answer) -> String {
        match answer {
            Answer::Lines(lines) => {
                let chosen = &lines[0];
                self.best_move(chosen)
            }
            Answer::NoMove(None) => self.coordinates.dialect.no_move().to_owned(),
            Answer::NoMove(Some(outcome)) => self.finished_game(outcome),
            Answer::Declaration => "bestmove win".to_owned(),
            Answer::Total(Some(total)) => format!("\nNodes searched: {total}\n"),
            Answer::Total(None) => "info string the perft was stopped, so it has no total".to_owned(),
            Answer::Mate(Mate::Found(line)) => format!("checkmate {}", self.coordinates.write_line(self.root, line)),
            Answer::Mate(Mate::Impossible) => "checkmate nomate".to_owned(),
            Answer::Mate(Mate::Unknown) => "checkmate timeout".to_owned(),
        }
    }

    fn best_move(&self, thought: &Thought) -> String {
        let best = thought.line[0];
        let mut text = format!("bestmove {}", self.coordinates.write(self.root, best));
        // A next move of the engine's own is nothing to ponder on.
        if let Some(&reply) = thought.line.get(1)
            && self.root.after(best).turn() != self.root.turn()
        {
            text += &format!(" ponder {}", self.coordinates.write(self.root, reply));
        }
        text
    }

    /// The answer to `go` in a game that is over. `mate 0` has no sign, so as in Fairy-Stockfish it stands for either
    /// side's win, and the `info string` tells which.
    fn finished_game(&self, outcome: &Outcome) -> String {
        let dialect = self.coordinates.dialect;
        let score = match outcome.result() {
            GameResult::Win(winner) if dialect == Dialect::Ucci => {
                (if winner == self.root.turn() { UCCI_MATE } else { -UCCI_MATE }).to_string()
            }
            GameResult::Win(_) => "mate 0".to_owned(),
            // `GameResult` may gain cases, and none but a win has a score here.
            _ => self.estimate(0),
        };
        // No USI game ends in a win of the side to move, but a rule file's may, and then it must not resign.
        let has_won = dialect == Dialect::Usi && outcome.result() == GameResult::Win(self.root.turn());
        let answer = if has_won { "bestmove win" } else { dialect.no_move() };
        format!("info string the game is over: {outcome}\ninfo depth 0 score {score}\n{answer}")
    }
}
