//! A record's first position, which each format gives in its own way.
//!
//! | Way | Formats | Module |
//! |---|---|---|
//! | A `FEN` or an `SFEN` tag | PGN and USI. The readers of XQF and DhtmlXQ make one | |
//! | The name of a handicap | KIF | `handicaps.txt` has their SFENs |
//! | A diagram, or a list of pieces | KIF and CSA | `layout` |
//! | Tags for a board, or for each side's setup | `.gib` | `gib` |
//!
//! A record that has none of these begins in the game's usual start position.

mod gib;
mod layout;

use qigen_runtime::internal::Diagram;
use qigen_runtime::{FenError, FenField, Position, Side, Variant};
use qigen_text::excerpt;

pub(crate) use self::layout::{Entry, Layout, Spot};
use crate::text::narrowed;
use crate::{Fault, MoveCodec, Numbering, Record};

/// The key under which KIF names a start position.
pub(crate) const HANDICAP: &str = "手合割";
/// What KIF calls the two sides in an even game, and in a handicap game.
pub(crate) const EVEN_SIDE_NAMES: [&str; 2] = ["先手", "後手"];
pub(crate) const HANDICAP_SIDE_NAMES: [&str; 2] = ["下手", "上手"];

/// Both of KIF's names for a side.
pub(crate) fn names_of_side(side: Side) -> [&'static str; 2] {
    [EVEN_SIDE_NAMES[side.index()], HANDICAP_SIDE_NAMES[side.index()]]
}

/// A start position that KIF has a name for.
pub(crate) struct Handicap {
    /// What follows [`HANDICAP`].
    pub name: &'static str,
    /// `None` for a game's usual start.
    pub sfen: Option<&'static str>,
}

/// All the start positions that KIF has a name for.
pub(crate) fn handicaps() -> impl Iterator<Item = Handicap> {
    let rows = include_str!("handicaps.txt").lines().filter(|line| !line.starts_with('#'));
    let rows = rows.filter_map(|line| line.split_once(':'));
    rows.map(|(name, sfen)| Handicap { name, sfen: Some(sfen.trim()).filter(|sfen| !sfen.is_empty()) })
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
    /// Whether a related game might take the position. It is `false` if that fits this game's board and pieces, and
    /// only its rules refuse it.
    pub may_be_of_another_game: bool,
}

impl Refusal {
    /// A refusal at the record's first line, which speaks neither for this game nor for another.
    fn new(record: &Record, cause: String) -> Self {
        Self { fault: Fault { line: record.line, cause }, has_its_words: false, may_be_of_another_game: false }
    }

    fn of_fen(record: &Record, error: FenError) -> Self {
        Self { may_be_of_another_game: error.field() != FenField::Position, ..Self::new(record, error.to_string()) }
    }
}

/// The position in which a record begins, under the rules of `codec`.
pub(crate) fn position(record: &Record, codec: &MoveCodec) -> Result<Position<Variant>, Refusal> {
    let variant = codec.variant();
    if let Some(fen) = record.tag(&["FEN"]) {
        return Position::from_fen(variant.clone(), fen).map_err(|error| Refusal::of_fen(record, error));
    }
    if let Some(sfen) = record.tag(&["SFEN"]) {
        return from_sfen(record, variant, sfen);
    }
    let usual = named_start(record, variant)?;
    if let Some(layout) = &record.layout {
        let refusal = |fault| Refusal { fault, has_its_words: true, may_be_of_another_game: true };
        return layout.position(codec, &usual).map_err(refusal);
    }
    let refusal = |cause| Refusal { has_its_words: gib::can_be_read_by(codec), ..Refusal::new(record, cause) };
    Ok(gib::start(record, codec).map_err(refusal)?.unwrap_or(usual))
}

/// The handicap that a record names, or else the game's usual start. Beside a whole diagram the name does not count.
fn named_start(record: &Record, variant: &Variant) -> Result<Position<Variant>, Refusal> {
    let Some(name) = record.tag(&[HANDICAP]) else { return Ok(variant.start()) };
    if record.layout.as_ref().is_some_and(Layout::has_board) {
        return Ok(variant.start());
    }
    let narrow_name = narrowed(name);
    match handicaps().find(|handicap| handicap.name == narrow_name) {
        Some(Handicap { sfen: Some(sfen), .. }) => from_sfen(record, variant, sfen),
        Some(Handicap { sfen: None, .. }) => Ok(variant.start()),
        None => {
            let cause = format!("`{}` is no handicap that qigen knows, and there is no diagram", excerpt(name));
            Err(Refusal::new(record, cause))
        }
    }
}

fn from_sfen(record: &Record, variant: &Variant, sfen: &str) -> Result<Position<Variant>, Refusal> {
    Position::from_sfen(variant.clone(), sfen).map_err(|error| Refusal::of_fen(record, error))
}

/// A warning if the record's FEN may have been meant as an SFEN, which has the other side to move.
pub(crate) fn doubt(record: &Record, codec: &MoveCodec) -> Option<Fault> {
    let cause = Diagram::doubt_about(codec.variant().description(), record.tag(&["FEN"])?)?;
    Some(Fault { line: record.line, cause })
}
