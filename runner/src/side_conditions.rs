//! The conditions that a plan asks of every position and every move, laid out for one side.
//!
//! Whether the game has ended, whether a move is prohibited, whether it resets the clock: each such test of the plan
//! becomes a [`Decision`] here. A test that the game lacks becomes a decision with no steps, which always says no, so
//! callers need not ask whether it is there.

use qigen_plan::{ActionId, Compulsion, Plan};
use qigen_runtime::Side;

use crate::decision::Decision;
use crate::side_set::SideSet;

/// Each field stands for the plan's field of the same name. Each list is in the order of the plan's, so that the two
/// can be zipped.
pub struct SideConditions<const N: usize> {
    pub ended: Decision<N>,
    pub try_all_when: Decision<N>,
    pub retry_when: Decision<N>,
    pub guarded: SideSet<N>,
    pub prohibitions: Vec<Decision<N>>,
    pub second_action_gate: Decision<N>,
    /// By compulsion, and then by action.
    pub compulsions: Vec<Vec<Obedience>>,
    pub clock_test: Decision<N>,
    pub remembered_tests: Vec<Decision<N>>,
    pub afters: Vec<Decision<N>>,
    /// By action, and then by deferred rule.
    pub deferred_rules: Vec<Vec<Decision<N>>>,
}

/// Which of an action's moves obey a compulsion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obedience {
    All,
    None,
    /// The moves that have an enemy on their target.
    OntoEnemy,
    /// Each move must be played to know.
    Unknown,
}

impl<const N: usize> SideConditions<N> {
    pub fn new(plan: &Plan, side: Side) -> Self {
        let Plan { legality, play, turn, .. } = plan;
        let decision = |test| Decision::new(test, plan, side);
        let optional = |test| Decision::or_always(test, false, plan, side);
        let remembered_tests = play.memory.iter().flat_map(|memory| &memory.remembered_tests);
        let by_action = |compulsion| plan.each_action().map(|(id, _)| Obedience::new(compulsion, plan, id)).collect();
        let deferred_rules =
            plan.actions.iter().map(|action| action.deferred_rules.iter().map(|rule| decision(&rule.test)).collect());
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
