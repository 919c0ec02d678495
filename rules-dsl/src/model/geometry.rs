//! The board, and directions on it.

use std::ops::{Add, Mul};

use qigen_runtime::{Grid, Side, Square, SquareSet};
use qigen_sort::Order;

use super::Leg;

/// The squares on which a game is played, and how they lie to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The files, ranks and layers that number the squares.
    pub grid: Grid,
    /// The squares of the grid, without its holes.
    pub squares: SquareSet,
    /// Whether the pieces are drawn on the crossings of lines, and not inside squares.
    pub points: bool,
    /// Whether the first file meets the last, and whether the first rank does.
    pub joined: [bool; 2],
    /// Whether the second side's rules are the first's turned by half a circle, not mirrored.
    pub rotated: bool,
}

/// A displacement, towards the last file, the last rank and the last layer.
///
/// On hexagons `ranks` counts rows, which run up and to the right: see `Grid::coordinates`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector {
    pub files: i32,
    pub ranks: i32,
    pub layers: i32,
}

/// The ways in which a leg may set out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Direction {
    /// The steps, each of which a slide repeats. They are sorted, without repeats.
    pub vectors: Vec<Vector>,
    /// Stretches of declared lines, each to be followed from its first square towards its last.
    pub tracks: Vec<Vec<Square>>,
    /// The ways that depend on the leg before.
    pub turns: Vec<Turn>,
}

/// A direction that depends on the last step of the leg before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    /// The same step again.
    Straight,
    /// On and to either side, by the smallest turn that the board has.
    Outward,
    /// At a right angle, to either side.
    Across,
}

/// The [`Board::colour`] of the dark squares.
pub(crate) const DARK: usize = 0;
/// The [`Board::colour`] of the light squares.
pub(crate) const LIGHT: usize = 1;

/// The indices of a square's coordinates. The first two also index [`Board::joined`].
const FILE_AXIS: usize = 0;
const RANK_AXIS: usize = 1;
const LAYER_AXIS: usize = 2;

/// The twelve ways out of a hexagon, clockwise from forward: through an edge, through a corner, and so on in turn.
const HEXAGON_STEPS: [(i32, i32); 12] =
    [(0, 1), (1, 1), (1, 0), (2, -1), (1, -1), (1, -2), (0, -1), (-1, -1), (-1, 0), (-2, 1), (-1, 1), (-1, 2)];

impl Board {
    /// The square that is `vector` away, unless that is off the board or a hole. No step ends where it began.
    pub fn step(&self, square: Square, vector: Vector) -> Option<Square> {
        let [file, row, layer] = self.grid.coordinates(square);
        let wrapped = |axis: usize, at: i32| if self.joined[axis] { at.rem_euclid(self.extent(axis)) } else { at };
        let next = self.grid.at([
            wrapped(FILE_AXIS, file + vector.files),
            wrapped(RANK_AXIS, row + vector.ranks),
            layer + vector.layers,
        ])?;
        (self.squares.contains(next) && next != square).then_some(next)
    }

    /// The squares that repeated steps lead to: up to the edge or a hole, or once round the board.
    pub fn ray(&self, from: Square, vector: Vector) -> impl Iterator<Item = Square> + use<> {
        let board = *self;
        std::iter::successors(board.step(from, vector), move |&square| {
            board.step(square, vector).filter(|&next| next != from)
        })
    }

    /// The board as a leg sees it: without its joined edges, if the leg may not cross those.
    pub fn for_leg(&self, leg: &Leg) -> Self {
        Self { joined: self.joined.map(|is_joined| is_joined && leg.wraps), ..*self }
    }

    /// The holes within the board's outline.
    pub fn holes(&self) -> SquareSet {
        self.grid.squares().filter(|&square| self.grid.encloses(square) && !self.squares.contains(square)).collect()
    }

    /// The board's size, and whatever else of it the rules depend on, as a rule file says it: `8x8, files joined`.
    pub fn shape(&self) -> String {
        let grid = self.grid;
        let mut shape = format!("{}x{}", grid.files(), grid.ranks());
        if grid.is_hexagonal() {
            shape += " hexagons";
        }
        if self.joined[FILE_AXIS] {
            shape += ", files joined";
        }
        if self.joined[RANK_AXIS] {
            shape += ", ranks joined";
        }
        if grid.layers() > 1 {
            shape += &format!(", {} layers", grid.layers());
        }
        if grid.is_overlaid() {
            shape += " overlaid";
        }
        shape
    }

    /// The number of files or of ranks, by axis.
    fn extent(&self, axis: usize) -> i32 {
        [self.grid.files(), self.grid.ranks()][axis] as i32
    }

    /// A number that the squares of one colour share: 0 for the dark ones, and 1 for the light. Hexagons have a third.
    pub fn colour(&self, square: Square) -> usize {
        let [file, row, layer] = self.grid.coordinates(square);
        let layer = if self.grid.is_overlaid() { 0 } else { layer };
        let colour = match self.grid.is_hexagonal() {
            true => (row - file - self.extent(FILE_AXIS) / 2 + layer).rem_euclid(3),
            false => (file + row + layer) % 2,
        };
        colour as usize
    }

    /// The squares that have this [`Board::colour`].
    pub fn of_colour(&self, colour: usize) -> SquareSet {
        self.squares.filter(|square| self.colour(square) == colour)
    }

    /// The step from one square to another. It crosses joined edges if that is shorter.
    pub fn vector(&self, from: Square, to: Square) -> Vector {
        let [from, to] = [from, to].map(|square| self.grid.coordinates(square));
        let shortest = |axis: usize| {
            let direct = to[axis] - from[axis];
            let extent = self.extent(axis);
            if self.joined[axis] && 2 * direct.abs() > extent { direct - direct.signum() * extent } else { direct }
        };
        Vector { files: shortest(FILE_AXIS), ranks: shortest(RANK_AXIS), layers: to[LAYER_AXIS] - from[LAYER_AXIS] }
    }

    /// How far a vector goes towards the last rank. On hexagons it counts half squares.
    pub fn rise(&self, vector: Vector) -> i32 {
        if self.grid.is_hexagonal() { 2 * vector.ranks + vector.files } else { vector.ranks }
    }

    /// Whether a vector goes further than to a square that touches, by an edge or by the corner of a square.
    pub fn is_leap(&self, vector: Vector) -> bool {
        // Hexagons have a third axis within the layer, along which a step goes the sum of the other two.
        let slant = if self.grid.is_hexagonal() { vector.files + vector.ranks } else { 0 };
        [vector.files, vector.ranks, vector.layers, slant].iter().any(|extent| extent.abs() > 1)
    }

    /// A vector of one layer in all its reflections: eight on squares, and twelve on hexagons.
    pub fn reflections(&self, vector: Vector) -> Vec<Vector> {
        let Vector { files: a, ranks: b, .. } = vector;
        // Exchanging the coordinates mirrors a vector. Each of the two is then turned by sixths, or has its signs
        // changed.
        let turned = |(x, y): (i32, i32)| match self.grid.is_hexagonal() {
            true => vec![(x, y), (x + y, -x), (y, -x - y), (-x, -y), (-x - y, x), (-y, x + y)],
            false => vec![(x, y), (-x, y), (x, -y), (-x, -y)],
        };
        [(a, b), (b, a)].into_iter().flat_map(turned).map(|(x, y)| Vector::new(x, y)).collect()
    }

    /// The vectors that a turn gives after a step by `last`. Only `straight` leaves the layer.
    pub fn turned(&self, turn: Turn, last: Vector) -> Vec<Vector> {
        match turn {
            Turn::Straight => vec![last],
            // A step straight up or down has no heading within the layer to turn from.
            Turn::Outward | Turn::Across if (last.files, last.ranks) == (0, 0) => Vec::new(),
            Turn::Outward | Turn::Across if self.grid.is_hexagonal() => turned_on_hexagons(turn, last),
            Turn::Across => vec![Vector::new(last.ranks, -last.files), Vector::new(-last.ranks, last.files)],
            Turn::Outward => outward_on_squares(last),
        }
    }

    /// A square's mirror image: the one that is to each side what this one is to the other. It may be a hole.
    pub fn opposite(&self, square: Square) -> Square {
        let grid = self.grid;
        let file = grid.file(square);
        let layer = grid.layer(square);
        // On hexagons the grid has squares past the end of a short file. They are off the board, and have no image.
        let Some(rank) = (grid.height(file) - 1).checked_sub(grid.rank(square)) else { return square };
        let file = if self.rotated { grid.files() - 1 - file } else { file };
        let layer = if grid.is_overlaid() { layer } else { grid.layers() - 1 - layer };
        grid.square_on(layer, file, rank).unwrap_or(square)
    }

    /// A vector's mirror image: the one that is to each side what this one is to the other.
    pub fn opposite_vector(&self, Vector { files, ranks, layers }: Vector) -> Vector {
        let layers = if self.grid.is_overlaid() { layers } else { -layers };
        match (self.rotated, self.grid.is_hexagonal()) {
            (true, _) => Vector { files: -files, ranks: -ranks, layers },
            (false, true) => Vector { files, ranks: -ranks - files, layers },
            (false, false) => Vector { files, ranks: -ranks, layers },
        }
    }

    /// The squares that `side` means by those that the file writes for the first side.
    pub fn orient(&self, squares: SquareSet, side: Side) -> SquareSet {
        let seen = if side == Side::First { squares } else { squares.into_iter().map(|s| self.opposite(s)).collect() };
        seen & self.squares
    }

    /// The direction that `side` means by the one that the file writes for the first side.
    pub fn orient_direction(&self, direction: &Direction, side: Side) -> Direction {
        let mut seen = direction.clone();
        if side == Side::Second {
            for vector in &mut seen.vectors {
                *vector = self.opposite_vector(*vector);
            }
            for square in seen.tracks.iter_mut().flatten() {
                *square = self.opposite(*square);
            }
        }
        // A hole cuts a track in two.
        let is_hole = |square: &Square| !self.squares.contains(*square);
        seen.tracks = seen.tracks.iter().flat_map(|track| track.split(is_hole)).map(Vec::from).collect();
        seen.normalised()
    }
}

/// The steps that lead `outward` after a step by `last`, on a board of squares.
///
/// ```text
/// after an orthogonal     after a diagonal     after a leap
///      x . x                  . x .               . . x
///      . o .                  . o x               . o .
///      . | .                  / . .               . . .
///                                                 / . .
/// ```
fn outward_on_squares(last: Vector) -> Vec<Vector> {
    match (last.files.signum(), last.ranks.signum()) {
        (0, y) => vec![Vector::new(-1, y), Vector::new(1, y)],
        (x, 0) => vec![Vector::new(x, -1), Vector::new(x, 1)],
        (x, y) if last.files.abs() == last.ranks.abs() => vec![Vector::new(x, 0), Vector::new(0, y)],
        (x, y) => vec![Vector::new(x, y)],
    }
}

/// The steps that `outward` or `across` gives after a step by `last`, on hexagons.
///
/// `outward` turns by 30 degrees, or after a leap takes the nearest diagonal. `across` turns by 90, and follows no
/// leap.
fn turned_on_hexagons(turn: Turn, last: Vector) -> Vec<Vector> {
    let ways = HEXAGON_STEPS.map(|(files, rows)| Vector::new(files, rows));
    let (step, _) = Vector::new(last.files, last.ranks).shortest_step();
    if let Some(index) = ways.iter().position(|&way| way == step) {
        let twelfths = if turn == Turn::Outward { 1 } else { 3 };
        return [twelfths, ways.len() - twelfths].map(|by| ways[(index + by) % ways.len()]).to_vec();
    }
    if turn != Turn::Outward {
        return Vec::new();
    }
    // Twice the dot product with the leap, on axes that meet at 60 degrees.
    let agreement =
        |way: &Vector| way.files * (2 * step.files + step.ranks) + way.ranks * (2 * step.ranks + step.files);
    let diagonals = ways.into_iter().skip(1).step_by(2);
    diagonals.max_by_key(agreement).into_iter().collect()
}

impl Vector {
    /// A vector that stays in its layer.
    pub const fn new(files: i32, ranks: i32) -> Self {
        Self { files, ranks, layers: 0 }
    }

    /// The shortest vector of which this one is a multiple, and that multiple: `(2,4)` is twice `(1,2)`.
    pub fn shortest_step(self) -> (Self, i32) {
        let extents = [self.files, self.ranks, self.layers];
        let longest = extents.iter().map(|extent| extent.abs()).max().unwrap_or(0);
        let count = (1..=longest).rfind(|count| extents.iter().all(|extent| extent % count == 0)).unwrap_or(1);
        let [files, ranks, layers] = extents.map(|extent| extent / count);
        (Self { files, ranks, layers }, count)
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { files: self.files + other.files, ranks: self.ranks + other.ranks, layers: self.layers + other.layers }
    }
}

impl Mul<i32> for Vector {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self { files: self.files * factor, ranks: self.ranks * factor, layers: self.layers * factor }
    }
}

impl Direction {
    /// The number of the direction's steps and of the squares of its tracks, by which the budget is charged.
    pub(crate) fn size(&self) -> u64 {
        (self.vectors.len() + self.tracks.iter().map(Vec::len).sum::<usize>()) as u64
    }

    /// The direction that has these steps, and no tracks or turns.
    pub fn of(vectors: impl IntoIterator<Item = Vector>) -> Self {
        Self { vectors: vectors.into_iter().collect(), ..Self::default() }.normalised()
    }

    /// The same direction in its one form, so that equal directions compare equal.
    pub fn normalised(mut self) -> Self {
        // A step that goes nowhere is none, and nor is one that is too long for any board.
        let fits = |extent: i32| extent.unsigned_abs() < Grid::MAX as u32;
        self.vectors.retain(|&vector| {
            vector != Vector::new(0, 0) && [vector.files, vector.ranks, vector.layers].into_iter().all(fits)
        });
        self.vectors.order();
        self.vectors.dedup();
        self.tracks.retain(|track| track.len() > 1);
        self.tracks.order();
        self.tracks.dedup();
        self.turns.order();
        self.turns.dedup();
        self
    }
}
