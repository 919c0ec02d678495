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

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Action, Condition, KindSet, Path, Rule};
use qigen_runtime::internal::Mark;
use qigen_runtime::{Kind, Piece, Side};

use super::betza::Betza;

/// An index into XBoard's list of piece types.
type Slot = usize;

const PAWN: Slot = 0;
const LANCE: Slot = 18;
/// It may not be taken in return, as in chu shogi.
const LION: Slot = 21;
const UNPROMOTED: usize = 11;
/// The types besides the king.
const SLOTS: usize = 65;
/// XBoard refuses a shorter table.
const MIN_SLOTS: usize = 5;
/// The moves that the pictures after the pawn's are known for, as [`Betza::outline`] writes them.
const OUTLINES: [&str; 14] = ["N", "B", "R", "BR", "F", "A", "BN", "NR", "W", "FW", "RpR", "N0", "BW", "FR"];

pub struct Pictures {
    pub roles: Roles,
    slots: [Option<Use>; SLOTS],
}

/// The kinds to which XBoard applies rules of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Roles {
    pub king: Option<Kind>,
    pub pawns: KindSet,
}

impl Roles {
    const NONE: Self = Self { king: None, pawns: KindSet::EMPTY };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Kind(Kind),
    /// A piece that will be a pawn again when it is captured.
    Promoted,
}

impl Pictures {
    /// None if XBoard has too few types.
    pub fn new(model: &Model) -> Option<Self> {
        let mut pictures = Self { roles: Roles { king: king(model), ..Roles::NONE }, slots: [None; SLOTS] };
        let (faces, mut kinds): (Vec<Kind>, Vec<Kind>) = model
            .kinds()
            .filter(|&kind| Some(kind) != pictures.roles.king)
            .partition(|&kind| is_second_face(model, kind));

        for (slot, kind) in [PAWN, LANCE].into_iter().zip(kinds.iter().filter(|&&kind| is_pawn(model, kind))) {
            pictures.slots[slot] = Some(Use::Kind(*kind));
            pictures.roles.pawns = pictures.roles.pawns | KindSet::single(*kind);
        }
        kinds.retain(|&kind| !pictures.roles.pawns.contains(kind));

        let must_be_early = |kind: Kind| model.has_hands || model.reverse(kind).is_some();
        kinds.retain(|&kind| {
            let usual = usual_slot(model, kind).filter(|&slot| slot < UNPROMOTED || !must_be_early(kind));
            pictures.take(kind, usual).is_none()
        });
        kinds.sort_by_key(|&kind| model.reverse(kind).is_none());
        // A rare picture misleads least. XBoard also takes a lone knight, bishop or the like for too weak to mate.
        let early = || (PAWN + 1..UNPROMOTED).rev();
        let late = || (UNPROMOTED..SLOTS).filter(|slot| ![LANCE, LION].contains(slot));
        for &kind in kinds.iter().filter(|&&kind| must_be_early(kind)) {
            pictures.take(kind, early().chain(late()))?;
        }
        if model.has_hands && model.marks.contains(&Mark::Changed) {
            pictures.add_promoted_twins(model);
        }
        for &kind in kinds.iter().filter(|&&kind| !must_be_early(kind)) {
            pictures.take(kind, late().chain(early()))?;
        }
        for kind in faces {
            let usual = usual_slot(model, kind).filter(|&slot| slot >= UNPROMOTED);
            pictures.take(kind, usual.into_iter().chain(late().skip(OUTLINES.len() - UNPROMOTED + 1)).chain(late()))?;
        }
        Some(pictures)
    }

    /// XBoard's table from types to letters: the first side's, and then the second's.
    pub fn table(&self, model: &Model) -> String {
        let letter = |kind: Kind| model.pieces[kind.index()].letters[0].replace('+', "^");
        let length = self.slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1).max(MIN_SLOTS);
        let entry = |entry: Option<Use>| match entry {
            Some(Use::Kind(kind)) => letter(kind),
            Some(Use::Promoted) => "~".to_owned(),
            None => ".".to_owned(),
        };
        let [first, second] = Side::BOTH.map(|side| {
            // To XBoard a side that has lost its king is always in check, so one that never had any must have no such type.
            let king = self.roles.king.filter(|&kind| count(model, Piece::new(side, kind)) > 0);
            self.slots[..length].iter().copied().chain([king.map(Use::Kind)]).map(entry).collect::<String>()
        });
        first + &second.to_ascii_lowercase()
    }

    /// Whether a kind that promotes with `+` has found no place among the first eleven types.
    pub fn promotes_late_types(&self, model: &Model) -> bool {
        self.slots[UNPROMOTED..].iter().flatten().any(
            |&entry| matches!(entry, Use::Kind(kind) if !is_second_face(model, kind) && model.reverse(kind).is_some()),
        )
    }

    /// How many places a hand needs.
    pub fn holdings(&self, model: &Model) -> usize {
        let is_held = |kind: Kind| {
            let is_dropped = model.strands_of(kind).any(|rule| matches!(rule.path, Path::Drop));
            is_dropped || model.diagram.in_hand().any(|(piece, _)| piece.kind == kind)
        };
        let used = self.slots.iter().copied().chain([self.roles.king.map(Use::Kind)]).flatten();
        let counted: Vec<Use> =
            used.filter(|&entry| !matches!(entry, Use::Kind(kind) if is_second_face(model, kind))).collect();
        counted.iter().rposition(|&entry| matches!(entry, Use::Kind(kind) if is_held(kind))).map_or(0, |last| last + 1)
    }

    /// Gives a kind the first of some types that is free.
    fn take(&mut self, kind: Kind, slots: impl IntoIterator<Item = Slot>) -> Option<()> {
        let slot = slots.into_iter().find(|&slot| self.slots[slot].is_none())?;
        self.slots[slot] = Some(Use::Kind(kind));
        Some(())
    }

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

pub fn is_second_face(model: &Model, kind: Kind) -> bool {
    model.pieces[kind.index()].letters[0].starts_with('+')
}

/// The royal kind, if check is as XBoard knows it: a side has at most one such piece, and always guards it.
fn king(model: &Model) -> Option<Kind> {
    let kind = model.royal_kinds().iter().next()?;
    let is_always_royal = model.pieces[kind.index()].royal.as_ref()?.condition == Condition::Always(true);
    let is_single = Side::BOTH.map(|side| count(model, Piece::new(side, kind))).into_iter().max() == Some(1);
    let changes = |action: &Action| action.becomes.is_some_and(|new| new == kind || action.kind == kind);
    // XBoard would take any other long move along the rank for castling, unless it begins at an edge.
    let grid = model.board.grid;
    let leaps_aside = model.strands_of(kind).filter(|rule| rule.consequences.partner_move.is_none()).any(|rule| {
        let mut routes = rule.routes.iter().flat_map(|routes| routes.iter());
        routes.any(|route| {
            grid.rank(route.origin) == grid.rank(route.target)
                && (1..grid.files() - 1).contains(&grid.file(route.origin))
                && grid.file(route.origin).abs_diff(grid.file(route.target)) > 1
        })
    });
    let is_plain = model.royal_kinds().len() == 1 && !model.actions.iter().any(changes) && !leaps_aside;
    (is_plain && is_always_royal && is_single).then_some(kind)
}

/// How many of a piece the game begins with.
fn count(model: &Model, piece: Piece) -> usize {
    model.diagram.pieces().filter(|&(_, other)| other == piece).count()
}

/// Whether XBoard's rules for a pawn do no harm to a kind, and it needs them to promote.
fn is_pawn(model: &Model, kind: Kind) -> bool {
    let grid = model.board.grid;
    let promotes = model.actions.iter().any(|action| action.kind == kind && action.becomes.is_some());
    let fits = |rule: &Rule, side: Side| {
        let last_rank = if side == Side::First { grid.ranks() - 1 } else { 0 };
        rule.routes[side.index()].iter().all(|route| {
            let rank = grid.rank(route.target);
            if matches!(rule.path, Path::Drop) {
                return (1..grid.ranks() - 1).contains(&rank);
            }
            let may_stay_a_pawn = rank == last_rank && rule.becomes.contains(&None) && is_unconditional(rule);
            let moves_aside = grid.file(route.origin) != grid.file(route.target);
            let seems_en_passant = moves_aside && rule.is_quiet() && !rule.consequences.removes();
            !may_stay_a_pawn && !seems_en_passant
        })
    };
    promotes && model.rules_of(kind).all(|(_, rule)| Side::BOTH.into_iter().all(|side| fits(rule, side)))
}

/// A rule such as en passant has routes all over the board, which its condition rules out.
fn is_unconditional(rule: &Rule) -> bool {
    rule.guard() == Condition::Always(true)
}

fn usual_slot(model: &Model, kind: Kind) -> Option<Slot> {
    let outline = Betza::new(model, Piece::new(Side::First, kind), Roles::NONE).outline();
    OUTLINES.iter().position(|&known| known == outline).map(|index| PAWN + 1 + index)
}
