//! A rule that gives a piece moves, and its path.

use super::directions::{Steps, atom, direction, reflections};
use crate::betza::Movement;

pub(super) const EN_PASSANT: &str = "en-passant";

/// One named move.
#[derive(Clone)]
pub(super) struct Rule {
    pub name: String,
    /// What follows the colon.
    pub text: String,
    /// Whether no quiet move of the piece leads back.
    pub is_final: bool,
}

pub(super) fn unique(name: &str, rules: &[Rule]) -> String {
    let mut names = (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name}-{number}") });
    names.find(|name| rules.iter().all(|rule| rule.name != *name)).unwrap_or_default()
}

/// A path, with any clause that its movement needs. The steps of a lame one are of one atom.
pub(super) fn path(movement: Movement, steps: &Steps) -> String {
    let (all, first) = (direction(steps), steps.first().copied().unwrap_or_default());
    let scaled = |times: i32, parts: i32| {
        steps.iter().map(|(ranks, files)| (ranks * times / parts, files * times / parts)).collect::<Steps>()
    };
    let only = |steps: &Steps| format!(", to ({}) of origin", direction(steps));
    // After `slide`, a number would be read as the range.
    let ranged = |word: &str| {
        if all.starts_with(|c: char| c.is_ascii_digit()) { format!("{word} ({all})") } else { format!("{word} {all}") }
    };
    match movement {
        Movement::Leap | Movement::Slide(1) => format!("step {all}"),
        Movement::Slide(0) => ranged("slide"),
        Movement::Slide(limit) => ranged(&format!("slide 1..{limit}")),
        Movement::Hop(0) => ranged("hop"),
        Movement::Hop(limit) => ranged("hop") + &only(&(2..=limit).flat_map(|times| scaled(times, 1)).collect()),
        Movement::Grasshop => ranged("hop 1"),
        Movement::Lame if matches!(atom(first), (0 | 2, 2)) => {
            format!("step {} then straight", direction(&scaled(1, 2)))
        }
        Movement::Lame => {
            let legs = if atom(first) == (1, 2) {
                "step orthogonal then outward"
            } else {
                "step orthogonal then outward then straight"
            };
            if *steps == reflections(first) { legs.to_owned() } else { legs.to_owned() + &only(steps) }
        }
    }
}
