//! The shape of a board, which gives its squares their places and their names.

use crate::{Side, Square, SquareSet};

/// The size and the shape of a board.
///
/// ```
/// # use qigen_runtime::Grid;
/// let grid = Grid::new(9, 10).unwrap();
/// let square = grid.parse("h10").unwrap();
/// assert_eq!((grid.file(square), grid.rank(square)), (7, 9));
/// assert_eq!(grid.name(square), "h10");
/// ```
///
/// On hexagons the middle file has all the ranks, and each file further out has one fewer. The squares above a file's
/// last one count as holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    files: u8,
    ranks: u8,
    layers: u8,
    is_hexagonal: bool,
    is_overlaid: bool,
}

/// The file from which hexagons take the next letter, since their notation has no `j`.
const SKIPPED_FILE: usize = 9;

impl Grid {
    /// The most files, ranks and layers that a board can have.
    pub const MAX: usize = 16;

    /// A grid of squares in one layer, if each side is from 1 to [`Grid::MAX`].
    pub const fn new(files: usize, ranks: usize) -> Option<Self> {
        Self::shaped(files, ranks, 1, false, false)
    }

    /// Any grid, if it is small enough. Hexagons need a middle file, and a square in each of the others.
    #[doc(hidden)]
    pub const fn shaped(
        files: usize,
        ranks: usize,
        layers: usize,
        is_hexagonal: bool,
        is_overlaid: bool,
    ) -> Option<Self> {
        const fn fits(extent: usize) -> bool {
            extent >= 1 && extent <= Grid::MAX
        }
        if !fits(files) || !fits(ranks) || !fits(layers) || files * ranks * layers > Square::COUNT {
            return None;
        }
        if is_hexagonal && (files.is_multiple_of(2) || ranks <= files / 2) {
            return None;
        }
        Some(Self { files: files as u8, ranks: ranks as u8, layers: layers as u8, is_hexagonal, is_overlaid })
    }

    /// The number of files.
    pub const fn files(self) -> usize {
        self.files as usize
    }

    /// The number of ranks in one layer.
    pub const fn ranks(self) -> usize {
        self.ranks as usize
    }

    /// The number of layers, which is 1 for most boards.
    pub const fn layers(self) -> usize {
        self.layers as usize
    }

    /// Whether the squares are hexagons.
    pub const fn is_hexagonal(self) -> bool {
        self.is_hexagonal
    }

    /// Whether there are two layers, on which no two pieces ever stand above each other.
    pub const fn is_overlaid(self) -> bool {
        self.is_overlaid
    }

    /// The number of squares, holes included.
    pub const fn area(self) -> usize {
        self.files() * self.ranks() * self.layers()
    }

    /// Every square, holes included, in the order of their indices.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.area()).map(|index| Square::new(index as u8))
    }

    /// The square of the first layer on this file and rank, both counted from 0.
    pub const fn square(self, file: usize, rank: usize) -> Option<Square> {
        self.square_on(0, file, rank)
    }

    /// The square on this layer, file and rank, all counted from 0.
    pub const fn square_on(self, layer: usize, file: usize, rank: usize) -> Option<Square> {
        if layer >= self.layers() || file >= self.files() || rank >= self.ranks() {
            return None;
        }
        Some(Square::new(((layer * self.ranks() + rank) * self.files() + file) as u8))
    }

    /// The square's file, counted from 0.
    pub const fn file(self, square: Square) -> usize {
        square.index() % self.files()
    }

    /// The square's rank in its layer, counted from 0.
    pub const fn rank(self, square: Square) -> usize {
        let row = square.index() / self.files();
        if self.layers == 1 { row } else { row % self.ranks() }
    }

    /// The square's layer, counted from 0.
    pub const fn layer(self, square: Square) -> usize {
        if self.layers == 1 { 0 } else { square.index() / (self.files() * self.ranks()) }
    }

    /// The grid of the first layer alone.
    #[doc(hidden)]
    pub const fn flat(self) -> Self {
        Self { layers: 1, is_overlaid: false, ..self }
    }

    /// The square of the first layer that has this one's file and rank.
    #[doc(hidden)]
    pub const fn footprint(self, square: Square) -> Square {
        Square::new((self.rank(square) * self.files() + self.file(square)) as u8)
    }

    /// The square of the second layer that has this one's file and rank, or this one if there is no such layer.
    #[doc(hidden)]
    pub fn above(self, square: Square) -> Square {
        self.square_on(1, self.file(square), self.rank(square)).unwrap_or(square)
    }

    /// How many ranks a file has.
    #[doc(hidden)]
    pub const fn height(self, file: usize) -> usize {
        self.ranks() - if self.is_hexagonal { file.abs_diff(self.files() / 2) } else { 0 }
    }

    /// Whether a square is within the board's outline.
    #[doc(hidden)]
    pub const fn encloses(self, square: Square) -> bool {
        self.rank(square) < self.height(self.file(square))
    }

    /// A square's file, row and layer, in which each straight line goes by equal steps.
    ///
    /// On squares a row is a rank. On hexagons, whose ranks bend at the middle file, it runs on straight: up and to the
    /// right.
    #[doc(hidden)]
    #[inline]
    pub fn coordinates(self, square: Square) -> [i32; 3] {
        let file = self.file(square);
        [file, self.rank(square) + self.first_row(file), self.layer(square)].map(|count| count as i32)
    }

    /// The inverse of [`Grid::coordinates`], within the board's outline.
    #[doc(hidden)]
    #[inline]
    pub fn at(self, [file, row, layer]: [i32; 3]) -> Option<Square> {
        let file = usize::try_from(file).ok().filter(|&file| file < self.files())?;
        let rank = usize::try_from(row).ok()?.checked_sub(self.first_row(file))?;
        if rank >= self.height(file) {
            return None;
        }
        self.square_on(layer.try_into().ok()?, file, rank)
    }

    /// The row of a file's lowest square. On hexagons, the files left of the middle one begin in higher rows.
    const fn first_row(self, file: usize) -> usize {
        if self.is_hexagonal { (self.files() / 2).saturating_sub(file) } else { 0 }
    }

    /// The squares from `first` up to but not including `last`, if they are on one orthogonal or diagonal of one layer.
    #[doc(hidden)]
    #[inline]
    pub fn run(self, first: Square, last: Square) -> Option<impl Iterator<Item = Square>> {
        let [file, row, layer] = self.coordinates(first);
        let [last_file, last_row, last_layer] = self.coordinates(last);
        let (files, rows) = (last_file - file, last_row - row);
        let steps = if files == 0 || rows == 0 || files.abs() == rows.abs() {
            files.abs().max(rows.abs())
        } else if self.is_hexagonal && (files == -2 * rows || rows == -2 * files) {
            // Two of the diagonals of hexagons take two steps on one axis for each step back on the other.
            files.abs().min(rows.abs())
        } else {
            return None;
        };
        // There are no steps if the two squares have the same file and row.
        let (across, along) = (files / steps.max(1), rows / steps.max(1));
        let squares = (0..steps).filter_map(move |step| self.at([file + step * across, row + step * along, layer]));
        (layer == last_layer).then_some(squares)
    }

    /// The one of some squares that is nearest to `from`, in a straight line. Of several that are as near, it is the
    /// one on the lowest file, and then the one nearest to `side`'s own edge.
    #[doc(hidden)]
    pub fn nearest(self, from: Square, squares: SquareSet, side: Side) -> Option<Square> {
        let origin = self.coordinates(from);
        squares.into_iter().min_by_key(|&square| {
            let place = self.coordinates(square);
            let [files, rows, layers] = [0, 1, 2].map(|axis| place[axis] - origin[axis]);
            // The axes of hexagons meet at 60 degrees.
            let slant = if self.is_hexagonal { files * rows } else { 0 };
            let squared_distance = files * files + rows * rows + slant + layers * layers;
            (squared_distance, files, if side == Side::First { rows } else { -rows })
        })
    }

    /// The square's name, such as `e10`. A capital before it names its layer, `Be4`, but not the first of two overlaid
    /// ones.
    pub fn name(self, square: Square) -> String {
        let mut name = String::new();
        self.write_name(square, &mut name);
        name
    }

    /// Adds the square's name to a text.
    #[doc(hidden)]
    #[inline]
    pub fn write_name(self, square: Square, text: &mut String) {
        let layer = self.layer(square);
        if self.layers > 1 && (layer > 0 || !self.is_overlaid) {
            text.push(Self::file_letter(layer).to_ascii_uppercase());
        }
        text.push(self.letter(self.file(square)));
        // No board has a hundred ranks.
        let number = self.rank(square) as u8 + 1;
        if number >= 10 {
            text.push(char::from(b'0' + number / 10));
        }
        text.push(char::from(b'0' + number % 10));
    }

    /// The square of this name. Without a layer's letter it is on the first.
    pub fn parse(self, name: &str) -> Option<Square> {
        let (letters, digits) = name.split_at(name.find(|digit| ('1'..='9').contains(&digit))?);
        let (layer, file) = match *letters.as_bytes() {
            [file] => (0, file),
            [layer, file] if self.layers > 1 => (layer.to_ascii_lowercase().checked_sub(b'a')?, file),
            _ => return None,
        };
        self.square_on(layer.into(), self.file_of_letter(file.into())?, digits.parse::<usize>().ok()? - 1)
    }

    /// Takes what may be a square's name off the front of a text: its letters, and the digits after them.
    pub(crate) fn split_name(self, text: &str) -> (&str, &str) {
        let has_layer = self.layers > 1 && text.bytes().take_while(u8::is_ascii_alphabetic).count() > 1;
        let letters = if has_layer { 2 } else { text.chars().next().map_or(0, char::len_utf8) };
        text.split_at(letters + text.bytes().skip(letters).take_while(u8::is_ascii_digit).count())
    }

    /// The letter of one of this board's files, which is counted from 0. Hexagons have no `j`.
    pub const fn letter(self, file: usize) -> char {
        let skipped = self.is_hexagonal && file >= SKIPPED_FILE;
        (Self::file_letter(file) as u8 + skipped as u8) as char
    }

    /// The inverse of [`Grid::letter`].
    pub fn file_of_letter(self, letter: char) -> Option<usize> {
        (0..self.files()).find(|&file| self.letter(file) == letter)
    }

    /// The letter of a file that is counted from 0, on a board of squares.
    pub const fn file_letter(file: usize) -> char {
        (b'a' + (file % Self::MAX) as u8) as char
    }
}
