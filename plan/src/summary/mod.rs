//! A plan as text, short enough to review. A name in brackets is a table, a constant zone or a routine.

mod expr;
mod moves;
mod play;

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use crate::{Named, Plan};

/// The state of writing one plan. Values with the same name are numbered in the order in which they are written.
struct Summary<'a> {
    plan: &'a Plan,
    /// The text for each value that has been written, by its identity.
    names: HashMap<usize, String>,
    /// How many values have each name so far.
    namesakes: HashMap<String, usize>,
    /// A line for each routine that has been called.
    routines: Vec<String>,
}

impl Display for Plan {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut summary =
            Summary { plan: self, names: HashMap::new(), namesakes: HashMap::new(), routines: Vec::new() };
        let bits = self.sizes.words * u64::BITS as usize;
        let kibibytes = self.sizes.table_bytes.div_ceil(1024);
        writeln!(f, "sets of {bits} bits, lists of at most {} moves, {kibibytes} KiB of tables", self.sizes.moves)?;
        let sections = [
            ("moves", summary.generator()),
            ("legality", summary.legality()),
            ("playing", summary.play()),
            ("turns", summary.turn()),
            ("verdicts ask", summary.probes()),
            ("routines", summary.routines),
        ];
        for (heading, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            writeln!(f, "\n{heading}")?;
            for line in lines {
                writeln!(f, "  {line}")?;
            }
        }
        Ok(())
    }
}

impl Summary<'_> {
    /// A value's name, with a number if an earlier value has the same.
    fn name<T>(&mut self, value: &Named<T>) -> String {
        let name = self.names.entry(value.identity()).or_insert_with(|| {
            let count = self.namesakes.entry(value.name().to_owned()).or_default();
            *count += 1;
            if *count == 1 { format!("[{}]", value.name()) } else { format!("[{} {count}]", value.name()) }
        });
        name.clone()
    }

    /// A line for each test and each set that the description's verdicts ask for.
    fn probes(&mut self) -> Vec<String> {
        let plan = self.plan;
        let mut lines: Vec<String> = plan.probe_tests.iter().map(|test| self.test(test)).collect();
        lines.extend(plan.probe_sets.iter().map(|set| self.set(set)));
        lines
    }
}

/// The clauses of one line, which are written with commas between them.
#[derive(Default)]
struct Clauses(Vec<String>);

impl Clauses {
    fn add(&mut self, clause: impl Into<String>) {
        self.0.push(clause.into());
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn line(&self) -> String {
        self.0.join(", ")
    }
}
