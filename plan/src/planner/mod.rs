//! The planner: it lowers a model to a plan, and chooses the cheapest operations that are exact.
//!
//! | Question | Modules |
//! |---|---|
//! | How is each move found legal? | `legality` decides, from `threats`, `bounds` and `lasting` |
//! | Which tables does that need? | `validation`, `attacks` |
//! | Which moves share a loop? | `groups`, `batches` |
//! | How are a piece's targets found? | `parts`, `guards`, `forms`, `lookups`, `indices`, `shifts` |
//! | How are they written to the list? | `fans` |
//! | What does a zone, a condition or a number become? | `expr`, `relations` |
//! | What does a move do, and what makes a turn? | `play`, `turn` |
//!
//! All of them put what they make in the `store`, which names each thing after the rule that first needed it. So the
//! order in which things are planned shows in the text of a plan and in generated code.
//!
//! The planner burns fuel, a step for each byte of a table and a few for each route that it handles. Once the fuel is
//! spent it builds empty tables, so the plan of a caller that has set a bound must then be thrown away.

mod attacks;
mod batches;
mod bounds;
mod expr;
mod fans;
mod forms;
mod groups;
mod guards;
mod indices;
mod lasting;
mod legality;
mod lookups;
mod parts;
mod play;
mod relations;
mod routes;
mod shifts;
mod store;
mod threats;
mod turn;
mod validation;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Stretch;

use self::forms::Form;
use self::legality::Analysis;
use self::store::Store;
use crate::widths::words_for;
use crate::{Plan, Sets, Sizes};

/// The state of planning one game. Each module adds the methods for its own part of the plan.
struct Planner<'a> {
    model: &'a Model,
    store: Store,
    /// The reaches that have been chosen so far. Many rules have the same routes.
    forms: Vec<Form>,
    /// Whether the conditions being lowered are a drop's, whose origin is its target.
    is_dropping: bool,
    /// The table that has been made for each stretch of the move's line, such as the squares between its ends.
    rulers: Vec<(Stretch, Sets)>,
}

impl Plan {
    /// Plans a game.
    pub fn new(model: &Model) -> Self {
        let (description, probes) = model.describe();
        let words = words_for(&description);
        let mut planner =
            Planner { model, store: Store::new(words), forms: Vec::new(), is_dropping: false, rulers: Vec::new() };
        let analysis = Analysis::new(model);

        // What is needed first gives its name to what is shared. The endings come last, so that games which differ only
        // in those get the same names, and can share their generated code.
        let (generator, most_moves) = planner.generator(&analysis);
        let legality = planner.legality(&analysis);
        let actions = planner.actions(&analysis);
        let play = planner.play();
        let turn = planner.turn();
        planner.store.name_after("verdict");
        let probe_tests = probes.conditions.iter().map(|condition| planner.test(condition)).collect();
        let probe_sets = probes.zones.iter().map(|zone| planner.set(zone)).collect();

        let sizes = Sizes {
            words,
            kinds: model.pieces.len(),
            marks: model.marks.iter().map(|&mark| mark as usize + 1).max().unwrap_or(0),
            tags: description.data().stores.tags.len(),
            counters: model.counters.len(),
            shared_counters: model.shared.len(),
            screen_classes: analysis.threats.screen_classes.len(),
            moves: most_moves,
            table_bytes: planner.store.table_bytes(),
        };
        let board = model.board.squares;
        let coding = description.coding();
        Self { description, sizes, board, coding, actions, generator, legality, play, turn, probe_tests, probe_sets }
    }
}
