//! From rules to a [`Movement`]: rules are merged wherever nothing tells their moves apart.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, KindSet, Path, Rule};
use qigen_runtime::internal::{Who, burn};

use super::Planner;
use super::expr::intersection;
use super::guards::{Occupants, target_mask, target_names};
use super::routes::Routes;
use crate::{Guard, Landing, Movement, Named, Part, Reach, Set};

/// A [`Part`] before it has tables.
#[derive(Clone)]
pub(super) struct Draft {
    /// Its first rule's kind and name.
    pub name: String,
    pub needs: Needs,
    pub routes: Routes,
}

/// What some routes ask of the target and of the position.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Needs {
    pub goal: Goal,
    /// The kinds that it may not hop over.
    pub barred: KindSet,
    pub is_multi_hop: bool,
    pub guard: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    /// The piece goes to another square.
    Travel(Occupants),
    /// It goes to a piece of its own side, of one of these kinds.
    Meet(KindSet),
    /// It stays where it is.
    Stay,
    /// It comes from off the board to an empty square.
    Drop,
}

/// How often a movement is asked for its targets.
#[derive(Clone, Copy)]
pub(super) enum Demand {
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
    for index in (0..merged.len()).rev() {
        if merged.iter().take_while(|_| burn(1)).any(|wider| wider.covers(&merged[index])) {
            merged.remove(index);
        }
    }
    merged
}

/// The rule's moves to other squares, and those that end where they begin.
fn drafts_of_rule(model: &Model, rule: &Rule) -> impl Iterator<Item = Draft> {
    let (all, guard) = (model.all_kinds(), rule.guard());
    let away = match rule.consequences.partner_move {
        Some(partner_move) => (Goal::Meet(partner_move.partners), guard.clone()),
        None => {
            let mut occupants = Occupants { quiet: rule.is_quiet(), takes: rule.takes(all) };
            let rest = occupants.absorb(model, guard.clone());
            (Goal::Travel(occupants), rest)
        }
    };
    let goal_in_place = if matches!(rule.path, Path::Drop) { Goal::Drop } else { Goal::Stay };
    let in_place = rule.is_quiet().then_some((goal_in_place, guard));

    let possible = [away].into_iter().chain(in_place);
    let possible = possible.filter(|(goal, guard)| goal.is_possible() && *guard != Condition::Always(false));
    possible.filter_map(move |(goal, guard)| {
        let is_in_place = matches!(goal, Goal::Stay | Goal::Drop);
        let routes = Routes::select(&rule.routes, |route| (route.origin == route.target) == is_in_place);
        let name = format!("{} {}", model.kind_name(rule.kind), rule.name());
        let needs = Needs { goal, barred: rule.barred_screens(all), is_multi_hop: rule.path.is_multi_hop(), guard };
        (!routes.is_empty()).then_some(Draft { name, needs, routes })
    })
}

impl Goal {
    fn is_possible(self) -> bool {
        match self {
            Self::Travel(occupants) => occupants.quiet || !occupants.takes.is_empty(),
            Self::Meet(partners) => !partners.is_empty(),
            Self::Stay | Self::Drop => true,
        }
    }

    fn includes(self, other: Self) -> bool {
        let (Self::Travel(wider), Self::Travel(narrower)) = (self, other) else { return self == other };
        (wider.quiet || !narrower.quiet) && narrower.takes.without(wider.takes).is_empty()
    }
}

/// The moves of some drafts to empty squares, and their others.
pub(super) fn quiet_and_others(drafts: Vec<Draft>) -> [Vec<Draft>; 2] {
    let (mut quiet, mut others) = (Vec::new(), Vec::new());
    for draft in drafts {
        let Goal::Travel(occupants) = draft.needs.goal else {
            if draft.needs_empty_target() {
                quiet.push(draft)
            } else {
                others.push(draft)
            }
            continue;
        };
        let halves = [Occupants { takes: KindSet::EMPTY, ..occupants }, Occupants { quiet: false, ..occupants }];
        for (goal, half) in halves.map(Goal::Travel).into_iter().zip([&mut quiet, &mut others]) {
            let needs = Needs { goal, ..draft.needs.clone() };
            half.extend(goal.is_possible().then(|| Draft { needs, ..draft.clone() }));
        }
    }
    [quiet, others]
}

impl Draft {
    pub fn can_be_quiet(&self) -> bool {
        !matches!(self.needs.goal, Goal::Travel(Occupants { quiet: false, .. }))
    }

    pub fn needs_empty_target(&self) -> bool {
        match self.needs.goal {
            Goal::Travel(occupants) => occupants.takes.is_empty(),
            Goal::Drop => true,
            Goal::Meet(_) | Goal::Stay => false,
        }
    }

    /// Whether it is another draft that gives every move of the narrower one.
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
    pub(super) fn movement(&mut self, drafts: &[Draft], demand: Demand) -> Named<Movement> {
        let parts = drafts.iter().map(|draft| self.part(draft, demand)).collect();
        if let Some(first) = drafts.first() {
            self.store.serve(&first.name);
        }
        self.store.movement(parts)
    }

    /// What may stand on the target, and a mask for what a [`Landing`] cannot say.
    pub(super) fn landing(&self, goal: Goal) -> (Landing, Option<Set>) {
        let Occupants { quiet, takes } = match goal {
            Goal::Travel(occupants) => occupants,
            Goal::Meet(partners) => {
                return (Landing::Anything, Some(Set::Pieces(self.pieces(Some(Who::Own), partners))));
            }
            Goal::Stay => return (Landing::Anything, None),
            Goal::Drop => return (Landing::Empty, None),
        };
        let spared = self.model.all_kinds().without(takes);
        let of_kinds = |kinds| Set::Pieces(self.pieces(None, kinds));
        match (quiet, spared.is_empty()) {
            _ if takes.is_empty() => (Landing::Empty, None),
            (true, true) => (Landing::EmptyOrEnemy, None),
            (true, false) => (Landing::EmptyOrEnemy, Some(Set::Outside(Box::new(of_kinds(spared))))),
            (false, true) => (Landing::Enemy, None),
            (false, false) => (Landing::Enemy, Some(of_kinds(takes))),
        }
    }

    fn part(&mut self, draft: &Draft, demand: Demand) -> Part {
        let Draft { name, needs, routes } = draft;
        let drops = needs.goal == Goal::Drop;
        self.store.serve(name);
        let reach = match demand {
            _ if drops => Reach::Zone(self.store.zone("zone", routes.origins())),
            Demand::EachPosition => self.fast_reach(routes, needs.barred),
            Demand::Seldom => self.small_reach(routes, needs.barred),
        };

        // Each operand of the guard is asked once for the piece, or as a mask, or if need be for each target.
        self.is_dropping = drops;
        let (landing, by_occupant) = self.landing(needs.goal);
        let (mut once, mut masks, mut for_each) = (Vec::new(), Vec::from_iter(by_occupant), Vec::new());
        let names = target_names(drops);
        for operand in needs.guard.clone().into_conjuncts() {
            if !names.iter().any(|name| operand.reads(name)) {
                once.push(operand);
            } else if let Some(zone) = target_mask(self.model, &operand, names) {
                masks.push(self.set(&zone));
            } else {
                for_each.push(operand);
            }
        }
        let guard = self.test_if_any(&Condition::all(once)).map(|test| {
            let origins = (!drops).then(|| self.store.zone("origins", routes.origins()));
            Guard { origins, test }
        });
        let mask = (!masks.is_empty()).then(|| intersection(masks));
        let filter = self.test_if_any(&Condition::all(for_each));
        self.is_dropping = false;
        Part { guard, reach, landing, mask, filter }
    }
}
