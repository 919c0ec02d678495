//! FEN: reading it into a [`Diagram`], and writing one.

mod board;
mod error;
mod fields;
mod lists;
mod marks;
mod rights;
mod sfen;

use std::fmt::Write;

pub use self::error::{FenError, FenField};
use self::fields::{Fields, Words, plain};
pub use self::marks::read_squares;
pub(crate) use self::rights::Rights;
use self::sfen::Form;
use crate::diagram::Diagram;
use crate::label::Mark;
use crate::{Description, Side};

/// More than the largest board takes, with 255 of every piece in each hand.
pub const MAX_BYTES: usize = 1 << 17;
/// More than most FENs take.
const USUAL_BYTES: usize = 128;

impl Diagram {
    /// Reads a FEN. Fields after the board may be left off its end, and `-` fields and counters from its middle.
    pub fn parse(game: &Description, fen: &str) -> Result<Self, FenError> {
        if fen.len() > MAX_BYTES {
            return Err(FenError::new(FenField::Board, format!("a FEN has at most {MAX_BYTES} bytes")));
        }
        let fen = plain(fen);
        if game.0.stores.has_sfen && Form::of(game, &fen) == Form::Sfen {
            return Self::parse_sfen(game, &fen);
        }
        let mut words = Words(fen.trim_ascii().trim_matches('"'));
        let mut diagram = Self::empty(game);
        let board = words.next().ok_or_else(|| FenError::new(FenField::Board, "it is missing"))?;
        let mut fields = Fields::new(words.clone());
        diagram.read_board(game, board).map_err(|cause| FenError::new(FenField::Board, cause))?;
        (diagram.turn, diagram.made) =
            turn(game, fields.next().unwrap_or("w")).map_err(|cause| FenError::new(FenField::Turn, cause))?;
        for (field, mark) in [(FenField::Rights, Mark::UntilMoved), (FenField::EnPassant, Mark::OnePly)] {
            if let Some(text) = fields.next_marks() {
                diagram.read_marks(game, mark, text).map_err(|cause| FenError::new(field, cause))?;
            }
        }
        diagram.read_counters(game, &mut fields)?;
        match diagram.has_shared_clock(game) {
            true => diagram.extras.shared[1] = shared(fields.next())?,
            false => diagram.clock = counter(fields.next(), FenField::Clock)?,
        }
        diagram.move_number = counter(fields.next(), FenField::MoveNumber)?.max(1);
        // Lichess writes, after the last field, how far a counter has run down: `+1+0`.
        if let (Some(values), Some(&first)) = (diagram.extras.counters.first_mut(), game.0.stores.counters.first())
            && let Some(text) = fields.next_if(|text| text.starts_with('+'))
        {
            let [Some(first_left), Some(second_left)] = pair(&text[1..])?.map(|used| first.checked_sub(used)) else {
                let cause = format!("`{text}` takes more from a counter than the {first} that it begins with");
                return Err(FenError::new(FenField::Counter, cause));
            };
            *values = [first_left, second_left];
        }
        if fields.may_have_lists() {
            for (name, squares) in words.filter_map(|word| word.split_once(lists::SEPARATOR)) {
                diagram.read_list(game, name, squares).map_err(|cause| FenError::new(FenField::Marks, cause))?;
            }
        }
        match fields.next() {
            Some(extra) => Err(FenError::new(FenField::MoveNumber, format!("`{extra}` follows it"))),
            None => Ok(diagram),
        }
    }

    /// The third field and the fourth of a text that [`Diagram::parse`] has read, where they name marks.
    pub(crate) fn mark_fields(game: &Description, fen: &str) -> [Option<String>; 2] {
        let fen = plain(fen);
        if game.0.stores.has_sfen && Form::of(game, &fen) == Form::Sfen {
            return [None, None];
        }
        let mut words = Words(fen.trim_ascii().trim_matches('"'));
        words.next();
        let mut fields = Fields::new(words);
        fields.next();
        [(); 2].map(|()| fields.next_marks().map(str::to_owned))
    }

    /// Reads each side's counters, and the shared one of the fourth field, which may stand before them or after them.
    fn read_counters(&mut self, game: &Description, fields: &mut Fields<'_>) -> Result<(), FenError> {
        let is_pair = |text: &str| text.split_once('+').is_some_and(|(first, _)| !first.is_empty());
        let has_shared = game.0.stores.shared > 0;
        let shared_leads = has_shared && fields.clone().take(2).map(is_pair).eq([false, true]);
        if shared_leads {
            self.extras.shared[0] = shared(fields.next())?;
        }
        for values in &mut self.extras.counters {
            *values = fields.next_if(|text| text.contains('+')).map_or(Ok(*values), pair)?;
        }
        // It is told from the clock by the two numbers that follow it.
        if has_shared && !shared_leads && fields.clone().filter(|text| !text.starts_with('+')).count() >= 3 {
            self.extras.shared[0] = shared(fields.next())?;
        }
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
        let [fourth, fifth] = self.extras.shared;
        let fourth = if fourth > 0 { fourth.to_string() } else { self.one_ply_text(game) };
        let rights = self.rights_text(game);
        for field in [&rights, &fourth] {
            text.push(' ');
            text += if field.is_empty() { "-" } else { field };
        }
        for [first, second] in &self.extras.counters {
            write!(text, " {first}+{second}").ok();
        }
        let fifth = if self.has_shared_clock(game) { fifth.into() } else { self.clock };
        write!(text, " {fifth} {}", self.move_number).ok();
        text + &self.lists_text(game, &rights)
    }

    /// Whether a counter stands in the place of the clock.
    fn has_shared_clock(&self, game: &Description) -> bool {
        game.0.stores.shared > 1 && self.extras.shared[0] > 0
    }
}

/// Reads the side to move, and after a `+` the moves that it has made in this turn.
fn turn(game: &Description, text: &str) -> Result<(Side, u8), String> {
    let parts = if game.0.stores.long_turns { text.split_once('+') } else { None };
    let (letter, made) = parts.unwrap_or((text, "0"));
    let side = match letter {
        "w" | "r" | "W" | "R" => Side::First,
        "b" | "B" => Side::Second,
        _ => return Err(format!("`{text}` is neither `w` nor `b`")),
    };
    let count = made.parse().ok().filter(|&count| count < u8::MAX);
    Ok((side, count.ok_or_else(|| format!("`{made}` is no number of moves from 0 to {}", u8::MAX - 1))?))
}

fn pair(text: &str) -> Result<[u16; 2], FenError> {
    let numbers = text.split_once('+').and_then(|(first, second)| Some([first.parse().ok()?, second.parse().ok()?]));
    let cause = || format!("`{text}` is not two whole numbers from 0 to {} joined by `+`", u16::MAX);
    numbers.ok_or_else(|| FenError::new(FenField::Counter, cause()))
}

fn shared(text: Option<&str>) -> Result<u16, FenError> {
    let text = text.unwrap_or("0");
    text.parse()
        .map_err(|_| FenError::new(FenField::Counter, format!("`{text}` is no whole number from 0 to {}", u16::MAX)))
}

fn counter(text: Option<&str>, field: FenField) -> Result<u32, FenError> {
    let Some(text) = text else { return Ok(0) };
    text.parse().map_err(|_| FenError::new(field, format!("`{text}` is no whole number from 0 to {}", u32::MAX)))
}
