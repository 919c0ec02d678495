//! What a plan asks of every position and every move besides the generator's work, laid out for one side.

use qigen_plan::{ActionId, Compulsion, Plan};
use qigen_runtime::Side;

use crate::decision::Decision;
use crate::side_set::SideSet;

/// Each field answers for the plan's field of the same name, and each list is in the order of the plan's.
pub struct Agenda<const N: usize> {
    pub ended: Decision<N>,
    pub try_all_when: Decision<N>,
    pub retry_when: Decision<N>,
    pub guarded: SideSet<N>,
    pub prohibitions: Vec<Decision<N>>,
    pub second_action_gate: Decision<N>,
    /// For each, by action.
    pub compulsions: Vec<Vec<Obedience>>,
    pub clock_test: Decision<N>,
    pub remembered_tests: Vec<Decision<N>>,
    pub afters: Vec<Decision<N>>,
    /// By action.
    pub deferred_rules: Vec<Vec<Decision<N>>>,
}

/// Which of an action's moves obey a compulsion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obedience {
    All,
    None,
    /// Those that have an enemy on their target.
    OntoEnemy,
    /// Each must be played to know.
    Unknown,
}

impl<const N: usize> Agenda<N> {
    pub fn new(plan: &Plan, side: Side) -> Self {
        let (legality, play, turn) = (&plan.legality, &plan.play, &plan.turn);
        let decision = |test| Decision::new(test, plan, side);
        let optional = |test| Decision::or_always(test, false, plan, side);
        let remembered_tests = play.memory.iter().flat_map(|memory| &memory.remembered_tests);
        let by_action = |compulsion| plan.each_action().map(|(id, _)| Obedience::new(compulsion, plan, id)).collect();
        let deferred_rules = plan
            .actions
            .iter()
            .map(|action| action.deferred_rules.iter().map(|deferred_rule| decision(&deferred_rule.test)).collect());
        Self {
            ended: optional(turn.ended.as_ref()),
            try_all_when: optional(legality.try_all_when.as_ref()),
            retry_when: optional(plan.generator.retry_when.as_ref()),
            guarded: SideSet::new(&legality.royalty.guarded, plan, side),
            prohibitions: legality.prohibitions.iter().map(|prohibition| decision(&prohibition.test)).collect(),
            second_action_gate: optional(turn.second_action_gate.as_ref()),
            compulsions: turn.compulsions.iter().map(by_action).collect(),
            clock_test: optional(play.clock_test.as_ref()),
            remembered_tests: remembered_tests.map(|remembered| decision(&remembered.test)).collect(),
            afters: play.afters.iter().map(|after| decision(&after.test)).collect(),
            deferred_rules: deferred_rules.collect(),
        }
    }
}

impl Obedience {
    fn new(compulsion: &Compulsion, plan: &Plan, id: ActionId) -> Self {
        if compulsion.actions.contains(&id) {
            Self::All
        } else if compulsion.test.is_some() || compulsion.captures && plan.action(id).removes {
            Self::Unknown
        } else if compulsion.captures {
            Self::OntoEnemy
        } else {
            Self::None
        }
    }
}
