//! A plan's generator, laid out for one side in flat lists.
//!
//! Nothing is decided here that could change a result. This does what rustc does for generated code: it picks each
//! side's tables ahead of time, and sorts the plainest moves by their form, so that each form has a loop with no
//! dispatch in it.
//!
//! There are two ways to list a piece's moves:
//!
//! - A [`Mover`] takes one piece at a time, and can list any move.
//! - A [`Sweep`] lists one action for all the pieces of a kind that are not pinned. It works out once where they may
//!   legally land, so it serves only moves that ask the same of every piece.
//!
//! Every member of a group on the board has a mover. Its sweeps give all of its moves, or it has none. If it has some,
//! the mover is left with the pinned pieces, so no move is listed twice. In chess a knight has a sweep in `leaps` and a
//! pawn has several in `shifts`, while castling has only a mover.

use std::ops::Range;

use qigen_plan::{
    ActionId, Fans, Group, Landing, Lookup, Manner, Member, Method, Part, Plan, Population, Reach, Validation,
};
use qigen_plan::{Table, Test, Writing};
use qigen_runtime::{Bits, Kind, Side};

use crate::decision::Decision;
use crate::side_part::SidePart;
use crate::side_reach::SideReach;
use crate::side_set::SideSet;

/// One side's moves: a list of sweeps for each form of reach, then the movers and the drops.
#[derive(Default)]
pub struct SideGenerator<const N: usize> {
    pub shifts: Vec<Sweep<Shift, N>>,
    pub leaps: Vec<Sweep<Table, N>>,
    pub lookups: Vec<Sweep<Lookup, N>>,
    pub double_lookups: Vec<Sweep<[Lookup; 2], N>>,
    /// The sweeps that have a mask, or a rarer form of reach.
    pub other_sweeps: Vec<Sweep<MaskedReach<N>, N>>,
    /// The royal piece's leaps. They must avoid the squares that the enemy reaches, where other sweeps obey the masks.
    pub royal_leaps: Vec<Sweep<Table, N>>,
    /// All the moves of the pieces on the board. Those that the sweeps cover come last.
    pub movers: Vec<Mover<N>>,
    /// How many of the movers no sweep covers.
    pub unswept: usize,
    pub drops: Vec<Drops<N>>,
}

/// Moves with one action, of all the pieces of a kind that are not pinned.
pub struct Sweep<T, const N: usize> {
    pub kind: Kind,
    pub origins: Bits<N>,
    pub action: ActionId,
    pub landing: Landing,
    /// Bit `i` says that the piece, once it lands, would be a screen of class `i`.
    pub classes: u64,
    pub fans: Option<Fans>,
    /// What gives the targets, in the form that this sweep's loop reads.
    pub reach: T,
}

/// Any reach, with the set in which its targets must lie.
pub struct MaskedReach<const N: usize> {
    pub reach: Reach,
    /// The mask reads neither end of the move, so it is found once for all the pieces.
    pub mask: Option<SideSet<N>>,
}

/// One side's values of a [`qigen_plan::Shift`]: a step that all the pieces take at once, as pawns do.
pub struct Shift {
    pub delta: i32,
    pub gate: Option<i32>,
    pub crowd: Option<Range<usize>>,
}

/// One member of a group, whose pieces are taken one at a time.
pub struct Mover<const N: usize> {
    pub kind: Kind,
    pub origins: Bits<N>,
    pub actions: Vec<ActionId>,
    /// A test of the position, without which the mover has no move.
    pub gate: Decision<N>,
    pub parts: Vec<SidePart<N>>,
    pub fans: Option<Fans>,
    pub manner: Manner,
    pub validation: Validation,
    /// Whether sweeps give the same moves.
    pub is_swept: bool,
}

/// A group of drops.
pub struct Drops<const N: usize> {
    pub members: Vec<Member>,
    /// Whether the pieces come from the endless supply, and not from the hand.
    pub is_supplied: bool,
    pub parts: Vec<SidePart<N>>,
    pub validation: Validation,
    /// See [`Writing::Crowd`].
    pub crowd: Option<Range<usize>>,
}

impl<const N: usize> SideGenerator<N> {
    pub fn new(plan: &Plan, side: Side) -> Self {
        let mut generator = Self::default();
        let mut swept = Vec::new();
        for group in plan.generator.groups() {
            if let Manner::Drop { is_supplied } = group.manner {
                generator.drops.push(Drops::new(group, is_supplied, plan, side));
                continue;
            }
            for member in &group.members {
                let mut mover = Mover::new(group, member, plan, side);
                mover.is_swept = generator.add_sweeps(group, &mover, plan, side);
                let list = if mover.is_swept { &mut swept } else { &mut generator.movers };
                list.push(mover);
            }
        }
        generator.unswept = generator.movers.len();
        generator.movers.append(&mut swept);
        generator
    }

    /// Adds sweeps for all of a mover's moves, if they are plain enough, and says whether they are.
    fn add_sweeps(&mut self, group: &Group, mover: &Mover<N>, plan: &Plan, side: Side) -> bool {
        let Validation { method, retry_when, check_squares } = &group.validation;
        // A sweep offers no pass, tests no gate and tries no move.
        if group.manner != Manner::Move || group.gate.is_some() || check_squares.is_some() {
            return false;
        }
        // A sweep costs a little even where it has no piece, so a rare move with a choice of actions is not worth them.
        let actions = &mover.actions[..];
        if group.population == Population::Few && actions.len() > 1 {
            return false;
        }
        // While `Masks` needs a retry, `generate` keeps all pieces from the sweeps. It does not do so for `Royal`.
        match (method, &group.movement[..]) {
            (Method::Royal, [part @ Part { reach: Reach::Leap(table), mask: None, .. }])
                if is_plain(part) && retry_when.is_none() =>
            {
                for &action in actions {
                    self.royal_leaps.push(mover.sweep(action, part.landing, 0, table[side.index()].clone()));
                }
            }
            (&Method::Masks { classes }, _) if has_plain_shifts(group) => {
                for shift in &group.shifts {
                    for &action in actions {
                        let mut sweep = mover.sweep(action, shift.landing, classes, Shift::new(shift, side));
                        sweep.origins &= shift.origins[side.index()].resize();
                        self.shifts.push(sweep);
                    }
                }
            }
            (&Method::Masks { classes }, parts) if are_disjoint(parts) && parts.iter().all(is_plain) => {
                for part in parts {
                    for &action in actions {
                        self.add_part(mover, action, classes, part, plan, side);
                    }
                }
            }
            (
                Method::Masks { .. } | Method::Royal | Method::Castling { .. } | Method::Removal { .. } | Method::Trial,
                _,
            ) => return false,
        }
        true
    }

    /// Adds the sweep for one part and one action, to the list for its form of reach.
    fn add_part(&mut self, mover: &Mover<N>, action: ActionId, classes: u64, part: &Part, plan: &Plan, side: Side) {
        let landing = part.landing;
        match (SideReach::new(&part.reach, side), &part.mask) {
            (SideReach::Leap(table), None) => self.leaps.push(mover.sweep(action, landing, classes, table)),
            (SideReach::Lookup(lookup), None) => self.lookups.push(mover.sweep(action, landing, classes, lookup)),
            (SideReach::Lookups(both), None) => self.double_lookups.push(mover.sweep(action, landing, classes, both)),
            (SideReach::Other(..), _) | (_, Some(_)) => {
                let mask = part.mask.as_ref().map(|mask| SideSet::new(mask, plan, side));
                let reach = MaskedReach { reach: part.reach.clone(), mask };
                self.other_sweeps.push(mover.sweep(action, landing, classes, reach));
            }
        }
    }
}

impl Shift {
    fn new(shift: &qigen_plan::Shift, side: Side) -> Self {
        Self {
            delta: shift.delta[side.index()],
            gate: shift.gate.map(|gate| gate[side.index()]),
            crowd: shift.crowd.as_ref().map(|bytes| bytes[side.index()].clone()),
        }
    }
}

impl<const N: usize> Mover<N> {
    fn new(group: &Group, member: &Member, plan: &Plan, side: Side) -> Self {
        Self {
            kind: member.kind,
            origins: group.origins.as_ref().map_or(Bits::ALL, |origins| origins[side.index()].resize()),
            actions: member.actions.clone(),
            gate: Decision::or_always(gate(group).as_ref(), true, plan, side),
            parts: SidePart::all(&group.movement, plan, side),
            fans: match &group.writing {
                Writing::Fanned(fans) => Some(fans[side.index()].clone()),
                Writing::OneByOne | Writing::Crowd(_) => None,
            },
            manner: group.manner,
            validation: group.validation.clone(),
            is_swept: false,
        }
    }

    /// A sweep of this mover's pieces.
    fn sweep<T>(&self, action: ActionId, landing: Landing, classes: u64, reach: T) -> Sweep<T, N> {
        // Captures alone are too few for a fan.
        let fans = if landing == Landing::Enemy { None } else { self.fans.clone() };
        Sweep { kind: self.kind, origins: self.origins, action, landing, classes, fans, reach }
    }
}

impl<const N: usize> Drops<N> {
    fn new(group: &Group, is_supplied: bool, plan: &Plan, side: Side) -> Self {
        let crowd = match &group.writing {
            Writing::Crowd(bytes) => Some(bytes[side.index()].clone()),
            Writing::OneByOne | Writing::Fanned(_) => None,
        };
        let parts = SidePart::all(&group.movement, plan, side);
        Self { members: group.members.clone(), is_supplied, parts, validation: group.validation.clone(), crowd }
    }
}

/// The test without which the group has no move, or `None` if there is none worth making.
///
/// If the plan gives no gate, but all the pieces share one mask, the test is that the mask has a square. An empty mask
/// is then found once, and not once for each piece.
fn gate(group: &Group) -> Option<Test> {
    match (&group.gate, &group.movement[..]) {
        (None, [Part { mask: Some(mask), .. }])
            if group.population == Population::Usual && !mask.profile().reads_origin =>
        {
            Some(Test::Any(mask.clone()))
        }
        (gate, _) => gate.clone(),
    }
}

/// Whether the group moves by shifts, none of which has a mask.
fn has_plain_shifts(group: &Group) -> bool {
    !group.shifts.is_empty() && group.shifts.iter().all(|shift| shift.mask.is_none())
}

/// Whether a part asks the same of every piece.
fn is_plain(part: &Part) -> bool {
    let reads_origin = part.mask.as_ref().is_some_and(|mask| mask.profile().reads_origin);
    part.guard.is_none() && part.filter.is_none() && !reads_origin
}

/// Whether no two parts can give one target, so that each may be listed on its own.
fn are_disjoint(parts: &[Part]) -> bool {
    match parts {
        [_] => true,
        [first, second] => {
            matches!(
                [first.landing, second.landing],
                [Landing::Empty, Landing::Enemy] | [Landing::Enemy, Landing::Empty]
            )
        }
        _ => false,
    }
}
