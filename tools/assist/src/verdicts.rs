//! The results of a file's `test` blocks, within a bound on their work.

use qigen_drafting::examples;
use qigen_loader::Loaded;
use qigen_rules_dsl::Diagnostic;
use qigen_rules_dsl::ast::Word;
use qigen_runtime::internal::within;

/// The most work for one test: some tenths of a second.
const TEST_STEPS: u64 = 100_000_000;
/// Once so many tests have used up theirs, the others get only a glance. A file may have thousands.
const MAX_LONG_TESTS: usize = 5;
const GLANCE_STEPS: u64 = TEST_STEPS / 100;

#[derive(Clone, Debug)]
pub struct TestResult {
    pub name: Word,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed(Vec<Diagnostic>),
    /// It was cut short. `qigen test` runs it to its end.
    TooLong,
}

pub fn run_tests(loaded: &Loaded) -> Vec<TestResult> {
    test_results(loaded).collect()
}

/// Runs each test only when its result is asked for, so that a caller can stop between two.
pub fn test_results(loaded: &Loaded) -> impl Iterator<Item = TestResult> {
    let mut variant = None;
    let mut long_tests = 0;
    loaded.model().tests.iter().map(move |test| {
        let variant = variant.get_or_insert_with(|| loaded.bounded_variant());
        let steps = if long_tests < MAX_LONG_TESTS { TEST_STEPS } else { GLANCE_STEPS };
        let verdict = match within(steps, || examples::run(test, variant)) {
            Some(failures) if failures.is_empty() => Verdict::Passed,
            Some(failures) => Verdict::Failed(failures),
            None => Verdict::TooLong,
        };
        long_tests += usize::from(verdict == Verdict::TooLong);
        TestResult { name: test.name.clone(), verdict }
    })
}
