//! Sets of steps, as the directions of a rule file.
//!
//! The steps are grouped by their atoms, and each group is said in the first of these ways that fits it:
//!
//! | The group is | Example |
//! |---|---|
//! | All steps of its atom | `diagonal`, `(1,2)` |
//! | One half of those | `(1,2) & advancing` |
//! | Anything else, step by step or pair by pair | `2 * forward + sideways`, `backward` |

use std::collections::BTreeSet;

use super::expr::Expr;
use crate::squares::{Atom, Step};

pub(super) type Steps = BTreeSet<Step>;

/// Each half of all directions, with the step that points into it.
const HALVES: [(&str, Step); 4] = [
    ("advancing", Step::new(1, 0)),
    ("retreating", Step::new(-1, 0)),
    ("leftward", Step::new(0, -1)),
    ("rightward", Step::new(0, 1)),
];

/// A set of steps in words.
#[derive(Default)]
pub(super) struct Direction {
    /// The parts between the bars of `a | b`.
    pub alternatives: Vec<Expr>,
    /// Whether the text begins as `2 * forward` does. After `slide` or `hop`, that number would be read as the range.
    pub starts_with_number: bool,
}

impl Direction {
    pub fn of(steps: &Steps) -> Self {
        let atoms: BTreeSet<Atom> = steps.iter().map(|step| step.atom()).collect();
        let mut direction = Self::default();
        for atom in atoms {
            direction.add_group(atom, steps & &steps_of(atom));
        }
        direction
    }

    pub fn expr(&self) -> Expr {
        Expr::union(&self.alternatives)
    }

    /// Adds some steps of one atom.
    fn add_group(&mut self, atom: Atom, mut steps: Steps) {
        let all = steps_of(atom);
        let name = match atom {
            Atom::WAZIR => "orthogonal".to_owned(),
            Atom::FERS => "diagonal".to_owned(),
            Atom { short, long } => format!("({short},{long})"),
        };
        if steps == all {
            self.alternatives.push(Expr::word(&name));
            return;
        }
        // Half of an orthogonal atom is one step, which has a shorter name.
        let is_half = |toward: Step| atom.short > 0 && steps.iter().eq(all.iter().filter(|step| step.dot(toward) > 0));
        if let Some((half, _)) = HALVES.into_iter().find(|&(_, toward)| is_half(toward)) {
            self.alternatives.push(Expr::phrase(format!("{name} & {half}")));
            return;
        }
        while let Some(step) = steps.pop_last() {
            let mut along_file = if step.ranks > 0 { "forward" } else { "backward" };
            let mut along_rank = if step.files > 0 { "right" } else { "left" };
            if steps.remove(&step.mirrored()) {
                along_rank = "sideways";
            } else if steps.remove(&-step.mirrored()) {
                along_file = "vertical";
            }
            self.add_sum(step, along_file, along_rank);
        }
    }

    /// Adds a step as a sum such as `2 * forward + left`, with these words for its two ways.
    fn add_sum(&mut self, step: Step, along_file: &str, along_rank: &str) {
        let term = |length: i32, way: &str| match length.abs() {
            1 => Expr::word(way),
            times => Expr::phrase(format!("{times} * {way}")),
        };
        if self.alternatives.is_empty() {
            let first_length = if step.ranks == 0 { step.files } else { step.ranks };
            self.starts_with_number = first_length.abs() > 1;
        }
        self.alternatives.push(match step {
            Step { ranks, files: 0 } => term(ranks, along_file),
            Step { ranks: 0, files } => term(files, along_rank),
            Step { ranks, files } => Expr::phrase(format!("{} + {}", term(ranks, along_file), term(files, along_rank))),
        });
    }
}

/// Returns some steps as one expression.
pub(super) fn direction(steps: &Steps) -> Expr {
    Direction::of(steps).expr()
}

/// Returns all the steps of an atom, of which there are four or eight.
pub(super) fn steps_of(Atom { short, long }: Atom) -> Steps {
    let mut steps = Steps::new();
    for step in [Step::new(short, long), Step::new(long, short)] {
        steps.extend([step, -step, step.mirrored(), -step.mirrored()]);
    }
    steps
}
