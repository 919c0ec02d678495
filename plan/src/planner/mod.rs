//! The planner: it lowers a model to a plan, and chooses the cheapest operations that are exact.
//!
//! It burns fuel, a step for each byte of a table and a few for each route that it handles. Once the fuel is spent it
//! builds empty tables, so the plan of a caller that has set a bound must then be thrown away.

mod attacks;
mod bounds;
mod expr;
mod fans;
mod forms;
mod groups;
mod guards;
mod indices;
mod lasting;
mod legality;
mod parts;
mod play;
mod relations;
mod routes;
mod shifts;
mod store;
mod turn;
mod validation;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Stretch;

use self::forms::Form;
use self::legality::Analysis;
use self::store::Store;
use crate::widths::words_for;
use crate::{Plan, Sets, Sizes};

struct Planner<'a> {
    model: &'a Model,
    store: Store,
    /// The forms that have been chosen: many rules have the same routes.
    forms: Vec<Form>,
    /// Whether the conditions in hand are a drop's, whose origin is its target.
    is_dropping: bool,
    /// The tables that have been made for stretches of the move's line.
    rulers: Vec<(Stretch, Sets)>,
}

impl Plan {
    pub fn new(model: &Model) -> Self {
        let (description, probes) = model.describe();
        let words = words_for(&description);
        let mut planner =
            Planner { model, store: Store::new(words), forms: Vec::new(), is_dropping: false, rulers: Vec::new() };
        let analysis = Analysis::new(model);

        // What is needed first gives its name to what is shared. The endings come last, so that games which differ only
        // in those get the same names, and can share their generated code.
        let (generator, moves) = planner.generator(&analysis);
        let legality = planner.legality(&analysis);
        let actions = planner.actions(&analysis);
        let play = planner.play();
        let turn = planner.turn();
        planner.store.serve("verdict");
        let probe_tests = probes.conditions.iter().map(|condition| planner.test(condition)).collect();
        let probe_sets = probes.zones.iter().map(|zone| planner.set(zone)).collect();

        let sizes = Sizes {
            words,
            kinds: model.pieces.len(),
            marks: model.marks.iter().map(|&mark| mark as usize + 1).max().unwrap_or(0),
            tags: description.data().stores.tags.len(),
            counters: model.counters.len(),
            shared_counters: model.shared.len(),
            screen_classes: analysis.screen_classes.len(),
            moves,
            table_bytes: planner.store.table_bytes(),
        };
        let (board, coding) = (model.board.squares, description.coding());
        Self { description, sizes, board, coding, actions, generator, legality, play, turn, probe_tests, probe_sets }
    }
}
