//! Zones that ask only what stands on a square, such as `any (piece & not king)`.
//!
//! However such a zone is written, it comes to a set of [`Occupants`]. The set is what is told, and not the operators
//! that made it: "a piece of either side (other than a king)".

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
    /// The kinds that the square may hold, for each of the `owners`.
    kinds: [KindSet; 2],
    /// Whether the square may be empty.
    pub is_empty: bool,
    /// Whether the square may hold a neutral piece.
    is_neutral: bool,
}

/// The sides as "you" and "your opponent".
const RELATIVE: [Who; 2] = [Who::Own, Who::Enemy];
/// The sides by their names.
const NAMED: [Who; 2] = [Who::Fixed(Side::First), Who::Fixed(Side::Second)];

/// The words "piece (other than ...)" are about as long as so many names, and are used only if they save more.
const EXCEPTION_COST: usize = 2;

impl Occupants {
    const NONE: Self = Self { owners: None, kinds: [KindSet::EMPTY; 2], is_empty: false, is_neutral: false };

    /// The intersection of two sets. `None` means that they name the sides in different ways.
    pub fn and(self, other: Self) -> Option<Self> {
        let kinds = [0, 1].map(|owner| self.kinds[owner] & other.kinds[owner]);
        let is_empty = self.is_empty && other.is_empty;
        let is_neutral = self.is_neutral && other.is_neutral;
        Some(Self { owners: self.owners_with(other)?, kinds, is_empty, is_neutral })
    }

    /// The union of two sets. `None` means that they name the sides in different ways.
    fn or(self, other: Self) -> Option<Self> {
        let kinds = [0, 1].map(|owner| self.kinds[owner] | other.kinds[owner]);
        let is_empty = self.is_empty || other.is_empty;
        let is_neutral = self.is_neutral || other.is_neutral;
        Some(Self { owners: self.owners_with(other)?, kinds, is_empty, is_neutral })
    }

    /// The `owners` for a combination of two sets. The outer `None` means that one says "you" and the other names a
    /// side, so that their kinds cannot be matched.
    fn owners_with(self, other: Self) -> Option<Option<[Who; 2]>> {
        match (self.owners, other.owners) {
            (Some(ours), Some(theirs)) if ours != theirs => None,
            (ours, theirs) => Some(ours.or(theirs)),
        }
    }

    /// The side and its kinds, if the occupants are all one side's pieces.
    pub fn of_one_side(self) -> Option<(Who, KindSet)> {
        let owner = self.kinds.iter().position(|kinds| !kinds.is_empty())?;
        let is_alone = self.kinds[1 - owner].is_empty() && !self.is_empty && !self.is_neutral;
        if is_alone { Some((self.owners?[owner], self.kinds[owner])) } else { None }
    }

    /// The kinds, if the occupants are the same pieces of both sides and nothing else.
    pub fn of_both_sides(self) -> Option<KindSet> {
        let [first, second] = self.kinds;
        let are_only_pieces = !first.is_empty() && !self.is_empty && !self.is_neutral;
        (first == second && are_only_pieces).then_some(first)
    }

    /// Whether the occupants are told by one noun, to which a clause can be added.
    pub fn are_one_noun(self) -> bool {
        self.of_one_side().is_some()
            || self.of_both_sides().is_some()
            || self == Self { is_neutral: true, ..Self::NONE }
    }

    /// Whether the square must be empty.
    pub fn are_only_empty(self) -> bool {
        Self { owners: None, ..self } == Self { is_empty: true, ..Self::NONE }
    }
}

impl English<'_> {
    /// What a square may hold to be in a zone. `None` means that the zone asks more than that, or mixes the two ways of
    /// naming the sides.
    pub(super) fn occupants(&self, zone: &Zone) -> Option<Occupants> {
        match zone {
            Zone::Pieces(None, kinds) => Some(Occupants { kinds: [*kinds; 2], ..Occupants::NONE }),
            Zone::Pieces(Some(who), kinds) => {
                let who = self.side_meant(*who);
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

    /// All that a square of this game can hold, but for some occupants.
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
            if kinds != shared {
                nouns.push(self.owned_pieces(owner, kinds.without(shared), determiner));
            }
        }
        if occupants.is_neutral {
            nouns.push(determiner.before(self.model.mark_name(Label::NEUTRAL)));
        }
        if nouns.is_empty() {
            return "nothing".to_owned();
        }
        match determiner {
            Determiner::Some => enumeration(nouns, "or"),
            Determiner::Every | Determiner::No => enumeration(nouns, "and"),
        }
    }

    /// One side's pieces: `a friendly rook`. A royal piece of which a side has only one is `your king`.
    fn owned_pieces(&self, owner: Who, kinds: KindSet, determiner: Determiner) -> String {
        let is_unique =
            kinds.len() == 1 && self.model.royal_limit == 1 && kinds.without(self.model.royal_kinds()).is_empty();
        if is_unique && determiner != Determiner::No {
            let whose = if owner == Who::Enemy { "the enemy".to_owned() } else { self.possessive(owner) };
            return self.kind_words(kinds, &format!("{whose} "), "");
        }
        match owner {
            Who::Own => determiner.before(&self.kind_words(kinds, "friendly ", "")),
            Who::Enemy => determiner.before(&self.kind_words(kinds, "enemy ", "")),
            Who::Fixed(_) => determiner.before(&self.kind_words(kinds, &format!("{} ", self.player(owner)), "")),
        }
    }

    /// `a rook or bishop`, `a piece other than a king`.
    pub fn kinds(&self, kinds: KindSet) -> String {
        if kinds.is_empty() {
            return "nothing".to_owned();
        }
        let KindNoun { noun, exceptions } = self.kind_noun(kinds, str::to_owned, "or");
        let noun = with_article(&noun);
        match exceptions {
            Some(exceptions) => format!("{noun} other than {exceptions}"),
            None => noun,
        }
    }

    /// Kinds without an article, between the words that say whose they are.
    pub(super) fn kind_words(&self, kinds: KindSet, before: &str, after: &str) -> String {
        self.kind_noun(kinds, str::to_owned, "or").between(before, after)
    }

    /// Kinds in the plural, before some other words: `rooks and bishops of both sides`.
    pub(super) fn kinds_in_plural(&self, kinds: KindSet, after: &str) -> String {
        self.kind_noun(kinds, plural, "and").between("", after)
    }

    /// Lists kinds, each in the given `form`. Nearly all of a game's kinds are told as "piece", with the exceptions.
    fn kind_noun(&self, kinds: KindSet, form: fn(&str) -> String, joint: &str) -> KindNoun {
        let others = self.model.all_kinds().without(kinds);
        if others.is_empty() && kinds.len() > 1 {
            return KindNoun { noun: form("piece"), exceptions: None };
        }
        if others.len() + EXCEPTION_COST < kinds.len() {
            let others = enumeration(others.iter().map(|kind| with_article(self.model.kind_name(kind))), "or");
            return KindNoun { noun: form("piece"), exceptions: Some(others) };
        }
        let names = enumeration(kinds.iter().map(|kind| form(self.model.kind_name(kind))), joint);
        KindNoun { noun: names, exceptions: None }
    }
}

/// The words for a set of kinds.
struct KindNoun {
    /// `rook or bishop`, `pieces`.
    noun: String,
    /// The kinds that the noun covers but the set lacks, if there are any: `a king or a pawn`.
    exceptions: Option<String>,
}

impl KindNoun {
    /// The noun between some other words, and then its exceptions: `enemy piece (other than a king)`.
    fn between(self, before: &str, after: &str) -> String {
        let noun = self.noun;
        match self.exceptions {
            Some(exceptions) => format!("{before}{noun}{after} (other than {exceptions})"),
            None => format!("{before}{noun}{after}"),
        }
    }
}

/// Words that end in `man` by chance, and so take an `s`.
const NOT_COMPOUNDS_OF_MAN: &[&str] =
    &["ataman", "caiman", "cayman", "german", "hetman", "human", "ottoman", "roman", "shaman", "talisman"];

/// The plural of a piece's name, as far as its spelling tells. A name that does not end in an ASCII letter stays as it
/// is.
fn plural(noun: &str) -> String {
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    if !noun.ends_with(|last: char| last.is_ascii_alphabetic()) {
        noun.to_owned()
    } else if let Some(stem) = noun.strip_suffix("man")
        && !ends_in(NOT_COMPOUNDS_OF_MAN)
    {
        format!("{stem}men")
    } else if let Some(stem) = noun.strip_suffix('f')
        && ends_in(&["wolf", "elf", "alf"])
    {
        format!("{stem}ves")
    } else if let Some(stem) = noun.strip_suffix('y')
        && !ends_in(&["ay", "ey", "oy", "uy"])
    {
        format!("{stem}ies")
    } else if ends_in(&["s", "x", "z", "ch", "sh"]) {
        format!("{noun}es")
    } else {
        format!("{noun}s")
    }
}
