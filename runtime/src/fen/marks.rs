//! A FEN's third and fourth fields.
//!
//! The third names marked pieces, in capitals for the first side. A file's letter is one square of that file: the
//! rearmost on which a piece may be met as a partner, or else the one on the side's first rank.
//! `K` and `Q` are the outermost partners of a piece that `meets` them, towards the last file and the first.

use super::Diagram;
use crate::description::Mark;
use crate::{Description, Grid, Piece, Side, Square, SquareSet};

impl Diagram {
    pub(super) fn read_marks(&mut self, game: &Description, mark: Mark, text: &str) -> Result<(), String> {
        if !game.0.stores.marks[mark as usize] {
            return Err(format!("{} has no use for `{text}`; write `-`", game.name()));
        }
        if mark == Mark::UntilMoved {
            let is_known =
                |c: char| matches!(c, 'k' | 'q') || (0..game.grid().files()).any(|file| Grid::file_letter(file) == c);
            if let Some(stray) = text.chars().find(|c| !is_known(c.to_ascii_lowercase())) {
                return Err(format!("`{stray}` is neither `K`, `Q` nor the letter of a file"));
            }
            self.read_rights(game, text);
            return Ok(());
        }
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let name;
            (name, rest) =
                rest.split_at(first.len_utf8() + rest.bytes().skip(1).take_while(u8::is_ascii_digit).count());
            let square = game.grid().parse(name).filter(|&square| game.squares().contains(square));
            self.extras.marks[mark as usize] |=
                SquareSet::single(square.ok_or_else(|| format!("`{name}` is no square of the board"))?);
        }
        Ok(())
    }

    /// A letter that finds no piece is dropped: many programs leave one standing.
    pub(crate) fn read_rights(&mut self, game: &Description, text: &str) {
        let side = |letter: char| if letter.is_ascii_uppercase() { Side::First } else { Side::Second };
        let squares =
            text.chars().filter_map(|letter| self.square_of_right(game, side(letter), letter.to_ascii_lowercase()));
        self.extras.marks[Mark::UntilMoved as usize] = squares.collect();
    }

    pub(super) fn rights_text(&self, game: &Description) -> String {
        let mut marked: Vec<(Square, Piece)> = self
            .pieces()
            .filter(|&(square, _)| self.extras.marks[Mark::UntilMoved as usize].contains(square))
            .collect();
        marked.sort_by_key(|&(square, piece)| (piece.side, std::cmp::Reverse(square)));
        let letter = |(square, Piece { side, .. }): (Square, Piece)| {
            // A shuffled game always names the files, as Shredder does.
            let mut wings = ['k', 'q'].into_iter().filter(|_| game.0.shuffle.is_none());
            let wing = wings.find(|&wing| self.square_of_right(game, side, wing) == Some(square));
            let file = Some(Grid::file_letter(game.grid().file(square)))
                .filter(|&file| self.square_of_right(game, side, file) == Some(square));
            wing.or(file).map(|letter| if side == Side::First { letter.to_ascii_uppercase() } else { letter })
        };
        marked.into_iter().filter_map(letter).collect()
    }

    pub(super) fn one_ply_text(&self, game: &Description) -> String {
        self.extras.marks[Mark::OnePly as usize].into_iter().map(|square| game.grid().name(square)).collect()
    }

    fn square_of_right(&self, game: &Description, side: Side, letter: char) -> Option<Square> {
        let (grid, pairings) = (game.grid(), &game.0.stores.pairings);
        let own = || self.pieces().filter(|(_, piece)| piece.side == side);
        let partners = own().filter(|&(square, piece)| {
            let is_beside = |kind, (other, leader): (Square, Piece)| {
                leader.kind == kind && grid.rank(other) == grid.rank(square) && (square > other) == (letter == 'k')
            };
            pairings.iter().any(|pairing| {
                let is_partner =
                    pairing.partners.contains(&piece.kind) && pairing.squares[side.index()].contains(square);
                is_partner && own().any(|other| is_beside(pairing.kind, other))
            })
        });
        let on_file = |&square: &Square| Grid::file_letter(grid.file(square)) == letter;
        match letter {
            'k' if !pairings.is_empty() => partners.map(|(square, _)| square).max(),
            'q' => partners.map(|(square, _)| square).min(),
            _ => {
                let rearmost = |squares: SquareSet| {
                    let squares = squares.into_iter().filter(on_file);
                    if side == Side::First { squares.min() } else { squares.max() }
                };
                let meeting =
                    pairings.iter().fold(SquareSet::EMPTY, |all, pairing| all | pairing.squares[side.index()]);
                let square = rearmost(meeting).or_else(|| rearmost(game.squares()))?;
                self.cells[square.index()].is_some_and(|piece| piece.side == side).then_some(square)
            }
        }
    }
}
