//! The plan of a game: all that is decided about how it is played, in a small closed set of operations.
//!
//! `qigen-codegen` spells a plan out as Rust, and `qigen-runner` runs it as data. Neither reads the model, so a
//! mechanism that needs no new operation is written only in the interpreter and in `planner/`.
//!
//! An operation is read for a side, which [`Who::Own`](qigen_runtime::internal::Who::Own) means, and some are read for
//! a move's origin and target too.
//!
//! | Module | Its operations |
//! |---|---|
//! | `expr` | Ask something of a position: sets of squares, tests and numbers |
//! | `generator` | List a side's first actions |
//! | `legality` | Find attacks, checks and broken prohibitions |
//! | `play` | Change a position |
//! | `turn` | Make whole turns of the first actions |
//!
//! `planner/` makes a plan from a model, and `summary/` writes one as text.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod expr;
mod generator;
mod legality;
mod named;
mod planner;
mod play;
mod summary;
mod tables;
mod turn;
pub mod widths;

pub use expr::{End, Number, Pieces, Profile, Routine, Set, Test};
pub use generator::{
    CheckSquares, Generator, Group, Guard, Landing, Manner, Member, Method, Movement, Part, Population, Reach, Shift,
    Validation, Writing,
};
pub use legality::{
    Approach, Attack, Danger, DistantAttack, Legality, Prohibition, Royalty, SCREEN_CLASSES, UnmaskedAttackers,
};
pub use named::Named;
pub use play::{Action, After, Change, DeferredRule, Landings, Memory, Play, RememberedTest, RuleMoves, Travel};
pub use qigen_rules_dsl::ast::Comparison;
pub use qigen_rules_dsl::model::ActionId;
pub use qigen_rules_dsl::model::KindSet;
use qigen_runtime::internal::Coding;
use qigen_runtime::{Description, SquareSet};
pub use tables::{Fans, Indices, Links, Lookup, Sets, Table, Walk, Zone};
pub use turn::{Addition, Compulsion, SecondAction, Turn};

/// A value for each side, by the side's index.
pub type Sided<T> = [T; 2];

/// One game's plan. `Display` gives it as text, for review.
#[derive(Debug)]
pub struct Plan {
    /// What the runtime knows of the game: its names, its notation and its endings.
    pub description: Description,
    pub sizes: Sizes,
    /// The squares that exist, which may be fewer than the grid's.
    pub board: SquareSet,
    /// How an action and a second action are packed into a move.
    pub coding: Coding,
    /// All that a move can do, by [`ActionId`].
    pub actions: Vec<Action>,
    pub generator: Generator,
    pub legality: Legality,
    pub play: Play,
    pub turn: Turn,
    /// The conditions that the description refers to by index.
    pub probe_tests: Vec<Test>,
    /// The zones that the description refers to by index.
    pub probe_sets: Vec<Set>,
}

/// How much a game needs of each thing that a back end sets room aside for.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    /// The words in a set of squares: from 1 to 4.
    pub words: usize,
    pub kinds: usize,
    /// One more than the last sort of mark that the game uses.
    pub marks: usize,
    /// The marks and neutral kinds that need a set of their own, beyond one for each sort.
    pub tags: usize,
    /// The counters that each side has.
    pub counters: usize,
    pub shared_counters: usize,
    /// The different `over` clauses that the masks tell apart.
    pub screen_classes: usize,
    /// A bound on the first actions of any position, for which a list of moves has room.
    pub moves: usize,
    /// The bytes of all the plan's tables.
    pub table_bytes: usize,
}

impl Plan {
    #[inline]
    pub fn action(&self, id: ActionId) -> &Action {
        &self.actions[id.index()]
    }

    /// Each action with its index.
    pub fn each_action(&self) -> impl Iterator<Item = (ActionId, &Action)> {
        (0..).map(ActionId).zip(&self.actions)
    }
}
