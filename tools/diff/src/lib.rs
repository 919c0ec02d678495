//! How two variants differ in meaning.
//!
//! `qigen_meaning` turns each game into named entries. [`diff`] then takes three steps:
//!
//! 1. `pairs` matches the two games' entries by name, and keeps those that differ.
//! 2. `witness` searches for a position in which the games play differently.
//! 3. `causes` traces the differing entries back to the statements that the author changed, and `report` words them.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod causes;
mod change;
mod pairs;
mod report;
mod witness;

use std::ops::{Index, IndexMut};

use qigen_interpreter::Interpreter;
use qigen_meaning::Folding;
use qigen_rules_dsl::Model;
use qigen_runtime::Variant;

pub use self::change::Change;
pub use self::witness::{Search, Shows, Wider, Witness};

/// The differences between a game A and a game B.
pub struct Diff {
    /// What differs. It is empty if the rules are the same.
    pub changes: Vec<Change>,
    /// The search for a witness, or `None` if the rules are the same.
    pub search: Option<Search>,
}

/// Compares two games. `variants` gives what plays them fast, and is called only if there is a witness to search for.
pub fn diff(games: [&Interpreter; 2], variants: impl FnOnce() -> [Variant; 2]) -> Diff {
    let models = games.map(Interpreter::model);
    if is_same(models) {
        return Diff { changes: Vec::new(), search: None };
    }
    let mut pairs = pairs::differing_pairs(models, Folding::AsWritten);
    // What reads the same in both games differs only through something else, such as the size of the board.
    if pairs.iter().any(pairs::reads_differently) {
        pairs.retain(pairs::reads_differently);
    }
    let reorderings = pairs::reorderings(models);
    let search = witness::search(games, &variants(), &pairs, &reorderings);
    Diff { changes: causes::changes(models, &pairs, &reorderings), search: Some(search) }
}

/// Whether [`diff`] would find no change.
pub fn is_same(models: [&Model; 2]) -> bool {
    let has_same_entries = |folding| pairs::differing_pairs(models, folding).is_empty();
    // To move an effect between an `on` rule and its hosts is no change, which only folding brings out.
    let has_rules_to_fold = models.iter().any(|model| !model.on_rules.is_empty());
    pairs::reorderings(models).is_empty()
        && (has_same_entries(Folding::AsWritten) || has_rules_to_fold && has_same_entries(Folding::Folded))
}

/// One of the two games. It indexes any array that has a value for A and one for B.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GameId {
    A,
    B,
}

impl GameId {
    const BOTH: [Self; 2] = [Self::A, Self::B];

    fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// What a report calls the game.
    fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }
}

impl<T> Index<GameId> for [T; 2] {
    type Output = T;

    fn index(&self, game: GameId) -> &T {
        &self[game as usize]
    }
}

impl<T> IndexMut<GameId> for [T; 2] {
    fn index_mut(&mut self, game: GameId) -> &mut T {
        &mut self[game as usize]
    }
}
