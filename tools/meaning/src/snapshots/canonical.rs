//! The text of each part of a model in a snapshot of format 1, whatever names and order its file gave it.
//!
//! Saved snapshots hold these texts, so none of them may change. A relation, a query, a measure or an effect that the
//! first release did not have takes its text from format 2, so a new one needs nothing here.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::Comparison;
use qigen_rules_dsl::model::{
    Condition, Consequences, DeferredRule, Direction, Effect, KindSet, Map, MapKind, Measure, MoveSet, Number, Query,
    Relation, Route, WrittenId, Zone,
};
use qigen_runtime::internal::{Label, Mark, Who, decimal};
use qigen_runtime::{Grid, Side, Square, SquareSet};

use super::digests;
use crate::Formula;
use crate::common::{self, ZoneOperator, addends, bracketed, set, sorted, union};

/// Writes the format 1 texts of one game. It looks much like [`Formula`], but the two differ in many small ways that
/// stored snapshots hold, so they cannot be merged.
#[derive(Clone, Copy)]
pub(super) struct Canonical<'a> {
    pub model: &'a Model,
}

impl Canonical<'_> {
    pub fn condition(self, condition: &Condition) -> String {
        let of = |who: Who, what: &str| format!("{}{what}", self.who(who));
        match condition {
            Condition::Always(truth) => (if *truth { "always" } else { "never" }).to_owned(),
            Condition::Not(inner) => {
                if let Condition::Any(zone) = &**inner {
                    format!("no {}", self.zone(zone))
                } else {
                    format!("not {}", self.condition(inner))
                }
            }
            Condition::And(operands) => bracketed(set(operands.iter().map(|operand| self.condition(operand))), " and "),
            Condition::Or(operands) => bracketed(set(operands.iter().map(|operand| self.condition(operand))), " or "),
            Condition::Any(zone) => format!("some {}", self.zone(zone)),
            Condition::Compare(a, comparison, b) => self.comparison(a, *comparison, b),
            Condition::ToMove(who) => of(*who, "to move"),
            Condition::Moved(who) => of(*who, "has moved"),
            Condition::Query(query) => self.query(query).unwrap_or_else(|| Formula::new(self.model).operand(condition)),
            Condition::Captured => "capture".to_owned(),
            Condition::Played(rules) => self.rules(rules),
            Condition::Was(earlier) => format!("was {}", self.condition(earlier)),
        }
    }

    /// A comparison, turned so that it reads the same from whichever side it was written.
    fn comparison(self, a: &Number, comparison: Comparison, b: &Number) -> String {
        let [a, b] = [a, b].map(|number| self.number(number));
        match comparison {
            Comparison::Less | Comparison::AtMost => format!("{a} {} {b}", comparison.symbol()),
            Comparison::Greater | Comparison::AtLeast => format!("{b} {} {a}", comparison.reversed().symbol()),
            Comparison::Equal | Comparison::Unequal => sorted([a, b]).join(&format!(" {} ", comparison.symbol())),
        }
    }

    /// The text of a query, if the first release had it.
    fn query(self, query: &Query) -> Option<String> {
        if let Query::Sees(a, b, direction) = query {
            Some(format!("({} sees {} by {})", self.zone(a), self.zone(b), self.directions(direction)))
        } else if let Query::InCheck(who) = query {
            Some(format!("{}in check", self.who(*who)))
        } else if let Query::NoMoves(who) = query {
            Some(format!("{}no moves", self.who(*who)))
        } else if let Query::Legal(who, wanted) = query {
            Some(format!("{}legal({})", self.who(*who), self.condition(wanted)))
        } else if let Query::Harmless(who) = query {
            Some(format!("{}harmless", self.who(*who)))
        } else {
            None
        }
    }

    pub fn zone(self, zone: &Zone) -> String {
        match zone {
            Zone::Fixed(squares) => self.fixed_zone(squares),
            Zone::Pieces(whose, kinds) => {
                format!("{}{}", whose.map_or("any ".to_owned(), |who| self.who(who)), self.kinds(*kinds))
            }
            Zone::Marked(label @ Label { sort: Mark::Neutral, .. }, _) => self.model.mark_name(*label).to_owned(),
            Zone::Marked(label, who) => format!("{}{}", self.who(*who), mark(self.model, *label)),
            Zone::Origin => "origin".to_owned(),
            Zone::Target => "target".to_owned(),
            Zone::Waypoint(waypoint) => waypoint.word().to_owned(),
            Zone::Along(ruler) => ruler.stretch.word().to_owned(),
            Zone::Image(map, zone) => format!("{} of {}", self.map(map), self.zone(zone)),
            Zone::Not(zone) => format!("not {}", self.zone(zone)),
            Zone::And(..) => self.chain(zone, ZoneOperator::And),
            Zone::Or(..) => self.chain(zone, ZoneOperator::Or),
            Zone::Relation(relation) => self.relation(relation).unwrap_or_else(|| Formula::new(self.model).zone(zone)),
        }
    }

    /// The text of a relation, if the first release had it.
    fn relation(self, relation: &Relation) -> Option<String> {
        if let Relation::Attacked(who, zone) = relation {
            Some(format!("({} attacked by {}pieces)", self.zone(zone), self.who(*who)))
        } else if let Relation::Attacking(a, b) = relation {
            Some(format!("({} attacks {})", self.zone(a), self.zone(b)))
        } else if let Relation::Pinned(a, b) = relation {
            Some(format!("({} pinned by {})", self.zone(a), self.zone(b)))
        } else {
            None
        }
    }

    /// A whole chain of one operator, with its operands merged wherever they can be.
    fn chain(self, zone: &Zone, operator: ZoneOperator) -> String {
        let mut operands = Vec::new();
        for operand in operator.operands(zone) {
            operator.merge(&mut operands, operand);
        }
        bracketed(set(operands.iter().map(|zone| self.zone(zone))), operator.separator())
    }

    fn number(self, number: &Number) -> String {
        match number {
            Number::Fixed(values) => self.for_both_sides(values, |&value| value, |&value| decimal(value)),
            Number::Count(zone) => format!("count({})", self.zone(zone)),
            Number::Measure(measure) => {
                self.measure(measure).unwrap_or_else(|| Formula::new(self.model).number(number))
            }
            Number::Choice(condition, values) => {
                let [value, otherwise] = &**values;
                format!("({} if {}, {})", self.number(value), self.condition(condition), self.number(otherwise))
            }
            Number::Sum(..) => bracketed(sorted(addends(number).into_iter().map(|addend| self.number(addend))), " + "),
            Number::Difference(a, b) => format!("({} - {})", self.number(a), self.number(b)),
            Number::Product(a, b) => sorted([a, b].map(|factor| self.number(factor))).join(" * "),
        }
    }

    /// The text of a measure, if the first release had it.
    fn measure(self, measure: &Measure) -> Option<String> {
        if let Measure::InHand(who, kinds) = measure {
            Some(format!("count({}{} in hand)", self.who(*who), self.kinds(*kinds)))
        } else if let Measure::Counter(who, counter) = measure {
            Some(format!("{}{}", self.who(*who), self.model.counter_name(*counter)))
        } else {
            None
        }
    }

    /// The text of some kinds: their names, or those of the other kinds if these are fewer.
    pub fn kinds(self, kinds: KindSet) -> String {
        let names = |kinds: KindSet| union(set(kinds.iter().map(|kind| self.model.kind_name(kind).to_owned())));
        match self.model.all_kinds().without(kinds) {
            others if others.is_empty() => "piece".to_owned(),
            _ if kinds.is_empty() => "nothing".to_owned(),
            others if others.len() < kinds.len() => format!("piece but {}", names(others)),
            _ => names(kinds),
        }
    }

    /// The text of the moves by some written rules. Each goes by the widest name that takes in no other rule.
    pub fn rules(self, rules: &[WrittenId]) -> String {
        let written = &self.model.written;
        let has_all = |alike: &dyn Fn(WrittenId) -> bool| {
            (0..written.len()).map(WrittenId::new).all(|other| !alike(other) || rules.contains(&other))
        };
        let name = |&rule: &WrittenId| {
            let kind = written[rule].kind;
            let name = &written[rule].syntax.name.text;
            if has_all(&|_| true) {
                "move".to_owned()
            } else if has_all(&|other| written[other].kind == kind) {
                format!("{}'s move", self.model.kind_name(kind))
            } else if has_all(&|other| written[other].syntax.name.text == *name) {
                name.clone()
            } else {
                format!("{}'s {name}", self.model.kind_name(kind))
            }
        };
        union(set(rules.iter().map(name)))
    }

    pub fn moves(self, moves: &MoveSet) -> String {
        let alternatives = common::alternatives(moves, |rules| self.rules(rules), |others| self.condition(others));
        sorted(alternatives).join(" | ")
    }

    /// The clauses that say what a move does besides moving its piece. The text is empty if there are none.
    pub fn consequences(self, consequences: &Consequences) -> String {
        let mut clauses = Vec::new();
        if let Some(partner_move) = consequences.partner_move {
            let [own, partner] = partner_move.landings.map(|landing| match landing {
                Some(squares) => self.fixed_zone(&squares.map(SquareSet::single)),
                None => "the other's square".to_owned(),
            });
            let partners = self.kinds(partner_move.partners);
            clauses.push(format!("meets {partners}, lands on {own}, partner lands on {partner}"));
        }
        if consequences.safely {
            clauses.push("safely".to_owned());
        }
        if consequences.keeps {
            clauses.push("victim goes to hand".to_owned());
        }
        if let Some(zone) = &consequences.captures {
            clauses.push(format!("captures {}", self.zone(zone)));
        }
        let effects = self.effects(&consequences.effects);
        if !effects.is_empty() {
            clauses.push(effects);
        }
        clauses.extend(consequences.deferred_rules.iter().map(|rule| self.deferred_rule(rule)));
        if let Some(action) = &consequences.second_action {
            let choices = action.second_pieces.iter().map(|piece| {
                format!("{} {}", common::second_action_verb(piece.source), self.model.newcomer_name(piece.newcomer()))
            });
            let may = if action.is_optional { "may " } else { "" };
            let zone = self.zone(&action.zone);
            clauses.push(format!("then by {} {may}{} at {zone}", action.name, union(set(choices))));
        }
        clauses.join(", ")
    }

    fn deferred_rule(self, rule: &DeferredRule) -> String {
        let name = &self.model.written[rule.source].syntax.name.text;
        let keeps = if rule.keeps { "victim goes to hand, " } else { "" };
        format!("({name} if {}: {keeps}{})", self.condition(&rule.condition), self.effects(&rule.effects))
    }

    pub fn effects(self, effects: &[Effect]) -> String {
        let text = |effect: &Effect| self.effect(effect).unwrap_or_else(|| Formula::new(self.model).effect(effect));
        effects.iter().map(text).collect::<Vec<_>>().join(", ")
    }

    /// The text of an effect, if the first release had it.
    fn effect(self, effect: &Effect) -> Option<String> {
        if let Effect::Removes(zone) = effect {
            Some(format!("removes {}", self.zone(zone)))
        } else if let Effect::Converts(zone) = effect {
            Some(format!("converts {}", self.zone(zone)))
        } else if let Effect::Places(newcomer, zone) = effect {
            Some(format!("places {} at {}", self.model.newcomer_name(*newcomer), self.zone(zone)))
        } else if let Effect::Marks(label, zone) = effect {
            Some(format!("marks {} as {}", self.zone(zone), mark(self.model, *label)))
        } else if let Effect::Unmarks(label, zone) = effect {
            Some(format!("unmarks {} as {}", self.zone(zone), mark(self.model, *label)))
        } else if let Effect::Sets(counter, value) = effect {
            Some(format!("sets {} to {}", self.model.counter_name(*counter), self.number(value)))
        } else {
            None
        }
    }

    pub fn who(self, who: Who) -> String {
        common::whose(self.model, who)
    }

    /// The text of some squares, given for each side.
    pub fn fixed_zone(self, squares: &[SquareSet; 2]) -> String {
        self.for_both_sides(
            squares,
            |&squares| self.model.board.orient(squares, Side::Second),
            |&squares| self.squares(squares),
        )
    }

    /// The text of a set of squares as a few rectangles, or as all but a few if that is much shorter.
    pub fn squares(self, squares: SquareSet) -> String {
        let board = self.model.board;
        if squares.is_empty() {
            return "nowhere".to_owned();
        }
        if squares == board.squares {
            return "anywhere".to_owned();
        }
        let inside = rectangles(board.grid, squares);
        let outside = rectangles(board.grid, board.squares & !squares);
        if outside.len() + 1 < inside.len() { format!("not {}", union(outside)) } else { union(inside) }
    }

    /// The text of the first side's value, and of the second's too unless `mirror` gives that from the first.
    fn for_both_sides<T: PartialEq>(
        self,
        [first, second]: &[T; 2],
        mirror: impl Fn(&T) -> T,
        text: impl Fn(&T) -> String,
    ) -> String {
        if mirror(first) == *second {
            return text(first);
        }
        format!("({} for {}, {} for {})", text(first), self.model.sides[0], text(second), self.model.sides[1])
    }

    fn directions(self, by_side: &[Direction; 2]) -> String {
        self.for_both_sides(by_side, |d| self.model.board.orient_direction(d, Side::Second), |d| self.direction(d))
    }

    fn direction(self, direction: &Direction) -> String {
        let vectors = direction.vectors.iter().map(|vector| match vector.layers {
            0 => format!("{:+}{:+}", vector.files, vector.ranks),
            layers => format!("{:+}{:+}{layers:+}", vector.files, vector.ranks),
        });
        let name =
            |track: &Vec<Square>| track.iter().map(|&s| self.model.board.grid.name(s)).collect::<Vec<_>>().join("-");
        bracketed(set(vectors.chain(direction.tracks.iter().map(name))), " ")
    }

    fn map(self, map: &Map) -> String {
        let name = match map.kind {
            MapKind::File => return "file".to_owned(),
            MapKind::Rank => return "rank".to_owned(),
            MapKind::Colour => return "colour".to_owned(),
            MapKind::Mirror => return "mirror".to_owned(),
            MapKind::Part => "part",
            MapKind::Step => "step",
        };
        format!("{name} {}", digests::of_map(map))
    }

    /// The text of a path: how many routes it has and between where, with a digest of them all.
    pub fn routes(self, routes: &[Vec<Route>; 2]) -> String {
        let ends = |end: fn(&Route) -> Square| {
            self.fixed_zone(&routes.each_ref().map(|routes| routes.iter().map(end).collect()))
        };
        let all = || routes.iter().flatten();
        let what = if all().any(|route| !route.screens.is_empty()) {
            "hops"
        } else if all().any(|route| !route.clear.is_empty()) {
            "routes"
        } else {
            "leaps"
        };
        let origins = ends(|route| route.origin);
        let targets = ends(|route| route.target);
        let count = routes[Side::First.index()].len();
        format!("{count} {what} from {origins} to {targets} {}", digests::of_routes(routes))
    }
}

/// The text of a mark: its sort, and its name only if a FEN lists it by name.
fn mark(model: &Model, label: Label) -> String {
    let sort = match label.sort {
        Mark::OnePly => "one-ply mark",
        Mark::Changed => "changed",
        Mark::UntilMoved | Mark::Neutral => "until-moved mark",
    };
    label.tag.map_or(sort.to_owned(), |_| format!("{sort} {}", model.mark_name(label)))
}

/// Covers a set from its first square on, each time with the widest rectangle and then the tallest.
fn rectangles(grid: Grid, mut squares: SquareSet) -> Vec<String> {
    let mut parts = Vec::new();
    while let Some(corner) = squares.first() {
        let file = grid.file(corner);
        let rank = grid.rank(corner);
        let layer = grid.layer(corner);
        let has = |file, rank| grid.square_on(layer, file, rank).is_some_and(|square| squares.contains(square));
        let files = file..(file..).find(|&file| !has(file, rank)).unwrap_or(file);
        let ranks = rank..(rank..).find(|&rank| !files.clone().all(|file| has(file, rank))).unwrap_or(rank);
        let covered: SquareSet = grid
            .squares()
            .filter(|&s| grid.layer(s) == layer && files.contains(&grid.file(s)) && ranks.contains(&grid.rank(s)))
            .collect();
        let last = covered.into_iter().last().unwrap_or(corner);
        parts.push(if last == corner {
            grid.name(corner)
        } else {
            format!("{}..{}", grid.name(corner), grid.name(last))
        });
        squares &= !covered;
    }
    parts
}
