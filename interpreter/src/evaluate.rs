//! The meaning of zones, conditions and numbers.
//!
//! Each is read for one `side`, which is what "own" means in it, and with the `ends` of the move that is being judged,
//! if there is one.

use std::cell::OnceCell;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Counter, Measure, Number, Query, Relation, Zone};
use qigen_runtime::internal::{Mark, PositionState, SCALE, burn};
use qigen_runtime::{Piece, Side, Square, SquareSet};

use crate::{Cells, cost};

/// A position together with its game's rules. All of the interpreter's questions are methods of this.
pub struct Scene<'a> {
    pub(crate) model: &'a Model,
    pub(crate) cells: &'a Cells,
    /// Whether the side to move has no move, once that is known.
    pub(crate) stuck: OnceCell<bool>,
}

/// The origin and the target of the move that is being judged, or none if a question is about the position alone.
pub(crate) type Ends = Option<(Square, Square)>;

impl<'a> Scene<'a> {
    pub(crate) fn new(model: &'a Model, cells: &'a Cells) -> Self {
        Self { model, cells, stuck: OnceCell::new() }
    }

    /// Whether a condition holds.
    pub fn holds(&self, condition: &Condition, side: Side, ends: Ends) -> bool {
        if !burn(cost::STEP) {
            return false;
        }
        // A condition about the past was decided when the last move was played. `was` has a bit for each side.
        let remembers = |offset: usize| self.cells.status.memory >> self.model.memory.bit(condition) >> offset & 1 != 0;
        match condition {
            Condition::Always(truth) => *truth,
            Condition::Not(inner) => !self.holds(inner, side, ends),
            Condition::And(inner) => inner.iter().all(|condition| self.holds(condition, side, ends)),
            Condition::Or(inner) => inner.iter().any(|condition| self.holds(condition, side, ends)),
            Condition::Any(zone) => !self.zone(zone, side, ends).is_empty(),
            Condition::Compare(a, comparison, b) => {
                comparison.holds(self.number(a, side, ends), self.number(b, side, ends))
            }
            Condition::ToMove(who) => who.of(side) == self.cells.status.turn,
            Condition::Moved(who) => who.of(side) == self.cells.status.mover,
            Condition::Query(query) => self.query(query, side, ends),
            Condition::Captured | Condition::Played(_) => remembers(0),
            Condition::Was(_) => remembers(side.index()),
        }
    }

    fn query(&self, query: &Query, side: Side, ends: Ends) -> bool {
        match query {
            Query::Sees(watchers, seen, direction) => {
                let sight = self.zone(watchers, side, ends).flat_map(|from| self.sight(from, &direction[side.index()]));
                !(sight & self.zone(seen, side, ends)).is_empty()
            }
            Query::InCheck(who) => self.in_check(who.of(side)),
            Query::NoMoves(who) => {
                who.of(side) == self.cells.status.turn && *self.stuck.get_or_init(|| !self.has_move())
            }
            Query::Legal(who, wanted) => who.of(side) == self.cells.status.turn && self.can_reach(wanted, side),
            Query::Threatens(who, wanted) => {
                let turn = self.cells.status.turn;
                // A threat is what could follow an idle turn, and a side that is in check may not stay idle.
                who.of(side) != turn
                    && !self.in_check(turn)
                    && Scene::new(self.model, &self.after_idle_turn()).can_reach(wanted, side)
            }
            Query::Harmless(who) => self.holds(&self.model.harmless[who.of(side).index()], side, ends),
        }
    }

    /// The squares of a zone.
    pub fn zone(&self, zone: &Zone, side: Side, ends: Ends) -> SquareSet {
        let reads_board = matches!(zone, Zone::Pieces(..) | Zone::Image(..) | Zone::Along(_));
        if !burn(if reads_board { cost::of_board_scan(self.model) } else { cost::STEP }) {
            return SquareSet::EMPTY;
        }
        let inner = |zone| self.zone(zone, side, ends);
        match zone {
            Zone::Fixed(squares) => squares[side.index()],
            Zone::Pieces(whose, kinds) => {
                let owners = Side::BOTH.into_iter().filter(|&owner| whose.is_none_or(|who| who.of(side) == owner));
                let pieces = owners.flat_map(|owner| self.cells.army(owner));
                pieces.filter(|(_, piece)| kinds.contains(piece.kind)).map(|(square, _)| square).collect()
            }
            &Zone::Marked(label, who) => {
                let squares = self.cells.extras.labelled(label);
                match label.sort {
                    // Marks for one ply belong to the side that has just moved.
                    Mark::OnePly if who.of(side) == self.cells.status.mover => squares,
                    Mark::OnePly => SquareSet::EMPTY,
                    Mark::Neutral => squares,
                    Mark::UntilMoved | Mark::Changed => squares & self.cells.side(who.of(side)),
                }
            }
            Zone::Origin => ends.into_iter().map(|(origin, _)| origin).collect(),
            Zone::Target => ends.into_iter().map(|(_, target)| target).collect(),
            // The resolver has replaced each waypoint in the rules that are played.
            Zone::Waypoint(_) => SquareSet::EMPTY,
            Zone::Along(ruler) => ends.map_or(SquareSet::EMPTY, |(origin, target)| ruler.squares(origin, target)),
            Zone::Image(map, zone) => map.apply(side, inner(zone)),
            Zone::Not(zone) => self.model.board.squares & !inner(zone),
            Zone::And(a, b) => inner(a) & inner(b),
            Zone::Or(a, b) => inner(a) | inner(b),
            Zone::Relation(relation) => self.relation(relation, side, ends),
        }
    }

    fn relation(&self, relation: &Relation, side: Side, ends: Ends) -> SquareSet {
        let inner = |zone| self.zone(zone, side, ends);
        match relation {
            Relation::Attacked(who, zone) => {
                inner(zone).filter(|square| !self.attackers(who.of(side), square).is_empty())
            }
            Relation::Attacking(attackers, victims) => {
                inner(attackers) & inner(victims).flat_map(|at| self.attackers_of_piece(at))
            }
            Relation::Pinned(shields, pinners) => {
                let pinners = inner(pinners);
                inner(shields).filter(|shield| !(self.pinners_of(shield) & pinners).is_empty())
            }
            Relation::Seen(direction, watchers) => {
                inner(watchers).flat_map(|from| self.sight(from, &direction[side.index()]))
            }
            Relation::Range(pieces) => inner(pieces).flat_map(|origin| self.range(origin)),
            Relation::Movers(who, rules) => self.movers(who.of(side), rules),
        }
    }

    /// The value of a number, in units of one [`SCALE`]th.
    pub fn number(&self, number: &Number, side: Side, ends: Ends) -> i64 {
        if !burn(cost::STEP) {
            return 0;
        }
        let inner = |number| self.number(number, side, ends);
        match number {
            Number::Fixed(values) => values[side.index()],
            Number::Count(zone) => self.zone(zone, side, ends).len() as i64 * SCALE,
            Number::Measure(measure) => self.measure(measure, side),
            Number::Choice(condition, values) => {
                let [then, otherwise] = &**values;
                inner(if self.holds(condition, side, ends) { then } else { otherwise })
            }
            Number::Sum(a, b) => inner(a).saturating_add(inner(b)),
            Number::Difference(a, b) => inner(a).saturating_sub(inner(b)),
            Number::Product(a, b) => inner(a).saturating_mul(inner(b)) / SCALE,
        }
    }

    fn measure(&self, measure: &Measure, side: Side) -> i64 {
        match measure {
            Measure::MovesMade => i64::from(self.cells.status.made) * SCALE,
            Measure::InHand(who, kinds) => {
                kinds.iter().map(|kind| i64::from(self.cells.in_hand(Piece::new(who.of(side), kind))) * SCALE).sum()
            }
            Measure::Counter(_, Counter::Shared(counter)) => i64::from(self.cells.extras.shared[*counter]) * SCALE,
            Measure::Counter(who, Counter::PerSide(counter)) => {
                i64::from(self.cells.extras.counters[*counter][who.of(side).index()]) * SCALE
            }
        }
    }

    /// Whether the side to move has a move after which a condition holds for `side`.
    fn can_reach(&self, wanted: &Condition, side: Side) -> bool {
        let leads_there = |&mv: &_| Scene::new(self.model, &self.after(mv)).holds(wanted, side, None);
        self.playable(SquareSet::ALL).iter().any(leads_there)
    }
}
