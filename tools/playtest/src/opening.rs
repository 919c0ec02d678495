//! Openings that are varied, roughly even, and the same for the same seed and number.
//!
//! The setup is drawn by lot. So is each move, among those that a shallow search finds nearly as good as the best. That
//! keeps the balance of the start position, whatever it is.

use anyhow::Result;
use qigen_runtime::{Game, Move, Position, Rules, Side, Variant};
use qigen_search::{Limits, Score, Search};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::play::bounded;
use crate::{Settings, Subject};

const SHALLOW: Limits = Limits { depth: 2, nodes: 5000, ..Limits::NONE };
/// How much worse than the best an opening move may be, in hundredths of the cheapest piece.
const TOLERANCE: i32 = 30;
const SHUFFLE_ATTEMPTS: u32 = 100_000;

/// The lots of one game. Each is a hash of what it decides, so that like games of two variants open alike.
#[derive(Clone, Copy)]
pub(crate) struct Lots {
    pub seed: u64,
    pub game: u32,
}

impl Lots {
    pub fn draw(self, question: impl std::fmt::Display) -> u64 {
        xxh3_64_with_seed(format!("{} {question}", self.game).as_bytes(), self.seed)
    }

    /// The legal moves, in an order that is drawn for this ply.
    pub fn order(self, game: &Game<Variant>) -> Vec<Move> {
        let (position, ply) = (game.position(), game.moves().len());
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| (self.draw(format_args!("{ply} {}", position.spell(mv))), mv));
        moves
    }
}

pub(crate) fn open(subject: &Subject, settings: Settings, number: u32) -> Result<Game<Variant>> {
    let lots = Lots { seed: settings.seed, game: number };
    let mut game = Game::new(setup(&subject.variant, lots).unwrap_or_else(|| subject.variant.start()));
    let mut search = Search::for_nodes(subject.weights.clone(), 0);
    while game.moves().len() < settings.opening.min(settings.max_plies) && game.outcome().is_none() {
        let chosen = bounded(subject, SHALLOW.nodes, || draw_move(&mut game, &mut search, lots))?;
        let Some(mv) = chosen else { break };
        game.play_unchecked(mv);
    }
    Ok(game)
}

/// The first move in the lots' order that is nearly as good as the best.
fn draw_move(game: &mut Game<Variant>, search: &mut Search, lots: Lots) -> Option<Move> {
    let best = search.think(game, SHALLOW, |_| true)?;
    let least = if let Score::Estimate(score) = best.score { Score::Estimate(score - TOLERANCE) } else { best.score };
    let is_sound = |&mv: &Move| {
        let limits = Limits { among: Some(&[mv]), ..SHALLOW };
        mv == best.line[0] || search.think(&mut game.clone(), limits, |_| true).is_some_and(|own| own.score >= least)
    };
    Some(lots.order(game).into_iter().find(is_sound).unwrap_or(best.line[0]))
}

fn setup(variant: &Variant, lots: Lots) -> Option<Position<Variant>> {
    let game = variant.description();
    if game.shuffled_pieces().is_some() {
        return shuffled(variant.clone(), lots.draw("shuffle"));
    }
    let choose = |(side, choices): (Side, Vec<_>)| {
        Some((side, choices.into_iter().min_by_key(|choice| lots.draw(format_args!("{} {choice}", side.index())))?))
    };
    Position::with_setup(variant.clone(), &game.setups().into_iter().filter_map(choose).collect::<Vec<_>>()).ok()
}

/// One of a shuffled game's start positions, each as likely as the next, unless the rules allow next to none.
pub fn shuffled<R: Rules>(rules: R, seed: u64) -> Option<Position<R>> {
    let mut letters: Vec<(usize, char)> = rules.description().shuffled_pieces()?.chars().enumerate().collect();
    (0..SHUFFLE_ATTEMPTS).find_map(|game| {
        letters.sort_by_cached_key(|(index, _)| Lots { seed, game }.draw(index));
        Position::with_shuffle(rules.clone(), &letters.iter().map(|(_, letter)| letter).collect::<String>()).ok()
    })
}
