//! Why a record does not replay. The wording takes time, so it waits until it is asked for.

use encoding_rs::{Encoding, UTF_8};
use qigen_runtime::{Position, Variant};

use super::Line;
use crate::notation::Context;
use crate::start::Refusal;
use crate::text::printable;
use crate::{Fault, MoveCodec};

/// The most characters of a bad move that a message repeats.
const MAX_QUOTED: usize = 40;

/// Why a record does not replay under some rules. [`Failure::fault`] puts it into words.
pub struct Failure(pub(super) Cause);

pub(super) enum Cause {
    /// The file's own form is wrong.
    Unreadable(Fault),
    /// The start position is refused.
    Start(Refusal),
    /// The moves are legal with ranks from 1 and from 0, and differ. The number is the record's line.
    AmbiguousRanks(usize),
    Move(Box<BadMove>),
}

/// A word of the main line that is no one legal move, with all that is needed to say why.
pub(super) struct BadMove {
    /// The moves before it.
    pub before: Line,
    pub word: String,
    pub line: usize,
    pub context: Context,
    /// How many legal moves the word could mean.
    pub readings: usize,
    /// The encoding that the file was read in, which may be to blame.
    pub encoding: Option<&'static Encoding>,
}

impl Failure {
    /// How far the record got, for choosing the most telling of several failures. The greater, the further.
    ///
    /// A refused start position counts least. Then each legal move counts, and last whether the bad word at least has
    /// the shape of a move.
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

    /// Whether the record is against these rules, so that other rules might allow it.
    pub fn is_illegal(&self) -> bool {
        match &self.0 {
            Cause::Start(refusal) => refusal.may_be_of_another_game,
            Cause::Move(bad) => bad.readings == 0,
            Cause::Unreadable(_) | Cause::AmbiguousRanks(_) => false,
        }
    }

    /// The failure in words, with its line. `codec` must be that of the rules under which it came about.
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

    /// How many legal moves the bad word could mean. It is 0 for a failure of another sort.
    pub(super) fn readings(&self) -> usize {
        match &self.0 {
            Cause::Move(bad) => bad.readings,
            Cause::Unreadable(_) | Cause::Start(_) | Cause::AmbiguousRanks(_) => 0,
        }
    }
}

impl BadMove {
    /// Why the word is no move, with a hint if a wrong guess at the encoding may have garbled it.
    fn wording(&self, codec: &MoveCodec) -> String {
        let cause = why_unplayable(codec, &self.before, &self.word, self.context);
        let may_be_garbled =
            !self.word.is_ascii() && !codec.recognises(self.before.position(), &self.word, self.context);
        match self.encoding {
            Some(encoding) if may_be_garbled && encoding != UTF_8 => {
                format!("{cause}. The file was read as {}; `--encoding` names another", encoding.name())
            }
            Some(_) | None => cause,
        }
    }
}

/// Why a word is no move at the end of a line of play.
pub(super) fn why_unplayable(codec: &MoveCodec, before: &Line, word: &str, context: Context) -> String {
    let position = before.position();
    let word: String = word.chars().take(MAX_QUOTED).collect();
    let trouble = codec.trouble(position, &word, context);
    printable(&format!("{}, `{word}`, cannot be played: {trouble}", next_move_name(position)))
}

/// What a message calls the move that is due in a position: `black's move 12`.
pub(super) fn next_move_name(position: &Position<Variant>) -> String {
    format!("{}'s move {}", position.description().side_name(position.turn()), position.move_number())
}
