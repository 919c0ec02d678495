//! Playing a record's words.
//!
//! Some things a move does not show by itself. For each, the whole record is played in every way, and the legal one is
//! kept. The trials are nested, from the outermost:
//!
//! | Question | If both ways are legal, and give other moves |
//! |---|---|
//! | Is a `+` in SAN a check or a promotion? | A promotion, with a warning |
//! | Do ranks count from 1 or from 0? | An error if the game's players use both, and else from 1, with a warning |
//! | Which of two pieces does careless SAN mean? | An error |
//!
//! A way is tried only if the first leaves a doubt, so most records are played once. If no way is legal, the failure
//! that is reported is that of the one which got furthest.

mod failure;
mod line;
mod player;

use std::ops::Range;

use qigen_runtime::{Game, Position, Variant};

use self::failure::Cause;
pub use self::failure::Failure;
pub use self::line::{Line, Ply};
use self::player::{Played, Player};
use crate::marks::Mark;
use crate::notation::{Context, Plus};
use crate::{Fault, MoveCodec, Numbering, Record, start};

/// The most ways of reading a record's ambiguous moves that are tried. Each plays the record from its start.
const MAX_READINGS: usize = 200;

/// How the `Event` tag of each of pychess's exports begins.
const PYCHESS_EVENT: &str = "PyChess ";

/// A record whose main line is legal to its end.
pub struct Replay {
    /// The main line.
    pub line: Line,
    /// Its moves, marks, comments and variations, in order.
    pub(crate) steps: Vec<Step>,
    /// The result that the record gives, in PGN's form.
    pub recorded: Option<String>,
    /// What was doubtful or wrong in it, without spoiling the main line.
    pub warnings: Vec<Fault>,
}

impl Replay {
    /// A game that was played and not read, to be written as a record.
    pub fn of(game: &Game<Variant>) -> Self {
        let mut line = Line::new(game.position_at(0).unwrap_or(game.position()).clone());
        let mut steps = Vec::new();
        for &mv in game.moves() {
            line.play(Ply::Move(mv));
            steps.push(Step::Ply(Ply::Move(mv)));
        }
        let recorded = game.settled_result().map(|result| result.to_string());
        Self { line, steps, recorded, warnings: Vec::new() }
    }
}

/// One of a record's items, once its word has been played.
pub(crate) enum Step {
    Ply(Ply),
    Mark(Mark),
    /// A part of the record's text.
    Comment(Range<usize>),
    /// The start of a variation, which stands in for the ply before it.
    Open,
    Close,
}

/// A record that is ready to be played.
struct Attempts<'a> {
    record: &'a Record,
    codec: &'a MoveCodec,
    start: Position<Variant>,
    /// `None` if ranks from 1 and from 0 are both to be tried.
    numbering: Option<Numbering>,
}

/// Plays a record. Without a `numbering` it takes the one in which the game is legal.
pub fn replay(record: &Record, codec: &MoveCodec, numbering: Option<Numbering>) -> Result<Replay, Failure> {
    if let Some(fault) = record.fault.clone() {
        return Err(Failure(Cause::Unreadable(fault)));
    }
    let start = start::position(record, codec).map_err(|refusal| Failure(Cause::Start(refusal)))?;
    let only_from_one = (!codec.counts_from_zero()).then_some(Numbering::RanksFromOne);
    // A record's own numbering overrules the caller's, which is about texts that leave a choice.
    let numbering = start::numbering(record).or(numbering).or(only_from_one);
    let mut replay = Attempts { record, codec, start, numbering }.with_either_plus()?.replay;
    if let Some(doubt) = start::doubt(record, codec) {
        replay.warnings.push(doubt);
    }
    replay.warnings.extend_from_slice(&record.warnings);
    Ok(replay)
}

impl Attempts<'_> {
    /// Plays the record with `+` as a check, and if that leaves a doubt, as a promotion.
    fn with_either_plus(&self) -> Result<Played, Failure> {
        let as_checks = self.with_either_numbering(Plus::Check);
        let is_settled = match &as_checks {
            Ok(played) => played.doubtful_check.is_none() || self.declared_numbering().is_some(),
            Err(_) => !self.codec.has_second_faces(),
        };
        if is_settled {
            return as_checks;
        }
        match (as_checks, self.with_either_numbering(Plus::Promotion)) {
            // A piece that may promote nearly always does.
            (Ok(checks), Ok(mut promotions)) if differ(&checks, &promotions) => {
                let cause =
                    "a `+` is read as a promotion, as XBoard writes it. If it is a check, add the tag [Format \"san\"]";
                let line = checks.doubtful_check.unwrap_or(self.record.line);
                promotions.replay.warnings.push(Fault { line, cause: cause.to_owned() });
                Ok(promotions)
            }
            (Ok(played), _) | (_, Ok(played)) => Ok(played),
            (Err(checks), Err(promotions)) => Err(self.later_failure(checks, promotions)),
        }
    }

    /// Plays the record with ranks from 1, and if that leaves a doubt, from 0.
    fn with_either_numbering(&self, plus: Plus) -> Result<Played, Failure> {
        let play = |numbering| self.with_any_choice(Context { plus, ..Context::new(numbering) });
        if let Some(numbering) = self.numbering {
            return play(numbering);
        }
        let from_one = match play(Numbering::RanksFromOne) {
            Ok(played) if !played.names_ranks => return Ok(played),
            from_one => from_one,
        };
        let declared = self.declared_numbering();
        let is_from_zero = declared == Some(Numbering::RanksFromZero);
        match (from_one, play(Numbering::RanksFromZero)) {
            (Ok(mut one), Ok(zero)) if declared.is_none() && differ(&one, &zero) => {
                if self.codec.often_counts_from_zero() {
                    return Err(Failure(Cause::AmbiguousRanks(self.record.line)));
                }
                let cause = "ranks are counted from 1, but the moves are also legal with `--ranks-from 0`".to_owned();
                one.replay.warnings.push(Fault { line: self.record.line, cause });
                Ok(one)
            }
            (_, Ok(zero)) if is_from_zero => Ok(zero),
            (Ok(played), _) | (_, Ok(played)) => Ok(played),
            (Err(one), Err(zero)) if is_from_zero => Err(self.later_failure(zero, one)),
            (Err(one), Err(zero)) => Err(self.later_failure(one, zero)),
        }
    }

    /// Plays the record, with each choice among the moves that an ambiguous word fits.
    ///
    /// Some programs leave out which of two pieces moves. The record stands if exactly one series of choices is legal
    /// to its end. Those series are searched depth first: one that fails at a further ambiguous word grows by each
    /// choice there.
    fn with_any_choice(&self, context: Context) -> Result<Played, Failure> {
        let play =
            |choices: &[usize]| Player::new(self.record, self.codec, self.start.clone(), context, choices).play();
        let ambiguity = match play(&[]) {
            Err(failure) if failure.readings() > 1 => failure,
            unambiguous => return unambiguous,
        };
        let mut pending: Vec<Vec<usize>> = (0..ambiguity.readings()).map(|choice| vec![choice]).collect();
        let mut found = None;
        for _ in 0..MAX_READINGS {
            let Some(choices) = pending.pop() else { return found.ok_or(ambiguity) };
            match play(&choices) {
                Ok(_) if found.is_some() => return Err(ambiguity),
                Ok(played) => found = Some(played),
                Err(failure) => {
                    pending.extend((0..failure.readings()).map(|choice| [&choices[..], &[choice]].concat()))
                }
            }
        }
        // Too many series are left to be sure that only one is legal.
        Err(ambiguity)
    }

    /// The numbering of the record's notation, if its tags tell that. Its `+` is then a check.
    fn declared_numbering(&self) -> Option<Numbering> {
        let named = self.record.tag(&["Format"]).and_then(|name| self.codec.notation(name).ok());
        let is_from_pychess = self.record.tag(&["Event"]).is_some_and(|event| event.starts_with(PYCHESS_EVENT));
        named.map(Numbering::of).or(is_from_pychess.then_some(Numbering::RanksFromOne))
    }

    /// The failure that came later in the record, or else the first.
    fn later_failure(&self, first: Failure, second: Failure) -> Failure {
        if second.progress(self.codec) > first.progress(self.codec) { second } else { first }
    }
}

/// Whether two ways of reading a record give other main lines.
fn differ(a: &Played, b: &Played) -> bool {
    a.replay.line.spelt_moves() != b.replay.line.spelt_moves()
}
