//! Zones, conditions and numbers. Each is read for one side, which [`Who::Own`] means.

use std::ops::{BitAnd, BitOr};
use std::sync::{Arc, OnceLock};

use qigen_runtime::internal::{Label, Who};
use qigen_runtime::{Kind, Side, Square, SquareSet};

use super::{Direction, Ruler, Waypoint, WrittenId};
use crate::ast::Comparison;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindSet(u64);

/// A set of squares of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Zone {
    Fixed([SquareSet; 2]),
    /// The squares of one side's pieces of these kinds, or of both sides'.
    Pieces(Option<Who>, KindSet),
    Marked(Label, Who),
    Origin,
    Target,
    /// A stretch of the straight line through the move's ends.
    Along(Arc<Ruler>),
    Waypoint(Waypoint),
    /// Every square that the map gives for a square of the zone.
    Image(Arc<Map>, Box<Zone>),
    Not(Box<Zone>),
    And(Box<Zone>, Box<Zone>),
    Or(Box<Zone>, Box<Zone>),
    /// The squares of the zone that this side attacks.
    Attacked(Who, Box<Zone>),
    /// The pieces in the first zone that have a rule to take an enemy of theirs in the second.
    Attacking(Box<Zone>, Box<Zone>),
    /// The pieces in the first zone that alone shield a royal piece of theirs from one in the second.
    Pinned(Box<Zone>, Box<Zone>),
    /// The squares that a slide from the zone reaches, up to and including the first piece.
    Seen(Arc<[Direction; 2]>, Box<Zone>),
    /// The squares at the ends of the open capturing paths of the zone's pieces. Only geometry narrows those.
    Range(Box<Zone>),
    /// This side's pieces to which one of these written rules gives a move, legal or not.
    Movers(Who, Vec<WrittenId>),
}

/// A set of squares for each square.
#[derive(Debug)]
pub struct Map {
    pub kind: MapKind,
    /// By side, then by square.
    pub images: [Vec<SquareSet>; 2],
    /// What [`Map::direction`] has worked out.
    pub(super) direction: OnceLock<[Direction; 2]>,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.images == other.images
    }
}

impl Eq for Map {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    File,
    Rank,
    Mirror,
    Colour,
    /// The parts of some zone that hold the square.
    Part,
    /// One step in some direction.
    Step,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Always(bool),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    /// The zone has a square.
    Any(Zone),
    Compare(Number, Comparison, Number),
    /// A slide from the first zone reaches the second.
    Sees(Zone, Zone, Arc<[Direction; 2]>),
    InCheck(Who),
    ToMove(Who),
    /// This side made the last move. Where turns have one move, [`Condition::ToMove`] says it instead.
    Moved(Who),
    /// This side is to move, and has no legal move but for the endings.
    NoMoves(Who),
    Harmless(Who),
    /// This side is to move, and has a move after which the condition holds. The endings have no say.
    Legal(Who, Box<Condition>),
    /// The other side is to move, and is not in check. If it did nothing, [`Condition::Legal`] would hold.
    Threatens(Who, Box<Condition>),
    /// The last move captured.
    Captured,
    /// The last move was given by one of these rules, which are in order.
    Played(Vec<WrittenId>),
    /// The condition held before the last move.
    Was(Box<Condition>),
}

/// A number, in units of one [`SCALE`](qigen_runtime::internal::SCALE)th. Arithmetic saturates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Fixed([i64; 2]),
    Count(Zone),
    InHand(Who, KindSet),
    /// The moves that the turn under way has had.
    MovesMade,
    /// Whose it is makes no difference to a shared counter.
    Counter(Who, Counter),
    /// The first value if the condition holds, and else the second.
    Choice(Box<Condition>, Box<[Number; 2]>),
    Sum(Box<Number>, Box<Number>),
    Difference(Box<Number>, Box<Number>),
    Product(Box<Number>, Box<Number>),
}

/// A counter, by its index among those of its sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    PerSide(usize),
    Shared(usize),
}

/// Something that is shown each part of an expression, inner parts first.
pub trait Visitor {
    fn condition(&mut self, _: &Condition) {}
    fn zone(&mut self, _: &Zone) {}
    fn number(&mut self, _: &Number) {}
}

/// Notes whether some condition passes a test.
pub(super) struct Finder<F>(pub F, pub bool);

impl<F: Fn(&Condition) -> bool> Visitor for Finder<F> {
    fn condition(&mut self, condition: &Condition) {
        self.1 |= self.0(condition);
    }
}

impl KindSet {
    pub const MAX: usize = 64;
    pub const EMPTY: Self = Self(0);

    pub fn single(kind: Kind) -> Self {
        Self(1 << kind.index())
    }

    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Kind> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = std::num::NonZero::new(left)?.trailing_zeros();
            left &= left - 1;
            Some(Kind::new(lowest as u8))
        })
    }
}

impl BitOr for KindSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for KindSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::EMPTY, |set, kind| set | Self::single(kind))
    }
}

impl Zone {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Fixed(a), Self::Fixed(b)) => Self::Fixed([a[0] & b[0], a[1] & b[1]]),
            (Self::Attacked(who, zone), other) | (other, Self::Attacked(who, zone)) => {
                Self::Attacked(who, Box::new(zone.and(other)))
            }
            (a, b) => Self::And(Box::new(a), Box::new(b)),
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Fixed(a), Self::Fixed(b)) => Self::Fixed([a[0] | b[0], a[1] | b[1]]),
            (Self::Pieces(a, x), Self::Pieces(b, y)) if a == b => Self::Pieces(a, x | y),
            (Self::Pieces(Some(a), x), Self::Pieces(Some(b), y)) if x == y && a == b.opponent() => {
                Self::Pieces(None, x)
            }
            (a, b) => Self::Or(Box::new(a), Box::new(b)),
        }
    }

    pub fn complement(self, board: SquareSet) -> Self {
        match self {
            Self::Fixed(squares) => Self::Fixed(squares.map(|squares| board & !squares)),
            Self::Not(zone) => *zone,
            zone => Self::Not(Box::new(zone)),
        }
    }

    pub fn image(self, map: Map) -> Self {
        match self {
            Self::Fixed(squares) => Self::Fixed(Side::BOTH.map(|side| map.apply(side, squares[side.index()]))),
            zone => Self::Image(Arc::new(map), Box::new(zone)),
        }
    }

    /// At least the kinds, among `all`, whose pieces can stand in it.
    pub fn possible_kinds(&self, all: KindSet) -> KindSet {
        match self {
            Self::Pieces(_, kinds) => *kinds,
            Self::And(a, b) => a.possible_kinds(all) & b.possible_kinds(all),
            Self::Or(a, b) => a.possible_kinds(all) | b.possible_kinds(all),
            _ => all,
        }
    }

    /// The zone's squares for a move between these ends, if no piece has a say in them.
    pub fn given(&self, board: SquareSet, side: Side, origin: Square, target: Option<Square>) -> Option<SquareSet> {
        let inner = |zone: &Self| zone.given(board, side, origin, target);
        Some(match self {
            Self::Fixed(squares) => squares[side.index()],
            Self::Origin => SquareSet::single(origin),
            Self::Target => SquareSet::single(target?),
            Self::Along(ruler) => ruler.squares(origin, target?),
            Self::Image(map, zone) => map.apply(side, inner(zone)?),
            Self::Not(zone) => board & !inner(zone)?,
            Self::And(a, b) => inner(a)? & inner(b)?,
            Self::Or(a, b) => inner(a)? | inner(b)?,
            _ => return None,
        })
    }

    pub fn visit(&self, visitor: &mut impl Visitor) {
        match self {
            Self::Fixed(_)
            | Self::Pieces(..)
            | Self::Marked(..)
            | Self::Origin
            | Self::Target
            | Self::Waypoint(_)
            | Self::Movers(..) => {}
            Self::Along(_) => [Self::Origin, Self::Target].iter().for_each(|end| end.visit(visitor)),
            Self::Image(_, zone)
            | Self::Not(zone)
            | Self::Attacked(_, zone)
            | Self::Seen(_, zone)
            | Self::Range(zone) => zone.visit(visitor),
            Self::And(a, b) | Self::Or(a, b) | Self::Attacking(a, b) | Self::Pinned(a, b) => {
                a.visit(visitor);
                b.visit(visitor);
            }
        }
        visitor.zone(self);
    }
}

impl Map {
    pub fn new(kind: MapKind, images: [Vec<SquareSet>; 2]) -> Self {
        Self { kind, images, direction: OnceLock::new() }
    }

    pub fn apply(&self, side: Side, squares: SquareSet) -> SquareSet {
        squares.flat_map(|square| self.images[side.index()][square.index()])
    }
}

impl Condition {
    /// That a side is in check, and has no move.
    pub fn mated(who: Who) -> Self {
        Self::And(vec![Self::InCheck(who), Self::NoMoves(who)])
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Always(truth) => Self::Always(!truth),
            Self::Not(condition) => *condition,
            condition => Self::Not(Box::new(condition)),
        }
    }

    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::join(conditions.into_iter().flat_map(Self::into_conjuncts), true, Self::And)
    }

    pub fn one_of(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::join(conditions.into_iter().flat_map(Self::into_disjuncts), false, Self::Or)
    }

    pub fn any(zone: Zone) -> Self {
        match zone {
            Zone::Fixed([first, second]) if first.is_empty() == second.is_empty() => Self::Always(!first.is_empty()),
            zone => Self::Any(zone),
        }
    }

    /// The operands of its outermost `and`.
    pub fn into_conjuncts(self) -> Vec<Self> {
        match self {
            Self::And(inner) => inner,
            Self::Always(true) => Vec::new(),
            other => vec![other],
        }
    }

    /// The operands of its outermost `or`.
    pub fn into_disjuncts(self) -> Vec<Self> {
        match self {
            Self::Or(inner) => inner,
            other => vec![other],
        }
    }

    /// What its `and`s, `or`s and `not`s join.
    pub fn atoms(&self) -> Vec<&Self> {
        match self {
            Self::Not(inner) => inner.atoms(),
            Self::And(inner) | Self::Or(inner) => inner.iter().flat_map(Self::atoms).collect(),
            atom => vec![atom],
        }
    }

    /// The condition with each operand of its `and`s, `or`s and `not`s replaced.
    pub fn rewrite(&self, replace: &impl Fn(&Self) -> Self) -> Self {
        match self {
            Self::Not(inner) => inner.rewrite(replace).negated(),
            Self::And(inner) => Self::all(inner.iter().map(|c| c.rewrite(replace))),
            Self::Or(inner) => Self::one_of(inner.iter().map(|c| c.rewrite(replace))),
            atom => replace(atom),
        }
    }

    /// Its truth for a move between these ends, if no piece has a say in it.
    pub fn given(&self, board: SquareSet, side: Side, origin: Square, target: Square) -> Option<bool> {
        let inner = |condition: &Self| condition.given(board, side, origin, target);
        match self {
            Self::Any(zone) => Some(!zone.given(board, side, origin, Some(target))?.is_empty()),
            Self::Not(condition) => Some(!inner(condition)?),
            Self::And(operands) => operands.iter().try_fold(true, |all, operand| Some(all & inner(operand)?)),
            Self::Or(operands) => operands.iter().try_fold(false, |any, operand| Some(any | inner(operand)?)),
            _ => None,
        }
    }

    /// Whether [`Condition::given`] has an answer.
    pub fn is_geometric(&self) -> bool {
        self.given(SquareSet::EMPTY, Side::First, Square::new(0), Square::new(0)).is_some()
    }

    /// Whether it asks which moves there are.
    pub fn looks_ahead(&self) -> bool {
        let mut finder = Finder(
            |condition: &Self| matches!(condition, Self::NoMoves(_) | Self::Legal(..) | Self::Threatens(..)),
            false,
        );
        self.visit(&mut finder);
        finder.1
    }

    /// Whether some zone within it is this one.
    pub fn reads(&self, wanted: &Zone) -> bool {
        struct ZoneFinder<'a>(&'a Zone, bool);
        impl Visitor for ZoneFinder<'_> {
            fn zone(&mut self, zone: &Zone) {
                self.1 |= zone == self.0;
            }
        }
        let mut finder = ZoneFinder(wanted, false);
        self.visit(&mut finder);
        finder.1
    }

    pub fn visit(&self, visitor: &mut impl Visitor) {
        match self {
            Self::Not(inner) | Self::Was(inner) | Self::Legal(_, inner) | Self::Threatens(_, inner) => {
                inner.visit(visitor)
            }
            Self::And(inner) | Self::Or(inner) => inner.iter().for_each(|condition| condition.visit(visitor)),
            Self::Any(zone) => zone.visit(visitor),
            Self::Compare(a, _, b) => [a, b].iter().for_each(|number| number.visit(visitor)),
            Self::Sees(a, b, _) => [a, b].iter().for_each(|zone| zone.visit(visitor)),
            _ => {}
        }
        visitor.condition(self);
    }

    /// Joins operands by an operator to which `neutral` makes no difference.
    fn join(operands: impl Iterator<Item = Self>, neutral: bool, build: fn(Vec<Self>) -> Self) -> Self {
        let mut kept = Vec::new();
        for operand in operands {
            match operand {
                Self::Always(truth) if truth == neutral => {}
                Self::Always(_) => return operand,
                _ if kept.contains(&operand.clone().negated()) => return Self::Always(!neutral),
                _ if kept.contains(&operand) => {}
                _ => kept.push(operand),
            }
        }
        if kept.len() > 1 { build(kept) } else { kept.pop().unwrap_or(Self::Always(neutral)) }
    }
}

impl Number {
    pub fn visit(&self, visitor: &mut impl Visitor) {
        match self {
            Self::Fixed(_) | Self::InHand(..) | Self::MovesMade | Self::Counter(..) => {}
            Self::Choice(condition, values) => {
                condition.visit(visitor);
                values.iter().for_each(|value| value.visit(visitor));
            }
            Self::Count(zone) => zone.visit(visitor),
            Self::Sum(a, b) | Self::Difference(a, b) | Self::Product(a, b) => {
                a.visit(visitor);
                b.visit(visitor);
            }
        }
        visitor.number(self);
    }
}
