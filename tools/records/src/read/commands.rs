//! A game on one line, as an engine is given it in UCI or USI.
//!
//! ```text
//! position startpos moves e2e4 e7e5
//! position sfen 4k4/9/9/9/9/9/9/9/4K4 b G 1 moves G*5e 5a4a resign
//! 7g7f 3c3d 8h2b+
//! ```
//!
//! The first words may be missing. lishogi exports nothing but the moves, a game to a line. The reader of PGN hands
//! such lines to this module, since they may stand among other games.

use crate::finish::Finish;
use crate::text::narrowed;
use crate::{Format, Record, usi};

/// The game of one such line.
pub(super) struct Command {
    pub record: Record,
    /// Whether the line is nothing but moves.
    is_bare: bool,
}

/// Whether a line begins with a FEN or an SFEN.
pub(super) fn begins_with_a_position(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let has_board = words.next().is_some_and(|board| board.matches('/').count() > 1);
    has_board && matches!(words.next(), Some("w" | "b" | "r"))
}

impl Command {
    /// The game that the line with this number is, or `None` if it has another form.
    pub fn read(number: usize, line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let first = words.next()?;
        let second = words.next().unwrap_or_default();
        let is_bare = usi::has_its_shape(first) && usi::has_its_shape(second);
        let has_keywords =
            matches!((first, second), ("position", "startpos" | "fen" | "sfen") | ("startpos" | "sfen", _));
        let is_position_with_moves = begins_with_a_position(line) && words.any(|word| word == "moves");
        if !(is_bare || has_keywords || is_position_with_moves) {
            return None;
        }

        let line = narrowed(line);
        let mut words = line.split_whitespace().skip_while(|&word| word == "position");
        let start: Vec<&str> =
            if is_bare { Vec::new() } else { words.by_ref().take_while(|&word| word != "moves").collect() };
        let mut record = Record::new(Format::Pgn, number);
        match start[..] {
            [] | ["startpos"] => {}
            ["startpos", stray, ..] => record.fail(number, format!("`moves` must follow `startpos`, not `{stray}`")),
            ["sfen", ref fields @ ..] => {
                record.format = Format::Usi;
                record.add_tag("SFEN", &fields.join(" "));
            }
            ["fen", ref fields @ ..] | ref fields => record.add_tag("FEN", &fields.join(" ")),
        }
        let mut command = Self { record, is_bare };
        command.add_moves(number, words);
        Some(command)
    }

    /// Whether a line goes on with this game's moves, as when a mail program has wrapped it.
    ///
    /// After bare moves, a line of several is another game.
    pub fn goes_on_with(&self, line: &str) -> bool {
        let mut words = line.split_whitespace();
        let is_coordinates =
            |word: &str| matches!(word.as_bytes(), [b'a'..=b'p', b'0'..=b'9', _, _, ..] | [_, b'@', ..]);
        let begins_with_a_move = words.next().is_some_and(|word| usi::has_its_shape(word) || is_coordinates(word));
        begins_with_a_move && (!self.is_bare || words.next().is_none())
    }

    /// Takes a further line of moves.
    pub fn take_line(&mut self, number: usize, line: &str) {
        self.add_moves(number, narrowed(line).split_whitespace());
    }

    fn add_moves<'a>(&mut self, line: usize, words: impl Iterator<Item = &'a str>) {
        let record = &mut self.record;
        for word in words {
            if record.items.is_empty() && usi::has_its_shape(word) {
                record.format = Format::Usi;
            }
            if !record.grow(word.len() + 1) {
                return;
            }
            match word {
                "resign" => record.finish = Some(Finish::Resigns),
                "win" => record.finish = Some(Finish::WinsByDeclaration),
                _ => record.add_word(word, line),
            }
        }
    }
}
