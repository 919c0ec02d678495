//! How each notation names files, ranks and squares.

use qigen_runtime::{Grid, Side, Square};

use super::Notation;

/// The letters of the files from `a` to `l`. Fairy-Stockfish has no wider board.
const THAI_FILES: [char; 12] = ['ก', 'ข', 'ค', 'ง', 'จ', 'ฉ', 'ช', 'ญ', 'ต', 'ถ', 'ธ', 'น'];
/// The other digits follow this one in Unicode.
const THAI_ZERO: char = '๐';

/// The names that one notation gives to the squares of one board.
#[derive(Clone, Copy)]
pub(super) struct SquareNames {
    pub grid: Grid,
    pub notation: Notation,
    /// WXF counts from the mover's right, and from its own edge.
    pub mover: Side,
}

impl SquareNames {
    pub fn square(self, square: Square) -> String {
        match self.notation {
            Notation::Default | Notation::San | Notation::Lan => self.grid.name(square),
            Notation::Janggi => self.rank(square) + &self.file(square),
            Notation::ShogiHosking
            | Notation::ShogiHodges
            | Notation::ShogiHodgesNumber
            | Notation::XiangqiWxf
            | Notation::ThaiSan
            | Notation::ThaiLan => self.file(square) + &self.rank(square),
        }
    }

    pub fn file(self, square: Square) -> String {
        let file = self.grid.file(square);
        let from_left = file + 1;
        let from_right = self.grid.files() - file;
        match self.notation {
            Notation::Default | Notation::San | Notation::Lan => self.grid.letter(file).to_string(),
            Notation::ShogiHosking | Notation::ShogiHodges | Notation::ShogiHodgesNumber => from_right.to_string(),
            Notation::Janggi => from_left.to_string(),
            Notation::XiangqiWxf => if self.mover == Side::First { from_right } else { from_left }.to_string(),
            Notation::ThaiSan | Notation::ThaiLan => {
                THAI_FILES.get(file).copied().unwrap_or(self.grid.letter(file)).to_string()
            }
        }
    }

    pub fn rank(self, square: Square) -> String {
        let rank = self.grid.rank(square);
        let from_bottom = rank + 1;
        let from_top = self.grid.ranks() - rank;
        match self.notation {
            Notation::Default | Notation::San | Notation::Lan => from_bottom.to_string(),
            Notation::ShogiHosking | Notation::ShogiHodgesNumber => from_top.to_string(),
            Notation::ShogiHodges => Grid::file_letter(from_top - 1).to_string(),
            // The tenth rank is `0`.
            Notation::Janggi => (from_top % 10).to_string(),
            Notation::XiangqiWxf => if self.mover == Side::First { from_bottom } else { from_top }.to_string(),
            Notation::ThaiSan | Notation::ThaiLan => {
                let thai = |digit: char| char::from_u32(u32::from(THAI_ZERO) + digit.to_digit(10)?);
                from_bottom.to_string().chars().filter_map(thai).collect()
            }
        }
    }
}
