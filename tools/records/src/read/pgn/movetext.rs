//! Moves, their numbers, marks, comments and variations.

use super::Stage;
use super::headers::{Header, plain_result};
use crate::Record;
use crate::marks::Mark;
use crate::record::Item;
use crate::text::{digits, narrow, narrowed};

#[derive(Default)]
pub(super) struct Scanner {
    pub stage: Stage,
    comment: Option<Comment>,
    /// The variations that are open, and the line of the outermost.
    depth: usize,
    opened: usize,
    /// How many words of the record may be moves, and how many of those follow the number of a move.
    words: usize,
    numbered_words: usize,
}

/// A comment that is open.
#[derive(Clone, Copy)]
struct Comment {
    opening: &'static str,
    closing: &'static str,
    /// Where it begins in the record's text, and its line.
    start: usize,
    line: usize,
    /// Whether its closing has been seen ahead.
    will_close: bool,
}

impl Scanner {
    pub fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    pub fn has_words(&self) -> bool {
        self.words > 0
    }

    /// Whether the open comment is closed, in a line or the text after that, before another is opened.
    pub fn will_close(&mut self, line: &str, ahead: &str) -> bool {
        let Some(comment) = &mut self.comment else { return false };
        let closes_in = |text: &str| match text.split_once(comment.opening) {
            Some((before, _)) => Some(before.contains(comment.closing)),
            None => text.contains(comment.closing).then_some(true),
        };
        comment.will_close = comment.will_close || closes_in(line).or_else(|| closes_in(ahead)) == Some(true);
        comment.will_close
    }

    /// Passes over the rest of a record that is too long.
    pub fn give_up(&mut self) {
        (self.stage, self.comment) = (Stage::Over, None);
    }

    /// Reads as much of a line as belongs to the record's moves, and returns the rest.
    pub fn scan<'a>(&mut self, record: &mut Record, number: usize, line: &'a str) -> &'a str {
        let is_rule = line.starts_with("===") || line.starts_with("---");
        if self.comment.is_none() && (is_rule || line.starts_with('%')) {
            if is_rule && self.stage == Stage::Moves {
                self.stage = Stage::Over;
            }
            return "";
        }
        let mut rest = self.go_on_with_comment(record, line);
        while self.stage != Stage::Over && !rest.is_empty() {
            let (word, after) = rest.split_at(word_length(rest));
            if word.is_empty() {
                rest = self.take_separator(record, number, rest);
                continue;
            }
            let word = narrowed(word);
            let is_tag =
                || word.starts_with('[') && matches!(Header::parse(rest, false), Some((Header::Tags(Ok(_)), _)));
            if rest.len() < line.len() && is_tag() {
                break;
            }
            if self.begins_another_game(record, &word) {
                self.stage = Stage::Over;
                break;
            }
            rest = after;
            // The braces of `START{ … }END` hold the moves.
            match after.trim_start().strip_prefix('{').filter(|_| word.eq_ignore_ascii_case("START")) {
                Some(moves) => (self.stage, rest) = (Stage::Moves, moves),
                // In `N f3` the letter is no mark of a novelty. As a word it gets an error, where `f3` alone would not.
                None if word.ends_with('N')
                    && Mark::of_word(unnumbered(&word).1).is_some()
                    && may_be_a_square(after) =>
                {
                    self.add_word(record, number, unnumbered(&word).1);
                }
                None => self.take_word(record, number, &word),
            }
        }
        rest
    }

    pub fn finish(&self, record: &mut Record) {
        if let Some(Comment { closing, line, .. }) = self.comment {
            record.fail(line, format!("this comment has no `{closing}`"));
        } else if self.depth > 0 {
            record.fail(self.opened, "this variation has no `)`");
        }
    }

    /// Takes the part of a text that belongs to an open comment, and returns the rest.
    fn go_on_with_comment<'a>(&mut self, record: &mut Record, text: &'a str) -> &'a str {
        let Some(comment) = self.comment else { return text };
        let Some((inside, rest)) = text.split_once(comment.closing) else {
            record.text.extend([text, "\n"]);
            return "";
        };
        record.text.push_str(inside);
        record.items.push(Item::Comment(comment.start..record.text.len()));
        self.comment = None;
        rest
    }

    /// Takes the character that begins a text and is no part of a word, with any comment that it opens.
    fn take_separator<'a>(&mut self, record: &mut Record, line: usize, text: &'a str) -> &'a str {
        let mut characters = text.chars();
        let (typed, rest) = (characters.next().unwrap_or_default(), characters.as_str());
        let mut open_comment = |opening, closing, text| {
            self.comment = Some(Comment { opening, closing, start: record.text.len(), line, will_close: false });
            self.go_on_with_comment(record, text)
        };
        match narrow(typed) {
            '{' if typed == '{' => return open_comment("{", "}", rest),
            '{' => return open_comment("｛", "｝", rest),
            '/' => return open_comment("/*", "*/", &rest[1..]),
            ';' => {
                record.add_comment(rest);
                return "";
            }
            '}' if rest.trim().eq_ignore_ascii_case("END") => self.stage = Stage::Over,
            '}' if self.stage == Stage::Moves => record.fail(line, "this `}` closes no comment"),
            '(' => {
                self.opened = if self.depth == 0 { line } else { self.opened };
                self.depth += 1;
                record.items.push(Item::Open);
            }
            ')' if self.depth > 0 => {
                self.depth -= 1;
                record.items.push(Item::Close);
            }
            ')' if self.stage == Stage::Moves => record.fail(line, "this `)` closes no variation"),
            _ => {}
        }
        rest
    }

    /// Whether the numbers begin anew, after a game that has no result. A first move may have its number twice, and
    /// under tags a second `1.` is more likely a slip for `2.`.
    fn begins_another_game(&self, record: &Record, word: &str) -> bool {
        let is_first_number = word.strip_prefix("1.").is_some_and(|rest| !rest.starts_with('.'));
        let fewest_moves = if record.tags.is_empty() { 2 } else { 3 };
        is_first_number && self.depth == 0 && self.numbered_words >= fewest_moves
    }

    fn take_word(&mut self, record: &mut Record, line: usize, word: &str) {
        let (word, result) = split_off_result(word);
        // In `!!12.` the mark belongs to the move before.
        let (number, unnumbered_word) = unnumbered(word);
        let leading = Mark::of_word(&word[..word.len() - word.trim_start_matches(['!', '?']).len()]);
        self.add_marks(record, leading);
        if self.stage == Stage::Opening && !number.is_empty() {
            // What stands before the first move was a title.
            if number == "1" && self.has_words() {
                record.items.retain(|item| matches!(item, Item::Comment(_)));
                self.depth = 0;
            }
            self.stage = Stage::Moves;
        }

        let (text, marks) = match Mark::of_word(unnumbered_word) {
            Some(mark) => ("", vec![mark]),
            None => Mark::split_off(unnumbered_word),
        };
        if !is_idle(text) {
            self.add_word(record, line, text);
        }
        self.add_marks(record, marks);
        if let Some(result) = result.filter(|_| self.depth == 0) {
            (record.ending, self.stage) = (Some(result.to_owned()), Stage::Over);
        }
    }

    fn add_word(&mut self, record: &mut Record, line: usize, word: &str) {
        record.add_word(word, line);
        self.words += 1;
        self.numbered_words += usize::from(self.stage == Stage::Moves && self.depth == 0);
    }

    /// A mark before any move is about nothing.
    fn add_marks(&self, record: &mut Record, marks: impl IntoIterator<Item = Mark>) {
        record.items.extend(marks.into_iter().filter(|_| self.has_words()).map(Item::Mark));
    }
}

fn may_be_a_square(text: &str) -> bool {
    text.trim_start().starts_with(|c: char| c.is_ascii_lowercase())
}

/// The bytes of a text before its first separator.
fn word_length(text: &str) -> usize {
    let is_separator = |&(start, typed): &(usize, char)| match narrow(typed) {
        '{' | '}' | '(' | ')' | ';' | '\u{fffd}' => true,
        '/' => text[start + typed.len_utf8()..].starts_with('*'),
        other => other.is_whitespace() || other.is_control(),
    };
    text.char_indices().find(is_separator).map_or(text.len(), |(start, _)| start)
}

/// A word without the result that it is or ends with, and that result: `e6*`, `Qh4#0-1`.
fn split_off_result(word: &str) -> (&str, Option<&str>) {
    if let Some(result) = plain_result(word) {
        return ("", Some(result));
    }
    if let Some(rest) = word.strip_suffix('*') {
        return (rest, Some("*"));
    }
    let after_sign = word.rfind(['#', '+', '!', '?']).map(|sign| word.split_at(sign + 1));
    after_sign.and_then(|(rest, end)| Some((rest, Some(plain_result(end)?)))).unwrap_or((word, None))
}

/// Whether a text that follows a game's result begins another: with a move's number, or with a move in Latin letters.
pub(super) fn opens_a_game(text: &str) -> bool {
    let text = text.strip_prefix("1 ").map_or(text, str::trim_start);
    let word = narrowed(&text[..word_length(text)]);
    let is_first = word.starts_with("1.") || word.starts_with("1、");
    let is_latin = word.len() <= "Qa1xb2".len() && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_first || is_latin && matches!(word.as_bytes(), [.., b'a'..=b'p', b'0'..=b'9'])
}

/// A word's move number, which may be empty, and the rest.
pub(crate) fn unnumbered(word: &str) -> (&str, &str) {
    let word = word.trim_start_matches(['!', '?']);
    let (number, rest) = digits(word);
    let after = rest.trim_start_matches(['.', '…', '、']);
    // `15.6` is a move: the first soldier on file 5 goes sideways.
    let is_move = number.len() == 2 && rest.len() == 2 && digits(after).0.len() == 1;
    if after.len() == rest.len() || is_move { ("", word) } else { (number, after) }
}

/// Whether a word is no move, and says nothing that a replay keeps.
pub(crate) fn is_idle(word: &str) -> bool {
    let is_sign = word != "--" && word.chars().all(|c| "!?+-=/±∓∞,.".contains(c));
    let is_number = word.len() < 4 && digits(word).1.is_empty();
    is_sign
        || is_number
        || word.starts_with('$')
        || word.starts_with('<') && word.ends_with('>')
        || matches!(word, "e.p." | "e.p" | "ep")
        || word.eq_ignore_ascii_case("START")
        || plain_result(word).is_some()
}
