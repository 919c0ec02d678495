//! Running a file's `test` blocks for an editor, within a bound on their work.
//!
//! One `perft` may take hours, and this crate has no clock. So the bound is on the steps that the back end counts.

use qigen_drafting::examples;
use qigen_loader::Loaded;
use qigen_rules_dsl::Diagnostic;
use qigen_rules_dsl::ast::Word;
use qigen_runtime::internal::within;

/// The most work for one test: some tenths of a second.
const FULL_STEPS: u64 = 100_000_000;
/// Once so many tests have used up their steps, each of the rest gets far fewer. A file may have thousands.
const MAX_LONG_TESTS: usize = 5;
const REDUCED_STEPS: u64 = FULL_STEPS / 100;

#[derive(Clone, Debug)]
pub struct TestResult {
    /// The test's name, with its place in the file.
    pub name: Word,
    pub verdict: Verdict,
}

/// How a run of one test ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed(Vec<Diagnostic>),
    /// The test was cut short. `qigen test` runs it to its end.
    TooLong,
}

/// The results of all of a game's tests, in the order of the file.
pub fn run_tests(loaded: &Loaded) -> Vec<TestResult> {
    test_results(loaded).collect()
}

/// Runs each test only when its result is asked for, so that a caller can stop between two.
pub fn test_results(loaded: &Loaded) -> impl Iterator<Item = TestResult> {
    // The back end is made for the first test, since a file may have none.
    let mut variant = None;
    let mut long_tests = 0;
    loaded.model().tests.iter().map(move |test| {
        let variant = variant.get_or_insert_with(|| loaded.bounded_variant());
        let steps = if long_tests < MAX_LONG_TESTS { FULL_STEPS } else { REDUCED_STEPS };
        let verdict = match within(steps, || examples::run(test, variant)) {
            Some(failures) if failures.is_empty() => Verdict::Passed,
            Some(failures) => Verdict::Failed(failures),
            None => {
                long_tests += 1;
                Verdict::TooLong
            }
        };
        TestResult { name: test.name.clone(), verdict }
    })
}
