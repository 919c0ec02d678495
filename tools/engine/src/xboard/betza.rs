//! A piece's moves in Betza's notation, as XBoard's `piece` command takes them.
//!
//! XBoard forfeits an engine whose move it takes for illegal, and Betza cannot say all that a rule file can. So the
//! text errs in one direction only. It allows every move that the piece may ever have. And a capture that is not always
//! there is marked *tame*, which to XBoard gives no check. The engine itself refuses what is then wrongly allowed.
//!
//! A text is a row of *terms*. Each ends in an *atom*, which is a capital for a leap with perhaps a number of steps,
//! and small letters before that narrow it down:
//!
//! | Text | Meaning |
//! |---|---|
//! | `W`, `F`, `N` | One square straight, one diagonally, and a knight's leap, in every direction |
//! | `W2`, `N0` | Up to two such steps, and any number. `W0` is written `R`, and `F0` is `B` |
//! | `fmW`, `frcF` | Forward and only to move; forward to the right and only to capture |
//! | `nN`, `pR` | A leap that can be blocked, and a slide that hops over one piece |

use std::collections::{BTreeMap, BTreeSet};

use qigen_rules_dsl::Model;
use qigen_runtime::Piece;

use super::roles::Roles;
use super::survey::{Gait, Mode, Motion, Surveyor, Vector, times};

/// Two slides, of which the first may end on any piece. It stands for the far moves that have no letter.
const ANY_BENT_PATH: &str = "mpatQ";
/// A capture on a neighbouring square, and then a step onwards or back.
const TWO_STEPS: &str = "catKcabK";
/// The notation has no word for a piece that never moves, so such a one gets a harmless step.
const NO_MOVE: &str = "mW";

/// One piece's moves.
pub struct Betza {
    /// Each atom with the directions in which it has a mode.
    terms: BTreeMap<(Atom, Mode), Directions>,
    /// The terms that have no mode to merge, as they are written.
    others: BTreeSet<String>,
    /// Whether the first file meets the last.
    wraps: bool,
}

/// A move without its directions and its mode. A piece's picture is chosen by these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    /// The letter of one step.
    pub leap: char,
    pub reach: Reach,
    pub hops: bool,
}

/// How often a step may be repeated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    UpTo(i32),
    Endless,
}

/// What a move asks of the squares that it passes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Manner {
    Plain,
    /// A leap that a piece on its way blocks.
    Lame,
    Hop,
}

/// A letter of the notation, with what it needs besides directions and modes. The text has the atoms in their order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Atom {
    manner: Manner,
    /// The leap and the reach as they are written, such as `N`, `R` or `W2`.
    name: String,
    shape: Shape,
    /// How many directions the leap has: 8 if it is oblique, and else 4.
    directions: usize,
}

/// Some prefixes of [`direction`].
type Directions = BTreeSet<&'static str>;

impl Betza {
    pub fn new(model: &Model, piece: Piece, roles: Roles) -> Self {
        let surveyor = Surveyor::new(model, piece, roles);
        let mut betza = Self { terms: BTreeMap::new(), others: BTreeSet::new(), wraps: surveyor.wraps() };
        for files in surveyor.castlings() {
            // `O2` moves the piece two files towards the corner, and the corner's piece to its other side.
            betza.others.insert(format!("i{}O{}", direction((files, 0)), files.abs()));
        }
        if surveyor.captures_on_its_way() {
            betza.others.insert(TWO_STEPS.to_owned());
        }
        let mut motions = surveyor.motions();
        // Single steps come first, so each ray is begun before its farther squares are met.
        while let Some(Motion { gait, vector, mode }) = motions.pop_first() {
            let (x, y) = vector;
            let once = Reach::UpTo(1);
            match gait {
                Gait::Steps(1) => {
                    betza.add(Manner::Plain, vector, take_ray(&mut motions, vector, mode, &surveyor), mode)
                }
                // Just two steps, as xiangqi's elephant has them, are a leap that can be blocked.
                Gait::Steps(2) if matches!(vector, (-2 | 0 | 2, -2 | 0 | 2)) => {
                    betza.add(Manner::Lame, vector, once, mode);
                }
                Gait::Steps(steps) => {
                    betza.add(Manner::Plain, (x / steps, y / steps), Reach::UpTo(steps), mode.loosened());
                }
                Gait::Lame => betza.add(Manner::Lame, vector, once, mode),
                Gait::Hop => betza.add(Manner::Hop, (x.signum(), y.signum()), Reach::Endless, mode.loosened()),
                Gait::Other => betza.add(Manner::Plain, vector, once, mode.loosened()),
            }
        }
        betza
    }

    /// The shapes of the moves that the piece keeps once it has left its start.
    pub fn shapes(&self) -> BTreeSet<Shape> {
        self.terms.keys().filter(|(_, mode)| *mode != Mode::Initial).map(|(atom, _)| atom.shape).collect()
    }

    pub fn text(&self) -> String {
        let mut terms = self.terms.clone();
        let mut text = String::new();
        while let Some(((atom, mode), mut directions)) = terms.pop_first() {
            if mode == Mode::Quiet {
                // Where the piece both moves and captures, one term without `m` or `c` says so.
                for (capture, letters) in [(Mode::Capture, ""), (Mode::Tame, "t")] {
                    if let Some(captures) = terms.get_mut(&(atom.clone(), capture)) {
                        let both = take_common(&mut directions, captures);
                        text += &self.write("", &both, letters, &atom);
                    }
                }
            }
            text += &match mode {
                Mode::Quiet => self.write("", &directions, "m", &atom),
                Mode::Initial => self.write("i", &directions, "m", &atom),
                Mode::EnPassant => self.write("", &directions, "e", &atom),
                Mode::Capture => self.write("", &directions, "c", &atom),
                Mode::Tame => self.write("", &directions, "ct", &atom),
            };
        }
        text.extend(self.others.iter().map(String::as_str));
        if text.is_empty() { NO_MOVE.to_owned() } else { text }
    }

    /// Adds a step in one direction, which may be repeated as far as `reach`.
    fn add(&mut self, manner: Manner, step: Vector, reach: Reach, mode: Mode) {
        let Some(leap) = letter(step) else {
            // A move across joined edges only seems far, and is covered by the same move within them.
            if !self.wraps {
                self.others.insert(ANY_BENT_PATH.to_owned());
            }
            return;
        };
        let name = match (leap, reach) {
            ('W', Reach::Endless) => "R".to_owned(),
            ('F', Reach::Endless) => "B".to_owned(),
            (_, Reach::Endless) => format!("{leap}0"),
            (_, Reach::UpTo(1)) => leap.to_string(),
            (_, Reach::UpTo(steps)) => format!("{leap}{steps}"),
        };
        // On a board with joined edges, a lame leap is described as a free one.
        let manner = if self.wraps && manner == Manner::Lame { Manner::Plain } else { manner };
        let shape = Shape { leap, reach, hops: manner == Manner::Hop };
        let (x, y) = step;
        let is_oblique = x != 0 && y != 0 && x.abs() != y.abs();
        let atom = Atom { manner, name, shape, directions: if is_oblique { 8 } else { 4 } };
        self.terms.entry((atom, mode)).or_default().insert(direction(step));
    }

    /// The terms for an atom in some directions: one for each, or a single one without a direction if it has them all.
    /// XBoard reads the prefixes only in the order of these parameters.
    fn write(&self, initial: &str, directions: &Directions, mode: &str, atom: &Atom) -> String {
        let manner = match atom.manner {
            Manner::Plain => "",
            Manner::Lame => "n",
            Manner::Hop => "p",
        };
        let crosses_edges = if self.wraps { "o" } else { "" };
        let term = |direction: &str| format!("{initial}{direction}{mode}{manner}{crosses_edges}{}", atom.name);
        if directions.len() == atom.directions { term("") } else { directions.iter().map(|&one| term(one)).collect() }
    }
}

/// Removes the motions that go on from a first step without a gap, and returns how far that ray reaches.
fn take_ray(motions: &mut BTreeSet<Motion>, step: Vector, mode: Mode, surveyor: &Surveyor) -> Reach {
    let mut steps = 1;
    while motions.remove(&Motion { gait: Gait::Steps(steps + 1), vector: times(step, steps + 1), mode }) {
        steps += 1;
    }
    // A ray that only the board's size ends is a slide.
    let is_endless = steps > 1 && surveyor.origins_with_room(times(step, steps + 1)).is_empty();
    if is_endless { Reach::Endless } else { Reach::UpTo(steps) }
}

/// Removes the directions that two sets share from both, and returns them.
fn take_common(a: &mut Directions, b: &mut Directions) -> Directions {
    let common = &*a & &*b;
    a.retain(|direction| !common.contains(direction));
    b.retain(|direction| !common.contains(direction));
    common
}

/// The letter of a leap, if it has one.
fn letter((x, y): Vector) -> Option<char> {
    Some(match (x.abs().min(y.abs()), x.abs().max(y.abs())) {
        (0, 1) => 'W',
        (1, 1) => 'F',
        (0, 2) => 'D',
        (1, 2) => 'N',
        (2, 2) => 'A',
        (0, 3) => 'H',
        (1, 3) => 'C',
        (2, 3) => 'Z',
        (3, 3) => 'G',
        _ => return None,
    })
}

/// The prefix for just this direction. For an oblique leap, its longer part is named last.
fn direction((x, y): Vector) -> &'static str {
    let is_steep = y.abs() > x.abs();
    match (x.signum(), y.signum(), is_steep) {
        (0, 1, _) => "f",
        (0, _, _) => "b",
        (1, 0, _) => "r",
        (_, 0, _) => "l",
        (1, 1, false) => "fr",
        (1, 1, true) => "rf",
        (1, _, false) => "br",
        (1, _, true) => "rb",
        (_, 1, false) => "fl",
        (_, 1, true) => "lf",
        (_, _, false) => "bl",
        (_, _, true) => "lb",
    }
}
