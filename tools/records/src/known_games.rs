//! Which rules a game record is played under.
//!
//! The rules that are *assumed* are the first of these that there is:
//!
//! 1. Those that the user has named.
//! 2. The game that the `Variant` tag names.
//! 3. The game that another tag or the file's format points to.
//! 4. Each of the usual games in turn.
//!
//! If the record is illegal under those, it is tried under the *relatives* of the one in which it got furthest, unless
//! the user has named the rules. The names, the usual games and the relatives all come from the table of [`Names`].

use std::collections::HashMap;
use std::sync::Arc;

use qigen_runtime::{Position, Side, Variant};
use qigen_sort::Order;

use crate::names::Names;
use crate::{Failure, Fault, MoveCodec, Numbering, Record, Replay, printable, replay};

/// An error is by default a text that says why some rules are not to be had.
type Result<T, E = String> = std::result::Result<T, E>;

/// The games that records may be of, each loaded when it is first needed.
pub struct KnownGames<Load> {
    /// Gives the game of one of the `names`.
    load: Load,
    pub table: Names,
    /// The names of all the games that can be loaded.
    names: Vec<String>,
    /// The games that have been loaded so far, by name.
    loaded: HashMap<String, Arc<MoveCodec>>,
    /// The rules for every record, if the user has named them.
    forced: Option<Arc<MoveCodec>>,
    /// The option with which the user would name those rules, for a message.
    option: &'static str,
}

/// A record that has been replayed, with its rules.
pub struct Placed {
    pub codec: Arc<MoveCodec>,
    pub replay: Replay,
    /// Why these are not the rules that were assumed, if they are not.
    pub note: Option<Fault>,
}

impl<Load: Fn(&str) -> Result<Arc<MoveCodec>>> KnownGames<Load> {
    pub fn new(
        load: Load,
        table: Names,
        names: Vec<String>,
        forced: Option<Arc<MoveCodec>>,
        option: &'static str,
    ) -> Self {
        Self { load, table, names, loaded: HashMap::new(), forced, option }
    }

    /// Replays a record under the first of its assumed games that allows it, or else under a relative of the likeliest.
    ///
    /// An error is its fault under that likeliest game.
    pub fn play(&mut self, record: &Record, numbering: Option<Numbering>) -> Result<Placed, Fault> {
        let at_its_start = |cause: String| Fault { line: record.line, cause: printable(&cause) };
        let mut failures = Vec::new();
        for codec in self.games_to_try(record).map_err(at_its_start)? {
            match replay(record, &codec, numbering) {
                Ok(replay) => return Ok(Placed { codec, replay, note: None }),
                Err(failure) => failures.push((codec, failure)),
            }
        }
        // Of equals `max_by_key` takes the last, and the first is wanted.
        let furthest = failures.iter().rev().max_by_key(|(codec, failure)| failure.progress(codec));
        let (codec, failure) = furthest.ok_or_else(|| at_its_start("it names no game".to_owned()))?;
        let placed = self.under_a_relative(record, numbering, codec, failure).map_err(at_its_start)?;
        placed.ok_or_else(|| failure.fault(codec))
    }

    /// The game that a tag's value or a format's name means. It is never a file.
    pub fn game_called(&self, name: &str) -> Option<&str> {
        self.table.find(name, self.names.iter().map(String::as_str))
    }

    /// The games that are assumed for a record, in order.
    fn games_to_try(&mut self, record: &Record) -> Result<Vec<Arc<MoveCodec>>> {
        if let Some(codec) = &self.forced {
            return Ok(vec![codec.clone()]);
        }
        let unknown = |value| format!("there is no variant `{value}`; {} names the rules to use", self.option);
        let named = match record.tag(&["Variant"]) {
            Some(value) => Some(self.game_called(value).ok_or_else(|| unknown(value))?),
            None => record.hints().find_map(|hint| self.game_called(hint)),
        };
        if let Some(name) = named.map(str::to_owned) {
            let codec = self.codec(&name)?;
            return Ok(vec![self.shuffled_form(record, &codec)?.unwrap_or(codec)]);
        }
        let mut codecs = self.table.usual_games().map(|name| self.codec(name)).collect::<Result<Vec<_>>>()?;
        // A game comes first if the record has a tag for its first side, such as `Red`.
        codecs.order_by_key(|codec| record.tag(&[codec.variant().description().side_name(Side::First)]).is_none());
        Ok(codecs)
    }

    /// The shuffled form of the game `plain`, if the record is really of that.
    ///
    /// pychess names some shuffled games as it does the plain ones, so only the FEN tells them.
    fn shuffled_form(&mut self, record: &Record, plain: &MoveCodec) -> Result<Option<Arc<MoveCodec>>> {
        if !record.tag(&["FEN"]).is_some_and(|fen| is_shuffled_start(plain.variant(), fen)) {
            return Ok(None);
        }
        let relatives = self.relatives(plain)?;
        Ok(relatives.into_iter().find(|codec| codec.variant().description().shuffled_pieces().is_some()))
    }

    /// The record under the first relative that allows it, after its `failure` under the rules that were `assumed`.
    ///
    /// `None` if no relative does, or if none is to be tried: the user has named the rules, or no rule is to blame.
    fn under_a_relative(
        &mut self,
        record: &Record,
        numbering: Option<Numbering>,
        assumed: &MoveCodec,
        failure: &Failure,
    ) -> Result<Option<Placed>> {
        if self.forced.is_some() || !failure.is_illegal() {
            return Ok(None);
        }
        for codec in self.relatives(assumed)? {
            let Ok(replay) = replay(record, &codec, numbering) else { continue };
            let Fault { line, cause } = failure.fault(assumed);
            let [taken, assumed] = [&*codec, assumed].map(|codec| codec.variant().description().name());
            let cause = format!("it is replayed as {taken}, since it is not legal as {assumed}: {cause}");
            return Ok(Some(Placed { codec, replay, note: Some(Fault { line, cause }) }));
        }
        Ok(None)
    }

    fn relatives(&mut self, codec: &MoveCodec) -> Result<Vec<Arc<MoveCodec>>> {
        self.table.relatives(codec.variant().description().name()).map(|name| self.codec(name)).collect()
    }

    /// The game of this name, which is loaded if it has not been yet.
    fn codec(&mut self, name: &str) -> Result<Arc<MoveCodec>> {
        if let Some(codec) = self.loaded.get(name) {
            return Ok(codec.clone());
        }
        let codec = (self.load)(name).map_err(|cause| format!("the rules of {name} cannot be read: {cause}"))?;
        self.loaded.insert(name.to_owned(), codec.clone());
        Ok(codec)
    }
}

/// Whether a FEN has a whole army on its usual squares in another order, and gives its castling rights by files.
fn is_shuffled_start(variant: &Variant, fen: &str) -> bool {
    let Some(castling_rights) = fen.split_whitespace().nth(2) else { return false };
    if !castling_rights.chars().all(|c| c.is_ascii_alphabetic() && !"KQkq".contains(c)) {
        return false;
    }
    let Ok(position) = Position::from_fen(variant.clone(), fen) else { return false };
    let usual = variant.start();
    position.occupied() == usual.occupied() && position.diagram().cells != usual.diagram().cells
}
