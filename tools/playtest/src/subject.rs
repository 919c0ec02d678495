//! A game under test, with the names under which a report counts its moves.

use std::collections::HashMap;
use std::sync::Arc;

use qigen_interpreter::Interpreter;
use qigen_meaning::snapshots;
use qigen_rules_dsl::model::{Condition, WrittenId, WrittenRule};
use qigen_rules_dsl::{Model, fully_split};
use qigen_runtime::{Kind, Side, Variant};
use qigen_search::Weights;
use xxhash_rust::xxh3::xxh3_64;

use crate::record::Legend;

/// One variant of a playtest, with all that is needed to play it and to count the use of its rules.
pub struct Subject {
    /// What plays the moves, on any back end.
    pub variant: Variant,
    pub weights: Arc<Weights>,
    /// What a report calls the variant.
    pub name: String,
    pub(crate) rules: Interpreter,
    /// By [`NameId`]: the name of a move as the rule file writes it, such as `elephant's flank`.
    pub(crate) move_names: Vec<String>,
    /// By rule of the model: the names that its moves count for.
    pub(crate) rule_names: Vec<RuleNames>,
    /// The name of each written rule that is deferred, and so decided only as a move is played.
    pub(crate) deferred_rule_names: HashMap<WrittenId, NameId>,
    /// The model with every move fully split, if it is not so already. Saved playtests name and identify that one.
    split: Option<Model>,
}

/// An index into a subject's names of moves, and so into the counts of a [`Record`](crate::Record).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NameId(usize);

/// The names that the moves of one rule of the model count for.
pub(crate) struct RuleNames {
    /// The written rules that it is made of, such as a pawn's `walk` and `promote`.
    pub parts: Vec<NameId>,
    /// Its second action, which counts only for the moves that use it.
    pub second_action: Option<NameId>,
}

/// Names in the order in which they first come up. Saved playtests depend on that order.
#[derive(Default)]
struct Names(Vec<String>);

impl Subject {
    /// `variant` must play the game that `rules` defines.
    pub fn new(variant: Variant, rules: Interpreter) -> Self {
        let model = rules.model();
        let split = if model.is_compact { fully_split(model) } else { None };
        let mut names = Names::default();
        // The split model is read only so that it sets the order of the names.
        if let Some(split) = &split {
            names.add_rules(split);
        }
        let rule_names = names.add_rules(model);
        let deferred_rule_names = names.add_deferred_rules(model);
        Self {
            variant,
            weights: Arc::new(Weights::new(model)),
            name: model.name.text.clone(),
            move_names: names.0,
            rule_names,
            deferred_rule_names,
            split,
            rules,
        }
    }

    /// What a playtest file says of this variant.
    pub(crate) fn legend(&self) -> Legend {
        let game = self.variant.description();
        let (model, weights) = match &self.split {
            Some(split) => (split, &Weights::new(split)),
            None => (self.rules.model(), &*self.weights),
        };
        let worth = |kind| (game.kind_name(kind).to_owned(), (weights.worth(kind) * 100.0).round() as u32);
        Legend {
            name: self.name.clone(),
            rules: self.identity(model, weights),
            sides: Side::BOTH.map(|side| game.side_name(side).to_owned()),
            moves: self.move_names.clone(),
            prohibitions: game.data().forbids.clone(),
            endings: game.data().endings.iter().map(|ending| ending.name.clone()).collect(),
            worth: game.kinds().filter(|&kind| !game.is_royal(kind)).map(worth).collect(),
        }
    }

    /// A hash of all that the variant's games depend on: the meaning of its rules, the evaluation, and the order of its
    /// actions, which breaks the search's ties.
    fn identity(&self, model: &Model, weights: &Weights) -> String {
        let game = self.variant.description();
        let mut text = snapshots::of(model, &self.variant, snapshots::Format::First);
        text += &weights.fingerprint();
        for action in &model.actions {
            let becomes = action.becomes.map_or("", |kind| game.kind_name(kind));
            text += &format!("{} {becomes} {} ", game.kind_name(action.kind), action.drops);
        }
        format!("{:016x}", xxh3_64(text.as_bytes()))
    }
}

impl NameId {
    pub fn index(self) -> usize {
        self.0
    }
}

impl Names {
    /// Adds a name if it is new, and returns its id.
    fn add(&mut self, name: String) -> NameId {
        if let Some(index) = self.0.iter().position(|known| *known == name) {
            return NameId(index);
        }
        self.0.push(name);
        NameId(self.0.len() - 1)
    }

    fn add_move(&mut self, model: &Model, kind: Kind, name: &str) -> NameId {
        self.add(format!("{}'s {name}", model.kind_name(kind)))
    }

    /// The names of each rule of a model. Those of all the parts are added before those of the second actions.
    fn add_rules(&mut self, model: &Model) -> Vec<RuleNames> {
        let mut all = Vec::new();
        for rule in &model.rules {
            let names = rule.named_after.iter().map(|&source| &model.written[source].syntax.name.text);
            let parts = names.map(|name| self.add_move(model, rule.kind, name)).collect();
            all.push(RuleNames { parts, second_action: None });
        }
        for (rule, names) in model.rules.iter().zip(&mut all) {
            if let Some(second_action) = &rule.consequences.second_action {
                names.second_action = Some(self.add(second_action.name.clone()));
            }
        }
        all
    }

    /// The name of each deferred rule. One that always holds gets none, as it would be no part of a split rule's name.
    fn add_deferred_rules(&mut self, model: &Model) -> HashMap<WrittenId, NameId> {
        let mut names = HashMap::new();
        for deferred in model.rules.iter().flat_map(|rule| &rule.consequences.deferred_rules) {
            if deferred.condition != Condition::Always(true) {
                let WrittenRule { kind, syntax } = &model.written[deferred.source];
                names.insert(deferred.source, self.add_move(model, *kind, &syntax.name.text));
            }
        }
        names
    }
}
