//! Games that end when the side that has just moved has its pieces in a row, on one line or in a square.

use super::zones::bracketed;
use super::{Converted, Converter};
use crate::region::{MAX_FILES, Region, Square};

/// A sort of line: the option that allows it, its name, its direction, and its step as ranks and files.
const LINES: [(&str, &str, &str, Square); 4] = [
    ("connectHorizontal", "rank", "right", (0, 1)),
    ("connectVertical", "file", "forward", (1, 0)),
    ("connectDiagonal", "rising-diagonal", "(forward + right)", (1, 1)),
    ("connectDiagonal", "falling-diagonal", "(forward + left)", (1, -1)),
];

impl Converter<'_> {
    /// Whether the game has such an ending.
    pub(super) fn has_connection(&self) -> bool {
        ["connectN", "connectNxN", "collinearN"].iter().any(|option| self.config.flag(option))
    }

    pub(super) fn connection(&mut self) -> Converted {
        let config = self.config;
        let has_region = |option: &str| self.zone(&self.regions(option, [true; 2])).is_some();
        self.refuse_if(
            has_region("connectRegion1") && has_region("connectRegion2"),
            "connectRegion1",
            "a chain between two regions is not converted, since no zone follows one of any length",
        )?;
        let types = config.types("connectPieceTypes");
        let Some(men) = self.names(|slot| types.contains(&slot)).filter(|_| self.has_connection()) else {
            return Ok(());
        };
        let men = bracketed(&men);
        let lines = || LINES.into_iter().filter(|(option, ..)| config.flag(option));
        // No board has a longer line.
        let length = |option: &str| Some(config.number(option)).filter(|length| (1..=MAX_FILES).contains(length));

        if let Some(length) = length("connectN") {
            let rows: Vec<String> = lines().map(|(_, _, direction, _)| row_end(&men, direction, length)).collect();
            if !rows.is_empty() {
                let rows = self.named("row-ends", rows.join(" | "));
                self.end_by_connection("connection", &rows);
            }
        }
        if let Some(length) = length("connectNxN") {
            let edge = self.named("square-edges", row_end(&men, "right", length));
            self.end_by_connection("square", &format!("({})", row_end(&edge, "forward", length)));
        }
        if let Some(count) = length("collinearN") {
            for (_, name, _, step) in lines() {
                let long_lines =
                    self.lines_along(step).into_iter().filter(|line| line.squares().count() >= count as usize);
                let has_enough = |line| format!("count({men} & {}) >= {count}", bracketed(&self.board.zone(line)));
                let tests: Vec<String> = long_lines.map(has_enough).collect();
                if !tests.is_empty() {
                    self.end_by_connection(&format!("one-{name}"), &format!("({})", tests.join(" or ")));
                }
            }
        }
        Ok(())
    }

    fn end_by_connection(&mut self, name: &str, condition: &str) {
        self.output.add(format!("end {name}: not to move and {condition} -> {}", self.config.text("connectValue")));
    }

    /// The board's lines that run along a step.
    fn lines_along(&self, (up, across): Square) -> Vec<Region> {
        let all = self.board.all();
        let firsts = all.squares().filter(|&(rank, file)| !all.contains((rank - up, file - across)));
        let line = |(rank, file): Square| {
            (0..MAX_FILES).map(|steps| (rank + steps * up, file + steps * across)).collect::<Region>()
        };
        firsts.map(|first| line(first) & all).collect()
    }
}

/// The last square of each unbroken row of so many squares of a zone.
fn row_end(zone: &str, direction: &str, length: i32) -> String {
    (1..length).fold(zone.to_owned(), |shorter, _| format!("{zone} & {direction} of {}", super::operand(&shorter)))
}
