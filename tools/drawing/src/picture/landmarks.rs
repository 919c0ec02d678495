//! The places that the rules single out: goals, and the area to which a royal piece is confined.

use qigen_rules_dsl::model::Path;
use qigen_runtime::{Kind, Side, Square, SquareSet};
use qigen_sort::Order;

use super::faces::banner;
use super::pieces::hex;
use super::{CELL, INK, Painter};

const GOAL: &str = "#2a9d8f";
const FENCE: &str = "#8c2f1b";

impl Painter<'_> {
    pub(super) fn tint_goals(&mut self) {
        for square in self.goals.of(Side::First) | self.goals.of(Side::Second) {
            self.tint(square, GOAL, 0.3);
        }
    }

    /// A goal has a flag for each side that wins there, the first side's on the left. They stand in its corners, to
    /// hide little of a piece.
    pub(super) fn draw_flags(&mut self) {
        // From the square's centre to the foot of the pole.
        let (across, up) = if self.game.grid().is_hexagonal() { (27, -9) } else { (26, 11) };
        for (side, inward) in [(Side::First, 1), (Side::Second, -1)] {
            let colour = hex(banner(self.model, side));
            for square in self.goals.of(side) {
                let (x, y) = self.centre(square);
                self.body += &format!(
                    r#"<path d="M{} {}v-16l{} 5l{} 5" fill="{colour}" stroke="{INK}" stroke-width="1.2"/>"#,
                    x - inward * across,
                    y - up,
                    12 * inward,
                    -12 * inward
                );
            }
        }
    }

    /// Draws a broken line around the squares that a royal piece cannot leave. A board with lines of its own has a
    /// palace drawn already.
    pub(super) fn draw_fences(&mut self) {
        if !self.model.lines.is_empty() || self.game.grid().is_hexagonal() {
            return;
        }
        let mut edges = Vec::new();
        for kind in self.model.royal_kinds().iter() {
            for area in Side::BOTH.map(|side| self.area_of(side, kind)) {
                edges.extend(area.into_iter().flat_map(|square| self.edges_out_of(area, square)));
            }
        }
        // Two fences along one edge would fill each other's gaps.
        edges.order();
        edges.dedup();
        if !edges.is_empty() {
            let path = edges.concat();
            self.body += &format!(
                r#"<path d="{path}" stroke="{FENCE}" stroke-width="3" stroke-dasharray="6 6" stroke-dashoffset="3"/>"#
            );
        }
    }

    /// The squares to which some move of a kind leads.
    fn area_of(&self, side: Side, kind: Kind) -> SquareSet {
        let rules = self.model.rules_of(kind).map(|(_, rule)| rule);
        let walks = rules.filter(|rule| !matches!(rule.path, Path::Drop | Path::Stay));
        walks.flat_map(|rule| rule.routes[side.index()].iter()).map(|route| route.target).collect()
    }

    /// The sides of a square across which there is a square outside `area`, as pieces of an SVG path.
    fn edges_out_of(&self, area: SquareSet, square: Square) -> Vec<String> {
        let grid = self.game.grid();
        let [file, rank, layer] = grid.coordinates(square);
        let neighbours = [(1, 0), (-1, 0), (0, 1), (0, -1)]
            .into_iter()
            .filter_map(|(files, ranks)| grid.at([file + files, rank + ranks, layer]));
        let outside = neighbours.filter(|&next| self.game.squares().contains(next) && !area.contains(next));
        let (x, y) = self.centre(square);
        let edge = |next: Square| match self.centre(next) {
            (next_x, next_y) if next_y == y => format!("M{} {}v{CELL}", (x + next_x) / 2, y - CELL / 2),
            (_, next_y) => format!("M{} {}h{CELL}", x - CELL / 2, (y + next_y) / 2),
        };
        outside.map(edge).collect()
    }
}
