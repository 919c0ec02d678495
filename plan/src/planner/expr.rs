//! Lowers zones, conditions and numbers to the plan's sets, tests and numbers.
//!
//! A new relation of the language needs an arm in [`Planner::relation`], and a new query one in [`Planner::query`].

use qigen_rules_dsl::analysis::sight_lines;
use qigen_rules_dsl::model::{self, Condition, Counter, KindSet, Measure, Query, Relation, Zone};
use qigen_runtime::Side;
use qigen_runtime::internal::{Who, burn};
use qigen_sort::Order;

use super::Planner;
use super::routes::Routes;
use crate::{End, Number, Pieces, Set, Sets, Test};

/// An expression with more operations than this becomes a routine, so that its equals share their code.
const MAX_INLINE_SIZE: u64 = 12;
/// The fuel for one operation.
const OPERATION_STEPS: u64 = 100;

impl Planner<'_> {
    /// The pieces of these kinds, in the form that is less work to gather. `None` means both sides'.
    pub(super) fn pieces(&self, whose: Option<Who>, kinds: KindSet) -> Pieces {
        let others = self.model.all_kinds().without(kinds);
        // Each kind named costs a union, and the inversion costs one operation more.
        let is_inverted = others.is_empty() || others.len() + 1 < kinds.len();
        Pieces { whose, kinds: if is_inverted { others } else { kinds }, is_inverted }
    }

    /// The test for a condition, unless that always holds.
    pub(super) fn test_if_any(&mut self, condition: &Condition) -> Option<Test> {
        (*condition != Condition::Always(true)).then(|| self.test(condition))
    }

    /// Lowers a condition. A large one becomes a call of a routine.
    pub(super) fn test(&mut self, condition: &Condition) -> Test {
        if !burn(OPERATION_STEPS) {
            return Test::Always(false);
        }
        let test = self.inline_test(condition);
        if test.profile().size <= MAX_INLINE_SIZE { test } else { Test::Call(self.store.test_routine(test)) }
    }

    /// Lowers a zone. A large one becomes a call of a routine.
    pub(super) fn set(&mut self, zone: &Zone) -> Set {
        if !burn(OPERATION_STEPS) {
            return Set::Union(Vec::new());
        }
        let set = self.inline_set(zone);
        if set.profile().size <= MAX_INLINE_SIZE { set } else { Set::Call(self.store.set_routine(set)) }
    }

    /// Lowers a number.
    pub(super) fn number(&mut self, number: &model::Number) -> Number {
        match number {
            model::Number::Fixed(values) => Number::Fixed(*values),
            model::Number::Count(zone) => Number::Count(self.set(zone)),
            model::Number::Measure(measure) => self.measure(measure),
            model::Number::Choice(condition, values) => {
                let [then, otherwise] = &**values;
                Number::Choice(Box::new(self.test(condition)), self.number_pair(then, otherwise))
            }
            model::Number::Sum(a, b) => Number::Sum(self.number_pair(a, b)),
            model::Number::Difference(a, b) => Number::Difference(self.number_pair(a, b)),
            model::Number::Product(a, b) => Number::Product(self.number_pair(a, b)),
        }
    }

    fn measure(&self, measure: &Measure) -> Number {
        match measure {
            Measure::InHand(who, kinds) => Number::InHand(*who, *kinds),
            Measure::MovesMade => Number::MovesMade,
            Measure::Counter(who, Counter::PerSide(index)) => Number::Counter(*who, *index),
            Measure::Counter(_, Counter::Shared(index)) => Number::SharedCounter(*index),
        }
    }

    /// The end of the move that a zone names, if it is no more than that.
    pub(super) fn end(&self, zone: &Zone) -> Option<End> {
        if matches!(zone, Zone::Origin) {
            return Some(self.origin());
        }
        matches!(zone, Zone::Target).then_some(End::Target)
    }

    /// What `origin` means in the conditions being lowered. A drop's is its target.
    fn origin(&self) -> End {
        if self.is_dropping { End::Target } else { End::Origin }
    }

    /// Lowers the outermost operation of a condition in place, however large the result.
    fn inline_test(&mut self, condition: &Condition) -> Test {
        let model = self.model;
        match condition {
            Condition::Always(truth) => Test::Always(*truth),
            Condition::Not(inner) => Test::Not(Box::new(self.test(inner))),
            Condition::And(operands) => Test::All(self.cheapest_first(operands)),
            Condition::Or(operands) => Test::OneOf(self.cheapest_first(operands)),
            Condition::Any(zone) => self.test_not_empty(zone),
            Condition::Compare(a, comparison, b) => Test::Compare(*comparison, self.number_pair(a, b)),
            Condition::ToMove(who) => Test::ToMove(*who),
            Condition::Moved(who) => Test::Moved(*who),
            Condition::Query(query) => self.query(query),
            // Each side has a bit. If the condition is mutual the two agree, and the first serves for both.
            Condition::Was(earlier) if !earlier.is_mutual() => Test::RemembersForSide(model.memory.bit(condition)),
            Condition::Captured | Condition::Played(_) | Condition::Was(_) => {
                Test::Remembers(model.memory.bit(condition))
            }
        }
    }

    fn query(&mut self, query: &Query) -> Test {
        let model = self.model;
        match query {
            Query::Sees(watchers, seen, direction) => {
                let routes = Routes(Side::BOTH.map(|side| sight_lines(&model.board, direction, side)));
                Test::Sees(self.set_pair(watchers, seen), self.link_layers(&routes))
            }
            Query::InCheck(who) => Test::InCheck(*who),
            Query::NoMoves(who) => Test::All(vec![Test::ToMove(*who), Test::Stuck]),
            Query::Threatens(who, wanted) => {
                let is_out_of_check = Condition::in_check(who.opponent()).negated();
                let could_reach = Test::AfterPass(Box::new(Test::HasMove(Box::new(self.test(wanted)))));
                Test::All(vec![Test::ToMove(who.opponent()), self.test(&is_out_of_check), could_reach])
            }
            Query::Legal(who, wanted) => {
                Test::All(vec![Test::ToMove(*who), Test::HasMove(Box::new(self.test(wanted)))])
            }
            Query::Harmless(who) => {
                Test::BySide(*who, Box::new(model.harmless.each_ref().map(|condition| self.test(condition))))
            }
        }
    }

    /// The operands' tests, in the order that lets a cheap one spare a costly one.
    fn cheapest_first(&mut self, operands: &[Condition]) -> Vec<Test> {
        let mut tests: Vec<Test> = operands.iter().map(|operand| self.test(operand)).collect();
        tests.order_by_cached_key(|test| test.profile().cost);
        tests
    }

    /// The test that a zone has a square. For a zone such as `target & …`, only that one square is asked about.
    fn test_not_empty(&mut self, zone: &Zone) -> Test {
        if let Zone::And(first, rest) = zone
            && let Some(end) = self.end(first)
        {
            return Test::Has(self.set(rest), end);
        }
        Test::Any(self.set(zone))
    }

    /// Lowers the outermost operation of a zone in place, however large the result.
    fn inline_set(&mut self, zone: &Zone) -> Set {
        match zone {
            Zone::Fixed(squares) => Set::Zone(self.store.zone("zone", *squares)),
            Zone::Pieces(whose, kinds) => Set::Pieces(self.pieces(*whose, *kinds)),
            Zone::Marked(mark, who) => Set::Marked(*mark, *who),
            Zone::Origin => Set::End(self.origin()),
            Zone::Target => Set::End(End::Target),
            Zone::Waypoint(_) => unreachable!("the resolver has settled each waypoint of a strand"),
            Zone::Along(ruler) => self.squares_along(ruler),
            Zone::Image(map, inner) => self.image(map, inner),
            Zone::Not(inner) => Set::Outside(Box::new(self.set(inner))),
            Zone::And(a, b) => intersection(*self.set_pair(a, b)),
            Zone::Or(a, b) => union(*self.set_pair(a, b)),
            Zone::Relation(relation) => self.relation(relation),
        }
    }

    fn relation(&mut self, relation: &Relation) -> Set {
        match relation {
            Relation::Attacked(who, inner) => Set::Attacked(*who, Box::new(self.set(inner))),
            Relation::Attacking(attackers, victims) => {
                intersection([self.set(attackers), Set::Attackers(Box::new(self.set(victims)))])
            }
            Relation::Pinned(shields, pinners) => Set::Pinned(self.set_pair(shields, pinners)),
            Relation::Seen(direction, watchers) => self.squares_seen(direction, watchers),
            Relation::Range(pieces) => self.range(pieces),
            Relation::Movers(who, rules) => self.movers(*who, rules),
        }
    }

    /// A table of each square's image under the map.
    pub(super) fn table_of(&mut self, map: &model::Map) -> Sets {
        let squares = self.model.board.grid.squares();
        let rows = map.images.each_ref().map(|images| squares.clone().zip(images.iter().copied()));
        let tables = rows.map(|rows| self.store.table_by_square(rows));
        self.store.sets("map", tables)
    }

    /// The image of a zone under a map. For one end of the move, that is a single row of the table.
    fn image(&mut self, map: &model::Map, zone: &Zone) -> Set {
        let table = self.table_of(map);
        match self.end(zone) {
            Some(end) => Set::Row(table, end),
            None => Set::Image(table, Box::new(self.set(zone))),
        }
    }

    fn set_pair(&mut self, a: &Zone, b: &Zone) -> Box<[Set; 2]> {
        Box::new([self.set(a), self.set(b)])
    }

    fn number_pair(&mut self, a: &model::Number, b: &model::Number) -> Box<[Number; 2]> {
        Box::new([self.number(a), self.number(b)])
    }
}

/// The intersection of some sets, with any nested one flattened into it.
///
/// The operands that follow routes come last, since the others may leave no square. They look for attacks only on the
/// squares that the others leave.
pub(super) fn intersection(sets: impl IntoIterator<Item = Set>) -> Set {
    let flat = sets.into_iter().flat_map(|set| if let Set::Intersection(inner) = set { inner } else { vec![set] });
    let (mut costly, mut operands): (Vec<Set>, Vec<Set>) = flat.partition(|set| set.profile().follows_routes());
    for set in &mut costly {
        narrow_attacks(set, &operands);
    }
    operands.append(&mut costly);
    alone_or(operands, Set::Intersection)
}

/// Spares the search for attacks outside some bounds. Within them the set stays the same.
fn narrow_attacks(set: &mut Set, bounds: &[Set]) {
    if let Set::Outside(inner) = set {
        narrow_attacks(inner, bounds);
    } else if let Set::Attacked(_, squares) = set {
        let mut operands =
            if let Set::Intersection(inner) = &**squares { inner.clone() } else { vec![(**squares).clone()] };
        for bound in bounds {
            if !operands.contains(bound) {
                operands.push(bound.clone());
            }
        }
        **squares = alone_or(operands, Set::Intersection);
    }
}

/// The union of some sets, with any nested one flattened into it.
pub(super) fn union(sets: impl IntoIterator<Item = Set>) -> Set {
    let flat = sets.into_iter().flat_map(|set| if let Set::Union(inner) = set { inner } else { vec![set] });
    alone_or(flat.collect(), Set::Union)
}

/// The only operand, or else all of them joined.
pub(super) fn alone_or<T>(operands: Vec<T>, join: fn(Vec<T>) -> T) -> T {
    match <[T; 1]>::try_from(operands) {
        Ok([only]) => only,
        Err(operands) => join(operands),
    }
}
