//! PGN, and the formats that differ from it only in their headers: `.gib`, `.wxf`, plain text and bare lists of moves.
//!
//! ```text
//! PGN                           .gib                     .wxf                  plain text
//!
//! [Event "Club match"]          [대회명 "친선 대국"]     FORMAT WXF            标题：中炮
//! [Result "1-0"]                [초차림 "상마상마"]      RED    Wang           结果：红胜
//!                                                        START{
//! 1. e4 e5 {solid} (1... c5)    1. 71졸72 2. 13마34      1. C2.5 h8+7          1. 炮二平五 马8进7
//! 2. Nf3! 1-0                                            }END
//! ```
//!
//! `headers` reads the lines before the moves, and `movetext` the moves. This module finds where each game begins.
//!
//! Nothing reliably marks that. A game ends with its result, and the next begins with a header or a first move, which
//! may be on the same line. Around the games there may be titles, remarks and a forum's tags (`forum`), so the words
//! before the first tag or move number are taken on trial, and dropped if they turn out to be a title.

mod forum;
mod headers;
mod movetext;
mod results;

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;

use self::forum::{Part, Place};
use self::headers::Header;
use self::movetext::Scanner;
pub(crate) use self::movetext::{is_idle, split_number};
pub(crate) use self::results::recorded_results;
use super::commands::{self, Command};
use super::lines::Lines;
use crate::record::Item;
use crate::{Format, Record, usi};

#[derive(Default)]
pub(super) struct Reader {
    draft: Draft,
    /// The game of an engine's command, until it is clear that the next line does not go on with it.
    command: Option<Command>,
    /// Whether the last line was not blank.
    follows_text: bool,
    /// Whether a remark that follows a result is still open.
    is_in_remark: bool,
}

/// The game that is being read, or the loose text that may yet become one.
#[derive(Default)]
struct Draft {
    record: Record,
    scanner: Scanner,
    /// Whether the game has a tag in brackets.
    is_tagged: bool,
    /// Whether the game began as a `.wxf` file does.
    is_container: bool,
    /// Whether the draft began with a bare FEN straight after a game. Without moves, that is only the earlier game's
    /// last position.
    may_be_trailer: bool,
}

/// How far the record in hand has come.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    /// Its words so far may yet turn out to be a title.
    #[default]
    Opening,
    /// A move's number has come, or `START{`.
    Moves,
    /// What follows the result is no part of the game.
    Over,
}

/// Whether a line shows that a file has one of these formats.
pub(super) fn is_its_line(line: &str) -> bool {
    matches!(Header::parse(line), Some((Header::Tags(_) | Header::Container, _)))
}

impl Reader {
    /// Takes a line, and adds to `done` the games that end in or before it. `lines` are those after it.
    pub fn take_line(&mut self, number: usize, line: &str, lines: &mut Lines<impl Read>, done: &mut VecDeque<Record>) {
        let follows_blank = !self.follows_text;
        self.follows_text = !line.is_empty();
        if let Some(command) = self.command.as_mut().filter(|command| command.goes_on_with(line)) {
            command.take_line(number, line);
            return;
        }
        self.finish_command(done);
        // A remark or a comment that was left open must not swallow the next games. But a closed one may quote a tag.
        if self.is_in_remark && (line.is_empty() || is_its_line(line)) {
            self.is_in_remark = false;
        }
        if follows_blank
            && self.draft.scanner.is_in_comment()
            && headers::begins_with_a_tag(line)
            && !self.draft.scanner.will_close(line, lines.ahead())
        {
            done.extend(self.finish());
        }
        let place = match self.draft.scanner.comment_closing() {
            Some(closing) => Place::InComment(closing),
            None if self.is_in_remark => Place::InComment("}"),
            None if self.is_between_games() || self.draft.is_title() => Place::BetweenGames,
            None => Place::InGame,
        };
        for part in forum::parts(line, place) {
            match part {
                Part::Text(text) => self.take_text(number, text, done),
                Part::Opening => done.extend(self.finish_unless_title()),
                Part::Closing => {
                    done.extend(self.finish());
                    // The forum's own text follows, and is passed over like that after a result.
                    self.draft.scanner.stage = Stage::Over;
                }
            }
        }
    }

    pub fn is_between_games(&self) -> bool {
        self.draft.scanner.stage == Stage::Over && !self.is_in_remark
    }

    /// Ends the game that is under way, and returns it unless it was only loose text.
    pub fn finish(&mut self) -> Option<Record> {
        let draft = std::mem::take(&mut self.draft);
        match self.command.take() {
            Some(command) => Some(command.record),
            None => draft.finish(),
        }
    }

    /// Ends the draft where a new game surely begins, so that loose text before it was that game's title.
    fn finish_unless_title(&mut self) -> Option<Record> {
        let draft = std::mem::take(&mut self.draft);
        if draft.is_title() { None } else { draft.finish() }
    }

    fn finish_command(&mut self, done: &mut VecDeque<Record>) {
        if let Some(command) = self.command.take() {
            done.push_back(command.record);
        }
    }

    /// Takes a line, or the part of one that a forum's tags leave.
    fn take_text(&mut self, number: usize, text: &str, done: &mut VecDeque<Record>) {
        let may_begin = self.is_between_games() || self.draft.is_title() && !self.draft.scanner.is_in_comment();
        if may_begin && let Some(command) = Command::read(number, text) {
            done.extend(self.finish_unless_title());
            self.finish_command(done);
            self.command = Some(command);
            // A command is a whole game, so the reader now stands as after a result.
            self.draft.scanner.stage = Stage::Over;
        } else if may_begin && commands::begins_with_a_position(text) {
            self.take_bare_fen(number, text, done);
        } else {
            let mut rest = text;
            while let Some(left) = self.take_part(number, rest, done) {
                rest = left.trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
    }

    /// Begins a game with a FEN that stands on a line of its own.
    fn take_bare_fen(&mut self, number: usize, fen: &str, done: &mut VecDeque<Record>) {
        let follows_a_game = self.is_between_games();
        // In a list of positions, the one before is no title.
        let has_fen = self.draft.record.tag(&["FEN"]).is_some();
        done.extend(if has_fen { self.finish() } else { self.finish_unless_title() });
        self.draft.may_be_trailer = follows_a_game;
        self.draft.take(number, fen, Some((Header::Field("FEN".to_owned(), fen.to_owned()), "")));
    }

    /// Takes a header, or moves as far as they are of one game.
    ///
    /// Returns what is left of the text, which is always less, or `None` if the rest is to be passed over.
    fn take_part<'a>(&mut self, number: usize, text: &'a str, done: &mut VecDeque<Record>) -> Option<&'a str> {
        if self.is_in_remark {
            let (_, rest) = text.split_once('}')?;
            self.is_in_remark = false;
            return Some(rest);
        }
        let header = self.draft.header_at(text);
        match &header {
            // What stood before a game's first header was its title.
            Some((Header::Tags(_) | Header::BrokenTag | Header::Container, _)) if self.draft.is_title() => {
                self.draft = Draft::default();
            }
            Some((header, _)) if self.draft.is_ended_by(header) => done.extend(self.finish()),
            Some(_) => {}
            None if self.draft.scanner.stage != Stage::Over => {}
            None if movetext::opens_a_game(text) => done.extend(self.finish()),
            None => return self.skip_remark(text),
        }
        self.draft.take(number, text, header)
    }

    /// The text after a remark on a result, such as `(time)` or `{resigns}`, where the next game may begin.
    ///
    /// For one in braces, which may span lines, that is only the text after its `{`. `None` if the text is no remark.
    fn skip_remark<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        self.is_in_remark = text.starts_with('{');
        match text.strip_prefix('{') {
            Some(remark) => Some(remark),
            None => {
                let (_, after_remark) = text.strip_prefix('(')?.split_once(')')?;
                Some(after_remark)
            }
        }
    }
}

impl Draft {
    /// Whether all so far is loose text, which may begin with a number as a game does.
    fn is_title(&self) -> bool {
        let has_moves = match self.scanner.stage {
            Stage::Opening => false,
            Stage::Moves => self.has_likely_move(),
            Stage::Over => true,
        };
        !self.is_tagged && !self.is_container && !has_moves
    }

    /// Whether a word has a digit, as nearly every move has, or the words stand on several lines.
    fn has_likely_move(&self) -> bool {
        let is_move = |word: &Range<usize>, line: usize| {
            line != self.record.line || self.record.text[word.clone()].contains(|c: char| c.is_ascii_digit())
        };
        self.record.items.iter().any(|item| matches!(item, Item::Word(word, line) if is_move(word, *line)))
    }

    /// The header that begins a text, and what follows it, as far as a header may stand here.
    fn header_at<'a>(&self, text: &'a str) -> Option<(Header, &'a str)> {
        if self.scanner.is_in_comment() {
            None
        } else if self.is_container && self.scanner.stage == Stage::Opening {
            Header::parse_in_container(text)
        } else {
            Header::parse(text)
        }
    }

    /// Whether a header belongs to the next game.
    fn is_ended_by(&self, header: &Header) -> bool {
        match header {
            Header::Container => true,
            // Two games without moves between them differ only in that the first key comes again.
            Header::Tags(tags) if self.is_tagged && self.scanner.stage == Stage::Opening => {
                let first_keys = self.record.tags.first().zip(tags.first());
                self.scanner.has_words() || first_keys.is_some_and(|((own, _), (new, _))| own.eq_ignore_ascii_case(new))
            }
            Header::Tags(_) | Header::BrokenTag | Header::Field(..) => self.scanner.stage != Stage::Opening,
        }
    }

    /// Takes the start of a text, which is this header if there is one, and returns the rest. `None` for a blank text.
    fn take<'a>(&mut self, number: usize, text: &'a str, header: Option<(Header, &'a str)>) -> Option<&'a str> {
        if text.is_empty() && !self.scanner.is_in_comment() {
            return None;
        }
        if !self.has_text() {
            self.record.line = number;
        }
        let rest = match header {
            Some((header, rest)) => {
                self.take_header(number, header);
                rest
            }
            None => self.scanner.scan(&mut self.record, number, text),
        };
        if !self.record.grow(text.len() - rest.len() + 1) {
            self.scanner.give_up();
        }
        Some(rest)
    }

    fn take_header(&mut self, number: usize, header: Header) {
        match header {
            Header::Tags(tags) => {
                self.record.tags.extend(tags);
                self.is_tagged = true;
            }
            Header::BrokenTag => {
                self.record.fail(number, "a tag is written [Key \"value\"]");
                self.is_tagged = true;
            }
            Header::Container => {
                self.record.tags.push(("Format".to_owned(), "WXF".to_owned()));
                self.is_container = true;
            }
            Header::Field(key, value) => self.record.tags.push((key, value)),
        }
    }

    /// Whether anything has been taken. Lines count from 1, so until then the record's is 0.
    fn has_text(&self) -> bool {
        self.record.line > 0
    }

    /// The record, unless there was nothing but loose text.
    fn finish(mut self) -> Option<Record> {
        self.scanner.finish(&mut self.record);
        if self.record.first_word().is_some_and(usi::has_its_shape) {
            self.record.format = Format::Usi;
        }
        // Words without any header or number are a bare list of moves.
        let is_bare_list = self.scanner.has_words() && self.record.tags.is_empty();
        let has_moves = self.has_text() && (self.scanner.stage != Stage::Opening || is_bare_list);
        let is_trailer = self.may_be_trailer && !self.scanner.has_words();
        let has_position = self.record.tag(&["FEN"]).is_some() && !is_trailer;
        (self.is_tagged || has_moves || has_position).then_some(self.record)
    }
}
