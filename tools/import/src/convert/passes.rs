//! Passing.
//!
//! Fairy-Stockfish plays a pass as a move of the king to its own square. A side without a king passes with the piece on
//! the lowest square, and so does a rule file.

use super::kinds::Kind;
use super::{Converted, Converter, SIDES};
use crate::types::PieceType;

impl Converter<'_> {
    /// By side: whether it may ever pass.
    pub(super) fn passers(&self) -> [bool; 2] {
        let always = self.config.sided_flags("pass");
        let when_stuck = self.config.sided_flags("passOnStalemate");
        SIDES.map(|side| always[side] || when_stuck[side])
    }

    pub(super) fn has_pass(&self) -> bool {
        self.passers().contains(&true)
    }

    /// Whether each side has a king on the board from first to last.
    pub(super) fn always_has_kings(&self) -> bool {
        let has_king = |side| {
            self.start.men.iter().any(|man| man.side == side && man.base == PieceType::KING && man.square.is_some())
        };
        SIDES.into_iter().all(has_king)
    }

    /// Whether a kind has the rule `pass`.
    pub(super) fn passes_with(&self, kind: &Kind) -> bool {
        self.has_pass() && (kind.slot == PieceType::KING || !self.always_has_kings())
    }

    pub(super) fn passes(&mut self) -> Converted {
        if !self.has_pass() {
            return Ok(());
        }
        let when_stuck = self.config.sided_flags("passOnStalemate");
        let option = if when_stuck.contains(&true) { "passOnStalemate" } else { "pass" };
        self.refuse_if(self.config.text("wallingRule") != "none", option, "a pass is not converted beside walls")?;

        let mut rule = "pass: stay".to_owned();
        if let [is_first @ true, false] | [is_first @ false, true] = self.passers() {
            rule += &format!(", from piece for {}", self.sides[usize::from(!is_first)]);
        }
        let has_pseudo_royals = self.kinds.iter().any(|kind| !kind.royalty.is_empty() && kind.slot != PieceType::KING);
        if has_pseudo_royals && !self.always_has_kings() {
            // A rule file would write the pass on a royal piece's square.
            let is_odd = self.board.is_rotated || self.name_of(PieceType::KING).is_some();
            self.refuse_if(
                is_odd,
                option,
                "a pass beside pseudo-royal pieces is converted only without true kings or one-handed pieces",
            )?;
            let [first, second] = &self.sides;
            self.output.add(format!(
                "zone lowest-rank = (not (advancing of piece)) for {first} | (not (retreating of piece)) for {second}"
            ));
            rule += ", from lowest-rank & not (rightward of (piece & lowest-rank))";
        }
        if self.always_has_kings() {
            let kings = self.kinds.iter().filter(|kind| kind.slot == PieceType::KING);
            kings.for_each(|king| self.output.add_rule(&king.name, &rule));
        } else {
            self.output.add(rule);
            if self.has_castling() {
                // A piece that stays has moved, as far as its mark is concerned.
                self.output.add("retain on pass: from unmoved, marks target as unmoved");
            }
        }
        match when_stuck {
            [false, false] => {}
            [true, true] => self.output.add("compel must-play: not pass"),
            [is_first, _] => {
                self.output.add(format!("compel must-play: not ({}'s pass)", self.sides[usize::from(!is_first)]))
            }
        }
        Ok(())
    }
}
