//! Games that end when the side that has just moved has its pieces in a row, on one line or in a square.

use super::expr::Expr;
use super::{Converted, Converter};
use crate::region::{MAX_FILES, Region};
use crate::rule_file::Statement;
use crate::sides::Sides;
use crate::squares::{Square, Step};

/// A sort of line along which pieces can connect.
struct Line {
    /// The flag that allows it.
    option: &'static str,
    name: &'static str,
    /// `step` as a rule file says it.
    direction: &'static str,
    step: Step,
}

const LINES: [Line; 4] = [
    Line { option: "connectHorizontal", name: "rank", direction: "right", step: Step::new(0, 1) },
    Line { option: "connectVertical", name: "file", direction: "forward", step: Step::new(1, 0) },
    Line { option: "connectDiagonal", name: "rising-diagonal", direction: "(forward + right)", step: Step::new(1, 1) },
    Line { option: "connectDiagonal", name: "falling-diagonal", direction: "(forward + left)", step: Step::new(1, -1) },
];

impl Converter<'_> {
    pub(super) fn connection(&mut self) -> Converted {
        let config = self.config;
        let has_region = |option: &str| !self.regions(option, Sides::BOTH).is_empty();
        self.refuse_if(
            has_region("connectRegion1") && has_region("connectRegion2"),
            "connectRegion1",
            "a chain between two regions is not converted, since no zone follows one of any length",
        )?;
        let Some(pieces) = self.pieces_of(config.types("connectPieceTypes")) else { return Ok(()) };
        let pieces = pieces.factor();
        let lines: Vec<&Line> = LINES.iter().filter(|line| config.flag(line.option)).collect();
        // An option that is 0 is off, and no board has a line of more than `MAX_FILES`.
        let length_of = |option: &str| Some(config.number(option)).filter(|length| (1..=MAX_FILES).contains(length));

        if let Some(length) = length_of("connectN")
            && !lines.is_empty()
        {
            let ends: Vec<Expr> = lines.iter().map(|line| row_ends(&pieces, line.direction, length)).collect();
            let ends = self.define_zone("row-ends", Expr::union(&ends).as_str());
            self.end_by_connection("connection", ends.as_str());
        }
        if let Some(length) = length_of("connectNxN") {
            // A square is a column of rows.
            let edges = self.define_zone("square-edges", row_ends(&pieces, "right", length).as_str());
            self.end_by_connection("square", &format!("({})", row_ends(&edges, "forward", length)));
        }
        if let Some(count) = length_of("collinearN") {
            for line in lines {
                self.collinear(&pieces, count, line);
            }
        }
        Ok(())
    }

    /// Whether the options ask for such an ending.
    pub(super) fn has_connection(&self) -> bool {
        self.config.flag("connectN") || self.config.flag("connectNxN") || self.config.flag("collinearN")
    }

    /// Ends the game when `count` of the `pieces` stand on one line of a sort, with or without gaps between them.
    fn collinear(&mut self, pieces: &Expr, count: i32, line: &Line) {
        let mut tests = Vec::new();
        for squares in self.lines_along(line.step) {
            if squares.squares().count() >= count as usize {
                tests.push(format!("count({pieces} & {}) >= {count}", self.board.zone(squares).factor()));
            }
        }
        if !tests.is_empty() {
            self.end_by_connection(&format!("one-{}", line.name), &format!("({})", tests.join(" or ")));
        }
    }

    fn end_by_connection(&mut self, name: &str, condition: &str) {
        let award = self.config.outcome("connectValue").word();
        self.output.add(Statement::end(name, &format!("not to move and {condition}"), award));
    }

    /// Returns the board's lines that run along a step.
    fn lines_along(&self, step: Step) -> Vec<Region> {
        let board = self.board.all();
        let firsts = board.squares().filter(|&square| !board.contains(square + -step));
        let line_from = |first: Square| (0..MAX_FILES).map(|steps| first + step * steps).collect::<Region>() & board;
        firsts.map(line_from).collect()
    }
}

/// Returns the last square of each unbroken row of `length` squares of a zone. Such a square is in the zone, and
/// follows the end of a row that is one shorter.
fn row_ends(zone: &Expr, direction: &str, length: i32) -> Expr {
    let mut ends = zone.clone();
    for _ in 1..length {
        ends = Expr::phrase_with(format!("{zone} & {direction} of {}", ends.operand()), zone);
    }
    ends
}
