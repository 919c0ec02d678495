//! A record's first position, which each format gives in its own way.

mod gib;
mod layout;

use qigen_runtime::internal::Diagram;
use qigen_runtime::{FenError, FenField, Position, Variant};
use qigen_text::excerpt;

pub(crate) use self::layout::{Entry, Layout, Spot};
use crate::text::narrowed;
use crate::{Fault, MoveCodec, Numbering, Record};

/// The key under which KIF names a start position.
pub(crate) const HANDICAP: &str = "手合割";
/// What KIF calls the two sides: in an even game, and in a handicap game.
pub(crate) const SIDE_NAMES: [[&str; 2]; 2] = [["先手", "後手"], ["下手", "上手"]];

/// Each name that may follow [`HANDICAP`], with its SFEN unless it is a game's usual start.
pub(crate) fn handicaps() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    let rows = include_str!("handicaps.txt").lines().filter(|line| !line.starts_with('#'));
    let rows = rows.filter_map(|line| line.split_once(':'));
    rows.map(|(name, sfen)| (name, Some(sfen.trim()).filter(|sfen| !sfen.is_empty())))
}

/// Whether a tag is one of those that give the start position, or the numbering of its squares.
pub(crate) fn is_about_the_start(key: &str) -> bool {
    ["FEN", "SFEN", "SetUp", HANDICAP].iter().any(|other| key.eq_ignore_ascii_case(other))
        || gib::is_about_the_start(key)
}

/// How a record numbers its squares, if it says so.
pub(crate) fn numbering(record: &Record) -> Option<Numbering> {
    record.numbering.or(gib::numbers_by_file(record).then_some(Numbering::ByFile))
}

/// Why a record has no start position in some game.
pub(crate) struct Refusal {
    pub fault: Fault,
    /// Whether the game has the words in which the position is given, and so is likely to be the record's own.
    pub has_its_words: bool,
    /// False if it fits the game's board and pieces, and only its rules refuse it.
    pub may_be_of_another_game: bool,
}

pub(crate) fn position(record: &Record, codec: &MoveCodec) -> Result<Position<Variant>, Refusal> {
    let variant = codec.variant().clone();
    let refusal = |cause: String| Refusal {
        fault: Fault { line: record.line, cause },
        has_its_words: false,
        may_be_of_another_game: false,
    };
    let of_fen = |error: FenError| Refusal {
        may_be_of_another_game: error.field() != FenField::Position,
        ..refusal(error.to_string())
    };
    let from_sfen = |sfen| Position::from_sfen(variant.clone(), sfen).map_err(of_fen);
    if let Some(fen) = record.tag(&["FEN"]) {
        return Position::from_fen(variant, fen).map_err(of_fen);
    }
    if let Some(sfen) = record.tag(&["SFEN"]) {
        return from_sfen(sfen);
    }

    let is_drawn = record.layout.as_ref().is_some_and(Layout::has_board);
    let mut start = variant.start();
    if let Some(name) = record.tag(&[HANDICAP]).filter(|_| !is_drawn) {
        let unknown =
            || refusal(format!("`{}` is no handicap that qigen knows, and there is no diagram", excerpt(name)));
        let (_, sfen) = handicaps().find(|(known, _)| *known == narrowed(name)).ok_or_else(unknown)?;
        start = sfen.map_or(Ok(start), from_sfen)?;
    }
    if let Some(layout) = &record.layout {
        return layout.position(codec, &start).map_err(|fault| Refusal {
            fault,
            has_its_words: true,
            may_be_of_another_game: true,
        });
    }
    let has_its_words = gib::can_be_read_by(codec);
    Ok(gib::start(record, codec).map_err(|cause| Refusal { has_its_words, ..refusal(cause) })?.unwrap_or(start))
}

/// What the user should know about the way in which the start position was read.
pub(crate) fn doubt(record: &Record, codec: &MoveCodec) -> Option<Fault> {
    let cause = Diagram::doubt_about(codec.variant().description(), record.tag(&["FEN"])?)?;
    Some(Fault { line: record.line, cause })
}
