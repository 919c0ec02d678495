//! `qigen replay`.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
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

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    ensure!(arguments.to != Some(Target::Kif) || arguments.notation.is_none(), "KIF has a notation of its own");
    let codec_of = |variant: &str| games.load(variant).map(|game| Arc::new(games.codec(&game)));
    let forced = arguments.variant.as_deref().map(codec_of).transpose()?;
    let load = |name: &str| codec_of(name).map_err(|error| format!("{error:#}"));
    let mut known_games = KnownGames::new(load, Names(games.bundle.record_names), games.names(), forced, "--variant");
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut all, mut bad, mut unread) = (0, 0, 0);
    for path in &arguments.files {
        let (file, before) = (printable(&path.to_string_lossy()), all);
        let records = open(path).map(|input| Records::new(input, arguments.encoding));
        let mut failure = None;
        for record in records.map_err(|error| failure = Some(error)).into_iter().flatten() {
            let Ok(record) = record.map_err(|error| failure = Some(error)) else { break };
            all += 1;
            let placed = known_games.play(&record, arguments.ranks_from);
            match placed.and_then(|placed| report(&arguments, &known_games, &file, &record, &placed)) {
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

/// Prints a game's notes and warnings, and returns what is to be written for it.
fn report(
    arguments: &Arguments,
    known_games: &KnownGames<impl Fn(&str) -> Result<Arc<MoveCodec>, String>>,
    file: &str,
    record: &Record,
    placed: &Placed,
) -> Result<String, Fault> {
    let Placed { codec, replay, note } = placed;
    note.iter().for_each(|Fault { line, cause }| output::note(format_args!("note: {file}:{line}: {cause}")));
    for Fault { line, cause } in &replay.warnings {
        output::note(format_args!("warning: {file}:{line}: {cause}"));
    }
    let name = codec.variant().description().name();
    let written = match arguments.to {
        Some(Target::Pgn) => codec
            .notation(arguments.notation.as_deref().unwrap_or("san"))
            .map(|notation| pgn::write(record, replay, codec, notation, &known_games.table.written(name))),
        // A word that names no game of its own means the one that the format is for.
        Some(Target::Kif) => kif::write(record, replay, codec, |word| {
            [Some(word), Format::Kif.name()].into_iter().flatten().find_map(|word| known_games.game_called(word))
                == Some(name)
        }),
        None if arguments.json => Ok(json_line(file, record, placed).to_string()),
        None => Ok(summary(file, record, placed)),
    };
    written.map_err(|cause| Fault { line: record.line, cause })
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

fn summary(file: &str, record: &Record, Placed { codec, replay, .. }: &Placed) -> String {
    let (outcome, recorded) = (replay.line.outcome(), replay.recorded.as_deref());
    let differs =
        outcome.as_ref().zip(recorded).is_some_and(|(outcome, recorded)| outcome.result().to_string() != recorded);
    let verdict = outcome.map_or("play goes on".to_owned(), |outcome| outcome.to_string());
    let recorded = recorded.map_or("no result recorded".to_owned(), |result| {
        format!("{}recorded as {result}", if differs { "but " } else { "" })
    });
    let (name, moves) = (codec.variant().description().name(), output::counted(replay.line.length(), "move"));
    format!("{file}:{}: {name}, {moves}: {verdict}; {recorded}", record.line)
}
