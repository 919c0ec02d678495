//! The rules that give the moves: each path, in every form that its piece's `on` rules give it.
//!
//! An `on` rule *splits* a rule into the moves for which it holds and the rest. Each such form has one set of effects,
//! and what geometry decides is folded into its routes, so it is the fastest to play. But each split multiplies the
//! forms. So a rule that would have many is made *compact*: an `on` rule that only adds effects *rides* on its moves, to
//! be decided as one is played, and one with a `becomes` adds a single form.

use qigen_runtime::Side;
use qigen_sort::Order;

use super::rules::choices;
use super::{Resolver, cost};
use crate::analysis::narrow;
use crate::merge::MAX_RULES;
use crate::model::{BaseId, Clause, Condition, DeferredRule, Effect, Host, Limit, OnRule, Path, Rule, WrittenId};

/// A rule is made compact if splitting could give it more forms than this, its changes of kind aside.
const MAX_SPLIT_FORMS: usize = 4;

/// How far `on` rules split the moves. It makes no difference to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Splitting {
    WhileFew,
    /// A snapshot of format 1 lists the forms that this gives.
    Always,
}

/// An `on` rule, with all the clauses under which it holds for one base's moves.
struct Guest<'a> {
    rule: &'a OnRule,
    clauses: Vec<Clause>,
}

impl Resolver<'_> {
    /// All the forms of a strand of the base at `index`, unless they are too many.
    ///
    /// Each `on` rule without `becomes` is added wherever it holds. Those with `becomes` are alternatives: each gives
    /// its own forms, and the plain move remains where none of them that is compulsory holds.
    pub(super) fn forms(&self, base: &Rule, index: BaseId, on_rules: &[OnRule]) -> Option<Vec<Rule>> {
        let own = on_rules.iter().filter(|on_rule| on_rule.kind == base.kind);
        self.budget
            .spend(own.clone().map(|on_rule| cost::of_on_rule(self.weights[on_rule.source.index()])).sum())
            .ok()?;
        let own: Vec<_> = own.map(|rule| self.as_read_for(base, rule)).collect();
        let guests =
            own.iter().filter_map(|rule| Some(Guest::new(rule, rule.hosts.iter().find(|host| host.base == index)?)));
        let (changes, others): (Vec<_>, Vec<_>) = guests.partition(|guest| guest.rule.becomes.is_some());
        let split_forms = changes.iter().chain(&others).map(Guest::factor).fold(1, usize::saturating_mul);
        let is_compact = self.splitting == Splitting::WhileFew && split_forms > MAX_SPLIT_FORMS;
        self.has_compacted.set(self.has_compacted.get() || is_compact);

        let mut plain = vec![base.clone()];
        for guest in &others {
            if is_compact && guest.rule.consequences.second_action.is_none() && !guest.clauses.is_empty() {
                self.mount(&mut plain, base, guest);
                continue;
            }
            let split = |rule| self.with(rule, guest).into_iter().chain(self.unless(rule, guest, is_compact));
            plain = plain.iter().flat_map(split).collect();
            if plain.len() > MAX_RULES {
                return None;
            }
        }
        if matches!(base.path, Path::Stay) {
            plain = plain.into_iter().flat_map(|rule| self.set_passes_apart(rule)).collect();
        }

        let unchanged = plain.clone();
        let mut changed = Vec::new();
        for guest in &changes {
            changed.extend(unchanged.iter().filter_map(|rule| self.with(rule, guest)));
            if !guest.rule.is_optional {
                plain = plain.iter().flat_map(|rule| self.unless(rule, guest, is_compact)).collect();
            }
            if plain.len() + changed.len() > MAX_RULES {
                return None;
            }
        }
        Some([plain, changed].concat())
    }

    /// Splits a rule that stays, if its deferred rules decide whether it changes the board or keeps the turn. Where it does not,
    /// it is a pass, and all passes are one move.
    fn set_passes_apart(&self, rule: Rule) -> Vec<Rule> {
        let is_acting = |deferred_rule: &DeferredRule| deferred_rule.effects.iter().any(Effect::is_more_than_a_pass);
        let acting = rule.consequences.deferred_rules.iter().filter(|deferred_rule| is_acting(deferred_rule));
        let acts = Condition::one_of(acting.map(|deferred_rule| deferred_rule.condition.clone()));
        if matches!(acts, Condition::Always(_)) || rule.consequences.effects.iter().any(Effect::is_more_than_a_pass) {
            return vec![rule];
        }
        let only_if = |form: &Rule, condition: Condition| {
            self.narrowed(
                form,
                form.sources[0],
                &[Clause { span: form.written.path_span, limit: Limit::If(condition) }],
            )
        };
        let mut pass = rule.clone();
        pass.consequences.deferred_rules.retain(|deferred_rule| !is_acting(deferred_rule));
        [only_if(&rule, acts.clone()), only_if(&pass, acts.negated())].into_iter().flatten().collect()
    }

    /// Lets an `on` rule ride on each form, unless it can hold for no move of their base.
    fn mount(&self, forms: &mut [Rule], base: &Rule, guest: &Guest) {
        if self.narrowed(base, guest.rule.source, &guest.clauses).is_some() {
            let deferred_rule = guest.deferred_rule(self.as_condition(&guest.clauses));
            forms.iter_mut().for_each(|form| form.consequences.deferred_rules.push(deferred_rule.clone()));
        }
    }

    /// The moves of a rule for which an `on` rule holds, with what that adds.
    fn with(&self, rule: &Rule, guest: &Guest) -> Option<Rule> {
        let mut rule = self.narrowed(rule, guest.rule.source, &guest.clauses)?;
        let added = guest.rule;
        rule.sources.push(added.source);
        rule.consequences.keeps |= added.consequences.keeps;
        rule.consequences.second_action =
            rule.consequences.second_action.or_else(|| added.consequences.second_action.clone());
        if rule.consequences.deferred_rules.is_empty() {
            rule.consequences.effects.extend(added.consequences.effects.iter().cloned());
        } else if !added.consequences.effects.is_empty() {
            // Its effects must come after those of the deferred rules before it.
            rule.consequences.deferred_rules.push(guest.deferred_rule(Condition::Always(true)));
        }
        if let Some(kinds) = &added.becomes {
            rule.becomes = choices(rule.kind, kinds, false);
        }
        if added.becomes.is_some() || !guest.clauses.is_empty() {
            rule.name = format!("{}+{}", rule.name, self.scope.rule(added.source).name.text);
        }
        Some(rule)
    }

    /// The moves of a rule for which an `on` rule does not hold: those that fail its first clause, its second, and so on.
    /// For a compact rule they are one form.
    fn unless(&self, rule: &Rule, guest: &Guest, is_compact: bool) -> Vec<Rule> {
        let clauses = &guest.clauses;
        if is_compact && clauses.len() > 1 {
            let failing = Clause { span: clauses[0].span, limit: Limit::If(self.as_condition(clauses).negated()) };
            return self.narrowed(rule, guest.rule.source, &[failing]).into_iter().collect();
        }
        let failing = |index: usize| {
            self.narrowed(rule, guest.rule.source, &[&clauses[..index], &[self.opposite(&clauses[index])]].concat())
        };
        (0..clauses.len()).filter_map(failing).collect()
    }

    /// The clause that allows just those moves that one of an `on` rule does not.
    pub(super) fn opposite(&self, clause: &Clause) -> Clause {
        let limit = clause.limit.opposite(self.board.squares).expect("an `on` rule has no `takes` and no `over`");
        Clause { span: clause.span, limit }
    }

    fn as_condition(&self, clauses: &[Clause]) -> Condition {
        Condition::all(clauses.iter().filter_map(|clause| match clause.limit.demands_capture() {
            Some(true) => Some(self.takes_on_target()),
            Some(false) => Some(self.takes_on_target().negated()),
            None => clause.limit.as_condition(),
        }))
    }

    /// The rule with more clauses, which the written rule `source` brings, if it can still give a move and the budget allows.
    pub(super) fn narrowed(&self, rule: &Rule, source: WrittenId, clauses: &[Clause]) -> Option<Rule> {
        let weight = self.weights[source.index()];
        self.budget.spend(cost::of_adding_clauses(rule, self.weight_of(rule), clauses.len(), weight)).ok()?;
        let mut rule = rule.clone();
        rule.clauses.extend_from_slice(clauses);
        for (side, routes) in Side::BOTH.into_iter().zip(&mut rule.routes).filter(|_| !clauses.is_empty()) {
            self.budget.spend(cost::of_filtering_routes(routes.len(), weight)).ok()?;
            let fewer = narrow(&self.board, routes, clauses, side);
            if fewer.len() < routes.len() {
                self.budget.spend(cost::of_keeping_routes(fewer.len())).ok()?;
                *routes = fewer;
            }
        }
        let can_land =
            rule.is_quiet() || rule.consequences.partner_move.is_some() || !rule.takes(self.scope.all_kinds).is_empty();
        let has_routes = rule.routes.iter().any(|routes| !routes.is_empty());
        (can_land && has_routes && rule.guard() != Condition::Always(false)).then_some(rule)
    }
}

impl<'a> Guest<'a> {
    /// Each operand of an `if` becomes a clause, and those that geometry decides come first.
    fn new(rule: &'a OnRule, host: &Host) -> Self {
        let split = rule.clauses.iter().flat_map(|clause| {
            let Limit::If(condition) = &clause.limit else { return vec![clause.clone()] };
            let parts = condition.clone().into_conjuncts().into_iter();
            parts.map(|part| Clause { span: clause.span, limit: Limit::If(part) }).collect()
        });
        let mut clauses: Vec<Clause> = split.chain(host.narrowing.clone()).collect();
        clauses.order_by_key(|clause| !clause.limit.as_condition().is_some_and(|condition| condition.is_geometric()));
        Self { rule, clauses }
    }

    /// How many forms that keep their kind it may split one into.
    fn factor(&self) -> usize {
        match self.rule.becomes {
            None => 1 + self.clauses.len(),
            Some(_) if self.rule.is_optional => 1,
            Some(_) => self.clauses.len().max(1),
        }
    }

    fn deferred_rule(&self, condition: Condition) -> DeferredRule {
        let consequences = &self.rule.consequences;
        DeferredRule {
            source: self.rule.source,
            condition,
            keeps: consequences.keeps,
            effects: consequences.effects.clone(),
        }
    }
}
