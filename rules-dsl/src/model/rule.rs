//! One way in which a piece moves.

use std::sync::Arc;

use qigen_runtime::{Kind, Square, SquareSet};

use super::{Condition, Direction, KindSet, Zone};
use crate::{Span, ast};

#[derive(Clone, Debug)]
pub struct Rule {
    pub kind: Kind,
    pub written: ast::Rule,
    pub path: Path,
    /// All must allow a move.
    pub clauses: Vec<Clause>,
    /// The forms that each of its moves takes: a new kind, or none.
    pub becomes: Vec<Option<Kind>>,
    /// For each of `becomes`, an index into the model's actions.
    pub actions: Vec<u16>,
    /// By side: the path spelt out, less what the clauses rule out by geometry alone. Sorted.
    ///
    /// The planner and the analyses read these. The interpreter walks the path instead, and so checks them.
    pub routes: [Arc<[Route]>; 2],
}

#[derive(Clone, Debug)]
pub enum Path {
    Legs(Vec<Leg>),
    /// To any other square. The zone after `jump` is the rule's first clause.
    Jump,
    Stay,
}

/// A straight stretch of a path. A `step` is a slide of exactly one.
#[derive(Clone, Debug)]
pub struct Leg {
    /// Whether it first passes exactly one piece, from which the steps are then counted.
    pub hops: bool,
    pub min: usize,
    pub max: usize,
    pub direction: [Direction; 2],
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub span: Span,
    pub limit: Limit,
}

#[derive(Clone, Debug)]
pub enum Limit {
    From(Zone),
    To(Zone),
    Quiet,
    Capture,
    Takes(KindSet),
    Over(KindSet),
    If(Condition),
}

/// One way from an origin to a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route {
    pub origin: Square,
    pub target: Square,
    /// All of these must be empty.
    pub clear: SquareSet,
    /// Exactly one of these must hold a piece, unless there are none.
    pub screens: SquareSet,
}

impl Route {
    pub fn passed(&self) -> SquareSet {
        self.clear | self.screens
    }
}

impl Rule {
    pub fn name(&self) -> &str {
        &self.written.name.text
    }

    /// Whether it may end on an empty square.
    pub fn is_quiet(&self) -> bool {
        !self.limits().any(|limit| matches!(limit, Limit::Capture))
    }

    /// The kinds, among `all`, that it may capture.
    pub fn takes(&self, all: KindSet) -> KindSet {
        let all = if matches!(self.path, Path::Stay) { KindSet::EMPTY } else { all };
        self.limits().fold(all, |kinds, limit| match limit {
            Limit::Takes(some) => kinds & *some,
            Limit::Quiet => KindSet::EMPTY,
            _ => kinds,
        })
    }

    /// The kinds, among `all`, that it may not hop over.
    pub fn unfit_screens(&self, all: KindSet) -> KindSet {
        self.limits().fold(KindSet::EMPTY, |unfit, limit| match limit {
            Limit::Over(fit) => unfit | all.without(*fit),
            _ => unfit,
        })
    }

    /// What its `from`, `to`, `within` and `if` ask beyond the routes.
    pub fn guard(&self) -> Condition {
        Condition::all(self.limits().filter_map(|limit| match limit {
            Limit::From(zone) if !zone.is_geometric() => Some(Condition::any(Zone::Origin.and(zone.clone()))),
            Limit::To(zone) if !zone.is_geometric() => Some(Condition::any(Zone::Target.and(zone.clone()))),
            Limit::If(condition) => Some(condition.clone()),
            _ => None,
        }))
    }

    pub fn limits(&self) -> impl Iterator<Item = &Limit> {
        self.clauses.iter().map(|clause| &clause.limit)
    }
}
