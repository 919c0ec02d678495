//! What differs between UCI and its dialects, and between GUIs' ways to write moves.

use anyhow::{Context, Result};
use qigen_records::{renumbered, usi};
use qigen_runtime::internal::Spelling;
use qigen_runtime::{Move, Position, Variant};
use qigen_text::excerpt;

/// The protocols that are near enough to UCI to share its code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    /// UCI as the xiangqi GUIs made for the engine Cyclone speak it.
    Cyclone,
    /// The protocol of xiangqi engines.
    Ucci,
    /// The protocol of shogi engines.
    Usi,
}

/// How moves are written.
#[derive(Clone, Copy)]
pub struct Coordinates {
    pub dialect: Dialect,
    /// Whether the first rank is written 0. USI has squares of its own, and ignores this.
    pub ranks_from_zero: bool,
    /// Whether a move with a partner is written with the partner's square, as Chess960 writes castling: `e1h1` for
    /// `e1g1`.
    pub names_partner: bool,
}

impl Dialect {
    const ALL: [Self; 4] = [Self::Uci, Self::Cyclone, Self::Ucci, Self::Usi];

    /// The dialect that this command chooses, or `None` if the word is no greeting.
    pub fn greeted_by(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.greeting() == word)
    }

    /// The command that chooses the dialect, which is also the key of its default game.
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

    /// The answer to `go` when there is no move to give.
    pub fn no_move(self) -> &'static str {
        match self {
            Self::Uci | Self::Cyclone => "bestmove (none)",
            Self::Ucci => "nobestmove",
            Self::Usi => "bestmove resign",
        }
    }
}

impl Coordinates {
    /// The legal move that a text names.
    pub fn read(self, position: &Position<Variant>, text: &str) -> Result<Move> {
        if self.dialect == Dialect::Usi {
            let coordinates = usi::to_coordinates(position.description().grid(), text)
                .with_context(|| format!("`{}` is no move on this board, such as `2c2d` or `P*3c`", excerpt(text)))?;
            return position.parse_move(&coordinates).with_context(|| format!("`{}`", excerpt(text)));
        }
        let read = position.parse_move(&renumbered(text, self.ranks_from_zero.into()));
        if self.ranks_from_zero {
            // The error quotes the renumbered move, which the GUI never sent.
            return read.with_context(|| format!("`{}`, with ranks from 1", excerpt(text)));
        }
        Ok(read?)
    }

    pub fn write(self, position: &Position<Variant>, mv: Move) -> String {
        let game = position.description();
        let mut spelling = game.spelling(mv);
        // Such a move's own target is its partner's square. For any other move this changes nothing.
        if self.names_partner && spelling.origin == Some(mv.origin()) {
            spelling = Spelling { target: mv.target(), ..spelling };
        }
        let text = game.write_spelling(spelling);
        match self.dialect {
            Dialect::Usi => usi::from_coordinates(game.grid(), &text),
            Dialect::Uci | Dialect::Cyclone | Dialect::Ucci => renumbered(&text, -i32::from(self.ranks_from_zero)),
        }
    }

    /// The moves of a line, with spaces between them. Coordinates depend only on the game, so the moves are not played.
    pub fn write_line(self, position: &Position<Variant>, line: &[Move]) -> String {
        line.iter().map(|&mv| self.write(position, mv)).collect::<Vec<_>>().join(" ")
    }
}
