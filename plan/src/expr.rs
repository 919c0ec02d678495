//! The operations that ask something of a position: sets of squares, tests and numbers.

use qigen_runtime::Kind;
use qigen_runtime::internal::{Label, Who};

use crate::{Comparison, KindSet, Links, Movement, Named, Reach, Sets, Sided, Zone};

/// Some of the sides' pieces. A neutral piece is never one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// Both sides', if none.
    pub whose: Option<Who>,
    pub kinds: KindSet,
    /// Whether it means every kind but those, which is less work if they are most of the kinds.
    pub is_inverted: bool,
}

/// One end of the move in hand.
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
    Marked(Label, Who),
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
    Call(Named<Routine<Set>>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Test {
    Always(bool),
    Not(Box<Test>),
    /// The operands are tested in order, and only until the answer is known.
    All(Vec<Test>),
    /// Likewise.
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
    /// It would pass if the side to move did nothing.
    AfterPass(Box<Test>),
    /// This bit of the position's memory is set.
    Remembers(u32),
    /// This bit is set, or for the second side the next one.
    RemembersForSide(u32),
    /// The test that belongs to this side.
    BySide(Who, Box<Sided<Test>>),
    /// The test passes when it is read for the first side, or for the second.
    ForEitherSide(Box<Test>),
    Call(Named<Routine<Test>>),
}

/// A number, in units of one [`SCALE`](qigen_runtime::internal::SCALE)th. Arithmetic saturates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Number {
    Fixed(Sided<i64>),
    Count(Set),
    InHand(Who, KindSet),
    MovesMade,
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
    /// Its operations, with a call as one.
    pub size: u64,
    /// Roughly how long it takes, with a plain operation as one.
    pub cost: u64,
    pub reads_origin: bool,
    pub reads_target: bool,
}

impl Profile {
    const PLAIN: Self = Self::costing(1);
    const ALONG_ROUTES: Self = Self::costing(20);
    const ONE_ATTACK: Self = Self::costing(100);
    const MANY_ATTACKS: Self = Self::costing(200);
    const ALL_MOVES: Self = Self::costing(1000);

    const fn costing(cost: u64) -> Self {
        Self { size: 1, cost, reads_origin: false, reads_target: false }
    }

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

    pub(crate) fn follows_routes(self) -> bool {
        self.cost >= Self::ALONG_ROUTES.cost
    }

    fn called(self) -> Self {
        Self { size: 1, ..self }
    }
}

impl Set {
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
            Self::Call(routine) => routine.profile.called(),
        }
    }
}

impl Test {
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
            Self::Call(routine) => routine.profile.called(),
        }
    }
}

impl Number {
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
