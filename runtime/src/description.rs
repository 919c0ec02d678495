//! What a game's rules say as plain data: names, the board, endings and setups.

use crate::fen::{Alphabet, PartnerMoveRank};
use crate::label::{Label, Mark, TagId};
use crate::plain_moves::PlainMoves;
use crate::second_action::SecondPiece;
use crate::{Grid, Kind, Move, Piece, Side, Square, SquareSet};

/// The names and the board of a game. A method that takes a [`Kind`] panics if the game has fewer kinds than that.
///
/// ```
/// let position = qigen_generated::xiangqi::Position::start();
/// let game = position.description();
/// let piece = game.grid().parse("b3").and_then(|square| position.piece_at(square)).unwrap();
/// assert_eq!((game.side_name(piece.side), game.kind_name(piece.kind)), ("red", "cannon"));
/// assert_eq!(game.glyph(piece), "炮");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description(pub(crate) Data, TextTables);

/// What is worked out from the data ahead of time, to read and write FENs and moves quickly.
#[derive(Clone, Debug, PartialEq, Eq)]
struct TextTables {
    plain_moves: PlainMoves,
    alphabet: Alphabet,
    partner_move_ranks: Vec<PartnerMoveRank>,
}

impl Description {
    #[doc(hidden)]
    pub fn new(data: Data) -> Self {
        let tables = TextTables {
            plain_moves: PlainMoves::new(&data),
            alphabet: Alphabet::new(&data),
            partner_move_ranks: PartnerMoveRank::all(&data),
        };
        Self(data, tables)
    }

    #[inline]
    pub(crate) fn partner_move_ranks(&self) -> &[PartnerMoveRank] {
        &self.1.partner_move_ranks
    }

    #[inline(always)]
    pub(crate) fn plain_moves(&self) -> &PlainMoves {
        &self.1.plain_moves
    }

    #[inline]
    pub(crate) fn alphabet(&self) -> &Alphabet {
        &self.1.alphabet
    }

    #[doc(hidden)]
    pub fn data(&self) -> &Data {
        &self.0
    }

    /// The variant's name, such as `xiangqi-flanking`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The variant's title for people, or its name if it has none.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The size of the board.
    pub fn grid(&self) -> Grid {
        self.0.grid
    }

    /// The squares of the grid that are not holes.
    pub fn squares(&self) -> SquareSet {
        self.0.squares
    }

    /// A side's name, such as `red`.
    pub fn side_name(&self, side: Side) -> &str {
        &self.0.sides[side.index()]
    }

    /// Every kind of piece.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.0.kinds.len() as u8).map(Kind::new)
    }

    /// The kind with this name.
    pub fn kind(&self, name: &str) -> Option<Kind> {
        self.kinds().find(|&kind| self.kind_name(kind) == name)
    }

    /// A kind's name, such as `chariot`.
    pub fn kind_name(&self, kind: Kind) -> &str {
        &self.0.kinds[kind.index()].name
    }

    /// Whether pieces of this kind can be in check.
    pub fn is_royal(&self, kind: Kind) -> bool {
        self.0.kinds[kind.index()].royal
    }

    /// How a FEN writes the piece.
    pub fn letter(&self, piece: Piece) -> String {
        self.alphabet().letter(piece).to_owned()
    }

    /// The same, without an allocation.
    #[doc(hidden)]
    #[inline]
    pub fn letter_of(&self, piece: Piece) -> &str {
        self.alphabet().letter(piece)
    }

    /// How a diagram shows the piece: the game's own character, or else its letter.
    pub fn glyph(&self, piece: Piece) -> String {
        let glyphs = &self.0.kinds[piece.kind.index()].glyphs;
        glyphs.get(piece.side.index()).or(glyphs.first()).cloned().unwrap_or_else(|| self.letter(piece))
    }

    /// The kind that the move turns its piece into, if it changes it.
    pub fn becomes(&self, mv: Move) -> Option<Kind> {
        self.action(mv)?.becomes
    }

    /// The kind that the move brings to the board, if it is a drop.
    pub fn drops(&self, mv: Move) -> Option<Kind> {
        self.action(mv).filter(|action| action.drops).map(|action| action.kind)
    }

    /// The name of the piece that belongs to neither side, if the game has one. Of several kinds it is the first.
    pub fn neutral_name(&self) -> Option<&str> {
        self.0.neutrals.first().map(|neutral| &*neutral.name)
    }

    #[doc(hidden)]
    pub fn neutral(&self, tag: Option<TagId>) -> Option<&Neutral> {
        self.0.neutrals.iter().find(|neutral| neutral.tag == tag)
    }

    #[doc(hidden)]
    pub fn action(&self, mv: Move) -> Option<&Action> {
        self.0.actions.get(self.coding().first(mv).action())
    }

    /// The kind that a letter of either case stands for.
    #[doc(hidden)]
    pub fn kind_of_letter(&self, letter: &str) -> Option<Kind> {
        self.kinds().find(|kind| self.0.kinds[kind.index()].letters.iter().any(|l| l.eq_ignore_ascii_case(letter)))
    }

    /// The neutral piece that a letter of either case stands for.
    pub(crate) fn neutral_of_letter(&self, letter: &str) -> Option<&Neutral> {
        self.0.neutrals.iter().find(|neutral| neutral.letter.eq_ignore_ascii_case(letter))
    }

    /// The royal kinds' names, as a message says them.
    #[doc(hidden)]
    pub fn royal_name(&self) -> String {
        let names: Vec<&str> = self.kinds().filter(|&k| self.is_royal(k)).map(|k| self.kind_name(k)).collect();
        if names.is_empty() { "royal piece".to_owned() } else { names.join(" or ") }
    }
}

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

/// A side, as a rule that is written for both names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Who {
    Own,
    Enemy,
    Fixed(Side),
}

impl Who {
    /// The side that is meant when the rule is read for `side`.
    #[inline(always)]
    pub fn of(self, side: Side) -> Side {
        match self {
            Self::Own => side,
            Self::Enemy => !side,
            Self::Fixed(fixed) => fixed,
        }
    }

    pub fn opponent(self) -> Self {
        match self {
            Self::Own => Self::Enemy,
            Self::Enemy => Self::Own,
            Self::Fixed(side) => Self::Fixed(!side),
        }
    }
}

/// An `end` or a `claim`. It holds for a side when all of its terms do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub name: String,
    /// True for an `end`, which leaves no moves.
    pub is_final: bool,
    /// True for an `end`, and for a `claim` that no player needs to make.
    pub is_automatic: bool,
    pub terms: Vec<Term>,
    pub award: Award,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub fact: Fact,
    pub negated: bool,
    /// What a verdict says of the term for each side, unless the history gives it more to say.
    pub phrases: [String; 2],
    /// The ways in which it can hold, if there are several. A verdict tells the first that does.
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// An index for `Rules::holds`.
    pub condition: usize,
    pub phrases: [String; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The condition that `Rules::holds` knows by this index.
    Position(usize),
    /// The position stands for at least this many times.
    Repeated(usize),
    /// Each move of this side, over the position's last `times` occurrences, gave check.
    Checking { who: Who, times: usize },
    /// Each such move made a new threat on one piece, in the zone that `Rules::zone` knows as `victims`.
    /// If `actively`, at least one of those threats was a new attack, and not an old one that lost its answer.
    Chasing { who: Who, times: usize, actively: bool, victims: usize },
    /// The condition that `Rules::holds` knows by this index held after each of those turns.
    Throughout { who: Who, times: usize, condition: usize },
    /// This side has just made so many moves with one piece of the zone `pieces`, all but the first to and fro.
    Shuttles { who: Who, moves: usize, pieces: usize },
    /// The clock has reached `plies`, and two more for each of one side's checks beyond `checks`.
    Clock { plies: u32, checks: Option<u32> },
}

/// What an ending gives to the side for which it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Award {
    Winner(Who),
    Draw,
    Arbiter,
    /// So many parts of the point, in lowest terms. They are not all of it, nor half, nor none.
    Share {
        parts: u8,
        whole: u8,
    },
}

/// A form of capture that the chase rule counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    pub name: String,
    /// Indices for `Rules::zone`.
    pub attackers: usize,
    pub victims: usize,
    /// Whether it counts, by whether the victim is protected, and then by whether the attacker is offered to it.
    pub counts: [[bool; 2]; 2],
}

/// The points that decide a draw, in units of one [`SCALE`](crate::internal::SCALE)th.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiebreak {
    pub name: String,
    /// By kind.
    pub values: Vec<i64>,
    /// By side.
    pub bonus: [i64; 2],
}
