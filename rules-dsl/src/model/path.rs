//! How a piece travels: its path as a rule gives it, and the routes that the path comes to on the board.

use qigen_runtime::{Square, SquareSet};

use super::{Direction, Zone};

/// How a piece gets from its origin to its target.
#[derive(Clone, Debug)]
pub enum Path {
    /// Along each leg in turn.
    Legs(Vec<Leg>),
    /// To any other square. The zone after `jump` is the rule's first clause.
    Jump,
    /// By each rule that a piece in the zone lends, as `as` says. Only a base has this path: its strands have the
    /// lenders' paths.
    Borrowed(Zone),
    /// Nowhere: the target is the origin.
    Stay,
    /// From the hand or the supply to an empty square, which counts as the origin too.
    Drop,
}

/// A straight stretch of a path. A `step` is a slide of exactly one.
#[derive(Clone, Debug)]
pub struct Leg {
    /// Whether the leg may cross joined edges. Castling does not.
    pub wraps: bool,
    /// Whether the leg first passes exactly one piece, the screen, from which the steps are then counted.
    pub hops: bool,
    /// Whether the leg is a first step onto an enemy, which is captured in passing. The path may then end on its
    /// origin.
    pub takes: bool,
    /// The fewest steps. With 0, the leg may be left out.
    pub min: usize,
    /// The most steps.
    pub max: usize,
    /// By side: the ways in which the leg may set out.
    pub direction: [Direction; 2],
}

/// One way from an origin to a target. Routes sort by their origin, and then by their target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route {
    pub origin: Square,
    pub target: Square,
    /// The squares that must all be empty.
    pub clear: SquareSet,
    /// The squares of which exactly one must hold a piece. A route that does not hop has none.
    pub screens: SquareSet,
    /// Whether the route hops several times. Each of the `screens` must then hold a piece.
    pub is_multi_hop: bool,
}

impl Path {
    /// Whether the path hops several times.
    pub fn is_multi_hop(&self) -> bool {
        matches!(self, Self::Legs(legs) if legs.iter().filter(|leg| leg.hops).count() > 1)
    }
}

impl Route {
    /// A route that passes no square.
    pub fn leap(origin: Square, target: Square) -> Self {
        Self { origin, target, clear: SquareSet::EMPTY, screens: SquareSet::EMPTY, is_multi_hop: false }
    }

    /// The squares that decide whether the route is open.
    pub fn passed(&self) -> SquareSet {
        self.clear | self.screens
    }
}
