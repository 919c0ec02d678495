//! Lowering second actions, compulsions and endings.

use qigen_rules_dsl::model::{self, Condition, Ending, Fact, KindSet, Query};
use qigen_runtime::internal::{Source, Who};
use qigen_runtime::{Side, SquareSet};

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
            ended: self.ended(),
        }
    }

    pub(super) fn second_action(
        &mut self,
        analysis: &Analysis,
        action: &model::Action,
        second_action: &model::SecondAction,
    ) -> SecondAction {
        let plays_first = action.consequences.rearranges() || action.consequences.partner_move.is_some();
        let spends = |kind| !plays_first && action.drops && !action.consequences.is_supplied && action.kind == kind;
        let additions = self.model.second_pieces_of(second_action).map(|(index, second_piece)| {
            let held_kind = second_piece.kind.filter(|_| second_piece.source == Source::Hand);
            let from_hand = held_kind.map(|kind| (kind, 1 + u8::from(spends(kind))));
            Addition { second_piece: index, from_hand, is_tried: analysis.tries_second_action(second_piece) }
        });
        let additions = additions.collect();
        SecondAction {
            squares: self.set(&second_action.zone),
            plays_first,
            additions,
            is_optional: second_action.is_optional,
        }
    }

    /// If every second action is optional and comes from the hand, a side that holds none of those pieces has none.
    fn second_action_gate(&self) -> Test {
        let model = self.model;
        let are_optional = model
            .actions
            .iter()
            .flat_map(|action| &action.consequences.second_action)
            .all(|second_action| second_action.is_optional);
        if !are_optional || model.second_pieces.iter().any(|second_piece| second_piece.source != Source::Hand) {
            return Test::Always(true);
        }
        let kinds: KindSet = model.second_pieces.iter().filter_map(|second_piece| second_piece.kind).collect();
        Test::Compare(Comparison::Greater, Box::new([Number::InHand(Who::Own, kinds), Number::Fixed([0; 2])]))
    }

    fn compulsions(&mut self) -> Vec<Compulsion> {
        let model = self.model;
        let compulsion = |(index, (name, moves)): (usize, &(String, model::MoveSet))| {
            let obeying = ActionId::enumerate(&model.actions).filter(|(_, action)| action.compelled[index]);
            let actions = obeying.map(|(id, _)| id).collect();
            Compulsion { name: name.clone(), actions, captures: moves.captures, test: self.test_of_moves(name, moves) }
        };
        model.compels.iter().enumerate().map(compulsion).collect()
    }

    /// The test for those moves of a set that only the position after them can tell, if it has any.
    pub(super) fn test_of_moves(&mut self, name: &str, moves: &model::MoveSet) -> Option<Test> {
        (moves.test != Condition::Always(false)).then(|| {
            self.store.serve(name);
            self.test(&moves.test)
        })
    }

    fn remote_captures(&mut self) -> Option<Set> {
        let removing = self.model.rules.iter().filter(|rule| rule.consequences.removes());
        let targets = Side::BOTH.map(|side| {
            let routes = removing.clone().flat_map(|rule| rule.routes[side.index()].iter());
            routes.map(|route| route.target).collect::<SquareSet>()
        });
        self.store.serve("remote capture");
        (targets != [SquareSet::EMPTY; 2]).then(|| Set::Zone(self.store.zone("zone", targets)))
    }

    fn ended(&mut self) -> Option<Test> {
        let mut tests = Vec::new();
        for ending in self.model.endings.iter().filter(|ending| ending.is_final) {
            let condition = while_there_are_moves(ending);
            if condition == Condition::Always(false) {
                continue;
            }
            self.store.serve(&ending.name.text);
            let test = self.test(&condition);
            tests.push(if condition.is_mutual() { test } else { Test::ForEitherSide(Box::new(test)) });
        }
        tests.sort_by_cached_key(|test| test.profile().cost);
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
