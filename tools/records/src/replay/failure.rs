//! Why a record does not replay. The wording takes time, so it waits until it is asked for.

use encoding_rs::{Encoding, UTF_8};

use super::Line;
use crate::notation::Context;
use crate::start::Refusal;
use crate::text::printable;
use crate::{Fault, MoveCodec};

/// The most characters of a bad move that a message repeats.
const MAX_QUOTED: usize = 40;

pub struct Failure(pub(super) Cause);

pub(super) enum Cause {
    /// The file's own form is wrong.
    Unreadable(Fault),
    Start(Refusal),
    /// It is legal with ranks from 1 and from 0. This is the record's line.
    AmbiguousRanks(usize),
    Move(Box<BadMove>),
}

pub(super) struct BadMove {
    /// The moves before it.
    pub before: Line,
    pub word: String,
    pub line: usize,
    pub context: Context,
    /// How many legal moves the word could mean.
    pub readings: usize,
    pub encoding: Option<&'static Encoding>,
}

impl Failure {
    /// How far the record got: 0 if its start position was refused, then more for each legal move, and for a bad one that
    /// at least has the shape of a move.
    pub fn progress(&self, codec: &MoveCodec) -> usize {
        match &self.0 {
            Cause::Unreadable(_) => 0,
            Cause::Start(refusal) => usize::from(refusal.has_its_words),
            Cause::Move(bad) => {
                let has_shape = codec.recognises(bad.before.position(), &bad.word, bad.context);
                1 + 2 * bad.before.length() + usize::from(has_shape)
            }
            Cause::AmbiguousRanks(_) => usize::MAX,
        }
    }

    /// Whether other rules might allow the record.
    pub fn is_illegal(&self) -> bool {
        match &self.0 {
            Cause::Start(refusal) => refusal.may_be_of_another_game,
            Cause::Move(bad) => bad.readings == 0,
            Cause::Unreadable(_) | Cause::AmbiguousRanks(_) => false,
        }
    }

    pub fn fault(&self, codec: &MoveCodec) -> Fault {
        match &self.0 {
            Cause::Unreadable(fault) | Cause::Start(Refusal { fault, .. }) => {
                Fault { line: fault.line, cause: printable(&fault.cause) }
            }
            Cause::AmbiguousRanks(line) => {
                let cause = "the moves are ambiguous, being legal with ranks from 1 and from 0; `--ranks-from` decides";
                Fault { line: *line, cause: cause.to_owned() }
            }
            Cause::Move(bad) => Fault { line: bad.line, cause: bad.wording(codec) },
        }
    }

    /// How many legal moves its bad word could mean.
    pub(super) fn readings(&self) -> usize {
        match &self.0 {
            Cause::Move(bad) => bad.readings,
            Cause::Unreadable(_) | Cause::Start(_) | Cause::AmbiguousRanks(_) => 0,
        }
    }
}

impl BadMove {
    fn wording(&self, codec: &MoveCodec) -> String {
        let cause = wording(codec, &self.before, &self.word, self.context);
        let may_be_garbled =
            !self.word.is_ascii() && !codec.recognises(self.before.position(), &self.word, self.context);
        match self.encoding.filter(|&encoding| may_be_garbled && encoding != UTF_8) {
            Some(encoding) => format!("{cause}. The file was read as {}; `--encoding` names another", encoding.name()),
            None => cause,
        }
    }
}

/// Why a word is no move at the end of a line.
pub(super) fn wording(codec: &MoveCodec, before: &Line, word: &str, context: Context) -> String {
    let (position, word) = (before.position(), word.chars().take(MAX_QUOTED).collect::<String>());
    let (side, number) = (position.description().side_name(position.turn()), position.move_number());
    printable(&format!(
        "{side}'s move {number}, `{word}`, cannot be played: {}",
        codec.trouble(position, &word, context)
    ))
}
