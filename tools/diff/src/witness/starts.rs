//! Start positions that one game's setups allow, and the other's do not.

use fastrand::Rng;
use qigen_runtime::{Position, Variant};

/// So many orders of a shuffled game are tried.
const SHUFFLES: usize = 300;

/// A position in which `ours` may begin by some choice, and `theirs` may not.
pub(super) fn own_start(ours: &Variant, theirs: &Variant) -> Option<String> {
    let board = |position: &Position<Variant>| position.to_string().split([' ', '[']).next().map(str::to_owned);
    let mut rng = Rng::with_seed(1);
    let orders: Vec<String> = ours.description().shuffled_pieces().map_or_else(Vec::new, |usual| {
        let mut letters: Vec<char> = usual.chars().collect();
        let order = || {
            qigen_dice::shuffle(&mut rng, &mut letters);
            String::from_iter(&letters)
        };
        std::iter::repeat_with(order).take(SHUFFLES).collect()
    });
    let allowed: Vec<_> = starts(theirs, &orders).chain([theirs.start()]).map(|start| board(&start)).collect();
    let usual = board(&ours.start());
    starts(ours, &orders)
        .find(|start| board(start) != usual && !allowed.contains(&board(start)))
        .map(|start| start.to_string())
}

/// The start after each single choice of a setup, and after each of some orders of a shuffle.
fn starts<'a>(game: &'a Variant, orders: &'a [String]) -> impl Iterator<Item = Position<Variant>> + 'a {
    let choices = game
        .description()
        .setups()
        .into_iter()
        .flat_map(|(side, names)| names.into_iter().map(move |name| (side, name)));
    let chosen = choices.filter_map(|choice| Position::with_setup(game.clone(), &[choice]).ok());
    chosen.chain(orders.iter().filter_map(|order| Position::with_shuffle(game.clone(), order).ok()))
}
