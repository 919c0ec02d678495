//! One game of a playtest.

use anyhow::{Context, Result};
use qigen_runtime::internal::within;
use qigen_runtime::{Game, GameResult, Move, Side, Variant};
use qigen_search::{Limits, Search};

use crate::opening::open;
use crate::record::Verdict;
use crate::usage::Usage;
use crate::{Record, Settings, Subject};

/// The most work that choosing one move may take: some seconds, and a millisecond or so more for each node.
const MOVE_STEPS: u64 = 2_000_000_000;
const NODE_STEPS: u64 = 300_000;

/// Plays the game with this number. `variant` is the subject's place in the run.
pub fn play(subject: &Subject, variant: usize, settings: Settings, number: u32) -> Result<Record> {
    let mut game = open(subject, settings, number)?;
    let mut players = Side::BOTH.map(|_| Search::for_nodes(subject.weights.clone(), settings.nodes));
    let result = finish(&mut game, settings.max_plies, |game| {
        let player = &mut players[game.position().turn().index()];
        let thought = bounded(subject, settings.nodes, || player.think(game, Limits::nodes(settings.nodes), |_| true))?;
        anyhow::Ok(thought.map(|thought| thought.line[0]))
    })?;
    let Usage { available, played, refused } = Usage::of(subject, &game);
    Ok(Record {
        variant,
        game: number,
        result,
        ending: game.outcome().map(|outcome| outcome.reason().to_owned()),
        fen: game.position_at(0).filter(|&first| *first != subject.variant.start()).map(ToString::to_string),
        moves: game.spelt_moves().join(" "),
        available,
        played,
        refused,
    })
}

/// Chooses one move by searching so many nodes, unless the rules make that far more work than it usually is.
pub(crate) fn bounded<T>(subject: &Subject, nodes: u64, choose: impl FnOnce() -> T) -> Result<T> {
    let steps = MOVE_STEPS.saturating_add(NODE_STEPS.saturating_mul(nodes));
    within(steps, choose).with_context(|| {
        format!(
            "{} is too much work to play; a `legal(…)` in an `end` or a `forbid` multiplies the work of every position",
            subject.variant.description().name()
        )
    })
}

/// Plays on until an `end` or a claim holds, no move is left, or the game is too long.
pub(crate) fn finish<E>(
    game: &mut Game<Variant>,
    max_plies: usize,
    mut choose: impl FnMut(&mut Game<Variant>) -> Result<Option<Move>, E>,
) -> Result<Verdict, E> {
    loop {
        match game.outcome().map(|outcome| outcome.result()) {
            Some(GameResult::Win(Side::First)) => return Ok(Verdict::First),
            Some(GameResult::Win(Side::Second)) => return Ok(Verdict::Second),
            Some(GameResult::Draw) => return Ok(Verdict::Draw),
            // A split point counts for the side that gets more of it.
            Some(split @ GameResult::Split { .. }) if split.score(Side::First) > Some(0.5) => {
                return Ok(Verdict::First);
            }
            Some(GameResult::Split { .. }) => return Ok(Verdict::Second),
            Some(_) => return Ok(Verdict::Undecided),
            None if game.moves().len() >= max_plies => return Ok(Verdict::CutOff),
            None => {}
        }
        let Some(mv) = choose(game)? else { return Ok(Verdict::Undecided) };
        game.play_unchecked(mv);
    }
}
