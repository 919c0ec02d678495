//! Moves as two squares: `h3e3`, with ranks from 0 `H2-E2`, and as USI has them `7g7f`.
//!
//! The runtime reads and writes coordinates with ranks from 1. The other forms are rewritten into that one.

use qigen_runtime::{Position, Variant};

use super::Numbering;
use super::query::{Aim, Mover, Query};
use crate::text::digits;
use crate::usi;

/// The query of a move in coordinates, or of a word for a pass.
pub(super) fn parse(position: &Position<Variant>, text: &str, numbering: Numbering) -> Option<Query> {
    if is_pass(text) {
        return Some(Query::pass(position));
    }
    if !text.is_ascii() || !may_be_coordinates(text) {
        return None;
    }
    let spelling = position.read_spelling(&with_ranks_from_one(text, numbering)).ok()?;
    let aim = Aim::To(spelling.target);
    Some(Query::new(Mover::Spelt(spelling), aim))
}

/// Whether a text has a square, and is not SAN such as `B1c3`, whose capital is a piece and not a file.
fn may_be_coordinates(text: &str) -> bool {
    let pairs = text.chars().zip(text.chars().skip(1));
    let mut squares = pairs.filter(|(file, rank)| file.is_ascii_alphabetic() && rank.is_ascii_digit());
    let Some((first_file, _)) = squares.next() else { return false };
    let is_san = squares.next().is_some_and(|(file, _)| first_file.is_ascii_uppercase() && file.is_ascii_lowercase());
    !is_san
}

/// The query of a move in USI's form, which begins with a digit or has the sign of a drop.
pub(super) fn parse_usi(position: &Position<Variant>, text: &str) -> Option<Query> {
    if !usi::has_its_shape(text) {
        return None;
    }
    let coordinates = usi::to_coordinates(position.description().grid(), text)?;
    parse(position, &coordinates, Numbering::RanksFromOne)
}

/// Whether a word says that the side does not move.
pub(crate) fn is_pass(text: &str) -> bool {
    matches!(text, "--" | "Z0" | "@@@@" | "0000" | "pass" | "パス")
}

/// A text whose ranks are in this numbering, with ranks from 1.
pub(super) fn with_ranks_from_one(text: &str, numbering: Numbering) -> String {
    if numbering == Numbering::RanksFromZero { renumbered(text, 1) } else { text.to_owned() }
}

/// A text with `by` added to each number in it. A number that is too large for any rank stays as it is.
pub fn renumbered(mut text: &str, by: i32) -> String {
    let mut result = String::new();
    while let Some(start) = text.find(|c: char| c.is_ascii_digit()) {
        let (number, rest) = digits(&text[start..]);
        result.push_str(&text[..start]);
        match number.parse::<u8>() {
            Ok(rank) => result.push_str(&(i32::from(rank) + by).to_string()),
            Err(_) => result.push_str(number),
        }
        text = rest;
    }
    result + text
}
