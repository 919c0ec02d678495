//! Plans how attacks are found. The capturing routes are run backwards, from a square to the pieces that attack it.

use std::collections::HashMap;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, KindSet, Route, Rule};
use qigen_runtime::internal::{Who, burn, is_spent};
use qigen_runtime::{Side, Square, SquareSet};
use qigen_sort::Order;

use super::Planner;
use super::groups::gather;
use super::parts::{Frequency, drafts};
use super::routes::{Routes, Shape, have_same_ends};
use crate::{Approach, Attack, DistantAttack, Links, Named, Sets, Sided};

/// Routes by which some kinds capture, before they have tables.
#[derive(Clone, Debug)]
pub(super) struct Captures {
    pub kinds: KindSet,
    pub terms: Terms,
    pub routes: Routes,
}

/// What some captures ask besides their routes. Only captures on equal terms can share a table.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Terms {
    pub shape: Shape,
    /// The kinds that can be captured.
    pub takes: KindSet,
    /// The kinds that may not be hopped over.
    pub barred: KindSet,
    pub guard: Condition,
}

impl Captures {
    /// The captures of each rule that has any.
    pub fn of_each_rule(model: &Model) -> impl Iterator<Item = Self> {
        model.strands.iter().filter_map(|rule| Self::on_terms(model, rule, rule.guard()))
    }

    /// The captures of one rule, under a guard that stands for its own. Returns `None` if it can capture nothing on its
    /// target.
    pub fn on_terms(model: &Model, rule: &Rule, guard: Condition) -> Option<Self> {
        let takes = rule.takes(model.all_kinds());
        if takes.is_empty() || guard == Condition::Always(false) {
            return None;
        }
        // A move that ends where it began finds no enemy on its target.
        let routes = Routes::select(&rule.routes, |route| route.origin != route.target);
        let terms = Terms { shape: routes.shape(), takes, barred: rule.barred_screens(model.all_kinds()), guard };
        (!routes.is_empty()).then(|| Self { kinds: KindSet::single(rule.kind), terms, routes })
    }
}

/// Joins the kinds that have the same routes, and then the routes that belong to the same kinds. A kind whose routes
/// include another's shares those with it, as a queen does with a rook.
pub(super) fn merge(captures: impl IntoIterator<Item = Captures>) -> Vec<Captures> {
    join_routes(share_routes(captures))
}

/// Adds the kinds of each entry to every narrower entry whose routes it includes, and leaves it only its other routes.
fn share_routes(captures: impl IntoIterator<Item = Captures>) -> Vec<Captures> {
    let mut narrowest_first: Vec<Captures> = captures.into_iter().collect();
    narrowest_first.order_by_key(|captures| captures.routes.of(Side::First).len());
    let mut by_routes: Vec<Captures> = Vec::new();
    for mut wider in narrowest_first {
        for known in by_routes.iter_mut().take_while(|_| burn(1)).filter(|known| known.terms == wider.terms) {
            let Some(rest) = wider.routes.without(&known.routes) else { continue };
            // Leaps cost the same however many there are, so nothing is gained by sharing only some.
            if wider.terms.shape != Shape::Leap || rest.is_empty() {
                known.kinds = known.kinds | wider.kinds;
                wider.routes = rest;
            }
        }
        if !wider.routes.is_empty() {
            by_routes.push(wider);
        }
    }
    by_routes
}

/// Joins the entries that have the same kinds and the same terms.
fn join_routes(captures: Vec<Captures>) -> Vec<Captures> {
    let mut by_kinds: Vec<Captures> = Vec::new();
    for more in captures.into_iter().take_while(|_| !is_spent()) {
        match by_kinds.iter_mut().find(|known| known.kinds == more.kinds && known.terms == more.terms) {
            Some(known) => known.routes.add(&more.routes),
            None => by_kinds.push(more),
        }
    }
    by_kinds
}

impl Planner<'_> {
    /// Every way to attack a square by landing on it.
    pub(super) fn attacks(&mut self) -> Vec<Attack> {
        merge(Captures::of_each_rule(self.model)).iter().map(|captures| self.attack(captures)).collect()
    }

    /// Every way to attack a square from a distance. Kinds that have the same moves and attack the same squares share
    /// one.
    pub(super) fn distant_attacks(&mut self) -> Vec<DistantAttack> {
        let model = self.model;
        let mut found = Vec::new();
        for rule in &model.strands {
            let Some(zone) = &rule.consequences.captures else { continue };
            let movement = self.movement(&drafts(model, [rule]), Frequency::EachPosition);
            found.push(((movement, self.set(zone)), rule.kind));
        }
        let attack = |((movement, squares), kinds): (_, Vec<_>)| DistantAttack {
            attackers: self.pieces(Some(Who::Own), KindSet::from_iter(kinds)),
            movement,
            squares,
        };
        gather(found).into_iter().map(attack).collect()
    }

    fn attack(&mut self, captures: &Captures) -> Attack {
        self.name_after_attackers(captures.kinds);
        let spared = self.model.all_kinds().without(captures.terms.takes);
        Attack {
            attackers: self.pieces(Some(Who::Own), captures.kinds),
            // Only the masks read a hop's class.
            approaches: self.approaches(captures, 0),
            filter: self.test_if_any(&captures.terms.guard),
            spared: (!spared.is_empty()).then(|| self.pieces(Some(Who::Enemy), spared)),
        }
    }

    /// Names what is made next after the first of these kinds.
    pub(super) fn name_after_attackers(&mut self, kinds: KindSet) {
        let first = kinds.iter().next().map_or("", |kind| self.model.kind_name(kind));
        self.store.name_after(format!("{first} attack"));
    }

    /// The ways back along the captures' routes. `class` is the screen class for those that hop.
    pub(super) fn approaches(&mut self, captures: &Captures, class: usize) -> Vec<Approach> {
        let barred = self.pieces(None, captures.terms.barred);
        match captures.terms.shape {
            Shape::Leap => vec![Approach::Leap(self.origins_by_target(&captures.routes))],
            Shape::MultiHop => vec![Approach::MultiHop {
                origins: self.origins_by_target(&captures.routes),
                routes: self.walks(&captures.routes),
                barred,
            }],
            Shape::Slide => self.link_layers(&captures.routes).into_iter().map(Approach::Slide).collect(),
            Shape::Hop => {
                let layers = self.link_layers(&captures.routes);
                layers.into_iter().map(|links| Approach::Hop { links, barred, class }).collect()
            }
        }
    }

    /// By target: the origins of the routes.
    fn origins_by_target(&mut self, routes: &Routes) -> Sets {
        let tables = routes.0.each_ref().map(|routes| self.store.table_by_square(targets_with_origins(routes)));
        self.store.sets("posts", tables)
    }

    /// Deals routes into layers, so that no layer has two with the same ends. Most paths need only one layer.
    pub(super) fn link_layers(&mut self, routes: &Routes) -> Vec<Named<Sided<Links>>> {
        let ways: Sided<Vec<&[Route]>> = routes.0.each_ref().map(|routes| routes.chunk_by(have_same_ends).collect());
        let depth = ways.iter().flatten().map(|same_ends| same_ends.len()).max().unwrap_or(0);
        let mut layers = Vec::new();
        for layer in (0..depth).take_while(|_| !is_spent()) {
            let tables = ways.each_ref().map(|of_side| {
                let routes: Vec<Route> = of_side.iter().filter_map(|same_ends| same_ends.get(layer).copied()).collect();
                self.links(&routes)
            });
            layers.push(self.store.links(tables));
        }
        layers
    }

    /// One side's routes, of which no two have the same ends, in the layout of the runtime's `Links`.
    fn links(&mut self, routes: &[Route]) -> Links {
        let squares = self.store.rows();
        let mut numbers = vec![[0; size_of::<u16>()]; squares * squares];
        let mut rows = Vec::new();
        // Routes that pass the same squares, as the two ways along a line do, share their rows.
        let mut known = HashMap::new();
        for route in routes {
            // There are fewer than 65,536 pairs of different squares.
            let next = known.len() as u16;
            let number = known.entry([route.clear, route.screens]).or_insert_with_key(|masks| {
                rows.extend_from_slice(masks);
                next
            });
            numbers[route.target.index() * squares + route.origin.index()] = number.to_le_bytes();
        }
        Links {
            origins: self.store.table_by_square(targets_with_origins(routes)),
            numbers: self.store.table(numbers.as_flattened()),
            routes: self.store.table_of_sets(&rows),
        }
    }
}

/// Each route's target, with its origin.
pub(super) fn targets_with_origins(routes: &[Route]) -> impl Iterator<Item = (Square, SquareSet)> {
    routes.iter().map(|route| (route.target, SquareSet::single(route.origin)))
}
