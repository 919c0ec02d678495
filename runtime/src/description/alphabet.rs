//! A game's letters, laid out so that a FEN is read and written without a search or an allocation for each piece.

use std::fmt;
use std::ops::AddAssign;

use crate::data::Data;
use crate::{Kind, Piece, Side};

/// How a FEN writes each piece of one game, and which bytes of a rank can be read without looking further.
#[derive(Clone, PartialEq, Eq)]
pub struct Alphabet {
    /// By byte. On a board with holes no letter is a token, since each must be checked against its square.
    tokens: Box<[Token; 256]>,
    /// By kind and side: how the piece is written.
    letters: Vec<[String; 2]>,
}

/// How far some reading has come in a rank.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The squares that have been filled or skipped.
    pub squares: usize,
    /// The bytes of text that have been read.
    pub bytes: usize,
}

impl AddAssign for Progress {
    #[inline]
    fn add_assign(&mut self, more: Self) {
        self.squares += more.squares;
        self.bytes += more.bytes;
    }
}

/// What one byte of a rank stands for, if it is a token by itself: a piece or a gap.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
struct Token {
    piece: Option<Piece>,
    /// How many squares it fills, or 0 if the byte is no such token.
    squares: u8,
    is_gap: bool,
}

impl Token {
    const NONE: Self = Self { piece: None, squares: 0, is_gap: false };
}

/// The tables are left out, since they say nothing that the game's kinds do not.
impl fmt::Debug for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Alphabet").finish_non_exhaustive()
    }
}

impl Alphabet {
    pub fn new(game: &Data) -> Self {
        let mut tokens = Box::new([Token::NONE; 256]);
        // Of two kinds with one letter the first is meant, and a neutral piece before either.
        for (index, info) in game.kinds.iter().enumerate().rev() {
            let is_taken = |letter: &str| game.neutrals.iter().any(|other| other.letter.eq_ignore_ascii_case(letter));
            for letter in info.letters.iter().filter(|letter| !is_taken(letter)) {
                let &[letter @ b'A'..=b'Z'] = letter.as_bytes() else { continue };
                for (side, letter) in [(Side::First, letter), (Side::Second, letter.to_ascii_lowercase())] {
                    let piece = Some(Piece::new(side, Kind::new(index as u8)));
                    tokens[usize::from(letter)] = Token { piece, squares: 1, is_gap: false };
                }
            }
        }
        let has_holes = game.grid.squares().any(|square| game.grid.encloses(square) && !game.squares.contains(square));
        if has_holes {
            tokens.fill(Token::NONE);
        }
        for squares in 1..=9 {
            tokens[usize::from(b'0' + squares)] = Token { piece: None, squares, is_gap: true };
        }
        let written = game.kinds.iter().map(|info| info.letters.first().cloned().unwrap_or_default());
        let letters = written.map(|letter| [letter.clone(), letter.to_ascii_lowercase()]).collect();
        Self { tokens, letters }
    }

    /// Reads the start of a text into the cells, which must be empty, for as long as each token is one letter or one
    /// digit, as nearly all are. A gap at the end may take more squares than there are cells.
    #[inline]
    pub fn read_plain(&self, text: &[u8], cells: &mut [Option<Piece>]) -> Progress {
        let mut filled = 0;
        let mut read = 0;
        let mut is_after_gap = false;
        while let (Some(&byte), Some(cell)) = (text.get(read), cells.get_mut(filled)) {
            let token = self.tokens[usize::from(byte)];
            // Two digits in a row are one number.
            if token.squares == 0 || (token.is_gap & is_after_gap) {
                break;
            }
            *cell = token.piece;
            filled += usize::from(token.squares);
            read += 1;
            is_after_gap = token.is_gap;
        }
        if read == 0 || text.get(read).is_none_or(|&byte| byte == b'/') {
            return Progress { squares: filled, bytes: read };
        }
        // What follows may belong to the last token, as in `10` or `Q~`, so that one is left unread too.
        filled -= usize::from(self.tokens[usize::from(text[read - 1])].squares);
        cells[filled] = None;
        Progress { squares: filled, bytes: read - 1 }
    }

    /// How a FEN writes the piece.
    #[inline]
    pub fn letter(&self, piece: Piece) -> &str {
        &self.letters[piece.kind.index()][piece.side.index()]
    }
}
