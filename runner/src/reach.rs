//! Reading the tables: a piece's targets, and the way back from a square to its attackers.

use qigen_plan::{Approach, Landing, Links, Lookup, Named, Part, Reach, Sided, Walk};
use qigen_runtime::internal::{Counters, Cpu, Portable, burn};
use qigen_runtime::{Bits, Kind, Side, Square};

use crate::Runner;
use crate::expr::Scope;
use crate::state::State;

/// The fuel for one test of one square, apart from the routines that it calls.
pub const TEST_FUEL: u64 = 10;

/// The number of cases of [`Landing`].
pub const LANDINGS: usize = 4;

/// Which squares are occupied, and where the pieces of one side may land. It is worked out once for all of them.
pub struct Occupancy<const N: usize> {
    pub side: Side,
    pub occupied: Bits<N>,
    /// By [`Landing`].
    landings: [Bits<N>; LANDINGS],
}

impl<const N: usize> Occupancy<N> {
    #[inline(always)]
    pub fn new<const KINDS: usize, C: Counters>(p: &State<N, KINDS, C>, side: Side) -> Self {
        let occupied = p.occupied();
        let mut landings = [Bits::ALL; LANDINGS];
        landings[Landing::Empty as usize] = !occupied;
        landings[Landing::Enemy as usize] = p.army(!side);
        landings[Landing::EmptyOrEnemy as usize] = !occupied | p.army(!side);
        Self { side, occupied, landings }
    }

    /// The squares whose contents let a move with this landing end there.
    #[inline(always)]
    pub fn landing(&self, landing: Landing) -> Bits<N> {
        self.landings[landing as usize]
    }

    /// By [`Landing`]: those of the `squares` on which such a move may end.
    #[inline(always)]
    pub fn landings_within(&self, squares: Bits<N>) -> [Bits<N>; LANDINGS] {
        // The array's `map` might not be inlined.
        let [a, b, c, d] = self.landings;
        [a & squares, b & squares, c & squares, d & squares]
    }
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// The targets of the piece on `origin`, for a movement that is seldom asked for, and so has no [`SidePart`]s.
    ///
    /// [`SidePart`]: crate::side_part::SidePart
    #[inline(never)]
    pub fn planned_targets(
        &self,
        parts: &[Part],
        p: &State<N, KINDS, C>,
        occupancy: &Occupancy<N>,
        origin: Square,
    ) -> Bits<N> {
        let side = occupancy.side;
        let mut all = Bits::EMPTY;
        let scope = Scope { origin, ..Scope::of(side) };
        for part in parts {
            if let Some(guard) = &part.guard {
                let has_routes = guard.origins.as_ref().is_none_or(|origins| origins[side.index()].contains(origin));
                if !has_routes || !self.test(&guard.test, p, scope) {
                    continue;
                }
            }
            let reached = self.reach(Portable, &part.reach, p, side, origin, occupancy.occupied);
            let targets = self.within(reached & occupancy.landing(part.landing), part.mask.as_slice(), p, scope);
            all |= match &part.filter {
                Some(test) => targets.filter(|target| burn(TEST_FUEL) && self.test(test, p, Scope { target, ..scope })),
                None => targets,
            };
        }
        all
    }

    /// The squares that the routes of `side` reach from `origin`, were the pieces to stand on `occupied`.
    #[inline(always)]
    pub fn reach(
        &self,
        cpu: impl Cpu,
        reach: &Reach,
        p: &State<N, KINDS, C>,
        side: Side,
        origin: Square,
        occupied: Bits<N>,
    ) -> Bits<N> {
        match reach {
            Reach::Zone(zone) => zone[side.index()].resize(),
            Reach::Leap(table) => table[side.index()].reader().of(origin),
            Reach::Lookups(lookups) => look_up(cpu, lookups, side, origin, occupied),
            Reach::Screened { hop, unobstructed, barred } => {
                let barred = self.pieces(*barred, p, side) & occupied;
                look_up(cpu, hop, side, origin, occupied) & look_up(cpu, unobstructed, side, origin, barred)
            }
            Reach::MultiHop { routes, barred } => {
                multi_hop(&routes[side.index()], origin, occupied, self.pieces(*barred, p, side))
            }
            Reach::Walk { routes, barred } => {
                walk(&routes[side.index()], origin, occupied, self.pieces(*barred, p, side))
            }
        }
    }

    /// [`Self::reach`] in a function of its own, for callers that seldom need it.
    #[inline(always)]
    pub fn reach_apart(
        &self,
        cpu: impl Cpu,
        reach: &Reach,
        p: &State<N, KINDS, C>,
        side: Side,
        origin: Square,
        occupied: Bits<N>,
    ) -> Bits<N> {
        cpu.call(
            p,
            &mut (),
            #[inline(always)]
            move |p, ()| self.reach(cpu, reach, p, side, origin, occupied),
        )
    }

    /// The squares that the routes of `side` reach from any of the origins.
    #[inline(never)]
    pub fn reached(&self, reach: &Reach, p: &State<N, KINDS, C>, side: Side, origins: Bits<N>) -> Bits<N> {
        burn(TEST_FUEL * origins.len() as u64);
        origins.flat_map(|origin| self.reach(Portable, reach, p, side, origin, p.occupied()))
    }

    /// The pieces of `side` and of one kind to which the parts give a target.
    #[inline(never)]
    pub fn movers(&self, parts: &[Part], p: &State<N, KINDS, C>, side: Side, kind: Kind) -> Bits<N> {
        let occupancy = Occupancy::new(p, side);
        let pieces = p.kind(kind) & p.army(side);
        pieces.filter(|origin| burn(TEST_FUEL) && !self.planned_targets(parts, p, &occupancy, origin).is_empty())
    }

    /// The `attackers` of `side` whose routes to `target` are open, were the pieces to stand on `occupied`.
    #[inline(always)]
    pub fn reaching(
        &self,
        approaches: &[Approach],
        p: &State<N, KINDS, C>,
        side: Side,
        attackers: Bits<N>,
        target: Square,
        occupied: Bits<N>,
    ) -> Bits<N> {
        let mut found = Bits::EMPTY;
        for approach in approaches {
            found |= match approach {
                Approach::Leap(origins) => origins[side.index()].reader().of(target) & attackers,
                Approach::Slide(links) => links[side.index()].reader().sliding(target, attackers, occupied),
                Approach::MultiHop { origins, routes, barred } => {
                    let near = origins[side.index()].reader().of(target) & attackers;
                    let barred = self.pieces(*barred, p, side);
                    near.filter(|origin| multi_hop(&routes[side.index()], origin, occupied, barred).contains(target))
                }
                Approach::Hop { links, barred, .. } => {
                    links[side.index()].reader().hopping(target, attackers, occupied, self.pieces(*barred, p, side))
                }
            };
        }
        found
    }

    /// Whether some route is open from one of the `watchers` to one of the squares that are `seen`.
    #[inline(always)]
    pub fn sees(links: &Links, p: &State<N, KINDS, C>, watchers: Bits<N>, seen: Bits<N>) -> bool {
        // Without the processor's instruction for it, to count one square would take longer than to look at it.
        let squares = if seen.rest().is_empty() { 1 } else { seen.len() };
        burn(TEST_FUEL * squares as u64);
        links.reader().sees(watchers, seen, p.occupied())
    }
}

/// The ends of the open routes from `origin`, found by following each in turn. A `barred` piece cannot be a screen.
#[inline(never)]
fn walk<const N: usize>(routes: &Walk, origin: Square, occupied: Bits<N>, barred: Bits<N>) -> Bits<N> {
    let routes = routes.reader();
    burn(routes.count(origin) as u64);
    routes.targets(origin, occupied, barred)
}

/// Like [`walk`], for routes that need a piece on each of their screens.
#[inline(never)]
fn multi_hop<const N: usize>(routes: &Walk, origin: Square, occupied: Bits<N>, barred: Bits<N>) -> Bits<N> {
    let routes = routes.reader();
    burn(routes.count(origin) as u64);
    routes.multi_hop_targets(origin, occupied, barred)
}

/// The union of the look-ups' targets from `origin`.
#[inline(always)]
fn look_up<const N: usize>(
    cpu: impl Cpu,
    lookups: &[Named<Sided<Lookup>>],
    side: Side,
    origin: Square,
    occupied: Bits<N>,
) -> Bits<N> {
    let mut targets = Bits::EMPTY;
    for lookup in lookups {
        targets |= lookup[side.index()].reader().targets(cpu, origin, occupied);
    }
    targets
}
