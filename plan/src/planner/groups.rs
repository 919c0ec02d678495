//! Plans the generator: actions are gathered into as few groups as tell their moves apart.
//!
//! 1. Actions that the same rules give have the same targets, as a pawn's four promotions do. They make a *cohort*.
//! 2. A cohort is split by how its actions' moves are found legal, and each piece of it becomes a [`Group`].
//! 3. Groups that differ only in their kinds and actions are joined, as are those of shogi's gold and its promoted
//!    pawn.
//! 4. The groups are cut into batches.

use std::collections::HashMap;
use std::hash::Hash;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::MoveBound;
use qigen_rules_dsl::model::{Condition, KindSet};
use qigen_runtime::{Kind, Side, SquareSet};

use super::Planner;
use super::batches::batches;
use super::expr::alone_or;
use super::fans::bytes_of;
use super::guards::gate;
use super::legality::{Analysis, Targets};
use super::parts::{Draft, Frequency, Goal, QuietAndOthers, drafts};
use crate::{ActionId, Generator, Group, Manner, Member, Method, Population, Sided, Test, Validation, Writing};

/// A group whose origins are at most one in so many of the board's squares seldom has a piece on them.
const SQUARES_PER_RARE_ORIGIN: usize = 2;

/// Some actions of one kind, with moves that they all have.
struct Cohort {
    kind: Kind,
    actions: Vec<ActionId>,
    manner: Manner,
    drafts: Vec<Draft>,
}

/// A cohort's place among those of its kind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The kind's first cohort, which is taken to be its ordinary move.
    Ordinary,
    /// Any later one, such as a promotion or castling.
    Special,
}

impl Planner<'_> {
    /// The generator, and a bound on the moves that it can give.
    pub(super) fn generator(&mut self, analysis: &Analysis) -> (Generator, usize) {
        let cohorts = cohorts(self.model, analysis);
        let mut groups = Vec::new();
        let mut kinds_seen = KindSet::EMPTY;
        for cohort in &cohorts {
            let role = if kinds_seen.contains(cohort.kind) { Role::Special } else { Role::Ordinary };
            kinds_seen = kinds_seen | KindSet::single(cohort.kind);
            for (validation, actions) in self.actions_by_validation(analysis, cohort) {
                groups.push(self.group(cohort, role, actions, validation));
            }
        }
        let generator = Generator {
            minds_check: groups.iter().any(|group| group.validation.check_squares.is_some()),
            retry_when: shared_retry_test(&groups),
            batches: batches(merge_groups(groups), self.model.board.grid.area()),
        };
        let most_moves = self.most_moves(&cohorts, Side::First).max(self.most_moves(&cohorts, Side::Second));
        (generator, most_moves)
    }

    /// A cohort's actions, gathered by how their moves are found legal.
    fn actions_by_validation(&mut self, analysis: &Analysis, cohort: &Cohort) -> Vec<(Validation, Vec<ActionId>)> {
        let is_quiet = cohort.drafts.iter().all(Draft::needs_empty_target);
        let targets = if is_quiet { Targets::AllEmpty } else { Targets::MaybeOccupied };
        gather(cohort.actions.iter().map(|&id| (self.validation(analysis, id, cohort.manner, targets), id)))
    }

    /// The group for some of a cohort's actions, with each shortcut that suits it.
    fn group(&mut self, cohort: &Cohort, role: Role, actions: Vec<ActionId>, validation: Validation) -> Group {
        let Cohort { kind, manner, ref drafts, .. } = *cohort;
        let model = self.model;
        let is_promotion =
            role == Role::Special && actions.iter().all(|id| model.actions[id.index()].becomes.is_some());
        // A position is refused with more royal pieces, a move may not make them, and no effect gives the enemy one.
        let is_lone = model.royal_limit == 1 && model.royal_kinds().contains(kind);
        let is_masked = matches!(validation.method, Method::Masks { .. });
        let mut group = Group {
            members: vec![Member { kind, actions }],
            manner,
            origins: None,
            population: if is_lone { Population::One } else { Population::Usual },
            gate: None,
            shifts: Vec::new(),
            movement: self.movement(drafts, Frequency::EachPosition),
            writing: Writing::OneByOne,
            validation,
        };
        if let Manner::Drop { .. } = manner {
            // Drops that must be tried are mostly few, such as those that give check.
            if is_masked {
                group.writing = Writing::Crowd(origins(drafts).map(bytes_of));
            }
            return group;
        }

        let gates = drafts.iter().map(|draft| gate(model, &draft.needs.guard));
        group.gate = self.test_if_any(&Condition::one_of(gates));
        // An ordinary move can be made from most squares, so a mask of its origins would seldom spare a piece.
        if role == Role::Special {
            self.narrow_origins(&mut group, origins(drafts));
        }
        // A shift has no single origin at hand, which the other methods and the search for checks need.
        if is_masked && group.validation.check_squares.is_none() {
            group.shifts = self.shifts(kind, drafts);
        }
        if !is_promotion && suits_fans(&group, drafts) {
            group.writing = self.fans(drafts).map_or(Writing::OneByOne, Writing::Fanned);
        }
        group
    }

    /// Gives a group the mask of its origins, unless they are the whole board.
    fn narrow_origins(&mut self, group: &mut Group, origins: Sided<SquareSet>) {
        let board = self.model.board.squares;
        if origins == [board; 2] {
            return;
        }
        group.origins = Some(self.store.zone("origins", origins));
        let are_rare = origins.iter().all(|origins| SQUARES_PER_RARE_ORIGIN * origins.len() <= board.len());
        if are_rare && group.population == Population::Usual {
            group.population = Population::Few;
        }
    }

    /// A bound on the moves that the cohorts give a side in any position.
    fn most_moves(&self, cohorts: &[Cohort], side: Side) -> usize {
        let grid = &self.model.board.grid;
        let mut bound = MoveBound::new(grid.area(), self.model.pieces.len());
        for cohort in cohorts {
            // Several routes to one target give one move.
            let mut targets = vec![SquareSet::EMPTY; grid.area()];
            for route in cohort.drafts.iter().flat_map(|draft| draft.routes.of(side)) {
                targets[route.origin.index()] |= SquareSet::single(route.target);
            }
            let occupant = if matches!(cohort.manner, Manner::Drop { .. }) { None } else { Some(cohort.kind) };
            for (origin, targets) in grid.squares().zip(targets) {
                bound.add(origin, occupant, (targets.len() * cohort.actions.len()) as u64);
            }
        }
        bound.total() as usize
    }
}

/// The cohorts that have any move, in the order of their first actions.
fn cohorts(model: &Model, analysis: &Analysis) -> Vec<Cohort> {
    let with_rules = ActionId::enumerate(&model.actions).zip(rules_by_action(model));
    let alike = gather(with_rules.map(|((id, action), rules)| ((rules, action.can_pass()), id)));
    let mut cohorts = Vec::new();
    for ((rules, can_pass), actions) in alike {
        // The actions have the same rules, so any of them tells the kind and the manner.
        let action = &model.actions[actions[0].index()];
        let mut add = |manner, drafts: Vec<Draft>| {
            if !drafts.is_empty() {
                cohorts.push(Cohort { kind: action.kind, actions: actions.clone(), manner, drafts });
            }
        };
        let all = drafts(model, rules.iter().map(|&rule| &model.rules[rule]));
        let (passes, moves) = all.into_iter().partition(|draft| can_pass && draft.needs.goal == Goal::Stay);
        let manner =
            if action.drops { Manner::Drop { is_supplied: action.consequences.is_supplied } } else { Manner::Move };
        if actions.iter().any(|&id| analysis.rearranges_only_on_capture(id)) {
            // On their own, the moves to empty squares may need no trial.
            let QuietAndOthers { quiet, others } = QuietAndOthers::split(moves);
            add(manner, quiet);
            add(manner, others);
        } else {
            add(manner, moves);
        }
        add(Manner::Pass { is_royal: model.royal_kinds().contains(action.kind) }, passes);
    }
    cohorts
}

/// Whether it may pay to write a group's moves eight at a time. Most other moves are few, as captures are, or take far
/// longer to judge than to write.
fn suits_fans(group: &Group, drafts: &[Draft]) -> bool {
    group.manner == Manner::Move
        && matches!(group.validation.method, Method::Masks { .. } | Method::Royal)
        && group.shifts.is_empty()
        && group.population != Population::Few
        && drafts.iter().any(Draft::can_be_quiet)
}

/// By action: the indices of the rules that give it.
pub(super) fn rules_by_action(model: &Model) -> Vec<Vec<usize>> {
    let mut rules = vec![Vec::new(); model.actions.len()];
    for (index, rule) in model.rules.iter().enumerate() {
        for action in &rule.actions {
            rules[action.index()].push(index);
        }
    }
    rules
}

/// By side: the squares from which one of the drafts has a route.
fn origins(drafts: &[Draft]) -> Sided<SquareSet> {
    let each = drafts.iter().map(|draft| draft.routes.origins());
    each.fold([SquareSet::EMPTY; 2], |all, more| [all[0] | more[0], all[1] | more[1]])
}

/// The test for [`Generator::retry_when`].
fn shared_retry_test(groups: &[Group]) -> Option<Test> {
    let served = groups.iter().filter(|group| group.retries_as_pinned());
    let tests = served.filter_map(|group| group.validation.retry_when.clone());
    let distinct: Vec<Test> = gather(tests.map(|test| (test, ()))).into_iter().map(|(test, _)| test).collect();
    (!distinct.is_empty()).then(|| alone_or(distinct, Test::OneOf))
}

/// Joins the groups that differ only in their kinds and actions, so that one loop serves them all.
fn merge_groups(groups: Vec<Group>) -> Vec<Group> {
    let by_likeness = groups.into_iter().map(|mut group| {
        // Each group has one member so far. What is left without it is the key.
        let member = group.members.remove(0);
        ((group, member.actions.len()), member)
    });
    gather(by_likeness).into_iter().map(|((group, _), members)| Group { members, ..group }).collect()
}

/// The values of each key, with the keys in the order in which they first come.
pub(super) fn gather<K: Clone + Eq + Hash, V>(entries: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut gathered: Vec<(K, Vec<V>)> = Vec::new();
    let mut places = HashMap::new();
    for (key, value) in entries {
        let place = *places.entry(key).or_insert_with_key(|key| {
            gathered.push((key.clone(), Vec::new()));
            gathered.len() - 1
        });
        let (_, values) = &mut gathered[place];
        values.push(value);
    }
    gathered
}
