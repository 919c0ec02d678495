//! Changing a position until a condition holds, or until it fails.
//!
//! Repair goes down the condition, and where one operand is enough it takes one at random. At the bottom it makes the
//! smallest change that it can see: it puts a piece on a square, takes one off, or moves a counter. So a comparison
//! ends up only just true. For `count(pawn on rank 5) >= 2 and not in check`, it adds pawns to the fifth rank one by
//! one until there are two, and then takes off whatever gives check.
//!
//! A change may spoil what was mended before, and nothing goes back to see; the search makes up for that by trying many
//! positions. So to do nothing is always safe, and only makes a witness rarer.
//!
//! This module repairs the connectives of conditions, [`zones`] those of zones, and [`numbers`] comparisons. Each
//! query, relation and measure of the language has its arm in [`primitives`].

mod numbers;
mod primitives;
mod zones;

use qigen_interpreter::Scene;
use qigen_rules_dsl::model::{Condition, Query, Visitor, Zone};
use qigen_runtime::{Move, Rules, Side, SquareSet};
use qigen_sort::Order;

use super::builder::Builder;

/// The most evaluations for one position, after which it is left as it is.
const MAX_EVALUATIONS: usize = 900;
/// To list a side's moves takes as long as so many evaluations.
const LISTING_EVALUATIONS: usize = 5;

impl Builder<'_> {
    /// Tries to give a condition this truth.
    pub fn repair(&mut self, condition: &Condition, truth: bool) {
        if self.is_exhausted() || self.truth(condition) == Some(truth) {
            return;
        }
        match (condition, truth) {
            (Condition::Not(inner), _) => self.repair(inner, !truth),
            // What held before the move is most simply made to hold now.
            (Condition::Was(inner), _) => self.repair(inner, truth),
            (Condition::And(operands), true) | (Condition::Or(operands), false) => {
                for operand in operands {
                    self.repair(operand, truth);
                }
            }
            (Condition::And(operands), false) | (Condition::Or(operands), true) => {
                // An `and` with an operand about moves may well fail in play, and then there is nothing to mend.
                let is_left_to_play = !truth && operands.iter().any(|operand| self.truth(operand).is_none());
                if let Some(operand) = qigen_dice::choose(self.rng, operands)
                    && !is_left_to_play
                {
                    self.repair(operand, truth);
                }
            }
            (Condition::Any(zone), true) => self.add_member(zone),
            (Condition::Any(zone), false) => {
                for square in self.squares(zone) {
                    self.set_member(zone, square, false);
                }
            }
            (Condition::Compare(a, comparison, b), true) => self.repair_comparison(a, *comparison, b),
            (Condition::Compare(a, comparison, b), false) => self.repair_comparison(a, comparison.opposite(), b),
            // Once a move has been set up, the turn must stay with it.
            (Condition::ToMove(_), _) if self.ends.is_some() => {}
            (Condition::ToMove(who), true) => self.diagram.turn = who.of(self.side),
            (Condition::ToMove(who), false) => self.diagram.turn = !who.of(self.side),
            (Condition::Query(query), _) => self.repair_query(query, truth),
            (Condition::Always(_) | Condition::Captured | Condition::Played(_) | Condition::Moved(_), _) => {}
        }
    }

    /// Tries to make a condition the opposite of what it is.
    pub fn flip(&mut self, condition: &Condition) {
        if let Some(truth) = self.truth(condition) {
            self.repair(condition, !truth);
        }
    }

    /// Whether this position has had all the evaluations that it may.
    fn is_exhausted(&self) -> bool {
        self.evaluations > MAX_EVALUATIONS
    }

    /// Whether a condition holds now. `None` means that this depends on moves that have yet to be played.
    fn truth(&mut self, condition: &Condition) -> Option<bool> {
        let side = self.side;
        let ends = self.ends;
        match condition {
            Condition::Not(inner) => self.truth(inner).map(|truth| !truth),
            Condition::Was(inner) => self.truth(inner),
            Condition::And(operands) | Condition::Or(operands) => {
                // One operand with this truth decides the whole, even if others are not known.
                let decisive = matches!(condition, Condition::Or(_));
                let truths: Vec<Option<bool>> = operands.iter().map(|operand| self.truth(operand)).collect();
                if truths.contains(&Some(decisive)) {
                    Some(decisive)
                } else if truths.contains(&None) {
                    None
                } else {
                    Some(!decisive)
                }
            }
            // The game's own back end answers these two far faster than the interpreter.
            Condition::Query(Query::NoMoves(who)) => {
                Some(who.of(side) == self.diagram.turn && self.moves_of(self.diagram.turn).is_empty())
            }
            Condition::Query(Query::InCheck(who)) => {
                self.evaluations += 1;
                Some(self.variant.in_check(&self.variant.arrange(&self.diagram), who.of(side)))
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
                Some(self.evaluate(|scene| scene.holds(condition, side, ends)))
            }
        }
    }

    /// Asks the interpreter something about the position as it is now, and counts that.
    fn evaluate<T>(&mut self, ask: impl FnOnce(&Scene) -> T) -> T {
        self.evaluations += 1;
        ask(&self.interpreter.scene(&self.interpreter.arrange(&self.diagram)))
    }

    /// The squares that are in a zone now.
    fn squares(&mut self, zone: &Zone) -> SquareSet {
        let side = self.side;
        let ends = self.ends;
        self.evaluate(|scene| scene.zone(zone, side, ends))
    }

    /// The moves that a side would have if it were to move. They are sorted, since each back end has an order of its
    /// own.
    fn moves_of(&mut self, side: Side) -> Vec<Move> {
        let mut moves = Vec::new();
        let turn = std::mem::replace(&mut self.diagram.turn, side);
        self.variant.list(&self.variant.arrange(&self.diagram), &SquareSet::ALL, &mut moves);
        self.diagram.turn = turn;
        self.evaluations += LISTING_EVALUATIONS;
        moves.order();
        moves
    }
}

/// Whether some part of a condition asks about an earlier move, or tries a later one.
fn is_about_moves(condition: &Condition) -> bool {
    struct Finder {
        has_found: bool,
    }
    impl Visitor for Finder {
        fn condition(&mut self, condition: &Condition) {
            self.has_found |= matches!(condition, Condition::Played(_) | Condition::Captured | Condition::Was(_));
            // Whether there is a move at all can be told now, but not what holds after one.
            if let Condition::Query(query) = condition {
                self.has_found |= query.looks_ahead() && !matches!(query, Query::NoMoves(_));
            }
        }
    }
    let mut finder = Finder { has_found: false };
    condition.visit(&mut finder);
    finder.has_found
}
