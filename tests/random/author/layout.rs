//! What a random game is played with: its board, its kinds of piece, and where they begin.

use super::dice::Dice;

/// Names that Rust, the generated code or a file system could take for their own, or for each other.
const PIECE_NAMES: [&str; 23] = [
    "type", "self", "Self", "crate", "super", "fn", "mod", "gen", "Horse", "horse", "a-b", "a_b", "A-B", "馬", "마",
    "é", "rules", "kinds", "WORDS", "Some", "None", "p", "side",
];

/// Indices among the kinds. The second is the pawn in a game with pawns, and the one that may have a second face.
pub const KING: usize = 0;
pub const SECOND: usize = 1;
pub const ROOK: usize = 2;

const ALPHABET: usize = 26;
/// A king in the middle of so many files has room to castle either way.
const FILES_TO_CASTLE: usize = 5;
/// A board of fewer ranks has no room between the two rows of pawns.
const RANKS_FOR_PAWNS: usize = 5;
const FEWEST_PAWNS: usize = 4;

/// A square, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Square {
    pub file: usize,
    pub rank: usize,
}

impl Square {
    pub fn name(self) -> String {
        format!("{}{}", file_letter(self.file), self.rank + 1)
    }
}

pub fn file_letter(file: usize) -> char {
    char::from(b'a' + file as u8)
}

pub struct Kind {
    pub name: String,
    pub letter: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Flat,
    /// The options of the `board` statement that join edges.
    Joined(&'static str),
    Hexagons,
    /// Each side begins on its own layer.
    Stacked,
    /// Both sides begin on the first layer.
    Overlaid,
}

pub struct Layout {
    pub files: usize,
    pub ranks: usize,
    pub shape: Shape,
    pub hole: Option<Square>,
    pub is_rotated: bool,
    pub kinds: Vec<Kind>,
    pub has_second_face: bool,
    pub has_pawns: bool,
    pub has_castling: bool,
    pub has_hands: bool,
    /// The first side's pieces at the start, each with the index of its kind.
    pub army: Vec<(Square, usize)>,
}

impl Layout {
    pub fn random(dice: &mut Dice) -> Self {
        let (files, ranks) = size(dice);
        let mut kinds = kinds(dice);
        let has_second_face = kinds.len() > ROOK + 1 && dice.chance(70);
        if has_second_face {
            kinds.last_mut().unwrap().letter = format!("+{}", kinds[SECOND].letter);
        }
        let shape = shape(files, ranks, dice);
        let has_hole = ranks > 4 && shape != Shape::Hexagons && dice.chance(20);
        let mut layout = Self {
            files,
            ranks,
            shape,
            hole: has_hole.then(|| Square { file: dice.roll(0..=files - 1), rank: dice.roll(2..=ranks - 3) }),
            is_rotated: dice.chance(33),
            has_second_face,
            has_pawns: files >= FEWEST_PAWNS && ranks >= RANKS_FOR_PAWNS && dice.chance(50),
            has_castling: files >= FILES_TO_CASTLE && kinds.len() > ROOK && dice.chance(45),
            has_hands: dice.chance(40),
            kinds,
            army: Vec::new(),
        };
        layout.army = layout.random_army(dice);
        layout
    }

    /// A king and some other pieces, on the first two ranks.
    pub fn random_army(&self, dice: &mut Dice) -> Vec<(Square, usize)> {
        let king_file = if self.has_castling { self.files / 2 } else { dice.roll(0..=self.files - 1) };
        let mut army = vec![(Square { file: king_file, rank: 0 }, KING)];
        if self.has_castling {
            army.extend([0, self.files - 1].map(|file| (Square { file, rank: 0 }, ROOK)));
        } else {
            for file in (0..self.files).filter(|&file| file != king_file) {
                if dice.chance(50) {
                    army.push((Square { file, rank: 0 }, self.commoner(dice)));
                }
            }
        }
        let mut files: Vec<usize> = (0..self.files).collect();
        dice.shuffle(&mut files);
        let pawns = if self.has_pawns { dice.roll(FEWEST_PAWNS..=self.files) } else { 0 };
        for (index, file) in files.into_iter().enumerate() {
            if index < pawns {
                army.push((Square { file, rank: 1 }, SECOND));
            } else if dice.chance(35) {
                army.push((Square { file, rank: 1 }, self.commoner(dice)));
            }
        }
        army
    }

    /// Any kind but the king.
    pub fn commoner(&self, dice: &mut Dice) -> usize {
        dice.roll(KING + 1..=self.kinds.len() - 1)
    }

    /// The square that is to the second side what this one is to the first.
    pub fn opposite(&self, square: Square) -> Square {
        let file = if self.is_rotated { self.files - 1 - square.file } else { square.file };
        Square { file, rank: self.height(file) - 1 - square.rank }
    }

    /// How many ranks a file has.
    pub fn height(&self, file: usize) -> usize {
        self.ranks - if self.shape == Shape::Hexagons { file.abs_diff(self.files / 2) } else { 0 }
    }
}

/// Files and ranks. Most boards are small, which is quick and makes the pieces meet.
fn size(dice: &mut Dice) -> (usize, usize) {
    let (files, ranks) = match dice.roll(1..=100) {
        // Sets of squares that take four words: seldom all of them, and now and then every bit.
        1 => (16..=16, 16..=16),
        2..=5 => (11..=13, 12..=13),
        // Two words.
        6..=12 => (9..=10, 8..=10),
        13..=16 => (16..=16, 4..=5),
        // One word: narrow, full, or small.
        17..=22 => (1..=3, 6..=16),
        23..=27 => (8..=8, 8..=8),
        _ => (4..=7, 4..=7),
    };
    (dice.roll(files), dice.roll(ranks))
}

fn shape(files: usize, ranks: usize, dice: &mut Dice) -> Shape {
    // Each file needs room for both armies, and for no letter to be skipped.
    let suits_hexagons = files % 2 == 1 && files <= 9 && ranks >= 4 + files / 2;
    let suits_layers = files * ranks <= 64;
    match dice.roll(1..=100) {
        1..=15 => Shape::Joined(dice.pick::<&str>(&[", files joined", ", files joined, ranks joined"])),
        16..=23 if suits_layers => Shape::Stacked,
        24..=31 if suits_layers => Shape::Overlaid,
        32..=75 if suits_hexagons => Shape::Hexagons,
        _ => Shape::Flat,
    }
}

fn kinds(dice: &mut Dice) -> Vec<Kind> {
    let count = match dice.roll(1..=100) {
        // More than there are letters.
        1..=2 => dice.roll(ALPHABET + 2..=34),
        // More than four bits can number.
        3..=6 => dice.roll(17..=20),
        _ => dice.roll(2..=6),
    };
    let mut names = PIECE_NAMES;
    dice.shuffle(&mut names);
    let kind = |index: usize| {
        let name = names.get(index).map_or_else(|| format!("kind-{index}"), |&name| name.to_owned());
        let letter = char::from(b'A' + (index % ALPHABET) as u8);
        let prime = if index < ALPHABET { "" } else { "'" };
        Kind { name, letter: format!("{letter}{prime}") }
    };
    (0..count).map(kind).collect()
}
