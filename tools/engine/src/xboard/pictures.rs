//! Which of XBoard's piece types stands for each kind.
//!
//! A type is a picture, but XBoard ties rules to some:
//!
//! | Type | Rule |
//! |---|---|
//! | The king | It is kept out of check, and castles when it moves two files |
//! | The pawn | It promotes on the last rank, takes en passant when it moves aside, and is not dropped on an outer rank |
//! | The lance | It is a second pawn |
//! | The first eleven | Only these may promote with `+`. The hands hold the first types that are in use |
//! | The next eleven | Each may be the same piece as the one eleven before, but promoted from a pawn |

use std::collections::BTreeSet;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{KindSet, Path};
use qigen_runtime::internal::Mark;
use qigen_runtime::{Kind, Piece, Side};

use super::betza::{Betza, Reach, Shape};
use super::roles::{self, Roles};

/// An index into XBoard's list of piece types.
type Slot = usize;

const PAWN: Slot = 0;
const LANCE: Slot = 18;
/// No kind gets this type, since XBoard does not let it be taken in return, as in chu shogi.
const LION: Slot = 21;
/// The number of the *early* types, which may promote with `+` and be held. The others are *late*.
const UNPROMOTED: usize = 11;
/// The number of types besides the king.
const SLOTS: usize = 65;
/// XBoard refuses a table with fewer types.
const MIN_SLOTS: usize = 5;

const WAZIR: Shape = Shape { leap: 'W', reach: Reach::UpTo(1), hops: false };
const FERZ: Shape = Shape { leap: 'F', ..WAZIR };
const ALFIL: Shape = Shape { leap: 'A', ..WAZIR };
const KNIGHT: Shape = Shape { leap: 'N', ..WAZIR };
const ROOK: Shape = Shape { reach: Reach::Endless, ..WAZIR };
const BISHOP: Shape = Shape { reach: Reach::Endless, ..FERZ };
const NIGHTRIDER: Shape = Shape { reach: Reach::Endless, ..KNIGHT };
const ROOK_HOP: Shape = Shape { hops: true, ..ROOK };

/// The moves that the pictures after the pawn's are known for, in the order of their types.
const USUAL_MOVES: [&[Shape]; 14] = [
    &[KNIGHT],
    &[BISHOP],
    &[ROOK],
    &[BISHOP, ROOK],
    &[FERZ],
    &[ALFIL],
    &[BISHOP, KNIGHT],
    &[ROOK, KNIGHT],
    &[WAZIR],
    &[FERZ, WAZIR],
    &[ROOK, ROOK_HOP],
    &[NIGHTRIDER],
    &[BISHOP, WAZIR],
    &[ROOK, FERZ],
];

/// The type of each of a game's kinds.
pub struct Pictures {
    pub roles: Roles,
    /// By type: what it stands for, or `None` if it is free.
    slots: [Option<Use>; SLOTS],
}

/// What one of XBoard's types stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Kind(Kind),
    /// A piece that will be a pawn again when it is captured.
    Promoted,
}

impl Pictures {
    /// Gives each kind a type, or returns `None` if XBoard has too few. The kinds with the least choice go first.
    pub fn new(model: &Model) -> Option<Self> {
        let king = roles::king(model);
        let mut pictures = Self { roles: Roles { king, ..Roles::NONE }, slots: [None; SLOTS] };
        let others = model.kinds().filter(|&kind| Some(kind) != king);
        let (second_faces, mut kinds): (Vec<Kind>, Vec<Kind>) = others.partition(|&kind| is_second_face(model, kind));
        pictures.place_pawns(model, &mut kinds);
        pictures.place_usual(model, &mut kinds);
        pictures.place_unusual(model, kinds)?;
        // As in crazyhouse, a promoted piece goes to the hand as what it was. Its twin's type follows from the early
        // one, so it can be reserved only now.
        if model.has_hands && model.marks.contains(&Mark::Changed) {
            pictures.add_promoted_twins(model);
        }
        pictures.place_second_faces(model, &second_faces)?;
        Some(pictures)
    }

    /// XBoard's table from types to letters: the first side's, and then the second's. Each half has a `.` for a type
    /// that is not used, and ends with the king. For chess it is `PNBRQKpnbrqk`.
    ///
    /// A second face such as `+P` is written `^P`, and a piece that will be a pawn again when it is captured is `~`.
    pub fn table(&self, model: &Model) -> String {
        let letter = |kind: Kind| model.pieces[kind.index()].letter().replace('+', "^");
        let length = self.slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1).max(MIN_SLOTS);
        let entry = |entry: Option<Use>| match entry {
            Some(Use::Kind(kind)) => letter(kind),
            Some(Use::Promoted) => "~".to_owned(),
            None => ".".to_owned(),
        };
        let [first, second] = Side::BOTH.map(|side| {
            // To XBoard a side that has lost its king is always in check, so one that never had any must have no such
            // type.
            let king = self.roles.king.filter(|&kind| roles::count_at_start(model, Piece::new(side, kind)) > 0);
            self.slots[..length].iter().copied().chain([king.map(Use::Kind)]).map(entry).collect::<String>()
        });
        first + &second.to_ascii_lowercase()
    }

    /// Whether a kind that promotes with `+` has found no place among the first eleven types.
    pub fn promotes_late_types(&self, model: &Model) -> bool {
        let mut late_kinds = self.slots[UNPROMOTED..].iter().flatten().filter_map(|entry| entry.kind());
        late_kinds.any(|kind| !is_second_face(model, kind) && model.reverse(kind).is_some())
    }

    /// How many places a hand needs. It has one for each type in use but the second faces, up to the last that is ever
    /// held.
    pub fn holdings(&self, model: &Model) -> usize {
        let is_held = |kind: Kind| {
            let is_dropped = model.strands_of(kind).any(|rule| matches!(rule.path, Path::Drop));
            is_dropped || model.diagram.in_hand().any(|(piece, _)| piece.kind == kind)
        };
        let used = self.slots.iter().copied().chain([self.roles.king.map(Use::Kind)]).flatten();
        let places: Vec<Use> =
            used.filter(|entry| !entry.kind().is_some_and(|kind| is_second_face(model, kind))).collect();
        places.iter().rposition(|entry| entry.kind().is_some_and(is_held)).map_or(0, |last| last + 1)
    }

    /// Gives the two types of pawn to the first kinds that suit them, and removes those from `kinds`.
    fn place_pawns(&mut self, model: &Model, kinds: &mut Vec<Kind>) {
        let pawns = kinds.iter().copied().filter(|&kind| roles::is_pawn(model, kind));
        for (slot, kind) in [PAWN, LANCE].into_iter().zip(pawns) {
            self.slots[slot] = Some(Use::Kind(kind));
            self.roles.pawns = self.roles.pawns | KindSet::single(kind);
        }
        kinds.retain(|&kind| !self.roles.pawns.contains(kind));
    }

    /// Gives each kind the picture that is known for its moves, if it can have that, and removes it from `kinds`.
    fn place_usual(&mut self, model: &Model, kinds: &mut Vec<Kind>) {
        for kind in std::mem::take(kinds) {
            let usual = usual_slot(model, kind).filter(|&slot| slot < UNPROMOTED || !must_be_early(model, kind));
            let assigned = self.assign(kind, usual);
            if assigned.is_none() {
                kinds.push(kind);
            }
        }
    }

    /// Gives the remaining first faces any free types. `None` means that there are too few.
    fn place_unusual(&mut self, model: &Model, mut kinds: Vec<Kind>) -> Option<()> {
        // A kind that promotes needs an early type more than one that is only held.
        kinds.sort_by_key(|&kind| model.reverse(kind).is_none());
        let (early_kinds, other_kinds): (Vec<Kind>, Vec<Kind>) =
            kinds.into_iter().partition(|&kind| must_be_early(model, kind));
        for kind in early_kinds {
            self.assign(kind, early_slots().chain(late_slots()))?;
        }
        for kind in other_kinds {
            self.assign(kind, late_slots().chain(early_slots()))?;
        }
        Some(())
    }

    /// Gives each second face a late type: its usual one, or else if possible one that is known for no moves.
    fn place_second_faces(&mut self, model: &Model, faces: &[Kind]) -> Option<()> {
        for &kind in faces {
            let usual = usual_slot(model, kind).filter(|&slot| slot >= UNPROMOTED);
            let unknown = late_slots().filter(|&slot| slot > PAWN + USUAL_MOVES.len());
            self.assign(kind, usual.into_iter().chain(unknown).chain(late_slots()))?;
        }
        Some(())
    }

    /// Gives a kind the first of some types that is free, and returns that type. `None` means that all are taken.
    fn assign(&mut self, kind: Kind, slots: impl IntoIterator<Item = Slot>) -> Option<Slot> {
        let slot = slots.into_iter().find(|&slot| self.slots[slot].is_none())?;
        self.slots[slot] = Some(Use::Kind(kind));
        Some(slot)
    }

    /// For each early kind that a piece may promote to, reserves the late type that XBoard takes for its promoted twin.
    fn add_promoted_twins(&mut self, model: &Model) {
        let changes = model.actions.iter().filter(|action| model.leaves_changed(action));
        let promoted: KindSet = changes.map(|action| action.lands()).collect();
        for slot in PAWN + 1..UNPROMOTED {
            if matches!(self.slots[slot], Some(Use::Kind(kind)) if promoted.contains(kind)) {
                self.slots[slot + UNPROMOTED].get_or_insert(Use::Promoted);
            }
        }
    }
}

impl Use {
    fn kind(self) -> Option<Kind> {
        match self {
            Self::Kind(kind) => Some(kind),
            Self::Promoted => None,
        }
    }
}

/// Whether a kind is the promoted face of another.
pub fn is_second_face(model: &Model, kind: Kind) -> bool {
    model.pieces[kind.index()].is_turned_over()
}

/// Whether a kind may be held or promotes with `+`, which only the early types can.
fn must_be_early(model: &Model, kind: Kind) -> bool {
    model.has_hands || model.reverse(kind).is_some()
}

/// The early types but the pawn, the rarest first. A rare picture misleads least, and XBoard also takes a lone knight,
/// bishop or the like for too weak to mate.
fn early_slots() -> impl Iterator<Item = Slot> {
    (PAWN + 1..UNPROMOTED).rev()
}

/// The late types that have no rules of their own.
fn late_slots() -> impl Iterator<Item = Slot> {
    (UNPROMOTED..SLOTS).filter(|slot| ![LANCE, LION].contains(slot))
}

/// The type whose picture is known for a kind's moves, if there is one.
fn usual_slot(model: &Model, kind: Kind) -> Option<Slot> {
    let shapes = Betza::new(model, Piece::new(Side::First, kind), Roles::NONE).shapes();
    let index = USUAL_MOVES.iter().position(|usual| BTreeSet::from_iter(usual.iter().copied()) == shapes)?;
    Some(PAWN + 1 + index)
}
