//! A game under test.

use std::sync::Arc;

use qigen_interpreter::Interpreter;
use qigen_runtime::{Side, Variant};
use qigen_search::Weights;
use xxhash_rust::xxh3::xxh3_64;

use crate::record::Legend;

pub struct Subject {
    /// What plays the moves, on any back end.
    pub variant: Variant,
    pub weights: Arc<Weights>,
    pub(crate) rules: Interpreter,
    /// The names of the moves, such as `elephant's flank`.
    pub(crate) moves: Vec<String>,
    /// By rule of the model: the names that have a part in it.
    pub(crate) parts: Vec<Vec<usize>>,
    /// By rule of the model: the name of its second action.
    pub(crate) sequels: Vec<Option<usize>>,
}

impl Subject {
    /// `variant` must play the game that `rules` defines.
    pub fn new(variant: Variant, rules: Interpreter) -> Self {
        let (model, mut moves) = (rules.model(), Vec::new());
        let mut index_of = |name: String| {
            moves.iter().position(|known| *known == name).unwrap_or_else(|| {
                moves.push(name);
                moves.len() - 1
            })
        };
        let parts = model.rules.iter().map(|rule| {
            rule.name().split('+').map(|name| index_of(format!("{}'s {name}", model.kind_name(rule.kind)))).collect()
        });
        let parts = parts.collect();
        let sequels = model.rules.iter().map(|rule| Some(index_of(rule.deeds.sequel.as_ref()?.name.clone()))).collect();
        Self { variant, weights: Arc::new(Weights::new(model)), rules, moves, parts, sequels }
    }

    pub(crate) fn legend(&self) -> Legend {
        let game = self.variant.description();
        // The order of the actions breaks the search's ties.
        let actions = game.data().actions.iter().map(|action| {
            format!(
                "{} {} {} ",
                game.kind_name(action.kind),
                action.becomes.map_or("", |kind| game.kind_name(kind)),
                action.drops
            )
        });
        let identity = qigen_tools::snapshots::of(self.rules.model(), &self.variant)
            + &self.weights.fingerprint()
            + &actions.collect::<String>();
        let worth = |kind| (game.kind_name(kind).to_owned(), (self.weights.worth(kind) * 100.0).round() as u32);
        Legend {
            name: game.name().to_owned(),
            rules: format!("{:016x}", xxh3_64(identity.as_bytes())),
            sides: Side::BOTH.map(|side| game.side_name(side).to_owned()),
            moves: self.moves.clone(),
            prohibitions: game.data().forbids.clone(),
            endings: game.data().endings.iter().map(|ending| ending.name.clone()).collect(),
            worth: game.kinds().filter(|&kind| !game.is_royal(kind)).map(worth).collect(),
        }
    }
}
