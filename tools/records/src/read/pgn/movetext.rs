//! The moves of a game in PGN, with their numbers, marks, comments and variations.
//!
//! ```text
//! 1.e4!? {a comment} e5 $2 (1... c5 /* another */ 2. Nf3) 2. Qh5 1-0 ; and one to the end of the line
//! ```
//!
//! The text is cut into words at white space and brackets. A word then loses the number at its start, and the result
//! and the marks at its end. Whatever is left is kept as a move, since only a replay can tell whether it is one.

use super::Stage;
use super::headers::begins_with_a_tag;
use super::results::plain_result;
use crate::Record;
use crate::marks::Mark;
use crate::record::Item;
use crate::text::{digits, narrow, narrowed, split_first};

/// So many numbered moves must come before a `1.` for that to begin another game. A first move may have its number
/// twice, and under tags a second `1.` is more likely a slip for `2.`.
const MIN_MOVES_UNTAGGED: usize = 2;
const MIN_MOVES_TAGGED: usize = 3;

/// Reads the moves of one record, a line at a time.
#[derive(Default)]
pub(super) struct Scanner {
    pub stage: Stage,
    comment: Option<Comment>,
    /// How many variations are open.
    depth: usize,
    /// The line on which the outermost of those was opened.
    variation_line: usize,
    /// How many words of the record may be moves.
    words: usize,
    /// How many of those are in the main line, after its first number.
    numbered_words: usize,
}

/// A comment that is open.
#[derive(Clone, Copy)]
struct Comment {
    opening: &'static str,
    closing: &'static str,
    /// Where it begins in the record's text.
    start: usize,
    line: usize,
    /// Whether its closing has been seen ahead, so that it need not be sought again.
    will_close: bool,
}

impl Scanner {
    pub fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// The text that will close the open comment.
    pub fn comment_closing(&self) -> Option<&'static str> {
        self.comment.map(|comment| comment.closing)
    }

    pub fn has_words(&self) -> bool {
        self.words > 0
    }

    /// Whether the open comment is closed, in a line or the text after that, before another is opened.
    pub fn will_close(&mut self, line: &str, ahead: &str) -> bool {
        let Some(comment) = &mut self.comment else { return false };
        // `None` if the text neither closes the comment nor opens another.
        let closes_in = |text: &str| match text.split_once(comment.opening) {
            Some((before, _)) => Some(before.contains(comment.closing)),
            None => text.contains(comment.closing).then_some(true),
        };
        comment.will_close = comment.will_close || closes_in(line).or_else(|| closes_in(ahead)) == Some(true);
        comment.will_close
    }

    /// Passes over the rest of a record that is too long.
    pub fn give_up(&mut self) {
        self.stage = Stage::Over;
        self.comment = None;
    }

    /// Reads as much of the line with this number as belongs to the record's moves, and returns the rest.
    pub fn scan<'a>(&mut self, record: &mut Record, number: usize, line: &'a str) -> &'a str {
        // A horizontal rule ends the moves, and PGN has `%` for a line that is to be ignored.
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
            // A tag is left to the reader, but never the whole line, which would only be handed back.
            if rest.len() < line.len() && word.starts_with('[') && begins_with_a_tag(rest) {
                break;
            }
            if self.begins_another_game(record, &word) {
                self.stage = Stage::Over;
                break;
            }
            rest = after;
            // The braces of `START{ … }END` hold the moves, and are no comment.
            if word.eq_ignore_ascii_case("START")
                && let Some(moves) = after.trim_start().strip_prefix('{')
            {
                self.stage = Stage::Moves;
                rest = moves;
            } else if let Some(letter) = detached_knight(&word, after) {
                self.add_word(record, number, letter);
            } else {
                self.take_word(record, number, &word);
            }
        }
        rest
    }

    /// Gives the record a fault if a comment or a variation is still open.
    pub fn finish(&self, record: &mut Record) {
        if let Some(Comment { closing, line, .. }) = self.comment {
            record.fail(line, format!("this comment has no `{closing}`"));
        } else if self.depth > 0 {
            record.fail(self.variation_line, "this variation has no `)`");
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

    /// Takes the character that begins a text and is no part of a word, with any comment that it opens. Returns the
    /// rest.
    fn take_separator<'a>(&mut self, record: &mut Record, line: usize, text: &'a str) -> &'a str {
        if let Some((opening, closing)) = comment_marks(text) {
            self.comment = Some(Comment { opening, closing, start: record.text.len(), line, will_close: false });
            return self.go_on_with_comment(record, &text[opening.len()..]);
        }
        let (typed, rest) = split_first(text).unwrap_or_default();
        match narrow(typed) {
            ';' => {
                record.add_comment(rest);
                return "";
            }
            '}' if rest.trim().eq_ignore_ascii_case("END") => self.stage = Stage::Over,
            '}' if self.stage == Stage::Moves => record.fail(line, "this `}` closes no comment"),
            '(' => {
                if self.depth == 0 {
                    self.variation_line = line;
                }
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

    /// Whether the numbers begin anew with this word, after a game that has no result.
    fn begins_another_game(&self, record: &Record, word: &str) -> bool {
        // `1...` is the number of the second side's move, and begins nothing.
        let is_first_number = word.strip_prefix("1.").is_some_and(|rest| !rest.starts_with('.'));
        let fewest_moves = if record.tags.is_empty() { MIN_MOVES_UNTAGGED } else { MIN_MOVES_TAGGED };
        is_first_number && self.depth == 0 && self.numbered_words >= fewest_moves
    }

    /// Takes a narrow word. It may have several things without spaces between them, as `!12.Qh4#!!0-1` has.
    fn take_word(&mut self, record: &mut Record, line: usize, word: &str) {
        let (word, result) = split_off_result(word);
        // A mark at the start belongs to the move before.
        let leading_length = word.len() - word.trim_start_matches(['!', '?']).len();
        if let Some(mark) = Mark::of_word(&word[..leading_length]) {
            self.add_mark(record, mark);
        }
        let (number, word) = split_number(word);
        if self.stage == Stage::Opening && !number.is_empty() {
            // What stands before the first move was a title.
            if number == "1" && self.has_words() {
                record.items.retain(|item| matches!(item, Item::Comment(_)));
                self.depth = 0;
            }
            self.stage = Stage::Moves;
        }

        let (text, marks) = match Mark::of_word(word) {
            Some(mark) => ("", vec![mark]),
            None => Mark::split_off(word),
        };
        if !is_idle(text) {
            self.add_word(record, line, text);
        }
        for mark in marks {
            self.add_mark(record, mark);
        }
        // The result of a variation is not the game's.
        if let Some(result) = result
            && self.depth == 0
        {
            record.ending = Some(result.to_owned());
            self.stage = Stage::Over;
        }
    }

    fn add_word(&mut self, record: &mut Record, line: usize, word: &str) {
        record.add_word(word, line);
        self.words += 1;
        if self.stage == Stage::Moves && self.depth == 0 {
            self.numbered_words += 1;
        }
    }

    /// A mark before any move is about nothing, and is dropped.
    fn add_mark(&self, record: &mut Record, mark: Mark) {
        if self.has_words() {
            record.items.push(Item::Mark(mark));
        }
    }
}

/// The word without its number, if it is the `N` of a move such as `N f3`, whose square is in the text `after` it.
///
/// That letter would pass for the mark of a novelty, and `f3` for a pawn's move. As a word it gets an error instead.
fn detached_knight<'a>(word: &'a str, after: &str) -> Option<&'a str> {
    if !word.ends_with('N') {
        return None;
    }
    let (_, letter) = split_number(word);
    let square_may_follow = after.trim_start().starts_with(|c: char| c.is_ascii_lowercase());
    (Mark::of_word(letter).is_some() && square_may_follow).then_some(letter)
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
    if let Some(sign) = word.rfind(['#', '+', '!', '?'])
        && let Some(result) = plain_result(&word[sign + 1..])
    {
        return (&word[..=sign], Some(result));
    }
    (word, None)
}

/// The opening and the closing of the comment that begins a text, if one does.
pub(super) fn comment_marks(text: &str) -> Option<(&'static str, &'static str)> {
    // A comment ends only at a brace of its own width, so it may hold one of the other.
    const MARKS: [(&str, &str); 4] = [("{", "}"), ("｛", "｝"), ("/*", "*/"), ("／*", "*/")];
    MARKS.into_iter().find(|(opening, _)| text.starts_with(opening))
}

/// Whether a text that follows a game's result begins another: with a move's number, or with a move in Latin letters.
pub(super) fn opens_a_game(text: &str) -> bool {
    const LONGEST_MOVE: &str = "Qa1xb2";
    // The first number may lack its dot.
    let text = text.strip_prefix("1 ").map_or(text, str::trim_start);
    let word = narrowed(&text[..word_length(text)]);
    let is_first = word.starts_with("1.") || word.starts_with("1、");
    let is_latin = word.len() <= LONGEST_MOVE.len() && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_first || is_latin && matches!(word.as_bytes(), [.., b'a'..=b'p', b'0'..=b'9'])
}

/// The move number that begins a word, which is empty if there is none, and the rest: `12...Nf6` gives `12` and `Nf6`.
///
/// Any marks before the number are dropped.
pub(crate) fn split_number(word: &str) -> (&str, &str) {
    let word = word.trim_start_matches(['!', '?']);
    let (number, rest) = digits(word);
    let after_dots = rest.trim_start_matches(['.', '…', '、']);
    let has_dots = after_dots.len() < rest.len();
    // In WXF `15.6` is a move: the first soldier on file 5 goes sideways.
    let is_move = number.len() == 2 && rest.len() == 2 && digits(after_dots).0.len() == 1;
    if has_dots && !is_move { (number, after_dots) } else { ("", word) }
}

/// Whether a word is no move, and says nothing that a replay keeps.
pub(crate) fn is_idle(word: &str) -> bool {
    /// More digits are a move, such as janggi's `7172`.
    const MAX_NUMBER_DIGITS: usize = 3;
    // `--` is a null move.
    let is_only_signs = word != "--" && word.chars().all(|c| "!?+-=/±∓∞,.".contains(c));
    let is_number = word.len() <= MAX_NUMBER_DIGITS && word.bytes().all(|byte| byte.is_ascii_digit());
    is_only_signs
        || is_number
        || word.starts_with('$')
        || word.starts_with('<') && word.ends_with('>')
        || matches!(word, "e.p." | "e.p" | "ep")
        || word.eq_ignore_ascii_case("START")
        || plain_result(word).is_some()
}
