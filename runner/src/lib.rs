//! The runner: it executes a plan as data, over the kernel that generated code uses.
//!
//! Most files here have a namesake in `qigen-codegen`, which spells out the same operations.
//!
//! It burns fuel. Once that is spent it finds no more moves and plays none, so that any work on it soon ends.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod agenda;
mod decision;
mod expr;
mod generator;
mod legality;
mod play;
mod program;
mod reach;
mod rules;
mod side_part;
mod side_reach;
mod side_set;
mod state;
mod turn;
mod watch;

use std::marker::PhantomData;

use qigen_plan::Plan;
use qigen_plan::widths::{FEW_KINDS, HAS_EVERY_SIZE, fits_small_state};
use qigen_runtime::internal::{Counters, Traits};
use qigen_runtime::{Kind, Side, Variant};

use self::agenda::Agenda;
use self::program::Program;
use self::rules::Shared;
use self::state::{FewCounters, MANY_KINDS, ManyCounters};
use self::watch::Watches;

/// A plan, ready to run on states with sets of `N` words, room for `KINDS` kinds, and counters in a `C`.
struct Runner<const N: usize, const KINDS: usize, C> {
    plan: Plan,
    traits: Traits<N, KINDS>,
    /// By side.
    programs: [Program<N>; 2],
    /// By side.
    watches: [Watches<N>; 2],
    /// By side.
    agendas: [Agenda<N>; 2],
    counters: PhantomData<C>,
}

/// The game that a plan describes. Dropping its last position frees the plan.
pub fn variant(plan: Plan) -> Variant {
    match plan.sizes.words {
        2 if !HAS_EVERY_SIZE => with_small_state::<2>(plan),
        _ if !HAS_EVERY_SIZE => with_large_state::<4>(plan),
        1 => of_width::<1>(plan),
        2 => of_width::<2>(plan),
        3 => of_width::<3>(plan),
        _ => of_width::<4>(plan),
    }
}

/// A state is copied for each move, so most games get a small one. Each size is compiled apart, so there are only two.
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
        let in_hand = std::array::from_fn(|kind| plan.play.in_hand.get(kind).copied().unwrap_or([Kind::new(0); 2]));
        let traits = Traits { grid: plan.description.grid(), board: plan.board.resize(), in_hand };
        let programs = Side::BOTH.map(|side| Program::new(&plan, side));
        let watches = Side::BOTH.map(|side| Watches::new(&plan, side));
        let agendas = Side::BOTH.map(|side| Agenda::new(&plan, side));
        Self { plan, traits, programs, watches, agendas, counters: PhantomData }
    }

    #[inline(always)]
    fn program(&self, side: Side) -> &Program<N> {
        &self.programs[side.index()]
    }

    #[inline(always)]
    fn watches(&self, side: Side) -> &Watches<N> {
        &self.watches[side.index()]
    }

    #[inline(always)]
    fn agenda(&self, side: Side) -> &Agenda<N> {
        &self.agendas[side.index()]
    }
}
