//! What can be known of the board around a move, whatever the position.
//!
//! A sketch holds, for each sort of occupant, the squares on which it may stand. A zone then has two bounds for each
//! sort: the squares that are surely in the zone if they hold that sort, and those that may be. Whatever is not known
//! is left between the bounds, so a zone that may hold nothing truly holds nothing.

use std::cell::Cell;

use qigen_runtime::internal::{Label, Mark, Newcomer, Who};
use qigen_runtime::{Kind, Side, Square, SquareSet};

use crate::model::{
    Condition, Destination, Effect, Extent, KindSet, Limit, Model, Need, Path, Rearrangement, Route, Rule, Zone,
};

/// What stands on a square, as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occupant {
    Nothing,
    Neutral,
    Own,
    OwnRoyal,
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

#[derive(Clone, Copy)]
struct Bounds {
    surely: ByOccupant,
    maybe: ByOccupant,
}

#[derive(Clone)]
pub(super) struct Sketch<'a> {
    model: &'a Model,
    side: Side,
    /// The move's origin and target, if they are known.
    ends: Option<(Square, Square)>,
    may_stand: ByOccupant,
    /// The sides that may have a mark for one ply.
    markers: Markers,
    /// The parts of zones that have been read, for the caller to bound.
    work: &'a Cell<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Markers {
    /// Before the move, only the enemy can have one.
    Enemy,
    /// The move has cleared it.
    Nobody,
    Mover,
}

impl<'a> Sketch<'a> {
    /// After any move at all, and its effects.
    pub fn after_any(model: &'a Model, side: Side, work: &'a Cell<u64>) -> Self {
        let mut sketch =
            Self { model, side, ends: None, may_stand: ByOccupant::default(), markers: Markers::Mover, work };
        for occupant in Occupant::ALL {
            let exists = match occupant {
                Occupant::Nothing => true,
                Occupant::Neutral => !model.neutrals.is_empty(),
                Occupant::Own | Occupant::OwnRoyal | Occupant::Enemy | Occupant::EnemyRoyal => {
                    !sketch.kinds(occupant).is_empty()
                }
            };
            sketch.may_stand[occupant as usize] = model.board.squares.filter(|_| exists);
        }
        sketch
    }

    /// Once a rule's piece has travelled a route, and before any effect. There is none if it can never do so.
    pub fn after(model: &'a Model, rule: &Rule, side: Side, route: &Route, work: &'a Cell<u64>) -> Option<Self> {
        let mut sketch = Self::after_any(model, side, work);
        (sketch.ends, sketch.markers) = (Some((route.origin, route.target)), Markers::Enemy);
        let (origin, target) = (SquareSet::single(route.origin), SquareSet::single(route.target));
        sketch.narrow(route.clear, |occupant| occupant == Occupant::Nothing);
        let conditions = rule.limits().filter_map(Limit::as_condition).flat_map(Condition::into_conjuncts);
        conditions.for_each(|condition| sketch.suppose(&condition));
        if sketch.may_stand.iter().fold(SquareSet::EMPTY, |all, &squares| all | squares) != model.board.squares {
            return None;
        }

        if let Some(zone) = &rule.consequences.captures {
            sketch.allow_for(&Effect::Removes(zone.clone()));
        }
        sketch.markers = Markers::Nobody;
        if !matches!(rule.path, Path::Drop) {
            sketch.set(origin, &[Occupant::Nothing]);
        }
        let mover = sketch.own(rule.becomes.iter().map(|becomes| becomes.unwrap_or(rule.kind)));
        let Some(partner_move) = rule.consequences.partner_move else {
            sketch.set(target, &mover);
            return Some(sketch);
        };
        let [landing, partners_landing] =
            partner_move.landings(side, route.origin, route.target).map(SquareSet::single);
        sketch.set(target, &[Occupant::Nothing]);
        sketch.set(landing, &mover);
        sketch.set(partners_landing, &sketch.own(partner_move.partners.iter()));
        Some(sketch)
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
            && !self.may_be_marked_by(Markers::Mover)
            && self.markers == Markers::Nobody
        {
            return false;
        }
        let may_hold_neutral = || need == Need::Piece && self.may_hold(zone, &[Occupant::Neutral]);
        self.may_hold(zone, Occupant::satisfying(need)) || may_hold_neutral()
    }

    /// Allows for an effect, which may or may not have acted.
    pub fn allow_for(&mut self, effect: &Effect) {
        if let Effect::ByVictim(cases) = effect {
            for (_, case) in cases {
                self.allow_for(case);
            }
        }
        let Some((zone, need)) = effect.site() else { return };
        if let Need::Bearer(Label { sort: Mark::OnePly, .. }) = need {
            self.markers = Markers::Mover;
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
        newcomers.into_iter().for_each(|newcomer| self.may_stand[newcomer as usize] |= squares);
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

    /// Learns what it can from a condition that holds.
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

    /// Learns from the fact that one of some squares is in a zone, if only one of them can be.
    fn suppose_some(&mut self, zone: &Zone, squares: SquareSet) {
        let bounds = self.bounds(zone);
        let candidates = squares & self.possible(&bounds);
        let Some(square) = candidates.first() else {
            // That cannot be, so nothing can stand anywhere.
            return self.may_stand = ByOccupant::default();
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

    fn bounds(&self, zone: &Zone) -> Bounds {
        let board = self.model.board.squares;
        let (none, all) = (ByOccupant::default(), each(|_| board));
        let exactly = |squares: ByOccupant| Bounds { surely: squares, maybe: squares };
        let at_most = |maybe: ByOccupant| Bounds { surely: none, maybe };
        self.work.set(self.work.get() + if matches!(zone, Zone::Image(..)) { board.len() as u64 } else { 4 });
        match zone {
            Zone::Fixed(squares) => exactly(each(|_| squares[self.side.index()])),
            Zone::Origin => self.ends.map_or(at_most(all), |(origin, _)| exactly(each(|_| SquareSet::single(origin)))),
            Zone::Target => self.ends.map_or(at_most(all), |(_, target)| exactly(each(|_| SquareSet::single(target)))),
            Zone::Along(ruler) => self
                .ends
                .map_or(at_most(all), |(origin, target)| exactly([ruler.squares(origin, target); Occupant::ALL.len()])),
            Zone::Waypoint(_) => at_most(all),
            Zone::Pieces(whose, kinds) => self.pieces(*whose, *kinds),
            Zone::Marked(Label { sort: Mark::Neutral, tag }, _) => {
                let neutrals = each(|index| board.filter(|_| index == Occupant::Neutral as usize));
                if tag.is_none() { exactly(neutrals) } else { at_most(neutrals) }
            }
            Zone::Marked(Label { sort: Mark::OnePly, .. }, who) => {
                let needed = if who.of(self.side) == self.side { Markers::Mover } else { Markers::Enemy };
                at_most(if self.may_be_marked_by(needed) { all } else { none })
            }
            Zone::Marked(Label { sort: Mark::UntilMoved | Mark::Changed, .. }, who) => {
                at_most(self.pieces(Some(*who), self.model.all_kinds()).maybe)
            }
            Zone::Image(map, inner) => {
                let inner = self.bounds(inner);
                let doubtful =
                    (0..none.len()).fold(SquareSet::EMPTY, |all, i| all | self.may_stand[i] & !inner.surely[i]);
                let [surely, maybe] = [board & !doubtful, self.possible(&inner)].map(|from| map.apply(self.side, from));
                Bounds { surely: each(|_| surely), maybe: each(|_| maybe) }
            }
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

    /// In a turn of several moves, the mover may also have marks from its earlier ones.
    fn may_be_marked_by(&self, markers: Markers) -> bool {
        self.markers == markers || markers == Markers::Mover && self.model.has_long_turns
    }

    fn pieces(&self, whose: Option<Who>, kinds: KindSet) -> Bounds {
        let mut bounds = Bounds { surely: ByOccupant::default(), maybe: ByOccupant::default() };
        for occupant in Occupant::PIECES {
            let owner = if Occupant::ENEMIES.contains(&occupant) { !self.side } else { self.side };
            if whose.is_none_or(|who| who.of(self.side) == owner) {
                let (board, possible) = (self.model.board.squares, self.kinds(occupant));
                bounds.surely[occupant as usize] =
                    if possible.without(kinds).is_empty() { board } else { SquareSet::EMPTY };
                bounds.maybe[occupant as usize] = if (possible & kinds).is_empty() { SquareSet::EMPTY } else { board };
            }
        }
        bounds
    }

    /// The squares that may be in a zone.
    fn possible(&self, bounds: &Bounds) -> SquareSet {
        self.may_stand.iter().zip(bounds.maybe).fold(SquareSet::EMPTY, |all, (&stands, maybe)| all | stands & maybe)
    }

    fn kinds(&self, occupant: Occupant) -> KindSet {
        match occupant {
            Occupant::Nothing | Occupant::Neutral => KindSet::EMPTY,
            Occupant::Own | Occupant::Enemy => self.model.all_kinds().without(self.model.royal_kinds()),
            Occupant::OwnRoyal | Occupant::EnemyRoyal => self.model.royal_kinds(),
        }
    }

    fn own(&self, kinds: impl IntoIterator<Item = Kind>) -> Vec<Occupant> {
        let royals = self.model.royal_kinds();
        kinds.into_iter().map(|kind| if royals.contains(kind) { Occupant::OwnRoyal } else { Occupant::Own }).collect()
    }

    fn narrow(&mut self, squares: SquareSet, is_possible: impl Fn(Occupant) -> bool) {
        for occupant in Occupant::ALL.into_iter().filter(|&occupant| !is_possible(occupant)) {
            self.may_stand[occupant as usize] &= !squares;
        }
    }

    fn set(&mut self, squares: SquareSet, occupants: &[Occupant]) {
        self.narrow(squares, |_| false);
        occupants.iter().for_each(|&occupant| self.may_stand[occupant as usize] |= squares);
    }
}

fn each(squares: impl FnMut(usize) -> SquareSet) -> ByOccupant {
    std::array::from_fn(squares)
}
