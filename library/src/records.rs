//! Game records, read and replayed.

use std::io::Read;
use std::sync::Arc;

use qigen_records::names::Names;
use qigen_records::write::pgn;
use qigen_records::{Fault, KnownGames, MoveCodec, Placed, Record, Records, Replay, encoding_called};
use qigen_runtime::internal::within;
use qigen_runtime::{Outcome, Position, Variant};
use qigen_text::excerpt;

use crate::board::Board;
use crate::{Error, ErrorKind, Ruleset};

/// The most work that replaying one record may take: some tens of seconds.
const RECORD_STEPS: u64 = 4_000_000_000;

/// Loads the bundled game of a name, or says why it cannot.
type Load = fn(&str) -> Result<Arc<MoveCodec>, String>;

/// The games of a file, in any format that `qigen replay` reads: PGN, XQF, DhtmlXQ, WXF, GIB, KIF, KI2, CSA, USI and
/// plain text.
///
/// Each is replayed move by move. A bad game is an error that names its line, and the next one is read after it.
///
/// ```
/// use qigen_library::RecordedGames;
///
/// let text = "[Variant \"Xiangqi\"]\n\n1. 炮二平五 馬８進７ *\n\n[Variant \"Xiangqi\"]\n\n1. 帥五進三 *\n";
/// let games: Vec<_> = RecordedGames::new(text.as_bytes(), None, None)?.collect();
/// assert_eq!(games[0].as_ref().map(|game| game.moves()).ok(), Some(vec!["h3e3".into(), "h10g8".into()]));
/// assert!(games[1].as_ref().is_err_and(|error| error.to_string().starts_with("line 7:")));
/// # Ok::<(), qigen_library::Error>(())
/// ```
pub struct RecordedGames<R> {
    records: Records<R>,
    known_games: KnownGames<Load>,
    /// The rules under which every record is played, if the caller has given any.
    forced: Option<Ruleset>,
}

/// A record whose main line is legal to its end.
pub struct RecordedGame {
    rules: Ruleset,
    record: Record,
    replay: Replay,
    notes: Vec<String>,
    outcome: Option<Outcome>,
}

impl<R: Read> RecordedGames<R> {
    /// Reads records as they are asked for, so the input may have any length.
    ///
    /// With `rules`, every game is played under those. Otherwise each is of the bundled game that it names or seems to
    /// be of. An `encoding` such as `gbk` or `shift_jis` is detected unless it is given.
    pub fn new(input: R, rules: Option<&Ruleset>, encoding: Option<&str>) -> Result<Self, Error> {
        let find = |label| {
            let unknown = || Error::new(ErrorKind::Argument, format!("there is no encoding `{}`", excerpt(label)));
            encoding_called(label).ok_or_else(unknown)
        };
        let records = Records::new(input, encoding.map(find).transpose()?);
        let load: Load = |name| Ok(Ruleset::named(name).map_err(|error| error.to_string())?.codec().clone());
        let codec = rules.map(|rules| rules.codec().clone());
        let known_games =
            KnownGames::new(load, Names(qigen_variants::NAMES), Ruleset::bundled_names(), codec, "`rules`");
        Ok(Self { records, known_games, forced: rules.cloned() })
    }

    /// Finds a record's game and plays its moves.
    fn replay(&mut self, record: Record) -> Result<RecordedGame, Error> {
        let mut play = || {
            let placed = self.known_games.play(&record, None)?;
            Ok((placed.replay.line.outcome(), placed))
        };
        // A bundled game is loaded on the way, and kept, so it must not be cut short. None of those needs a bound.
        let played = if self.forced.is_some() { within(RECORD_STEPS, play) } else { Some(play()) };
        let too_much = || Error::new(ErrorKind::Limit, format!("line {}: this game is too much work", record.line));
        let refused = |fault: Fault| Error::new(ErrorKind::Record, fault.to_string());
        let (outcome, Placed { codec, replay, note }) = played.ok_or_else(too_much)?.map_err(refused)?;
        let rules = match &self.forced {
            Some(rules) => rules.clone(),
            None => Ruleset::named(codec.variant().description().name())?,
        };
        let notes = note.iter().chain(&replay.warnings).map(Fault::to_string).collect();
        Ok(RecordedGame { rules, record, replay, notes, outcome })
    }
}

impl<R: Read> Iterator for RecordedGames<R> {
    type Item = Result<RecordedGame, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.records.next()? {
            Ok(record) => self.replay(record),
            Err(error) => Err(Error::new(ErrorKind::Input, format!("the records cannot be read: {error}"))),
        })
    }
}

impl RecordedGame {
    /// The rules under which the record was replayed.
    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    /// The line of its file on which the record begins.
    pub fn line(&self) -> usize {
        self.record.line
    }

    /// The record's tags, in the order of the file.
    pub fn tags(&self) -> &[(String, String)] {
        &self.record.tags
    }

    /// The game's first position.
    pub fn start(&self) -> &Position<Variant> {
        self.replay.line.start()
    }

    /// The position at the end of the main line.
    pub fn end(&self) -> &Position<Variant> {
        self.replay.line.position()
    }

    /// The main line, as coordinates. A null move is `0000`.
    pub fn moves(&self) -> Vec<String> {
        self.replay.line.spelt_moves()
    }

    /// The result that the record gives, as PGN writes it, or `None` if it gives none.
    pub fn recorded_result(&self) -> Option<&str> {
        self.replay.recorded.as_deref()
    }

    /// What the rules say of the game at its end, claims included, or `None` if they let it go on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// What was doubtful in the record, or wrong outside the main line.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The record as PGN, with its comments and variations, and its moves in one of the game's notations.
    pub fn pgn(&self, notation: &str) -> Result<String, Error> {
        let variant = Names(qigen_variants::NAMES).tag_value(self.rules.description().name());
        let codec = self.rules.codec();
        let notation = self.rules.notation(notation)?;
        within(RECORD_STEPS, || pgn::write(&self.record, &self.replay, codec, notation, &variant))
            .ok_or_else(|| Error::new(ErrorKind::Limit, "this game is too much work to write"))
    }

    /// Returns a board on which the main line has been played.
    #[doc(hidden)]
    pub fn board(&self) -> Board {
        Board::from_line(self.rules.clone(), self.replay.line.clone())
    }
}
