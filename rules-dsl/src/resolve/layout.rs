//! The board, its squares and lines, and the start position.

use qigen_runtime::internal::Diagram;
use qigen_runtime::{Grid, Square};

use super::{Context, Resolved, Resolver, Site};
use crate::ast::{Body, Word};
use crate::merge::Merged;
use crate::model::{Board, Model, Zone};
use crate::{Diagnostic, Report};

/// The board before its holes are cut.
pub(crate) fn bare_board(merged: &Merged, report: &mut Report) -> Option<Board> {
    let Some(board) = &merged.board else {
        missing(merged, report, "board", "add a line such as `board 9x10 points`, or extend a variant that has one");
        return None;
    };
    let extents: Option<Vec<usize>> = board.size.text.split('x').map(|extent| extent.parse().ok()).collect();
    let Some(grid) = extents.and_then(|extents| Grid::new(extents[0], extents[1])) else {
        let help = format!("a board has from 1 to {} files, and as many ranks", Grid::MAX);
        report.add(Diagnostic::error(
            "out-of-range",
            board.size.span,
            format!("no board is {}", board.size.text),
            help,
        ));
        return None;
    };
    let rotated = merged.sides.as_ref().is_some_and(|sides| sides.rotated);
    Some(Board { grid, squares: grid.squares().collect(), points: board.points, rotated })
}

fn missing(merged: &Merged, report: &mut Report, keyword: &str, help: &str) {
    let has_typo = report.diagnostics.iter().any(|found| found.code == "syntax") && !merged.unread.is_empty();
    if !has_typo {
        report.add(Diagnostic::error(
            "missing",
            merged.header.name.span,
            format!("this variant has no `{keyword}`"),
            help,
        ));
    }
}

impl Resolver<'_> {
    pub(super) fn cut_holes(&mut self) -> Resolved<()> {
        let Some(expr) = self.merged.board.as_ref().and_then(|board| board.holes.as_ref()) else { return Ok(()) };
        match self.zone(expr, Context::new(Site::Position))? {
            Zone::Fixed([holes, _]) => self.board.squares &= !holes,
            _ => return self.mismatch(expr, "a fixed zone", "`a1 | d4..e5`"),
        }
        Ok(())
    }

    /// A square of the grid, which may be a hole.
    pub(super) fn square(&mut self, word: &Word) -> Resolved<Square> {
        let grid = self.board.grid;
        grid.parse(&word.text).map_or_else(|| self.off_board(word, &word.text), Ok)
    }

    pub(super) fn off_board<T>(&mut self, word: &Word, what: &str) -> Resolved<T> {
        let grid = self.board.grid;
        let last = grid.name(Square::new((grid.area() - 1) as u8));
        self.fail(
            "off-board",
            word.span,
            format!("{what} is not on the board"),
            format!("the board runs from a1 to {last}"),
        )
    }

    pub(super) fn lines(&mut self, lines: &[Vec<Word>]) -> Resolved<Vec<Vec<Square>>> {
        self.each(lines, |this, words| {
            this.spend(words[0].span, words.len() as u64 * (50 + words.len() as u64))?;
            let line = this.each(words, Self::square)?;
            match (1..line.len()).find(|&index| line[..index].contains(&line[index])) {
                Some(again) => {
                    let message = format!("this line passes {} twice", words[again].text);
                    this.fail("duplicate", words[again].span, message, "write it as two lines")
                }
                None => Ok(line),
            }
        })
    }

    /// Reads the start position and the setups into the model.
    pub(super) fn place_start(&mut self, model: &mut Model) {
        let Some(start) = &self.merged.start else {
            return missing(
                self.merged,
                self.report,
                "start",
                "add the start position as a FEN, such as `start \"k2/3/2K\"`",
            );
        };
        let piece_unread = self.merged.unread.iter().flatten().any(|word| word.len() == 1 || word == "piece");
        if piece_unread || model.pieces.iter().any(|piece| piece.letters.is_empty()) {
            return;
        }
        let game = model.describe_without_endings();
        match Diagram::parse(&game, &start.text) {
            Ok(diagram) => (model.start, model.diagram) = (start.clone(), diagram),
            Err(error) => {
                let message = format!("the start position does not fit the game: {}", error.cause());
                let help = "it is a FEN: ranks from the top, the first side in capitals, and numbers for empty squares";
                return self.report.add(Diagnostic::error("bad-start", start.span, message, help));
            }
        }
        for definition in &self.merged.definitions {
            match &definition.body {
                Body::Setup { sides, swaps } => {
                    self.each(sides, |this, side| this.setup(model, &game, side, swaps)).map(drop)
                }
                Body::Shuffle { zone, condition } => self.shuffle(model, zone, condition.as_ref()),
                _ => Ok(()),
            }
            .ok();
        }
    }
}
