//! The results of the file's `test` blocks.

use qigen_assist::{TestResult, Verdict, run_tests};
use qigen_loader::Loaded;
use qigen_rules_dsl::Diagnostic;
use qigen_rules_dsl::ast::{StepKind, Test};
use serde_json::{Value, json};

use crate::findings::finding;
use crate::line::Line;
use crate::rules::RulesOnly;
use crate::{Answer, Service, offsets};

/// The help for a failure, in place of the usual one, which names a command.
const FAILURE_HELP: &str = "to see it on the board, choose the test under Tests";

pub(crate) fn answer(service: &Service, question: &RulesOnly) -> Answer {
    let loaded = service.load(&question.rules)?;
    let results = loaded.model().tests.iter().zip(run_tests(&loaded));
    Ok(json!({ "results": results.map(|(test, result)| entry(&loaded, test, &result)).collect::<Value>() }))
}

/// One test's result, with the game up to its first failure, or else to its end, for the board to show.
fn entry(loaded: &Loaded, test: &Test, result: &TestResult) -> Value {
    let (verdict, failures) = match &result.verdict {
        Verdict::Passed => ("passed", &[][..]),
        Verdict::Failed(failures) => ("failed", &failures[..]),
        Verdict::TooLong => ("too-long", &[][..]),
    };
    let line = line_before(test, failures.first().map_or(usize::MAX, |failure| failure.span.start));
    let failures = failures.iter().map(|failure| Diagnostic { help: FAILURE_HELP.to_owned(), ..failure.clone() });
    let failures = failures.map(|failure| finding(loaded.report(), &failure, Vec::new()));
    let own_file = &loaded.model().sources.0[0];
    json!({
        "name": test.name.text,
        "range": offsets::range(&own_file.text, test.name.span.range()),
        "verdict": verdict,
        "failures": failures.collect::<Value>(),
        "line": line,
    })
}

/// The game that a test has played when it comes to this offset in the file.
fn line_before(test: &Test, offset: usize) -> Line {
    let mut line = Line::default();
    for step in &test.steps {
        if let StepKind::Start(fen) = &step.kind
            && fen.span.end < offset
        {
            line = Line::at(fen.text.clone());
        }
        if let StepKind::Play(moves) = &step.kind {
            // The failure may be one of these moves, and then only those before it count.
            let played = moves.text.get(..offset.saturating_sub(moves.span.start)).unwrap_or(&moves.text);
            line.moves.extend(played.split_whitespace().map(str::to_owned));
        }
    }
    line
}
