//! A board as ffish.js prints it.

use qigen_library::Error;
use qigen_library::internal::bounded;
use qigen_runtime::{Side, Square};

use crate::{Board, FenStyle};

impl Board {
    /// Returns a line of letters and dots for each rank.
    pub fn compact_text(&self) -> String {
        let line = |rank| self.cells(rank, ".").join(" ");
        (0..self.description().grid().ranks()).rev().map(line).collect::<Vec<_>>().join("\n")
    }

    /// Returns a grid with coordinates and hands, and then the FEN, the hash and the checkers.
    pub fn verbose_text(&self) -> Result<String, Error> {
        let position = self.position();
        let grid = self.description().grid();
        let border = format!(" {}+\n", "+---".repeat(grid.files()));
        let mut text = format!("\n{border}");
        for rank in (0..grid.ranks()).rev() {
            let cells: String = self.cells(rank, " ").iter().map(|cell| format!(" |{cell:>2}")).collect();
            let margin = if rank == 0 {
                self.margin(Side::First)
            } else if rank == grid.ranks() - 1 {
                self.margin(Side::Second)
            } else {
                String::new()
            };
            text += &format!("{cells} |{}{margin}\n{border}", rank + 1);
        }
        let files: String = (0..grid.files()).map(|file| format!("   {}", grid.letter(file))).collect();
        let fen = self.fen(FenStyle::default());
        let sfen = self.fen(FenStyle { is_sfen: true, ..FenStyle::default() });
        let checkers = self.square_names(bounded(|| position.checkers())?);
        // Fairy-Stockfish ends with the chased pieces. Only their heading is written here.
        Ok(format!(
            "{text}{files}\n\nFen: {fen}\nSfen: {sfen}\nKey: {:016X}\nCheckers: {checkers}\nChased: ",
            position.hash()
        ))
    }

    /// Returns what stands beside a side's first rank: a star if it is to move, and its hand.
    fn margin(&self, side: Side) -> String {
        let star = if self.position().turn() == side { " *" } else { "  " };
        if !self.description().has_hands() {
            return star.to_owned();
        }
        let pocket = self.pocket(side);
        format!("{star} [{}]", if side == Side::First { pocket.to_ascii_uppercase() } else { pocket })
    }

    /// Returns the letter on each square of a rank, with `empty` for a square that has no piece.
    fn cells(&self, rank: usize, empty: &str) -> Vec<String> {
        let grid = self.description().grid();
        let cell = |square: Square| self.letter_on(square).unwrap_or_else(|| empty.to_owned());
        (0..grid.files()).filter_map(|file| grid.square(file, rank)).map(cell).collect()
    }

    /// Returns the letter of the type of the piece on a square. Two overlaid boards are drawn as one.
    fn letter_on(&self, square: Square) -> Option<String> {
        let grid = self.description().grid();
        let piece = match self.position().piece_at(square) {
            None if grid.is_overlaid() => self.position().piece_at(grid.above(square))?,
            piece => piece?,
        };
        let letter = &self.variant.facts(piece.kind).letter;
        Some(if piece.side == Side::First { letter.clone() } else { letter.to_ascii_lowercase() })
    }
}
