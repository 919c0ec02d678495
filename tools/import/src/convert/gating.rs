//! What a piece may do on its first move besides moving: let another enter from the hand, or leap as in Cambodian
//! chess.
//!
//! Either right is a *gate* in Fairy-Stockfish's FEN, and the mark `unmoved` in a rule file, which castling uses too.

use qigen_runtime::Side;

use super::kinds::Kind;
use super::move_rule::MoveRule;
use super::shared_names::{GATE, OPENING_LEAP};
use super::{Converted, Converter};
use crate::region::Region;
use crate::rule_file::{Path, Statement};
use crate::sides::{BySide, both, either};
use crate::squares::Square;
use crate::types::PieceType;

impl Converter<'_> {
    pub(super) fn gating(&mut self) -> Converted {
        let config = self.config;
        if !self.has_gates() {
            return Ok(());
        }
        self.refuse_if(config.number("castlingRank") != 0, "gating", "it is converted only on the first rank")?;
        self.refuse_if(self.board.is_rotated, "gating", "it is not converted beside one-handed pieces")?;
        if config.flag("cambodianMoves") {
            self.refuse_if(
                self.has_castling() || config.flag("seirawanGating"),
                "cambodianMoves",
                "they are not converted beside castling or gating",
            )?;
            self.lose_leap_to_rook();
            return Ok(());
        }
        self.check_gating()?;
        let entrants = self.entrants()?;
        if !entrants.is_empty() {
            let entrants = self.define_zone("entrants", self.shortest_list(&entrants).as_str());
            self.output.add(Statement::on(GATE, "move", &format!("then may drop {entrants} at unmoved")));
        }
        // Once a hand is empty for good, its side's marks serve only for castling.
        if !config.flag("capturesToHand") {
            self.output.add(Statement::condition("spent", "no piece in hand"));
            self.drop_idle_marks(Some("spent"));
        }
        Ok(())
    }

    /// Whether some piece of the start position may gate or leap.
    pub(super) fn has_gates(&self) -> bool {
        let has_use = self.config.flag("seirawanGating") || self.config.flag("cambodianMoves");
        has_use && either(|side| !self.rights[side].gates.is_empty())
    }

    /// Returns a kind's opening leap under `cambodianMoves`, if it has one: the king's as a knight, or the fers's two
    /// squares ahead.
    pub(super) fn opening_leap(&self, kind: &Kind) -> Option<MoveRule> {
        let has_right = either(|side| self.types_on_gates(side).contains(&kind.piece_type));
        if !has_right || !self.config.flag("cambodianMoves") {
            return None;
        }
        let (step, clauses) = match kind.piece_type {
            PieceType::KING => {
                let second_rank = self.config.number("castlingRank") + 2;
                ("(1,2)", format!(", from unmoved, to rank {second_rank}, quiet, if not in check"))
            }
            PieceType::FERS => ("2 * forward", ", from unmoved, quiet".to_owned()),
            _ => return None,
        };
        Some(MoveRule::irreversible(OPENING_LEAP, Path::along("step", step), clauses))
    }

    /// Returns the type of each piece that stands on one of a side's gates at the start.
    fn types_on_gates(&self, side: Side) -> Vec<PieceType> {
        let rank = self.config.castling_rank(side);
        let pieces = self.rights[side].gates.iter().filter_map(|&file| self.start.at(Square { rank, file }));
        pieces.map(|piece| piece.piece_type(self.config)).collect()
    }

    /// A rook that comes into line with the enemy's king takes away that king's leap.
    fn lose_leap_to_rook(&mut self) {
        let Some(king) = self.pieces_of_type(PieceType::KING) else { return };
        let effect = format!("unmarks enemy {king} & (file of target | rank of target) as unmoved");
        for rook in self.kinds.iter().filter(|kind| kind.piece_type == PieceType::ROOK && kind.has_moves()) {
            // A rook that is dropped there does so too, and the listed moves have no drop.
            let moves = if self.config.flag("pieceDrops") { "move".to_owned() } else { rook.listed_moves() };
            self.output.add_rule(&rook.name, Statement::on("aim", &moves, &effect));
        }
    }

    fn check_gating(&self) -> Converted {
        let config = self.config;
        self.refuse_if(
            self.has_turned_kinds()
                || self.has_pseudo_royals()
                || self.has_pass()
                || self.may_have_walls()
                || config.flag("blastOnCapture"),
            "seirawanGating",
            "it is not converted beside turned or pseudo-royal pieces, passes, walls or blasts",
        )?;
        let has_pawn = |side| self.types_on_gates(side).iter().any(|&it| config.pawn_types(side).contains(it));
        self.refuse_if(either(has_pawn), "seirawanGating", "it is not converted for a gate on which a pawn stands")?;

        // One mark stands for both rights, so a king and a partner that may gate must be able to castle.
        let has_gate_without_castling = |side| {
            let partners = self.types_on_gates(side).iter().filter(|&&it| self.partner_types().contains(it)).count();
            self.rights[side].king_has_gate() && partners != self.rights[side].rooks.len()
        };
        self.refuse_if(
            self.has_castling() && either(has_gate_without_castling),
            "startFen",
            "a king and a rook that may both gate, but not castle, are not converted",
        )
    }

    /// Returns the names of the kinds that may enter: those that could be dropped on the gates.
    fn entrants(&self) -> Converted<Vec<String>> {
        let gates: BySide<Region> =
            BySide::new(|side| self.rights[side].gates.iter().map(|&file| Square { rank: 0, file }).collect());
        let mut entrants = Vec::new();
        for kind in self.kinds.iter().filter(|kind| kind.in_hand.any()) {
            let targets = self.drop_regions(kind, kind.in_hand);
            if !either(|side| gates[side].intersects(targets.of(side))) {
                continue;
            }
            let enters_everywhere = both(|side| !kind.in_hand[side] || gates[side].is_subset(targets.of(side)))
                && self.file_limit(kind).is_empty()
                && self.config.enclosing_drop().is_none();
            let cause = format!("the {} could enter at only some of the gates, which is not converted", kind.name);
            self.refuse_if(!enters_everywhere, "seirawanGating", &cause)?;
            entrants.push(kind.name.clone());
        }
        Ok(entrants)
    }
}
