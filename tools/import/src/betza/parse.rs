//! Reading Betza's notation. What Fairy-Stockfish would play otherwise than it is written is refused.

use std::collections::{BTreeMap, BTreeSet};

use super::{Mode, Move, Movement, Moves, UNLIMITED};
use crate::squares::{Atom, Step};

/// The capitals that stand for leaps, each with its atoms.
const LEAPERS: [(char, &[Atom]); 12] = [
    ('W', &[Atom::WAZIR]),
    ('F', &[Atom::FERS]),
    ('D', &[Atom::DABBABA]),
    ('N', &[Atom::KNIGHT]),
    ('A', &[Atom::ALFIL]),
    ('H', &[Atom::THREELEAPER]),
    ('L', &[Atom::CAMEL]),
    ('C', &[Atom::CAMEL]),
    ('J', &[Atom::ZEBRA]),
    ('Z', &[Atom::ZEBRA]),
    ('G', &[Atom::TRIPPER]),
    ('K', &[Atom::WAZIR, Atom::FERS]),
];

/// The capitals that stand for slides, each with its atoms.
const SLIDERS: [(char, &[Atom]); 3] = [('R', &[Atom::WAZIR]), ('B', &[Atom::FERS]), ('Q', &[Atom::WAZIR, Atom::FERS])];

/// The atoms whose way Fairy-Stockfish knows, so that they can be lame.
const LAME_ATOMS: [Atom; 4] = [Atom::DABBABA, Atom::KNIGHT, Atom::ALFIL, Atom::ZEBRA];

/// Move, capture, hop, grasshop, lame, initial, the seven letters of direction, and en passant.
const MODIFIERS: &str = "mcpgnifbvrlshe";

/// One of the four orthogonal directions.
#[derive(Clone, Copy)]
struct Way {
    letter: char,
    /// The letter for this direction and its opposite: vertical or sideways.
    axis: char,
    step: Step,
}

/// In clockwise order.
const WAYS: [Way; 4] = [
    Way { letter: 'f', axis: 'v', step: Step::new(1, 0) },
    Way { letter: 'r', axis: 's', step: Step::new(0, 1) },
    Way { letter: 'b', axis: 'v', step: Step::new(-1, 0) },
    Way { letter: 'l', axis: 's', step: Step::new(0, -1) },
];

/// One word of a text, such as `fmW2`.
struct Word<'a> {
    text: &'a str,
    modifiers: &'a str,
    atoms: &'a [Atom],
    /// Whether the steps are repeated: the capital is a slider's, is doubled, or has a digit after it.
    repeats: bool,
    /// The digit after the capital.
    limit: Option<i32>,
}

/// Of the moves with one mode and step, a later word's takes the place of an earlier one's of the same class.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Leap,
    Slide,
    Hop,
}

/// How two neighbouring letters of direction are read.
#[derive(Clone, Copy, PartialEq)]
enum Pairing {
    /// Each is a direction: `fsW` goes forward, and sideways.
    Apart,
    /// The two are one direction: `fsN` has the forward steps that are longer sideways.
    Together,
}

impl Moves {
    /// Reads a text, or says why it is refused.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut movements = BTreeMap::new();
        let mut rest = text;
        while !rest.is_empty() {
            let word = Word::first_of(rest, text)?;
            word.add_to(&mut movements)?;
            rest = &rest[word.text.len()..];
        }
        let mut moves = Self::default();
        for ((mode, step, _), movement) in movements {
            moves.0.insert((mode, Move { step, movement }));
        }
        match moves.mixed_up_line() {
            None => Ok(moves),
            Some(line) => {
                Err(format!("Fairy-Stockfish mixes up the different ways in which `{text}` moves {}", line.adverb()))
            }
        }
    }
}

impl<'a> Word<'a> {
    /// Reads the word with which `rest` begins. Messages quote the `whole` text.
    fn first_of(rest: &'a str, whole: &str) -> Result<Self, String> {
        let (modifiers, tail) = rest.split_at(rest.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(rest.len()));
        let mut tail = tail.chars();
        let capital = tail.next().ok_or_else(|| format!("no atom follows `{modifiers}` in `{whole}`"))?;
        let slid_atoms = atoms_in(&SLIDERS, capital);
        let Some(atoms) = slid_atoms.or(atoms_in(&LEAPERS, capital)) else {
            return Err(format!("`{capital}` in `{whole}` is no atom that Fairy-Stockfish knows"));
        };
        let range = tail.next().filter(|&next| next == capital || next.is_ascii_digit());
        let length = modifiers.len() + capital.len_utf8() + range.map_or(0, char::len_utf8);
        Ok(Self {
            text: &rest[..length],
            modifiers,
            atoms,
            repeats: slid_atoms.is_some() || range.is_some(),
            limit: range.and_then(|range| range.to_digit(10)).map(|limit| limit as i32),
        })
    }

    fn add_to(&self, movements: &mut BTreeMap<(Mode, Step, Class), Movement>) -> Result<(), String> {
        let fault = |cause: &str| format!("`{}`: {cause}", self.text);
        if let Some(stray) = self.modifiers.chars().find(|&c| !MODIFIERS.contains(c)) {
            return Err(fault(&format!("Fairy-Stockfish has no modifier `{stray}`")));
        }
        let mut has_direction = false;
        for &atom in self.atoms {
            let movement = self.movement(atom).map_err(fault)?;
            // Fairy-Stockfish keeps the letters apart only for an orthogonal atom that has its capital to itself.
            let pairing = if self.atoms.len() == 1 && atom.short == 0 { Pairing::Apart } else { Pairing::Together };
            for step in steps(self.modifiers, atom, pairing) {
                has_direction = true;
                for &mode in self.modes().map_err(fault)? {
                    movements.insert((mode, step, Class::of(movement)), movement);
                }
            }
        }
        if has_direction { Ok(()) } else { Err(format!("`{}` leaves no direction", self.text)) }
    }

    /// Returns how the word goes along the steps of one of its atoms.
    fn movement(&self, atom: Atom) -> Result<Movement, &'static str> {
        let hops = self.has('p') || self.has('g');
        if self.has('n') {
            if hops || self.repeats || !LAME_ATOMS.contains(&atom) {
                return Err("only N, A, D and Z can be lame in Fairy-Stockfish");
            }
            return Ok(Movement::Lame);
        }
        if hops {
            if !atom.is_adjacent() {
                return Err("only orthogonal and diagonal moves can hop in Fairy-Stockfish");
            }
            // To Fairy-Stockfish a grasshop is a hop with the limit 1, whichever way that is written.
            let usual_limit = if self.has('g') { 1 } else { UNLIMITED };
            let limit = self.limit.unwrap_or(usual_limit);
            return Ok(if limit == 1 { Movement::Grasshop } else { Movement::Hop(limit) });
        }
        if self.repeats {
            if !atom.is_adjacent() && atom != Atom::KNIGHT {
                return Err("only W, F and N can ride in Fairy-Stockfish");
            }
            return Ok(Movement::Slide(self.limit.unwrap_or(UNLIMITED)));
        }
        Ok(Movement::Leap)
    }

    fn modes(&self) -> Result<&'static [Mode], &'static str> {
        let only_moves = self.has('m') && !self.has('c');
        let only_captures = self.has('c') && !self.has('m');
        if self.has('i') {
            if only_moves { Ok(&[Mode::Initial]) } else { Err("Fairy-Stockfish has no initial captures; write `im`") }
        } else if only_moves {
            Ok(&[Mode::Quiet])
        } else if only_captures {
            Ok(&[Mode::Capture])
        } else {
            Ok(&[Mode::Quiet, Mode::Capture])
        }
    }

    fn has(&self, modifier: char) -> bool {
        self.modifiers.contains(modifier)
    }
}

impl Class {
    fn of(movement: Movement) -> Self {
        match movement {
            Movement::Leap | Movement::Lame => Self::Leap,
            Movement::Slide(_) => Self::Slide,
            Movement::Hop(_) | Movement::Grasshop => Self::Hop,
        }
    }
}

/// Whether a letter is the capital of a word.
pub(crate) fn is_atom(letter: char) -> bool {
    atoms_in(&LEAPERS, letter).is_some() || atoms_in(&SLIDERS, letter).is_some()
}

/// Returns the first word, such as `rlbK`, in which Fairy-Stockfish pairs two letters that on `W` alone would each be a
/// direction.
pub(crate) fn word_with_paired_directions(text: &str) -> Option<&str> {
    text.split_inclusive(|c: char| !c.is_ascii_lowercase()).find(|word| {
        let Some(modifiers) = word.strip_suffix(['K', 'Q']) else { return false };
        steps(modifiers, Atom::WAZIR, Pairing::Together) != steps(modifiers, Atom::WAZIR, Pairing::Apart)
    })
}

fn atoms_in(table: &[(char, &'static [Atom])], capital: char) -> Option<&'static [Atom]> {
    table.iter().find(|(letter, _)| *letter == capital).map(|&(_, atoms)| atoms)
}

/// Returns the steps of an atom that some modifiers select. Without a letter of direction, they select all.
///
/// Each of the eight steps goes its long length one way, and then turns right or left for its short length. It answers
/// to seven pairs of letters. For a knight's two forward and one to the right, those are:
///
/// | Pair | Selects the steps |
/// |---|---|
/// | `ff`, `vv` | Whose long way is forward; is vertical |
/// | `rf`, `rv` | Whose short way is to the right, among those |
/// | `fh`, `rh` | Of the forward half; of the right half |
/// | `hr` | That turn right |
fn steps(modifiers: &str, atom: Atom, pairing: Pairing) -> BTreeSet<Step> {
    let pairs = direction_pairs(modifiers, pairing);
    let mut steps = BTreeSet::new();
    for (index, long) in WAYS.into_iter().enumerate() {
        for (quarter_turns, hand) in [(1, 'r'), (3, 'l')] {
            let short = WAYS[(index + quarter_turns) % WAYS.len()];
            let own_pairs = [
                [long.letter, long.letter],
                [long.axis, long.axis],
                [short.letter, long.letter],
                [short.letter, long.axis],
                [long.letter, 'h'],
                [short.letter, 'h'],
                ['h', hand],
            ];
            if pairs.is_empty() || pairs.iter().any(|pair| own_pairs.contains(pair)) {
                let ahead = long.step * atom.long;
                let aside = short.step * atom.short;
                steps.insert(Step::new(ahead.ranks + aside.ranks, ahead.files + aside.files));
            }
        }
    }
    steps
}

/// Returns the letters of direction in pairs. A letter pairs with the next one if that is the same, or of the other
/// axis. Otherwise it is doubled.
fn direction_pairs(modifiers: &str, pairing: Pairing) -> Vec<[char; 2]> {
    let is_vertical = |letter: char| "fbvh".contains(letter);
    let is_sideways = |letter: char| "rlsh".contains(letter);
    let mut pairs = Vec::new();
    let mut letters = modifiers.chars().peekable();
    while let Some(first) = letters.next() {
        if !is_vertical(first) && !is_sideways(first) {
            continue;
        }
        let pairs_up = |&next: &char| {
            next == first || is_vertical(first) && is_sideways(next) || is_sideways(first) && is_vertical(next)
        };
        let second = letters.next_if(pairs_up).unwrap_or(first);
        match pairing {
            Pairing::Apart => pairs.extend_from_slice(&[[first, first], [second, second]]),
            Pairing::Together => pairs.push([first, second]),
        }
    }
    pairs
}
