//! A piece's rules: those with a path, with their routes, and the `on` rules that add to them.

use std::collections::HashMap;
use std::sync::Arc;

use qigen_runtime::internal::Who;
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use super::clauses::{Terms, may_attack};
use super::roles::Roles;
use super::{Context, Resolved, Resolver, Site, cost};
use crate::analysis::{Excess, bound_ways, expand, narrow, with_landings};
use crate::merge::MAX_RULES;
use crate::model::{
    BaseId, Clause, Condition, Host, Limit, Model, OnRule, Path, Route, Rule, Waypoint, WrittenId, Zone,
};
use crate::{Diagnostic, Span, ast};

type Routes = [Arc<[Route]>; 2];

impl<'a> Resolver<'a> {
    /// Gives the model its rules: those with a path, those that limit or add to them, and the forms that they give together.
    pub(super) fn rules(&mut self, model: &mut Model) {
        let mut known = HashMap::new();
        for (source, kind, written) in self.scope.each_rule().collect::<Vec<_>>() {
            let before = self.weight;
            self.roles = Roles::of_mover(kind);
            let terms = self.terms(&model.pieces, kind, written);
            self.weights.push(self.weight - before + cost::weight_of_text(written.span));
            match &written.path {
                ast::Path::On(moves) => model.on_rules.extend(self.on_rule(source, moves, terms).ok()),
                ast::Path::Limits(moves) => model.limit_rules.extend(self.on_rule(source, moves, terms).ok()),
                ast::Path::Legs(_)
                | ast::Path::Jump(_)
                | ast::Path::As(_)
                | ast::Path::Stay
                | ast::Path::Drop { .. }
                | ast::Path::After(_) => model.bases.extend(self.base(source, terms, &mut known).ok()),
            }
        }
        self.roles = Roles::default();
        // `becomes reverse` is nothing to a piece with one face.
        model.on_rules.retain(|on_rule| on_rule.becomes.as_ref().is_none_or(|kinds| !kinds.is_empty()));
        for on_rule in model.on_rules.iter_mut().chain(&mut model.limit_rules) {
            on_rule.hosts = self.hosts(on_rule, &model.bases);
        }
        (0..model.bases.len()).map(BaseId::new).try_for_each(|base| self.spell_out(model, base)).ok();
        model.rules.iter().for_each(|form| self.check_second_actions(form));
    }

    /// Adds the strands of the base at `index`, and their forms.
    fn spell_out(&mut self, model: &mut Model, index: BaseId) -> Resolved<()> {
        let strands = self.strands(model, index)?;
        if let Path::Borrowed(_) = model.bases[index].path {
            model.bases[index].routes = all_routes(&strands);
        }
        for strand in strands {
            self.add_forms(&strand, index, &model.on_rules, &mut model.rules)?;
            model.strands.push(strand);
        }
        Ok(())
    }

    fn add_forms(&mut self, base: &Rule, index: BaseId, on_rules: &[OnRule], all: &mut Vec<Rule>) -> Resolved<()> {
        let forms = self.forms(base, index, on_rules);
        let earlier_siblings = all.iter().rev().take_while(|form| form.kind == base.kind).count();
        let siblings = earlier_siblings + forms.as_ref().map_or(0, Vec::len);
        // What meets a limit here is the last `on` rule that splits the base, or else the base itself.
        let guests = on_rules.iter().filter(|on_rule| on_rule.hosts.iter().any(|host| host.base == index));
        let splitters = guests.filter(|on_rule| on_rule.becomes.is_some() || !on_rule.clauses.is_empty());
        let span = splitters.map(|on_rule| self.scope.rule(on_rule.source).span).next_back();
        let span = span.unwrap_or(base.written.span);
        self.spend(span, forms.iter().flatten().map(|form| cost::of_form(form, self.weight_of(form), siblings)).sum())?;
        let Some(forms) = forms.filter(|forms| all.len() + forms.len() <= MAX_RULES) else {
            let message = format!("with their `on` rules, the game's moves take over {MAX_RULES} forms");
            return self.fail("limit", span, message, "use fewer `on` rules with `becomes` or `then`");
        };
        all.extend(forms);
        Ok(())
    }

    fn on_rule(&mut self, source: WrittenId, moves: &'a ast::Expr, terms: Resolved<Terms>) -> Resolved<OnRule> {
        let moves = self.move_set(moves)?;
        let Terms { clauses, consequences, becomes, is_optional } = terms?;
        let kind = self.scope.rules[source.index()].0;
        Ok(OnRule { kind, source, moves, clauses, consequences, becomes, is_optional, hosts: Vec::new() })
    }

    fn hosts(&self, on_rule: &OnRule, bases: &[Rule]) -> Vec<Host> {
        let span = self.scope.rule(on_rule.source).path_span;
        // A change of kind is added only to a rule that has none of its own.
        let is_open = |base: &Rule| base.kind == on_rule.kind && (on_rule.becomes.is_none() || base.becomes == [None]);
        let host = |(index, base): (BaseId, &Rule)| {
            let covered = self.covered(base, on_rule);
            if covered == Condition::Always(false) {
                return None;
            }
            let limit = self.narrowing(&covered);
            Some(Host { base: index, narrowing: limit.map(|limit| Clause { span, limit }) })
        };
        BaseId::enumerate(bases).filter(|(_, base)| is_open(base)).filter_map(host).collect()
    }

    /// The limit that leaves just the moves that are [`Resolver::covered`]. `None` means that all of them are.
    fn narrowing(&self, covered: &Condition) -> Option<Limit> {
        if *covered == Condition::Always(true) {
            return None;
        }
        if *covered == Condition::Captured {
            return Some(Limit::Capture);
        }
        if *covered == Condition::Captured.negated() {
            return Some(Limit::Quiet);
        }
        let before_the_move =
            |atom: &Condition| if *atom == Condition::Captured { self.takes_on_target() } else { atom.clone() };
        Some(Limit::If(covered.rewrite(&before_the_move)))
    }

    /// Which of a base's moves an `on` rule is about, by who is to move and by whether the move captures.
    ///
    /// What a `removes` will take is not known before the move, so each move of such a rule counts as a capture.
    fn covered(&self, base: &Rule, on_rule: &OnRule) -> Condition {
        let moves = &on_rule.moves;
        if moves.names(base) || self.scope.rule(on_rule.source).only_keeps() {
            return Condition::Always(true);
        }
        let captures = moves.captures.then_some(Condition::Captured);
        Condition::one_of(captures.into_iter().chain([moves.others.clone()])).rewrite(&|atom| match atom {
            Condition::Captured if base.consequences.removes() => Condition::Always(true),
            Condition::Captured if base.takes(self.scope.all_kinds).is_empty() => Condition::Always(false),
            Condition::Played(rules) => Condition::Always(rules.contains(&base.sources[0])),
            Condition::ToMove(waiting) => Condition::ToMove(waiting.opponent()),
            Condition::Moved(mover) => Condition::ToMove(*mover),
            Condition::Always(_)
            | Condition::Not(_)
            | Condition::And(_)
            | Condition::Or(_)
            | Condition::Any(_)
            | Condition::Compare(..)
            | Condition::Captured
            | Condition::Was(_)
            | Condition::Query(_) => atom.clone(),
        })
    }

    /// That an enemy stands on the move's target.
    pub(super) fn takes_on_target(&self) -> Condition {
        Condition::any(Zone::Target.and(Zone::Pieces(Some(Who::Enemy), self.scope.all_kinds)))
    }

    fn check_second_actions(&mut self, rule: &Rule) {
        let clauses = rule.sources.iter().flat_map(|&source| &self.scope.rule(source).clauses);
        let spans: Vec<Span> = clauses
            .filter(|clause| matches!(clause.kind, ast::ClauseKind::Then { .. }))
            .map(|clause| clause.span)
            .collect();
        if let [first, second, ..] = spans[..] {
            let help = "keep the two rules to different moves, or remove one";
            self.report.add(
                Diagnostic::error("duplicate", second, "a move has one second action", help)
                    .also(first, "it has this one too"),
            );
        }
    }

    /// `known` has the routes of the rules that another piece has too.
    fn base(&mut self, index: WrittenId, terms: Resolved<Terms>, known: &mut HashMap<Span, Routes>) -> Resolved<Rule> {
        let (kind, written) = self.scope.rules[index.index()];
        let before = self.weight;
        let (path, landing) = self.path(written)?;
        self.weights[index.index()] += if landing.is_some() { self.weight - before } else { 0 };
        let Terms { clauses, mut consequences, becomes, is_optional } = terms?;
        if written.takes_in_passing() {
            consequences.captures =
                Some(consequences.captures.into_iter().fold(Zone::Waypoint(Waypoint::Via), Zone::or));
            self.has_waypoints = true;
        }
        let mut rule = Rule {
            kind,
            name: written.name.text.clone(),
            written: written.clone(),
            sources: vec![index],
            path,
            clauses: landing.into_iter().chain(clauses).collect(),
            consequences,
            becomes: becomes.map_or(vec![None], |kinds| choices(kind, &kinds, is_optional)),
            actions: Vec::new(),
            routes: Routes::default(),
        };
        self.respect_seams(&mut rule)?;
        rule.routes = known.get(&written.span).cloned().map_or_else(|| self.routes(&rule), Ok)?;
        // With `start of mover`, one text gives each piece other routes.
        if !self.roles.has_read_mover {
            known.insert(written.span, rule.routes.clone());
        }
        Ok(rule)
    }

    /// Castling crosses no joined edge. Any other move that must be safe on its way could have two ways.
    fn respect_seams(&mut self, rule: &mut Rule) -> Resolved<()> {
        if self.board.joined == [false; 2] {
            return Ok(());
        }
        if let Path::Legs(legs) = &mut rule.path
            && rule.consequences.partner_move.is_some_and(|partner_move| partner_move.castles())
        {
            legs.iter_mut().for_each(|leg| leg.wraps = false);
        } else if rule.consequences.safely {
            let message = "`safely` cannot tell which way round a joined board the piece goes";
            let help = "ask for the squares that it passes with `attacked`";
            return self.fail("misplaced", rule.written.span, message, help);
        }
        Ok(())
    }

    /// The path, and for a jump the clause that says where to.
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
            ast::Path::On(_) | ast::Path::After(_) | ast::Path::Limits(_) => {
                let help = "move it out of the braces, and name the piece in its moves: `after guard's move`";
                return self.fail("misplaced", rule.path_span, "an `after` rule belongs to no piece", help);
            }
        })
    }

    pub(super) fn routes(&mut self, rule: &Rule) -> Resolved<Routes> {
        let board = self.board;
        let of = |side| {
            self.budget.spend(cost::of_origins(self.area(), self.weight_of(rule)))?;
            let routes = expand(&board, &rule.path, &rule.clauses, side, self.budget)?;
            bound_ways(&routes)?;
            self.budget.spend(cost::of_own_clauses(rule, self.weight_of(rule), routes.len()))?;
            let routes = narrow(&board, &routes.into(), &rule.clauses, side);
            let Some(partner_move) = &rule.consequences.partner_move else { return Ok(routes) };
            let moving = routes.iter().filter(|route| route.origin != route.target);
            let mut routes: Vec<Route> =
                moving.filter_map(|&route| with_landings(&board, route, partner_move, side)).collect();
            routes.order();
            Ok::<_, Excess>(routes.into())
        };
        let routes = of(Side::First).and_then(|first| Ok([first, of(Side::Second)?]));
        routes.or_else(|excess| self.exceed(rule.written.path_span, excess))
    }
}

fn all_routes(rules: &[Rule]) -> Routes {
    Side::BOTH.map(|side| {
        let mut routes: Vec<Route> = rules.iter().flat_map(|rule| rule.routes[side.index()].iter().copied()).collect();
        routes.order();
        routes.dedup();
        routes.into()
    })
}

/// What a piece may be after a move. To become what it is already is to stay as it is.
pub(super) fn choices(kind: Kind, kinds: &[Kind], is_optional: bool) -> Vec<Option<Kind>> {
    let stays = (is_optional || kinds.contains(&kind)).then_some(None);
    stays.into_iter().chain(kinds.iter().copied().filter(|&new| new != kind).map(Some)).collect()
}
