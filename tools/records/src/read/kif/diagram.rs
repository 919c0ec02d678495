//! A board diagram in KIF or KI2, with the lines about it.
//!
//! ```text
//! 後手の持駒：角　歩二      the second side's hand: a bishop and two pawns
//!   ５ ４ ３ ２ １
//! +---------------+
//! | ・ ・v金 ・v玉|一       a row: `v` marks a piece of the second side
//!   …
//! +---------------+
//! 先手の持駒：なし          the first side's hand is empty
//! 手数＝24                  how many moves have been made
//! 後手番                    the second side is to move
//! ```

use qigen_rules_dsl::model::Style;
use qigen_runtime::Side;

use super::field;
use crate::Record;
use crate::place::Place;
use crate::start::{Entry, Layout, Spot, names_of_side};
use crate::text::{digits, japanese_number, narrowed, split_first};

const EMPTY_SQUARE: char = '・';
/// The mark before a piece of the second side. Some programs put [`UPRIGHT`] before one of the first.
const UPSIDE_DOWN: char = 'v';
const UPRIGHT: char = '^';
const EMPTY_HAND: &str = "なし";
/// A problem gives the defender all the pieces that stand nowhere else.
const ALL_THE_REST: &str = "残り全部";

/// Whether a line is surely a row of a diagram.
pub(super) fn is_row(line: &str) -> bool {
    line.starts_with('|') && line.contains(EMPTY_SQUARE)
}

fn is_border(line: &str) -> bool {
    line.starts_with("+---") && line.ends_with('+')
}

/// The side whose hand a key is about.
pub(super) fn hand_owner(key: &str) -> Option<Side> {
    side_named(key.strip_suffix("の持駒").or(key.strip_suffix("の持ち駒"))?)
}

fn side_named(name: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| names_of_side(side).contains(&name))
}

/// Takes a line if it belongs to a diagram, and returns whether it does. An error says what is wrong with it.
pub(super) fn take_line(record: &mut Record, number: usize, line: &str) -> Result<bool, String> {
    let narrow = narrowed(line);
    if let Some(row) = narrow.strip_prefix('|') {
        take_row(layout(record, number), number, row)?;
    } else if let Some((side, pieces)) = field(line).and_then(|(key, value)| Some((hand_owner(key)?, value))) {
        take_hand(record, number, side, pieces)?;
    } else if let Some(side) = narrow.strip_suffix('番').and_then(side_named) {
        layout(record, number).turn = Some(side);
    } else if let Some(rest) = narrow.strip_prefix("手数=") {
        let (plies, _) = digits(rest);
        layout(record, number).plies_before = plies.parse::<u16>().map_or(0, usize::from);
    } else {
        let is_file_numbers = narrow.chars().all(|c| c == ' ' || c.is_ascii_digit());
        return Ok(is_file_numbers || is_border(&narrow));
    }
    Ok(true)
}

/// The record's start position, which begins on this line if it has none yet.
fn layout(record: &mut Record, line: usize) -> &mut Layout {
    record.layout.get_or_insert_with(|| Layout::new(Style::Japanese, line))
}

/// Reads what follows the `|` that begins a row. Each square is one character, after a space or the mark of its side.
fn take_row(layout: &mut Layout, line: usize, text: &str) -> Result<(), String> {
    let (squares, _) = text.split_once('|').ok_or("a row of the diagram must end with `|`")?;
    let mut cells = Vec::new();
    let mut side = Side::First;
    for character in squares.chars().filter(|&c| !c.is_whitespace() && c != UPRIGHT) {
        if character.to_ascii_lowercase() == UPSIDE_DOWN {
            side = Side::Second;
        } else {
            cells.push((side, character));
            side = Side::First;
        }
    }
    let row = layout.rows.len() + 1;
    layout.add_row(row, cells.len(), line);
    for (column, (side, character)) in (1..).zip(cells.into_iter().rev()) {
        if character != EMPTY_SQUARE {
            let spot = Spot::Board(Place { column, row });
            layout.entries.push(Entry { side, word: character.to_string(), spot, line });
        }
    }
    Ok(())
}

/// Reads the pieces of a hand, each with its number if that is more than one: `飛　金二　歩十三`.
fn take_hand(record: &mut Record, line: usize, side: Side, text: &str) -> Result<(), String> {
    for part in text.split_whitespace().filter(|&part| part != EMPTY_HAND) {
        let (piece, count) = split_first(part).unwrap_or_default();
        let spot = if part == ALL_THE_REST {
            Spot::RestInHand
        } else if count.is_empty() {
            Spot::Hand(1)
        } else {
            Spot::Hand(japanese_number(count).ok_or_else(|| format!("`{count}` is no number of pieces"))?)
        };
        layout(record, line).entries.push(Entry { side, word: piece.to_string(), spot, line });
    }
    Ok(())
}
