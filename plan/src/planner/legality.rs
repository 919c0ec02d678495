//! The decision of how each move is found legal, and the argument that it is right.
//!
//! The interpreter plays a move and looks. The move is legal if afterwards (1) the mover is not in check, (2) no
//! prohibition holds, and (3) the mover has no more royal pieces than its limit. To do the same is a *trial*, which is
//! always right, and slow. So each shortcut below needs only to say when it is exact, and to leave the rest to trials.
//!
//! **Check.** An attack on the royal piece that asks nothing but an open route is a *danger*. `qigen-runtime`'s `Safety`
//! turns the dangers into masks, which are exact for a move that takes one piece that is not royal to one square, and
//! changes nothing else. Every other attack belongs to the *unmasked attackers*. A move that may bring an enemy to a new square
//! is always tried. So if no suspect stands at the far end of a route to the royal piece, or
//! to a square that it can move to, none attacks it afterwards. If one does stand there, every move is tried.
//! A capture at a distance is an unmasked attacker too, if geometry bounds the squares that it can take on. Otherwise every move of
//! the game is tried.
//!
//! The masks take every attack on the first royal piece for check. If a condition or another royal piece may excuse one,
//! they err only by refusing, so the judge is *lenient*: it tries what they refuse. A condition that an action cannot change
//! excuses its moves only if it fails already.
//!
//! **Prohibitions** are each of one [`Sort`]. A sight is one more danger. A doubt makes every move a trial in the
//! positions in which it can hold, and elsewhere cannot hold. Any other is left out only for an action whose bits in
//! the memory make it false, or for a move that cannot give the check that it needs.
//!
//! **A move that goes `safely`** is also judged at each *stop* on its way, as if the piece had ended there by a move of
//! which nothing is remembered. Such moves are tried, but for an *escort*: a royal piece's move with a partner, in a game
//! where only the dangers have a say, both at the stops and at the end.
//!
//! **The limit** can be passed only by an action that makes a royal piece, and those are always tried.
//!
//! **A deferred rule that needs a victim** does nothing on a move to an empty square. If only such deferred rules rearrange, those moves
//! are judged as if they had none.
//!
//! **A removal** is a move that rearranges only by emptying squares that geometry bounds, such as an explosion. The
//! *exposed* squares are the royal piece's and all those on the routes to it from where its dangers stand. If the move
//! neither lands on one nor can empty one, the masks are right to allow it, and the royal piece is still there for a
//! prohibition that asks. Its other moves are tried.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::{Reach, sight_lines};
use qigen_rules_dsl::model::{Action, Condition, Effect, KindSet, Query, Zone};
use qigen_runtime::internal::{SecondPiece, Source, Who, is_spent};
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use super::attacks::{Captures, Terms, merge};
use super::bounds::{distant_routes, removed_zones};
use super::guards::needs_victim;
use super::lasting::survives;
use super::routes::{Routes, Shape};
use crate::{ActionId, SCREEN_CLASSES};

/// What is known of a game's legality before any table is made.
pub(super) struct Analysis<'a> {
    model: &'a Model,
    pub dangers: Vec<Captures>,
    pub unmasked: Vec<(KindSet, Routes)>,
    /// What must hold before a move for one of the doubts to hold after it.
    pub doubts: Vec<Condition>,
    /// The prohibitions of the sort [`Sort::Other`].
    other_prohibitions: Vec<&'a Condition>,
    /// The different sets of kinds that the dangers may not hop over.
    pub screen_classes: Vec<KindSet>,
    /// Whether the dangers are the only attacks, and every attack counts.
    is_plain: bool,
    /// Whether a side may have several royal pieces, and one that is safe is enough. The masks then guard the first.
    guards_one: bool,
    /// By action: whether one of its rules can capture on its target.
    takes: Vec<bool>,
}

/// How one action's moves are found legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MethodKind {
    Masks,
    Royal,
    Castling,
    Removal,
    Trial,
}

/// What can be done with a prohibition.
enum Sort {
    /// It says that the royal piece sees some enemies, or is seen. These are their routes to it.
    Sight(Captures),
    /// It needs this to have held before the move.
    Doubt(Condition),
    Other,
}

/// The moves of an action that a prohibition may forbid, from fewest to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Concern {
    None,
    Checks,
    All,
}

impl<'a> Analysis<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (mut certain, mut unmasked) = sort_attacks(model);
        let (mut doubts, mut other_prohibitions) = (Vec::new(), Vec::new());
        let distant =
            model.strands.iter().filter(|rule| rule.consequences.captures.is_some() && !model.royal_kinds().is_empty());
        for rule in distant {
            match distant_routes(model, rule) {
                Some(routes) => add_unmasked(&mut unmasked, KindSet::single(rule.kind), routes, |_, _| false),
                None => doubts = vec![Condition::Always(true)],
            }
        }
        let are_all_dangers = unmasked.is_empty() && doubts.is_empty();
        let mut concerns_each_royal = model.guards_each_royal();
        for prohibition in model.forbids.iter().map(|forbid| &forbid.condition) {
            // The masks of the enemy's checks would follow only one of several.
            concerns_each_royal |= needs_check(prohibition);
            match sort_prohibition(model, prohibition) {
                Sort::Sight(captures) => {
                    certain.push(captures);
                    // A sight is forbidden for each.
                    concerns_each_royal = true;
                }
                Sort::Doubt(condition) => doubts.push(condition),
                Sort::Other => other_prohibitions.push(prohibition),
            }
        }

        let dangers = merge(certain);
        let hops = dangers.iter().filter(|danger| danger.terms.shape == Shape::Hop);
        let mut screen_classes: Vec<KindSet> = hops.map(|danger| danger.terms.barred).collect();
        screen_classes.order();
        screen_classes.dedup();

        let mut takes = vec![false; model.actions.len()];
        for rule in model.rules.iter().filter(|rule| !rule.takes(model.all_kinds()).is_empty()) {
            rule.actions.iter().for_each(|&action| takes[action.index()] = true);
        }
        let is_plain = are_all_dangers && royal_conditions(model).all(|when| *when == Condition::Always(true));
        let guards_one = model.royal_limit > 1 && is_plain && !concerns_each_royal;
        Self { model, dangers, unmasked, doubts, other_prohibitions, screen_classes, is_plain, guards_one, takes }
    }

    /// Whether every move is tried while a side has several royal pieces.
    pub fn tries_all_with_several_royals(&self) -> bool {
        self.model.royal_limit > 1 && !self.guards_one
    }

    /// Whether the action rearranges the board, but never by a move to an empty square.
    pub fn rearranges_only_on_capture(&self, id: ActionId) -> bool {
        let consequences = &self.action(id).consequences;
        let rearrange = |effects: &[Effect]| effects.iter().flat_map(Effect::cases).any(Effect::rearranges);
        let mut deferred_rules =
            consequences.deferred_rules.iter().filter(|deferred_rule| rearrange(&deferred_rule.effects));
        consequences.rearranges()
            && consequences.captures.is_none()
            && !rearrange(&consequences.effects)
            && deferred_rules.all(|deferred_rule| needs_victim(self.model, &deferred_rule.condition))
    }

    /// `is_quiet` says that the moves in question go to empty squares.
    pub fn method(&self, id: ActionId, is_quiet: bool) -> MethodKind {
        let method = self.method_for_travel(id, is_quiet);
        if method == MethodKind::Trial && self.can_be_removal(id) { MethodKind::Removal } else { method }
    }

    /// The method, among those that look only at where the pieces travel.
    fn method_for_travel(&self, id: ActionId, is_quiet: bool) -> MethodKind {
        let (action, royals) = (self.action(id), self.model.royal_kinds());
        if self.concern(id) == Concern::All {
            return MethodKind::Trial;
        }
        // Without royal pieces the masks allow everything, but a prohibition is also asked about each square of a way.
        if royals.is_empty() && (self.model.forbids.is_empty() || !action.consequences.safely) {
            return MethodKind::Masks;
        }
        if self.can_be_castling(id) {
            return MethodKind::Castling;
        }
        let rearranges = action.consequences.rearranges() && !(is_quiet && self.rearranges_only_on_capture(id));
        if action.consequences.partner_move.is_some() || action.consequences.safely || rearranges {
            return MethodKind::Trial;
        }
        match (royals.contains(action.kind), royals.contains(action.lands())) {
            (false, false) => MethodKind::Masks,
            (true, true) if !action.drops => MethodKind::Royal,
            _ => MethodKind::Trial,
        }
    }

    /// What must hold before a move of this action for something to excuse an attack on the first royal piece after it.
    pub fn retry_when(&self, id: ActionId) -> Condition {
        let may_fail = |condition| {
            let left = self.after_action(condition, id);
            if survives(&left, self.action(id), self.takes[id.index()]) {
                left.negated()
            } else {
                Condition::Always(true)
            }
        };
        if self.guards_one {
            Condition::Always(true)
        } else {
            Condition::one_of(royal_conditions(self.model).map(may_fail))
        }
    }

    /// Whether those of the action's moves that may give check must be tried too.
    pub fn minds_check(&self, id: ActionId) -> bool {
        self.concern(id) == Concern::Checks
    }

    /// A bit for each of the screen classes that a piece of this kind would serve.
    pub fn classes(&self, kind: Kind) -> u64 {
        let served = self.screen_classes.iter().enumerate().filter(|(_, barred)| !barred.contains(kind));
        served.map(|(class, _)| 1 << class).sum()
    }

    /// Whether the position after a second action must be judged, given that the one after the first is legal.
    pub fn tries_second_action(&self, second_piece: SecondPiece) -> bool {
        let royals = self.model.royal_kinds();
        // One more piece on the board can expose a royal one only as a screen, or through a condition.
        let only_shields = self.is_plain
            && self.screen_classes.is_empty()
            && second_piece.source != Source::Board
            && second_piece.kind.is_none_or(|kind| !royals.contains(kind));
        let is_harmless = self.model.forbids.is_empty() && (royals.is_empty() || only_shields);
        !is_harmless
    }

    /// castling asks only the dangers about each square of the royal piece's way. So nothing else may have a say, and
    /// no hop may care which kind its screen is, since the partner is one.
    fn can_be_castling(&self, id: ActionId) -> bool {
        let (action, royals) = (self.action(id), self.model.royal_kinds());
        let has_fixed_way =
            action.consequences.safely && action.consequences.partner_move.is_some_and(|to| to.landings[0].is_some());
        let stays_royal = royals.contains(action.kind) && royals.contains(action.lands());
        let only_dangers_count = self.unmasked.is_empty() && self.doubts.is_empty() && self.model.royal_limit <= 1;
        let any_screen_serves = self.screen_classes.iter().all(|barred| barred.is_empty());
        has_fixed_way
            && stays_royal
            && only_dangers_count
            && any_screen_serves
            && !action.consequences.rearranges()
            && self.retry_when(id) == Condition::Always(false)
            && self.only_check_counts_at_stops()
    }

    fn can_be_removal(&self, id: ActionId) -> bool {
        let (action, royals) = (self.action(id), self.model.royal_kinds());
        let is_common = !royals.is_empty() && !royals.contains(action.kind) && !royals.contains(action.lands());
        let travels_plainly =
            !action.drops && action.consequences.partner_move.is_none() && !action.consequences.safely;
        let is_royal_there = |atom: &Condition| {
            if let Condition::Any(Zone::Pieces(Some(Who::Own) | None, kinds)) = atom
                && royals.without(*kinds).is_empty()
            {
                return Condition::Always(true);
            }
            atom.clone()
        };
        let is_ruled_out =
            |prohibition| self.after_action(prohibition, id).rewrite(&is_royal_there) == Condition::Always(false);
        is_common
            && travels_plainly
            && action.consequences.rearranges()
            && removed_zones(&action.consequences).is_some()
            && self.other_prohibitions.iter().copied().all(is_ruled_out)
    }

    fn only_check_counts_at_stops(&self) -> bool {
        let at_a_stop = |condition: &Condition| {
            condition.rewrite(&|atom| {
                let is_remembered = matches!(atom, Condition::Played(_) | Condition::Captured | Condition::Was(_));
                if is_remembered { Condition::Always(false) } else { atom.clone() }
            })
        };
        self.other_prohibitions.iter().all(|prohibition| at_a_stop(prohibition) == Condition::Always(false))
            && royal_conditions(self.model).all(|condition| at_a_stop(condition) == Condition::Always(true))
    }

    fn concern(&self, id: ActionId) -> Concern {
        let action = self.action(id);
        // Which moves may give check is known only for one piece that travels alone.
        let travels_alone =
            !action.drops && action.consequences.partner_move.is_none() && !action.consequences.rearranges();
        let each = self.other_prohibitions.iter().map(|prohibition| {
            if self.after_action(prohibition, id) == Condition::Always(false) {
                Concern::None
            } else if travels_alone && needs_check(prohibition) {
                Concern::Checks
            } else {
                Concern::All
            }
        });
        each.max().unwrap_or(Concern::None)
    }

    /// What is left of a condition about the position after a move, once the move's action is known.
    fn after_action(&self, condition: &Condition, id: ActionId) -> Condition {
        let action = self.action(id);
        let is_quiet = !action.consequences.removes() && !self.takes[id.index()];
        condition.rewrite(&|atom| match atom {
            Condition::Played(_) if action.memory >> self.model.memory.bit(atom) & 1 != 0 => Condition::Always(true),
            Condition::Played(rules)
                if action
                    .consequences
                    .deferred_rules
                    .iter()
                    .any(|deferred_rule| rules.contains(&deferred_rule.source)) =>
            {
                atom.clone()
            }
            Condition::Played(_) => Condition::Always(false),
            Condition::Captured if is_quiet => Condition::Always(false),
            Condition::Always(_)
            | Condition::Not(_)
            | Condition::And(_)
            | Condition::Or(_)
            | Condition::Any(_)
            | Condition::Compare(..)
            | Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::Captured
            | Condition::Was(_)
            | Condition::Query(_) => atom.clone(),
        })
    }

    fn action(&self, id: ActionId) -> &Action {
        &self.model.actions[id.index()]
    }
}

/// When check counts, for each royal kind.
fn royal_conditions(model: &Model) -> impl Iterator<Item = &Condition> {
    model.pieces.iter().flat_map(|piece| &piece.royal).map(|royal| &royal.condition)
}

/// Whether a prohibition holds only after a move that gives check.
fn needs_check(prohibition: &Condition) -> bool {
    prohibition.clone().into_conjuncts().contains(&Condition::in_check(Who::Enemy))
}

fn sort_prohibition(model: &Model, prohibition: &Condition) -> Sort {
    if let Some(captures) = as_sight(model, prohibition) {
        return Sort::Sight(captures);
    }
    let earlier = prohibition.clone().into_conjuncts().into_iter().filter_map(|operand| {
        let Condition::Was(earlier) = operand else { return None };
        Some(*earlier)
    });
    let earlier = Condition::all(earlier);
    if earlier == Condition::Always(true) { Sort::Other } else { Sort::Doubt(earlier) }
}

fn as_sight(model: &Model, prohibition: &Condition) -> Option<Captures> {
    let Condition::Query(Query::Sees(watchers, seen, direction)) = prohibition else { return None };
    let royal = Zone::Pieces(Some(Who::Own), model.royal_kinds());
    let (_, other) = [(watchers, seen), (seen, watchers)].into_iter().find(|(one, _)| **one == royal)?;
    let Zone::Pieces(Some(Who::Enemy), kinds) = other else { return None };
    let routes = Routes(Side::BOTH.map(|attacker| {
        let mut routes = sight_lines(&model.board, direction, !attacker);
        if *watchers == royal {
            routes.iter_mut().for_each(|route| std::mem::swap(&mut route.origin, &mut route.target));
            routes.order();
        }
        routes
    }));
    let (takes, barred, guard) = (model.royal_kinds(), KindSet::EMPTY, Condition::Always(true));
    Some(Captures { kinds: *kinds, terms: Terms { shape: routes.shape(), takes, barred, guard }, routes })
}

/// The attacks on royal pieces: the dangers, and the unmasked attackers with their routes.
///
/// An attack that play never brings near the royal piece could be a danger, but costs less as an unmasked attacker.
fn sort_attacks(model: &Model) -> (Vec<Captures>, Vec<(KindSet, Routes)>) {
    let (royals, reach) = (model.royal_kinds(), Reach::new(model));
    let is_remote = |kinds: KindSet, routes: &Routes| {
        Side::BOTH.into_iter().all(|side| {
            let (origins, targets) = (reach.of_kinds(side, kinds), reach.of_kinds(!side, royals));
            !routes.0[side.index()].iter().any(|route| origins.contains(route.origin) && targets.contains(route.target))
        })
    };
    let (mut dangers, mut unmasked, mut classes) = (Vec::new(), Vec::new(), Vec::new());
    for mut attack in Captures::of_each_rule(model) {
        attack.terms.takes = attack.terms.takes & royals;
        let Terms { shape, takes, barred, ref guard } = attack.terms;
        if takes.is_empty() {
            continue;
        }
        let needs_class = shape == Shape::Hop && !classes.contains(&barred);
        let fits_masks = takes == royals
            && shape != Shape::MultiHop
            && *guard == Condition::Always(true)
            && !(needs_class && classes.len() == SCREEN_CLASSES);
        if fits_masks && !is_remote(attack.kinds, &attack.routes) {
            classes.extend(needs_class.then_some(barred));
            dangers.push(attack);
        } else {
            add_unmasked(&mut unmasked, attack.kinds, attack.routes, is_remote);
        }
    }
    (dangers, unmasked)
}

/// UnmaskedAttackers share one test if they are of the same kinds, or as long as ordinary play still cannot set it off.
fn add_unmasked(
    unmasked: &mut Vec<(KindSet, Routes)>,
    attackers: KindSet,
    more: Routes,
    is_remote: impl Fn(KindSet, &Routes) -> bool,
) {
    for (kinds, routes) in unmasked.iter_mut().take_while(|_| !is_spent()) {
        let mut joined = routes.clone();
        joined.add(&more);
        if *kinds == attackers || is_remote(*kinds | attackers, &joined) {
            (*kinds, *routes) = (*kinds | attackers, joined);
            return;
        }
    }
    unmasked.push((attackers, more));
}
