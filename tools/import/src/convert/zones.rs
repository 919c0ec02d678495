//! From the regions of the options to the zones of a rule file.
//!
//! An option gives both sides' regions as White sees them, so chess promotes on `*8` and on `*1`. Each side reads a
//! zone from its own seat, so there both are `rank 8`. A [`SidedRegion`] has the regions already turned in that way.

use qigen_runtime::Side;

use super::Converter;
use super::expr::Expr;
use super::kinds::Kind;
use super::shared_names::LAST_RANK;
use crate::region::Region;
use crate::rule_file::Statement;
use crate::sides::{BySide, Sides, both};
use crate::squares::Step;

/// For each side, a region as that side sees it, or `None` if the side has no use for one.
///
/// `None` is not the empty region. If only one side has some piece, a rule of that piece may name that side's region
/// without asking whose move it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SidedRegion(pub BySide<Option<Region>>);

impl SidedRegion {
    /// Returns a side's region, which is empty if the side has no use for one.
    pub fn of(&self, side: Side) -> Region {
        self.0[side].unwrap_or_default()
    }

    /// Changes the region of each side that has one.
    pub fn map(&self, change: impl Fn(Region, Side) -> Region) -> Self {
        Self(BySide::new(|side| Some(change(self.0[side]?, side))))
    }

    /// Returns one region for each side that has a use for this one.
    pub fn replaced_by(&self, region: Region) -> Self {
        self.map(|_, _| region)
    }

    /// Whether each side that has a region has this one.
    pub fn is_always(&self, region: Region) -> bool {
        both(|side| self.0[side].is_none_or(|own| own == region))
    }

    pub fn is_empty(&self) -> bool {
        self.is_always(Region::EMPTY)
    }

    /// Whether another would serve as well: it has the same region for each side that has one here.
    pub fn is_served_by(&self, other: &Self) -> bool {
        both(|side| self.0[side].is_none() || self.0[side] == other.0[side])
    }

    /// Whether some side can go so many `ranks` straight ahead from its region, and land in its region of `targets`.
    pub fn leads_into(&self, targets: &Self, ranks: i32) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| self.of(side).squares().any(|square| targets.of(side).contains(square + Step::FORWARD * ranks)))
    }
}

/// The regions of options, each for the sides that `need` it.
impl Converter<'_> {
    /// Returns an option's regions. One that is not given is empty.
    pub(super) fn regions(&self, option: &str, need: Sides) -> SidedRegion {
        self.seen_by_each(need, BySide::new(|side| self.config.region_for(option, side).unwrap_or_default()))
    }

    /// Returns the regions of an option that allows the whole board unless it is given.
    pub(super) fn regions_or_all(&self, option: &str, need: Sides) -> SidedRegion {
        self.seen_by_each(need, BySide::new(|side| self.config.region_for(option, side).unwrap_or(self.board.all())))
    }

    /// Returns where each side's pieces of a kind may go.
    pub(super) fn mobility(&self, kind: &Kind, need: Sides) -> SidedRegion {
        let region_for = |side| self.config.mobility_region(kind.piece_type, side).unwrap_or(self.board.all());
        self.seen_by_each(need, BySide::new(region_for))
    }

    /// Turns each side's region, as the first side sees it, towards that side's seat.
    pub(super) fn seen_by_each(&self, need: Sides, regions: BySide<Region>) -> SidedRegion {
        SidedRegion(BySide::new(|side| need[side].then(|| self.board.seen_by(side, regions[side]))))
    }

    pub(super) fn is_whole_board(&self, regions: &SidedRegion) -> bool {
        regions.is_always(self.board.all())
    }
}

/// Regions in words.
impl Converter<'_> {
    /// Returns the zone that is these regions, or `None` if all are empty.
    pub(super) fn zone(&self, regions: &SidedRegion) -> Option<Expr> {
        if regions.is_empty() {
            return None;
        }
        let any_region = regions.of(Side::First) | regions.of(Side::Second);
        if regions.is_always(any_region) {
            return Some(self.board.zone(any_region));
        }
        let mut parts = Vec::new();
        for side in Side::BOTH {
            if !regions.of(side).is_empty() {
                parts.push(self.board.zone(regions.of(side)).only_for(&self.side_names[side]));
            }
        }
        Some(Expr::union(&parts))
    }

    /// Returns the clause `, to ZONE`, which is empty for the whole board. Returns `None` if no square is left.
    pub(super) fn target_clause(&self, regions: &SidedRegion) -> Option<String> {
        if self.is_whole_board(regions) {
            return Some(String::new());
        }
        self.zone(regions).map(|zone| format!(", to {zone}"))
    }

    /// Defines a zone under a name that is never wanted for another, and returns that name.
    pub(super) fn define_zone(&mut self, name: &str, zone: &str) -> Expr {
        self.output.add(Statement::zone(name, zone));
        Expr::word(name)
    }

    /// Gives a zone a name, and returns that. If the name means something else already, returns the zone itself.
    pub(super) fn name_zone(&mut self, name: &str, zone: &Expr) -> Expr {
        if self.is_free_for(name, zone) { self.define_zone(name, zone.as_str()) } else { zone.factor() }
    }

    /// Names some regions as [`Self::name_zone`] does, unless they have a name already. Returns `None` if all are
    /// empty.
    pub(super) fn name_regions(&mut self, name: &str, regions: &SidedRegion) -> Option<Expr> {
        let zone = self.zone(regions)?;
        if let Some((known, _)) = self.named_regions.iter().find(|(_, known)| regions.is_served_by(known)) {
            return Some(Expr::word(known));
        }
        if self.is_free_for(name, &zone) {
            self.named_regions.push((name.to_owned(), *regions));
        }
        Some(self.name_zone(name, &zone))
    }

    /// Names some regions `last-rank` or `last-two`. Returns `None` if they are not those ranks.
    pub(super) fn name_last_ranks(&mut self, regions: &SidedRegion) -> Option<Expr> {
        let is_one = regions.is_always(self.board.last_ranks(1));
        let is_two = regions.is_always(self.board.last_ranks(2));
        if regions.is_empty() || !is_one && !is_two {
            return None;
        }
        let last_rank = self.name_zone(LAST_RANK, &self.board.zone(self.board.last_ranks(1)));
        if is_one {
            return Some(last_rank);
        }
        let rank_before = Expr::phrase(format!("backward of {last_rank}"));
        Some(self.name_zone("last-two", &Expr::union(&[last_rank, rank_before])))
    }

    /// Whether a name is unused, or means this zone already.
    fn is_free_for(&self, name: &str, zone: &Expr) -> bool {
        self.output.statement(name).is_none_or(|known| *known == Statement::zone(name, zone.as_str()))
    }
}
