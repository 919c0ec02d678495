//! The choices before the first move: the parent's, or a shuffle of the back rank.

use qigen_runtime::Side;

use super::Converter;
use crate::rule_file::{Sort, Statement};
use crate::squares::Square;
use crate::types::PieceType;

/// The settings that make the start position.
const ABOUT_START: [&str; 4] = ["startFen", "chess960", "maxRank", "maxFile"];

/// A side's pieces on its castling rank, by file.
type BackRank = Vec<Option<PieceType>>;

impl Converter<'_> {
    /// The parent's choices of a setup are kept for as long as its start position is.
    pub(super) fn setups(&mut self) {
        let inherited: Vec<Statement> = match self.parent_differing_only_in(|name| !ABOUT_START.contains(&name)) {
            Some(parent) => parent.game.rules.of_sort(Sort::Setup).cloned().collect(),
            None => Vec::new(),
        };
        if inherited.is_empty() && self.config.flag("chess960") {
            self.shuffle();
        }
        for setup in inherited {
            self.output.add(setup);
        }
    }

    /// To Fairy-Stockfish, `chess960` says only how castling is written, and the shuffling is left to whoever sets the
    /// game up. A rule file writes castling so only if it has a shuffle.
    fn shuffle(&mut self) {
        let rank = self.config.number("castlingRank");
        let back_rank = self.back_rank(Side::First);
        let can_shuffle = back_rank == self.back_rank(Side::Second)
            && back_rank.iter().any(Option::is_some)
            && self.start.pieces.iter().all(|piece| !piece.face.is_turned)
            && !self.board.is_rotated;
        if can_shuffle {
            let mut shuffle = format!("shuffle rank {}", rank + 1);
            let conditions = self.shuffle_conditions(&back_rank, rank);
            if !conditions.is_empty() {
                shuffle += &format!(", if {}", conditions.join(" and "));
            }
            self.output.add(Statement::setup("shuffled", &shuffle));
            return;
        }
        self.note("chess960", "the start is not shuffled, since the sides' back ranks differ");
        // A shuffle of one square changes nothing but the way in which castling is written.
        if let Some(side) = Side::BOTH.into_iter().find(|&side| !self.rights[side].rooks.is_empty())
            && let Some(file) = self.rights[side].king
        {
            let shuffle = format!("shuffle {}'s {}", self.side_names[side], Square { rank, file });
            self.output.add(Statement::setup("shuffled", &shuffle));
        }
    }

    fn back_rank(&self, side: Side) -> BackRank {
        let rank = self.config.castling_rank(side);
        let type_on = |file| self.start.own_at(Square { rank, file }, side).map(|piece| piece.face.base);
        (0..self.board.files).map(type_on).collect()
    }

    /// Returns the conditions of Chess960: the bishops keep their colours, and the king keeps a partner on each wing on
    /// which it may castle. `rank` is the first side's back rank.
    fn shuffle_conditions(&self, back_rank: &BackRank, rank: i32) -> Vec<String> {
        let mut conditions = Vec::new();
        let type_on = |file: i32| back_rank[file as usize];
        let bishop_files = (0..self.board.files).filter(|&file| type_on(file) == Some(PieceType::BISHOP));
        let bishops: Vec<Square> = bishop_files.map(|file| Square { rank, file }).collect();
        let has_both_colours =
            bishops.iter().any(|&square| is_dark(square)) && bishops.iter().any(|&square| !is_dark(square));
        if has_both_colours && let Some(bishop) = self.pieces_of_type(PieceType::BISHOP) {
            conditions.push(format!("count({bishop} on dark) = {}", self.dark_bishops()));
        }

        let rights = &self.rights[Side::First];
        let pieces_like = |file: i32| self.pieces_of_type(type_on(file)?);
        let Some(king_file) = rights.king else { return conditions };
        for &file in &rights.rooks {
            if let (Some(king), Some(rook)) = (pieces_like(king_file), pieces_like(file)) {
                let wing = if file < king_file { "leftward" } else { "rightward" };
                conditions.push(format!("{rook} on {wing} of {king}"));
            }
        }
        conditions
    }

    /// Returns how many bishops the first side has on dark squares at the start, on any rank.
    fn dark_bishops(&self) -> usize {
        let own = self.start.pieces.iter().filter(|piece| piece.side == Side::First);
        own.filter(|piece| piece.face.base == PieceType::BISHOP && piece.square.is_some_and(is_dark)).count()
    }
}

/// Whether a square has the colour of `a1`.
fn is_dark(square: Square) -> bool {
    (square.rank + square.file) % 2 == 0
}
