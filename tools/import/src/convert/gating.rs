//! What a piece may do on its first move besides moving: let another enter from the hand, or leap as in Cambodian
//! chess.

use super::kinds::{Kind, pawn_types};
use super::move_rule::Rule;
use super::zones::of;
use super::{Converted, Converter, SIDES};
use crate::region::Region;
use crate::types::PieceType;

/// The name of the rule for a piece's opening leap.
pub const OPENING_LEAP: &str = "leap";

impl Converter<'_> {
    /// Whether some piece of the start position has such a right.
    pub(super) fn has_gates(&self) -> bool {
        let has_use = self.config.flag("seirawanGating") || self.config.flag("cambodianMoves");
        has_use && self.rights.iter().any(|rights| !rights.gates.is_empty())
    }

    /// The kinds that stand on a side's gates.
    fn gatekeepers(&self, side: usize) -> impl Iterator<Item = PieceType> {
        let rank = self.config.castling_rank(side);
        let men = self.rights[side].gates.iter().filter_map(move |&file| self.start.at((rank, file)));
        men.map(|man| man.slot(self.config))
    }

    /// A kind's opening leap in Cambodian chess.
    pub(super) fn opening_leap(&self, kind: &Kind) -> Option<Rule> {
        let has_right = SIDES.into_iter().any(|side| self.gatekeepers(side).any(|slot| slot == kind.slot));
        let second_rank = self.config.number("castlingRank") + 2;
        let text = match kind.slot {
            _ if !has_right || !self.config.flag("cambodianMoves") => return None,
            PieceType::KING => format!("step (1,2), from unmoved, to rank {second_rank}, quiet, if not in check"),
            PieceType::FERS => "step 2 * forward, from unmoved, quiet".to_owned(),
            _ => return None,
        };
        Some(Rule { name: OPENING_LEAP.to_owned(), text, is_final: true })
    }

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
            self.aim();
            return Ok(());
        }
        self.check_gating()?;
        let entrants = self.entrants()?;
        if !entrants.is_empty() {
            let entrants = self.named("entrants", self.listed(&entrants));
            self.output.add(format!("gate on move: then may drop {entrants} at unmoved"));
        }
        if !config.flag("capturesToHand") {
            self.output.add("condition spent = no piece in hand");
            self.lapse(Some("spent"));
        }
        Ok(())
    }

    /// A rook that comes into line with the enemy's king takes away its leap.
    fn aim(&mut self) {
        let Some(king) = self.name_of(PieceType::KING) else { return };
        let drops = self.config.flag("pieceDrops");
        for rook in self.kinds.iter().filter(|kind| kind.slot == PieceType::ROOK && !kind.walks.is_empty()) {
            let moves = if drops { "move".to_owned() } else { rook.walks.join(" | ") };
            let effect = format!("unmarks enemy {king} & (file of target | rank of target) as unmoved");
            self.output.add_rule(&rook.name, format!("aim on {moves}: {effect}"));
        }
    }

    fn check_gating(&self) -> Converted {
        let config = self.config;
        let is_odd = self.has_turned_kinds()
            || self.has_pass()
            || self.may_have_walls()
            || config.flag("blastOnCapture")
            || self.kinds.iter().any(|kind| !kind.royalty.is_empty() && kind.slot != PieceType::KING);
        self.refuse_if(
            is_odd,
            "seirawanGating",
            "it is not converted beside turned or pseudo-royal pieces, passes, walls or blasts",
        )?;
        let pawns = pawn_types(config);
        let has_pawn = SIDES.into_iter().any(|side| self.gatekeepers(side).any(|slot| pawns[side].contains(&slot)));
        self.refuse_if(has_pawn, "seirawanGating", "it is not converted for a gate on which a pawn stands")?;

        // One mark stands for both rights, so a king and a partner that may gate must be able to castle.
        let partners = self.partner_types();
        let has_lone_gate = |side: usize| {
            let rights = &self.rights[side];
            let gated_partners = self.gatekeepers(side).filter(|slot| partners.contains(slot)).count();
            rights.king.is_some_and(|king| rights.gates.contains(&king)) && gated_partners != rights.rooks.len()
        };
        let is_mixed = self.has_castling() && SIDES.into_iter().any(has_lone_gate);
        self.refuse_if(is_mixed, "startFen", "a king and a rook that may both gate, but not castle, are not converted")
    }

    /// The kinds that may enter: those that could be dropped on the gates.
    fn entrants(&self) -> Converted<Vec<String>> {
        let gates = self.rights.each_ref().map(|rights| rights.gates.iter().map(|&file| (0, file)).collect::<Region>());
        let mut entrants = Vec::new();
        for kind in self.kinds.iter().filter(|kind| kind.held.contains(&true)) {
            let zones = self.drop_zones(kind);
            let holders = || SIDES.into_iter().filter(|&side| kind.held[side]);
            if holders().all(|side| (gates[side] & of(&zones, side)).is_empty()) {
                continue;
            }
            let is_free = holders().all(|side| gates[side].is_subset(of(&zones, side)))
                && self.file_limit(kind).is_empty()
                && self.config.text("enclosingDrop") == "none";
            let cause = format!("the {} could enter at only some of the gates, which is not converted", kind.name);
            self.refuse_if(!is_free, "seirawanGating", &cause)?;
            entrants.push(kind.name.clone());
        }
        Ok(entrants)
    }
}
