//! The capturing routes, run backwards: from a square to the pieces that attack it.

use std::collections::HashMap;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, KindSet, Route, Rule};
use qigen_runtime::SquareSet;

use super::{Routes, Sided, Table, is_void, select, subtract, unite};

/// Routes by which some kinds capture on the same terms.
#[derive(Debug)]
pub(crate) struct Attack {
    pub kinds: KindSet,
    pub terms: Terms,
    pub links: Vec<Sided<Links>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Terms {
    pub shape: Shape,
    pub takes: KindSet,
    pub unfit: KindSet,
    pub guard: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// No route passes a square.
    Leap,
    /// All squares passed must be empty.
    Slide,
    /// Each route needs a screen.
    Hop,
}

/// Routes of which no two have both ends in common. A leap needs only the `origins`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Links {
    pub origins: Table,
    pub numbers: Table,
    pub routes: Table,
}

/// Attacking routes, before they have tables.
#[derive(Clone, Debug)]
pub(super) struct Reach {
    pub kinds: KindSet,
    pub terms: Terms,
    pub routes: Routes,
}

pub(super) fn attacks(model: &Model, words: usize) -> Vec<Attack> {
    let reaches = merge(model.bases.iter().filter_map(|rule| Reach::of_rule(model, rule)));
    reaches
        .into_iter()
        .map(|r| Attack { kinds: r.kinds, links: Links::layers(&r.routes, words), terms: r.terms })
        .collect()
}

impl Reach {
    /// A rule's captures, if it has any.
    pub fn of_rule(model: &Model, rule: &Rule) -> Option<Self> {
        let routes = select(&rule.routes, |route| route.origin != route.target);
        let (all, guard) = (model.all_kinds(), rule.guard());
        let terms = Terms { shape: Shape::of(&routes), takes: rule.takes(all), unfit: rule.unfit_screens(all), guard };
        let is_real = !is_void(&routes) && !terms.takes.is_empty() && terms.guard != Condition::Always(false);
        is_real.then(|| Self { kinds: KindSet::single(rule.kind), terms, routes })
    }
}

impl Shape {
    /// A path has one hop or none, so its routes are all of one shape.
    pub(super) fn of(routes: &Routes) -> Self {
        let any = |test: fn(&Route) -> bool| routes.iter().flatten().any(test);
        match (any(|route| !route.screens.is_empty()), any(|route| !route.clear.is_empty())) {
            (true, _) => Self::Hop,
            (_, true) => Self::Slide,
            _ => Self::Leap,
        }
    }
}

/// Joins the kinds that have the same routes, and then the routes that belong to the same kinds. A kind whose routes
/// include another's shares those with it, as a queen does with a rook.
pub(super) fn merge(reaches: impl IntoIterator<Item = Reach>) -> Vec<Reach> {
    let mut by_routes: Vec<Reach> = Vec::new();
    let mut reaches: Vec<Reach> = reaches.into_iter().collect();
    reaches.sort_by_key(|reach| reach.routes[0].len());
    for mut reach in reaches {
        for known in by_routes.iter_mut().filter(|known| known.terms == reach.terms) {
            // Leaps cost the same however many there are.
            let rest =
                subtract(&reach.routes, &known.routes).filter(|rest| reach.terms.shape != Shape::Leap || is_void(rest));
            if let Some(rest) = rest {
                (known.kinds, reach.routes) = (known.kinds | reach.kinds, rest);
            }
        }
        by_routes.extend((!is_void(&reach.routes)).then_some(reach));
    }
    let mut merged: Vec<Reach> = Vec::new();
    for reach in by_routes {
        match merged.iter_mut().find(|known| known.terms == reach.terms && known.kinds == reach.kinds) {
            Some(known) => unite(&mut known.routes, &reach.routes),
            None => merged.push(reach),
        }
    }
    merged
}

impl Links {
    /// Deals routes into layers, so that none has two with the same ends.
    pub(crate) fn layers(routes: &Routes, words: usize) -> Vec<Sided<Self>> {
        let alternatives: Sided<Vec<&[Route]>> = routes
            .each_ref()
            .map(|routes| routes.chunk_by(|a, b| (a.origin, a.target) == (b.origin, b.target)).collect());
        let depth = alternatives.iter().flatten().map(|same_ends| same_ends.len()).max().unwrap_or(0);
        let layer =
            |n: usize| alternatives.each_ref().map(|all| Self::new(all.iter().filter_map(|same| same.get(n)), words));
        (0..depth).map(layer).collect()
    }

    fn new<'a>(routes: impl Iterator<Item = &'a Route> + Clone, words: usize) -> Self {
        let squares = 64 * words;
        let (mut numbers, mut rows, mut known) = (vec![0; squares * squares * 2], Vec::new(), HashMap::new());
        for route in routes.clone() {
            // There are fewer than 65,536 pairs of different squares.
            let number = *known.entry([route.clear, route.screens]).or_insert_with_key(|masks| {
                rows.extend_from_slice(masks);
                (rows.len() / 2 - 1) as u16
            });
            let entry = 2 * (route.target.index() * squares + route.origin.index());
            numbers[entry..entry + 2].copy_from_slice(&number.to_le_bytes());
        }
        Self {
            origins: Table::by_square(words, routes.map(|route| (route.target, SquareSet::single(route.origin)))),
            numbers: Table::new(numbers),
            routes: Table::of_sets(words, &rows),
        }
    }
}
