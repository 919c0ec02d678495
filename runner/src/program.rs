//! A plan's hottest parts, laid out for one side in flat lists.
//!
//! Nothing is decided here that could change a result. It only picks each side's tables ahead of time, and notes the
//! groups that are plain enough for a loop with no dispatch inside it.

use qigen_plan::{
    ActionId, Approach, Group, Judge, Landing, Links, Lookup, Manner, Member, Part, Pieces, Plan, Reach, Scrutiny, Set,
    Table, Test,
};
use qigen_runtime::{Bits, Kind, Side};

pub struct Program<const N: usize> {
    /// The moves of the pieces on the board.
    pub steps: Vec<Step<N>>,
    pub drops: Vec<Step<N>>,
    /// The enemy's suspects, each with its table of `near` squares.
    pub suspects: Vec<(Pieces, Table)>,
    /// The enemy's dangers, by their approach.
    pub leaps: Vec<(Pieces, Table)>,
    pub slides: Vec<(Pieces, Links)>,
    pub hops: Vec<Hop>,
    /// The same dangers forwards, each with its table of `near` squares.
    pub threats: Vec<(Pieces, Table, Reach)>,
}

pub struct Hop {
    pub attackers: Pieces,
    pub links: Links,
    pub unfit: Pieces,
    pub class: usize,
}

/// One member of a group, with all of its movement or with one part.
pub struct Step<const N: usize> {
    pub kind: Kind,
    pub origins: Bits<N>,
    pub actions: Vec<ActionId>,
    pub gate: Option<Test>,
    pub shortcut: Shortcut<N>,
    /// The screen classes of a step with a shortcut.
    pub classes: u64,
    pub parts: Vec<Part>,
    pub manner: Manner,
    pub judge: Judge,
}

/// The moves of the pieces that are not pinned, if the masks alone judge them.
#[repr(u8)]
pub enum Shortcut<const N: usize> {
    None,
    Shifts(Vec<Shift<N>>),
    Leap(Table, Bounds),
    Lookup(Lookup, Bounds),
    TwoLookups([Lookup; 2], Bounds),
    Other(Reach, Bounds),
}

/// Where any piece of a step may land.
pub struct Bounds {
    pub landing: Landing,
    /// It reads neither end.
    pub mask: Option<Set>,
}

pub struct Shift<const N: usize> {
    pub origins: Bits<N>,
    pub delta: i32,
    pub gate: Option<i32>,
    pub bounds: Bounds,
}

impl<const N: usize> Program<N> {
    pub fn new(plan: &Plan, side: Side) -> Self {
        let members = plan.generator.groups().flat_map(|group| group.members.iter().map(move |member| (group, member)));
        let steps = members.flat_map(|(group, member)| steps(group, member, side));
        let (drops, steps) = steps.partition(|step| matches!(step.manner, Manner::Drop { .. }));

        let (legality, enemy) = (&plan.legality, (!side).index());
        let suspects = legality.suspects.iter().map(|suspects| (suspects.attackers, suspects.near[enemy].clone()));
        let (mut leaps, mut slides, mut hops, mut threats) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for danger in &legality.dangers {
            let attackers = danger.attackers;
            threats.push((attackers, danger.near[enemy].clone(), danger.reach.clone()));
            for approach in &danger.approaches {
                match *approach {
                    Approach::Leap(ref origins) => leaps.push((attackers, origins[enemy].clone())),
                    Approach::Slide(ref links) => slides.push((attackers, links[enemy].clone())),
                    Approach::Hop { ref links, unfit, class } => {
                        hops.push(Hop { attackers, links: links[enemy].clone(), unfit, class });
                    }
                }
            }
        }
        Self { steps, drops, suspects: suspects.collect(), leaps, slides, hops, threats }
    }
}

fn steps<const N: usize>(group: &Group, member: &Member, side: Side) -> Vec<Step<N>> {
    let step = |parts: &[Part], shortcut, classes| Step {
        kind: member.kind,
        origins: group.origins.as_ref().map_or(Bits::ALL, |origins| origins[side.index()].resize()),
        actions: member.actions.clone(),
        gate: group.gate.clone(),
        shortcut,
        classes,
        parts: parts.to_vec(),
        manner: group.manner,
        judge: group.judge.clone(),
    };
    let parts = &group.movement[..];
    let (Manner::Move, &Judge { scrutiny: Scrutiny::Masks { classes }, is_lenient: false, checking_posts: None }) =
        (group.manner, &group.judge)
    else {
        return vec![step(parts, Shortcut::None, 0)];
    };
    if !group.shifts.is_empty() {
        let shifts = group.shifts.iter().map(|shift| Shift {
            origins: shift.origins[side.index()].resize(),
            delta: shift.delta[side.index()],
            gate: shift.gate.map(|gate| gate[side.index()]),
            bounds: Bounds { landing: shift.landing, mask: shift.mask.clone() },
        });
        return vec![step(parts, Shortcut::Shifts(shifts.collect()), classes)];
    }
    if !are_disjoint(parts) {
        return vec![step(parts, Shortcut::None, 0)];
    }
    parts.chunks(1).map(|part| step(part, shortcut(&part[0], side), classes)).collect()
}

/// Whether no two parts can give one target, so that each may be listed on its own.
fn are_disjoint(parts: &[Part]) -> bool {
    let landings: Vec<Landing> = parts.iter().map(|part| part.landing).collect();
    matches!(landings[..], [_] | [Landing::Empty, Landing::Enemy] | [Landing::Enemy, Landing::Empty])
}

fn shortcut<const N: usize>(part: &Part, side: Side) -> Shortcut<N> {
    let reads_origin = part.mask.as_ref().is_some_and(|mask| mask.profile().reads_origin);
    if part.guard.is_some() || part.filter.is_some() || reads_origin {
        return Shortcut::None;
    }
    let (bounds, side) = (Bounds { landing: part.landing, mask: part.mask.clone() }, side.index());
    match &part.reach {
        Reach::Leap(table) => Shortcut::Leap(table[side].clone(), bounds),
        Reach::Lookups(all) if all.len() == 1 => Shortcut::Lookup(all[0][side].clone(), bounds),
        Reach::Lookups(all) if all.len() == 2 => Shortcut::TwoLookups([0, 1].map(|one| all[one][side].clone()), bounds),
        reach => Shortcut::Other(reach.clone(), bounds),
    }
}
