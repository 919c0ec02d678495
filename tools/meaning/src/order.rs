//! The statements whose order is a rule of the game.
//!
//! Endings and compulsions are tried in turn. `on` and `after` rules act in turn, which shows only where one changes
//! what another reads or changes.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{BaseId, Condition, Effect, Number, Store, Visitor, Zone};
use qigen_runtime::internal::{Label, Mark};

use super::Subject;

/// Statements that take their turns one after another.
pub struct Sequence {
    /// `of the endings`
    pub name: String,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub name: String,
    pub subject: Subject,
    reads: Vec<Store>,
    writes: Vec<Store>,
    /// For an `on` rule, the rules to whose moves it may add.
    hosts: Option<Vec<BaseId>>,
}

pub fn sequences(model: &Model) -> Vec<Sequence> {
    let sequence = |name: &str, steps: Vec<Step>| Sequence { name: format!("of the {name}"), steps };
    let endings = |is_final: bool, is_automatic: bool| {
        let endings = model
            .endings
            .iter()
            .enumerate()
            .filter(move |(_, ending)| (ending.is_final, ending.is_automatic) == (is_final, is_automatic));
        endings.map(|(index, ending)| Step::decisive(&ending.name.text, Subject::Ending(index))).collect()
    };
    let compels =
        model.compels.iter().enumerate().map(|(index, (name, _))| Step::decisive(name, Subject::Compel(index)));
    let afters = model.afters.iter().enumerate().map(|(index, after)| {
        let mut step = Step::acting(&after.name, Subject::After(index), &after.effects);
        after.condition.visit(&mut step);
        step
    });
    let mut sequences = vec![
        sequence("endings", endings(true, true)),
        sequence("automatic claims", endings(false, true)),
        sequence("claims", endings(false, false)),
        sequence("compulsions", compels.collect()),
        sequence("after rules", afters.collect()),
    ];
    for kind in model.kinds() {
        // Those with a `becomes` are alternatives, and act after all the others.
        let own =
            model.on_rules.iter().enumerate().filter(|(_, on_rule)| on_rule.kind == kind && on_rule.becomes.is_none());
        let steps = own.map(|(index, on_rule)| Step {
            hosts: Some(on_rule.hosts.iter().map(|host| host.base).collect()),
            ..Step::acting(
                &model.written[on_rule.source].syntax.name.text,
                Subject::OnRule(kind, index),
                &on_rule.consequences.effects,
            )
        });
        sequences.push(sequence(&format!("{}'s on rules", model.kind_name(kind)), steps.collect()));
    }
    sequences
}

impl Sequence {
    /// The names of the steps that the other has too, if two that bear on each other stand there the other way round.
    pub fn reordered(&self, other: &Self) -> Option<Vec<&Step>> {
        let place = |step: &Step| other.steps.iter().position(|theirs| theirs.name == step.name);
        let shared: Vec<(&Step, usize)> = self.steps.iter().filter_map(|step| Some((step, place(step)?))).collect();
        let is_inverted = |(index, &(step, place)): (usize, &(&Step, usize))| {
            shared[..index].iter().any(|&(earlier, earlier_place)| earlier_place > place && earlier.bears_on(step))
        };
        shared.iter().enumerate().any(is_inverted).then(|| shared.iter().map(|&(step, _)| step).collect())
    }
}

impl Step {
    /// One that may keep any later one from having its turn.
    fn decisive(name: &str, subject: Subject) -> Self {
        Self { name: name.to_owned(), subject, reads: Vec::new(), writes: vec![Store::Everything], hosts: None }
    }

    fn acting(name: &str, subject: Subject, effects: &[Effect]) -> Self {
        let mut step = Self { writes: Vec::new(), ..Self::decisive(name, subject) };
        // The victim may be one that an earlier rule has removed.
        if effects.iter().any(|effect| matches!(effect, Effect::ByVictim(_))) {
            step.read(Store::Pieces);
        }
        for effect in effects.iter().flat_map(Effect::cases) {
            for operand in effect.operands() {
                operand.visit(&mut step);
            }
            step.writes.extend(effect.writes());
        }
        step
    }

    fn read(&mut self, store: Store) {
        self.reads.extend((!self.reads.contains(&store)).then_some(store));
    }

    fn bears_on(&self, other: &Self) -> bool {
        let overlap = |a: &Store, b: &Store| a == b || [a, b].contains(&&Store::Everything);
        let disturbs = |a: &Self, b: &Self| {
            a.writes.iter().any(|written| b.reads.iter().chain(&b.writes).any(|used| overlap(written, used)))
        };
        let share_moves = self
            .hosts
            .as_ref()
            .zip(other.hosts.as_ref())
            .is_none_or(|(ours, theirs)| ours.iter().any(|host| theirs.contains(host)));
        share_moves && (disturbs(self, other) || disturbs(other, self))
    }
}

/// Notes what each part of an expression reads.
impl Visitor for Step {
    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::ToMove(_) => self.read(Store::Turn),
            Condition::Query(query) => self.read(query.reads()),
            Condition::Always(_)
            | Condition::Not(_)
            | Condition::And(_)
            | Condition::Or(_)
            | Condition::Any(_)
            | Condition::Compare(..)
            | Condition::Moved(_)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Was(_) => {}
        }
    }

    fn zone(&mut self, zone: &Zone) {
        match zone {
            Zone::Pieces(..) | Zone::Marked(Label { sort: Mark::Neutral | Mark::Changed, .. }, _) => {
                self.read(Store::Pieces)
            }
            Zone::Marked(mark, _) => self.read(Store::Mark(mark.sort)),
            Zone::Relation(relation) => self.read(relation.reads()),
            Zone::Fixed(_)
            | Zone::Origin
            | Zone::Target
            | Zone::Along(_)
            | Zone::Waypoint(_)
            | Zone::Image(..)
            | Zone::Not(_)
            | Zone::And(..)
            | Zone::Or(..) => {}
        }
    }

    fn number(&mut self, number: &Number) {
        if let Number::Measure(measure) = number
            && let Some(store) = measure.reads()
        {
            self.read(store);
        }
    }
}
