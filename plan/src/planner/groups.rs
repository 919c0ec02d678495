//! The generator: actions are gathered into as few groups as tell their moves apart.

use std::collections::HashMap;
use std::hash::Hash;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::MoveBound;
use qigen_rules_dsl::model::{Condition, KindSet};
use qigen_runtime::{Kind, Side, SquareSet};

use super::Planner;
use super::expr::alone_or;
use super::fans::bytes_of;
use super::guards::gate;
use super::legality::Analysis;
use super::parts::{Demand, Draft, Goal, drafts, quiet_and_others};
use crate::{ActionId, Generator, Group, Manner, Member, Method, Population, Sided, Test, Validation, Writing};

/// The most loops over targets that one function of generated code should have. The time that rustc takes for a
/// function grows faster than its length.
const MAX_BATCH_WEIGHT: usize = 40;
/// A generator in one batch runs about a fifth faster. So a game whose sets have at most two words, and whose loops
/// are therefore short, may have this many before it is cut.
const MAX_NARROW_WEIGHT: usize = 64;
const MAX_NARROW_AREA: usize = 128;

/// The moves that some actions of one kind all have.
struct Family {
    kind: Kind,
    actions: Vec<ActionId>,
    manner: Manner,
    drafts: Vec<Draft>,
}

impl Planner<'_> {
    /// The generator, and a bound on the moves that it can give.
    pub(super) fn generator(&mut self, analysis: &Analysis) -> (Generator, usize) {
        let families = self.families(analysis);
        let mut groups = Vec::new();
        let mut kinds_seen = KindSet::EMPTY;
        for family in &families {
            let is_quiet = family.drafts.iter().all(Draft::needs_empty_target);
            let judges = family
                .actions
                .iter()
                .map(|&action| (self.validation(analysis, action, family.manner, is_quiet), action));
            for (validation, actions) in gather(judges) {
                groups.push(self.group(family, actions, validation, !kinds_seen.contains(family.kind)));
            }
            kinds_seen = kinds_seen | KindSet::single(family.kind);
        }
        let minds_check = groups.iter().any(|group| group.validation.check_squares.is_some());
        let retry_when = retry_when(&groups);
        let batches = batches(merged(groups), self.model.board.grid.area());
        let most_moves = self.most_moves(&families, Side::First).max(self.most_moves(&families, Side::Second));
        (Generator { batches, minds_check, retry_when }, most_moves)
    }

    fn families(&self, analysis: &Analysis) -> Vec<Family> {
        let model = self.model;
        let by_rules = ActionId::enumerate(&model.actions).zip(rules_by_action(model));
        let mut families = Vec::new();
        for ((rules, can_pass), actions) in
            gather(by_rules.map(|((id, action), rules)| ((rules, action.can_pass()), id)))
        {
            let action = &model.actions[actions[0].index()];
            let all = drafts(model, rules.iter().map(|&rule| &model.rules[rule]));
            let (passes, others) = all.into_iter().partition(|draft| can_pass && draft.needs.goal == Goal::Stay);
            let manner =
                if action.drops { Manner::Drop { is_supplied: action.consequences.is_supplied } } else { Manner::Move };
            let passing = Manner::Pass { is_royal: model.royal_kinds().contains(action.kind) };
            // On their own, the moves to empty squares may need no trial.
            let are_apart = actions.iter().any(|&action| analysis.rearranges_only_on_capture(action));
            let [moves, rest] = if are_apart { quiet_and_others(others) } else { [others, Vec::new()] };
            for (manner, drafts) in [(manner, moves), (manner, rest), (passing, passes)] {
                families.push(Family { kind: action.kind, actions: actions.clone(), manner, drafts });
            }
        }
        families.retain(|family| !family.drafts.is_empty());
        families
    }

    /// A kind's first group is taken to be its ordinary move, which a mask of origins would seldom spare.
    fn group(&mut self, family: &Family, actions: Vec<ActionId>, validation: Validation, is_first: bool) -> Group {
        let Family { kind, manner, ref drafts, .. } = *family;
        let movement = self.movement(drafts, Demand::EachPosition);
        let is_promotion = !is_first && actions.iter().all(|id| self.model.actions[id.index()].becomes.is_some());
        let members = vec![Member { kind, actions }];
        // A position is refused with more royal pieces, a move may not make them, and no effect gives the enemy one.
        let is_lone = self.model.royal_limit == 1 && self.model.royal_kinds().contains(kind);
        let population = if is_lone { Population::One } else { Population::Usual };
        let (shifts, writing) = (Vec::new(), Writing::OneByOne);
        let mut group =
            Group { members, manner, origins: None, population, gate: None, shifts, movement, writing, validation };
        if let Manner::Drop { .. } = manner {
            // Drops that must be tried are mostly few, such as those that give check.
            if matches!(group.validation.method, Method::Masks { .. }) {
                group.writing = Writing::Crowd(origins(drafts).map(bytes_of));
            }
            return group;
        }

        let gates = drafts.iter().map(|draft| gate(self.model, &draft.needs.guard));
        group.gate = self.test_if_any(&Condition::one_of(gates));
        let (origins, board) = (origins(drafts), self.model.board.squares);
        if !is_first && origins != [board; 2] {
            group.origins = Some(self.store.zone("origins", origins));
            if !is_lone && origins.iter().all(|origins| 2 * origins.len() <= board.len()) {
                group.population = Population::Few;
            }
        }
        if let Validation { method: Method::Masks { .. }, check_squares: None, .. } = group.validation {
            group.shifts = self.shifts(kind, drafts);
        }
        // Most other moves are few, as promotions are, or take far longer to judge than to write.
        let is_ordinary = matches!(group.validation.method, Method::Masks { .. } | Method::Royal);
        let is_ordinary = is_ordinary && !is_promotion && drafts.iter().any(Draft::can_be_quiet);
        if manner == Manner::Move && is_ordinary && group.shifts.is_empty() && group.population != Population::Few {
            group.writing = self.fans(drafts).map_or(Writing::OneByOne, Writing::Fanned);
        }
        group
    }

    /// A bound on the moves that the families give a side in any position.
    fn most_moves(&self, families: &[Family], side: Side) -> usize {
        let grid = &self.model.board.grid;
        let mut bound = MoveBound::new(grid.area(), self.model.pieces.len());
        for family in families {
            // Several routes to one target give one move.
            let mut targets = vec![SquareSet::EMPTY; grid.area()];
            for route in family.drafts.iter().flat_map(|draft| &draft.routes.0[side.index()]) {
                targets[route.origin.index()] |= SquareSet::single(route.target);
            }
            let occupant = if matches!(family.manner, Manner::Drop { .. }) { None } else { Some(family.kind) };
            for (origin, targets) in grid.squares().zip(targets) {
                bound.add(origin, occupant, (targets.len() * family.actions.len()) as u64);
            }
        }
        bound.total() as usize
    }
}

/// By action: the indices of the rules that give it.
pub(super) fn rules_by_action(model: &Model) -> Vec<Vec<usize>> {
    let mut rules = vec![Vec::new(); model.actions.len()];
    for (index, rule) in model.rules.iter().enumerate() {
        rule.actions.iter().for_each(|&action| rules[action.index()].push(index));
    }
    rules
}

fn origins(drafts: &[Draft]) -> Sided<SquareSet> {
    let each = drafts.iter().map(|draft| draft.routes.origins());
    each.fold([SquareSet::EMPTY; 2], |all, more| [all[0] | more[0], all[1] | more[1]])
}

fn retry_when(groups: &[Group]) -> Option<Test> {
    let tests = groups
        .iter()
        .filter(|group| group.retries_as_pinned())
        .filter_map(|group| Some((group.validation.retry_when.clone()?, ())));
    let distinct: Vec<Test> = gather(tests).into_iter().map(|(test, _)| test).collect();
    (!distinct.is_empty()).then(|| alone_or(distinct, Test::OneOf))
}

/// Joins the groups that differ only in their kinds and actions, so that one loop serves them all.
fn merged(groups: Vec<Group>) -> Vec<Group> {
    let by_likeness = groups.into_iter().map(|mut group| {
        let member = group.members.remove(0);
        ((group, member.actions.len()), member)
    });
    gather(by_likeness).into_iter().map(|((group, _), members)| Group { members, ..group }).collect()
}

fn batches(groups: Vec<Group>, area: usize) -> Vec<Vec<Group>> {
    if area <= MAX_NARROW_AREA && groups.iter().map(weight).sum::<usize>() <= MAX_NARROW_WEIGHT {
        return vec![groups];
    }
    let (mut batches, mut batch, mut batch_weight) = (Vec::new(), Vec::new(), 0);
    for group in groups {
        let weight = weight(&group);
        if batch_weight + weight > MAX_BATCH_WEIGHT && !batch.is_empty() {
            batches.push(std::mem::take(&mut batch));
            batch_weight = 0;
        }
        batch.push(group);
        batch_weight += weight;
    }
    batches.push(batch);
    batches
}

fn weight(group: &Group) -> usize {
    group.shifts.len() + group.movement.len()
}

/// The values of each key, with the keys in the order in which they first come.
pub(super) fn gather<K: Clone + Eq + Hash, V>(entries: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut gathered, mut places) = (Vec::<(K, Vec<V>)>::new(), HashMap::new());
    for (key, value) in entries {
        let place = *places.entry(key).or_insert_with_key(|key| {
            gathered.push((key.clone(), Vec::new()));
            gathered.len() - 1
        });
        gathered[place].1.push(value);
    }
    gathered
}
