//! The repair of each query, relation and measure of the language.
//!
//! A new one needs an arm here, and nothing else in this crate. An empty arm is safe, and only makes a witness rarer.

use qigen_rules_dsl::model::{Counter, Direction, KindSet, Measure, Query, Relation, Route, Rule, Zone};
use qigen_runtime::{Piece, Rules, Side, Square, SquareSet};

use super::zones::Placement;
use crate::witness::builder::Builder;

/// The most moves that are taken away, one at a time, in order to leave a side with none.
const MAX_REMOVED_MOVES: usize = 16;
/// To list the rules that capture takes as long as so many evaluations.
const CAPTURE_EVALUATIONS: usize = 2;
/// The most moves that a turn is said to have had so far. The count is a byte, and one more move must fit.
const MAX_MOVES_MADE: u16 = u8::MAX as u16 - 1;

impl Builder<'_> {
    /// Tries to give a query this truth.
    pub(super) fn repair_query(&mut self, query: &Query, truth: bool) {
        let side = self.side;
        match (query, truth) {
            (Query::Sees(watchers, seen, direction), true) => self.open_sight(watchers, seen, &direction[side.index()]),
            (Query::Sees(watchers, seen, _), false) => {
                let zone = if self.one_in(2) { watchers } else { seen };
                self.clear_zone(zone);
            }
            (Query::InCheck(who), _) => {
                let defender = who.of(side);
                for royal in self.royals(defender) {
                    self.set_attacked(!defender, royal, truth);
                }
                // Only the side to move can be in check.
                if truth {
                    self.diagram.turn = defender;
                }
            }
            (Query::NoMoves(who), true) => self.immobilise(who.of(side)),
            // What should hold after some move is most simply made to hold now.
            (Query::Legal(_, wanted) | Query::Threatens(_, wanted), true) => self.repair(wanted, true),
            (Query::Harmless(who), _) => self.repair(&self.model.harmless[who.of(side).index()], truth),
            (Query::NoMoves(_) | Query::Legal(..) | Query::Threatens(..), false) => {}
        }
    }

    /// Tries to bring a square into a relation, or to take it out.
    pub(super) fn set_related(&mut self, relation: &Relation, square: Square, is_in: bool) {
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
            (Relation::Pinned(blockers, pinners), true) => {
                self.set_member(blockers, square, true);
                self.add_pin(square, pinners);
            }
            (Relation::Seen(_, pieces) | Relation::Range(pieces), false) => self.clear_zone(pieces),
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

    /// Changes a counter by so much, or a hand by one piece that way.
    pub(super) fn adjust_measure(&mut self, measure: &Measure, change: i32) {
        let side = self.side;
        let extras = &mut self.diagram.extras;
        let shifted = |value: u16| (i32::from(value) + change).clamp(0, u16::MAX.into()) as u16;
        match measure {
            Measure::MovesMade => self.diagram.made = shifted(self.diagram.made.into()).min(MAX_MOVES_MADE) as u8,
            Measure::Counter(_, Counter::Shared(index)) => extras.shared[*index] = shifted(extras.shared[*index]),
            Measure::Counter(who, Counter::PerSide(index)) => {
                let value = &mut extras.counters[*index][who.of(side).index()];
                *value = shifted(*value);
            }
            Measure::InHand(who, kinds) => {
                let owner = who.of(side);
                let pieces = self.diagram.in_hand().map(|(piece, _)| piece);
                let held: KindSet = pieces.filter(|piece| piece.side == owner).map(|piece| piece.kind).collect();
                if let Some(kind) = self.kind_among(if change > 0 { *kinds } else { *kinds & held }) {
                    self.add_to_hand(Piece::new(owner, kind), change.signum() as i8);
                }
            }
        }
    }

    /// Empties each square of a zone.
    fn clear_zone(&mut self, zone: &Zone) {
        for square in self.squares(zone) {
            self.clear(square);
        }
    }

    /// Finds a wanted route by which a piece of one of some kinds captures, and opens its way.
    ///
    /// Returns that piece, which is not yet on the board, with the route. `None` means that there is no such route.
    fn open_capture(
        &mut self,
        side: Side,
        kinds: KindSet,
        is_wanted: impl Fn(&Route) -> bool,
    ) -> Option<(Piece, Route)> {
        let model = self.model;
        let captures = |rule: &&Rule| kinds.contains(rule.kind) && !rule.takes(model.all_kinds()).is_empty();
        let mut rules: Vec<&Rule> = model.strands.iter().filter(captures).collect();
        qigen_dice::shuffle(self.rng, &mut rules);
        self.evaluations += CAPTURE_EVALUATIONS;
        let (rule, route) =
            rules.into_iter().find_map(|rule| Some((rule, self.pick_route(rule, side, &is_wanted)?)))?;
        self.open_way(&route);
        Some((Piece::new(side, rule.kind), route))
    }

    /// Takes off all of a side's attackers of a square, or else adds one if it has none.
    fn set_attacked(&mut self, by: Side, square: Square, is_attacked: bool) {
        let attackers = self.variant.attackers(&self.variant.arrange(&self.diagram), by, square);
        if !is_attacked {
            for attacker in attackers {
                self.clear(attacker);
            }
        } else if attackers.is_empty() {
            self.add_attacker(by, square);
        }
    }

    /// Adds a piece that attacks a square by a way that is empty already. It is royal only if all the kinds are.
    fn add_attacker(&mut self, by: Side, square: Square) {
        let empty = self.empty_squares();
        let all = self.model.all_kinds();
        let commoners = all.without(self.model.royal_kinds());
        let kinds = if commoners.is_empty() { all } else { commoners };
        let is_wanted =
            |route: &Route| route.target == square && empty.contains(route.origin) && (route.clear & !empty).is_empty();
        if let Some((piece, route)) = self.open_capture(by, kinds, is_wanted) {
            self.put(piece, route.origin);
        }
    }

    /// Puts one of a zone's pieces where it could capture on a square.
    fn bring_in_range(&mut self, pieces: &Zone, square: Square) {
        let (whose, kinds) =
            if let Zone::Pieces(whose, kinds) = *pieces { (whose, kinds) } else { (None, self.model.all_kinds()) };
        let owner = match whose {
            Some(who) => who.of(self.side),
            None => self.any_side(),
        };
        let room = self.room(pieces, Placement::Anywhere) & self.empty_squares();
        let is_wanted = |route: &Route| route.target == square && room.contains(route.origin);
        if let Some((piece, route)) = self.open_capture(owner, kinds, is_wanted) {
            self.put(piece, route.origin);
        }
    }

    /// Gives the piece on a square one of `victims` to attack.
    fn add_victim(&mut self, attacker: Square, victims: &Zone) {
        let Some(piece) = self.diagram.cells[attacker.index()] else { return };
        let room = self.room(victims, Placement::Likely) & !self.locked;
        let is_wanted = |route: &Route| route.origin == attacker && room.contains(route.target);
        if let Some((_, route)) = self.open_capture(piece.side, KindSet::single(piece.kind), is_wanted) {
            self.set_member(victims, route.target, true);
        }
    }

    /// Pins the piece on a square, with one of `pinners` on one side of it and a royal piece on the other.
    fn add_pin(&mut self, blocker: Square, pinners: &Zone) {
        let Some(piece) = self.diagram.cells[blocker.index()] else { return };
        let royals = self.model.royal_kinds();
        let royal_squares = self.likely_squares(piece.side, royals);
        let kinds = if let Zone::Pieces(_, kinds) = pinners { *kinds } else { self.model.all_kinds() };
        let is_wanted = |route: &Route| route.clear.contains(blocker) && royal_squares.contains(route.target);
        if let Some((pinner, route)) = self.open_capture(!piece.side, kinds, is_wanted) {
            // To open the way has taken the blocker off.
            self.put(piece, blocker);
            self.put(pinner, route.origin);
            self.put_one_of(piece.side, royals, route.target);
        }
    }

    /// Brings one of `watchers` and one of `seen` onto a line in a direction, with nothing between them.
    fn open_sight(&mut self, watchers: &Zone, seen: &Zone, direction: &Direction) {
        let present = self.squares(watchers);
        let Some(from) = self.pick(present).or_else(|| self.pick_for(watchers, SquareSet::ALL)) else { return };
        self.set_member(watchers, from, true);
        let board = self.model.board;
        let straight = direction.vectors.iter().map(|&vector| board.ray(from, vector).collect());
        let along_tracks =
            direction.tracks.iter().map(|track| track.iter().copied().skip_while(|&at| at != from).skip(1).collect());
        let rays: Vec<Vec<Square>> = straight.chain(along_tracks).collect();
        let Some(to) = self.pick_for(seen, rays.iter().flatten().copied().collect()) else { return };
        if let Some(ray) = rays.iter().find(|ray| ray.contains(&to)) {
            for &between in ray.iter().take_while(|&&at| at != to) {
                self.clear(between);
            }
        }
        self.set_member(seen, to, true);
    }

    /// Takes a side's moves away one by one: a hand is emptied, a common piece goes, and a royal one's target is
    /// attacked.
    fn immobilise(&mut self, side: Side) {
        if self.ends.is_none() {
            self.diagram.turn = side;
        }
        for _ in 0..MAX_REMOVED_MOVES {
            let moves = self.moves_of(side);
            let Some(&mv) = qigen_dice::choose(self.rng, &moves) else { return };
            if self.is_exhausted() {
                return;
            }
            if let Some(kind) = self.interpreter.description().drops(mv) {
                self.add_to_hand(Piece::new(side, kind), i8::MIN);
            } else if self.royals(side).contains(mv.origin()) {
                // The royal piece is locked, so that no later repair moves it to where it has other targets.
                self.locked |= SquareSet::single(mv.origin());
                self.set_attacked(!side, mv.target(), true);
            } else {
                self.clear(mv.origin());
            }
        }
    }
}
