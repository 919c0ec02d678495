//! `qigen replay`.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use qigen_records::names::Names;
use qigen_records::{Encoding, Fault, Numbering, Record, Records, Replay, Scribe, pgn, printable, replay};
use qigen_runtime::Side;
use serde_json::{Map, Value, json};

use crate::games::Games;
use crate::output::{self, Found};

const NAMES: Names = Names(qigen_variants::NAMES);

/// Check game records move by move: PGN, .wxf, .gib and plain text
///
/// A bad game is reported, and the next is read. The exit status is then 1.
#[derive(clap::Args)]
pub struct Arguments {
    /// Files of one or more games, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Play every game under these rules, whatever its tags say
    #[arg(long)]
    variant: Option<String>,
    /// Such as utf-8, utf-16le, gbk, big5 or cp949. It is detected unless given
    #[arg(long, value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The number of the first rank. Unless given, it is the one with which a game is legal
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    ranks_from: Option<u8>,
    /// Write a line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Write the games in this format
    #[arg(long, value_parser = ["pgn"], conflicts_with = "json")]
    to: Option<String>,
    /// The notation of the moves that --to writes
    #[arg(long, default_value = "san", requires = "to")]
    notation: String,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let label =
        label.to_ascii_lowercase().replace("cp949", "windows-949").replace("cp936", "gbk").replace("cp950", "big5");
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("there is no such encoding")
}

/// The games that records may be of, each loaded when it is first needed.
struct Shelf<'a> {
    games: &'a Games,
    names: Vec<String>,
    /// By a tag's value. Only a value that names a game is kept.
    named: HashMap<String, Rc<Scribe>>,
    /// What to try for a record that names no game, or with `is_forced` for every record.
    usual: Vec<Rc<Scribe>>,
    is_forced: bool,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let mut shelf = Shelf::new(games, arguments.variant.as_deref())?;
    let numbering =
        arguments.ranks_from.map(|first| if first == 0 { Numbering::RanksFromZero } else { Numbering::RanksFromOne });
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut all, mut bad, mut unread) = (0, 0, 0);
    for path in &arguments.files {
        let (file, before) = (printable(&path.to_string_lossy()), all);
        let characters = shelf.usual.iter().flat_map(|scribe| scribe.characters()).collect();
        let records = open(path).map(|input| Records::new(input, arguments.encoding, characters));
        let mut failure = None;
        for record in records.map_err(|error| failure = Some(error)).into_iter().flatten() {
            let Ok(record) = record.map_err(|error| failure = Some(error)) else { break };
            all += 1;
            match shelf
                .play(&record, numbering)
                .and_then(|(scribe, replay)| report(&arguments, &file, &record, &scribe, &replay))
            {
                Ok(text) => writeln!(out, "{text}")?,
                Err(fault) => {
                    bad += 1;
                    refuse(&mut out, arguments.json, &file, &fault)?;
                }
            }
        }
        if let Some(error) = failure {
            unread += 1;
            output::note(format_args!("error: cannot read {file}: {error}"));
        } else if all == before {
            (all, bad) = (all + 1, bad + 1);
            refuse(&mut out, arguments.json, &file, &Fault { line: 1, cause: "this file holds no game".to_owned() })?;
        }
    }
    out.flush()?;
    output::note(format_args!("{} of {} replayed", all - bad, output::counted(all, "game")));
    ensure!(unread == 0, "{} could not be read", output::counted(unread, "file"));
    ensure!(bad == 0, Found::default());
    Ok(())
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

fn refuse(out: &mut impl Write, is_json: bool, file: &str, Fault { line, cause }: &Fault) -> io::Result<()> {
    if is_json {
        return writeln!(out, "{}", json!({ "error": format!("{file}:{line}: {cause}"), "file": file, "line": line }));
    }
    out.flush()?;
    output::note(format_args!("error: {file}:{line}: {cause}"));
    Ok(())
}

fn report(
    arguments: &Arguments,
    file: &str,
    record: &Record,
    scribe: &Scribe,
    replay: &Replay,
) -> Result<String, Fault> {
    replay
        .warnings
        .iter()
        .for_each(|Fault { line, cause }| output::note(format_args!("warning: {file}:{line}: {cause}")));
    if arguments.to.is_some() {
        let notation = scribe.notation(&arguments.notation).map_err(|cause| Fault { line: record.line, cause })?;
        return Ok(pgn::write(record, replay, scribe, notation));
    }
    let (game, outcome, recorded) = (&replay.game, replay.game.outcome(), record.result());
    let (name, position) = (scribe.variant().description().name(), game.position());
    if arguments.json {
        let tags: Map<String, Value> = record.tags.iter().map(|(key, value)| (key.clone(), json!(value))).collect();
        let moves: Vec<String> = game.moves().iter().map(|&mv| position.spell(mv)).collect();
        let line = json!({
            "variant": name,
            "fen": game.position_at(0).map(ToString::to_string),
            "moves": moves,
            "recorded": recorded,
            "outcome": outcome.as_ref().map(super::referee::verdict),
            "file": file,
            "line": record.line,
            "tags": tags,
        });
        return Ok(line.to_string());
    }
    let differs =
        outcome.as_ref().zip(recorded).is_some_and(|(outcome, recorded)| outcome.result().to_string() != recorded);
    let verdict = outcome.map_or("play goes on".to_owned(), |outcome| outcome.to_string());
    let recorded = recorded.map_or("no result recorded".to_owned(), |result| {
        format!("{}recorded as {result}", if differs { "but " } else { "" })
    });
    Ok(format!(
        "{file}:{}: {name}, {}: {verdict}; {recorded}",
        record.line,
        output::counted(game.moves().len(), "move")
    ))
}

impl<'a> Shelf<'a> {
    fn new(games: &'a Games, forced: Option<&str>) -> Result<Self> {
        let usual: Vec<&str> = forced.map_or_else(|| NAMES.usual().collect(), |variant| vec![variant]);
        let scribes: Vec<_> =
            usual.iter().map(|variant| Ok(Rc::new(games.scribe(variant)?.0))).collect::<Result<_>>()?;
        let named = usual.into_iter().map(str::to_owned).zip(scribes.clone()).collect();
        Ok(Self { games, names: games.names(), named, usual: scribes, is_forced: forced.is_some() })
    }

    /// The record under the rules that it names, or else under the first of the usual ones that allow it.
    fn play(&mut self, record: &Record, numbering: Option<Numbering>) -> Result<(Rc<Scribe>, Replay), Fault> {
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
        let Some(name) = NAMES.find(value, self.names.iter().map(String::as_str)) else {
            return variant.map_or(Ok(None), |value| {
                Err(anyhow!("there is no variant `{value}`; --variant names the rules to use"))
            });
        };
        let scribe = match self.named.get(name) {
            Some(scribe) => scribe.clone(),
            None => Rc::new(self.games.scribe(name).context("its rules cannot be read")?.0),
        };
        self.named.insert(name.to_owned(), scribe.clone());
        if self.named.len() < 4 * self.names.len() {
            self.named.insert(value.to_owned(), scribe.clone());
        }
        Ok(Some(scribe))
    }
}
