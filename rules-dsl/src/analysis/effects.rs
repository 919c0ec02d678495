//! Warnings of effects that can never act, and of effects that can take a royal piece with no ending for that.
//!
//! Each written effect is tried after every route of every rule that has it, on a [`PossibleOccupants`] that has been
//! carried through the move and the effects before it. An effect that several pieces share is sound if it can act for
//! one.

use std::cell::Cell;
use std::collections::BTreeMap;

use qigen_runtime::Side;
use qigen_runtime::internal::{Label, Mark, Newcomer, Who};
use qigen_sort::Order;

use super::endings::{forbids_loss_of_royal, has_ending_for_royal};
use super::occupancy::{MAX_WORK, Occupant, PossibleOccupants};
use crate::ast;
use crate::model::{Effect, Model, Need, Rearrangement, Rule, Zone};
use crate::{Diagnostic, Report, Span};

/// What has been found of one written effect, over all the pieces and routes that have it.
#[derive(Clone, Copy)]
struct Evidence<'a> {
    effect: &'a Effect,
    /// Whether a move that has the effect can be played at all.
    is_reached: bool,
    /// Whether the effect may change something after such a move.
    acts: bool,
    /// Whether the effect may take a royal piece whose loss the game does not provide for.
    takes_royal: bool,
}

/// Warns of each effect of a piece's rule that can never act, or that can take a royal piece unprovided for.
pub(super) fn lint(model: &Model, report: &mut Report) {
    let mut examiner = Examiner::new(model);
    for base in &model.bases {
        examiner.examine(base);
    }
    // An effect that has not been seen to act may do so on a route for which there was no time.
    let is_complete = examiner.work.get() < MAX_WORK;
    for (&span, finding) in &examiner.findings {
        if is_complete && finding.is_reached && !finding.acts {
            report.add(idle_effect(model, span, finding.effect));
        }
        if finding.takes_royal {
            report.add(royal_taken(model, span));
        }
    }
}

/// Gathers the findings on a game's effects.
struct Examiner<'a> {
    model: &'a Model,
    /// The royal pieces for whose loss the game has neither an ending nor a prohibition.
    unprovided_royals: Vec<Occupant>,
    /// By the place where the effect is written.
    findings: BTreeMap<Span, Evidence<'a>>,
    /// The work done so far, which [`MAX_WORK`] bounds.
    work: Cell<u64>,
}

impl<'a> Examiner<'a> {
    fn new(model: &'a Model) -> Self {
        let mut unprovided_royals = Vec::new();
        if !model.royal_kinds().is_empty() && !has_ending_for_royal(model) {
            if !forbids_loss_of_royal(model, Who::Own) {
                unprovided_royals.push(Occupant::OwnRoyal);
            }
            if !forbids_loss_of_royal(model, Who::Enemy) {
                unprovided_royals.push(Occupant::EnemyRoyal);
            }
        }
        Self { model, unprovided_royals, findings: BTreeMap::new(), work: Cell::new(0) }
    }

    /// Examines a base's own effects, and then those of each `on` rule, under that one's clauses too.
    fn examine(&mut self, base: &'a Rule) {
        let model = self.model;
        self.examine_effects(base, &[], &base.written, &base.consequences.effects);
        let mut earlier: Vec<&Effect> = base.consequences.effects.iter().collect();
        let mut on_rules: Vec<_> =
            model.guests_of(base).filter(|(on_rule, _)| !on_rule.consequences.effects.is_empty()).collect();
        // The `on` rules with a `becomes` act last, and only one of them, so none of those is earlier than another.
        on_rules.order_by_key(|(on_rule, _)| on_rule.becomes.is_some());
        for (on_rule, host) in on_rules {
            let mut rule = on_rule.narrowed(model, host);
            // Another `on` rule may change the piece's kind.
            let new_kinds = model.guests_of(base).flat_map(|(other, _)| other.becomes.iter().flatten());
            rule.becomes.extend(new_kinds.copied().map(Some));
            let effects = &on_rule.consequences.effects;
            self.examine_effects(&rule, &earlier, &model.written[on_rule.source].syntax, effects);
            if on_rule.becomes.is_none() {
                earlier.extend(effects);
            }
        }
    }

    /// Tries the `effects` of the rule `written` after each route of `rule`, once the `earlier` effects may have acted.
    fn examine_effects(&mut self, rule: &Rule, earlier: &[&Effect], written: &ast::Rule, effects: &'a [Effect]) {
        for (index, span) in effect_spans(&written.clauses).take(effects.len()).enumerate() {
            let effect = &effects[index];
            let victims = self.royal_victims(rule, effect, &effects[index + 1..]);
            let nothing_yet = Evidence { effect, is_reached: false, acts: false, takes_royal: false };
            let finding = self.findings.entry(span).or_insert(nothing_yet);
            let routes_of = |side: Side| rule.routes[side.index()].iter().map(move |route| (side, route));
            for (side, route) in Side::BOTH.into_iter().flat_map(routes_of) {
                let is_settled = finding.acts && (finding.takes_royal || victims.is_empty());
                if is_settled || self.work.get() >= MAX_WORK {
                    break;
                }
                let Some(mut occupancy) = PossibleOccupants::after(self.model, rule, side, route, &self.work) else {
                    continue;
                };
                for earlier in earlier.iter().copied().chain(&effects[..index]) {
                    occupancy.allow_for(earlier);
                }
                finding.is_reached = true;
                finding.acts |= occupancy.may_act(effect);
                finding.takes_royal |= effect.site().is_some_and(|(zone, _)| occupancy.may_hold(zone, &victims));
            }
        }
    }

    /// The royal pieces of whose loss by `effect` the author should be told, should they stand in its zone. The `later`
    /// effects are those that follow it in its rule.
    fn royal_victims(&self, rule: &Rule, effect: &Effect, later: &[Effect]) -> Vec<Occupant> {
        let Some((_, need)) = effect.site() else { return Vec::new() };
        // A mark for one ply vouches for what stands near it, as in en passant.
        if !takes_pieces_away(effect) || asks_for_one_ply_mark(self.model, rule) {
            return Vec::new();
        }
        let royals = self.model.royal_kinds();
        let places_own_royal = |later: &Effect| {
            let Some(Rearrangement::Placement(Newcomer::Own(kind))) = later.rearrangement() else { return false };
            royals.contains(kind)
        };
        let is_put_back = |royal: Occupant| royal == Occupant::OwnRoyal && later.iter().any(places_own_royal);
        let is_victim = |&royal: &Occupant| Occupant::satisfying(need).contains(&royal) && !is_put_back(royal);
        self.unprovided_royals.iter().copied().filter(is_victim).collect()
    }
}

/// Where each effect among some clauses is written. The model has a rule's effects in the same order.
pub(super) fn effect_spans(clauses: &[ast::Clause]) -> impl Iterator<Item = Span> {
    clauses.iter().filter(|clause| clause.is_effect()).map(|clause| clause.span)
}

/// Whether the pieces that an effect acts on are lost to their side.
fn takes_pieces_away(effect: &Effect) -> bool {
    effect.rearrangement().is_some_and(|rearrangement| match rearrangement {
        Rearrangement::Removal | Rearrangement::ToMover | Rearrangement::ToOpponent => true,
        Rearrangement::Placement(_) | Rearrangement::Return | Rearrangement::Displacement => false,
    })
}

/// Whether a rule's clauses read some mark for one ply.
fn asks_for_one_ply_mark(model: &Model, rule: &Rule) -> bool {
    let guard = rule.guard();
    let is_read = |label| [Who::Own, Who::Enemy].into_iter().any(|who| guard.reads(&Zone::Marked(label, who)));
    model.named_marks().any(|(_, label)| label.sort == Mark::OnePly && is_read(label))
}

/// Whether an effect needs a mark for one ply, or finds its squares by one.
fn depends_on_one_ply_mark(effect: &Effect) -> bool {
    let Some((zone, need)) = effect.site() else { return false };
    let is_one_ply_mark = |zone: &Zone| matches!(zone, Zone::Marked(Label { sort: Mark::OnePly, .. }, _));
    matches!(need, Need::Mark(Label { sort: Mark::OnePly, .. })) || zone.has_part(&is_one_ply_mark)
}

/// The warning that the effect written at `span` can never act.
pub(super) fn idle_effect(model: &Model, span: Span, effect: &Effect) -> Diagnostic {
    let cause = if depends_on_one_ply_mark(effect) {
        "the mark for one ply is gone by then, so take the piece with `captures`, or find the square from `origin` or \
         `target`"
    } else {
        effect.cause_of_idleness()
    };
    let message = format!("`{}` can never act", model.sources.quote(span));
    Diagnostic::warning("idle-effect", span, message, format!("an effect is read once the piece has moved: {cause}"))
}

/// The warning that the effect written at `span` can take a royal piece.
fn royal_taken(model: &Model, span: Span) -> Diagnostic {
    let royals: Vec<&str> = model.royal_kinds().iter().map(|kind| model.kind_name(kind)).collect();
    let effect = model.sources.quote(span);
    let message = format!("`{effect}` can take a {}, and no ending says what follows", royals.join(" or "));
    let help = format!(
        "only `captures` gives check, so write that, add `end {0}-taken: no {0} -> loss`, or spare it with `& not any {0}`",
        royals[0]
    );
    Diagnostic::warning("royal-taken", span, message, help)
}
