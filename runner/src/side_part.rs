//! A part of a movement, laid out for one side, for the moves that are listed in every position.

use qigen_plan::{Landing, Part, Plan};
use qigen_runtime::internal::{Counters, Cpu, burn};
use qigen_runtime::{Bits, Side, Square};

use crate::Runner;
use crate::decision::Decision;
use crate::expr::Scope;
use crate::reach::{Occupancy, TEST_FUEL};
use crate::side_reach::SideReach;
use crate::side_set::SideSet;
use crate::state::State;

/// A [`Part`], laid out for one side.
///
/// [`Runner::planned_targets`] reads the same fields from the plan itself, and must agree with [`Runner::targets`].
pub struct SidePart<const N: usize> {
    /// At least the squares from which the part has routes. A piece elsewhere is spared the guard.
    origins: Bits<N>,
    guard: Decision<N>,
    reach: SideReach,
    landing: Landing,
    mask: Option<SideSet<N>>,
    filter: Option<Decision<N>>,
}

impl<const N: usize> SidePart<N> {
    /// Lays out each part of a movement.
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
        occupancy: &Occupancy<N>,
        origin: Square,
    ) -> Bits<N> {
        let scope = Scope { origin, ..Scope::of(occupancy.side) };
        let mut all = Bits::EMPTY;
        for part in parts {
            if !part.origins.contains(origin) || !self.decide(&part.guard, p, scope) {
                continue;
            }
            let reached = self.side_reach(cpu, &part.reach, p, origin, occupancy.occupied);
            let mut targets = reached & occupancy.landing(part.landing);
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

    /// The targets that pass the filter. Few parts have one, so this stays out of the generator's loops.
    #[inline(never)]
    fn filtered(&self, targets: Bits<N>, filter: &Decision<N>, p: &State<N, KINDS, C>, scope: Scope) -> Bits<N> {
        targets.filter(|target| burn(TEST_FUEL) && self.decide(filter, p, Scope { target, ..scope }))
    }
}
