//! Builds the operations and tables for what `threats.rs` and `legality.rs` have decided.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, KindSet, PartnerMove, Route};
use qigen_runtime::internal::Who;
use qigen_runtime::{Kind, Side, Square, SquareSet};

use super::Planner;
use super::attacks::{Captures, targets_with_origins};
use super::bounds::{removed_squares, removed_zones};
use super::expr::union;
use super::legality::{Analysis, MethodKind, Targets};
use super::play::landings;
use super::routes::{Routes, pay_for};
use super::threats::Unmasked;
use crate::{
    ActionId, CheckSquares, Danger, Legality, Manner, Method, Prohibition, Royalty, Set, Sets, Test, UnmaskedAttackers,
    Validation,
};

impl Planner<'_> {
    /// All that a back end needs to find attacks, to make the masks, and to try a move.
    pub(super) fn legality(&mut self, analysis: &Analysis) -> Legality {
        let threats = &analysis.threats;
        Legality {
            dangers: threats.dangers.iter().map(|captures| self.danger(captures, &threats.screen_classes)).collect(),
            unmasked: threats.unmasked.iter().map(|unmasked| self.unmasked_attackers(unmasked)).collect(),
            prohibitions: self.prohibitions(),
            try_all_when: self.try_all_when(&threats.try_all_when),
            tries_all_with_several_royals: analysis.tries_all_with_several_royals(),
            royalty: self.royalty(),
            attacks: self.attacks(),
            distant_attacks: self.distant_attacks(),
        }
    }

    /// How those of an action's moves are found legal that have this manner and such targets.
    pub(super) fn validation(
        &mut self,
        analysis: &Analysis,
        id: ActionId,
        manner: Manner,
        targets: Targets,
    ) -> Validation {
        let action = &self.model.actions[id.index()];
        let masks = Method::Masks { classes: analysis.screen_class_bits(action.lands()) };
        let method = match (analysis.method(id, targets), action.consequences.partner_move) {
            (MethodKind::Masks, _) => masks,
            // A royal piece that stays where it is must only be out of check, which the masks tell.
            (MethodKind::Royal, _) if manner != Manner::Move => masks,
            (MethodKind::Royal, _) => Method::Royal,
            (MethodKind::Castling, Some(partner_move)) => self.castling(action.kind, partner_move),
            (MethodKind::Removal, _) => return without_more_trials(self.removal(id)),
            (MethodKind::Castling | MethodKind::Trial, _) => return without_more_trials(Method::Trial),
        };
        let check_squares = analysis.tries_checks(id).then(|| self.check_squares(analysis, action.lands()));
        self.store.name_after("excuse");
        let retry_when = analysis.retry_when(id);
        let retry_when = (retry_when != Condition::Always(false)).then(|| self.test(&retry_when));
        Validation { method, retry_when, check_squares }
    }

    fn prohibitions(&mut self) -> Vec<Prohibition> {
        let mut prohibitions = Vec::new();
        for forbid in &self.model.forbids {
            self.store.name_after(&forbid.name.text);
            let test = self.test(&forbid.condition);
            prohibitions.push(Prohibition { name: forbid.name.text.clone(), test, looks_ahead: forbid.looks_ahead });
        }
        prohibitions
    }

    /// The test that one of the conditions holds, or `None` if there are none.
    fn try_all_when(&mut self, conditions: &[Condition]) -> Option<Test> {
        self.store.name_after("doubt");
        (!conditions.is_empty()).then(|| self.test(&Condition::one_of(conditions.to_vec())))
    }

    /// Which kinds are royal, and when check counts for each.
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
        self.store.name_after("royalty");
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

    fn danger(&mut self, captures: &Captures, screen_classes: &[KindSet]) -> Danger {
        self.name_after_attackers(captures.kinds);
        // Only a hop has a class, and only a hop reads it.
        let class = screen_classes.iter().position(|&barred| barred == captures.terms.barred);
        Danger {
            attackers: self.pieces(Some(Who::Enemy), captures.kinds),
            approaches: self.approaches(captures, class.unwrap_or(0)),
            near: self.origins_near_royal(&captures.routes),
            reach: self.fast_reach(&captures.routes, captures.terms.barred),
        }
    }

    fn unmasked_attackers(&mut self, unmasked: &Unmasked) -> UnmaskedAttackers {
        self.name_after_attackers(unmasked.kinds);
        let attackers = self.pieces(Some(Who::Enemy), unmasked.kinds);
        UnmaskedAttackers { attackers, near: self.origins_near_royal(&unmasked.routes) }
    }

    /// By the attacker's side, and then by the square of the other side's royal piece: the origins of the routes to
    /// that square, or to one that the royal piece can move to.
    fn origins_near_royal(&mut self, routes: &Routes) -> Sets {
        let model = self.model;
        let tables = Side::BOTH.map(|attacker| {
            let mut origins_by_target = vec![SquareSet::EMPTY; model.board.grid.area()];
            for (target, origin) in targets_with_origins(routes.of(attacker)) {
                origins_by_target[target.index()] |= origin;
            }
            let rows = royal_steps(model, !attacker).map(|(royal, next)| (royal, origins_by_target[next.index()]));
            self.store.table_by_square(rows)
        });
        self.store.sets("near", tables)
    }

    /// The method for castling, with a table of the squares that the royal piece crosses from each origin.
    fn castling(&mut self, kind: Kind, partner_move: PartnerMove) -> Method {
        let board = &self.model.board;
        let crossed = |side: Side, origin: Square| {
            // The piece's landing is fixed, so any square will do for the partner's.
            let [landing, _] = partner_move.landings(side, origin, origin);
            // The run begins with the origin, and the masks already tell whether the piece is in check there.
            board.grid.run(origin, landing).into_iter().flatten().skip(1).collect()
        };
        let tables = Side::BOTH.map(|side| {
            let rows = board.squares.into_iter().map(|origin| (origin, crossed(side, origin)));
            self.store.table_by_square(rows)
        });
        self.store.name_after(self.model.kind_name(kind));
        Method::Castling { crossed: self.store.sets("way", tables), landings: landings(partner_move) }
    }

    /// The method for a removal, with a table of the squares that a move to each target may empty.
    fn removal(&mut self, id: ActionId) -> Method {
        let model = self.model;
        let action = &model.actions[id.index()];
        // The analysis chooses this method only if the zones have bounds, so the trial is a mere fallback.
        let Some(zones) = removed_zones(&action.consequences) else { return Method::Trial };
        let tables = Side::BOTH.map(|side| {
            let rules = model.rules.iter().filter(|rule| rule.actions.contains(&id));
            let routes = rules.flat_map(|rule| pay_for(&rule.routes[side.index()]));
            let rows = routes.map(|route| (route.target, removed_squares(&zones, model.board.squares, side, route)));
            self.store.table_by_square(rows)
        });
        self.store.name_after(model.kind_name(action.kind));
        Method::Removal { removed: self.store.sets("removed", tables) }
    }

    /// The squares from which a piece of this kind may give check: its attacks, run backwards from the royal pieces.
    fn check_squares(&mut self, analysis: &Analysis, kind: Kind) -> CheckSquares {
        let dangers = analysis.threats.dangers.iter().map(|danger| (danger.kinds, &danger.routes));
        let unmasked = analysis.threats.unmasked.iter().map(|unmasked| (unmasked.kinds, &unmasked.routes));
        let mut ways_back = Routes::default();
        for (_, routes) in dangers.chain(unmasked).filter(|(kinds, _)| kinds.contains(kind)) {
            let more = Side::BOTH.map(|side| pay_for(routes.of(side)).iter().map(reversed).collect());
            ways_back.add(&Routes(more));
        }
        self.name_after_attackers(KindSet::single(kind));
        // No screen is barred. That can only add squares, and a square too many costs only a trial.
        let reach = self.fast_reach(&ways_back, KindSet::EMPTY);
        CheckSquares { royals: self.pieces(Some(Who::Enemy), self.model.royal_kinds()), reach }
    }
}

/// Each square of a side's royal piece, paired with itself and with each that it can reach without a partner.
fn royal_steps(model: &Model, side: Side) -> impl Iterator<Item = (Square, Square)> {
    let royals = model.royal_kinds();
    // A move with a partner needs no table of near attackers: it is tried, or asks each danger about its way.
    let rules =
        model.bases.iter().filter(move |rule| royals.contains(rule.kind) && rule.consequences.partner_move.is_none());
    let routes = rules.flat_map(move |rule| pay_for(&rule.routes[side.index()]));
    let staying = model.board.squares.into_iter().map(|square| (square, square));
    routes.map(|route| (route.origin, route.target)).chain(staying)
}

/// The validation by a method that already tries whatever it is unsure of.
fn without_more_trials(method: Method) -> Validation {
    Validation { method, retry_when: None, check_squares: None }
}

/// The way back along a route. A multi-hop's becomes a leap, which is always open, since one table cannot hold
/// multi-hops along with other routes.
fn reversed(route: &Route) -> Route {
    if route.is_multi_hop {
        Route::leap(route.target, route.origin)
    } else {
        Route { origin: route.target, target: route.origin, ..*route }
    }
}
