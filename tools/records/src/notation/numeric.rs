//! Squares as two digits: the row from the top, in which the tenth is 0, and the file. `71졸72`, or `P71-72`.

use qigen_rules_dsl::model::{KindSet, Sign};
use qigen_runtime::{Grid, Move, Square, SquareSet};

use super::lexicon::optional;
use super::query::{Aim, Mover, Query, changes, holders};
use super::{Board, Lexicon, Notation, Numbering};
use crate::text::digits;

pub(super) fn parse(position: &Board, lexicon: &Lexicon, text: &str, numbering: Numbering) -> Option<Query> {
    let (game, side) = (position.description(), position.turn());
    let sided = |text| lexicon.sides.strip(text).filter(|&(named, _)| named == side).map(|(_, rest)| rest);
    if [Some(text), sided(text)].into_iter().flatten().any(|text| lexicon.after(Sign::Pass, text) == Some("")) {
        return Some(Query::new(Mover::From(position.side(side)), Aim::Stay));
    }
    let piece = |text| sided(text).and_then(|rest| lexicon.pieces.strip(rest)).or_else(|| lexicon.pieces.strip(text));
    let (before, text) = optional(piece(text), text);
    let (origin, text) = digits(text);
    let (between, text) = optional(piece(text), text);
    let (target, text) = digits(text.strip_prefix(['-', 'x']).unwrap_or(text));
    let (origin, target) = (square(game.grid(), origin, numbering)?, square(game.grid(), target, numbering)?);

    let (becomes, text) =
        optional(lexicon.after(Sign::Becomes, text).and_then(|rest| lexicon.pieces.strip(rest)), text);
    // The victim and the check only repeat what the squares say.
    let is_end = |text: &str| lexicon.after(Sign::Check, text).unwrap_or(text).trim_end_matches(['+', '#']).is_empty();
    let victim = lexicon.after(Sign::Capture, text).unwrap_or(text);
    let is_whole = is_end(text) || lexicon.pieces.strip(victim).is_some_and(|(_, rest)| is_end(rest));
    let kinds = before.or(between).unwrap_or_else(|| game.kinds().collect::<KindSet>());
    let mover = Mover::From(holders(position, side, kinds) & SquareSet::single(origin));
    is_whole.then(|| Query { becomes, ..Query::new(mover, Aim::To(target)) })
}

fn square(grid: Grid, digits: &str, numbering: Numbering) -> Option<Square> {
    let number = usize::from(digits.parse::<u8>().ok()?);
    if numbering == Numbering::ByFile {
        return grid.square(number.checked_sub(1)? / 10, (number - 1) % 10);
    }
    let [row, file] = [number / 10, number % 10].map(|digit| (digit + 9) % 10);
    grid.square(file, grid.ranks().checked_sub(row + 1)?).filter(|_| digits.len() == 2)
}

pub(super) fn spellings(position: &Board, mv: Move, notation: &Notation) -> Vec<String> {
    let (game, side) = (position.description(), position.turn());
    let (grid, word) = (game.grid(), |sign: Sign, side| notation.word(sign, side).unwrap_or_default());
    let name = |square: Square| format!("{}{}", (grid.ranks() - grid.rank(square)) % 10, (grid.file(square) + 1) % 10);
    let change =
        changes(game, mv).map(|kind| format!("{}{}", word(Sign::Becomes, side), word(Sign::Piece(kind), side)));
    let victim = position
        .piece_at(mv.target())
        .filter(|piece| piece.side != side)
        .map(|piece| word(Sign::Piece(piece.kind), piece.side));
    let parts = [
        name(mv.origin()).as_str(),
        game.action(mv).map_or("", |action| word(Sign::Piece(action.kind), side)),
        &name(mv.target()),
        &change.unwrap_or_default(),
        victim.unwrap_or_default(),
        if position.gives_check(mv) { word(Sign::Check, side) } else { "" },
    ]
    .concat();
    notation.word(Sign::Pass, side).map(str::to_owned).into_iter().chain([parts]).collect()
}
