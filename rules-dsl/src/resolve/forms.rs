//! The rules that give the moves: each strand, in every form that its piece's `on` rules give it.
//!
//! A rule with a path is a *base*, which [`strands`](super::strands) cuts into *strands*. An `on` rule has no path, and
//! adds to the moves of some bases. Those are its *hosts*, and it is a *guest* of each. A *form* is a part of a
//! strand's moves for which the same guests hold. It is a plain rule, which is all that the back ends know.
//!
//! # Method
//!
//! A guest *splits* a rule. The moves that meet all of its clauses get what it adds. The rest fall into one form for
//! each clause: those that fail the first, those that meet the first and fail the second, and so on. A form that can
//! give no move is dropped. The guests without `becomes` split first, one after another. Those with `becomes` are
//! alternatives, so each of them splits the forms that the first lot left, and not one another's changes of kind.
//!
//! ```text
//! walk: step forward                                   # the base
//! wary limits capture: from not rank 2                 # two strands: the quiet moves, and the other ranks' captures
//! stain on walk: from file a, marks target as wet      # a guest
//! promote on walk: to rank 8, becomes queen            # a guest with `becomes`
//! ```
//!
//! Each of the two strands then has four forms:
//!
//! | Form | From | To | Besides travelling |
//! |---|---|---|---|
//! | `walk+stain` | file a | not rank 8 | marks |
//! | `walk` | not file a | not rank 8 | |
//! | `walk+stain+promote` | file a | rank 8 | marks, and becomes a queen |
//! | `walk+promote` | not file a | rank 8 | becomes a queen |
//!
//! Such forms are the fastest to play, since each has one set of effects, and what geometry decides is folded into its
//! routes. But each guest multiplies them. So a strand that could have over [`MAX_SPLIT_FORMS`] of unchanged kind is
//! made *compact*. A guest that only adds effects under some condition is then *deferred*: each form carries it, to be
//! decided as a move is played. For any other guest, the moves that fail its clauses stay one form.
//!
//! Above, `stain` doubles the forms of unchanged kind. One more guest with two clauses would triple them, to six. Both
//! would be deferred, which leaves `walk` and `walk+promote`.
//!
//! # Invariants
//!
//! - Each move of a strand is in exactly one of the forms that the guests without `becomes` leave. It is then offered
//!   once for each guest with `becomes` that holds, and unchanged too unless one of those is compulsory.
//! - Effects happen in one order, deferred or not: the base's, then the guests' as written, with those of `becomes`
//!   last.
//! - So a compact game plays just as a split one does.
//! - Where the budget runs out, forms are silently lost. The caller must spend again afterwards, and so report it.

use qigen_runtime::Side;
use qigen_sort::Order;

use super::rules::choices;
use super::{Resolver, cost};
use crate::analysis::narrow;
use crate::merge::MAX_RULES;
use crate::model::{BaseId, Clause, Condition, DeferredRule, Effect, Limit, OnRule, Path, Rule, WrittenId};

/// A rule is made compact if splitting could give it more forms than this, its changes of kind aside.
const MAX_SPLIT_FORMS: usize = 4;

/// How far `on` rules split the moves. It makes no difference to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Splitting {
    /// A strand that could have many forms is made compact.
    WhileFew,
    /// No strand is made compact. A snapshot of format 1 lists the forms that this gives.
    Always,
}

/// How the forms of one strand are made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Packing {
    Split,
    Compact,
}

/// An `on` rule as one of its hosts meets it.
struct Guest<'a> {
    rule: &'a OnRule,
    /// All the clauses under which the rule holds for a move of that host.
    clauses: Vec<Clause>,
}

impl Resolver<'_> {
    /// All the forms of a strand of `base`. `None` means that they are too many, or that the budget is spent.
    pub(super) fn forms(&self, strand: &Rule, base: BaseId, on_rules: &[OnRule]) -> Option<Vec<Rule>> {
        let own = on_rules.iter().filter(|on_rule| on_rule.kind == strand.kind);
        self.budget
            .spend(own.clone().map(|on_rule| cost::of_on_rule(self.meter.rule_weights[on_rule.source.index()])).sum())
            .ok()?;
        let own: Vec<_> = own.map(|on_rule| self.as_read_for(strand, on_rule)).collect();
        let guests = own.iter().filter_map(|on_rule| Guest::of(base, on_rule));
        let (changes, additions): (Vec<_>, Vec<_>) = guests.partition(|guest| guest.rule.becomes.is_some());

        let most_forms = changes.iter().chain(&additions).map(Guest::factor).fold(1, usize::saturating_mul);
        let packing = if self.splitting == Splitting::WhileFew && most_forms > MAX_SPLIT_FORMS {
            self.has_compacted.set(true);
            Packing::Compact
        } else {
            Packing::Split
        };

        let mut forms = self.with_additions(strand, &additions, packing)?;
        if matches!(strand.path, Path::Stay) {
            forms = forms.into_iter().flat_map(|form| self.set_passes_apart(form)).collect();
        }
        self.with_changes(&forms, &changes, packing)
    }

    /// The forms that the guests without `becomes` give a strand, unless they are too many.
    fn with_additions(&self, strand: &Rule, guests: &[Guest], packing: Packing) -> Option<Vec<Rule>> {
        let mut forms = vec![strand.clone()];
        for guest in guests {
            if packing == Packing::Compact && guest.can_be_deferred() {
                self.defer(&mut forms, strand, guest);
                continue;
            }
            let mut split = Vec::new();
            for form in &forms {
                split.extend(self.where_holds(form, guest));
                split.extend(self.where_fails(form, guest, packing));
            }
            if split.len() > MAX_RULES {
                return None;
            }
            forms = split;
        }
        Some(forms)
    }

    /// What the guests with `becomes` make of some forms, unless that is too many: first the moves that may keep their
    /// kind, and then each guest's own.
    fn with_changes(&self, forms: &[Rule], guests: &[Guest], packing: Packing) -> Option<Vec<Rule>> {
        let mut unchanged = forms.to_vec();
        let mut changed = Vec::new();
        for guest in guests {
            changed.extend(forms.iter().filter_map(|form| self.where_holds(form, guest)));
            if !guest.rule.is_optional {
                unchanged = unchanged.iter().flat_map(|form| self.where_fails(form, guest, packing)).collect();
            }
            if unchanged.len() + changed.len() > MAX_RULES {
                return None;
            }
        }
        Some([unchanged, changed].concat())
    }

    /// Splits a form that stays, if its deferred rules decide whether it changes the board or keeps the turn. Where it
    /// does neither it is a pass, and all passes are one move.
    fn set_passes_apart(&self, form: Rule) -> Vec<Rule> {
        let is_acting = |deferred: &DeferredRule| deferred.effects.iter().any(Effect::is_more_than_a_pass);
        let acting = form.consequences.deferred_rules.iter().filter(|deferred| is_acting(deferred));
        let acts = Condition::one_of(acting.map(|deferred| deferred.condition.clone()));
        if matches!(acts, Condition::Always(_)) || form.consequences.effects.iter().any(Effect::is_more_than_a_pass) {
            return vec![form];
        }
        let only_if = |form: &Rule, condition: Condition| {
            let clause = Clause { span: form.written.path_span, limit: Limit::If(condition) };
            self.narrowed(form, form.path_source(), &[clause])
        };
        let mut pass = form.clone();
        pass.consequences.deferred_rules.retain(|deferred| !is_acting(deferred));
        [only_if(&form, acts.clone()), only_if(&pass, acts.negated())].into_iter().flatten().collect()
    }

    /// Gives each form a guest as a deferred rule, unless the guest can hold for no move of their strand.
    fn defer(&self, forms: &mut [Rule], strand: &Rule, guest: &Guest) {
        if self.narrowed(strand, guest.rule.source, &guest.clauses).is_none() {
            return;
        }
        let deferred = guest.deferred_rule(self.as_condition(&guest.clauses));
        for form in forms {
            form.consequences.deferred_rules.push(deferred.clone());
        }
    }

    /// The moves of a form for which a guest holds, with what the guest adds. `None` means that there are none.
    fn where_holds(&self, form: &Rule, guest: &Guest) -> Option<Rule> {
        let added = guest.rule;
        let mut form = self.narrowed(form, added.source, &guest.clauses)?;
        form.sources.push(added.source);

        let consequences = &mut form.consequences;
        consequences.keeps |= added.consequences.keeps;
        // A move with two second actions is reported later, from its sources.
        if consequences.second_action.is_none() {
            consequences.second_action.clone_from(&added.consequences.second_action);
        }
        if consequences.deferred_rules.is_empty() {
            consequences.effects.extend(added.consequences.effects.iter().cloned());
        } else if !added.consequences.effects.is_empty() {
            // The guest's effects must come after those of the deferred rules before it.
            consequences.deferred_rules.push(guest.deferred_rule(Condition::Always(true)));
        }

        if let Some(kinds) = &added.becomes {
            // Where the change is optional, the move that declines it is another form.
            form.becomes = choices(form.kind, kinds);
        }
        if added.becomes.is_some() || !guest.clauses.is_empty() {
            form.name = format!("{}+{}", form.name, self.scope.rule(added.source).name.text);
            form.named_after.push(added.source);
        }
        Some(form)
    }

    /// The moves of a form for which a guest does not hold, by the first of its clauses that they fail. In a compact
    /// strand they are one form.
    fn where_fails(&self, form: &Rule, guest: &Guest, packing: Packing) -> Vec<Rule> {
        let clauses = &guest.clauses;
        if packing == Packing::Compact && clauses.len() > 1 {
            let failing = Clause { span: clauses[0].span, limit: Limit::If(self.as_condition(clauses).negated()) };
            return self.narrowed(form, guest.rule.source, &[failing]).into_iter().collect();
        }
        let failing_first_at = |index: usize| {
            let mut demands = clauses[..index].to_vec();
            demands.push(self.opposite(&clauses[index]));
            self.narrowed(form, guest.rule.source, &demands)
        };
        (0..clauses.len()).filter_map(failing_first_at).collect()
    }

    /// The clause that allows just those moves that a clause of an `on` rule does not.
    pub(super) fn opposite(&self, clause: &Clause) -> Clause {
        let limit = clause.limit.opposite(self.board.squares).expect("an `on` rule has no `takes` and no `over`");
        Clause { span: clause.span, limit }
    }

    /// The condition, read before the move, that a move meets all of a guest's clauses.
    fn as_condition(&self, clauses: &[Clause]) -> Condition {
        Condition::all(clauses.iter().filter_map(|clause| match clause.limit.demands_capture() {
            Some(true) => Some(Condition::takes_on_target(self.scope.all_kinds)),
            Some(false) => Some(Condition::takes_on_target(self.scope.all_kinds).negated()),
            None => clause.limit.as_condition(),
        }))
    }

    /// A rule with more clauses, which the written rule `source` brings. `None` means that it can give no move, or that
    /// the budget is spent.
    pub(super) fn narrowed(&self, rule: &Rule, source: WrittenId, clauses: &[Clause]) -> Option<Rule> {
        let added_weight = self.meter.rule_weights[source.index()];
        self.budget.spend(cost::of_adding_clauses(rule, self.weight_of(rule), clauses.len(), added_weight)).ok()?;
        let mut rule = rule.clone();
        rule.clauses.extend_from_slice(clauses);
        if !clauses.is_empty() {
            for (side, routes) in Side::BOTH.into_iter().zip(&mut rule.routes) {
                self.budget.spend(cost::of_filtering_routes(routes.len(), added_weight)).ok()?;
                let fewer = narrow(&self.board, routes, clauses, side);
                // A list that loses nothing stays shared with the rule that it came from.
                if fewer.len() < routes.len() {
                    self.budget.spend(cost::of_keeping_routes(fewer.len())).ok()?;
                    *routes = fewer;
                }
            }
        }
        self.may_give_moves(&rule).then_some(rule)
    }

    /// Whether a rule has a route, something to land on, and conditions that are not plainly false.
    fn may_give_moves(&self, rule: &Rule) -> bool {
        let can_land =
            rule.is_quiet() || rule.consequences.partner_move.is_some() || !rule.takes(self.scope.all_kinds).is_empty();
        let has_routes = rule.routes.iter().any(|routes| !routes.is_empty());
        can_land && has_routes && rule.guard() != Condition::Always(false)
    }
}

impl<'a> Guest<'a> {
    /// An `on` rule as a guest of `base`, if that is one of its hosts.
    ///
    /// Each operand of an `if` becomes a clause. Those that geometry decides come first, so that the forms which fail
    /// them differ in their routes alone, and test nothing in play.
    fn of(base: BaseId, rule: &'a OnRule) -> Option<Self> {
        let host = rule.hosts.iter().find(|host| host.base == base)?;
        let mut clauses = Vec::new();
        for clause in &rule.clauses {
            if let Limit::If(condition) = &clause.limit {
                let operands = condition.clone().into_conjuncts().into_iter();
                clauses.extend(operands.map(|operand| Clause { span: clause.span, limit: Limit::If(operand) }));
            } else {
                clauses.push(clause.clone());
            }
        }
        clauses.extend(host.narrowing.clone());
        clauses.order_by_key(|clause| !clause.limit.as_condition().is_some_and(|condition| condition.is_geometric()));
        Some(Self { rule, clauses })
    }

    /// Whether a compact strand defers this guest, which has no `becomes`. A second action is a choice that the list of
    /// moves must offer, and a guest without clauses splits nothing.
    fn can_be_deferred(&self) -> bool {
        self.rule.consequences.second_action.is_none() && !self.clauses.is_empty()
    }

    /// Into how many forms of unchanged kind this guest may split one form.
    fn factor(&self) -> usize {
        match self.rule.becomes {
            None => 1 + self.clauses.len(),
            Some(_) if self.rule.is_optional => 1,
            Some(_) => self.clauses.len().max(1),
        }
    }

    /// What this guest adds to a move for which `condition` holds.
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
