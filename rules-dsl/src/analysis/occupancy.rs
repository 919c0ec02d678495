//! What can be known of the board around a move, whatever the position.
//!
//! A [`PossibleOccupants`] holds, for each sort of [`Occupant`], the squares on which it may stand. It starts by
//! allowing anything anywhere, learns from a rule's route and clauses, and is then carried through the move and its
//! effects. So after any move of `step forward` the origin is surely empty, and `removes origin` is known to do
//! nothing.
//!
//! A zone has two [`Bounds`] for each sort of occupant: the squares that are surely in the zone if they hold that sort,
//! and those that may be. Both are needed, since `not` turns one into the other.
//!
//! # Invariant
//!
//! Whatever is not known is left between the bounds. So an answer of "may" can be wrong, but a zone that may hold
//! nothing truly holds nothing, and a warning that rests on that is never false.

use std::cell::Cell;

use qigen_runtime::internal::{Label, Mark, Newcomer, Who};
use qigen_runtime::{Kind, Side, Square, SquareSet};

use crate::model::{
    Condition, Destination, Effect, Extent, KindSet, Limit, Map, Model, Need, Path, Rearrangement, Route, Rule, Zone,
};

/// The most work for one check of a whole game: some tens of milliseconds. Past that, what is left is taken to be
/// sound.
pub(super) const MAX_WORK: u64 = 10_000_000;
/// The work that is counted for one [`PossibleOccupants::after`], besides the zones that it reads.
const SETUP_WORK: u64 = 400;
/// The work that is counted for one part of a zone. An image counts one for each square of the board instead.
const ZONE_PART_WORK: u64 = 4;

/// What stands on a square, as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occupant {
    Nothing,
    Neutral,
    /// A piece of the mover's that is not royal.
    Own,
    OwnRoyal,
    /// A piece of the opponent's that is not royal.
    Enemy,
    EnemyRoyal,
}

impl Occupant {
    pub const ALL: [Self; 6] = [Self::Nothing, Self::Neutral, Self::Own, Self::OwnRoyal, Self::Enemy, Self::EnemyRoyal];
    pub const ENEMIES: [Self; 2] = [Self::Enemy, Self::EnemyRoyal];
    pub const PIECES: [Self; 4] = [Self::Own, Self::OwnRoyal, Self::Enemy, Self::EnemyRoyal];

    /// The occupants that meet an effect's need. A neutral piece meets [`Need::Piece`] too.
    pub fn satisfying(need: Need) -> &'static [Self] {
        match need {
            Need::Piece => &Self::PIECES,
            Need::Enemy => &Self::ENEMIES,
            Need::OwnCommoner => &[Self::Own],
            Need::Empty => &[Self::Nothing],
            Need::Bearer(mark) | Need::Mark(mark) if mark.sort == Mark::OnePly => &Self::ALL,
            Need::Bearer(_) | Need::Mark(_) => &Self::PIECES,
        }
    }
}

/// A set of squares for each [`Occupant`].
type ByOccupant = [SquareSet; Occupant::ALL.len()];

/// What is known of a zone. `surely` lies within the zone, and the zone within `maybe`.
#[derive(Clone, Copy)]
struct Bounds {
    /// By occupant: the squares that are in the zone whenever that occupant stands on them.
    surely: ByOccupant,
    /// By occupant: the squares that may be in the zone when that occupant stands on them.
    maybe: ByOccupant,
}

/// What may stand on each square at one moment of a move.
#[derive(Clone)]
pub(super) struct PossibleOccupants<'a> {
    model: &'a Model,
    /// The mover.
    side: Side,
    /// The move's origin and target, if they are known.
    ends: Option<(Square, Square)>,
    may_stand: ByOccupant,
    /// Whose marks for one ply may be on the board.
    one_ply_marks: OnePlyMarks,
    /// A tally of the work done on zones, by which the caller bounds it.
    work: &'a Cell<u64>,
}

/// Whose marks for one ply, such as that of en passant, may be on the board. This changes in the course of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnePlyMarks {
    /// Before the move, only the enemy can have one.
    Enemy,
    /// The piece has travelled, which clears them.
    Cleared,
    /// An effect may have set one for the mover.
    Mover,
}

impl<'a> PossibleOccupants<'a> {
    /// What is known after any move of `side` at all, and its effects: only which occupants the game has.
    pub fn after_any(model: &'a Model, side: Side, work: &'a Cell<u64>) -> Self {
        let may_stand = ByOccupant::default();
        let mut occupancy = Self { model, side, ends: None, may_stand, one_ply_marks: OnePlyMarks::Mover, work };
        for occupant in Occupant::ALL {
            let exists = match occupant {
                Occupant::Nothing => true,
                Occupant::Neutral => !model.neutrals.is_empty(),
                Occupant::Own | Occupant::OwnRoyal | Occupant::Enemy | Occupant::EnemyRoyal => {
                    !occupancy.kinds(occupant).is_empty()
                }
            };
            if exists {
                occupancy.may_stand[occupant as usize] = model.board.squares;
            }
        }
        occupancy
    }

    /// What is known once a rule's piece has travelled a route, and before any effect. Returns `None` if the rule's
    /// clauses can never allow that route.
    pub fn after(model: &'a Model, rule: &Rule, side: Side, route: &Route, work: &'a Cell<u64>) -> Option<Self> {
        work.set(work.get() + SETUP_WORK);
        let mut occupancy = Self::after_any(model, side, work);
        occupancy.ends = Some((route.origin, route.target));
        occupancy.one_ply_marks = OnePlyMarks::Enemy;
        occupancy.narrow(route.clear, |occupant| occupant == Occupant::Nothing);
        for condition in rule.limits().filter_map(Limit::as_condition).flat_map(Condition::into_conjuncts) {
            occupancy.suppose(&condition);
        }
        if !occupancy.is_consistent() {
            return None;
        }
        occupancy.travel(rule, route);
        Some(occupancy)
    }

    /// Whether every square is left with something that may stand on it, if only [`Occupant::Nothing`].
    fn is_consistent(&self) -> bool {
        self.may_stand.iter().fold(SquareSet::EMPTY, |all, &squares| all | squares) == self.model.board.squares
    }

    /// Carries the rule's piece along a route, with any partner and any capture at a distance.
    fn travel(&mut self, rule: &Rule, route: &Route) {
        if let Some(zone) = &rule.consequences.captures {
            self.allow_for(&Effect::Removes(zone.clone()));
        }
        self.one_ply_marks = OnePlyMarks::Cleared;
        if !matches!(rule.path, Path::Drop) {
            self.set(route.origin, &[Occupant::Nothing]);
        }
        let mover = self.own(rule.landing_kinds());
        if let Some(partner_move) = rule.consequences.partner_move {
            let [landing, partners_landing] = partner_move.landings(self.side, route.origin, route.target);
            self.set(route.target, &[Occupant::Nothing]);
            self.set(landing, &mover);
            self.set(partners_landing, &self.own(partner_move.partners.iter()));
        } else {
            self.set(route.target, &mover);
        }
    }

    /// Whether one of these occupants may stand in a zone.
    pub fn may_hold(&self, zone: &Zone, occupants: &[Occupant]) -> bool {
        let maybe = self.bounds(zone).maybe;
        occupants.iter().any(|&occupant| !(maybe[occupant as usize] & self.may_stand[occupant as usize]).is_empty())
    }

    /// Whether an effect may change anything.
    pub fn may_act(&self, effect: &Effect) -> bool {
        if let Effect::ByVictim(cases) = effect {
            return cases.iter().any(|(_, effect)| self.may_act(effect));
        }
        if let Effect::Sends(_, Destination::Zone(room)) = effect
            && !self.may_meet(room, Need::Empty)
        {
            return false;
        }
        effect.site().is_none_or(|(zone, need)| self.may_meet(zone, need))
    }

    /// Whether some square of a zone may hold what an effect needs.
    fn may_meet(&self, zone: &Zone, need: Need) -> bool {
        if let Need::Mark(Label { sort: Mark::OnePly, .. }) = need
            && !self.may_be_marked_by(OnePlyMarks::Mover)
            && self.one_ply_marks == OnePlyMarks::Cleared
        {
            return false;
        }
        let may_hold_neutral = || need == Need::Piece && self.may_hold(zone, &[Occupant::Neutral]);
        self.may_hold(zone, Occupant::satisfying(need)) || may_hold_neutral()
    }

    /// Widens what may stand where to allow for an effect, which may or may not have acted.
    pub fn allow_for(&mut self, effect: &Effect) {
        if let Effect::ByVictim(cases) = effect {
            for (_, case) in cases {
                self.allow_for(case);
            }
        }
        let Some((zone, need)) = effect.site() else { return };
        if let Need::Bearer(Label { sort: Mark::OnePly, .. }) = need {
            self.one_ply_marks = OnePlyMarks::Mover;
        }
        let Some(rearrangement) = effect.rearrangement() else { return };
        let newcomers = match rearrangement {
            Rearrangement::Removal => vec![Occupant::Nothing],
            Rearrangement::ToMover => self.own(self.model.kinds()),
            Rearrangement::Placement(Newcomer::Neutral(_)) => vec![Occupant::Neutral],
            Rearrangement::Placement(Newcomer::Own(kind)) => self.own([kind]),
            Rearrangement::ToOpponent | Rearrangement::Placement(Newcomer::Enemy(_)) => vec![Occupant::Enemy],
            Rearrangement::Return => Occupant::ENEMIES.to_vec(),
            Rearrangement::Displacement => {
                self.may_stand = Self::after_any(self.model, self.side, self.work).may_stand;
                return;
            }
        };
        let squares = self.possible(&self.bounds(zone));
        for newcomer in newcomers {
            self.may_stand[newcomer as usize] |= squares;
        }
    }

    /// Whether a condition may hold.
    pub fn allows(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Always(truth) => *truth,
            Condition::Any(zone) => self.may_hold(zone, &Occupant::ALL),
            Condition::And(operands) => operands.iter().all(|operand| self.allows(operand)),
            Condition::Or(operands) => operands.iter().any(|operand| self.allows(operand)),
            // The mover has just passed the turn.
            Condition::ToMove(who) if !self.model.has_long_turns => who.of(self.side) != self.side,
            Condition::Not(_)
            | Condition::Compare(..)
            | Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Was(_)
            | Condition::Query(_) => true,
        }
    }

    /// Rules out the occupants with which a condition could not hold.
    fn suppose(&mut self, condition: &Condition) {
        if let Condition::Any(zone) = condition {
            self.suppose_some(zone, self.model.board.squares);
        } else if let Condition::Not(inner) = condition
            && let Condition::Any(zone) = &**inner
        {
            let surely = self.bounds(zone).surely;
            self.may_stand = each(|occupant| self.may_stand[occupant] & !surely[occupant]);
        }
    }

    /// Learns from the fact that one of `squares` is in a zone. That tells something only if just one of them can be.
    fn suppose_some(&mut self, zone: &Zone, squares: SquareSet) {
        let bounds = self.bounds(zone);
        let candidates = squares & self.possible(&bounds);
        let Some(square) = candidates.first() else {
            // That cannot be, so nothing can stand anywhere.
            self.may_stand = ByOccupant::default();
            return;
        };
        if candidates.len() > 1 {
            return;
        }
        self.narrow(candidates, |occupant| bounds.maybe[occupant as usize].contains(square));
        if let Zone::And(a, b) = zone {
            self.suppose_some(a, candidates);
            self.suppose_some(b, candidates);
        } else if let Zone::Image(map, inner) = zone {
            let images = &map.images[self.side.index()];
            self.suppose_some(inner, self.model.board.squares.filter(|from| images[from.index()].contains(square)));
        }
    }

    /// What is known of a zone's squares.
    fn bounds(&self, zone: &Zone) -> Bounds {
        let board = self.model.board.squares;
        let none = ByOccupant::default();
        let all = each(|_| board);
        let exactly = |squares: SquareSet| Bounds { surely: each(|_| squares), maybe: each(|_| squares) };
        let at_most = |maybe: ByOccupant| Bounds { surely: none, maybe };
        let work = if matches!(zone, Zone::Image(..)) { board.len() as u64 } else { ZONE_PART_WORK };
        self.work.set(self.work.get() + work);
        match zone {
            Zone::Fixed(squares) => exactly(squares[self.side.index()]),
            Zone::Origin => self.ends.map_or(at_most(all), |(origin, _)| exactly(SquareSet::single(origin))),
            Zone::Target => self.ends.map_or(at_most(all), |(_, target)| exactly(SquareSet::single(target))),
            Zone::Along(ruler) => {
                self.ends.map_or(at_most(all), |(origin, target)| exactly(ruler.squares(origin, target)))
            }
            Zone::Waypoint(_) => at_most(all),
            Zone::Pieces(whose, kinds) => self.pieces(*whose, *kinds),
            Zone::Marked(Label { sort: Mark::Neutral, tag }, _) => {
                let mut neutrals = none;
                neutrals[Occupant::Neutral as usize] = board;
                // A tag names one kind of neutral piece, and the occupants do not tell those apart.
                if tag.is_none() { Bounds { surely: neutrals, maybe: neutrals } } else { at_most(neutrals) }
            }
            Zone::Marked(Label { sort: Mark::OnePly, .. }, who) => {
                let needed = if who.of(self.side) == self.side { OnePlyMarks::Mover } else { OnePlyMarks::Enemy };
                at_most(if self.may_be_marked_by(needed) { all } else { none })
            }
            Zone::Marked(Label { sort: Mark::UntilMoved | Mark::Changed, .. }, who) => {
                at_most(self.pieces(Some(*who), self.model.all_kinds()).maybe)
            }
            Zone::Image(map, inner) => self.image(map, &self.bounds(inner)),
            Zone::Not(inner) => {
                let inner = self.bounds(inner);
                Bounds { surely: each(|i| board & !inner.maybe[i]), maybe: each(|i| board & !inner.surely[i]) }
            }
            Zone::And(a, b) => {
                let (a, b) = (self.bounds(a), self.bounds(b));
                Bounds { surely: each(|i| a.surely[i] & b.surely[i]), maybe: each(|i| a.maybe[i] & b.maybe[i]) }
            }
            Zone::Or(a, b) => {
                let (a, b) = (self.bounds(a), self.bounds(b));
                Bounds { surely: each(|i| a.surely[i] | b.surely[i]), maybe: each(|i| a.maybe[i] | b.maybe[i]) }
            }
            Zone::Relation(relation) => at_most(match relation.extent() {
                Extent::Operand(operand) => self.bounds(operand).maybe,
                Extent::PiecesOf(who) => self.pieces(Some(who), self.model.all_kinds()).maybe,
                Extent::Board => all,
            }),
        }
    }

    /// The bounds of a zone's image. A square is in an image because of what stands elsewhere, so the bounds are the
    /// same for every occupant.
    fn image(&self, map: &Map, inner: &Bounds) -> Bounds {
        let mut certain = self.model.board.squares;
        for (&may_stand, surely) in self.may_stand.iter().zip(inner.surely) {
            certain &= !may_stand | surely;
        }
        let surely = map.apply(self.side, certain);
        let maybe = map.apply(self.side, self.possible(inner));
        Bounds { surely: each(|_| surely), maybe: each(|_| maybe) }
    }

    /// Whether this side may have a mark for one ply. In a turn of several moves, the mover may have some from its
    /// earlier ones.
    fn may_be_marked_by(&self, one_ply_marks: OnePlyMarks) -> bool {
        self.one_ply_marks == one_ply_marks || one_ply_marks == OnePlyMarks::Mover && self.model.has_long_turns
    }

    /// The bounds of a [`Zone::Pieces`].
    fn pieces(&self, whose: Option<Who>, kinds: KindSet) -> Bounds {
        let mut bounds = Bounds { surely: ByOccupant::default(), maybe: ByOccupant::default() };
        for occupant in Occupant::PIECES {
            let owner = if Occupant::ENEMIES.contains(&occupant) { !self.side } else { self.side };
            if whose.is_some_and(|who| who.of(self.side) != owner) {
                continue;
            }
            let possible = self.kinds(occupant);
            if possible.without(kinds).is_empty() {
                bounds.surely[occupant as usize] = self.model.board.squares;
            }
            if !(possible & kinds).is_empty() {
                bounds.maybe[occupant as usize] = self.model.board.squares;
            }
        }
        bounds
    }

    /// The squares that may be in a zone.
    fn possible(&self, bounds: &Bounds) -> SquareSet {
        self.may_stand.iter().zip(bounds.maybe).fold(SquareSet::EMPTY, |all, (&stands, maybe)| all | stands & maybe)
    }

    /// The kinds of piece that an occupant stands for.
    fn kinds(&self, occupant: Occupant) -> KindSet {
        match occupant {
            Occupant::Nothing | Occupant::Neutral => KindSet::EMPTY,
            Occupant::Own | Occupant::Enemy => self.model.all_kinds().without(self.model.royal_kinds()),
            Occupant::OwnRoyal | Occupant::EnemyRoyal => self.model.royal_kinds(),
        }
    }

    /// The occupants that the mover's pieces of these kinds are.
    fn own(&self, kinds: impl IntoIterator<Item = Kind>) -> Vec<Occupant> {
        let royals = self.model.royal_kinds();
        kinds.into_iter().map(|kind| if royals.contains(kind) { Occupant::OwnRoyal } else { Occupant::Own }).collect()
    }

    /// Rules out, on these squares, each occupant that is not possible.
    fn narrow(&mut self, squares: SquareSet, is_possible: impl Fn(Occupant) -> bool) {
        for occupant in Occupant::ALL.into_iter().filter(|&occupant| !is_possible(occupant)) {
            self.may_stand[occupant as usize] &= !squares;
        }
    }

    /// Records that one of these occupants now stands on a square, whatever stood there before.
    fn set(&mut self, square: Square, occupants: &[Occupant]) {
        let square = SquareSet::single(square);
        self.narrow(square, |_| false);
        for &occupant in occupants {
            self.may_stand[occupant as usize] |= square;
        }
    }
}

/// Builds a set for each occupant from the occupant's index.
fn each(squares: impl FnMut(usize) -> SquareSet) -> ByOccupant {
    std::array::from_fn(squares)
}
