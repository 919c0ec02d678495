//! Start positions that one game's setups or shuffle allow, and the other's do not.
//!
//! Such games may play alike from every position, so no line would tell them apart.

use fastrand::Rng;
use qigen_runtime::{Position, Variant};

use super::{SEED, placement};

/// So many random orders of a shuffled game's pieces are tried.
const SHUFFLES: usize = 300;

/// The FEN of a position in which `ours` may begin by some choice and `theirs` may not, or `None` if none is found.
pub(super) fn own_start(ours: &Variant, theirs: &Variant) -> Option<String> {
    let board = |position: Position<Variant>| placement(&position.to_string()).to_owned();
    let orders = random_orders(ours);
    let mut excluded: Vec<String> = starts(theirs, &orders).chain([theirs.start()]).map(board).collect();
    // If the usual starts differ, the start's own entry says so.
    excluded.push(board(ours.start()));
    let mut fens = starts(ours, &orders).map(|start| start.to_string());
    fens.find(|fen| !excluded.iter().any(|board| board == placement(fen)))
}

/// Random orders of the letters of a game's shuffled pieces, not all of which it need allow.
fn random_orders(game: &Variant) -> Vec<String> {
    let Some(usual) = game.description().shuffled_pieces() else { return Vec::new() };
    let mut rng = Rng::with_seed(SEED);
    let mut letters: Vec<char> = usual.chars().collect();
    let mut orders = Vec::new();
    for _ in 0..SHUFFLES {
        qigen_dice::shuffle(&mut rng, &mut letters);
        orders.push(String::from_iter(&letters));
    }
    orders
}

/// The start after each single choice of a setup, and after each of these orders that the game's shuffle allows.
fn starts<'a>(game: &'a Variant, orders: &'a [String]) -> impl Iterator<Item = Position<Variant>> + 'a {
    let setups = game.description().setups();
    let choices = setups.into_iter().flat_map(|(side, names)| names.into_iter().map(move |name| (side, name)));
    let chosen = choices.filter_map(|choice| Position::with_setup(game.clone(), &[choice]).ok());
    chosen.chain(orders.iter().filter_map(|order| Position::with_shuffle(game.clone(), order).ok()))
}
