//! `qigen replay`: plays game records under the rules, and writes for each game a summary, JSON or another format.

use std::fs::File;
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use qigen_records::names::Names;
use qigen_records::write::{kif, pgn};
use qigen_records::{Encoding, Fault, Format, KnownGames, MoveCodec, Numbering, Placed, Record, Records, printable};
use qigen_referee::Verdict;
use serde_json::{Map, Value, json};

use crate::games::Games;
use crate::output::{self, Found};

pub const EXAMPLES: &[&str] =
    &["replay games.pgn", "replay match.xqf --to pgn --notation chinese", "replay game.csa --to kif"];

/// Check game records move by move: PGN, XQF, DhtmlXQ, WXF, GIB, KIF, KI2, CSA, USI and plain text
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
    /// Such as utf-8, utf-16le, gbk, big5, cp949 or shift_jis. It is detected unless given
    #[arg(long, value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The number of the first rank. Unless given, it is the one with which a game is legal
    #[arg(long, value_name = "0|1", value_parser = crate::line::ranks_from)]
    ranks_from: Option<Numbering>,
    /// Write a line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Write the games in this format
    #[arg(long, conflicts_with = "json")]
    to: Option<Target>,
    /// The notation of the moves that `--to pgn` writes [default: san]
    #[arg(long, requires = "to")]
    notation: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    Pgn,
    Kif,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    qigen_records::encoding_called(label).ok_or("there is no such encoding")
}

/// The state of one call. `Load` gives the codec of a game by its name.
struct Replayer<'a, Load> {
    arguments: &'a Arguments,
    known_games: KnownGames<Load>,
    out: BufWriter<StdoutLock<'static>>,
    /// How many games have been met. A file without any counts as one, which is refused.
    games: usize,
    refused_games: usize,
    /// How many files could not be read to their end.
    unread_files: usize,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    ensure!(arguments.to != Some(Target::Kif) || arguments.notation.is_none(), "KIF has a notation of its own");
    let codec_of = |variant: &str| games.load(variant).map(|game| Arc::new(games.codec(&game)));
    let forced = arguments.variant.as_deref().map(codec_of).transpose()?;
    let load = |name: &str| codec_of(name).map_err(|error| format!("{error:#}"));
    let mut replayer = Replayer {
        arguments: &arguments,
        known_games: KnownGames::new(load, Names(games.bundle.record_names), games.names(), forced, "--variant"),
        out: BufWriter::new(io::stdout().lock()),
        games: 0,
        refused_games: 0,
        unread_files: 0,
    };
    for path in &arguments.files {
        replayer.replay_file(path)?;
    }
    replayer.finish()
}

impl<Load: Fn(&str) -> Result<Arc<MoveCodec>, String>> Replayer<'_, Load> {
    /// Replays each game of a file. Only a failure to write is an error here: one to read is reported and counted.
    fn replay_file(&mut self, path: &Path) -> io::Result<()> {
        let file = printable(&path.to_string_lossy());
        let input = match open(path) {
            Ok(input) => input,
            Err(error) => {
                self.note_unread(&file, &error);
                return Ok(());
            }
        };
        let games_before = self.games;
        for record in Records::new(input, self.arguments.encoding) {
            match record {
                Ok(record) => self.replay_game(&file, &record)?,
                Err(error) => {
                    self.note_unread(&file, &error);
                    return Ok(());
                }
            }
        }
        if self.games == games_before {
            self.games += 1;
            self.refuse(&file, &Fault { line: 1, cause: "this file holds no game".to_owned() })?;
        }
        Ok(())
    }

    fn replay_game(&mut self, file: &str, record: &Record) -> io::Result<()> {
        self.games += 1;
        let text = self.known_games.play(record, self.arguments.ranks_from).and_then(|placed| {
            print_remarks(file, &placed);
            self.output_for(file, record, &placed).map_err(|cause| Fault { line: record.line, cause })
        });
        match text {
            Ok(text) => writeln!(self.out, "{text}"),
            Err(fault) => self.refuse(file, &fault),
        }
    }

    /// What is to be written for a game that was legal, or why the wanted format cannot hold it.
    fn output_for(&self, file: &str, record: &Record, placed: &Placed) -> Result<String, String> {
        let Placed { codec, replay, .. } = placed;
        let name = codec.variant().description().name();
        match self.arguments.to {
            Some(Target::Pgn) => {
                let notation = codec.notation(self.arguments.notation.as_deref().unwrap_or("san"))?;
                Ok(pgn::write(record, replay, codec, notation, &self.known_games.table.tag_value(name)))
            }
            Some(Target::Kif) => kif::write(record, replay, codec, |word| {
                // A word that names no game of its own means the one that the format is for.
                let called = |word: &str| self.known_games.game_called(word);
                called(word).or_else(|| called(Format::Kif.name()?)) == Some(name)
            }),
            None if self.arguments.json => Ok(json_line(file, record, placed).to_string()),
            None => Ok(summary(file, record, placed)),
        }
    }

    /// Reports and counts a bad game. As JSON it has its line in the output, like any other game.
    fn refuse(&mut self, file: &str, Fault { line, cause }: &Fault) -> io::Result<()> {
        self.refused_games += 1;
        let error = format!("{file}:{line}: {cause}");
        if self.arguments.json {
            return writeln!(self.out, "{}", json!({ "error": error, "file": file, "line": line }));
        }
        // On a terminal, the error is to stand after the games that came before it.
        self.out.flush()?;
        output::note(format_args!("error: {error}"));
        Ok(())
    }

    fn note_unread(&mut self, file: &str, error: &io::Error) {
        self.unread_files += 1;
        output::note(format_args!("error: cannot read {file}: {error}"));
    }

    /// Prints the totals. A bad game is a finding, but a file that could not be read is a failure of the call.
    fn finish(mut self) -> Result<()> {
        self.out.flush()?;
        let replayed = self.games - self.refused_games;
        output::note(format_args!("{replayed} of {} replayed", output::counted(self.games, "game")));
        ensure!(self.unread_files == 0, "{} could not be read", output::counted(self.unread_files, "file"));
        ensure!(self.refused_games == 0, Found::Printed);
        Ok(())
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Prints a game's note and its warnings.
fn print_remarks(file: &str, placed: &Placed) {
    if let Some(Fault { line, cause }) = &placed.note {
        output::note(format_args!("note: {file}:{line}: {cause}"));
    }
    for Fault { line, cause } in &placed.replay.warnings {
        output::note(format_args!("warning: {file}:{line}: {cause}"));
    }
}

fn json_line(file: &str, record: &Record, Placed { codec, replay, note }: &Placed) -> Value {
    let tags: Map<String, Value> = record.tags.iter().map(|(key, value)| (key.clone(), json!(value))).collect();
    let notes: Vec<&str> = note.iter().chain(&replay.warnings).map(|fault| &*fault.cause).collect();
    json!({
        "variant": codec.variant().description().name(),
        "fen": replay.line.start().to_string(),
        "moves": replay.line.spelt_moves(),
        "recorded": replay.recorded,
        "outcome": replay.line.outcome().as_ref().map(Verdict::of),
        "file": file,
        "line": record.line,
        "tags": tags,
        "notes": notes,
    })
}

/// One line for a game: its length, the result by the rules, and the result that the record gives.
fn summary(file: &str, record: &Record, Placed { codec, replay, .. }: &Placed) -> String {
    let outcome = replay.line.outcome();
    let recorded = match (&replay.recorded, &outcome) {
        (None, _) => "no result recorded".to_owned(),
        // A recorded result is kept in PGN's form, which is also how a result is written.
        (Some(result), Some(outcome)) if outcome.result().to_string() != *result => format!("but recorded as {result}"),
        (Some(result), _) => format!("recorded as {result}"),
    };
    let verdict = outcome.map_or("play goes on".to_owned(), |outcome| outcome.to_string());
    let name = codec.variant().description().name();
    let moves = output::counted(replay.line.length(), "move");
    format!("{file}:{}: {name}, {moves}: {verdict}; {recorded}", record.line)
}
