//! The tags with which a `.gib` file gives its start position, and its numbering of squares.

use qigen_rules_dsl::model::{KindSet, Style};
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Piece, Position, Side, Square, Variant};
use qigen_sort::Order;

use crate::notation::Lexicon;
use crate::text::narrowed;
use crate::{MoveCodec, Record};

const BOARD: &str = "판";
/// Each follows a side's name.
const SETUPS: [&str; 2] = ["차림", "포진"];
const UNKNOWN: &str = "미상";

pub(super) fn numbers_by_file(record: &Record) -> bool {
    record.tag(&["기보형식"]) == Some("구좌표")
}

pub(super) fn can_be_read_by(codec: &MoveCodec) -> bool {
    codec.lexicon(Style::Numeric).is_some()
}

/// Whether a tag says what a FEN says in PGN.
pub(super) fn is_about_the_start(key: &str) -> bool {
    key == BOARD || key == "기보형식" || SETUPS.iter().any(|setup| key.ends_with(setup))
}

/// The start position, if the record has such tags.
pub(super) fn start(record: &Record, codec: &MoveCodec) -> Result<Option<Position<Variant>>, String> {
    let Some((first, _)) = record.tags.iter().find(|(key, _)| is_about_the_start(key)) else { return Ok(None) };
    let game = codec.variant().description();
    let lexicon = codec
        .lexicon(Style::Numeric)
        .ok_or_else(|| format!("{} has no numeric notation to read `{first}` with", game.name()))?;
    if let Some(text) = record.tag(&[BOARD]) {
        return board(codec.variant(), lexicon, &narrowed(text))
            .map(Some)
            .map_err(|cause| format!("bad `{BOARD}`: {cause}"));
    }
    let mut choices = Vec::new();
    for (key, value) in record.tags.iter().filter(|(_, value)| !matches!(value.trim(), "" | UNKNOWN)) {
        if let Some((side, _)) = lexicon.sides.strip(key).filter(|(_, rest)| SETUPS.contains(rest)) {
            let choice = choice(codec.variant(), lexicon, side, &narrowed(value));
            choices
                .push((side, choice.ok_or_else(|| format!("`{value}` is none of {}'s setups", game.side_name(side)))?));
        }
    }
    Position::with_setup(codec.variant().clone(), &choices).map(Some).map_err(|error| error.to_string())
}

/// The setup that puts these pieces on the squares that it may change, from file a on.
fn choice<'a>(variant: &'a Variant, lexicon: &Lexicon, side: Side, mut text: &str) -> Option<&'a str> {
    let step = variant.description().data().setups.iter().find(|step| step.side == side)?;
    let mut squares: Vec<Square> =
        step.choices.iter().flat_map(|choice| choice.swaps.as_flattened()).copied().collect();
    squares.order();
    squares.dedup();
    let mut wanted: Vec<KindSet> = Vec::new();
    while let Some((kinds, rest)) = lexicon.pieces.strip(text.trim()) {
        wanted.push(kinds);
        text = rest;
    }
    let fits = |name: &&str| {
        let Ok(position) = Position::with_setup(variant.clone(), &[(side, name)]) else { return false };
        squares
            .iter()
            .zip(&wanted)
            .all(|(&square, kinds)| position.piece_at(square).is_some_and(|piece| kinds.contains(piece.kind)))
    };
    step.choices
        .iter()
        .map(|choice| &*choice.name)
        .find(fits)
        .filter(|_| text.is_empty() && wanted.len() == squares.len())
}

/// Rows from the first side's back rank, with its pieces in Hangul and the other's in Hanja, and then who is to move.
/// Real files leave out the empty points at the end of a row.
fn board(variant: &Variant, lexicon: &Lexicon, text: &str) -> Result<Position<Variant>, String> {
    let (grid, mut diagram) = (variant.description().grid(), Diagram::empty(variant.description()));
    let (rows, remark) = text.split_once(' ').unwrap_or((text, ""));
    for (rank, mut row) in rows.split('/').enumerate() {
        let mut file = 0;
        while let Some(first) = row.chars().next() {
            if let Some(gap) = first.to_digit(10) {
                (file, row) = (file + gap as usize, &row[1..]);
                continue;
            }
            let (kinds, rest) = lexicon.pieces.strip(row).ok_or_else(|| format!("`{first}` is no piece"))?;
            let square =
                grid.square(file, rank).ok_or_else(|| format!("`{first}` in row {} is off the board", rank + 1))?;
            let side = if ('가'..='힣').contains(&first) { Side::First } else { Side::Second };
            diagram.cells[square.index()] = kinds.iter().next().map(|kind| Piece::new(side, kind));
            (file, row) = (file + 1, rest);
        }
    }
    diagram.turn = lexicon.sides.strip(remark.trim()).map_or(Side::First, |(side, _)| side);
    Position::from_diagram(variant.clone(), &diagram).map_err(|error| error.cause().to_owned())
}
