//! Which rules came up in a game.
//!
//! A report lists the moves that were never available or never played, and the prohibitions that never refused a move,
//! since such a rule adds nothing to a game. They are counted here once the game is over, so the search pays nothing.

use std::collections::BTreeSet;

use qigen_interpreter::Cells;
use qigen_rules_dsl::model::{Path, Route, Rule};
use qigen_runtime::{Game, Move, Piece, Position, Rules, Square, SquareSet, Variant};

use crate::Subject;
use crate::subject::NameId;

/// The fields of a [`Record`](crate::Record) that have these names.
pub(crate) struct Usage {
    pub available: Vec<u32>,
    pub played: Vec<u32>,
    pub refused: Vec<usize>,
}

impl Usage {
    /// Counts over every turn of a game. A move that several rules give counts for the first.
    pub fn of(subject: &Subject, game: &Game<Variant>) -> Self {
        let mut available = vec![0; subject.move_names.len()];
        let mut played = vec![0; subject.move_names.len()];
        let mut refused = BTreeSet::new();
        // Only the interpreter tells which deferred rules hold, so in a game that has any it plays along.
        let mut interpreted = match game.position_at(0) {
            Some(first) if !subject.deferred_rule_names.is_empty() => Some(subject.rules.arrange(&first.diagram())),
            Some(_) | None => None,
        };
        let positions = (0..).map_while(|ply| game.position_at(ply));
        for (position, &mv) in positions.zip(game.moves()) {
            let names = |mv| names_of(subject, position, interpreted.as_ref(), mv);
            let available_now: BTreeSet<NameId> = position.legal_moves().into_iter().flat_map(names).collect();
            for name in available_now {
                available[name.index()] += 1;
            }
            for name in names(mv) {
                played[name.index()] += 1;
            }
            // Refusals are slow to find, so they are not sought once every prohibition has had one.
            if refused.len() < subject.rules.model().forbids.len() {
                refused.extend(refusals(subject, position));
            }
            if let Some(cells) = &mut interpreted {
                subject.rules.play(cells, mv);
            }
        }
        Self { available, played, refused: refused.into_iter().collect() }
    }
}

/// The names of the written rules that have a part in a legal move.
///
/// `interpreted` is the interpreter's form of the position, in a game that has deferred rules.
fn names_of<'a>(
    subject: &'a Subject,
    position: &Position<Variant>,
    interpreted: Option<&Cells>,
    mv: Move,
) -> impl Iterator<Item = NameId> + use<'a> {
    let rule = position.rules().rule(position.state(), mv).map(|rule| &subject.rule_names[rule]);
    let parts = rule.map_or(&[][..], |rule| &rule.parts);
    let has_second_action = position.description().second_action(mv).is_some();
    let second_action = if has_second_action { rule.and_then(|rule| rule.second_action) } else { None };
    let mut deferred = Vec::new();
    if let Some(cells) = interpreted {
        let scene = subject.rules.scene(cells);
        let holding = scene.deferred_rules(mv).into_iter();
        deferred.extend(holding.filter_map(|rule| subject.deferred_rule_names.get(&rule.source).copied()));
    }
    parts.iter().copied().chain(second_action).chain(deferred)
}

/// For each move that nothing but a prohibition makes illegal: the index of the first such prohibition.
fn refusals<'a>(subject: &'a Subject, position: &'a Position<Variant>) -> impl Iterator<Item = usize> + 'a {
    let rules = position.rules();
    let candidates = subject.rules.model().rules.iter().flat_map(|rule| candidates(rule, position));
    let given = candidates.filter(|&mv| rules.rule(position.state(), mv).is_some());
    given.filter_map(|mv| {
        let after = position.after(mv);
        let prohibition = rules.forbidden(after.state(), mv)?;
        let is_illegal_anyway = rules.in_check(after.state(), position.turn());
        if is_illegal_anyway { None } else { Some(prohibition) }
    })
}

/// The moves that a rule has routes for in a position, whether or not those are open and its clauses hold.
fn candidates<'a>(rule: &'a Rule, position: &Position<Variant>) -> impl Iterator<Item = Move> + use<'a> {
    let routes = &rule.routes[position.turn().index()];
    let forms = |route: &'a Route| rule.actions.iter().map(|action| Move::new(route.origin, route.target, action.0));
    origins(rule, position).into_iter().flat_map(|origin| routes_from(routes, origin)).flat_map(forms)
}

/// The squares on which the side to move may begin a rule's moves. A drop begins on its target.
fn origins(rule: &Rule, position: &Position<Variant>) -> SquareSet {
    let piece = Piece::new(position.turn(), rule.kind);
    if !matches!(rule.path, Path::Drop) {
        return position.pieces(piece);
    }
    let has_piece = rule.consequences.is_supplied || position.in_hand(piece) > 0;
    if has_piece { !position.occupied() } else { SquareSet::EMPTY }
}

/// The routes that begin on a square. `routes` must be sorted.
fn routes_from(routes: &[Route], origin: Square) -> impl Iterator<Item = &Route> {
    let first = routes.partition_point(|route| route.origin < origin);
    routes[first..].iter().take_while(move |route| route.origin == origin)
}
