//! Openings that are varied, roughly even, and the same for the same seed and number.
//!
//! The setup is drawn by lot. So is each move, among those that a shallow search finds nearly as good as the best. That
//! keeps the balance of the start position, whatever it is.

use anyhow::Result;
use qigen_runtime::{Game, Move, Position, Rules, Variant};
use qigen_search::{Limits, Score, Search};
use qigen_sort::Order;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::play::within_move_fuel;
use crate::{Settings, Subject};

/// The search that judges the moves of an opening.
const SHALLOW: Limits = Limits { depth: 2, nodes: 5000, ..Limits::NONE };
/// How much worse than the best an opening move may be, in hundredths of the cheapest piece.
const TOLERANCE: i32 = 30;
/// So many orders of the pieces are tried before a shuffled game is taken to allow none.
const SHUFFLE_ATTEMPTS: u32 = 100_000;

/// The random draws of one game.
///
/// Each is a hash of what it decides, and not the next number of a sequence. So the games with one number open alike in
/// two variants, as far as their rules allow, which makes them easier to compare.
#[derive(Clone, Copy)]
pub(crate) struct Lots {
    pub seed: u64,
    pub game: u32,
}

impl Lots {
    /// A random number, which is the same whenever this game asks the same question.
    pub fn draw(self, question: impl std::fmt::Display) -> u64 {
        xxh3_64_with_seed(format!("{} {question}", self.game).as_bytes(), self.seed)
    }

    /// The legal moves, in an order that is drawn for this ply.
    pub fn shuffled_moves(self, game: &Game<Variant>) -> Vec<Move> {
        let position = game.position();
        let ply = game.moves().len();
        let mut moves = position.legal_moves();
        moves.order_by_cached_key(|&mv| (self.draw(format_args!("{ply} {}", position.spell(mv))), mv));
        moves
    }
}

/// Plays the opening of the game with this number. An error means that the rules are too much work.
pub(crate) fn play_opening(subject: &Subject, settings: Settings, number: u32) -> Result<Game<Variant>> {
    let lots = Lots { seed: settings.seed, game: number };
    let start = draw_start(&subject.variant, lots).unwrap_or_else(|| subject.variant.start());
    let mut game = Game::new(start);
    // The smallest table is enough for so shallow a search.
    let mut search = Search::for_nodes(subject.weights.clone(), 0);
    while game.moves().len() < settings.opening.min(settings.max_plies) && game.outcome().is_none() {
        let chosen = within_move_fuel(subject, SHALLOW.nodes, || draw_move(&mut game, &mut search, lots))?;
        let Some(mv) = chosen else { break };
        game.play_unchecked(mv);
    }
    Ok(game)
}

/// The first move in the lots' order that is nearly as good as the best, or `None` if there is no legal move.
fn draw_move(game: &mut Game<Variant>, search: &mut Search, lots: Lots) -> Option<Move> {
    let best = search.think(game, SHALLOW, |_| true)?;
    let least = match best.score {
        Score::Estimate(score) => Score::Estimate(score - TOLERANCE),
        Score::Win(_) | Score::Loss(_) => best.score,
    };
    let is_sound = |&mv: &Move| {
        if mv == best.best_move() {
            return true;
        }
        let only_this = Limits { among: Some(&[mv]), ..SHALLOW };
        search.think(&mut game.clone(), only_this, |_| true).is_some_and(|thought| thought.score >= least)
    };
    Some(lots.shuffled_moves(game).into_iter().find(is_sound).unwrap_or(best.best_move()))
}

/// A start position with its shuffle, or each side's setup, drawn by lot. `None` if the rules refuse what is drawn.
fn draw_start(variant: &Variant, lots: Lots) -> Option<Position<Variant>> {
    let game = variant.description();
    if game.shuffled_pieces().is_some() {
        return shuffled_start(variant.clone(), lots.draw("shuffle"));
    }
    let mut setups = Vec::new();
    for (side, choices) in game.setups() {
        let lot = |choice: &&str| lots.draw(format_args!("{} {choice}", side.index()));
        if let Some(choice) = choices.into_iter().min_by_key(lot) {
            setups.push((side, choice));
        }
    }
    Position::with_setup(variant.clone(), &setups).ok()
}

/// One of a shuffled game's start positions, each as likely as the next.
///
/// The pieces are put in random orders until the rules allow one. Returns `None` if the game is not shuffled, or if its
/// rules allow next to no order.
pub fn shuffled_start<R: Rules>(rules: R, seed: u64) -> Option<Position<R>> {
    let mut letters: Vec<(usize, char)> = rules.description().shuffled_pieces()?.chars().enumerate().collect();
    (0..SHUFFLE_ATTEMPTS).find_map(|attempt| {
        let lots = Lots { seed, game: attempt };
        // The lot is drawn for the index, since like letters would get the same one and stay together.
        letters.order_by_cached_key(|(index, _)| lots.draw(index));
        let order: String = letters.iter().map(|(_, letter)| letter).collect();
        Position::with_shuffle(rules.clone(), &order).ok()
    })
}
