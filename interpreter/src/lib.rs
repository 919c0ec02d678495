//! The interpreter: it plays a model in the plainest way, and so defines the language.
//!
//! It walks each path on the board, plays each move on a copy, and looks. It shares no move logic with the compiler,
//! which makes it a true second opinion on generated code and the runner.
//!
//! | Module | What it defines |
//! |---|---|
//! | `board` | A position, as an array of squares |
//! | `evaluate` | What each zone, condition and number means |
//! | `paths` | Where a path can end |
//! | `attacks` | Attacks, pins and check |
//! | `moves` | Which moves the rules give, and which of them are legal |
//! | `play` | What a move does to a position |
//! | `cost` | The fuel that each sort of work burns, so that no rule file can make a caller wait for ever |
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod attacks;
mod board;
mod cost;
mod evaluate;
mod moves;
mod paths;
mod play;

use std::sync::Arc;

pub use board::Cells;
pub use evaluate::Scene;
use qigen_rules_dsl::model::Probes;
use qigen_rules_dsl::{Diagnostic, Library, Model, Report, Source};
use qigen_runtime::internal::Diagram;
pub use qigen_runtime::internal::within;
use qigen_runtime::{Description, Move, Position, Rules, Side, Square, SquareSet};

/// The most work that listing the first moves may take: about a second.
const START_STEPS: u64 = 200_000_000;

/// A model, ready to be played.
#[derive(Clone, Debug)]
pub struct Interpreter(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    model: Model,
    description: Description,
    /// The conditions and zones that the description knows only by number.
    probes: Probes,
}

/// Reads and checks a rule file. The interpreter is there if the report holds no error.
pub fn load(library: &Library, source: &Source) -> (Option<Interpreter>, Report) {
    let (model, mut report) = qigen_rules_dsl::load(library, source);
    let interpreter = model.map(Interpreter::new);
    if let Some(interpreter) = &interpreter {
        // These findings are kept apart, so that only they are traced to the statement that causes them.
        let mut judged = Report::blank(&report.sources);
        interpreter.check_start(&mut judged);
        qigen_rules_dsl::blame(&mut judged, &|model, report| Interpreter::new(model).check_start(report));
        report.diagnostics.extend(judged.diagnostics);
    }
    report.sort();
    (interpreter.filter(|_| !report.has_errors()), report)
}

impl Interpreter {
    /// Makes a model playable. This trusts the model's start position, which [`load`] checks.
    pub fn new(model: Model) -> Self {
        let (description, probes) = model.describe();
        Self(Arc::new(Inner { model, description, probes }))
    }

    pub fn model(&self) -> &Model {
        &self.0.model
    }

    /// A position, to ask the model's questions of.
    pub fn scene<'a>(&'a self, cells: &'a Cells) -> Scene<'a> {
        Scene::new(self.model(), cells)
    }

    /// Reports a start position that no FEN could give, or in which the game is over.
    fn check_start(&self, report: &mut Report) {
        let span = self.model().start.span;
        // The moves are always listed, to learn whether that is too much work. If there are any, no `end` holds.
        let outcome_of = |start: Position<Self>| if start.count_moves() > 0 { None } else { start.outcome() };
        let examine = || Position::from_diagram(self.clone(), &self.model().diagram).map(outcome_of);
        match within(START_STEPS, examine) {
            Some(Ok(None)) => {}
            Some(Ok(Some(outcome))) => {
                let message = format!("the game is over in its start position, by `{}`", outcome.reason());
                report.add(Diagnostic::warning("dead-start", span, message, "change the position, or that ending"));
            }
            Some(Err(error)) => {
                let message = format!("the start position is illegal: {}", error.cause());
                report.add(Diagnostic::error("illegal-start", span, message, "move a piece, or change the rule"));
            }
            None => {
                let message = "the moves of the start position are too much work to list";
                let help = "use fewer moves, or fewer prohibitions that ask about the moves or the attacks that follow";
                report.add(Diagnostic::error("limit", span, message, help));
            }
        }
    }
}

impl Rules for Interpreter {
    type Moves = Vec<Move>;
    type State = Cells;

    fn description(&self) -> &Description {
        &self.0.description
    }

    fn arrange(&self, diagram: &Diagram) -> Cells {
        Cells::new(diagram)
    }

    fn list(&self, cells: &Cells, wanted: &SquareSet, moves: &mut Vec<Move>) {
        *moves = self.scene(cells).legal_moves(*wanted);
    }

    fn list_captures(&self, cells: &Cells, moves: &mut Vec<Move>) {
        self.list(cells, &SquareSet::ALL, moves);
        moves.retain(|&mv| self.is_capture(cells, mv));
    }

    fn is_capture(&self, cells: &Cells, mv: Move) -> bool {
        self.scene(cells).is_capture(mv)
    }

    fn count(&self, cells: &Cells) -> usize {
        self.scene(cells).legal_moves(SquareSet::ALL).len()
    }

    fn play(&self, cells: &mut Cells, mv: Move) {
        *cells = self.scene(cells).after(mv);
    }

    fn rule(&self, cells: &Cells, mv: Move) -> Option<usize> {
        self.scene(cells).rule_giving(mv)
    }

    fn forbidden(&self, after: &Cells, mv: Move) -> Option<usize> {
        self.scene(after).forbidden(mv)
    }

    fn in_check(&self, cells: &Cells, side: Side) -> bool {
        self.scene(cells).in_check(side)
    }

    fn attackers(&self, cells: &Cells, side: Side, square: Square) -> SquareSet {
        self.scene(cells).attackers(side, square)
    }

    fn holds(&self, cells: &Cells, side: Side, condition: usize) -> bool {
        self.scene(cells).holds(&self.0.probes.conditions[condition], side, None)
    }

    fn zone(&self, cells: &Cells, side: Side, zone: usize) -> SquareSet {
        self.scene(cells).zone(&self.0.probes.zones[zone], side, None)
    }
}
