//! The file's `test` statements. Their names and numbers are checked here, and `qigen test` plays them.

use super::scope::Meaning;
use super::{Resolved, Resolver};
use crate::ast::{self, Body};

const MAX_PERFT_DEPTH: usize = 16;

impl Resolver<'_> {
    /// Reports each step of a test whose depth, count, result or ending cannot be right.
    pub(super) fn check_tests(&mut self) {
        for step in self.merged.tests.iter().flat_map(|test| &test.steps) {
            self.check_step(&step.kind).ok();
        }
    }

    fn check_step(&mut self, step: &ast::StepKind) -> Resolved<()> {
        match step {
            ast::StepKind::Perft { depth, nodes } => {
                self.whole(depth, 0..=MAX_PERFT_DEPTH, "the depth of a test's perft")?;
                if nodes.text.parse::<u64>().is_ok() {
                    return Ok(());
                }
                let message = format!("a count of moves cannot be {}", nodes.text);
                self.fail("out-of-range", nodes.span, message, "check the number")
            }
            ast::StepKind::Result { result: Some(result), .. } if !is_result(&result.text) => {
                let help = "write \"1-0\", \"0-1\", \"1/2-1/2\", \"3/4-1/4\" or \"*\", or `none` without quotes";
                self.fail("wrong-sort", result.span, format!("`{}` is no result", result.text), help)
            }
            ast::StepKind::Result { by: Some(ending), .. } => self.word_as(ending, "an ending", |meaning| {
                matches!(meaning, Meaning::Definition(ast::Definition { body: Body::Ending(_), .. })).then_some(())
            }),
            ast::StepKind::Start(_)
            | ast::StepKind::Play(_)
            | ast::StepKind::Allows(_)
            | ast::StepKind::Refuses(_)
            | ast::StepKind::Only(_)
            | ast::StepKind::Reaches(_)
            | ast::StepKind::Check(_)
            | ast::StepKind::Result { .. } => Ok(()),
        }
    }
}

/// Whether a text is written as a result is: `*`, or two scores such as `1-0` and `3/4-1/4`.
fn is_result(text: &str) -> bool {
    let is_fraction = |score: &str| {
        score
            .split_once('/')
            .is_some_and(|(parts, whole)| [parts, whole].iter().all(|number| number.parse::<u8>().is_ok()))
    };
    matches!(text, "1-0" | "0-1" | "*")
        || text.split_once('-').is_some_and(|(first, second)| is_fraction(first) && is_fraction(second))
}
