//! FEN: reading it into a [`Diagram`], and writing one.

use std::error::Error;
use std::fmt;

use crate::hash::{piece_key, turn_key};
use crate::rules::Status;
use crate::{Description, Piece, Side, Square};

/// What a FEN says. It fits the board, but no rule has judged it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// By square.
    pub cells: Vec<Option<Piece>>,
    pub turn: Side,
    pub clock: u32,
    pub move_number: u32,
}

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenError {
    field: FenField,
    cause: String,
}

/// The part of a FEN that an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenField {
    /// The first field.
    Board,
    /// The second field.
    Turn,
    /// The third field, for castling and the like.
    Rights,
    /// The fourth field.
    EnPassant,
    /// The plies counted towards the move limit.
    Clock,
    /// The last field.
    MoveNumber,
    /// No one field: the game's rules refuse the position.
    Position,
}

impl FenError {
    pub(crate) fn new(field: FenField, cause: impl Into<String>) -> Self {
        Self { field, cause: cause.into() }
    }

    /// The part that is wrong.
    pub fn field(&self) -> FenField {
        self.field
    }

    /// What is wrong with it.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = match self.field {
            FenField::Board => "board",
            FenField::Turn => "side to move",
            FenField::Rights => "castling field",
            FenField::EnPassant => "en passant field",
            FenField::Clock => "halfmove clock",
            FenField::MoveNumber => "move number",
            FenField::Position => "position",
        };
        write!(f, "bad {field} in the FEN: {}", self.cause)
    }
}

impl Error for FenError {}

impl Diagram {
    /// A board with no piece, and the first player to move.
    pub fn empty(game: &Description) -> Self {
        Self { cells: vec![None; game.grid().area()], turn: Side::First, clock: 0, move_number: 1 }
    }

    /// Reads a FEN. Fields after the board may be left off its end, and both `-` fields from its middle.
    pub fn parse(game: &Description, fen: &str) -> Result<Self, FenError> {
        let mut fields = fen.split_whitespace().peekable();
        let mut diagram = Self::empty(game);
        let board = fields.next().ok_or_else(|| FenError::new(FenField::Board, "it is missing"))?;
        diagram.place(game, board).map_err(|cause| FenError::new(FenField::Board, cause))?;
        diagram.turn = match fields.next() {
            None | Some("w" | "r") => Side::First,
            Some("b") => Side::Second,
            Some(other) => return Err(FenError::new(FenField::Turn, format!("`{other}` is neither `w` nor `b`"))),
        };
        for field in [FenField::Rights, FenField::EnPassant] {
            let text = fields.next_if(|text| !text.starts_with(|c: char| c.is_ascii_digit()));
            if let Some(text) = text.filter(|&text| text != "-") {
                return Err(FenError::new(field, format!("{} has no use for `{text}`; write `-`", game.name())));
            }
        }
        diagram.clock = counter(fields.next(), FenField::Clock)?;
        diagram.move_number = counter(fields.next(), FenField::MoveNumber)?.max(1);
        match fields.next() {
            Some(extra) => Err(FenError::new(FenField::MoveNumber, format!("`{extra}` follows it"))),
            None => Ok(diagram),
        }
    }

    /// Writes the FEN, with all six fields.
    pub fn fen(&self, game: &Description) -> String {
        let ranks: Vec<String> = (0..game.grid().ranks()).rev().map(|rank| self.rank_text(game, rank)).collect();
        let turn = if self.turn == Side::First { 'w' } else { 'b' };
        format!("{} {turn} - - {} {}", ranks.join("/"), self.clock, self.move_number)
    }

    /// Each piece with its square.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.cells.iter().enumerate().filter_map(|(index, &cell)| Some((Square::new(index as u8), cell?)))
    }

    /// The status of a position that has no past.
    pub fn status(&self) -> Status {
        let key = self.pieces().fold(turn_key(self.turn), |key, (square, piece)| key ^ piece_key(piece, square));
        Status { key, memory: 0, clock: self.clock, move_number: self.move_number, turn: self.turn }
    }

    fn place(&mut self, game: &Description, field: &str) -> Result<(), String> {
        let (board, hand) = field.split_at(field.find('[').unwrap_or(field.len()));
        if !matches!(hand, "" | "[]" | "[-]") {
            return Err(format!("{} has no pieces in hand, so `{hand}` cannot follow it", game.name()));
        }
        let (found, ranks) = (board.split('/').count(), game.grid().ranks());
        if found != ranks {
            return Err(format!("{} has {ranks} ranks, not {found}", game.name()));
        }
        board.rsplit('/').enumerate().try_for_each(|(rank, text)| self.place_rank(game, rank, text))
    }

    fn place_rank(&mut self, game: &Description, rank: usize, text: &str) -> Result<(), String> {
        let grid = game.grid();
        let (mut file, mut rest) = (0_usize, text);
        while let Some(first) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let token;
            (token, rest) = rest.split_at(digits.max(first.len_utf8()));
            if digits > 0 {
                let gap = token.parse::<u8>().ok().filter(|_| first != '0');
                file += usize::from(gap.ok_or_else(|| format!("`{token}` in rank {} is no gap", rank + 1))?);
                continue;
            }
            if let Some(square) = grid.square(file, rank) {
                self.cells[square.index()] = cell(game, token, square)?;
            }
            file += 1;
        }
        if file != grid.files() {
            return Err(format!("rank {} (`{text}`) has {file} files, not {}", rank + 1, grid.files()));
        }
        Ok(())
    }

    fn rank_text(&self, game: &Description, rank: usize) -> String {
        let (mut text, mut gap) = (String::new(), 0);
        let files = game.grid().files();
        for square in game.grid().squares().skip(rank * files).take(files) {
            let token = match self.cells[square.index()] {
                Some(piece) => game.letter(piece),
                None if !game.squares().contains(square) => "*".to_owned(),
                None => {
                    gap += 1;
                    continue;
                }
            };
            if gap > 0 {
                text += &std::mem::take(&mut gap).to_string();
            }
            text += &token;
        }
        if gap > 0 {
            text += &gap.to_string();
        }
        text
    }
}

/// What a token that is no gap puts on its square.
fn cell(game: &Description, token: &str, square: Square) -> Result<Option<Piece>, String> {
    let name = || game.grid().name(square);
    match (token == "*", game.squares().contains(square)) {
        (true, false) => Ok(None),
        (true, true) => Err(format!("`*` marks a hole, and {} is none", name())),
        (false, false) => Err(format!("`{token}` stands on {}, which is a hole", name())),
        (false, true) => {
            let kind = game.kind_of_letter(token).ok_or_else(|| {
                let letters: Vec<String> = game.kinds().map(|k| game.letter(Piece::new(Side::First, k))).collect();
                format!("`{token}` on {} is no piece of {}, which has {}", name(), game.name(), letters.join(" "))
            })?;
            let side = if token.bytes().any(|byte| byte.is_ascii_lowercase()) { Side::Second } else { Side::First };
            Ok(Some(Piece::new(side, kind)))
        }
    }
}

fn counter(text: Option<&str>, field: FenField) -> Result<u32, FenError> {
    let Some(text) = text else { return Ok(0) };
    text.parse().map_err(|_| FenError::new(field, format!("`{text}` is no whole number from 0 to {}", u32::MAX)))
}
