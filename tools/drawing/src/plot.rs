//! Where each square goes in a drawing. Layers stand side by side, and each file of hexagons is half a square off the
//! last.

use qigen_runtime::{Grid, Square};

/// A drawing's columns, and its rows of half a square each.
#[derive(Clone, Copy)]
pub(crate) struct Plot(pub Grid);

impl Plot {
    /// The number of columns: one for each file of each layer, and an empty one between two layers.
    pub fn columns(self) -> usize {
        self.0.layers() * (self.0.files() + 1) - 1
    }

    /// The last row on which a square has its centre.
    pub fn top(self) -> usize {
        2 * (self.0.ranks() - 1)
    }

    /// A square's column from the left, and its row from the bottom.
    pub fn place(self, square: Square) -> (usize, usize) {
        let grid = self.0;
        let file = grid.file(square);
        // A shorter file of hexagons is centred beside the longest.
        let lift = grid.ranks() - grid.height(file);
        (grid.layer(square) * (grid.files() + 1) + file, 2 * grid.rank(square) + lift)
    }

    /// Each rank's number, with the first square of that rank, to whose left it goes.
    pub fn rank_labels(self) -> impl Iterator<Item = (String, Square)> {
        let grid = self.0;
        (0..grid.ranks()).filter_map(move |rank| {
            let file = (0..grid.files()).find(|&file| rank < grid.height(file))?;
            Some(((rank + 1).to_string(), grid.square(file, rank)?))
        })
    }

    /// Each file's letter on each layer, with the first square of that file, below which it goes.
    pub fn file_labels(self) -> impl Iterator<Item = (String, Square)> {
        let grid = self.0;
        let feet = grid.squares().filter(move |&square| grid.rank(square) == 0);
        feet.map(move |square| (grid.letter(grid.file(square)).to_string(), square))
    }

    /// The board as lines of text, with `pitch` columns of it for each file. `cell` must fill them. A rank's number has
    /// `indent` spaces after it.
    pub fn lines(self, pitch: usize, indent: usize, cell: impl Fn(Square) -> String) -> Vec<String> {
        let grid = self.0;
        let blank = " ".repeat(pitch);
        // Two rows below the board, and a column to its left, are for the labels.
        let mut rows = vec![vec![blank; self.columns() + 1]; self.top() + 3];
        for square in grid.squares().filter(|&square| grid.encloses(square)) {
            let (column, row) = self.place(square);
            rows[row + 2][column + 1] = cell(square);
        }
        for (label, square) in self.rank_labels() {
            let (column, row) = self.place(square);
            rows[row + 2][column] = format!("{:>pitch$}", format!("{label}{:indent$}", ""));
        }
        for (label, square) in self.file_labels() {
            let (column, row) = self.place(square);
            rows[row][column + 1] = format!("{:<pitch$}", format!(" {label}"));
        }
        // Only hexagons stand on the odd rows.
        let step = if grid.is_hexagonal() { 1 } else { 2 };
        rows.iter().rev().step_by(step).map(|cells| cells.concat().trim_end().to_owned()).collect()
    }
}

/// The heading of a layer, counted from 0: `layer 1 (A)`.
pub(crate) fn layer_caption(layer: usize) -> String {
    format!("layer {} ({})", layer + 1, Grid::file_letter(layer).to_ascii_uppercase())
}

/// The name and the outline of an SVG element for a hexagon, in a drawing with `pitch` from one file to the next.
pub(crate) fn hexagon((x, y): (i32, i32), pitch: i32, height: i32) -> String {
    let third = f64::from(pitch) / 3.0;
    let half = f64::from(height) / 2.0;
    let corners = [(-2.0, 0.0), (-1.0, -1.0), (1.0, -1.0), (2.0, 0.0), (1.0, 1.0), (-1.0, 1.0)];
    let points = corners.map(|(across, down)| {
        [f64::from(x) + across * third, f64::from(y) + down * half].map(to_one_decimal).join(",")
    });
    format!(r#"polygon points="{}""#, points.join(" "))
}

/// Writes a number as `{:.1}` does. The standard code for that would be a hundredth of the WebAssembly module, and
/// nothing else there needs it.
fn to_one_decimal(number: f64) -> String {
    let tenths = (number.abs() * 10.0).round() as u64;
    format!("{}{}.{}", if number < 0.0 { "-" } else { "" }, tenths / 10, tenths % 10)
}
