//! What can be asked of a game without a position: its names, its board, and what its moves stand for.
//!
//! The answers come from the [`Data`] that the compiler gives. The modules below this one hold tables that are worked
//! out from that data once, to read and write FENs and moves quickly.

mod alphabet;
mod partner_ranks;
mod plain_moves;

use self::alphabet::Alphabet;
pub(crate) use self::alphabet::Progress;
use self::partner_ranks::PartnerMoveRank;
use self::plain_moves::PlainMoves;
use crate::data::{Action, Data, Neutral};
use crate::label::TagId;
use crate::second_action::{Coding, SecondPiece};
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
    /// The description of the game that has this data.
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

    /// All that the description says, as plain data.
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

    /// The kinds that can be in check.
    #[inline]
    pub(crate) fn royal_kinds(&self) -> impl Iterator<Item = Kind> {
        self.kinds().filter(|&kind| self.is_royal(kind))
    }

    /// How a FEN writes the piece.
    pub fn letter(&self, piece: Piece) -> String {
        self.alphabet().letter(piece).to_owned()
    }

    /// What [`Description::letter`] gives, without an allocation.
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

    /// How this game's moves hold their second actions.
    #[doc(hidden)]
    pub fn coding(&self) -> Coding {
        let coding = Coding::new(self.0.actions.len(), self.0.second_pieces.len(), self.grid().area());
        coding.expect("the checker has found room in a move")
    }

    /// What a move's second action puts down, and where. The kind is none for a neutral piece.
    pub fn second_action(&self, mv: Move) -> Option<(Option<Kind>, Square)> {
        self.second_piece(mv).map(|(second_piece, square)| (second_piece.kind, square))
    }

    /// What a move's second action puts down, with its source, and where. It is `None` if the move has no second
    /// action.
    #[doc(hidden)]
    pub fn second_piece(&self, mv: Move) -> Option<(SecondPiece, Square)> {
        let (second_piece, square) = self.coding().second_action(mv)?;
        Some((*self.0.second_pieces.get(second_piece)?, square))
    }

    /// The name of the piece that belongs to neither side, if the game has one. Of several kinds it is the first.
    pub fn neutral_name(&self) -> Option<&str> {
        self.0.neutrals.first().map(|neutral| &*neutral.name)
    }

    /// The neutral kind that has this tag. In a game with one such kind, that has no tag.
    #[doc(hidden)]
    pub fn neutral(&self, tag: Option<TagId>) -> Option<&Neutral> {
        self.0.neutrals.iter().find(|neutral| neutral.tag == tag)
    }

    /// What a move's first action does, or `None` if the game has no action with that index.
    #[doc(hidden)]
    pub fn action(&self, mv: Move) -> Option<&Action> {
        self.0.actions.get(self.coding().first(mv).action())
    }

    /// The square with this name, or `None` if that is a hole or off the board.
    pub(crate) fn square_named(&self, name: &str) -> Option<Square> {
        self.grid().parse(name).filter(|&square| self.squares().contains(square))
    }

    /// The kind that a letter of either case stands for.
    #[doc(hidden)]
    pub fn kind_of_letter(&self, letter: &str) -> Option<Kind> {
        let is_letter = |known: &String| known.eq_ignore_ascii_case(letter);
        self.kinds().find(|kind| self.0.kinds[kind.index()].letters.iter().any(is_letter))
    }

    /// The neutral piece that a letter of either case stands for.
    pub(crate) fn neutral_of_letter(&self, letter: &str) -> Option<&Neutral> {
        self.0.neutrals.iter().find(|neutral| neutral.letter.eq_ignore_ascii_case(letter))
    }

    /// The royal kinds' names, as a message says them.
    #[doc(hidden)]
    pub fn royal_name(&self) -> String {
        let names: Vec<&str> = self.royal_kinds().map(|kind| self.kind_name(kind)).collect();
        if names.is_empty() { "royal piece".to_owned() } else { names.join(" or ") }
    }
}
