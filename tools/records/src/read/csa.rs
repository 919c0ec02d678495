//! CSA, the format of the Computer Shogi Association, in versions 2 and 3.
//!
//! ```text
//! V2.2                 the version
//! N+Sato               a player: `+` is the first side, and `-` the second
//! $EVENT:Club match    any other tag
//! PI82HI               the start position: here the usual one, without the rook on 82
//! -                    the side to move
//! -3334FU,T12          a move, and the seconds that it took
//! '*A quiet start      a comment
//! %TORYO               how the game ended
//! ```
//!
//! Each statement is told by its first character. A line may hold several with commas between, and a line of `/` parts
//! two games.

use std::collections::VecDeque;

use qigen_rules_dsl::model::Style;
use qigen_runtime::{GameResult, Side};
use qigen_text::excerpt;

use crate::finish::Finish;
use crate::notation::CSA_HAND;
use crate::place::Place;
use crate::record::Item;
use crate::start::{Entry, Layout, Spot};
use crate::text::{narrowed, split_first};
use crate::{Format, Record};

/// The tags for the names of the two sides' players.
const PLAYERS: [&str; 2] = ["Sente", "Gote"];
/// In place of a piece in hand: all that stand nowhere else.
const ALL_THE_REST: &str = "AL";
/// The characters of one square in a row of the board, and of one piece in a list.
const CELL_CHARS: usize = 3;
const ENTRY_CHARS: usize = 4;

/// What is wrong with a statement. It completes a sentence that begins with that statement.
type Complaint = &'static str;

#[derive(Default)]
pub(super) struct Reader {
    game: Option<Record>,
}

/// Whether a line shows that a file has this format.
pub(super) fn is_its_line(line: &str) -> bool {
    // The first row has an empty square, or else the second side's lance, as at the start.
    let is_row = matches!(line.as_bytes(), [b'P', b'1', ..]) && (line.contains(" *") || line.contains("-KY"));
    let is_version = matches!(line, "V2" | "V2.1" | "V2.2" | "V3.0");
    is_version || is_row || line == "PI" || line.starts_with("'CSA") || is_move(line)
}

/// Whether a text begins with a move such as `+7776FU`.
fn is_move(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'+' | b'-', b'0'..=b'9', b'0'..=b'9', b'1'..=b'9', b'1'..=b'9', b'A'..=b'Z', b'A'..=b'Z', ..]
    )
}

impl Reader {
    /// Takes a line, and adds to `done` any game that ends before it.
    pub fn take_line(&mut self, number: usize, line: &str, done: &mut VecDeque<Record>) {
        // Files that are simply joined have no `/` between their games. But `$END_TIME` may follow a game's moves.
        let is_header = line.starts_with(['V', 'N', 'P', '$']) && !line.starts_with("$END_TIME");
        if line == "/" || is_header && self.game.as_ref().is_some_and(has_begun) {
            done.extend(self.finish());
        }
        let is_idle_comment = line.starts_with('\'') && !line.starts_with("'*");
        if line.is_empty() || line == "/" || is_idle_comment {
            return;
        }
        let record = self.game.get_or_insert_with(|| Record::new(Format::Csa, number));
        if !record.grow(line.len() + 1) {
            return;
        }
        // A name or a comment may have commas of its own.
        let is_text = line.starts_with(['\'', 'N', '$']);
        for statement in line.split(|c| c == ',' && !is_text).map(str::trim).filter(|part| !part.is_empty()) {
            if let Err(cause) = take_statement(record, number, statement) {
                record.fail(number, format!("`{}` {cause}", excerpt(statement)));
            }
        }
    }

    pub fn is_between_games(&self) -> bool {
        self.game.as_ref().is_none_or(|game| game.finish.is_some())
    }

    pub fn finish(&mut self) -> Option<Record> {
        self.game.take()
    }
}

/// Whether a record has more than headers.
fn has_begun(record: &Record) -> bool {
    record.finish.is_some() || record.items.iter().rev().any(|item| matches!(item, Item::Word(..)))
}

fn take_statement(record: &mut Record, line: usize, statement: &str) -> Result<(), Complaint> {
    let (sort, rest) = split_first(statement).unwrap_or_default();
    match (sort, side_of(sort)) {
        // The version, and the time that a move took.
        ('V' | 'T', _) => {}
        // Only a comment that begins with a star is meant for the reader.
        ('\'', _) => {
            if let Some(text) = rest.strip_prefix('*') {
                record.add_comment(text);
            }
        }
        ('N', _) => {
            let (side, name) = strip_side(rest).ok_or("names no side")?;
            record.add_tag(PLAYERS[side.index()], name);
        }
        ('$', _) => {
            let (key, value) = rest.split_once(':').ok_or("has no `:`")?;
            record.add_tag(key, value);
        }
        ('P', _) => take_position(layout(record, line), line, &narrowed(rest))?,
        ('%', _) => take_finish(record, statement)?,
        (_, Some(side)) if rest.is_empty() => layout(record, line).turn = Some(side),
        (_, Some(_)) if record.finish.is_some() => return Err("follows the end of the game"),
        (_, Some(_)) => record.add_word(&narrowed(statement), line),
        (_, None) => return Err("is no statement of CSA"),
    }
    Ok(())
}

/// Takes a statement that begins with `%`.
fn take_finish(record: &mut Record, statement: &str) -> Result<(), Complaint> {
    // This is the one word that names a side, whoever is to move.
    if let Some((offender, "ILLEGAL_ACTION")) = strip_side(&statement[1..]) {
        record.ending = Some(GameResult::Win(!offender).to_string());
        record.finish = Some(Finish::WinsByFoul);
        return Ok(());
    }
    record.finish = Some(Finish::of_word(statement).ok_or("is no way for a game to end")?);
    Ok(())
}

/// The record's start position, which begins on this line if it has none yet.
fn layout(record: &mut Record, line: usize) -> &mut Layout {
    record.layout.get_or_insert_with(|| Layout::new(Style::Csa, line))
}

/// Reads what follows a `P`: a row of the board, the usual start without some pieces, or some pieces of one side.
fn take_position(layout: &mut Layout, line: usize, text: &str) -> Result<(), Complaint> {
    let (sort, rest) = match split_first(text) {
        Some(parts) if text.is_ascii() => parts,
        Some(_) | None => return Err("is no part of a position"),
    };
    match sort.to_digit(10) {
        Some(row) => take_row(layout, line, row as usize, rest),
        None => take_pieces(layout, line, sort, rest),
    }
}

/// Reads the squares of a row, from the first side's left: ` * -HI *  *  *  *  * -KA * `.
fn take_row(layout: &mut Layout, line: usize, row: usize, text: &str) -> Result<(), Complaint> {
    // An editor may have taken the space off the end of the line.
    let cells: Vec<&str> = chunks(text, CELL_CHARS).map(str::trim).collect();
    layout.add_row(row, cells.len(), line);
    for (column, cell) in (1..).zip(cells.into_iter().rev()) {
        if cell != "*" {
            let (side, word) =
                strip_side(cell).ok_or("has a square that is neither ` * ` nor a piece such as `+FU`")?;
            layout.entries.push(Entry { side, word: word.to_owned(), spot: Spot::Board(Place { column, row }), line });
        }
    }
    Ok(())
}

/// Reads a list of squares with pieces, such as `82HI22KA`.
///
/// If its `sort` is `I`, they are taken off the usual start. If that is a side's sign, they are given to that side.
fn take_pieces(layout: &mut Layout, line: usize, sort: char, text: &str) -> Result<(), Complaint> {
    layout.begins_as_usual |= sort == 'I';
    for entry in chunks(text, ENTRY_CHARS) {
        let (digits, word) = entry.split_at_checked(2).ok_or("has a piece without a square")?;
        let place = || Place::from_digits(digits).ok_or("has a piece without a square");
        let (side, spot) = match side_of(sort) {
            // For a piece that is taken off, the side does not count.
            None if sort == 'I' => (Side::First, Spot::Removed(place()?)),
            None => return Err("is no part of a position"),
            Some(side) if digits != CSA_HAND => (side, Spot::Board(place()?)),
            Some(side) if word == ALL_THE_REST => (side, Spot::RestInHand),
            Some(side) => (side, Spot::Hand(1)),
        };
        layout.entries.push(Entry { side, word: word.to_owned(), spot, line });
    }
    Ok(())
}

/// An ASCII text in parts of so many characters. The last may be shorter.
fn chunks(text: &str, size: usize) -> impl Iterator<Item = &str> {
    (0..text.len()).step_by(size).map(move |start| &text[start..text.len().min(start + size)])
}

fn side_of(sign: char) -> Option<Side> {
    match sign {
        '+' => Some(Side::First),
        '-' => Some(Side::Second),
        _ => None,
    }
}

/// The side whose sign begins a text, and the rest.
fn strip_side(text: &str) -> Option<(Side, &str)> {
    let (sign, rest) = split_first(text)?;
    Some((side_of(sign)?, rest))
}
