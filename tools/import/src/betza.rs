//! Betza's notation for a piece's moves, as far as Fairy-Stockfish plays it as written.

use std::collections::{BTreeMap, BTreeSet};

/// A step, as ranks forward and files to the right.
pub(crate) type Vector = (i32, i32);

/// How a piece goes along a step. A limit counts the steps from its own square, and is 0 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Movement {
    Slide(i32),
    Leap,
    /// Blocked on its way.
    Lame,
    Hop(i32),
    /// A hop that ends just behind the screen.
    Grasshop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mode {
    Quiet,
    Capture,
    /// Quiet, and only from the squares of the double step.
    Initial,
}

/// For each mode and step, at most one leap, one slide and one hop.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Moves(pub BTreeSet<(Mode, Vector, Movement)>);

/// Steps, each with its limit.
type Ranges = BTreeSet<(Vector, i32)>;

/// Each atom's steps, with the longer way first, and whether it slides.
const ATOMS: [(char, &[Vector], bool); 15] = [
    ('W', &[(1, 0)], false),
    ('F', &[(1, 1)], false),
    ('D', &[(2, 0)], false),
    ('N', &[(2, 1)], false),
    ('A', &[(2, 2)], false),
    ('H', &[(3, 0)], false),
    ('L', &[(3, 1)], false),
    ('C', &[(3, 1)], false),
    ('J', &[(3, 2)], false),
    ('Z', &[(3, 2)], false),
    ('G', &[(3, 3)], false),
    ('K', &[(1, 0), (1, 1)], false),
    ('R', &[(1, 0)], true),
    ('B', &[(1, 1)], true),
    ('Q', &[(1, 0), (1, 1)], true),
];
const LAME_ATOMS: [Vector; 4] = [(2, 0), (2, 1), (2, 2), (3, 2)];
/// The four ways in clockwise order, each with its step and the letter of its axis.
const WAYS: [(char, Vector, char); 4] =
    [('f', (1, 0), 'v'), ('r', (0, 1), 's'), ('b', (-1, 0), 'v'), ('l', (0, -1), 's')];

impl Moves {
    pub fn parse(text: &str) -> Result<Self, String> {
        // A later atom takes the place of an earlier one of its sort.
        let mut moves: BTreeMap<(Mode, Vector, u8), Movement> = BTreeMap::new();
        let mut rest = text;
        while !rest.is_empty() {
            let (modifiers, tail) = rest.split_at(rest.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(rest.len()));
            let mut tail = tail.chars();
            let letter = tail.next().ok_or_else(|| format!("no atom follows `{modifiers}` in `{text}`"))?;
            let &(_, atoms, slides) = ATOMS
                .iter()
                .find(|atom| atom.0 == letter)
                .ok_or_else(|| format!("`{letter}` in `{text}` is no atom that Fairy-Stockfish knows"))?;
            let range = tail.clone().next().filter(|&next| next == letter || next.is_ascii_digit());
            let after = &tail.as_str()[range.map_or(0, char::len_utf8)..];
            let word = &rest[..rest.len() - after.len()];
            let limit = range.and_then(|range| range.to_digit(10)).map(|limit| limit as i32);
            for &atom in atoms {
                let movement = movement(modifiers, atom, slides || range.is_some(), limit)
                    .map_err(|cause| format!("`{word}`: {cause}"))?;
                let sort = match movement {
                    Movement::Leap | Movement::Lame => 0,
                    Movement::Slide(_) => 1,
                    _ => 2,
                };
                for step in steps(modifiers, atom, atoms.len() == 1) {
                    moves.extend(
                        modes(modifiers)
                            .map_err(|cause| format!("`{word}`: {cause}"))?
                            .into_iter()
                            .map(|mode| ((mode, step, sort), movement)),
                    );
                }
            }
            if atoms.iter().all(|&atom| steps(modifiers, atom, atoms.len() == 1).is_empty()) {
                return Err(format!("`{word}` leaves no direction"));
            }
            rest = after;
        }
        let moves = Self(moves.into_iter().map(|((mode, step, _), movement)| (mode, step, movement)).collect());
        moves.leak().map_or(Ok(moves), |line| {
            Err(format!("Fairy-Stockfish mixes up the different ways in which `{text}` moves {line}"))
        })
    }

    pub fn of(&self, mode: Mode) -> impl Iterator<Item = (Vector, Movement)> + Clone {
        self.0.iter().filter(move |each| each.0 == mode).map(|&(_, step, movement)| (step, movement))
    }

    /// The moves in one spelling for each meaning: a slide of one step is a leap, and a leap that begins a slide is
    /// none.
    pub fn essence(&self) -> Self {
        let plain = |&(mode, step, movement)| {
            (mode, step, if movement == Movement::Slide(1) { Movement::Leap } else { movement })
        };
        let mut moves: BTreeSet<(Mode, Vector, Movement)> = self.0.iter().map(plain).collect();
        for (mode, step, movement) in moves.clone() {
            if matches!(movement, Movement::Slide(_)) {
                moves.remove(&(mode, step, Movement::Leap));
            }
        }
        Self(moves)
    }

    /// Whether it is the same with left and right changed over.
    pub fn is_symmetric(&self) -> bool {
        self.0.iter().all(|&(mode, (ranks, files), movement)| self.0.contains(&(mode, (ranks, -files), movement)))
    }

    /// Fairy-Stockfish keeps one range for all that a piece does along a sort of line. So different movements on one such
    /// line take on each other's directions and limits. This names a line on which that would happen.
    fn leak(&self) -> Option<&'static str> {
        let line = |(ranks, files): Vector| match (ranks.abs(), files.abs()) {
            (_, 0) => "along files",
            (0, _) => "along ranks",
            (1, 2) | (2, 1) => "as a knight",
            (ranks, files) if ranks == files => "diagonally",
            _ => "",
        };
        let mut ranges: BTreeMap<(Mode, &str), BTreeMap<u8, Ranges>> = BTreeMap::new();
        for &(mode, step, movement) in self.0.iter().filter(|each| each.2 != Movement::Leap) {
            // A lame leap along a line is a slide of two, and harmless beside one.
            let (sort, limit) = match movement {
                Movement::Slide(limit) => (0, limit),
                Movement::Lame if line(step) != "as a knight" => (0, 0),
                Movement::Hop(limit) => (1, limit),
                Movement::Grasshop => (2, 0),
                _ => (3, 1),
            };
            ranges.entry((mode, line(step))).or_default().entry(sort).or_default().insert((step, limit));
        }
        let is_mixed = |by_sort: &BTreeMap<u8, BTreeSet<_>>| {
            by_sort.values().any(|ranges| Some(ranges) != by_sort.values().next())
        };
        ranges.iter().find(|(_, by_sort)| is_mixed(by_sort)).map(|((_, line), _)| *line)
    }
}

pub(crate) fn is_atom(letter: char) -> bool {
    ATOMS.iter().any(|atom| atom.0 == letter)
}

/// The first word, such as `rlbK`, in which Fairy-Stockfish pairs two letters that on `W` alone would each be a direction.
pub(crate) fn word_with_paired_directions(text: &str) -> Option<&str> {
    const ORTHOGONAL: Vector = (1, 0);
    text.split_inclusive(|c: char| !c.is_ascii_lowercase()).find(|word| {
        let Some(modifiers) = word.strip_suffix(['K', 'Q']) else { return false };
        steps(modifiers, ORTHOGONAL, false) != steps(modifiers, ORTHOGONAL, true)
    })
}

fn movement(modifiers: &str, atom: Vector, slides: bool, limit: Option<i32>) -> Result<Movement, String> {
    if let Some(stray) = modifiers.chars().find(|c| !"mcpgnifbvrlshe".contains(*c)) {
        return Err(format!("Fairy-Stockfish has no modifier `{stray}`"));
    }
    let (hops, is_lame) = (modifiers.contains(['p', 'g']), modifiers.contains('n'));
    let movement = match limit.unwrap_or(modifiers.contains('g').into()) {
        _ if is_lame && (hops || slides || !LAME_ATOMS.contains(&atom)) => {
            return Err("only N, A, D and Z can be lame in Fairy-Stockfish".to_owned());
        }
        _ if hops && atom.0 > 1 => {
            return Err("only orthogonal and diagonal moves can hop in Fairy-Stockfish".to_owned());
        }
        _ if slides && atom.0 > 1 && atom != (2, 1) => {
            return Err("only W, F and N can ride in Fairy-Stockfish".to_owned());
        }
        1 if hops => Movement::Grasshop,
        limit if hops => Movement::Hop(limit),
        limit if slides => Movement::Slide(limit),
        _ if is_lame => Movement::Lame,
        _ => Movement::Leap,
    };
    Ok(movement)
}

fn modes(modifiers: &str) -> Result<Vec<Mode>, &'static str> {
    match ['i', 'm', 'c'].map(|modifier| modifiers.contains(modifier)) {
        [true, true, false] => Ok(vec![Mode::Initial]),
        [true, ..] => Err("Fairy-Stockfish has no initial captures; write `im`"),
        [_, true, false] => Ok(vec![Mode::Quiet]),
        [_, false, true] => Ok(vec![Mode::Capture]),
        _ => Ok(vec![Mode::Quiet, Mode::Capture]),
    }
}

/// The steps of an atom that its modifiers of direction select.
fn steps(modifiers: &str, (long, short): Vector, is_alone: bool) -> BTreeSet<Vector> {
    // A letter pairs with itself, or with one of the other axis. On an orthogonal atom each counts alone.
    let (mut pairs, mut letters) = (Vec::new(), modifiers.chars().peekable());
    while let Some(first) = letters.next() {
        let (is_vertical, is_level) = (|c: char| "fbvh".contains(c), |c: char| "rlsh".contains(c));
        if is_vertical(first) || is_level(first) {
            let pairs_up = |&next: &char| {
                next == first || is_vertical(first) && is_level(next) || is_level(first) && is_vertical(next)
            };
            let second = letters.next_if(pairs_up).unwrap_or(first);
            pairs.extend(if is_alone && short == 0 { vec![[first; 2], [second; 2]] } else { vec![[first, second]] });
        }
    }
    let mut steps = BTreeSet::new();
    for (index, (major, ahead, axis)) in WAYS.into_iter().enumerate() {
        for (turn, hand) in [(1, 'r'), (3, 'l')] {
            let (minor, aside, _) = WAYS[(index + turn) % WAYS.len()];
            let names = [[major; 2], [axis; 2], [minor, major], [minor, axis], [major, 'h'], [minor, 'h'], ['h', hand]];
            if pairs.is_empty() || pairs.iter().any(|pair| names.contains(pair)) {
                steps.insert((long * ahead.0 + short * aside.0, long * ahead.1 + short * aside.1));
            }
        }
    }
    steps
}
