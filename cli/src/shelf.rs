//! Which rules a game record is played under.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use qigen_records::names::Names;
use qigen_records::{Fault, Numbering, Record, Replay, Scribe, printable, replay};
use qigen_runtime::Side;

use crate::games::Games;
use crate::output;

/// The games that records may be of, each loaded when it is first needed.
pub struct Shelf<'a> {
    games: &'a Games,
    names: Vec<String>,
    /// By a tag's value. Only a value that names a game is kept.
    named: HashMap<String, Rc<Scribe>>,
    /// What to try for a record that names no game, or with `is_forced` for every record.
    pub usual: Vec<Rc<Scribe>>,
    is_forced: bool,
}

impl<'a> Shelf<'a> {
    pub fn new(games: &'a Games, forced: Option<&str>) -> Result<Self> {
        let usual: Vec<&str> =
            forced.map_or_else(|| Names(games.bundle.record_names).usual().collect(), |variant| vec![variant]);
        let scribes: Vec<_> =
            usual.iter().map(|variant| Ok(Rc::new(games.scribe(&games.load(variant)?)))).collect::<Result<_>>()?;
        let named = usual.into_iter().map(str::to_owned).zip(scribes.clone()).collect();
        Ok(Self { games, names: games.names(), named, usual: scribes, is_forced: forced.is_some() })
    }

    /// The record under the rules that it names, or else under the first of the usual ones that allow it.
    pub fn play(&mut self, record: &Record, numbering: Option<Numbering>) -> Result<(Rc<Scribe>, Replay), Fault> {
        let named = self
            .named(record)
            .map_err(|error| Fault { line: record.line, cause: printable(&output::one_line(&error)) })?;
        let mut scribes = named.map_or_else(|| self.usual.clone(), |scribe| vec![scribe]);
        // A tag such as `Red` names a side.
        scribes.sort_by_key(|scribe| record.tag(&[scribe.variant().description().side_name(Side::First)]).is_none());
        let mut failures = Vec::new();
        for scribe in scribes {
            match replay(record, &scribe, numbering) {
                Ok(replay) => return Ok((scribe, replay)),
                Err(failure) => failures.push((scribe, failure)),
            }
        }
        let furthest = failures.iter().rev().max_by_key(|(scribe, failure)| failure.progress(scribe));
        Err(furthest.map_or(Fault { line: record.line, cause: "it names no game".to_owned() }, |(scribe, failure)| {
            failure.fault(scribe)
        }))
    }

    /// A tag names a game, and never a file.
    fn named(&mut self, record: &Record) -> Result<Option<Rc<Scribe>>> {
        let variant = record.tag(&["Variant"]);
        let Some(value) = variant.or(record.tag(&["Game"])).filter(|_| !self.is_forced) else { return Ok(None) };
        if let Some(scribe) = self.named.get(value) {
            return Ok(Some(scribe.clone()));
        }
        let Some(name) = Names(self.games.bundle.record_names).find(value, self.names.iter().map(String::as_str))
        else {
            return variant.map_or(Ok(None), |value| {
                Err(anyhow!("there is no variant `{value}`; --variant names the rules to use"))
            });
        };
        let scribe = match self.named.get(name) {
            Some(scribe) => scribe.clone(),
            None => Rc::new(self.games.scribe(&self.games.load(name).context("its rules cannot be read")?)),
        };
        self.named.insert(name.to_owned(), scribe.clone());
        if self.named.len() < 4 * self.names.len() {
            self.named.insert(value.to_owned(), scribe.clone());
        }
        Ok(Some(scribe))
    }
}
