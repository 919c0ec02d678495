//! The tags with which a `.gib` file gives its start position, and its numbering of squares.
//!
//! ```text
//! [초차림 "상마상마"]           a side's setup: the pieces on the squares that it may change, from file a
//! [판 "차/3장/…/4將/8車 한"]    or else the whole board, and who is to move
//! [기보형식 "구좌표"]           the squares are numbered in the old way, by file
//! ```
//!
//! The words for sides and pieces are those of the game's numeric notation.

use std::ops::RangeInclusive;

use qigen_rules_dsl::model::{KindSet, Style};
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Piece, Position, Side, Square, Variant};
use qigen_sort::Order;

use crate::notation::Lexicon;
use crate::text::{narrowed, split_first};
use crate::{MoveCodec, Record};

const BOARD: &str = "판";
/// The key of a setup is a side's name, and then one of these.
const SETUPS: [&str; 2] = ["차림", "포진"];
/// The value of a tag about which nothing is known.
const UNKNOWN: &str = "미상";
const NUMBERING: &str = "기보형식";
const OLD_NUMBERING: &str = "구좌표";
/// All the syllables of Hangul.
const HANGUL: RangeInclusive<char> = '가'..='힣';

/// Whether a record says that it has [`Numbering::ByFile`](crate::Numbering::ByFile).
pub(super) fn numbers_by_file(record: &Record) -> bool {
    record.tag(&[NUMBERING]) == Some(OLD_NUMBERING)
}

/// Whether a game has the words that these tags are written in.
pub(super) fn can_be_read_by(codec: &MoveCodec) -> bool {
    codec.lexicon(Style::Numeric).is_some()
}

/// Whether a tag says what a FEN says in PGN.
pub(super) fn is_about_the_start(key: &str) -> bool {
    key == BOARD || key == NUMBERING || SETUPS.iter().any(|setup| key.ends_with(setup))
}

/// The start position, or `None` if the record has no such tags. An error says what is wrong with them.
pub(super) fn start(record: &Record, codec: &MoveCodec) -> Result<Option<Position<Variant>>, String> {
    let Some((first_key, _)) = record.tags.iter().find(|(key, _)| is_about_the_start(key)) else { return Ok(None) };
    let variant = codec.variant();
    let Some(lexicon) = codec.lexicon(Style::Numeric) else {
        return Err(format!("{} has no numeric notation to read `{first_key}` with", variant.description().name()));
    };
    let position = match record.tag(&[BOARD]) {
        Some(text) => board(variant, lexicon, &narrowed(text)).map_err(|cause| format!("bad `{BOARD}`: {cause}"))?,
        None => with_setups(record, variant, lexicon)?,
    };
    Ok(Some(position))
}

/// The usual start, with each setup that a record's tags give.
fn with_setups(record: &Record, variant: &Variant, lexicon: &Lexicon) -> Result<Position<Variant>, String> {
    let mut setups = Vec::new();
    for (key, value) in &record.tags {
        let Some((side, rest)) = lexicon.sides.strip(key) else { continue };
        if !SETUPS.contains(&rest) || matches!(value.trim(), "" | UNKNOWN) {
            continue;
        }
        let setup = pieces(lexicon, &narrowed(value)).and_then(|pieces| setup_with(variant, side, &pieces));
        let unknown = || format!("`{value}` is none of {}'s setups", variant.description().side_name(side));
        setups.push((side, setup.ok_or_else(unknown)?));
    }
    Position::with_setup(variant.clone(), &setups).map_err(|error| error.to_string())
}

/// The pieces that a text names one after another, or `None` if it has anything else.
fn pieces(lexicon: &Lexicon, mut text: &str) -> Option<Vec<KindSet>> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (kinds, rest) = lexicon.pieces.strip(text.trim())?;
        pieces.push(kinds);
        text = rest;
    }
    Some(pieces)
}

/// The name of the side's setup that puts these pieces on the squares that its setups may change, from file a on.
fn setup_with<'a>(variant: &'a Variant, side: Side, pieces: &[KindSet]) -> Option<&'a str> {
    let choices = &variant.description().data().setups.iter().find(|step| step.side == side)?.choices;
    let mut squares: Vec<Square> = choices.iter().flat_map(|choice| choice.swaps.as_flattened()).copied().collect();
    squares.order();
    squares.dedup();
    if pieces.len() != squares.len() {
        return None;
    }
    let fits = |name: &&str| {
        let Ok(position) = Position::with_setup(variant.clone(), &[(side, name)]) else { return false };
        let stands_there = |(&square, kinds): (&Square, &KindSet)| {
            position.piece_at(square).is_some_and(|piece| kinds.contains(piece.kind))
        };
        squares.iter().zip(pieces).all(stands_there)
    };
    choices.iter().map(|choice| &*choice.name).find(fits)
}

/// Reads a whole board: its rows from the first side's back rank, with `/` between, and after a space who is to move.
///
/// The first side's pieces are in Hangul, the other's are in Hanja, and a digit is so many empty points. Real files
/// leave out those at the end of a row.
fn board(variant: &Variant, lexicon: &Lexicon, text: &str) -> Result<Position<Variant>, String> {
    let grid = variant.description().grid();
    let mut diagram = Diagram::empty(variant.description());
    let (rows, turn) = text.split_once(' ').unwrap_or((text, ""));
    for (rank, mut row) in rows.split('/').enumerate() {
        let mut file = 0;
        while let Some((first, after_first)) = split_first(row) {
            if let Some(gap) = first.to_digit(10) {
                file += gap as usize;
                row = after_first;
                continue;
            }
            let (kinds, rest) = lexicon.pieces.strip(row).ok_or_else(|| format!("`{first}` is no piece"))?;
            let square =
                grid.square(file, rank).ok_or_else(|| format!("`{first}` in row {} is off the board", rank + 1))?;
            let side = if HANGUL.contains(&first) { Side::First } else { Side::Second };
            diagram.cells[square.index()] = kinds.iter().next().map(|kind| Piece::new(side, kind));
            file += 1;
            row = rest;
        }
    }
    diagram.turn = lexicon.sides.strip(turn.trim()).map_or(Side::First, |(side, _)| side);
    Position::from_diagram(variant.clone(), &diagram).map_err(|error| error.cause().to_owned())
}
