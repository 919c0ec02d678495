//! Running the examples that a rule file's `test` blocks hold.

use qigen_rules_dsl::ast::{Step, StepKind, Test, Word};
use qigen_rules_dsl::{Diagnostic, Span};
use qigen_runtime::{Game, Leaves, Position, Variant};
use qigen_sort::Order;

/// Runs a test's steps in order, and returns what failed. A step after which there is no position ends it.
pub fn run(test: &Test, rules: &Variant) -> Vec<Diagnostic> {
    let mut runner = Runner { test, game: Game::new(rules.start()), failures: Vec::new() };
    test.steps.iter().try_for_each(|step| runner.step(step));
    if test.steps.iter().all(|step| matches!(step.kind, StepKind::Start(_))) {
        let message = format!("the test `{}` checks nothing", test.name.text);
        runner.failures.push(Diagnostic::error("test", test.name.span, message, "add a step such as `allows`"));
    }
    runner.failures
}

struct Runner<'a> {
    test: &'a Test,
    game: Game<Variant>,
    failures: Vec<Diagnostic>,
}

impl Runner<'_> {
    fn step(&mut self, step: &Step) -> Option<()> {
        let position = self.game.position().clone();
        match &step.kind {
            StepKind::Start(fen) => {
                let start = Position::from_fen(position.rules().clone(), &fen.text);
                self.game =
                    Game::new(start.map_err(|error| self.report(fen.span, error, "correct this FEN".to_owned())).ok()?);
            }
            StepKind::Play(moves) => {
                for (span, text) in words(moves) {
                    self.game.play_text(text).map_err(|error| self.fail(span, error)).ok()?;
                }
            }
            StepKind::Allows(moves) => self.allows(moves),
            StepKind::Refuses(moves) => words(moves).for_each(|(span, text)| self.refuses(span, text)),
            StepKind::Only(moves) => {
                self.allows(moves);
                let mut others = position.legal_moves();
                others.retain(|&mv| !words(moves).any(|(_, text)| position.parse_move(text) == Ok(mv)));
                let mut others: Vec<String> = others.into_iter().map(|mv| position.spell(mv)).collect();
                others.order();
                self.expect(others.is_empty(), step.span, format!("these are legal too: {}", others.join(" ")));
            }
            StepKind::Reaches(fen) => {
                let found = position.to_string();
                let mut fields = found.split(' ');
                let same = fen.text.split_whitespace().all(|field| fields.next() == Some(field))
                    && !fen.text.trim().is_empty();
                self.expect(same, fen.span, format!("the position is {found}"));
            }
            &StepKind::Check(expected) => {
                let found = if expected { "the side to move is not in check" } else { "the side to move is in check" };
                self.expect(position.is_check() == expected, step.span, found);
            }
            StepKind::Perft { depth, nodes } => {
                let found = position.perft(depth.text.parse().ok()?, Leaves::Count);
                self.expect(nodes.text.parse() == Ok(found), nodes.span, format!("the count is {found}"));
            }
            StepKind::Result { result, by } => {
                let outcome = self.game.outcome();
                let same = outcome.as_ref().map(|o| o.result().to_string()).as_ref()
                    == result.as_ref().map(|r| &r.text)
                    && by.as_ref().is_none_or(|by| outcome.as_ref().is_some_and(|outcome| outcome.reason() == by.text));
                let found =
                    outcome.map_or("play goes on".to_owned(), |o| format!("the result is {o}. {}", o.explanation()));
                self.expect(same, step.span, found);
            }
        }
        Some(())
    }

    fn allows(&mut self, moves: &Word) {
        for (span, text) in words(moves) {
            if let Err(error) = self.game.position().parse_move(text) {
                self.fail(span, error);
            }
        }
    }

    /// A text that is no move at all is a failure: a slip of the pen must not pass as a refusal.
    fn refuses(&mut self, span: Span, text: &str) {
        let position = self.game.position().clone();
        if let Err(cause) = position.description().read_spelling(text) {
            self.fail(span, format!("`{text}` is no move: {cause}"));
        } else if let Ok(mv) = position.parse_move(text) {
            self.fail(span, format!("`{text}` is legal, by the rule `{}`", position.rule_name(mv).unwrap_or_default()));
        }
    }

    fn expect(&mut self, holds: bool, span: Span, otherwise: impl ToString) {
        if !holds {
            self.fail(span, otherwise);
        }
    }

    fn fail(&mut self, span: Span, found: impl ToString) {
        self.report(span, found, format!("look at it with `qigen show FILE --fen \"{}\"`", self.game.position()));
    }

    fn report(&mut self, span: Span, found: impl ToString, help: String) {
        let message = format!("the test `{}` fails: {}", self.test.name.text, found.to_string());
        self.failures.push(Diagnostic::error("test", span, message, help));
    }
}

/// Each word of a quoted text, with its place.
fn words(text: &Word) -> impl Iterator<Item = (Span, &str)> {
    text.text.split_whitespace().map(|word| {
        let start = text.span.start + (word.as_ptr().addr() - text.text.as_ptr().addr());
        (Span { start, end: start + word.len(), ..text.span }, word)
    })
}
