//! A game under test.

use std::collections::HashMap;
use std::sync::Arc;

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::model::{Condition, Rule, WrittenId, WrittenRule};
use qigen_rules_dsl::{Model, fully_split};
use qigen_runtime::{Kind, Side, Variant};
use qigen_search::Weights;
use xxhash_rust::xxh3::xxh3_64;

use crate::record::Legend;

pub struct Subject {
    /// What plays the moves, on any back end.
    pub variant: Variant,
    pub weights: Arc<Weights>,
    /// What a report calls it.
    pub name: String,
    pub(crate) rules: Interpreter,
    /// The names of the moves, such as `elephant's flank`.
    pub(crate) moves: Vec<String>,
    /// By rule of the model: the names that have a part in it.
    pub(crate) parts: Vec<Vec<usize>>,
    /// By rule of the model: the name of its second action.
    pub(crate) second_actions: Vec<Option<usize>>,
    /// The name of each written rule that rides on some move.
    pub(crate) deferred_rules: HashMap<WrittenId, usize>,
    /// The model with every move fully split, if it is not so already. Saved playtests name and identify that one.
    split: Option<Model>,
}

/// Names in the order in which they first come up.
#[derive(Default)]
struct Names(Vec<String>);

impl Names {
    fn index_of(&mut self, name: String) -> usize {
        self.0.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.0.push(name);
            self.0.len() - 1
        })
    }

    fn of_move(&mut self, model: &Model, kind: Kind, name: &str) -> usize {
        self.index_of(format!("{}'s {name}", model.kind_name(kind)))
    }

    /// By rule: the names that have a part in it, and that of its second action.
    fn of_rules(&mut self, model: &Model) -> (Vec<Vec<usize>>, Vec<Option<usize>>) {
        let parts = |rule: &Rule| rule.name().split('+').map(|name| self.of_move(model, rule.kind, name)).collect();
        let parts = model.rules.iter().map(parts).collect();
        let second_action = |rule: &Rule| Some(self.index_of(rule.consequences.second_action.as_ref()?.name.clone()));
        (parts, model.rules.iter().map(second_action).collect())
    }
}

impl Subject {
    /// `variant` must play the game that `rules` defines.
    pub fn new(variant: Variant, rules: Interpreter) -> Self {
        let model = rules.model();
        let split = model.is_compact.then(|| fully_split(model)).flatten();
        let mut names = Names::default();
        if let Some(split) = &split {
            names.of_rules(split);
        }
        let (parts, second_actions) = names.of_rules(model);
        let deferred_rules = model.rules.iter().flat_map(|rule| &rule.consequences.deferred_rules);
        // One that always holds has no name of its own among the forms either.
        let deferred_rules = deferred_rules
            .filter(|deferred_rule| deferred_rule.condition != Condition::Always(true))
            .map(|deferred_rule| {
                let WrittenRule { kind, syntax: written } = &model.written[deferred_rule.source];
                (deferred_rule.source, names.of_move(model, *kind, &written.name.text))
            });
        let deferred_rules = deferred_rules.collect();
        let (name, weights) = (model.name.text.clone(), Arc::new(Weights::new(model)));
        Self { variant, weights, name, rules, moves: names.0, parts, second_actions, deferred_rules, split }
    }

    pub(crate) fn legend(&self) -> Legend {
        let game = self.variant.description();
        let model = self.split.as_ref().unwrap_or(self.rules.model());
        let weights = self.split.as_ref().map_or_else(|| self.weights.clone(), |split| Arc::new(Weights::new(split)));
        // The order of the actions breaks the search's ties.
        let actions = model.actions.iter().map(|action| {
            let becomes = action.becomes.map_or("", |kind| game.kind_name(kind));
            format!("{} {becomes} {} ", game.kind_name(action.kind), action.drops)
        });
        let identity = qigen_meaning::snapshots::of(model, &self.variant, qigen_meaning::snapshots::Format::First)
            + &weights.fingerprint()
            + &actions.collect::<String>();
        let worth = |kind| (game.kind_name(kind).to_owned(), (weights.worth(kind) * 100.0).round() as u32);
        Legend {
            name: self.name.clone(),
            rules: format!("{:016x}", xxh3_64(identity.as_bytes())),
            sides: Side::BOTH.map(|side| game.side_name(side).to_owned()),
            moves: self.moves.clone(),
            prohibitions: game.data().forbids.clone(),
            endings: game.data().endings.iter().map(|ending| ending.name.clone()).collect(),
            worth: game.kinds().filter(|&kind| !game.is_royal(kind)).map(worth).collect(),
        }
    }
}
