//! A board as ffish.js prints it.

use qigen_library::Error;
use qigen_library::internal::bounded;
use qigen_runtime::{Side, Square};

use crate::{Board, FenStyle};

impl Board {
    /// A line of letters and dots for each rank.
    pub fn compact_text(&self) -> String {
        let line = |rank| self.cells(rank, ".").join(" ");
        (0..self.description().grid().ranks()).rev().map(line).collect::<Vec<_>>().join("\n")
    }

    /// A grid with coordinates and hands, and then the FEN, the hash and the checkers.
    pub fn verbose_text(&self) -> Result<String, Error> {
        let (position, grid) = (self.position(), self.description().grid());
        let rule = format!(" {}+\n", "+---".repeat(grid.files()));
        let mut text = format!("\n{rule}");
        for rank in (0..grid.ranks()).rev() {
            let cells: String = self.cells(rank, " ").iter().map(|cell| format!(" |{cell:>2}")).collect();
            let owner = [(0, Side::First), (grid.ranks() - 1, Side::Second)].into_iter().find(|edge| edge.0 == rank);
            let margin = owner.map(|(_, side)| self.margin(side)).unwrap_or_default();
            text += &format!("{cells} |{}{margin}\n{rule}", rank + 1);
        }
        let files: String = (0..grid.files()).map(|file| format!("   {}", grid.letter(file))).collect();
        let fen = self.fen(FenStyle::default());
        let sfen = self.fen(FenStyle { is_sfen: true, ..FenStyle::default() });
        let checkers = self.square_names(bounded(|| position.checkers())?);
        Ok(format!(
            "{text}{files}\n\nFen: {fen}\nSfen: {sfen}\nKey: {:016X}\nCheckers: {checkers}\nChased: ",
            position.hash()
        ))
    }

    /// What stands beside a side's first rank: a star if it is to move, and its hand.
    fn margin(&self, side: Side) -> String {
        let star = if self.position().turn() == side { " *" } else { "  " };
        if !self.description().has_hands() {
            return star.to_owned();
        }
        let pocket = self.pocket(side);
        format!("{star} [{}]", if side == Side::First { pocket.to_ascii_uppercase() } else { pocket })
    }

    fn cells(&self, rank: usize, empty: &str) -> Vec<String> {
        let grid = self.description().grid();
        let cell = |square: Square| {
            let shown = if grid.is_overlaid() && self.position().piece_at(square).is_none() {
                grid.above(square)
            } else {
                square
            };
            match self.position().piece_at(shown) {
                Some(piece) if piece.side == Side::First => self.variant.facts(piece.kind).letter.clone(),
                Some(piece) => self.variant.facts(piece.kind).letter.to_ascii_lowercase(),
                None => empty.to_owned(),
            }
        };
        (0..grid.files()).filter_map(|file| grid.square(file, rank)).map(cell).collect()
    }
}
