//! The ways in which a game ends, as plain data. `outcome.rs` and `game/` judge them.

use crate::Side;

/// A side, as a rule that is written for both names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Who {
    /// The side for which the rule is read.
    Own,
    /// The other side.
    Enemy,
    /// This side, for whichever the rule is read.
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

    /// The other side than this one.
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
    /// The name in the rule file, which an outcome gives as its reason.
    pub name: String,
    /// True for an `end`, which leaves no moves.
    pub is_final: bool,
    /// True for an `end`, and for a `claim` that no player needs to make.
    pub is_automatic: bool,
    /// The parts of its condition.
    pub terms: Vec<Term>,
    /// The result for the side for which it holds.
    pub award: Award,
}

/// One part of an ending's condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// What is asked of the position or its history.
    pub fact: Fact,
    /// Whether the term holds when the fact does not.
    pub negated: bool,
    /// What a verdict says of the term for each side, unless the history gives it more to say.
    pub phrases: [String; 2],
    /// The ways in which it can hold, if there are several. A verdict tells the first that does.
    pub cases: Vec<Case>,
}

/// One of several ways in which a term can hold, with its own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The index for `Rules::holds` of the condition under which this is the way.
    pub condition: usize,
    /// What a verdict then says, for each side.
    pub phrases: [String; 2],
}

/// What a term asks, of the position or of the moves before it.
///
/// Several facts are about a *cycle*: the plies since the first of the position's last `times` occurrences. They do not
/// hold if the position has stood fewer times than that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The condition that `Rules::holds` knows by this index holds now.
    Position(usize),
    /// The position has stood at least this many times.
    Repeated(usize),
    /// Perpetual check: each turn of one side in the cycle ended with a check.
    Checking {
        /// The side that checks.
        who: Who,
        /// The occurrences that the cycle spans.
        times: usize,
    },
    /// Perpetual chase: each move of one side in the cycle made a new threat on one and the same piece.
    Chasing {
        /// The side that chases.
        who: Who,
        /// The occurrences that the cycle spans.
        times: usize,
        /// Whether at least one of the threats must be a new attack, and not an old one that lost its answer.
        actively: bool,
        /// The index for `Rules::zone` of the pieces that count as chased.
        victims: usize,
    },
    /// A condition held after each turn of one side in the cycle.
    Throughout {
        /// The side whose turns count.
        who: Who,
        /// The occurrences that the cycle spans.
        times: usize,
        /// The index for `Rules::holds` of the condition.
        condition: usize,
    },
    /// One side has just made some moves in a row with one piece, all but the first of them to and fro.
    Shuttles {
        /// The side that moved.
        who: Who,
        /// How many moves it takes.
        moves: usize,
        /// The index for `Rules::zone` of the pieces that count.
        pieces: usize,
    },
    /// The halfmove clock has reached a limit.
    Clock {
        /// The limit.
        plies: u32,
        /// If there is a number here, each of one side's checks beyond that many puts the limit off by two plies.
        checks: Option<u32>,
    },
}

impl Fact {
    /// Whether the fact is sure to hold for both sides or for neither.
    #[inline]
    pub(crate) fn is_alike_for_both_sides(self) -> bool {
        match self {
            Self::Repeated(_) | Self::Clock { .. } => true,
            Self::Position(_)
            | Self::Checking { .. }
            | Self::Chasing { .. }
            | Self::Throughout { .. }
            | Self::Shuttles { .. } => false,
        }
    }
}

/// What an ending gives to the side for which it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Award {
    /// This side wins.
    Winner(Who),
    /// The game is drawn.
    Draw,
    /// The arbiter must decide.
    Arbiter,
    /// The side gets a share of the point, in lowest terms. That is not all of it, nor half, nor none.
    Share {
        /// The numerator.
        parts: u8,
        /// The denominator.
        whole: u8,
    },
}

impl Award {
    /// Whether the result depends on the side for which the ending holds.
    pub(crate) fn depends_on_holder(self) -> bool {
        match self {
            Self::Winner(Who::Own | Who::Enemy) | Self::Share { .. } => true,
            Self::Winner(Who::Fixed(_)) | Self::Draw | Self::Arbiter => false,
        }
    }
}

/// A form of capture that the chase rule counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    /// The name in the rule file.
    pub name: String,
    /// The index for `Rules::zone` of the pieces that can make this threat.
    pub attackers: usize,
    /// The index for `Rules::zone` of the pieces on which it can be made.
    pub victims: usize,
    /// Whether it counts: by whether the victim is protected, and then by whether it is *offered* a trade, which it is
    /// if it is of its attacker's kind and may take that.
    pub counts: [[bool; 2]; 2],
}

/// The points that decide a draw, in units of one [`SCALE`](crate::internal::SCALE)th.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiebreak {
    /// What a verdict calls the points.
    pub name: String,
    /// By kind: what each piece on the board is worth.
    pub values: Vec<i64>,
    /// By side: the points that it has besides its pieces'.
    pub bonus: [i64; 2],
}
