//! A game on one line, as an engine is given it: `position startpos moves e2e4 e7e5`, `sfen … moves 7g7f`.
//!
//! The first words may be missing. lishogi exports nothing but the moves, a game to a line.

use crate::finish::Finish;
use crate::text::narrowed;
use crate::{Format, Record, usi};

pub(super) struct Command {
    pub record: Record,
    /// Whether it is nothing but moves.
    is_bare: bool,
}

/// Whether a line begins with a FEN or an SFEN.
pub(super) fn begins_with_a_position(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(|board| board.matches('/').count() > 1) && matches!(words.next(), Some("w" | "b" | "r"))
}

impl Command {
    /// The game that a line is, if it has that form.
    pub fn read(number: usize, line: &str) -> Option<Self> {
        let mut first_words = line.split_whitespace();
        let (first, second) = (first_words.next()?, first_words.next().unwrap_or_default());
        let is_bare = usi::has_its_shape(first) && usi::has_its_shape(second);
        let is_command =
            matches!((first, second), ("position", "startpos" | "fen" | "sfen") | ("startpos" | "sfen", _));
        if !(is_bare || is_command || begins_with_a_position(line) && first_words.any(|word| word == "moves")) {
            return None;
        }

        let line = narrowed(line);
        let mut words = line.split_whitespace().skip_while(|&word| word == "position");
        let start: Vec<&str> =
            if is_bare { Vec::new() } else { words.by_ref().take_while(|&word| word != "moves").collect() };
        let mut record = Record::new(if start.first() == Some(&"sfen") { Format::Usi } else { Format::Pgn }, number);
        match start[..] {
            [] | ["startpos"] => {}
            ["startpos", stray, ..] => record.fail(number, format!("`moves` must follow `startpos`, not `{stray}`")),
            ["sfen", ref fields @ ..] => record.add_tag("SFEN", &fields.join(" ")),
            ["fen", ref fields @ ..] | ref fields => record.add_tag("FEN", &fields.join(" ")),
        }
        let mut command = Self { record, is_bare };
        command.add_moves(number, words);
        Some(command)
    }

    /// Takes a line that goes on with its moves, as when a mail program has wrapped it, and says whether it does. After
    /// bare moves, a line of several is another game.
    pub fn goes_on_with(&mut self, number: usize, line: &str) -> bool {
        let mut words = line.split_whitespace();
        let is_coordinates =
            |word: &str| matches!(word.as_bytes(), [b'a'..=b'p', b'0'..=b'9', _, _, ..] | [_, b'@', ..]);
        let begins_with_a_move = words.next().is_some_and(|word| usi::has_its_shape(word) || is_coordinates(word));
        let goes_on = begins_with_a_move && (!self.is_bare || words.next().is_none());
        if goes_on {
            self.add_moves(number, narrowed(line).split_whitespace());
        }
        goes_on
    }

    fn add_moves<'a>(&mut self, line: usize, words: impl Iterator<Item = &'a str>) {
        let record = &mut self.record;
        for word in words {
            if record.items.is_empty() && usi::has_its_shape(word) {
                record.format = Format::Usi;
            }
            match word {
                _ if !record.grow(word.len() + 1) => return,
                "resign" => record.finish = Some(Finish::Resigns),
                "win" => record.finish = Some(Finish::WinsByDeclaration),
                _ => record.add_word(word, line),
            }
        }
    }
}
