//! The texts of sets of squares, of directions and of paths.
//!
//! The model's board cuts a set into patches and a direction into strides, and this module spells those out. Stored
//! snapshots of format 2 hold the result, so it may not change.

use std::ops::RangeInclusive;

use qigen_rules_dsl::model::{Area, Direction, Half, Leg, Map, Patch, Stride, Turn, Vector};
use qigen_runtime::{Grid, Side, SquareSet};

use super::Formula;
use crate::common::{set, union};

impl Formula<'_> {
    /// The text of some squares, given for each side.
    pub(super) fn fixed_zone(self, squares: &[SquareSet; 2]) -> String {
        let text = self.for_both_sides(
            squares,
            |&squares| self.board.mirrored_as_told(squares),
            |&squares| self.squares(squares),
        );
        let [first, second] = *squares;
        let area = self.board.area(first);
        let is_one_colour = !area.is_rest && matches!(area.patches[..], [Patch::Dark | Patch::Light]);
        if !is_one_colour {
            return text;
        }
        // Unlike `rank 1`, a bare `dark` means the same squares for both sides. So the mirrored ones need another word.
        let colour = self.patches(&area);
        if first == second {
            colour
        } else if text == colour {
            format!("own {colour}")
        } else {
            text
        }
    }

    /// The text of the different sets that a map gives, such as the palaces of a `within`.
    ///
    /// Where two parts overlap, the squares in both are given a further set, which is written with its holders after
    /// `from`.
    pub(crate) fn parts(self, map: &Map) -> String {
        let holders =
            |part: SquareSet, images: &[SquareSet]| self.board.squares.filter(|square| images[square.index()] == part);
        let texts = |parts: &[SquareSet], images: &[SquareSet]| {
            let text = |&part: &SquareSet| {
                let holders = holders(part, images);
                if holders == part {
                    self.squares(part)
                } else {
                    format!("{} from {}", self.squares(part), self.squares(holders))
                }
            };
            set(parts.iter().map(text)).join(" or ")
        };
        let (first, second) = self.board.parts(map);
        let [first_images, second_images] = &map.images;
        let ours = texts(&first, first_images);
        let overlaps = first.iter().any(|&part| holders(part, first_images) != part);
        let second = match second {
            Some(second) => second,
            // Overlapping parts may be alike for the two sides, and yet be given to other squares.
            None if overlaps => first.iter().map(|&part| self.board.mirrored_as_told(part)).collect(),
            None => return ours,
        };
        let [first_name, second_name] = &self.model.sides;
        format!("({ours} for {first_name}, {} for {second_name})", texts(&second, second_images))
    }

    pub(crate) fn squares(self, squares: SquareSet) -> String {
        self.patches(&self.board.area(squares))
    }

    fn patches(self, area: &Area) -> String {
        let grid = self.board.grid.flat();
        let patch = |patch: &Patch| match patch {
            Patch::Ranks(ranks) if ranks.start() == ranks.end() => format!("rank {}", ranks.start() + 1),
            Patch::Ranks(ranks) => format!("ranks {}..{}", ranks.start() + 1, ranks.end() + 1),
            Patch::Files(files) if files.start() == files.end() => {
                format!("file {}", grid.letter(*files.start()))
            }
            Patch::Files(files) => {
                format!("files {}..{}", grid.letter(*files.start()), grid.letter(*files.end()))
            }
            Patch::Block(first, last) => format!("{}..{}", grid.name(*first), grid.name(*last)),
            Patch::Square(square) => grid.name(*square),
            Patch::Dark => "dark".to_owned(),
            Patch::Light => "light".to_owned(),
            Patch::Layer(layer, area) if area.is_rest && area.patches.is_empty() => format!("layer {}", layer + 1),
            Patch::Layer(layer, area) => format!("(layer {} & {})", layer + 1, self.patches(area)),
        };
        match (area.is_rest, area.patches.is_empty()) {
            (true, true) => "the whole board".to_owned(),
            (false, true) => "off the board".to_owned(),
            (true, false) => format!("not {}", union(area.patches.iter().map(patch).collect())),
            (false, false) => union(area.patches.iter().map(patch).collect()),
        }
    }

    /// The text of a path, such as `step orthogonal then slide outward`.
    pub(crate) fn legs(self, legs: &[Leg]) -> String {
        legs.iter().map(|leg| self.leg(leg)).collect::<Vec<_>>().join(" then ")
    }

    fn leg(self, leg: &Leg) -> String {
        let direction = self.direction(&leg.direction);
        if leg.takes {
            return format!("take {direction}");
        }
        if !leg.hops && leg.min == 1 && leg.max == 1 {
            return format!("step {direction}");
        }
        // No line is longer than the largest board has squares.
        let is_unbounded = leg.max >= Grid::MAX * Grid::MAX;
        let range = match (leg.min, leg.max) {
            (1, _) if is_unbounded => String::new(),
            (min, _) if is_unbounded => format!(" {min}.."),
            (min, max) if min == max => format!(" {min}"),
            (min, max) => format!(" {min}..{max}"),
        };
        let verb = if leg.hops { "hop" } else { "slide" };
        format!("{verb}{range} {direction}")
    }

    /// The text of a direction, given for each side.
    pub(super) fn direction(self, direction: &[Direction; 2]) -> String {
        let text = |direction: &Direction| {
            let strides: Vec<String> =
                self.board.strides(direction).iter().flat_map(|stride| self.stride(stride)).collect();
            if strides.is_empty() { "nowhere".to_owned() } else { union(strides) }
        };
        self.for_both_sides(direction, |direction| self.board.orient_direction(direction, Side::Second), text)
    }

    /// The alternatives that one stride gives to the `|` of its direction.
    fn stride(self, stride: &Stride) -> Vec<String> {
        let text = match stride {
            Stride::Straight { ways, distances } => {
                let ways: Vec<String> = ways.iter().map(|way| way.formula.to_owned()).collect();
                let multiple = |run: &RangeInclusive<i32>| match (*run.start(), *run.end()) {
                    (1, 1) => ways.clone(),
                    (first, last) if first == last => vec![format!("({first} * {})", union(ways.clone()))],
                    (first, last) => vec![format!("({first}..{last} * {})", union(ways.clone()))],
                };
                return distances.iter().flat_map(multiple).collect();
            }
            Stride::Leap { short, long, half: None } => format!("({short},{long})"),
            Stride::Leap { short, long, half: Some(half) } => format!("(({short},{long}) & {})", half_name(*half)),
            Stride::Offset { vector: Vector { files, ranks, .. }, both_ways } => {
                let across = if *both_ways {
                    "sideways"
                } else if *files > 0 {
                    "right"
                } else {
                    "left"
                };
                let along = if *ranks > 0 { "forward" } else { "backward" };
                format!("({} + {})", times(ranks.abs(), along), times(files.abs(), across))
            }
            Stride::Sum(parts) => {
                let parts: Vec<String> = parts.iter().map(|(count, way)| times(*count, way.formula)).collect();
                format!("({})", parts.join(" + "))
            }
            Stride::Climb { layers, along } => {
                let climb = times(layers.abs(), if *layers > 0 { "up" } else { "down" });
                match along {
                    Some(along) => format!("({climb} + {})", union(self.stride(along))),
                    None => format!("({climb})"),
                }
            }
            Stride::Half(half) => half_name(*half).to_owned(),
            Stride::Track { squares, both_ways } => {
                let line = squares.iter().map(|&square| self.board.grid.name(square)).collect::<Vec<_>>().join("-");
                if *both_ways { line } else { format!("({line} one way)") }
            }
            Stride::Turn(Turn::Straight) => "straight".to_owned(),
            Stride::Turn(Turn::Outward) => "outward".to_owned(),
            Stride::Turn(Turn::Across) => "across".to_owned(),
        };
        vec![text]
    }
}

/// So many steps one way, such as `2 * forward`.
fn times(factor: i32, way: &str) -> String {
    if factor == 1 { way.to_owned() } else { format!("{factor} * {way}") }
}

fn half_name(half: Half) -> &'static str {
    match half {
        Half::Advancing => "advancing",
        Half::Retreating => "retreating",
        Half::Leftward => "leftward",
        Half::Rightward => "rightward",
    }
}
