//! The pieces' rules, from their text to the forms that give the moves.
//!
//! Each written rule is read once for each piece that has it. One with a path becomes a [base](super::bases). An `on`
//! or `limits` rule then finds its [hosts](super::hosts) among the bases. Last, each base is cut into
//! [strands](super::strands), and each strand split into [forms](super::forms), where an example shows all three.

use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use super::bases::{Routes, SharedRoutes};
use super::clauses::Terms;
use super::roles::Roles;
use super::{Resolved, Resolver, cost};
use crate::merge::MAX_RULES;
use crate::model::{BaseId, Model, OnRule, Path, Route, Rule, WrittenId};
use crate::{Diagnostic, Span, ast};

impl<'a> Resolver<'a> {
    /// Gives the model its bases, its `on` and `limits` rules, and the strands and forms that they give together.
    pub(super) fn rules(&mut self, model: &mut Model) {
        self.read_written_rules(model);
        // `becomes reverse` is nothing to a piece with one face.
        model.on_rules.retain(|on_rule| on_rule.becomes.as_ref().is_none_or(|kinds| !kinds.is_empty()));
        for on_rule in model.on_rules.iter_mut().chain(&mut model.limit_rules) {
            on_rule.hosts = self.hosts(on_rule, &model.bases);
        }
        for base in (0..model.bases.len()).map(BaseId::new) {
            // Only a limit on the whole game fails here, and each later base would meet it again.
            if self.spell_out(model, base).is_err() {
                break;
            }
        }
        for form in &model.rules {
            self.check_second_actions(form);
        }
    }

    /// Reads and weighs each piece's rules. One with an error is left out of the model.
    fn read_written_rules(&mut self, model: &mut Model) {
        let mut shared = SharedRoutes::new();
        for (source, kind, written) in self.scope.each_rule().collect::<Vec<_>>() {
            let before = self.meter.weight;
            self.roles = Roles::of_mover(kind);
            let terms = self.terms(&model.pieces, kind, written);
            self.meter.rule_weights.push(self.meter.weight - before + cost::weight_of_text(written.span));
            match &written.path {
                ast::Path::On(moves) => model.on_rules.extend(self.on_rule(source, moves, terms).ok()),
                ast::Path::Limits(moves) => model.limit_rules.extend(self.on_rule(source, moves, terms).ok()),
                ast::Path::Legs(_)
                | ast::Path::Jump(_)
                | ast::Path::As(_)
                | ast::Path::Stay
                | ast::Path::Drop { .. }
                | ast::Path::After(_) => model.bases.extend(self.base(source, terms, &mut shared).ok()),
            }
        }
        self.roles = Roles::default();
    }

    /// Adds the strands of the base at `index`, and their forms.
    fn spell_out(&mut self, model: &mut Model, index: BaseId) -> Resolved<()> {
        let strands = self.strands(model, index)?;
        // A borrowed path has no routes until its lenders are known.
        if let Path::Borrowed(_) = model.bases[index].path {
            model.bases[index].routes = all_routes(&strands);
        }
        for strand in strands {
            self.add_forms(&strand, index, &model.on_rules, &mut model.rules)?;
            model.strands.push(strand);
        }
        Ok(())
    }

    /// Adds to `all` the forms of a strand of `base`, and pays for the work that they will make.
    fn add_forms(&mut self, strand: &Rule, base: BaseId, on_rules: &[OnRule], all: &mut Vec<Rule>) -> Resolved<()> {
        let forms = self.forms(strand, base, on_rules);
        // The forms are added kind by kind, so those of this piece are the last.
        let earlier_siblings = all.iter().rev().take_while(|form| form.kind == strand.kind).count();
        let siblings = earlier_siblings + forms.as_ref().map_or(0, Vec::len);
        let steps = forms.iter().flatten().map(|form| cost::of_form(form, self.weight_of(form), siblings)).sum();
        // A limit that is met here is blamed on the last `on` rule that splits the strand, or else on its base.
        let span = self.last_splitter(base, on_rules).unwrap_or(strand.written.span);
        self.spend(span, steps)?;
        let Some(forms) = forms.filter(|forms| all.len() + forms.len() <= MAX_RULES) else {
            let message = format!("with their `on` rules, the game's moves take over {MAX_RULES} forms");
            return self.fail("limit", span, message, "use fewer `on` rules with `becomes` or `then`");
        };
        all.extend(forms);
        Ok(())
    }

    /// Where the last `on` rule is written that may give a base more forms.
    fn last_splitter(&self, base: BaseId, on_rules: &[OnRule]) -> Option<Span> {
        let mut guests = on_rules.iter().filter(|on_rule| on_rule.hosts.iter().any(|host| host.base == base));
        let last = guests.rfind(|on_rule| on_rule.becomes.is_some() || !on_rule.clauses.is_empty())?;
        Some(self.scope.rule(last.source).span)
    }

    /// An `on` or `limits` rule, as yet without hosts. Its `moves` are read even if its `terms` have an error.
    fn on_rule(&mut self, source: WrittenId, moves: &'a ast::Expr, terms: Resolved<Terms>) -> Resolved<OnRule> {
        let moves = self.move_set(moves)?;
        let Terms { clauses, consequences, becomes, is_optional } = terms?;
        let (kind, _) = self.scope.rules[source.index()];
        Ok(OnRule { kind, source, moves, clauses, consequences, becomes, is_optional, hosts: Vec::new() })
    }

    /// Reports a form that has a second action from each of two written rules.
    fn check_second_actions(&mut self, rule: &Rule) {
        let clauses = rule.sources.iter().flat_map(|&source| &self.scope.rule(source).clauses);
        let spans: Vec<Span> = clauses
            .filter(|clause| matches!(clause.kind, ast::ClauseKind::Then { .. }))
            .map(|clause| clause.span)
            .collect();
        if let [first, second, ..] = spans[..] {
            let help = "keep the two rules to different moves, or remove one";
            let error = Diagnostic::error("duplicate", second, "a move has one second action", help);
            self.report.add(error.also(first, "it has this one too"));
        }
    }
}

/// The routes of all these rules, sorted, and each once.
fn all_routes(rules: &[Rule]) -> Routes {
    Side::BOTH.map(|side| {
        let mut routes: Vec<Route> = rules.iter().flat_map(|rule| rule.routes[side.index()].iter().copied()).collect();
        routes.order();
        routes.dedup();
        routes.into()
    })
}

/// What a piece of `kind` may be after a move on which it becomes one of `kinds`. `None`, which comes first, is to stay
/// as it is, and so stands for its own kind.
pub(super) fn choices(kind: Kind, kinds: &[Kind]) -> Vec<Option<Kind>> {
    let mut choices = Vec::new();
    if kinds.contains(&kind) {
        choices.push(None);
    }
    choices.extend(kinds.iter().copied().filter(|&new| new != kind).map(Some));
    choices
}
