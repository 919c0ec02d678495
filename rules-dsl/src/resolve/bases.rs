//! A rule with a path as it is written, before any other rule narrows it or adds to it: a *base*, with its routes.

use std::collections::HashMap;
use std::sync::Arc;

use qigen_runtime::Side;
use qigen_sort::Order;

use super::clauses::{Terms, may_attack};
use super::rules::choices;
use super::{Context, Resolved, Resolver, Site, cost};
use crate::analysis::{Excess, bound_ways, expand, narrow, with_landings};
use crate::model::{Clause, Limit, Path, Route, Rule, Waypoint, WrittenId, Zone};
use crate::{Span, ast};

/// A rule's routes, by side.
pub(super) type Routes = [Arc<[Route]>; 2];
/// The routes found so far, by where their rule is written, so that the pieces that have one rule share them.
pub(super) type SharedRoutes = HashMap<Span, Routes>;

impl<'a> Resolver<'a> {
    /// The base that the written rule `source` gives. Its path is read even if its `terms` have an error.
    pub(super) fn base(
        &mut self,
        source: WrittenId,
        terms: Resolved<Terms>,
        shared: &mut SharedRoutes,
    ) -> Resolved<Rule> {
        let (kind, written) = self.scope.rules[source.index()];
        let before = self.meter.weight;
        let (path, jump_clause) = self.path(written)?;
        // A jump's zone is kept as a clause, so it weighs as the other clauses do.
        if jump_clause.is_some() {
            self.meter.rule_weights[source.index()] += self.meter.weight - before;
        }
        let Terms { clauses, mut consequences, becomes, is_optional } = terms?;
        if written.takes_in_passing() {
            let via = Zone::Waypoint(Waypoint::Via);
            consequences.captures = Some(match consequences.captures {
                Some(others) => via.or(others),
                None => via,
            });
            self.has_waypoints = true;
        }
        let mut kinds = becomes.unwrap_or_else(|| vec![kind]);
        if is_optional {
            kinds.push(kind);
        }
        let mut rule = Rule {
            kind,
            name: written.name.text.clone(),
            named_after: vec![source],
            written: written.clone(),
            sources: vec![source],
            path,
            clauses: jump_clause.into_iter().chain(clauses).collect(),
            consequences,
            becomes: choices(kind, &kinds),
            actions: Vec::new(),
            routes: Routes::default(),
        };
        self.respect_seams(&mut rule)?;
        rule.routes = match shared.get(&written.span) {
            Some(routes) => routes.clone(),
            None => self.routes(&rule)?,
        };
        // With `start of mover`, one text gives each piece other routes.
        if !self.roles.has_read_mover {
            shared.insert(written.span, rule.routes.clone());
        }
        Ok(rule)
    }

    /// Keeps castling from crossing joined edges. Any other move that must be safe on its way is refused on such a
    /// board, since it could have two ways.
    fn respect_seams(&mut self, rule: &mut Rule) -> Resolved<()> {
        if self.board.joined == [false; 2] {
            return Ok(());
        }
        if let Path::Legs(legs) = &mut rule.path
            && rule.consequences.partner_move.is_some_and(|partner_move| partner_move.castles())
        {
            for leg in legs {
                leg.wraps = false;
            }
        } else if rule.consequences.safely {
            let message = "`safely` cannot tell which way round a joined board the piece goes";
            let help = "ask for the squares that it passes with `attacked`";
            return self.fail("misplaced", rule.written.span, message, help);
        }
        Ok(())
    }

    /// A rule's path, and for a jump the clause that says where to.
    fn path(&mut self, rule: &'a ast::Rule) -> Resolved<(Path, Option<Clause>)> {
        let cx = Context::new(Site::Ends { captures: may_attack(rule) });
        Ok(match &rule.path {
            ast::Path::Stay => (Path::Stay, None),
            ast::Path::As(lenders) => (Path::Borrowed(self.zone(lenders, cx)?), None),
            ast::Path::Drop { .. } => (Path::Drop, None),
            ast::Path::Legs(legs) => (Path::Legs(self.legs(legs, cx)?), None),
            ast::Path::Jump(zone) => {
                (Path::Jump, Some(Clause { span: rule.path_span, limit: Limit::To(self.zone(zone, cx)?) }))
            }
            // Only an `after` rule comes here, since `read_written_rules` makes no base of the other two.
            ast::Path::On(_) | ast::Path::After(_) | ast::Path::Limits(_) => {
                let help = "move it out of the braces, and name the piece in its moves: `after guard's move`";
                return self.fail("misplaced", rule.path_span, "an `after` rule belongs to no piece", help);
            }
        })
    }

    /// A rule's path spelt out, less what its clauses rule out by geometry alone.
    pub(super) fn routes(&mut self, rule: &Rule) -> Resolved<Routes> {
        let routes =
            self.routes_of(rule, Side::First).and_then(|first| Ok([first, self.routes_of(rule, Side::Second)?]));
        routes.or_else(|excess| self.exceed(rule.written.path_span, excess))
    }

    fn routes_of(&self, rule: &Rule, side: Side) -> Result<Arc<[Route]>, Excess> {
        let weight = self.weight_of(rule);
        self.budget.spend(cost::of_origins(self.area(), weight))?;
        let routes = expand(&self.board, &rule.path, &rule.clauses, side, self.budget)?;
        bound_ways(&routes)?;
        self.budget.spend(cost::of_own_clauses(rule, weight, routes.len()))?;
        let routes = narrow(&self.board, &routes.into(), &rule.clauses, side);
        let Some(partner_move) = &rule.consequences.partner_move else { return Ok(routes) };
        // A piece is not its own partner.
        let moving = routes.iter().filter(|route| route.origin != route.target);
        let mut routes: Vec<Route> =
            moving.filter_map(|&route| with_landings(&self.board, route, partner_move, side)).collect();
        routes.order();
        Ok(routes.into())
    }
}
