//! The runner: it executes a plan as data, over the kernel that generated code uses.
//!
//! `expr`, `generator`, `legality`, `play`, `reach` and `turn` each have a namesake in `qigen-codegen`, which spells
//! out the same operations as Rust. Throughout, `p` is the state of a position.
//!
//! # Speed
//!
//! For generated code, rustc picks each side's tables and folds the constant tests. The runner does that work itself,
//! once, when it loads a plan: `decision`, `attacker_index` and the `side_*` modules *lay out* the plan's trees as flat
//! lists for one side. What is seldom asked for is read from the plan as it stands.
//!
//! Three habits serve speed too. Measure before you change one.
//!
//! - Only code that is inlined into [`Cpu::call`](qigen_runtime::internal::Cpu::call) may use the processor's special
//!   instructions. So the generator's helpers and closures are `#[inline(always)]`, and plain loops stand in for
//!   iterator adapters, which might not be inlined.
//! - Rare work is `#[inline(never)]`, which keeps the hot loops short. Where a function has both forms, the name of the
//!   one that is not inlined ends in `_apart`.
//! - An enum that a hot loop matches on is `#[repr(u8)]`. Its tag is then a plain byte, and need not be decoded from
//!   the spare values of a field.
//!
//! # Fuel
//!
//! A rule file can ask for any amount of work, so the runner counts its steps with `burn`. Once that *fuel* is spent it
//! finds no more moves and plays none, so that any work on it soon ends.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod attacker_index;
mod decision;
mod expr;
mod generator;
mod legality;
mod play;
mod reach;
mod rules;
mod side_conditions;
mod side_generator;
mod side_part;
mod side_reach;
mod side_set;
mod state;
mod turn;

use std::marker::PhantomData;

use qigen_plan::Plan;
use qigen_plan::widths::{FEW_KINDS, HAS_EVERY_SIZE, fits_small_state};
use qigen_runtime::internal::{Counters, Traits};
use qigen_runtime::{Kind, Side, Variant};

use self::attacker_index::SideAttacks;
use self::rules::Shared;
use self::side_conditions::SideConditions;
use self::side_generator::SideGenerator;
use self::state::{FewCounters, MANY_KINDS, ManyCounters};

/// A plan, ready to run on states with sets of `N` words, room for `KINDS` kinds, and counters in a `C`.
struct Runner<const N: usize, const KINDS: usize, C> {
    plan: Plan,
    /// What the kernel needs to know of the game to move a piece.
    traits: Traits<N, KINDS>,
    // The plan's busiest parts, laid out for each side.
    generators: [SideGenerator<N>; 2],
    side_attacks: [SideAttacks<N>; 2],
    conditions: [SideConditions<N>; 2],
    counters: PhantomData<C>,
}

/// The game that a plan describes. Dropping its last position frees the plan.
pub fn variant(plan: Plan) -> Variant {
    // Each size is another copy of the runner. A build that must be small has only two, and the larger holds any game.
    match plan.sizes.words {
        2 if !HAS_EVERY_SIZE => with_small_state::<2>(plan),
        _ if !HAS_EVERY_SIZE => with_large_state::<4>(plan),
        1 => of_width::<1>(plan),
        2 => of_width::<2>(plan),
        // On a wide board the copying is a small part of the work. A small state would gain a twentieth, and these two
        // copies of the runner would take a third of its time to build.
        3 => with_large_state::<3>(plan),
        _ => with_large_state::<4>(plan),
    }
}

/// The game with sets of `N` words, and the smaller of the two states if that holds it.
///
/// A state is copied for each move, so a small one is quicker. Each size is compiled apart, so there are only two.
fn of_width<const N: usize>(plan: Plan) -> Variant {
    if fits_small_state(&plan.description) { with_small_state::<N>(plan) } else { with_large_state::<N>(plan) }
}

fn with_small_state<const N: usize>(plan: Plan) -> Variant {
    Variant::new(Shared::new(Runner::<N, FEW_KINDS, FewCounters>::new(plan)))
}

fn with_large_state<const N: usize>(plan: Plan) -> Variant {
    Variant::new(Shared::new(Runner::<N, MANY_KINDS, ManyCounters>::new(plan)))
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    fn new(plan: Plan) -> Self {
        // The array has room for more kinds than the game has. Its spare entries are never read.
        let in_hand = std::array::from_fn(|kind| plan.play.in_hand.get(kind).copied().unwrap_or([Kind::new(0); 2]));
        let traits = Traits { grid: plan.description.grid(), board: plan.board.resize(), in_hand };
        let generators = Side::BOTH.map(|side| SideGenerator::new(&plan, side));
        let side_attacks = Side::BOTH.map(|side| SideAttacks::new(&plan, side));
        let conditions = Side::BOTH.map(|side| SideConditions::new(&plan, side));
        Self { plan, traits, generators, side_attacks, conditions, counters: PhantomData }
    }

    #[inline(always)]
    fn generator(&self, side: Side) -> &SideGenerator<N> {
        &self.generators[side.index()]
    }

    #[inline(always)]
    fn side_attacks(&self, side: Side) -> &SideAttacks<N> {
        &self.side_attacks[side.index()]
    }

    #[inline(always)]
    fn conditions(&self, side: Side) -> &SideConditions<N> {
        &self.conditions[side.index()]
    }
}
