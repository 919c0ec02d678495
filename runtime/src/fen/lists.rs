//! The fields after a FEN's last usual one. Each lists the squares of a mark that the others do not tell:
//! `frozen:e4d5`.

use super::fields::{LIST_SEPARATOR, Words};
use super::marks::{read_squares, squares_text};
use super::needs_bearer;
use crate::diagram::Diagram;
use crate::label::{Label, Mark};
use crate::{Description, SquareSet};
use qigen_text::{enumeration, excerpt};

impl Diagram {
    /// Reads each of the words that is a list. A list replaces what the third or the fourth field said of its mark.
    pub(super) fn read_lists(&mut self, game: &Description, words: Words<'_>) -> Result<(), String> {
        for (name, squares) in words.filter_map(|word| word.split_once(LIST_SEPARATOR)) {
            self.read_list(game, name, squares)?;
        }
        Ok(())
    }

    fn read_list(&mut self, game: &Description, name: &str, text: &str) -> Result<(), String> {
        let label = game.label(name).ok_or_else(|| unknown_mark(game, name))?;
        let squares = read_squares(game, text)?;
        if label.sort == Mark::UntilMoved
            && let Some(bare) = squares.into_iter().find(|square| self.cells[square.index()].is_none())
        {
            return Err(needs_bearer(game, bare, name));
        }
        *self.extras.labelled_mut(label) = squares;
        Ok(())
    }

    /// The lists that the FEN needs, each after a space. `rights` is the FEN's third field.
    pub(super) fn lists_text(&self, game: &Description, rights: &str) -> String {
        let mut text = String::new();
        for mark in game.0.stores.named_marks.iter().filter(|mark| mark.is_listed) {
            let squares = self.extras.labelled(mark.label);
            // What a reader would take the mark's squares to be without a list.
            let implied = if mark.label == Label::RIGHTS { self.rights_in(game, rights) } else { SquareSet::EMPTY };
            if squares != implied {
                text += &format!(" {}{LIST_SEPARATOR}{}", mark.name, squares_text(game, squares));
            }
        }
        text
    }
}

fn unknown_mark(game: &Description, name: &str) -> String {
    let known = enumeration(game.mark_names().map(|known| format!("`{known}`")), "and");
    let known = if known.is_empty() { "none" } else { &known };
    format!("`{}` is no mark of {}, which has {known}", excerpt(name), game.name())
}
