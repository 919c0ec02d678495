//! A plan as text, short enough to review. A name in brackets is a table, a constant zone or a routine.

mod expr;
mod moves;
mod play;

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use crate::{Named, Plan};

struct Summary<'a> {
    plan: &'a Plan,
    /// By identity.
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
            lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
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

    fn probes(&mut self) -> Vec<String> {
        let plan = self.plan;
        let mut lines: Vec<String> = plan.probe_tests.iter().map(|test| self.test(test)).collect();
        lines.extend(plan.probe_sets.iter().map(|set| self.set(set)));
        lines
    }
}

/// The clauses that there are, as one line.
fn line(clauses: impl IntoIterator<Item = Option<String>>) -> String {
    clauses.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
