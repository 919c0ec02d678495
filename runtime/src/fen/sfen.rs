//! SFEN, as lishogi writes it: the board, the side to move, the hands, and the number of the next ply.
//!
//! An example is `4k4/9/9/9/9/9/9/9/4K4 b 2Pb 41`. The board is as in a FEN, but `b` is the *first* side.

use super::counters::read_number;
use super::{FenError, FenField, MAX_BYTES, unused_field};
use crate::diagram::Diagram;
use crate::label::Label;
use crate::{Description, Side, Square, SquareSet};
use qigen_text::{excerpt, narrowed};

/// Whether a text is a FEN or an SFEN. It matters, since `b` is the first side in an SFEN and the second in a FEN.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Fen,
    Sfen,
    /// The text ends in a third field that both may have, such as `-`. It is read as a FEN.
    Either,
}

impl Form {
    /// An SFEN has no hand in brackets, and after the side to move it has one field that is no number, and a number.
    fn of(game: &Description, text: &str) -> Self {
        let is_number = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
        let has_rights = game.has_label(Label::RIGHTS);
        match fields(text).collect::<Vec<_>>()[..] {
            ["sfen", ..] => Self::Sfen,
            [board, ..] if board.contains('[') => Self::Fen,
            [_, _, "-"] => Self::Either,
            [_, _, third] | [_, _, third, _] if is_number(third) => Self::Fen,
            // The letters of a hand could be those of rights too.
            [_, _, _] if has_rights => Self::Either,
            [_, _, _] => Self::Sfen,
            [_, _, _, fourth] if is_number(fourth) => Self::Sfen,
            _ => Self::Fen,
        }
    }
}

/// Whether a text that was given as a FEN can only be an SFEN, in a game that has those.
pub(super) fn is_sfen(game: &Description, text: &str) -> bool {
    game.0.stores.has_sfen && Form::of(game, text) == Form::Sfen
}

/// The fields of an SFEN. One that was copied from a link has `_` for each space.
fn fields(text: &str) -> impl Iterator<Item = &str> {
    let words = text.trim().trim_matches('"').split(|c: char| c.is_whitespace() || c == '_');
    words.filter(|field| !field.is_empty())
}

impl Diagram {
    /// What to tell the user if a text that is read as a FEN may have been meant as an SFEN.
    pub fn doubt_about(game: &Description, fen: &str) -> Option<String> {
        if !game.0.stores.has_sfen || Form::of(game, &narrowed(fen)) != Form::Either {
            return None;
        }
        let turn = Self::parse(game, fen).ok()?.turn;
        let (mover, other) = (game.side_name(turn), game.side_name(!turn));
        Some(format!(
            "the position is read as a FEN, with {mover} to move. If it is an SFEN, with {other} to move, end it with its move number"
        ))
    }

    /// Reads an SFEN. Fields after the board may be left off its end.
    pub fn parse_sfen(game: &Description, sfen: &str) -> Result<Self, FenError> {
        if sfen.len() > MAX_BYTES {
            return Err(FenError::new(FenField::Board, format!("an SFEN has at most {MAX_BYTES} bytes")));
        }
        let sfen = narrowed(sfen);
        // An engine is given it after the word `sfen`.
        let mut fields = fields(&sfen).skip_while(|&field| field == "sfen");
        let mut diagram = Self::empty(game);
        let board = fields.next().ok_or_else(FenError::missing_board)?;
        diagram.read_board(game, board).map_err(FenField::Board.blame())?;
        diagram.turn = match fields.next() {
            None | Some("b") => Side::First,
            Some("w") => Side::Second,
            Some(other) => return Err(FenError::new(FenField::Turn, format!("`{other}` is neither `b` nor `w`"))),
        };
        if let Some(text) = fields.next().filter(|&text| text != "-") {
            let read = if game.0.stores.hands {
                diagram.read_counted_hands(game, text)
            } else {
                diagram.read_one_ply_mark(game, text)
            };
            read.map_err(FenField::Hands.blame())?;
        }
        let ply = read_number(fields.next(), FenField::MoveNumber)?;
        diagram.move_number = ply.div_ceil(2).max(1);
        match fields.next() {
            Some(extra) => Err(FenError::extra_field(extra)),
            None => Ok(diagram),
        }
    }

    /// Reads `2Pb`: each letter, after its count unless that is 1.
    fn read_counted_hands(&mut self, game: &Description, text: &str) -> Result<(), String> {
        for part in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
            let (digits, letter) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
            let count = if digits.is_empty() { Ok(1) } else { digits.parse::<u8>() };
            match count {
                Ok(count) if !letter.is_empty() => self.read_hands(game, &letter.repeat(count.into()))?,
                Ok(_) | Err(_) => {
                    return Err(format!("`{}` is no count of up to 255 with a piece's letter", excerpt(part)));
                }
            }
        }
        Ok(())
    }

    /// Reads the third field of a game without hands, which is the square of its mark for one ply.
    fn read_one_ply_mark(&mut self, game: &Description, text: &str) -> Result<(), String> {
        if !game.has_label(Label::EN_PASSANT) {
            return Err(unused_field(game, text));
        }
        let square = usi_square(game, text).ok_or_else(|| format!("`{}` is no square, such as `7g`", excerpt(text)))?;
        *self.extras.labelled_mut(Label::EN_PASSANT) = SquareSet::single(square);
        Ok(())
    }
}

/// Reads a square as USI names it, `7g`: files are numbered from the right, and ranks are lettered from the top.
fn usi_square(game: &Description, text: &str) -> Option<Square> {
    let grid = game.grid();
    let (number, letter) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let file = grid.files().checked_sub(number.parse().ok()?)?;
    let from_top = letter.as_bytes()[0].checked_sub(b'a')?;
    let rank = (grid.ranks() - 1).checked_sub(from_top.into())?;
    grid.square(file, rank).filter(|&square| game.squares().contains(square))
}
