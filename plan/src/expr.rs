//! The operations that ask something of a position: sets of squares, tests and numbers.

use qigen_runtime::Kind;
use qigen_runtime::internal::{Label, Who};

use crate::{Comparison, KindSet, Links, Movement, Named, Reach, Sets, Sided, Zone};

/// Some of the sides' pieces. A neutral piece is never one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// The side that owns the pieces, or `None` for both.
    pub whose: Option<Who>,
    pub kinds: KindSet,
    /// Whether every kind but `kinds` is meant, which is less work if that is most of the kinds.
    pub is_inverted: bool,
}

/// One end of the move that an operation is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Origin,
    Target,
}

/// A set of squares of the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Set {
    Zone(Zone),
    Pieces(Pieces),
    /// The squares that have this side's mark.
    Marked(Label, Who),
    /// The square at one end of the move.
    End(End),
    /// The table's row for one end of the move.
    Row(Sets, End),
    /// The row for both ends, of a table that has one for each pair of squares.
    PairRow(Sets),
    /// The union of the table's rows for the squares of the set.
    Image(Sets, Box<Set>),
    /// The squares at the ends of the open routes from those of the set.
    Reached(Box<Reach>, Box<Set>),
    /// This side's pieces of the kind, to which the movement gives a target.
    Movers(Who, Kind, Named<Movement>),
    /// The rest of the board.
    Outside(Box<Set>),
    Intersection(Vec<Set>),
    Union(Vec<Set>),
    /// The set if the test passes, and else no square.
    When(Box<Test>, Box<Set>),
    /// The squares of the set that this side attacks.
    Attacked(Who, Box<Set>),
    /// The pieces that attack an enemy of theirs in the set.
    Attackers(Box<Set>),
    /// The pieces of the first set that alone shield a royal piece of theirs from one in the second.
    Pinned(Box<[Set; 2]>),
    /// The set that a routine gives.
    Call(Named<Routine<Set>>),
}

/// Something that is true or false of a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Test {
    Always(bool),
    Not(Box<Test>),
    /// Every operand passes. They are tested in order, and only until one fails.
    All(Vec<Test>),
    /// Some operand passes. They are tested in order, and only until one does.
    OneOf(Vec<Test>),
    /// The set has a square.
    Any(Set),
    /// The set has this end of the move.
    Has(Set, End),
    Compare(Comparison, Box<[Number; 2]>),
    /// Some route is open from a square of the first set to one of the second.
    Sees(Box<[Set; 2]>, Vec<Named<Sided<Links>>>),
    InCheck(Who),
    ToMove(Who),
    /// This side made the last move.
    Moved(Who),
    /// The side to move has no move, the endings aside.
    Stuck,
    /// The side to move has a move after which the test passes, the endings aside.
    HasMove(Box<Test>),
    /// The test would pass if the side to move did nothing.
    AfterPass(Box<Test>),
    /// This bit of the position's memory is set.
    Remembers(u32),
    /// This bit is set, or for the second side the next one.
    RemembersForSide(u32),
    /// The test that belongs to this side.
    BySide(Who, Box<Sided<Test>>),
    /// The test passes when it is read for the first side, or for the second.
    ForEitherSide(Box<Test>),
    /// The answer that a routine gives.
    Call(Named<Routine<Test>>),
}

/// A number, in units of one [`SCALE`](qigen_runtime::internal::SCALE)th. Arithmetic saturates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Number {
    /// A constant, by the side that it is read for.
    Fixed(Sided<i64>),
    /// The squares of the set.
    Count(Set),
    /// The pieces of these kinds in this side's hand.
    InHand(Who, KindSet),
    /// The moves that have been made so far in this turn.
    MovesMade,
    /// This side's counter of this index.
    Counter(Who, usize),
    SharedCounter(usize),
    /// The first value if the test passes, and else the second.
    Choice(Box<Test>, Box<[Number; 2]>),
    Sum(Box<[Number; 2]>),
    Difference(Box<[Number; 2]>),
    Product(Box<[Number; 2]>),
}

/// An expression that is too large to repeat: generated code has a function for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Routine<T> {
    pub body: T,
    pub profile: Profile,
}

/// What the planner needs to know of an expression as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Profile {
    /// The number of operations, with a call as one.
    pub size: u64,
    /// Roughly how long the expression takes, with a plain operation as one.
    pub cost: u64,
    pub reads_origin: bool,
    pub reads_target: bool,
}

impl Profile {
    /// An operation on a few words. The costs are rough: they only put operands in order, cheapest first, and tell
    /// which follow routes.
    const PLAIN: Self = Self::costing(1);
    /// Following the routes from a few pieces.
    const ALONG_ROUTES: Self = Self::costing(20);
    /// Finding the attackers of one square.
    const ONE_ATTACK: Self = Self::costing(100);
    /// Finding the attacks or the moves of a set of pieces.
    const MANY_ATTACKS: Self = Self::costing(200);
    /// Generating a position's moves.
    const ALL_MOVES: Self = Self::costing(1000);

    const fn costing(cost: u64) -> Self {
        Self { size: 1, cost, reads_origin: false, reads_target: false }
    }

    /// A plain operation that reads one end of the move.
    fn reading(end: End) -> Self {
        Self { reads_origin: end == End::Origin, reads_target: end == End::Target, ..Self::PLAIN }
    }

    /// An operation together with its operands.
    fn of(self, operands: impl IntoIterator<Item = Self>) -> Self {
        operands.into_iter().fold(self, |whole, operand| Self {
            size: whole.size + operand.size,
            cost: whole.cost + operand.cost,
            reads_origin: whole.reads_origin || operand.reads_origin,
            reads_target: whole.reads_target || operand.reads_target,
        })
    }

    /// Whether the expression costs at least as much as following routes does.
    pub(crate) fn follows_routes(self) -> bool {
        self.cost >= Self::ALONG_ROUTES.cost
    }

    /// The profile of a call of a routine that has this one.
    fn of_call(self) -> Self {
        Self { size: 1, ..self }
    }
}

impl Set {
    /// The set's size and cost, and the ends of the move that it reads.
    pub fn profile(&self) -> Profile {
        match self {
            Self::Zone(_) | Self::Pieces(_) | Self::Marked(..) => Profile::PLAIN,
            Self::End(end) | Self::Row(_, end) => Profile::reading(*end),
            Self::PairRow(_) => Profile { reads_origin: true, reads_target: true, ..Profile::PLAIN },
            Self::Reached(_, set) => Profile::ALONG_ROUTES.of([set.profile()]),
            Self::Movers(..) => Profile::MANY_ATTACKS,
            Self::Image(_, set) | Self::Outside(set) => Profile::PLAIN.of([set.profile()]),
            Self::Intersection(sets) | Self::Union(sets) => Profile::PLAIN.of(sets.iter().map(Self::profile)),
            Self::When(test, set) => Profile::PLAIN.of([test.profile(), set.profile()]),
            Self::Attacked(_, set) | Self::Attackers(set) => Profile::MANY_ATTACKS.of([set.profile()]),
            Self::Pinned(sets) => Profile::MANY_ATTACKS.of(sets.iter().map(Self::profile)),
            Self::Call(routine) => routine.profile.of_call(),
        }
    }
}

impl Test {
    /// The test's size and cost, and the ends of the move that it reads.
    pub fn profile(&self) -> Profile {
        match self {
            Self::Always(_) | Self::ToMove(_) | Self::Moved(_) | Self::Remembers(_) | Self::RemembersForSide(_) => {
                Profile::PLAIN
            }
            Self::Not(test) | Self::ForEitherSide(test) => Profile::PLAIN.of([test.profile()]),
            Self::All(tests) | Self::OneOf(tests) => Profile::PLAIN.of(tests.iter().map(Self::profile)),
            Self::Any(set) => Profile::PLAIN.of([set.profile()]),
            Self::Has(set, end) => Profile::reading(*end).of([set.profile()]),
            Self::Compare(_, numbers) => Profile::PLAIN.of(numbers.iter().map(Number::profile)),
            Self::Sees(sets, _) => Profile::ALONG_ROUTES.of(sets.iter().map(Set::profile)),
            Self::InCheck(_) => Profile::ONE_ATTACK,
            Self::Stuck => Profile::ALL_MOVES,
            Self::HasMove(test) | Self::AfterPass(test) => Profile::ALL_MOVES.of([test.profile()]),
            Self::BySide(_, tests) => Profile::PLAIN.of(tests.iter().map(Self::profile)),
            Self::Call(routine) => routine.profile.of_call(),
        }
    }
}

impl Number {
    /// The number's size and cost, and the ends of the move that it reads.
    pub fn profile(&self) -> Profile {
        match self {
            Self::Fixed(_) | Self::InHand(..) | Self::MovesMade | Self::Counter(..) | Self::SharedCounter(_) => {
                Profile::PLAIN
            }
            Self::Count(set) => Profile::PLAIN.of([set.profile()]),
            Self::Choice(test, numbers) => test.profile().of(numbers.iter().map(Self::profile)),
            Self::Sum(numbers) | Self::Difference(numbers) | Self::Product(numbers) => {
                Profile::PLAIN.of(numbers.iter().map(Self::profile))
            }
        }
    }
}
