//! Moves in Fairy-Stockfish's notations, any of which it will write for any game.

mod squares;
mod writer;

use qigen_library::internal::{MoveNumbers, WriteMoves, bounded, write_line};
use qigen_library::{Error, ErrorKind};
use qigen_runtime::{Move, Position, Variant};
use qigen_text::excerpt;

use self::writer::Writer;
use crate::Board;

/// One of Fairy-Stockfish's notations. They are in the order of the numbers that programs know them by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// To ffish.js this is much like SAN, with a letter for the pawn. Pyffish takes the variant's usual one.
    Default,
    /// `Nf3`
    San,
    /// `Ng1-f3`
    Lan,
    /// `P76`, `S'34`
    ShogiHosking,
    /// `P-7f`, `S*3d`
    ShogiHodges,
    /// `P-76`, `S*34`
    ShogiHodgesNumber,
    /// `H02-83`
    Janggi,
    /// `C2=5`
    XiangqiWxf,
    /// `ม-ฉ๓`
    ThaiSan,
    /// `ม ช๑-ฉ๓`
    ThaiLan,
}

impl Notation {
    pub const ALL: [Self; 10] = [
        Self::Default,
        Self::San,
        Self::Lan,
        Self::ShogiHosking,
        Self::ShogiHodges,
        Self::ShogiHodgesNumber,
        Self::Janggi,
        Self::XiangqiWxf,
        Self::ThaiSan,
        Self::ThaiLan,
    ];

    /// Returns the notation that programs know by this number.
    pub fn numbered(number: i64) -> Result<Self, Error> {
        let found = usize::try_from(number).ok().and_then(|index| Self::ALL.get(index));
        let unknown = || Error::new(ErrorKind::Argument, format!("there is no notation with the number {number}"));
        found.copied().ok_or_else(unknown)
    }

    fn is_shogi(self) -> bool {
        matches!(self, Self::ShogiHosking | Self::ShogiHodges | Self::ShogiHodgesNumber)
    }

    fn is_thai(self) -> bool {
        matches!(self, Self::ThaiSan | Self::ThaiLan)
    }
}

impl Board {
    /// Writes a legal move in a notation.
    pub fn write(&self, mv: Move, notation: Notation) -> Result<String, Error> {
        // Only a game's own SAN is sure to tell its moves apart.
        if self.variant.options.is_none() && matches!(notation, Notation::Default | Notation::San) {
            return self.variant.rules.write_move(self.position(), None, mv, "san");
        }
        bounded(|| match Writer::new(self, mv, notation) {
            Some(writer) => writer.text(),
            None => self.spell(mv),
        })
    }

    /// Writes each legal move in a notation.
    pub fn write_legal_moves(&self, notation: Notation) -> Result<Vec<String>, Error> {
        self.legal_moves()?.iter().map(|&mv| self.write(mv, notation)).collect()
    }

    /// Returns the legal move that a notation writes just so.
    pub fn read(&self, text: &str, notation: Notation) -> Result<Move, Error> {
        for &mv in self.legal_moves()? {
            if self.write(mv, notation)? == text {
                return Ok(mv);
            }
        }
        Err(Error::new(ErrorKind::Move, format!("Invalid move '{}': no legal move is written so", excerpt(text))))
    }

    /// Writes each of some moves in a notation. They are given in coordinates, and follow each other from here.
    pub fn write_line<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
        notation: Notation,
        numbers: MoveNumbers,
    ) -> Result<Vec<String>, Error> {
        write_line(self, texts, notation, numbers)
    }
}

impl WriteMoves<Notation> for Board {
    fn position(&self) -> &Position<Variant> {
        self.game.position()
    }

    fn write_and_play(&mut self, text: &str, notation: Notation) -> Result<String, Error> {
        let mv = self.parse(text)?;
        let written = self.write(mv, notation)?;
        self.push(mv)?;
        Ok(written)
    }
}
