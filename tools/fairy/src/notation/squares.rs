//! How each notation names files, ranks and squares.

use qigen_runtime::{Grid, Side, Square};

use super::Notation;

const THAI_FILES: [char; 12] = ['ก', 'ข', 'ค', 'ง', 'จ', 'ฉ', 'ช', 'ญ', 'ต', 'ถ', 'ธ', 'น'];
const THAI_ZERO: char = '๐';

#[derive(Clone, Copy)]
pub(super) struct Names {
    pub grid: Grid,
    pub notation: Notation,
    /// WXF counts from the mover's right, and from its own edge.
    pub mover: Side,
}

impl Names {
    pub fn square(self, square: Square) -> String {
        match self.notation {
            Notation::Default | Notation::San | Notation::Lan => self.grid.name(square),
            Notation::Janggi => self.rank(square) + &self.file(square),
            _ => self.file(square) + &self.rank(square),
        }
    }

    pub fn file(self, square: Square) -> String {
        let file = self.grid.file(square);
        let (from_left, from_right) = (file + 1, self.grid.files() - file);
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
        let (from_bottom, from_top) = (rank + 1, self.grid.ranks() - rank);
        match self.notation {
            Notation::Default | Notation::San | Notation::Lan => from_bottom.to_string(),
            Notation::ShogiHosking | Notation::ShogiHodgesNumber => from_top.to_string(),
            Notation::ShogiHodges => Grid::file_letter(from_top - 1).to_string(),
            Notation::Janggi => (from_top % 10).to_string(),
            Notation::XiangqiWxf => if self.mover == Side::First { from_bottom } else { from_top }.to_string(),
            Notation::ThaiSan | Notation::ThaiLan => {
                let thai = |digit: char| char::from_u32(u32::from(THAI_ZERO) + digit.to_digit(10)?);
                from_bottom.to_string().chars().filter_map(thai).collect()
            }
        }
    }
}
