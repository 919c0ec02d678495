//! The board, its squares and lines, and the start position.

use qigen_runtime::internal::{Diagram, Label, Who};
use qigen_runtime::{Grid, Square};

use super::{Context, Resolved, Resolver, Site, Wanted, cost};
use crate::ast::{self, Body, Expr, ExprKind, Word};
use crate::merge::Merged;
use crate::model::{Board, Condition, Forbid, KindSet, MapKind, Model, Zone};
use crate::{Diagnostic, Report, Span};

/// The board before its holes are cut. `None` means that it is missing or wrong, as the report says.
pub(crate) fn bare_board(merged: &Merged, report: &mut Report) -> Option<Board> {
    let Some(board) = &merged.board else {
        report_missing(
            merged,
            report,
            "board",
            "add a line such as `board 9x10 points`, or extend a variant that has one",
        );
        return None;
    };
    let grid = grid_of(board).map_err(|error| report.add(*error)).ok()?;
    let rotated = merged.sides.as_ref().is_some_and(|sides| sides.rotated);
    let squares = grid.squares().filter(|&square| grid.encloses(square)).collect();
    Some(Board { grid, squares, points: board.points, joined: board.seams.map(|seam| seam.is_some()), rotated })
}

fn grid_of(board: &ast::Board) -> Result<Grid, Box<Diagnostic>> {
    let flat = one_layer(board)?;
    match &board.stacks[..] {
        [] => Ok(flat),
        [stack] => stacked(flat, stack),
        [_, again, ..] => refuse("duplicate", again.span, "this board has its layers already", "keep one"),
    }
}

/// The grid of one of the board's layers.
fn one_layer(board: &ast::Board) -> Result<Grid, Box<Diagnostic>> {
    let no_board =
        |help: &str| refuse("out-of-range", board.size.span, &format!("no board is {}", board.size.text), help);
    let extents: Option<Vec<usize>> = board.size.text.split('x').map(|extent| extent.parse().ok()).collect();
    let Some(size) = extents.and_then(|extents| Grid::new(extents[0], extents[1])) else {
        return no_board(&format!("a board has from 1 to {} files, and as many ranks", Grid::MAX));
    };
    let Some(grid) = Grid::shaped(size.files(), size.ranks(), 1, board.is_hexagonal, false) else {
        return no_board("hexagons need an odd number of files, and more than half as many ranks");
    };
    if board.is_hexagonal
        && let Some(seam) = board.seams.into_iter().flatten().next()
    {
        return refuse("misplaced", seam, "the edges of hexagons cannot be joined", "use `squares`, or delete this");
    }
    Ok(grid)
}

/// The grid of several layers that are each like `flat`.
fn stacked(flat: Grid, stack: &ast::Stack) -> Result<Grid, Box<Diagnostic>> {
    if stack.is_overlaid && stack.layers.text != "2" {
        return refuse("out-of-range", stack.span, "only two layers can be overlaid", "write `2 layers overlaid`");
    }
    if let Ok(layers) = stack.layers.text.parse()
        && let Some(grid) = Grid::shaped(flat.files(), flat.ranks(), layers, flat.is_hexagonal(), stack.is_overlaid)
    {
        return Ok(grid);
    }
    let message = format!("this board cannot have {} layers", stack.layers.text);
    let help = format!("a board has from 1 to {} layers, and at most 256 squares in all", Grid::MAX);
    refuse("out-of-range", stack.span, &message, &help)
}

fn refuse(code: &'static str, span: Span, message: &str, help: &str) -> Result<Grid, Box<Diagnostic>> {
    Err(Box::new(Diagnostic::error(code, span, message, help)))
}

/// Reports that the game lacks the statement that begins with `keyword`, unless one that could not be read may be it.
fn report_missing(merged: &Merged, report: &mut Report, keyword: &str, help: &str) {
    let has_typo = report.diagnostics.iter().any(|found| found.code == "syntax") && !merged.unread.is_empty();
    if !has_typo {
        let message = format!("this variant has no `{keyword}`");
        report.add(Diagnostic::error("missing", merged.header.name.span, message, help));
    }
}

impl Resolver<'_> {
    /// Takes the board's holes out of its squares. This comes first, since every other zone leaves them out.
    pub(super) fn cut_holes(&mut self) -> Resolved<()> {
        let Some(expr) = self.merged.board.as_ref().and_then(|board| board.holes.as_ref()) else { return Ok(()) };
        let Zone::Fixed([holes, _]) = self.zone(expr, Context::new(Site::Position))? else {
            return self.mismatch(expr, Wanted::FIXED_ZONE, "`a1 | d4..e5`");
        };
        self.board.squares &= !holes;
        Ok(())
    }

    /// A square of the grid, which may be a hole.
    pub(super) fn square(&mut self, word: &Word) -> Resolved<Square> {
        let grid = self.board.grid;
        match grid.parse(&word.text) {
            Some(square) if grid.encloses(square) => Ok(square),
            Some(_) | None => self.off_board(word, &word.text),
        }
    }

    /// Fails because the board has no such square, file or rank as `what` names.
    pub(super) fn off_board<T>(&mut self, word: &Word, what: &str) -> Resolved<T> {
        let grid = self.board.grid;
        let last_file = grid.letter(grid.files() - 1);
        let ranks = grid.ranks();
        let help = if grid.is_hexagonal() {
            format!("the files run from a to {last_file}, with no j, and the middle one has {ranks} ranks")
        } else {
            format!("the board runs from a1 to {last_file}{ranks}")
        };
        self.fail("off-board", word.span, format!("{what} is not on the board"), help)
    }

    /// The squares of each drawn line, repeated on each layer.
    pub(super) fn lines(&mut self, lines: &[Vec<Word>]) -> Resolved<Vec<Vec<Square>>> {
        let grid = self.board.grid;
        let flat = self.flat_lines(lines)?;
        let lifted = |layer, line: &[Square]| {
            line.iter().filter_map(|&at| grid.square_on(layer, grid.file(at), grid.rank(at))).collect()
        };
        Ok((0..grid.layers()).flat_map(|layer| flat.iter().map(move |line| lifted(layer, line))).collect())
    }

    /// The prohibition that a board of overlaid layers has. They are written as one, so no move may leave a piece above
    /// another.
    pub(super) fn overlay_prohibition(&self, model: &Model) -> Option<Forbid> {
        let span = self.merged.board.as_ref()?.stacks.first().filter(|stack| stack.is_overlaid)?.span;
        let grid = self.board.grid;
        let name = "overlaid".to_owned();
        let pieces = Zone::Pieces(None, KindSet::from_iter(model.kinds()));
        let occupied =
            if model.neutrals.is_empty() { pieces } else { pieces.or(Zone::Marked(Label::NEUTRAL, Who::Own)) };
        let above = self.map_of_pairs(MapKind::Step, |lower, upper| lower != upper && grid.footprint(upper) == lower);
        let condition = Condition::any(occupied.clone().and(occupied.image(above)));
        let written = Expr::new(span, ExprKind::Name(name.clone()));
        Some(Forbid { name: Word { text: name, span }, looks_ahead: false, condition, written })
    }

    /// The squares of each drawn line, as written.
    fn flat_lines(&mut self, lines: &[Vec<Word>]) -> Resolved<Vec<Vec<Square>>> {
        self.each(lines, |this, words| {
            this.spend(words[0].span, cost::of_line(words.len()))?;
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
            let help = "add the start position as a FEN, such as `start \"k2/3/2K\"`";
            report_missing(self.merged, self.report, "start", help);
            return;
        };
        // Without every piece's letter, a sound FEN would be refused.
        // An unread statement with a word of one letter may be a misspelt `piece`.
        let piece_unread = self.merged.unread.iter().flatten().any(|word| word.len() == 1 || word == "piece");
        if piece_unread || model.pieces.iter().any(|piece| piece.letters.is_empty()) {
            return;
        }
        let game = model.describe_without_endings();
        match Diagram::parse(&game, &start.text) {
            Ok(diagram) => {
                model.start = start.clone();
                model.diagram = diagram;
            }
            Err(error) => {
                let message = format!("the start position does not fit the game: {}", error.cause());
                let help = "it is a FEN: ranks from the top, the first side in capitals, and numbers for empty squares";
                self.report.add(Diagnostic::error("bad-start", start.span, message, help));
                return;
            }
        }
        for definition in &self.merged.definitions {
            if let Body::Setup { sides, swaps } = &definition.body {
                self.each(sides, |this, side| this.setup(model, &game, side, swaps)).ok();
            } else if let Body::Shuffle { zone, condition } = &definition.body {
                self.shuffle(model, zone, condition.as_ref()).ok();
            }
        }
    }
}
