//! The regions of the options, as zones that each side reads from its own seat.

use super::kinds::Kind;
use super::{Converter, SIDES};
use crate::options::COLOURS;
use crate::region::Region;

/// For each side, a region as it sees it, or none if the side has no use for one.
pub(super) type Sided = [Option<Region>; 2];

/// The eight squares around one.
pub(super) const RING: &str = "(orthogonal | diagonal)";

impl Converter<'_> {
    /// An option's regions for the sides that `need` them. One that is not given is empty.
    pub(super) fn regions(&self, option: &str, need: [bool; 2]) -> Sided {
        self.sided(need, |side| self.config.region(&format!("{option}{}", COLOURS[side])).unwrap_or_default())
    }

    /// The same for an option that allows the whole board unless it is given.
    pub(super) fn regions_or_all(&self, option: &str, need: [bool; 2]) -> Sided {
        self.sided(need, |side| self.config.region(&format!("{option}{}", COLOURS[side])).unwrap_or(self.board.all()))
    }

    /// Where each side's pieces of a kind may go.
    pub(super) fn mobility(&self, kind: &Kind, need: [bool; 2]) -> Sided {
        self.sided(need, |side| {
            let region = self.config.region(&kind.slot.mobility_option(COLOURS[side]));
            region.filter(|region| !region.is_empty()).unwrap_or(self.board.all())
        })
    }

    /// Turns each side's region, as the first side sees it, towards that side's seat.
    pub(super) fn sided(&self, need: [bool; 2], region: impl Fn(usize) -> Region) -> Sided {
        SIDES.map(|side| need[side].then(|| self.board.seen(region(side), side)))
    }

    /// The zone that is these regions, unless all are empty.
    pub(super) fn zone(&self, regions: &Sided) -> Option<String> {
        let needed: Vec<Region> = regions.iter().flatten().copied().collect();
        if needed.iter().all(|&region| region == needed[0]) {
            return needed.first().filter(|region| !region.is_empty()).map(|&region| self.board.zone(region));
        }
        let parts = needed.iter().zip(&self.sides).filter(|(region, _)| !region.is_empty());
        let parts = parts.map(|(&region, side)| format!("{} for {side}", bracketed(&self.board.zone(region))));
        Some(parts.collect::<Vec<_>>().join(" | "))
    }

    /// `, to ZONE`, or nothing for the whole board. There is none if all the regions are empty.
    pub(super) fn clause(&self, word: &str, regions: &Sided) -> Option<String> {
        if self.is_whole(regions) {
            return Some(String::new());
        }
        self.zone(regions).map(|zone| format!(", {word} {zone}"))
    }

    pub(super) fn is_whole(&self, regions: &Sided) -> bool {
        regions.iter().flatten().all(|&region| region == self.board.all())
    }

    /// Gives a zone a name, unless another has it already. Returns what a rule says for it.
    pub(super) fn named(&mut self, name: &str, zone: String) -> String {
        let text = format!("zone {name} = {zone}");
        if self.output.statement(name).is_some_and(|known| known.text != text) {
            return bracketed(&zone);
        }
        self.output.add(text);
        name.to_owned()
    }

    /// The same for some regions, unless all are empty. Regions that have a name already keep it.
    pub(super) fn named_regions(&mut self, name: &str, regions: &Sided) -> Option<String> {
        let zone = self.zone(regions)?;
        let is_same = |known: &Sided| SIDES.iter().all(|&side| regions[side].is_none() || regions[side] == known[side]);
        if let Some((known, _)) = self.zones.iter().find(|(_, known)| is_same(known)) {
            return Some(known.clone());
        }
        let said = self.named(name, zone);
        if said == name {
            self.zones.push((said.clone(), *regions));
        }
        Some(said)
    }

    /// Regions by the name `last-rank` or `last-two`, if they are those ranks, and else as they are.
    pub(super) fn far_zone(&mut self, regions: &Sided) -> Option<String> {
        let board = self.board;
        let last = |count: i32| board.ranks(board.ranks - count..=board.ranks - 1);
        let are = |count: i32| !is_void(regions) && regions.iter().flatten().all(|&region| region == last(count));
        if !are(1) && !are(2) {
            return self.zone(regions);
        }
        let last_rank = self.named("last-rank", board.zone(last(1)));
        Some(if are(1) { last_rank } else { self.named("last-two", format!("{last_rank} | backward of {last_rank}")) })
    }

    /// The most squares that lie between two others on a line.
    pub(super) fn longest_gap(&self) -> i32 {
        (self.board.files.max(self.board.ranks) - 2).max(1)
    }
}

/// A union that stays one beside any operator.
pub(super) fn bracketed(zone: &str) -> String {
    if zone.contains(" | ") || zone.contains(" for ") { format!("({zone})") } else { zone.to_owned() }
}

/// Applies a change to each side's region.
pub(super) fn each(regions: &Sided, change: impl Fn(Region, usize) -> Region) -> Sided {
    SIDES.map(|side| regions[side].map(|region| change(region, side)))
}

/// One side's region, which is empty if it has no use for one.
pub(super) fn of(regions: &Sided, side: usize) -> Region {
    regions[side].unwrap_or_default()
}

pub(super) fn is_void(regions: &Sided) -> bool {
    regions.iter().flatten().all(|region| region.is_empty())
}
