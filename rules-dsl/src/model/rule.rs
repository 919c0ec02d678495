//! One way in which a piece moves, and the rules that add to it. The [module above](super) tells how they fit together.

use std::sync::Arc;

use qigen_runtime::{Kind, Side, Square};

use super::{
    ActionId, BaseId, Clause, Condition, Consequences, KindSet, Limit, Model, MoveSet, Path, Route, WrittenId, Zone,
};
use crate::analysis::narrow;
use crate::ast;

/// A rule of one piece as the file has it, with a path or without.
#[derive(Clone, Debug)]
pub struct WrittenRule {
    pub kind: Kind,
    pub syntax: ast::Rule,
}

/// A way in which one kind of piece moves: a base, a strand or a form.
#[derive(Clone, Debug)]
pub struct Rule {
    pub kind: Kind,
    /// `walk`, or `walk+promote` with an `on` rule that does not hold for every move.
    pub name: String,
    /// The written rules of which `name` is made: the one with the path, and the `on` rules that set this form apart.
    pub named_after: Vec<WrittenId>,
    /// The syntax of the written rule that has the path.
    pub written: ast::Rule,
    /// That written rule, and then the `on` rules that add to it in this form.
    pub sources: Vec<WrittenId>,
    pub consequences: Consequences,
    pub path: Path,
    /// What the rule asks of a move besides an open route. Each clause must allow it.
    pub clauses: Vec<Clause>,
    /// The player's choices for each of its moves: a new kind, or `None` to stay as it is.
    pub becomes: Vec<Option<Kind>>,
    /// For each of `becomes`, the action of such a move.
    pub actions: Vec<ActionId>,
    /// By side: the path spelt out, less what the clauses rule out by geometry alone. Sorted.
    ///
    /// The planner and the analyses read these. The interpreter walks the path instead, and so checks them.
    pub routes: [Arc<[Route]>; 2],
}

/// One piece's `on` or `limits` rule, before it is joined to any rule with a path.
#[derive(Clone, Debug)]
pub struct OnRule {
    pub kind: Kind,
    /// The written rule that it was resolved from.
    pub source: WrittenId,
    /// The moves that it names.
    pub moves: MoveSet,
    /// What an `on` rule asks of a move in order to add to it, or a `limits` rule in order to allow it.
    pub clauses: Vec<Clause>,
    /// What it adds to a move.
    pub consequences: Consequences,
    /// The kinds that the piece may become, if the rule has a `becomes`.
    pub becomes: Option<Vec<Kind>>,
    /// Whether the player may also make the move without this rule.
    pub is_optional: bool,
    /// The bases to whose moves it may add.
    pub hosts: Vec<Host>,
}

/// A base, as one `on` rule that may add to it sees it.
#[derive(Clone, Debug)]
pub struct Host {
    pub base: BaseId,
    /// What narrows the moves to those that the `on` rule is about, such as the captures, besides its own clauses.
    pub narrowing: Option<Clause>,
}

impl OnRule {
    /// A host's base with this rule's clauses added to its own: the moves for which this rule holds.
    pub fn narrowed(&self, model: &Model, host: &Host) -> Rule {
        self.narrow(model, host, model.bases[host.base].clone())
    }

    /// Each strand of a host's base, with this rule's clauses added to its own.
    pub fn narrowed_strands(&self, model: &Model, host: &Host) -> Vec<Rule> {
        let strands = model.strands.iter().filter(|strand| strand.sources == model.bases[host.base].sources);
        strands.map(|strand| self.narrow(model, host, strand.clone())).collect()
    }

    /// Adds this rule's clauses to `rule`, and drops the routes that they rule out.
    fn narrow(&self, model: &Model, host: &Host, mut rule: Rule) -> Rule {
        rule.clauses.extend(self.clauses.iter().chain(&host.narrowing).cloned());
        if !self.clauses.is_empty() {
            rule.routes = Side::BOTH.map(|side| narrow(&model.board, &rule.routes[side.index()], &self.clauses, side));
        }
        rule
    }
}

impl Rule {
    /// The written rule that has the path. The rest of `sources` are `on` rules.
    pub fn path_source(&self) -> WrittenId {
        self.sources[0]
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a piece that moves `as` this rule's piece gets the rule. It does if the rule crosses the board, and does
    /// nothing else.
    pub fn is_lent(&self) -> bool {
        matches!(self.path, Path::Legs(_) | Path::Jump)
            && self.consequences == Consequences::default()
            && self.becomes == [None]
    }

    /// The kind that the piece is after the move, for each of [`Rule::becomes`].
    pub(crate) fn landing_kinds(&self) -> impl Iterator<Item = Kind> {
        self.becomes.iter().map(|becomes| becomes.unwrap_or(self.kind))
    }

    /// Whether a move of the rule may end on an empty square.
    pub fn is_quiet(&self) -> bool {
        self.consequences.partner_move.is_none() && !self.limits().any(|limit| limit.demands_capture() == Some(true))
    }

    /// The kinds, among `all`, that the rule may capture on its target.
    pub fn takes(&self, all: KindSet) -> KindSet {
        if matches!(self.path, Path::Stay | Path::Drop) || self.consequences.partner_move.is_some() {
            return KindSet::EMPTY;
        }
        // One pass over the clauses, since the interpreter asks this in every test of an attack.
        self.limits().fold(all, |kinds, limit| {
            let is_quiet = limit.demands_capture() == Some(false);
            if is_quiet { KindSet::EMPTY } else { kinds.without(limit.spared(all)) }
        })
    }

    /// The kinds, among `all`, that the rule's `takes` clauses keep it from capturing, on its target or elsewhere.
    pub fn spared(&self, all: KindSet) -> KindSet {
        self.limits().fold(KindSet::EMPTY, |spared, limit| spared | limit.spared(all))
    }

    /// The kinds, among `all`, that the rule may not hop over.
    pub fn barred_screens(&self, all: KindSet) -> KindSet {
        self.limits().fold(KindSet::EMPTY, |barred, limit| barred | limit.barred_screens(all))
    }

    /// What the rule's `from`, `to`, `within` and `if` ask beyond the routes.
    pub fn guard(&self) -> Condition {
        Clause::guard(&self.clauses)
    }

    /// The rule's routes, less those that a fixed part of a `from` or a `to` rules out, as in `from rank 2 & not
    /// attacked`.
    pub fn likely_routes(&self, side: Side) -> Vec<Route> {
        let is_likely = |route: &&Route| {
            self.limits().all(|limit| {
                limit.origins().is_none_or(|zone| may_contain(zone, side, route.origin))
                    && limit.targets().is_none_or(|zone| may_contain(zone, side, route.target))
            })
        };
        self.routes[side.index()].iter().filter(is_likely).copied().collect()
    }

    /// What each of the rule's clauses asks.
    pub fn limits(&self) -> impl Iterator<Item = &Limit> {
        self.clauses.iter().map(|clause| &clause.limit)
    }
}

/// Whether the fixed parts of a zone leave it possible that a square is in it.
fn may_contain(zone: &Zone, side: Side, square: Square) -> bool {
    match zone {
        Zone::Fixed(squares) => squares[side.index()].contains(square),
        Zone::And(a, b) => may_contain(a, side, square) && may_contain(b, side, square),
        Zone::Or(a, b) => may_contain(a, side, square) || may_contain(b, side, square),
        Zone::Pieces(..)
        | Zone::Marked(..)
        | Zone::Origin
        | Zone::Target
        | Zone::Along(_)
        | Zone::Waypoint(_)
        | Zone::Image(..)
        | Zone::Not(_)
        | Zone::Relation(_) => true,
    }
}
