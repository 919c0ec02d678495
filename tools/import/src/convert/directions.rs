//! Sets of steps, as the directions of a rule file.

use std::collections::BTreeSet;

use crate::betza::Vector;

pub(super) type Steps = BTreeSet<Vector>;

type Half = (&'static str, fn(&Vector) -> bool);

const HALVES: [Half; 4] = [
    ("advancing", |step| step.0 > 0),
    ("retreating", |step| step.0 < 0),
    ("leftward", |step| step.1 < 0),
    ("rightward", |step| step.1 > 0),
];

/// A step's two lengths, the shorter first.
pub(super) fn atom((ranks, files): Vector) -> Vector {
    (ranks.abs().min(files.abs()), ranks.abs().max(files.abs()))
}

/// All eight reflections of a step.
pub(super) fn reflections((a, b): Vector) -> Steps {
    [(a, b), (b, a)].into_iter().flat_map(|(a, b)| [(a, b), (a, -b), (-a, b), (-a, -b)]).collect()
}

pub(super) fn direction(steps: &Steps) -> String {
    let atoms: BTreeSet<Vector> = steps.iter().copied().map(atom).collect();
    atoms.into_iter().map(|each| of_atom(each, steps & &reflections(each))).collect::<Vec<_>>().join(" | ")
}

fn of_atom(atom: Vector, mut steps: Steps) -> String {
    let all = reflections(atom);
    let name = match atom {
        (0, 1) => "orthogonal".to_owned(),
        (1, 1) => "diagonal".to_owned(),
        (short, long) => format!("({short},{long})"),
    };
    if steps == all {
        return name;
    }
    if let Some((half, _)) =
        HALVES.iter().find(|(_, test)| atom.0 > 0 && steps == all.iter().copied().filter(test).collect())
    {
        return format!("{name} & {half}");
    }
    let mut parts = Vec::new();
    while let Some((ranks, files)) = steps.pop_last() {
        let is_wide = steps.remove(&(ranks, -files));
        let is_tall = !is_wide && steps.remove(&(-ranks, files));
        let along = [
            (
                ranks,
                if is_tall {
                    "vertical"
                } else if ranks > 0 {
                    "forward"
                } else {
                    "backward"
                },
            ),
            (
                files,
                if is_wide {
                    "sideways"
                } else if files > 0 {
                    "right"
                } else {
                    "left"
                },
            ),
        ];
        let terms = along.into_iter().filter(|(length, _)| *length != 0);
        let terms = terms
            .map(|(length, way)| if length.abs() == 1 { way.to_owned() } else { format!("{} * {way}", length.abs()) });
        parts.push(terms.collect::<Vec<_>>().join(" + "));
    }
    parts.join(" | ")
}
