//! A plan's attacks, laid out for one side, to find the few attackers that stand where they could reach a square.

use std::slice::Iter;

use qigen_plan::{Approach, Attack, Links, Pieces, Plan, Table};
use qigen_runtime::internal::Counters;
use qigen_runtime::{Bits, Side, Square};

use crate::side_reach::SideReach;
use crate::state::{Kinds, State};

pub struct Watches<const N: usize> {
    /// The side's royal kinds.
    pub royals: Option<Kinds>,
    /// The side's own attacks, each by its index in the plan.
    pub attacks: Watch<usize, N>,
    /// What the masks are made of.
    pub approaches: Watch<SideApproach, N>,
    /// The enemy's dangers forwards, on their `near` squares.
    pub reaches: Watch<SideReach, N>,
}

/// The enemy's unmasked attackers on their `near` squares, or one approach of a danger.
#[repr(u8)]
pub enum SideApproach {
    Unmasked,
    Leap,
    Slide(Links),
    Hop { links: Links, barred: Pieces, class: usize },
}

impl<const N: usize> Watches<N> {
    pub fn new(plan: &Plan, side: Side) -> Self {
        let (legality, enemy, area) = (&plan.legality, (!side).index(), plan.description.grid().area());
        let (mut attacks, mut approaches, mut reaches) = (Watch::new(area), Watch::new(area), Watch::new(area));
        for (index, attack) in legality.attacks.iter().enumerate() {
            attacks.add(Kinds::new(attack.attackers, plan), index, &origins(attack, side));
        }
        for unmasked in &legality.unmasked {
            approaches.add(Kinds::new(unmasked.attackers, plan), SideApproach::Unmasked, &[&unmasked.near[enemy]]);
        }
        for danger in &legality.dangers {
            let attackers = Kinds::new(danger.attackers, plan);
            reaches.add(attackers, SideReach::new(&danger.reach, !side), &[&danger.near[enemy]]);
            for approach in &danger.approaches {
                approaches.add(attackers, SideApproach::new(approach, !side), &[origins_of(approach, !side)]);
            }
        }
        Self { royals: Kinds::new(legality.royalty.pieces, plan), attacks, approaches, reaches }
    }
}

impl SideApproach {
    fn new(approach: &Approach, side: Side) -> Self {
        match *approach {
            Approach::Leap(_) => Self::Leap,
            Approach::Slide(ref links) => Self::Slide(links[side.index()].clone()),
            Approach::Hop { ref links, barred, class } => {
                Self::Hop { links: links[side.index()].clone(), barred, class }
            }
            Approach::MultiHop { .. } => unreachable!("a vault is never a danger"),
        }
    }
}

fn origins(attack: &Attack, side: Side) -> Vec<&Table> {
    attack.approaches.iter().map(|approach| origins_of(approach, side)).collect()
}

/// By target: the squares from which some route of `side` leads to it.
fn origins_of(approach: &Approach, side: Side) -> &Table {
    match approach {
        Approach::Leap(origins) | Approach::MultiHop { origins, .. } => &origins[side.index()],
        Approach::Slide(links) | Approach::Hop { links, .. } => &links[side.index()].origins,
    }
}

/// Sorts of attacker, each with a `T` that tells how it attacks.
pub struct Watch<T, const N: usize> {
    entries: Vec<T>,
    /// By the square that is watched: the sorts that could reach it at all.
    rows: Vec<Vec<Lookout<N>>>,
}

/// The squares from which one sort of attacker could reach one square.
#[derive(Clone)]
struct Lookout<const N: usize> {
    origins: Bits<N>,
    kinds: Kinds,
    entry: usize,
}

impl<T, const N: usize> Watch<T, N> {
    fn new(area: usize) -> Self {
        Self { entries: Vec::new(), rows: vec![Vec::new(); area] }
    }

    /// The tables give the pieces' origins, by target.
    fn add(&mut self, kinds: Option<Kinds>, entry: T, tables: &[&Table]) {
        let Some(kinds) = kinds else { return };
        extend_rows(&mut self.rows, kinds, self.entries.len(), tables);
        self.entries.push(entry);
    }

    /// Each entry for which `side` has pieces on the origins of a square, with those pieces.
    #[inline(always)]
    pub fn near<'a, const KINDS: usize, C: Counters>(
        &'a self,
        p: &'a State<N, KINDS, C>,
        side: Side,
        square: Square,
    ) -> Near<'a, T, N, KINDS, C> {
        Near { lookouts: self.rows[square.index()].iter(), entries: &self.entries, p, army: p.army(side) }
    }
}

/// It is kept out of line, so that it is compiled once for all sorts of entry.
#[inline(never)]
fn extend_rows<const N: usize>(rows: &mut [Vec<Lookout<N>>], kinds: Kinds, entry: usize, tables: &[&Table]) {
    for (row, index) in rows.iter_mut().zip(0..=u8::MAX) {
        let mut origins = Bits::EMPTY;
        for table in tables {
            origins |= table.reader().of(Square::new(index));
        }
        if !origins.is_empty() {
            row.push(Lookout { origins, kinds, entry });
        }
    }
}

/// See [`Watch::near`]. The standard adapters might not be inlined into a function with special instructions.
pub struct Near<'a, T, const N: usize, const KINDS: usize, C: Counters> {
    lookouts: Iter<'a, Lookout<N>>,
    entries: &'a [T],
    p: &'a State<N, KINDS, C>,
    army: Bits<N>,
}

impl<'a, T, const N: usize, const KINDS: usize, C: Counters> Iterator for Near<'a, T, N, KINDS, C> {
    type Item = (&'a T, Bits<N>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let lookout = self.lookouts.next()?;
            // Mostly no piece of the side at all stands there, which is quicker to see than its kind.
            let standing = lookout.origins & self.army;
            if standing.is_empty() {
                continue;
            }
            let found = standing & lookout.kinds.pieces(self.p);
            if !found.is_empty() {
                return Some((&self.entries[lookout.entry], found));
            }
        }
    }
}
