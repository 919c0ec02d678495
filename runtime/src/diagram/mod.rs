//! A position as plain data, which no back end owns.
//!
//! A FEN, a builder or a setup fills in a [`Diagram`], and a back end arranges its own state from that. In the other
//! direction, any position gives its diagram, from which its FEN is written.

mod extras;

pub use self::extras::Extras;
use crate::bits::WORD_BITS;
use crate::hash::{hand_key, made_key, piece_key, turn_key};
use crate::label::Mark;
use crate::status::Status;
use crate::{Bits, Description, Kind, Piece, Side, Square};

/// All that a FEN says of a position. It fits the board, but no rule has judged it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// By square: the piece of either side that stands there.
    pub cells: Vec<Option<Piece>>,
    /// The hands, marks, neutral pieces and counters.
    pub extras: Extras,
    /// The side to move.
    pub turn: Side,
    /// The moves that the turn under way has had.
    pub made: u8,
    /// The halfmove clock: the plies counted towards the move limit.
    pub clock: u32,
    /// The number of the move being played, from 1.
    pub move_number: u32,
}

impl Diagram {
    /// A board with no piece, and the first player to move.
    pub fn empty(game: &Description) -> Self {
        // To copy these is quicker than to write each.
        static NO_PIECES: [Option<Piece>; Square::COUNT] = [None; Square::COUNT];
        let cells = NO_PIECES[..game.grid().area()].to_vec();
        Self { cells, extras: Extras::empty(game), turn: Side::First, made: 0, clock: 0, move_number: 1 }
    }

    /// Whether each part has the size that the game gives it, and each piece is of one of the game's kinds and stands
    /// on a square that is neither a hole nor a neutral piece's.
    pub(crate) fn has_shape_of(&self, game: &Description) -> bool {
        let empty = Self::empty(game);
        let has_sizes = self.cells.len() == empty.cells.len()
            && self.extras.hands.len() == empty.extras.hands.len()
            && self.extras.tags.len() == empty.extras.tags.len()
            && self.extras.counters.len() == empty.extras.counters.len();
        let free = game.squares() & !self.extras.marks[Mark::Neutral as usize];
        let fits = |(square, piece): (Square, Piece)| free.contains(square) && piece.kind.index() < game.0.kinds.len();
        has_sizes && self.pieces().all(fits)
    }

    /// Takes any piece off a square, with its marks.
    pub fn clear(&mut self, square: Square) {
        self.cells[square.index()] = None;
        self.extras.vacate(square);
    }

    /// Each piece on the board, with its square.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        // No square comes twice, however many cells there are.
        (0..=u8::MAX).zip(&self.cells).filter_map(|(index, &cell)| Some((Square::new(index), cell?)))
    }

    /// The squares of the sides' pieces, found without a branch for each square.
    #[inline]
    pub(crate) fn occupied<const N: usize>(&self) -> Bits<N> {
        let mut words = [0; N];
        for (word, cells) in words.iter_mut().zip(self.cells.chunks(WORD_BITS)) {
            *word = cells.iter().enumerate().fold(0, |word, (bit, cell)| word | u64::from(cell.is_some()) << bit);
        }
        Bits::from_words(words)
    }

    /// Each piece that is in a hand, with its number, the first side's first.
    pub fn in_hand(&self) -> impl Iterator<Item = (Piece, u8)> {
        let of = |side: Side| {
            let by_kind = (0..).zip(&self.extras.hands);
            by_kind.map(move |(kind, counts)| (Piece::new(side, Kind::new(kind)), counts[side.index()]))
        };
        Side::BOTH.into_iter().flat_map(of).filter(|&(_, count)| count > 0)
    }

    /// The status of a position that has no past. Its key lacks the marks and counters, which a state adds when asked.
    pub fn status(&self) -> Status {
        let mut status = self.status_of_empty_board();
        status.key = self.pieces().fold(status.key, |key, (square, piece)| key ^ piece_key(piece, square));
        status
    }

    /// The [`status`](Self::status), with a key that lacks the pieces on the board too.
    pub(crate) fn status_of_empty_board(&self) -> Status {
        let keys = self.in_hand().map(|(piece, count)| hand_key(piece, count));
        let key = keys.fold(turn_key(self.turn) ^ made_key(self.made), |all, key| all ^ key);
        Status {
            key,
            memory: 0,
            clock: self.clock,
            move_number: self.move_number,
            turn: self.turn,
            mover: if self.made == 0 { !self.turn } else { self.turn },
            made: self.made,
            is_nested: false,
        }
    }
}
