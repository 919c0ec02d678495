//! Moves as USI writes them: `7g7f`, `8h2b+`, `P*5e`.
//!
//! They differ from coordinates in their squares, whose files are numbered from the right and whose ranks are lettered
//! from the top, and in the sign of a drop.

use qigen_runtime::Grid;

use crate::text::{digits, split_first};

/// Whether a word begins as USI's moves do, with a square or with a piece to drop.
pub(crate) fn has_its_shape(text: &str) -> bool {
    let dropped_on = text.split_once('*').map(|(_, square)| square);
    let (file, rest) = digits(dropped_on.unwrap_or(text));
    // A drop ends with its one square, and another move has the file of a second.
    let has_its_ending = match dropped_on {
        // The letters end at `p`, since no board has more than sixteen ranks.
        Some(_) => matches!(rest.as_bytes(), [b'a'..=b'p']),
        None => matches!(rest.as_bytes(), [b'a'..=b'p', b'1'..=b'9', ..]),
    };
    matches!(file.len(), 1 | 2) && has_its_ending
}

/// The coordinates of a move in USI's form. `None` if it names no square, or one that is off the board.
pub fn to_coordinates(grid: Grid, text: &str) -> Option<String> {
    let mut coordinates = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        coordinates.push_str(&rest[..start]);
        let (number, after_number) = digits(&rest[start..]);
        let letter = after_number.bytes().next().filter(u8::is_ascii_lowercase)?;
        let file = grid.files().checked_sub(number.parse().ok()?)?;
        let rank = (grid.ranks() - 1).checked_sub(usize::from(letter - b'a'))?;
        coordinates.push_str(&grid.name(grid.square(file, rank)?));
        rest = &after_number[1..];
    }
    let has_square = rest.len() < text.len();
    has_square.then(|| (coordinates + rest).replace('*', "@"))
}

/// USI's form of a move's coordinates. Whatever in them is no square is kept.
pub fn from_coordinates(grid: Grid, text: &str) -> String {
    let mut usi = String::new();
    let mut rest = text;
    while let Some((first, after_first)) = split_first(rest) {
        let (number, after_number) = digits(after_first);
        let file = grid.file_of_letter(first);
        let rank = number.parse::<usize>().ok().filter(|rank| (1..=grid.ranks()).contains(rank));
        if let Some((file, rank)) = file.zip(rank) {
            usi.push_str(&(grid.files() - file).to_string());
            usi.push(char::from(b'a' + (grid.ranks() - rank) as u8));
            rest = after_number;
        } else {
            usi.push(if first == '@' { '*' } else { first });
            rest = after_first;
        }
    }
    usi
}
