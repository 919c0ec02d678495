//! PGN, and the formats that differ from it only in their headers: `.gib`, `.wxf`, plain text and bare lists of moves.
//!
//! Nothing reliably marks where one game ends and the next begins. A game ends with its result, and the next begins
//! with a header or a first move, which may be on the same line.

mod forum;
mod headers;
mod movetext;

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;

use self::forum::Piece;
use self::headers::Header;
pub(crate) use self::headers::recorded_results;
use self::movetext::Scanner;
pub(crate) use self::movetext::{is_idle, unnumbered};
use super::commands::{self, Command};
use super::lines::Lines;
use crate::record::Item;
use crate::{Format, Record, usi};

#[derive(Default)]
pub(super) struct Reader {
    draft: Draft,
    /// The game of an engine's command, until it is clear that the next line does not go on with it.
    command: Option<Command>,
    follows_text: bool,
    /// Whether a remark that follows a result is still open.
    is_in_remark: bool,
}

#[derive(Default)]
struct Draft {
    record: Record,
    scanner: Scanner,
    /// Whether it has a tag in brackets, and whether it began as a `.wxf` file does.
    is_tagged: bool,
    is_container: bool,
    /// Whether it began with a bare FEN straight after a game. Without moves, that is only the game's last position.
    may_be_trailer: bool,
}

/// How far the record in hand has come.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    /// Its words so far may yet turn out to be a title.
    #[default]
    Opening,
    Moves,
    /// What follows the result is no part of the game.
    Over,
}

pub(super) fn is_its_line(line: &str) -> bool {
    matches!(Header::parse(line, false), Some((Header::Tags(Ok(_)) | Header::Container(_), _)))
}

impl Reader {
    pub fn take_line(&mut self, number: usize, line: &str, lines: &mut Lines<impl Read>, done: &mut VecDeque<Record>) {
        let follows_blank = !std::mem::replace(&mut self.follows_text, !line.is_empty());
        if self.command.as_mut().is_some_and(|command| command.goes_on_with(number, line)) {
            return;
        }
        done.extend(self.command.take().map(|command| command.record));
        self.is_in_remark &= !line.is_empty() && !is_its_line(line);
        // A comment that was left open must not swallow the next games. But a closed one may quote a tag.
        if follows_blank
            && self.draft.scanner.is_in_comment()
            && matches!(Header::parse(line, false), Some((Header::Tags(Ok(_)), _)))
            && !self.draft.scanner.will_close(line, lines.ahead())
        {
            done.extend(self.finish());
        }
        if self.draft.scanner.is_in_comment() {
            return self.take_text(number, line, done);
        }
        for piece in forum::pieces(line) {
            match piece {
                Piece::Text(text) => self.take_text(number, text, done),
                Piece::Opening => done.extend(self.finish_unless_title()),
                Piece::Closing => {
                    done.extend(self.finish());
                    self.draft.scanner.stage = Stage::Over;
                }
            }
        }
    }

    pub fn is_between_games(&self) -> bool {
        self.draft.scanner.stage == Stage::Over && !self.is_in_remark
    }

    pub fn finish(&mut self) -> Option<Record> {
        let draft = std::mem::take(&mut self.draft);
        self.command.take().map(|command| command.record).or_else(|| draft.finish())
    }

    fn finish_unless_title(&mut self) -> Option<Record> {
        let draft = std::mem::take(&mut self.draft);
        if draft.is_title() { None } else { draft.finish() }
    }

    /// Takes a line, or the part of one that a forum's tags leave.
    fn take_text(&mut self, number: usize, text: &str, done: &mut VecDeque<Record>) {
        let may_begin = self.is_between_games() || self.draft.is_title() && !self.draft.scanner.is_in_comment();
        if may_begin && let Some(command) = Command::read(number, text) {
            done.extend(self.finish_unless_title());
            done.extend(self.command.replace(command).map(|earlier| earlier.record));
            self.draft.scanner.stage = Stage::Over;
            return;
        }
        if may_begin && commands::begins_with_a_position(text) {
            let may_be_trailer = self.is_between_games();
            let has_fen = self.draft.record.tag(&["FEN"]).is_some();
            done.extend(if has_fen { self.finish() } else { self.finish_unless_title() });
            self.draft.may_be_trailer = may_be_trailer;
            self.draft.take(number, text, Some((Header::Field("FEN".to_owned(), text.to_owned()), "")));
            return;
        }
        let mut rest = Some(text);
        while let Some(part) = rest {
            rest = self.take_part(number, part, done).map(str::trim_start).filter(|rest| !rest.is_empty());
        }
    }

    /// Takes a header, or moves as far as they are of one game. Returns what is left of the text, which is always less.
    fn take_part<'a>(&mut self, number: usize, text: &'a str, done: &mut VecDeque<Record>) -> Option<&'a str> {
        if self.is_in_remark {
            let (_, rest) = text.split_once('}')?;
            self.is_in_remark = false;
            return Some(rest);
        }
        let draft = &self.draft;
        let expects_fields = draft.is_container && draft.scanner.stage == Stage::Opening;
        let header = Header::parse(text, expects_fields).filter(|_| !draft.scanner.is_in_comment());
        match &header {
            Some((Header::Tags(_) | Header::Container(_), _)) if draft.is_title() => self.draft = Draft::default(),
            Some((header, _)) if draft.is_ended_by(header) => done.extend(self.finish()),
            Some(_) => {}
            None if draft.scanner.stage != Stage::Over => {}
            None if movetext::opens_a_game(text) => done.extend(self.finish()),
            None => return self.skip_remark(text),
        }
        self.draft.take(number, text, header)
    }

    /// The text after a remark on a result, such as `(time)` or `{resigns}`, where the next game may begin.
    fn skip_remark<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        self.is_in_remark = text.starts_with('{');
        match text.strip_prefix('{') {
            Some(remark) => Some(remark),
            None => Some(text.strip_prefix('(')?.split_once(')')?.1),
        }
    }
}

impl Draft {
    /// Whether all so far is loose text, which may begin with a number as a game does.
    fn is_title(&self) -> bool {
        let has_moves = match self.scanner.stage {
            Stage::Opening => false,
            Stage::Moves => self.has_figures(),
            Stage::Over => true,
        };
        !self.is_tagged && !self.is_container && !has_moves
    }

    /// Whether a word has a digit, as nearly every move has, or the words stand on several lines.
    fn has_figures(&self) -> bool {
        let is_move = |word: &Range<usize>, line: usize| {
            line != self.record.line || self.record.text[word.clone()].contains(|c: char| c.is_ascii_digit())
        };
        self.record.items.iter().any(|item| matches!(item, Item::Word(word, line) if is_move(word, *line)))
    }

    fn is_ended_by(&self, header: &Header) -> bool {
        match header {
            Header::Container(_) => true,
            // Two games without moves between them differ only in that a key comes again.
            Header::Tags(Ok(tags)) if self.is_tagged && self.scanner.stage == Stage::Opening => {
                let is_first =
                    |key: &String| self.record.tags.first().is_some_and(|(first, _)| first.eq_ignore_ascii_case(key));
                self.scanner.has_words() || tags.first().is_some_and(|(key, _)| is_first(key))
            }
            Header::Tags(_) | Header::Field(..) => self.scanner.stage != Stage::Opening,
        }
    }

    /// Takes the start of a text, which is this header if there is one, and returns the rest.
    fn take<'a>(&mut self, number: usize, text: &'a str, header: Option<(Header, &'a str)>) -> Option<&'a str> {
        if text.is_empty() && !self.scanner.is_in_comment() {
            return None;
        }
        let record = &mut self.record;
        if record.line == 0 {
            record.line = number;
        }
        self.is_tagged |= matches!(header, Some((Header::Tags(_), _)));
        let rest = match header {
            Some((header, rest)) => {
                match header {
                    Header::Tags(Ok(tags)) => record.tags.extend(tags),
                    Header::Tags(Err(cause)) => record.fail(number, cause),
                    Header::Container(format) => {
                        record.tags.push(("Format".to_owned(), format));
                        self.is_container = true;
                    }
                    Header::Field(key, value) => record.tags.push((key, value)),
                }
                rest
            }
            None => self.scanner.scan(record, number, text),
        };
        if !record.grow(text.len() - rest.len() + 1) {
            self.scanner.give_up();
        }
        Some(rest)
    }

    /// The record, unless there was nothing but loose text.
    fn finish(mut self) -> Option<Record> {
        self.scanner.finish(&mut self.record);
        let mut record = self.record;
        let first_word = record.items.iter().find_map(|item| match item {
            Item::Word(word, _) => Some(&record.text[word.clone()]),
            Item::Mark(_) | Item::Comment(_) | Item::Open | Item::Close => None,
        });
        if first_word.is_some_and(usi::has_its_shape) {
            record.format = Format::Usi;
        }
        let has_moves = self.scanner.stage != Stage::Opening || self.scanner.has_words() && record.tags.is_empty();
        let has_text = record.line > 0;
        let has_position = record.tag(&["FEN"]).is_some() && (!self.may_be_trailer || self.scanner.has_words());
        (self.is_tagged || has_text && has_moves || has_position).then_some(record)
    }
}
