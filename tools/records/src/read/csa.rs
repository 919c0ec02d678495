//! CSA, the format of the Computer Shogi Association, in versions 2 and 3.
//!
//! Each statement is told by its first character. A line may hold several with commas between, and a line of `/` parts
//! two games.

use std::collections::VecDeque;

use qigen_rules_dsl::model::Style;
use qigen_runtime::Side;
use qigen_text::excerpt;

use crate::finish::Finish;
use crate::notation::CSA_HAND;
use crate::place::Place;
use crate::record::Item;
use crate::start::{Entry, Layout, Spot};
use crate::text::narrowed;
use crate::{Format, Record};

/// The tags for the names of the two sides' players.
const PLAYERS: [&str; 2] = ["Sente", "Gote"];
/// In place of a piece in hand: all that stand nowhere else.
const ALL_THE_REST: &str = "AL";
/// The characters of one square in a row of the board, and of one piece in a list.
const CELL_CHARS: usize = 3;
const ENTRY_CHARS: usize = 4;

#[derive(Default)]
pub(super) struct Reader {
    game: Option<Record>,
}

pub(super) fn is_its_line(line: &str) -> bool {
    let is_row = matches!(line.as_bytes(), [b'P', b'1', ..]) && (line.contains(" *") || line.contains("-KY"));
    let is_version = matches!(line, "V2" | "V2.1" | "V2.2" | "V3.0");
    is_version || is_row || line == "PI" || line.starts_with("'CSA") || is_move(line)
}

fn is_move(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'+' | b'-', b'0'..=b'9', b'0'..=b'9', b'1'..=b'9', b'1'..=b'9', b'A'..=b'Z', b'A'..=b'Z', ..]
    )
}

impl Reader {
    pub fn take_line(&mut self, number: usize, line: &str, done: &mut VecDeque<Record>) {
        // Files that are simply joined have no `/` between their games.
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

fn has_begun(record: &Record) -> bool {
    record.finish.is_some() || record.items.iter().rev().any(|item| matches!(item, Item::Word(..)))
}

/// An error completes a sentence that begins with the statement.
fn take_statement(record: &mut Record, line: usize, statement: &str) -> Result<(), &'static str> {
    let mut characters = statement.chars();
    let (sort, rest) = (characters.next().unwrap_or_default(), characters.as_str());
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

fn take_finish(record: &mut Record, statement: &str) -> Result<(), &'static str> {
    if let Some((offender, "ILLEGAL_ACTION")) = strip_side(&statement[1..]) {
        record.ending = Some(if offender == Side::First { "0-1" } else { "1-0" }.to_owned());
        record.finish = Some(Finish::WinsByFoul);
        return Ok(());
    }
    record.finish = Some(Finish::of_word(statement).ok_or("is no way for a game to end")?);
    Ok(())
}

fn layout(record: &mut Record, line: usize) -> &mut Layout {
    record.layout.get_or_insert_with(|| Layout::new(Style::Csa, line))
}

/// Reads what follows a `P`: the usual start without some pieces, a row of the board, or some pieces of one side.
fn take_position(layout: &mut Layout, line: usize, text: &str) -> Result<(), &'static str> {
    if !text.is_ascii() || text.is_empty() {
        return Err("is no part of a position");
    }
    let (sort, rest) = (char::from(text.as_bytes()[0]), &text[1..]);
    let parts =
        |size: usize| (0..rest.len()).step_by(size).map(move |start| &rest[start..rest.len().min(start + size)]);
    if let Some(row) = sort.to_digit(10) {
        // An editor may have taken the space off the end of the line.
        let cells: Vec<&str> = parts(CELL_CHARS).map(str::trim).collect();
        layout.add_row(row as usize, cells.len(), line);
        for (column, cell) in (1..).zip(cells.into_iter().rev()).filter(|&(_, cell)| cell != "*") {
            let (side, word) =
                strip_side(cell).ok_or("has a square that is neither ` * ` nor a piece such as `+FU`")?;
            let spot = Spot::Board(Place { column, row: row as usize });
            layout.entries.push(Entry { side, word: word.to_owned(), spot, line });
        }
        return Ok(());
    }
    layout.begins_as_usual |= sort == 'I';
    for entry in parts(ENTRY_CHARS) {
        let (digits, word) = entry.split_at_checked(2).ok_or("has a piece without a square")?;
        let place = || Place::from_digits(digits).ok_or("has a piece without a square");
        let (side, spot) = match side_of(sort) {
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

fn side_of(sign: char) -> Option<Side> {
    match sign {
        '+' => Some(Side::First),
        '-' => Some(Side::Second),
        _ => None,
    }
}

fn strip_side(text: &str) -> Option<(Side, &str)> {
    Some((side_of(text.chars().next()?)?, &text[1..]))
}
