//! Which rules came up in a game.

use std::collections::BTreeSet;

use qigen_rules_dsl::model::Path;
use qigen_runtime::{Game, Move, Position, Rules, Variant};

use crate::Subject;

/// The fields of a [`Record`](crate::Record) that have these names.
pub(crate) struct Usage {
    pub available: Vec<u32>,
    pub played: Vec<u32>,
    pub refused: Vec<usize>,
}

impl Usage {
    /// A move that several rules give counts for the first.
    pub fn of(subject: &Subject, game: &Game<Variant>) -> Self {
        let [mut available, mut played] = [(); 2].map(|()| vec![0; subject.moves.len()]);
        let mut refused = BTreeSet::new();
        // Only the interpreter tells which deferred rules hold, so in a game that has any it plays along.
        let first = game.position_at(0).filter(|_| !subject.deferred_rules.is_empty());
        let mut twin = first.map(|first| subject.rules.arrange(&first.diagram()));
        for (position, &mv) in (0..).map_while(|ply| game.position_at(ply)).zip(game.moves()) {
            let names = |mv| {
                let rule = position.rules().rule(position.state(), mv);
                let second_action = position
                    .description()
                    .second_action(mv)
                    .and(rule)
                    .and_then(|rule| subject.second_actions[rule].as_ref());
                let deferred_rules = twin.as_ref().map_or_else(Vec::new, |cells| {
                    let scene = subject.rules.scene(cells);
                    scene
                        .deferred_rules(mv)
                        .into_iter()
                        .filter_map(|deferred_rule| subject.deferred_rules.get(&deferred_rule.source))
                        .collect()
                });
                rule.into_iter().flat_map(|rule| &subject.parts[rule]).chain(second_action).chain(deferred_rules)
            };
            let legal = position.legal_moves();
            BTreeSet::from_iter(legal.iter().flat_map(|&mv| names(mv)))
                .into_iter()
                .for_each(|&name| available[name] += 1);
            names(mv).for_each(|&name| played[name] += 1);
            if refused.len() < subject.rules.model().forbids.len() {
                refused.extend(refusals(subject, position));
            }
            twin.iter_mut().for_each(|cells| subject.rules.play(cells, mv));
        }
        Self { available, played, refused: refused.into_iter().collect() }
    }
}

/// The prohibition that refuses each move which a rule gives, and which does not leave the mover in check.
fn refusals<'a>(subject: &'a Subject, position: &'a Position<Variant>) -> impl Iterator<Item = usize> + 'a {
    let (side, rules) = (position.turn(), position.rules());
    let candidates = subject.rules.model().rules.iter().flat_map(move |rule| {
        let piece = qigen_runtime::Piece::new(side, rule.kind);
        let origins = match rule.path {
            Path::Drop => {
                (!position.occupied()).filter(|_| rule.consequences.is_supplied || position.in_hand(piece) > 0)
            }
            _ => position.pieces(piece),
        };
        let routes = &rule.routes[side.index()];
        let from = move |origin| {
            routes[routes.partition_point(|route| route.origin < origin)..]
                .iter()
                .take_while(move |route| route.origin == origin)
        };
        let forms = |origin, target| rule.actions.iter().map(move |&action| Move::new(origin, target, action.0));
        origins.into_iter().flat_map(from).flat_map(move |route| forms(route.origin, route.target))
    });
    candidates.filter(|&mv| rules.rule(position.state(), mv).is_some()).filter_map(move |mv| {
        let after = position.after(mv);
        rules.forbidden(after.state(), mv).filter(|_| !rules.in_check(after.state(), side))
    })
}
