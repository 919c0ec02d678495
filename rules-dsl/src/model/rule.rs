//! One way in which a piece moves.

use std::sync::Arc;

use qigen_runtime::internal::SecondPiece;
use qigen_runtime::{Kind, Side, Square, SquareSet};

use super::{
    ActionId, BaseId, Clause, Condition, Direction, Effect, KindSet, Limit, Map, Model, MoveSet, WrittenId, Zone,
};
use crate::analysis::narrow;
use crate::ast;

/// A rule of one piece as the file has it, with a path or without.
#[derive(Clone, Debug)]
pub struct WrittenRule {
    pub kind: Kind,
    pub syntax: ast::Rule,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub kind: Kind,
    /// `walk`, or `walk+promote` with an `on` rule that does not hold for every move.
    pub name: String,
    /// The rule that has the path.
    pub written: ast::Rule,
    /// That rule, and the `on` rules that add to it.
    pub sources: Vec<WrittenId>,
    pub consequences: Consequences,
    pub path: Path,
    /// All must allow a move.
    pub clauses: Vec<Clause>,
    /// The forms that each of its moves takes: a new kind, or none.
    pub becomes: Vec<Option<Kind>>,
    /// For each of `becomes`, the action of such a move.
    pub actions: Vec<ActionId>,
    /// By side: the path spelt out, less what the clauses rule out by geometry alone. Sorted.
    ///
    /// The planner and the analyses read these. The interpreter walks the path instead, and so checks them.
    pub routes: [Arc<[Route]>; 2],
}

/// One piece's `on` rule, as it is before it splits or rides on any move.
#[derive(Clone, Debug)]
pub struct OnRule {
    pub kind: Kind,
    pub source: WrittenId,
    pub moves: MoveSet,
    pub clauses: Vec<Clause>,
    pub consequences: Consequences,
    /// What the piece becomes, if the rule says so.
    pub becomes: Option<Vec<Kind>>,
    pub is_optional: bool,
    /// The rules with a path to whose moves it may add.
    pub hosts: Vec<Host>,
}

/// A rule with a path, as one `on` rule sees it.
#[derive(Clone, Debug)]
pub struct Host {
    pub base: BaseId,
    /// What narrows the moves to those that the `on` rule is about, such as the captures, besides its own clauses.
    pub narrowing: Option<Clause>,
}

/// An `on` rule that is left to be decided as a move is played, so that it does not multiply the move's forms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeferredRule {
    pub source: WrittenId,
    /// Read before the move.
    pub condition: Condition,
    pub keeps: bool,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub enum Path {
    Legs(Vec<Leg>),
    /// To any other square. The zone after `jump` is the rule's first clause.
    Jump,
    /// That of each rule which a piece in the zone lends. Only a base has it: its strands have the lenders' paths.
    Borrowed(Zone),
    Stay,
    /// From the hand or the supply to an empty square, which counts as the origin too.
    Drop,
}

/// What a move does besides travelling and changing its kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Consequences {
    pub partner_move: Option<PartnerMove>,
    /// Whether it would have to be legal to stop on the origin, and on each square on the way.
    pub safely: bool,
    /// Whether its victims go to the mover's hand.
    pub keeps: bool,
    /// For a strand that takes in passing: the square of that, by origin. It is the same for both sides.
    pub via: Option<Arc<Map>>,
    /// Where it takes each enemy at a distance, and so attacks. It is read before the move.
    pub captures: Option<Zone>,
    /// In order, once the piece has travelled.
    pub effects: Vec<Effect>,
    /// In order, after the effects.
    pub deferred_rules: Vec<DeferredRule>,
    /// Whether a drop comes from the endless supply, and not from the hand.
    pub is_supplied: bool,
    pub second_action: Option<SecondAction>,
}

/// A second action: the mover puts one piece on a square that is empty after the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecondAction {
    /// The name of the rule that has it.
    pub name: String,
    pub second_pieces: Vec<SecondPiece>,
    /// Read before the move.
    pub zone: Zone,
    pub is_optional: bool,
}

/// The path ends on an own piece, the partner, and both move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartnerMove {
    pub partners: KindSet,
    /// For the piece and for its partner, by side. Without one, each takes the other's place.
    pub landings: [Option<[Square; 2]>; 2],
}

/// A straight stretch of a path. A `step` is a slide of exactly one.
#[derive(Clone, Debug)]
pub struct Leg {
    /// Whether it may cross joined edges. Castling does not.
    pub wraps: bool,
    /// Whether it first passes exactly one piece, from which the steps are then counted.
    pub hops: bool,
    /// Whether it is a first step onto an enemy, which is captured. The path may then end on its origin.
    pub takes: bool,
    pub min: usize,
    pub max: usize,
    pub direction: [Direction; 2],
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
    /// Whether it hops several times. Each of the `screens` must then hold a piece.
    pub is_multi_hop: bool,
}

impl Path {
    /// Whether it hops several times.
    pub fn is_multi_hop(&self) -> bool {
        matches!(self, Self::Legs(legs) if legs.iter().filter(|leg| leg.hops).count() > 1)
    }
}

impl Consequences {
    /// The effects that a move may have: its own and its deferred rules', in each of their cases.
    pub fn possible_effects(&self) -> impl Iterator<Item = &Effect> {
        self.written_effects().flat_map(Effect::cases)
    }

    /// Whether what some effect does depends on the move's victim.
    pub fn asks_for_victim(&self) -> bool {
        self.written_effects().any(|effect| matches!(effect, Effect::ByVictim(_)))
    }

    fn written_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(self.deferred_rules.iter().flat_map(|deferred_rule| &deferred_rule.effects))
    }

    /// Whether an effect may change what stands on some square.
    pub fn rearranges(&self) -> bool {
        self.captures.is_some() || self.possible_effects().any(Effect::rearranges)
    }

    /// Whether it may capture elsewhere than on its target.
    pub fn removes(&self) -> bool {
        self.captures.is_some() || self.possible_effects().any(Effect::may_capture)
    }

    pub fn may_keep(&self) -> bool {
        self.keeps || self.deferred_rules.iter().any(|deferred_rule| deferred_rule.keeps)
    }
}

impl OnRule {
    /// A host with this rule's clauses added to its own: the moves for which this rule holds.
    pub fn narrowed(&self, model: &Model, host: &Host) -> Rule {
        self.narrow(model, host, model.bases[host.base].clone())
    }

    /// The same for each of the host's strands.
    pub fn narrowed_strands(&self, model: &Model, host: &Host) -> Vec<Rule> {
        let strands = model.strands.iter().filter(|strand| strand.sources == model.bases[host.base].sources);
        strands.map(|strand| self.narrow(model, host, strand.clone())).collect()
    }

    fn narrow(&self, model: &Model, host: &Host, mut rule: Rule) -> Rule {
        rule.clauses.extend(self.clauses.iter().chain(&host.narrowing).cloned());
        if !self.clauses.is_empty() {
            rule.routes = Side::BOTH.map(|side| narrow(&model.board, &rule.routes[side.index()], &self.clauses, side));
        }
        rule
    }
}

impl PartnerMove {
    /// Whether the two do more than change places.
    pub fn castles(&self) -> bool {
        self.landings != [None; 2]
    }

    /// Where the piece and its partner end.
    pub fn landings(&self, side: Side, origin: Square, target: Square) -> [Square; 2] {
        let [own, partner] = self.landings.map(|squares| squares.map(|squares| squares[side.index()]));
        [own.unwrap_or(target), partner.unwrap_or(origin)]
    }
}

impl Route {
    /// One that passes no square.
    pub fn leap(origin: Square, target: Square) -> Self {
        Self { origin, target, clear: SquareSet::EMPTY, screens: SquareSet::EMPTY, is_multi_hop: false }
    }

    pub fn passed(&self) -> SquareSet {
        self.clear | self.screens
    }
}

impl Rule {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a piece that moves as this rule's piece gets it: if it crosses the board, and does nothing else.
    pub fn is_lent(&self) -> bool {
        matches!(self.path, Path::Legs(_) | Path::Jump)
            && self.consequences == Consequences::default()
            && self.becomes == [None]
    }

    /// Whether it may end on an empty square.
    pub fn is_quiet(&self) -> bool {
        self.consequences.partner_move.is_none() && !self.limits().any(|limit| limit.demands_capture() == Some(true))
    }

    /// The kinds, among `all`, that it may capture on its target.
    pub fn takes(&self, all: KindSet) -> KindSet {
        let all = if matches!(self.path, Path::Stay | Path::Drop) || self.consequences.partner_move.is_some() {
            KindSet::EMPTY
        } else {
            all
        };
        self.limits().fold(all, |kinds, limit| {
            if limit.demands_capture() == Some(false) { KindSet::EMPTY } else { kinds.without(limit.spared(all)) }
        })
    }

    /// The kinds, among `all`, that its `takes` rule out, on its target or elsewhere.
    pub fn spared(&self, all: KindSet) -> KindSet {
        self.limits().fold(KindSet::EMPTY, |spared, limit| spared | limit.spared(all))
    }

    /// The kinds, among `all`, that it may not hop over.
    pub fn barred_screens(&self, all: KindSet) -> KindSet {
        self.limits().fold(KindSet::EMPTY, |barred, limit| barred | limit.barred_screens(all))
    }

    /// What its `from`, `to`, `within` and `if` ask beyond the routes.
    pub fn guard(&self) -> Condition {
        Clause::guard(&self.clauses)
    }

    /// Its routes, less those that a fixed part of a `from` or a `to` rules out, as in `from rank 2 & not attacked`.
    pub fn likely_routes(&self, side: Side) -> Vec<Route> {
        fn allows(zone: &Zone, side: Side, square: Square) -> bool {
            match zone {
                Zone::Fixed(squares) => squares[side.index()].contains(square),
                Zone::And(a, b) => allows(a, side, square) && allows(b, side, square),
                Zone::Or(a, b) => allows(a, side, square) || allows(b, side, square),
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
        let is_likely = |route: &&Route| {
            self.limits().all(|limit| {
                limit.origins().is_none_or(|zone| allows(zone, side, route.origin))
                    && limit.targets().is_none_or(|zone| allows(zone, side, route.target))
            })
        };
        self.routes[side.index()].iter().filter(is_likely).copied().collect()
    }

    pub fn limits(&self) -> impl Iterator<Item = &Limit> {
        self.clauses.iter().map(|clause| &clause.limit)
    }
}
