//! The usual names of pieces, which `names.ini` lists.

use std::sync::LazyLock;

use crate::betza::Moves;
use crate::ini::Ini;
use crate::types::PieceType;

/// Each name with its canonical moves, in the order of preference.
static KNOWN: LazyLock<Vec<(String, Moves)>> = LazyLock::new(|| {
    let mut known = Vec::new();
    let mut add = |name: String, betza: &str| {
        if let Ok(moves) = Moves::parse(betza) {
            known.push((name, moves.canonical()));
        }
    };
    for group in &Ini::parse(include_str!("names.ini")).sections {
        for entry in &group.entries {
            add(entry.key.clone(), &entry.value);
        }
    }
    for (piece_type, betza) in PieceType::predefined() {
        add(name_of_type(piece_type), betza);
    }
    known
});

/// Returns the names that suit a piece of this type with these moves, the best first.
pub(crate) fn candidates(piece_type: PieceType, moves: &Moves) -> Vec<String> {
    if !piece_type.is_custom() {
        return vec![name_of_type(piece_type)];
    }
    let moves = moves.canonical();
    KNOWN.iter().filter(|(_, known)| *known == moves).map(|(name, _)| name.clone()).collect()
}

/// Returns a type's option as a name: `janggi-cannon` for `janggiCannon`.
fn name_of_type(piece_type: PieceType) -> String {
    let mut name = String::new();
    for letter in piece_type.option().chars() {
        if letter.is_uppercase() {
            name.push('-');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
