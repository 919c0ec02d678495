//! The board, the start position in the one form that a rule file reads, and the choices before the first move.

use super::{Converted, Converter, SIDES};
use crate::region::square;
use crate::rule_file::Sort;
use crate::start::{LICHESS_CHECKS, StartPiece};
use crate::types::PieceType;

impl Converter<'_> {
    /// This comes last, since a FEN may hold only the state that the rules have declared.
    pub(super) fn layout(&mut self) -> Converted {
        let has_points = self.parent.is_some_and(|parent| parent.game.has_points);
        let cells = if has_points { "points" } else { "squares" };
        let rotated = if self.board.is_rotated { " rotated" } else { "" };
        self.output.layout = [
            format!("board {}x{} {cells}", self.board.files, self.board.ranks),
            format!("sides {}{rotated}", self.sides.join(", ")),
            format!("start \"{}\"", self.fen()?),
        ];
        self.setups();
        Ok(())
    }

    /// The start position, without the fields at its end that say nothing.
    fn fen(&mut self) -> Converted<String> {
        let or_dash = |text: String| if text.is_empty() { "-".to_owned() } else { text };
        let turn = if self.start.is_second_to_move { "b" } else { "w" };
        let has_skipped = self.output.statement("skipped").is_some();
        let skipped = if has_skipped { self.start.skipped.clone() } else { String::new() };
        let mut fields =
            vec![self.ranks() + &self.hands()?, turn.to_owned(), or_dash(self.rights_field()), or_dash(skipped)];

        let mut numbers = &self.start.numbers[..];
        if let [limit, rest @ ..] = numbers
            && rest.len() == 2
            && self.config.text("countingRule") != "none"
        {
            fields[3] = limit.to_string();
            numbers = rest;
        }
        let checks = self.start.checks.filter(|_| self.output.statement("checks-left").is_some());
        if let Some([first, second]) =
            checks.map(|checks| checks.left).filter(|&left| left != [self.checks_to_win(); 2])
        {
            fields.push(format!("{first}+{second}"));
        }
        if !matches!(numbers, [] | [0] | [0, 0 | 1]) {
            fields.extend(numbers.iter().map(u32::to_string));
        }
        while fields.len() > 1 && matches!(fields.last().map(String::as_str), Some("-" | "w")) {
            fields.pop();
        }
        if self.start.checks.is_some() && checks.is_none() {
            self.note("startFen", "its count of checks is left out, since the game counts none");
        }
        Ok(fields.join(" "))
    }

    /// The first value of the counter of checks. Without one in the start position, the first check wins.
    pub(super) fn checks_to_win(&self) -> u16 {
        self.start
            .checks
            .map_or(1, |checks| if checks.is_trailing { LICHESS_CHECKS } else { checks.left[0].max(checks.left[1]) })
    }

    fn ranks(&self) -> String {
        let rank_text = |rank: i32| {
            let mut text = String::new();
            let mut gap = 0;
            for file in 0..self.board.files {
                let wall = self.start.walls.contains((rank, file)).then(|| "*".to_owned());
                let Some(letter) = self.start.at((rank, file)).map(|man| self.letter_of(man)).or(wall) else {
                    gap += 1;
                    continue;
                };
                text.extend((gap > 0).then(|| gap.to_string()));
                text += &letter;
                gap = 0;
            }
            text.extend((gap > 0).then(|| gap.to_string()));
            text
        };
        (0..self.board.ranks).rev().map(rank_text).collect::<Vec<_>>().join("/")
    }

    fn letter_of(&self, man: &StartPiece) -> String {
        let letter = self.config.pieces[&man.base].letter;
        let letter = if man.side == 0 { letter } else { letter.to_ascii_lowercase() };
        let turned = if man.is_turned { "+" } else { "" };
        let was_pawn = if man.was_pawn && super::kinds::demotes_victims(self.config) { "~" } else { "" };
        format!("{turned}{letter}{was_pawn}")
    }

    fn hands(&mut self) -> Converted<String> {
        let letters: String = self.start.in_hand().map(|man| self.letter_of(man)).collect();
        if letters.is_empty() {
            return Ok(letters);
        }
        if self.has_hands() {
            return Ok(format!("[{letters}]"));
        }
        let counted = self.config.types("extinctionPieceTypes");
        let is_counted = self.start.in_hand().any(|man| counted.contains(&man.base)) && !self.config.flag("freeDrops");
        self.refuse_if(is_counted, "startFen", "pieces in hand that can never enter would count against extinction")?;
        self.note("startFen", "its pieces in hand are left out, since no rule lets them enter");
        Ok(String::new())
    }

    /// The parent's choices of a setup are kept for as long as its start position is.
    fn setups(&mut self) {
        let shapes_start = |key: &str| ["startFen", "chess960", "maxRank", "maxFile"].contains(&key);
        let parent = self.parent_but_for(|key| !shapes_start(key)).map(|parent| &parent.game.rules);
        let inherited: Vec<String> =
            parent.iter().flat_map(|sheet| sheet.of_sort(Sort::Setup)).map(|setup| setup.text.clone()).collect();
        if inherited.is_empty() && self.config.flag("chess960") {
            self.shuffle();
        }
        inherited.into_iter().for_each(|setup| self.output.add(setup));
    }

    /// To Fairy-Stockfish, `chess960` says only how castling is written. The shuffling is left to whoever sets the game
    /// up.
    fn shuffle(&mut self) {
        let rank = self.config.number("castlingRank");
        let rows = SIDES.map(|side| {
            let own_rank = self.config.castling_rank(side);
            let own = |file| self.start.at((own_rank, file)).filter(|man| man.side == side && !man.is_turned);
            (0..self.board.files).map(|file| own(file).map(|man| man.base)).collect::<Vec<_>>()
        });
        let has_turned = self.start.men.iter().any(|man| man.is_turned);
        if rows[0] == rows[1] && rows[0].iter().any(Option::is_some) && !has_turned && !self.board.is_rotated {
            let conditions = self.shuffle_conditions(&rows[0], rank);
            let conditions =
                if conditions.is_empty() { String::new() } else { format!(", if {}", conditions.join(" and ")) };
            self.output.add(format!("setup shuffled: shuffle rank {}{conditions}", rank + 1));
            return;
        }
        self.note("chess960", "the start is not shuffled, since the sides' back ranks differ");
        // A shuffle of one square changes nothing but the way in which castling is written.
        let kings = SIDES.into_iter().filter(|&side| !self.rights[side].rooks.is_empty());
        if let Some((side, file)) = kings.filter_map(|side| Some((side, self.rights[side].king?))).next() {
            self.output.add(format!("setup shuffled: shuffle {}'s {}", self.sides[side], square(rank, file)));
        }
    }

    /// As in Chess960: the bishops keep their colours, and the king a partner on each wing on which it may castle.
    fn shuffle_conditions(&self, row: &[Option<PieceType>], rank: i32) -> Vec<String> {
        let mut conditions = Vec::new();
        let bishops: Vec<i32> =
            (0..).zip(row).filter(|(_, slot)| **slot == Some(PieceType::BISHOP)).map(|(file, _)| file).collect();
        let elsewhere =
            self.start.men.iter().filter(|man| man.side == 0 && man.base == PieceType::BISHOP && man.square.is_some());
        let on_dark = elsewhere.filter_map(|man| man.square).filter(|(rank, file)| (rank + file) % 2 == 0).count();
        let has_both_colours = [0, 1].iter().all(|&colour| bishops.iter().any(|file| (rank + file) % 2 == colour));
        if let Some(bishop) = self.name_of(PieceType::BISHOP).filter(|_| has_both_colours) {
            conditions.push(format!("count({bishop} on dark) = {on_dark}"));
        }
        let rights = &self.rights[0];
        let kind_on = |file: i32| self.name_of(row[file as usize]?);
        if let Some((king_file, king)) = rights.king.and_then(|file| Some((file, kind_on(file)?))) {
            for (&file, rook) in rights.rooks.iter().filter_map(|file| Some((file, kind_on(*file)?))) {
                let wing = if file < king_file { "leftward" } else { "rightward" };
                conditions.push(format!("{rook} on {wing} of {king}"));
            }
        }
        conditions
    }
}
