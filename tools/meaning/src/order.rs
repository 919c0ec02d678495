//! The statements whose order is a rule of the game.
//!
//! Endings and compulsions are tried in turn. `on` and `after` rules act in turn, which shows only where one changes
//! what another reads or changes.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{BaseId, Condition, Effect, Number, Store, Visitor, Zone};
use qigen_runtime::Kind;
use qigen_runtime::internal::{Label, Mark};

use crate::{Name, Subject};

/// Statements that take their turns one after another.
pub struct Sequence {
    /// What the statements are, such as `endings` or `pawn's on rules`.
    pub name: Name,
    pub steps: Vec<Step>,
}

/// One statement of a [`Sequence`].
pub struct Step {
    pub name: String,
    pub subject: Subject,
    /// The parts of a position that the statement depends on.
    reads: Vec<Store>,
    /// The parts of a position that the statement may change.
    writes: Vec<Store>,
    /// For an `on` rule, the rules to whose moves it may add.
    hosts: Option<Vec<BaseId>>,
}

/// All the sequences of a game, of which some may be empty.
pub fn sequences(model: &Model) -> Vec<Sequence> {
    let sequence = |name: &str, steps: Vec<Step>| Sequence { name: Name::plain(name), steps };
    let mut endings = Vec::new();
    let mut automatic_claims = Vec::new();
    let mut claims = Vec::new();
    for (index, ending) in model.endings.iter().enumerate() {
        let steps = if ending.is_final {
            &mut endings
        } else if ending.is_automatic {
            &mut automatic_claims
        } else {
            &mut claims
        };
        steps.push(Step::decisive(&ending.name.text, Subject::Ending(index)));
    }
    let compels =
        model.compels.iter().enumerate().map(|(index, (name, _))| Step::decisive(name, Subject::Compel(index)));
    let afters = model.afters.iter().enumerate().map(|(index, after)| {
        let mut step = Step::acting(&after.name, Subject::After(index), &after.effects);
        after.condition.visit(&mut step);
        step
    });
    let mut sequences = vec![
        sequence("endings", endings),
        sequence("automatic claims", automatic_claims),
        sequence("claims", claims),
        sequence("compulsions", compels.collect()),
        sequence("after rules", afters.collect()),
    ];
    sequences.extend(model.kinds().map(|kind| on_rules(model, kind)));
    sequences
}

/// One piece's `on` rules. Those with a `becomes` are left out: they are alternatives, and act after all the others.
fn on_rules(model: &Model, kind: Kind) -> Sequence {
    let mut steps = Vec::new();
    for (index, on_rule) in model.on_rules.iter().enumerate() {
        if on_rule.kind == kind && on_rule.becomes.is_none() {
            let name = &model.written[on_rule.source].syntax.name.text;
            let step = Step::acting(name, Subject::OnRule(kind, index), &on_rule.consequences.effects);
            steps.push(Step { hosts: Some(on_rule.hosts.iter().map(|host| host.base).collect()), ..step });
        }
    }
    Sequence { name: Name::of_piece(model, kind, "on rules"), steps }
}

impl Sequence {
    /// The steps that `other` has too, in this sequence's order, if two that bear on each other stand there the other
    /// way round. `None` means that the order makes no difference.
    pub fn steps_if_reordered(&self, other: &Self) -> Option<Vec<&Step>> {
        let place = |step: &Step| other.steps.iter().position(|theirs| theirs.name == step.name);
        let shared: Vec<(&Step, usize)> = self.steps.iter().filter_map(|step| Some((step, place(step)?))).collect();
        let is_inverted = |(index, &(step, place)): (usize, &(&Step, usize))| {
            shared[..index].iter().any(|&(earlier, earlier_place)| earlier_place > place && earlier.bears_on(step))
        };
        shared.iter().enumerate().any(is_inverted).then(|| shared.iter().map(|&(step, _)| step).collect())
    }
}

impl Step {
    /// A step that may keep any later one from having its turn, and so bears on them all.
    fn decisive(name: &str, subject: Subject) -> Self {
        Self { name: name.to_owned(), subject, reads: Vec::new(), writes: vec![Store::Everything], hosts: None }
    }

    /// A step that reads and writes what its effects do.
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
        if !self.reads.contains(&store) {
            self.reads.push(store);
        }
    }

    /// Whether the order of two steps may matter: they can act on one move, and one writes what the other reads or
    /// writes.
    fn bears_on(&self, other: &Self) -> bool {
        let overlap = |a: &Store, b: &Store| a == b || [a, b].contains(&&Store::Everything);
        let disturbs = |a: &Self, b: &Self| {
            a.writes.iter().any(|written| b.reads.iter().chain(&b.writes).any(|used| overlap(written, used)))
        };
        let share_moves = match (&self.hosts, &other.hosts) {
            (Some(ours), Some(theirs)) => ours.iter().any(|host| theirs.contains(host)),
            (None, _) | (_, None) => true,
        };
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
