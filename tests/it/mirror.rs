//! Mirror images of positions, moves and results, for the tests that expect a game to be symmetric.

use qigen_runtime::internal::Diagram;
use qigen_runtime::{Description, Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mirror {
    /// The sides change places: the board is turned upside down, and each piece and the turn go to the other side.
    Colours,
    /// Left and right change places.
    Files,
}

impl Mirror {
    /// The image of a position. Only the pieces and the turn are mirrored, and no hands, marks or counters.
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

    /// The images of some moves, which spaces separate. None may be a drop.
    pub fn moves(self, game: &Description, moves: &str) -> String {
        let name_of_image = |square| game.grid().name(self.square(game, square));
        let image = |text: &str| {
            let written = game.read_spelling(text).unwrap();
            format!("{}{}{}", name_of_image(written.origin.unwrap()), name_of_image(written.target), written.suffix)
        };
        moves.split_whitespace().map(image).collect::<Vec<_>>().join(" ")
    }

    /// The image of a result such as `1-0`.
    pub fn result(self, result: &str) -> String {
        let image = match (self, result) {
            (Self::Colours, "1-0") => "0-1",
            (Self::Colours, "0-1") => "1-0",
            _ => result,
        };
        image.to_owned()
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
