//! The squares that a piece's routes reach, laid out for one side.
//!
//! A leaper needs one table, and most sliders need one look-up or two. Those cases hold the side's own tables, and so
//! are read with no loop and no choice of a side.

use qigen_plan::{Lookup, Reach, Table};
use qigen_runtime::internal::{Counters, Cpu};
use qigen_runtime::{Bits, Side, Square};

use crate::Runner;
use crate::state::State;

/// A [`Reach`], with the side's own tables at hand for the usual ones.
#[repr(u8)]
pub enum SideReach {
    Leap(Table),
    Lookup(Lookup),
    Lookups([Lookup; 2]),
    /// A rarer reach, which is read from the plan for this side.
    Other(Reach, Side),
}

impl SideReach {
    pub fn new(reach: &Reach, side: Side) -> Self {
        let index = side.index();
        match reach {
            Reach::Leap(table) => Self::Leap(table[index].clone()),
            // One or two look-ups are held in place. More would need a list, and are read from the plan.
            Reach::Lookups(all) if all.len() == 1 => Self::Lookup(all[0][index].clone()),
            Reach::Lookups(all) if all.len() == 2 => Self::Lookups([all[0][index].clone(), all[1][index].clone()]),
            Reach::Zone(_)
            | Reach::Lookups(_)
            | Reach::Screened { .. }
            | Reach::Walk { .. }
            | Reach::MultiHop { .. } => Self::Other(reach.clone(), side),
        }
    }
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// The squares that the routes reach from `origin`, were the pieces to stand on `occupied`.
    #[inline(always)]
    pub fn side_reach(
        &self,
        cpu: impl Cpu,
        reach: &SideReach,
        p: &State<N, KINDS, C>,
        origin: Square,
        occupied: Bits<N>,
    ) -> Bits<N> {
        match reach {
            SideReach::Leap(table) => table.reader().of(origin),
            SideReach::Lookup(lookup) => lookup.reader().targets(cpu, origin, occupied),
            SideReach::Lookups([first, second]) => {
                first.reader().targets(cpu, origin, occupied) | second.reader().targets(cpu, origin, occupied)
            }
            SideReach::Other(reach, side) => self.reach_apart(cpu, reach, p, *side, origin, occupied),
        }
    }
}
