//! The fields after a FEN's last usual one. Each lists the squares of a mark that the others do not tell: `frozen:e4d5`.

use super::marks::{read_squares, squares_text};
use crate::data::NamedMark;
use crate::diagram::Diagram;
use crate::label::{Label, Mark};
use crate::{Description, Square, SquareSet};
use qigen_text::{enumeration, excerpt};

/// What stands between a mark's name and its squares.
pub(super) const SEPARATOR: char = ':';

impl Diagram {
    pub(super) fn read_list(&mut self, game: &Description, name: &str, text: &str) -> Result<(), String> {
        let marks = &game.0.stores.named_marks;
        let Some(mark) = marks.iter().find(|mark| mark.name == name) else {
            let known = enumeration(marks.iter().map(|mark| format!("`{}`", mark.name)), "and");
            let known = if marks.is_empty() { "none" } else { &known };
            return Err(format!("`{}` is no mark of {}, which has {known}", excerpt(name), game.name()));
        };
        let squares = read_squares(game, text)?;
        let is_bare = |square: &Square| mark.label.sort == Mark::UntilMoved && self.cells[square.index()].is_none();
        if let Some(bare) = squares.into_iter().find(is_bare) {
            return Err(format!("no piece stands on {} to bear `{name}`", game.grid().name(bare)));
        }
        *self.extras.labelled_mut(mark.label) = squares;
        Ok(())
    }

    /// Each list, after a space. `rights` is the third field.
    pub(super) fn lists_text(&self, game: &Description, rights: &str) -> String {
        let list = |mark: &NamedMark| {
            let squares = self.extras.labelled(mark.label);
            let told = if mark.label == Label::RIGHTS { self.rights_in(game, rights) } else { SquareSet::EMPTY };
            (squares != told).then(|| format!(" {}{SEPARATOR}{}", mark.name, squares_text(game, squares)))
        };
        game.0.stores.named_marks.iter().filter(|mark| mark.is_listed).filter_map(list).collect()
    }
}
