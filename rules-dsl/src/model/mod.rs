//! The model: what a variant means, with every name resolved.
//!
//! Whatever differs between the sides is an array by [`Side::index`](qigen_runtime::Side::index), so no later stage
//! mirrors anything.

mod description;
mod expr;
mod geometry;
mod memory;
mod rule;

pub use description::Probes;
pub use expr::{Condition, KindSet, Map, MapKind, Number, Visitor, Zone};
pub use geometry::{Board, Direction, Turn, Vector};
pub use memory::Memory;
use qigen_runtime::internal::{Award, Diagram, SetupStep, Tiebreak, Who};
use qigen_runtime::{Kind, Square};
pub use rule::{Clause, Leg, Limit, Path, Route, Rule};

use crate::{Sources, Span, ast};

#[derive(Clone, Debug)]
pub struct Model {
    pub name: ast::Word,
    pub title: Option<String>,
    pub about: String,
    /// The ancestors' names, nearest first.
    pub ancestors: Vec<String>,
    pub sources: Sources,
    pub board: Board,
    pub sides: [String; 2],
    pub start: ast::Word,
    /// The start position, before any choice of setup.
    pub diagram: Diagram,
    pub setups: Vec<SetupStep>,
    /// By kind.
    pub pieces: Vec<Piece>,
    pub royal_limit: usize,
    /// Kind by kind, and each kind's in the order of its file.
    pub rules: Vec<Rule>,
    pub actions: Vec<Action>,
    pub memory: Memory,
    pub clock: Clock,
    pub forbids: Vec<Forbid>,
    /// Each `end` in order, then each `claim` in order.
    pub endings: Vec<Ending>,
    pub threats: Vec<Threat>,
    pub tiebreak: Option<Tiebreak>,
    /// By side: what [`Condition::Harmless`] comes to in this game.
    pub harmless: [Condition; 2],
    /// The named zones, for the reader's sake. Rules hold their own copies.
    pub zones: Vec<(String, Zone)>,
    /// The declared lines, as the first side sees them.
    pub lines: Vec<(String, Vec<Vec<Square>>)>,
    /// Each boundary, with the rank above which it runs, counted from 0.
    pub boundaries: Vec<(String, usize)>,
    /// All that has a name, as it was written.
    pub definitions: Vec<ast::Definition>,
    pub tests: Vec<ast::Test>,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: ast::Word,
    pub letters: Vec<String>,
    pub glyphs: Vec<String>,
    pub royal: Option<Royal>,
}

#[derive(Clone, Debug)]
pub struct Royal {
    /// When check counts.
    pub condition: Condition,
    pub written: Option<ast::Expr>,
}

/// All that a move does besides travelling. Rules that do the same share one, and so give the same moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub kind: Kind,
    pub becomes: Option<Kind>,
    pub resets_clock: bool,
    /// The bits of the [`Memory`] that name such a move.
    pub memory: u32,
}

/// The moves that reset the halfmove clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    pub captures: bool,
    /// Indices into [`Model::rules`], in order.
    pub rules: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Forbid {
    pub name: ast::Word,
    pub condition: Condition,
    pub written: ast::Expr,
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub name: ast::Word,
    pub is_final: bool,
    /// The operands of its outermost `and`.
    pub terms: Vec<Term>,
    pub award: Award,
    pub written: ast::Expr,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub span: Span,
    pub fact: Fact,
    /// Never set for a [`Fact::Position`], whose condition can say so itself.
    pub negated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Position(Condition),
    Repeated(usize),
    Checking(Who),
    Chasing { who: Who, actively: bool, victims: Zone },
    Clock { plies: u32, checks: Option<u32> },
}

#[derive(Clone, Debug)]
pub struct Threat {
    pub name: ast::Word,
    pub attackers: Zone,
    pub victims: Zone,
    /// By whether the victim is protected, and then by whether the attacker is offered to it.
    pub counts: [[bool; 2]; 2],
}

impl Model {
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.pieces.len() as u8).map(Kind::new)
    }

    pub fn all_kinds(&self) -> KindSet {
        self.kinds().collect()
    }

    pub fn royal_kinds(&self) -> KindSet {
        self.kinds().filter(|kind| self.pieces[kind.index()].royal.is_some()).collect()
    }

    pub fn kind_name(&self, kind: Kind) -> &str {
        &self.pieces[kind.index()].name.text
    }

    /// One kind's rules, each with its index.
    pub fn rules_of(&self, kind: Kind) -> impl Iterator<Item = (usize, &Rule)> + Clone {
        self.rules.iter().enumerate().filter(move |(_, rule)| rule.kind == kind)
    }

    /// Whether some condition of the rules passes a test.
    pub fn reads(&self, test: impl Fn(&Condition) -> bool) -> bool {
        struct Finder<F>(F, bool);
        impl<F: Fn(&Condition) -> bool> Visitor for Finder<F> {
            fn condition(&mut self, condition: &Condition) {
                self.1 |= self.0(condition);
            }
        }
        let mut finder = Finder(test, false);
        self.visit(&mut finder);
        finder.1
    }

    /// Shows the visitor every condition of the rules, with all its parts.
    pub fn visit(&self, visitor: &mut impl Visitor) {
        let royals = self.pieces.iter().filter_map(|piece| piece.royal.as_ref()).map(|royal| &royal.condition);
        royals.chain(self.forbids.iter().map(|forbid| &forbid.condition)).for_each(|c| c.visit(visitor));
        for clause in self.rules.iter().flat_map(|rule| &rule.clauses) {
            if let Limit::If(condition) = &clause.limit {
                condition.visit(visitor);
            }
        }
        for term in self.endings.iter().flat_map(|ending| &ending.terms) {
            if let Fact::Position(condition) = &term.fact {
                condition.visit(visitor);
            }
        }
    }
}

impl Ending {
    /// The number after its `repeated`.
    pub fn repetitions(&self) -> Option<usize> {
        self.terms.iter().find_map(|term| match term.fact {
            Fact::Repeated(times) if !term.negated => Some(times),
            _ => None,
        })
    }
}
