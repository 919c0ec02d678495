//! A FEN's third and fourth fields, which name marked squares. `rights.rs` has the meaning of the third's letters.
//!
//! Programs write castling rights and en passant squares in games that have neither. Such a field must still have its
//! usual form, and is then ignored.

use super::rights::Rights;
use crate::diagram::Diagram;
use crate::label::Label;
use crate::{Description, SquareSet};

impl Diagram {
    /// Checks and reads a third field that is not `-`. The board must have been read.
    pub(crate) fn read_rights_field(&mut self, game: &Description, letters: &str) -> Result<(), String> {
        let is_used = game.has_label(Label::RIGHTS);
        // In a game with hands, other letters than those of castling are more likely the hand of an SFEN.
        let is_castling = letters.chars().all(|c| "KQkq".contains(c)) && letters.contains(['K', 'k']);
        if !is_used && game.0.stores.hands && !is_castling {
            let name = game.name();
            return Err(format!("{name} has no use for `{letters}`; a hand stands in brackets after the board"));
        }
        let is_known = |c: char| matches!(c, 'k' | 'q') || game.grid().file_of_letter(c).is_some();
        if let Some(stray) = letters.chars().find(|c| !is_known(c.to_ascii_lowercase())) {
            return Err(format!("`{stray}` is neither `K`, `Q` nor the letter of a file"));
        }
        if is_used {
            self.set_rights(game, letters);
        }
        Ok(())
    }

    /// Checks and reads a fourth field that is not `-`.
    pub(super) fn read_en_passant_field(&mut self, game: &Description, text: &str) -> Result<(), String> {
        let squares = read_squares(game, text)?;
        if game.has_label(Label::EN_PASSANT) {
            *self.extras.labelled_mut(Label::EN_PASSANT) = squares;
        }
        Ok(())
    }

    /// Gives the mark of the third field to the pieces that these letters name, and to no others.
    pub(crate) fn set_rights(&mut self, game: &Description, letters: &str) {
        *self.extras.labelled_mut(Label::RIGHTS) = self.rights_in(game, letters);
    }

    /// The squares that the letters of a third field name on this board.
    pub(super) fn rights_in(&self, game: &Description, letters: &str) -> SquareSet {
        Rights::new(self, game).read(letters)
    }

    /// The letters of the third field. The text is empty where the field is `-`.
    pub(super) fn rights_text(&self, game: &Description) -> String {
        let marked = self.extras.labelled(Label::RIGHTS);
        if marked.is_empty() { String::new() } else { Rights::new(self, game).write(marked) }
    }

    /// The squares of the fourth field. The text is empty where the field is `-`.
    pub(super) fn en_passant_text(&self, game: &Description) -> String {
        squares_text(game, self.extras.labelled(Label::EN_PASSANT))
    }
}

/// Reads the names of squares that follow each other, as in `e3e6`.
pub fn read_squares(game: &Description, text: &str) -> Result<SquareSet, String> {
    let mut squares = SquareSet::EMPTY;
    let mut rest = text;
    while !rest.is_empty() {
        let name;
        (name, rest) = game.grid().split_name(rest);
        let square = game.square_named(name).ok_or_else(|| format!("`{name}` is no square of the board"))?;
        squares |= SquareSet::single(square);
    }
    Ok(squares)
}

/// The inverse of [`read_squares`].
pub(super) fn squares_text(game: &Description, squares: SquareSet) -> String {
    squares.into_iter().map(|square| game.grid().name(square)).collect()
}
