//! The operations and tables for what `legality.rs` has decided.

use qigen_rules_dsl::model::{Condition, KindSet, PartnerMove, Route};
use qigen_runtime::internal::Who;
use qigen_runtime::{Kind, Side, Square, SquareSet};

use super::Planner;
use super::attacks::{Captures, backwards};
use super::bounds::{removed_squares, removed_zones};
use super::expr::union;
use super::legality::{Analysis, MethodKind};
use super::play::landings;
use super::routes::{Routes, affordable};
use crate::{
    ActionId, CheckSquares, Danger, Legality, Manner, Method, Prohibition, Royalty, Set, Sets, UnmaskedAttackers,
    Validation,
};

impl Planner<'_> {
    pub(super) fn legality(&mut self, analysis: &Analysis) -> Legality {
        let dangers = analysis.dangers.iter().map(|captures| self.danger(analysis, captures)).collect();
        let unmasked = analysis.unmasked.iter().map(|(kinds, routes)| self.unmasked(*kinds, routes)).collect();
        let prohibitions = self.model.forbids.iter().map(|forbid| {
            self.store.serve(&forbid.name.text);
            let test = self.test(&forbid.condition);
            Prohibition { name: forbid.name.text.clone(), test, looks_ahead: forbid.looks_ahead }
        });
        let prohibitions = prohibitions.collect();
        self.store.serve("doubt");
        let try_all_when =
            (!analysis.doubts.is_empty()).then(|| self.test(&Condition::one_of(analysis.doubts.clone())));
        let (royalty, attacks) = (self.royalty(), self.attacks());
        let distant_attacks = self.distant_attacks();
        Legality {
            royalty,
            attacks,
            distant_attacks,
            dangers,
            unmasked,
            try_all_when,
            tries_all_with_several_royals: analysis.tries_all_with_several_royals(),
            prohibitions,
        }
    }

    pub(super) fn validation(
        &mut self,
        analysis: &Analysis,
        id: ActionId,
        manner: Manner,
        is_quiet: bool,
    ) -> Validation {
        let action = &self.model.actions[id.index()];
        let masks = Method::Masks { classes: analysis.classes(action.lands()) };
        let method = match (analysis.method(id, is_quiet), action.consequences.partner_move) {
            (MethodKind::Masks, _) => masks,
            // A royal piece that stays where it is must only be out of check, which the masks tell.
            (MethodKind::Royal, _) if manner != Manner::Move => masks,
            (MethodKind::Royal, _) => Method::Royal,
            (MethodKind::Castling, Some(partner_move)) => self.castling(action.kind, partner_move),
            (MethodKind::Removal, _) => return by_itself(self.removal(id)),
            (MethodKind::Castling | MethodKind::Trial, _) => return by_itself(Method::Trial),
        };
        let check_squares = analysis.minds_check(id).then(|| self.check_squares(analysis, action.lands()));
        self.store.serve("excuse");
        let retry_when = Some(analysis.retry_when(id)).filter(|condition| *condition != Condition::Always(false));
        Validation { method, retry_when: retry_when.map(|condition| self.test(&condition)), check_squares }
    }

    fn royalty(&mut self) -> Royalty {
        let model = self.model;
        // The royal kinds, by the condition under which check counts for them.
        let mut by_condition: Vec<(&Condition, KindSet)> = Vec::new();
        for (kind, piece) in model.kinds().zip(&model.pieces) {
            let Some(royal) = &piece.royal else { continue };
            match by_condition.iter_mut().find(|(known, _)| **known == royal.condition) {
                Some((_, kinds)) => *kinds = *kinds | KindSet::single(kind),
                None => by_condition.push((&royal.condition, KindSet::single(kind))),
            }
        }
        self.store.serve("royalty");
        let guarded = by_condition.into_iter().map(|(condition, kinds)| {
            let pieces = Set::Pieces(self.pieces(Some(Who::Own), kinds));
            match self.test_if_any(condition) {
                Some(test) => Set::When(Box::new(test), Box::new(pieces)),
                None => pieces,
            }
        });
        Royalty {
            guarded: union(guarded),
            pieces: self.pieces(Some(Who::Own), model.royal_kinds()),
            guards_each: model.guards_each_royal(),
            limit: model.royal_limit,
        }
    }

    fn danger(&mut self, analysis: &Analysis, captures: &Captures) -> Danger {
        self.serve_attackers(captures.kinds);
        let class = analysis.screen_classes.iter().position(|&barred| barred == captures.terms.barred);
        Danger {
            attackers: self.pieces(Some(Who::Enemy), captures.kinds),
            approaches: self.approaches(captures, class.unwrap_or(0)),
            near: self.near(&captures.routes),
            reach: self.fast_reach(&captures.routes, captures.terms.barred),
        }
    }

    fn unmasked(&mut self, kinds: KindSet, routes: &Routes) -> UnmaskedAttackers {
        self.serve_attackers(kinds);
        UnmaskedAttackers { attackers: self.pieces(Some(Who::Enemy), kinds), near: self.near(routes) }
    }

    /// By the square of the other side's royal piece: the origins of the routes to it, or to a square that it can move to.
    fn near(&mut self, routes: &Routes) -> Sets {
        let (model, royals) = (self.model, self.model.royal_kinds());
        let tables = Side::BOTH.map(|attacker| {
            let mut origins = vec![SquareSet::EMPTY; model.board.grid.area()];
            backwards(&routes.0[attacker.index()]).for_each(|(target, origin)| origins[target.index()] |= origin);
            let royal_rules = model
                .bases
                .iter()
                .filter(|rule| royals.contains(rule.kind) && rule.consequences.partner_move.is_none());
            let royal_routes = royal_rules.flat_map(|rule| affordable(&rule.routes[(!attacker).index()]));
            let staying = model.board.squares.into_iter().map(|square| (square, square));
            let steps = royal_routes.map(|route| (route.origin, route.target)).chain(staying);
            self.store.table_by_square(steps.map(|(royal, next)| (royal, origins[next.index()])))
        });
        self.store.sets("near", tables)
    }

    fn castling(&mut self, kind: Kind, partner_move: PartnerMove) -> Method {
        let board = &self.model.board;
        let crossed = |side: Side, origin: Square| {
            let [landing, _] = partner_move.landings(side, origin, origin);
            board.grid.run(origin, landing).into_iter().flatten().skip(1).collect()
        };
        let rows = |side: Side| board.squares.into_iter().map(move |origin| (origin, crossed(side, origin)));
        let tables = Side::BOTH.map(|side| self.store.table_by_square(rows(side)));
        self.store.serve(self.model.kind_name(kind));
        Method::Castling { crossed: self.store.sets("way", tables), landings: landings(partner_move) }
    }

    fn removal(&mut self, id: ActionId) -> Method {
        let (model, action) = (self.model, &self.model.actions[id.index()]);
        let Some(zones) = removed_zones(&action.consequences) else { return Method::Trial };
        let tables = Side::BOTH.map(|side| {
            let rules = model.rules.iter().filter(|rule| rule.actions.contains(&id));
            let routes = rules.flat_map(|rule| affordable(&rule.routes[side.index()]));
            let rows = routes.map(|route| (route.target, removed_squares(&zones, model.board.squares, side, route)));
            self.store.table_by_square(rows)
        });
        self.store.serve(model.kind_name(action.kind));
        Method::Removal { removed: self.store.sets("removed", tables) }
    }

    fn check_squares(&mut self, analysis: &Analysis, kind: Kind) -> CheckSquares {
        let dangers = analysis.dangers.iter().map(|danger| (danger.kinds, &danger.routes));
        let unmasked = analysis.unmasked.iter().map(|(kinds, routes)| (*kinds, routes));
        let mut all = Routes::default();
        for (_, routes) in dangers.chain(unmasked).filter(|(kinds, _)| kinds.contains(kind)) {
            all.add(&Routes(routes.0.each_ref().map(|routes| affordable(routes).iter().map(reversed).collect())));
        }
        self.serve_attackers(KindSet::single(kind));
        // With any piece for a screen the routes reach more, if anything.
        let reach = self.fast_reach(&all, KindSet::EMPTY);
        CheckSquares { royals: self.pieces(Some(Who::Enemy), self.model.royal_kinds()), reach }
    }
}

/// The judge for a scrutiny that already tries whatever it is unsure of.
fn by_itself(method: Method) -> Validation {
    Validation { method, retry_when: None, check_squares: None }
}

/// The way back. That of a multi-hop asks for nothing, since it could not be followed along with the others.
fn reversed(route: &Route) -> Route {
    if route.is_multi_hop {
        Route::leap(route.target, route.origin)
    } else {
        Route { origin: route.target, target: route.origin, ..*route }
    }
}
