//! Sets of squares and of rules, cut into the few parts by which a person would name them.
//!
//! A snapshot of format 2 is written from these parts, so the same set must always give the same ones.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use qigen_runtime::{Kind, Side, Square, SquareSet};
use qigen_sort::Order;

use super::{Board, Map, Model, WrittenId, WrittenRule};

/// A set of squares: some patches, or the rest of the board.
pub struct Area {
    pub is_rest: bool,
    pub patches: Vec<Patch>,
}

/// Ranks and files count from 0.
pub enum Patch {
    Ranks(RangeInclusive<usize>),
    Files(RangeInclusive<usize>),
    /// Its lowest corner and its highest.
    Block(Square, Square),
    Square(Square),
    Dark,
    Light,
    /// Some patches of one layer, or all of it.
    Layer(usize, Area),
}

/// A set of written rules: some names, or all moves but those.
pub struct MoveNames<'a> {
    pub is_rest: bool,
    /// Sorted.
    pub names: Vec<MoveName<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveName<'a> {
    /// Every move of the piece with this name.
    Piece(&'a str),
    /// Every piece's rule of this name.
    Rule(&'a str),
    /// A piece, and its rule.
    Both(&'a str, &'a str),
}

impl Board {
    /// Its patches are those of the first layer, and hold for each, unless they are layers themselves.
    pub fn area(&self, squares: SquareSet) -> Area {
        if self.grid.layers() > 1 {
            return self.layered_area(squares);
        }
        let (inside, outside) = (self.patches(squares), self.patches(self.squares & !squares));
        let is_rest = outside.len() + 1 < inside.len()
            || outside.is_empty()
            || squares.len() > 2 * self.squares.len() / 3 && outside.len() < inside.len();
        Area { is_rest, patches: if is_rest { outside } else { inside } }
    }

    fn layered_area(&self, squares: SquareSet) -> Area {
        let grid = self.grid;
        let plan = |squares: SquareSet, layer: usize| -> SquareSet {
            squares
                .into_iter()
                .filter(|&square| grid.layer(square) == layer)
                .map(|square| grid.footprint(square))
                .collect()
        };
        let area = |layer: usize| {
            Self { grid: grid.flat(), squares: plan(self.squares, layer), ..*self }.area(plan(squares, layer))
        };
        let is_alike = |layer| [squares, self.squares].iter().all(|&set| plan(set, layer) == plan(set, 0));
        if (1..grid.layers()).all(is_alike) {
            return area(0);
        }
        let layers = (0..grid.layers()).filter(|&layer| !plan(squares, layer).is_empty());
        Area { is_rest: false, patches: layers.map(|layer| Patch::Layer(layer, area(layer))).collect() }
    }

    /// The squares that the second side means by the patches of a set. Those may run over holes, whose mirror images are none.
    pub fn mirrored_as_told(&self, squares: SquareSet) -> SquareSet {
        let (grid, area) = (self.grid, self.area(squares));
        let is_in_line = |square: Square| {
            area.patches.iter().any(|patch| match patch {
                Patch::Ranks(ranks) => ranks.contains(&grid.rank(square)),
                Patch::Files(files) => files.contains(&grid.file(square)),
                Patch::Block(..) | Patch::Square(_) | Patch::Dark | Patch::Light | Patch::Layer(..) => false,
            })
        };
        let holes = grid.squares().filter(|&square| !self.squares.contains(square));
        self.orient(squares | holes.filter(|&hole| is_in_line(hole) != area.is_rest).collect(), Side::Second)
    }

    /// The different sets of squares that a map gives the first side, and the second's too unless they are those mirrored.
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

    /// Whole ranks first, then whole files, and then from the lowest square that is left the widest block and the tallest.
    fn patches(&self, squares: SquareSet) -> Vec<Patch> {
        let grid = self.grid;
        let [dark, light] = [0, 1].map(|colour| self.of_colour(colour));
        if squares.len() > 2 && [dark, light].contains(&squares) {
            return vec![if squares == dark { Patch::Dark } else { Patch::Light }];
        }
        let (mut patches, mut left) = (Vec::new(), squares);
        let mut whole_lines = |line_of: &dyn Fn(Square) -> usize, count: usize| {
            let line = |number: usize| self.squares.filter(|square| line_of(square) == number);
            let is_whole = |&number: &usize| (line(number) & !squares).is_empty() && (line(number) & left).len() > 1;
            let numbers: Vec<usize> = (0..count).filter(is_whole).collect();
            left = left.filter(|square| !numbers.contains(&line_of(square)));
            numbers.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect::<Vec<_>>()
        };
        patches.extend(whole_lines(&|square| grid.rank(square), grid.ranks()).into_iter().map(Patch::Ranks));
        patches.extend(whole_lines(&|square| grid.file(square), grid.files()).into_iter().map(Patch::Files));
        while let Some(corner) = left.first() {
            let (file, rank) = (grid.file(corner), grid.rank(corner));
            let has = |file, rank| grid.square(file, rank).is_some_and(|square| left.contains(square));
            let files = file..(file..).find(|&file| !has(file, rank)).unwrap_or(file);
            let ranks = rank..(rank..).find(|&rank| !files.clone().all(|file| has(file, rank))).unwrap_or(rank);
            let block = left.filter(|square| files.contains(&grid.file(square)) && ranks.contains(&grid.rank(square)));
            let last = block.into_iter().last().unwrap_or(corner);
            patches.push(if last == corner { Patch::Square(corner) } else { Patch::Block(corner, last) });
            left &= !block;
        }
        patches
    }
}

impl Model {
    /// The shortest way to name some written rules, which must be sorted.
    pub fn move_names(&self, rules: &[WrittenId]) -> MoveNames<'_> {
        let names = self.plain_move_names(rules);
        let others: Vec<WrittenId> = (0..self.written.len())
            .map(WrittenId::new)
            .filter(|rule| self.has_path(*rule) && rules.binary_search(rule).is_err())
            .collect();
        let rest = self.plain_move_names(&others);
        // An `on` rule holds for only some of the moves that the other names stand for.
        let is_rest = others.is_empty() || rest.len() < names.len() && rules.iter().all(|&rule| self.has_path(rule));
        MoveNames { is_rest, names: if is_rest { rest } else { names } }
    }

    fn plain_move_names(&self, rules: &[WrittenId]) -> Vec<MoveName<'_>> {
        let (mut partial_kinds, mut partial_names) = (BTreeSet::<Kind>::new(), BTreeSet::new());
        for (source, WrittenRule { kind, syntax: rule }) in
            WrittenId::enumerate(&self.written).filter(|(source, _)| rules.binary_search(source).is_err())
        {
            partial_kinds.extend(self.has_path(source).then_some(kind));
            partial_names.insert(&rule.name.text);
        }
        let name = |&source: &WrittenId| {
            let WrittenRule { kind, syntax: rule } = &self.written[source];
            match (partial_kinds.contains(kind), partial_names.contains(&rule.name.text)) {
                (false, _) => MoveName::Piece(self.kind_name(*kind)),
                (true, false) => MoveName::Rule(&rule.name.text),
                (true, true) => MoveName::Both(self.kind_name(*kind), &rule.name.text),
            }
        };
        rules.iter().map(name).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn has_path(&self, source: WrittenId) -> bool {
        self.written[source].syntax.has_path()
    }
}
