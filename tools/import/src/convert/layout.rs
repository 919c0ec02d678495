//! The board, the sides, and the start position in the one form that a rule file reads.

use qigen_runtime::Side;

use super::expr::text_if;
use super::kinds::demotes_victims;
use super::shared_names::{CHECKS_LEFT, SKIPPED};
use super::{Converted, Converter};
use crate::rule_file::Layout;
use crate::sides::{BySide, letter_for};
use crate::squares::Square;
use crate::start::{LICHESS_CHECKS, StartPiece};

/// The fields that a FEN may leave out at its end: one that is empty, and the first side's turn.
const EMPTY_FIELD: &str = "-";
const FIRST_TO_MOVE: &str = "w";

impl Converter<'_> {
    /// This comes after the rules, since a FEN may hold only the state that they have declared.
    pub(super) fn layout(&mut self) -> Converted {
        let has_points = self.parent.is_some_and(|parent| parent.game.has_points);
        let cells = if has_points { "points" } else { "squares" };
        let rotated = text_if(self.board.is_rotated, " rotated");
        let BySide([first, second]) = &self.side_names;
        self.output.layout = Layout {
            board: Some(format!("board {}x{} {cells}", self.board.files, self.board.ranks)),
            sides: Some(format!("sides {first}, {second}{rotated}")),
            start: Some(format!("start \"{}\"", self.fen()?)),
        };
        Ok(())
    }

    /// Returns the first value of the counter of checks. Without one in the start position, the first check wins.
    pub(super) fn checks_to_win(&self) -> u16 {
        match self.start.checks {
            None => 1,
            Some(checks) if checks.is_trailing => LICHESS_CHECKS,
            Some(checks) => checks.left[Side::First].max(checks.left[Side::Second]),
        }
    }

    /// Returns the start position, without the fields at its end that say nothing.
    fn fen(&mut self) -> Converted<String> {
        let placement = self.ranks() + &self.hands()?;
        let checks = self.checks_field();
        let turn = if self.start.turn == Side::First { FIRST_TO_MOVE } else { "b" };
        // Under a counting rule, a number before the clock and the move number is the count's limit. It stands in the
        // place of the en passant squares.
        let (fourth_field, numbers) = match &self.start.numbers[..] {
            [limit, rest @ ..] if rest.len() == 2 && self.config.counting_rule().is_some() => (limit.to_string(), rest),
            numbers => (text_if(self.output.has_statement(SKIPPED), &self.start.en_passant).to_owned(), numbers),
        };
        let or_dash = |field: String| if field.is_empty() { EMPTY_FIELD.to_owned() } else { field };

        let mut fields = vec![placement, turn.to_owned(), or_dash(self.rights_field()), or_dash(fourth_field)];
        if let Some(checks) = checks {
            fields.push(checks);
        }
        let is_first_move = matches!(numbers, [] | [0] | [0, 0 | 1]);
        if !is_first_move {
            fields.extend(numbers.iter().map(u32::to_string));
        }
        while fields.len() > 1 && fields.last().is_some_and(|last| last == EMPTY_FIELD || last == FIRST_TO_MOVE) {
            fields.pop();
        }
        Ok(fields.join(" "))
    }

    /// Returns the checks that each side has left, unless those are the counter's first value or the game counts none.
    fn checks_field(&mut self) -> Option<String> {
        let BySide([first, second]) = self.start.checks?.left;
        if !self.output.has_statement(CHECKS_LEFT) {
            self.note("startFen", "its count of checks is left out, since the game counts none");
            return None;
        }
        let usual = self.checks_to_win();
        if first == usual && second == usual { None } else { Some(format!("{first}+{second}")) }
    }

    fn ranks(&self) -> String {
        let ranks: Vec<String> = (0..self.board.ranks).rev().map(|rank| self.rank(rank)).collect();
        ranks.join("/")
    }

    fn rank(&self, rank: i32) -> String {
        let written_gap = |squares: i32| if squares > 0 { squares.to_string() } else { String::new() };
        let mut text = String::new();
        let mut gap = 0;
        for file in 0..self.board.files {
            let square = Square { rank, file };
            let letter = if let Some(piece) = self.start.at(square) {
                self.letter_of(piece)
            } else if self.start.walls.contains(square) {
                "*".to_owned()
            } else {
                gap += 1;
                continue;
            };
            text += &written_gap(gap);
            text += &letter;
            gap = 0;
        }
        text + &written_gap(gap)
    }

    fn letter_of(&self, piece: &StartPiece) -> String {
        let letter = letter_for(self.config.pieces[&piece.face.base].letter, piece.side);
        let turned = text_if(piece.face.is_turned, "+");
        let was_pawn = text_if(piece.was_pawn && demotes_victims(self.config), "~");
        format!("{turned}{letter}{was_pawn}")
    }

    /// Returns the hands in their brackets, or nothing if they are empty or the game has none.
    fn hands(&mut self) -> Converted<String> {
        let letters: String = self.start.in_hand().map(|piece| self.letter_of(piece)).collect();
        if letters.is_empty() {
            return Ok(letters);
        }
        if self.has_hands() {
            return Ok(format!("[{letters}]"));
        }
        let counted = self.config.types("extinctionPieceTypes");
        self.refuse_if(
            self.start.in_hand().any(|piece| counted.contains(piece.face.base)) && !self.config.flag("freeDrops"),
            "startFen",
            "pieces in hand that can never enter would count against extinction",
        )?;
        self.note("startFen", "its pieces in hand are left out, since no rule lets them enter");
        Ok(String::new())
    }
}
