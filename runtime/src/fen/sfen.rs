//! SFEN, as lishogi writes it: the board, the side to move, the hands, and the number of the next ply.

use super::{FenError, FenField, MAX_BYTES};
use crate::diagram::Diagram;
use crate::label::Label;
use crate::{Description, Side, Square, SquareSet};
use qigen_text::{excerpt, narrowed};

/// Which of the two a text is. It matters, since `b` is the first side in an SFEN and the second in a FEN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Fen,
    Sfen,
    /// It ends in `b -` or `w -`, as either may.
    Either,
}

impl Form {
    /// An SFEN has no hand in brackets, and after the side to move it has one field that is no number, and a number.
    pub fn of(game: &Description, text: &str) -> Self {
        let is_number = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
        let has_rights = game.has_label(Label::RIGHTS);
        match fields(text).collect::<Vec<_>>()[..] {
            ["sfen", ..] => Self::Sfen,
            [board, ..] if board.contains('[') => Self::Fen,
            [_, _, "-"] => Self::Either,
            [_, _, third] | [_, _, third, _] if is_number(third) => Self::Fen,
            [_, _, _] if has_rights => Self::Either,
            [_, _, _] => Self::Sfen,
            [_, _, _, fourth] if is_number(fourth) => Self::Sfen,
            _ => Self::Fen,
        }
    }
}

/// A link has `_` for each space.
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
        let board = fields.next().ok_or_else(|| FenError::new(FenField::Board, "it is missing"))?;
        diagram.read_board(game, board).map_err(|cause| FenError::new(FenField::Board, cause))?;
        diagram.turn = match fields.next() {
            None | Some("b") => Side::First,
            Some("w") => Side::Second,
            Some(other) => return Err(FenError::new(FenField::Turn, format!("`{other}` is neither `b` nor `w`"))),
        };
        if let Some(text) = fields.next().filter(|&text| text != "-") {
            let read = if game.0.stores.hands {
                diagram.read_counted_hands(game, text)
            } else {
                diagram.read_mark(game, text)
            };
            read.map_err(|cause| FenError::new(FenField::Hands, cause))?;
        }
        diagram.move_number = super::counter(fields.next(), FenField::MoveNumber)?.div_ceil(2).max(1);
        match fields.next() {
            Some(extra) => Err(FenError::new(FenField::MoveNumber, format!("`{extra}` follows it"))),
            None => Ok(diagram),
        }
    }

    /// Reads `2Pb`: each letter, after its count unless that is 1.
    fn read_counted_hands(&mut self, game: &Description, text: &str) -> Result<(), String> {
        text.split_inclusive(|c: char| !c.is_ascii_digit()).try_for_each(|part| {
            let (count, letter) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
            let count =
                if count.is_empty() { Some(1) } else { count.parse::<u8>().ok().filter(|_| !letter.is_empty()) };
            let count =
                count.ok_or_else(|| format!("`{}` is no count of up to 255 with a piece's letter", excerpt(part)))?;
            self.read_hands(game, &letter.repeat(count.into()))
        })
    }

    /// A game without hands has a square in their place, which bears its mark for one ply.
    fn read_mark(&mut self, game: &Description, text: &str) -> Result<(), String> {
        if !game.has_label(Label::EN_PASSANT) {
            return Err(format!("{} has no use for `{}`; write `-`", game.name(), excerpt(text)));
        }
        let square = usi_square(game, text).ok_or_else(|| format!("`{}` is no square, such as `7g`", excerpt(text)))?;
        *self.extras.labelled_mut(Label::EN_PASSANT) = SquareSet::single(square);
        Ok(())
    }
}

/// Files are numbered from the right, and ranks are lettered from the top.
fn usi_square(game: &Description, text: &str) -> Option<Square> {
    let (grid, (number, letter)) = (game.grid(), text.split_at_checked(text.len().checked_sub(1)?)?);
    let file = grid.files().checked_sub(number.parse().ok()?)?;
    let rank = (grid.ranks() - 1).checked_sub(letter.as_bytes()[0].checked_sub(b'a')?.into())?;
    grid.square(file, rank).filter(|&square| game.squares().contains(square))
}
