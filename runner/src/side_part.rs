//! A part of a movement, laid out for one side, for the moves that are listed in every position.

use qigen_plan::{Landing, Part, Plan};
use qigen_runtime::internal::{Counters, Cpu, burn};
use qigen_runtime::{Bits, Side, Square};

use crate::Runner;
use crate::decision::Decision;
use crate::expr::Scope;
use crate::reach::{Ground, TEST_STEPS};
use crate::side_reach::SideReach;
use crate::side_set::SideSet;
use crate::state::State;

/// See [`Part`]. `planned_targets` reads the same fields from the plan itself, and must agree with `targets`.
pub struct SidePart<const N: usize> {
    /// The squares from which it has routes, or more.
    origins: Bits<N>,
    guard: Decision<N>,
    reach: SideReach,
    landing: Landing,
    mask: Option<SideSet<N>>,
    filter: Option<Decision<N>>,
}

impl<const N: usize> SidePart<N> {
    pub fn all(parts: &[Part], plan: &Plan, side: Side) -> Vec<Self> {
        parts.iter().map(|part| Self::new(part, plan, side)).collect()
    }

    fn new(part: &Part, plan: &Plan, side: Side) -> Self {
        let guard = part.guard.as_ref();
        let origins = guard.and_then(|guard| guard.origins.as_ref());
        Self {
            origins: origins.map_or(Bits::ALL, |origins| origins[side.index()].resize()),
            guard: Decision::or_always(guard.map(|guard| &guard.test), true, plan, side),
            reach: SideReach::new(&part.reach, side),
            landing: part.landing,
            mask: part.mask.as_ref().map(|mask| SideSet::new(mask, plan, side)),
            filter: part.filter.as_ref().map(|filter| Decision::new(filter, plan, side)),
        }
    }
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// The targets of the piece on `origin`.
    #[inline(always)]
    pub fn targets(
        &self,
        cpu: impl Cpu,
        parts: &[SidePart<N>],
        p: &State<N, KINDS, C>,
        ground: &Ground<N>,
        origin: Square,
    ) -> Bits<N> {
        let (scope, mut all) = (Scope { origin, ..Scope::of(ground.side) }, Bits::EMPTY);
        for part in parts {
            if !part.origins.contains(origin) || !self.decide(&part.guard, p, scope) {
                continue;
            }
            let reached = self.side_reach(cpu, &part.reach, p, origin, ground.occupied);
            let mut targets = reached & ground.landing(part.landing);
            if let Some(mask) = &part.mask
                && !targets.is_empty()
            {
                targets &= self.squares(mask, p, scope);
            }
            all |= match &part.filter {
                Some(filter) => self.filtered(targets, filter, p, scope),
                None => targets,
            };
        }
        all
    }

    #[inline(never)]
    fn filtered(&self, targets: Bits<N>, filter: &Decision<N>, p: &State<N, KINDS, C>, scope: Scope) -> Bits<N> {
        targets.filter(|target| burn(TEST_STEPS) && self.decide(filter, p, Scope { target, ..scope }))
    }
}
