//! Lowers second actions, compulsions and endings.

use qigen_rules_dsl::model::{self, Condition, Ending, Fact, KindSet, Query};
use qigen_runtime::internal::{Source, Who};
use qigen_runtime::{Side, SquareSet};
use qigen_sort::Order;

use super::Planner;
use super::expr::alone_or;
use super::legality::Analysis;
use crate::{ActionId, Addition, Comparison, Compulsion, Number, SecondAction, Set, Test, Turn};

impl Planner<'_> {
    pub(super) fn turn(&mut self) -> Turn {
        Turn {
            second_action_gate: (!self.model.second_pieces.is_empty()).then(|| self.second_action_gate()),
            compulsions: self.compulsions(),
            remote_captures: self.remote_captures(),
            ended: self.end_test(),
        }
    }

    /// Lowers the second action that follows `action`.
    pub(super) fn second_action(
        &mut self,
        analysis: &Analysis,
        action: &model::Action,
        second_action: &model::SecondAction,
    ) -> SecondAction {
        let plays_first = action.consequences.rearranges() || action.consequences.partner_move.is_some();
        // Unless the first action is played, the hand is read before it, and still has the piece that it drops.
        let still_holds_drop = !plays_first && action.drops && !action.consequences.is_supplied;
        let mut additions = Vec::new();
        for (index, second_piece) in self.model.second_pieces_of(second_action) {
            let held_kind = if second_piece.source == Source::Hand { second_piece.kind } else { None };
            let needed = if still_holds_drop && held_kind == Some(action.kind) { 2 } else { 1 };
            let from_hand = held_kind.map(|kind| (kind, needed));
            let is_tried = analysis.tries_second_action(second_piece);
            additions.push(Addition { second_piece: index, from_hand, is_tried });
        }
        SecondAction {
            squares: self.set(&second_action.zone),
            plays_first,
            additions,
            is_optional: second_action.is_optional,
        }
    }

    /// A test without which no move has a second action. If all of those are optional and come from the hand, the side
    /// must hold one of their pieces.
    fn second_action_gate(&self) -> Test {
        let model = self.model;
        let mut second_actions = model.actions.iter().flat_map(|action| &action.consequences.second_action);
        let are_optional = second_actions.all(|second_action| second_action.is_optional);
        let are_from_hand = model.second_pieces.iter().all(|second_piece| second_piece.source == Source::Hand);
        if !are_optional || !are_from_hand {
            return Test::Always(true);
        }
        let kinds: KindSet = model.second_pieces.iter().filter_map(|second_piece| second_piece.kind).collect();
        Test::Compare(Comparison::Greater, Box::new([Number::InHand(Who::Own, kinds), Number::Fixed([0; 2])]))
    }

    fn compulsions(&mut self) -> Vec<Compulsion> {
        let model = self.model;
        let mut compulsions = Vec::new();
        for (index, (name, moves)) in model.compels.iter().enumerate() {
            let obeying = ActionId::enumerate(&model.actions).filter(|(_, action)| action.compelled[index]);
            compulsions.push(Compulsion {
                name: name.clone(),
                actions: obeying.map(|(id, _)| id).collect(),
                captures: moves.captures,
                test: self.test_of_moves(name, moves),
            });
        }
        compulsions
    }

    /// The test for those moves of a set that only the position after them can tell, if it has any.
    pub(super) fn test_of_moves(&mut self, name: &str, moves: &model::MoveSet) -> Option<Test> {
        if moves.test == Condition::Always(false) {
            return None;
        }
        self.store.name_after(name);
        Some(self.test(&moves.test))
    }

    /// The targets of the rules that may capture elsewhere than on their targets, or `None` if the game has no such
    /// move.
    fn remote_captures(&mut self) -> Option<Set> {
        let removing = self.model.rules.iter().filter(|rule| rule.consequences.removes());
        let targets = Side::BOTH.map(|side| {
            let routes = removing.clone().flat_map(|rule| rule.routes[side.index()].iter());
            routes.map(|route| route.target).collect::<SquareSet>()
        });
        self.store.name_after("remote capture");
        (targets != [SquareSet::EMPTY; 2]).then(|| Set::Zone(self.store.zone("zone", targets)))
    }

    /// The test that an `end` rule takes away the moves that there are, or `None` if none can.
    fn end_test(&mut self) -> Option<Test> {
        let mut tests = Vec::new();
        for ending in self.model.endings.iter().filter(|ending| ending.is_final) {
            let condition = while_there_are_moves(ending);
            if condition == Condition::Always(false) {
                continue;
            }
            self.store.name_after(&ending.name.text);
            let test = self.test(&condition);
            tests.push(if condition.is_mutual() { test } else { Test::ForEitherSide(Box::new(test)) });
        }
        tests.order_by_cached_key(|test| test.profile().cost);
        (!tests.is_empty()).then(|| alone_or(tests, Test::OneOf))
    }
}

/// An `end` as a condition. Its `no moves` is taken as false, since where that holds the list is empty anyway.
fn while_there_are_moves(end: &Ending) -> Condition {
    let with_moves = |atom: &Condition| {
        if matches!(atom, Condition::Query(Query::NoMoves(_))) { Condition::Always(false) } else { atom.clone() }
    };
    Condition::all(end.terms.iter().map(|term| match &term.fact {
        Fact::Position(condition) => condition.rewrite(&with_moves),
        // Only a game with its history can tell.
        Fact::Repeated(_)
        | Fact::Checking(_)
        | Fact::Throughout(..)
        | Fact::Chasing { .. }
        | Fact::Shuttles { .. }
        | Fact::Clock { .. } => Condition::Always(false),
    }))
}
