//! The table in `piece-types.txt`.

use qigen_import::PieceType;

const TABLE: &str = include_str!("piece-types.txt");

/// What a type can do towards a mate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strength {
    /// It mates with its king alone.
    Major,
    /// It needs one more piece on the board.
    Minor,
    /// That other piece must not keep to the same colour of square.
    Colourbound,
}

/// The letter of a piece for which Thai has none.
pub(crate) const NO_THAI_LETTER: &str = "X";

pub(crate) fn strength(slot: PieceType) -> Strength {
    match row(slot).first() {
        Some(&"major") => Strength::Major,
        Some(&"colourbound") => Strength::Colourbound,
        _ if slot.is_custom() => Strength::Major,
        _ => Strength::Minor,
    }
}

/// Its usual letter, and the one for a promoted pawn.
pub(crate) fn thai_letters(slot: PieceType) -> [&'static str; 2] {
    let row = row(slot);
    let usual = row.get(1).copied().unwrap_or(NO_THAI_LETTER);
    [usual, row.get(2).copied().unwrap_or(usual)]
}

/// The columns after a type's name.
fn row(slot: PieceType) -> Vec<&'static str> {
    let option = slot.option();
    let mut rows = TABLE.lines().map(str::split_whitespace);
    rows.find_map(|mut words| (words.next()? == option).then(|| words.collect())).unwrap_or_default()
}
