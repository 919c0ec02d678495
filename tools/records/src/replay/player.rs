//! One attempt to play a record, under one way of reading its words.
//!
//! A word that cannot be played ends the attempt only in the main line. In a variation it gives a warning, and the rest
//! of that variation is kept as comments. So is a last move that the record itself calls a foul.

use std::ops::Range;

use qigen_runtime::{GameResult, Move, Position, Rules, Side, SquareSet, Variant};
use qigen_text::excerpt;

use super::failure::{BadMove, Cause, next_move_name, why_unplayable};
use super::{Failure, Line, Ply, Replay, Step};
use crate::finish::Finish;
use crate::notation::{Context, Reading, is_pass};
use crate::read::{is_idle, recorded_results, split_number};
use crate::record::Item;
use crate::text::printable;
use crate::{Fault, MoveCodec, Record};

/// After so many warnings a bad variation no longer gets its cause and the nearest moves, which take time to find.
const MAX_WORDED: usize = 10;

/// A record that has been played to its end.
pub(super) struct Played {
    pub replay: Replay,
    /// Whether another numbering of the ranks could change some move.
    pub names_ranks: bool,
    /// The line of the first move whose `+` was read as a check, and could mean a promotion.
    pub doubtful_check: Option<usize>,
}

/// The state of one attempt.
pub(super) struct Player<'a> {
    record: &'a Record,
    codec: &'a MoveCodec,
    context: Context,
    played: Played,
    /// The legal moves of the position in hand. The list is kept only so that it need not be allocated anew.
    legal: Vec<Move>,
    /// The depth of the variation that has had a bad move, until that variation ends.
    spoilt_depth: Option<usize>,
    /// Which reading to take of each ambiguous move that is still to come in the main line.
    choices: &'a [usize],
    /// How many legal moves the last word could mean.
    readings: usize,
    /// The side whose last move broke the rules, as the record says itself.
    offender: Option<Side>,
}

impl<'a> Player<'a> {
    pub fn new(
        record: &'a Record,
        codec: &'a MoveCodec,
        start: Position<Variant>,
        context: Context,
        choices: &'a [usize],
    ) -> Self {
        let replay = Replay { line: Line::new(start), steps: Vec::new(), recorded: None, warnings: Vec::new() };
        Self {
            record,
            codec,
            context,
            played: Played { replay, names_ranks: false, doubtful_check: None },
            legal: Vec::new(),
            spoilt_depth: None,
            choices,
            readings: 0,
            offender: None,
        }
    }

    /// Plays all the record's items, or fails at the first bad move of its main line.
    pub fn play(mut self) -> Result<Played, Failure> {
        let record = self.record;
        for (index, item) in record.items.iter().enumerate() {
            match item {
                Item::Comment(text) => self.add_step(Step::Comment(text.clone())),
                Item::Mark(mark) => self.add_step(Step::Mark(*mark)),
                Item::Word(text, _) if self.spoilt_depth.is_some() => self.add_step(Step::Comment(text.clone())),
                Item::Word(text, line) => {
                    let Err(word) = self.play_word(&record.text[text.clone()], *line) else { continue };
                    let unplayed = text.end - word.len()..text.end;
                    if self.is_in_variation() {
                        self.spoil_variation(unplayed, *line);
                    } else if self.is_recorded_foul(word, &record.items[index + 1..]) {
                        self.keep_foul(unplayed, *line);
                    } else {
                        return Err(self.fail(word, *line));
                    }
                }
                Item::Open => self.open_variation(),
                Item::Close => self.close_variation(),
            }
        }
        self.note_result();
        Ok(self.played)
    }

    /// The line of play up to the word in hand.
    fn so_far(&self) -> &Line {
        &self.played.replay.line
    }

    fn is_in_variation(&self) -> bool {
        self.so_far().depth() > 0
    }

    /// The context in which the next word is read.
    fn context(&self) -> Context {
        Context { last_target: self.so_far().last_target(), ..self.context }
    }

    fn warn(&mut self, line: usize, cause: String) {
        self.played.replay.warnings.push(Fault { line, cause });
    }

    fn add_step(&mut self, step: Step) {
        self.played.replay.steps.push(step);
    }

    fn advance(&mut self, ply: Ply) {
        self.played.replay.line.play(ply);
        self.add_step(Step::Ply(ply));
    }

    fn open_variation(&mut self) {
        // A variation that stands in for a foul goes on from the last legal move, so it plays that again.
        let follows_foul = self.offender.is_some() && !self.is_in_variation();
        let last_move = self.so_far().last_move();
        self.played.replay.line.open_variation();
        self.add_step(Step::Open);
        if follows_foul && let Some(mv) = last_move {
            self.advance(Ply::Move(mv));
        }
    }

    fn close_variation(&mut self) {
        if self.spoilt_depth.is_some_and(|depth| depth >= self.so_far().depth()) {
            self.spoilt_depth = None;
        }
        self.played.replay.line.close_variation();
        self.add_step(Step::Close);
    }

    /// Ends the attempt at a word of the main line.
    fn fail(self, word: &str, line: usize) -> Failure {
        Failure(Cause::Move(Box::new(BadMove {
            word: word.to_owned(),
            line,
            context: self.context(),
            readings: self.readings,
            encoding: self.record.encoding,
            before: self.played.replay.line,
        })))
    }

    /// Plays the moves of a word, which are several where there are no spaces. An error is the part that was not
    /// played.
    fn play_word(&mut self, mut text: &'a str, line: usize) -> Result<(), &'a str> {
        loop {
            let position = self.played.replay.line.position();
            self.legal.clear();
            position.rules().list(position.state(), &SquareSet::ALL, &mut self.legal);
            let mut readings = self.codec.meanings(position, &self.legal, text, self.context());
            self.readings = readings.len();
            let reading = match readings.len() {
                0 if is_pass(text) => return self.play_null(text, line),
                0 | 1 => readings.pop(),
                _ => self.take_next_choice(readings, text, line),
            };
            let reading = reading.ok_or(text)?;
            self.advance(Ply::Move(reading.mv));
            self.played.names_ranks |= reading.names_ranks;
            if reading.has_doubtful_check {
                self.played.doubtful_check.get_or_insert(line);
            }
            // Where there are no spaces, the next move's number follows at once.
            (_, text) = split_number(reading.rest);
            if text.is_empty() || is_idle(text) {
                return Ok(());
            }
        }
    }

    /// Plays a word for a pass, where the rules have none, as a null move. An error is that word.
    fn play_null(&mut self, word: &'a str, line: usize) -> Result<(), &'a str> {
        if self.so_far().after_null().is_none() {
            return Err(word);
        }
        if !self.is_in_variation() {
            let whose_move = next_move_name(self.so_far().position());
            self.warn(line, format!("{whose_move} is a null move, which the rules do not have"));
        }
        self.advance(Ply::Null);
        Ok(())
    }

    /// The reading of an ambiguous move that this attempt is to try. `None` in a variation, or if it has no choice
    /// left.
    fn take_next_choice(&mut self, readings: Vec<Reading<'a>>, text: &'a str, line: usize) -> Option<Reading<'a>> {
        if self.is_in_variation() {
            return None;
        }
        let (&choice, later_choices) = self.choices.split_first()?;
        let count = readings.len();
        let reading = readings.into_iter().nth(choice)?;
        self.choices = later_choices;
        // The warning is seen only if this attempt is the one that succeeds.
        let written = printable(&text[..text.len() - reading.rest.len()]);
        let meant = self.so_far().position().spell(reading.mv);
        self.warn(line, format!("`{written}` fits {count} moves, and only {meant} leaves the rest of the game legal"));
        Some(reading)
    }

    /// Warns of a bad move in a variation, and keeps the rest of that variation as comments from there.
    fn spoil_variation(&mut self, text: Range<usize>, line: usize) {
        let word = &self.record.text[text.clone()];
        let cause = if self.played.replay.warnings.len() < MAX_WORDED {
            why_unplayable(self.codec, self.so_far(), word, self.context())
        } else {
            format!("`{}` cannot be played", printable(&excerpt(word)))
        };
        self.spoilt_depth = Some(self.so_far().depth());
        self.warn(line, format!("in a variation, {cause}"));
        self.add_step(Step::Comment(text));
    }

    /// Whether an illegal move is the last of a game that the record says was lost by a foul.
    fn is_recorded_foul(&self, word: &str, later: &[Item]) -> bool {
        self.record.finish.is_some_and(Finish::is_foul)
            && self.readings == 0
            && !has_main_line_word(later)
            && self.codec.recognises(self.so_far().position(), word, self.context())
    }

    /// Keeps the move that was a foul as a comment, with a warning.
    fn keep_foul(&mut self, text: Range<usize>, line: usize) {
        let cause = why_unplayable(self.codec, self.so_far(), &self.record.text[text.clone()], self.context());
        self.offender = Some(self.so_far().position().turn());
        self.warn(line, format!("the game ends with a foul, which is left out: {cause}"));
        self.add_step(Step::Comment(text));
    }

    /// Takes the first result that the record gives, and warns of any other.
    fn note_result(&mut self) {
        let by_finish = self.result_by_finish().map(|result| result.to_string());
        let mut results = recorded_results(self.record).map(str::to_owned).chain(by_finish);
        let Some(first) = results.next() else { return };
        if let Some(other) = results.find(|other| *other != first) {
            let cause = format!("the record gives two results, {first} and {other}; the first is taken");
            self.warn(self.record.line, cause);
        }
        self.played.replay.recorded = Some(first);
    }

    /// The result that follows from the word with which the record ends, such as that for resigning.
    fn result_by_finish(&self) -> Option<GameResult> {
        if let Some(offender) = self.offender {
            return Some(GameResult::Win(!offender));
        }
        let finish = self.record.finish?;
        // The words for a foul are used for either side, so they count only if nothing else is said.
        if finish.is_foul() && recorded_results(self.record).next().is_some() {
            return None;
        }
        finish.result(self.so_far().position().turn())
    }
}

/// Whether any of these items is a move outside the variations.
fn has_main_line_word(items: &[Item]) -> bool {
    let mut depth = 0_usize;
    for item in items {
        match item {
            Item::Open => depth += 1,
            Item::Close => depth = depth.saturating_sub(1),
            Item::Word(..) if depth == 0 => return true,
            Item::Word(..) | Item::Mark(_) | Item::Comment(_) => {}
        }
    }
    false
}
