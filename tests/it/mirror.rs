//! Positions, moves and results with the colours swapped, or the files mirrored.

use qigen_runtime::internal::Diagram;
use qigen_runtime::{Description, Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mirror {
    Colours,
    Files,
}

impl Mirror {
    pub fn fen(self, game: &Description, fen: &str) -> String {
        let old = Diagram::parse(game, fen).unwrap();
        let mut new = Diagram { cells: Diagram::empty(game).cells, ..old.clone() };
        for (square, piece) in old.pieces() {
            let side = if self == Self::Colours { !piece.side } else { piece.side };
            new.cells[self.square(game, square).index()] = Some(Piece::new(side, piece.kind));
        }
        new.turn = if self == Self::Colours { !old.turn } else { old.turn };
        new.fen(game)
    }

    pub fn moves(self, game: &Description, moves: &str) -> String {
        let one = |text: &str| {
            let written = game.read_spelling(text).unwrap();
            [written.origin.unwrap(), written.target].map(|square| game.grid().name(self.square(game, square))).concat()
                + &written.suffix
        };
        moves.split_whitespace().map(one).collect::<Vec<_>>().join(" ")
    }

    pub fn result(self, result: &str) -> String {
        match (self, result) {
            (Self::Colours, "1-0") => "0-1",
            (Self::Colours, "0-1") => "1-0",
            _ => result,
        }
        .to_owned()
    }

    fn square(self, game: &Description, square: Square) -> Square {
        let grid = game.grid();
        let (file, rank) = (grid.file(square), grid.rank(square));
        match self {
            Self::Colours => grid.square(file, grid.ranks() - 1 - rank).unwrap(),
            Self::Files => grid.square(grid.files() - 1 - file, rank).unwrap(),
        }
    }
}
