//! `qigen replay`.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use qigen_records::{Encoding, Fault, Numbering, Record, Records, Replay, Scribe, pgn, printable};
use serde_json::{Map, Value, json};

use crate::games::Games;
use crate::output::{self, Found};
use crate::shelf::Shelf;

pub const EXAMPLES: &[&str] = &["replay games.pgn", "replay match.gib --to pgn --notation san"];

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
    #[arg(long, value_name = "0|1", value_parser = crate::line::ranks_from)]
    ranks_from: Option<Numbering>,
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

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let mut shelf = Shelf::new(games, arguments.variant.as_deref())?;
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
                .play(&record, arguments.ranks_from)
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
    let name = scribe.variant().description().name();
    if arguments.json {
        let tags: Map<String, Value> = record.tags.iter().map(|(key, value)| (key.clone(), json!(value))).collect();
        let line = json!({
            "variant": name,
            "fen": game.position_at(0).map(ToString::to_string),
            "moves": game.spelt_moves(),
            "recorded": recorded,
            "outcome": outcome.as_ref().map(output::verdict),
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
