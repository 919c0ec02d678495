//! FEN: reading it into a [`Diagram`], and writing one.

mod alphabet;
mod board;
mod extras;
mod fields;
mod lists;
mod marks;
mod rights;
mod sfen;

use std::error::Error;
use std::fmt::{self, Write};

pub(crate) use self::alphabet::Alphabet;
pub use self::extras::Extras;
use self::fields::{Fields, Words, plain};
pub use self::marks::read_squares;
pub(crate) use self::rights::{PartnerMoveRank, Rights};
use self::sfen::Form;
use crate::grid::MAX_AREA;
use crate::hash::{hand_key, made_key, piece_key, turn_key};
use crate::label::Mark;
use crate::rules::Status;
use crate::{Bits, Description, Kind, Piece, Side, Square};

/// More than the largest board takes, with 255 of every piece in each hand.
pub const MAX_BYTES: usize = 1 << 17;
/// More than most FENs take.
const USUAL_BYTES: usize = 128;

/// What a FEN says. It fits the board, but no rule has judged it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// By square.
    pub cells: Vec<Option<Piece>>,
    pub extras: Extras,
    pub turn: Side,
    /// The moves that the turn under way has had.
    pub made: u8,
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
    /// A counter, such as `3+3`.
    Counter,
    /// The plies counted towards the move limit.
    Clock,
    /// The last field.
    MoveNumber,
    /// No one field: the game's rules refuse the position.
    Position,
    /// The third field of an SFEN.
    Hands,
    /// A field that lists the squares of a mark, such as `frozen:e4d5`.
    Marks,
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
            FenField::Counter => "counter",
            FenField::Clock => "halfmove clock",
            FenField::MoveNumber => "move number",
            FenField::Hands => "third field",
            FenField::Marks => "list of marks",
            FenField::Position => "position",
        };
        write!(f, "bad {field} in the FEN: {}", self.cause)
    }
}

impl Error for FenError {}

impl Diagram {
    /// A board with no piece, and the first player to move.
    pub fn empty(game: &Description) -> Self {
        // To copy these is quicker than to write each.
        static NO_PIECES: [Option<Piece>; MAX_AREA] = [None; MAX_AREA];
        let (cells, extras) = (NO_PIECES[..game.grid().area()].to_vec(), Extras::empty(game));
        Self { cells, extras, turn: Side::First, made: 0, clock: 0, move_number: 1 }
    }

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

    /// Fails unless each part has the size that the game gives it, and each square holds at most one of its pieces.
    pub(crate) fn check_shape(&self, game: &Description) -> Result<(), FenError> {
        let empty = Self::empty(game);
        let has_sizes = self.cells.len() == empty.cells.len()
            && self.extras.hands.len() == empty.extras.hands.len()
            && self.extras.tags.len() == empty.extras.tags.len()
            && self.extras.counters.len() == empty.extras.counters.len();
        let free = game.squares() & !self.extras.marks[Mark::Neutral as usize];
        let fits = |(square, piece): (Square, Piece)| free.contains(square) && piece.kind.index() < game.0.kinds.len();
        if has_sizes && self.pieces().all(fits) {
            return Ok(());
        }
        Err(FenError::new(FenField::Board, format!("it is not a board of {}", game.name())))
    }

    /// Whether a counter stands in the place of the clock.
    fn has_shared_clock(&self, game: &Description) -> bool {
        game.0.stores.shared > 1 && self.extras.shared[0] > 0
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

    /// The squares of those pieces, found without a branch for each square.
    #[inline]
    pub(crate) fn occupied<const N: usize>(&self) -> Bits<N> {
        let mut words = [0; N];
        for (word, cells) in words.iter_mut().zip(self.cells.chunks(u64::BITS as usize)) {
            *word = cells.iter().enumerate().fold(0, |word, (bit, cell)| word | u64::from(cell.is_some()) << bit);
        }
        Bits::from_words(words)
    }

    /// Each piece that is in a hand, with its number, the first side's first.
    pub fn in_hand(&self) -> impl Iterator<Item = (Piece, u8)> {
        let of = |side: Side| {
            (0..).zip(&self.extras.hands).map(move |(kind, n)| (Piece::new(side, Kind::new(kind)), n[side.index()]))
        };
        Side::BOTH.into_iter().flat_map(of).filter(|&(_, count)| count > 0)
    }

    /// The status of a position that has no past. Its key lacks the marks and counters, which a state adds when asked.
    pub fn status(&self) -> Status {
        let mut status = self.status_of_empty_board();
        status.key = self.pieces().fold(status.key, |key, (square, piece)| key ^ piece_key(piece, square));
        status
    }

    /// The same, with a key that lacks the pieces on the board too.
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
