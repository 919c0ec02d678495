//! Zones that ask only what stands on a square, such as `any (piece & not king)`.

use qigen_runtime::Side;
use qigen_runtime::internal::{Label, Who};
use qigen_text::enumeration;

use super::{Determiner, English, with_article};
use crate::model::{KindSet, Zone};

/// What a square may hold to be in such a zone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Occupants {
    /// The two sides, as the zone names them. It names none if it treats them alike.
    owners: Option<[Who; 2]>,
    /// By owner.
    kinds: [KindSet; 2],
    pub is_empty: bool,
    is_neutral: bool,
}

const RELATIVE: [Who; 2] = [Who::Own, Who::Enemy];
const NAMED: [Who; 2] = [Who::Fixed(Side::First), Who::Fixed(Side::Second)];

impl Occupants {
    const NONE: Self = Self { owners: None, kinds: [KindSet::EMPTY; 2], is_empty: false, is_neutral: false };

    /// Their intersection, unless they name the sides in different ways.
    pub fn and(self, other: Self) -> Option<Self> {
        let kinds = [0, 1].map(|owner| self.kinds[owner] & other.kinds[owner]);
        let (is_empty, is_neutral) = (self.is_empty && other.is_empty, self.is_neutral && other.is_neutral);
        Some(Self { owners: self.owners_with(other)?, kinds, is_empty, is_neutral })
    }

    fn or(self, other: Self) -> Option<Self> {
        let kinds = [0, 1].map(|owner| self.kinds[owner] | other.kinds[owner]);
        let (is_empty, is_neutral) = (self.is_empty || other.is_empty, self.is_neutral || other.is_neutral);
        Some(Self { owners: self.owners_with(other)?, kinds, is_empty, is_neutral })
    }

    fn owners_with(self, other: Self) -> Option<Option<[Who; 2]>> {
        match (self.owners, other.owners) {
            (Some(ours), Some(theirs)) if ours != theirs => None,
            (ours, theirs) => Some(ours.or(theirs)),
        }
    }

    /// The side and its kinds, if they are all one side's pieces.
    pub fn of_one_side(self) -> Option<(Who, KindSet)> {
        let owner = self.kinds.iter().position(|kinds| !kinds.is_empty())?;
        let is_alone = self.kinds[1 - owner].is_empty() && !self.is_empty && !self.is_neutral;
        Some((self.owners?[owner], self.kinds[owner])).filter(|_| is_alone)
    }

    /// Their kinds, if they are the same pieces of both sides.
    pub fn of_both_sides(self) -> Option<KindSet> {
        Some(self.kinds[0])
            .filter(|&kinds| kinds == self.kinds[1] && !kinds.is_empty() && !self.is_empty && !self.is_neutral)
    }

    /// Whether they are one sort of thing, to which a clause can be added.
    pub fn are_one_noun(self) -> bool {
        self.of_one_side().is_some()
            || self.of_both_sides().is_some()
            || self == Self { is_neutral: true, ..Self::NONE }
    }

    pub fn are_only_empty(self) -> bool {
        Self { owners: None, ..self } == Self { is_empty: true, ..Self::NONE }
    }
}

impl English<'_> {
    pub(super) fn occupants(&self, zone: &Zone) -> Option<Occupants> {
        match zone {
            Zone::Pieces(None, kinds) => Some(Occupants { kinds: [*kinds; 2], ..Occupants::NONE }),
            Zone::Pieces(Some(who), kinds) => {
                let who = self.settled(*who);
                let owners = if RELATIVE.contains(&who) { RELATIVE } else { NAMED };
                let kinds = owners.map(|owner| if owner == who { *kinds } else { KindSet::EMPTY });
                Some(Occupants { owners: Some(owners), kinds, ..Occupants::NONE })
            }
            Zone::Marked(Label::NEUTRAL, _) => Some(Occupants { is_neutral: true, ..Occupants::NONE }),
            Zone::Not(inner) => self.occupants(inner).map(|occupants| self.other_occupants(occupants)),
            Zone::And(a, b) => self.occupants(a)?.and(self.occupants(b)?),
            Zone::Or(a, b) => self.occupants(a)?.or(self.occupants(b)?),
            Zone::Fixed(_)
            | Zone::Marked(..)
            | Zone::Origin
            | Zone::Target
            | Zone::Along(_)
            | Zone::Waypoint(_)
            | Zone::Image(..)
            | Zone::Relation(_) => None,
        }
    }

    pub(super) fn other_occupants(&self, occupants: Occupants) -> Occupants {
        let kinds = occupants.kinds.map(|kinds| self.model.all_kinds().without(kinds));
        let is_neutral = !occupants.is_neutral && !self.model.neutrals.is_empty();
        Occupants { kinds, is_empty: !occupants.is_empty, is_neutral, ..occupants }
    }

    /// `an enemy rook or bishop`, `no pawn of either side`. An empty square is left out.
    pub(super) fn pieces(&self, occupants: Occupants, determiner: Determiner) -> String {
        let shared = occupants.kinds[0] & occupants.kinds[1];
        let mut nouns = Vec::new();
        if !shared.is_empty() {
            nouns.push(determiner.before(&self.kind_words(shared, "", " of either side")));
        }
        for (owner, kinds) in occupants.owners.unwrap_or(RELATIVE).into_iter().zip(occupants.kinds) {
            nouns.extend((kinds != shared).then(|| self.owned_pieces(owner, kinds.without(shared), determiner)));
        }
        nouns.extend(occupants.is_neutral.then(|| determiner.before(self.model.mark_name(Label::NEUTRAL))));
        match determiner {
            _ if nouns.is_empty() => "nothing".to_owned(),
            Determiner::Some => enumeration(nouns, "or"),
            Determiner::Every | Determiner::No => enumeration(nouns, "and"),
        }
    }

    fn owned_pieces(&self, owner: Who, kinds: KindSet, determiner: Determiner) -> String {
        let is_unique =
            kinds.len() == 1 && self.model.royal_limit == 1 && kinds.without(self.model.royal_kinds()).is_empty();
        match owner {
            Who::Enemy if is_unique && determiner != Determiner::No => self.kind_words(kinds, "the enemy ", ""),
            _ if is_unique && determiner != Determiner::No => {
                self.kind_words(kinds, &format!("{} ", self.possessive(owner)), "")
            }
            Who::Own => determiner.before(&self.kind_words(kinds, "friendly ", "")),
            Who::Enemy => determiner.before(&self.kind_words(kinds, "enemy ", "")),
            Who::Fixed(_) => determiner.before(&self.kind_words(kinds, &format!("{} ", self.player(owner)), "")),
        }
    }

    /// `a rook or bishop`, `a piece other than a king`.
    pub fn kinds(&self, kinds: KindSet) -> String {
        if kinds.is_empty() {
            "nothing".to_owned()
        } else {
            with_article(&self.kind_words(kinds, "", "").replace(['(', ')'], ""))
        }
    }

    /// Kinds without an article, between the words that say whose they are.
    pub(super) fn kind_words(&self, kinds: KindSet, before: &str, after: &str) -> String {
        self.kind_list(kinds, before, after, str::to_owned, "or")
    }

    /// The same in the plural.
    pub(super) fn kinds_counted(&self, kinds: KindSet, after: &str) -> String {
        self.kind_list(kinds, "", after, plural, "and")
    }

    fn kind_list(&self, kinds: KindSet, before: &str, after: &str, form: fn(&str) -> String, joint: &str) -> String {
        let names = |kinds: KindSet| enumeration(kinds.iter().map(|kind| form(self.model.kind_name(kind))), joint);
        let others = self.model.all_kinds().without(kinds);
        match others.len() {
            0 if kinds.len() > 1 => format!("{before}{}{after}", form("piece")),
            count if count + 2 < kinds.len() => {
                let others = enumeration(others.iter().map(|kind| with_article(self.model.kind_name(kind))), "or");
                format!("{before}{}{after} (other than {others})", form("piece"))
            }
            _ => format!("{before}{}{after}", names(kinds)),
        }
    }
}

fn plural(noun: &str) -> String {
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    match noun.strip_suffix('y') {
        _ if !noun.ends_with(|last: char| last.is_ascii_alphabetic()) => noun.to_owned(),
        Some(stem) if !ends_in(&["ay", "ey", "oy", "uy"]) => format!("{stem}ies"),
        _ if ends_in(&["s", "x", "z", "ch", "sh"]) => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}
