//! The option `startFen`, read in any of the forms that Fairy-Stockfish reads.
//!
//! Only the board is needed. The fields after it are these, and any of them may be missing:
//!
//! ```text
//! BOARD[HANDS]  w     KQkq    e3          3+3          0 1      +0+0
//!               turn  rights  en passant  checks left  numbers  checks given
//! ```

use qigen_runtime::Side;
use qigen_text::excerpt;

use crate::config::Config;
use crate::region::Region;
use crate::sides::{BySide, side_of_letter};
use crate::squares::Square;
use crate::types::PieceType;

/// Lichess writes the checks that each side has given, as in `+1+0`, and so many win.
pub const LICHESS_CHECKS: u16 = 3;

/// Fairy-Stockfish reads one digit for each side's checks.
const MAX_LEGIBLE_CHECKS: u16 = 9;

pub(crate) struct Start {
    /// The pieces on the board and then those in hand, in the FEN's order.
    pub pieces: Vec<StartPiece>,
    pub walls: Region,
    pub turn: Side,
    /// The letters of the third field.
    pub rights: String,
    /// The squares of the fourth field.
    pub en_passant: String,
    pub checks: Option<Checks>,
    /// The numbers that end the FEN: perhaps the limit of a count, and then the clock and the move number.
    pub numbers: Vec<u32>,
}

/// A piece as a FEN writes it, but for its side: `P`, or turned over as in shogi, `+P`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Face {
    /// The type that the letter stands for.
    pub base: PieceType,
    pub is_turned: bool,
}

/// A piece of the start position.
pub(crate) struct StartPiece {
    pub side: Side,
    pub face: Face,
    /// Whether the piece has a `~`.
    pub was_pawn: bool,
    /// `None` if the piece is in hand.
    pub square: Option<Square>,
}

/// A FEN's count of checks.
#[derive(Clone, Copy)]
pub(crate) struct Checks {
    /// The checks that each side has still to give.
    pub left: BySide<u16>,
    /// Whether the count is written as Lichess does, after the last field.
    pub is_trailing: bool,
    /// Whether Fairy-Stockfish would find the count where it stands, and read all of it.
    pub is_legible: bool,
}

impl Start {
    /// Reads a variant's `startFen`, or says what is wrong with it.
    pub fn parse(config: &Config) -> Result<Self, String> {
        let mut fields = config.start_fen().split_whitespace().peekable();
        let mut start = Self {
            pieces: Vec::new(),
            walls: Region::EMPTY,
            turn: Side::First,
            rights: String::new(),
            en_passant: String::new(),
            checks: None,
            numbers: Vec::new(),
        };
        start.read_pieces(config, fields.next().unwrap_or_default())?;
        start.turn = match fields.next() {
            None | Some("w") => Side::First,
            Some("b") => Side::Second,
            Some(other) => return Err(format!("the side to move is `w` or `b`, not `{}`", excerpt(other))),
        };
        let rights = fields.next_if(|field| field.chars().all(|c| c.is_ascii_alphabetic() || c == '-'));
        start.rights = rights.unwrap_or_default().replace('-', "");
        let en_passant = fields.next_if(|field| *field == "-" || is_squares(field));
        start.en_passant = en_passant.unwrap_or_default().replace('-', "");

        for field in fields {
            let fault = || format!("`{}` is no number, and no count of checks", excerpt(field));
            // Fairy-Stockfish looks for a count of checks only after the fields that it expects. Those are the clock
            // and the move number for Lichess's form, and otherwise the third and the fourth, or neither of them.
            if let Some(given) = field.strip_prefix('+') {
                let given = parse_counts(given).ok_or_else(fault)?;
                let left = BySide::new(|side| LICHESS_CHECKS.saturating_sub(given[side]));
                let is_legible = start.numbers.len() >= 2 && are_digits(given);
                start.checks = Some(Checks { left, is_trailing: true, is_legible });
            } else if field.contains('+') {
                let left = parse_counts(field).ok_or_else(fault)?;
                let is_legible = rights.is_some() == en_passant.is_some() && are_digits(left);
                start.checks = Some(Checks { left, is_trailing: false, is_legible });
            } else {
                start.numbers.push(field.parse().map_err(|_| fault())?);
            }
        }
        Ok(start)
    }

    pub fn at(&self, square: Square) -> Option<&StartPiece> {
        self.pieces.iter().find(|piece| piece.square == Some(square))
    }

    /// Returns the piece on a square, if it is of this side.
    pub fn own_at(&self, square: Square, side: Side) -> Option<&StartPiece> {
        self.at(square).filter(|piece| piece.side == side)
    }

    pub fn in_hand(&self) -> impl Iterator<Item = &StartPiece> {
        self.pieces.iter().filter(|piece| piece.square.is_none())
    }

    /// Reads the board, and the hands, which follow it in brackets or as one more rank.
    fn read_pieces(&mut self, config: &Config, field: &str) -> Result<(), String> {
        let ranks = config.number("maxRank") + 1;
        let (board, bracketed) = field.split_once('[').unwrap_or((field, ""));
        let rows: Vec<&str> = board.split('/').collect();
        let extra_row = rows.get(ranks as usize).copied().unwrap_or_default();
        let extra_row_has_squares = extra_row.contains(|c: char| c.is_ascii_digit());
        if !(ranks..=ranks + 1).contains(&(rows.len() as i32)) || extra_row_has_squares {
            return Err(format!("it has {} ranks, and the board has {ranks}", rows.len()));
        }
        for (rank, row) in (0..ranks).rev().zip(&rows) {
            self.read_rank(config, rank, row)?;
        }
        for letter in extra_row.chars().chain(bracketed.chars()).filter(|c| !matches!(c, '-' | ']')) {
            self.pieces.push(StartPiece::in_hand(config, letter)?);
        }
        Ok(())
    }

    fn read_rank(&mut self, config: &Config, rank: i32, row: &str) -> Result<(), String> {
        let mut file = 0_i32;
        let mut letters = row.chars().peekable();
        while let Some(letter) = letters.next() {
            if let Some(digit) = letter.to_digit(10) {
                let second = letters.next_if(char::is_ascii_digit).and_then(|second| second.to_digit(10));
                file += second.map_or(digit, |second| 10 * digit + second) as i32;
                continue;
            }
            let square = Square { rank, file };
            file += 1;
            if letter == '*' {
                self.walls.insert(square);
                continue;
            }
            let is_turned = letter == '+';
            let letter = if is_turned { letters.next().unwrap_or(letter) } else { letter };
            let mut piece = StartPiece::in_hand(config, letter)?;
            piece.square = Some(square);
            piece.face.is_turned = is_turned;
            let has_tilde = letters.next_if_eq(&'~').is_some();
            piece.was_pawn = has_tilde && !is_turned;
            self.pieces.push(piece);
        }
        let files = config.number("maxFile") + 1;
        if file != files {
            return Err(format!("rank {} has {file} squares, and the board has {files} files", rank + 1));
        }
        Ok(())
    }
}

impl Face {
    pub fn plain(base: PieceType) -> Self {
        Self { base, is_turned: false }
    }

    /// Returns the other face of the same piece.
    pub fn reverse(self) -> Self {
        Self { base: self.base, is_turned: !self.is_turned }
    }

    /// Returns the type whose moves this face has, or `None` if it is the back of a piece that does not turn.
    pub fn piece_type(self, config: &Config) -> Option<PieceType> {
        if self.is_turned { config.promoted_type(self.base) } else { Some(self.base) }
    }
}

impl StartPiece {
    /// Returns the piece of a letter, in hand.
    fn in_hand(config: &Config, letter: char) -> Result<Self, String> {
        let base = config.type_in_fen(letter).ok_or_else(|| format!("no piece has the letter `{letter}`"))?;
        Ok(Self { side: side_of_letter(letter), face: Face::plain(base), was_pawn: false, square: None })
    }

    /// Returns the type whose moves the piece has.
    pub fn piece_type(&self, config: &Config) -> PieceType {
        self.face.piece_type(config).unwrap_or(self.face.base)
    }
}

fn is_squares(field: &str) -> bool {
    field.starts_with(|c: char| c.is_ascii_lowercase()) && field.chars().all(|c| c.is_ascii_alphanumeric())
}

/// Reads `3+2`.
fn parse_counts(text: &str) -> Option<BySide<u16>> {
    let (first, second) = text.split_once('+')?;
    Some(BySide([first.parse().ok()?, second.parse().ok()?]))
}

fn are_digits(counts: BySide<u16>) -> bool {
    counts[Side::First].max(counts[Side::Second]) <= MAX_LEGIBLE_CHECKS
}
