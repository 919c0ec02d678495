//! The option `startFen`, read in any of the forms that Fairy-Stockfish reads.

use qigen_text::excerpt;

use crate::config::Config;
use crate::region::{Region, Square};
use crate::types::PieceType;

/// Lichess's `+1+0` counts down from this.
pub(crate) const LICHESS_CHECKS: u16 = 3;

pub(crate) struct Start {
    /// Those on the board first, in the FEN's order.
    pub men: Vec<StartPiece>,
    pub walls: Region,
    pub is_second_to_move: bool,
    /// The letters of the third field.
    pub rights: String,
    /// The squares of the fourth field.
    pub skipped: String,
    pub checks: Option<Checks>,
    /// The numbers that end it: perhaps the limit of a count, and then the clock and the move number.
    pub numbers: Vec<u32>,
}

/// A piece of the start position.
pub(crate) struct StartPiece {
    pub side: usize,
    /// The type that its letter stands for.
    pub base: PieceType,
    /// Whether it has a `+`.
    pub is_turned: bool,
    /// Whether it has a `~`.
    pub was_pawn: bool,
    /// None if it is in hand.
    pub square: Option<Square>,
}

/// The checks that each side has left to give.
#[derive(Clone, Copy)]
pub(crate) struct Checks {
    pub left: [u16; 2],
    /// Whether they are written as Lichess does, after the last field.
    pub is_trailing: bool,
    /// Whether Fairy-Stockfish would find them there.
    pub is_legible: bool,
}

impl Start {
    pub fn parse(config: &Config) -> Result<Self, String> {
        let mut fields = config.text("startFen").split_whitespace().peekable();
        let mut start = Self {
            men: Vec::new(),
            walls: Region::EMPTY,
            is_second_to_move: false,
            rights: String::new(),
            skipped: String::new(),
            checks: None,
            numbers: Vec::new(),
        };
        start.read_men(config, fields.next().unwrap_or_default())?;
        start.is_second_to_move = match fields.next() {
            None | Some("w") => false,
            Some("b") => true,
            Some(other) => return Err(format!("the side to move is `w` or `b`, not `{}`", excerpt(other))),
        };
        let is_lettered = |field: &&str| field.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
        let rights = fields.next_if(is_lettered);
        start.rights = rights.unwrap_or_default().replace('-', "");
        let skipped = fields.next_if(|field| *field == "-" || is_squares(field));
        start.skipped = skipped.unwrap_or_default().replace('-', "");

        for field in fields {
            let fault = || format!("`{}` is no number, and no count of checks", excerpt(field));
            if !field.contains('+') {
                start.numbers.push(field.parse().map_err(|_| fault())?);
                continue;
            }
            let is_trailing = field.starts_with('+');
            let counts = pair(field.strip_prefix('+').unwrap_or(field)).ok_or_else(fault)?;
            // Fairy-Stockfish reads one digit for each side, and only after the fields that it expects.
            let is_in_place =
                if is_trailing { start.numbers.len() >= 2 } else { rights.is_some() == skipped.is_some() };
            let is_legible = is_in_place && counts.iter().all(|&count| count < 10);
            let left = if is_trailing { counts.map(|given| LICHESS_CHECKS.saturating_sub(given)) } else { counts };
            start.checks = Some(Checks { left, is_trailing, is_legible });
        }
        Ok(start)
    }

    /// Reads the board, and the hands, which follow it in brackets or as one more rank.
    fn read_men(&mut self, config: &Config, field: &str) -> Result<(), String> {
        let ranks = config.number("maxRank") + 1;
        let (board, bracketed) = field.split_once('[').unwrap_or((field, ""));
        let rows: Vec<&str> = board.split('/').collect();
        let extra_rank = rows.get(ranks as usize).copied().unwrap_or_default();
        let has_squares = extra_rank.contains(|c: char| c.is_ascii_digit());
        if !(ranks..=ranks + 1).contains(&(rows.len() as i32)) || has_squares {
            return Err(format!("it has {} ranks, and the board has {ranks}", rows.len()));
        }
        for (rank, row) in (0..ranks).rev().zip(&rows) {
            self.read_rank(config, rank, row)?;
        }
        for letter in extra_rank.chars().chain(bracketed.chars()).filter(|c| !matches!(c, '-' | ']')) {
            self.men.push(StartPiece::new(config, letter)?);
        }
        Ok(())
    }

    fn read_rank(&mut self, config: &Config, rank: i32, row: &str) -> Result<(), String> {
        let mut file = 0_i32;
        let mut letters = row.chars().peekable();
        while let Some(letter) = letters.next() {
            let mut width = 1;
            if let Some(digit) = letter.to_digit(10) {
                let second = letters.next_if(char::is_ascii_digit).and_then(|second| second.to_digit(10));
                width = second.map_or(digit, |second| 10 * digit + second);
            } else if letter == '*' {
                self.walls = self.walls | Region::from_iter([(rank, file)]);
            } else {
                let is_turned = letter == '+';
                let letter = if is_turned { letters.next().unwrap_or(letter) } else { letter };
                let was_pawn = letters.next_if_eq(&'~').is_some() && !is_turned;
                self.men.push(StartPiece {
                    is_turned,
                    was_pawn,
                    square: Some((rank, file)),
                    ..StartPiece::new(config, letter)?
                });
            }
            file += width as i32;
        }
        let files = config.number("maxFile") + 1;
        if file == files {
            Ok(())
        } else {
            Err(format!("rank {} has {file} squares, and the board has {files} files", rank + 1))
        }
    }

    pub fn at(&self, square: Square) -> Option<&StartPiece> {
        self.men.iter().find(|man| man.square == Some(square))
    }

    pub fn in_hand(&self) -> impl Iterator<Item = &StartPiece> {
        self.men.iter().filter(|man| man.square.is_none())
    }
}

impl StartPiece {
    /// A piece in hand.
    fn new(config: &Config, letter: char) -> Result<Self, String> {
        let base = config.type_in_fen(letter).ok_or_else(|| format!("no piece has the letter `{letter}`"))?;
        Ok(Self { side: usize::from(letter.is_lowercase()), base, is_turned: false, was_pawn: false, square: None })
    }

    /// The type whose moves it has.
    pub fn slot(&self, config: &Config) -> PieceType {
        config.promoted(self.base).filter(|_| self.is_turned).unwrap_or(self.base)
    }
}

fn is_squares(field: &str) -> bool {
    field.starts_with(|c: char| c.is_ascii_lowercase()) && field.chars().all(|c| c.is_ascii_alphanumeric())
}

/// Reads `3+2`.
fn pair(text: &str) -> Option<[u16; 2]> {
    let (first, second) = text.split_once('+')?;
    Some([first.parse().ok()?, second.parse().ok()?])
}
