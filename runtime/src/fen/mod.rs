//! FEN, which writes a position on one line: reading it into a [`Diagram`], and writing one.
//!
//! The fields are those of chess, with the additions that Fairy-Stockfish makes for other games and a few of our own:
//!
//! | Field | Example | What it holds | In |
//! |---|---|---|---|
//! | First | `4k3/8/8/8/8/8/8/4K2R[Pn]` | The board, and the hands | `board.rs` |
//! | Second | `w`, or `w+1` | The side to move, and the moves that its turn has had | this file |
//! | Third | `KQkq` | The pieces that bear the game's first mark `until moved` | `marks.rs`, `rights.rs` |
//! | Fourth | `e3` | The squares of its first mark `for one ply`, or a shared counter | `marks.rs`, `counters.rs` |
//! | | `3+3` | Each counter that the sides have, if any | `counters.rs` |
//! | Fifth | `0` | The halfmove clock, or a second shared counter | `counters.rs` |
//! | Sixth | `1` | The move number | this file |
//! | | `frozen:e4d5` | Each other mark, if any | `lists.rs` |
//!
//! All the fields are written. The reading is lenient, since other programs leave many out. It checks only that the
//! text fits the game's board and pieces: `position/reading.rs` then judges the diagram by the rules.

mod board;
mod counters;
mod error;
mod fields;
mod lists;
mod marks;
mod rights;
mod sfen;

use std::fmt::Write;

use self::counters::read_number;
pub use self::error::{FenError, FenField};
pub(crate) use self::error::{needs_bearer, needs_first_face, unused_field};
use self::fields::{Fields, Words, plain_text};
pub use self::marks::read_squares;
pub(crate) use self::rights::Rights;
use self::sfen::is_sfen;
use crate::diagram::Diagram;
use crate::{Description, Side};

/// The longest text that is read as a FEN. It is more than the largest board takes, with 255 of every piece in each
/// hand.
pub const MAX_BYTES: usize = 1 << 17;
/// More than most FENs take, so that one allocation is enough to write them.
const USUAL_BYTES: usize = 128;

/// The third and the fourth field of a FEN, as they were written. Each is `None` if it names no mark.
#[derive(Default)]
pub(crate) struct MarkFields {
    pub rights: Option<String>,
    pub en_passant: Option<String>,
}

impl Diagram {
    /// Reads a FEN. Fields after the board may be left off its end, and `-` fields and counters from its middle.
    ///
    /// In a game that has SFEN, a text that can only be an SFEN is read as one.
    pub fn parse(game: &Description, fen: &str) -> Result<Self, FenError> {
        if fen.len() > MAX_BYTES {
            return Err(FenError::new(FenField::Board, format!("a FEN has at most {MAX_BYTES} bytes")));
        }
        let fen = plain_text(fen);
        if is_sfen(game, &fen) {
            return Self::parse_sfen(game, &fen);
        }
        let mut diagram = Self::empty(game);
        let mut words = Words::of(&fen);
        let board = words.next().ok_or_else(FenError::missing_board)?;
        diagram.read_board(game, board).map_err(FenField::Board.blame())?;

        let mut fields = Fields::new(words.clone());
        diagram.read_turn(game, fields.next().unwrap_or("w")).map_err(FenField::Turn.blame())?;
        if let Some(letters) = fields.next_marks() {
            diagram.read_rights_field(game, letters).map_err(FenField::Rights.blame())?;
        }
        if let Some(squares) = fields.next_marks() {
            diagram.read_en_passant_field(game, squares).map_err(FenField::EnPassant.blame())?;
        }
        diagram.read_counters(game, &mut fields)?;
        diagram.read_clock(game, fields.next())?;
        diagram.move_number = read_number(fields.next(), FenField::MoveNumber)?.max(1);
        diagram.read_spent_counter(game, &mut fields)?;
        if fields.may_have_lists() {
            diagram.read_lists(game, words).map_err(FenField::Marks.blame())?;
        }
        match fields.next() {
            Some(extra) => Err(FenError::extra_field(extra)),
            None => Ok(diagram),
        }
    }

    /// Reads the side to move, and after a `+` the moves that it has made in this turn.
    fn read_turn(&mut self, game: &Description, text: &str) -> Result<(), String> {
        let parts = if game.0.stores.long_turns { text.split_once('+') } else { None };
        let (letter, made) = parts.unwrap_or((text, "0"));
        self.turn = match letter {
            // Some programs write `r` for red.
            "w" | "r" | "W" | "R" => Side::First,
            "b" | "B" => Side::Second,
            _ => return Err(format!("`{text}` is neither `w` nor `b`")),
        };
        // A turn ends when it has had as many moves as a byte counts.
        let count = made.parse().ok().filter(|&count| count < u8::MAX);
        self.made = count.ok_or_else(|| format!("`{made}` is no number of moves from 0 to {}", u8::MAX - 1))?;
        Ok(())
    }

    /// Writes the FEN, with all its fields.
    pub fn fen(&self, game: &Description) -> String {
        let mut text = String::with_capacity(USUAL_BYTES);
        self.write_board(game, &mut text);
        text += if self.turn == Side::First { " w" } else { " b" };
        // Writing to a `String` cannot fail.
        if self.made > 0 {
            write!(text, "+{}", self.made).ok();
        }
        let rights = self.rights_text(game);
        let [fourth_counter, fifth_counter] = self.extras.shared;
        let fourth = if fourth_counter > 0 { fourth_counter.to_string() } else { self.en_passant_text(game) };
        for field in [&rights, &fourth] {
            text.push(' ');
            text += if field.is_empty() { "-" } else { field };
        }
        for [first, second] in &self.extras.counters {
            write!(text, " {first}+{second}").ok();
        }
        let fifth = if self.has_counter_for_clock(game) { fifth_counter.into() } else { self.clock };
        write!(text, " {fifth} {}", self.move_number).ok();
        text + &self.lists_text(game, &rights)
    }
}

impl MarkFields {
    /// The fields of a text that [`Diagram::parse`] has accepted. An SFEN has neither.
    pub fn of(game: &Description, fen: &str) -> Self {
        let fen = plain_text(fen);
        if is_sfen(game, &fen) {
            return Self::default();
        }
        let mut words = Words::of(&fen);
        let _board = words.next();
        let mut fields = Fields::new(words);
        let _turn = fields.next();
        let rights = fields.next_marks().map(str::to_owned);
        let en_passant = fields.next_marks().map(str::to_owned);
        Self { rights, en_passant }
    }
}
