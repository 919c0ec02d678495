//! The ways in which a game ends, as plain data. `outcome.rs` and `game/` judge them.

use crate::Side;

/// A side, as a rule that is written for both names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Who {
    Own,
    Enemy,
    Fixed(Side),
}

impl Who {
    /// The side that is meant when the rule is read for `side`.
    #[inline(always)]
    pub fn of(self, side: Side) -> Side {
        match self {
            Self::Own => side,
            Self::Enemy => !side,
            Self::Fixed(fixed) => fixed,
        }
    }

    pub fn opponent(self) -> Self {
        match self {
            Self::Own => Self::Enemy,
            Self::Enemy => Self::Own,
            Self::Fixed(side) => Self::Fixed(!side),
        }
    }
}

/// An `end` or a `claim`. It holds for a side when all of its terms do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub name: String,
    /// True for an `end`, which leaves no moves.
    pub is_final: bool,
    /// True for an `end`, and for a `claim` that no player needs to make.
    pub is_automatic: bool,
    pub terms: Vec<Term>,
    pub award: Award,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub fact: Fact,
    pub negated: bool,
    /// What a verdict says of the term for each side, unless the history gives it more to say.
    pub phrases: [String; 2],
    /// The ways in which it can hold, if there are several. A verdict tells the first that does.
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// An index for `Rules::holds`.
    pub condition: usize,
    pub phrases: [String; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The condition that `Rules::holds` knows by this index.
    Position(usize),
    /// The position stands for at least this many times.
    Repeated(usize),
    /// Each move of this side, over the position's last `times` occurrences, gave check.
    Checking { who: Who, times: usize },
    /// Each such move made a new threat on one piece, in the zone that `Rules::zone` knows as `victims`.
    /// If `actively`, at least one of those threats was a new attack, and not an old one that lost its answer.
    Chasing { who: Who, times: usize, actively: bool, victims: usize },
    /// The condition that `Rules::holds` knows by this index held after each of those turns.
    Throughout { who: Who, times: usize, condition: usize },
    /// This side has just made so many moves with one piece of the zone `pieces`, all but the first to and fro.
    Shuttles { who: Who, moves: usize, pieces: usize },
    /// The clock has reached `plies`, and two more for each of one side's checks beyond `checks`.
    Clock { plies: u32, checks: Option<u32> },
}

/// What an ending gives to the side for which it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Award {
    Winner(Who),
    Draw,
    Arbiter,
    /// So many parts of the point, in lowest terms. They are not all of it, nor half, nor none.
    Share {
        parts: u8,
        whole: u8,
    },
}

/// A form of capture that the chase rule counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    pub name: String,
    /// Indices for `Rules::zone`.
    pub attackers: usize,
    pub victims: usize,
    /// Whether it counts, by whether the victim is protected, and then by whether the attacker is offered to it.
    pub counts: [[bool; 2]; 2],
}

/// The points that decide a draw, in units of one [`SCALE`](crate::internal::SCALE)th.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiebreak {
    pub name: String,
    /// By kind.
    pub values: Vec<i64>,
    /// By side.
    pub bonus: [i64; 2],
}
