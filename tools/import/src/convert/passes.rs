//! Passing.
//!
//! Fairy-Stockfish plays a pass as a move of the king to its own square. A side without a king passes with the piece on
//! the lowest square, and so does a rule file.

use super::kinds::Kind;
use super::shared_names::PASS;
use super::{Converted, Converter};
use crate::rule_file::{Path, Statement};
use crate::sides::{BySide, Sides, both};
use crate::types::PieceType;

impl Converter<'_> {
    pub(super) fn passes(&mut self) -> Converted {
        if !self.has_pass() {
            return Ok(());
        }
        let only_when_stuck = BySide::new(|side| self.config.flag_for("passOnStalemate", side));
        let option = if only_when_stuck.any() { "passOnStalemate" } else { "pass" };
        self.refuse_if(self.config.walling_rule().is_some(), option, "a pass is not converted beside walls")?;

        let mut clauses = String::new();
        if let Some(side) = self.passing_sides().sole() {
            clauses += &format!(", from piece for {}", self.side_names[side]);
        }
        if self.has_pseudo_royals() && !self.always_has_kings() {
            clauses += &self.lowest_piece_clause(option)?;
        }
        self.add_pass(&Statement::moves(PASS, &Path::Other("stay".to_owned()), &clauses));

        if only_when_stuck.any() {
            let other_moves = match only_when_stuck.sole() {
                Some(side) => format!("not ({}'s {PASS})", self.side_names[side]),
                None => format!("not {PASS}"),
            };
            self.output.add(Statement::compel("must-play", &other_moves));
        }
        Ok(())
    }

    /// Returns the sides that may ever pass.
    pub(super) fn passing_sides(&self) -> Sides {
        BySide::new(|side| self.config.flag_for("pass", side) || self.config.flag_for("passOnStalemate", side))
    }

    pub(super) fn has_pass(&self) -> bool {
        self.passing_sides().any()
    }

    /// Whether each side has a true king on the board from first to last.
    pub(super) fn always_has_kings(&self) -> bool {
        let kings = self.start.pieces.iter().filter(|piece| piece.face.base == PieceType::KING);
        both(|side| kings.clone().any(|king| king.side == side && king.square.is_some()))
    }

    /// Whether a kind has the rule for a pass.
    pub(super) fn passes_with(&self, kind: &Kind) -> bool {
        self.has_pass() && (kind.piece_type == PieceType::KING || !self.always_has_kings())
    }

    /// Returns all moves that move a piece, as an `on` rule says them for pieces that `may_pass` or may not.
    pub(super) fn moves_but_passes(may_pass: bool) -> String {
        if may_pass { format!("not {PASS}") } else { "move".to_owned() }
    }

    /// Returns the clause that lets only the piece on the lowest square pass. Without it, a rule file would write the
    /// pass on a pseudo-royal piece's square. A refusal blames `option`.
    fn lowest_piece_clause(&mut self, option: &str) -> Converted<String> {
        self.refuse_if(
            self.board.is_rotated || self.true_king().is_some(),
            option,
            "a pass beside pseudo-royal pieces is converted only without true kings or one-handed pieces",
        )?;
        let BySide([first, second]) = &self.side_names;
        let zone = format!("(not (advancing of piece)) for {first} | (not (retreating of piece)) for {second}");
        let lowest = self.define_zone("lowest-rank", &zone);
        Ok(format!(", from {lowest} & not (rightward of (piece & {lowest}))"))
    }

    /// Gives the rule to the kings, or where a side may have none, to all pieces.
    fn add_pass(&mut self, rule: &Statement) {
        if self.always_has_kings() {
            for king in self.kinds.iter().filter(|kind| kind.piece_type == PieceType::KING) {
                self.output.add_rule(&king.name, rule.clone());
            }
            return;
        }
        self.output.add(rule.clone());
        if self.has_castling() {
            // A piece that stays has moved, as far as its mark is concerned.
            self.output.add(Statement::on("retain", PASS, "from unmoved, marks target as unmoved"));
        }
    }
}
