//! A plan's generator, laid out for one side in flat lists.
//!
//! Nothing is decided here that could change a result. It does what rustc does for generated code: it picks each side's
//! tables ahead of time, and sorts the plainest moves by their form, so that each form has a loop with no dispatch in it.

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

#[derive(Default)]
pub struct Program<const N: usize> {
    pub shifts: Vec<Sweep<Shift, N>>,
    pub leaps: Vec<Sweep<Table, N>>,
    pub lookups: Vec<Sweep<Lookup, N>>,
    pub double_lookups: Vec<Sweep<[Lookup; 2], N>>,
    /// Each has the mask of its targets, which reads neither end.
    pub other_sweeps: Vec<Sweep<(Reach, Option<SideSet<N>>), N>>,
    /// These are judged by the danger squares, and all the other sweeps by the masks.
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
    /// The screen classes that the piece would serve.
    pub classes: u64,
    pub fans: Option<Fans>,
    pub reach: T,
}

/// See [`qigen_plan::Shift`].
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
    /// Without which it has no move.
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
    pub is_supplied: bool,
    pub parts: Vec<SidePart<N>>,
    pub validation: Validation,
    /// See [`Writing::Crowd`].
    pub crowd: Option<Range<usize>>,
}

impl<const N: usize> Program<N> {
    pub fn new(plan: &Plan, side: Side) -> Self {
        let mut program = Self::default();
        let mut swept = Vec::new();
        for group in plan.generator.groups() {
            if let Manner::Drop { is_supplied } = group.manner {
                program.drops.push(Drops::new(group, is_supplied, plan, side));
                continue;
            }
            for member in &group.members {
                let mut mover = Mover::new(group, member, plan, side);
                mover.is_swept = program.add_sweeps(group, &mover, plan, side);
                let list = if mover.is_swept { &mut swept } else { &mut program.movers };
                list.push(mover);
            }
        }
        program.unswept = program.movers.len();
        program.movers.append(&mut swept);
        program
    }

    /// Adds sweeps for all of a mover's moves, if they are plain enough, and says whether they are.
    fn add_sweeps(&mut self, group: &Group, mover: &Mover<N>, plan: &Plan, whose: Side) -> bool {
        let (Validation { method, retry_when, check_squares }, side) = (&group.validation, whose.index());
        if group.manner != Manner::Move || group.gate.is_some() || check_squares.is_some() {
            return false;
        }
        // A sweep costs a little even where it has no piece, so a rare move with a choice of actions is not worth them.
        let actions = &mover.actions[..];
        if group.population == Population::Few && actions.len() > 1 {
            return false;
        }
        match (method, &group.movement[..]) {
            (Method::Royal, [part @ Part { reach: Reach::Leap(table), mask: None, .. }])
                if is_plain(part) && retry_when.is_none() =>
            {
                for &action in actions {
                    self.royal_leaps.push(mover.sweep(action, part.landing, 0, table[side].clone()));
                }
            }
            (&Method::Masks { classes }, _) if has_plain_shifts(group) => {
                for shift in &group.shifts {
                    for &action in actions {
                        let crowd = shift.crowd.as_ref().map(|bytes| bytes[side].clone());
                        let reach = Shift { delta: shift.delta[side], gate: shift.gate.map(|gate| gate[side]), crowd };
                        let mut sweep = mover.sweep(action, shift.landing, classes, reach);
                        sweep.origins &= shift.origins[side].resize();
                        self.shifts.push(sweep);
                    }
                }
            }
            (&Method::Masks { classes }, parts) if are_disjoint(parts) && parts.iter().all(is_plain) => {
                for part in parts {
                    for &action in actions {
                        self.add_part(mover, action, classes, part, plan, whose);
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

    fn add_part(&mut self, mover: &Mover<N>, action: ActionId, classes: u64, part: &Part, plan: &Plan, whose: Side) {
        let landing = part.landing;
        match (SideReach::new(&part.reach, whose), &part.mask) {
            (SideReach::Leap(table), None) => self.leaps.push(mover.sweep(action, landing, classes, table)),
            (SideReach::Lookup(lookup), None) => self.lookups.push(mover.sweep(action, landing, classes, lookup)),
            (SideReach::Lookups(both), None) => self.double_lookups.push(mover.sweep(action, landing, classes, both)),
            (SideReach::Other(..), _) | (_, Some(_)) => {
                let mask = part.mask.as_ref().map(|mask| SideSet::new(mask, plan, whose));
                self.other_sweeps.push(mover.sweep(action, landing, classes, (part.reach.clone(), mask)));
            }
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

    fn sweep<T>(&self, action: ActionId, landing: Landing, classes: u64, reach: T) -> Sweep<T, N> {
        // Captures alone are too few for a fan.
        let fans = self.fans.clone().filter(|_| landing != Landing::Enemy);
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

/// The group's gate. If it has none, but all its pieces share one mask, it asks that the mask has a square. An empty mask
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
