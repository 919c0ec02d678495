//! Moves as Korean records have them, with two digits for each square: `71졸72`, `71楚卒72`, `P71-72`.
//!
//! The first digit is the row from the top and the second the file from the left. Both count from 1, and the tenth is
//! 0:
//!
//! ```text
//! 11 12 … 19      the second side's back rank
//! 21 22 … 29
//!  …
//! 01 02 … 09      the first side's back rank
//! ```
//!
//! The piece may stand before the origin or after it, with or without its side. A promotion, the victim and a word for
//! check may follow the target, as in `04楚包34馬장군`.

use qigen_rules_dsl::model::{KindSet, Sign};
use qigen_runtime::{Grid, Move, Position, Side, Square, SquareSet, Variant};

use super::lexicon::optional;
use super::query::{Aim, Mover, Query, new_kind, squares_of};
use super::{Lexicon, Notation, Numbering};
use crate::text::digits;

/// The query of a move, or of a word for a pass.
pub(super) fn parse(
    position: &Position<Variant>,
    lexicon: &Lexicon,
    text: &str,
    numbering: Numbering,
) -> Option<Query> {
    let game = position.description();
    let side = position.turn();
    let is_pass = |text| lexicon.after(Sign::Pass, text) == Some("");
    if is_pass(text) || after_side(lexicon, side, text).is_some_and(is_pass) {
        return Some(Query::pass(position));
    }
    let (piece_before, text) = optional_piece(lexicon, side, text);
    let (origin, text) = digits(text);
    let (piece_between, text) = optional_piece(lexicon, side, text);
    let (target, text) = digits(text.strip_prefix(['-', 'x']).unwrap_or(text));
    let (becomes, text) = optional(lexicon.strip_promotion(text), text);
    let origin = square(game.grid(), origin, numbering)?;
    let target = square(game.grid(), target, numbering)?;
    if !is_only_remarks(lexicon, text) {
        return None;
    }
    let kinds = piece_before.or(piece_between).unwrap_or_else(|| game.kinds().collect());
    let mover = Mover::From(squares_of(position, side, kinds) & SquareSet::single(origin));
    Some(Query { becomes, ..Query::new(mover, Aim::To(target)) })
}

/// What follows a word for this side, if the text begins with one.
fn after_side<'a>(lexicon: &Lexicon, side: Side, text: &'a str) -> Option<&'a str> {
    let (named, rest) = lexicon.sides.strip(text)?;
    (named == side).then_some(rest)
}

/// The piece that may begin a text, perhaps after the word for its side, and the rest.
fn optional_piece<'a>(lexicon: &Lexicon, side: Side, text: &'a str) -> (Option<KindSet>, &'a str) {
    // A side's word may be a piece's too: 楚 is also that side's general.
    let with_side = after_side(lexicon, side, text).and_then(|rest| lexicon.pieces.strip(rest));
    optional(with_side.or_else(|| lexicon.pieces.strip(text)), text)
}

/// Whether the end of a move has no more than its victim and a check. Those only repeat what the squares say.
fn is_only_remarks(lexicon: &Lexicon, text: &str) -> bool {
    let is_only_check =
        |text: &str| lexicon.after(Sign::Check, text).unwrap_or(text).trim_end_matches(['+', '#']).is_empty();
    let victim = lexicon.after(Sign::Capture, text).unwrap_or(text);
    is_only_check(text) || lexicon.pieces.strip(victim).is_some_and(|(_, rest)| is_only_check(rest))
}

/// The square that some digits name, if it is on the board.
fn square(grid: Grid, digits: &str, numbering: Numbering) -> Option<Square> {
    let number = usize::from(digits.parse::<u8>().ok()?);
    if numbering == Numbering::ByFile {
        let from_zero = number.checked_sub(1)?;
        return grid.square(from_zero / 10, from_zero % 10);
    }
    if digits.len() != 2 {
        return None;
    }
    let from_zero = |digit: usize| if digit == 0 { 9 } else { digit - 1 };
    let row = from_zero(number / 10);
    grid.square(from_zero(number % 10), grid.ranks().checked_sub(row + 1)?)
}

/// A square's two digits.
fn square_name(grid: Grid, square: Square) -> String {
    let row = grid.ranks() - grid.rank(square);
    let file = grid.file(square) + 1;
    format!("{}{}", row % 10, file % 10)
}

/// A move's spellings: the word for a pass, which reads back only as a pass, and then the move by its squares.
pub(super) fn spellings(position: &Position<Variant>, mv: Move, notation: &Notation) -> Vec<String> {
    let game = position.description();
    let side = position.turn();
    let word = |sign: Sign, side| notation.word(sign, side).unwrap_or_default();

    let mut text = square_name(game.grid(), mv.origin());
    if let Some(action) = game.action(mv) {
        text += word(Sign::Piece(action.kind), side);
    }
    text += &square_name(game.grid(), mv.target());
    if let Some(kind) = new_kind(game, mv) {
        text += word(Sign::Becomes, side);
        text += word(Sign::Piece(kind), side);
    }
    if let Some(victim) = position.piece_at(mv.target()).filter(|piece| piece.side != side) {
        text += word(Sign::Piece(victim.kind), victim.side);
    }
    if position.gives_check(mv) {
        text += word(Sign::Check, side);
    }
    match notation.word(Sign::Pass, side) {
        Some(pass) => vec![pass.to_owned(), text],
        None => vec![text],
    }
}
