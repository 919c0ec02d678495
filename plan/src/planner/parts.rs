//! Turns rules into a [`Movement`]. Rules are merged wherever nothing tells their moves apart.
//!
//! Each rule first gives *drafts*: routes, with what they need of the target and of the position. Drafts with the same
//! needs are joined, and one whose moves another gives anyway is dropped. Each draft that is left becomes a [`Part`].

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, KindSet, Path, Rule};
use qigen_runtime::internal::{Who, burn};

use super::Planner;
use super::expr::intersection;
use super::guards::{GuardOperands, Occupants, target_names};
use super::routes::Routes;
use crate::{Guard, Landing, Movement, Named, Part, Reach, Set};

/// A [`Part`] before it has tables.
#[derive(Clone)]
pub(super) struct Draft {
    /// The kind and the name of the draft's first rule.
    pub name: String,
    pub needs: Needs,
    pub routes: Routes,
}

/// What some routes ask of the target and of the position.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Needs {
    pub goal: Goal,
    /// The kinds that the routes may not hop over.
    pub barred: KindSet,
    pub is_multi_hop: bool,
    /// What the rule's condition asks beyond the `goal`.
    pub guard: Condition,
}

/// Where a move ends, and what it finds there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    /// The piece goes to another square.
    Travel(Occupants),
    /// The piece goes to a partner: a piece of its own side, of one of these kinds.
    Partner(KindSet),
    /// The piece stays where it is.
    Stay,
    /// The piece comes from off the board to an empty square.
    Drop,
}

/// How often a movement is asked for its targets, which decides whether it is worth new look-ups.
#[derive(Clone, Copy)]
pub(super) enum Frequency {
    EachPosition,
    Seldom,
}

/// The moves of these rules, which are all of one kind.
pub(super) fn drafts<'a>(model: &Model, rules: impl IntoIterator<Item = &'a Rule>) -> Vec<Draft> {
    let mut merged: Vec<Draft> = Vec::new();
    for draft in rules.into_iter().flat_map(|rule| drafts_of_rule(model, rule)) {
        match merged.iter_mut().take_while(|_| burn(1)).find(|known| known.needs == draft.needs) {
            Some(known) => known.routes.add(&draft.routes),
            None => merged.push(draft),
        }
    }
    // A draft whose moves another gives anyway would only cost time.
    for index in (0..merged.len()).rev() {
        if merged.iter().take_while(|_| burn(1)).any(|wider| wider.covers(&merged[index])) {
            merged.remove(index);
        }
    }
    merged
}

/// The rule's moves to other squares, and those that end where they begin.
fn drafts_of_rule(model: &Model, rule: &Rule) -> impl Iterator<Item = Draft> {
    let away = match rule.consequences.partner_move {
        Some(partner_move) => Draft::new(model, rule, Goal::Partner(partner_move.partners), rule.guard()),
        None => {
            let mut occupants = Occupants { quiet: rule.is_quiet(), takes: rule.takes(model.all_kinds()) };
            let other_operands = occupants.absorb(model, rule.guard());
            Draft::new(model, rule, Goal::Travel(occupants), other_operands)
        }
    };
    let goal_in_place = if matches!(rule.path, Path::Drop) { Goal::Drop } else { Goal::Stay };
    // A move that ends where it begins finds neither an enemy nor a partner there.
    let in_place = if rule.is_quiet() { Draft::new(model, rule, goal_in_place, rule.guard()) } else { None };
    away.into_iter().chain(in_place)
}

impl Goal {
    /// Whether anything at all may stand on the target.
    fn is_possible(self) -> bool {
        match self {
            Self::Travel(occupants) => occupants.quiet || !occupants.takes.is_empty(),
            Self::Partner(partners) => !partners.is_empty(),
            Self::Stay | Self::Drop => true,
        }
    }

    /// Whether this goal allows on the target all that the other does.
    fn includes(self, other: Self) -> bool {
        let (Self::Travel(wider), Self::Travel(narrower)) = (self, other) else { return self == other };
        (wider.quiet || !narrower.quiet) && narrower.takes.without(wider.takes).is_empty()
    }
}

/// The moves of some drafts, in two halves.
pub(super) struct QuietAndOthers {
    /// The moves to empty squares.
    pub quiet: Vec<Draft>,
    pub others: Vec<Draft>,
}

impl QuietAndOthers {
    /// A draft that may either capture or not goes to both halves, with a narrower goal in each.
    pub fn split(drafts: Vec<Draft>) -> Self {
        let mut quiet = Vec::new();
        let mut others = Vec::new();
        for draft in drafts {
            match draft.needs.goal {
                Goal::Travel(occupants) => {
                    if occupants.quiet {
                        quiet.push(draft.travelling_to(Occupants { takes: KindSet::EMPTY, ..occupants }));
                    }
                    if !occupants.takes.is_empty() {
                        others.push(draft.travelling_to(Occupants { quiet: false, ..occupants }));
                    }
                }
                Goal::Drop => quiet.push(draft),
                Goal::Partner(_) | Goal::Stay => others.push(draft),
            }
        }
        Self { quiet, others }
    }
}

impl Draft {
    /// Those of a rule's routes that suit the goal, under a guard. Returns `None` if they can give no move.
    fn new(model: &Model, rule: &Rule, goal: Goal, guard: Condition) -> Option<Self> {
        if !goal.is_possible() || guard == Condition::Always(false) {
            return None;
        }
        let is_in_place = matches!(goal, Goal::Stay | Goal::Drop);
        let routes = Routes::select(&rule.routes, |route| (route.origin == route.target) == is_in_place);
        if routes.is_empty() {
            return None;
        }
        let name = format!("{} {}", model.kind_name(rule.kind), rule.name());
        let barred = rule.barred_screens(model.all_kinds());
        let needs = Needs { goal, barred, is_multi_hop: rule.path.is_multi_hop(), guard };
        Some(Self { name, needs, routes })
    }

    /// A copy whose moves find these occupants on their targets.
    fn travelling_to(&self, occupants: Occupants) -> Self {
        let mut draft = self.clone();
        draft.needs.goal = Goal::Travel(occupants);
        draft
    }

    /// Whether some of its moves take nothing on their targets.
    pub fn can_be_quiet(&self) -> bool {
        !matches!(self.needs.goal, Goal::Travel(Occupants { quiet: false, .. }))
    }

    pub fn needs_empty_target(&self) -> bool {
        match self.needs.goal {
            Goal::Travel(occupants) => occupants.takes.is_empty(),
            Goal::Drop => true,
            Goal::Partner(_) | Goal::Stay => false,
        }
    }

    /// Whether this draft gives every move of a narrower one. No draft covers itself.
    fn covers(&self, narrower: &Self) -> bool {
        let is_unconditional = self.needs.guard == Condition::Always(true) && self.needs.barred.is_empty();
        self.needs != narrower.needs
            && is_unconditional
            && self.needs.goal.includes(narrower.needs.goal)
            && self.routes.includes(&narrower.routes)
    }
}

impl Planner<'_> {
    /// The union of some drafts, named after the first.
    pub(super) fn movement(&mut self, drafts: &[Draft], frequency: Frequency) -> Named<Movement> {
        let parts = drafts.iter().map(|draft| self.part(draft, frequency)).collect();
        if let Some(first) = drafts.first() {
            self.store.name_after(&first.name);
        }
        self.store.movement(parts)
    }

    /// What may stand on the target, and a mask for what a [`Landing`] cannot say.
    pub(super) fn landing(&self, goal: Goal) -> (Landing, Option<Set>) {
        let Occupants { quiet, takes } = match goal {
            Goal::Travel(occupants) => occupants,
            Goal::Partner(partners) => {
                return (Landing::Anything, Some(Set::Pieces(self.pieces(Some(Who::Own), partners))));
            }
            Goal::Stay => return (Landing::Anything, None),
            Goal::Drop => return (Landing::Empty, None),
        };
        if takes.is_empty() {
            return (Landing::Empty, None);
        }
        let spared = self.model.all_kinds().without(takes);
        let of_kinds = |kinds| Set::Pieces(self.pieces(None, kinds));
        match (quiet, spared.is_empty()) {
            (true, true) => (Landing::EmptyOrEnemy, None),
            (true, false) => (Landing::EmptyOrEnemy, Some(Set::Outside(Box::new(of_kinds(spared))))),
            (false, true) => (Landing::Enemy, None),
            (false, false) => (Landing::Enemy, Some(of_kinds(takes))),
        }
    }

    /// Gives a draft its tables and its tests.
    fn part(&mut self, draft: &Draft, frequency: Frequency) -> Part {
        let Draft { name, needs, routes } = draft;
        let drops = needs.goal == Goal::Drop;
        self.store.name_after(name);
        let reach = match frequency {
            Frequency::EachPosition | Frequency::Seldom if drops => {
                // A drop's origin is its target, so these are the squares on which it may land.
                Reach::Zone(self.store.zone("zone", routes.origins()))
            }
            Frequency::EachPosition => self.fast_reach(routes, needs.barred),
            Frequency::Seldom => self.small_reach(routes, needs.barred),
        };

        let operands = GuardOperands::sort(self.model, &needs.guard, target_names(drops));
        let (landing, by_occupant) = self.landing(needs.goal);

        self.is_dropping = drops;
        let mut masks = Vec::from_iter(by_occupant);
        masks.extend(operands.target_zones.iter().map(|zone| self.set(zone)));
        let guard = self.test_if_any(&Condition::all(operands.once)).map(|test| {
            let origins = (!drops).then(|| self.store.zone("origins", routes.origins()));
            Guard { origins, test }
        });
        let mask = (!masks.is_empty()).then(|| intersection(masks));
        let filter = self.test_if_any(&Condition::all(operands.for_each_target));
        self.is_dropping = false;
        Part { guard, reach, landing, mask, filter }
    }
}
