//! A start position as a KIF diagram. The reader of diagrams shows one.

use qigen_rules_dsl::model::Sign;
use qigen_runtime::{Kind, Position, Side, Variant};

use crate::Notation;
use crate::start::EVEN_SIDE_NAMES;
use crate::text::{japanese_numeral, wide_digits};

/// The lines of a position's diagram, with the hands and the turn. An error names a piece that has no character.
pub(super) fn of(position: &Position<Variant>, notation: &Notation) -> Result<String, String> {
    let grid = position.description().grid();
    let border = format!("+{}+\n", "---".repeat(grid.files()));
    let file_numbers: String = (1..=grid.files()).rev().map(|number| format!(" {}", wide_digits(number))).collect();

    let mut text = hand(position, Side::Second, notation)?;
    text += &format!(" {file_numbers}\n{border}");
    for (row, rank) in (1..).zip((0..grid.ranks()).rev()) {
        text.push('|');
        for square in (0..grid.files()).filter_map(|file| grid.square(file, rank)) {
            match position.piece_at(square) {
                Some(piece) => {
                    text.push(if piece.side == Side::First { ' ' } else { 'v' });
                    text += character(position, piece.kind, notation)?;
                }
                None => text += " ・",
            }
        }
        text += &format!("|{}\n", japanese_numeral(row));
    }
    text += &border;
    text += &hand(position, Side::First, notation)?;
    if position.turn() == Side::Second {
        text += &format!("{}番\n", EVEN_SIDE_NAMES[Side::Second.index()]);
    }
    Ok(text)
}

/// The line for a side's hand: `先手の持駒：角　歩二`.
fn hand(position: &Position<Variant>, side: Side, notation: &Notation) -> Result<String, String> {
    let mut parts = Vec::new();
    for (piece, count) in position.diagram().in_hand().filter(|(piece, _)| piece.side == side) {
        let mut part = character(position, piece.kind, notation)?.to_owned();
        if count > 1 {
            part += &japanese_numeral(count);
        }
        parts.push(part);
    }
    let pieces = if parts.is_empty() { "なし".to_owned() } else { parts.join("\u{3000}") };
    Ok(format!("{}の持駒：{pieces}\n", EVEN_SIDE_NAMES[side.index()]))
}

/// The first of a kind's words that is one wide character, which is all that a diagram has room for.
fn character<'a>(position: &Position<Variant>, kind: Kind, notation: &'a Notation) -> Result<&'a str, String> {
    let entries = notation.words.iter().filter(|(sign, _)| *sign == Sign::Piece(kind));
    let mut words = entries.flat_map(|(_, by_side)| &by_side[Side::First.index()]);
    match words.find(|word| word.chars().count() == 1 && !word.is_ascii()) {
        Some(word) => Ok(word),
        None => Err(format!("the {} has no character for a diagram", position.description().kind_name(kind))),
    }
}
