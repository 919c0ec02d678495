//! A plan's attacks, laid out for one side, to find the few attackers that stand where they could reach a square.
//!
//! A game may have dozens of ways to attack, and few of them matter to any one square. So an [`AttackerIndex`] has a
//! row for each square, which lists each sort of attacker that could reach it with the origins from which it could. In
//! chess the row of a1 says "knights on b3 or c2", "rooks or queens on the a-file or the first rank", and so on.
//!
//! The index ignores what stands between. It yields every true attacker and some false ones, and the caller follows
//! their routes.

use std::slice::Iter;

use qigen_plan::{Approach, Attack, Links, Pieces, Plan, Table};
use qigen_runtime::internal::Counters;
use qigen_runtime::{Bits, Side, Square};

use crate::side_reach::SideReach;
use crate::state::{Kinds, State};

/// The attacks that one side makes, and those that its royal piece must fear.
pub struct SideAttacks<const N: usize> {
    /// The side's royal kinds, or `None` if the game has none.
    pub royals: Option<Kinds>,
    /// The side's own attacks, each by its index in the plan.
    pub attacks: AttackerIndex<usize, N>,
    /// The enemy's routes to the royal square, from which the masks are made.
    pub approaches: AttackerIndex<SideApproach, N>,
    /// The enemy's routes forwards, for the pieces that could reach the royal square or one that the royal piece can
    /// move to.
    pub reaches: AttackerIndex<SideReach, N>,
}

/// How an enemy comes at the royal square: an [`Approach`] with the enemy's own tables.
#[repr(u8)]
pub enum SideApproach {
    /// In a way that the masks cannot describe, so that every move must be tried.
    Unmasked,
    Leap,
    Slide(Links),
    Hop {
        links: Links,
        barred: Pieces,
        class: usize,
    },
}

impl<const N: usize> SideAttacks<N> {
    pub fn new(plan: &Plan, side: Side) -> Self {
        let legality = &plan.legality;
        let enemy = (!side).index();
        let area = plan.description.grid().area();
        let mut attacks = AttackerIndex::new(area);
        let mut approaches = AttackerIndex::new(area);
        let mut reaches = AttackerIndex::new(area);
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
            Approach::MultiHop { .. } => unreachable!("a multi-hop is never a danger"),
        }
    }
}

/// The table of origins for each approach of an attack.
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

/// Sorts of attacker, by the squares that they could reach. Each has an entry, a `T`, that tells how it attacks.
pub struct AttackerIndex<T, const N: usize> {
    entries: Vec<T>,
    /// By target square: the sorts that could reach it at all.
    rows: Vec<Vec<Candidate<N>>>,
}

/// The squares from which one sort of attacker could reach one square.
#[derive(Clone)]
struct Candidate<const N: usize> {
    origins: Bits<N>,
    kinds: Kinds,
    /// An index into the entries.
    entry: usize,
}

impl<T, const N: usize> AttackerIndex<T, N> {
    fn new(area: usize) -> Self {
        Self { entries: Vec::new(), rows: vec![Vec::new(); area] }
    }

    /// Adds a sort of attacker, unless it has no kinds. The tables give its origins, by target.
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
        Near { candidates: self.rows[square.index()].iter(), entries: &self.entries, p, army: p.army(side) }
    }
}

/// Adds a sort of attacker to the row of each square that it could reach.
///
/// This is kept out of line, so that it is compiled once for all types of entry.
#[inline(never)]
fn extend_rows<const N: usize>(rows: &mut [Vec<Candidate<N>>], kinds: Kinds, entry: usize, tables: &[&Table]) {
    for (row, index) in rows.iter_mut().zip(0..=u8::MAX) {
        let mut origins = Bits::EMPTY;
        for table in tables {
            origins |= table.reader().of(Square::new(index));
        }
        if !origins.is_empty() {
            row.push(Candidate { origins, kinds, entry });
        }
    }
}

/// The iterator of [`AttackerIndex::near`].
///
/// It is written out, since the standard adapters might not be inlined into a function with special instructions.
pub struct Near<'a, T, const N: usize, const KINDS: usize, C: Counters> {
    candidates: Iter<'a, Candidate<N>>,
    entries: &'a [T],
    p: &'a State<N, KINDS, C>,
    army: Bits<N>,
}

impl<'a, T, const N: usize, const KINDS: usize, C: Counters> Iterator for Near<'a, T, N, KINDS, C> {
    type Item = (&'a T, Bits<N>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let candidate = self.candidates.next()?;
            // Mostly no piece of the side at all stands there, which is quicker to see than its kind.
            let standing = candidate.origins & self.army;
            if standing.is_empty() {
                continue;
            }
            let found = standing & candidate.kinds.pieces(self.p);
            if !found.is_empty() {
                return Some((&self.entries[candidate.entry], found));
            }
        }
    }
}
