//! The rules that give the moves: each path, in every form that its piece's `on` rules give it.
//!
//! An `on` rule splits a rule into the moves for which it holds and the rest. So the back ends see only plain rules,
//! of which each has one set of effects, and what geometry decides is folded into their routes.

use std::collections::HashMap;
use std::sync::Arc;

use qigen_runtime::internal::Who;
use qigen_runtime::{Kind, Side};

use super::clauses::{Terms, may_capture, only_keeps};
use super::{Context, Resolved, Resolver, Site};
use crate::analysis::{Excess, bound_ways, expand, narrow, with_landings};
use crate::merge::MAX_RULES;
use crate::model::{Clause, Condition, Limit, MoveSet, Path, Piece, Route, Rule, Zone};
use crate::{Diagnostic, Span, ast};

type Routes = [Arc<[Route]>; 2];

/// What keeping a route costs: its size on 64 bits. Its size on this machine would make the limit depend on that.
const ROUTE_BYTES: u64 = 72;

/// One piece's `on` rule.
struct Modifier<'a> {
    /// Its index among the written rules.
    index: usize,
    kind: Kind,
    written: &'a ast::Rule,
    moves: MoveSet,
    terms: Terms,
}

impl<'a> Resolver<'a> {
    /// The rules that have a path, on their own and in all their forms.
    pub(super) fn rules(&mut self, pieces: &[Piece]) -> (Vec<Rule>, Vec<Rule>) {
        let (mut bases, mut modifiers, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        for (index, (kind, written)) in self.scope.rules.clone().into_iter().enumerate() {
            let before = self.weight;
            let terms = self.terms(pieces, kind, written);
            self.weights.push(self.weight - before + written.span.range().len() as u64 / 16);
            match &written.path {
                ast::Path::On(moves) => {
                    let both = self.move_set(moves).and_then(|moves| Ok((moves, terms?)));
                    modifiers.extend(both.ok().map(|(moves, terms)| Modifier { index, kind, written, moves, terms }));
                }
                _ => bases.extend(self.base(index, terms, &mut known).ok()),
            }
        }
        // `becomes reverse` is nothing to a piece with one face.
        modifiers.retain(|modifier| modifier.terms.becomes.as_ref().is_none_or(|kinds| !kinds.is_empty()));
        let mut rules = Vec::new();
        for base in &bases {
            let own: Vec<&Modifier> = modifiers.iter().filter(|modifier| modifier.kind == base.kind).collect();
            let forms = self.forms(base, &own);
            let siblings = rules.iter().rev().take_while(|rule: &&Rule| rule.kind == base.kind).count()
                + forms.as_ref().map_or(0, Vec::len);
            if self
                .spend(base.written.span, forms.iter().flatten().map(|form| self.cost_of(form, siblings)).sum())
                .is_err()
            {
                break;
            }
            match forms.filter(|forms| rules.len() + forms.len() <= MAX_RULES) {
                Some(forms) => rules.extend(forms),
                None => {
                    let message = format!("with their `on` rules, the game's moves take over {MAX_RULES} forms");
                    self.fail::<()>(
                        "limit",
                        base.written.span,
                        message,
                        "use fewer `on` rules, or fewer conditions in them",
                    )
                    .ok();
                    break;
                }
            }
        }
        rules.iter().for_each(|rule| self.check_sequels(rule));
        (bases, rules)
    }

    pub(super) fn weight_of(&self, rule: &Rule) -> u64 {
        rule.sources.iter().map(|&source| 1 + self.weights[source]).sum()
    }

    /// The work that a form makes for the later stages, which follow its routes and compare it with its siblings.
    fn cost_of(&self, form: &Rule, siblings: usize) -> u64 {
        let partners = form.deeds.meeting.map_or(0, |meeting| meeting.partners.iter().count());
        let routes = (form.routes[0].len() + form.routes[1].len()) as u64;
        let ends = (form.becomes.len() + partners) as u64;
        routes * (100 + ends * (8 + ends)) + siblings as u64 * (routes / 4 + self.upkeep(form) / 8)
    }

    /// The work of copying a rule, and of joining its conditions.
    fn upkeep(&self, rule: &Rule) -> u64 {
        let operands = |limit: &Limit| if let Limit::If(Condition::And(operands)) = limit { operands.len() } else { 1 };
        500 + 100 * self.weight_of(rule) + 8 * (rule.limits().map(operands).sum::<usize>() as u64).pow(2)
    }

    fn check_sequels(&mut self, rule: &Rule) {
        let clauses = rule.sources.iter().flat_map(|&source| &self.scope.rules[source].1.clauses);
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
    fn base(&mut self, index: usize, terms: Resolved<Terms>, known: &mut HashMap<Span, Routes>) -> Resolved<Rule> {
        let (kind, written) = self.scope.rules[index];
        let before = self.weight;
        let (path, landing) = self.path(written)?;
        self.weights[index] += if landing.is_some() { self.weight - before } else { 0 };
        let Terms { clauses, deeds, becomes, is_optional } = terms?;
        let mut rule = Rule {
            kind,
            name: written.name.text.clone(),
            written: written.clone(),
            sources: vec![index],
            path,
            clauses: landing.into_iter().chain(clauses).collect(),
            deeds,
            becomes: becomes.map_or(vec![None], |kinds| choices(kind, &kinds, is_optional)),
            actions: Vec::new(),
            routes: Routes::default(),
        };
        rule.routes = known.get(&written.span).cloned().map_or_else(|| self.routes(&rule), Ok)?;
        known.insert(written.span, rule.routes.clone());
        Ok(rule)
    }

    /// The path, and for a jump the clause that says where to.
    fn path(&mut self, rule: &'a ast::Rule) -> Resolved<(Path, Option<Clause>)> {
        let cx = Context::new(Site::Ends { captures: may_capture(rule) });
        Ok(match &rule.path {
            ast::Path::Stay => (Path::Stay, None),
            ast::Path::Drop { .. } => (Path::Drop, None),
            ast::Path::Legs(legs) => (Path::Legs(self.legs(legs, cx)?), None),
            ast::Path::Jump(zone) => {
                (Path::Jump, Some(Clause { span: rule.path_span, limit: Limit::To(self.zone(zone, cx)?) }))
            }
            ast::Path::On(_) | ast::Path::After(_) => {
                let help = "move it out of the braces, and name the piece in its moves: `after guard's move`";
                return self.fail("misplaced", rule.path_span, "an `after` rule belongs to no piece", help);
            }
        })
    }

    fn routes(&mut self, rule: &Rule) -> Resolved<Routes> {
        let board = self.board;
        let of = |side| {
            self.budget.spend(4 * self.area() * self.weight_of(rule))?;
            let routes = expand(&board, &rule.path, &rule.clauses, side, &self.budget)?;
            bound_ways(&routes)?;
            self.budget.spend(routes.len() as u64 * self.weight_of(rule) + self.upkeep(rule))?;
            let mut routes = narrow(&board, &routes, &rule.clauses, side);
            if let Some(meeting) = &rule.deeds.meeting {
                routes = routes
                    .into_iter()
                    .filter(|r| r.origin != r.target)
                    .filter_map(|r| with_landings(&board, r, meeting, side))
                    .collect();
                routes.sort();
            }
            Ok::<_, Excess>(routes.into())
        };
        let routes = of(Side::First).and_then(|first| Ok([first, of(Side::Second)?]));
        routes.or_else(|excess| self.exceed(rule.written.path_span, excess))
    }

    /// All the forms of a base, unless they are too many.
    ///
    /// Each `on` rule without `becomes` is added wherever it holds. Those with `becomes` are alternatives: each gives
    /// its own forms, and the plain move remains where none of them that is compulsory holds.
    fn forms(&self, base: &Rule, modifiers: &[&Modifier]) -> Option<Vec<Rule>> {
        self.budget.spend(modifiers.iter().map(|modifier| 100 * (1 + self.weights[modifier.index])).sum()).ok()?;
        let attached = modifiers.iter().filter_map(|&modifier| Some((modifier, self.attachment(base, modifier)?)));
        let (changes, others): (Vec<_>, Vec<_>) = attached.partition(|(modifier, _)| modifier.terms.becomes.is_some());
        let mut plain = vec![base.clone()];
        for (modifier, clauses) in others {
            plain = plain
                .iter()
                .flat_map(|rule| {
                    self.with(rule, modifier, &clauses).into_iter().chain(self.unless(rule, modifier, &clauses))
                })
                .collect();
            if plain.len() > MAX_RULES {
                return None;
            }
        }
        let (unchanged, mut changed) = (plain.clone(), Vec::new());
        for (modifier, clauses) in changes.into_iter().filter(|_| base.becomes == [None]) {
            changed.extend(unchanged.iter().filter_map(|rule| self.with(rule, modifier, &clauses)));
            if !modifier.terms.is_optional {
                plain = plain.iter().flat_map(|rule| self.unless(rule, modifier, &clauses)).collect();
            }
            if plain.len() + changed.len() > MAX_RULES {
                return None;
            }
        }
        Some([plain, changed].concat())
    }

    /// The clauses under which an `on` rule holds for a base's moves, if it is about them at all.
    fn attachment(&self, base: &Rule, modifier: &Modifier) -> Option<Vec<Clause>> {
        let narrowing = match self.covered(base, modifier) {
            Condition::Always(false) => return None,
            Condition::Always(true) => None,
            Condition::Captured => Some(Limit::Capture),
            Condition::Not(inner) if *inner == Condition::Captured => Some(Limit::Quiet),
            mixed => Some(Limit::If(mixed.rewrite(&|atom| match atom {
                Condition::Captured => self.takes_on_target(),
                _ => atom.clone(),
            }))),
        };
        let narrowing = narrowing.map(|limit| Clause { span: modifier.written.path_span, limit });
        let split = modifier.terms.clauses.iter().flat_map(|clause| match &clause.limit {
            Limit::If(condition) => condition
                .clone()
                .into_conjuncts()
                .into_iter()
                .map(|part| Clause { span: clause.span, limit: Limit::If(part) })
                .collect(),
            _ => vec![clause.clone()],
        });
        let mut clauses: Vec<Clause> = split.chain(narrowing).collect();
        clauses.sort_by_key(|clause| !clause.limit.as_condition().is_some_and(|condition| condition.is_geometric()));
        Some(clauses)
    }

    /// Which of a base's moves an `on` rule is about, by who is to move and by whether the move captures.
    ///
    /// What a `removes` will take is not known before the move, so each move of such a rule counts as a capture.
    fn covered(&self, base: &Rule, modifier: &Modifier) -> Condition {
        let moves = &modifier.moves;
        if moves.names(base) || only_keeps(modifier.written) {
            return Condition::Always(true);
        }
        let captures = moves.captures.then_some(Condition::Captured);
        Condition::one_of(captures.into_iter().chain([moves.others.clone()])).rewrite(&|atom| match atom {
            Condition::Captured if base.deeds.removes() => Condition::Always(true),
            Condition::Captured if base.takes(self.scope.all_kinds).is_empty() => Condition::Always(false),
            Condition::Played(rules) => Condition::Always(rules.contains(&base.sources[0])),
            Condition::ToMove(waiting) => Condition::ToMove(waiting.opponent()),
            _ => atom.clone(),
        })
    }

    /// That an enemy stands on the move's target.
    fn takes_on_target(&self) -> Condition {
        Condition::any(Zone::Target.and(Zone::Pieces(Some(Who::Enemy), self.scope.all_kinds)))
    }

    /// The moves of a rule for which an `on` rule holds, with what that adds.
    fn with(&self, rule: &Rule, modifier: &Modifier, clauses: &[Clause]) -> Option<Rule> {
        let (mut rule, terms) = (self.narrowed(rule, modifier, clauses)?, &modifier.terms);
        rule.sources.push(modifier.index);
        rule.deeds.keeps |= terms.deeds.keeps;
        rule.deeds.sequel = rule.deeds.sequel.or_else(|| terms.deeds.sequel.clone());
        rule.deeds.effects.extend(terms.deeds.effects.iter().cloned());
        if let Some(kinds) = &terms.becomes {
            rule.becomes = choices(rule.kind, kinds, false);
        }
        if terms.becomes.is_some() || !clauses.is_empty() {
            rule.name = format!("{}+{}", rule.name, modifier.written.name.text);
        }
        Some(rule)
    }

    /// The moves of a rule for which the clauses do not all hold: those that fail the first, the second, and so on.
    fn unless(&self, rule: &Rule, modifier: &Modifier, clauses: &[Clause]) -> Vec<Rule> {
        let failing = |index: usize| {
            let limit = match clauses[index].limit.clone() {
                Limit::From(zone) => Limit::From(zone.complement(self.board.squares)),
                Limit::To(zone) => Limit::To(zone.complement(self.board.squares)),
                Limit::If(condition) => Limit::If(condition.negated()),
                Limit::Quiet => Limit::Capture,
                Limit::Capture => Limit::Quiet,
                Limit::Takes(_) | Limit::Over(_) => unreachable!("an `on` rule has no path for these to be about"),
            };
            self.narrowed(rule, modifier, &[&clauses[..index], &[Clause { span: clauses[index].span, limit }]].concat())
        };
        (0..clauses.len()).filter_map(failing).collect()
    }

    /// The rule with more clauses, which an `on` rule brings, if it can still give a move and the budget allows.
    fn narrowed(&self, rule: &Rule, modifier: &Modifier, clauses: &[Clause]) -> Option<Rule> {
        let weight = self.weights[modifier.index];
        self.budget.spend(self.upkeep(rule) + 100 * weight + 8 * (clauses.len() as u64).pow(2)).ok()?;
        let mut rule = rule.clone();
        rule.clauses.extend_from_slice(clauses);
        for (side, routes) in Side::BOTH.into_iter().zip(&mut rule.routes).filter(|_| !clauses.is_empty()) {
            self.budget.spend(routes.len() as u64 * (8 + weight)).ok()?;
            let fewer = narrow(&self.board, routes, clauses, side);
            if fewer.len() < routes.len() {
                self.budget.spend(fewer.len() as u64 * ROUTE_BYTES).ok()?;
                *routes = fewer.into();
            }
        }
        let can_land = rule.is_quiet() || rule.deeds.meeting.is_some() || !rule.takes(self.scope.all_kinds).is_empty();
        let has_routes = rule.routes.iter().any(|routes| !routes.is_empty());
        (can_land && has_routes && rule.guard() != Condition::Always(false)).then_some(rule)
    }
}

/// What a piece may be after a move. To become what it is already is to stay as it is.
fn choices(kind: Kind, kinds: &[Kind], is_optional: bool) -> Vec<Option<Kind>> {
    let stays = (is_optional || kinds.contains(&kind)).then_some(None);
    stays.into_iter().chain(kinds.iter().copied().filter(|&new| new != kind).map(Some)).collect()
}
