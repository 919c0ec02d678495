//! Sorts all that can make a move illegal, a game's attacks and its prohibitions, by what the masks can do with it.
//!
//! `legality.rs` defines the classes, and argues that each is treated exactly.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::{Reach, sight_lines};
use qigen_rules_dsl::model::{Condition, KindSet, Query, Zone};
use qigen_runtime::Side;
use qigen_runtime::internal::{Who, is_spent};
use qigen_sort::Order;

use super::attacks::{Captures, Terms, merge};
use super::bounds::distant_routes;
use super::routes::{Routes, Shape};
use crate::SCREEN_CLASSES;

/// A game's attacks on royal pieces, and its prohibitions.
pub(super) struct Threats<'a> {
    /// The attacks, and the forbidden lines of sight, from which the masks are made.
    pub dangers: Vec<Captures>,
    /// The other attacks.
    pub unmasked: Vec<Unmasked>,
    /// While one of these holds, every move is tried.
    pub try_all_when: Vec<Condition>,
    /// The prohibitions that neither `dangers` nor `try_all_when` take care of.
    pub other_prohibitions: Vec<&'a Condition>,
    /// The different sets of kinds that the dangers may not hop over.
    pub screen_classes: Vec<KindSet>,
    /// Whether every attack on a royal piece is a danger, and no piece is royal only under a condition.
    pub is_check_geometric: bool,
    /// Whether a side may have several royal pieces, and any move is legal after which the masks find the first safe.
    pub one_safe_royal_is_enough: bool,
}

/// Attackers that get no masks, with all the routes by which they might reach a royal piece.
pub(super) struct Unmasked {
    pub kinds: KindSet,
    pub routes: Routes,
}

impl<'a> Threats<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (mut dangers, mut unmasked) = sort_attacks(model);
        let are_all_bounded = add_distant_attacks(model, &mut unmasked);
        let is_check_geometric = unmasked.is_empty()
            && are_all_bounded
            && royal_conditions(model).all(|condition| *condition == Condition::Always(true));

        let mut try_all_when = if are_all_bounded { Vec::new() } else { vec![Condition::Always(true)] };
        let mut other_prohibitions = Vec::new();
        let mut each_royal_matters = model.guards_each_royal();
        for prohibition in model.forbids.iter().map(|forbid| &forbid.condition) {
            // The enemy's masks, which pick out the moves that may give check, follow only one of its royal pieces.
            each_royal_matters |= needs_check(prohibition);
            if let Some(sight) = as_sight(model, prohibition) {
                dangers.push(sight);
                // A line of sight is forbidden for each royal piece, even where one may be left in check.
                each_royal_matters = true;
            } else if let Some(earlier) = needed_before(prohibition) {
                try_all_when.push(earlier);
            } else {
                other_prohibitions.push(prohibition);
            }
        }

        let dangers = merge(dangers);
        Self {
            screen_classes: screen_classes(&dangers),
            dangers,
            unmasked,
            try_all_when,
            other_prohibitions,
            is_check_geometric,
            one_safe_royal_is_enough: model.royal_limit > 1 && is_check_geometric && !each_royal_matters,
        }
    }
}

/// When check counts, for each royal kind.
pub(super) fn royal_conditions(model: &Model) -> impl Iterator<Item = &Condition> {
    model.pieces.iter().flat_map(|piece| &piece.royal).map(|royal| &royal.condition)
}

/// Whether a prohibition holds only after a move that gives check.
pub(super) fn needs_check(prohibition: &Condition) -> bool {
    prohibition.clone().into_conjuncts().contains(&Condition::in_check(Who::Enemy))
}

/// The attacks that land on a royal piece: the dangers, and the others.
fn sort_attacks(model: &Model) -> (Vec<Captures>, Vec<Unmasked>) {
    let royals = model.royal_kinds();
    let reach = Reach::new(model);
    // An attack is *remote* if play from the start never brings it to bear, as with xiangqi's elephant and the enemy
    // general. A FEN still can, so it may not be left out. But it costs less unmasked than as a danger.
    let is_remote = |kinds: KindSet, routes: &Routes| {
        Side::BOTH.into_iter().all(|side| {
            let origins = reach.of_kinds(side, kinds);
            let targets = reach.of_kinds(!side, royals);
            !routes.of(side).iter().any(|route| origins.contains(route.origin) && targets.contains(route.target))
        })
    };

    let mut dangers = Vec::new();
    let mut unmasked = Vec::new();
    let mut classes = Vec::new();
    for mut attack in Captures::of_each_rule(model) {
        attack.terms.takes = attack.terms.takes & royals;
        let Terms { shape, takes, barred, ref guard } = attack.terms;
        if takes.is_empty() {
            continue;
        }
        let needs_new_class = shape == Shape::Hop && !classes.contains(&barred);
        // The masks do not ask of which kind the royal piece is, so a danger must be able to take each royal kind.
        let fits_masks = takes == royals
            && shape != Shape::MultiHop
            && *guard == Condition::Always(true)
            && !(needs_new_class && classes.len() == SCREEN_CLASSES);
        if fits_masks && !is_remote(attack.kinds, &attack.routes) {
            if needs_new_class {
                classes.push(barred);
            }
            dangers.push(attack);
        } else {
            add_unmasked(&mut unmasked, Unmasked { kinds: attack.kinds, routes: attack.routes }, is_remote);
        }
    }
    (dangers, unmasked)
}

/// Adds the captures at a distance. Returns `false` if geometry does not bound where one of them can take.
fn add_distant_attacks(model: &Model, unmasked: &mut Vec<Unmasked>) -> bool {
    // Without a royal piece, no attack can make a move illegal.
    if model.royal_kinds().is_empty() {
        return true;
    }
    let mut are_all_bounded = true;
    for rule in model.strands.iter().filter(|rule| rule.consequences.captures.is_some()) {
        match distant_routes(model, rule) {
            Some(routes) => {
                add_unmasked(unmasked, Unmasked { kinds: KindSet::single(rule.kind), routes }, |_, _| false)
            }
            None => are_all_bounded = false,
        }
    }
    are_all_bounded
}

/// Adds attackers to the list, in which each entry costs a test in every position.
///
/// To join two entries gives the kinds of each the routes of the other, which is safe but may cause needless trials. So
/// entries are joined only if they have the same kinds, or if the result `is_remote`.
fn add_unmasked(unmasked: &mut Vec<Unmasked>, more: Unmasked, is_remote: impl Fn(KindSet, &Routes) -> bool) {
    for known in unmasked.iter_mut().take_while(|_| !is_spent()) {
        let kinds = known.kinds | more.kinds;
        let mut routes = known.routes.clone();
        routes.add(&more.routes);
        if known.kinds == more.kinds || is_remote(kinds, &routes) {
            *known = Unmasked { kinds, routes };
            return;
        }
    }
    unmasked.push(more);
}

/// The enemies' lines to the royal piece, if the prohibition says only that it sees them, or that they see it.
fn as_sight(model: &Model, prohibition: &Condition) -> Option<Captures> {
    let Condition::Query(Query::Sees(watchers, seen, direction)) = prohibition else { return None };
    let royal = Zone::Pieces(Some(Who::Own), model.royal_kinds());
    let is_royal_watching = *watchers == royal;
    if !is_royal_watching && *seen != royal {
        return None;
    }
    let others = if is_royal_watching { seen } else { watchers };
    let Zone::Pieces(Some(Who::Enemy), kinds) = others else { return None };

    let routes = Routes(Side::BOTH.map(|attacker| {
        // The prohibition's direction is read for the side of the royal piece.
        let mut routes = sight_lines(&model.board, direction, !attacker);
        if is_royal_watching {
            // A danger's routes lead to the royal piece.
            for route in &mut routes {
                std::mem::swap(&mut route.origin, &mut route.target);
            }
            routes.order();
        }
        routes
    }));
    let terms = Terms {
        shape: routes.shape(),
        takes: model.royal_kinds(),
        barred: KindSet::EMPTY,
        guard: Condition::Always(true),
    };
    Some(Captures { kinds: *kinds, terms, routes })
}

/// What must hold before a move for the prohibition to hold after it, or `None` if its form tells of nothing.
fn needed_before(prohibition: &Condition) -> Option<Condition> {
    let operands = prohibition.clone().into_conjuncts().into_iter().filter_map(|operand| {
        let Condition::Was(earlier) = operand else { return None };
        Some(*earlier)
    });
    let earlier = Condition::all(operands);
    (earlier != Condition::Always(true)).then_some(earlier)
}

/// The different sets of kinds that these dangers may not hop over, in order.
fn screen_classes(dangers: &[Captures]) -> Vec<KindSet> {
    let hops = dangers.iter().filter(|danger| danger.terms.shape == Shape::Hop);
    let mut classes: Vec<KindSet> = hops.map(|danger| danger.terms.barred).collect();
    classes.order();
    classes.dedup();
    classes
}
