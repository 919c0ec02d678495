//! The engine's move.
//!
//! WebAssembly has no thread that could stop a search in time. So the search is run several times, each with as many
//! nodes as the last one's speed says will fit. Each run begins with what the earlier ones left in the table.

use std::sync::Arc;
use std::time::Duration;

use qigen_search::{Limits, Search, Weights};
use serde::Deserialize;
use serde_json::json;

use crate::line::Line;
use crate::rules::Rules;
use crate::{Answer, Service};

/// The longest that the engine thinks, which is well within a long job's patience.
const MAX_MILLISECONDS: u64 = 10_000;
const TABLE_BYTES: usize = 16 << 20;
/// The nodes of the first run, which are few enough for the slowest rules.
const FIRST_NODES: u64 = 200;
/// What is added to each run's time, since a browser's clock is coarse and may show none at all.
const CLOCK_GRAIN: Duration = Duration::from_millis(1);
/// A short run tells the speed only roughly, so the next is at most so many times as long.
const MAX_GROWTH: f64 = 16.0;

#[derive(Deserialize)]
pub(crate) struct Question {
    rules: Rules,
    line: Line,
    /// How long the engine may think.
    milliseconds: u64,
    /// A limit in plies, for a weaker opponent.
    depth: Option<usize>,
}

pub(crate) fn answer(service: &Service, question: &Question) -> Answer {
    let rules = service.load(&question.rules)?;
    let mut game = question.line.play(rules.variant())?;
    let mut search = Search::new(Arc::new(Weights::new(rules.model())), TABLE_BYTES);
    let deadline = service.now() + Duration::from_millis(question.milliseconds.min(MAX_MILLISECONDS));
    let depth = question.depth.unwrap_or(Limits::NONE.depth);
    let mut nodes = FIRST_NODES;
    loop {
        let started = service.now();
        let limits = Limits { depth, finishes_first_depth: true, ..Limits::nodes(nodes) };
        let thought = search.think(&mut game, limits, |_| service.now() < deadline).ok_or("there is no legal move")?;
        let ended = service.now();
        // How many more runs of that length would fit before the deadline.
        let growth = deadline.saturating_sub(ended).div_duration_f64(ended - started + CLOCK_GRAIN);
        // A run that ends with nodes to spare has reached its depth, or the end of the game.
        let is_settled = thought.nodes < nodes;
        if is_settled || growth < 1.0 {
            let best = thought.line[0];
            return Ok(json!({ "move": game.position().spell(best) }));
        }
        nodes = (thought.nodes as f64 * growth.min(MAX_GROWTH)) as u64;
    }
}
