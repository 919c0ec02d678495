//! What differs between UCI and its dialects, and between GUIs' ways to write moves.

use anyhow::{Context, Result};
use qigen_records::{renumbered, usi};
use qigen_runtime::internal::Spelling;
use qigen_runtime::{Move, Position, Variant};
use qigen_text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    /// UCI as the xiangqi GUIs made for the engine Cyclone speak it.
    Cyclone,
    Ucci,
    Usi,
}

/// How moves are written.
#[derive(Clone, Copy)]
pub struct Coordinates {
    pub dialect: Dialect,
    pub ranks_from_zero: bool,
    /// Whether a move with a partner is written with the partner's square.
    pub names_partner: bool,
}

impl Dialect {
    const ALL: [Self; 4] = [Self::Uci, Self::Cyclone, Self::Ucci, Self::Usi];

    pub fn greeted_by(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.greeting() == word)
    }

    /// The command that chooses it, which is also its key in `defaults.txt`.
    pub fn greeting(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Cyclone => "ucicyclone",
            Self::Ucci => "ucci",
            Self::Usi => "usi",
        }
    }

    pub fn counts_ranks_from_zero(self) -> bool {
        match self {
            Self::Cyclone | Self::Ucci => true,
            Self::Uci | Self::Usi => false,
        }
    }

    pub fn no_move(self) -> &'static str {
        match self {
            Self::Uci | Self::Cyclone => "bestmove (none)",
            Self::Ucci => "nobestmove",
            Self::Usi => "bestmove resign",
        }
    }
}

impl Coordinates {
    pub fn read(self, position: &Position<Variant>, text: &str) -> Result<Move> {
        if self.dialect != Dialect::Usi {
            let read = position.parse_move(&renumbered(text, self.ranks_from_zero.into()));
            return match self.ranks_from_zero {
                true => read.with_context(|| format!("`{}`, with ranks from 1", excerpt(text))),
                false => Ok(read?),
            };
        }
        let coordinates = usi::to_coordinates(position.description().grid(), text)
            .with_context(|| format!("`{}` is no move on this board, such as `2c2d` or `P*3c`", excerpt(text)))?;
        position.parse_move(&coordinates).with_context(|| format!("`{}`", excerpt(text)))
    }

    pub fn write(self, position: &Position<Variant>, mv: Move) -> String {
        let game = position.description();
        let mut spelling = game.spelling(mv);
        if self.names_partner && spelling.origin == Some(mv.origin()) {
            spelling = Spelling { target: mv.target(), ..spelling };
        }
        let text = game.write_spelling(spelling);
        match self.dialect {
            Dialect::Usi => usi::from_coordinates(game.grid(), &text),
            Dialect::Uci | Dialect::Cyclone | Dialect::Ucci => renumbered(&text, -i32::from(self.ranks_from_zero)),
        }
    }

    pub fn write_line(self, position: &Position<Variant>, line: &[Move]) -> String {
        line.iter().map(|&mv| self.write(position, mv)).collect::<Vec<_>>().join(" ")
    }
}
