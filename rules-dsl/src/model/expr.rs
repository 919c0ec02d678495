//! Zones, conditions and numbers. Each is read for one side, the *reader*, which [`Who::Own`] means. Within a rule,
//! each is also read for one move, whose ends are [`Zone::Origin`] and [`Zone::Target`].
//!
//! The three enums hold the connectives, and the plain atoms that analyses reason about, so a new case here must be
//! taught to each analysis. A new primitive belongs in [`Relation`], [`Query`] or [`Measure`] instead, which analyses
//! know only by their methods.
//!
//! Build expressions with the methods, such as [`Zone::and`] and [`Condition::all`]. They fold what is constant, and
//! later stages count on finding, say, a [`Condition::Always`] where the answer is plain.

use std::sync::{Arc, OnceLock};

use qigen_runtime::internal::{Label, Who};
use qigen_runtime::{Side, Square, SquareSet};

use super::visit::ConditionFinder;
use super::{Direction, KindSet, Measure, Query, Relation, Ruler, Waypoint, WrittenId};
use crate::ast::Comparison;

/// A set of squares of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Zone {
    /// By the reader's side: squares that are the same in every position.
    Fixed([SquareSet; 2]),
    /// The squares of one side's pieces of these kinds, or with `None` of both sides'.
    Pieces(Option<Who>, KindSet),
    /// The squares that have this side's mark, or that hold this neutral piece.
    Marked(Label, Who),
    /// The square from which the move starts.
    Origin,
    /// The square on which the move's path ends.
    Target,
    /// A stretch of the straight line through the move's ends.
    Along(Arc<Ruler>),
    /// A word such as `landing`. The resolver replaces it in each rule that gives moves.
    Waypoint(Waypoint),
    /// Every square that the map gives for a square of the zone.
    Image(Arc<Map>, Box<Zone>),
    Not(Box<Zone>),
    And(Box<Zone>, Box<Zone>),
    Or(Box<Zone>, Box<Zone>),
    Relation(Relation),
}

/// A set of squares for each square, such as its file, or the squares one step away.
#[derive(Debug)]
pub struct Map {
    pub kind: MapKind,
    /// By side, then by square: the squares that the map gives.
    pub images: [Vec<SquareSet>; 2],
    /// What [`Map::direction`] has worked out. It follows from `images`, so it has no say in equality.
    pub(super) direction: OnceLock<[Direction; 2]>,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.images == other.images
    }
}

impl Eq for Map {}

/// What a [`Map`] was written as, by which it can be put into words again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    /// The square's whole file.
    File,
    /// The square's whole rank.
    Rank,
    /// The square's mirror image.
    Mirror,
    /// The squares of the same colour.
    Colour,
    /// The parts of some zone that hold the square.
    Part,
    /// One step in some direction.
    Step,
}

/// Something that is true or false of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Always(bool),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    /// The zone has a square.
    Any(Zone),
    Compare(Number, Comparison, Number),
    ToMove(Who),
    /// This side made the last move. Where turns have one move, [`Condition::ToMove`] says it instead.
    Moved(Who),
    /// The last move captured.
    Captured,
    /// The last move was given by one of these rules, which are in order.
    Played(Vec<WrittenId>),
    /// The condition held before the last move.
    Was(Box<Condition>),
    Query(Query),
}

/// A number, in units of one [`SCALE`](qigen_runtime::internal::SCALE)th. Arithmetic saturates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    /// By the reader's side: a number that is the same in every position.
    Fixed([i64; 2]),
    /// The number of squares in the zone.
    Count(Zone),
    Measure(Measure),
    /// The first value if the condition holds, and else the second.
    Choice(Box<Condition>, Box<[Number; 2]>),
    Sum(Box<Number>, Box<Number>),
    Difference(Box<Number>, Box<Number>),
    Product(Box<Number>, Box<Number>),
}

/// Whether the side that is meant depends on the side that reads the expression.
pub(crate) fn is_relative(who: Who) -> bool {
    !matches!(who, Who::Fixed(_))
}

impl Zone {
    /// The squares that are in both zones.
    pub fn and(self, other: Self) -> Self {
        if let (Self::Fixed(a), Self::Fixed(b)) = (&self, &other) {
            return Self::Fixed([a[0] & b[0], a[1] & b[1]]);
        }
        // Attacks are then looked for only on the squares that the other operand leaves.
        if let Self::Relation(Relation::Attacked(who, zone)) = self {
            return Self::attacked(who, zone.and(other));
        }
        if let Self::Relation(Relation::Attacked(who, zone)) = other {
            return Self::attacked(who, zone.and(self));
        }
        Self::And(Box::new(self), Box::new(other))
    }

    /// The squares that are in either zone.
    pub fn or(self, other: Self) -> Self {
        if let (Self::Fixed(a), Self::Fixed(b)) = (&self, &other) {
            return Self::Fixed([a[0] | b[0], a[1] | b[1]]);
        }
        if let (&Self::Pieces(whose, kinds), &Self::Pieces(other_whose, other_kinds)) = (&self, &other) {
            if whose == other_whose {
                return Self::Pieces(whose, kinds | other_kinds);
            }
            if kinds == other_kinds && whose == other_whose.map(Who::opponent) {
                return Self::Pieces(None, kinds);
            }
        }
        Self::Or(Box::new(self), Box::new(other))
    }

    /// The squares of `board` that are not in the zone.
    pub fn complement(self, board: SquareSet) -> Self {
        if let Self::Fixed(squares) = self {
            return Self::Fixed(squares.map(|squares| board & !squares));
        }
        if let Self::Not(zone) = self { *zone } else { Self::Not(Box::new(self)) }
    }

    /// Every square that the map gives for a square of the zone.
    pub fn image(self, map: Map) -> Self {
        if let Self::Fixed(squares) = self {
            return Self::Fixed(Side::BOTH.map(|side| map.apply(side, squares[side.index()])));
        }
        Self::Image(Arc::new(map), Box::new(self))
    }

    /// The squares of `zone` that a side attacks.
    pub fn attacked(by: Who, zone: Self) -> Self {
        Self::Relation(Relation::Attacked(by, Box::new(zone)))
    }

    /// The pieces among `attackers` that attack an enemy of theirs among `victims`.
    pub fn attacking(attackers: Self, victims: Self) -> Self {
        Self::Relation(Relation::Attacking(Box::new(attackers), Box::new(victims)))
    }

    /// The kinds, among `all`, whose pieces may stand in the zone. It may give too many, but never too few.
    pub fn possible_kinds(&self, all: KindSet) -> KindSet {
        match self {
            Self::Pieces(_, kinds) => *kinds,
            Self::And(a, b) => a.possible_kinds(all) & b.possible_kinds(all),
            Self::Or(a, b) => a.possible_kinds(all) | b.possible_kinds(all),
            Self::Fixed(_)
            | Self::Marked(..)
            | Self::Origin
            | Self::Target
            | Self::Along(_)
            | Self::Waypoint(_)
            | Self::Image(..)
            | Self::Not(_)
            | Self::Relation(_) => all,
        }
    }

    /// The zone's squares for a move between these ends. Returns `None` if they depend on the position, or on a
    /// `target` that is not given.
    pub fn squares_for_move(
        &self,
        board: SquareSet,
        side: Side,
        origin: Square,
        target: Option<Square>,
    ) -> Option<SquareSet> {
        let inner = |zone: &Self| zone.squares_for_move(board, side, origin, target);
        Some(match self {
            Self::Fixed(squares) => squares[side.index()],
            Self::Origin => SquareSet::single(origin),
            Self::Target => SquareSet::single(target?),
            Self::Along(ruler) => ruler.squares(origin, target?),
            Self::Image(map, zone) => map.apply(side, inner(zone)?),
            Self::Not(zone) => board & !inner(zone)?,
            Self::And(a, b) => inner(a)? & inner(b)?,
            Self::Or(a, b) => inner(a)? | inner(b)?,
            Self::Pieces(..) | Self::Marked(..) | Self::Waypoint(_) | Self::Relation(_) => return None,
        })
    }
}

impl Map {
    pub fn new(kind: MapKind, images: [Vec<SquareSet>; 2]) -> Self {
        Self { kind, images, direction: OnceLock::new() }
    }

    /// Every square that the map gives `side` for one of `squares`.
    pub fn apply(&self, side: Side, squares: SquareSet) -> SquareSet {
        squares.flat_map(|square| self.images[side.index()][square.index()])
    }
}

impl Condition {
    /// That an enemy stands on the move's target, in a game with the kinds `all`.
    pub fn takes_on_target(all: KindSet) -> Self {
        Self::any(Zone::Target.and(Zone::Pieces(Some(Who::Enemy), all)))
    }

    /// The condition that a side is in check.
    pub fn in_check(who: Who) -> Self {
        Self::Query(Query::InCheck(who))
    }

    /// The condition that a side is in check, and has no move.
    pub fn mated(who: Who) -> Self {
        Self::And(vec![Self::in_check(who), Self::Query(Query::NoMoves(who))])
    }

    /// The condition that holds just when this one does not.
    pub fn negated(self) -> Self {
        if let Self::Always(truth) = self {
            return Self::Always(!truth);
        }
        if let Self::Not(condition) = self { *condition } else { Self::Not(Box::new(self)) }
    }

    /// The `and` of some conditions, which is true if there are none.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::join(conditions.into_iter().flat_map(Self::into_conjuncts), true, Self::And)
    }

    /// The `or` of some conditions, which is false if there are none.
    pub fn one_of(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::join(conditions.into_iter().flat_map(Self::into_disjuncts), false, Self::Or)
    }

    /// The condition that a zone has a square.
    pub fn any(zone: Zone) -> Self {
        if let Zone::Fixed([first, second]) = zone
            && first.is_empty() == second.is_empty()
        {
            return Self::Always(!first.is_empty());
        }
        Self::Any(zone)
    }

    /// The operands of the condition's outermost `and`: itself if it has none, and nothing if it is always true.
    pub fn into_conjuncts(self) -> Vec<Self> {
        if matches!(self, Self::Always(true)) {
            return Vec::new();
        }
        if let Self::And(inner) = self { inner } else { vec![self] }
    }

    /// The operands of the condition's outermost `or`, or itself if it has none.
    pub fn into_disjuncts(self) -> Vec<Self> {
        if let Self::Or(inner) = self { inner } else { vec![self] }
    }

    /// The conditions that this one's `and`s, `or`s and `not`s join, however deeply.
    pub fn atoms(&self) -> Vec<&Self> {
        match self {
            Self::Not(inner) => inner.atoms(),
            Self::And(inner) | Self::Or(inner) => inner.iter().flat_map(Self::atoms).collect(),
            Self::Always(_)
            | Self::Any(_)
            | Self::Compare(..)
            | Self::ToMove(_)
            | Self::Moved(_)
            | Self::Captured
            | Self::Played(_)
            | Self::Was(_)
            | Self::Query(_) => vec![self],
        }
    }

    /// The condition with each of its [`Condition::atoms`] replaced.
    pub fn rewrite(&self, replace: &impl Fn(&Self) -> Self) -> Self {
        match self {
            Self::Not(inner) => inner.rewrite(replace).negated(),
            Self::And(inner) => Self::all(inner.iter().map(|operand| operand.rewrite(replace))),
            Self::Or(inner) => Self::one_of(inner.iter().map(|operand| operand.rewrite(replace))),
            Self::Always(_)
            | Self::Any(_)
            | Self::Compare(..)
            | Self::ToMove(_)
            | Self::Moved(_)
            | Self::Captured
            | Self::Played(_)
            | Self::Was(_)
            | Self::Query(_) => replace(self),
        }
    }

    /// The condition's truth for a move between these ends. Returns `None` unless it asks only about zones that the
    /// ends decide. A constant asks about none, and so gives `None` too.
    pub fn truth_for_move(&self, board: SquareSet, side: Side, origin: Square, target: Square) -> Option<bool> {
        self.truth_by_zones(&|zone| Some(!zone.squares_for_move(board, side, origin, Some(target))?.is_empty()))
    }

    /// The truth of a condition that joins zones with `not`, `and` and `or`, where `has_square` says whether a zone has
    /// any square. Returns `None` if the condition asks anything else, or if `has_square` cannot tell of some zone.
    pub fn truth_by_zones(&self, has_square: &impl Fn(&Zone) -> Option<bool>) -> Option<bool> {
        let inner = |condition: &Self| condition.truth_by_zones(has_square);
        match self {
            Self::Any(zone) => has_square(zone),
            Self::Not(condition) => Some(!inner(condition)?),
            Self::And(operands) => operands.iter().try_fold(true, |all, operand| Some(all & inner(operand)?)),
            Self::Or(operands) => operands.iter().try_fold(false, |any, operand| Some(any | inner(operand)?)),
            Self::Always(_)
            | Self::Compare(..)
            | Self::ToMove(_)
            | Self::Moved(_)
            | Self::Captured
            | Self::Played(_)
            | Self::Was(_)
            | Self::Query(_) => None,
        }
    }

    /// Whether a move's ends alone decide the condition, so that [`Condition::truth_for_move`] has an answer.
    pub fn is_geometric(&self) -> bool {
        // Whether there is an answer depends only on the condition's form, so any board and squares will do.
        self.truth_for_move(SquareSet::EMPTY, Side::First, Square::new(0), Square::new(0)).is_some()
    }

    /// Whether the condition asks which moves there are.
    pub fn looks_ahead(&self) -> bool {
        let test = |condition: &Self| matches!(condition, Self::Query(query) if query.looks_ahead());
        let mut finder = ConditionFinder { test, is_found: false };
        self.visit(&mut finder);
        finder.is_found
    }

    /// Whether `wanted` is one of the zones within the condition.
    pub fn reads(&self, wanted: &Zone) -> bool {
        self.has_zone(&|zone| zone == wanted)
    }

    /// Whether it is plain from the condition's form that it holds for both sides or for neither.
    pub fn is_mutual(&self) -> bool {
        match self {
            Self::Always(_) | Self::Captured | Self::Played(_) => true,
            Self::Not(inner) | Self::Was(inner) => inner.is_mutual(),
            Self::And(inner) | Self::Or(inner) => inner.iter().all(Self::is_mutual),
            Self::Any(zone) => matches!(zone, Zone::Pieces(None, _)),
            Self::Query(query) => query.is_mutual(),
            Self::Compare(..) | Self::ToMove(_) | Self::Moved(_) => false,
        }
    }

    /// Joins operands by an operator to which the truth `neutral` makes no difference: true for `and`, and false for
    /// `or`. Repeats are dropped, and an operand together with its denial decides the whole.
    fn join(operands: impl Iterator<Item = Self>, neutral: bool, build: fn(Vec<Self>) -> Self) -> Self {
        let mut kept = Vec::new();
        for operand in operands {
            if let Self::Always(truth) = operand {
                if truth != neutral {
                    return operand;
                }
            } else if kept.contains(&operand.clone().negated()) {
                return Self::Always(!neutral);
            } else if !kept.contains(&operand) {
                kept.push(operand);
            }
        }
        if kept.len() > 1 { build(kept) } else { kept.pop().unwrap_or(Self::Always(neutral)) }
    }
}
