//! One attempt to play a record, under one way of reading its words.

use std::ops::Range;

use qigen_runtime::{Move, Position, Rules, Side, SquareSet, Variant};
use qigen_text::excerpt;

use super::failure::{BadMove, Cause, wording};
use super::{Failure, Line, Ply, Replay, Step};
use crate::finish::Finish;
use crate::notation::{Context, Reading, is_pass};
use crate::read::{is_idle, recorded_results, split_number};
use crate::record::Item;
use crate::text::printable;
use crate::{Fault, MoveCodec, Record};

/// How many bad variations of a record get their cause and the nearest moves, which take time to find.
const MAX_WORDED: usize = 10;

/// A record that has been played to its end.
pub(super) struct Played {
    pub replay: Replay,
    /// Whether another numbering of the ranks could change some move.
    pub names_ranks: bool,
    /// The line of the first move whose `+` was read as a check, and could mean a promotion.
    pub doubtful_check: Option<usize>,
}

pub(super) struct Player<'a> {
    record: &'a Record,
    codec: &'a MoveCodec,
    context: Context,
    played: Played,
    legal: Vec<Move>,
    /// The depth of the variation that has gone wrong.
    lost: Option<usize>,
    /// Which reading to take of each ambiguous move of the main line, and how many the last word had.
    choices: &'a [usize],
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
        let played = Played { replay, names_ranks: false, doubtful_check: None };
        Self { record, codec, context, played, legal: Vec::new(), lost: None, choices, readings: 0, offender: None }
    }

    pub fn play(mut self) -> Result<Played, Failure> {
        let record = self.record;
        for (index, item) in record.items.iter().enumerate() {
            let replay = &mut self.played.replay;
            match item {
                Item::Comment(text) => replay.steps.push(Step::Comment(text.clone())),
                Item::Mark(mark) => replay.steps.push(Step::Mark(*mark)),
                Item::Word(text, _) if self.lost.is_some() => replay.steps.push(Step::Comment(text.clone())),
                Item::Word(text, line) => {
                    let Err(word) = self.play_word(&record.text[text.clone()], *line) else { continue };
                    let unplayed = text.end - word.len()..text.end;
                    if self.played.replay.line.depth() > 0 {
                        self.lose_variation(unplayed, *line);
                    } else if self.is_recorded_foul(word, &record.items[index + 1..]) {
                        self.keep_foul(unplayed, *line);
                    } else {
                        let (context, readings) = (self.context(), self.readings);
                        let before = self.played.replay.line;
                        let bad = BadMove {
                            before,
                            word: word.to_owned(),
                            line: *line,
                            context,
                            readings,
                            encoding: record.encoding,
                        };
                        return Err(Failure(Cause::Move(Box::new(bad))));
                    }
                }
                Item::Open => {
                    // A variation that stands in for a foul goes on from the last legal move, so it plays that again.
                    let follows_foul = self.offender.is_some() && replay.line.depth() == 0;
                    let repeated = replay.line.last_move().filter(|_| follows_foul);
                    replay.line.open();
                    replay.steps.push(Step::Open);
                    repeated.into_iter().for_each(|mv| self.advance(Ply::Move(mv)));
                }
                Item::Close => {
                    self.lost = self.lost.filter(|&depth| depth < replay.line.depth());
                    replay.line.close();
                    replay.steps.push(Step::Close);
                }
            }
        }
        self.note_result();
        Ok(self.played)
    }

    fn context(&self) -> Context {
        Context { last_target: self.played.replay.line.last_target(), ..self.context }
    }

    fn warn(&mut self, line: usize, cause: String) {
        self.played.replay.warnings.push(Fault { line, cause });
    }

    fn advance(&mut self, ply: Ply) {
        self.played.replay.line.play(ply);
        self.played.replay.steps.push(Step::Ply(ply));
    }

    /// Plays the moves of a word, which are several where there are no spaces. An error is the rest of it.
    fn play_word(&mut self, mut text: &'a str, line: usize) -> Result<(), &'a str> {
        loop {
            let position = self.played.replay.line.position();
            self.legal.clear();
            position.rules().list(position.state(), &SquareSet::ALL, &mut self.legal);
            let mut readings = self.codec.meanings(position, &self.legal, text, self.context());
            self.readings = readings.len();
            let reading = match readings.len() {
                0 if is_pass(text) => return self.play_null(line).ok_or(text),
                0 | 1 => readings.pop(),
                _ => self.choose(readings, text, line),
            };
            let reading = reading.ok_or(text)?;
            self.advance(Ply::Move(reading.mv));
            self.played.names_ranks |= reading.names_ranks;
            if reading.has_doubtful_check {
                self.played.doubtful_check.get_or_insert(line);
            }
            text = split_number(reading.rest).1;
            if text.is_empty() || is_idle(text) {
                return Ok(());
            }
        }
    }

    fn play_null(&mut self, line: usize) -> Option<()> {
        let so_far = &self.played.replay.line;
        so_far.after_null()?;
        if so_far.depth() == 0 {
            let (position, game) = (so_far.position(), so_far.position().description());
            let (side, number) = (game.side_name(position.turn()), position.move_number());
            self.warn(line, format!("{side}'s move {number} is a null move, which the rules do not have"));
        }
        self.advance(Ply::Null);
        Some(())
    }

    /// The reading of an ambiguous move that this attempt is to try.
    fn choose(&mut self, readings: Vec<Reading<'a>>, text: &'a str, line: usize) -> Option<Reading<'a>> {
        let so_far = &self.played.replay.line;
        let (&choice, rest) = self.choices.split_first().filter(|_| so_far.depth() == 0)?;
        let reading = readings.into_iter().nth(choice)?;
        let (written, meant) =
            (printable(&text[..text.len() - reading.rest.len()]), so_far.position().spell(reading.mv));
        let count = self.readings;
        self.warn(line, format!("`{written}` fits {count} moves, and only {meant} leaves the rest of the game legal"));
        self.choices = rest;
        Some(reading)
    }

    /// Keeps the rest of a variation as comments, from its first bad move.
    fn lose_variation(&mut self, text: Range<usize>, line: usize) {
        let (word, replay) = (&self.record.text[text.clone()], &self.played.replay);
        let cause = match replay.warnings.len() {
            ..MAX_WORDED => wording(self.codec, &replay.line, word, self.context()),
            _ => format!("`{}` cannot be played", printable(&excerpt(word))),
        };
        self.lost = Some(replay.line.depth());
        self.warn(line, format!("in a variation, {cause}"));
        self.played.replay.steps.push(Step::Comment(text));
    }

    /// Whether an illegal move is the last of a game that the record says was lost by a foul.
    fn is_recorded_foul(&self, word: &str, later: &[Item]) -> bool {
        self.record.finish.is_some_and(Finish::is_foul)
            && self.readings == 0
            && !has_main_line_word(later)
            && self.codec.recognises(self.played.replay.line.position(), word, self.context())
    }

    fn keep_foul(&mut self, text: Range<usize>, line: usize) {
        let so_far = &self.played.replay.line;
        let cause = wording(self.codec, so_far, &self.record.text[text.clone()], self.context());
        self.offender = Some(so_far.position().turn());
        self.warn(line, format!("the game ends with a foul, which is left out: {cause}"));
        self.played.replay.steps.push(Step::Comment(text));
    }

    /// Takes the first result that the record gives, and warns of any other.
    fn note_result(&mut self) {
        let by_finish = match (self.offender, self.record.finish) {
            (Some(offender), _) => Finish::LosesByFoul.result(offender),
            // The words for a foul are used for either side, so they count only if nothing else is said.
            (None, Some(finish)) if finish.is_foul() && recorded_results(self.record).next().is_some() => None,
            (None, finish) => finish.and_then(|finish| finish.result(self.played.replay.line.position().turn())),
        };
        let mut results = recorded_results(self.record).map(str::to_owned).chain(by_finish.map(|it| it.to_string()));
        let Some(first) = results.next() else { return };
        if let Some(other) = results.find(|other| *other != first) {
            self.warn(
                self.record.line,
                format!("the record gives two results, {first} and {other}; the first is taken"),
            );
        }
        self.played.replay.recorded = Some(first);
    }
}

/// Whether any of these items is a move outside the variations.
fn has_main_line_word(items: &[Item]) -> bool {
    let mut depth = 0_usize;
    items.iter().any(|item| {
        match item {
            Item::Open => depth += 1,
            Item::Close => depth = depth.saturating_sub(1),
            Item::Word(..) | Item::Mark(_) | Item::Comment(_) => {}
        }
        depth == 0 && matches!(item, Item::Word(..))
    })
}
