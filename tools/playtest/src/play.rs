//! One game of a playtest.

use anyhow::{Context, Result};
use qigen_runtime::internal::within;
use qigen_runtime::{Game, GameResult, Move, Side, Variant};
use qigen_search::{Limits, Search};

use crate::opening::play_opening;
use crate::record::Verdict;
use crate::usage::Usage;
use crate::{Record, Settings, Subject};

/// The most steps of work that choosing one move may take: some seconds' worth, and a millisecond's or so for each
/// node.
const STEPS_PER_MOVE: u64 = 2_000_000_000;
const STEPS_PER_NODE: u64 = 300_000;

/// Plays the game with this number. `variant` is the subject's index among those of the run.
///
/// An error means that the rules are too much work to play.
pub fn play(subject: &Subject, variant: usize, settings: Settings, number: u32) -> Result<Record> {
    let mut game = play_opening(subject, settings, number)?;
    // Each side has a search of its own, so that neither profits from the other's table.
    let mut players = Side::BOTH.map(|_| Search::for_nodes(subject.weights.clone(), settings.nodes));
    let result = play_to_end(&mut game, settings.max_plies, |game| {
        let player = &mut players[game.position().turn().index()];
        let thought =
            within_move_fuel(subject, settings.nodes, || player.think(game, Limits::nodes(settings.nodes), |_| true))?;
        Ok(thought.map(|thought| thought.best_move()))
    })?;
    let Usage { available, played, refused } = Usage::of(subject, &game);
    let unusual_start = game.position_at(0).filter(|&first| *first != subject.variant.start());
    Ok(Record {
        variant,
        game: number,
        result,
        ending: game.outcome().map(|outcome| outcome.reason().to_owned()),
        fen: unusual_start.map(ToString::to_string),
        moves: game.spelt_moves().join(" "),
        available,
        played,
        refused,
    })
}

/// Runs `choose`, which searches so many nodes for one move. It fails if the rules make that far more work than usual.
pub(crate) fn within_move_fuel<T>(subject: &Subject, nodes: u64, choose: impl FnOnce() -> T) -> Result<T> {
    let steps = STEPS_PER_MOVE.saturating_add(STEPS_PER_NODE.saturating_mul(nodes));
    within(steps, choose).with_context(|| {
        format!(
            "{} is too much work to play; a `legal(…)` in an `end` or a `forbid` multiplies the work of every position",
            subject.variant.description().name()
        )
    })
}

/// Plays the moves that `choose` gives until an `end` or a claim holds, it gives none, or the game is too long.
pub(crate) fn play_to_end(
    game: &mut Game<Variant>,
    max_plies: usize,
    mut choose: impl FnMut(&mut Game<Variant>) -> Result<Option<Move>>,
) -> Result<Verdict> {
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(verdict(outcome.result()));
        }
        if game.moves().len() >= max_plies {
            return Ok(Verdict::CutOff);
        }
        let Some(mv) = choose(game)? else { return Ok(Verdict::Undecided) };
        game.play_unchecked(mv);
    }
}

fn verdict(result: GameResult) -> Verdict {
    match result {
        GameResult::Win(Side::First) => Verdict::First,
        GameResult::Win(Side::Second) => Verdict::Second,
        GameResult::Draw => Verdict::Draw,
        // A split point counts for the side that gets more of it.
        GameResult::Split { .. } if result.score(Side::First) > Some(0.5) => Verdict::First,
        GameResult::Split { .. } => Verdict::Second,
        // The game goes to the arbiter. The enum is not exhaustive.
        _ => Verdict::Undecided,
    }
}
