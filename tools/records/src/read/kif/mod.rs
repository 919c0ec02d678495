//! KIF and KI2, the formats of Kakinoki's Kifu for Windows.
//!
//! ```text
//! KIF                                          KI2
//!
//! 手合割：平手                                 手合割：平手
//! 手数----指手---------消費時間--
//!    1 ７六歩(77)   ( 0:02/00:00:02)           ▲７六歩    △３四歩
//!    2 ３四歩(33)   ( 0:05/00:00:05)+          *a comment
//! *a comment                                   まで2手で後手の勝ち
//!    3 投了
//!
//! 変化：2手                                    変化：2手
//!    2 ８四歩(83)                              △８四歩
//! ```
//!
//! Both have `key：value` lines, perhaps a diagram, the main line, and then each variation after a line `変化：N手`.
//! That stands in for move N of the line that was read just before it. KIF has a numbered move on each line, with its
//! origin. KI2 has several on a line, each after its side's sign. One reader takes both.

mod diagram;
mod summary;

use std::collections::VecDeque;

use qigen_runtime::GameResult;
use qigen_text::excerpt;

use self::summary::Summary;
use super::tree::{NodeId, Tree};
use crate::finish::Finish;
use crate::start::HANDICAP;
use crate::text::{digits, narrowed};
use crate::{Format, Record};

const SIDE_SIGNS: [char; 6] = ['▲', '△', '☗', '☖', '▼', '▽'];
const SAME_SQUARE: char = '同';
/// The heading of KIF's list of moves.
const MOVES_HEADING: &str = "手数--";
/// The start of the comment that may open a file: `#KIF version=2.0`, or `#KI2`.
const DECLARATION: &str = "#KI";
/// The key of the line that begins a variation.
const VARIATION: &str = "変化";
/// The line that sums a game up begins with this: `まで85手で先手の勝ち`.
const SUMMARY: &str = "まで";

#[derive(Default)]
pub(super) struct Reader {
    game: Option<Draft>,
}

/// A game that is being read.
struct Draft {
    record: Record,
    tree: Tree,
    /// The start, and then each move of the line of play that is being read.
    path: Vec<NodeId>,
    /// The number of the game's first move, which a diagram from the middle of a game raises.
    first_number: usize,
    /// Whether [`MOVES_HEADING`] has been seen.
    has_heading: bool,
    is_in_variation: bool,
    /// Whether the line of play that is being read has had its last word, such as `投了`.
    has_line_ended: bool,
}

/// Whether a line shows that a file has one of these formats.
pub(super) fn is_its_line(line: &str) -> bool {
    let key = field(line).map(|(key, _)| key);
    let is_its_key = key.is_some_and(|key| key == HANDICAP || key == "開始日時" || diagram::hand_owner(key).is_some());
    let is_its_heading = line.starts_with(MOVES_HEADING) || line.starts_with(DECLARATION);
    let narrow = narrowed(line);
    let unnumbered = split_move_number(&narrow).map_or(&*narrow, |(_, rest)| rest);
    is_its_key || is_its_heading || diagram::is_row(line) || is_move(unnumbered.trim_start_matches(SIDE_SIGNS))
}

/// Whether a narrow text begins with a square and a piece, as in `７六歩` and `76歩`.
fn is_move(text: &str) -> bool {
    let (file, rest) = digits(text);
    match file.len() {
        1 => rest.starts_with(|c| "一二三四五六七八九".contains(c)),
        // Janggi's moves begin with two digits too, so the piece must tell.
        2 => rest.starts_with(|c| "歩香桂銀金角飛玉王と".contains(c)),
        _ => false,
    }
}

/// The parts of a line `key：value`.
fn field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('：').or_else(|| line.split_once(':'))?;
    Some((key.trim(), value.trim()))
}

/// The number that begins a narrow line, and what follows it after a dot or white space. `None` if
/// the line does not begin so.
fn split_move_number(line: &str) -> Option<(usize, &str)> {
    let (number, rest) = digits(line);
    Some((number.parse().ok()?, rest.strip_prefix(|c: char| c == '.' || c.is_whitespace())?.trim_start()))
}

/// Whether a narrow text begins with a move of KI2, with or without its side's sign.
fn begins_with_a_move(text: &str) -> bool {
    text.starts_with(SIDE_SIGNS) || text.starts_with(SAME_SQUARE) || is_move(text)
}

/// Cuts a narrow text into moves, without their white space: `▲7六歩△同 歩` gives `▲7六歩` and `△同歩`.
///
/// A side's sign or a comma ends a move. White space may stand within a move too, so it ends one only if a square
/// follows.
fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut follows_space = true;
    // The comma at the end completes the last word.
    for character in text.chars().chain([',']) {
        let is_comma = matches!(character, ',' | '、');
        let begins_a_square = follows_space && (character.is_ascii_digit() || character == SAME_SQUARE);
        let is_boundary = is_comma || begins_a_square || SIDE_SIGNS.contains(&character);
        let has_more_than_a_sign = !word.trim_start_matches(SIDE_SIGNS).is_empty();
        if is_boundary && has_more_than_a_sign {
            words.push(std::mem::take(&mut word));
        }
        follows_space = character.is_whitespace();
        if !follows_space && !is_comma {
            word.push(character);
        }
    }
    words
}

impl Reader {
    /// Takes a line, and adds to `done` any game that ends before it.
    pub fn take_line(&mut self, number: usize, line: &str, done: &mut VecDeque<Record>) {
        if self.game.as_ref().is_some_and(|game| game.is_ended_by(line)) {
            done.extend(self.finish());
        }
        // A line with `#` is a comment on the file, and one with `&` a bookmark.
        if line.is_empty() || line.starts_with(['#', '&']) {
            return;
        }
        let game = self.game.get_or_insert_with(|| Draft::new(number));
        if game.record.grow(line.len() + 1)
            && let Err(cause) = game.take(number, line)
        {
            game.record.fail(number, cause);
        }
    }

    pub fn is_between_games(&self) -> bool {
        self.game.as_ref().is_none_or(|game| game.has_line_ended)
    }

    /// Ends the game. `None` if it is only some `key：value` lines, such as a note on the source at the end of a file.
    pub fn finish(&mut self) -> Option<Record> {
        let game = self.game.take()?;
        let has_begun = game.has_begun();
        let Draft { mut record, tree, .. } = game;
        tree.write_into(&mut record);
        let has_start = record.layout.is_some() || record.tag(&[HANDICAP]).is_some();
        (has_begun || has_start || record.fault.is_some()).then_some(record)
    }
}

impl Draft {
    fn new(line: usize) -> Self {
        Self {
            record: Record::new(Format::Kif, line),
            tree: Tree::default(),
            path: vec![Tree::ROOT],
            first_number: 1,
            has_heading: false,
            is_in_variation: false,
            has_line_ended: false,
        }
    }

    /// Whether the game has more than headers and a diagram.
    fn has_begun(&self) -> bool {
        self.has_heading || self.tree.has_moves() || self.has_line_ended
    }

    fn last_node(&self) -> NodeId {
        self.path[self.path.len() - 1]
    }

    /// The number that the next move of the line has.
    fn next_number(&self) -> usize {
        self.first_number.saturating_add(self.path.len() - 1)
    }

    /// Whether a line is the first of another game.
    fn is_ended_by(&self, line: &str) -> bool {
        let narrow = narrowed(line);
        let has_moves = begins_with_a_move(&narrow) || split_move_number(&narrow).is_some();
        let is_remark = line.starts_with(['*', '#', '&']) || line.starts_with(VARIATION) || line.starts_with(SUMMARY);
        let is_header = !has_moves && !is_remark && field(line).is_some();
        let is_heading = line.starts_with(DECLARATION) || line.starts_with(MOVES_HEADING);
        self.has_begun() && (is_header || is_heading) || self.has_line_ended && begins_with_a_move(&narrow)
    }

    /// Takes the line of the file that has this number. An error says what is wrong with it.
    fn take(&mut self, number: usize, line: &str) -> Result<(), String> {
        if let Some(comment) = line.strip_prefix('*') {
            self.add_comment(comment);
            return Ok(());
        }
        if diagram::take_line(&mut self.record, number, line)? {
            self.first_number = self.record.layout.as_ref().map_or(1, |layout| layout.plies_before + 1);
            return Ok(());
        }
        let narrow = narrowed(line);
        if line.starts_with(MOVES_HEADING) {
            self.has_heading = true;
        } else if narrow.starts_with(SUMMARY) || begins_with_a_move(&narrow) {
            self.take_moves(number, &narrow)?;
        } else if let Some((ply, rest)) = split_move_number(&narrow) {
            self.take_numbered_line(number, ply, rest)?;
        } else if let Some((key, value)) = field(line) {
            if key == VARIATION {
                self.open_variation(&narrowed(value))?;
            } else {
                self.record.add_tag(key, value);
            }
        } else if self.has_begun() && !self.has_line_ended {
            return Err(format!("`{}` is no move, comment or summary", excerpt(line)));
        }
        Ok(())
    }

    fn add_comment(&mut self, comment: &str) {
        let text = self.record.keep(comment);
        self.tree.comment(self.last_node(), text);
    }

    /// Reads what follows a move's number: `７六歩(77)   ( 0:02/00:00:02)+`. The `+` says that a variation will come.
    fn take_numbered_line(&mut self, line: usize, ply: usize, text: &str) -> Result<(), String> {
        let text = text.trim_end_matches('+').trim_end();
        // The origin is in brackets too, but has no colon.
        let untimed = match text.rsplit_once('(') {
            Some((before, inside)) if inside.contains(':') => before,
            Some(_) | None => text,
        };
        // A record may begin in the middle of a game.
        if !self.tree.has_moves() {
            self.first_number = ply;
        }
        // Real files repeat a number, so only one that leaps ahead is worth a word. All the numbers after it are
        // ahead too, so one warning is enough.
        if ply > self.next_number() && !self.has_line_ended && self.record.warnings.is_empty() {
            self.record.warn(line, format!("move {} is due here, not move {ply}", self.next_number()));
        }
        self.take_moves(line, untimed)
    }

    /// Reads some moves, and any summary after them.
    fn take_moves(&mut self, line: usize, text: &str) -> Result<(), String> {
        let (moves, summary) = text.split_once(SUMMARY).map_or((text, None), |(moves, summary)| (moves, Some(summary)));
        for word in words(moves) {
            self.take_word(line, &word)?;
        }
        if let Some(summary) = summary {
            self.take_summary(line, summary);
        }
        Ok(())
    }

    /// Takes a move, or the word that ends a line.
    fn take_word(&mut self, line: usize, word: &str) -> Result<(), String> {
        if let Some(finish) = Finish::of_word(word.trim_start_matches(SIDE_SIGNS)) {
            if !self.is_in_variation {
                self.record.finish.get_or_insert(finish);
            } else if self.tree.is_leaf(self.last_node()) {
                // A record has a finish only for its main line. A variation's is kept as a comment, unless another
                // line goes on from the same move.
                self.add_comment(word);
            }
            self.has_line_ended = true;
            return Ok(());
        }
        if self.has_line_ended {
            return Err(format!("`{}` follows the end of the game", excerpt(word)));
        }
        let node = self.tree.add(self.last_node(), self.record.keep(word), line);
        self.path.push(node);
        Ok(())
    }

    /// Begins the variation whose first move has the number that begins `value`.
    fn open_variation(&mut self, value: &str) -> Result<(), String> {
        let (number, _) = digits(value);
        let ply: Option<usize> = number.parse().ok();
        let moves_kept = ply.and_then(|ply| ply.checked_sub(self.first_number)).filter(|&kept| kept < self.path.len());
        let moves_kept = moves_kept.ok_or("this variation begins at a move that the line before it does not have")?;
        self.tree.end_line(self.last_node());
        self.path.truncate(moves_kept + 1);
        self.is_in_variation = true;
        self.has_line_ended = false;
        Ok(())
    }

    /// Takes what follows [`SUMMARY`]. A variation's only ends that variation.
    fn take_summary(&mut self, line: usize, text: &str) {
        self.has_line_ended = true;
        if self.is_in_variation {
            return;
        }
        let Summary { plies, winner, finish } = Summary::read(text);
        self.record.ending = winner.map(|winner| GameResult::Win(winner).to_string());
        self.record.finish = self.record.finish.or(finish);
        // Some programs count the word that ends the game as a move.
        if let Some(plies) = plies.filter(|&plies| plies > self.next_number()) {
            self.record.warn(line, format!("this counts {plies} moves, but the game has {}", self.path.len() - 1));
        }
    }
}
