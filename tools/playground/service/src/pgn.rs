//! Whole games, to and from PGN.

use qigen_records::write::pgn;
use qigen_records::{Fault, MoveCodec, Ply, Record, Replay, first_pgn_record, replay};
use serde::Deserialize;
use serde_json::json;

use crate::line::Line;
use crate::rules::Rules;
use crate::{Answer, Service};

/// A request for a line as PGN.
#[derive(Deserialize)]
pub(crate) struct Writing {
    rules: Rules,
    line: Line,
    notation: String,
}

/// A request for the line in a text of PGN.
#[derive(Deserialize)]
pub(crate) struct Reading {
    rules: Rules,
    record: String,
}

pub(crate) fn write(service: &Service, question: &Writing) -> Answer {
    let loaded = service.load(&question.rules)?;
    let codec = MoveCodec::new(loaded.variant(), loaded.model());
    let replay = Replay::of(&question.line.play(loaded.variant())?);
    let variant = service.record_names.tag_value(&loaded.model().name.text);
    let notation = codec.notation(&question.notation)?;
    Ok(json!({ "record": pgn::write(&Record::default(), &replay, &codec, notation, &variant) }))
}

/// The main line of the first game, which is played under the page's rules whatever it names.
pub(crate) fn read(service: &Service, question: &Reading) -> Answer {
    let loaded = service.load(&question.rules)?;
    let codec = MoveCodec::new(loaded.variant(), loaded.model());
    // The reader for files of any format would bring the tables of every encoding into the static site.
    let record = first_pgn_record(&question.record).ok_or("this text holds no game")?;
    let mismatch = mismatch(service, &record, &loaded.model().name.text);
    let replay = replay(&record, &codec, None).map_err(|failure| {
        let fault = failure.fault(&codec).to_string();
        mismatch.as_ref().map_or(fault.clone(), |mismatch| format!("{fault}; {mismatch}"))
    })?;
    if replay.line.plies().contains(&Ply::Null) {
        return Err("this game has a null move, which the board cannot play".to_owned());
    }
    let notes: Vec<String> = mismatch.into_iter().chain(replay.warnings.iter().map(Fault::to_string)).collect();
    let start = replay.line.start();
    let fen = (*start != codec.variant().start()).then(|| start.to_string());
    Ok(json!({ "line": Line { fen, setup: Vec::new(), moves: replay.line.spelt_moves() }, "notes": notes }))
}

/// A remark, if the record names another game than this one.
fn mismatch(service: &Service, record: &Record, name: &str) -> Option<String> {
    let named = record.tag(&["Variant"])?;
    let is_own = named == service.record_names.tag_value(name)
        || service.record_names.find(named, [name].into_iter()) == Some(name);
    (!is_own).then(|| format!("the record is of {named}, and these are the rules of {name}"))
}
