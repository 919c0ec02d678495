//! Running the examples that a rule file's `test` blocks hold.
//!
//! A test is one game. `start` and `play` change its position, and every other step only checks that position. So a
//! check that fails is noted and the test goes on, but a change that fails ends it.

use std::ops::ControlFlow;

use qigen_rules_dsl::ast::{Step, StepKind, Test, Word};
use qigen_rules_dsl::{Diagnostic, Span};
use qigen_runtime::{Description, Game, Leaves, Position, Variant};
use qigen_sort::Order;

/// Runs a test's steps in order, and returns an error for each thing that failed.
pub fn run(test: &Test, rules: &Variant) -> Vec<Diagnostic> {
    let mut runner = Runner { test, game: Game::new(rules.start()), failures: Vec::new() };
    for step in &test.steps {
        if runner.step(step).is_break() {
            break;
        }
    }
    if test.steps.iter().all(|step| matches!(step.kind, StepKind::Start(_))) {
        let message = format!("the test `{}` checks nothing", test.name.text);
        runner.failures.push(Diagnostic::error("test", test.name.span, message, "add a step such as `allows`"));
    }
    runner.failures
}

/// A test that is being run. Each step has a method of its name.
struct Runner<'a> {
    test: &'a Test,
    game: Game<Variant>,
    failures: Vec<Diagnostic>,
}

impl Runner<'_> {
    /// Runs one step, and tells whether the test can go on.
    fn step(&mut self, step: &Step) -> ControlFlow<()> {
        match &step.kind {
            StepKind::Start(fen) => self.start(fen)?,
            StepKind::Play(moves) => self.play(moves)?,
            StepKind::Allows(moves) => self.allows(moves),
            StepKind::Refuses(moves) => self.refuses(moves),
            StepKind::Only(moves) => self.only(moves, step.span),
            StepKind::Reaches(fen) => self.reaches(fen),
            StepKind::Check(is_expected) => self.in_check(*is_expected, step.span),
            StepKind::Perft { depth, nodes } => self.perft(depth, nodes)?,
            StepKind::Result { result, by } => self.result(result.as_ref(), by.as_ref(), step.span),
        }
        ControlFlow::Continue(())
    }

    fn start(&mut self, fen: &Word) -> ControlFlow<()> {
        match Position::from_fen(self.game.position().rules().clone(), &fen.text) {
            Ok(position) => {
                self.game = Game::new(position);
                ControlFlow::Continue(())
            }
            Err(error) => {
                self.fail_with_help(fen.span, error, "correct this FEN");
                ControlFlow::Break(())
            }
        }
    }

    fn play(&mut self, moves: &Word) -> ControlFlow<()> {
        for (span, text) in words(moves) {
            if let Err(error) = self.game.play_text(text) {
                self.fail(span, error);
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn allows(&mut self, moves: &Word) {
        for (span, text) in words(moves) {
            if let Err(error) = self.game.position().parse_move(text) {
                self.fail(span, error);
            }
        }
    }

    /// A text that is no move at all is a failure: a slip of the pen must not pass as a refusal.
    fn refuses(&mut self, moves: &Word) {
        for (span, text) in words(moves) {
            let position = self.game.position();
            if let Err(cause) = position.description().read_spelling(text) {
                match hole_in(text, position.description()) {
                    Some(hole) => self.fail_at_hole(span, text, &hole),
                    None => self.fail(span, format!("`{text}` is no move: {cause}")),
                }
            } else if let Ok(mv) = position.parse_move(text) {
                let rule = position.rule_name(mv).unwrap_or_default();
                self.fail(span, format!("`{text}` is legal, by the rule `{rule}`"));
            }
        }
    }

    /// An author who refuses a move into a hole has made no slip, and needs to hear why the step fails all the same.
    fn fail_at_hole(&mut self, span: Span, text: &str, hole: &str) {
        let help =
            "`refuses` takes only moves between squares of the board. No move can use a hole, so leave this one out";
        self.fail_with_help(span, format!("`{text}` is no move: {hole} is a hole in the board"), help);
    }

    fn only(&mut self, moves: &Word, step: Span) {
        self.allows(moves);
        let position = self.game.position();
        let mut unlisted = position.legal_moves();
        for (_, text) in words(moves) {
            if let Ok(listed) = position.parse_move(text) {
                unlisted.retain(|&mv| mv != listed);
            }
        }
        if !unlisted.is_empty() {
            let mut spelt: Vec<String> = unlisted.into_iter().map(|mv| position.spell(mv)).collect();
            spelt.order();
            self.fail(step, format!("these are legal too: {}", spelt.join(" ")));
        }
    }

    /// The FEN may leave out its last fields, but not all of them.
    fn reaches(&mut self, fen: &Word) {
        let found = self.game.position().to_string();
        let mut found_fields = found.split(' ');
        let agrees = fen.text.split_whitespace().all(|field| found_fields.next() == Some(field));
        if !agrees || fen.text.trim().is_empty() {
            self.fail(fen.span, format!("the position is {found}"));
        }
    }

    fn in_check(&mut self, is_expected: bool, step: Span) {
        let is_check = self.game.position().is_check();
        if is_check != is_expected {
            self.fail(step, if is_check { "the side to move is in check" } else { "the side to move is not in check" });
        }
    }

    fn perft(&mut self, depth: &Word, nodes: &Word) -> ControlFlow<()> {
        // The resolver has refused any depth that is out of range.
        let Ok(depth) = depth.text.parse() else { return ControlFlow::Break(()) };
        let found = self.game.position().perft(depth, Leaves::Count);
        if nodes.text.parse() != Ok(found) {
            self.fail(nodes.span, format!("the count is {found}"));
        }
        ControlFlow::Continue(())
    }

    /// Without a `result`, play is expected to go on. Without an `ending`, any will do.
    fn result(&mut self, result: Option<&Word>, ending: Option<&Word>, step: Span) {
        let Some(outcome) = self.game.outcome() else {
            if result.is_some() || ending.is_some() {
                self.fail(step, "play goes on");
            }
            return;
        };
        let has_result = result.is_some_and(|result| outcome.result().to_string() == result.text);
        let has_ending = ending.is_none_or(|ending| outcome.reason() == ending.text);
        if !(has_result && has_ending) {
            self.fail(step, format!("the result is {outcome}. {}", outcome.explanation()));
        }
    }

    /// Notes a failure, with the command that shows the position as its help. `found` says what is so instead.
    fn fail(&mut self, span: Span, found: impl ToString) {
        let help = format!("look at it with `qigen show FILE --fen \"{}\"`", self.game.position());
        self.fail_with_help(span, found, &help);
    }

    fn fail_with_help(&mut self, span: Span, found: impl ToString, help: &str) {
        let message = format!("the test `{}` fails: {}", self.test.name.text, found.to_string());
        self.failures.push(Diagnostic::error("test", span, message, help));
    }
}

/// The name of the first hole among the squares in a move's text, if it has any.
fn hole_in(text: &str, game: &Description) -> Option<String> {
    let grid = game.grid();
    let text = text.to_ascii_lowercase();
    // A square's name ends at a sign such as `@`, or where a letter follows the digits of its rank.
    let parts = text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
    let names = parts.flat_map(|part| part.chunk_by(|a, b| !a.is_ascii_digit() || b.is_ascii_digit()));
    let mut squares = names.filter_map(|name| grid.parse(str::from_utf8(name).ok()?));
    let hole = squares.find(|&square| grid.encloses(square) && !game.squares().contains(square))?;
    Some(grid.name(hole))
}

/// Each word of a quoted text, with its place.
fn words(quoted: &Word) -> impl Iterator<Item = (Span, &str)> {
    quoted.text.split_whitespace().map(|word| {
        // Each word is a slice of the text, so the two addresses give its offset.
        let start = quoted.span.start + (word.as_ptr().addr() - quoted.text.as_ptr().addr());
        (Span { start, end: start + word.len(), ..quoted.span }, word)
    })
}
