//! What a game's rules say as plain data: names, the board, actions, endings and setups.
//!
//! The compiler fills these types in, and every back end hands them to the runtime alike. Whatever needs the rules to
//! be run, such as a condition or a zone, is here only as an index that the back end knows.

mod endings;

pub use self::endings::{Award, Case, Ending, Fact, Term, Threat, Tiebreak, Who};
use crate::label::{Label, Mark, TagId};
use crate::second_action::SecondPiece;
use crate::{Grid, Kind, Side, Square, SquareSet};

/// The content of a [`Description`](crate::Description), which generated code holds as bytes: see `packing.rs`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Data {
    /// The name after `variant`.
    pub name: String,
    /// The title for people, or the name again.
    pub title: String,
    /// The size and shape of the board.
    pub grid: Grid,
    /// The squares of the grid that are not holes.
    pub squares: SquareSet,
    /// How the board looks.
    pub drawing: Drawing,
    /// By side: its name.
    pub sides: [String; 2],
    /// The start position, as a FEN.
    pub start: String,
    /// The choices that the sides make before the first move, in the order of choosing.
    pub setups: Vec<SetupStep>,
    /// The pieces that may begin in any order, in a game such as Chess960.
    pub shuffle: Option<Shuffle>,
    /// What a position holds besides the pieces on the board.
    pub stores: Stores,
    /// The kinds of piece, by [`Kind`].
    pub kinds: Vec<KindInfo>,
    /// The kinds of piece that belong to neither side.
    pub neutrals: Vec<Neutral>,
    /// The most royal pieces that a side may have.
    pub royal_limit: usize,
    /// What the index inside a [`Move`](crate::Move) stands for.
    pub actions: Vec<Action>,
    /// What the second actions put down.
    pub second_pieces: Vec<SecondPiece>,
    /// The names of the move rules, by the index that `Rules::rule` gives.
    pub rules: Vec<String>,
    /// The names of the prohibitions, by the index that `Rules::forbidden` gives.
    pub forbids: Vec<String>,
    /// The names of the compulsions, such as a duty to capture.
    pub compels: Vec<String>,
    /// Each `end` in order, then each automatic `claim`, and then each other one.
    pub endings: Vec<Ending>,
    /// The captures that the chase rule counts.
    pub threats: Vec<Threat>,
    /// The indices for `Rules::holds` of the conditions under which a side cannot win.
    pub hopeless: Vec<usize>,
    /// The points that turn a draw into a win, in a game that has them.
    pub tiebreak: Option<Tiebreak>,
    /// What the strict reading of a FEN asks for.
    pub plausibility: Plausibility,
}

/// What the strict reading of a FEN holds a position against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plausibility {
    /// By side: the squares between which its royal pieces move.
    pub royal_squares: [SquareSet; 2],
    /// The indices of the actions that set the mark of a FEN's fourth field, as a pawn's double step does. None are
    /// listed if the last move cannot be told from the board, as when a capture or an `after` rule can set the mark.
    pub trailing_actions: Vec<u16>,
    /// By prohibition: whether it reads nothing but the position, and so holds whatever the last move was.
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

/// A kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KindInfo {
    /// The name in the rule file, such as `chariot`.
    pub name: String,
    /// The letters that stand for it, in upper case. The first is written, and all are read.
    pub letters: Vec<String>,
    /// The characters that a diagram shows: none, one for both sides, or one for each.
    pub glyphs: Vec<String>,
    /// Whether it can be in check.
    pub royal: bool,
}

/// A kind of piece that belongs to neither side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neutral {
    /// The name in the rule file, such as `duck`.
    pub name: String,
    /// What a FEN writes: a capital letter, or [`Neutral::STAR`].
    pub letter: String,
    /// What a diagram shows.
    pub glyph: String,
    /// The tag that holds its squares, or `None` if it is the game's only neutral kind.
    pub tag: Option<TagId>,
}

impl Neutral {
    /// The letter of a neutral piece that is declared without one.
    pub const STAR: &str = "*";
}

/// What a game's positions hold besides the pieces on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stores {
    /// Whether the sides can hold pieces in hand.
    pub hands: bool,
    /// Whether a turn may have several moves, which the position then counts.
    pub long_turns: bool,
    /// Whether the game is also written in SFEN, which may then come where a FEN is wanted.
    pub has_sfen: bool,
    /// By [`Mark`]: whether the game has it.
    pub marks: [bool; Mark::ALL.len()],
    /// The marks that the rule file declares.
    pub named_marks: Vec<NamedMark>,
    /// The sort of each tag.
    pub tags: Vec<Mark>,
    /// By counter that each side has: its value at the start.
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
    /// The name in the rule file, such as `unmoved`.
    pub name: String,
    /// Where a position keeps its squares.
    pub label: Label,
    /// Whether a FEN lists its squares under its name, when its other fields do not tell them.
    pub is_listed: bool,
}

/// A kind that has a partner move: a rule to meet some of its own side's pieces, as a king meets a rook to castle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// The kind that makes the move.
    pub kind: Kind,
    /// The kinds that it may meet.
    pub partners: Vec<Kind>,
    /// By side: where it may meet them.
    pub squares: [SquareSet; 2],
    /// Whether the piece itself must be marked too.
    pub leader_needs_mark: bool,
}

/// What a move does, apart from its squares. A [`Move`](crate::Move) holds the index of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    /// The kind that moves, or is dropped.
    pub kind: Kind,
    /// The kind that the piece turns into, if it changes.
    pub becomes: Option<Kind>,
    /// Whether the piece comes from the hand or the supply. The move's origin is then its target.
    pub drops: bool,
    /// Whether it is a partner move, whose target is the partner's square.
    pub meets: bool,
    /// Whether it is a partner move in which the piece lands elsewhere than on the partner's square.
    pub castles: bool,
    /// Whether it must be legal to stop on each square of the way.
    pub safely: bool,
    /// For a partner move: `[origin, target, written]` for each move that is written with another square than its
    /// target, as `e1g1` is for the king that meets its rook on `h1`.
    pub respelt: Vec<[Square; 3]>,
    /// For a move that captures in passing, if its ends do not tell where: `[origin, via]` for each origin.
    pub via: Vec<[Square; 2]>,
}

/// Pieces that may begin in any order that passes a test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shuffle {
    /// Each side that takes part, with its squares. Both sides put the same kind on the square at the same place in
    /// their lists.
    pub squares: Vec<(Side, Vec<Square>)>,
    /// The index for `Rules::holds` of the test, which is put to the first of those sides.
    pub condition: usize,
}

/// One side's choice before the first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupStep {
    /// The side that chooses.
    pub side: Side,
    /// What it may choose. The first choice leaves the start position as it is.
    pub choices: Vec<SetupChoice>,
}

/// One way to set up a side's pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupChoice {
    /// The name by which it is chosen.
    pub name: String,
    /// The pairs of squares whose pieces change places in the start position.
    pub swaps: Vec<[Square; 2]>,
}
