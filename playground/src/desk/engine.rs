//! The engine's move.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use qigen_search::{Limits, Search, Weights};
use serde::Deserialize;
use serde_json::json;

use super::line::Line;
use super::{Answer, Desk};

const MAX_MILLISECONDS: u64 = 10_000;
const TABLE_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
pub(super) struct Question {
    text: String,
    line: Line,
    milliseconds: u64,
    depth: Option<usize>,
}

pub(super) fn answer(desk: &Desk, question: &Question) -> Answer {
    let rules = desk.load(&desk.source(&question.text))?;
    let mut game = question.line.play(rules.variant())?;
    let mut search = Search::new(Arc::new(Weights::new(rules.model())), TABLE_BYTES);
    let (stop, time) =
        (Arc::new(AtomicBool::new(false)), Duration::from_millis(question.milliseconds.min(MAX_MILLISECONDS)));
    let alarm = stop.clone();
    thread::spawn(move || {
        thread::sleep(time);
        alarm.store(true, Ordering::Relaxed);
    });
    let limits = Limits { depth: question.depth.unwrap_or(Limits::NONE.depth), stop: Some(&stop), ..Limits::NONE };
    let thought = search.think(&mut game, limits, |_| true).ok_or("there is no legal move")?;
    Ok(json!({ "move": game.position().spell(thought.line[0]) }))
}
