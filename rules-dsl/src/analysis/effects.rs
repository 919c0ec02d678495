//! Warnings of effects and prohibitions that can never act, and of effects that can take a royal piece with no ending for that.

use std::cell::Cell;
use std::collections::BTreeMap;

use qigen_runtime::internal::{Label, Mark, Newcomer, SCALE, Who};
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use super::endings::{forbids_loss_of_royal, has_ending_for_royal};
use super::sketch::{Occupant, Sketch};
use crate::ast::{self, Body, ClauseKind};
use crate::model::{
    Condition, Effect, Measure, Model, Need, Number, Rearrangement, Route, Rule, Visitor, WrittenId, WrittenRule, Zone,
};
use crate::{Diagnostic, Report, Span};

/// The most work for all of a game's effects: some tens of milliseconds. Past that, an effect is taken to be sound.
const MAX_WORK: u64 = 10_000_000;
/// What it takes to set up one sketch.
const SKETCH_WORK: u64 = 400;

const AFTER_THE_MOVE: &str = "is read after the move, when `origin` is empty, the mover stands on `target`, and the enemy is to \
                              move; to ask what a move takes, name it with an `on` rule: `takes-queen on capture: to enemy queen`";

/// What is known of one written effect, over all the pieces and routes that have it.
#[derive(Clone, Copy)]
struct Verdict<'a> {
    effect: &'a Effect,
    /// Whether its move can be played at all.
    is_reached: bool,
    acts: bool,
    takes_royal: bool,
}

pub(super) fn lint(model: &Model, report: &mut Report) {
    let mut examiner = Examiner::new(model);
    model.bases.iter().for_each(|base| examiner.examine(base));
    let is_complete = examiner.work.get() < MAX_WORK;
    for (&span, verdict) in &examiner.verdicts {
        if is_complete && verdict.is_reached && !verdict.acts {
            report.add(idle(model, span, verdict.effect));
        }
        if verdict.takes_royal {
            let royal = model.royal_kinds().iter().map(|kind| model.kind_name(kind)).collect::<Vec<_>>();
            let message = format!(
                "`{}` can take a {}, and no ending says what follows",
                model.sources.quote(span),
                royal.join(" or ")
            );
            let help = format!(
                "only `captures` gives check, so write that, add `end {0}-taken: no {0} -> loss`, or spare it with `& not any {0}`",
                royal[0]
            );
            report.add(Diagnostic::warning("royal-taken", span, message, help));
        }
    }
    idle_on_rules(model, report);
    idle_limits(model, report);
    idle_keeping(model, report);
    idle_afters(model, report);
    idle_prohibitions(model, report);
    dropped_fractions(model, report);
}

struct Examiner<'a> {
    model: &'a Model,
    /// The royal pieces that the game does not expect to be taken.
    unexpected: Vec<Occupant>,
    verdicts: BTreeMap<Span, Verdict<'a>>,
    work: Cell<u64>,
}

impl<'a> Examiner<'a> {
    fn new(model: &'a Model) -> Self {
        let mut unexpected = Vec::new();
        if !model.royal_kinds().is_empty() && !has_ending_for_royal(model) {
            let [own, enemy] = forbids_loss_of_royal(model);
            unexpected.extend((!own).then_some(Occupant::OwnRoyal));
            unexpected.extend((!enemy).then_some(Occupant::EnemyRoyal));
        }
        Self { model, unexpected, verdicts: BTreeMap::new(), work: Cell::new(0) }
    }

    /// Examines a rule's own effects, and then those of each `on` rule, under that one's clauses too.
    fn examine(&mut self, base: &'a Rule) {
        let model = self.model;
        self.examine_effects(base, &[], &base.written, &base.consequences.effects);
        let mut earlier: Vec<&Effect> = base.consequences.effects.iter().collect();
        // Those with a `becomes` act last, and only one of them.
        let mut guests: Vec<_> =
            model.guests_of(base).filter(|(on_rule, _)| !on_rule.consequences.effects.is_empty()).collect();
        guests.order_by_key(|(on_rule, _)| on_rule.becomes.is_some());
        for (on_rule, host) in guests {
            let mut rule = on_rule.narrowed(model, host);
            // Another `on` rule may change the piece's kind.
            rule.becomes
                .extend(model.guests_of(base).flat_map(|(other, _)| other.becomes.iter().flatten()).copied().map(Some));
            self.examine_effects(&rule, &earlier, &model.written[on_rule.source].syntax, &on_rule.consequences.effects);
            earlier.extend(on_rule.consequences.effects.iter().filter(|_| on_rule.becomes.is_none()));
        }
    }

    /// The royal pieces of whose loss by an effect the author should be told.
    fn royal_victims(&self, rule: &Rule, effect: &Effect, later: &[Effect]) -> Vec<Occupant> {
        // A mark for one ply vouches for what stands near it, as in en passant.
        let guard = rule.guard();
        let is_read = |label| [Who::Own, Who::Enemy].into_iter().any(|who| guard.reads(&Zone::Marked(label, who)));
        if self.model.named_marks().any(|(_, label)| label.sort == Mark::OnePly && is_read(label)) {
            return Vec::new();
        }
        let royals = self.model.royal_kinds();
        let places_royal = |later: &Effect| {
            let Some(Rearrangement::Placement(Newcomer::Own(kind))) = later.rearrangement() else { return false };
            royals.contains(kind)
        };
        let is_put_back = later.iter().any(places_royal);
        let (Some((_, need)), Some(rearrangement)) = (effect.site(), effect.rearrangement()) else { return Vec::new() };
        let takes_away = match rearrangement {
            Rearrangement::Removal | Rearrangement::ToMover | Rearrangement::ToOpponent => true,
            Rearrangement::Placement(_) | Rearrangement::Return | Rearrangement::Displacement => false,
        };
        let is_victim = |royal: &Occupant| {
            takes_away && Occupant::satisfying(need).contains(royal) && (*royal == Occupant::EnemyRoyal || !is_put_back)
        };
        self.unexpected.iter().copied().filter(is_victim).collect()
    }

    fn examine_effects(&mut self, rule: &Rule, earlier: &[&Effect], written: &ast::Rule, effects: &'a [Effect]) {
        let spans = written.clauses.iter().filter(|clause| clause.is_effect()).map(|clause| clause.span);
        for (index, (span, effect)) in spans.zip(effects).enumerate() {
            let victims = self.royal_victims(rule, effect, &effects[index + 1..]);
            let verdict = self.verdicts.entry(span).or_insert(Verdict {
                effect,
                is_reached: false,
                acts: false,
                takes_royal: false,
            });
            let routes = Side::BOTH
                .into_iter()
                .flat_map(|side| rule.routes[side.index()].iter().map(move |route| (side, route)));
            for (side, route) in routes {
                let is_settled = verdict.acts && (verdict.takes_royal || victims.is_empty());
                if is_settled || self.work.get() >= MAX_WORK {
                    break;
                }
                self.work.set(self.work.get() + SKETCH_WORK);
                let Some(mut sketch) = Sketch::after(self.model, rule, side, route, &self.work) else { continue };
                earlier.iter().copied().chain(&effects[..index]).for_each(|earlier| sketch.allow_for(earlier));
                verdict.is_reached = true;
                verdict.acts |= sketch.may_act(effect);
                verdict.takes_royal |= effect.site().is_some_and(|(zone, _)| sketch.may_hold(zone, &victims));
            }
        }
    }
}

fn idle(model: &Model, span: Span, effect: &Effect) -> Diagnostic {
    struct ReadsMark(bool);
    impl Visitor for ReadsMark {
        fn zone(&mut self, zone: &Zone) {
            self.0 |= matches!(zone, Zone::Marked(Label { sort: Mark::OnePly, .. }, _));
        }
    }
    let mut reads_mark = ReadsMark(false);
    if let Some((zone, need)) = effect.site() {
        reads_mark.0 = matches!(need, Need::Mark(Label { sort: Mark::OnePly, .. }));
        zone.visit(&mut reads_mark);
    }
    let cause = if reads_mark.0 {
        "the mark for one ply is gone by then, so find the square from `origin` or `target`"
    } else {
        effect.cause_of_idleness()
    };
    let message = format!("`{}` can never act", model.sources.quote(span));
    Diagnostic::warning("idle-effect", span, message, format!("an effect is read once the piece has moved: {cause}"))
}

/// An `on` rule that several pieces share is sound if it holds for some move of one of them.
fn idle_on_rules(model: &Model, report: &mut Report) {
    let holds = |source: WrittenId| {
        let is_part = |rule: &Rule| {
            rule.sources.contains(&source)
                || rule.consequences.deferred_rules.iter().any(|deferred_rule| deferred_rule.source == source)
        };
        model.rules.iter().any(is_part)
    };
    let mut verdicts: BTreeMap<Span, (&ast::Rule, bool)> = BTreeMap::new();
    for (source, WrittenRule { syntax: rule, .. }) in
        WrittenId::enumerate(&model.written).filter(|(_, rule)| matches!(rule.syntax.path, ast::Path::On(_)))
    {
        let (_, is_sound) = verdicts.entry(rule.span).or_insert((rule, false));
        *is_sound = *is_sound || holds(source);
    }
    for (rule, _) in verdicts.into_values().filter(|(_, is_sound)| !is_sound) {
        let message = format!("`{}` holds for no move", rule.name.text);
        let help = "no move that it names meets its clauses, or with `becomes` each has a `becomes` of its own, or its piece has no other face";
        report.add(Diagnostic::warning("idle-effect", rule.span, message, help));
    }
}

/// A `limits` rule that several pieces share is sound if it is about some move of one of them.
fn idle_limits(model: &Model, report: &mut Report) {
    let mut verdicts: BTreeMap<Span, (&ast::Rule, bool)> = BTreeMap::new();
    for limit in &model.limit_rules {
        let written = &model.written[limit.source].syntax;
        verdicts.entry(written.span).or_insert((written, false)).1 |= !limit.hosts.is_empty();
    }
    for (rule, _) in verdicts.into_values().filter(|(_, is_sound)| !is_sound) {
        let message = format!("`{}` limits no move", rule.name.text);
        report.add(Diagnostic::warning(
            "idle-effect",
            rule.span,
            message,
            "name a rule of its own piece that has a path",
        ));
    }
}

fn idle_keeping(model: &Model, report: &mut Report) {
    let mut verdicts: BTreeMap<Span, bool> = BTreeMap::new();
    for rule in &model.rules {
        let can_capture = rule.consequences.removes() || !rule.takes(model.all_kinds()).is_empty();
        let sources = rule
            .sources
            .iter()
            .copied()
            .chain(rule.consequences.deferred_rules.iter().map(|deferred_rule| deferred_rule.source));
        let clauses = sources.flat_map(|source| &model.written[source].syntax.clauses);
        for clause in clauses.filter(|clause| matches!(clause.kind, ClauseKind::ToHand)) {
            *verdicts.entry(clause.span).or_default() |= can_capture;
        }
    }
    for (span, _) in verdicts.into_iter().filter(|(_, can_capture)| !can_capture) {
        let message = "`victim goes to hand` can never act";
        report.add(Diagnostic::warning(
            "idle-effect",
            span,
            message,
            "its moves never capture; put it in a rule that does",
        ));
    }
}

fn idle_afters(model: &Model, report: &mut Report) {
    let work = Cell::new(0);
    let sketches = Side::BOTH.map(|side| Sketch::after_any(model, side, &work));
    for definition in &model.definitions {
        let Body::After(_, clauses) = &definition.body else { continue };
        let Some(after) = model.afters.iter().find(|after| after.name == definition.name.text) else { continue };
        if !may_follow_a_move(model, &after.condition, &work) {
            let message = format!("`{}` holds for no move", after.name);
            let help = format!("its `if` {AFTER_THE_MOVE}");
            report.add(Diagnostic::warning("idle-effect", definition.span, message, help));
            continue;
        }
        for (clause, effect) in clauses.iter().filter(|clause| clause.is_effect()).zip(&after.effects) {
            if !sketches.iter().any(|sketch| sketch.may_act(effect)) {
                report.add(idle(model, clause.span, effect));
            }
        }
    }
}

fn idle_prohibitions(model: &Model, report: &mut Report) {
    let work = Cell::new(0);
    // One that is plainly false is a way to turn an inherited one off.
    let doubtful = model.forbids.iter().filter(|forbid| forbid.condition != Condition::Always(false));
    for forbid in doubtful.filter(|forbid| !may_follow_a_move(model, &forbid.condition, &work)) {
        let message = format!("`{}` forbids no move", forbid.name.text);
        report.add(Diagnostic::warning("idle-effect", forbid.written.span, message, format!("it {AFTER_THE_MOVE}")));
    }
}

/// Whether a condition may hold once some move has been played. It is taken to, if that is too much work to rule out.
fn may_follow_a_move(model: &Model, condition: &Condition, work: &Cell<u64>) -> bool {
    if !Side::BOTH.into_iter().any(|side| Sketch::after_any(model, side, work).allows(condition)) {
        return false;
    }
    let after_effects = || model.afters.iter().flat_map(|after| &after.effects);
    let may_follow = |rule: &Rule, side: Side, route: &Route| {
        work.set(work.get() + SKETCH_WORK);
        let Some(mut sketch) = Sketch::after(model, rule, side, route, work) else { return work.get() >= MAX_WORK };
        rule.consequences.possible_effects().for_each(|effect| sketch.allow_for(effect));
        after_effects().for_each(|effect| sketch.allow_for(effect));
        work.get() >= MAX_WORK || sketch.allows(condition)
    };
    model.rules.is_empty()
        || model.rules.iter().any(|rule| {
            let is_peaceful = rule.takes(model.all_kinds()).is_empty() && !rule.consequences.removes();
            if is_peaceful && condition.clone().into_conjuncts().contains(&Condition::Captured) {
                return false;
            }
            // A second action may fill any square, and `safely` puts the prohibitions to the origin too.
            rule.consequences.second_action.is_some()
                || rule.consequences.safely && condition.reads(&Zone::Origin) && mentions(condition, rule.kind)
                || Side::BOTH
                    .into_iter()
                    .any(|side| rule.routes[side.index()].iter().any(|route| may_follow(rule, side, route)))
        })
}

fn mentions(condition: &Condition, kind: Kind) -> bool {
    struct Mention(Kind, bool);
    impl Visitor for Mention {
        fn zone(&mut self, zone: &Zone) {
            self.1 |= matches!(zone, Zone::Pieces(_, kinds) if kinds.contains(self.0));
        }
    }
    let mut mention = Mention(kind, false);
    condition.visit(&mut mention);
    mention.1
}

/// A counter holds whole numbers, so `sets n to n + 0.5` leaves it as it is.
fn dropped_fractions(model: &Model, report: &mut Report) {
    let is_fraction = |number: &Number| matches!(number, Number::Fixed([value, _]) if value % SCALE != 0);
    let drops_it = |number: &Number| {
        let (Number::Sum(a, b) | Number::Difference(a, b)) = number else { return is_fraction(number) };
        matches!(**a, Number::Measure(Measure::Counter(..))) && is_fraction(b)
    };
    let of_bases = model.bases.iter().map(|base| (&base.written.clauses, &base.consequences.effects));
    let of_on_rules = model
        .on_rules
        .iter()
        .map(|on_rule| (&model.written[on_rule.source].syntax.clauses, &on_rule.consequences.effects));
    let of_afters = model.definitions.iter().filter_map(|definition| {
        let Body::After(_, clauses) = &definition.body else { return None };
        Some((clauses, &model.afters.iter().find(|after| after.name == definition.name.text)?.effects))
    });
    for (clauses, effects) in of_bases.chain(of_on_rules).chain(of_afters) {
        for (clause, effect) in clauses.iter().filter(|clause| clause.is_effect()).zip(effects) {
            if matches!(effect, Effect::Sets(_, value) if drops_it(value)) {
                let message = "a counter holds whole numbers, so this fraction is dropped";
                report.add(Diagnostic::warning(
                    "idle-effect",
                    clause.span,
                    message,
                    "count in smaller units, such as halves",
                ));
            }
        }
    }
}
