//! The zones that follow lines, paths and attacks, with all that an analysis may know of each.
//!
//! No analysis lists these: it asks the methods below. So a new relation is matched on only here, and where it gets
//! its meaning: in the interpreter, the planner, the English, the text of `diff`, and the repair of a witness.

use std::sync::Arc;

use qigen_runtime::internal::Who;

use super::{Direction, Store, WrittenId, Zone};

/// A zone that depends on how the pieces stand to each other.
///
/// It reads the move in hand only through its operands, since the planner looks for `origin` and `target` there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Relation {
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

/// Squares outside which a relation has none, in any position.
#[derive(Clone, Copy, Debug)]
pub enum Extent<'a> {
    /// The relation picks among the squares of this operand. The English tells of the operand first.
    Operand(&'a Zone),
    /// The relation picks among this side's pieces.
    PiecesOf(Who),
    /// The whole board, which is always a safe answer.
    Board,
}

impl Relation {
    /// The zones directly within the relation.
    pub fn operands(&self) -> Vec<&Zone> {
        match self {
            Self::Attacked(_, zone) | Self::Seen(_, zone) | Self::Range(zone) => vec![zone],
            Self::Attacking(a, b) | Self::Pinned(a, b) => vec![a, b],
            Self::Movers(..) => Vec::new(),
        }
    }

    /// The zones of [`Relation::operands`], to be changed.
    pub(super) fn operands_mut(&mut self) -> Vec<&mut Zone> {
        match self {
            Self::Attacked(_, zone) | Self::Seen(_, zone) | Self::Range(zone) => vec![zone],
            Self::Attacking(a, b) | Self::Pinned(a, b) => vec![a, b],
            Self::Movers(..) => Vec::new(),
        }
    }

    /// The squares to which the relation is confined, whatever the position.
    pub fn extent(&self) -> Extent<'_> {
        match self {
            Self::Attacked(_, zone) | Self::Attacking(zone, _) | Self::Pinned(zone, _) => Extent::Operand(zone),
            Self::Movers(who, _) => Extent::PiecesOf(*who),
            Self::Seen(..) | Self::Range(_) => Extent::Board,
        }
    }

    /// What the relation reads of a position, its operands aside.
    pub fn reads(&self) -> Store {
        match self {
            Self::Seen(..) | Self::Range(_) => Store::Pieces,
            // These obey the clauses of the pieces' rules, which may ask about anything.
            Self::Attacked(..) | Self::Attacking(..) | Self::Pinned(..) | Self::Movers(..) => Store::Everything,
        }
    }

    /// Roughly the bytes of the tables and lists that the relation holds, its operands aside.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Seen(directions, _) => size_of_val(&**directions),
            Self::Movers(_, rules) => size_of_val(rules.as_slice()),
            Self::Attacked(..) | Self::Attacking(..) | Self::Pinned(..) | Self::Range(_) => 0,
        }
    }

    /// Whether the two sides may get different squares from the same squares of its operands.
    pub fn depends_on_reader(&self) -> bool {
        match self {
            Self::Attacked(who, _) | Self::Movers(who, _) => super::is_relative(*who),
            Self::Seen(direction, _) => direction[0] != direction[1],
            Self::Attacking(..) | Self::Pinned(..) | Self::Range(_) => false,
        }
    }
}
