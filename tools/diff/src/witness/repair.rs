//! Changing a position until a condition holds.
//!
//! It goes down the condition, and at each `or` takes a branch at random. At the bottom it makes the smallest change that
//! it can see: it puts a piece on a square, takes one off, or moves a counter by one. So a comparison ends up only just
//! true. A change may spoil what was mended before; the search makes up for that by trying many positions.

use qigen_interpreter::Scene;
use qigen_rules_dsl::ast::Comparison;
use qigen_rules_dsl::model::{
    Condition, Counter, Direction, Extent, KindSet, Measure, Number, Query, Relation, Route, Visitor, Zone,
};
use qigen_runtime::internal::{Label, Mark, SCALE, burn};
use qigen_runtime::{Move, Piece, Rules, Side, Square, SquareSet};
use qigen_sort::Order;

use super::builder::Builder;

/// The most looks at one position, after which it is left as it is.
const MAX_LOOKS: usize = 900;
/// What listing the moves takes, in looks.
const LISTING_LOOKS: usize = 5;
/// The most changes for one comparison, and for leaving a side without a move.
const MAX_NUDGES: usize = 64;
const MAX_BLOCKS: usize = 16;

impl Builder<'_> {
    pub fn repair(&mut self, condition: &Condition, truth: bool) {
        if self.looks > MAX_LOOKS || self.truth(condition) == Some(truth) {
            return;
        }
        let side = self.side;
        match (condition, truth) {
            (Condition::Not(inner), _) => self.repair(inner, !truth),
            // What held before the move is most simply made to hold now.
            (Condition::Was(inner), _) => self.repair(inner, truth),
            (Condition::And(operands), true) | (Condition::Or(operands), false) => {
                operands.iter().for_each(|operand| self.repair(operand, truth));
            }
            (Condition::And(operands), false) | (Condition::Or(operands), true) => {
                // One that is about earlier moves is left to play, and then there is nothing to mend.
                let is_left_to_play = !truth && operands.iter().any(|operand| self.truth(operand).is_none());
                if let Some(operand) = qigen_dice::choose(self.rng, operands).filter(|_| !is_left_to_play) {
                    self.repair(operand, truth);
                }
            }
            (Condition::Any(zone), true) => self.add_to(zone),
            (Condition::Any(zone), false) => {
                self.squares(zone).into_iter().for_each(|square| self.set_member(zone, square, false))
            }
            (Condition::Compare(a, comparison, b), _) => {
                self.compare(a, if truth { *comparison } else { comparison.opposite() }, b)
            }
            (Condition::ToMove(who), _) if self.ends.is_none() => {
                self.diagram.turn = if truth { who.of(side) } else { !who.of(side) }
            }
            (Condition::Query(query), _) => self.repair_query(query, truth),
            (
                Condition::Always(_)
                | Condition::Captured
                | Condition::Played(_)
                | Condition::ToMove(_)
                | Condition::Moved(_),
                _,
            ) => {}
        }
    }

    /// Changes the position so that a query may have this truth. To do nothing is safe, and only makes a witness rarer.
    fn repair_query(&mut self, query: &Query, truth: bool) {
        let side = self.side;
        match (query, truth) {
            (Query::Sees(watchers, seen, direction), true) => self.open_sight(watchers, seen, &direction[side.index()]),
            (Query::Sees(watchers, seen, _), false) => {
                let zone = if self.chance(2) { watchers } else { seen };
                self.squares(zone).into_iter().for_each(|square| self.clear(square));
            }
            (Query::InCheck(who), _) => {
                self.royals(who.of(side)).into_iter().for_each(|royal| self.set_attacked(!who.of(side), royal, truth));
                self.diagram.turn = if truth { who.of(side) } else { self.diagram.turn };
            }
            (Query::NoMoves(who), true) => self.immobilise(who.of(side)),
            (Query::Legal(_, wanted) | Query::Threatens(_, wanted), true) => self.repair(wanted, true),
            (Query::Harmless(who), _) => self.repair(&self.model.harmless[who.of(side).index()], truth),
            (Query::NoMoves(_) | Query::Legal(..) | Query::Threatens(..), false) => {}
        }
    }

    /// Makes a condition the opposite of what it is.
    pub fn flip(&mut self, condition: &Condition) {
        if let Some(truth) = self.truth(condition) {
            self.repair(condition, !truth);
        }
    }

    /// It is not known if it depends on moves that have yet to be played.
    fn truth(&mut self, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::Not(inner) => self.truth(inner).map(|truth| !truth),
            Condition::Was(inner) => self.truth(inner),
            Condition::And(operands) | Condition::Or(operands) => {
                let decisive = matches!(condition, Condition::Or(_));
                let truths: Vec<Option<bool>> = operands.iter().map(|operand| self.truth(operand)).collect();
                if truths.contains(&Some(decisive)) {
                    Some(decisive)
                } else {
                    Some(!decisive).filter(|_| !truths.contains(&None))
                }
            }
            // The game's own back end answers these two far faster than the interpreter.
            Condition::Query(Query::NoMoves(who)) => {
                Some(who.of(self.side) == self.diagram.turn && self.moves_of(self.diagram.turn).is_empty())
            }
            Condition::Query(Query::InCheck(who)) => {
                self.looks += 1;
                Some(self.variant.in_check(&self.variant.arrange(&self.diagram), who.of(self.side)))
            }
            Condition::Always(_)
            | Condition::Any(_)
            | Condition::Compare(..)
            | Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Query(_) => {
                if is_about_moves(condition) {
                    return None;
                }
                let (side, ends) = (self.side, self.ends);
                Some(self.look(|scene| scene.holds(condition, side, ends)))
            }
        }
    }

    fn look<T>(&mut self, ask: impl FnOnce(&Scene) -> T) -> T {
        self.looks += 1;
        ask(&self.game.scene(&self.game.arrange(&self.diagram)))
    }

    fn squares(&mut self, zone: &Zone) -> SquareSet {
        let (side, ends) = (self.side, self.ends);
        self.look(|scene| scene.zone(zone, side, ends))
    }

    /// The squares that could be in a zone, with the pieces where play could put them if `is_likely`.
    fn room(&self, zone: &Zone, is_likely: bool) -> SquareSet {
        let (board, side) = (self.model.board.squares, self.side);
        if !burn(if matches!(zone, Zone::Image(..)) { board.len() as u64 } else { 2 }) {
            return SquareSet::EMPTY;
        }
        match zone {
            Zone::Fixed(squares) => squares[side.index()],
            Zone::Origin => self.ends.into_iter().map(|(origin, _)| origin).collect(),
            Zone::Target | Zone::Waypoint(_) => self.ends.into_iter().map(|(_, target)| target).collect(),
            Zone::Pieces(Some(who), kinds) if is_likely => self.likely_squares(who.of(side), *kinds),
            Zone::Along(ruler) => self.ends.map_or(SquareSet::EMPTY, |(origin, target)| ruler.squares(origin, target)),
            Zone::Pieces(..) | Zone::Marked(..) => board,
            Zone::Image(map, inner) => map.apply(side, self.room(inner, is_likely)),
            Zone::Not(inner) => self
                .ends
                .and_then(|(origin, target)| inner.given(board, side, origin, Some(target)))
                .map_or(board, |sure| board & !sure),
            Zone::And(a, b) => self.room(a, is_likely) & self.room(b, is_likely),
            Zone::Or(a, b) => self.room(a, is_likely) | self.room(b, is_likely),
            Zone::Relation(relation) => match relation.extent() {
                Extent::Operand(operand) => self.room(operand, is_likely),
                Extent::PiecesOf(_) | Extent::Board => board,
            },
        }
    }

    /// One of some squares that could be in a zone, and best an empty one.
    fn pick_for(&mut self, zone: &Zone, among: SquareSet) -> Option<Square> {
        let (likely, empty) = (self.room(zone, true) & among, self.empty_squares());
        let choices = [likely & empty, likely & !self.locked, likely, self.room(zone, false) & among];
        self.pick(choices.into_iter().find(|squares| !squares.is_empty())?)
    }

    fn add_to(&mut self, zone: &Zone) {
        let others = !self.squares(zone);
        if let Some(square) = self.pick_for(zone, others) {
            self.set_member(zone, square, true);
        }
    }

    /// Brings a square into a zone, or takes it out.
    fn set_member(&mut self, zone: &Zone, square: Square, is_in: bool) {
        if self.looks > MAX_LOOKS || self.squares(zone).contains(square) == is_in {
            return;
        }
        let (side, single) = (self.side, SquareSet::single(square));
        match (zone, is_in) {
            (Zone::Fixed(_) | Zone::Origin | Zone::Target | Zone::Along(_) | Zone::Waypoint(_), _) => {}
            (Zone::Pieces(whose, kinds), true) => {
                let owner = whose.map_or_else(|| self.any_side(), |who| who.of(side));
                self.put_one_of(owner, *kinds, square);
            }
            // Only a zone of royal pieces can mean that there is none.
            (Zone::Pieces(_, kinds), false) if kinds.without(self.model.royal_kinds()).is_empty() && self.chance(2) => {
                self.take_off(square);
            }
            (Zone::Pieces(..) | Zone::Marked(Label { sort: Mark::Neutral, .. }, _), false) => self.clear(square),
            (Zone::Marked(mark, _), false) => *self.diagram.extras.labelled_mut(*mark) &= !single,
            (Zone::Marked(Label { sort: Mark::Neutral, .. }, _), true) if self.locked.contains(square) => {}
            // In a game that keeps no victims, no piece counts as changed.
            (Zone::Marked(Label::CHANGED, _), true) if !self.model.marks.contains(&Mark::Changed) => {}
            (Zone::Marked(mark, who), true) => {
                match mark.sort {
                    Mark::Neutral => {
                        self.clear(square);
                        let tag = mark.tag.or(self.model.neutrals.first().and_then(|neutral| neutral.tag));
                        self.diagram.extras.add_neutral(tag, square);
                    }
                    Mark::OnePly => {}
                    Mark::UntilMoved | Mark::Changed => {
                        self.set_member(&Zone::Pieces(Some(*who), self.model.all_kinds()), square, true)
                    }
                }
                *self.diagram.extras.labelled_mut(*mark) |= single;
            }
            (Zone::Image(map, inner), _) => {
                let sources =
                    self.model.board.squares.filter(|from| map.images[side.index()][from.index()].contains(square));
                let chosen = if is_in {
                    SquareSet::from_iter(self.pick_for(inner, sources))
                } else {
                    sources & self.squares(inner)
                };
                chosen.into_iter().for_each(|source| self.set_member(inner, source, is_in));
            }
            (Zone::Not(inner), _) => self.set_member(inner, square, !is_in),
            (Zone::And(a, b), true) | (Zone::Or(a, b), false) => {
                let mut parts = [a, b];
                qigen_dice::shuffle(self.rng, &mut parts);
                parts.into_iter().chain(parts).for_each(|part| self.set_member(part, square, is_in));
            }
            (Zone::And(a, b), false) | (Zone::Or(a, b), true) => {
                let mut parts = [a, b];
                qigen_dice::shuffle(self.rng, &mut parts);
                for part in parts {
                    if self.squares(zone).contains(square) != is_in
                        && (!is_in || self.room(part, false).contains(square))
                    {
                        self.set_member(part, square, is_in);
                    }
                }
            }
            (Zone::Relation(relation), _) => self.set_related(relation, square, is_in),
        }
    }

    /// Brings a square into a relation, or takes it out. To do nothing is safe, and only makes a witness rarer.
    fn set_related(&mut self, relation: &Relation, square: Square, is_in: bool) {
        let side = self.side;
        match (relation, is_in) {
            (Relation::Attacked(who, inner), _) => {
                self.set_member(inner, square, true);
                self.set_attacked(who.of(side), square, is_in);
            }
            (Relation::Attacking(..) | Relation::Pinned(..), false) => self.clear(square),
            (Relation::Attacking(attackers, victims), true) => {
                self.set_member(attackers, square, true);
                self.add_victim(square, victims);
            }
            (Relation::Pinned(shields, pinners), true) => {
                self.set_member(shields, square, true);
                self.add_pin(square, pinners);
            }
            (Relation::Seen(_, watchers) | Relation::Range(watchers), false) => {
                self.squares(watchers).into_iter().for_each(|watcher| self.clear(watcher));
            }
            (Relation::Seen(direction, watchers), true) => {
                self.open_sight(watchers, &Zone::Fixed([SquareSet::single(square); 2]), &direction[side.index()]);
            }
            (Relation::Range(pieces), true) => self.bring_in_range(pieces, square),
            (Relation::Movers(..), false) => self.clear(square),
            (Relation::Movers(who, rules), true) => {
                let kinds = rules.iter().map(|&rule| self.model.written[rule].kind).collect();
                self.put_one_of(who.of(side), kinds, square);
            }
        }
    }

    /// A wanted route by which one of some kinds captures, with that kind. Its way has been opened.
    fn open_capture(
        &mut self,
        side: Side,
        kinds: KindSet,
        is_wanted: impl Fn(&Route) -> bool,
    ) -> Option<(Piece, Route)> {
        let model = self.model;
        let mut rules: Vec<_> = model
            .strands
            .iter()
            .filter(|rule| kinds.contains(rule.kind) && !rule.takes(model.all_kinds()).is_empty())
            .collect();
        qigen_dice::shuffle(self.rng, &mut rules);
        self.looks += 2;
        let (rule, route) = rules.into_iter().find_map(|rule| Some((rule, self.route(rule, side, &is_wanted)?)))?;
        self.open_way(&route);
        Some((Piece::new(side, rule.kind), route))
    }

    fn set_attacked(&mut self, by: Side, square: Square, is_attacked: bool) {
        let attackers = self.variant.attackers(&self.variant.arrange(&self.diagram), by, square);
        if !is_attacked {
            return attackers.into_iter().for_each(|attacker| self.clear(attacker));
        }
        let (empty, all) = (self.empty_squares(), self.model.all_kinds());
        let kinds = Some(all.without(self.model.royal_kinds())).filter(|kinds| !kinds.is_empty()).unwrap_or(all);
        let is_wanted =
            |route: &Route| route.target == square && empty.contains(route.origin) && (route.clear & !empty).is_empty();
        if attackers.is_empty()
            && let Some((piece, route)) = self.open_capture(by, kinds, is_wanted)
        {
            self.put(piece, route.origin);
        }
    }

    /// Puts one of a zone's pieces where it could capture on a square.
    fn bring_in_range(&mut self, pieces: &Zone, square: Square) {
        let (whose, kinds) =
            if let Zone::Pieces(whose, kinds) = *pieces { (whose, kinds) } else { (None, self.model.all_kinds()) };
        let reader = self.side;
        let owner = whose.map_or_else(|| self.any_side(), |who| who.of(reader));
        let room = self.room(pieces, false) & self.empty_squares();
        let is_wanted = |route: &Route| route.target == square && room.contains(route.origin);
        if let Some((piece, route)) = self.open_capture(owner, kinds, is_wanted) {
            self.put(piece, route.origin);
        }
    }

    fn add_victim(&mut self, attacker: Square, victims: &Zone) {
        let Some(piece) = self.diagram.cells[attacker.index()] else { return };
        let room = self.room(victims, true) & !self.locked;
        let is_wanted = |route: &Route| route.origin == attacker && room.contains(route.target);
        if let Some((_, route)) = self.open_capture(piece.side, KindSet::single(piece.kind), is_wanted) {
            self.set_member(victims, route.target, true);
        }
    }

    fn add_pin(&mut self, shield: Square, pinners: &Zone) {
        let Some(piece) = self.diagram.cells[shield.index()] else { return };
        let (royals, all) = (self.model.royal_kinds(), self.model.all_kinds());
        let (thrones, kinds) =
            (self.likely_squares(piece.side, royals), if let Zone::Pieces(_, kinds) = pinners { *kinds } else { all });
        if let Some((pinner, route)) = self
            .open_capture(!piece.side, kinds, |route| route.clear.contains(shield) && thrones.contains(route.target))
        {
            self.put(piece, shield);
            self.put(pinner, route.origin);
            self.put_one_of(piece.side, royals, route.target);
        }
    }

    fn open_sight(&mut self, watchers: &Zone, seen: &Zone, direction: &Direction) {
        let present = self.squares(watchers);
        let Some(from) = self.pick(present).or_else(|| self.pick_for(watchers, SquareSet::ALL)) else { return };
        self.set_member(watchers, from, true);
        let board = self.model.board;
        let straight = direction.vectors.iter().map(|&vector| board.ray(from, vector).collect());
        let along =
            direction.tracks.iter().map(|track| track.iter().copied().skip_while(|&at| at != from).skip(1).collect());
        let rays: Vec<Vec<Square>> = straight.chain(along).collect();
        let Some(to) = self.pick_for(seen, rays.iter().flatten().copied().collect()) else { return };
        let ray = rays.iter().find(|ray| ray.contains(&to));
        ray.into_iter().flatten().take_while(|&&at| at != to).for_each(|&between| self.clear(between));
        self.set_member(seen, to, true);
    }

    /// Takes a side's moves away one by one: a common piece goes, and a royal one's square is attacked.
    fn immobilise(&mut self, side: Side) {
        if self.ends.is_none() {
            self.diagram.turn = side;
        }
        for _ in 0..MAX_BLOCKS {
            let moves = self.moves_of(side);
            let Some(&mv) = qigen_dice::choose(self.rng, &moves).filter(|_| self.looks <= MAX_LOOKS) else { return };
            match (self.game.description().drops(mv), self.royals(side).contains(mv.origin())) {
                (Some(kind), _) => self.add_to_hand(Piece::new(side, kind), i8::MIN),
                (None, true) => {
                    self.locked |= SquareSet::single(mv.origin());
                    self.set_attacked(!side, mv.target(), true);
                }
                (None, false) => self.clear(mv.origin()),
            }
        }
    }

    /// Sorted, since each back end lists them in an order of its own.
    fn moves_of(&mut self, side: Side) -> Vec<Move> {
        let mut moves = Vec::new();
        let turn = std::mem::replace(&mut self.diagram.turn, side);
        self.variant.list(&self.variant.arrange(&self.diagram), &SquareSet::ALL, &mut moves);
        self.diagram.turn = turn;
        self.looks += LISTING_LOOKS;
        moves.order();
        moves
    }

    fn compare(&mut self, a: &Number, comparison: Comparison, b: &Number) {
        let (side, ends) = (self.side, self.ends);
        for _ in 0..MAX_NUDGES {
            let (ours, theirs) = self.look(|scene| (scene.number(a, side, ends), scene.number(b, side, ends)));
            if comparison.holds(ours, theirs) || self.looks > MAX_LOOKS {
                return;
            }
            let gap = (theirs.saturating_sub(ours) / SCALE).clamp(i16::MIN.into(), i16::MAX.into()) as i32;
            let change = match comparison {
                Comparison::Less | Comparison::AtMost => gap.min(-1),
                Comparison::Greater | Comparison::AtLeast => gap.max(1),
                Comparison::Equal => {
                    if gap == 0 {
                        return;
                    } else {
                        gap
                    }
                }
                Comparison::Unequal => {
                    if self.chance(2) {
                        1
                    } else {
                        -1
                    }
                }
            };
            self.nudge_either([(a, change), (b, -change)]);
        }
    }

    /// Nudges one of two numbers, unless it is a constant.
    fn nudge_either(&mut self, mut numbers: [(&Number, i32); 2]) {
        qigen_dice::shuffle(self.rng, &mut numbers);
        if let Some((number, change)) = numbers.into_iter().find(|(number, _)| !matches!(number, Number::Fixed(_))) {
            self.nudge(number, change);
        }
    }

    /// Changes a counter by so much, and any other number a little that way.
    fn nudge(&mut self, number: &Number, change: i32) {
        match number {
            Number::Fixed(_) => {}
            Number::Measure(measure) => self.nudge_measure(measure, change),
            Number::Count(zone) if change > 0 => self.add_to(zone),
            Number::Count(zone) => {
                let members = self.squares(zone);
                self.pick(members).into_iter().for_each(|square| self.set_member(zone, square, false));
            }
            Number::Choice(condition, _) if self.chance(2) => self.flip(condition),
            Number::Choice(_, values) => self.nudge_either([(&values[0], change), (&values[1], change)]),
            Number::Sum(a, b) => self.nudge_either([(a, change), (b, change)]),
            Number::Difference(a, b) => self.nudge_either([(a, change), (b, -change)]),
            Number::Product(a, b) => self.nudge_either([(a, change.signum()), (b, change.signum())]),
        }
    }

    fn nudge_measure(&mut self, measure: &Measure, change: i32) {
        let (side, extras) = (self.side, &mut self.diagram.extras);
        let shifted = |value: u16| (i32::from(value) + change).clamp(0, u16::MAX.into()) as u16;
        match measure {
            Measure::MovesMade => self.diagram.made = shifted(self.diagram.made.into()).min((u8::MAX - 1).into()) as u8,
            Measure::Counter(_, Counter::Shared(index)) => extras.shared[*index] = shifted(extras.shared[*index]),
            Measure::Counter(who, Counter::PerSide(index)) => {
                let value = &mut extras.counters[*index][who.of(side).index()];
                *value = shifted(*value);
            }
            Measure::InHand(who, kinds) => {
                let held: KindSet = self
                    .diagram
                    .in_hand()
                    .filter(|(piece, _)| piece.side == who.of(side))
                    .map(|(piece, _)| piece.kind)
                    .collect();
                if let Some(kind) = self.kind_among(if change > 0 { *kinds } else { *kinds & held }) {
                    self.add_to_hand(Piece::new(who.of(side), kind), change.signum() as i8);
                }
            }
        }
    }
}

/// Whether some part of a condition asks about an earlier move, or tries a later one.
fn is_about_moves(condition: &Condition) -> bool {
    struct Finder(bool);
    impl Visitor for Finder {
        fn condition(&mut self, condition: &Condition) {
            self.0 |= matches!(condition, Condition::Played(_) | Condition::Captured | Condition::Was(_));
            // Whether there is a move at all can be told now, but not what holds after one.
            if let Condition::Query(query) = condition {
                self.0 |= query.looks_ahead() && !matches!(query, Query::NoMoves(_));
            }
        }
    }
    let mut finder = Finder(false);
    condition.visit(&mut finder);
    finder.0
}
