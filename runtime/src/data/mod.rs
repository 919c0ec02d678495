//! What a game's rules say as plain data: names, the board, actions, endings and setups.
//!
//! The compiler fills these types in, and every back end hands them to the runtime alike. Whatever needs the rules to be
//! run, such as a condition or a zone, is here only as an index that the back end knows.

mod endings;

pub use self::endings::{Award, Case, Ending, Fact, Term, Threat, Tiebreak, Who};
use crate::label::{Label, Mark, TagId};
use crate::second_action::SecondPiece;
use crate::{Grid, Kind, Side, Square, SquareSet};

/// The content of a [`Description`], which generated code holds as bytes: see `packing.rs`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Data {
    pub name: String,
    pub title: String,
    pub grid: Grid,
    pub squares: SquareSet,
    pub drawing: Drawing,
    pub sides: [String; 2],
    pub start: String,
    pub setups: Vec<SetupStep>,
    pub shuffle: Option<Shuffle>,
    pub stores: Stores,
    pub kinds: Vec<KindInfo>,
    pub neutrals: Vec<Neutral>,
    /// The most royal pieces that a side may have.
    pub royal_limit: usize,
    /// What the index inside a [`Move`] stands for.
    pub actions: Vec<Action>,
    /// What the second actions put down.
    pub second_pieces: Vec<SecondPiece>,
    /// The names of the move rules, by the index that `Rules::rule` gives.
    pub rules: Vec<String>,
    /// The names of the prohibitions, by the index that `Rules::forbidden` gives.
    pub forbids: Vec<String>,
    pub compels: Vec<String>,
    /// Each `end` in order, then each automatic `claim`, and then each other one.
    pub endings: Vec<Ending>,
    pub threats: Vec<Threat>,
    /// The indices for `Rules::holds` of the conditions under which a side cannot win.
    pub hopeless: Vec<usize>,
    pub tiebreak: Option<Tiebreak>,
    pub plausibility: Plausibility,
}

/// What the strict reading of a FEN holds a position against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plausibility {
    /// By side: the squares between which its royal pieces move.
    pub royal_squares: [SquareSet; 2],
    /// The actions that set the mark of the fourth field. None are listed if a capture or an `after` rule can set it.
    pub trailing_actions: Vec<u16>,
    /// By prohibition: whether it reads nothing but the position.
    pub standing_forbids: Vec<bool>,
}

/// How the board looks. No rule depends on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// Whether pieces stand on the crossings of lines, not inside squares.
    pub points: bool,
    /// Whether the first file meets the last, and whether the first rank does.
    pub joined: [bool; 2],
    /// The ends of each piece of the declared lines.
    pub segments: Vec<[Square; 2]>,
    /// The ranks, counted from 0, above which a boundary such as a river runs.
    pub boundaries: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KindInfo {
    pub name: String,
    /// In upper case. The first is written; all are read.
    pub letters: Vec<String>,
    /// None, one for both sides, or one for each.
    pub glyphs: Vec<String>,
    pub royal: bool,
}

/// A kind of piece that belongs to neither side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neutral {
    pub name: String,
    /// A capital letter, or `*`.
    pub letter: String,
    pub glyph: String,
    /// None if it is the game's only one.
    pub tag: Option<TagId>,
}

impl Neutral {
    /// The letter of one that is declared without any.
    pub const STAR: &str = "*";
}

/// What a game's positions hold besides the pieces on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stores {
    pub hands: bool,
    /// Whether a turn may have several moves, which the position then counts.
    pub long_turns: bool,
    /// Whether the game is also written in SFEN, which may then come where a FEN is wanted.
    pub has_sfen: bool,
    /// By [`Mark`]: whether the game has it.
    pub marks: [bool; Mark::ALL.len()],
    pub named_marks: Vec<NamedMark>,
    /// The sort of each tag.
    pub tags: Vec<Mark>,
    /// Each counter's first value.
    pub counters: Vec<u16>,
    /// How many counters the sides share: none, the one in a FEN's fourth field, or that and the one in its fifth.
    pub shared: usize,
    /// The names of each side's counters, and then those of the shared ones.
    pub counter_names: Vec<String>,
    /// The pieces that move together, which give `K` and `Q` their meaning in a FEN's third field.
    pub pairings: Vec<Pairing>,
    /// The kinds that have a move which needs a mark until moved on the piece itself.
    pub bearers: Vec<Kind>,
}

/// A mark that the rule file declares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedMark {
    pub name: String,
    pub label: Label,
    /// Whether a FEN lists its squares under its name, when its other fields do not tell them.
    pub is_listed: bool,
}

/// A kind that has a rule to meet some of its own side's pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub kind: Kind,
    pub partners: Vec<Kind>,
    /// By side: where it may meet them.
    pub squares: [SquareSet; 2],
    /// Whether the piece itself must be marked too.
    pub is_mutual: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub kind: Kind,
    pub becomes: Option<Kind>,
    /// Whether the piece comes from the hand or the supply. The move's origin is then its target.
    pub drops: bool,
    /// Whether its target is a partner's square.
    pub meets: bool,
    /// Whether it meets one, and then lands elsewhere.
    pub castles: bool,
    /// Whether it must be legal to stop on the way.
    pub safely: bool,
    /// For a move to a partner's square: each origin and target that is written with another target, and that one.
    pub respelt: Vec<[Square; 3]>,
    /// For a move that takes in passing, if its ends do not tell where: each origin, with the square of that.
    pub via: Vec<[Square; 2]>,
}

/// Pieces that may begin in any order that passes a test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shuffle {
    /// Each side that takes part, with its squares. The first side's are in order, and the other's match them.
    pub squares: Vec<(Side, Vec<Square>)>,
    /// The index for `Rules::holds` of the test, which is put to the first of those sides.
    pub condition: usize,
}

/// One side's choice before the first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupStep {
    pub side: Side,
    /// The first leaves the start position as it is.
    pub choices: Vec<SetupChoice>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupChoice {
    pub name: String,
    pub swaps: Vec<[Square; 2]>,
}
