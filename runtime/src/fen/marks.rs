//! A FEN's third and fourth fields, which name marked squares. `rights.rs` has the letters of the third.

use super::rights::Rights;
use crate::diagram::Diagram;
use crate::label::{Label, Mark};
use crate::{Description, SquareSet};

impl Diagram {
    pub(crate) fn read_marks(&mut self, game: &Description, mark: Mark, text: &str) -> Result<(), String> {
        // Programs write castling rights and en passant squares in games that have neither. Such a field must still
        // have its usual form, and is then ignored.
        let is_used = game.has_label(Label::of(mark));
        if mark == Mark::UntilMoved {
            // In a game with hands, other letters are more likely the hand of an SFEN.
            let is_castling = text.chars().all(|c| "KQkq".contains(c)) && text.contains(['K', 'k']);
            if !is_used && game.0.stores.hands && !is_castling {
                return Err(format!(
                    "{} has no use for `{text}`; a hand stands in brackets after the board",
                    game.name()
                ));
            }
            let is_known = |c: char| matches!(c, 'k' | 'q') || game.grid().file_of_letter(c).is_some();
            if let Some(stray) = text.chars().find(|c| !is_known(c.to_ascii_lowercase())) {
                return Err(format!("`{stray}` is neither `K`, `Q` nor the letter of a file"));
            }
            if is_used {
                self.read_rights(game, text);
            }
            return Ok(());
        }
        let squares = read_squares(game, text)?;
        if is_used {
            self.extras.marks[mark as usize] = squares;
        }
        Ok(())
    }

    pub(crate) fn read_rights(&mut self, game: &Description, text: &str) {
        self.extras.marks[Mark::UntilMoved as usize] = self.rights_in(game, text);
    }

    /// The squares that a third field names.
    pub(super) fn rights_in(&self, game: &Description, text: &str) -> SquareSet {
        Rights::new(self, game).read(text)
    }

    pub(super) fn rights_text(&self, game: &Description) -> String {
        let marked = self.extras.marks[Mark::UntilMoved as usize];
        if marked.is_empty() { String::new() } else { Rights::new(self, game).write(marked) }
    }

    pub(super) fn one_ply_text(&self, game: &Description) -> String {
        squares_text(game, self.extras.marks[Mark::OnePly as usize])
    }
}

/// Reads squares' names that follow each other, as in `e3e6`.
pub fn read_squares(game: &Description, text: &str) -> Result<SquareSet, String> {
    let (mut squares, mut rest) = (SquareSet::EMPTY, text);
    while !rest.is_empty() {
        let name;
        (name, rest) = game.grid().split_name(rest);
        let square = game.grid().parse(name).filter(|&square| game.squares().contains(square));
        squares |= SquareSet::single(square.ok_or_else(|| format!("`{name}` is no square of the board"))?);
    }
    Ok(squares)
}

pub(super) fn squares_text(game: &Description, squares: SquareSet) -> String {
    squares.into_iter().map(|square| game.grid().name(square)).collect()
}
