//! The usual names of pieces, which `names.ini` lists.

use std::sync::LazyLock;

use crate::betza::Moves;
use crate::ini;
use crate::types::PieceType;

/// Each name with its moves, in the order of preference.
static KNOWN: LazyLock<Vec<(String, Moves)>> = LazyLock::new(|| {
    let (groups, _) = ini::parse(include_str!("names.ini"));
    let listed = groups.iter().flat_map(|group| &group.entries).map(|entry| (entry.key.clone(), &*entry.value));
    let predefined = PieceType::predefined().map(|(slot, betza)| (of_type(slot), betza));
    let all = listed.chain(predefined);
    all.filter_map(|(name, betza)| Some((name, Moves::parse(betza).ok()?.essence()))).collect()
});

/// The names that suit a piece of this type with these moves, the best first.
pub(crate) fn usual(slot: PieceType, moves: &Moves) -> Vec<String> {
    if !slot.is_custom() {
        return vec![of_type(slot)];
    }
    let essence = moves.essence();
    KNOWN.iter().filter(|(_, known)| *known == essence).map(|(name, _)| name.clone()).collect()
}

/// A type's option as a name: `janggi-cannon`.
fn of_type(slot: PieceType) -> String {
    let mut name = String::new();
    for letter in slot.option().chars() {
        name.extend(letter.is_uppercase().then_some('-'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}
