//! A set of squares, cut into the few parts by which a person would name it.
//!
//! The cut is greedy: whole ranks, then whole files, and then blocks from the lowest square that is left. This set is
//! "rank 4, a1..b2 and d1":
//!
//! ```text
//! 4  x x x x
//! 3  . . . .
//! 2  x x . .
//! 1  x x . x
//!    a b c d
//! ```
//!
//! The rest of the board is cut likewise, and is named instead if that is plainly shorter. A snapshot of format 2 is
//! written from these parts, so the same set must always give the same ones, in the same order.

use std::ops::RangeInclusive;

use qigen_runtime::{Side, Square, SquareSet};
use qigen_sort::Order;

use super::geometry::{DARK, LIGHT};
use super::{Board, Map};

/// The fewest squares that are named by their colour. Fewer are clearer one by one.
const MIN_SQUARES_OF_COLOUR: usize = 3;

/// A set of squares: some patches, or the rest of the board.
pub struct Area {
    /// Whether the set is all the board but the patches.
    pub is_rest: bool,
    pub patches: Vec<Patch>,
}

/// A part of a set of squares that has a short name. Ranks, files and layers count from 0.
pub enum Patch {
    Ranks(RangeInclusive<usize>),
    Files(RangeInclusive<usize>),
    /// A rectangle, by its lowest corner and its highest.
    Block(Square, Square),
    Square(Square),
    /// All the dark squares.
    Dark,
    /// All the light squares.
    Light,
    /// Some patches of one layer, or all of it.
    Layer(usize, Area),
}

impl Board {
    /// Cuts a set of squares into patches. On a board of several layers the patches are those of the first layer, and
    /// hold for each, unless they are [`Patch::Layer`]s.
    pub fn area(&self, squares: SquareSet) -> Area {
        if self.grid.layers() > 1 {
            return self.layered_area(squares);
        }
        let inside = self.patches(squares);
        let outside = self.patches(self.squares & !squares);
        // Saying "all but" counts as one patch more, unless the set is over two thirds of the board.
        let is_most = squares.len() > 2 * self.squares.len() / 3;
        let is_rest = outside.is_empty() || outside.len() + usize::from(!is_most) < inside.len();
        Area { is_rest, patches: if is_rest { outside } else { inside } }
    }

    /// The area of a set on a board of several layers: one for all the layers if they are alike, and else one for each.
    fn layered_area(&self, squares: SquareSet) -> Area {
        let grid = self.grid;
        // The squares of a set that are in one layer, moved down to the first.
        let flattened = |squares: SquareSet, layer: usize| -> SquareSet {
            let in_layer = squares.into_iter().filter(|&square| grid.layer(square) == layer);
            in_layer.map(|square| grid.footprint(square)).collect()
        };
        let area = |layer: usize| {
            let flat_board = Self { grid: grid.flat(), squares: flattened(self.squares, layer), ..*self };
            flat_board.area(flattened(squares, layer))
        };
        let is_alike = |layer| [squares, self.squares].iter().all(|&set| flattened(set, layer) == flattened(set, 0));
        if (1..grid.layers()).all(is_alike) {
            return area(0);
        }
        let layers = (0..grid.layers()).filter(|&layer| !flattened(squares, layer).is_empty());
        Area { is_rest: false, patches: layers.map(|layer| Patch::Layer(layer, area(layer))).collect() }
    }

    /// The squares that the second side would mean by the words that name a set for the first.
    ///
    /// That can be more than the set's mirror image: a named rank or file may run over a hole whose mirror image is a
    /// square of the board.
    pub fn mirrored_as_told(&self, squares: SquareSet) -> SquareSet {
        let grid = self.grid;
        let area = self.area(squares);
        let is_in_line = |square: Square| {
            area.patches.iter().any(|patch| match patch {
                Patch::Ranks(ranks) => ranks.contains(&grid.rank(square)),
                Patch::Files(files) => files.contains(&grid.file(square)),
                Patch::Block(..) | Patch::Square(_) | Patch::Dark | Patch::Light | Patch::Layer(..) => false,
            })
        };
        let holes = grid.squares().filter(|&square| !self.squares.contains(square));
        let named_holes: SquareSet = holes.filter(|&hole| is_in_line(hole) != area.is_rest).collect();
        self.orient(squares | named_holes, Side::Second)
    }

    /// The different sets of squares that a map gives the first side, and those that it gives the second. The second's
    /// are `None` if they are the first's mirrored.
    pub fn parts(&self, map: &Map) -> (Vec<SquareSet>, Option<Vec<SquareSet>>) {
        let [first, second] = map.images.each_ref().map(|images| {
            let mut parts: Vec<SquareSet> = images.iter().copied().filter(|part| !part.is_empty()).collect();
            parts.order_by_key(|part| (part.first(), *part));
            parts.dedup();
            parts
        });
        let is_mirrored =
            first.len() == second.len() && first.iter().all(|&part| second.contains(&self.mirrored_as_told(part)));
        (first, (!is_mirrored).then_some(second))
    }

    /// Cuts a set of squares of a board with one layer into patches.
    fn patches(&self, squares: SquareSet) -> Vec<Patch> {
        if squares.len() >= MIN_SQUARES_OF_COLOUR {
            if squares == self.of_colour(DARK) {
                return vec![Patch::Dark];
            }
            if squares == self.of_colour(LIGHT) {
                return vec![Patch::Light];
            }
        }
        let grid = self.grid;
        let mut unnamed = squares;
        let ranks = self.take_lines(squares, &mut unnamed, &|square| grid.rank(square), grid.ranks());
        let files = self.take_lines(squares, &mut unnamed, &|square| grid.file(square), grid.files());
        let mut patches: Vec<Patch> = ranks.into_iter().map(Patch::Ranks).collect();
        patches.extend(files.into_iter().map(Patch::Files));
        while let Some(corner) = unnamed.first() {
            let block = self.block_from(corner, unnamed);
            let last = block.into_iter().last().unwrap_or(corner);
            patches.push(if last == corner { Patch::Square(corner) } else { Patch::Block(corner, last) });
            unnamed &= !block;
        }
        patches
    }

    /// Finds the lines that lie wholly in `squares` and have several squares still `unnamed`, and takes them out of
    /// that.
    ///
    /// The lines are the `count` ranks or files that `line_of` numbers. Returns their numbers, as runs.
    fn take_lines(
        &self,
        squares: SquareSet,
        unnamed: &mut SquareSet,
        line_of: &dyn Fn(Square) -> usize,
        count: usize,
    ) -> Vec<RangeInclusive<usize>> {
        let is_worth_naming = |&number: &usize| {
            let line = self.squares.filter(|square| line_of(square) == number);
            (line & !squares).is_empty() && (line & *unnamed).len() > 1
        };
        let numbers: Vec<usize> = (0..count).filter(is_worth_naming).collect();
        *unnamed = unnamed.filter(|square| !numbers.contains(&line_of(square)));
        numbers.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect()
    }

    /// The block within `squares` whose lowest corner is `corner`: as wide as it can be, and then as tall.
    fn block_from(&self, corner: Square, squares: SquareSet) -> SquareSet {
        let grid = self.grid;
        let has = |file, rank| grid.square(file, rank).is_some_and(|square| squares.contains(square));
        let left = grid.file(corner);
        let bottom = grid.rank(corner);
        let files = left..(left..).find(|&file| !has(file, bottom)).unwrap_or(left);
        let ranks = bottom..(bottom..).find(|&rank| !files.clone().all(|file| has(file, rank))).unwrap_or(bottom);
        squares.filter(|square| files.contains(&grid.file(square)) && ranks.contains(&grid.rank(square)))
    }
}
