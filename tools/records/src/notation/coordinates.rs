//! `h3e3`, with ranks from 0 `H2-E2`, and as USI has them `7g7f`.

use super::query::{Aim, Mover, Query};
use super::{Board, Numbering};
use crate::text::digits;
use crate::usi;

pub(super) fn parse(position: &Board, text: &str, numbering: Numbering) -> Option<Query> {
    if is_pass(text) {
        return Some(Query::new(Mover::From(position.side(position.turn())), Aim::Stay));
    }
    // In `B1c3` the capital is a piece.
    let mut files = text
        .chars()
        .zip(text.chars().skip(1))
        .filter(|(file, rank)| file.is_ascii_alphabetic() && rank.is_ascii_digit());
    let (first, _) = files.next()?;
    if !text.is_ascii()
        || files.next().is_some_and(|(second, _)| first.is_ascii_uppercase() && second.is_ascii_lowercase())
    {
        return None;
    }
    let spelling = position.read_spelling(&plain(text, numbering)).ok()?;
    let aim = Aim::To(spelling.target);
    Some(Query::new(Mover::Spelt(spelling), aim))
}

/// A move in USI's form, which begins with a digit or has the sign of a drop.
pub(super) fn parse_usi(position: &Board, text: &str) -> Option<Query> {
    let coordinates = usi::to_coordinates(position.description().grid(), text).filter(|_| usi::has_its_shape(text))?;
    parse(position, &coordinates, Numbering::RanksFromOne)
}

/// Whether a word says that the side does not move.
pub(crate) fn is_pass(text: &str) -> bool {
    matches!(text, "--" | "Z0" | "@@@@" | "0000" | "pass" | "パス")
}

/// The text with ranks from 1.
pub(super) fn plain(text: &str, numbering: Numbering) -> String {
    if numbering == Numbering::RanksFromZero { renumbered(text, 1) } else { text.to_owned() }
}

/// Adds to each number in a text.
pub fn renumbered(mut text: &str, by: i32) -> String {
    let mut result = String::new();
    while let Some(start) = text.find(|c: char| c.is_ascii_digit()) {
        let (number, rest) = digits(&text[start..]);
        result.push_str(&text[..start]);
        result.push_str(
            &number.parse::<u8>().map_or_else(|_| number.to_owned(), |rank| (i32::from(rank) + by).to_string()),
        );
        text = rest;
    }
    result + text
}
