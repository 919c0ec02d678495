//! What a random game is played with: its board, its kinds of piece, and where they begin.

use super::dice::Dice;

/// Names that Rust, the generated code or a file system could take for their own, or for each other.
const PIECE_NAMES: [&str; 23] = [
    "type", "self", "Self", "crate", "super", "fn", "mod", "gen", "Horse", "horse", "a-b", "a_b", "A-B", "馬", "마",
    "é", "rules", "kinds", "WORDS", "Some", "None", "p", "side",
];

/// An index into a layout's kinds.
pub type KindIndex = usize;

pub const KING: KindIndex = 0;
/// The pawn in a game with pawns, and the kind that may have a second face.
pub const SECOND: KindIndex = 1;
/// The king's partner in a game with castling.
pub const ROOK: KindIndex = 2;

/// How many letters there are for kinds. Further kinds use them again, with a prime.
const ALPHABET: usize = 26;
/// A king in the middle of so many files has room to castle either way.
const FILES_TO_CASTLE: usize = 5;
/// A board of fewer ranks has no room between the two rows of pawns.
const RANKS_FOR_PAWNS: usize = 5;
/// A game with pawns has so many at least, so that a back end may find it worth moving them all at once.
const FEWEST_PAWNS: usize = 4;

/// A square, by its file and rank. Both count from 0.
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

/// A kind of piece.
pub struct Kind {
    pub name: String,
    /// How a FEN writes the first side's pieces of this kind, such as `B`, `B'` or `+B`.
    pub letter: String,
}

/// One piece of a side at the start, on its square as the first side would have it.
#[derive(Clone, Copy)]
pub struct Placement {
    pub square: Square,
    pub kind: KindIndex,
}

/// The form of the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Flat,
    /// A cylinder or a torus, with the options of the `board` statement that join its edges.
    Joined(&'static str),
    Hexagons,
    /// Two layers, and each side begins on its own.
    Stacked,
    /// Two layers, and both sides begin on the first.
    Overlaid,
}

/// What is settled about a game before any statement is written.
pub struct Layout {
    pub files: usize,
    pub ranks: usize,
    pub shape: Shape,
    /// A square that the board lacks. It lies between the armies.
    pub hole: Option<Square>,
    /// Whether the second side sees the board turned half round, and not mirrored.
    pub is_rotated: bool,
    pub kinds: Vec<Kind>,
    /// Whether the last kind is the reverse of [`SECOND`], as a promoted piece is in shogi.
    pub has_second_face: bool,
    pub has_pawns: bool,
    pub has_castling: bool,
    pub has_hands: bool,
    /// The first side's pieces at the start.
    pub army: Vec<Placement>,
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

    /// One side's pieces, on its first two ranks. The king is the first of them.
    pub fn random_army(&self, dice: &mut Dice) -> Vec<Placement> {
        let mut army = self.first_rank(dice);
        army.extend(self.second_rank(dice));
        army
    }

    /// The king, with a rook in each corner if it may castle, and otherwise with commoners on some of the files.
    fn first_rank(&self, dice: &mut Dice) -> Vec<Placement> {
        let place = |file, kind| Placement { square: Square { file, rank: 0 }, kind };
        if self.has_castling {
            return vec![place(self.files / 2, KING), place(0, ROOK), place(self.files - 1, ROOK)];
        }
        let king_file = dice.roll(0..=self.files - 1);
        let mut pieces = vec![place(king_file, KING)];
        for file in 0..self.files {
            if file != king_file && dice.chance(50) {
                pieces.push(place(file, self.commoner(dice)));
            }
        }
        pieces
    }

    /// The pawns, if the game has them, and commoners on some of the other files.
    fn second_rank(&self, dice: &mut Dice) -> Vec<Placement> {
        let place = |file, kind| Placement { square: Square { file, rank: 1 }, kind };
        let mut files: Vec<usize> = (0..self.files).collect();
        dice.shuffle(&mut files);
        let pawns = if self.has_pawns { dice.roll(FEWEST_PAWNS..=self.files) } else { 0 };
        let (pawn_files, other_files) = files.split_at(pawns);
        let mut pieces: Vec<Placement> = pawn_files.iter().map(|&file| place(file, SECOND)).collect();
        for &file in other_files {
            if dice.chance(35) {
                pieces.push(place(file, self.commoner(dice)));
            }
        }
        pieces
    }

    /// Draws a commoner, which is any kind but the king.
    pub fn commoner(&self, dice: &mut Dice) -> KindIndex {
        dice.roll(KING + 1..=self.kinds.len() - 1)
    }

    /// The square that is to the second side what this one is to the first.
    pub fn opposite(&self, square: Square) -> Square {
        let file = if self.is_rotated { self.files - 1 - square.file } else { square.file };
        Square { file, rank: self.height(file) - 1 - square.rank }
    }

    /// How many ranks a file has. On a board of hexagons, each file is one shorter than its neighbour towards the
    /// middle.
    pub fn height(&self, file: usize) -> usize {
        self.ranks - if self.shape == Shape::Hexagons { file.abs_diff(self.files / 2) } else { 0 }
    }
}

/// Draws the numbers of files and ranks. Most boards are small, which is quick and makes the pieces meet. The others
/// reach each width of a set of squares, from one word of 64 bits to four.
fn size(dice: &mut Dice) -> (usize, usize) {
    let (files, ranks) = match dice.roll(1..=100) {
        // Every bit of four words.
        1 => (16..=16, 16..=16),
        // Three words.
        2..=5 => (11..=13, 12..=13),
        // Two words, or just one for 16x4.
        6..=12 => (9..=10, 8..=10),
        13..=16 => (16..=16, 4..=5),
        // One word: narrow, full, or small.
        17..=22 => (1..=3, 6..=16),
        23..=27 => (8..=8, 8..=8),
        _ => (4..=7, 4..=7),
    };
    (dice.roll(files), dice.roll(ranks))
}

/// Draws a shape that suits the size.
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

/// Draws the kinds of piece. Most games have few.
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
