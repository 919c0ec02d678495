//! A rule that gives a piece moves, and the path that says a movement of Betza's.

use super::directions::{Direction, Steps, direction, steps_of};
use super::expr::Expr;
use crate::betza::{Movement, UNLIMITED};
use crate::rule_file::{Path, Statement};
use crate::squares::{Atom, Step};

/// One named move of a piece.
#[derive(Clone)]
pub(super) struct MoveRule {
    pub name: String,
    pub path: Path,
    /// What follows the path, with a comma before each clause.
    pub clauses: String,
    /// Whether every move of the rule takes a piece.
    pub always_captures: bool,
    /// Whether no quiet move of the piece leads back. It is only worked out for a piece whose moves reset the clock.
    pub is_irreversible: bool,
}

impl MoveRule {
    /// A rule whose moves cannot be taken back, and need not capture.
    pub fn irreversible(name: &str, path: Path, clauses: String) -> Self {
        Self { name: name.to_owned(), path, clauses, always_captures: false, is_irreversible: true }
    }

    /// Whether another rule differs at most in its name.
    pub fn moves_as(&self, other: &Self) -> bool {
        self.path == other.path && self.clauses == other.clauses
    }

    pub fn statement(&self) -> Statement {
        Statement::moves(&self.name, &self.path, &self.clauses)
    }
}

/// Returns a name that none of the rules has: `name` itself, or else `name-2` and so on.
pub(super) fn unused_name(name: &str, rules: &[MoveRule]) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while rules.iter().any(|rule| rule.name == candidate) {
        number += 1;
        candidate = format!("{name}-{number}");
    }
    candidate
}

/// Returns the path of a movement along some steps, and along the named `lines` too if there are any. Lame steps must
/// all be of one atom, and have no lines.
///
/// Some paths go further than the movement does, and need the clause of [`narrowing`].
pub(super) fn path(movement: Movement, steps: &Steps, lines: Option<&Expr>) -> Path {
    let mut direction = Direction::of(steps);
    if let Some(lines) = lines {
        direction.alternatives.push(lines.clone());
    }
    match movement {
        Movement::Leap | Movement::Slide(1) => one_leg("step", &direction),
        Movement::Slide(UNLIMITED) if !direction.starts_with_number => one_leg("slide", &direction),
        Movement::Hop(_) if !direction.starts_with_number => one_leg("hop", &direction),
        Movement::Slide(UNLIMITED) => ranged_leg("slide", &direction),
        Movement::Slide(limit) => ranged_leg(&format!("slide 1..{limit}"), &direction),
        Movement::Hop(_) => ranged_leg("hop", &direction),
        Movement::Grasshop => ranged_leg("hop 1", &direction),
        Movement::Lame => Path::Other(lame_legs(steps)),
    }
}

/// Returns the clause that keeps a [`path`] to the targets of its movement, or nothing if the path has no others.
pub(super) fn narrowing(movement: Movement, steps: &Steps) -> String {
    let only_to = |targets: &Steps| format!(", to ({}) of origin", direction(targets));
    match movement {
        Movement::Leap | Movement::Slide(_) | Movement::Hop(UNLIMITED) | Movement::Grasshop => String::new(),
        // The range of `hop` counts from the screen, and Betza's limit from the origin.
        Movement::Hop(limit) => {
            let mut targets = Steps::new();
            for times in 2..=limit {
                targets.extend(steps.iter().map(|&step| step * times));
            }
            only_to(&targets)
        }
        Movement::Lame => {
            let atom = atom_of(steps);
            if is_straight(atom) || *steps == steps_of(atom) { String::new() } else { only_to(steps) }
        }
    }
}

/// Returns the path `step ...`, `slide ...` or `hop ...`.
pub(super) fn one_leg(keyword: &'static str, direction: &Direction) -> Path {
    Path::OneLeg { keyword, directions: direction.alternatives.iter().map(ToString::to_string).collect() }
}

/// Returns a leg whose `head` has a range, or could seem to have one.
fn ranged_leg(head: &str, direction: &Direction) -> Path {
    let all = direction.expr();
    Path::Other(if direction.starts_with_number { format!("{head} ({all})") } else { format!("{head} {all}") })
}

/// Returns the legs of a lame leap, square by square. Those of a knight or a zebra go in all directions.
fn lame_legs(steps: &Steps) -> String {
    let atom = atom_of(steps);
    if is_straight(atom) {
        let halves = steps.iter().map(|step| Step::new(step.ranks / 2, step.files / 2)).collect();
        format!("step {} then straight", direction(&halves))
    } else if atom == Atom::KNIGHT {
        "step orthogonal then outward".to_owned()
    } else {
        "step orthogonal then outward then straight".to_owned()
    }
}

fn atom_of(steps: &Steps) -> Atom {
    steps.first().copied().unwrap_or_default().atom()
}

/// Whether a lame atom is two steps along one line.
fn is_straight(atom: Atom) -> bool {
    matches!(atom, Atom::DABBABA | Atom::ALFIL)
}
