//! The ways in which a game ends.

use qigen_runtime::internal::{Award, Who};

use super::{Condition, Zone};
use crate::{Span, ast};

/// An `end` or a `claim`. It is read for each side in turn, and holds for a side if all of its terms do.
#[derive(Clone, Debug)]
pub struct Ending {
    pub name: ast::Word,
    /// True for an `end`, which stops the game, and false for a `claim`.
    pub is_final: bool,
    /// True for an `end`, and for a `claim` that no player needs to make.
    pub is_automatic: bool,
    /// The operands of the outermost `and` of its condition.
    pub terms: Vec<Term>,
    /// The result, for the side for which the ending holds.
    pub award: Award,
    /// The condition as the file has it.
    pub written: ast::Expr,
}

/// A fact that an ending asks for, or asks to be false.
#[derive(Clone, Debug)]
pub struct Term {
    pub span: Span,
    pub fact: Fact,
    /// Whether the fact must be false. It is never set for a [`Fact::Position`], whose condition can say so itself.
    pub negated: bool,
}

/// Something that is true or false of a game so far.
///
/// Several facts are about the *cycle*: the plies since the first of the occurrences of the position that the ending's
/// [`Fact::Repeated`] counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The condition holds now.
    Position(Condition),
    /// The position has stood at least this many times.
    Repeated(usize),
    /// Perpetual check: each turn of this side in the cycle ended with a check.
    Checking(Who),
    /// The condition held after each turn of this side in the cycle.
    Throughout(Who, Condition),
    /// Perpetual chase: each move of one side in the cycle made a new [`Threat`] on one and the same piece.
    Chasing {
        /// The side that chases.
        who: Who,
        /// Whether at least one of the threats must be a new attack, and not an old one that lost its answer.
        actively: bool,
        /// The pieces that count as chased.
        victims: Zone,
    },
    /// One side has just made some moves with one piece, all but the first to and fro.
    Shuttles {
        /// The side that moves.
        who: Who,
        /// The number of those moves.
        moves: usize,
        /// The pieces whose moves count.
        pieces: Zone,
    },
    /// The halfmove clock has reached a limit.
    Clock {
        /// The limit.
        plies: u32,
        /// If there is a number here, each of one side's checks beyond that many puts the limit off by two plies.
        checks: Option<u32>,
    },
}

/// A sort of attack that counts towards a [`Fact::Chasing`].
#[derive(Clone, Debug)]
pub struct Threat {
    pub name: ast::Word,
    /// The pieces that can make this threat.
    pub attackers: Zone,
    /// The pieces on which it can be made.
    pub victims: Zone,
    /// Whether the attack counts: by whether the victim is protected, and then by whether it is offered a trade, which
    /// it is if it is of its attacker's kind and may take that.
    pub counts: [[bool; 2]; 2],
}

impl Ending {
    /// The number after the ending's `repeated`, or `None` if it asks for no repetition.
    pub fn repetitions(&self) -> Option<usize> {
        let mut asserted = self.terms.iter().filter(|term| !term.negated);
        asserted.find_map(|term| if let Fact::Repeated(times) = term.fact { Some(times) } else { None })
    }
}
