//! Playing a record's words.

use std::ops::Range;

use qigen_rules_dsl::model::Style;
use qigen_runtime::internal::excerpt;
use qigen_runtime::{Game, Move, Position, Rules, SquareSet, Variant};

use crate::notation::Reading;
use crate::read::{Item, is_idle, unnumbered};
use crate::text::printable;
use crate::{Numbering, Record, Scribe, gib};

/// The most characters of a bad move that a message repeats.
const MAX_QUOTED: usize = 40;
/// The most ways of reading a record's ambiguous moves that are tried.
const MAX_READINGS: usize = 200;
/// How many bad variations of a record get their cause and the nearest moves, which take time to find.
const MAX_WORDED: usize = 10;

/// What is wrong, and where.
#[derive(Clone, Debug)]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

/// A record whose main line is legal to its end.
pub struct Replay {
    pub game: Game<Variant>,
    /// Its moves, comments and variations, in order.
    pub steps: Vec<Step>,
    /// The moves that only later ones made clear, and the first bad move of each variation that has one.
    pub warnings: Vec<Fault>,
}

pub enum Step {
    Move(Move),
    /// A part of the record's text.
    Comment(Range<usize>),
    Open,
    Close,
}

/// Why a record does not replay. The wording takes time, so it waits until [`Failure::fault`] asks for it.
pub struct Failure {
    line: usize,
    cause: Cause,
    /// How many legal moves its word could mean.
    readings: usize,
}

enum Cause {
    Said(String),
    /// The start position of a `.gib` file, which only a game with a numeric notation can read.
    Setup(String),
    /// It is legal with ranks from 1 and from 0.
    Ambiguous,
    Move {
        game: Box<Game<Variant>>,
        word: String,
        numbering: Numbering,
    },
}

/// Plays a record. Without a `numbering` it takes the one in which the game is legal.
pub fn replay(record: &Record, scribe: &Scribe, numbering: Option<Numbering>) -> Result<Replay, Failure> {
    let said = |cause: String| Failure { line: record.line, cause: Cause::Said(cause), readings: 0 };
    if let Some(Fault { line, cause }) = record.fault.clone() {
        return Err(Failure { line, cause: Cause::Said(cause), readings: 0 });
    }
    let start = match record.tag(&["FEN"]) {
        Some(fen) => Position::from_fen(scribe.variant().clone(), fen).map_err(|error| said(error.to_string()))?,
        None => gib::start(record, scribe)
            .map_err(|cause| Failure { cause: Cause::Setup(cause), ..said(String::new()) })?
            .unwrap_or_else(|| scribe.variant().start()),
    };
    let play = |numbering| settle(|choices| Player::new(record, scribe, start.clone(), numbering, choices).play());
    if let Some(numbering) = numbering.or(gib::numbers_by_file(record).then_some(Numbering::ByFile)) {
        return play(numbering).map(|(replay, _)| replay);
    }
    let from_one = match play(Numbering::RanksFromOne) {
        Ok((replay, names_ranks)) if !names_ranks || !scribe.counts_from_zero() => return Ok(replay),
        Err(failure) if !scribe.counts_from_zero() => return Err(failure),
        from_one => from_one,
    };
    let declared = record.tag(&["Format"]).and_then(|name| scribe.notation(name).ok()).map(Numbering::of);
    match (from_one, play(Numbering::RanksFromZero), declared) {
        (Ok((one, _)), Ok((zero, _)), None) if one.game.moves() != zero.game.moves() => {
            Err(Failure { line: record.line, cause: Cause::Ambiguous, readings: 0 })
        }
        (_, Ok((replay, _)), Some(Numbering::RanksFromZero)) | (Ok((replay, _)), ..) | (_, Ok((replay, _)), _) => {
            Ok(replay)
        }
        (Err(one), Err(zero), declared) => {
            let is_zero =
                (zero.progress(scribe), declared == Some(Numbering::RanksFromZero)) > (one.progress(scribe), false);
            Err(if is_zero { zero } else { one })
        }
    }
}

/// Some programs leave out which of two pieces moves. The record stands if just one choice of them is legal to its end.
fn settle<T>(play: impl Fn(&[usize]) -> Result<T, Failure>) -> Result<T, Failure> {
    let first = match play(&[]) {
        Err(first) if first.readings > 1 => first,
        plain => return plain,
    };
    let mut pending: Vec<Vec<usize>> = (0..first.readings).map(|choice| vec![choice]).collect();
    let mut found = None;
    for _ in 0..MAX_READINGS {
        let Some(choices) = pending.pop() else { return found.ok_or(first) };
        match play(&choices) {
            Ok(_) if found.is_some() => break,
            Ok(played) => found = Some(played),
            Err(failure) => pending.extend((0..failure.readings).map(|choice| [&choices[..], &[choice]].concat())),
        }
    }
    Err(first)
}

impl Failure {
    /// How far the record got: 0 if its start position was refused, then more for each legal move, and for a bad one that
    /// at least has the shape of a move.
    pub fn progress(&self, scribe: &Scribe) -> usize {
        match &self.cause {
            Cause::Said(_) => 0,
            Cause::Setup(_) => usize::from(scribe.lexicon(Style::Numeric).is_some()),
            Cause::Move { game, word, numbering } => {
                1 + 2 * game.moves().len() + usize::from(scribe.recognises(game.position(), word, *numbering))
            }
            Cause::Ambiguous => usize::MAX,
        }
    }

    pub fn fault(&self, scribe: &Scribe) -> Fault {
        let cause = match &self.cause {
            Cause::Said(cause) | Cause::Setup(cause) => printable(cause),
            Cause::Ambiguous => {
                "the moves are ambiguous, being legal with ranks from 1 and from 0; `--ranks-from` decides".to_owned()
            }
            Cause::Move { game, word, numbering } => wording(scribe, game, word, *numbering),
        };
        Fault { line: self.line, cause }
    }
}

fn wording(scribe: &Scribe, game: &Game<Variant>, word: &str, numbering: Numbering) -> String {
    let (position, word) = (game.position(), word.chars().take(MAX_QUOTED).collect::<String>());
    let (side, number) = (position.description().side_name(position.turn()), position.move_number());
    printable(&format!(
        "{side}'s move {number}, `{word}`, cannot be played: {}",
        scribe.trouble(position, &word, numbering)
    ))
}

struct Player<'a> {
    record: &'a Record,
    scribe: &'a Scribe,
    numbering: Numbering,
    replay: Replay,
    legal: Vec<Move>,
    branches: Branches,
    /// The depth of the variation that has gone wrong.
    lost: Option<usize>,
    names_ranks: bool,
    /// Which reading to take of each ambiguous move of the main line, and how many the last such move had.
    choices: &'a [usize],
    readings: usize,
}

impl<'a> Player<'a> {
    fn new(
        record: &'a Record,
        scribe: &'a Scribe,
        start: Position<Variant>,
        numbering: Numbering,
        choices: &'a [usize],
    ) -> Self {
        let replay = Replay { game: Game::new(start), steps: Vec::new(), warnings: Vec::new() };
        Self {
            record,
            scribe,
            numbering,
            replay,
            legal: Vec::new(),
            branches: Branches::default(),
            lost: None,
            names_ranks: false,
            choices,
            readings: 0,
        }
    }

    /// The replay, and whether any move of it names a rank.
    fn play(mut self) -> Result<(Replay, bool), Failure> {
        for item in &self.record.items {
            match item {
                Item::Comment(text) => self.replay.steps.push(Step::Comment(text.clone())),
                Item::Word(text, _) if self.lost.is_some() => self.replay.steps.push(Step::Comment(text.clone())),
                Item::Word(text, line) => match self.word(&self.record.text[text.clone()], *line) {
                    Ok(()) => {}
                    Err(word) if self.branches.0.is_empty() => {
                        let cause = Cause::Move {
                            game: Box::new(self.replay.game),
                            word: word.to_owned(),
                            numbering: self.numbering,
                        };
                        return Err(Failure { line: *line, cause, readings: self.readings });
                    }
                    Err(word) => {
                        let cause = match self.replay.warnings.len() {
                            ..MAX_WORDED => wording(self.scribe, &self.replay.game, word, self.numbering),
                            _ => format!("`{}` cannot be played", printable(&excerpt(word))),
                        };
                        let cause = format!("in a variation, {cause}");
                        self.replay.warnings.push(Fault { line: *line, cause });
                        self.replay.steps.push(Step::Comment(text.end - word.len()..text.end));
                        self.lost = Some(self.branches.0.len());
                    }
                },
                Item::Open => {
                    self.branches.open(&mut self.replay.game);
                    self.replay.steps.push(Step::Open);
                }
                Item::Close => {
                    self.lost = self.lost.filter(|&depth| depth < self.branches.0.len());
                    self.branches.close(&mut self.replay.game);
                    self.replay.steps.push(Step::Close);
                }
            }
        }
        Ok((self.replay, self.names_ranks))
    }

    /// Plays the moves of a word, which are several where there are no spaces. An error is the rest of it.
    fn word(&mut self, mut text: &'a str, line: usize) -> Result<(), &'a str> {
        loop {
            let position = self.replay.game.position();
            self.legal.clear();
            position.rules().list(position.state(), &SquareSet::ALL, &mut self.legal);
            let reading = self.scribe.first(position, &self.legal, text, self.numbering);
            let reading = reading.or_else(|| self.choose(text, line)).ok_or(text)?;
            self.replay.game.play_unchecked(reading.mv);
            self.replay.steps.push(Step::Move(reading.mv));
            self.names_ranks |= reading.names_ranks;
            text = unnumbered(reading.rest).1;
            if text.is_empty() || is_idle(text) {
                return Ok(());
            }
        }
    }

    fn choose(&mut self, text: &'a str, line: usize) -> Option<Reading<'a>> {
        let position = self.replay.game.position();
        let readings = self.scribe.ambiguity(position, &self.legal, text, self.numbering);
        self.readings = readings.len();
        let (&choice, rest) = self.choices.split_first().filter(|_| self.branches.0.is_empty())?;
        let reading = readings.into_iter().nth(choice)?;
        let (written, meant) = (printable(&text[..text.len() - reading.rest.len()]), position.spell(reading.mv));
        let cause =
            format!("`{written}` fits {} moves, and only {meant} leaves the rest of the game legal", self.readings);
        self.replay.warnings.push(Fault { line, cause });
        self.choices = rest;
        Some(reading)
    }
}

/// The variations that are open. For each: the plies before it, and the move that it stands in for.
#[derive(Default)]
pub(crate) struct Branches(Vec<(usize, Option<Move>)>);

impl Branches {
    pub fn open(&mut self, game: &mut Game<Variant>) {
        // A variation stands in for a move of its own line, not for one before that line began.
        let has_move = self.0.last().is_none_or(|&(plies, _)| game.moves().len() > plies);
        let last = if has_move { game.undo() } else { None };
        self.0.push((game.moves().len(), last));
    }

    pub fn close(&mut self, game: &mut Game<Variant>) {
        let Some((plies, last)) = self.0.pop() else { return };
        while game.moves().len() > plies {
            game.undo();
        }
        last.into_iter().for_each(|mv| game.play_unchecked(mv));
    }
}
